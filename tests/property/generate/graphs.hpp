#pragma once

#include <string>
#include <vector>

#include "tests/property/generate/dice.hpp"
#include "tests/property/generate/sorts.hpp"
#include "tests/property/generate/yaml.hpp"

namespace gsg::property {

/// What a trial's declarations, its graphs and its game agree on.
struct Outline {
  std::vector<Sort> sorts;
  /// The sort of the event `bring`'s field, and of the ports of the host nodes Carry and Hold.
  Sort cargo = Sort::Int;
  /// The graphs of a container that the game and Jump may start. Empty for a single graph.
  std::vector<std::string> graphs;
  bool fan_out = true;
  /// A state machine has the keys of full statecharts, and events with dots in their names.
  bool is_statechart = false;
};

// Each adds the keys that are particular to its topology to a file's top-level mapping.

void write_flow_graph(Dice& dice, const Outline& outline, Yaml& file);
void write_dataflow_graph(Dice& dice, const Outline& outline, bool remembers, Yaml& file);
void write_state_machine(Dice& dice, const Outline& outline, Yaml& file);

}  // namespace gsg::property
