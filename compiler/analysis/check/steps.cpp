#include "compiler/analysis/check/steps.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "compiler/analysis/check/activations.hpp"
#include "compiler/analysis/check/codes.hpp"
#include "compiler/analysis/check/functions.hpp"
#include "compiler/analysis/check/name_index.hpp"
#include "compiler/analysis/check/scope.hpp"
#include "compiler/analysis/check/settings.hpp"
#include "compiler/language/nodes/built_in_nodes.hpp"

namespace gsg::compiler::checking {
namespace {

std::string_view without_backticks(std::string_view name) {
  const bool is_quoted = name.size() > 2 && name.front() == '`' && name.back() == '`';
  return is_quoted ? name.substr(1, name.size() - 2) : name;
}

/// `id` or `id.pin`.
struct TriggerText {
  std::string_view id;
  std::string_view pin;
  bool has_pin = false;
};

TriggerText split_trigger(const Checker& checker, const Unit& unit, std::string_view text) {
  const std::size_t dot = text.rfind('.');
  // An id may itself hold a dot.
  if (dot == std::string_view::npos ||
      checker.find_name(unit, without_backticks(text)) != nullptr) {
    return {without_backticks(text)};
  }
  return {without_backticks(text.substr(0, dot)), without_backticks(text.substr(dot + 1)), true};
}

NodeId find_triggered_node(Checker& checker, const WrittenStep& written, std::string_view id) {
  const Unit& unit = *written.place.unit;
  const Span span = written.tree->span;
  const Name* name = checker.find_name(written.place, id);
  if (name == nullptr) {
    std::string advice = suggest(id, checker.names_in(unit, {Meaning::Node}));
    if (find_built_in_node(id) != nullptr) {
      advice = fmt::format("; for a node of that type, write {{type: {}}}", id);
    } else if (find_function(checker, unit, id) != nullptr) {
      advice = fmt::format("; to call the function, write '{}()'", id);
    } else if (id.starts_with("return")) {
      advice = "; write {type: Return} to end a function's steps, and its value under 'result'";
    } else if (id.starts_with("let ")) {
      advice = "; a let needs a value, as in 'let count = 0'";
    } else if (advice.empty()) {
      advice = "; a step is an assignment, a node's id or pin, or an inline node";
    }
    checker.report(codes::unknown_node, span, fmt::format("there is no node '{}'{}", id, advice));
    return none;
  }
  note_use(checker, *name, id, span);
  if (name->meaning == Meaning::LoopItem) {
    checker.report(codes::bad_step, span,
                   fmt::format("'{}' is the loop's item, not its node; to leave the loop, give it "
                               "'id: each' and write 'each.Break'",
                               id));
    return none;
  }
  if (name->meaning != Meaning::Node) {
    checker.report(
        codes::bad_step, span,
        fmt::format("'{0}' is a variable, not a node; to set it, write '{0} = ...'", id));
    return none;
  }
  if (checker.program.nodes[name->index].function != unit.function) {
    checker.report(codes::function_cannot_wait, span,
                   fmt::format("a function can't trigger the graph's node '{}'; trigger it after "
                               "the call, or send an event",
                               id));
    return none;
  }
  const NodeForm* form = checker.drafts[name->index].form;
  if (form != nullptr && form->pins.empty()) {
    checker.report(
        codes::bad_step, span,
        fmt::format(
            "'{}' can't be triggered, since {} has no pins; {}", id, form->own.name,
            form->is_data()
                ? "read it in an expression"
                : "move its steps into a Do node to share them, or into a Spawn to stop them"));
    return none;
  }
  return form != nullptr && is_in_reach(checker, name->index, written.place, span) ? name->index
                                                                                   : none;
}

void resolve_trigger(Checker& checker, const WrittenStep& written, Step& step) {
  const std::string& text = written.tree->text;
  const TriggerText trigger = split_trigger(checker, *written.place.unit, text);
  const NodeId node = find_triggered_node(checker, written, trigger.id);
  if (node == none) {
    return;
  }
  const std::vector<std::string>& pins = checker.program.nodes[node].pins;
  const auto pin = trigger.has_pin ? std::ranges::find(pins, trigger.pin) : pins.begin();
  if (pin == pins.end()) {
    const auto offset = static_cast<std::size_t>(trigger.pin.data() - text.data());
    checker.report(codes::unknown_pin,
                   span_within(checker.sources, *written.tree, offset, trigger.pin.size()),
                   fmt::format("node '{}' has no pin '{}'{}", trigger.id, trigger.pin,
                               offer_choices(trigger.pin, {pins.begin(), pins.end()})));
    return;
  }
  step.kind = trigger.has_pin ? StepKind::Pin : StepKind::Bare;
  step.node = node;
  step.pin = static_cast<std::uint32_t>(pin - pins.begin());
}

Step resolve_step(Checker& checker, const WrittenStep& written) {
  const std::string& text = written.tree->text;
  Step step{.span = written.tree->span};
  PlaceScope scope(checker, written.place);
  if (expression::is_call(text) && checker.find_name(written.place, text) == nullptr) {
    const expression::Parsed call = checker.parser.input(*written.tree, std::nullopt);
    step.value = step.call = checker.resolver.read_call_step(call, scope);
  } else if (expression::is_assignment(text)) {
    const expression::Assignment assignment =
        checker.resolver.read_assignment(checker.parser.assignment(*written.tree), scope);
    step.variable = assignment.variable;
    step.value = assignment.value;
    step.call = assignment.call;
  } else {
    resolve_trigger(checker, written, step);
  }
  return step;
}

}  // namespace

void resolve_steps(Checker& checker, std::size_t first, std::size_t end) {
  for (std::size_t index = first; index < end; ++index) {
    // The first call of a function adds its steps and lists, which may move the others.
    const WrittenStep written = checker.steps[index];
    const Step step = resolve_step(checker, written);
    checker.program.step_lists[written.list].steps[written.index] = step;
  }
}

}  // namespace gsg::compiler::checking
