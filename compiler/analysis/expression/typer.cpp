#include "compiler/analysis/expression/typer.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>

#include "compiler/analysis/expression/codes.hpp"
#include "compiler/base/limits.hpp"
#include "compiler/language/functions/typing.hpp"
#include "compiler/language/system/literals.hpp"

namespace gsg::compiler::expression {
namespace {

bool fits_an_int(double number) {
  return number >= std::numeric_limits<std::int32_t>::min() &&
         number <= std::numeric_limits<std::int32_t>::max();
}

/// What `[a, b, ...]` makes if it is no list: what is wanted if it fits, or a vector of numbers.
std::optional<TypeKind> shape_of_items(const std::vector<Type>& items, const Hint& hint) {
  std::size_t components = 0;
  for (const Type& item : items) {
    if (!library::is_number(item) && !library::is_vector(item)) {
      return std::nullopt;
    }
    components += component_count(item);
  }
  if (hint && has_components(*hint)) {
    const bool lacks_alpha = hint->kind == TypeKind::Color && components == 3;
    if (components == component_count(*hint) || lacks_alpha) {
      return hint->kind;
    }
  }
  constexpr std::array<TypeKind, 3> vectors{TypeKind::Vec2, TypeKind::Vec3, TypeKind::Vec4};
  const bool is_plain = components == items.size() && std::ranges::count(items, bool_type) == 0;
  if ((hint && is_list(*hint)) || !is_plain || components < 2 || components > 4) {
    return std::nullopt;
  }
  return vectors[components - 2];
}

/// The right side of an operator is mostly like the left, but a map is indexed by its key.
Hint hint_for_right(const Term& operation, const Hint& left) {
  return left && is_map(*left) && operation.text == "item" ? key_type(*left) : left;
}

/// The first variable or node that a string literal names in braces, as if it had holes.
std::string_view name_in_braces(std::string_view text, const Scope& scope) {
  for (std::size_t open = text.find('{'); open != std::string_view::npos;
       open = text.find('{', open + 1)) {
    const std::string_view inside =
        text.substr(open + 1, text.find_first_of("{}", open + 1) - open - 1);
    const std::string_view name = inside.substr(0, inside.find_first_of(" .[+-*/"));
    const bool is_closed = text.substr(open + 1 + inside.size()).starts_with('}');
    if (is_closed && scope.kind_of(name) != NameKind::Unknown) {
      return inside;
    }
  }
  return {};
}

}  // namespace

ExpressionId Typer::read(TermId id, const Hint& hint) {
  // The parser has limited one scalar. This also counts YAML's lists, and formulas within formulas.
  if (workspace_->depth > 2 * limits::expression_depth) {
    return workspace_->fail(codes::too_deep, term(id).head,
                            "this expression is nested too deeply, counting the formulas that it "
                            "is used in; move a part of it into a data node");
  }
  if (hint && hint->kind == TypeKind::Text) {
    mark_shown(id);
  }
  ++workspace_->depth;
  const ExpressionId value = read_term(term(id), hint);
  --workspace_->depth;
  return value;
}

ExpressionId Typer::read_as(TermId id, const Type& type) {
  return workspace_->convert({read(id, type), term(id).span, is_connection(term(id))}, type,
                             *scope_);
}

ExpressionId Typer::read_term(const Term& written, const Hint& hint) {
  const Type real = workspace_->system().real();
  switch (written.kind) {
    case TermKind::Bool:
      return workspace_->number(bool_type, written.number, written.span);
    case TermKind::Int:
      return read_whole_number(written, hint);
    case TermKind::Real:
      return workspace_->number(real, written.number, written.span);
    case TermKind::String:
      return read_string(written, hint);
    case TermKind::Name:
      return read_name(written, hint);
    case TermKind::Member:
      return read_member(written);
    case TermKind::Call:
    case TermKind::FunctionNode:
      return read_call(written, hint);
    case TermKind::Operator:
      return read_operators(written);
    case TermKind::InState:
      return scope_->in_state(written.text, written.head);
    case TermKind::List:
      return read_list(written, hint);
    case TermKind::Text:
      return read_text(written, hint);
    case TermKind::Choice:
      return read_choice(written, hint);
    case TermKind::Count:
      return counts_.back();
    case TermKind::Case:
      return read(written.operands.front(), hint);
    case TermKind::Mapping:
      return read_mapping(written, hint);
    case TermKind::Named:
      return workspace_->fail(codes::syntax, written.head,
                              "a built-in function takes its arguments in order, without names; to "
                              "compare, write '=='");
    case TermKind::Binding:
      return workspace_->fail(codes::syntax, written.head,
                              "only a function that goes through a list, such as sum or any, names "
                              "its item; to test for an item, write contains(list, item)");
  }
  return none;
}

Hint Typer::hint_from(ExpressionId value) const {
  return value == none ? std::nullopt : Hint(workspace_->type_of(value));
}

ExpressionId Typer::read_whole_number(const Term& written, const Hint& hint) {
  if (fits_an_int(written.number)) {
    return workspace_->number(int_type, written.number, written.span);
  }
  const Type real = workspace_->system().real();
  const ExpressionId value = workspace_->number(real, written.number, written.span);
  const bool keeps_digits = real == double_type && std::abs(written.number) < 0x1p53;
  if (!keeps_digits && !(hint && holds_floats(*hint))) {
    workspace_->oversized.emplace(value, value);
  }
  return value;
}

ExpressionId Typer::read_string(const Term& written, const Hint& hint) {
  const bool is_literal = written.head.length > 0;
  const std::string_view hole =
      is_literal ? name_in_braces(written.text, *scope_) : std::string_view();
  if (!hole.empty()) {
    workspace_->diagnostics.report(
        codes::hole_in_string, written.span,
        fmt::format("a string within an expression has no holes, so '{{{0}}}' is shown as it "
                    "is; write '...' + string({0}) for its value, or '{{' + '{0}}}' for the braces",
                    hole));
  }
  if (shown_literals_.contains(&written)) {
    return scope_->read_translated({.kind = TypeKind::Text}, {.text = written.text}, written.span);
  }
  if (!hint || hint->kind != TypeKind::Color || !written.text.starts_with('#')) {
    return workspace_->string(written.text, written.span);
  }
  const Tree scalar{Tree::Kind::Scalar, true, written.span, written.text};
  const std::optional<Constant> colour =
      read_literal(scalar, *hint, workspace_->system(), workspace_->diagnostics);
  return colour ? workspace_->constant(*hint, *colour, written.span) : none;
}

ExpressionId Typer::read_list(const Term& written, const Hint& hint) {
  Hint item_hint = hint && is_list(*hint) ? Hint(item_type(*hint)) : std::nullopt;
  if (written.operands.empty()) {
    return workspace_->constant(list_of(item_hint.value_or(int_type), 0), {}, written.span);
  }
  std::vector<Argument> items;
  std::vector<Type> types;
  for (const TermId item : written.operands) {
    items.push_back(argument(item, item_hint));
    if (items.back().value != none) {
      types.push_back(workspace_->type_of(items.back().value));
      item_hint = item_hint.value_or(types.back());
    }
  }
  const std::optional<TypeKind> shape = shape_of_items(types, hint);
  return workspace_->apply(shape ? constructor_name(*shape) : "list", items, written.span, *scope_);
}

/// `a + b + c` leans to the left, so a loop down that side lets a sum be of any length.
ExpressionId Typer::read_operators(const Term& last) {
  const auto is_binary = [](const Term& written) {
    return written.kind == TermKind::Operator && written.operands.size() == 2;
  };
  std::vector<const Term*> chain{&last};
  while (is_binary(*chain.back()) && is_binary(term(chain.back()->operands[0]))) {
    chain.push_back(&term(chain.back()->operands[0]));
  }
  ExpressionId value = read_call(*chain.back(), std::nullopt);
  for (chain.pop_back(); !chain.empty(); chain.pop_back()) {
    const Term& next = *chain.back();
    const Argument left{value, term(next.operands[0]).span};
    const Argument right = value == none && is_label(term(next.operands[1]))
                               ? Argument()
                               : argument(next.operands[1], hint_for_right(next, hint_from(value)));
    value = workspace_->apply(next.text, {left, right}, next.head, *scope_);
  }
  return value;
}

}  // namespace gsg::compiler::expression
