#pragma once

// The graphs that a file holds or uses, as they are written.

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "compiler/analysis/check/variants.hpp"
#include "compiler/language/system.hpp"
#include "gsg/tree.hpp"

namespace gsg::compiler::checking {

struct Checker;

/// An entry of `creates`.
struct Creation {
  /// In `System::node_types`; none if it was reported.
  std::uint32_t node_type = none;
  /// The variables that can't be inputs since the creator's system lacks their types, with those.
  std::map<std::string, std::string, std::less<>> foreign_variables;
};

/// A file, or one graph of a container. Each use of it makes a copy.
struct Blueprint {
  /// Its name in its container or in the first `uses` that has it; empty for the checked file.
  std::string_view name;
  const Tree* body = nullptr;
  Span span;
  Blueprint* container = nullptr;
  bool is_used_file = false;
  /// That of its own system, which for a used file need not be the program's.
  Topology topology = Topology::Flow;
  /// It can't be copied, for a reason that has been reported.
  bool is_broken = false;
  /// By the node type that they are. A container's include its graphs. Null if it was reported.
  std::unordered_map<std::string_view, Blueprint*> uses;
  /// Likewise by the node type.
  std::map<std::string_view, Creation> creates;
  /// A container's, as written.
  std::vector<Blueprint*> graphs;
  std::vector<std::string_view> exits;
  std::vector<Variable> inputs;
  std::vector<Variable> variables;
  std::vector<Variable> constants;
  /// The files that extend `body` in turn.
  std::vector<const Tree*> variants;
  /// Inputs, variables and constants whose declarations were reported.
  std::vector<const Entry*> broken_names;
};

/// Adds the file's blueprint, and then those of its graphs and of every file that they use.
/// Those that use themselves, or would make too many copies, are reported and marked as broken.
void load_blueprints(Checker& checker, const Lineage& lineage);

/// The graph that a node type names in `user`. Null if there is none, and a pointer to null if
/// there is one that was reported. Built-in and system node types hide a container's graphs.
Blueprint* const* find_used(const Checker& checker, const Blueprint& user, std::string_view type);

}  // namespace gsg::compiler::checking
