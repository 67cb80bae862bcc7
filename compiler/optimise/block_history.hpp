#pragma once

#include <cstdint>
#include <vector>

#include "compiler/optimise/cells.hpp"

namespace gsg::compiler::optimising {

/// Remembers what the instructions of one block have touched so far, for passes that combine an
/// instruction with an earlier one. Instructions are known by their index in the block.
class BlockHistory {
 public:
  BlockHistory(const ir::Program& program, const Cells& cells);

  /// Forgets the block before. `instructions` is the vector that the pass is filling.
  void begin(const std::vector<ir::Instruction>& instructions);
  /// Notes what the instruction at that index touches, after it is added or changed.
  void record(std::uint32_t index);

  /// The instruction that computed the slot's present value, or none.
  std::uint32_t producer_of(const ir::Operand& slot, std::uint32_t width) const;
  /// Whether that instruction would compute the same result now.
  bool could_run_now(std::uint32_t index) const;
  /// Whether anything could tell if that instruction had written the slot.
  bool is_touched_after(std::uint32_t index, const ir::Operand& slot, std::uint32_t width) const;

 private:
  /// Times count instructions from 1 across all blocks, so nothing needs clearing between them.
  std::uint32_t time_of(std::uint32_t index) const { return block_start_ + index + 1; }
  std::uint32_t latest(const std::vector<std::uint32_t>& times, ir::Address address,
                       std::uint64_t size) const;

  const ir::Program* program_;
  const Cells* cells_;
  const std::vector<ir::Instruction>* instructions_ = nullptr;
  std::uint32_t block_start_ = 0;
  std::uint32_t now_ = 0;
  std::uint32_t last_effect_ = 0;
  std::uint32_t last_call_ = 0;
  /// Both are by cell.
  std::vector<std::uint32_t> written_;
  std::vector<std::uint32_t> touched_;
};

}  // namespace gsg::compiler::optimising
