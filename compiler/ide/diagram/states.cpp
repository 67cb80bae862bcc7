#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "compiler/analysis/check/targets.hpp"
#include "compiler/ide/diagram/canvas.hpp"

namespace gsg::compiler::drawing {
namespace {

/// A graph's states are numbered one after another, from its first layer.
std::vector<StateId> states_to_draw(const Canvas& canvas) {
  if (canvas.unit.states.empty()) {
    return {};
  }
  const std::vector<StateId>& layers = canvas.program.graphs[canvas.unit.graph].layers;
  const std::vector<State>& states = canvas.program.states;
  std::vector<StateId> ids;
  for (StateId id = layers.empty() ? none : layers.front();
       id < states.size() && states[id].graph == canvas.unit.graph; ++id) {
    ids.push_back(id);
  }
  return ids;
}

std::string history_words(History history) {
  if (history == History::None) {
    return "";
  }
  return history == History::Deep ? "deep history" : "shallow history";
}

std::string deferral_words(const std::vector<Deferral>& deferrals) {
  std::vector<std::string> entries;
  entries.reserve(deferrals.size());
  for (const Deferral& deferral : deferrals) {
    entries.push_back(deferral.capacity == 0
                          ? deferral.pattern
                          : fmt::format("{} (up to {})", deferral.pattern, deferral.capacity));
  }
  return fmt::format("{}", fmt::join(entries, ", "));
}

/// A state's pseudo-states have the boxes that directly follow its own.
End end_at(const Canvas& canvas, Target target) {
  return {canvas.box_of_state.at(target.state) +
          (target.pseudo_state == none ? 0 : target.pseudo_state + 1)};
}

/// The steps a line each, or nothing if one of them starts a node.
std::optional<std::string> as_lines(Canvas& canvas, StepListId list, std::uint32_t box) {
  const std::vector<const Step*> steps = canvas.steps_in_order(list);
  if (std::ranges::any_of(steps, [&](const Step* step) { return !canvas.is_plain(*step); })) {
    return std::nullopt;
  }
  std::vector<std::string_view> lines;
  for (const Step* step : steps) {
    lines.emplace_back(canvas.text_of(*step).text);
    canvas.connect_plain_step(*step, {box});
  }
  return fmt::format("{}", fmt::join(lines, "\n"));
}

void add_steps_row(Canvas& canvas, std::uint32_t box, const std::string& name, StepListId list) {
  if (list == none) {
    return;
  }
  if (const std::optional<std::string> lines = as_lines(canvas, list, box)) {
    canvas.add_row(box, {Row::Kind::Input, name, *lines});
  } else {
    canvas.connect_steps(list, canvas.add_row(box, {Row::Kind::Trigger, name}));
  }
}

std::vector<std::string> conditions_of(Canvas& canvas,
                                       const checking::WrittenTransition& transition,
                                       std::uint32_t box) {
  for (const Entry& entry : transition.tree->entries) {
    if (entry.key == "when" || entry.key == "after") {
      canvas.connect_value(entry.value, std::nullopt, {{box}, &transition.place});
    }
  }
  return written_conditions(*transition.tree);
}

void connect_transition(Canvas& canvas, std::uint32_t box, const Transition& transition) {
  std::vector<std::string> lines =
      conditions_of(canvas, *canvas.written.transitions.at(&transition), box);
  if (transition.targets.empty()) {
    const std::string name =
        lines.empty() ? "each tick" : fmt::format("{}", fmt::join(lines, ", "));
    if (transition.steps == none) {
      canvas.add_row(box, {Row::Kind::Input, name});
    }
    add_steps_row(canvas, box, name, transition.steps);
    return;
  }
  if (transition.steps != none) {
    if (const std::optional<std::string> steps = as_lines(canvas, transition.steps, box)) {
      lines.push_back("do " + *steps);
    } else {
      lines.insert(
          lines.begin(),
          fmt::format("to {}", checking::last_name(canvas.program.states[transition.target].path)));
      add_steps_row(canvas, box, fmt::format("{}", fmt::join(lines, ", ")), transition.steps);
      lines.erase(lines.begin());
    }
  }
  for (const Target& target : transition.targets) {
    canvas.diagram.arrows.push_back({Arrow::Kind::Transition,
                                     {box},
                                     end_at(canvas, target),
                                     fmt::format("{}", fmt::join(lines, "\n"))});
  }
}

void connect_default_entry(Canvas& canvas, std::uint32_t box, const DefaultEntry& entry) {
  add_steps_row(canvas, box, "initial", entry.steps);
  for (const Target& target : entry.targets) {
    canvas.diagram.arrows.push_back({Arrow::Kind::Initial, {box}, end_at(canvas, target)});
  }
}

void connect_state(Canvas& canvas, StateId id) {
  const State& state = canvas.program.states[id];
  const std::uint32_t box = canvas.box_of_state.at(id);
  if (state.history != History::None) {
    canvas.add_row(box, {Row::Kind::Input, history_words(state.history)});
  }
  if (!state.deferrals.empty()) {
    canvas.add_row(box, {Row::Kind::Input, "defer", deferral_words(state.deferrals)});
  }
  add_steps_row(canvas, box, "enter", state.enter);
  add_steps_row(canvas, box, "tick", state.tick);
  add_steps_row(canvas, box, "exit", state.exit);
  connect_default_entry(canvas, box, state.default_entry);
  if (state.is_parallel) {
    for (const StateId layer : state.children) {
      canvas.diagram.arrows.push_back({Arrow::Kind::Initial, {box}, end_at(canvas, {layer})});
    }
  }
  for (std::uint32_t index = 0; index < state.pseudo_states.size(); ++index) {
    connect_default_entry(canvas, end_at(canvas, {id, index}).box,
                          state.pseudo_states[index].first_time);
  }
  for (const Transition& transition : state.transitions) {
    connect_transition(canvas, box, transition);
  }
  if (!state.any.empty()) {
    const std::uint32_t any = canvas.add_box({.kind = Box::Kind::PseudoState, .title = "any state"},
                                             state.any.front().span, id);
    for (const Transition& transition : state.any) {
      connect_transition(canvas, any, transition);
    }
  }
}

}  // namespace

void add_state_boxes(Canvas& canvas) {
  for (const StateId id : states_to_draw(canvas)) {
    const State& state = canvas.program.states[id];
    Box box{.kind = Box::Kind::State, .title = std::string(checking::last_name(state.path))};
    if (state.is_layer || state.is_final) {
      box.kind = state.is_layer ? Box::Kind::Layer : Box::Kind::FinalState;
      box.type = state.is_layer ? "layer" : "final";
    }
    canvas.box_of_state[id] = canvas.add_box(std::move(box), state.span, state.parent);
    for (const PseudoState& pseudo_state : state.pseudo_states) {
      canvas.add_box({.kind = Box::Kind::PseudoState,
                      .title = pseudo_state.name,
                      .type = history_words(pseudo_state.history)},
                     pseudo_state.span, id);
    }
  }
}

void connect_states(Canvas& canvas) {
  for (const StateId id : states_to_draw(canvas)) {
    connect_state(canvas, id);
  }
}

}  // namespace gsg::compiler::drawing
