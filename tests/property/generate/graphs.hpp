#pragma once

// Each adds the keys that are particular to its topology to a graph's top-level mapping.

#include "tests/property/generate/dice.hpp"
#include "tests/property/generate/yaml.hpp"

namespace gsg::property {

void write_flow_graph(Dice& dice, bool fan_out, Yaml& graph);
void write_dataflow_graph(Dice& dice, bool remembers, Yaml& graph);
void write_state_machine(Dice& dice, Yaml& graph);

}  // namespace gsg::property
