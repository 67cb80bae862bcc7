#include "compiler/analysis/check/loop_bounds.hpp"

#include <algorithm>
#include <cmath>

#include "compiler/language/functions/library.hpp"

namespace gsg::compiler::checking {
namespace {

/// A bound is a short formula. Looking no deeper keeps the work for each loop small.
constexpr int deepest_bound = 6;

}  // namespace

LoopBounds::LoopBounds(const CheckedProgram& program, const expression::Resolver& resolver)
    : program_(&program),
      resolver_(&resolver),
      is_assigned_(program.variables.size()),
      given_(program.variables.size(), none) {
  for (const StepList& list : program.step_lists) {
    for (const Step& step : list.steps) {
      if (step.variable != none) {
        is_assigned_[step.variable] = true;
      }
    }
  }
  for (const Activation& activation : program.activations) {
    for (const Capture& capture : activation.captures) {
      given_[capture.variable] = capture.value;
    }
  }
  for (const Function& function : program.functions) {
    for (const VariableId input : function.inputs) {
      is_assigned_[input] = true;
    }
  }
  for (const Node& node : program.nodes) {
    if (node.kind == NodeKind::SetVariable) {
      is_assigned_[node.variable] = true;
    }
    if (node.kind == NodeKind::Let) {
      given_[node.variable] = node.inputs.front().value;
    }
    for (std::size_t i = 0; node.kind == NodeKind::Use && i < node.inputs.size(); ++i) {
      given_[program.graphs[node.target].inputs[i]] = node.inputs[i].value;
    }
  }
}

std::optional<std::uint64_t> LoopBounds::most_passes(const Node& loop) const {
  if (loop.kind == NodeKind::ForEach) {
    return program_->expressions[find_input(loop.inputs, "List")].type.capacity;
  }
  if (loop.kind != NodeKind::For) {
    return std::nullopt;
  }
  const std::optional<double> from = resolver_->fold(find_input(loop.inputs, "From"));
  const std::optional<double> to = highest(find_input(loop.inputs, "To"), 0);
  if (!from || !to || !std::isfinite(*to)) {
    return std::nullopt;
  }
  return static_cast<std::uint64_t>(std::clamp(*to - *from, 0.0, 0x1p32));
}

std::optional<double> LoopBounds::highest(ExpressionId value, int depth) const {
  const Expression& expression = program_->expressions[value];
  if (expression.type != int_type || depth > deepest_bound) {
    return std::nullopt;
  }
  if (const std::optional<double> number = resolver_->fold(value)) {
    return number;
  }
  if (expression.kind == ExpressionKind::Function) {
    return highest_result(expression, depth);
  }
  if (expression.kind != ExpressionKind::Variable || is_assigned_[expression.index]) {
    return std::nullopt;
  }
  // The graph must at least be able to run with its own defaults, whatever the host may set.
  return given_[expression.index] != none
             ? highest(given_[expression.index], depth + 1)
             : program_->variables[expression.index].initial.numbers.front();
}

std::optional<double> LoopBounds::highest_result(const Expression& call, int depth) const {
  const std::string_view name = library::functions()[call.index].name;
  if (name == "length") {
    return program_->expressions[call.operands.front()].type.capacity;
  }
  if (name == "clamp" || name == "random_int") {
    return highest(call.operands.back(), depth + 1);
  }
  if (name != "min" && name != "add" && name != "subtract" && name != "multiply") {
    return std::nullopt;
  }
  // Only a known amount can be taken from a bound.
  const ExpressionId second = call.operands.back();
  const std::optional<double> left = highest(call.operands.front(), depth + 1);
  const std::optional<double> right =
      name == "subtract" ? resolver_->fold(second) : highest(second, depth + 1);
  if (name == "min") {
    return !left || (right && *right < *left) ? right : left;
  }
  if (!left || !right) {
    return std::nullopt;
  }
  if (name == "multiply") {
    return *left * *right;
  }
  return name == "add" ? *left + *right : *left - *right;
}

}  // namespace gsg::compiler::checking
