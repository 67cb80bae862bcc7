#include <algorithm>
#include <array>

#include "schema/opcodes/opcode.hpp"
#include "vm/load/places.hpp"
#include "vm/load/stages.hpp"

namespace gsg::vm {
namespace {

using schema::Op;
using schema::OperandKind;

struct Decoded {
  std::uint32_t index;
  Op op;
  std::array<std::uint32_t, 4> operands;
};

bool are_later_targets(const File& file, const Decoded& instruction, std::uint32_t first) {
  const auto& kinds = schema::operands_of(instruction.op);
  const auto* count = std::find(kinds.begin(), kinds.end(), OperandKind::Count);
  const fb::Range range(first, instruction.operands[count - kinds.begin()]);
  if (!is_within(range, file.jump_targets.size())) {
    return false;
  }
  const auto targets = slice(file.jump_targets, range);
  return std::all_of(targets.begin(), targets.end(), [&](std::uint32_t target) {
    return target > instruction.index && target < file.code.size();
  });
}

bool is_valid_operand(const File& file, const Decoded& instruction, OperandKind kind,
                      std::uint32_t value) {
  switch (kind) {
    case OperandKind::None:
    case OperandKind::Count:
    case OperandKind::ConstantI32:
    case OperandKind::ConstantI64:
    case OperandKind::ConstantF32:
    case OperandKind::ConstantF64:
      return true;
    case OperandKind::InI32:
    case OperandKind::InI64:
    case OperandKind::InF32:
    case OperandKind::InF64:
    case OperandKind::OutI32:
    case OperandKind::OutI64:
    case OperandKind::OutF32:
    case OperandKind::OutF64:
      return fits(value, schema::width_of(kind), file.layout.operand_bytes());
    case OperandKind::InPlace:
      return is_readable_place(file, value);
    case OperandKind::OutPlace:
    case OperandKind::UpdatePlace:
      return is_writable_place(file, value);
    case OperandKind::Forward:
      return value > instruction.index && value < file.code.size();
    case OperandKind::Target:
      return value < file.code.size();
    case OperandKind::Targets:
      return are_later_targets(file, instruction, value);
    case OperandKind::Reason:
      return value != 0 && value <= static_cast<std::uint32_t>(Fault::CopiesFull);
    case OperandKind::Function:
      return value < schema::math_function_count;
    case OperandKind::Timer:
      return value < file.layout.timer_count();
    case OperandKind::Event:
      return value < file.events.size();
    case OperandKind::HostCall:
      return value < file.host_calls.size();
    case OperandKind::State:
      return value < file.states.size();
  }
  return false;
}

bool is_item_of(const File& file, const fb::Type& item, const fb::Type& list) {
  return has_items(kind_of(list)) && have_same_shape(file, item, file.types[list.item()]);
}

bool can_be_found_in(const File& file, const fb::Type& part, const fb::Type& whole) {
  if (kind_of(whole) == GSG_MAP) {
    return have_same_shape(file, part, type_of_member(file, file.types[whole.item()], 0));
  }
  return is_text(kind_of(whole)) ? is_text(kind_of(part)) : is_item_of(file, part, whole);
}

/// What the opcode table can't say: how the types of an instruction's places must relate.
bool places_agree(const File& file, const Decoded& instruction) {
  const auto type = [&](std::size_t operand) -> const fb::Type& {
    return type_of_place(file, instruction.operands[operand]);
  };
  const auto kind = [&](std::size_t operand) { return kind_of(type(operand)); };
  const auto is_list_of = [&](std::size_t operand, gsg_kind item) {
    return kind(operand) == GSG_LIST &&
           kinds_match(kind_of(file.types[type(operand).item()]), item);
  };
  const auto copies_items = [&] {
    return has_items(kind(0)) && have_same_shape(file, type(0), type(1));
  };
  switch (instruction.op) {
    case Op::Copy:
      return have_same_shape(file, type(0), type(1));
    case Op::Equal:
    case Op::Same:
      return have_same_shape(file, type(1), type(2));
    case Op::Append:
      return is_text(kind(0)) && kind(1) != GSG_BYTES;
    case Op::AppendFixed:
      return is_text(kind(0)) && (kind(1) == GSG_FLOAT || kind(1) == GSG_DOUBLE);
    case Op::Log:
    case Op::Trace:
      return is_text(kind(0));
    case Op::Find:
      return can_be_found_in(file, type(2), type(1));
    case Op::TextLength:
      return is_text(kind(1));
    case Op::Substring:
    case Op::Trim:
      return is_text(kind(0)) && is_text(kind(1));
    case Op::Replace:
      return is_text(kind(0)) && is_text(kind(1)) && is_text(kind(2)) && is_text(kind(3));
    case Op::Split:
      return is_list_of(0, GSG_STRING) && is_text(kind(1)) && is_text(kind(2));
    case Op::Join:
      return is_text(kind(0)) && has_items(kind(1)) && is_text(kind(2));
    case Op::NextString:
      return is_text(kind(0)) && is_list_of(1, GSG_STRING);
    case Op::GetItem:
      return is_item_of(file, type(0), type(1));
    case Op::SetItem:
    case Op::InsertItem:
      return is_item_of(file, type(1), type(0));
    case Op::RemoveItem:
      return has_items(kind(0));
    case Op::Slice:
      return copies_items();
    case Op::Sort:
    case Op::Reverse:
    case Op::Shuffle:
      return copies_items() && is_list_of(2, GSG_DOUBLE) &&
             (instruction.op != Op::Sort || has_items(kind(3)));
    default:
      return true;
  }
}

/// Whether the instance has the parts that the instruction works on.
bool has_parts_for(const fb::Layout& layout, Op op) {
  switch (op) {
    case Op::RandomF32:
    case Op::RandomF64:
    case Op::RandomI32:
    case Op::Shuffle:
      return layout.random() != 0;
    case Op::NewTicket:
      return layout.tickets() != 0;
    case Op::SetTimer:
    case Op::TimeLeft:
      return layout.now() != 0;
    case Op::NextDeadline:
    case Op::DelayEvent:
      return layout.now() != 0 && layout.schedule() != 0;
    case Op::SendEvent:
    case Op::RaiseEvent:
    case Op::NextEvent:
      return layout.queue() != 0;
    default:
      return true;
  }
}

bool is_valid_instruction(const File& file, std::uint32_t index) {
  const fb::Instruction& encoded = file.code[index];
  if ((encoded.head() & 0xFF) >= schema::op_count) {
    return false;
  }
  const Decoded instruction{index,
                            static_cast<Op>(encoded.head() & 0xFF),
                            {encoded.a(), encoded.b(), encoded.c(), encoded.head() >> 8}};
  const auto& kinds = schema::operands_of(instruction.op);
  for (std::size_t i = 0; i < kinds.size(); ++i) {
    if (!is_valid_operand(file, instruction, kinds[i], instruction.operands[i])) {
      return false;
    }
  }
  return places_agree(file, instruction) && has_parts_for(file.layout, instruction.op);
}

bool never_falls_through(const fb::Instruction& instruction) {
  const auto op = static_cast<Op>(instruction.head() & 0xFF);
  return op == Op::Return || op == Op::Loop || op == Op::Abandon || op == Op::Fault ||
         op == Op::Finish;
}

}  // namespace

bool verify_code(const File& file) {
  for (std::uint32_t index = 0; index < file.code.size(); ++index) {
    if (!is_valid_instruction(file, index)) {
      return false;
    }
  }
  return file.code.empty() || never_falls_through(file.code.back());
}

}  // namespace gsg::vm
