#pragma once

// The node types and functions that authors can use, as text for lists, palettes and manuals.

#include <optional>
#include <string>
#include <vector>

#include "gsg/diagnostics.hpp"
#include "gsg/sources.hpp"

namespace gsg::compiler {

/// An input, output, trigger or parameter.
struct PortEntry {
  std::string name;
  /// Empty for a trigger, and where the type follows from what is connected.
  std::string type;
  /// As an author would write it; empty if there is none.
  std::string default_value;
  bool required = false;
  std::string doc;
};

/// The ports of a node type, or of each item under `Cases` or a multiport.
struct PortGroup {
  std::string name;
  std::vector<PortEntry> inputs;
  std::vector<PortEntry> triggers;
  std::vector<PortEntry> outputs;
};

struct NodeEntry {
  /// Its `name` is the node type's.
  PortGroup own;
  /// "flow" or "data" for a node of the language, and otherwise the declared kind, such as
  /// "latent".
  std::string kind;
  /// The system that declares it; empty for a node of the language.
  std::string system;
  std::string category;
  std::string doc;
  std::vector<std::string> pins;
  std::vector<PortGroup> lists;
};

struct FunctionEntry {
  std::string name;
  /// Its name as a data node; empty if it is none.
  std::string node_type;
  /// The system or graph that declares it; empty for a function of the language.
  std::string owner;
  std::string category;
  std::string doc;
  /// Completes "it takes ...".
  std::string takes;
  std::vector<PortEntry> parameters;
};

struct Catalogue {
  std::vector<NodeEntry> nodes;
  std::vector<FunctionEntry> functions;
  /// If one is an error, the rest is empty.
  std::vector<Diagnostic> diagnostics;
};

/// In alphabetical order.
std::vector<std::string> built_in_systems();

struct SystemSummary {
  std::string name;
  std::string topology;
  std::string doc;
};

/// In the same order.
std::vector<SystemSummary> summarise_built_in_systems();

/// What one system's graphs can use. `system` is a built-in name, or the path of a system or graph.
Catalogue catalogue_of(const std::string& system, const FileReader& reader = read_from_disk);

/// The whole language, and the nodes of every built-in system.
Catalogue full_catalogue();

/// Such as `lerp(From, To, Progress)`, with each default after an equals sign.
std::string signature_of(const FunctionEntry& function);

}  // namespace gsg::compiler
