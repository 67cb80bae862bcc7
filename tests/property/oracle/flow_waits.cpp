// The nodes that wait, and what wakes them.

#include <algorithm>
#include <limits>

#include "tests/property/oracle/flow.hpp"

namespace gsg::property::oracle {
namespace {

/// Between two floats or two vectors.
Value blend(const Value& from, const Value& to, double progress) {
  Value result = from;
  const auto first = static_cast<float>(from.number);
  result.number = first + (static_cast<float>(to.number) - first) * static_cast<float>(progress);
  for (std::size_t i = 0; i < from.items.size(); ++i) {
    result.items[i] = blend(from.items[i], to.items[i], progress);
  }
  return result;
}

}  // namespace

void Flow::begin_wait(Visit* visit) {
  const NodeId id = visit->node;
  const Node& node = node_of(id);
  Reader reader(world_);
  Waiting& waiting =
      memories_[id].waiting.emplace(Waiting{visit, world_.clock.ticks + 1, ++wait_count_});
  const ExpressionId duration =
      find_input(node.inputs, node.kind == NodeKind::WaitEvent ? "Timeout" : "Duration");
  waiting.duration =
      duration == none ? std::numeric_limits<double>::infinity() : reader.read(duration)->number;
  waiting.began = world_.clock.now;
  if (node.kind == NodeKind::Wait || (node.kind == NodeKind::WaitEvent && duration != none)) {
    waiting.deadline = world_.clock.deadline_after(waiting.duration);
  } else if (node.kind == NodeKind::Tween) {
    memories_[id].values = {reader.value(node, "From"), reader.value(node, "To")};
  } else if (node.kind == NodeKind::OnChange) {
    memories_[id].values = {reader.value(node, "Value")};
  } else if (node.kind == NodeKind::WaitUntil && reader.number(node, "Condition") != 0) {
    end_wait(id, "Done");
    return;
  } else if (node.kind == NodeKind::Host) {
    read_request(id);
    call_latent(id, GSG_PHASE_START, 0);
    return;
  }
  show_start(id);
}

void Flow::end_wait(NodeId id, const char* trigger) {
  fire(wake(id), trigger);
}

/// A node that began again may still have steps left from its last end, and they make way.
Visit* Flow::wake(NodeId id) {
  Visit* visit = memories_[id].waiting->visit;
  memories_[id].waiting.reset();
  wait_has_ended_ = true;
  const auto is_sequel = [&](StepListId list) {
    return list_of(list).owner == id && list_of(list).role == ListRole::Final;
  };
  if (std::ranges::any_of(live_runs_, is_sequel, &Run::list)) {
    cancel_inside(is_sequel, Running::End);
  }
  return visit;
}

void Flow::cancel_wait(NodeId id) {
  if (node_of(id).kind == NodeKind::Use) {
    memories_[id].flag = false;
  }
  if (std::exchange(memories_[id].waiting, std::nullopt) && node_of(id).kind == NodeKind::Host) {
    world_.call_host(id, {.phase = GSG_PHASE_CANCEL});
  }
}

// ---- Timers ----

void Flow::pause(NodeId id) {
  std::optional<Waiting>& waiting = memories_[id].waiting;
  if (waiting && !waiting->paused) {
    waiting->paused = waiting->deadline ? waiting->deadline->time - world_.clock.base()
                                        : world_.clock.now - waiting->began;
    waiting->deadline.reset();
  }
}

void Flow::unpause(NodeId id) {
  Waiting& waiting = *memories_[id].waiting;
  if (node_of(id).kind == NodeKind::Wait) {
    waiting.deadline = world_.clock.deadline_after(*waiting.paused);
  }
  waiting.began = world_.clock.now - *waiting.paused;
  waiting.first_tick = world_.clock.ticks + 1;
  waiting.serial = ++wait_count_;
  waiting.paused.reset();
}

void Flow::restart(NodeId id) {
  Visit* visit = visit_of(id);
  cancel_inside(id, Running::GoOn);
  begin_wait(visit != nullptr ? visit : begin_visit(id, nullptr));
}

/// A Tween is exactly at From, which blending would not give for -0 or an infinite To.
void Flow::show_start(NodeId id) {
  show_progress(id, 0, 0);
  if (node_of(id).kind == NodeKind::Tween && !memories_[id].values.empty()) {
    world_.outputs[{id, 0}] = memories_[id].values[0];
  }
}

void Flow::show_progress(NodeId id, double elapsed, double progress) {
  const std::vector<Value>& ends = memories_[id].values;
  if (node_of(id).kind == NodeKind::StopWatch) {
    world_.outputs[{id, 0}] = elapsed;
    world_.outputs[{id, 1}] = progress;
  } else if (node_of(id).kind == NodeKind::Tween && !ends.empty()) {
    world_.outputs[{id, 0}] = progress == 1 ? ends[1] : blend(ends[0], ends[1], progress);
    world_.outputs[{id, 1}] = progress;
  }
}

void Flow::update_timer(NodeId id) {
  const Waiting before = *memories_[id].waiting;
  const double elapsed = world_.clock.now - before.began;
  const bool ends = Clock::has_elapsed(elapsed, before.duration);
  show_progress(id, ends ? before.duration : elapsed, ends ? 1 : elapsed / before.duration);
  fire(before.visit, "Output");
  const std::optional<Waiting>& after = memories_[id].waiting;
  if (ends && after && after->serial == before.serial && !after->paused) {
    end_wait(id, "Done");
  }
}

NodeId Flow::next_due() const {
  NodeId first = none;
  for (NodeId id = 0; id < memories_.size(); ++id) {
    const std::optional<Waiting>& waiting = memories_[id].waiting;
    if (waiting && waiting->deadline && world_.clock.is_due(*waiting->deadline) &&
        (first == none || Clock::comes_first(*waiting->deadline, deadline_of(first)))) {
      first = id;
    }
  }
  return first;
}

void Flow::serve(NodeId id) {
  end_wait(id, node_of(id).kind == NodeKind::Wait ? "Done" : "TimedOut");
}

bool Flow::update(NodeId id) {
  const Node& node = node_of(id);
  Memory& memory = memories_[id];
  if (!memory.waiting || memory.waiting->paused ||
      world_.clock.ticks < memory.waiting->first_tick) {
    return false;
  }
  wait_has_ended_ = false;
  if (node.kind == NodeKind::StopWatch || node.kind == NodeKind::Tween) {
    update_timer(id);
  } else if (node.kind == NodeKind::WaitUntil && Reader(world_).number(node, "Condition") != 0) {
    end_wait(id, "Done");
  } else if (node.kind == NodeKind::OnChange) {
    const Value value = Reader(world_).value(node, "Value");
    if (to_text(std::exchange(memory.values[0], value)) != to_text(value)) {
      fire(memory.waiting->visit, "Output");
    }
  } else if (node.kind == NodeKind::Host && memory.waiting->updates) {
    call_latent(id, GSG_PHASE_UPDATE, 0);
  }
  return wait_has_ended_;
}

void Flow::fire_on_update(NodeId id) {
  const NodeId use = world_.program.graphs[node_of(id).graph].use;
  const bool is_new = use != none && memories_[use].started_tick == world_.clock.ticks;
  if (node_of(id).kind == NodeKind::OnUpdate && is_listening(node_of(id).graph) && !is_new) {
    world_.outputs[{id, 0}] = world_.clock.dt;
    begin_run(main_trigger(node_of(id)), nullptr);
  }
}

// ---- Events ----

bool Flow::deliver(const SentEvent& sent) {
  const auto start_count = [&](GraphId graph) {
    const NodeId use = world_.program.graphs[graph].use;
    return use == none ? 0 : memories_[use].count;
  };
  // Each has a number that changes if it begins again, and so misses this event.
  std::vector<std::pair<NodeId, std::uint64_t>> listeners;
  for (NodeId id = 0; id < memories_.size(); ++id) {
    const Node& node = node_of(id);
    if (node.event == sent.event && node.kind == NodeKind::OnEvent && is_listening(node.graph)) {
      listeners.emplace_back(id, start_count(node.graph));
    } else if (node.event == sent.event && memories_[id].waiting) {
      listeners.emplace_back(id, memories_[id].waiting->serial);
    }
  }
  for (const auto& [id, serial] : listeners) {
    if (node_of(id).kind == NodeKind::OnEvent &&
        std::cmp_equal(start_count(node_of(id).graph), serial)) {
      fire_on_event(id, sent);
    } else if (memories_[id].waiting && memories_[id].waiting->serial == serial) {
      show_fields(id, sent);
      end_wait(id, "Done");
    }
    return_from_idle_graphs();
  }
  return !listeners.empty();
}

void Flow::show_fields(NodeId id, const SentEvent& sent) {
  for (std::uint32_t port = 0; port < sent.fields.size(); ++port) {
    world_.outputs[{id, port}] = sent.fields[port];
  }
}

void Flow::fire_on_event(NodeId id, const SentEvent& sent) {
  if (!is_listening(node_of(id).graph) || !passes_gate(id)) {
    return;
  }
  if (node_of(id).mode == "restart") {
    stop_node(id);
  }
  if (!is_busy(id)) {
    show_fields(id, sent);
    enter(id, nullptr);
  }
}

// ---- Host nodes ----

void Flow::read_request(NodeId id) {
  Reader reader(world_);
  HostRequest request{.inputs = reader.inputs(node_of(id))};
  for (std::size_t item = 0; item < node_of(id).items.size(); ++item) {
    request.offered.push_back(offers(id, item, reader));
  }
  memories_[id].waiting->request = request;
}

/// A pin other than the first begins a wait too, if there is none.
void Flow::press_latent(NodeId id, std::uint32_t pin) {
  if (!memories_[id].waiting) {
    Visit* visit = visit_of(id) != nullptr ? visit_of(id) : begin_visit(id, nullptr);
    memories_[id].waiting = Waiting{visit, world_.clock.ticks + 1, ++wait_count_};
  }
  read_request(id);
  call_latent(id, GSG_PHASE_START, pin);
}

void Flow::call_latent(NodeId id, gsg_phase phase, std::uint32_t pin) {
  HostRequest request = memories_[id].waiting->request;
  request.phase = phase;
  request.pin = pin;
  obey(memories_[id].waiting->visit, world_.call_host(id, request));
}

void Flow::resume(const std::string& node, const HostReply& reply) {
  // Nodes in other graphs of a container may have the same name.
  NodeId id = 0;
  while (!memories_.at(id).waiting || node_of(id).name != node) {
    ++id;
  }
  if (reply.has_output) {
    world_.outputs[{id, 0}] = *reply.result;
  }
  obey(memories_[id].waiting->visit, reply);
}

void Flow::obey(Visit* visit, const HostReply& reply) {
  std::optional<Waiting>& waiting = memories_[visit->node].waiting;
  if (reply.answer == GSG_STOP) {
    waiting.reset();
    throw Stopped{};
  }
  if (reply.answer != GSG_DONE) {
    if (!std::exchange(waiting->updates, reply.answer != GSG_WAITING)) {
      waiting->first_tick = world_.clock.ticks + 1;
    }
  } else if (waiting) {
    wake(visit->node);
  }
  if (reply.answer == GSG_RUNNING_OUTPUT) {
    fire(visit, "Output");
  } else if (reply.answer == GSG_DONE && reply.item != GSG_NONE) {
    take_item(visit, reply.item);
  } else if (reply.answer == GSG_DONE) {
    begin_run(node_of(visit->node).triggers.at(reply.trigger).steps, visit);
  }
}

}  // namespace gsg::property::oracle
