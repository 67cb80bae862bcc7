#include "compiler/lower/chores.hpp"

namespace gsg::compiler {

std::uint32_t Chores::add(std::uint32_t count) {
  ir::Upkeep& upkeep = builder_->program().upkeep;
  if (!upkeep.chores.exists()) {
    upkeep.chores = builder_->allocate(ir::Lifetime::Lasting, 0, 4);
  }
  count_ += count;
  for (; upkeep.chore_words * 32 < count_; ++upkeep.chore_words) {
    builder_->extend(upkeep.chores.area, 4, 4);
  }
  return count_ - count;
}

ir::Operand Chores::word_of(std::uint32_t chore) const {
  return ir::slot(builder_->program().upkeep.chores + std::uint64_t{chore} / 32 * 4);
}

ir::Operand Chores::is_due(std::uint32_t chore) {
  return builder_->compute(ir::Op::AndI32, word_of(chore), ir::raw(bit_of(chore)));
}

void Chores::make_due(std::uint32_t chore) {
  builder_->emit(ir::Op::OrI32, word_of(chore), word_of(chore), ir::raw(bit_of(chore)));
}

void Chores::clear(std::uint32_t chore) {
  builder_->emit(ir::Op::AndI32, word_of(chore), word_of(chore), ir::raw(~bit_of(chore)));
}

void Chores::clear_all() {
  for (std::uint32_t chore = 0; chore < count_; chore += 32) {
    builder_->emit(ir::Op::Move32, word_of(chore), ir::i32(0));
  }
}

}  // namespace gsg::compiler
