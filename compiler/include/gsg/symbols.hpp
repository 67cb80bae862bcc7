#pragma once

// The names in a project, with the places where each is declared and used, for an editor.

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
  enum class Kind : std::uint8_t {
    Variable,
    Node,
    State,
    Event,
    Graph,
    Function,
    Constant,
    /// Of a struct or an event, or a table's column.
    Field,
    /// One that a system declares, or a name under `uses` or `creates`.
    NodeType,
    /// An input, output or trigger of a node type, or an output or exit of a graph.
    Port,
    /// A case, an option or another item that has an id.
    Item,
    /// A declared type, or a table.
    Type,
    /// A value of an enum, or a row of a table.
    Value,
    // The rest are the language's own words, which are suggested but never declared.
    Key,
    Pin,
    Keyword,
  };

  Kind kind = Kind::Variable;
  /// A state's is the last name of its path.
  std::string name;
  Location declaration;
  /// In the order of their files, and then as written.
  std::vector<Location> references;
  /// A type or a signature; it may be empty.
  std::string detail;
  /// Where all that the declaration holds ends, as an offset like its own.
  std::uint32_t end = 0;
};

struct SymbolIndex {
  /// In the order of their declarations. Those of the system and of used files are included.
  std::vector<Symbol> symbols;
  std::vector<Diagnostic> diagnostics;
};

/// Gives all that can be understood of a graph or system, whatever mistakes it has, without
/// compiling it. To search other files too, see gsg/project.hpp.
SymbolIndex index_file(const std::string& path, const FileReader& reader = read_from_disk);

}  // namespace gsg::compiler
