#pragma once

// How a kernel reads its operands, and the arithmetic that is not in the opcode table's families.

#include <cstdint>
#include <type_traits>

#include "schema/math/quick.hpp"
#include "schema/opcodes/deadlines.hpp"
#include "schema/opcodes/random.hpp"
#include "vm/batch/kernels.hpp"

namespace gsg::vm::batch {

inline constexpr int operand_b = 1;
inline constexpr int operand_c = 2;
inline constexpr int operand_d = 3;

template <typename T, int operand>
struct In {
  GSG_INLINE In(const KernelCall& step, const Frame& frame)
      : column(frame[step.operands[operand]]) {}
  GSG_INLINE T operator[](std::size_t lane) const { return load<T>(column + lane * sizeof(T)); }

  const std::uint8_t* column;
};

template <typename T, int operand = operand_b>
struct Constant {
  GSG_INLINE Constant(const KernelCall& step, const Frame& /*frame*/)
      : value(load<T>(step.operands.data() + operand)) {}
  GSG_INLINE T operator[](std::size_t /*lane*/) const { return value; }

  T value;
};

/// Reading it draws from the lane's generator, which a plan puts in operand d.
struct Draw {
  GSG_INLINE Draw(const KernelCall& step, const Frame& frame)
      : column(frame[step.operands[operand_d]]) {}

  GSG_INLINE std::uint64_t operator[](std::size_t lane) const {
    return draw_from(column + lane * sizeof(std::uint64_t));
  }

  std::uint8_t* column;
};

GSG_INLINE F32 tolerance_of_deadline(F64 duration) {
  return schema::deadline_after(0, duration).tolerance;
}

GSG_INLINE F64 wake_of_deadline(F64 time, F32 tolerance) {
  return schema::Deadline{time, tolerance}.earliest();
}

GSG_INLINE F64 moment_of_deadline(F64 time, F32 tolerance, F64 clock) {
  return schema::Deadline{time, tolerance}.moment(clock);
}

/// Whether a loop over the opcode's formula goes lane by lane, whatever the instruction set.
constexpr bool is_costly(Op op) {
  return op == Op::ModuloF32 || op == Op::ModuloF64 || op == Op::PowF32 || op == Op::PowF64 ||
         op == Op::Atan2F32 || op == Op::Atan2F64 || op == Op::RoundF32 || op == Op::RoundF64 ||
         op == Op::LeadingZeros || op == Op::TrailingZeros || op == Op::CountOnes;
}

/// The signed int that is as wide as `T`.
template <typename T>
using IntLike = std::conditional_t<sizeof(T) == 8, I64, I32>;

/// Holds -1 or 0 for a comparison of two `T`s. SSE2 can't vectorise this with 8-byte ints.
template <typename T>
using FlagFor = std::conditional_t<sizeof(T) == 8, F64, I32>;

}  // namespace gsg::vm::batch
