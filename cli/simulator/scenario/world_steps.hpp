#pragma once

// Reading the steps and settings of a scenario that only have a meaning in a world.

#include <optional>
#include <span>

#include "cli/simulator/scenario/steps.hpp"

namespace gsg::cli {

/// Looks ahead as far as the next `reload`, for the graphs and names of the `create` steps. A world
/// has its programs from the start, and earlier steps and stubs may refer to them. Gives false if
/// one can't be loaded.
bool add_created_graphs(std::span<const compiler::Tree> steps, StepContext& context);

MaybeAction read_create(const compiler::Tree& argument, StepContext& context);
MaybeAction read_broadcast(const compiler::Tree& argument, StepContext& context);

/// Call it after the steps are read. Gives nothing if neither they nor the graphs need a world.
std::optional<WorldSettings> read_world_settings(const compiler::Tree& tree,
                                                 const Scenario& scenario, StepContext& context);

}  // namespace gsg::cli
