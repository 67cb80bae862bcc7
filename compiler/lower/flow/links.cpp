#include "compiler/lower/flow/links.hpp"

#include "compiler/lower/dispatch.hpp"

namespace gsg::compiler::flow {

Links::Links(Lowering& lowering, const StrandPlan& plan, Cursors& cursors)
    : lowering_(&lowering), plan_(&plan), cursors_(&cursors) {}

CursorValue Links::add_position(StrandId child, const std::string& suffix, bool always) {
  const Strand& strand = plan_->strands[child];
  if (!strand.can_wait) {
    return cursors_->add_transient(strand.parent, {.child = child});
  }
  const CursorValue mark = cursors_->add_mark(
      strand.parent, strand.node, suffix, {.owner = {.role = ir::Role::Link}}, {.child = child});
  cursors_->set_parent_mark(child, cursors_->reference(strand.parent, mark), always);
  return mark;
}

/// A child that has steps after it is called, and its parent only waits if the child does. A loop
/// around it then adds no depth, even when the child is ended from inside one of its own triggers.
void Links::link_inline(StrandId child, ir::BlockId after) {
  const Strand& strand = plan_->strands[child];
  const bool always_comes_back = !strand.can_wait && !strand.can_fail && !strand.can_be_given_up &&
                                 lowering_->checked.system.features.fan_out;
  if (!cursors_->exists(strand.parent) || (always_comes_back && !strand.is_tail)) {
    return;
  }
  const Node& node = lowering_->checked.nodes[strand.node];
  const bool starts_from_outside = plan_->first_pins_addressed[strand.node] ||
                                   addressed_pin(*plan_, node, strand.node, "Restart") != none ||
                                   node.kind == NodeKind::Host || node.kind == NodeKind::All;
  links_[child] = {
      .starting = strand.is_tail ? idle : cursors_->add_transient(strand.parent, {.child = child}),
      .waiting = add_position(child, "#awaited", !starts_from_outside),
      .next = lowering_->block([&] {
        cursors_->move_to(strand.parent, running);
        lowering_->builder.jump(after);
      })};
}

const Link& Links::link_sequel(StrandId sequel, ir::BlockId after) {
  if (!links_.contains(sequel)) {
    links_[sequel] = {.waiting = add_position(sequel, "#steps", false), .next = after};
  }
  return of(sequel);
}

const Link* Links::find(StrandId child) const {
  const auto link = links_.find(child);
  return link == links_.end() ? nullptr : &link->second;
}

ir::BlockId Links::end(StrandId strand, Outcome outcome) {
  const bool is_caught = outcome == Outcome::Failed && failure_handlers_.contains(strand);
  const bool is_idle_already = !cursors_->exists(strand) || outcome == Outcome::Stopped;
  if (is_idle_already && find(strand) == nullptr && !is_caught) {
    return lowering_->returns;
  }
  const auto [known, is_new] = ends_.try_emplace({strand, outcome}, none);
  if (is_new) {
    known->second = lowering_->builder.new_block();
    unwritten_ends_.push_back({strand, outcome, lowering_->builder.site()});
  }
  return known->second;
}

void Links::leave(StrandId strand) {
  if (find(strand) != nullptr) {
    lowering_->builder.call(end(strand, Outcome::Left));
  } else {
    cursors_->move_to(strand, idle);
  }
}

/// One end may ask for its parent's. They are not written then and there, since a long list of
/// nodes nests as deep as it is long.
void Links::finish() {
  while (!unwritten_ends_.empty()) {
    const auto [strand, outcome, site] = unwritten_ends_.back();
    unwritten_ends_.pop_back();
    lowering_->builder.continue_in(ends_.at({strand, outcome}));
    lowering_->builder.set_site(site);
    if (outcome != Outcome::Stopped) {
      cursors_->move_to(strand, idle);
    }
    if (find(strand) != nullptr) {
      outcome == Outcome::Done ? emit_done(strand) : emit_early_end(strand, outcome);
    } else if (outcome == Outcome::Failed && failure_handlers_.contains(strand)) {
      lowering_->builder.jump(failure_handlers_.at(strand));
    }
  }
}

void Links::note_end_of_wait() {
  if (wait_ended.exists()) {
    lowering_->set(wait_ended, 1);
  }
}

void Links::emit_done(StrandId strand) {
  ir::Builder& builder = lowering_->builder;
  const Link& link = of(strand);
  const StrandId parent = plan_->strands[strand].parent;
  if (plan_->strands[strand].kind == StrandKind::Case) {
    builder.jump(link.next);
    return;
  }
  builder.jump_if(cursors_->is_at(parent, link.waiting), link.next);
  if (link.starting != idle) {
    builder.jump_unless(cursors_->is_at(parent, link.starting), lowering_->returns);
    cursors_->move_to(parent, running);
  }
}

void Links::emit_early_end(StrandId strand, Outcome outcome) {
  ir::Builder& builder = lowering_->builder;
  const Link& link = of(strand);
  const Strand& child = plan_->strands[strand];
  const ir::BlockId instead = outcome == Outcome::Failed ? link.if_failed
                              : outcome == Outcome::Left ? link.if_left
                                                         : link.next;
  if (child.kind == StrandKind::Case && instead != none) {
    builder.jump(instead);
    return;
  }
  if_awaited(strand, lowering_->block([&] {
    if (child.kind == StrandKind::Case) {
      builder.call(link.end_cases);
    }
    if (outcome == Outcome::Stopped) {
      cursors_->move_to(child.parent, idle);
      note_end_of_wait();
    }
    builder.jump(end(child.parent, outcome));
  }));
}

/// Goes to `awaited` if the child's parent is waiting for it, and otherwise returns.
void Links::if_awaited(StrandId child, ir::BlockId awaited) {
  const Link& link = links_.at(child);
  std::vector<Choice> choices{{link.waiting, awaited}};
  if (link.starting != idle) {
    choices.push_back({link.starting, awaited});
  }
  dispatch(lowering_->builder, cursors_->slot(plan_->strands[child].parent), std::move(choices),
           lowering_->returns);
}

}  // namespace gsg::compiler::flow
