#pragma once

#include <cstdint>
#include <vector>

#include "compiler/ir/access.hpp"
#include "compiler/ir/program.hpp"

namespace gsg::compiler::optimising {

using Cell = std::uint32_t;

/// Numbers the program's memory, so that passes can keep facts about it in vectors. Two accesses
/// that overlap have a cell in common. A cell is 4 bytes, or all of an area that is large.
class Cells {
 public:
  explicit Cells(const ir::Program& program);

  std::uint32_t count() const { return firsts_.back(); }
  Cell at(ir::Address address) const;

  template <typename Visit>
  void for_each(ir::Address address, std::uint64_t size, const Visit& visit) const {
    const Cell last = at(address + (size - 1));
    for (Cell cell = at(address); cell <= last; ++cell) {
      visit(cell);
    }
  }

 private:
  /// By area, and then the count.
  std::vector<Cell> firsts_;
};

/// How often the program reads each cell.
class ReadCounts {
 public:
  ReadCounts(const ir::Program& program, const Cells& cells);

  /// Whether the slot is a temporary that exactly `count` operands read.
  bool is_temporary_read(std::uint32_t count, const ir::Operand& slot, std::uint32_t width) const;
  void forget(const ir::Instruction& instruction);

 private:
  const ir::Program* program_;
  const Cells* cells_;
  std::vector<std::uint32_t> counts_;
};

/// The bytes that an instruction writes to its slot a.
inline std::uint32_t result_width(const ir::Instruction& instruction) {
  return schema::width_of(schema::operands_of(instruction.op)[0]);
}

inline bool is_move(const ir::Instruction& instruction) {
  return instruction.op == ir::Op::Move32 || instruction.op == ir::Op::Move64;
}

}  // namespace gsg::compiler::optimising
