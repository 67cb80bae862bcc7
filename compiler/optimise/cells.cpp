#include "compiler/optimise/cells.hpp"

#include <algorithm>

namespace gsg::compiler::optimising {
namespace {

/// A matrix of doubles, so that every part of any value that is not a sequence has its own cells.
constexpr std::uint64_t largest_divided_area = 128;

}  // namespace

Cells::Cells(const ir::Program& program) {
  firsts_.reserve(program.areas.size() + 1);
  firsts_.push_back(0);
  for (const ir::Area& area : program.areas) {
    const std::uint64_t words = std::max<std::uint64_t>((area.size + 3) / 4, 1);
    firsts_.push_back(firsts_.back() +
                      static_cast<Cell>(area.size <= largest_divided_area ? words : 1));
  }
}

Cell Cells::at(ir::Address address) const {
  return std::min(firsts_[address.area] + address.offset / 4, firsts_[address.area + 1] - 1);
}

ReadCounts::ReadCounts(const ir::Program& program, const Cells& cells)
    : program_(&program), cells_(&cells), counts_(cells.count()) {
  for (const ir::Block& block : program.blocks) {
    ir::for_each_access(program, block, [&](const ir::Access& access) {
      if (access.reads) {
        cells.for_each(access.address, access.size, [&](Cell cell) { ++counts_[cell]; });
      }
    });
  }
}

bool ReadCounts::is_temporary_read(std::uint32_t count, const ir::Operand& slot,
                                   std::uint32_t width) const {
  return slot.is_memory() && ir::is_temporary(*program_, slot.address()) &&
         counts_[cells_->at(slot.address())] == count &&
         counts_[cells_->at(slot.address() + (width - 1))] == count;
}

void ReadCounts::forget(const ir::Instruction& instruction) {
  ir::for_each_access(*program_, instruction, [&](const ir::Access& access) {
    if (access.reads) {
      cells_->for_each(access.address, access.size, [&](Cell cell) { --counts_[cell]; });
    }
  });
}

}  // namespace gsg::compiler::optimising
