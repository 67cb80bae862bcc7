#include "compiler/lower/graphs.hpp"

#include <algorithm>
#include <set>

#include "compiler/lower/dispatch.hpp"
#include "compiler/lower/flow/activations.hpp"
#include "compiler/lower/flow/nodes.hpp"

namespace gsg::compiler {

using flow::Listener;
using flow::Occasion;

Graphs::Graphs(flow::Steps& steps, ir::BlockId drain)
    : steps_(&steps),
      lowering_(&steps.lowering),
      builder_(&steps.builder),
      drain_(drain),
      machines_(steps) {
  const CheckedProgram& checked = lowering_->checked;
  graphs_.resize(std::ranges::count(checked.graphs, none, &Graph::use));
  if (checked.system.topology == Topology::Dataflow) {
    for (GraphId graph = 0; graph < count(); ++graph) {
      graphs_[graph].dataflow =
          lower_dataflow(checked, graph, *builder_, lowering_->storage, lowering_->trace);
    }
  }
  steps.finish();
  collect_listeners();
  find_hearers();
  find_alike();
}

/// The graph that uses this one; none if the host starts it.
GraphId Graphs::outer_graph(GraphId graph) const {
  const NodeId use = lowering_->checked.graphs[graph].use;
  return use == none ? none : lowering_->checked.nodes[use].graph;
}

Graphs::Routines& Graphs::routines_around(NodeId node) {
  GraphId graph = lowering_->checked.nodes[node].graph;
  while (outer_graph(graph) != none) {
    graph = outer_graph(graph);
  }
  return graphs_[graph];
}

void Graphs::add_entry_node(NodeId id) {
  const Node& node = lowering_->checked.nodes[id];
  Listener listener{.node = id, .routine = steps_->pin(id, 0)};
  if (const NodeId use = lowering_->checked.graphs[node.graph].use; use != none) {
    listener.strand = steps_->plan.node_strands[use];
    listener.position = steps_->uses.at(use).active;
  }
  if (node.kind == NodeKind::OnStop) {
    routines_around(id).on_stop.push_back(listener);
  } else if (node.kind == NodeKind::OnLoad) {
    on_load_.push_back(id);
  } else if (node.kind == NodeKind::OnUpdate) {
    routines_around(id).on_update.push_back(listener);
  } else if (node.kind == NodeKind::OnEvent) {
    routines_around(id).events[node.event].push_back(listener);
  }
}

void Graphs::collect_listeners() {
  for (const std::vector<NodeId>& nodes : steps_->plan.named_nodes) {
    std::ranges::for_each(nodes, [&](NodeId id) { add_entry_node(id); });
  }
  for (const Listener& listener : steps_->listeners.updates) {
    routines_around(listener.node).updates.push_back(listener);
  }
  for (const auto& [event, listeners] : steps_->listeners.events) {
    for (const Listener& listener : listeners) {
      routines_around(listener.node).events[event].push_back(listener);
    }
  }
  const auto sort_as_written = [&](std::vector<Listener>& listeners) {
    std::ranges::sort(listeners, {}, [&](const Listener& listener) {
      return std::pair(written_id(lowering_->checked.nodes[listener.node], listener.node),
                       listener.node);
    });
  };
  for (Routines& routines : graphs_) {
    sort_as_written(routines.on_stop);
    sort_as_written(routines.updates);
    sort_as_written(routines.on_update);
    for (auto& [event, listeners] : routines.events) {
      sort_as_written(listeners);
    }
  }
}

void Graphs::find_hearers() {
  hearers_.resize(lowering_->checked.events.size());
  for (GraphId graph = 0; graph < count(); ++graph) {
    const auto hear = [&](EventId event) {
      if (hearers_[event].empty() || hearers_[event].back() != graph) {
        hearers_[event].push_back(graph);
      }
    };
    for (const auto& [event, listeners] : graphs_[graph].events) {
      hear(event);
    }
    std::ranges::for_each(machines_.events_of(graph), hear);
    // Immediate transitions are tried after every event, even one that nothing names.
    for (EventId event = 0; machines_.immediates(graph) != none && event < hearers_.size();
         ++event) {
      hear(event);
    }
  }
}

/// The cursors that leaving the graph ends, and the routines that a tick runs for it. It is empty
/// if there is more to either than that.
std::vector<std::int64_t> Graphs::likeness_of(GraphId graph) const {
  const CheckedProgram& checked = lowering_->checked;
  if (checked.system.topology != Topology::Flow || !graphs_[graph].on_update.empty()) {
    return {};
  }
  std::vector<std::int64_t> likeness{checked.graphs[graph].is_detoured_to ? 1 : 0};
  for (const flow::StrandId root : steps_->plan.roots[graph]) {
    if (!steps_->plan.strands[root].children.empty()) {
      return {};
    }
    likeness.push_back(steps_->plan.strands[root].cursor);
  }
  for (const Listener& listener : graphs_[graph].updates) {
    likeness.push_back(-1 - std::int64_t{listener.routine});
  }
  return likeness;
}

void Graphs::find_alike() {
  std::map<std::vector<std::int64_t>, GraphId> firsts;
  for (GraphId graph = 0; graph < count(); ++graph) {
    const std::vector<std::int64_t> likeness = likeness_of(graph);
    first_alike_.push_back(likeness.empty() ? graph
                                            : firsts.try_emplace(likeness, graph).first->second);
  }
}

void Graphs::call(ir::BlockId routine) {
  if (routine != none) {
    builder_->call(routine);
  }
}

void Graphs::settle(GraphId graph) {
  call(machines_.immediates(graph));
  if (lowering_->checked.graphs[graph].is_detoured_to) {
    steps_->departures.return_if_idle();
  }
}

void Graphs::drain() {
  call(drain_);
}

/// What follows any code of a graph that was not started from another graph's steps: Done for each
/// use that has reached its Return or has nothing left to do, and then a state machine's immediate
/// transitions.
ir::BlockId Graphs::follow_up(GraphId graph) {
  if (const auto known = follow_ups_.find(graph); known != follow_ups_.end()) {
    return known->second;
  }
  const NodeId use = lowering_->checked.graphs[graph].use;
  ir::BlockId routine = none;
  if (use != none) {
    const flow::UsePositions& positions = steps_->uses.at(use);
    const ir::BlockId outer = follow_up(outer_graph(graph));
    routine = lowering_->block([&] {
      const flow::StrandId strand = steps_->plan.node_strands[use];
      call(positions.return_if_idle);
      builder_->when(steps_->cursors.is_at(strand, positions.returned),
                     [&] { builder_->call(positions.done); });
      builder_->jump(outer == none ? lowering_->returns : outer);
    });
  } else if (lowering_->checked.graphs[graph].is_detoured_to) {
    routine = steps_->departures.idle_test();
  } else if (steps_->links.wait_ended.exists() && machines_.immediates(graph) != none) {
    routine = lowering_->block([&] {
      builder_->branch(steps_->links.wait_ended, machines_.immediates(graph), lowering_->returns);
    });
  }
  return follow_ups_[graph] = routine;
}

void Graphs::serve(const Listener& listener) {
  const Node& node = lowering_->checked.nodes[listener.node];
  lowering_->trace.blame(node);
  if (steps_->links.wait_ended.exists()) {
    lowering_->set(steps_->links.wait_ended, 0);
  }
  builder_->call(listener.routine);
  call(follow_up(node.graph));
}

void Graphs::take_copies(const std::vector<Listener>& listeners, Occasion occasion) {
  flow::Cursors& cursors = steps_->cursors;
  std::set<flow::CursorId> copied;
  for (const Listener& listener : listeners) {
    if (listener.strand != none &&
        copied.insert(steps_->plan.strands[listener.strand].cursor).second) {
      builder_->emit(ir::Op::Move32, cursors.copy(listener.strand, occasion),
                     cursors.slot(listener.strand));
    }
  }
}

/// The outermost copy of parallel steps that the listener is in, looking no further out than
/// `within`.
ActivationId Graphs::copy_around(const Listener& listener, ActivationId within) const {
  const CheckedProgram& checked = lowering_->checked;
  ActivationId copy = none;
  for (ActivationId id = checked.nodes[listener.node].activation; id != within;
       id = checked.activations[id].outer) {
    copy = checked.nodes[checked.activations[id].node].activations.size() > 1 ? id : copy;
  }
  return copy;
}

/// Emits `visit` for each listener that was listening when the copies were taken, and still is.
void Graphs::for_each_listening(std::span<const Listener> listeners, Occasion occasion,
                                const Visit& visit, ActivationId within) {
  const auto parallel_node = [&](const Listener& listener) {
    const ActivationId copy = copy_around(listener, within);
    return copy == none ? none : lowering_->checked.activations[copy].node;
  };
  for (auto first = listeners.begin(); first != listeners.end();) {
    const NodeId node = parallel_node(*first);
    const auto end = std::find_if(
        first, listeners.end(), [&](const Listener& next) { return parallel_node(next) != node; });
    node == none ? visit_in_order({first, end}, occasion, visit)
                 : visit_copies({first, end}, occasion, visit, within);
    first = end;
  }
}

/// They are all in copies of one node's steps.
void Graphs::visit_copies(std::span<const Listener> listeners, Occasion occasion,
                          const Visit& visit, ActivationId within) {
  const CheckedProgram& checked = lowering_->checked;
  std::map<ActivationId, std::vector<Listener>> by_copy;
  for (const Listener& listener : listeners) {
    by_copy[copy_around(listener, within)].push_back(listener);
  }
  flow::visit_oldest_first(
      *steps_, checked.nodes[checked.activations[by_copy.begin()->first].node],
      [&](ActivationId copy) { for_each_listening(by_copy[copy], occasion, visit, copy); });
}

/// Neighbours on one cursor exclude each other, so one dispatch serves them all.
void Graphs::visit_in_order(std::span<const Listener> listeners, Occasion occasion,
                            const Visit& visit) {
  for (auto next = listeners.begin(); next != listeners.end();) {
    if (next->strand == none) {
      visit(*next++);
      continue;
    }
    const flow::StrandId strand = next->strand;
    const ir::BlockId after = builder_->new_block();
    std::set<flow::CursorValue> positions;
    std::vector<Choice> choices;
    const auto joins = [&](const Listener& listener) {
      return listener.strand != none &&
             steps_->cursors.slot(listener.strand) == steps_->cursors.slot(strand) &&
             positions.insert(listener.position).second;
    };
    for (; next != listeners.end() && joins(*next); ++next) {
      choices.push_back({next->position, lowering_->block([&] {
                           visit(*next);
                           builder_->jump(after);
                         })});
    }
    const ir::Operand position = steps_->cursors.slot(strand);
    const ir::Operand copy = steps_->cursors.copy(strand, occasion);
    builder_->jump_unless(builder_->compute(ir::Op::EqualI32, position, copy), after);
    dispatch(*builder_, position, std::move(choices), after);
    builder_->continue_in(after);
  }
}

void Graphs::start(GraphId graph) {
  machines_.prepare(graph);
  for (const NodeId id : steps_->plan.named_nodes[graph]) {
    if (lowering_->checked.nodes[id].kind == NodeKind::OnStart) {
      builder_->call(steps_->pin(id, 0));
    }
  }
  machines_.start(graph);
  call(graphs_[graph].dataflow.start);
  drain();
}

bool Graphs::has_on_stop() const {
  return std::ranges::any_of(graphs_, [](const Routines& graph) { return !graph.on_stop.empty(); });
}

void Graphs::announce_stop(GraphId graph) {
  take_copies(graphs_[graph].on_stop, Occasion::Event);
  steps_->cursors.kill_graph(graph);
  for (const Listener& listener : graphs_[graph].on_stop) {
    if (listener.strand == none) {
      builder_->call(listener.routine);
      continue;
    }
    const ir::Operand copy = steps_->cursors.copy(listener.strand, Occasion::Event);
    builder_->when(lowering_->equals(copy, listener.position), [&] {
      // What the used graph starts here must be found, and ended, when its user is left.
      steps_->cursors.move_to(listener.strand, listener.position);
      builder_->call(listener.routine);
    });
  }
}

void Graphs::leave(GraphId graph) {
  steps_->cursors.kill_graph(graph);
  if (!lowering_->checked.graphs[graph].layers.empty()) {
    machines_.stop(graph);
    // An `exit` may have spawned a wait.
    steps_->cursors.kill_graph(graph);
  }
  call(graphs_[graph].dataflow.stop);
}

void Graphs::announce_load() {
  std::ranges::sort(on_load_);
  for (const NodeId id : on_load_) {
    builder_->call(steps_->pin(id, 0));
  }
}

void Graphs::do_chores() {
  std::map<flow::CursorId, std::vector<Listener>> by_cursor;
  for (const Listener& listener : steps_->listeners.chores) {
    by_cursor[steps_->plan.strands[listener.strand].cursor].push_back(listener);
  }
  for (const auto& [cursor, listeners] : by_cursor) {
    std::vector<Choice> choices;
    choices.reserve(listeners.size());
    for (const Listener& listener : listeners) {
      choices.push_back({listener.position, listener.routine});
    }
    const ir::Operand position = steps_->cursors.slot(listeners.front().strand);
    builder_->call(lowering_->block(
        [&] { dispatch(*builder_, position, std::move(choices), lowering_->returns); }));
  }
  machines_.do_chores();
  lowering_->chores.clear_all();
}

bool Graphs::has_loose_ends() const {
  return !steps_->listeners.losses.empty() || !steps_->uses.empty() ||
         steps_->departures.has_detours();
}

void Graphs::tie_loose_ends() {
  for (const Listener& listener : steps_->listeners.losses) {
    builder_->when(steps_->cursors.is_at(listener.strand, listener.position),
                   [&] { serve(listener); });
  }
  for (const auto& [use, positions] : steps_->uses) {
    if (steps_->links.wait_ended.exists()) {
      lowering_->set(steps_->links.wait_ended, 0);
    }
    call(follow_up(lowering_->checked.nodes[use].target));
  }
  steps_->departures.return_if_idle();
}

void Graphs::begin_tick(GraphId graph) {
  take_copies(graphs_[graph].updates, Occasion::Tick);
  take_copies(graphs_[graph].on_update, Occasion::Tick);
}

bool Graphs::has_updates() const {
  const auto updates = [](const Routines& graph) {
    return !graph.updates.empty() || !graph.on_update.empty();
  };
  return lowering_->checked.system.topology != Topology::Flow ||
         std::ranges::any_of(graphs_, updates);
}

void Graphs::update(GraphId graph) {
  const auto serve_and_drain = [&](const Listener& listener) {
    serve(listener);
    drain();
  };
  for_each_listening(graphs_[graph].updates, Occasion::Tick, serve_and_drain);
  for_each_listening(graphs_[graph].on_update, Occasion::Tick, serve_and_drain);
  for (const StateId layer : lowering_->checked.graphs[graph].layers) {
    machines_.step(layer);
    drain();
  }
  // Evaluating is all that a dataflow graph does on a tick, so it need not come back.
  if (const ir::BlockId evaluate = graphs_[graph].dataflow.evaluate; evaluate != none) {
    builder_->jump(evaluate);
    builder_->continue_in(builder_->new_block());
  }
}

void Graphs::deliver(GraphId graph, EventId event, ir::Operand taken) {
  const std::vector<Listener>& listeners = graphs_[graph].events[event];
  take_copies(listeners, Occasion::Event);
  for_each_listening(listeners, Occasion::Event, [&](const Listener& listener) {
    const ir::BlockId after = builder_->new_block();
    flow::test_filter(*steps_, listener.node, after);
    if (taken.exists()) {
      lowering_->set(taken, 1);
    }
    // Immediate transitions wait until the others have been offered the event.
    const GraphId heard_in = lowering_->checked.nodes[listener.node].graph;
    builder_->call(listener.routine);
    call(heard_in == graph ? none : follow_up(heard_in));
    builder_->fall_into(after);
  });
  machines_.deliver(graph, event, taken);
}

}  // namespace gsg::compiler
