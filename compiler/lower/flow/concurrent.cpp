// The nodes that run other strands: Spawn, Together, Race and used graphs.

#include <algorithm>
#include <set>

#include "compiler/lower/dispatch.hpp"
#include "compiler/lower/flow/activations.hpp"
#include "compiler/lower/flow/nodes.hpp"

namespace gsg::compiler::flow {
namespace {

std::vector<StrandId> case_strands(const Steps& steps, const Node& node) {
  std::vector<StrandId> strands;
  strands.reserve(node.items.size());
  for (const Item& item : node.items) {
    strands.push_back(steps.plan.list_strands[item.triggers.front().steps]);
  }
  return strands;
}

/// What a Race does when one of its cases ends. While it is still starting them, the code that
/// does so is on the stack, and is left to fire Done.
void end_race(Steps& steps, const FlowNode& self, const Link& link, ir::BlockId done) {
  ir::Builder& builder = steps.builder;
  const ir::BlockId while_waiting = steps.lowering.block([&] {
    builder.call(link.end_cases);
    builder.jump(done);
  });
  const ir::BlockId while_starting = steps.lowering.block([&] {
    builder.call(link.end_cases);
    steps.cursors.move_to(self.strand, running);
  });
  dispatch(builder, steps.cursors.slot(self.strand),
           {{link.waiting, while_waiting}, {link.starting, while_starting}},
           steps.lowering.returns);
}

void start_case(Steps& steps, const FlowNode& self, const Item& item, const Link& link,
                ir::BlockId done) {
  ir::Builder& builder = steps.builder;
  const ir::BlockId next = builder.new_block();
  steps.lowering.expressions.begin_reader();
  builder.jump_unless(steps.is_offered(self.id, item), next);
  steps.take_item(self.id, item);
  steps.call_strand(item.triggers.front().steps);
  dispatch(builder, steps.cursors.slot(self.strand), {{link.starting, next}, {running, done}},
           steps.lowering.returns);
  builder.continue_in(next);
}

/// Computes a used graph's outputs, and leaves its Use ready to fire a trigger. The Use stops
/// waiting first, so that it is given up if an output faults, and is not tried again for ever.
void hand_back(Steps& steps, NodeId use, const UsePositions& positions, std::string_view trigger) {
  Lowering& lowering = steps.lowering;
  steps.cursors.move_to(steps.plan.node_strands[use], positions.returned);
  if (positions.exit.exists()) {
    // The last one is Failed, even if an input has hidden its name.
    const std::vector<Trigger>& triggers = lowering.checked.nodes[use].triggers;
    const auto fired =
        std::ranges::find(triggers.begin(), triggers.end() - 1, trigger, &Trigger::name);
    lowering.set(positions.exit, static_cast<std::int32_t>(fired - triggers.begin()));
  }
  lowering.expressions.begin_reader();
  const std::vector<Output>& outputs = lowering.checked.nodes[use].outputs;
  for (std::uint32_t port = 0; port < outputs.size(); ++port) {
    if (lowering.storage.is_read(use, port)) {
      const ir::Value value = lowering.expressions.value(outputs[port].value);
      steps.builder.store(lowering.storage.node_output(use, port), value);
    }
  }
}

/// Sets a used graph's inputs. One that a patch adds while the graph waits is read by a chore.
void pass_inputs(Steps& steps, const FlowNode& self, CursorValue active) {
  Lowering& lowering = steps.lowering;
  const std::vector<VariableId>& variables = lowering.checked.graphs[self.node.target].inputs;
  const auto pass = [&](std::size_t index) {
    const ir::Value value = lowering.expressions.value(self.node.inputs[index].value);
    steps.builder.store(lowering.storage.variable(variables[index]), value);
  };
  for (std::size_t index = 0; index < variables.size(); ++index) {
    pass(index);
  }
  if (variables.empty() || !self.node.can_wait) {
    return;
  }
  const ir::BlockId chores = lowering.block([&] {
    for (std::size_t index = 0; index < variables.size(); ++index) {
      const std::uint32_t chore = lowering.chores.add();
      lowering.storage.set_chore(variables[index], chore);
      lowering.chores.if_due(chore, [&] {
        lowering.expressions.begin_reader();
        pass(index);
      });
    }
  });
  steps.listeners.chores.push_back({self.id, self.strand, active, chores});
}

/// Goes to `busy` if any strand of the graph is waiting.
void test_strands(Steps& steps, GraphId graph, ir::BlockId busy) {
  std::set<CursorId> tested;
  std::vector<StrandId> strands = steps.plan.roots[graph];
  for (std::size_t next = 0; next < strands.size(); ++next) {
    const Strand& strand = steps.plan.strands[strands[next]];
    if (strand.can_wait && tested.insert(strand.cursor).second) {
      steps.builder.jump_if(steps.cursors.slot(strands[next]), busy);
    }
    strands.insert(strands.end(), strand.children.begin(), strand.children.end());
  }
}

/// See `UsePositions::return_if_idle`. The routine is only called when no step of the graph is
/// running, so it need only look for those that wait.
ir::BlockId write_return_if_idle(Steps& steps, const FlowNode& self,
                                 const UsePositions& positions) {
  Lowering& lowering = steps.lowering;
  std::vector<NodeId> one_time_listeners;
  for (const NodeId id : steps.plan.named_nodes[self.node.target]) {
    const Node& node = lowering.checked.nodes[id];
    if (node.traits.listens) {
      if (!node.once) {
        return none;
      }
      one_time_listeners.push_back(id);
    }
  }
  return lowering.block([&] {
    test_strands(steps, self.node.target, lowering.returns);
    for (const NodeId id : one_time_listeners) {
      steps.builder.jump_unless(lowering.storage.once_flag(id), lowering.returns);
    }
    steps.builder.jump_unless(steps.cursors.is_at(self.strand, positions.active), lowering.returns);
    lowering.trace.trigger(self.id, "returns, since nothing in it waits or listens");
    hand_back(steps, self.id, positions, "Done");
  });
}

void fire_exit(Steps& steps, const FlowNode& self, ir::Operand exit) {
  steps.wake(self);
  std::vector<Choice> others;
  for (std::size_t index = 1; exit.exists() && index < self.node.triggers.size(); ++index) {
    others.push_back(
        {static_cast<std::int32_t>(index), steps.firing(self, self.node.triggers[index].steps)});
  }
  const ir::BlockId done = steps.firing(self, self.node.triggers.front().steps);
  exit.exists() ? dispatch(steps.builder, exit, std::move(others), done) : steps.builder.jump(done);
}

void catch_failed_starts(Steps& steps, const FlowNode& self, const UsePositions& positions) {
  for (const NodeId id : steps.plan.named_nodes[self.node.target]) {
    const Node& node = steps.lowering.checked.nodes[id];
    if (node.kind == NodeKind::OnStart && node.can_fail) {
      steps.links.catch_failure(steps.plan.node_strands[id], steps.lowering.block([&] {
        steps.cursors.kill_graph(self.node.target);
        hand_back(steps, self.id, positions, "Failed");
      }));
    }
  }
}

void lower_cases(Steps& steps, const FlowNode& self) {
  ir::Builder& builder = steps.builder;
  Cursors& cursors = steps.cursors;
  const std::vector<StrandId> cases = case_strands(steps, self.node);
  const Link link{.starting = cursors.add_running(self.strand),
                  .waiting = cursors.add_mark(self.strand, self.id, "", {}, {}),
                  .next = builder.new_block(),
                  .end_cases = builder.new_block()};
  const ir::BlockId done = steps.lowering.block([&] {
    cursors.move_to(self.strand, running);
    steps.fire(self, "Done");
  });
  const ir::BlockId done_if_all_ended = builder.new_block();
  steps.on_pin(self, "Stop", [&] { steps.stop(self); });
  if (self.node.can_wait) {
    steps.listeners.losses.push_back({self.id, self.strand, link.waiting, done_if_all_ended});
  }
  for (const StrandId strand : cases) {
    steps.links.link_case(strand, link);
    // In a cycle, a running case can stop this node and then begin to wait.
    cursors.set_parent_mark(strand, cursors.reference(self.strand, link.waiting),
                            steps.plan.strands[strand].cycle == none);
  }

  if (steps.plan.strands[self.strand].cycle != none) {
    for (const StrandId strand : cases) {
      builder.when(cursors.slot(strand), [&] { cursors.kill(strand); });
    }
  }
  cursors.move_to(self.strand, link.starting);
  for (const Item& item : self.node.items) {
    start_case(steps, self, item, link, done);
  }
  cursors.move_to(self.strand, link.waiting);
  builder.fall_into(done_if_all_ended);
  for (const StrandId strand : cases) {
    builder.jump_if(cursors.slot(strand), steps.lowering.returns);
  }
  builder.jump(done);

  builder.continue_in(link.end_cases);
  for (const StrandId strand : cases) {
    builder.when(cursors.slot(strand), [&] { cursors.kill(strand); });
  }
  builder.continue_in(link.next);
  if (self.node.kind == NodeKind::Race) {
    end_race(steps, self, link, done);
  } else {
    builder.branch(cursors.is_at(self.strand, link.waiting), done_if_all_ended,
                   steps.lowering.returns);
  }
}

}  // namespace

template <>
void lower_node<NodeKind::Spawn>(Steps& steps, const FlowNode& self) {
  if (!self.node.activations.empty()) {
    start_activation(steps, self);
    return;
  }
  steps.on_pin(self, "Stop", [&] { steps.stop(self); });
  const StepListId body = find_trigger(self.node, "Body");
  const StrandId strand = steps.plan.list_strands[body];
  if (steps.cursors.exists(strand) && steps.plan.strands[strand].cycle != none) {
    const ir::BlockId is_free = steps.builder.new_block();
    steps.cursors.branch_on_own_steps(strand, steps.lowering.trace.ignored(self.if_busy, self.id),
                                      is_free);
    steps.builder.continue_in(is_free);
  }
  if (self.node.mode != "ignore") {
    steps.cursors.kill(strand);
  } else if (steps.cursors.exists(strand)) {
    steps.builder.jump_if(steps.cursors.slot(strand),
                          steps.lowering.trace.ignored(self.after, self.id));
  }
  steps.builder.jump(steps.firing(self, body));
}

template <>
void lower_node<NodeKind::Together>(Steps& steps, const FlowNode& self) {
  lower_cases(steps, self);
}

template <>
void lower_node<NodeKind::Race>(Steps& steps, const FlowNode& self) {
  lower_cases(steps, self);
}

template <>
void lower_node<NodeKind::Use>(Steps& steps, const FlowNode& self) {
  Lowering& lowering = steps.lowering;
  Cursors& cursors = steps.cursors;
  const GraphId graph = self.node.target;
  const Cleanup cleanup{.used_graph = graph};
  UsePositions positions{
      .active = cursors.add_mark(self.strand, self.id, "", {.node = self.node.name}, cleanup),
      .returned = cursors.add_transient(self.strand)};
  if (self.node.triggers.size() > 2 || lowering.checked.graphs[graph].can_fail) {
    positions.exit = lowering.new_scratch_int();
  }
  positions.done = lowering.block([&] { fire_exit(steps, self, positions.exit); });
  catch_failed_starts(steps, self, positions);
  positions.return_if_idle = write_return_if_idle(steps, self, positions);
  steps.uses[self.id] = positions;
  steps.on_pin(self, "Stop", [&] { steps.stop(self); });
  for (const StrandId root : steps.plan.roots[graph]) {
    cursors.set_parent_mark(root, cursors.reference(self.strand, positions.active), true);
  }

  pass_inputs(steps, self, positions.active);
  cursors.move_to(self.strand, positions.active);
  for (const NodeId id : steps.plan.named_nodes[graph]) {
    const NodeKind kind = lowering.checked.nodes[id].kind;
    if (kind == NodeKind::OnUpdate || kind == NodeKind::OnEvent) {
      skip_current(steps, self, kind == NodeKind::OnUpdate ? Occasion::Tick : Occasion::Event);
    }
  }
  for (const NodeId id : steps.plan.named_nodes[graph]) {
    if (lowering.checked.nodes[id].kind == NodeKind::OnStart) {
      steps.builder.call(steps.pin(id, 0));
      steps.builder.jump_if(cursors.is_at(self.strand, positions.returned), positions.done);
    }
  }
  if (positions.return_if_idle != none) {
    steps.builder.call(positions.return_if_idle);
    steps.builder.jump_if(cursors.is_at(self.strand, positions.returned), positions.done);
  }
}

template <>
void lower_node<NodeKind::Return>(Steps& steps, const FlowNode& self) {
  Lowering& lowering = steps.lowering;
  if (self.node.function != none) {
    return_from_function(steps, self.node.function);
    return;
  }
  const NodeId use = lowering.checked.graphs[self.node.graph].use;
  if (use == none) {
    steps.builder.exit(ir::ExitKind::Abandon, {}, {steps.departures.back});
    return;
  }
  steps.cursors.kill_graph(self.node.graph);
  hand_back(steps, use, steps.uses.at(use), self.node.mode);
}

}  // namespace gsg::compiler::flow
