#pragma once

#include <string>
#include <vector>

#include "gsg/project.hpp"

namespace gsg::compiler {

struct NewName {
  std::string name;
  /// The author says that no save has the old name, so nothing needs a `was`.
  bool is_in_no_save = false;
};

struct ChangedFile {
  std::string file;
  /// All of it, with any byte order mark that it had.
  std::string text;
};

struct Renaming {
  /// A sentence for the author. If there is one, no file is to be changed.
  std::string refusal;
  /// It would not be refused if the name were in no save.
  bool is_for_saves = false;
  std::vector<ChangedFile> files;
};

/// Renames the thing at the cursor wherever the project names it, translations included. It writes
/// no file. The result is analysed again, and refused if it has a new mistake or if any name now
/// means something else.
Renaming rename(const Project& project, const Cursor& cursor, const NewName& wanted);

}  // namespace gsg::compiler
