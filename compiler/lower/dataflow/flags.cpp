#include "compiler/lower/dataflow/flags.hpp"

#include <algorithm>

#include "schema/format/layout.hpp"

namespace gsg::compiler::dataflow {
namespace {

constexpr std::uint32_t flags_in_byte = 8;

/// The bits of some consecutive flags of one word.
std::uint32_t mask_of_flags(std::uint32_t first, std::uint32_t end) {
  const std::uint64_t ones = (std::uint64_t{1} << (end - first)) - 1;
  return static_cast<std::uint32_t>(ones << (first % flags_in_word));
}

}  // namespace

Flags::Flags(ir::Builder& builder, std::size_t count, Initially initially)
    : builder_(&builder), count_(static_cast<std::uint32_t>(count)) {
  if (count == 0) {
    return;
  }
  const std::uint64_t bytes = schema::round_up(count, flags_in_word) / flags_in_byte;
  words_ = builder.allocate(ir::Lifetime::Lasting, bytes, 4);
  if (initially == Initially::Set) {
    builder.program().initial_bytes[words_.area].assign(bytes, 0xFF);
  }
}

ir::Address Flags::word_of(std::uint32_t flag) const {
  return words_ + std::uint64_t{flag / flags_in_word} * 4;
}

std::vector<ir::DirtyBits> Flags::masks(std::span<const std::uint32_t> flags) const {
  std::vector<ir::DirtyBits> words;
  for (const std::uint32_t flag : flags) {
    if (words.empty() || words.back().word != word_of(flag)) {
      words.push_back({.word = word_of(flag)});
    }
    words.back().mask |= mask_of_flags(flag, flag + 1);
  }
  return words;
}

void Flags::set(std::span<const std::uint32_t> flags) const {
  for (const ir::DirtyBits& bits : masks(flags)) {
    builder_->emit(ir::Op::OrI32, ir::slot(bits.word), ir::slot(bits.word), ir::raw(bits.mask));
  }
}

void Flags::set_all() const {
  for (std::uint32_t first = 0; first < count_; first += flags_in_word) {
    builder_->emit(ir::Op::Move32, ir::slot(word_of(first)), ir::i32(-1));
  }
}

void Flags::sweep(const Work& work) const {
  for (std::uint32_t first = 0; first < count_; first += flags_in_word) {
    const ir::Operand word = ir::slot(word_of(first));
    builder_->when(word, [&] {
      sweep_bits(first, std::min(first + flags_in_word, count_), work);
      builder_->emit(ir::Op::Move32, word, ir::i32(0));
    });
  }
}

/// Emits the work of some flags of one word, at least one of which is known to be set.
void Flags::sweep_bits(std::uint32_t first, std::uint32_t end, const Work& work) const {
  if (end - first == 1) {
    work(first);
    return;
  }
  const ir::Operand word = ir::slot(word_of(first));
  const std::uint32_t step = end - first > flags_in_byte ? flags_in_byte : 1;
  for (std::uint32_t from = first; from < end; from += step) {
    const std::uint32_t to = std::min(from + step, end);
    const ir::Operand due =
        builder_->compute(ir::Op::AndI32, word, ir::raw(mask_of_flags(from, to)));
    builder_->when(due, [&] { sweep_bits(from, to, work); });
  }
}

}  // namespace gsg::compiler::dataflow
