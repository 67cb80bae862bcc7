#pragma once

// What an editor asks about the names in a project's files. Every answer is worked out afresh from
// what the reader gives, so unsaved text counts, and a file with mistakes gives all that it can.

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "gsg/sources.hpp"
#include "gsg/symbols.hpp"

namespace gsg::compiler {

struct Project {
  /// Where to look for the files that name another, and for translations. Any that are not ours are
  /// passed over. All paths must count from one folder, or all be absolute.
  std::vector<std::string> files;
  FileReader reader = read_from_disk;
};

struct Cursor {
  std::string file;
  /// In bytes, from the start of the file after any byte order mark.
  std::uint32_t offset = 0;
};

enum class FileRole : std::uint8_t {
  Graph,
  System,
  Scenario,
  /// Another tool's file, or one that only has a meaning through the file that names it, as a
  /// table's rows do.
  Other,
};

/// Whether it is named like `door.test.yaml`.
bool is_scenario_path(std::string_view path);

/// What a file is meant as. It asks for more evidence than `classify_file` does, since an editor
/// opens files that nobody has said are ours.
FileRole role_of_file(const std::string& path, const FileReader& reader);

/// The graphs and systems that use, extend or include this file, directly or through included
/// files. They are all that is needed of a project, but to find references and to rename.
std::vector<std::string> users_of(const Project& project, const std::string& path);

/// Where the name at the cursor is declared, or the start of the file whose path is there.
std::optional<Location> find_definition(const Project& project, const Cursor& cursor);

/// The name at the cursor, with its references in all files that are connected to this one. If a
/// built-in system declares it, its declaration has no file.
std::optional<Symbol> find_symbol(const Project& project, const Cursor& cursor);

/// Those that the file itself declares, in order.
std::vector<Symbol> symbols_in(const Project& project, const std::string& path);

}  // namespace gsg::compiler
