// An assignment to a part of a variable becomes one to all of it: `v.x += 1` is
// `v = set_item(v, 0, v.x + 1)`. Lowering finds that form again, and writes only the part.

#include <fmt/format.h>

#include <utility>

#include "compiler/analysis/expression/codes.hpp"
#include "compiler/analysis/expression/typer.hpp"

namespace gsg::compiler::expression {

/// A value of which an assignment's target is a part.
struct Typer::Enclosing {
  Argument whole;
  /// Which part: an index or key, or else a struct's field.
  Argument index;
  std::uint32_t field = none;
};

struct Typer::Target {
  VariableId variable = none;
  Type type;
  /// Its value before the assignment, or `none` if that isn't needed.
  ExpressionId value = none;
  /// From the variable inward.
  std::vector<Enclosing> enclosing;
};

std::optional<Typer::Target> Typer::read_target(const ParsedAssignment& assignment) {
  std::vector<const Term*> selectors;
  const Term* name = &term(assignment.target);
  while (name->kind == TermKind::Member ||
         (name->kind == TermKind::Operator && name->text == "item")) {
    selectors.push_back(name);
    name = &term(name->operands[0]);
  }
  if (name->kind != TermKind::Name || kind_of(name->text) != NameKind::Value) {
    if (name->kind != TermKind::Name || kind_of(name->text) == NameKind::Node ||
        read_built_in_name(*name) || read_table_name(*name)) {
      workspace_->fail(codes::not_assignable, term(assignment.target).span,
                       "only a variable, or a component, field or item of one, can be assigned; "
                       "a node's outputs and a table's rows can only be read");
    } else {
      const std::string advice = suggest(name->text, scope_->names());
      workspace_->fail(
          codes::unknown_name, name->head,
          fmt::format("there is no variable '{}'{}", name->text,
                      advice.empty() ? "; declare it under 'variables', or write 'let' before it"
                                     : advice));
    }
    return std::nullopt;
  }
  Target target{scope_->assigned_variable(name->text, name->head)};
  if (target.variable == none) {
    return std::nullopt;
  }
  target.type = workspace_->program.variables[target.variable].type;
  if (!selectors.empty() || !assignment.operation.empty()) {
    target.value = scope_->read_value(name->text, name->head);
  }
  for (; !selectors.empty(); selectors.pop_back()) {
    if (!narrow_target(target, *selectors.back())) {
      return std::nullopt;
    }
  }
  return target;
}

bool Typer::narrow_target(Target& target, const Term& selector) {
  Enclosing around{{target.value, term(selector.operands[0]).span}, {none, selector.head}};
  if (selector.kind != TermKind::Member) {
    const Type index = is_map(target.type) ? key_type(target.type) : int_type;
    around.index.value = workspace_->convert(argument(selector.operands[1], index), index, *scope_);
    target.value = workspace_->apply("item", {around.whole, around.index}, selector.head, *scope_);
  } else if (is_struct(target.type)) {
    around.field = find_field(target.type, selector);
    target.value = field_of(target.value, around.field, selector.head);
  } else if (target.type == instance_type) {
    target.value = workspace_->fail(codes::not_assignable, selector.head,
                                    "another instance's variables can only be read; Tell it an "
                                    "event, or make the variable `shared`");
  } else if (target.type.kind == TypeKind::Key) {
    target.value = workspace_->fail(codes::not_assignable, selector.head,
                                    "a table's rows can't be changed; keep what changes in a "
                                    "variable, such as a map with these keys");
  } else {
    const std::vector<std::uint32_t> components = find_components(target.value, selector);
    if (components.size() > 1) {
      workspace_->fail(codes::not_assignable, selector.head, "assign one component at a time");
    }
    if (components.size() != 1) {
      return false;
    }
    around.index.value = workspace_->number(int_type, components.front(), selector.head);
    target.value = read_components(target.value, selector);
  }
  if (target.value == none) {
    return false;
  }
  target.type = workspace_->type_of(target.value);
  target.enclosing.push_back(around);
  return true;
}

ExpressionId Typer::with_part(const Enclosing& around, const Argument& part) {
  if (around.field == none) {
    return workspace_->apply("set_item", {around.whole, around.index, part}, around.index.span,
                             *scope_);
  }
  const Type type = workspace_->type_of(around.whole.value);
  const ExpressionId value = as_field(part, type, around.field);
  return value == none ? none
                       : workspace_->add({.kind = ExpressionKind::WithField,
                                          .type = type,
                                          .port = around.field,
                                          .operands = {around.whole.value, value},
                                          .node = scope_->node(),
                                          .span = around.index.span});
}

Assignment Typer::read_assignment(const ParsedAssignment& assignment) {
  std::optional<Target> target = read_target(assignment);
  if (!target) {
    // The other side may have mistakes of its own, unless it only lacks the target's type.
    if (!needs_hint(term(assignment.value))) {
      read_effect(assignment.value, std::nullopt);
    }
    return {};
  }
  Argument value{read_effect(assignment.value, target->type), term(assignment.value).span};
  const ExpressionId call = workspace_->has_effects(value.value) ? value.value : none;
  if (!assignment.operation.empty()) {
    const Argument before{target->value, term(assignment.target).span};
    value.value = workspace_->apply(assignment.operation, {before, value},
                                    assignment.operation_span, *scope_);
  }
  value.value = workspace_->convert(value, target->type, *scope_);
  for (; !target->enclosing.empty(); target->enclosing.pop_back()) {
    value.value = with_part(target->enclosing.back(), value);
  }
  return value.value == none ? Assignment() : Assignment{target->variable, value.value, call};
}

}  // namespace gsg::compiler::expression
