// No function changes a list or map: each gives a new one, with room for whatever it adds. An
// assignment of that to the list itself needs no copy: see lower/data/assignment.cpp.

#include <algorithm>

#include "compiler/ir/part.hpp"
#include "compiler/language/functions/families.hpp"

namespace gsg::compiler::library {
namespace {

using ir::Op;

std::optional<Signature> match_list(const Arguments& arguments) {
  const std::optional<Type> item = unify_all(arguments.types);
  if (!item) {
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
  if (is_map(whole)) {
    return Signature{{whole, key_type(whole)}, value_type(whole)};
  }
  if (!is_list(whole) && !has_components(whole)) {
    return std::nullopt;
  }
  return Signature{{whole, int_type}, is_list(whole) ? item_type(whole) : component_type(whole)};
}

/// The index of a component if it is constant and in range. Otherwise, emits the test of its range.
std::optional<std::size_t> settle_component_index(const Call& call) {
  const ir::Operand& index = call.operands[1].scalar();
  const std::size_t count = call.operands[0].parts.size();
  if (index.is_constant() && index.bits() < count) {
    return static_cast<std::size_t>(index.bits());
  }
  const Number nearest = clamped(call.scalar(1), 0.0, static_cast<double>(count - 1));
  const ir::Operand is_inside = equals(call.scalar(1), nearest).emit(call.builder);
  const ir::BlockId inside = call.builder.new_block();
  call.builder.jump_if(is_inside, inside);
  call.builder.exit(ir::ExitKind::Fault, ir::raw(static_cast<std::uint64_t>(schema::Fault::Index)));
  call.builder.continue_in(inside);
  return std::nullopt;
}

Number found_at(const Call& call) {
  const ir::Operand whole = call.place(0);
  return {TypeKind::Int, call.builder.compute(Op::Find, whole, call.place(1))};
}

ir::Value lower_lookup(const Call& call) {
  ir::Builder& builder = call.builder;
  const ir::Value value = builder.temporary(value_type(call.type(0)));
  const Number index = found_at(call);
  builder.store(value, builder.constant(value.type, default_value(value.type)));
  builder.when((-1.0 < index).emit(builder), [&] {
    ir::Part part(builder, call.operands[0]);
    part.enter_item(index.emit(builder));
    part.enter_field(1);
    builder.store(value, part.read());
  });
  return value;
}

ir::Value copy_item(const Call& call) {
  const ir::Value item = call.builder.temporary(item_type(call.type(0)));
  const ir::Operand target = call.builder.place(item);
  call.builder.emit(Op::GetItem, target, call.place(0), call.operands[1].scalar());
  return item;
}

ir::Value lower_item(const Call& call) {
  if (has_items(call.type(0))) {
    return is_map(call.type(0)) ? lower_lookup(call) : copy_item(call);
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

ir::Value lower_item_at(const Call& call) {
  if (is_string_list(call.type(0))) {
    return copy_item(call);
  }
  ir::Part part(call.builder, call.operands[0]);
  part.enter_item(call.operands[1].scalar());
  return part.read();
}

std::optional<Signature> match_item_at(const Arguments& arguments) {
  return Signature{arguments.types, item_type(arguments.types[0])};
}

/// A list, perhaps an index, and last an item that may make the list `Growth` items longer.
template <std::uint32_t Growth>
std::optional<Signature> match_new_item(const Arguments& arguments) {
  const Type& list = arguments.types.front();
  if (!is_list(list)) {
    return std::nullopt;
  }
  Type item = item_type(list);
  if (is_text(item) && is_text(arguments.types.back())) {
    item.capacity = std::max(item.capacity, arguments.types.back().capacity);
  }
  Signature signature{std::vector<Type>(arguments.types.size(), int_type),
                      list_of(item, std::uint64_t{list.capacity} + Growth)};
  signature.operands.front() = list;
  signature.operands.back() = item;
  return signature;
}

std::optional<Signature> match_set_item(const Arguments& arguments) {
  const Type& whole = arguments.types[0];
  if (has_components(whole)) {
    return Signature{{whole, int_type, component_type(whole)}, whole};
  }
  if (is_map(whole)) {
    return Signature{{whole, key_type(whole), value_type(whole)},
                     with_capacities(whole, {.list = std::uint64_t{whole.capacity} + 1})};
  }
  return match_new_item<0>(arguments);
}

ir::Value room_for_result(const Call& call) {
  return call.is_in_place ? call.operands[0] : call.builder.temporary(call.result);
}

ir::Value copy_of_first(const Call& call) {
  ir::Value copy = room_for_result(call);
  call.builder.store(copy, call.operands[0]);
  return copy;
}

/// Copies the list, and applies an opcode that updates the copy.
ir::Value changed_copy(const Call& call, Op op, ir::Operand item, ir::Operand index) {
  const ir::Value list = copy_of_first(call);
  call.builder.emit(op, call.builder.place(list), item, index);
  return list;
}

ir::Value lower_set_item(const Call& call) {
  if (is_list(call.result)) {
    return changed_copy(call, Op::SetItem, call.place(2), call.operands[1].scalar());
  }
  if (is_map(call.result)) {
    ir::Value map = copy_of_first(call);
    ir::Part part(call.builder, map);
    part.enter_value(call.operands[1]);
    part.write(call.operands[2]);
    return map;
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
  const ir::Operand end = ir::Part(call.builder, call.operands[0]).count();
  return changed_copy(call, Op::InsertItem, call.place(1), end);
}

ir::Value lower_insert(const Call& call) {
  return changed_copy(call, Op::InsertItem, call.place(2), call.operands[1].scalar());
}

/// A list or map, and then ints. The result is like the first.
std::optional<Signature> match_same_items(const Arguments& arguments) {
  const Type& list = arguments.types[0];
  if (!has_items(list)) {
    return std::nullopt;
  }
  Signature signature{std::vector<Type>(arguments.types.size(), int_type), list};
  signature.operands.front() = list;
  return signature;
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
  return Signature{{whole, is_map(whole) ? key_type(whole) : item_type(whole)}, {.kind = Result}};
}

ir::Value lower_index_of(const Call& call) {
  return call.give({found_at(call)});
}

ir::Value lower_contains(const Call& call) {
  return call.give({-1.0 < found_at(call)});
}

std::optional<Signature> match_remove(const Arguments& arguments) {
  const Type& whole = arguments.types[0];
  return is_map(whole) ? Signature{{whole, key_type(whole)}, whole} : match_new_item<0>(arguments);
}

ir::Value lower_remove(const Call& call) {
  const ir::Value list = copy_of_first(call);
  const Number index = found_at(call);
  call.builder.when((-1.0 < index).emit(call.builder), [&] {
    const ir::Operand target = call.builder.place(list);
    call.builder.emit(Op::RemoveItem, target, {}, index.emit(call.builder));
  });
  return list;
}

ir::Value lower_slice(const Call& call) {
  ir::Value part = room_for_result(call);
  const ir::Operand target = call.builder.place(part);
  call.builder.emit(Op::Slice, target, call.place(0), call.operands[1].scalar(),
                    call.operands[2].scalar());
  return part;
}

std::optional<Signature> match_sorted_by(const Arguments& arguments) {
  return Signature{arguments.types, arguments.types[0]};
}

/// The keys of a sort are its last operand.
template <Op op>
ir::Value lower_rearranged(const Call& call) {
  ir::Builder& builder = call.builder;
  ir::Value result = builder.temporary(call.result);
  const ir::Operand room =
      builder.place(builder.temporary(list_of(double_type, call.type(0).capacity)));
  const ir::Operand keys = op == Op::Sort ? call.place(call.operands.size() - 1) : ir::Operand{};
  const ir::Operand target = builder.place(result);
  builder.emit(op, target, call.place(0), room, keys);
  return result;
}

}  // namespace

std::vector<Function> list_functions() {
  const std::vector<Parameter> with_item{{"List"}, {"Item"}};
  const std::vector<Parameter> with_index{{"List"}, {"Index"}};
  const std::vector<Parameter> with_both{{"List"}, {"Index"}, {"Item"}};
  constexpr std::string_view a_list = "a list first";
  constexpr TypingRule same_items{"a list first, or a map", match_same_items};
  constexpr std::string_view indexable = "a list, a map, a vector or a matrix first";
  constexpr std::string_view searchable = "a list, a map or a string first";
  // clang-format off
  return {
      {"list", "MakeList", {{"Items", {}, ParameterKind::Repeated}},
       "A list of these items, even where `[a, b]` would be a vector.",
       {"items of one type", match_list}, lower_list, 2},
      {"item", "GetItem", with_index,
       "`List[Index]`, counting from 0, or a component of a vector or matrix. An index out of "
       "range is a fault. A map gives the default for a key that it lacks.",
       {indexable, match_item}, lower_item, 2, Faults::Sometimes},
      {.name = "item_at", .parameters = with_index, .typing = {"", match_item_at},
       .lowering = lower_item_at, .cost = 2, .faults = Faults::Sometimes, .hidden = true},
      {.name = "cell_at", .parameters = with_index, .typing = {"", match_item_at},
       .lowering = lower_item_at, .cost = 2, .hidden = true},
      {"set_item", "SetItem", with_both,
       "A copy in which one item or component is replaced, or a map's key is set.",
       {indexable, match_set_item}, lower_set_item, 2, Faults::Sometimes},
      {"append", "Append", with_item, "A copy with one more item at its end.",
       {a_list, match_new_item<1>}, lower_append, 3},
      {"insert", "Insert", with_both, "A copy with one more item at Index, which may be its length.",
       {a_list, match_new_item<1>}, lower_insert, 3, Faults::Sometimes},
      {"remove_at", "RemoveAt", with_index, "A copy without the item at Index.",
       same_items, lower_remove_at, 3, Faults::Sometimes},
      {"remove", "Remove", with_item,
       "A copy without the first equal item, or without that key, if there is one.",
       {same_items.takes, match_remove}, lower_remove, 6},
      {"index_of", "IndexOf", with_item,
       "Where a list first has an item, a map a key, or a string another string; -1 if nowhere.",
       {searchable, match_search<TypeKind::Int>}, lower_index_of, 8},
      {"contains", "Contains", with_item,
       "Whether a list has an item, a map a key, or a string another string.",
       {searchable, match_search<TypeKind::Bool>}, lower_contains, 9},
      {"slice", "Slice", {{"List"}, {"Start"}, {"Count", 2147483647}},
       "At most Count items from Start, which counts from 0. Both are clamped to the list.",
       same_items, lower_slice, 4},
      {"reverse", "Reverse", {{"List"}}, "The items from last to first.",
       same_items, lower_rearranged<Op::Reverse>, 16},
      {"shuffle", "Shuffle", {{"List"}}, "The items in a random order.",
       same_items, lower_rearranged<Op::Shuffle>, 16, Faults::Never, true},
      {"sort", "Sort", {{"List"}},
       "The items in rising order, or with `sort(x in List, key)`, in that of their keys. Equal "
       "ones keep their order. Strings go by their code points, and structs field by field.",
       same_items, lower_rearranged<Op::Sort>, 16},
      {.name = "sorted_by", .parameters = {{"List"}, {"Keys"}}, .typing = {"", match_sorted_by},
       .lowering = lower_rearranged<Op::Sort>, .cost = 16, .hidden = true},
  };
  // clang-format on
}

}  // namespace gsg::compiler::library
