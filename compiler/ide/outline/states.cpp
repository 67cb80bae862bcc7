// States and layers as boxes within one another, with their transitions.

#include <algorithm>
#include <iterator>
#include <utility>

#include "compiler/analysis/check/settings.hpp"
#include "compiler/analysis/check/targets.hpp"
#include "compiler/ide/diagram/written.hpp"
#include "compiler/ide/outline/outliner.hpp"

namespace gsg::compiler::outlining {
namespace {

Json outline_children(Outliner& outliner, const Tree& parent, const Site& site,
                      const std::string& prefix);

Json paths_of_targets(const Outliner& outliner, const std::vector<Target>& targets) {
  Json paths = Json::array();
  for (const Target& target : targets) {
    if (target.state != none) {
      paths.push_back(path_json(outliner.meanings.path_of_target(outliner.unit, target)));
    }
  }
  return paths;
}

/// The keys that say when a transition fires are its fields, and the rest are its settings.
Json outline_transition(Outliner& outliner, const Tree& written, Mapping mapping, Site site) {
  const Meanings& meanings = outliner.meanings;
  const checking::WrittenTransition* found = meanings.transition_at(written);
  site.place = found != nullptr ? &found->place : site.place;
  const FieldPorts& keys = outliner.settings_of({mapping});
  const BlockShape shape{.settings = &keys, .triggers = {{"do", "Steps that run on the way."}}};
  Json transition = outline_block(outliner, shape, written, written, site);
  Json settings = std::exchange(transition["settings"], Json::array());
  Json unknown = std::exchange(transition["fields"], Json::array());
  for (const std::string_view name : {"event", "when", "after", "priority"}) {
    if (const auto key = std::ranges::find(keys, name, &FieldPort::name); key != keys.end()) {
      transition["fields"].push_back(std::exchange(settings[key - keys.begin()], Json()));
    }
  }
  std::ranges::move(unknown, std::back_inserter(transition["fields"]));
  std::erase(settings.get_ref<Json::array_t&>(), Json());
  transition["settings"] = std::move(settings);
  transition["label"] = drawing::written_conditions(written);
  transition["targets"] = Json::array();
  if (found != nullptr) {
    const State& state = meanings.program.states[found->place.state];
    const Transition& checked = (found->place.in_any ? state.any : state.transitions)[found->index];
    transition["targets"] = paths_of_targets(outliner, checked.targets);
    const TracePoints& traced = meanings.traced;
    if (const auto point = traced.of_transitions.find(&checked);
        point != traced.of_transitions.end()) {
      transition["trace"] = {{"name", traced.points[point->second].name},
                             {"points", Json::array({point->second})}};
    }
  }
  return outliner.file.things.finish(std::move(transition), site.path, written.span);
}

Json outline_transitions(Outliner& outliner, const Tree* list, Mapping mapping, const Site& site) {
  Json transitions = Json::array();
  for (std::size_t index = 0; list != nullptr && index < list->items.size(); ++index) {
    transitions.push_back(outline_transition(outliner, list->items[index], mapping, site / index));
  }
  return transitions;
}

Json empty_state(std::string_view role) {
  Json state = empty_card(role, "");
  state["children"] = Json::array();
  state["transitions"] = Json::array();
  return state;
}

/// Its one transition is written in its own mapping.
Json outline_history(Outliner& outliner, const Entry& entry, Target target, const Site& site) {
  const PseudoState& checked =
      outliner.meanings.program.states[target.state].pseudo_states[target.pseudo_state];
  Json transition = outline_transition(outliner, entry.value, Mapping::PseudoState, site);
  transition["targets"] = paths_of_targets(outliner, checked.first_time.targets);
  transition["label"] = Json::array({"the first time"});
  Json state = empty_state("history");
  state["settings"] = transition["settings"];
  state["transitions"].push_back(std::move(transition));
  return state;
}

std::string_view role_of_state(const State* checked, bool is_layer) {
  if (is_layer) {
    return "layer";
  }
  return checked != nullptr && checked->is_final ? "final" : "state";
}

Json outline_state(Outliner& outliner, const Entry& entry, bool is_layer, Site site,
                   const std::string& name) {
  const Meanings& meanings = outliner.meanings;
  const Target* target = outliner.unit.states.find(name);
  if (target != nullptr && target->pseudo_state != none) {
    return outline_history(outliner, entry, *target, site);
  }
  const Tree& written = entry.value;
  const State* checked = target != nullptr ? &meanings.program.states[target->state] : nullptr;
  const NodeId behaviour = checked != nullptr ? checked->behaviour : none;
  const checking::NodeForm* form =
      behaviour != none ? meanings.analysis.drafts[behaviour].form : nullptr;
  const Mapping mapping = is_layer ? Mapping::Layer : Mapping::State;
  BlockShape shape{.inputs = form != nullptr ? &outliner.inputs_of(*form, form->own) : nullptr,
                   .settings = form != nullptr
                                   ? &outliner.settings_of({mapping, Mapping::InlineNode})
                                   : &outliner.settings_of({mapping}),
                   .other_keys = {"states", "layers", "transitions", "initial", "any"}};
  for (const KeyDefinition& key : keys_of(mapping)) {
    if (key.value == "steps") {
      shape.triggers.push_back({std::string(key.name), key.doc});
    }
  }
  Json state = empty_state(role_of_state(checked, is_layer));
  add_members(state, outline_block(outliner, shape, written, written, site));
  const Tree* initial = written.find("initial");
  if (const Entry* steps = initial != nullptr ? checking::find_entry(*initial, "do") : nullptr) {
    state["triggers"].push_back(
        outline_steps(outliner, {"initial"}, steps, site / "initial" / "do"));
  }
  state["transitions"] = outline_transitions(outliner, written.find("transitions"),
                                             Mapping::Transition, site / "transitions");
  state["children"] = outline_children(outliner, written, site, name + '/');
  if (const Tree* type = written.find("type")) {
    state["type"] = type->text;
    state["outputs"] = form != nullptr ? outputs_of_node(outliner, behaviour) : Json::array();
  }
  if (checked != nullptr) {
    state["trace"] = {{"name", checked->path}, {"state", target->state}};
    set_if_any(state, "initial",
               checked->parent != none &&
                   meanings.program.states[checked->parent].initial == target->state);
  }
  return state;
}

/// `prefix` goes before a child's name to make the path by which the checker knows it.
Json outline_children(Outliner& outliner, const Tree& parent, const Site& site,
                      const std::string& prefix) {
  Json children = Json::array();
  for (const std::string key : {"states", "layers"}) {
    for (const Entry* entry :
         descriptor::declarations_in(parent.find(key), key, outliner.ignored)) {
      const Site child = site / key / entry->key;
      Json state = outline_state(outliner, *entry, key == "layers", child, prefix + entry->key);
      state["id"] = entry->key;
      children.push_back(finish_card(outliner, std::move(state), entry->key, entry->value,
                                     child.path, span_of(entry)));
    }
  }
  if (const Entry* any = checking::find_entry(parent, "any")) {
    Json state = empty_state("any");
    state["transitions"] =
        outline_transitions(outliner, &any->value, Mapping::AnyTransition, site / "any");
    children.push_back(finish_card(outliner, std::move(state), "any", any->value, site.path / "any",
                                   span_of(any)));
  }
  return children;
}

}  // namespace

Json outline_states(Outliner& outliner) {
  const bool has_one_layer = outliner.body.find("states") != nullptr;
  return outline_children(outliner, outliner.body, {outliner.path, &outliner.top},
                          has_one_layer ? std::string(checking::only_layer) + '/' : "");
}

}  // namespace gsg::compiler::outlining
