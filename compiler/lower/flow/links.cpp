// How control passes between a strand and the Inline, Sequel or Case strands that it waits for.

#include "compiler/lower/dispatch.hpp"
#include "compiler/lower/flow/steps.hpp"

namespace gsg::compiler::flow {

CursorValue Steps::add_link_position(StrandId child, const std::string& suffix, bool always) {
  const Strand& strand = plan.strands[child];
  if (!strand.can_wait) {
    return cursors.add_transient(strand.parent, {.child = child});
  }
  const CursorValue mark = cursors.add_mark(strand.parent, strand.node, suffix,
                                            {.owner = {.role = ir::Role::Link}}, {.child = child});
  cursors.set_parent_mark(child, cursors.reference(strand.parent, mark), always);
  return mark;
}

/// A child that has steps after it is called, and its parent only waits if the child does. A loop
/// around it then adds no depth, even when the child is ended from inside one of its own triggers.
void Steps::link_inline(StrandId child, ir::BlockId after) {
  const Strand& strand = plan.strands[child];
  const bool always_comes_back = !strand.can_wait && lowering.checked.system.features.fan_out;
  if (!cursors.exists(strand.parent) || (always_comes_back && !strand.is_tail)) {
    return;
  }
  const Node& node = lowering.checked.nodes[strand.node];
  const bool starts_from_outside = plan.first_pins_addressed[strand.node] ||
                                   addressed_pin(plan, node, strand.node, "Restart") != none ||
                                   node.kind == NodeKind::Host || node.kind == NodeKind::All;
  links[child] = {
      .starting = strand.is_tail ? idle : cursors.add_transient(strand.parent, {.child = child}),
      .waiting = add_link_position(child, "#awaited", !starts_from_outside),
      .next = lowering.block([&] {
        cursors.move_to(strand.parent, running);
        builder.jump(after);
      })};
}

void Steps::enter_inline(StrandId child, ir::BlockId start, ir::BlockId after) {
  const Strand& strand = plan.strands[child];
  const auto link = links.find(child);
  if (strand.is_tail) {
    if (link != links.end()) {
      cursors.move_to(strand.parent, link->second.waiting);
    }
    builder.jump(start);
    return;
  }
  if (link == links.end()) {
    counted_call(start, strand.cycle != none);
    go_on_if_running(strand.parent);
    builder.jump(after);
    return;
  }
  cursors.move_to(strand.parent, link->second.starting);
  counted_call(start, strand.cycle != none);
  const ir::BlockId waits =
      lowering.block([&] { cursors.move_to(strand.parent, link->second.waiting); });
  dispatch(builder, cursors.slot(strand.parent), {{running, after}, {link->second.starting, waits}},
           lowering.returns);
}

void Steps::enter_sequel(const Activation& self, StepListId list) {
  const StrandId sequel = plan.list_strands[list];
  Link& link = links[sequel];
  if (!link.exists()) {
    link = {.waiting = add_link_position(sequel, "#steps", false), .next = self.after};
  }
  builder.when(cursors.slot(sequel), [&] { cursors.kill(sequel); });
  cursors.move_to(self.strand, link.waiting);
  cursors.move_to(sequel, running);
  builder.jump(list_start(list, strand_end(sequel)));
}

ir::BlockId Steps::strand_end(StrandId strand) {
  if (!cursors.exists(strand) && !links.contains(strand)) {
    return lowering.returns;
  }
  if (strand_ends_[strand] != none) {
    return strand_ends_[strand];
  }
  return strand_ends_[strand] = lowering.block([&] {
    cursors.move_to(strand, idle);
    const auto found = links.find(strand);
    if (found == links.end()) {
      return;
    }
    const Link& link = found->second;
    const StrandId parent = plan.strands[strand].parent;
    if (plan.strands[strand].kind == StrandKind::Case) {
      builder.jump(link.next);
      return;
    }
    builder.jump_if(cursors.is_at(parent, link.waiting), link.next);
    if (link.starting != idle) {
      builder.jump_unless(cursors.is_at(parent, link.starting), lowering.returns);
      cursors.move_to(parent, running);
    }
  });
}

/// Goes to `awaited` if the child's parent is waiting for it, and otherwise returns.
void Steps::if_awaited(StrandId child, ir::BlockId awaited) {
  const Link& link = links.at(child);
  std::vector<Choice> choices{{link.waiting, awaited}};
  if (link.starting != idle) {
    choices.push_back({link.starting, awaited});
  }
  dispatch(builder, cursors.slot(plan.strands[child].parent), std::move(choices), lowering.returns);
}

/// Before a jump: finishes a strand and all that wait for it, without running any of their steps.
void Steps::release(StrandId strand) {
  if (links.contains(strand)) {
    builder.call(releaser(strand));
  } else {
    cursors.move_to(strand, idle);
  }
}

ir::BlockId Steps::releaser(StrandId strand) {
  const auto [known, is_new] = releasers_.try_emplace(strand, none);
  if (is_new) {
    known->second = builder.new_block();
  }
  return known->second;
}

/// Follows the stopping of a strand: gives up the lists that were waiting for it.
ir::BlockId Steps::abandoner(StrandId strand) {
  if (!links.contains(strand)) {
    return lowering.returns;
  }
  if (plan.strands[strand].kind == StrandKind::Case) {
    return links.at(strand).next;
  }
  const auto [known, is_new] = abandoners_.try_emplace(strand, none);
  if (is_new) {
    known->second = builder.new_block();
  }
  return known->second;
}

void Steps::stop(const Activation& self) {
  cursors.cancel(self.strand);
  builder.branch(cursors.is_at(self.strand, idle), abandoner(self.strand), lowering.returns);
}

/// Each routine leads to the parent's. Parents have lower ids, so taking the highest first reaches
/// them all.
void Steps::write_link_routines() {
  while (!releasers_.empty()) {
    const auto [strand, routine] = *releasers_.rbegin();
    releasers_.erase(strand);
    builder.continue_in(routine);
    cursors.move_to(strand, idle);
    if (!links.contains(strand)) {
      continue;
    }
    const Strand& child = plan.strands[strand];
    if_awaited(strand, lowering.block([&] {
      if (child.kind == StrandKind::Case) {
        builder.call(links.at(strand).end_cases);
      }
      builder.jump(releaser(child.parent));
    }));
  }
  while (!abandoners_.empty()) {
    const auto [strand, routine] = *abandoners_.rbegin();
    abandoners_.erase(strand);
    const StrandId parent = plan.strands[strand].parent;
    builder.continue_in(routine);
    if_awaited(strand, lowering.block([&] {
      cursors.move_to(parent, idle);
      if (wait_ended.exists()) {
        lowering.set(wait_ended, 1);
      }
      builder.jump(abandoner(parent));
    }));
  }
}

}  // namespace gsg::compiler::flow
