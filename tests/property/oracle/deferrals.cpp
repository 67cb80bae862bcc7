#include "tests/property/oracle/deferrals.hpp"

#include <algorithm>

namespace gsg::property::oracle {
namespace {

constexpr std::uint32_t usual_capacity = 16;

bool covers(const Deferral& deferral, const Event& event) {
  return deferral.pattern == "*" || event.name == deferral.pattern ||
         event.name.starts_with(deferral.pattern + ".");
}

}  // namespace

bool is_deferred_now(const World& world, EventId event) {
  for (StateId id = 0; id < world.program.states.size(); ++id) {
    for (const Deferral& deferral : world.program.states[id].deferrals) {
      if (world.active[id] && covers(deferral, world.program.events[event])) {
        return true;
      }
    }
  }
  return false;
}

std::uint32_t deferral_capacity(const CheckedProgram& program, EventId event) {
  std::uint32_t largest = 0;
  for (const State& state : program.states) {
    for (const Deferral& deferral : state.deferrals) {
      if (covers(deferral, program.events[event])) {
        largest = std::max(largest, deferral.capacity);
      }
    }
  }
  return largest == 0 ? usual_capacity : largest;
}

}  // namespace gsg::property::oracle
