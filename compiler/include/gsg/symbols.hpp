#pragma once

// The names in a graph, with the places where each is declared and used, for an editor.

#include <cstdint>
#include <string>
#include <vector>

#include "gsg/diagnostics.hpp"
#include "gsg/sources.hpp"

namespace gsg::compiler {

/// Exactly the characters of a name, without any quotes around it.
struct Location {
  std::string file;
  Position position;
  /// In bytes, from the start of the file after any byte order mark.
  std::uint32_t offset = 0;
};

struct Symbol {
  enum class Kind : std::uint8_t { Variable, Node, State, Event, Graph, Function };

  Kind kind = Kind::Variable;
  /// A state's is the last name of its path.
  std::string name;
  Location declaration;
  /// In the order of their files, and then as written.
  std::vector<Location> references;
};

struct SymbolIndex {
  /// In the order of their declarations. Those of the system and of used files are included.
  std::vector<Symbol> symbols;
  std::vector<Diagnostic> diagnostics;
};

/// Gives all that can be understood of a graph, whatever mistakes it has, without compiling it.
SymbolIndex index_file(const std::string& path, const FileReader& reader = read_from_disk);

}  // namespace gsg::compiler
