// No function changes a list: each gives a new one, with room for whatever it adds.

#include <algorithm>
#include <cstring>

#include "compiler/language/functions/families.hpp"

namespace gsg::compiler::library {
namespace {

using ir::Op;

std::optional<Signature> match_list(const Arguments& arguments) {
  const std::optional<Type> item = unify_all(arguments.types);
  if (!item || item->is_list) {
    return std::nullopt;
  }
  const std::size_t count = arguments.types.size();
  return Signature{std::vector<Type>(count, *item), list_of(*item, count)};
}

ir::Value lower_list(const Call& call) {
  const ir::Value list = call.builder.temporary(call.result);
  const ir::Operand target = call.builder.place(list);
  call.builder.store(list, call.builder.constant(list_of(item_type(call.result), 0), {}));
  for (std::size_t i = 0; i < call.operands.size(); ++i) {
    call.builder.emit(Op::InsertItem, target, call.place(i), ir::i32(static_cast<std::int32_t>(i)));
  }
  return list;
}

std::optional<Signature> match_item(const Arguments& arguments) {
  const Type& whole = arguments.types[0];
  if (!whole.is_list && !has_components(whole)) {
    return std::nullopt;
  }
  return Signature{{whole, int_type}, whole.is_list ? item_type(whole) : component_type(whole)};
}

/// The index of a component if it is constant and in range. Otherwise, emits the test of its range.
std::optional<std::size_t> settle_component_index(const Call& call) {
  const ir::Operand& index = call.operands[1].scalar();
  const std::size_t count = call.operands[0].parts.size();
  if (index.is_constant() && index.bits < count) {
    return static_cast<std::size_t>(index.bits);
  }
  const Number nearest = clamped(call.scalar(1), 0.0, static_cast<double>(count - 1));
  const ir::Operand is_inside = equals(call.scalar(1), nearest).emit(call.builder);
  const ir::BlockId inside = call.builder.new_block();
  call.builder.jump_if(is_inside, inside);
  call.builder.exit(ir::ExitKind::Fault, ir::raw(static_cast<std::uint64_t>(schema::Fault::Index)));
  call.builder.continue_in(inside);
  return std::nullopt;
}

ir::Value lower_item(const Call& call) {
  if (call.type(0).is_list) {
    const ir::Value item = call.builder.temporary(item_type(call.type(0)));
    const ir::Operand target = call.builder.place(item);
    call.builder.emit(Op::GetItem, target, call.place(0), call.operands[1].scalar());
    return item;
  }
  const Parts parts = call.parts(0);
  if (const std::optional<std::size_t> index = settle_component_index(call)) {
    return call.give({parts[*index]});
  }
  Number picked = parts[0];
  for (std::size_t i = 1; i < parts.size(); ++i) {
    picked = choose(equals(call.scalar(1), static_cast<double>(i)), parts[i], picked);
  }
  return call.give({picked});
}

/// A list, perhaps an index, and last an item that may make the list `Growth` items longer.
template <std::uint32_t Growth>
std::optional<Signature> match_new_item(const Arguments& arguments) {
  const Type& list = arguments.types.front();
  if (!list.is_list) {
    return std::nullopt;
  }
  Type item = item_type(list);
  item.text_capacity = std::max(item.text_capacity, arguments.types.back().text_capacity);
  Signature signature{std::vector<Type>(arguments.types.size(), int_type),
                      list_of(item, std::uint64_t{list.list_capacity} + Growth)};
  signature.operands.front() = list;
  signature.operands.back() = item;
  return signature;
}

std::optional<Signature> match_set_item(const Arguments& arguments) {
  const Type& whole = arguments.types[0];
  if (has_components(whole)) {
    return Signature{{whole, int_type, component_type(whole)}, whole};
  }
  return match_new_item<0>(arguments);
}

/// Copies the list, and applies an opcode that updates the copy.
ir::Value changed_copy(const Call& call, Op op, ir::Operand item, ir::Operand index) {
  const ir::Value list = call.builder.temporary(call.result);
  call.builder.store(list, call.operands[0]);
  call.builder.emit(op, call.builder.place(list), item, index);
  return list;
}

ir::Value lower_set_item(const Call& call) {
  if (call.result.is_list) {
    return changed_copy(call, Op::SetItem, call.place(2), call.operands[1].scalar());
  }
  Parts parts = call.parts(0);
  if (const std::optional<std::size_t> index = settle_component_index(call)) {
    parts[*index] = call.scalar(2);
    return call.give(parts);
  }
  for (std::size_t i = 0; i < parts.size(); ++i) {
    parts[i] = choose(equals(call.scalar(1), static_cast<double>(i)), call.scalar(2), parts[i]);
  }
  return call.give(parts);
}

ir::Value lower_append(const Call& call) {
  const ir::Operand end = item_count(call.builder, call.operands[0]);
  return changed_copy(call, Op::InsertItem, call.place(1), end);
}

ir::Value lower_insert(const Call& call) {
  return changed_copy(call, Op::InsertItem, call.place(2), call.operands[1].scalar());
}

std::optional<Signature> match_remove_at(const Arguments& arguments) {
  const Type& list = arguments.types[0];
  if (!list.is_list) {
    return std::nullopt;
  }
  return Signature{{list, int_type}, list};
}

ir::Value lower_remove_at(const Call& call) {
  return changed_copy(call, Op::RemoveItem, {}, call.operands[1].scalar());
}

template <TypeKind Result>
std::optional<Signature> match_search(const Arguments& arguments) {
  const Type& whole = arguments.types[0];
  if (!is_sequence(whole)) {
    return std::nullopt;
  }
  return Signature{{whole, item_type(whole)}, {.kind = Result}};
}

Number found_at(const Call& call) {
  const ir::Operand whole = call.place(0);
  return {TypeKind::Int, call.builder.compute(Op::Find, whole, call.place(1))};
}

ir::Value lower_index_of(const Call& call) {
  return call.give({found_at(call)});
}

ir::Value lower_contains(const Call& call) {
  return call.give({-1.0 < found_at(call)});
}

ir::Value lower_remove(const Call& call) {
  const ir::Value list = call.builder.temporary(call.result);
  call.builder.store(list, call.operands[0]);
  const Number index = found_at(call);
  call.builder.when((-1.0 < index).emit(call.builder), [&] {
    const ir::Operand target = call.builder.place(list);
    call.builder.emit(Op::RemoveItem, target, {}, index.emit(call.builder));
  });
  return list;
}

}  // namespace

ir::Operand item_count(ir::Builder& builder, const ir::Value& list) {
  const ir::Address start = list.scalar().address;
  const ir::Area& area = builder.program().areas[start.area];
  if (area.lifetime != ir::Lifetime::Constant) {
    return ir::slot(start);
  }
  // Constant memory can't be read as a slot.
  std::int32_t count = 0;
  std::memcpy(&count, &area.initial[start.offset], sizeof count);
  return ir::i32(count);
}

std::vector<Function> list_functions() {
  const std::vector<Parameter> with_item{{"List"}, {"Item"}};
  const std::vector<Parameter> with_index{{"List"}, {"Index"}};
  const std::vector<Parameter> with_both{{"List"}, {"Index"}, {"Item"}};
  constexpr std::string_view a_list = "a list first";
  constexpr std::string_view indexable = "a list, a vector or a matrix first";
  constexpr std::string_view searchable = "a list or a string first";
  // clang-format off
  return {
      {"list", "MakeList", {{"Items", {}, ParameterKind::Repeated}},
       "A list of these items, even where `[a, b]` would be a vector.",
       {"items of one type, which are not lists", match_list}, lower_list, 2},
      {"item", "GetItem", with_index,
       "`List[Index]`, counting from 0, or a component of a vector or matrix. An index out of "
       "range is a fault.", {indexable, match_item}, lower_item, 2, Faults::Sometimes},
      {"set_item", "SetItem", with_both, "A copy in which one item or component is replaced.",
       {indexable, match_set_item}, lower_set_item, 2, Faults::Sometimes},
      {"append", "Append", with_item, "A copy with one more item at its end.",
       {a_list, match_new_item<1>}, lower_append, 3},
      {"insert", "Insert", with_both, "A copy with one more item at Index, which may be its length.",
       {a_list, match_new_item<1>}, lower_insert, 3, Faults::Sometimes},
      {"remove_at", "RemoveAt", with_index, "A copy without the item at Index.",
       {a_list, match_remove_at}, lower_remove_at, 3, Faults::Sometimes},
      {"remove", "Remove", with_item, "A copy without the first equal item, if there is one.",
       {a_list, match_new_item<0>}, lower_remove, 6},
      {"index_of", "IndexOf", with_item,
       "Where a list first has an item, or a string another string; -1 if nowhere.",
       {searchable, match_search<TypeKind::Int>}, lower_index_of, 8},
      {"contains", "Contains", with_item, "Whether a list has an item, or a string another string.",
       {searchable, match_search<TypeKind::Bool>}, lower_contains, 9},
  };
  // clang-format on
}

}  // namespace gsg::compiler::library
