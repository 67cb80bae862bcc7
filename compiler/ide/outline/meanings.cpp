#include "compiler/ide/outline/meanings.hpp"

#include <algorithm>
#include <string>

#include "compiler/analysis/check/short_steps.hpp"
#include "compiler/analysis/check/targets.hpp"

namespace gsg::compiler::outlining {
namespace {

template <typename Key, typename Value>
const Value* find_or_null(const std::unordered_map<Key, const Value*>& values, Key key) {
  const auto found = values.find(key);
  return found != values.end() ? found->second : nullptr;
}

}  // namespace

Meanings::Meanings(const checking::Analysis& analysed, bool has_errors)
    : analysis(analysed),
      program(analysed.program),
      file(analysed.blueprints.front()),
      traced(has_errors ? TracePoints{} : find_trace_points(analysed.program)) {
  for (const auto& [short_step, long_form] : analysis.long_forms) {
    short_steps_[&long_form.node] = short_step;
  }
  // A graph of a container may be used by an earlier one, whose copy of it is then declared first.
  const auto is_in_use = [](const checking::Place& place) {
    const checking::Unit* graph = place.unit->outer != nullptr ? place.unit->outer : place.unit;
    return !graph->name_prefix.empty();
  };
  for (NodeId id = 0; id < analysis.drafts.size(); ++id) {
    const checking::Draft& draft = analysis.drafts[id];
    if (draft.tree != nullptr && draft.connected_input == none) {
      std::vector<NodeId>& copies = nodes_[written_tree(id)];
      copies.insert(is_in_use(draft.place) ? copies.end() : copies.begin(), id);
    }
  }
  for (const checking::WrittenStep& step : analysis.steps) {
    if (!is_in_use(step.place)) {
      steps_[step.tree] = &step;
    }
  }
  for (const checking::WrittenTransition& transition : analysis.transitions) {
    transitions_[transition.tree] = &transition;
  }
  for (const Event& event : program.events) {
    events_[event.name] = &event;
  }
  find_parents(*file.body);
}

void Meanings::find_parents(const Tree& tree) {
  for (std::size_t index = 0; index < tree.items.size() + tree.entries.size(); ++index) {
    const Tree& child = tree.is_list() ? tree.items[index] : tree.entries[index].value;
    if (!child.is_scalar() || nodes_.contains(&child)) {
      parents_[&child] = {&tree, index};
      find_parents(child);
    }
  }
}

const Tree* Meanings::written_tree(NodeId node) const {
  const Tree* tree = analysis.drafts[node].tree;
  const auto short_step = short_steps_.find(tree);
  return short_step != short_steps_.end() ? short_step->second : tree;
}

const std::vector<NodeId>& Meanings::nodes_at(const Tree& tree) const {
  static const std::vector<NodeId> no_nodes;
  const auto found = nodes_.find(&tree);
  return found != nodes_.end() ? found->second : no_nodes;
}

const checking::WrittenStep* Meanings::step_at(const Tree& tree) const {
  return find_or_null(steps_, &tree);
}

const checking::WrittenTransition* Meanings::transition_at(const Tree& tree) const {
  return find_or_null(transitions_, &tree);
}

const Event* Meanings::event_named(std::string_view name) const {
  return find_or_null(events_, name);
}

ide::Path Meanings::path_of_node(NodeId node) const {
  ide::Path backward;
  for (auto at = parents_.find(written_tree(node)); at != parents_.end();
       at = parents_.find(at->second.tree)) {
    const auto& [parent, index] = at->second;
    if (parent->is_list()) {
      backward.emplace_back(index);
      continue;
    }
    // A step that is written without a list is still the first of one.
    const std::vector<NodeId>& here = nodes_at(*at->first);
    if (!here.empty() && program.nodes[here.front()].parent != none) {
      backward.emplace_back(std::size_t{0});
    }
    const std::string& key = parent->entries[index].key;
    const std::string_view trigger =
        analysis.long_forms.contains(parent) ? checking::trigger_of_short_key(key) : "";
    backward.emplace_back(trigger.empty() ? key : std::string(trigger));
  }
  return {backward.rbegin(), backward.rend()};
}

ide::Path Meanings::path_of_target(const checking::Unit& graph, Target target) const {
  using ide::operator/;
  const State& state = program.states[target.state];
  if (target.pseudo_state != none) {
    return path_of_target(graph, {target.state}) / (state.is_parallel ? "layers" : "states") /
           state.pseudo_states[target.pseudo_state].name;
  }
  // The layer that a graph's own `states` make is written nowhere.
  if (state.parent == none && graph.blueprint->body->find("states") != nullptr) {
    return path_of_graph(*graph.blueprint);
  }
  const ide::Path parent = state.parent != none ? path_of_target(graph, {state.parent})
                                                : path_of_graph(*graph.blueprint);
  return parent / (state.is_layer ? "layers" : "states") /
         std::string(checking::last_name(state.path));
}

ide::Path path_of_graph(const checking::Blueprint& graph) {
  return graph.container != nullptr ? ide::Path{"graphs", std::string(graph.name)} : ide::Path{};
}

ide::Path card_around(const ide::Path& thing) {
  const std::size_t graph = ide::key_at(thing, 0) == "graphs" ? 2 : 0;
  std::size_t length = graph;
  while (ide::key_at(thing, length) == "states" || ide::key_at(thing, length) == "layers") {
    length += 2;
  }
  if (ide::key_at(thing, length) == "any") {
    ++length;
  } else if (length == graph) {
    length += 2;
  }
  return {thing.begin(),
          thing.begin() + static_cast<std::ptrdiff_t>(std::min(length, thing.size()))};
}

}  // namespace gsg::compiler::outlining
