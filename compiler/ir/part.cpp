#include "compiler/ir/part.hpp"

#include <cstring>

#include "schema/format/layout.hpp"

namespace gsg::compiler::ir {
namespace {

/// A few words are moved one by one, which leaves them where the optimiser can see them.
bool is_few_words(const Type& type) {
  return !is_in_memory(type) && alignment_of(type) == 4 && component_count(type) <= 4;
}

/// A map's entry has no declaration whose capacity a message could name.
Value named_for_faults(Builder& builder, Value value, const Type& holder, std::uint32_t field) {
  if (is_sequence(value.type) && field != none && holder.definition != none) {
    value.type.definition = builder.name_field(holder, field);
  }
  return value;
}

}  // namespace

Value fitted(Builder& builder, const Value& value, const Type& type, const Type& holder,
             std::uint32_t field) {
  if (!is_in_memory(type) || value.type == type) {
    return value;
  }
  Value copy = builder.temporary(type);
  builder.store(named_for_faults(builder, copy, holder, field), value);
  return copy;
}

void begin_pass_over_strings(Builder& builder, BlockId pass, const Value& list, const Value& item) {
  const Operand position = slot(builder.allocate(Lifetime::Scratch, int_type));
  builder.emit(Op::Move32, position, i32(0));
  builder.fall_into(pass);
  const Operand target = builder.place(item);
  builder.emit(Op::NextString, target, builder.place(list), position, position);
}

void Part::enter_field(std::uint32_t field) {
  const Member& member = members_of(type_)[field];
  holder_ = type_;
  field_ = field;
  displacement_ += member.offset;
  type_ = member.type;
}

void Part::enter_item(Operand index) {
  const Operand within =
      builder_->compute(Op::ItemOffset, raw(size_of(item_type(type_))), index, count());
  offset_ = is_static() ? within : builder_->compute(Op::AddI32, offset_, within);
  displacement_ += schema::items_start;
  type_ = item_type(type_);
  field_ = none;
}

void Part::enter_value(const Value& key) {
  const Operand map = builder_->place(in_place());
  const Operand index = builder_->compute(Op::Find, map, builder_->place(key));
  builder_->when(builder_->compute(Op::LessI32, index, i32(0)), [&] {
    const Value entry = builder_->temporary(item_type(type_));
    builder_->store(entry, builder_->constant(entry.type, default_value(entry.type)));
    builder_->store(Builder::at(entry.scalar().address(), key_type(type_)), key);
    builder_->emit(Op::Move32, index, count());
    builder_->emit(Op::InsertItem, builder_->place(target()), builder_->place(entry), index);
  });
  enter_item(index);
  enter_field(1);
}

Value Part::in_place() const {
  const Address address = whole_.scalar().address() + displacement_;
  const Area& area = builder_->program().areas[address.area];
  Value value = Builder::at(address, type_);
  if (area.lifetime == Lifetime::Constant && !is_in_memory(type_)) {
    // Constant memory can't be read as a slot.
    const std::vector<std::uint8_t>& initial = builder_->program().initial_bytes.at(address.area);
    for (Operand& part : value.parts) {
      std::uint64_t bits = 0;
      std::memcpy(&bits, &initial[part.address().offset], alignment_of(type_));
      part = raw(bits);
    }
  }
  return value;
}

Value Part::target() const {
  return named_for_faults(*builder_, in_place(), holder_, field_);
}

Operand Part::count() const {
  Part length = *this;
  length.type_ = int_type;
  return length.read().scalar();
}

Value Part::read() const {
  if (is_static()) {
    return in_place();
  }
  const Operand whole = builder_->place(whole_);
  if (!is_few_words(type_)) {
    Value copy = builder_->temporary(type_);
    builder_->emit(Op::ReadPart, builder_->place(copy), whole, offset_, raw(displacement_));
    return copy;
  }
  Value words{.type = type_};
  for (std::uint64_t i = 0; i < component_count(type_); ++i) {
    words.parts.push_back(
        builder_->compute(Op::ReadWord, whole, offset_, raw(displacement_ + 4 * i)));
  }
  return words;
}

void Part::write(const Value& value) const {
  if (is_static()) {
    builder_->store(target(), value);
    return;
  }
  const Operand whole = builder_->place(whole_);
  if (!is_few_words(type_)) {
    const Operand source = builder_->place(fitted(*builder_, value, type_, holder_, field_));
    builder_->emit(Op::WritePart, whole, source, offset_, raw(displacement_));
    return;
  }
  for (std::uint64_t i = 0; i < value.parts.size(); ++i) {
    builder_->emit(Op::WriteWord, whole, value.parts[i], offset_, raw(displacement_ + 4 * i));
  }
}

}  // namespace gsg::compiler::ir
