#include "compiler/lower/flow/nodes.hpp"

#include <algorithm>
#include <cassert>

namespace gsg::compiler::flow {
namespace {

/// Steps that a reload adds after a wait may read a field of the event that nothing reads yet.
bool is_arrival_kept(const Steps& steps, NodeId id, std::uint32_t port) {
  const Node& node = steps.lowering.checked.nodes[id];
  return steps.lowering.storage.is_read(id, port) ||
         (node.kind == NodeKind::OnEvent && node.can_wait);
}

}  // namespace

void start_node(Steps& steps, const FlowNode& self) {
  steps.lowering.trace.blame(self.node);
  steps.lowering.trace.start(self.id);
  steps.lowering.expressions.begin_reader();
  switch (self.node.kind) {
#define GSG_FLOW_NODE(name, ...) \
  case NodeKind::name:           \
    return lower_node<NodeKind::name>(steps, self);
#include "compiler/language/flow_nodes.inc"
    case NodeKind::Use:
      return lower_node<NodeKind::Use>(steps, self);
    case NodeKind::Host:
      return lower_node<NodeKind::Host>(steps, self);
    case NodeKind::Let:
      return lower_node<NodeKind::Let>(steps, self);
    case NodeKind::Function:
      return lower_node<NodeKind::Function>(steps, self);
    case NodeKind::Data:
    case NodeKind::Previous:
    case NodeKind::Random:
      assert(false && "no step starts a data node");
  }
}

bool is_delayed(const CheckedProgram& checked, const Node& send_event) {
  const Expression& delay = checked.expressions[send_event.inputs.front().value];
  return delay.kind != ExpressionKind::Constant || delay.constant().numbers.front() > 0;
}

std::optional<ir::Value> read_output(Steps& steps, const FlowNode& self, std::string_view name) {
  const auto port = static_cast<std::uint32_t>(
      std::ranges::find(self.node.outputs, name, &Output::name) - self.node.outputs.begin());
  if (!steps.lowering.storage.is_read(self.id, port)) {
    return std::nullopt;
  }
  return steps.lowering.storage.node_output(self.id, port);
}

void set_output(Steps& steps, const FlowNode& self, std::string_view name, ir::Operand value) {
  if (const auto output = read_output(steps, self, name)) {
    steps.builder.store(*output, {output->type, {value}});
  }
}

void take_arrivals(Steps& steps, NodeId id) {
  Storage& storage = steps.lowering.storage;
  const Node& node = steps.lowering.checked.nodes[id];
  for (std::uint32_t port = 0; port < node.outputs.size(); ++port) {
    if (is_arrival_kept(steps, id, port)) {
      const ir::Value output = storage.node_output(id, port);
      steps.builder.store(output, node.kind == NodeKind::OnUpdate
                                      ? ir::Value{output.type, {storage.delta()}}
                                      : storage.inbox_field(node.event, port));
    }
  }
}

void test_arrivals(Steps& steps, NodeId id, ExpressionId condition, const std::string& reason,
                   ir::BlockId skipped) {
  Lowering& lowering = steps.lowering;
  const Node& node = lowering.checked.nodes[id];
  std::vector<std::pair<ir::Value, ir::Value>> outputs_and_copies;
  for (std::uint32_t port = 0; port < node.outputs.size(); ++port) {
    if (is_arrival_kept(steps, id, port)) {
      const ir::Value output = lowering.storage.node_output(id, port);
      outputs_and_copies.emplace_back(output, steps.builder.temporary(output.type));
      steps.builder.store(outputs_and_copies.back().second, output);
    }
  }
  const auto put_back = [&] {
    for (const auto& [output, copy] : outputs_and_copies) {
      steps.builder.store(output, copy);
    }
  };
  const ir::BlockId fails = lowering.block([&] {
    put_back();
    steps.builder.jump(skipped);
  });
  take_arrivals(steps, id);
  lowering.require(condition, lowering.trace.held_back(fails, reason, condition));
  put_back();
}

void test_filter(Steps& steps, NodeId id, ir::BlockId skipped) {
  const Node& node = steps.lowering.checked.nodes[id];
  if (const ExpressionId where = find_input(node.inputs, "Where"); where != none) {
    steps.lowering.trace.blame(node);
    test_arrivals(steps, id, where, "Where is false", skipped);
  }
}

ir::Value input(Steps& steps, const FlowNode& self, std::string_view name) {
  ir::Value value = steps.lowering.expressions.value(find_input(self.node.inputs, name));
  steps.lowering.trace.blame(self.node);
  return value;
}

void fire_item(Steps& steps, const FlowNode& self, const Item& item, StepListId list) {
  steps.take_item(self.id, item);
  steps.builder.jump(steps.firing(self, list));
}

}  // namespace gsg::compiler::flow
