#pragma once

// The slots that instructions name, and how wide each is.

#include <cstdint>
#include <span>

#include "vm/batch/arena.hpp"
#include "vm/batch/kernels.hpp"

namespace gsg::vm::batch {

constexpr bool draws(Op op) {
  return op == Op::RandomF32 || op == Op::RandomF64 || op == Op::RandomI32;
}

/// Whether the opcode only tells the host something for which it has no callback.
inline bool is_unheard(const gsg_host& host, Op op) {
  return (op == Op::Log && host.on_log == nullptr) ||
         (op == Op::EnterState && host.on_enter == nullptr) ||
         (op == Op::ExitState && host.on_exit == nullptr);
}

constexpr bool uses_schedule(Op op) {
  return op == Op::SetTimer || op == Op::StopTimer || op == Op::TimeLeft || op == Op::NextDeadline;
}

/// The instruction, with zeros for what it doesn't use so that equal instructions look equal. A
/// random draw names the generator in operand d, and one that uses the schedule names `now` there.
KernelCall decode(const File& file, std::uint32_t at);

/// The bytes of the slot that an operand of a decoded instruction names; 0 if it names none.
std::uint32_t slot_width(Op op, std::size_t operand);

/// A slot as a set of the first 64 words of an instance. A later slot has no bits.
constexpr std::uint64_t words_of(std::uint32_t offset, std::uint32_t width) {
  return offset < 256 ? ((std::uint64_t{1} << width / 4) - 1) << offset / 4 : 0;
}

/// Calls `visit(operand, width)` for each operand that names a slot.
template <typename AnyStep, typename Visit>
void for_each_slot(AnyStep& step, Visit visit) {
  for (std::size_t i = 0; i < step.operands.size(); ++i) {
    if (const std::uint32_t width = slot_width(step.op(), i); width != 0) {
      visit(step.operands[i], width);
    }
  }
}

/// Calls `visit(operand)` for each slot that a step with a kernel reads.
template <typename AnyStep, typename Visit>
void for_each_input(AnyStep& step, Visit visit) {
  for (std::size_t i = 1; i < step.operands.size(); ++i) {
    if (slot_width(step.op(), i) != 0) {
      visit(step.operands[i]);
    }
  }
}

/// A column has one width, but a few slots are shared by values of different types. Those are kept
/// as 4-byte columns, and instructions that want 8 bytes of them are left to the interpreter.
class SlotWidths {
 public:
  SlotWidths(const File& file, Arena& arena);

  bool can_be_column(std::uint32_t offset, std::uint32_t width) const {
    return width == 4 || (offset % 8 == 0 && has_narrow_slot_[offset / 8] == 0);
  }

  bool can_be_columns(const KernelCall& step) const;

 private:
  /// For each 8 bytes of an instance.
  std::span<std::uint8_t> has_narrow_slot_;
};

}  // namespace gsg::vm::batch
