// How a Simulation goes back in time.

#include <algorithm>
#include <utility>

#include "cli/simulator/simulation.hpp"

namespace gsg::cli {

ExactState Simulation::exact_state() const {
  ExactState taken{save_own_part(), programs_, stubs_.state(), ticks_, fault_published_};
  std::vector<std::uint8_t>& bytes = taken.save.bytes;
  if (world_) {
    std::size_t size = 0;
    gsg_world_snapshot(world(), nullptr, 0, &size);
    bytes.resize(size);
    gsg_world_snapshot(world(), bytes.data(), size, &size);
  } else {
    bytes.resize(program()->info().most_snapshot_bytes);
    gsg_snapshot(&alone_, bytes.data(), bytes.size());
  }
  return taken;
}

void Simulation::restore(const ExactState& state) {
  // The world that is replaced refers to these until it is freed.
  const ProgramSet replaced = std::exchange(programs_, state.programs);
  const std::vector<std::uint8_t>& bytes = state.save.bytes;
  if (world_) {
    if (!std::ranges::equal(replaced.all, programs_.all, {}, &NamedProgram::program,
                            &NamedProgram::program)) {
      make_world();
    }
    require_memory(gsg_world_restore(world(), bytes.data(), bytes.size()));
  } else {
    alone_ = new_instance(*programs_.first(), memory_);
    require_memory(gsg_restore(&alone_, bytes.data(), bytes.size()));
  }
  restore_own_part(state.save);
  stubs_.restore(state.stubs);
  ticks_ = state.ticks;
  fault_published_ = state.fault_published;
}

}  // namespace gsg::cli
