// Positions and lengths count code points. Capacities count bytes.

#include <algorithm>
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
  if (type.is_list) {
    return longest_bracketed(type.list_capacity, item_type(type), arguments);
  }
  if (has_components(type)) {
    return longest_bracketed(component_count(type), component_type(type), arguments);
  }
  switch (type.kind) {
    case TypeKind::String:
    case TypeKind::Text:
      return type.text_capacity;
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
  const Type text = string_type(arguments.types[0].text_capacity);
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
  const bool starts_with_string = is_single(call.type(0), TypeKind::String);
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
  constexpr TypingRule shown{"", match_text};
  // clang-format off
  return {
      {.name = "text", .parameters = {{"Values", {}, ParameterKind::Repeated}}, .typing = shown,
       .lowering = lower_text, .cost = 8, .hidden = true},
      {"string", "ToString", {{"Value"}}, "A value as a hole in text would show it.",
       shown, lower_text, 8},
      {"substring", "Substring", {text, {"Start"}, {"Count", 2147483647}},
       "At most Count code points from Start, which counts from 0. Both are clamped to the text.",
       {"", match_substring}, lower_substring, 4},
      {"starts_with", "StartsWith", {text, {"Prefix", {}, ParameterKind::Text}},
       "Whether a text begins so.", fixed<Bool, String, String>, lower_affix_test<false>, 16},
      {"ends_with", "EndsWith", {text, {"Suffix", {}, ParameterKind::Text}},
       "Whether a text ends so.", fixed<Bool, String, String>, lower_affix_test<true>, 20},
  };
  // clang-format on
}

}  // namespace gsg::compiler::library
