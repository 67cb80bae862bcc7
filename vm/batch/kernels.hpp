#pragma once

// A kernel does what one instruction does, for the lanes of a block.

#include <array>
#include <cstdint>

#include "vm/batch/lanes.hpp"
#include "vm/run/formulas.hpp"

// MinGW's g++ does not align the stack for AVX, and MSVC can't mix instruction sets in one file.
#if defined(__x86_64__) && defined(__GNUC__) && (defined(__clang__) || !defined(_WIN32))
#define GSG_HAS_AVX2_KERNELS
#endif

namespace gsg::vm::batch {

/// A column of 4-byte values and a spare cache line, without which one lane's values would all
/// compete for the same few places in the cache. A column of 8-byte values takes two of these.
inline constexpr std::size_t column_pitch = block_lanes * 4 + 64;

/// Twice a column's position in pitches, plus 1 if it is a worker's and not a block's.
using ColumnId = std::uint32_t;

constexpr ColumnId column_id(std::uint32_t position, bool is_scratch) {
  return position * 2 + (is_scratch ? 1 : 0);
}

/// A set of the first 64 scratch columns. Any other column has no bit, and is always needed.
constexpr std::uint64_t scratch_bit(ColumnId column) {
  return column % 2 == 1 && column / 2 < 64 ? std::uint64_t{1} << column / 2 : 0;
}

/// The columns of the block that is being run, and the scratch columns of the worker that runs it.
struct Frame {
  std::array<std::uint8_t*, 2> bases;

  GSG_INLINE std::uint8_t* operator[](ColumnId column) const {
    return bases[column % 2] + column / 2 * column_pitch;
  }

  template <typename T>
  GSG_INLINE T read(ColumnId column, std::uint32_t lane) const {
    return load<T>((*this)[column] + lane * sizeof(T));
  }

  template <typename T>
  GSG_INLINE void write(ColumnId column, std::uint32_t lane, T value) const {
    store((*this)[column] + lane * sizeof(T), value);
  }
};

/// An instruction with its operands a to d. In a plan, those that were slots are ColumnIds.
struct KernelCall {
  std::uint32_t opcode;
  std::array<std::uint32_t, 4> operands;

  GSG_INLINE Op op() const { return static_cast<Op>(opcode); }
};

constexpr KernelCall make_step(Op op, std::uint32_t a, std::uint32_t b = 0, std::uint32_t c = 0,
                               std::uint32_t d = 0) {
  return {static_cast<std::uint32_t>(op), {a, b, c, d}};
}

template <typename T>
KernelCall constant_step(Op op, ColumnId result, T constant, ColumnId operand = 0) {
  KernelCall step = make_step(op, result, 0, 0, operand);
  store(step.operands.data() + 1, constant);
  return step;
}

/// An opcode that writes slot a has `listed`; `masked` unless it can only go lane by lane; and
/// `all` unless it is too slow for lanes that don't want it. A branch has the tests. The rest have
/// none.
struct Kernel {
  void (*listed)(const KernelCall& step, const Frame& frame, const LaneList& list);
  void (*all)(const KernelCall& step, const Frame& frame);
  void (*masked)(const KernelCall& step, const Frame& frame, const Mask& mask);
  /// Finds, among all lanes, those whose comparison holds.
  void (*test)(const KernelCall& step, const Frame& frame, Mask& holds);
  /// The same among only some lanes.
  void (*test_listed)(const KernelCall& step, const Frame& frame, const LaneList& list,
                      Mask& holds);
  /// Whether those are the lanes that jump.
  bool sense;
};

/// Each writes one part of a Deadline to column a.
struct DeadlineKernels {
  /// From the duration b.
  Kernel tolerance;
  /// Its earliest time, from the time b and the tolerance c.
  Kernel wake;
  /// From the time b, the tolerance c and the clock d.
  Kernel moment;
};

/// The kernels for one instruction set.
struct KernelSet {
  const char* name;
  /// Up to this many lanes, `listed` is quicker than `masked`.
  std::uint32_t most_listed;
  std::array<Kernel, schema::op_count> of_opcode;
  DeadlineKernels deadline;
  std::uint32_t (*count)(const Mask& mask);
  void (*list)(const Mask& mask, LaneList& list);
  /// Gives each of the values below `count`, which is under 255, the lanes that hold it.
  void (*sort)(const std::uint8_t* column, std::uint32_t count, Mask* by_value);

  GSG_INLINE const Kernel& operator[](const KernelCall& step) const {
    return of_opcode[step.opcode];
  }
};

const KernelSet& baseline_kernels();
/// Null unless this processor has AVX2.
const KernelSet* avx2_kernels();

}  // namespace gsg::vm::batch
