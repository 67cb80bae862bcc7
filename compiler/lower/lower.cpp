// The program's entries. Each call of the VM's API runs one, so the order of a tick, the delivery
// of events and the serving of deadlines are all bytecode, and are written here.

#include "compiler/lower/lower.hpp"

#include <algorithm>
#include <functional>
#include <map>
#include <numeric>

#include "compiler/lower/bounds.hpp"
#include "compiler/lower/buffers.hpp"
#include "compiler/lower/dispatch.hpp"
#include "compiler/lower/flow/nodes.hpp"
#include "compiler/lower/graphs.hpp"
#include "compiler/lower/machine/deferrals.hpp"
#include "schema/format/layout.hpp"
#include "schema/format/outline.hpp"

namespace gsg::compiler {
namespace {

bool has_node(const CheckedProgram& checked, NodeKind kind) {
  return std::ranges::count(checked.nodes, kind, &Node::kind) > 0;
}

/// Reserves the queue if the graph or its host nodes can send events, and gives the block that
/// will drain it and offer deferred events again; none if there is neither to do.
ir::BlockId plan_queue(Lowering& lowering) {
  const CheckedProgram& checked = lowering.checked;
  const auto is_the_games = [&](const Node& node) {
    return node.kind == NodeKind::Host &&
           checked.system.node_types[node.node_type].world_role == WorldRole::None;
  };
  const bool host_can_send = std::ranges::any_of(checked.nodes, is_the_games) &&
                             !checked.events.empty() &&
                             checked.system.topology != Topology::Dataflow;
  const auto raises_done = [](const State& state) { return state.done_event != none; };
  // A written limit keeps room for the delayed events of older saves, even if nothing sends one
  // now.
  const bool keeps_room =
      checked.limits.delayed_is_written && checked.system.topology != Topology::Dataflow;
  if (!host_can_send && !keeps_room && !has_node(checked, NodeKind::SendEvent) &&
      !has_node(checked, NodeKind::RaiseEvent) &&
      std::ranges::none_of(checked.states, raises_done)) {
    return checked.deferred_events.empty() ? none : lowering.builder.new_block();
  }
  ir::Builder& builder = lowering.builder;
  ir::Layout& layout = builder.program().layout;
  layout.queue_capacity = checked.limits.events;
  layout.queue = builder.allocate(
      ir::Lifetime::Scratch, schema::queue_bytes(layout.queue_capacity, layout.payload_bytes), 8);
  const auto delays = [&](const Node& node) {
    return node.kind == NodeKind::SendEvent && flow::is_delayed(checked, node);
  };
  if (keeps_room || std::ranges::any_of(checked.nodes, delays)) {
    layout.delayed_capacity = checked.limits.delayed;
  }
  return builder.new_block();
}

class Entries {
 public:
  Entries(const CheckedProgram& checked, ir::Program& program, const TracePoints* trace_points)
      : lowering_(checked, program, trace_points),
        builder_(&lowering_.builder),
        program_(&program),
        drain_(plan_queue(lowering_)),
        deferrals_(lowering_),
        steps_(lowering_),
        graphs_(steps_, drain_),
        all_graphs_(graphs_.count()),
        next_deadline_(builder_->new_block()) {
    std::iota(all_graphs_.begin(), all_graphs_.end(), 0);
    const bool jumps = has_node(checked, NodeKind::Jump) || steps_.departures.has_detours();
    if (jumps || graphs_.has_on_stop()) {
      is_stopping_ = lowering_.new_flag();
    }
    if (jumps && has_schedule()) {
      is_serving_deadline_ = lowering_.new_flag();
    }
  }

  void write() {
    // What the entries share belongs to no node, and least of all to the last one that was lowered.
    builder_->set_site(none);
    write_events();
    write_resumes();
    write_starts();
    program_->tick = lowering_.block([&] { tick(); });
    write_stops();
    if (is_dataflow()) {
      program_->evaluate = program_->tick;
    }
    write_upkeep();
    program_->only_serves_deadlines = buffers_.empty() && !graphs_.has_updates();
    flow::lower_called_functions(steps_);
    steps_.departures.finish();
    steps_.cursors.finish();
    lowering_.trace.finish();
  }

 private:
  bool is_dataflow() const { return lowering_.checked.system.topology == Topology::Dataflow; }
  bool has_schedule() const {
    return program_->layout.timer_count + program_->layout.delayed_capacity > 0;
  }

  ir::Operand running_graph() const {
    return lowering_.storage.cursor(lowering_.storage.graph_cursor());
  }

  /// Emits `visit` so that it runs for whichever of these graphs is running. With `shares_code`, it
  /// is only emitted for the first of those that are alike.
  void for_running_graph(const std::vector<GraphId>& graphs,
                         const std::function<void(GraphId)>& visit, bool shares_code = false) {
    if (!lowering_.checked.is_container) {
      std::ranges::for_each(graphs, visit);
      return;
    }
    const ir::BlockId after = builder_->new_block();
    std::map<GraphId, ir::BlockId> visits;
    std::vector<Choice> choices;
    choices.reserve(graphs.size());
    for (const GraphId graph : graphs) {
      const auto [known, is_new] =
          visits.try_emplace(shares_code ? graphs_.first_alike(graph) : graph);
      if (is_new) {
        known->second = lowering_.block([&] {
          visit(graph);
          builder_->jump(after);
        });
      }
      choices.push_back({static_cast<std::int32_t>(graph + 1), known->second});
    }
    dispatch(*builder_, running_graph(), std::move(choices), after);
    builder_->continue_in(after);
  }

  void for_running_kind_of_graph(const std::function<void(GraphId)>& visit) {
    for_running_graph(all_graphs_, visit, true);
  }

  void set_if_present(ir::Operand flag, std::int32_t value) {
    if (flag.exists()) {
      lowering_.set(flag, value);
    }
  }

  // Events.

  bool is_wanted(EventId event) const {
    return !graphs_.hearers(event).empty() || deferrals_.includes(event);
  }

  ir::BlockId write_delivery(EventId event) {
    const bool is_buffered = lowering_.checked.events[event].buffer > 0 &&
                             lowering_.checked.system.topology == Topology::StateMachine;
    const bool is_traced = lowering_.trace.is_on();
    const bool is_deferred = deferrals_.includes(event);
    const ir::Operand taken =
        is_buffered || is_traced || is_deferred ? lowering_.new_scratch_int() : ir::Operand{};
    const std::vector<GraphId>& hearers = graphs_.hearers(event);
    const auto offer_or_drop = [&] {
      set_if_present(taken, 0);
      for_running_graph(hearers, [&](GraphId graph) {
        graphs_.deliver(graph, event, taken);
        graphs_.settle(graph);
      });
      if (is_traced) {
        builder_->jump_if(taken, lowering_.returns);
        lowering_.trace.unheard(event);
      }
    };
    // It is kept before any immediate transition fires, since one might Jump or fault.
    const auto offer_or_keep = [&] {
      lowering_.set(taken, 0);
      for_running_graph(hearers, [&](GraphId graph) { graphs_.deliver(graph, event, taken); });
      deferrals_.keep_unless_taken(event, taken);
      for_running_graph(hearers, [&](GraphId graph) { graphs_.settle(graph); });
    };
    const ir::BlockId deliver =
        is_deferred ? deferrals_.write_arrival(event, lowering_.block(offer_or_keep))
                    : lowering_.block(offer_or_drop);
    if (!is_buffered || !is_wanted(event)) {
      return deliver;
    }
    buffers_.emplace_back(lowering_, event, deliver, taken);
    return lowering_.block([&] { buffers_.back().deliver_or_keep(); });
  }

  void write_events() {
    std::vector<Choice> deliveries;
    for (EventId event = 0; event < program_->events.size(); ++event) {
      if (!is_wanted(event) && !lowering_.trace.is_on()) {
        continue;
      }
      const ir::BlockId deliver = write_delivery(event);
      const ir::BlockId entry = drain_ == none ? deliver : lowering_.block([&] {
        builder_->call(deliver);
        builder_->exit(ir::ExitKind::Loop, {}, {drain_});
      });
      program_->events[event].entry = entry;
      deliveries.push_back({static_cast<std::int32_t>(event), entry});
    }
    if (drain_ == none) {
      return;
    }
    builder_->continue_in(drain_);
    deferrals_.offer_again();
    if (!program_->layout.queue.exists()) {
      return;
    }
    const ir::Operand event = builder_->compute(ir::Op::NextEvent);
    builder_->jump_if(lowering_.equals(event, -1), lowering_.returns);
    dispatch(*builder_, event, std::move(deliveries),
             lowering_.block([&] { builder_->exit(ir::ExitKind::Loop, {}, {drain_}); }));
  }

  void write_resumes() {
    for (const flow::Listener& listener : steps_.listeners.resumes) {
      const ir::BlockId entry = lowering_.block([&] {
        graphs_.serve(listener);
        graphs_.drain();
      });
      const ir::MarkRef mark = steps_.cursors.reference(listener.strand, listener.position);
      program_->cursors[mark.cursor].marks[mark.value - 1].host_wait.resume = entry;
    }
  }

  // Starting and stopping.

  void write_starts() {
    if (!lowering_.checked.is_container) {
      program_->graphs.push_back({.entry = lowering_.block([&] { graphs_.start(0); })});
      return;
    }
    flow::Departures& departures = steps_.departures;
    lowering_.fill(departures.detour, [&] { change_graph(); });
    const ir::BlockId starts = lowering_.block([&] {
      departures.forget_detours();
      builder_->jump(departures.detour);
    });
    lowering_.fill(departures.jump, [&] {
      stop_if_stopping();
      departures.count_visits();
      builder_->jump(starts);
    });
    if (departures.has_detours()) {
      lowering_.fill(departures.back, [&] { come_back(); });
    }
    for (const GraphId graph : all_graphs_) {
      const ir::BlockId entry = lowering_.block([&] {
        lowering_.set(departures.next_graph, static_cast<std::int32_t>(graph));
        builder_->jump(starts);
      });
      program_->graphs.push_back({lowering_.checked.graphs[graph].name, entry});
    }
  }

  void write_stops() {
    program_->stop = lowering_.block([&] { stop(); });
    lowering_.fill(steps_.departures.stop, [&] {
      if (is_stopping_.exists() && steps_.departures.counts_visits()) {
        builder_->jump_if(is_stopping_, program_->stop);
      }
      steps_.departures.count_visits();
      builder_->jump(program_->stop);
    });
  }

  void stop_if_stopping() {
    if (is_stopping_.exists()) {
      builder_->jump_if(is_stopping_, steps_.departures.stop);
    }
  }

  void leave_running_graph() {
    for_running_kind_of_graph([&](GraphId graph) { graphs_.leave(graph); });
  }

  void change_graph() {
    steps_.forget_depth();
    stop_if_stopping();
    leave_running_graph();
    builder_->emit(ir::Op::AddI32, running_graph(), steps_.departures.next_graph, ir::i32(1));
    deferrals_.request_offers();
    for_running_graph(all_graphs_, [&](GraphId graph) { graphs_.start(graph); });
    steps_.departures.return_if_idle();
    go_on_with_tick();
  }

  void come_back() {
    steps_.forget_depth();
    stop_if_stopping();
    builder_->jump_unless(steps_.departures.is_on_detour(), steps_.departures.stop);
    steps_.departures.count_visit_of_running_graph();
    leave_running_graph();
    steps_.departures.end_last_detour();
    graphs_.drain();
    steps_.departures.return_if_idle();
    go_on_with_tick();
  }

  /// A change of graph that a deadline led to has abandoned the tick, which still has more to do.
  void go_on_with_tick() {
    if (is_serving_deadline_.exists()) {
      builder_->when(is_serving_deadline_, [&] {
        lowering_.set(is_serving_deadline_, 0);
        builder_->exit(ir::ExitKind::Loop, {}, {next_deadline_});
        builder_->continue_in(builder_->new_block());
      });
    }
  }

  /// A Stop within OnStop or an `exit` comes back here, and goes on with what is left.
  void stop() {
    steps_.forget_depth();
    if (is_stopping_.exists()) {
      builder_->when(builder_->compute(ir::Op::Not, is_stopping_), [&] {
        lowering_.set(is_stopping_, 1);
        for_running_graph(all_graphs_, [&](GraphId graph) { graphs_.announce_stop(graph); });
      });
    }
    leave_running_graph();
    steps_.departures.forget_detours();
    std::ranges::for_each(buffers_, &EventBuffer::clear);
    deferrals_.clear();
    set_if_present(is_stopping_, 0);
    set_if_present(is_serving_deadline_, 0);
    if (lowering_.checked.is_container) {
      lowering_.set(running_graph(), 0);
    }
    builder_->exit(ir::ExitKind::Finish);
  }

  // After a load or a fault.

  /// OnLoad comes first, so that conditions and `enter` steps see the variables as it leaves them.
  void write_upkeep() {
    program_->upkeep.follows_every_load = graphs_.has_on_load();
    if (!graphs_.has_on_load() && !lowering_.chores.are_any() && !graphs_.has_loose_ends() &&
        drain_ == none) {
      return;
    }
    program_->upkeep.entry = lowering_.block([&] {
      // Host nodes use the argument too.
      const ir::Operand reasons = lowering_.new_scratch_int();
      builder_->emit(ir::Op::Move32, reasons, lowering_.storage.argument());
      const auto has_any = [&](std::int32_t wanted) {
        return builder_->compute(ir::Op::AndI32, reasons, ir::i32(wanted));
      };
      builder_->when(has_any(schema::upkeep_after_load), [&] { graphs_.announce_load(); });
      // The start that follows delivers whatever OnLoad has sent.
      builder_->jump_if(has_any(schema::upkeep_before_start), lowering_.returns);
      graphs_.do_chores();
      graphs_.tie_loose_ends();
      builder_->when(has_any(schema::upkeep_has_chores | schema::upkeep_after_loss), [&] {
        deferrals_.request_offers();
        for_running_graph(all_graphs_, [&](GraphId graph) { graphs_.settle(graph); });
      });
      graphs_.drain();
    });
  }

  // The tick.

  void tick() {
    for_running_kind_of_graph([&](GraphId graph) { graphs_.begin_tick(graph); });
    if (has_schedule()) {
      serve_deadlines();
    }
    for_running_kind_of_graph([&](GraphId graph) { graphs_.update(graph); });
    for (EventBuffer& buffer : buffers_) {
      buffer.offer_again();
      graphs_.drain();
    }
  }

  void serve_deadlines() {
    ir::Layout& layout = program_->layout;
    lowering_.storage.now();
    layout.schedule = builder_->allocate(
        ir::Lifetime::Lasting,
        schema::schedule_bytes(layout.timer_count, layout.delayed_capacity, layout.payload_bytes),
        8);
    const ir::BlockId after = builder_->new_block();
    const ir::BlockId served = lowering_.block([&] {
      graphs_.drain();
      set_if_present(is_serving_deadline_, 0);
      builder_->exit(ir::ExitKind::Loop, {}, {next_deadline_});
    });
    builder_->fall_into(next_deadline_);
    const ir::Operand timer = builder_->compute(ir::Op::NextDeadline);
    builder_->jump_if(lowering_.equals(timer, -1), after);
    set_if_present(is_serving_deadline_, 1);
    choose(timer, timer_choices(served), layout.delayed_capacity > 0 ? served : none);
    builder_->continue_in(after);
  }

  /// Dispatches on a value that, if there is no `otherwise`, is known to be among the choices.
  void choose(ir::Operand value, std::vector<Choice> choices, ir::BlockId otherwise) {
    otherwise = otherwise == none ? choices.back().target : otherwise;
    dispatch(*builder_, value, std::move(choices), otherwise);
  }

  std::vector<Choice> timer_choices(ir::BlockId served) {
    std::map<std::uint32_t, std::vector<flow::Listener>> by_timer;
    for (const flow::Listener& listener : steps_.listeners.deadlines) {
      by_timer[steps_.cursors.timer(listener.strand)].push_back(listener);
    }
    std::vector<Choice> timers;
    for (const auto& [timer, listeners] : by_timer) {
      std::vector<Choice> marks;
      for (const flow::Listener& listener : listeners) {
        marks.push_back({listener.position, lowering_.block([&] {
                           graphs_.serve(listener);
                           builder_->jump(served);
                         })});
      }
      const ir::Operand position = steps_.cursors.slot(listeners.front().strand);
      timers.push_back({static_cast<std::int32_t>(timer),
                        lowering_.block([&] { choose(position, std::move(marks), none); })});
    }
    return timers;
  }

  Lowering lowering_;
  ir::Builder* builder_;
  ir::Program* program_;
  ir::BlockId drain_;
  machine::Deferrals deferrals_;
  flow::Steps steps_;
  Graphs graphs_;
  std::vector<GraphId> all_graphs_;
  std::vector<EventBuffer> buffers_;
  ir::BlockId next_deadline_;
  ir::Operand is_stopping_;
  ir::Operand is_serving_deadline_;
};

}  // namespace

ir::Program lower(CheckedProgram checked, const TracePoints* trace_points) {
  ir::Program program{.system = checked.system, .tables = checked.tables};
  // Growing a vector holds it twice over, and these would do so just when memory is at its peak.
  // Room that is never used costs only addresses.
  constexpr std::size_t room_per_node = 16;
  const std::size_t room = room_per_node * (checked.nodes.size() + checked.states.size());
  program.blocks.reserve(room);
  program.sites.reserve(room);
  program.areas.reserve(2 * room);
  Entries(checked, program, trace_points).write();
  program.outline = std::move(checked.outline);
  checked = {};
  break_cycles(program);
  program.layout.call_depth = measure_call_depth(program);
  return program;
}

}  // namespace gsg::compiler
