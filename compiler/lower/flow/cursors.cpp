#include "compiler/lower/flow/cursors.hpp"

#include <algorithm>
#include <set>

#include "compiler/lower/dispatch.hpp"
#include "schema/format/host_protocol.hpp"
#include "schema/format/layout.hpp"

namespace gsg::compiler::flow {

ir::Value Frame::add(std::string key, const Type& type, ir::Owner owner) {
  if (owner.part.empty()) {
    owner.part = key;
  }
  ir::Value value = add_unsaved(type);
  fields_.push_back({.key = std::move(key),
                     .owner = std::move(owner),
                     .address = value.scalar().address(),
                     .type = type});
  return value;
}

ir::Value Frame::add_unsaved(const Type& type) {
  const ir::Address address = ir::Address{area_} + schema::round_up(used_, alignment_of(type));
  used_ = address.offset + size_of(type);
  ir::Area& area = builder_->program().areas[area_];
  area.size = std::max(area.size, used_);
  area.alignment = std::max(area.alignment, alignment_of(type));
  return ir::Builder::at(address, type);
}

Cursors::Cursors(Lowering& lowering, const StrandPlan& plan)
    : lowering_(&lowering), plan_(&plan), cursors_(plan.cursor_count) {
  for (Cursor& cursor : cursors_) {
    cursor.slot = lowering.new_flag();
  }
}

void Cursors::move_to(StrandId strand, CursorValue position) {
  if (exists(strand)) {
    lowering_->set(slot(strand), position);
  }
}

ir::Operand Cursors::is_at(StrandId strand, CursorValue position) {
  return exists(strand) ? lowering_->equals(slot(strand), position)
                        : ir::i32(position == idle ? 1 : 0);
}

ir::Operand Cursors::is_under_way(StrandId strand) {
  ir::Operand any = ir::i32(0);
  std::vector<StrandId> strands{strand};
  for (std::size_t next = 0; next < strands.size(); ++next) {
    const Strand& within = plan_->strands[strands[next]];
    if (exists(strands[next])) {
      any = lowering_->builder.compute(ir::Op::OrI32, any, slot(strands[next]));
    }
    strands.insert(strands.end(), within.children.begin(), within.children.end());
  }
  return any;
}

ir::Operand Cursors::is_any_under_way() {
  ir::Operand any = ir::i32(0);
  for (const Cursor& cursor : cursors_) {
    any = lowering_->builder.compute(ir::Op::OrI32, any, cursor.slot);
  }
  return any;
}

/// A running strand's position is below zero, and its sign survives the Or of all of them.
ir::Operand Cursors::is_running(StrandId strand) {
  return lowering_->builder.compute(ir::Op::LessI32, is_under_way(strand), ir::i32(idle));
}

/// The marks at which it waits for inline nodes are not known yet, so `finish` emits the test.
void Cursors::branch_on_own_steps(StrandId strand, ir::BlockId if_running, ir::BlockId otherwise) {
  unwritten_tests_.push_back({strand, lowering_->builder.new_block(), if_running, otherwise});
  lowering_->builder.jump(unwritten_tests_.back().start);
}

void Cursors::emit_running_test(const RunningTest& test) {
  ir::Builder& builder = lowering_->builder;
  builder.continue_in(test.start);
  builder.jump_if(builder.compute(ir::Op::LessI32, slot(test.strand), ir::i32(idle)),
                  test.if_running);
  std::vector<Choice> awaited;
  for (const auto& [position, cleanup] : of(test.strand).cleanups) {
    if (cleanup.child != none && position > idle) {
      awaited.push_back({position, builder.new_block()});
      unwritten_tests_.push_back(
          {cleanup.child, awaited.back().target, test.if_running, test.otherwise});
    }
  }
  dispatch(builder, slot(test.strand), std::move(awaited), test.otherwise);
}

ir::Operand Cursors::copy(StrandId strand, Occasion occasion) {
  ir::Operand& taken = of(strand).copies[occasion];
  if (!taken.exists()) {
    taken = lowering_->new_scratch_int();
  }
  return taken;
}

Frame Cursors::new_frame(StrandId strand) {
  ir::AreaId& area = of(strand).frame;
  if (area == none) {
    area = lowering_->builder.allocate(ir::Lifetime::Lasting, 0, 4).area;
  }
  return {lowering_->builder, area};
}

std::uint32_t Cursors::timer(StrandId strand) {
  std::uint32_t& timer = of(strand).timer;
  if (timer == none) {
    timer = lowering_->builder.program().layout.timer_count++;
  }
  return timer;
}

std::uint32_t Cursors::chore(StrandId strand, std::size_t index) {
  std::vector<std::uint32_t>& chores = of(strand).chores;
  while (chores.size() <= index) {
    chores.push_back(lowering_->chores.add());
  }
  return chores[index];
}

ir::Mark Cursors::describe_mark(NodeId node, const std::string& suffix, ir::Mark mark) {
  const Node& owner = lowering_->checked.nodes[node];
  mark.owner.element = owner.element;
  mark.owner.part = suffix + lowering_->storage.suffix_of(owner.activation);
  mark.key = owner.key + mark.owner.part;
  mark.was = owner.was.empty() ? "" : owner.was + mark.owner.part;
  for (ir::Field& field : mark.fields) {
    field.owner.element = field.owner.element != none ? field.owner.element : owner.element;
  }
  for (NodeId loop = loop_around(node); loop != none; loop = loop_around(loop)) {
    mark.fields.push_back(loops_.at(loop));
  }
  return mark;
}

CursorValue Cursors::add_mark(StrandId strand, NodeId node, const std::string& suffix,
                              ir::Mark mark, const Cleanup& cleanup) {
  Cursor& cursor = of(strand);
  std::vector<ir::Cursor>& listed = lowering_->builder.program().cursors;
  if (cursor.index == none) {
    cursor.index = static_cast<std::uint32_t>(listed.size());
    listed.push_back({.address = cursor.slot.address()});
  }
  mark.timer = cleanup.stops_timer ? timer(strand) : none;
  listed[cursor.index].marks.push_back(describe_mark(node, suffix, std::move(mark)));

  const auto position = static_cast<CursorValue>(listed[cursor.index].marks.size());
  cursor.cleanups.emplace_back(position, cleanup);
  marks_.emplace_back(strand, reference(strand, position));
  return position;
}

/// The nearest counting loop that waits for the node, or none.
NodeId Cursors::loop_around(NodeId node) {
  const CheckedProgram& checked = lowering_->checked;
  std::vector<NodeId> path;
  NodeId loop = none;
  while (!loops_.empty() && node != none && checked.nodes[node].parent != none) {
    if (const auto known = loops_around_.find(node); known != loops_around_.end()) {
      loop = known->second;
      break;
    }
    path.push_back(node);
    const StepList& list = checked.step_lists[checked.nodes[node].parent];
    if (list.role == ListRole::Body && loops_.contains(list.owner)) {
      loop = list.owner;
      break;
    }
    node = list.role == ListRole::Spawned ? none : list.owner;
  }
  for (const NodeId passed : path) {
    loops_around_.emplace(passed, loop);
  }
  return loop;
}

CursorValue Cursors::add_transient(StrandId strand, const Cleanup& cleanup) {
  Cursor& cursor = of(strand);
  cursor.cleanups.emplace_back(--cursor.last_transient, cleanup);
  return cursor.last_transient;
}

ir::MarkRef Cursors::reference(StrandId strand, CursorValue mark) const {
  return {of(strand).index, static_cast<std::uint32_t>(mark)};
}

void Cursors::set_parent_mark(StrandId strand, ir::MarkRef parent, bool always) {
  parent_marks_[strand] = {parent, always};
}

void Cursors::call_ender(StrandId strand, bool kills) {
  if (!plan_->strands[strand].holds_cursors) {
    return;
  }
  const auto [ender, is_new] = enders_.try_emplace({strand, kills}, none);
  if (is_new) {
    ender->second = lowering_->builder.new_block();
    unwritten_enders_.push_back({strand, kills, ender->second});
  }
  lowering_->builder.call(ender->second);
}

void Cursors::kill_graph(GraphId graph) {
  const auto holds_cursors = [&](StrandId root) { return plan_->strands[root].holds_cursors; };
  const auto [killer, is_new] = graph_killers_.try_emplace(graph, none);
  if (is_new && std::ranges::any_of(plan_->roots[graph], holds_cursors)) {
    killer->second = lowering_->builder.new_block();
    unwritten_graph_killers_.push_back(graph);
  }
  if (killer->second != none) {
    lowering_->builder.call(killer->second);
  }
}

void Cursors::finish() {
  while (!unwritten_tests_.empty()) {
    const RunningTest test = unwritten_tests_.back();
    unwritten_tests_.pop_back();
    emit_running_test(test);
  }
  while (!unwritten_enders_.empty() || !unwritten_graph_killers_.empty()) {
    if (unwritten_enders_.empty()) {
      const GraphId graph = unwritten_graph_killers_.back();
      unwritten_graph_killers_.pop_back();
      emit_graph_killer(graph);
    } else {
      const Ender ender = unwritten_enders_.back();
      unwritten_enders_.pop_back();
      emit_ender(ender);
    }
  }
  for (const auto& [strand, reference] : marks_) {
    if (const auto parent = parent_marks_.find(strand); parent != parent_marks_.end()) {
      ir::Mark& mark =
          lowering_->builder.program().cursors[reference.cursor].marks[reference.value - 1];
      mark.parent = parent->second.mark;
      mark.needs_parent = parent->second.always;
    }
  }
}

void Cursors::emit_graph_killer(GraphId graph) {
  lowering_->builder.continue_in(graph_killers_[graph]);
  std::set<CursorId> killed;
  for (const StrandId root : plan_->roots[graph]) {
    for (const StrandId child : plan_->strands[root].children) {
      kill(child);
    }
    if (exists(root) && killed.insert(plan_->strands[root].cursor).second) {
      lowering_->builder.call(cursor_ender(root, true));
    }
  }
}

/// Children come first, since whether a parent is waiting depends on what is left of them.
void Cursors::emit_ender(const Ender& ender) {
  lowering_->builder.continue_in(ender.routine);
  for (const StrandId child : plan_->strands[ender.strand].children) {
    call_ender(child, ender.kills);
  }
  if (exists(ender.strand)) {
    lowering_->builder.jump(cursor_ender(ender.strand, ender.kills));
  }
}

ir::BlockId Cursors::cursor_ender(StrandId strand, bool kills) {
  Cursor& cursor = of(strand);
  if (const auto known = cursor.enders.find(kills); known != cursor.enders.end()) {
    return known->second;
  }
  const ir::BlockId ends = lowering_->block([&] { lowering_->set(cursor.slot, idle); });
  std::vector<Choice> choices;
  choices.reserve(cursor.cleanups.size());
  for (const auto& [position, cleanup] : cursor.cleanups) {
    choices.push_back({position, clean_up(cursor, cleanup, kills, ends)});
  }
  const ir::BlockId otherwise = kills ? ends : lowering_->returns;
  return cursor.enders[kills] = lowering_->block(
             [&] { dispatch(lowering_->builder, cursor.slot, std::move(choices), otherwise); });
}

ir::BlockId Cursors::clean_up(const Cursor& cursor, const Cleanup& cleanup, bool kills,
                              ir::BlockId ends) {
  ir::Builder& builder = lowering_->builder;
  const bool follows_child = cleanup.child != none && !kills;
  if (!cleanup.stops_timer && cleanup.host_invoke == none && cleanup.used_graph == none &&
      !follows_child) {
    return ends;
  }
  return lowering_->block([&] {
    if (follows_child && cleanup.drop != none) {
      builder.call(cleanup.drop);
    }
    if (follows_child) {
      builder.jump_unless(is_at(cleanup.child, idle), lowering_->returns);
    }
    if (cleanup.stops_timer) {
      builder.emit(ir::Op::StopTimer, ir::raw(cursor.timer));
    }
    if (cleanup.host_invoke != none) {
      lowering_->set(lowering_->storage.argument(), schema::request(schema::Phase::Cancel));
      builder.call(cleanup.host_invoke);
    }
    if (cleanup.used_graph != none) {
      kill_graph(cleanup.used_graph);
    }
    builder.jump(ends);
  });
}

}  // namespace gsg::compiler::flow
