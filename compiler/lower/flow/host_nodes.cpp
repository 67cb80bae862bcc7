// The action, latent and state nodes that the host implements, and those that a world does.

#include <span>

#include "compiler/lower/dispatch.hpp"
#include "compiler/lower/flow/host_arguments.hpp"
#include "compiler/lower/flow/host_wait.hpp"
#include "compiler/lower/flow/nodes.hpp"
#include "schema/format/host_protocol.hpp"

namespace gsg::compiler::flow {
namespace {

using schema::Phase;

std::span<const Trigger> triggers_of_host(const Node& node) {
  return std::span(node.triggers).first(node.triggers.size() - (node.has_empty_trigger ? 1 : 0));
}

/// Follows the reading of a node's arguments. Fires its `if_empty` trigger if it has nothing to
/// offer.
void skip_if_empty(Steps& steps, const FlowNode& self, const HostArguments& arguments) {
  if (self.node.has_empty_trigger) {
    steps.builder.jump_unless(arguments.offers_anything(),
                              steps.firing(self, self.node.triggers.back().steps));
  }
}

/// Where each answer that ends the node goes. Its triggers come first, by number.
std::vector<Choice> ending_answers(Steps& steps, const FlowNode& self) {
  std::vector<Choice> answers;
  const auto add = [&](ir::BlockId block) {
    answers.push_back({static_cast<std::int32_t>(answers.size()), block});
  };
  for (const Trigger& trigger : triggers_of_host(self.node)) {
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
      triggers_of_host(self.node).empty() && !always_stops ? self.after : answers.front().target;
  const auto call = [&](std::uint32_t pin) {
    HostArguments arguments(steps, self.id, nullptr);
    const ir::Operand answer = steps.builder.temporary(int_type).scalar();
    arguments.read();
    if (pin == 0) {
      skip_if_empty(steps, self, arguments);
    }
    arguments.call(ir::i32(schema::request(Phase::Call, pin)), answer, {});
    dispatch(steps.builder, answer, answers, otherwise);
  };
  call(0);
  on_other_pins(steps, self, call);
}

void lower_latent(Steps& steps, const FlowNode& self) {
  ir::Builder& builder = steps.builder;
  HostWait wait(steps, self.strand);
  HostArguments arguments(steps, self.id, &wait.frame);
  wait.add_mark(self.id, "",
                [&] { return arguments.call(wait.message, steps.host_answer(), wait.ticket); });

  wait.begin();
  arguments.read();
  skip_if_empty(steps, self, arguments);
  wait.ask(schema::request(Phase::Start));
  on_other_pins(steps, self, [&](std::uint32_t pin) {
    if (self.node.kind == NodeKind::WaitFinished) {
      steps.stop(self);
      return;
    }
    const ir::Operand is_waiting = steps.cursors.is_at(self.strand, wait.position);
    builder.when(builder.compute(ir::Op::Not, is_waiting), [&] { wait.begin(); });
    arguments.read();
    wait.ask(schema::request(Phase::Start, pin));
  });
  wait.write_answers(find_trigger(self.node, "Output"), [&] {
    dispatch(builder, steps.host_answer(), ending_answers(steps, self), self.after);
  });

  // The world resumes its own node, and a graph with no updates is cheaper to put to sleep.
  if (self.node.kind == NodeKind::Host) {
    steps.listeners.updates.push_back({self.id, self.strand, wait.position, wait.write_update()});
  }
  steps.listeners.resumes.push_back({self.id, self.strand, wait.position, wait.write_resume()});
  if (arguments.has_chores()) {
    const ir::BlockId chores = steps.lowering.block([&] { arguments.do_chores(); });
    steps.listeners.chores.push_back({self.id, self.strand, wait.position, chores});
  }
}

}  // namespace

template <>
void lower_node<NodeKind::Host>(Steps& steps, const FlowNode& self) {
  if (steps.lines.includes(self.id)) {
    steps.lines.start(steps, self);
  } else if (steps.lowering.checked.system.node_types[self.node.node_type].kind ==
             NodeTypeKind::Latent) {
    lower_latent(steps, self);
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
  lower_latent(steps, self);
}

void call_state_node(Steps& steps, NodeId node, std::int32_t request) {
  HostArguments arguments(steps, node, nullptr);
  arguments.read();
  arguments.call(ir::i32(request), {}, {});
}

}  // namespace gsg::compiler::flow
