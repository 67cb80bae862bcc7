#include "compiler/lower/flow/nodes.hpp"

#include <algorithm>

namespace gsg::compiler::flow {
namespace {

void lower_set_variable(Steps& steps, const Activation& self) {
  steps.write(self.node.variable, input(steps, self, "Value"));
}

void lower_send_event(Steps& steps, const Activation& self) {
  ir::Builder& builder = steps.builder;
  // A query may send an event of its own, so every input is read before the outbox is written.
  std::vector<ir::Value> values;
  values.reserve(self.node.inputs.size());
  for (const Input& given : self.node.inputs) {
    values.push_back(steps.lowering.expressions.value(given.value));
  }
  builder.blame(self.node.name, self.node.span);
  const bool is_raised = self.node.kind == NodeKind::RaiseEvent;
  const std::uint32_t first_field = is_raised ? 0 : 1;
  for (std::uint32_t field = 0; first_field + field < values.size(); ++field) {
    builder.store(steps.lowering.storage.outbox_field(self.node.event, field),
                  values[first_field + field]);
  }
  const ir::Operand event = ir::raw(self.node.event);
  if (is_raised) {
    builder.emit(ir::Op::RaiseEvent, event);
  } else if (is_delayed(steps.lowering.checked, self.node)) {
    set_output(steps, self, "Id", builder.compute(ir::Op::DelayEvent, event, values[0].scalar()));
  } else {
    builder.emit(ir::Op::SendEvent, event);
  }
}

void lower_cancel_event(Steps& steps, const Activation& self) {
  const ir::Operand id = input(steps, self, "Id").scalar();
  if (steps.builder.program().layout.delayed_capacity > 0) {
    steps.builder.emit(ir::Op::CancelEvent, id);
  }
}

/// What the nodes that always go on to Output do before that.
void lower_effect(Steps& steps, const Activation& self) {
  switch (self.node.kind) {
    case NodeKind::OnUpdate:
    case NodeKind::OnEvent:
      return take_arrivals(steps, self.id);
    case NodeKind::SetVariable:
      return lower_set_variable(steps, self);
    case NodeKind::Log:
      return steps.builder.emit(ir::Op::Log, steps.builder.place(input(steps, self, "Message")));
    case NodeKind::SendEvent:
    case NodeKind::RaiseEvent:
      return lower_send_event(steps, self);
    case NodeKind::CancelEvent:
      return lower_cancel_event(steps, self);
    default:
      return;
  }
}

void lower_jump(Steps& steps, const Activation& self) {
  steps.lowering.set(steps.departures.next_graph, static_cast<std::int32_t>(self.node.target));
  steps.builder.exit(ir::ExitKind::Abandon, {}, {steps.departures.jump});
}

void lower_stop(Steps& steps, const Activation& /*self*/) {
  steps.builder.exit(ir::ExitKind::Abandon, {}, {steps.departures.stop});
}

void lower_plain_node(Steps& steps, const Activation& self) {
  lower_effect(steps, self);
  steps.fire(self, "Output");
}

/// Steps that a reload adds after a wait may read a field of the event that nothing reads yet.
bool is_arrival_kept(const Steps& steps, NodeId id, std::uint32_t port) {
  const Node& node = steps.lowering.checked.nodes[id];
  return steps.lowering.storage.is_read(id, port) ||
         (node.kind == NodeKind::OnEvent && node.can_wait);
}

using NodeLowering = void (*)(Steps&, const Activation&);

NodeLowering lowering_of(NodeKind kind) {
  static const std::map<NodeKind, NodeLowering> lowerings = {
      {NodeKind::If, lower_if},
      {NodeKind::Branch, lower_branch},
      {NodeKind::Switch, lower_branch},
      {NodeKind::RandomBranch, lower_random_branch},
      {NodeKind::For, lower_for},
      {NodeKind::ForEach, lower_for_each},
      {NodeKind::While, lower_while},
      {NodeKind::Together, lower_cases},
      {NodeKind::Race, lower_cases},
      {NodeKind::Once, lower_once},
      {NodeKind::Valve, lower_valve},
      {NodeKind::Cooldown, lower_cooldown},
      {NodeKind::Stepper, lower_stepper},
      {NodeKind::All, lower_all},
      {NodeKind::Wait, lower_wait},
      {NodeKind::StopWatch, lower_stopwatch},
      {NodeKind::Tween, lower_stopwatch},
      {NodeKind::WaitUntil, lower_wait_until},
      {NodeKind::WaitEvent, lower_wait_event},
      {NodeKind::OnChange, lower_on_change},
      {NodeKind::Stop, lower_stop},
      {NodeKind::Jump, lower_jump},
      {NodeKind::Use, lower_use},
      {NodeKind::Return, lower_return},
      {NodeKind::Host, lower_host_node},
  };
  const auto found = lowerings.find(kind);
  return found == lowerings.end() ? lower_plain_node : found->second;
}

}  // namespace

void lower_node(Steps& steps, const Activation& self, ir::BlockId ignored) {
  steps.builder.blame(self.node.name, self.node.span);
  steps.lowering.trace.start(self.id);
  steps.lowering.expressions.begin_reader();
  if (self.node.kind == NodeKind::Spawn) {
    lower_spawn(steps, self, ignored);
  } else {
    lowering_of(self.node.kind)(steps, self);
  }
}

bool is_delayed(const CheckedProgram& checked, const Node& send_event) {
  const Expression& delay = checked.expressions[send_event.inputs.front().value];
  return delay.kind != ExpressionKind::Constant || delay.constant().numbers.front() > 0;
}

std::optional<ir::Value> read_output(Steps& steps, const Activation& self, std::string_view name) {
  const auto port = static_cast<std::uint32_t>(
      std::ranges::find(self.node.outputs, name, &Output::name) - self.node.outputs.begin());
  if (!steps.lowering.storage.is_read(self.id, port)) {
    return std::nullopt;
  }
  return steps.lowering.storage.node_output(self.id, port);
}

void set_output(Steps& steps, const Activation& self, std::string_view name, ir::Operand value) {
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

void test_arrivals(Steps& steps, NodeId id, ir::BlockId skipped) {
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
  lowering.require(node.when, lowering.trace.held_back(fails, "`when` is false", node.when));
  put_back();
}

ir::Value input(Steps& steps, const Activation& self, std::string_view name) {
  ir::Value value = steps.lowering.expressions.value(find_input(self.node.inputs, name));
  steps.builder.blame(self.node.name, self.node.span);
  return value;
}

void fire_item(Steps& steps, const Activation& self, const Item& item, StepListId list) {
  steps.take_item(self.id, item);
  steps.builder.jump(steps.firing(self, list));
}

}  // namespace gsg::compiler::flow
