#include "compiler/ir/builder.hpp"

#include <algorithm>
#include <cstring>
#include <utility>

#include "schema/format/layout.hpp"

namespace gsg::compiler::ir {
namespace {

/// Whether writing the parts of `target` in order would spoil a later part of `source`.
bool overwrites_its_source(const Value& target, const Value& source) {
  for (std::size_t read = 1; read < source.parts.size(); ++read) {
    const auto written = target.parts.begin() + static_cast<std::ptrdiff_t>(read);
    if (std::find(target.parts.begin(), written, source.parts[read]) != written) {
      return true;
    }
  }
  return false;
}

}  // namespace

Address Builder::allocate(Lifetime lifetime, std::uint64_t size, std::uint32_t alignment) {
  program_->areas.push_back({.lifetime = lifetime, .alignment = alignment, .size = size});
  return {static_cast<AreaId>(program_->areas.size() - 1)};
}

Address Builder::allocate(Lifetime lifetime, const Type& type) {
  return allocate(lifetime, size_of(type), alignment_of(type));
}

Address Builder::extend(AreaId area, std::uint64_t size, std::uint32_t alignment) {
  Area& extended = program_->areas[area];
  const std::uint64_t offset = schema::round_up(extended.size, alignment);
  extended.size = offset + size;
  extended.alignment = std::max(extended.alignment, alignment);
  return Address{area} + offset;
}

std::uint32_t Builder::add_field(Field field, const Constant& initial) {
  field.address = allocate(Lifetime::Lasting, field.type);
  program_->initial_bytes[field.address.area] = bytes_of(field.type, initial);
  program_->fields.push_back(std::move(field));
  return static_cast<std::uint32_t>(program_->fields.size() - 1);
}

void Builder::require_random() {
  if (!program_->layout.random.exists()) {
    program_->layout.random = allocate(Lifetime::Lasting, schema::random_bytes, 8);
  }
}

Value Builder::constant(const Type& type, const Constant& value) {
  std::vector<std::uint8_t> bytes = bytes_of(type, value);
  if (is_in_memory(type)) {
    if (has_items(type) && type.capacity > value.items.size() &&
        size_of(type) > schema::max_instance_bytes) {
      // Emitting is going to refuse a value of this size, so its room is not worth making.
      return constant(with_capacities(type, capacities_of(type, value)), value);
    }
    bytes.resize(size_of(type));
    const auto [known, is_new] = constant_areas_.try_emplace(std::move(bytes), none);
    if (is_new) {
      known->second = allocate(Lifetime::Constant, size_of(type), 8).area;
      program_->initial_bytes[known->second] = known->first;
    }
    return at({known->second}, type);
  }
  Value result{.type = type};
  const std::uint32_t width = alignment_of(type);
  for (std::size_t offset = 0; offset < bytes.size(); offset += width) {
    std::uint64_t bits = 0;
    std::memcpy(&bits, &bytes[offset], width);
    result.parts.push_back(raw(bits));
  }
  return result;
}

Value Builder::at(Address address, const Type& type) {
  Value value{.type = type};
  const std::uint64_t count = is_in_memory(type) ? 1 : component_count(type);
  for (std::uint64_t i = 0; i < count; ++i) {
    value.parts.push_back(slot(address + i * alignment_of(type)));
  }
  return value;
}

void Builder::store(const Value& target, const Value& source) {
  if (target.parts == source.parts) {
    return;
  }
  if (is_in_memory(target.type)) {
    emit(Op::Copy, place(target), place(source));
    return;
  }
  if (overwrites_its_source(target, source)) {
    const Value copy = temporary(source.type);
    store(copy, source);
    store(target, copy);
    return;
  }
  const Op move = alignment_of(target.type) == 8 ? Op::Move64 : Op::Move32;
  for (std::size_t i = 0; i < target.parts.size(); ++i) {
    if (target.parts[i] != source.parts[i]) {
      emit(move, target.parts[i], source.parts[i]);
    }
  }
}

Operand Builder::place(const Value& value) {
  Operand start = value.parts.front();
  if (value.parts.size() > 1 && at(start.address(), value.type).parts != value.parts) {
    const Value gathered = temporary(value.type);
    store(gathered, value);
    start = gathered.parts.front();
  }
  start.set_type(intern(value.type));
  return start;
}

std::uint32_t Builder::name_field(const Type& holder, std::uint32_t field) {
  return name_for_faults(program_->system.types[holder.definition].name + "." +
                         members_of(holder)[field].name);
}

std::uint32_t Builder::name_for_faults(const std::string& name) {
  std::vector<std::string>& names = program_->field_names;
  const auto [known, is_new] =
      field_name_ids_.try_emplace(name, static_cast<std::uint32_t>(names.size()));
  if (is_new) {
    names.push_back(known->first);
  }
  return known->second;
}

Value Builder::call(const Function& function, std::span<const Value> arguments) {
  for (std::size_t i = 0; i < function.inputs.size(); ++i) {
    store(function.inputs[i], arguments[i]);
  }
  call(function.entry);
  if (function.result.parts.empty()) {
    return {};
  }
  Value copy = temporary(function.result.type);
  store(copy, function.result);
  return copy;
}

TypeId Builder::intern(const Type& type) {
  const auto [known, is_new] =
      type_ids_.try_emplace(type, static_cast<TypeId>(program_->types.size()));
  if (is_new) {
    program_->types.push_back(type);
  }
  return known->second;
}

void Builder::emit(Op op, Operand a, Operand b, Operand c, Operand d) {
  // Few blocks have more, and growing to this many one by one would take four allocations.
  constexpr std::size_t usual_most = 8;
  std::vector<Instruction>& instructions = program_->blocks[current_].instructions;
  if (instructions.capacity() == 0) {
    instructions.reserve(usual_most);
  }
  instructions.push_back({op, site_, {a, b, c, d}});
}

Operand Builder::compute(Op op, Operand b, Operand c, Operand d) {
  const std::uint32_t width = schema::width_of(schema::operands_of(op)[0]);
  const Operand result = slot(allocate(Lifetime::Temporary, width, width));
  emit(op, result, b, c, d);
  return result;
}

Operand Builder::equal(const Value& left, const Value& right) {
  return compare(left, right, Op::Equal, Op::EqualF32, Op::EqualF64);
}

Operand Builder::same(const Value& left, const Value& right) {
  return compare(left, right, Op::Same, Op::SameF32, Op::SameF64);
}

Operand Builder::compare(const Value& left, const Value& right, Op whole, Op of_f32, Op of_f64) {
  if (is_in_memory(left.type)) {
    const Operand left_place = place(left);
    return compute(whole, left_place, place(right));
  }
  Op op = Op::EqualI32;
  switch (component_type(left.type).kind) {
    case TypeKind::Float:
      op = of_f32;
      break;
    case TypeKind::Double:
      op = of_f64;
      break;
    case TypeKind::Handle:
      op = Op::EqualI64;
      break;
    default:
      break;
  }
  Operand all = compute(op, left.parts[0], right.parts[0]);
  for (std::size_t i = 1; i < left.parts.size(); ++i) {
    all = compute(Op::AndI32, all, compute(op, left.parts[i], right.parts[i]));
  }
  return all;
}

BlockId Builder::new_block() {
  program_->blocks.emplace_back();
  return static_cast<BlockId>(program_->blocks.size() - 1);
}

void Builder::exit(ExitKind kind, Operand value, Targets targets) {
  program_->blocks[current_].exit = {kind, site_, value, std::move(targets)};
  finish_block();
}

void Builder::finish_block() {
  if (current_ != none) {
    // The room to grow in every finished block would add up.
    program_->blocks[current_].instructions.shrink_to_fit();
  }
  current_ = none;
}

void Builder::branch(Operand condition, BlockId if_true, BlockId if_false) {
  exit(ExitKind::Branch, condition, {if_true, if_false});
}

void Builder::jump_if(Operand condition, BlockId target) {
  const BlockId next = new_block();
  branch(condition, target, next);
  continue_in(next);
}

void Builder::jump_unless(Operand condition, BlockId target) {
  const BlockId next = new_block();
  branch(condition, next, target);
  continue_in(next);
}

void Builder::fall_into(BlockId block) {
  jump(block);
  continue_in(block);
}

void Builder::blame(const std::string& node, Span span) {
  if (site_ != none) {
    const Site& last = program_->sites[site_];
    if (last.node == node && last.span.file == span.file && last.span.offset == span.offset) {
      return;
    }
  }
  site_ = static_cast<SiteId>(program_->sites.size());
  program_->sites.push_back({node, span});
}

}  // namespace gsg::compiler::ir
