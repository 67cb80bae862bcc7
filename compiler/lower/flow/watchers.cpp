// The nodes that wait for a condition, a change or an event.

#include "compiler/lower/flow/nodes.hpp"

namespace gsg::compiler::flow {

void skip_current(Steps& steps, const FlowNode& self, Occasion occasion) {
  steps.lowering.set(steps.cursors.copy(self.strand, occasion), idle);
}

template <>
void lower_node<NodeKind::WaitUntil>(Steps& steps, const FlowNode& self) {
  Lowering& lowering = steps.lowering;
  const ExpressionId condition = find_input(self.node.inputs, "Condition");
  const CursorValue waiting =
      steps.cursors.add_mark(self.strand, self.id, "", {.node = self.node.name}, {});
  lowering.require(condition, lowering.block([&] {
    skip_current(steps, self, Occasion::Tick);
    steps.wait_at(self, waiting);
  }));
  steps.fire(self, "Done");

  steps.on_pin(self, "Stop", [&] { steps.stop(self); });
  const ir::BlockId update = lowering.block([&] {
    lowering.require(condition,
                     lowering.trace.held_back(lowering.returns, "Condition is false", condition));
    steps.wake(self);
    steps.fire(self, "Done");
  });
  steps.listeners.updates.push_back({self.id, self.strand, waiting, update});
}

template <>
void lower_node<NodeKind::WaitEvent>(Steps& steps, const FlowNode& self) {
  Lowering& lowering = steps.lowering;
  const bool times_out = find_input(self.node.inputs, "Timeout") != none;
  // A patch may add the timeout while the node waits, and it then counts from the load.
  const std::uint32_t chore = times_out ? steps.cursors.chore(self.strand, 0) : none;
  const CursorValue waiting = steps.cursors.add_mark(
      self.strand, self.id, "", {.owner = {.detail = chore}, .node = self.node.name},
      {.stops_timer = times_out});
  const ir::Operand timer = times_out ? ir::raw(steps.cursors.timer(self.strand)) : ir::Operand{};
  const auto set_timer = [&] {
    lowering.expressions.begin_reader();
    steps.builder.emit(ir::Op::SetTimer, timer, input(steps, self, "Timeout").scalar());
  };
  if (times_out) {
    set_timer();
    steps.listeners.chores.push_back({self.id, self.strand, waiting, lowering.block([&] {
                                        lowering.chores.if_due(chore, set_timer);
                                      })});
  }
  skip_current(steps, self, Occasion::Event);
  steps.wait_at(self, waiting);

  steps.on_pin(self, "Stop", [&] { steps.stop(self); });
  const ir::BlockId hears = lowering.block([&] {
    if (times_out) {
      steps.builder.emit(ir::Op::StopTimer, timer);
    }
    take_arrivals(steps, self.id);
    steps.wake(self);
    steps.fire(self, "Done");
  });
  steps.listeners.events[self.node.event].push_back({self.id, self.strand, waiting, hears});
  const ir::BlockId timed_out = lowering.block([&] {
    steps.wake(self);
    steps.fire(self, "TimedOut");
  });
  if (times_out) {
    steps.listeners.deadlines.push_back({self.id, self.strand, waiting, timed_out});
  }
}

template <>
void lower_node<NodeKind::OnChange>(Steps& steps, const FlowNode& self) {
  Lowering& lowering = steps.lowering;
  const ExpressionId watched = find_input(self.node.inputs, "Value");
  Frame frame = steps.cursors.new_frame(self.strand);
  // A sample of some other expression would look like a change, so after an edit it is taken anew.
  const std::uint32_t content = lowering.checked.outline.elements[self.node.element].content;
  const std::uint32_t chore = steps.cursors.chore(self.strand, 0);
  const ir::Value sample =
      frame.add("sample", lowering.checked.expressions[watched].type,
                {.part = "sample#" + std::to_string(content), .detail = chore});
  const CursorValue waiting = steps.cursors.add_mark(
      self.strand, self.id, "", {.node = self.node.name, .fields = frame.fields()}, {});
  const auto take_sample = [&] { steps.builder.store(sample, lowering.read(watched)); };
  take_sample();
  steps.listeners.chores.push_back({self.id, self.strand, waiting, lowering.block([&] {
                                      lowering.chores.if_due(chore, take_sample);
                                    })});
  skip_current(steps, self, Occasion::Tick);
  steps.wait_at(self, waiting);

  steps.on_pin(self, "Stop", [&] { steps.stop(self); });
  const ir::BlockId update = lowering.block([&] {
    const ir::Value value = lowering.read(watched);
    steps.builder.jump_if(steps.builder.same(value, sample), lowering.returns);
    steps.builder.store(sample, value);
    steps.call_strand(find_trigger(self.node, "Output"));
  });
  steps.listeners.updates.push_back({self.id, self.strand, waiting, update});
}

}  // namespace gsg::compiler::flow
