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
  const NodeCopy id = visit->node;
  const Node& node = node_of(id);
  Reader reader = reader_of(visit->node);
  Waiting& waiting =
      memory_of(id).waiting.emplace(Waiting{visit, world_.clock.ticks + 1, ++wait_count_});
  const ExpressionId duration =
      find_input(node.inputs, node.kind == NodeKind::WaitEvent ? "Timeout" : "Duration");
  waiting.duration =
      duration == none ? std::numeric_limits<double>::infinity() : reader.read(duration)->number;
  waiting.began = world_.clock.now;
  if (node.kind == NodeKind::Wait || (node.kind == NodeKind::WaitEvent && duration != none)) {
    waiting.deadline = world_.clock.deadline_after(waiting.duration);
  } else if (node.kind == NodeKind::Tween) {
    memory_of(id).values = {reader.value(node, "From"), reader.value(node, "To")};
  } else if (node.kind == NodeKind::OnChange) {
    memory_of(id).values = {reader.value(node, "Value")};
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

void Flow::end_wait(NodeCopy id, const char* trigger) {
  fire(wake(id), trigger);
}

/// A node that began again may still have steps left from its last end, and they make way.
Visit* Flow::wake(NodeCopy id) {
  Visit* visit = memory_of(id).waiting->visit;
  memory_of(id).waiting.reset();
  wait_has_ended_ = true;
  const auto is_sequel = [&](ListCopy list) {
    return owner_of(list) == id && list_of(list).role == ListRole::Final;
  };
  if (std::ranges::any_of(live_runs_, is_sequel, &Run::list)) {
    cancel_inside(is_sequel, Running::End);
  }
  return visit;
}

void Flow::cancel_wait(NodeCopy id) {
  memory_of(id).queued.clear();
  if (node_of(id).kind == NodeKind::Use) {
    memory_of(id).flag = false;
  }
  if (std::exchange(memory_of(id).waiting, std::nullopt) && node_of(id).kind == NodeKind::Host) {
    world_.call_host(id, {.phase = GSG_PHASE_CANCEL});
  }
}

// ---- Timers ----

bool Flow::is_counting(NodeCopy timer) const {
  return memory_of(timer).waiting && !memory_of(timer).waiting->paused;
}

void Flow::pause(NodeCopy id) {
  std::optional<Waiting>& waiting = memory_of(id).waiting;
  if (waiting && !waiting->paused) {
    waiting->paused = waiting->deadline ? waiting->deadline->time - world_.clock.base()
                                        : world_.clock.now - waiting->began;
    waiting->deadline.reset();
  }
}

void Flow::unpause(NodeCopy id) {
  Waiting& waiting = *memory_of(id).waiting;
  if (node_of(id).kind == NodeKind::Wait) {
    waiting.deadline = world_.clock.deadline_after(*waiting.paused);
  }
  waiting.began = world_.clock.now - *waiting.paused;
  waiting.first_tick = world_.clock.ticks + 1;
  waiting.serial = ++wait_count_;
  waiting.paused.reset();
}

void Flow::restart(NodeCopy id) {
  Visit* visit = visit_of(id);
  cancel_inside(id, Running::GoOn);
  begin_wait(visit != nullptr ? visit : begin_visit(id, nullptr));
}

/// A Tween is exactly at From, which blending would not give for -0 or an infinite To.
void Flow::show_start(NodeCopy id) {
  show_progress(id, 0, 0);
  if (node_of(id).kind == NodeKind::Tween && !memory_of(id).values.empty()) {
    world_.outputs[{id, 0}] = memory_of(id).values[0];
  }
}

void Flow::show_progress(NodeCopy id, double elapsed, double progress) {
  const std::vector<Value>& ends = memory_of(id).values;
  if (node_of(id).kind == NodeKind::StopWatch) {
    world_.outputs[{id, 0}] = elapsed;
    world_.outputs[{id, 1}] = progress;
  } else if (node_of(id).kind == NodeKind::Tween && !ends.empty()) {
    world_.outputs[{id, 0}] = progress == 1 ? ends[1] : blend(ends[0], ends[1], progress);
    world_.outputs[{id, 1}] = progress;
  }
}

void Flow::update_timer(NodeCopy id) {
  const Waiting before = *memory_of(id).waiting;
  const double elapsed = world_.clock.now - before.began;
  const bool ends = Clock::has_elapsed(elapsed, before.duration);
  show_progress(id, ends ? before.duration : elapsed, ends ? 1 : elapsed / before.duration);
  fire(before.visit, "Output");
  const std::optional<Waiting>& after = memory_of(id).waiting;
  if (ends && after && after->serial == before.serial && !after->paused) {
    end_wait(id, "Done");
  }
}

std::optional<NodeCopy> Flow::next_due() const {
  std::optional<NodeCopy> first;
  for (const NodeCopy id : nodes()) {
    const std::optional<Waiting>& waiting = memory_of(id).waiting;
    if (waiting && waiting->deadline && world_.clock.is_due(*waiting->deadline) &&
        (!first || Clock::comes_first(*waiting->deadline, deadline_of(*first)))) {
      first = id;
    }
  }
  return first;
}

void Flow::serve(NodeCopy id) {
  end_wait(id, node_of(id).kind == NodeKind::Wait ? "Done" : "TimedOut");
}

bool Flow::update(NodeCopy id) {
  const Node& node = node_of(id);
  Memory& memory = memory_of(id);
  wait_has_ended_ = false;
  if (node.kind == NodeKind::Selector && visit_of(id) != nullptr) {
    update_selector(visit_of(id));
    return_from_idle_graphs();
  }
  if (!memory.waiting || memory.waiting->paused ||
      world_.clock.ticks < memory.waiting->first_tick) {
    return wait_has_ended_;
  }
  if (node.kind == NodeKind::StopWatch || node.kind == NodeKind::Tween) {
    update_timer(id);
  } else if (node.kind == NodeKind::WaitUntil && reader_of(id).number(node, "Condition") != 0) {
    end_wait(id, "Done");
  } else if (node.kind == NodeKind::OnChange) {
    const Value value = reader_of(id).value(node, "Value");
    if (to_text(std::exchange(memory.values[0], value)) != to_text(value)) {
      fire(memory.waiting->visit, "Output");
    }
  } else if (node.kind == NodeKind::Host && memory.waiting->updates) {
    call_latent(id, GSG_PHASE_UPDATE, 0);
  }
  return_from_idle_graphs();
  return wait_has_ended_;
}

bool Flow::fire_on_update(NodeCopy id) {
  const NodeCopy use = use_around(id);
  const bool is_new = use.id != none && memory_of(use).started_tick == world_.clock.ticks;
  wait_has_ended_ = false;
  if (node_of(id).kind == NodeKind::OnUpdate && is_listening(id) && !is_new) {
    world_.outputs[{id, 0}] = world_.clock.dt;
    begin_run({main_trigger(node_of(id)), id.copy}, nullptr);
  }
  return wait_has_ended_;
}

// ---- Events ----

bool Flow::deliver(const SentEvent& sent) {
  // A listener's number changes if it begins again, and so it misses this event.
  const auto number_of = [&](NodeCopy id) -> std::optional<std::uint64_t> {
    if (node_of(id).kind == NodeKind::OnEvent && is_listening(id)) {
      return use_around(id).id == none ? 0 : memory_of(use_around(id)).count;
    }
    return memory_of(id).waiting ? std::optional(memory_of(id).waiting->serial) : std::nullopt;
  };
  std::vector<std::pair<NodeCopy, std::uint64_t>> listeners;
  for (const NodeCopy id : nodes()) {
    if (node_of(id).event == sent.event && number_of(id)) {
      listeners.emplace_back(id, *number_of(id));
    }
  }
  world_.offered_fields = sent.fields;
  bool is_taken = false;
  for (const auto& [id, number] : listeners) {
    if (number_of(id) != number ||
        !lets_through(id, find_input(node_of(id).inputs, "Where"), sent)) {
      continue;
    }
    is_taken = true;
    if (node_of(id).kind == NodeKind::OnEvent) {
      fire_on_event(id, sent);
    } else {
      show_fields(id, sent);
      end_wait(id, "Done");
    }
    return_from_idle_graphs();
  }
  return is_taken;
}

/// A filter reads the arriving fields as the node's outputs, which are then as they were.
bool Flow::lets_through(NodeCopy id, ExpressionId filter, const SentEvent& sent) {
  if (filter == none) {
    return true;
  }
  const auto outputs = world_.outputs;
  show_fields(id, sent);
  const bool holds = reader_of(id).holds(filter);
  world_.outputs = outputs;
  return holds;
}

void Flow::show_fields(NodeCopy id, const SentEvent& sent) {
  for (std::uint32_t port = 0; port < sent.fields.size(); ++port) {
    world_.outputs[{id, port}] = sent.fields[port];
  }
}

void Flow::fire_on_event(NodeCopy id, const SentEvent& sent) {
  if (!lets_through(id, node_of(id).when, sent) || used_nodes_.contains(id.id)) {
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

void Flow::read_request(NodeCopy id) {
  Reader reader = reader_of(id);
  HostRequest request{.inputs = reader.inputs(node_of(id))};
  for (std::size_t item = 0; item < node_of(id).items.size(); ++item) {
    request.offered.push_back(offers(id, item, reader));
  }
  memory_of(id).waiting->request = request;
}

/// A pin other than the first begins a wait too, if there is none.
void Flow::press_latent(NodeCopy id, std::uint32_t pin) {
  if (!memory_of(id).waiting) {
    Visit* visit = visit_of(id) != nullptr ? visit_of(id) : begin_visit(id, nullptr);
    memory_of(id).waiting = Waiting{visit, world_.clock.ticks + 1, ++wait_count_};
  }
  read_request(id);
  call_latent(id, GSG_PHASE_START, pin);
}

void Flow::call_latent(NodeCopy id, gsg_phase phase, std::uint32_t pin) {
  HostRequest request = memory_of(id).waiting->request;
  request.phase = phase;
  request.pin = pin;
  obey(memory_of(id).waiting->visit, world_.call_host(id, request));
}

void Flow::resume(const std::string& node, const HostReply& reply) {
  const std::vector<NodeCopy> all = nodes();
  const NodeCopy id = *std::ranges::find_if(all, [&](NodeCopy each) {
    return memory_of(each).waiting && node_of(each).kind == NodeKind::Host &&
           stamped_name(node_of(each).name, world_.stamps[each]) == node;
  });
  if (reply.has_output) {
    world_.outputs[{id, 0}] = *reply.result;
  }
  obey(memory_of(id).waiting->visit, reply);
}

void Flow::obey(Visit* visit, const HostReply& reply) {
  std::optional<Waiting>& waiting = memory_of(visit->node).waiting;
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
