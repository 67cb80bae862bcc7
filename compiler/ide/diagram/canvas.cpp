#include "compiler/ide/diagram/canvas.hpp"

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

Canvas::Canvas(const Written& texts, const checking::Unit& drawn)
    : written(texts),
      program(texts.analysis.program),
      unit(drawn),
      ignored_(texts.sources),
      parser_(texts.sources, ignored_) {}

std::uint32_t Canvas::add_box(Box box, Span span, StateId within) {
  if (within != none) {
    box.parent = box_of_state.at(within);
  }
  box_at.try_emplace({span.file, span.offset}, static_cast<std::uint32_t>(diagram.boxes.size()));
  diagram.boxes.push_back(std::move(box));
  return static_cast<std::uint32_t>(diagram.boxes.size() - 1);
}

std::uint32_t Canvas::add_box(Box box, Span span, const checking::Place& place) {
  if (const auto function = box_of_unit.find(place.unit); function != box_of_unit.end()) {
    box.parent = function->second;
  }
  return add_box(std::move(box), span, place.state);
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

bool Canvas::is_dataflow() const {
  const checking::Blueprint& graph = *unit.blueprint;
  return (graph.is_used_file ? graph.topology : program.system.topology) == Topology::Dataflow;
}

void Canvas::connect_value(const Tree& value, const std::optional<Type>& type, Reader reader) {
  for (const Tree& item : value.items) {
    connect_value(item, type ? std::optional(item_type(*type)) : type, reader);
  }
  if (value.is_scalar() || value.is_mapping()) {
    connect_terms(parser_.input(value, type), reader);
  }
}

void Canvas::connect_terms(const expression::Parsed& parsed, Reader reader) {
  std::vector<std::string> members(parsed.terms.size());
  for (const expression::Term& term : parsed.terms) {
    if (term.kind == expression::TermKind::Member) {
      members[term.operands.front()] = term.text;
    }
  }
  const std::vector<bool> is_bound = find_bound_names(parsed);
  std::set<std::pair<std::string, std::string>> connected;
  std::set<std::uint32_t> called;
  for (std::size_t id = 0; id < parsed.terms.size(); ++id) {
    const expression::Term& term = parsed.terms[id];
    if (term.kind == expression::TermKind::Name && !is_bound[id] &&
        connected.emplace(term.text, members[id]).second) {
      connect_name(term.text, members[id], reader);
    }
    // A function may read variables, so in a dataflow graph values flow through it.
    const auto function = box_of_function.find(term.text);
    if (term.kind == expression::TermKind::Call && function != box_of_function.end() &&
        is_dataflow() && called.insert(function->second).second) {
      diagram.arrows.push_back({Arrow::Kind::Data, {function->second}, reader.end});
    }
  }
}

void Canvas::connect_name(const std::string& name, const std::string& output, Reader reader) {
  using checking::Meaning;
  const checking::Name* found = reader.place != nullptr
                                    ? written.analysis.find_name(*reader.place, name)
                                    : written.analysis.find_name(unit, name);
  if (found == nullptr || found->meaning == Meaning::Broken || found->meaning == Meaning::Let) {
    return;
  }
  if (found->meaning == Meaning::Node || found->meaning == Meaning::LoopItem) {
    const std::vector<Output>& outputs = program.nodes[found->index].outputs;
    const auto box = box_of_node.find(found->index);
    if (!outputs.empty() && box != box_of_node.end() && box->second != reader.end.box) {
      // In `node.x`, the member may be a component of the only output.
      const bool is_named = found->meaning == Meaning::Node &&
                            std::ranges::find(outputs, output, &Output::name) != outputs.end();
      const End from =
          port(box->second, Row::Kind::Output, is_named ? output : outputs.front().name);
      diagram.arrows.push_back({Arrow::Kind::Data, from, reader.end});
    }
    return;
  }
  const bool is_local = found->meaning == Meaning::Variable &&
                        program.variables[found->index].keeping == Keeping::Local;
  // Elsewhere variables are written as well as read, and arrows for them would hide the flow.
  if (is_dataflow() && !is_local) {
    const End source = source_of_value(name, *found);
    diagram.arrows.push_back({Arrow::Kind::Data, source, reader.end});
  }
}

/// Where the arrows from a variable, input or constant start. It gets a box if it has none.
End Canvas::source_of_value(const std::string& name, const checking::Name& meaning) {
  const bool is_constant = meaning.meaning == checking::Meaning::Constant;
  if (const auto row = row_of_constant.find(name); is_constant && row != row_of_constant.end()) {
    return row->second;
  }
  const auto [known, is_new] = box_of_variable_.try_emplace(name);
  if (!is_new) {
    return {known->second};
  }
  const Variable* declared = nullptr;
  if (is_constant) {
    declared = written.analysis.constants[meaning.index].declared;
  } else if (meaning.meaning == checking::Meaning::ConnectedInput) {
    declared = &unit.blueprint->inputs[written.analysis.drafts[meaning.index].connected_input];
  } else {
    declared = &program.variables[meaning.index];
  }
  known->second = add_box({.kind = is_constant ? Box::Kind::Constants : Box::Kind::Variable,
                           .title = name,
                           .type = type_name(declared->type, program.system)},
                          declared->span);
  return {known->second};
}

std::vector<const Step*> Canvas::steps_in_order(StepListId list) const {
  std::vector<const Step*> steps;
  while (list != none) {
    const StepList& part = program.step_lists[std::exchange(list, none)];
    for (const Step& step : part.steps) {
      steps.push_back(&step);
      if (step.kind == StepKind::Inline && is_plain(step)) {
        list = program.nodes[step.node].triggers.front().steps;
      }
    }
  }
  return steps;
}

bool Canvas::is_plain(const Step& step) const {
  return step.kind == StepKind::Assign || program.nodes[step.node].kind == NodeKind::Let;
}

const Tree& Canvas::text_of(const Step& plain_step) const {
  return plain_step.kind == StepKind::Assign ? *written.steps.at(&plain_step)->tree
                                             : *written.analysis.drafts[plain_step.node].tree;
}

const checking::Place& Canvas::place_of(const Step& plain_step) const {
  return plain_step.kind == StepKind::Assign ? written.steps.at(&plain_step)->place
                                             : written.analysis.drafts[plain_step.node].place;
}

void Canvas::connect_plain_step(const Step& step, End shown_at) {
  const Tree& text = text_of(step);
  const Reader reader{shown_at, &place_of(step)};
  box_at.try_emplace({step.span.file, step.span.offset}, shown_at.box);
  if (step.kind == StepKind::Inline) {
    box_of_node[step.node] = shown_at.box;
    connect_terms(parser_.let(text), reader);
  } else if (expression::is_call(text.text)) {
    connect_value(text, std::nullopt, reader);
  } else if (expression::is_assignment(text.text)) {
    // A trigger of a node that doesn't exist is left looking like an assignment.
    connect_terms(parser_.assignment(text).parsed, reader);
  }
}

void Canvas::add_plain_step(std::uint32_t box, const Step& step) {
  connect_plain_step(step, add_row(box, {.value = text_of(step).text}));
}

void Canvas::connect_steps(StepListId list, End trigger) {
  std::vector<Arrow> fan;
  bool follows_plain_step = false;
  for (const Step* step : steps_in_order(list)) {
    if (!is_plain(*step)) {
      const std::uint32_t box = box_of_node.at(step->node);
      const Node& node = program.nodes[step->node];
      const bool is_plain_start = step->pin == 0 && node.kind != NodeKind::All;
      fan.push_back({Arrow::Kind::Trigger, trigger,
                     is_plain_start ? End{box} : port(box, Row::Kind::Pin, node.pins[step->pin])});
      follows_plain_step = false;
      continue;
    }
    if (!follows_plain_step) {
      const End box{add_box({.kind = Box::Kind::Assignments}, step->span, place_of(*step))};
      fan.push_back({Arrow::Kind::Trigger, trigger, box});
      add_in_order(fan, diagram);
      trigger = box;
    }
    follows_plain_step = true;
    add_plain_step(trigger.box, *step);
  }
  add_in_order(fan, diagram);
}

}  // namespace gsg::compiler::drawing
