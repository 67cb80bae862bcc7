#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "compiler/ide/edit/declarations.hpp"
#include "compiler/ide/edit/names.hpp"
#include "compiler/ide/edit/operations.hpp"
#include "compiler/ide/edit/positions.hpp"
#include "compiler/ide/edit/short_forms.hpp"
#include "compiler/ide/edit/starting_values.hpp"
#include "compiler/ide/edit/values.hpp"
#include "compiler/ide/edit/wiring.hpp"
#include "compiler/import/kit/expressions.hpp"

namespace gsg::compiler::ide::edit {
namespace {

/// A node that has only its type, and the event that decides its other ports.
Piece bare_node(Editing& editing, const std::string& type, const Piece& values) {
  Piece node = new_mapping();
  set_entry(node, "type", plain(type));
  if (!values.text_of("Event").empty()) {
    set_entry(node, "Event", plain(values.text_of("Event")));
  }
  editing.learn_types_in(node);
  const Ports* ports = editing.vocabulary().ports_of(node);
  if (!editing.vocabulary().has_system()) {
    throw Refusal{"This file's 'system' is missing or can't be loaded. Put that right first."};
  }
  if (ports == nullptr) {
    throw Refusal{fmt::format("This graph's system has no node type '{}'.", type)};
  }
  const InputFacts* event = ports->find_input("Event");
  const std::vector<std::string_view> events = editing.vocabulary().events();
  if (event != nullptr && event->form == PortForm::Event && node.find("Event") == nullptr &&
      !events.empty()) {
    // The newest event is the likeliest to be wanted.
    set_entry(node, "Event", plain(events.back()));
    editing.learn_types_in(node);
  }
  return node;
}

void add_new_item(Editing& editing, const Slot& slot, const Piece& values, bool is_made) {
  const Spot list = editing.locate(slot.parent);
  if (list.role != Role::Items) {
    throw Refusal{"This node has no such list of cases or options."};
  }
  const std::size_t count = list.piece != nullptr ? list.piece->members.size() : 0;
  const Path path = slot.parent / std::min(slot.index, count);
  Piece& item = editing.insert(slot, new_mapping());
  if (is_made) {
    editing.mark_as_made(item);
  }
  write_values(editing, path, values);
  fill_required_inputs(editing, path);
  const Spot spot = editing.find(path);
  if (spot.piece->members.empty() && !spot.ports->triggers.empty()) {
    set_entry(*spot.piece, spot.ports->triggers.front(), new_list()).wish = Wish::Lines;
    spot.piece->wish = Wish::Lines;
  }
}

/// Gives a new node its values, and whatever else it must have.
void finish_node(Editing& editing, const Path& path, const Piece& values) {
  write_values(editing, path, values);
  fill_required_inputs(editing, path);
  const Spot node = editing.find(path);
  if (node.ports == nullptr) {
    throw Refusal{"A new node's values can't give it another type."};
  }
  for (const Ports& list : node.ports->lists) {
    // Cases with nothing to choose them by only make sense in twos.
    const bool has_inputs = std::ranges::any_of(list.inputs, &InputFacts::is_required);
    const bool is_given = values.find(list.name) != nullptr;
    for (int count = is_given ? 0 : has_inputs ? 1 : 2; count > 0; --count) {
      add_new_item(editing, {path / std::string(list.name)}, {}, false);
    }
  }
}

std::string assignment_text(Editing& editing, const Spot& trigger, const Request& step) {
  const std::string name = step.text("variable");
  const std::string operation = step.text_or("operator", "=");
  std::string value = operation == "=" ? "0" : "1";
  for (const Variable* variable : editing.vocabulary().values_in(name_of_graph(trigger))) {
    if (variable->name == name && operation == "=") {
      value = variable->type.kind == TypeKind::Bool
                  ? "true"
                  : plain_code_of(variable->type, editing.vocabulary().system());
    }
  }
  // What is assigned may be a part of a variable, such as `spot.x`.
  const bool is_part = name.find_first_of(".[") != std::string::npos;
  return fmt::format("{} {} {}", is_part ? name : import::name_in_expression(name), operation,
                     step.text_or("value", value));
}

/// The declarations of a function's inputs, whether the graph, its container or the system has it.
Piece inputs_of_function(Editing& editing, const Spot& graph, std::string_view name) {
  for (const Piece* owner : {graph.piece, &editing.root()}) {
    const Piece* functions = owner->find("functions");
    if (const Piece* function = functions != nullptr ? functions->find(name) : nullptr) {
      return function->find("inputs") != nullptr ? unwritten(*function->find("inputs")) : Piece();
    }
  }
  for (const Entry& function : editing.vocabulary().system().functions) {
    if (function.key == name && function.value.find("inputs") != nullptr) {
      return piece_from(*function.value.find("inputs"));
    }
  }
  return {};
}

/// A call that gives no inputs gets a plain value for each.
std::string call_text(Editing& editing, const Spot& trigger, const Request& step) {
  const std::string name = step.text("function");
  const System& system = editing.vocabulary().system();
  const Piece given = step.value("inputs");
  std::vector<std::string> inputs;
  std::ranges::transform(given.members, std::back_inserter(inputs), &Piece::text);
  const Piece declared =
      inputs.empty() ? inputs_of_function(editing, trigger.graph(), name) : Piece();
  for (const Piece& input : declared.members) {
    if (!is_aside(input)) {
      const std::optional<Type> type = type_of_field(input, system);
      inputs.push_back(plain_code_of(type.value_or(int_type), system));
    }
  }
  return import::call_of(import::name_in_expression(name), inputs).text;
}

std::string statement_text(Editing& editing, const Spot& trigger, const Request& step) {
  const std::string kind = step.text("kind");
  if (kind == "assign") {
    return assignment_text(editing, trigger, step);
  }
  if (kind == "call") {
    return call_text(editing, trigger, step);
  }
  if (kind != "let") {
    throw Refusal{fmt::format("There is no kind of step '{}'.", kind)};
  }
  const std::string name = step.text_or("name", fresh_name(editing, trigger.graph(), "", "value"));
  return fmt::format("let {} = {}", import::name_in_expression(name), step.text_or("value", "0"));
}

/// Moves the keys of the file's one graph under `graphs`. What the host sees stays shared.
void make_container(Editing& editing) {
  Piece& root = editing.root();
  Piece main = new_mapping(Wish::LinesAlways);
  Piece graphs = new_mapping(Wish::LinesAlways);
  std::size_t place = nowhere;
  for (std::size_t index = root.members.size(); index-- > 0;) {
    const std::string& key = root.members[index].key;
    // A function may read the graph's nodes and states, which the container can't see.
    const bool is_shared =
        std::ranges::count(key_names(Mapping::ContainerFile), key) > 0 && key != "functions";
    if (!is_shared && !is_aside(root.members[index])) {
      put(main, take(root, index), 0);
      place = index;
    }
  }
  set_entry(graphs, "main", std::move(main));
  place = std::min(place, root.index_of("editor"));
  set_entry(root, "graphs", std::move(graphs), place);
  for (const std::string_view section : {"nodes", "states", "cards"}) {
    move_placements(root, {std::string(section)}, {"graphs", "main", std::string(section)});
  }
}

}  // namespace

void add_node(Editing& editing, const Request& request) {
  const Piece values = request.value("values");
  Piece node = bare_node(editing, request.text("type"), values);
  const Spot graph = editing.find(request.path("graph"), Role::Graph, "a graph");
  if (graph.piece->find("graphs") != nullptr || graph.piece->find("extends") != nullptr) {
    throw Refusal{
        "Nodes go in one of a container's graphs, or in the graph that a variant extends."};
  }
  const bool hears_event = node.text_of("type") == "OnEvent" && node.find("Event") != nullptr;
  node.key =
      fresh_name(editing, graph, request.text_or("id", ""),
                 hears_event ? fmt::format("on_{}", import::identifier_from(node.text_of("Event")))
                             : node.text_of("type"));
  const Path path = graph.path() / "nodes" / node.key;
  editing.mark_as_made(editing.insert({graph.path() / "nodes"}, std::move(node)));
  if (request.has("reads")) {
    const Request source = request.part("reads").part("source");
    wire_input(editing, path / request.part("reads").text("input"), source.path("thing"),
               source.text_or("output", ""), false);
  }
  finish_node(editing, path, values);
  if (request.has("from")) {
    wire_trigger(editing, request.slot("from"), path, "");
  }
  if (request.has("feeds")) {
    wire_input(editing, request.part("feeds").path("input"), path,
               request.part("feeds").text_or("output", ""), true);
  }
  place_at(editing.root(), layout_keys_of(editing.find(path)), request.point("at"));
}

void add_step(Editing& editing, const Request& request) {
  const Slot slot = request.slot("to");
  const Request step = request.part("step");
  const Piece values = step.value("values");
  const bool is_node = step.text("kind") == "node";
  Piece node = is_node ? bare_node(editing, step.text("type"), values) : Piece();
  const Spot trigger = editing.locate(slot.parent);
  if (trigger.role != Role::Steps) {
    throw Refusal{"A step can only go under a trigger."};
  }
  if (!is_node) {
    editing.mark_as_made(editing.insert(slot, plain(statement_text(editing, trigger, step))));
    return;
  }
  const checking::NodeForm& form = *editing.vocabulary().ports_of(node)->form;
  if (form.pins.empty()) {
    throw Refusal{fmt::format("{} can't be a step, since no trigger starts it. Add it as a card.",
                              form.own.name)};
  }
  const std::string item =
      fresh_name(editing, trigger.graph(), "", step.text("type") == "For" ? "i" : "item");
  const std::size_t tag = editing.mark_as_made(editing.insert(slot, std::move(node))).tag;
  const Path path = editing.find_tagged({tag}).front().path();
  finish_node(editing, path, values);
  if (form.built_in != nullptr) {
    shorten(*editing.find(path).piece, item);
  }
}

void add_item(Editing& editing, const Request& request) {
  add_new_item(editing, request.slot("to"), request.value("values"), true);
}

void add_graph(Editing& editing, const Request& request) {
  const Topology topology = editing.vocabulary().system().topology;
  if (editing.root().find("system") == nullptr || topology == Topology::Dataflow) {
    throw Refusal{"Only a file of flow graphs or state machines can hold several."};
  }
  if (editing.root().find("graphs") == nullptr) {
    make_container(editing);
  }
  NameSet taken = keys_in(editing.root().find("graphs"));
  Piece graph = starting_graph(topology);
  graph.key = claim_name(request.text_or("id", "graph"), taken);
  editing.mark_as_made(editing.insert({{"graphs"}}, std::move(graph)));
}

}  // namespace gsg::compiler::ide::edit
