// The nodes that are over at once: the entry points, the actions and the endings.

#include "compiler/lower/flow/activations.hpp"
#include "compiler/lower/flow/nodes.hpp"

namespace gsg::compiler::flow {
namespace {

void lower_send_event(Steps& steps, const FlowNode& self) {
  ir::Builder& builder = steps.builder;
  // A query may send an event of its own, so every input is read before the outbox is written.
  std::vector<ir::Value> values;
  values.reserve(self.node.inputs.size());
  for (const Input& given : self.node.inputs) {
    values.push_back(steps.lowering.expressions.value(given.value));
  }
  steps.lowering.trace.blame(self.node);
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
  steps.fire(self, "Output");
}

}  // namespace

template <>
void lower_node<NodeKind::OnStart>(Steps& steps, const FlowNode& self) {
  steps.fire(self, "Output");
}

template <>
void lower_node<NodeKind::OnStop>(Steps& steps, const FlowNode& self) {
  steps.fire(self, "Output");
}

template <>
void lower_node<NodeKind::OnLoad>(Steps& steps, const FlowNode& self) {
  steps.fire(self, "Output");
}

template <>
void lower_node<NodeKind::Do>(Steps& steps, const FlowNode& self) {
  steps.fire(self, "Output");
}

template <>
void lower_node<NodeKind::OnUpdate>(Steps& steps, const FlowNode& self) {
  take_arrivals(steps, self.id);
  steps.fire(self, "Output");
}

template <>
void lower_node<NodeKind::OnEvent>(Steps& steps, const FlowNode& self) {
  take_arrivals(steps, self.id);
  if (self.node.activations.empty()) {
    steps.fire(self, "Output");
  } else {
    start_activation(steps, self);
  }
}

template <>
void lower_node<NodeKind::SetVariable>(Steps& steps, const FlowNode& self) {
  steps.write(self.node.variable, find_input(self.node.inputs, "Value"));
  steps.fire(self, "Output");
}

template <>
void lower_node<NodeKind::Log>(Steps& steps, const FlowNode& self) {
  steps.builder.emit(ir::Op::Log, steps.builder.place(input(steps, self, "Message")));
  steps.fire(self, "Output");
}

template <>
void lower_node<NodeKind::SendEvent>(Steps& steps, const FlowNode& self) {
  lower_send_event(steps, self);
}

template <>
void lower_node<NodeKind::RaiseEvent>(Steps& steps, const FlowNode& self) {
  lower_send_event(steps, self);
}

template <>
void lower_node<NodeKind::CancelEvent>(Steps& steps, const FlowNode& self) {
  const ir::Operand id = input(steps, self, "Id").scalar();
  if (steps.builder.program().layout.delayed_capacity > 0) {
    steps.builder.emit(ir::Op::CancelEvent, id);
  }
  steps.fire(self, "Output");
}

template <>
void lower_node<NodeKind::Stop>(Steps& steps, const FlowNode& /*self*/) {
  steps.builder.exit(ir::ExitKind::Abandon, {}, {steps.departures.stop});
}

}  // namespace gsg::compiler::flow
