#pragma once

// Random worlds. Each program is a random graph like any other, some of whose variables are then
// made shared. So every kind of expression and assignment meets shared variables of every type.

#include <cstdint>
#include <string>

#include "tests/property/generate/expressions.hpp"
#include "tests/property/generate/trial.hpp"

namespace gsg::property {

/// Its first program is the trial's graph, and the others are its used files.
Trial generate_world(bool talks, std::uint64_t seed);

/// The trial with every variable of its graph made a shared one.
Trial with_all_shared(Trial trial);

/// Lets expressions compare references, and read other instances through them.
void offer_references(const Outline& outline, ExpressionWriter& expressions);

// Each of these gives one step, which may use `id` for a node.

/// It creates, tells or halts, or changes a reference.
Yaml write_world_step(Dice& dice, const Outline& outline, ExpressionWriter& expressions,
                      const std::string& id);
/// It waits for other instances, or for what they may change.
Yaml write_world_wait(Dice& dice, ExpressionWriter& expressions, const std::string& id);

}  // namespace gsg::property
