// The nodes that remember whether to let a trigger through.

#include <algorithm>

#include "compiler/lower/flow/nodes.hpp"

namespace gsg::compiler::flow {

template <>
void lower_node<NodeKind::Once>(Steps& steps, const FlowNode& self) {
  Lowering& lowering = steps.lowering;
  const ir::Operand fired =
      lowering.storage.node_field(self.id, "fired", ir::Role::Once, bool_type, "once").scalar();
  steps.on_pin(self, "Reset", [&] {
    lowering.set(fired, 0);
    steps.stop(self);
  });
  steps.builder.jump_if(fired, lowering.trace.held_back(self.after, "it has fired already"));
  lowering.set(fired, 1);
  steps.fire(self, "Output");
}

template <>
void lower_node<NodeKind::Valve>(Steps& steps, const FlowNode& self) {
  Lowering& lowering = steps.lowering;
  ir::Builder& builder = steps.builder;
  const ir::Operand open = lowering.storage.node_output(self.id, 0).scalar();
  const ExpressionId start_open = find_input(self.node.inputs, "StartOpen");
  builder.program().initial_bytes[open.address().area] =
      ir::bytes_of(bool_type, lowering.checked.expressions[start_open].constant());
  steps.on_pin(self, "Open", [&] { lowering.set(open, 1); });
  steps.on_pin(self, "Close", [&] { lowering.set(open, 0); });
  steps.on_pin(self, "Toggle", [&] { builder.emit(ir::Op::Not, open, open); });
  builder.jump_unless(open, lowering.trace.held_back(self.after, "it is closed"));
  steps.fire(self, "Output");
}

template <>
void lower_node<NodeKind::Cooldown>(Steps& steps, const FlowNode& self) {
  Lowering& lowering = steps.lowering;
  ir::Builder& builder = steps.builder;
  const ir::Operand ready =
      lowering.storage.node_field(self.id, "ready", ir::Role::Memory, double_type).scalar();
  steps.on_pin(self, "Reset", [&] {
    builder.emit(ir::Op::Move64, ready, ir::f64(0));
    steps.stop(self);
  });
  const ir::Operand now = lowering.storage.now();
  const ir::BlockId not_ready = steps.firing(self, find_trigger(self.node, "NotReady"));
  builder.jump_if(builder.compute(ir::Op::LessF64, now, ready),
                  lowering.trace.held_back(not_ready, "it is still cooling down"));
  const ir::Operand duration = input(steps, self, "Duration").scalar();
  builder.emit(ir::Op::AddF64, ready, now, lowering.earliest_end(duration));
  steps.fire(self, "Output");
}

template <>
void lower_node<NodeKind::All>(Steps& steps, const FlowNode& self) {
  Lowering& lowering = steps.lowering;
  ir::Builder& builder = steps.builder;
  std::vector<ir::Operand> heard;
  for (std::size_t pin = 0; pin + 1 < self.node.pins.size(); ++pin) {
    heard.push_back(
        lowering.storage
            .node_field(self.id, "heard." + self.node.pins[pin], ir::Role::Memory, bool_type)
            .scalar());
  }
  const auto rearm = [&] {
    std::ranges::for_each(heard, [&](ir::Operand flag) { lowering.set(flag, 0); });
  };
  const ir::BlockId test = builder.new_block();
  steps.on_pin(self, "Reset", [&] {
    rearm();
    steps.stop(self);
  });
  // Each of its pins starts it, so each is held back as the first is.
  for (std::size_t pin = 1; pin < heard.size(); ++pin) {
    steps.on_pin(self, self.node.pins[pin], [&] {
      steps.test_gate(self.id, lowering.returns);
      steps.test_busy(self.id, lowering.returns);
      lowering.trace.start(self.id);
      steps.cursors.move_to(self.strand, running);
      lowering.set(heard[pin], 1);
      builder.jump(test);
    });
  }
  lowering.set(heard.front(), 1);
  builder.fall_into(test);
  for (std::size_t pin = 0; pin < heard.size(); ++pin) {
    builder.jump_unless(heard[pin],
                        lowering.trace.held_back(self.after, "it awaits " + self.node.pins[pin]));
  }
  rearm();
  steps.use_up_once(self.id);
  steps.fire(self, "Output");
}

}  // namespace gsg::compiler::flow
