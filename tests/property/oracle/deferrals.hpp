#pragma once

#include "tests/property/oracle/world.hpp"

namespace gsg::property::oracle {

/// Whether a state or layer that is active defers the event.
bool is_deferred_now(const World& world, EventId event);
/// How many of the event may be kept at once.
std::uint32_t deferral_capacity(const CheckedProgram& program, EventId event);

}  // namespace gsg::property::oracle
