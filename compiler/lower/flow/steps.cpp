#include "compiler/lower/flow/steps.hpp"

#include <algorithm>

#include "compiler/analysis/check/unwired_triggers.hpp"
#include "compiler/lower/bounds.hpp"
#include "compiler/lower/data/parts.hpp"
#include "compiler/lower/dispatch.hpp"
#include "compiler/lower/flow/activations.hpp"
#include "compiler/lower/flow/nodes.hpp"

namespace gsg::compiler::flow {
namespace {

constexpr std::size_t most_steps_to_copy = 4;

bool only_assigns(const StepList& list) {
  return std::ranges::all_of(list.steps, [](const Step& step) {
    return step.kind == StepKind::Assign && step.call == none;
  });
}

bool has_gate(const Node& node) {
  return node.when != none || node.once;
}

}  // namespace

Steps::Steps(Lowering& shared)
    : lowering(shared),
      builder(shared.builder),
      plan(make_plan(shared.checked)),
      cursors(shared, plan),
      links(shared, plan, cursors),
      departures(shared, cursors),
      first_pins_(shared.checked.nodes.size(), none),
      admissions_(shared.checked.nodes.size(), none),
      list_starts_(shared.checked.step_lists.size(), none) {}

bool Steps::is_small(StepListId list) const {
  if (list == none) {
    return true;
  }
  const StepList& written = lowering.checked.step_lists[list];
  return written.steps.size() <= most_steps_to_copy && only_assigns(written);
}

bool Steps::can_fault(StepListId list) const {
  const auto is_safe = [&](const Step& step) {
    return !is_in_memory(lowering.checked.variables[step.variable].type) &&
           lowering.expressions.is_harmless(step.value);
  };
  return list != none &&
         !(is_small(list) && std::ranges::all_of(lowering.checked.step_lists[list].steps, is_safe));
}

void Steps::run(StepListId list) {
  if (list == none) {
    return;
  }
  if (!is_small(list)) {
    builder.call(strand_start(list));
    return;
  }
  for (const Step& step : lowering.checked.step_lists[list].steps) {
    assign(list, step);
  }
}

void Steps::finish() {
  lines.plan(*this);
  // In this order a Use is lowered before the nodes of its graph, which need its positions.
  for (StrandId id = 0; id < plan.strands.size(); ++id) {
    const Strand& strand = plan.strands[id];
    if (strand.kind == StrandKind::Named && strand.function == none) {
      const Node& node = lowering.checked.nodes[strand.node];
      lowering.trace.blame(node);
      const ir::BlockId end = links.end(id, Outcome::Done);
      lower_own_strand({strand.node, node, id, end, end});
    } else if (strand.kind == StrandKind::State && !is_small(strand.list)) {
      strand_start(strand.list);
    }
    lower_queued_lists();
  }
  lines.finish(*this);
  links.finish();
  write_resets(*this);
}

void Steps::finish_lists() {
  lower_queued_lists();
  links.finish();
}

// Lists.

ir::BlockId Steps::list_start(StepListId list, ir::BlockId end) {
  if (lowering.checked.step_lists[list].fails) {
    return lowering.block([&] {
      trace_firing(list);
      builder.jump(failure(plan.list_strands[list]));
    });
  }
  if (lowering.checked.step_lists[list].steps.empty()) {
    return end;
  }
  if (list_starts_[list] == none) {
    list_starts_[list] = builder.new_block();
    queue_.push_back({list, list_starts_[list], end});
  }
  return list_starts_[list];
}

void Steps::lower_queued_lists() {
  while (!queue_.empty()) {
    const QueuedList queued = queue_.back();
    queue_.pop_back();
    lower_list(queued);
  }
}

void Steps::lower_list(const QueuedList& queued) {
  const StrandId strand = plan.list_strands[queued.list];
  const std::vector<Step>& steps = lowering.checked.step_lists[queued.list].steps;
  builder.continue_in(queued.start);
  trace_firing(queued.list);
  for (const Step& step : steps) {
    const bool is_last = &step == &steps.back();
    blame(queued.list, step);
    if (step.kind == StepKind::Assign) {
      assign(queued.list, step);
    } else if (step.kind == StepKind::Inline) {
      const ir::BlockId after = is_last ? queued.end : builder.new_block();
      lower_inline(step.node, after, queued.end);
      if (is_last) {
        return;
      }
      builder.continue_in(after);
    } else if (is_leaving(lowering.checked, step)) {
      leave_for(strand, step);
    } else if (is_last && plan.tail_lists[queued.list]) {
      links.leave(strand);
      builder.jump(pin(step.node, step.pin));
      return;
    } else {
      call_pin(strand, step);
    }
  }
  builder.jump(queued.end);
}

/// A node's only trigger goes without saying, and an item tells of itself.
void Steps::trace_firing(StepListId list) {
  const NodeId owner = lowering.checked.step_lists[list].owner;
  if (owner == none) {
    return;
  }
  const Node& node = lowering.checked.nodes[owner];
  for (const Trigger& trigger : node.triggers) {
    if (trigger.steps == list &&
        (trigger.name != "Output" || node.triggers.back().name != "Output" ||
         node.triggers.front().name != "Output")) {
      lowering.trace.trigger(owner, "fires " + trigger.name);
    }
  }
}

void Steps::blame(StepListId list, const Step& step) {
  const CheckedProgram& checked = lowering.checked;
  const StepList& written = checked.step_lists[list];
  if (written.owner == none) {
    builder.blame(checked.states[written.state].path, step.span);
    return;
  }
  const Node& owner = checked.nodes[written.owner];
  const auto own = std::ranges::find(
      owner.activations, list, [&](ActivationId id) { return checked.activations[id].steps; });
  lowering.trace.blame(owner.name, step.span,
                       own != owner.activations.end() ? *own : owner.activation);
}

void Steps::assign(StepListId list, const Step& step) {
  blame(list, step);
  Expressions& expressions = lowering.expressions;
  expressions.begin_reader();
  if (step.call != none) {
    expressions.make_call(step.call);
  }
  if (step.variable != none) {
    write(step.variable, step.value);
  }
}

void Steps::write(VariableId variable, ExpressionId value) {
  const ir::SiteId site = builder.site();
  const data::PartAssignment assigned = data::find_assigned_part(lowering.checked, variable, value);
  std::vector<ir::Value> indices;
  for (const data::PathStep& step : assigned.path) {
    if (step.index != none) {
      indices.push_back(lowering.expressions.value(step.index));
    }
  }
  const ir::Value stored = lowering.storage.variable(variable);
  const auto announce = [&] { lowering.storage.announce_write(variable); };
  if (indices.empty() && is_sequence(lowering.checked.expressions[assigned.value].type)) {
    ir::Part field(builder, stored);
    for (const data::PathStep& step : assigned.path) {
      field.enter_field(step.field);
    }
    lowering.expressions.assign(assigned.value, {field.target(), site, announce});
  } else {
    const ir::Value part = lowering.expressions.value(assigned.value);
    builder.set_site(site);
    announce();
    data::assign_part(builder, stored, assigned.path, indices, part);
  }
  lowering.trace.write(lowering.checked.variables[variable].name, stored);
}

// Triggers.

ir::BlockId Steps::pin(NodeId node, std::uint32_t index) {
  ir::BlockId& block =
      index == 0 ? first_pins_[node] : later_pins_.try_emplace({node, index}, none).first->second;
  if (block == none) {
    block = builder.new_block();
  }
  return block;
}

/// Where the starting pin goes on once `when` and `once` have let it through.
ir::BlockId Steps::admission(NodeId node) {
  if (!has_gate(lowering.checked.nodes[node])) {
    return pin(node, 0);
  }
  if (admissions_[node] == none) {
    admissions_[node] = builder.new_block();
  }
  return admissions_[node];
}

void Steps::call_pin(StrandId strand, const Step& step) {
  const std::uint32_t cycle = plan.strands[strand].cycle;
  const bool may_come_back =
      cycle != none && cycle == plan.strands[plan.node_strands[step.node]].cycle;
  counted_call(pin(step.node, step.pin), may_come_back);
  go_on_if_running(strand);
}

void Steps::leave_for(StrandId strand, const Step& step) {
  const ir::BlockId skipped = builder.new_block();
  test_gate(step.node, skipped);
  links.leave(strand);
  builder.jump(admission(step.node));
  builder.continue_in(skipped);
}

void Steps::counted_call(ir::BlockId routine, bool counts) {
  if (!counts) {
    builder.call(routine);
    return;
  }
  if (!depth_.exists()) {
    depth_ = lowering.new_flag();
  }
  const ir::BlockId too_deep = lowering.block([&] {
    builder.exit(ir::ExitKind::Fault, ir::raw(static_cast<std::uint64_t>(schema::Fault::Depth)));
  });
  builder.jump_unless(builder.compute(ir::Op::LessI32, depth_, ir::i32(max_trigger_depth)),
                      too_deep);
  builder.emit(ir::Op::AddI32, depth_, depth_, ir::i32(1));
  builder.call(routine);
  builder.emit(ir::Op::AddI32, depth_, depth_, ir::i32(-1));
}

void Steps::forget_depth() {
  if (depth_.exists()) {
    lowering.set(depth_, 0);
  }
}

void Steps::go_on_if_running(StrandId strand) {
  if (plan.strands[strand].cycle != none && cursors.exists(strand)) {
    builder.jump_unless(cursors.is_at(strand, running), lowering.returns);
  } else if (const NodeId use = lowering.checked.graphs[plan.strands[strand].graph].use;
             use != none && plan.strands[strand].function == none) {
    builder.jump_if(cursors.is_at(plan.node_strands[use], uses.at(use).returned), lowering.returns);
  }
}

ir::BlockId Steps::firing(const FlowNode& self, StepListId list) {
  const ir::BlockId start = start_of_firing(self, list);
  const auto trigger = std::ranges::find(self.node.triggers, list, &Trigger::steps);
  if (!lowering.trace.is_on() || trigger == self.node.triggers.end() ||
      !checking::drops_rest(lowering.checked, self.node, *trigger)) {
    return start;
  }
  return lowering.block([&] {
    lowering.trace.trigger(self.id, "fires " + trigger->name +
                                        ", which has no steps, so the rest of the list is skipped");
    builder.jump(start);
  });
}

ir::BlockId Steps::start_of_firing(const FlowNode& self, StepListId list) {
  const StrandId strand = plan.list_strands[list];
  if (strand == self.strand) {
    return list_start(list, self.after);
  }
  if (const auto known = firings_.find(list); known != firings_.end()) {
    return known->second;
  }
  return firings_[list] = lowering.block([&] {
    if (plan.strands[strand].kind == StrandKind::Sequel) {
      enter_sequel(self, list);
      return;
    }
    call_strand(list);
    go_on_if_running(self.strand);
    builder.jump(self.after);
  });
}

void Steps::fire(const FlowNode& self, std::string_view trigger) {
  builder.jump(firing(self, find_trigger(self.node, trigger)));
}

ir::BlockId Steps::strand_start(StepListId list) {
  if (const auto known = strand_starts_.find(list); known != strand_starts_.end()) {
    return known->second;
  }
  const StrandId strand = plan.list_strands[list];
  return strand_starts_[list] = lowering.block([&] {
    cursors.move_to(strand, running);
    builder.jump(list_start(list, links.end(strand, Outcome::Done)));
  });
}

void Steps::call_strand(StepListId list) {
  const Strand& strand = plan.strands[plan.list_strands[list]];
  if (strand.kind == StrandKind::Case || !lowering.checked.step_lists[list].steps.empty()) {
    counted_call(strand_start(list), strand.cycle != none);
  }
}

void Steps::wait_at(const FlowNode& self, CursorValue mark) {
  cursors.move_to(self.strand, mark);
  builder.exit(ir::ExitKind::Return);
}

void Steps::wake(const FlowNode& self) {
  cursors.move_to(self.strand, running);
  links.note_end_of_wait();
}

void Steps::stop(const FlowNode& self) {
  cursors.cancel(self.strand);
  builder.branch(cursors.is_at(self.strand, idle), links.end(self.strand, Outcome::Stopped),
                 lowering.returns);
}

ir::BlockId Steps::failure(StrandId strand) {
  const FunctionId function = plan.strands[strand].function;
  return function == none ? links.end(strand, Outcome::Failed)
                          : lowering.block([&] { return_from_function(*this, function); });
}

ir::Operand Steps::host_answer() {
  if (!host_answer_.exists()) {
    host_answer_ = lowering.new_scratch_int();
  }
  return host_answer_;
}

// Starting a node.

void Steps::lower_inline(NodeId id, ir::BlockId after, ir::BlockId list_end) {
  const Node& node = lowering.checked.nodes[id];
  const StrandId strand = plan.node_strands[id];
  lowering.trace.blame(node);
  if (strand != plan.list_strands[node.parent]) {
    lower_inline_strand(id, after, list_end);
    return;
  }
  const FlowNode self{id, node, strand, after, list_end};
  if (has_gate(node)) {
    test_gate(id, node.took_rest ? firing(self, main_trigger(node)) : after);
  }
  if (node.kind != NodeKind::All) {
    use_up_once(id);
  }
  start_node(*this, self);
}

void Steps::lower_inline_strand(NodeId id, ir::BlockId after, ir::BlockId list_end) {
  const Node& node = lowering.checked.nodes[id];
  const StrandId strand = plan.node_strands[id];
  links.link_inline(strand, after);
  const ir::BlockId end = links.end(strand, Outcome::Done);
  const FlowNode self{id, node, strand, end, end};
  const ir::BlockId begin = lower_own_strand(self);

  ir::BlockId skipped = after;
  if (node.took_rest && has_gate(node)) {
    const ir::BlockId rest = lowering.block([&] {
      cursors.move_to(strand, running);
      builder.jump(firing(self, main_trigger(node)));
    });
    skipped = lowering.block([&] {
      builder.jump_unless(cursors.is_at(strand, idle), list_end);
      enter_inline(strand, rest, after);
    });
  }
  test_gate(id, skipped);
  test_busy(id, list_end);
  enter_inline(strand, begin, after);
}

void Steps::enter_inline(StrandId child, ir::BlockId start, ir::BlockId after) {
  const Strand& strand = plan.strands[child];
  const Link* link = links.find(child);
  if (strand.is_tail) {
    if (link != nullptr) {
      cursors.move_to(strand.parent, link->waiting);
    }
    builder.jump(start);
    return;
  }
  if (link == nullptr) {
    counted_call(start, strand.cycle != none);
    go_on_if_running(strand.parent);
    builder.jump(after);
    return;
  }
  cursors.move_to(strand.parent, link->starting);
  counted_call(start, strand.cycle != none);
  const ir::BlockId waits = lowering.block([&] { cursors.move_to(strand.parent, link->waiting); });
  dispatch(builder, cursors.slot(strand.parent), {{running, after}, {link->starting, waits}},
           lowering.returns);
}

void Steps::enter_sequel(const FlowNode& self, StepListId list) {
  const StrandId sequel = plan.list_strands[list];
  const Link& link = links.link_sequel(sequel, self.after);
  builder.when(cursors.slot(sequel), [&] { cursors.kill(sequel); });
  cursors.move_to(self.strand, link.waiting);
  cursors.move_to(sequel, running);
  builder.jump(list_start(list, links.end(sequel, Outcome::Done)));
}

/// Uses up `once`, and takes up a pause in place of the body. Most nodes need no block for either.
ir::BlockId Steps::before_body(const FlowNode& self, ir::BlockId body) {
  const auto pause = pauses.find(self.id);
  if (!self.node.once && pause == pauses.end()) {
    return body;
  }
  return lowering.block([&] {
    if (self.node.kind != NodeKind::All) {
      use_up_once(self.id);
    }
    if (pause != pauses.end()) {
      builder.jump_if(cursors.is_at(self.strand, pause->second.position), pause->second.go_on);
    }
    builder.jump(body);
  });
}

/// Gives the block at which the node begins once nothing holds it back.
ir::BlockId Steps::lower_own_strand(const FlowNode& self) {
  const ir::BlockId body = lowering.block([&] {
    cursors.move_to(self.strand, running);
    start_node(*this, self);
  });
  const ir::BlockId begin = before_body(self, body);
  lowering.fill(pin(self.id, 0), [&] {
    if (has_gate(self.node)) {
      test_gate(self.id, lowering.returns);
      builder.fall_into(admission(self.id));
    }
    if (self.node.kind == NodeKind::OnEvent && self.node.mode == "restart") {
      cursors.kill(self.strand);
    } else {
      test_busy(self.id, lowering.returns);
    }
    builder.jump(begin);
  });
  return begin;
}

// Gates.

void Steps::test_gate(NodeId node, ir::BlockId skipped) {
  const Node& gated = lowering.checked.nodes[node];
  const ir::SiteId site = builder.site();
  lowering.trace.blame(gated);
  if (gated.when != none && gated.traits.listens) {
    test_arrivals(*this, node, gated.when, "`when` is false", skipped);
  } else if (gated.when != none) {
    lowering.require(gated.when, lowering.trace.held_back(skipped, "`when` is false", gated.when));
  }
  if (gated.once) {
    builder.jump_if(lowering.storage.once_flag(node),
                    lowering.trace.held_back(skipped, "`once` is used up"));
  }
  builder.set_site(site);
}

void Steps::test_busy(NodeId node, ir::BlockId ignored) {
  const StrandId strand = plan.node_strands[node];
  if (!cursors.exists(strand) || plan.strands[strand].shares_cursor) {
    return;
  }
  ir::Operand is_free = cursors.is_at(strand, idle);
  if (const auto pause = pauses.find(node); pause != pauses.end()) {
    is_free =
        builder.compute(ir::Op::OrI32, is_free, cursors.is_at(strand, pause->second.position));
  }
  builder.jump_unless(is_free, lowering.trace.ignored(ignored, node));
}

void Steps::use_up_once(NodeId node) {
  if (lowering.checked.nodes[node].once) {
    lowering.set(lowering.storage.once_flag(node), 1);
  }
}

ir::Operand Steps::is_offered(NodeId node, const Item& item) {
  ir::Operand offered =
      item.when == none ? ir::i32(1) : lowering.expressions.value(item.when).scalar();
  if (item.once) {
    const ir::Operand unused =
        builder.compute(ir::Op::Not, lowering.storage.once_flag(node, &item));
    offered = item.when == none ? unused : builder.compute(ir::Op::AndI32, offered, unused);
  }
  lowering.trace.unless_offered(offered, node, item);
  return offered;
}

void Steps::take_item(NodeId node, const Item& item) {
  lowering.trace.item(node, item);
  if (item.once) {
    lowering.set(lowering.storage.once_flag(node, &item), 1);
  }
}

}  // namespace gsg::compiler::flow
