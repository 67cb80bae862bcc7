#include "compiler/analysis/check/computed_defaults.hpp"

#include <initializer_list>
#include <utility>

#include "compiler/analysis/check/codes.hpp"
#include "compiler/analysis/check/scope.hpp"

namespace gsg::compiler::checking {

ConstantNames constants_in_sight(const Checker& checker, const Blueprint& blueprint) {
  ConstantNames names = constant_names(checker.program.system, *blueprint.body);
  if (blueprint.container != nullptr) {
    names.merge(constant_names({}, *blueprint.container->body));
  }
  return names;
}

void compute_default(Checker& checker, Unit& in_sight, Variable& variable) {
  PlaceScope scope(checker, {.unit = &in_sight});
  expression::Resolver& resolver = checker.resolver;
  // It is parsed as an expression even if its type is a string.
  const expression::Parsed parsed = checker.parser.input(*variable.formula, std::nullopt);
  checker.is_computing_defaults = true;
  const ExpressionId value =
      resolver.read(parsed, variable.has_type ? std::optional(variable.type) : std::nullopt, scope);
  checker.is_computing_defaults = false;
  if (value == none) {
    return;
  }
  const Expression& computed = checker.program.expressions[value];
  const std::optional<double> number = resolver.fold(value);
  if (!number && computed.kind != ExpressionKind::Constant) {
    checker.report(
        codes::bad_default, variable.formula->span,
        "a default is a literal, a constant, or +, -, * and / of those; compute anything "
        "else in a function, or in a step of OnStart");
    return;
  }
  if (!std::exchange(variable.has_type, true)) {
    variable.type = with_capacities(computed.type, {default_text_capacity, default_list_capacity});
  }
  resolver.make_room(variable.type, value);
  variable.initial = number ? Constant{.numbers = {*number}} : computed.constant();
}

namespace {

/// A constant sees those before it, and a variable sees them all.
void compute_in(Checker& checker, Unit& in_sight, std::vector<Variable>& constants,
                std::initializer_list<std::vector<Variable>*> others) {
  for (Variable& constant : constants) {
    if (constant.formula) {
      compute_default(checker, in_sight, constant);
    }
    in_sight.names[constant.name] = {
        Meaning::Constant, static_cast<std::uint32_t>(checker.constants.size()), constant.span};
    checker.constants.push_back({&constant});
  }
  for (std::vector<Variable>* variables : others) {
    for (Variable& variable : *variables) {
      if (variable.formula) {
        compute_default(checker, in_sight, variable);
      }
    }
  }
}

}  // namespace

void compute_defaults(Checker& checker) {
  System& system = checker.program.system;
  const Blueprint* no_graph = checker.system_unit->blueprint;
  Unit of_system{.blueprint = no_graph};
  compute_in(checker, of_system, system.constants, {&system.shared});
  Unit of_file{.blueprint = no_graph, .outer = &of_system};
  for (Blueprint& blueprint : checker.blueprints) {
    Unit own{.blueprint = no_graph,
             .outer = blueprint.container != nullptr ? &of_file : &of_system};
    compute_in(checker, &blueprint == &checker.blueprints.front() ? of_file : own,
               blueprint.constants, {&blueprint.inputs, &blueprint.variables});
  }
  // The graph may have given one of these a value in terms of its own constants.
  std::vector<Variable> no_constants;
  compute_in(checker, of_file, no_constants, {&system.variables});
}

}  // namespace gsg::compiler::checking
