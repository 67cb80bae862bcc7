#include <fmt/format.h>
#include <fmt/ranges.h>

#include <utility>

#include "tests/property/generate/graphs.hpp"
#include "tests/property/generate/steps.hpp"

namespace gsg::property {
namespace {

Yaml write_function(Dice& dice, const Outline& outline, const std::string& name,
                    Callable& callable) {
  ExpressionWriter expressions(dice, outline);
  if (!outline.is_dataflow) {
    expressions.offer(Sort::Int, dice.pick({"Sense($i)", "Mix($i, $i)"}));
  }
  if (outline.functions_draw && dice.percent(30)) {
    expressions.offer(Sort::Int, "random_int(0, 4)");
  }
  if (outline.functions_take_risks && dice.percent(10)) {
    expressions.take_risks();
  }
  Yaml inputs = Yaml::mapping();
  inputs.is_whole = true;
  std::vector<std::string> arguments;
  for (int count = dice.between(0, 3); count > 0; --count) {
    const Sort sort = expressions.any_sort();
    inputs.add(fmt::format("in{}", count), describe(sort).type);
    expressions.add_local(sort, inputs.children.back().key);
    arguments.push_back(any_of_sort(sort));
  }
  callable = {.call = fmt::format("{}({})", name, fmt::join(arguments, ", ")),
              .has_effects = !outline.is_dataflow && dice.percent(35)};
  Yaml function = Yaml::mapping({{"inputs", inputs}});
  if (callable.has_effects || dice.percent(60)) {
    const Sort sort = expressions.any_sort();
    // Its own `fuel` hides the graph's, so that a While changes nothing outside.
    function.add(
        "locals",
        Yaml::mapping({{"own", "1"}, {"fuel", "3"}, {"kept", describe(sort).variables[0].second}}));
    function.children.back().is_whole = true;
    expressions.add_local(Sort::Int, "own");
    expressions.add_local(sort, "kept");
    if (!callable.has_effects) {
      expressions.avoid_effects();
    }
    StepWriter writer(dice, expressions, outline,
                      callable.has_effects ? StepOwner::Function : StepOwner::PureFunction);
    Yaml steps = writer.steps({dice.between(0, 2), false});
    writer.connect(steps);
    if (callable.has_effects) {
      steps.children.insert(steps.children.begin(), "k += 1");
    }
    function.add("steps", std::move(steps));
  }
  if (!callable.has_effects || dice.percent(60)) {
    callable.result = expressions.any_sort();
    function.add("result", expressions.write(*callable.result));
  }
  return function;
}

}  // namespace

void write_functions(Dice& dice, Outline& outline, const std::string& prefix, Yaml& graph) {
  Yaml functions = Yaml::mapping();
  for (int count = dice.pick({0, 0, 0, 1, 2, 3}); count > 0; --count) {
    const std::string name = prefix + std::to_string(count);
    Callable callable;
    functions.add(name, write_function(dice, outline, name, callable));
    outline.functions.push_back(callable);
  }
  if (!functions.children.empty()) {
    graph.add("functions", std::move(functions));
  }
}

}  // namespace gsg::property
