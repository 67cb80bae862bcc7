#include "compiler/lower/trace_points.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace gsg::compiler {
namespace {

std::uint32_t add_point(TracePoints& found, TracePoint::Kind kind, std::string name, Span span) {
  found.points.push_back({kind, std::move(name), span});
  return static_cast<std::uint32_t>(found.points.size() - 1);
}

/// Data nodes are left out, since the compiler folds them into what reads them. So are lets, which
/// are nodes only to the compiler, and assignments to their author.
bool is_ever_started(const CheckedProgram& checked, const Node& node) {
  if (node.kind == NodeKind::Let) {
    return false;
  }
  return node.is_flow || node.kind == NodeKind::Function ||
         (node.kind == NodeKind::Host &&
          checked.system.node_types[node.node_type].kind == NodeTypeKind::Process);
}

/// An item is written where its first input or step is.
Span span_of_item(const CheckedProgram& checked, const Node& node, const Item& item) {
  for (const Input& input : item.inputs) {
    const Span span = input.value == none ? Span{} : checked.expressions[input.value].span;
    // A default is written in the system, or nowhere.
    if (span.file == node.span.file && span.offset > node.span.offset) {
      return span;
    }
  }
  const std::vector<Step>& steps = checked.step_lists[item.triggers.front().steps].steps;
  return steps.empty() ? node.span : steps.front().span;
}

void add_node_points(const CheckedProgram& checked, const Node& node, TracePoints& found) {
  const TracePoint::Kind kind =
      node.kind == NodeKind::Function ? TracePoint::Kind::Function : TracePoint::Kind::Node;
  found.of_nodes[&node] = add_point(found, kind, node.name, node.span);
  for (std::size_t index = 0; index < node.items.size(); ++index) {
    const Item& item = node.items[index];
    if (!item.triggers.empty()) {
      const std::string label = item.id.empty() ? std::to_string(index) : item.id;
      found.of_items[&item] =
          add_point(found, TracePoint::Kind::Option, fmt::format("{}[{}]", node.name, label),
                    span_of_item(checked, node, item));
    }
  }
}

void share_points(const Node& original, const Node& copy, TracePoints& found) {
  found.of_nodes[&copy] = found.of_nodes.at(&original);
  for (std::size_t index = 0; index < copy.items.size(); ++index) {
    if (!copy.items[index].triggers.empty()) {
      found.of_items[&copy.items[index]] = found.of_items.at(&original.items[index]);
    }
  }
}

void add_transition_points(const CheckedProgram& checked, const std::string& source,
                           const std::vector<Transition>& transitions, TracePoints& found) {
  for (const Transition& transition : transitions) {
    std::string name = transition.target == none
                           ? source + " reacts"
                           : source + " -> " + checked.states[transition.target].path;
    if (transition.event != none) {
      name += " on " + checked.events[transition.event].name;
    }
    found.of_transitions[&transition] =
        add_point(found, TracePoint::Kind::Transition, name, transition.span);
  }
}

}  // namespace

TracePoints find_trace_points(const CheckedProgram& checked) {
  TracePoints found;
  for (NodeId id = 0; id < checked.nodes.size(); ++id) {
    const Node& node = checked.nodes[id];
    if (!is_ever_started(checked, node)) {
      continue;
    }
    if (written_id(node, id) == id) {
      add_node_points(checked, node, found);
    } else {
      share_points(checked.nodes[node.original], node, found);
    }
  }
  for (const State& state : checked.states) {
    add_transition_points(checked, "any of " + state.path, state.any, found);
    add_transition_points(checked, state.path, state.transitions, found);
  }
  return found;
}

}  // namespace gsg::compiler
