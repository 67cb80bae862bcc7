// Setting and interpolating variables. A variable has one interpolation at most, so that is kept
// beside the variable, with the index of the node that began it.

#include <fmt/format.h>

#include <map>
#include <utility>

#include "compiler/import/gltf/codes.hpp"
#include "compiler/import/gltf/document.hpp"
#include "compiler/import/gltf/operations.hpp"

namespace gsg::compiler::import::gltf {
namespace {

/// The names of the variables that hold an interpolation.
struct Interpolation {
  /// -1 while there is none.
  std::string node;
  std::string from;
  std::string to;
  std::string start;
  std::string duration;
  std::string curve;
};

Interpolation interpolation_of(Translation& translation, std::uint32_t index) {
  const SocketTerm& variable = translation.variables[index];
  const auto state = [&](const std::string& role, SocketType type, double initial = 0) {
    return translation.declared.state(variable.label, role, filled(type, initial), variable.span)
        .text;
  };
  return {state("mover", SocketType::Int, -1),  state("from", variable.type),
          state("to", variable.type),           state("start", SocketType::Float),
          state("duration", SocketType::Float), state("curve", SocketType::Vec4)};
}

std::uint32_t variable_at(Translation& translation, const Tree& index) {
  return index_of(index, translation.variables.size(), "variables");
}

/// Each variable that the node sets, and the socket that has its value.
std::map<std::uint32_t, std::string> variables_set_by(Translation& translation,
                                                      const SourceNode& node) {
  std::map<std::uint32_t, std::string> sockets;
  for (const Tree& written : settings(node, "variables")) {
    const std::uint32_t variable = variable_at(translation, written);
    sockets[variable] = std::to_string(variable);
  }
  if (sockets.empty()) {
    // Earlier drafts set one variable at a time.
    const char* key = setting(node, "variable") != nullptr ? "variable" : "variables";
    sockets[variable_at(translation, required_setting(node, key))] = "value";
  }
  return sockets;
}

StepList run_variable_set(Translation& translation, const SourceNode& node) {
  const std::map<std::uint32_t, std::string> sockets = variables_set_by(translation, node);
  std::vector<SocketTerm> values;
  values.reserve(sockets.size());
  for (const auto& [variable, socket] : sockets) {
    values.push_back(translation.input(node, socket, translation.variables[variable].type));
  }
  StepList steps = values.size() > 1 ? translation.hold(values, node.span) : StepList{};
  auto value = values.begin();
  for (const auto& [variable, socket] : sockets) {
    steps.push_back(assignment(translation.variables[variable].text, (value++)->text, node.span));
    if (translation.interpolators.contains(variable)) {
      steps.push_back(assignment(interpolation_of(translation, variable).node, "-1", node.span));
    }
  }
  append(steps, translation.then(node, "out"));
  return steps;
}

bool uses_slerp(const SourceNode& node) {
  return exact_bool(setting(node, "useSlerp")).value_or(false);
}

void declare_variable_interpolate(Translation& translation, const SourceNode& node) {
  const std::uint32_t variable = variable_at(translation, required_setting(node, "variable"));
  const SocketType type = translation.variables[variable].type;
  if (!is_floating(type) || (uses_slerp(node) && type != SocketType::Vec4)) {
    throw Mistake{
        codes::bad_socket, node.span,
        fmt::format("{} can't {} a variable of the type {}", describe(node),
                    uses_slerp(node) ? "slerp" : "interpolate", facts_of(type).signature)};
  }
  translation.interpolators[variable].push_back(&node);
}

StepList run_variable_interpolate(Translation& translation, const SourceNode& node) {
  const std::uint32_t index = variable_at(translation, required_setting(node, "variable"));
  const SocketTerm& variable = translation.variables[index];
  std::vector<SocketTerm> inputs{translation.input(node, "value", variable.type),
                                 translation.input(node, "duration", SocketType::Float),
                                 translation.input(node, "p1", SocketType::Vec2),
                                 translation.input(node, "p2", SocketType::Vec2)};
  StepList steps = translation.hold(inputs, node.span);
  const Interpolation moving = interpolation_of(translation, index);
  const std::string curve = fmt::format("vec4({}, {})", inputs[2].text, inputs[3].text);
  StepList begin{assignment(moving.node, std::to_string(node.index), node.span),
                 assignment(moving.from, variable.text, node.span),
                 assignment(moving.to, inputs[0].text, node.span),
                 assignment(moving.start, "time", node.span),
                 assignment(moving.duration, inputs[1].text, node.span),
                 assignment(moving.curve, curve, node.span)};
  append(begin, translation.under(node, "out"));
  steps.push_back(if_node(fmt::format("IsDuration({}) and IsCurve({})", inputs[1].text, curve),
                          std::move(begin), translation.under(node, "err"), node.span));
  return steps;
}

/// Gives steps that compute the eased progress, and the name of the variable that they leave it in.
std::pair<StepList, std::string> ease_along(Translation& translation, const Interpolation& moving,
                                            Span span) {
  const auto state = [&](const std::string& role, SocketType type) {
    return translation.declared.state("easing", role, filled(type, 0), span).text;
  };
  const std::string curve = state("curve", SocketType::Vec4);
  const std::string progress = state("progress", SocketType::Float);
  std::string& solver = translation.subroutines["solve_easing"];
  if (solver.empty()) {
    // Bisection finds where along the curve its x is the progress, to the last bit.
    const std::string along = state("along", SocketType::Float);
    const std::string stride = state("stride", SocketType::Float);
    StepList halve{plain(stride + " /= 2", span),
                   plain(fmt::format("{0} += sign({1} - Bezier({2}.xz, {0})) * {3}", along,
                                     progress, curve, stride),
                         span)};
    StepList solve{assignment(along, "0.5", span), assignment(stride, "0.5", span),
                   make_node("For", {{"To", "52"}}, "Body", std::move(halve), span),
                   assignment(progress, fmt::format("Bezier({}.yw, {})", curve, along), span)};
    solver =
        translation.add_node("solve_easing", make_node("Do", {}, "Output", std::move(solve), span));
  }
  return {
      {assignment(curve, moving.curve, span),
       assignment(progress, fmt::format("(time - {}) / {}", moving.start, moving.duration), span),
       plain(solver, span)},
      progress};
}

void write_interpolation_update(Translation& translation, std::uint32_t index,
                                const std::vector<const SourceNode*>& movers) {
  const SocketTerm& variable = translation.variables[index];
  const Span span = movers.front()->span;
  const Interpolation moving = interpolation_of(translation, index);
  auto [move, eased] = ease_along(translation, moving, span);
  const std::string arguments = fmt::format("({}, {}, {})", moving.from, moving.to, eased);
  std::vector<std::pair<std::int32_t, StepList>> slerps;
  std::vector<std::pair<std::int32_t, StepList>> endings;
  for (const SourceNode* mover : movers) {
    const auto number = static_cast<std::int32_t>(mover->index);
    if (uses_slerp(*mover)) {
      slerps.emplace_back(number, StepList{assignment(variable.text, "slerp" + arguments, span)});
    }
    StepList ending{assignment(moving.node, "-1", span)};
    append(ending, translation.under(*mover, "done"));
    endings.emplace_back(number, std::move(ending));
  }
  StepList lerp{assignment(variable.text, "lerp" + arguments, span)};
  move.push_back(slerps.empty() ? lerp[0] : switch_node(moving.node, slerps, lerp, span));
  StepList end{assignment(variable.text, moving.to, span),
               switch_node(moving.node, std::move(endings), {}, span)};
  const std::string is_over = fmt::format("TimeLeft({} + {}) == 0", moving.start, moving.duration);
  StepList update{if_node(is_over, std::move(end),
                          {if_node("time > " + moving.start, std::move(move), {}, span)}, span)};
  translation.add_node(
      "move_" + variable.label,
      make_node("OnUpdate", {{"when", moving.node + " >= 0"}}, "Output", std::move(update), span));
}

}  // namespace

std::vector<FlowOperation> variable_operations() {
  return {
      {"variable/set", nullptr, run_variable_set},
      {"variable/setMultiple", nullptr, run_variable_set},
      {"variable/interpolate", declare_variable_interpolate, run_variable_interpolate, nullptr,
       true},
  };
}

void write_interpolation_updates(Translation& translation) {
  for (const auto& [variable, movers] : translation.interpolators) {
    write_interpolation_update(translation, variable, movers);
  }
}

}  // namespace gsg::compiler::import::gltf
