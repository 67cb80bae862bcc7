// An assignment to a part of a variable becomes one to all of it: `v.x += 1` is
// `v = set_item(v, 0, v.x + 1)`.

#include <fmt/format.h>

#include <utility>

#include "compiler/analysis/expression/codes.hpp"
#include "compiler/analysis/expression/typer.hpp"

namespace gsg::compiler::expression {

struct Typer::Target {
  VariableId variable = none;
  Type type;
  /// Its value before the assignment, or `none` if that isn't needed.
  ExpressionId value = none;
  /// From the variable inward, each value of which the target is a part, and the index in it.
  std::vector<std::pair<Argument, Argument>> holders;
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
        read_built_in_name(*name)) {
      workspace_->fail(codes::not_assignable, term(assignment.target).span,
                       "only a variable, or a component or item of one, can be assigned");
    } else {
      const std::string advice = suggest(name->text, scope_->names());
      workspace_->fail(codes::unknown_name, name->head,
                       fmt::format("there is no variable '{}'{}", name->text,
                                   advice.empty() ? "; declare it under 'variables'" : advice));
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
  const Argument holder{target.value, term(selector.operands[0]).span};
  Argument index{none, selector.head};
  if (selector.kind == TermKind::Member) {
    const std::vector<std::uint32_t> components = find_components(holder.value, selector);
    if (components.size() > 1) {
      workspace_->fail(codes::not_assignable, selector.head, "assign one component at a time");
    }
    if (components.size() != 1) {
      return false;
    }
    index.value = workspace_->number(int_type, components.front(), selector.head);
    target.value = read_components(holder.value, selector);
  } else {
    index.value = workspace_->convert(argument(selector.operands[1], int_type), int_type, *scope_);
    target.value = workspace_->apply("item", {holder, index}, selector.head, *scope_);
  }
  if (target.value == none) {
    return false;
  }
  target.type = workspace_->type_of(target.value);
  target.holders.emplace_back(holder, index);
  return true;
}

Assignment Typer::read_assignment(const ParsedAssignment& assignment) {
  std::optional<Target> target = read_target(assignment);
  if (!target) {
    // The other side may have mistakes of its own, unless it only lacks the target's type.
    if (!needs_hint(term(assignment.value))) {
      read(assignment.value, std::nullopt);
    }
    return {};
  }
  Argument value = argument(assignment.value, target->type);
  if (!assignment.operation.empty()) {
    const Argument before{target->value, term(assignment.target).span};
    value.value = workspace_->apply(assignment.operation, {before, value},
                                    assignment.operation_span, *scope_);
  }
  value.value = workspace_->convert(value, target->type, *scope_);
  for (; !target->holders.empty(); target->holders.pop_back()) {
    const auto& [holder, index] = target->holders.back();
    value.value = workspace_->apply("set_item", {holder, index, value}, index.span, *scope_);
  }
  return value.value == none ? Assignment() : Assignment{target->variable, value.value};
}

}  // namespace gsg::compiler::expression
