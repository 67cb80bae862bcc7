#pragma once

// The parts of a `Frame` of play.ts that can be read from a simulation. Nothing here changes it.

#include <functional>
#include <string>
#include <vector>

#include "cli/edit/play/places.hpp"
#include "cli/simulator/simulation.hpp"

namespace gsg::cli::edit::play {

/// Gives the place of an instance's node, or null.
using NodeFinder = std::function<const Place*(gsg_id id, const std::string& node)>;

/// Whether the instance has been made, and can still be looked at.
bool is_present(const Simulation& simulation, gsg_id id);

/// The value, or the label of the instance that it refers to.
PlainValue with_label(const NamedValue& value, const Simulation& simulation);

/// The members `values` and `states`. They can be read from an observer, in the middle of a call.
Json describe_memory(const Simulation& simulation, gsg_id id, Places& places);

/// All the other members but `guards`. `waits` are those of every instance.
Json describe_standing(const Simulation& simulation, gsg_id id,
                       const std::vector<CallRecord>& waits, Places& places,
                       const NodeFinder& find_node);

}  // namespace gsg::cli::edit::play
