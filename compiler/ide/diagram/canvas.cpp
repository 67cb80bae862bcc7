#include "compiler/ide/diagram/canvas.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <set>

#include "compiler/language/system/type_names.hpp"

namespace gsg::compiler::drawing {
namespace {

/// Arrows that leave one place show the order in which they fire.
void add_in_order(std::vector<Arrow>& fan, Diagram& diagram) {
  for (std::size_t index = 0; index < fan.size(); ++index) {
    fan[index].label = fan.size() > 1 ? std::to_string(index + 1) : "";
    diagram.arrows.push_back(fan[index]);
  }
  fan.clear();
}

}  // namespace

Written::Written(const checking::Analysis& analysed, const Sources& files, bool has_errors)
    : analysis(analysed),
      sources(files),
      points(has_errors ? TracePoints{} : find_trace_points(analysed.program)) {
  for (const checking::WrittenStep& step : analysis.steps) {
    steps[&analysis.program.step_lists[step.list].steps[step.index]] = step.tree;
  }
  for (const checking::WrittenTransition& transition : analysis.transitions) {
    const State& state = analysis.program.states[transition.place.state];
    const std::vector<Transition>& list = transition.place.in_any ? state.any : state.transitions;
    transitions[&list[transition.index]] = transition.tree;
  }
  for (const checking::Unit& unit : analysis.units) {
    nodes.try_emplace(&unit);
  }
  for (NodeId id = 0; id < analysis.drafts.size(); ++id) {
    const checking::Draft& draft = analysis.drafts[id];
    if (draft.tree != nullptr && draft.connected_input == none) {
      nodes[draft.place.unit].push_back(id);
    }
  }
}

std::string written_text(const Tree& value) {
  if (value.is_mapping()) {
    return "{…}";
  }
  if (!value.is_list()) {
    return value.text.empty() ? "\"\"" : value.text;
  }
  std::vector<std::string> items(value.items.size());
  std::ranges::transform(value.items, items.begin(), written_text);
  return fmt::format("[{}]", fmt::join(items, ", "));
}

Canvas::Canvas(const Written& texts, const checking::Unit& drawn)
    : written(texts),
      program(texts.analysis.program),
      unit(drawn),
      ignored_(texts.sources),
      parser_(texts.sources, ignored_) {}

std::uint32_t Canvas::add_box(Box box, Span span, StateId within) {
  box.file = written.sources.files()[span.file].path;
  box.line = written.sources.position(span).line;
  if (within != none) {
    box.parent = box_of_state.at(within);
  }
  box_at.try_emplace({span.file, span.offset}, static_cast<std::uint32_t>(diagram.boxes.size()));
  diagram.boxes.push_back(std::move(box));
  return static_cast<std::uint32_t>(diagram.boxes.size() - 1);
}

End Canvas::add_row(std::uint32_t box, Row row) {
  std::vector<Row>& rows = diagram.boxes[box].rows;
  rows.push_back(std::move(row));
  return {box, static_cast<std::uint32_t>(rows.size() - 1)};
}

End Canvas::port(std::uint32_t box, Row::Kind kind, const std::string& name) {
  const char* side = kind == Row::Kind::Pin ? "<" : ">";
  const auto [known, is_new] = port_rows_.try_emplace({box, side + name});
  if (is_new) {
    known->second = *add_row(box, {kind, name}).row;
  }
  return {box, known->second};
}

void Canvas::connect_value(const Tree& value, const std::optional<Type>& type, End reader) {
  for (const Tree& item : value.items) {
    connect_value(item, type ? std::optional(item_type(*type)) : type, reader);
  }
  if (value.is_scalar()) {
    connect_terms(parser_.input(value, type), reader);
  }
}

void Canvas::connect_assignment(const Step& step, End reader) {
  // A trigger of a node that doesn't exist is left looking like an assignment.
  if (const Tree& text = *written.steps.at(&step); expression::is_assignment(text.text)) {
    connect_terms(parser_.assignment(text).parsed, reader);
  }
}

void Canvas::connect_terms(const expression::Parsed& parsed, End reader) {
  std::vector<std::string> members(parsed.terms.size());
  for (const expression::Term& term : parsed.terms) {
    if (term.kind == expression::TermKind::Member) {
      members[term.operands.front()] = term.text;
    }
  }
  std::set<std::pair<std::string, std::string>> connected;
  for (std::size_t id = 0; id < parsed.terms.size(); ++id) {
    const expression::Term& term = parsed.terms[id];
    if (term.kind == expression::TermKind::Name &&
        connected.emplace(term.text, members[id]).second) {
      connect_name(term.text, members[id], reader);
    }
  }
}

void Canvas::connect_name(const std::string& name, const std::string& output, End reader) {
  const checking::Name* found = written.analysis.find_name(unit, name);
  if (found == nullptr || found->meaning == checking::Meaning::Broken) {
    return;
  }
  if (found->meaning == checking::Meaning::Node) {
    const std::vector<Output>& outputs = program.nodes[found->index].outputs;
    const std::uint32_t box = box_of_node.at(found->index);
    if (!outputs.empty() && box != reader.box) {
      // In `node.x`, the member may be a component of the only output.
      const bool is_named = std::ranges::find(outputs, output, &Output::name) != outputs.end();
      const End from = port(box, Row::Kind::Output, is_named ? output : outputs.front().name);
      diagram.arrows.push_back({Arrow::Kind::Data, from, reader});
    }
    return;
  }
  // Elsewhere variables are written as well as read, and arrows for them would hide the flow.
  if (program.system.topology != Topology::Dataflow) {
    return;
  }
  const auto [known, is_new] = box_of_variable_.try_emplace(name);
  if (is_new) {
    const bool is_node = found->meaning == checking::Meaning::ConnectedInput;
    const Variable& variable =
        is_node ? unit.blueprint->inputs[written.analysis.drafts[found->index].connected_input]
                : program.variables[found->index];
    known->second = add_box({.kind = Box::Kind::Variable,
                             .title = name,
                             .type = type_name(variable.type, program.system),
                             .doc = variable.doc},
                            variable.span);
  }
  diagram.arrows.push_back({Arrow::Kind::Data, {known->second}, reader});
}

void Canvas::connect_steps(StepListId list, End trigger) {
  const StepList& steps = program.step_lists[list];
  std::vector<Arrow> fan;
  bool follows_assignment = false;
  for (const Step& step : steps.steps) {
    if (step.kind != StepKind::Assign) {
      const std::uint32_t box = box_of_node.at(step.node);
      const Node& node = program.nodes[step.node];
      const bool is_plain_start = step.pin == 0 && node.kind != NodeKind::All;
      fan.push_back({Arrow::Kind::Trigger, trigger,
                     is_plain_start ? End{box} : port(box, Row::Kind::Pin, node.pins[step.pin])});
      follows_assignment = false;
      continue;
    }
    if (!follows_assignment) {
      const End box{add_box({.kind = Box::Kind::Assignments}, step.span, steps.state)};
      fan.push_back({Arrow::Kind::Trigger, trigger, box});
      add_in_order(fan, diagram);
      trigger = box;
    }
    follows_assignment = true;
    box_at.try_emplace({step.span.file, step.span.offset}, trigger.box);
    connect_assignment(step, add_row(trigger.box, {.value = written.steps.at(&step)->text}));
  }
  add_in_order(fan, diagram);
}

}  // namespace gsg::compiler::drawing
