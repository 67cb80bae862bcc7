#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "compiler/ide/diagram/canvas.hpp"
#include "compiler/language/functions/library.hpp"

namespace gsg::compiler::drawing {
namespace {

using checking::Draft;
using checking::Family;
using checking::NodeForm;

Box::Kind box_kind_of(const Node& node, const NodeForm& form) {
  if (form.used != nullptr) {
    return Box::Kind::Use;
  }
  if (node.kind == NodeKind::Host) {
    return Box::Kind::Host;
  }
  if (form.is_data()) {
    return Box::Kind::Data;
  }
  return node.pins.empty() ? Box::Kind::Entry : Box::Kind::Flow;
}

Box describe_node(const Node& node, const Draft& draft) {
  if (draft.form == nullptr) {
    const Tree* type = draft.tree->find("type");
    return {.type = type != nullptr ? written_text(*type) : "no type"};
  }
  return {.kind = box_kind_of(node, *draft.form), .type = std::string(draft.form->own.name)};
}

/// Its type decides whether an input is read as text or as an expression.
void connect_input(Canvas& canvas, const NodeForm& form, const checking::PortGroup& ports,
                   const Entry& entry, Reader row) {
  const auto input = std::ranges::find(ports.inputs, entry.key, &checking::InputPort::name);
  if (input != ports.inputs.end()) {
    canvas.connect_value(entry.value, input->type, row);
  } else if (form.family == Family::Function) {
    const auto& parameters = library::functions()[form.index].parameters;
    const auto parameter = std::ranges::find(parameters, entry.key, &library::Parameter::name);
    const bool takes_text =
        parameter != parameters.end() && parameter->kind == library::ParameterKind::Text;
    canvas.connect_value(entry.value, takes_text ? std::optional(string_type(0)) : std::nullopt,
                         row);
  } else if (entry.key == "when" || (entry.key == "Variable" && form.is_data())) {
    canvas.connect_value(entry.value, std::nullopt, row);
  }
}

/// The mapping of a node, or of one of its items.
struct PortMapping {
  const Tree& tree;
  const checking::PortGroup& ports;
  const std::vector<Trigger>& triggers;
  const checking::Place& place;
  /// Goes before the name of each row.
  std::string prefix;
};

bool is_shown_as_input(const Entry& entry, const NodeForm& form, const PortMapping& mapping) {
  // A behaviour shares its mapping with its state.
  if (form.family == Family::Behaviour && &mapping.ports == &form.own) {
    return std::ranges::count(form.own.inputs, entry.key, &checking::InputPort::name) > 0;
  }
  constexpr std::array<std::string_view, 3> identity{"type", "id", "was"};
  return !is_annotation(entry) && std::ranges::count(identity, entry.key) == 0 &&
         std::ranges::count(mapping.ports.item_keys, entry.key) == 0 &&
         std::ranges::count(mapping.triggers, entry.key, &Trigger::name) == 0;
}

void connect_inputs_of(Canvas& canvas, std::uint32_t box, const NodeForm& form,
                       const PortMapping& mapping) {
  for (const Entry& entry : mapping.tree.entries) {
    if (is_shown_as_input(entry, form, mapping)) {
      const End row = canvas.add_row(
          box, {Row::Kind::Input, mapping.prefix + entry.key, written_text(entry.value)});
      connect_input(canvas, form, mapping.ports, entry, {row, &mapping.place});
    }
  }
}

/// A node comes after the one that it is written in, so that one's catcher is known by now.
void find_catcher(Canvas& canvas, NodeId id) {
  const StepListId parent = canvas.program.nodes[id].parent;
  if (parent == none || canvas.program.step_lists[parent].owner == none) {
    return;
  }
  const StepList& list = canvas.program.step_lists[parent];
  const bool is_case = list.role == ListRole::Case;
  if (is_case && canvas.program.nodes[list.owner].traits.catches_failure) {
    canvas.catcher_of_node[id] = canvas.box_of_node.at(list.owner);
  } else if (const auto outer = canvas.catcher_of_node.find(list.owner);
             outer != canvas.catcher_of_node.end() &&
             (is_case || list.role == ListRole::Final || list.role == ListRole::Body)) {
    canvas.catcher_of_node[id] = outer->second;
  }
}

void connect_failure(Canvas& canvas, NodeId id, End from) {
  if (const auto catcher = canvas.catcher_of_node.find(id);
      catcher != canvas.catcher_of_node.end()) {
    canvas.diagram.arrows.push_back({Arrow::Kind::Failure, from, {catcher->second}});
  }
}

/// A trigger without steps gets no row, except for Failed, where leaving it out is not the same as
/// writing it empty.
void connect_triggers_of(Canvas& canvas, NodeId id, const PortMapping& mapping) {
  const std::uint32_t box = canvas.box_of_node.at(id);
  for (const Trigger& trigger : mapping.triggers) {
    const StepList& list = canvas.program.step_lists[trigger.steps];
    const std::string name = mapping.prefix + trigger.name;
    if (!list.steps.empty()) {
      canvas.connect_steps(trigger.steps, canvas.add_row(box, {Row::Kind::Trigger, name}));
    } else if (list.fails) {
      connect_failure(canvas, id, canvas.add_row(box, {Row::Kind::Input, name, "passed on"}));
    } else if (trigger.name == "Failed" && mapping.tree.find("Failed") != nullptr) {
      canvas.add_row(box, {Row::Kind::Input, name, "ignored"});
    }
  }
}

/// The steps under an unknown type or key are in no trigger's list, but they are still its own.
void connect_to_owner(Canvas& canvas, const Node& node, std::uint32_t box) {
  const StepList* list = node.parent != none ? &canvas.program.step_lists[node.parent] : nullptr;
  if (list == nullptr || !list->steps.empty()) {
    return;
  }
  if (const auto owner = canvas.box_of_node.find(list->owner); owner != canvas.box_of_node.end()) {
    canvas.diagram.arrows.push_back({Arrow::Kind::Trigger, {owner->second}, {box}});
  }
}

void connect_node(Canvas& canvas, NodeId id) {
  const Node& node = canvas.program.nodes[id];
  const Draft& draft = canvas.written.analysis.drafts[id];
  const std::uint32_t box = canvas.box_of_node.at(id);
  connect_to_owner(canvas, node, box);
  if (draft.form == nullptr) {
    return;
  }
  const PortMapping own{*draft.tree, draft.form->own, node.triggers, draft.place};
  connect_inputs_of(canvas, box, *draft.form, own);
  for (std::size_t index = 0; index < node.items.size(); ++index) {
    const Item& item = node.items[index];
    const PortMapping mapping{
        *draft.items[index], draft.form->multiports[item.multiport], item.triggers, draft.place,
        fmt::format("{} · ", item.id.empty() ? std::to_string(index + 1) : item.id)};
    connect_inputs_of(canvas, box, *draft.form, mapping);
    connect_triggers_of(canvas, id, mapping);
  }
  connect_triggers_of(canvas, id, own);
  if (node.traits.fails) {
    connect_failure(canvas, id, {box});
  }
}

}  // namespace

void add_node_boxes(Canvas& canvas, const std::vector<NodeId>& nodes) {
  for (const NodeId id : nodes) {
    const Node& node = canvas.program.nodes[id];
    if (node.kind == NodeKind::Let) {
      continue;
    }
    const Draft& draft = canvas.written.analysis.drafts[id];
    Box box = describe_node(node, draft);
    if (draft.place.state != none && canvas.program.states[draft.place.state].behaviour == id) {
      const std::uint32_t state = canvas.box_of_state.at(draft.place.state);
      canvas.diagram.boxes[state].type = box.type;
      canvas.box_of_node[id] = state;
      continue;
    }
    if (node.parent == none || draft.tree->find("id") != nullptr) {
      box.title = node.name.substr(draft.place.unit->name_prefix.size());
    } else if (const auto item = canvas.written.analysis.lets.find(id);
               item != canvas.written.analysis.lets.end()) {
      box.title = item->second.name;
    }
    canvas.box_of_node[id] = canvas.add_box(std::move(box), node.span, draft.place);
  }
}

void connect_nodes(Canvas& canvas, const std::vector<NodeId>& nodes) {
  for (const NodeId id : nodes) {
    find_catcher(canvas, id);
    if (canvas.program.nodes[id].kind != NodeKind::Let) {
      connect_node(canvas, id);
    }
  }
}

void connect_outputs(Canvas& canvas) {
  const Tree* outputs = canvas.unit.blueprint->body->find("outputs");
  for (std::size_t index = 0; outputs != nullptr && index < outputs->entries.size(); ++index) {
    const Entry& output = outputs->entries[index];
    if (!is_annotation(output)) {
      const std::uint32_t box = canvas.add_box(
          {.kind = Box::Kind::Output, .title = output.key, .type = "output"}, output.key_span);
      canvas.connect_value(output.value, std::nullopt,
                           {canvas.add_row(box, {.value = written_text(output.value)})});
    }
  }
}

}  // namespace gsg::compiler::drawing
