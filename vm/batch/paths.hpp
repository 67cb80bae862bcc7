#pragma once

// All the ways through a tick that kernels can take, as a graph without cycles. Calls are expanded
// in place, jumps are gone, and places from which the rest of the tick is the same are one fork or
// step, so that their lanes run together.

#include <cstdint>
#include <span>

#include "vm/batch/arena.hpp"
#include "vm/batch/slots.hpp"

namespace gsg::vm::batch {

enum class Way : std::uint32_t {
  /// The tick is over.
  End,
  /// Do `step` and go to `next`.
  Write,
  /// Go to `other` if the comparison in `step` holds, and otherwise to `next`.
  Test,
  /// Go to one of `step`'s cases, or else to `next`.
  Switch,
  /// Hand over to the interpreter at instruction `next`, with the callers `other`.
  Exit,
};

struct Point {
  Way way;
  KernelCall step;
  std::uint32_t next;
  std::uint32_t other;
};

/// The top of a return stack. Number 0 is the empty stack.
struct Callers {
  std::uint32_t return_to;
  std::uint32_t below;
  std::uint32_t depth;
};

struct Paths {
  /// Each leads only to earlier ones. The first is the end and the last is the start. Empty if
  /// kernels can't do any tick to its end.
  std::span<const Point> points;
  std::span<const std::uint32_t> cases;
  std::span<const Callers> callers;
  bool has_exits;
  /// What the count of passes starts at.
  std::uint32_t first_passes;
};

/// An int past the instance's slots, in which steps count the passes that a lane has spent, if it
/// may yet go to the interpreter.
inline std::uint32_t passes_slot(const fb::Layout& layout) {
  return static_cast<std::uint32_t>(schema::round_up(layout.operand_bytes(), 8));
}

/// Past that, steps name the wake time and the timer of a lane's first deadline.
inline std::uint32_t wake_slot(const fb::Layout& layout) {
  return passes_slot(layout) + 8;
}

inline std::uint32_t timer_slot(const fb::Layout& layout) {
  return passes_slot(layout) + 16;
}

/// Assumes that the event queue is empty, which no step changes. A path serves at most one
/// deadline, and only if it is a timer.
Paths find_paths(const gsg_program& program, const KernelSet& kernels, const SlotWidths& widths,
                 Arena& arena);

}  // namespace gsg::vm::batch
