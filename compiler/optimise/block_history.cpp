#include "compiler/optimise/block_history.hpp"

#include <algorithm>

namespace gsg::compiler::optimising {

BlockHistory::BlockHistory(const ir::Program& program, const Cells& cells)
    : program_(&program), cells_(&cells), written_(cells.count()), touched_(cells.count()) {}

void BlockHistory::begin(const std::vector<ir::Instruction>& instructions) {
  instructions_ = &instructions;
  block_start_ = now_;
}

void BlockHistory::record(std::uint32_t index) {
  const ir::Instruction& instruction = (*instructions_)[index];
  const std::uint32_t time = time_of(index);
  now_ = std::max(now_, time);
  ir::for_each_access(*program_, instruction, [&](const ir::Access& access) {
    cells_->for_each(access.address, access.size, [&](Cell cell) {
      touched_[cell] = std::max(touched_[cell], time);
      written_[cell] = std::max(written_[cell], access.writes ? time : 0);
    });
  });
  if (!ir::is_pure(instruction.op)) {
    last_effect_ = time;
  }
  if (instruction.op == ir::Op::Call) {
    last_call_ = time;
  }
}

/// An effect counts as touching all but temporaries. A call counts as touching those too, so that
/// none comes to be live across one that recurses.
std::uint32_t BlockHistory::latest(const std::vector<std::uint32_t>& times, ir::Address address,
                                   std::uint64_t size) const {
  std::uint32_t time = ir::is_temporary(*program_, address) ? last_call_ : last_effect_;
  cells_->for_each(address, size, [&](Cell cell) { time = std::max(time, times[cell]); });
  return time;
}

std::uint32_t BlockHistory::producer_of(const ir::Operand& slot, std::uint32_t width) const {
  const std::uint32_t time = slot.is_memory() ? latest(written_, slot.address(), width) : 0;
  if (time <= block_start_) {
    return none;
  }
  const std::uint32_t index = time - block_start_ - 1;
  const ir::Instruction& producer = (*instructions_)[index];
  const bool matches = producer.operands[0].address() == slot.address() &&
                       ir::computed_width(*program_, producer) == width;
  return matches ? index : none;
}

bool BlockHistory::could_run_now(std::uint32_t index) const {
  bool unchanged = true;
  ir::for_each_access(*program_, (*instructions_)[index], [&](const ir::Access& access) {
    if (access.reads && latest(written_, access.address, access.size) >= time_of(index)) {
      unchanged = false;
    }
  });
  return unchanged;
}

bool BlockHistory::is_touched_after(std::uint32_t index, const ir::Operand& slot,
                                    std::uint32_t width) const {
  return latest(touched_, slot.address(), width) > time_of(index);
}

}  // namespace gsg::compiler::optimising
