#include "compiler/lower/output_reach.hpp"

#include <algorithm>

namespace gsg::compiler {
namespace {

/// The lowest and highest of the nodes in whose steps an expression is read. A node's steps are
/// numbered directly after it, so these two say whether all readers are within one node.
struct Readers {
  NodeId lowest = none;
  NodeId highest = 0;

  void add(const Readers& more) {
    lowest = std::min(lowest, more.lowest);
    highest = std::max(highest, more.highest);
  }
};

constexpr Readers anywhere{0, none};

Readers in_node(const CheckedProgram& checked, NodeId node) {
  const NodeId written = written_id(checked.nodes[node], node);
  return {written, written};
}

Readers in_list(const CheckedProgram& checked, StepListId list) {
  const NodeId owner = list == none ? none : checked.step_lists[list].owner;
  return owner == none ? anywhere : in_node(checked, owner);
}

/// An expression that no step or flow node reads, such as a guard, is left with no readers.
std::vector<Readers> find_direct_readers(const CheckedProgram& checked) {
  std::vector<Readers> readers(checked.expressions.size());
  const auto add = [&](ExpressionId expression, const Readers& where) {
    if (expression != none) {
      readers[expression].add(where);
    }
  };
  for (StepListId list = 0; list < checked.step_lists.size(); ++list) {
    for (const Step& step : checked.step_lists[list].steps) {
      add(step.value, in_list(checked, list));
    }
  }
  for (NodeId id = 0; id < checked.nodes.size(); ++id) {
    const Node& node = checked.nodes[id];
    if (node.triggers.empty() && node.pins.empty()) {
      continue;
    }
    const Readers where = in_list(checked, node.parent);
    // Where, and the `when` of a node that has no pins, see what is arriving.
    add(node.when, node.pins.empty() ? in_node(checked, id) : where);
    for (const Input& input : node.inputs) {
      const bool is_filter = node.kind == NodeKind::WaitEvent && input.name == "Where";
      add(input.value, is_filter ? in_node(checked, id) : where);
    }
    for (const ActivationId activation : node.activations) {
      for (const Capture& capture : checked.activations[activation].captures) {
        add(capture.value, where);
      }
    }
    std::ranges::for_each(node.outputs, [&](const Output& output) { add(output.value, anywhere); });
    for (const Item& item : node.items) {
      add(item.when, where);
      std::ranges::for_each(item.inputs, [&](const Input& input) { add(input.value, where); });
    }
  }
  return readers;
}

std::vector<Readers> find_output_readers(const CheckedProgram& checked) {
  std::vector<Readers> readers = find_direct_readers(checked);
  std::vector<Readers> of_nodes(checked.nodes.size());
  // An operand comes before its users.
  for (auto id = static_cast<ExpressionId>(checked.expressions.size()); id-- > 0;) {
    const Expression& expression = checked.expressions[id];
    const Readers where = readers[id].lowest == none ? anywhere : readers[id];
    for (const ExpressionId operand : expression.operands) {
      readers[operand].add(where);
    }
    if (expression.kind == ExpressionKind::NodeOutput) {
      of_nodes[in_node(checked, expression.index).lowest].add(where);
    }
  }
  return of_nodes;
}

}  // namespace

Reach find_reach(const CheckedProgram& checked) {
  const std::vector<Readers> readers = find_output_readers(checked);
  std::vector<NodeId> last_within(checked.nodes.size());
  Reach reach{std::vector(checked.nodes.size(), none), std::vector(checked.nodes.size(), none)};
  for (auto id = static_cast<NodeId>(checked.nodes.size()); id-- > 0;) {
    const Node& node = checked.nodes[id];
    if (node.element == none || written_id(node, id) != id) {
      continue;
    }
    last_within[id] = std::max(last_within[id], id);
    const NodeId around = node.parent != none ? checked.step_lists[node.parent].owner
                                              : checked.graphs[node.graph].use;
    if (around != none) {
      last_within[around] = std::max(last_within[around], last_within[id]);
    }
    reach.last_steps[id] = checked.nodes[last_within[id]].element;
    // The rest of a list runs even if `when` or `once` skips the node before it.
    const bool can_be_skipped = node.took_rest && (node.when != none || node.once);
    if (!can_be_skipped && readers[id].lowest >= id && readers[id].highest <= last_within[id]) {
      // An activation reads what it has captured, and never its own node.
      reach.of_outputs[id] = node.activations.empty() ? reach.last_steps[id] : node.element;
    }
  }
  return reach;
}

}  // namespace gsg::compiler
