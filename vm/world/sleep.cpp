#include "vm/world/sleep.hpp"

#include <algorithm>

#include "vm/run/idle_probe.hpp"

namespace gsg::vm::world {
namespace {

using schema::OperandKind;

void watch_mirror(World& world, Slot& slot, const Mirror& mirror) {
  Watch& watch = watches_of(slot)[&mirror - slot.pool().mirrors.data()];
  if (watch.pointed_at_by == nullptr) {
    watch.join(world.shared_states[mirror.variable].sleepers);
  }
}

/// A world lets an idle tick compute anything, as long as it doesn't look at the time. So a graph
/// sleeps whatever the types in its conditions.
struct Computing {
  World* world;
  Slot* slot;

  static constexpr bool runs(Op op) {
    for (const OperandKind kind : schema::operands_of(op)) {
      if (kind >= OperandKind::Timer) {
        return false;
      }
    }
    constexpr std::array with_effects{
        Op::Finish,    Op::RandomF32,   Op::RandomF64, Op::RandomI32, Op::Shuffle, Op::NextDeadline,
        Op::NextEvent, Op::CancelEvent, Op::NewTicket, Op::Log,       Op::Trace};
    return std::find(with_effects.begin(), with_effects.end(), op) == with_effects.end();
  }

  bool permits(const Machine& machine) const {
    const File& file = machine.file();
    const std::array operands = raw_operands(machine.at);
    for (std::size_t i = 0; i < operands.size(); ++i) {
      const OperandKind kind = schema::operands_of(op_of(machine.at))[i];
      const bool is_place = kind >= OperandKind::InPlace && kind <= OperandKind::UpdatePlace;
      const std::uint32_t offset = is_place ? file.places[operands[i]].offset() : operands[i];
      if (schema::reads_slot(kind) || kind == OperandKind::InPlace) {
        if (!permits_read(file.layout, offset)) {
          return false;
        }
      } else if ((is_place || schema::writes_slot(kind)) && offset < file.layout.lasting_bytes() &&
                 (i != 0 || schema::width_of(kind) != 4)) {
        return false;
      }
    }
    return true;
  }

  bool permits_read(const fb::Layout& layout, std::uint32_t offset) const {
    const std::span<const Mirror> mirrors = slot->pool().mirrors;
    const auto after = std::partition_point(
        mirrors.begin(), mirrors.end(), [&](const Mirror& each) { return each.offset <= offset; });
    if (after != mirrors.begin()) {
      const Mirror& mirror = *(after - 1);
      if (offset - mirror.offset < world->shared_ports[mirror.variable].type->size) {
        watch_mirror(*world, *slot, mirror);
      }
    }
    return offset != layout.clock() && offset != layout.now() && offset != layout.delta();
  }
};

}  // namespace

bool is_idle(World& world, Slot& slot, const gsg_instance& instance) {
  // A dataflow graph's tick looks at its dirty bits, and not at the variables that set them.
  for (const Mirror& mirror : slot.pool().mirrors) {
    if (!mirror.dirties.empty()) {
      watch_mirror(world, slot, mirror);
    }
  }
  gsg_call call{};
  call.memory = slot.memory();
  call.instance = &instance;
  return IdleProbe(instance, Computing{&world, &slot}, instance.program->host.budget, &call)
      .is_idle();
}

}  // namespace gsg::vm::world
