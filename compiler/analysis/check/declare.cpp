#include "compiler/analysis/check/declare.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "compiler/analysis/check/activations.hpp"
#include "compiler/analysis/check/codes.hpp"
#include "compiler/analysis/check/globals.hpp"
#include "compiler/analysis/check/lets.hpp"
#include "compiler/analysis/check/naming_ports.hpp"
#include "compiler/analysis/check/save_keys.hpp"
#include "compiler/analysis/check/settings.hpp"
#include "compiler/analysis/check/short_steps.hpp"
#include "compiler/analysis/check/variables.hpp"
#include "gsg/keys.hpp"

namespace gsg::compiler::checking {
namespace {

/// A node as it is written, before anything is made of it.
struct WrittenNode {
  const Tree* tree = nullptr;
  const NodeForm* form = nullptr;
  /// If it is a short step, what `tree` was written out from.
  const LongForm* long_form = nullptr;
  /// Empty for an inline node without one.
  std::string_view id;
  Span span;
  Span id_span;
  /// Its name if it has no id.
  std::string position;
  StepListId parent = none;
  /// The keys that it may have because of where it is written.
  std::vector<std::string_view> other_keys;
};

NodeId declare_node(Checker& checker, const WrittenNode& written, const Owner& owner);

StepListId add_step_list(Checker& checker, ListRole role, const Place& place) {
  checker.program.step_lists.push_back({.role = role, .owner = place.node, .state = place.state});
  return static_cast<StepListId>(checker.program.step_lists.size() - 1);
}

/// YAML reads an assignment that holds ': ' as a mapping, whose key is its first part.
std::string explain_missing_type(const Tree& node) {
  const std::string key = node.entries.empty() ? "" : node.entries.front().key;
  if (!expression::is_assignment(key)) {
    return "this node needs a 'type', as in 'type: Log'" + advise_on_short_step(node);
  }
  if (key.find('?') < key.find_first_of("'\"")) {
    return "there is no 'condition ? a : b'; write select(condition, a, b)";
  }
  return "YAML splits this assignment at its ': '; put the whole step in quotes, of the other kind "
         "than those within it";
}

const NodeForm* find_written_form(Checker& checker, const Unit& unit, const Tree& node,
                                  const Entry* named) {
  const Span span = named != nullptr ? named->key_span : node.span;
  if (!expect_mapping(node, "a node", checker.diagnostics)) {
    return nullptr;
  }
  if (node.find("type") == nullptr) {
    checker.report(codes::unknown_node_type, span, explain_missing_type(node));
    return nullptr;
  }
  const NodeForm* form = find_form(checker, unit, node, named);
  if (form != nullptr && form->family == Family::Behaviour) {
    checker.report(codes::wrong_topology, node.find("type")->span,
                   fmt::format("{} is the behaviour of a state; write it as the 'type' of one",
                               form->own.name));
    return nullptr;
  }
  return form;
}

/// Gives a node's tree and form, whether it is written in full or as a short step.
WrittenNode read_written_node(Checker& checker, const Unit& unit, const Tree& tree,
                              const Entry* named) {
  if (!is_short_step(tree)) {
    return {.tree = &tree, .form = find_written_form(checker, unit, tree, named)};
  }
  const LongForm& step = long_form_of(checker, tree);
  return {
      .tree = &step.node, .form = find_form_of_short_step(checker, unit, step), .long_form = &step};
}

NodeId declare_inline_node(Checker& checker, const Tree& tree, const Owner& owner,
                           std::string position, StepListId list) {
  WrittenNode written = read_written_node(checker, *owner.place.unit, tree, nullptr);
  if (written.form != nullptr && written.form->pins.empty()) {
    checker.report(codes::bad_step, tree.find("type")->span,
                   fmt::format("{} has no pin to trigger, so it can't be a step; write it under "
                               "'nodes'",
                               written.form->own.name));
    written.form = nullptr;
  }
  const Tree* id = tree.find("id");
  written.id = read_name(id, "id", checker.diagnostics);
  written.span = tree.span;
  written.id_span = id != nullptr ? id->span : tree.span;
  written.position = std::move(position);
  written.parent = list;
  written.other_keys = key_names(Mapping::InlineNode);
  return declare_node(checker, written, owner);
}

/// The trigger that takes the steps after an inline node, or `none` if they stay where they are.
StepListId trigger_for_rest(const CheckedProgram& program, const Node& node) {
  const StepListId main = main_trigger(node);
  // A host node that ends through one of its items, as a choice does, has no one main way out.
  const auto is_exit = [](const Item& item) { return !item.triggers.empty(); };
  const bool ends_through_items =
      node.kind == NodeKind::Host && std::ranges::any_of(node.items, is_exit);
  return main == none || ends_through_items || !program.step_lists[main].steps.empty() ? none
                                                                                       : main;
}

/// Adds one step to a list, and gives the list to which the step after it belongs. A `let` adds
/// itself to what is in sight at the owner's place.
StepListId declare_step(Checker& checker, const Tree& step, Owner& owner, std::string position,
                        StepListId list) {
  std::vector<StepList>& lists = checker.program.step_lists;
  if (step.is_scalar() && !expression::name_of_let(step.text).empty()) {
    const NodeId let = declare_let(checker, step, owner, std::move(position), list);
    lists[list].steps.push_back({.kind = StepKind::Inline, .span = step.span, .node = let});
    owner.place.let = let;
    return main_trigger(checker.program.nodes[let]);
  }
  if (step.is_scalar()) {
    owner.place.position = static_cast<NodeId>(checker.program.nodes.size());
    checker.steps.push_back({&step, owner.place, list, lists[list].steps.size()});
    lists[list].steps.push_back({.span = step.span});
    outline_step(checker, step, owner);
    return list;
  }
  if (!step.is_mapping()) {
    checker.report(codes::bad_step, step.span,
                   "a step is an assignment, a node's id or pin, or a node such as "
                   "'{type: Wait, Duration: 1}'");
    return list;
  }
  const NodeId node = declare_inline_node(checker, step, owner, std::move(position), list);
  lists[list].steps.push_back({.kind = StepKind::Inline, .span = step.span, .node = node});
  const StepListId rest = trigger_for_rest(checker.program, checker.program.nodes[node]);
  return rest != none ? rest : list;
}

/// Gives the place after the last step.
Place declare_steps(Checker& checker, const Tree& steps, Owner owner, std::string_view key,
                    StepListId list) {
  owner.slot = key;
  if (!steps.is_list() && !steps.is_null()) {
    declare_step(checker, steps, owner, fmt::format("{}.{}[0]", owner.name, key), list);
  }
  NodeId taker = none;
  for (std::size_t i = 0; i < steps.items.size(); ++i) {
    if (taker != none) {
      checker.program.nodes[taker].took_rest = true;
    }
    const StepListId next = declare_step(checker, steps.items[i], owner,
                                         fmt::format("{}.{}[{}]", owner.name, key, i), list);
    taker = next != list ? checker.program.step_lists[next].owner : none;
    list = next;
  }
  return owner.place;
}

/// Declares the nodes within something that was reported, so that their ids are still known.
void salvage_nodes(Checker& checker, const Tree& tree, const Owner& owner) {
  if (tree.find("type") != nullptr || is_short_step(tree)) {
    const StepListId list = add_step_list(checker, ListRole::Spawned, owner.place);
    declare_inline_node(checker, tree, owner, owner.name, list);
    return;
  }
  for (const Tree& item : tree.items) {
    salvage_nodes(checker, item, owner);
  }
  for (const Entry& entry : tree.entries) {
    if (!is_annotation(entry)) {
      salvage_nodes(checker, entry.value, owner);
    }
  }
}

std::vector<Trigger> add_triggers(Checker& checker, const PortGroup& ports, const Place& place) {
  std::vector<Trigger> triggers;
  triggers.reserve(ports.triggers.size());
  for (const TriggerPort& trigger : ports.triggers) {
    triggers.push_back({std::string(trigger.name), add_step_list(checker, trigger.role, place)});
  }
  return triggers;
}

std::vector<Input> unread_inputs(const PortGroup& ports) {
  std::vector<Input> inputs;
  inputs.reserve(ports.inputs.size());
  for (const InputPort& input : ports.inputs) {
    inputs.push_back({std::string(input.name)});
  }
  return inputs;
}

/// The cases of Together and Race differ only in their steps, so each is known by its first wait.
std::string item_digest(const Checker& checker, const Tree& item, const PortGroup& ports,
                        NodeId first_inside) {
  std::string digest = content_digest(item, ports);
  for (NodeId id = first_inside; ports.inputs.empty() && id < checker.drafts.size(); ++id) {
    const NodeForm* form = checker.drafts[id].form;
    if (form != nullptr && (form->traits.waits || form->kind == NodeKind::Use)) {
      return wording_digest(digest + content_digest(*checker.drafts[id].tree, form->own));
    }
  }
  return digest;
}

void declare_item(Checker& checker, const Tree& tree, std::uint32_t multiport, const Owner& owner,
                  KeyCounts& key_counts) {
  const NodeId id = owner.place.node;
  const PortGroup& ports = checker.drafts[id].form->multiports[multiport];
  const std::string what = fmt::format("an item of '{}'", ports.name);
  if (!expect_mapping(tree, what, checker.diagnostics)) {
    return;
  }
  if (tree.find("type") != nullptr && !ports.triggers.empty()) {
    checker.report(codes::bad_step, tree.span,
                   fmt::format("{} holds its steps under '{}', as in {{{}: {{type: ...}}}}", what,
                               ports.triggers.front().name, ports.triggers.front().name));
    checker.drafts[id].has_unknown_keys = true;
    salvage_nodes(checker, tree, owner);
    return;
  }
  if (!expect_keys(tree, ports.keys, what, checker.diagnostics)) {
    checker.drafts[id].has_unknown_keys = true;
  }
  Item item{.id = std::string(read_name(tree.find("id"), "id", checker.diagnostics)),
            .multiport = multiport,
            .once = read_flag(tree, "once", checker.diagnostics),
            .inputs = unread_inputs(ports),
            .triggers = add_triggers(checker, ports, owner.place)};
  Owner inside = owner;
  inside.element = item.element = outline_item(checker, tree, ports, item.id, owner);
  const auto first_inside = static_cast<NodeId>(checker.drafts.size());
  for (const Entry& entry : tree.entries) {
    const auto trigger = std::ranges::find(item.triggers, entry.key, &Trigger::name);
    if (trigger != item.triggers.end()) {
      declare_steps(checker, entry.value, inside, entry.key, trigger->steps);
    } else if (!is_annotation(entry) && std::ranges::count(ports.keys, entry.key) == 0) {
      salvage_nodes(checker, entry.value, owner);
    }
  }
  if (!item.id.empty() && !twin_suffix(key_counts, item.id).empty()) {
    checker.report(codes::name_taken, tree.find("id")->span,
                   fmt::format("another item of this node has the id '{}'", item.id));
  }
  item.key = item.id;
  if (item.id.empty() || is_tag(item.id)) {
    item.key = item_digest(checker, tree, ports, first_inside);
    item.key += twin_suffix(key_counts, item.key);
  }
  Node& node = checker.program.nodes[id];
  for (const Output& output : ports.outputs) {
    node.outputs.push_back(
        {(item.id.empty() ? item.key : item.id) + "_" + output.name, output.type});
  }
  node.items.push_back(std::move(item));
  checker.drafts[id].items.push_back(&tree);
}

/// Declares the steps and items of a node, as written.
void declare_contents(Checker& checker, const WrittenNode& written, const Owner& self) {
  const NodeForm* form = written.form;
  KeyCounts key_counts;
  for (const Entry& entry : written.tree->entries) {
    if (is_annotation(entry) || std::ranges::count(written.other_keys, entry.key) > 0) {
      continue;
    }
    if (form == nullptr || std::ranges::count(form->own.keys, entry.key) == 0) {
      salvage_nodes(checker, entry.value, self);
      continue;
    }
    const StepListId list = find_trigger(checker.program.nodes[self.place.node], entry.key);
    if (list != none) {
      declare_steps(checker, entry.value, self, entry.key, list);
    }
    const auto multiport = std::ranges::find(form->multiports, entry.key, &PortGroup::name);
    if (multiport == form->multiports.end() ||
        !expect_list(entry.value, fmt::format("'{}'", entry.key), checker.diagnostics)) {
      continue;
    }
    Owner item_owner = self;
    item_owner.slot = entry.key;
    for (std::size_t i = 0; i < entry.value.items.size(); ++i) {
      item_owner.name = fmt::format("{}.{}[{}]", self.name, entry.key, i);
      declare_item(checker, entry.value.items[i],
                   static_cast<std::uint32_t>(multiport - form->multiports.begin()), item_owner,
                   key_counts);
    }
  }
}

void declare_short_contents(Checker& checker, const LongForm& step, Owner self) {
  const NodeId id = self.place.node;
  if (!step.item.empty()) {
    declare_loop_item(checker, id, step.item, step.item_span);
    self.place.let = id;
  }
  for (const Entry& entry : step.written->entries) {
    const std::string_view trigger = trigger_of_short_key(entry.key);
    if (const StepListId list = find_trigger(checker.program.nodes[id], trigger); list != none) {
      declare_steps(checker, entry.value, self, trigger, list);
    } else if (!is_annotation(entry)) {
      salvage_nodes(checker, entry.value, self);
    }
  }
}

bool is_behaviour(const WrittenNode& written) {
  return written.form != nullptr && written.form->family == Family::Behaviour;
}

bool is_keyed_by_id(const WrittenNode& written) {
  return !written.id.empty() && !(written.parent != none && is_tag(written.id));
}

/// A node with its name and keys.
Node identify_node(Checker& checker, const WrittenNode& written, const Owner& owner,
                   std::string_view was) {
  const Unit& unit = *owner.place.unit;
  Node node{.span = written.span, .parent = written.parent};
  node.name = written.id.empty() ? written.position : unit.name_prefix + std::string(written.id);
  if (is_behaviour(written)) {
    node.key = fmt::format("{}#{}", owner.key, written.form->own.name);
    node.was = owner.was.empty() ? "" : fmt::format("{}#{}", owner.was, written.form->own.name);
  } else if (is_keyed_by_id(written)) {
    node.key = unit.key_prefix + std::string(written.id);
    node.was = unit.was_prefix + std::string(was.empty() ? written.id : was);
  } else if (written.form != nullptr) {
    const std::string own = fmt::format("#{}-{}", written.form->own.name,
                                        content_digest(*written.tree, written.form->own));
    node.key = owner.key + own;
    node.was = owner.was.empty() ? "" : owner.was + own;
  }
  const std::string suffix = twin_suffix(checker.key_counts, node.key);
  node.was = node.was.empty() || node.was == node.key ? "" : node.was + suffix;
  node.key += suffix;
  if (!is_keyed_by_id(written) && !was.empty()) {
    node.was = unit.was_prefix + std::string(was);
  }
  return node;
}

/// The host can send an event with fields of any name, but here they are keys beside the node's
/// own.
void refuse_fields_named_as_keys(Checker& checker, const WrittenNode& written, const Event& event) {
  constexpr std::array<std::string_view, 7> own_keys{"type", "id",    "when",  "once",
                                                     "was",  "Event", "Output"};
  const std::string_view first_input = written.form->kind == NodeKind::Tell ? "To" : "Delay";
  for (const Port& field : event.fields) {
    if (std::ranges::count(own_keys, field.name) > 0 || field.name == first_input) {
      checker.diagnostics.report(
          codes::name_taken, written.span,
          fmt::format("a graph can't send '{}', since its field '{}' is named like a key of this "
                      "node; rename the field",
                      event.name, field.name));
    }
  }
}

void add_ports(Checker& checker, const WrittenNode& written, Node& node, Draft& draft) {
  const NodeForm& form = *written.form;
  node.kind = form.kind;
  node.is_flow = form.family == Family::Flow;
  node.traits = form.traits;
  const bool is_asked = form.kind == NodeKind::Host || form.traits.world_role != WorldRole::None;
  node.node_type = is_asked ? form.index : none;
  node.event = form.event;
  node.pins = form.pins;
  node.outputs = form.own.outputs;
  if (form.family != Family::UsedDataflow) {
    node.inputs = unread_inputs(form.own);
  }
  if (form.family == Family::Flow) {
    node.once = read_flag(*written.tree, "once", checker.diagnostics);
  }
  if (form.event != none && form.traits.event_fields == EventFields::Inputs) {
    refuse_fields_named_as_keys(checker, written, checker.program.events[form.event]);
  }
  // Without its event, nobody can tell which fields a node has.
  draft.is_broken = form.lacks_event();
  const bool has_unknown_fields =
      draft.is_broken && form.traits.event_fields == EventFields::Inputs;
  // The keys of a function node are checked when it is parsed.
  if (form.family != Family::Function && !has_unknown_fields) {
    std::vector<std::string_view> known = form.own.keys;
    known.insert(known.end(), written.other_keys.begin(), written.other_keys.end());
    draft.has_unknown_keys = !expect_keys(
        *written.tree, known, fmt::format("this {} node", form.own.name), checker.diagnostics);
  }
}

/// Each input of a used dataflow graph is a node of its own, so that the graph can feed back into
/// one through a Previous.
void connect_inputs(Checker& checker, NodeId use, Unit& copy) {
  const std::vector<Variable>& inputs = copy.blueprint->inputs;
  for (std::uint32_t index = 0; index < inputs.size(); ++index) {
    const Variable& input = inputs[index];
    const Draft& user = checker.drafts[use];
    const std::string key = copy.key_prefix + input.name;
    const NodeId id = checker.add_node(
        {.kind = NodeKind::Data,
         .name = copy.name_prefix + input.name,
         .key = key + twin_suffix(checker.key_counts, key),
         .span = checker.program.nodes[use].span,
         .outputs = {{"Result", input.type}}},
        {.tree = user.tree, .form = user.form, .place = user.place, .connected_input = index});
    checker.add_name(copy, input.name, {Meaning::ConnectedInput, id}, input.span);
  }
}

void declare_copy(Checker& checker, NodeId use) {
  Draft& draft = checker.drafts[use];
  Node& node = checker.program.nodes[use];
  Unit& copy =
      checker.units.emplace_back(Unit{.blueprint = draft.form->used,
                                      .graph = node.graph,
                                      .element = node.element,
                                      .name_prefix = node.name + "/",
                                      .key_prefix = node.key + "/",
                                      .was_prefix = (node.was.empty() ? node.key : node.was) + "/",
                                      .activation = node.activation});
  draft.copy = &copy;
  if (node.kind == NodeKind::Use) {
    copy.graph = node.target = static_cast<GraphId>(checker.program.graphs.size());
    checker.program.graphs.push_back(
        {.span = copy.blueprint->span, .use = use, .inputs = add_input_variables(checker, copy)});
  } else {
    connect_inputs(checker, use, copy);
  }
  add_unit_variables(checker, copy);
  declare_nodes(checker, copy);
}

/// A choice that leaves out its `if_empty` trigger asks the host even with nothing to offer, so it
/// is as if the type had no such trigger.
void settle_empty_trigger(const System& system, const Tree& written, Node& node) {
  if (node.kind == NodeKind::Host && system.node_types[node.node_type].has_empty_trigger) {
    node.has_empty_trigger = written.find(node.triggers.back().name) != nullptr;
    node.triggers.resize(node.triggers.size() - (node.has_empty_trigger ? 0 : 1));
  }
}

/// Adds the node with nothing in it yet, and gives it as the owner of what is.
Owner add_empty_node(Checker& checker, const WrittenNode& written, const Owner& owner) {
  // The `was` beside a state's behaviour is the state's own.
  const std::vector<std::string> was =
      is_behaviour(written) ? std::vector<std::string>()
                            : names_setting(*written.tree, "was", checker.diagnostics);
  Node node = identify_node(checker, written, owner, was.empty() ? "" : was.front());
  Draft draft{.tree = written.tree, .form = written.form, .place = owner.place, .is_broken = true};
  if (written.form != nullptr) {
    add_ports(checker, written, node, draft);
  }
  const bool keys_others = is_keyed_by_id(written);
  Owner self{.name = node.name,
             .key = keys_others ? node.key : owner.key,
             .was = keys_others ? node.was : owner.was};
  const NodeId id = checker.add_node(std::move(node), std::move(draft));
  self.place = checker.drafts[id].place;
  outline_node(checker, id, written.id, owner, was);
  // What is written in a node that was reported still needs some parent.
  const ElementId element = checker.program.nodes[id].element;
  self.element = element != none ? element : owner.element;
  if (!written.id.empty()) {
    checker.add_name(*owner.place.unit, written.id, {Meaning::Node, id}, written.id_span);
  }
  if (written.form != nullptr) {
    checker.program.nodes[id].triggers = add_triggers(checker, written.form->own, self.place);
    settle_empty_trigger(checker.program.system, *written.tree, checker.program.nodes[id]);
    read_naming_ports(checker, id);
    if (written.form->kind == NodeKind::Spawn) {
      self.place.spawn = id;
    }
    if (const ActivationId activation = declare_activation(checker, id); activation != none) {
      self.place.own_activation = activation;
    }
  }
  return self;
}

NodeId declare_node(Checker& checker, const WrittenNode& written, const Owner& owner) {
  const Owner self = add_empty_node(checker, written, owner);
  if (written.form != nullptr && written.form->used != nullptr) {
    declare_copy(checker, self.place.node);
  }
  if (written.long_form != nullptr) {
    declare_short_contents(checker, *written.long_form, self);
  } else {
    declare_contents(checker, written, self);
  }
  return self.place.node;
}

}  // namespace

void declare_nodes(Checker& checker, Unit& unit) {
  const std::vector<const Entry*> entries =
      declarations_in(unit.blueprint->body->find("nodes"), "'nodes'", checker.diagnostics);
  // Rehashing a table that has outgrown the cache is slow.
  unit.names.reserve(unit.names.size() + entries.size());
  if (checker.key_counts.empty()) {
    checker.key_counts.reserve(entries.size());
    // Nodes are large, so moving them is slow too. Unused room for inline ones costs only
    // addresses.
    checker.program.nodes.reserve(2 * entries.size());
  }
  for (const Entry* entry : entries) {
    WrittenNode written = read_written_node(checker, unit, entry->value, entry);
    written.id = entry->key;
    written.span = written.id_span = entry->key_span;
    declare_node(checker, written, {.place = {.unit = &unit}, .element = unit.element});
  }
}

StepListId declare_state_steps(Checker& checker, const Tree& steps, const Owner& owner,
                               std::string_view key, ListRole role) {
  const StepListId list = add_step_list(checker, role, owner.place);
  declare_steps(checker, steps, owner, key, list);
  return list;
}

Place declare_function_body(Checker& checker, Unit& unit, const Entry& function,
                            const std::string& name) {
  static const NodeForm form{.kind = NodeKind::Function, .own = {.name = "function"}};
  const Tree* steps = function.value.find("steps");
  const NodeId id = checker.add_node(
      {.kind = form.kind,
       .is_flow = steps != nullptr,
       .traits = {.holds_state = true},
       .name = name,
       .key = unit.key_prefix + twin_suffix(checker.key_counts, unit.key_prefix),
       .span = function.key_span},
      {.tree = &function.value, .form = &form, .place = {.unit = &unit}, .is_defined = true});
  if (steps != nullptr) {
    const Owner owner{.place = checker.drafts[id].place, .name = name, .key = unit.key_prefix};
    const StepListId list = add_step_list(checker, ListRole::Final, owner.place);
    checker.program.nodes[id].triggers = {{"Output", list}};
    return declare_steps(checker, *steps, owner, "steps", list);
  }
  return checker.drafts[id].place;
}

NodeId declare_behaviour(Checker& checker, const Tree& state, const Owner& owner,
                         const std::vector<std::string_view>& state_keys) {
  const NodeForm* form = find_form(checker, *owner.place.unit, state);
  if (form != nullptr && form->family != Family::Behaviour) {
    checker.report(codes::wrong_topology, state.find("type")->span,
                   fmt::format("a state's 'type' must be of the kind 'state', and in the system "
                               "'{}' {} is not; write it as a step under 'enter' or 'tick'",
                               checker.program.system.id, form->own.name));
    form = nullptr;
  }
  const Tree* id = state.find("id");
  const Span span = checker.program.states[owner.place.state].span;
  WrittenNode written{.tree = &state,
                      .form = form,
                      .id = read_name(id, "id", checker.diagnostics),
                      .span = span,
                      .id_span = id != nullptr ? id->span : span,
                      .position = owner.name,
                      .other_keys = state_keys};
  std::ranges::copy(key_names(Mapping::InlineNode), std::back_inserter(written.other_keys));
  Owner typed = owner;
  typed.slot = "type";
  return declare_node(checker, written, typed);
}

}  // namespace gsg::compiler::checking
