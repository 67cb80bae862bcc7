// Positions and lengths count code points. Capacities count bytes.

#include <algorithm>
#include <array>
#include <string>

#include "compiler/language/functions/families.hpp"
#include "schema/math/number_text.hpp"

namespace gsg::compiler::library {
namespace {

using ir::Op;

std::uint64_t longest_text(const Type& type, const Arguments& arguments);

/// Brackets, and a comma, a space and perhaps quotes for each item.
std::uint64_t longest_bracketed(std::uint64_t count, const Type& item, const Arguments& arguments) {
  return 2 + count * (longest_text(item, arguments) + 4);
}

/// The most bytes that it takes to show a value of this type.
std::uint64_t longest_text(const Type& type, const Arguments& arguments) {
  if (has_items(type)) {
    return limited_capacity(longest_bracketed(type.capacity, item_type(type), arguments));
  }
  if (is_struct(type)) {
    std::uint64_t bytes = 2;
    for (const Member& member : members_of(type)) {
      bytes += member.name.size() + longest_text(member.type, arguments) + 4;
    }
    return bytes;
  }
  if (has_components(type)) {
    return longest_bracketed(component_count(type), component_type(type), arguments);
  }
  switch (type.kind) {
    case TypeKind::String:
    case TypeKind::Text:
      return type.capacity;
    case TypeKind::Bool:
      return std::string_view("false").size();
    case TypeKind::Int:
      return std::string_view("-2147483648").size();
    case TypeKind::Enum:
      return std::ranges::max(arguments.system.types[type.definition].values, {},
                              [](const std::string& name) { return name.size(); })
          .size();
    case TypeKind::Key:
      return std::max<std::uint64_t>(arguments.longest_row_name, schema::math::max_number_text);
    default:
      return schema::math::max_number_text;
  }
}

std::optional<Signature> match_substring(const Arguments& arguments) {
  const Type text = string_type(arguments.types[0].capacity);
  return Signature{{text, int_type, int_type}, text};
}

ir::Value substring_of(const Call& call, const Number& start, const Number& count) {
  const ir::Value part = call.builder.temporary(call.type(0));
  const ir::Operand target = call.builder.place(part);
  const ir::Operand first = start.emit(call.builder);
  const ir::Operand length = count.emit(call.builder);
  call.builder.emit(Op::Substring, target, call.place(0), first, length);
  return part;
}

ir::Value lower_substring(const Call& call) {
  return substring_of(call, call.scalar(1), call.scalar(2));
}

Number code_points(const Call& call, std::size_t operand) {
  return {TypeKind::Int, call.builder.compute(Op::TextLength, call.place(operand))};
}

template <bool AtEnd>
ir::Value lower_affix_test(const Call& call) {
  const Number count = code_points(call, 1);
  const Number start = AtEnd ? code_points(call, 0) - count : Number(0.0).as(TypeKind::Int);
  return {call.result, {call.builder.equal(substring_of(call, start, count), call.operands[1])}};
}

/// Emits an opcode whose first operand is a new value, and whose others are the call's operands.
template <Op op>
ir::Value lower_on_places(const Call& call) {
  ir::Value result = call.builder.temporary(call.result);
  std::array<ir::Operand, 4> places{call.builder.place(result)};
  for (std::size_t i = 0; i < call.operands.size(); ++i) {
    places[i + 1] = call.place(i);
  }
  call.builder.emit(op, places[0], places[1], places[2], places[3]);
  return result;
}

std::vector<Type> all_strings(const Arguments& arguments) {
  std::vector<Type> strings(arguments.types.size(), string_type(0));
  return strings;
}

std::optional<Signature> match_trim(const Arguments& arguments) {
  return Signature{all_strings(arguments), string_type(arguments.types[0].capacity)};
}

/// Any one piece may be all of the text, but together they are no longer than it and their zeros.
std::optional<Signature> match_split(const Arguments& arguments) {
  const std::uint32_t bytes = arguments.types[0].capacity;
  return Signature{all_strings(arguments), list_of(string_type(bytes), bytes + 1, 2 * bytes + 1)};
}

std::optional<Signature> match_join(const Arguments& arguments) {
  const Type& list = arguments.types[0];
  if (!is_list(list)) {
    return std::nullopt;
  }
  const std::uint64_t between = std::uint64_t{list.capacity} * arguments.types[1].capacity;
  const std::uint64_t items = list.shape->packed_bytes != 0
                                  ? list.shape->packed_bytes
                                  : list.capacity * longest_text(item_type(list), arguments);
  return Signature{{list, string_type(0)}, string_type(limited_capacity(items + between))};
}

std::optional<Signature> match_replace(const Arguments& arguments) {
  const std::uint64_t growth = std::max(arguments.types[2].capacity, 1U);
  return Signature{all_strings(arguments),
                   string_type(limited_capacity(arguments.types[0].capacity * growth))};
}

/// A float stays one, so that its digits are those that it is shown with.
std::optional<Signature> match_fixed_digits(const Arguments& arguments) {
  const Type number = arguments.types[0] == float_type ? float_type : double_type;
  return Signature{{number, int_type}, string_type(schema::math::max_fixed_text)};
}

template <bool Pads>
ir::Value lower_fixed_digits(const Call& call) {
  ir::Value text = call.builder.temporary(call.result);
  call.builder.store(text, call.builder.constant(string_type(0), {}));
  const ir::Operand target = call.builder.place(text);
  const ir::Operand count = call.operands[1].scalar();
  call.builder.emit(Op::AppendFixed, target, call.place(0), Pads ? ir::i32(0) : count,
                    Pads ? count : ir::i32(1));
  return text;
}

}  // namespace

std::optional<Signature> match_text(const Arguments& arguments) {
  std::uint64_t bytes = 0;
  for (const Type& type : arguments.types) {
    bytes += longest_text(type, arguments);
  }
  return Signature{arguments.types, string_type(limited_capacity(bytes))};
}

ir::Value lower_text(const Call& call) {
  const ir::Value text = call.builder.temporary(call.result);
  const ir::Operand target = call.builder.place(text);
  const bool starts_with_string = call.type(0).kind == TypeKind::String;
  call.builder.store(
      text, starts_with_string ? call.operands[0] : call.builder.constant(string_type(0), {}));
  for (std::size_t i = starts_with_string ? 1 : 0; i < call.operands.size(); ++i) {
    call.builder.emit(Op::Append, target, call.place(i));
  }
  return text;
}

std::vector<Function> string_functions() {
  using enum TypeKind;
  constexpr Parameter text{"Text", {}, ParameterKind::Text};
  constexpr Parameter separator{"Separator", {}, ParameterKind::Text};
  constexpr TypingRule shown{"", match_text};
  // clang-format off
  return {
      {.name = "text", .parameters = {{"Values", {}, ParameterKind::Repeated}}, .typing = shown,
       .lowering = lower_text, .cost = 8, .hidden = true},
      {.name = "plural_category", .parameters = {{"Value"}, {"Rules"}},
       .typing = {"", match_plural_category}, .lowering = lower_plural_category, .cost = 16,
       .hidden = true},
      {"string", "ToString", {{"Value"}}, "A value as a hole in text would show it.",
       shown, lower_text, 8},
      {"substring", "Substring", {text, {"Start"}, {"Count", 2147483647}},
       "At most Count code points from Start, which counts from 0. Both are clamped to the text.",
       {"", match_substring}, lower_substring, 4},
      {"starts_with", "StartsWith", {text, {"Prefix", {}, ParameterKind::Text}},
       "Whether a text begins so.", fixed<Bool, String, String>, lower_affix_test<false>, 16},
      {"ends_with", "EndsWith", {text, {"Suffix", {}, ParameterKind::Text}},
       "Whether a text ends so.", fixed<Bool, String, String>, lower_affix_test<true>, 20},
      {"fixed", "Fixed", {{"Value"}, {"Decimals"}},
       "A number as text, with so many decimals, up to 20. A half rounds away from zero.",
       {"", match_fixed_digits}, lower_fixed_digits<false>, 8},
      {"pad", "Pad", {{"Value"}, {"Digits"}},
       "A whole number as text, with zeros in front up to so many digits, at most 20.",
       {"", match_fixed_digits}, lower_fixed_digits<true>, 8},
      {"split", "Split", {text, separator},
       "The pieces between each separator, or the code points if that is empty. An empty text "
       "has none.", {"", match_split}, lower_on_places<Op::Split>, 8, Faults::Sometimes},
      {"join", "Join", {{"List"}, separator}, "The items as text, with the separator between them.",
       {"a list first", match_join}, lower_on_places<Op::Join>, 8},
      {"replace", "Replace",
       {text, {"Old", {}, ParameterKind::Text}, {"New", {}, ParameterKind::Text}},
       "A text with New in place of each Old.",
       {"", match_replace}, lower_on_places<Op::Replace>, 8},
      {"trim", "Trim", {text}, "A text without the white space at its ends, in any script.",
       {"", match_trim}, lower_on_places<Op::Trim>, 8},
  };
  // clang-format on
}

}  // namespace gsg::compiler::library
