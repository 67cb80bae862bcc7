#pragma once

#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "tests/property/generate/dice.hpp"
#include "tests/property/generate/sorts.hpp"
#include "tests/property/generate/trial.hpp"
#include "tests/property/generate/yaml.hpp"

namespace gsg::property {

/// A function that a graph has declared.
struct Callable {
  /// The pattern of a call.
  std::string call;
  std::optional<Sort> result;
  bool has_effects = false;
};

/// What a trial's declarations, its graphs and its game agree on.
struct Outline {
  std::vector<Sort> sorts;
  /// The sort of the event `bring`'s field, and of the ports of the host nodes Carry and Hold.
  Sort cargo = Sort::Int;
  /// The graphs of a container that the game and Jump may start. Empty for a single graph.
  std::vector<std::string> graphs;
  bool fan_out = true;
  /// It has few types, and mostly nodes that start, cancel and wait for other steps.
  bool is_tangled = false;
  /// A state machine has the keys of full statecharts, and events with dots in their names.
  bool is_statechart = false;
  /// A state machine is small, defers events in most states, and is sent many. So kept events often
  /// make way for each other.
  bool is_queueing = false;
  /// Its functions can't call the host or have effects.
  bool is_dataflow = false;
  bool functions_draw = false;
  /// Nothing says whether a guard that can't win is read, so only a flow graph's functions fault.
  bool functions_take_risks = false;
  /// Those that are in sight. The same goes for constants, each of which is named for its sort.
  std::vector<Callable> functions;
  std::vector<std::pair<Sort, std::string>> constants;
  /// The graph may use the flow graph Part, and the dataflow graph Formula.
  bool has_part = false;
  bool has_formula = false;
  /// The node types that create the programs of its world. Empty if it needs no world.
  std::vector<std::string> creates;
};

Outline random_outline(Dice& dice, Family family);
/// A whole file, but for `uses`.
Yaml write_file(Dice& dice, Family family, Outline outline);
HostStep random_step(Dice& dice, const Outline& outline, bool dataflow);
HostStep random_send(Dice& dice, const Outline& outline);

/// Adds a few functions, whose names begin with `prefix`, to a graph and to its outline.
void write_functions(Dice& dice, Outline& outline, const std::string& prefix, Yaml& graph);
/// Each adds the keys of a graph that others use as a node.
void write_part(Dice& dice, Outline outline, Yaml& graph);
void write_formula(Dice& dice, const Outline& outline, Yaml& graph);

// Each adds the keys that are particular to its topology to a file's top-level mapping.

void write_flow_graph(Dice& dice, const Outline& outline, Yaml& file);
void write_dataflow_graph(Dice& dice, const Outline& outline, bool remembers, Yaml& file);
void write_state_machine(Dice& dice, const Outline& outline, Yaml& file);

}  // namespace gsg::property
