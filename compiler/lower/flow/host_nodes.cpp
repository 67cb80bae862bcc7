// The action, latent and state nodes that the host implements, and those that a world does.

#include "compiler/lower/dispatch.hpp"
#include "compiler/lower/flow/host_arguments.hpp"
#include "compiler/lower/flow/nodes.hpp"
#include "schema/format/host_protocol.hpp"

namespace gsg::compiler::flow {
namespace {

using schema::Phase;

/// Where each answer that ends the node goes. Its triggers come first, by number.
std::vector<Choice> ending_answers(Steps& steps, const FlowNode& self) {
  std::vector<Choice> answers;
  const auto add = [&](ir::BlockId block) {
    answers.push_back({static_cast<std::int32_t>(answers.size()), block});
  };
  for (const Trigger& trigger : self.node.triggers) {
    add(steps.firing(self, trigger.steps));
  }
  for (const Item& item : self.node.items) {
    for (const Trigger& trigger : item.triggers) {
      add(steps.lowering.block([&] { fire_item(steps, self, item, trigger.steps); }));
    }
  }
  const ir::BlockId stops = steps.lowering.block(
      [&] { steps.builder.exit(ir::ExitKind::Abandon, {}, {steps.departures.stop}); });
  answers.push_back({schema::answer_stop, stops});
  return answers;
}

template <typename Body>
void on_other_pins(Steps& steps, const FlowNode& self, const Body& body) {
  for (std::uint32_t pin = 1; pin < self.node.pins.size(); ++pin) {
    steps.on_pin(self, self.node.pins[pin], [&] { body(pin); });
  }
}

/// The world always answers that it is done.
void ask_world(Steps& steps, const FlowNode& self) {
  HostArguments arguments(steps, self.id, nullptr);
  arguments.read();
  arguments.call(ir::i32(schema::request(Phase::Call)), {}, {});
  steps.fire(self, "Output");
}

void lower_action(Steps& steps, const FlowNode& self) {
  const std::vector<Choice> answers = ending_answers(steps, self);
  // Only a node with no triggers of its own can end without firing one.
  // One that always stops has none, and so its first answer is "stop".
  const bool always_stops = steps.lowering.checked.system.node_types[self.node.node_type].stops;
  const ir::BlockId otherwise =
      self.node.triggers.empty() && !always_stops ? self.after : answers.front().target;
  const auto call = [&](std::uint32_t pin) {
    HostArguments arguments(steps, self.id, nullptr);
    const ir::Operand answer = steps.builder.temporary(int_type).scalar();
    arguments.read();
    arguments.call(ir::i32(schema::request(Phase::Call, pin)), answer, {});
    dispatch(steps.builder, answer, answers, otherwise);
  };
  call(0);
  on_other_pins(steps, self, call);
}

class LatentNode {
 public:
  LatentNode(Steps& steps, const FlowNode& self)
      : steps_(&steps),
        self_(&self),
        builder_(&steps.builder),
        frame_(steps.cursors.new_frame(self.strand)),
        ticket_(frame_.add_unsaved(int_type).scalar()),
        updates_(frame_.add("#running", bool_type).scalar()),
        arguments_(steps, self.id, &frame_),
        message_(steps.lowering.storage.argument()),
        answered_(steps.builder.new_block()) {}

  void lower() {
    Lowering& lowering = steps_->lowering;
    ir::Layout& layout = builder_->program().layout;
    if (!layout.tickets.exists()) {
      layout.tickets = lowering.new_flag().address();
    }
    ir::HostWait wait;
    wait.invoke = lowering.block([&] { wait.call = arguments_.call(message_, answer(), ticket_); });
    invoke_ = wait.invoke;
    const ir::Mark mark{.node = self_->node.name, .fields = frame_.fields(), .host_wait = wait};
    waiting_ =
        steps_->cursors.add_mark(self_->strand, self_->id, "", mark, {.host_invoke = wait.invoke});

    begin_wait();
    trigger(0);
    on_other_pins(*steps_, *self_, [&](std::uint32_t pin) {
      if (self_->node.kind == NodeKind::WaitFinished) {
        steps_->stop(*self_);
        return;
      }
      const ir::Operand is_waiting = steps_->cursors.is_at(self_->strand, waiting_);
      builder_->when(builder_->compute(ir::Op::Not, is_waiting), [&] { begin_wait(); });
      trigger(pin);
    });
    lowering.fill(answered_, [&] { take_answer(); });
    add_listeners();
  }

 private:
  ir::Operand answer() const { return steps_->host_answer(); }

  void begin_wait() {
    builder_->emit(ir::Op::NewTicket, ticket_);
    steps_->lowering.set(updates_, 0);
  }

  void trigger(std::uint32_t pin) {
    arguments_.read();
    ask(schema::request(Phase::Start, pin));
  }

  void ask(std::int32_t request) {
    steps_->lowering.set(message_, request);
    builder_->call(invoke_);
    builder_->jump(answered_);
  }

  void keep_running() {
    // A node that was running already still has this tick's update to come.
    builder_->when(builder_->compute(ir::Op::Not, updates_),
                   [&] { skip_current(*steps_, *self_, Occasion::Tick); });
    steps_->lowering.set(updates_, 1);
    steps_->cursors.move_to(self_->strand, waiting_);
    const StepListId output = find_trigger(self_->node, "Output");
    if (output != none && steps_->lowering.checked.step_lists[output].role == ListRole::Update) {
      builder_->when(steps_->lowering.equals(answer(), schema::answer_running_output),
                     [&] { steps_->call_strand(output); });
    }
  }

  void take_answer() {
    Lowering& lowering = steps_->lowering;
    const ir::BlockId runs = lowering.block([&] { keep_running(); });
    const ir::BlockId waits = lowering.block([&] {
      lowering.set(updates_, 0);
      steps_->wait_at(*self_, waiting_);
    });
    const ir::BlockId ends = lowering.block([&] {
      steps_->wake(*self_);
      dispatch(*builder_, answer(), ending_answers(*steps_, *self_), self_->after);
    });
    dispatch(*builder_, answer(),
             {{schema::answer_running, runs},
              {schema::answer_running_output, runs},
              {schema::answer_waiting, waits}},
             ends);
  }

  void add_listeners() {
    Lowering& lowering = steps_->lowering;
    const ir::BlockId update = lowering.block([&] {
      builder_->jump_unless(updates_, lowering.returns);
      ask(schema::request(Phase::Update));
    });
    const ir::BlockId resume = lowering.block([&] {
      builder_->emit(ir::Op::Move32, answer(), message_);
      builder_->jump(answered_);
    });
    // The world resumes its own node, and a graph with no updates is cheaper to put to sleep.
    if (self_->node.kind == NodeKind::Host) {
      steps_->listeners.updates.push_back({self_->id, self_->strand, waiting_, update});
    }
    steps_->listeners.resumes.push_back({self_->id, self_->strand, waiting_, resume});
    if (arguments_.has_chores()) {
      const ir::BlockId chores = lowering.block([&] { arguments_.do_chores(); });
      steps_->listeners.chores.push_back({self_->id, self_->strand, waiting_, chores});
    }
  }

  Steps* steps_;
  const FlowNode* self_;
  ir::Builder* builder_;
  Frame frame_;
  ir::Operand ticket_;
  /// The host's last answer was "running", so it is updated on each tick.
  ir::Operand updates_;
  HostArguments arguments_;
  /// The request on the way in, and the trigger's number when the host resumes the node.
  ir::Operand message_;
  ir::BlockId answered_;
  ir::BlockId invoke_ = none;
  CursorValue waiting_ = idle;
};

}  // namespace

template <>
void lower_node<NodeKind::Host>(Steps& steps, const FlowNode& self) {
  if (steps.lowering.checked.system.node_types[self.node.node_type].kind == NodeTypeKind::Latent) {
    LatentNode(steps, self).lower();
  } else if (self.node.traits.world_role != WorldRole::None) {
    ask_world(steps, self);
  } else {
    lower_action(steps, self);
  }
}

template <>
void lower_node<NodeKind::Tell>(Steps& steps, const FlowNode& self) {
  ask_world(steps, self);
}

template <>
void lower_node<NodeKind::Broadcast>(Steps& steps, const FlowNode& self) {
  ask_world(steps, self);
}

template <>
void lower_node<NodeKind::Halt>(Steps& steps, const FlowNode& self) {
  ask_world(steps, self);
}

template <>
void lower_node<NodeKind::WaitFinished>(Steps& steps, const FlowNode& self) {
  LatentNode(steps, self).lower();
}

void call_state_node(Steps& steps, NodeId node, std::int32_t request) {
  HostArguments arguments(steps, node, nullptr);
  arguments.read();
  arguments.call(ir::i32(request), {}, {});
}

}  // namespace gsg::compiler::flow
