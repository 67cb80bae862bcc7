#include "tests/property/oracle/oracle.hpp"

#include <algorithm>
#include <utility>

#include "compiler/analysis/check/check.hpp"
#include "tests/property/oracle/deferrals.hpp"
#include "tests/property/play/vm_player.hpp"

namespace gsg::property::oracle {
namespace {

CheckedProgram check_trial(const Trial& trial, const CheckOptions& options) {
  // If the checker applied the variants, the oracle would share its mistakes.
  Sources sources(reader_of(without_variants(trial)));
  Diagnostics diagnostics(sources);
  const Tree tree = read_tree(sources, sources.open(trial_file).value(), diagnostics).value();
  return check(tree, sources, options, diagnostics).value();
}

bool has_same_capacity(const Variable& variable, const gsg_program* compiled) {
  const std::uint32_t index = gsg_find_variable(compiled, variable.name.c_str());
  if (index == GSG_NONE || !is_sequence(variable.type)) {
    return true;
  }
  const gsg_type& type = *gsg_program_describe(compiled)->variables.at[index].type;
  return type.capacity == variable.type.capacity;
}

}  // namespace

// The compiler starts again without inferring capacities if they make the instance too large.
CheckedProgram checked_program_of(const Trial& trial, const gsg_program* compiled) {
  CheckedProgram inferred = check_trial(trial, {});
  const auto agrees = [&](const Variable& each) { return has_same_capacity(each, compiled); };
  if (std::ranges::all_of(inferred.variables, agrees)) {
    return inferred;
  }
  return check_trial(trial, {.infers_capacities = false});
}

Oracle::Oracle(const CheckedProgram& program, std::uint64_t seed)
    : Player(ScriptedHost(seed, program.system.topology == Topology::Dataflow)),
      world_(program, host(), seed),
      flow_(world_),
      machine_(world_, flow_),
      dataflow_(world_) {}

Observation Oracle::observe() const {
  const CheckedProgram& program = world_.program;
  Observation seen{.status = status_, .outputs = dataflow_.outputs()};
  for (VariableId id = 0; id < program.variables.size(); ++id) {
    if (!program.variables[id].hidden) {
      seen.variables.emplace_back(program.variables[id].name, world_.variable(id));
    }
  }
  for (StateId id = 0; id < program.states.size(); ++id) {
    if (world_.active[id] && program.states[id].children.empty()) {
      seen.active_leaves.push_back(program.states[id].path);
    }
  }
  return seen;
}

void Oracle::perform(const HostStep& step) {
  using enum HostStep::Kind;
  const bool is_idle = status_ == GSG_INSTANCE_NEW || status_ == GSG_INSTANCE_FINISHED;
  const bool is_running = status_ == GSG_INSTANCE_RUNNING;
  if (step.kind == Set) {
    set(step.name, step.value);
  } else if (step.kind == Start && (is_idle || (is_running && world_.program.is_container))) {
    run_to_completion([&] { start(find_graph(step.name)); });
  } else if (!is_running) {
    return;
  } else if (step.kind == Stop) {
    run_to_completion([] { throw Stopped{}; });
  } else if (step.kind == Tick) {
    run_to_completion([&] { tick(step.number); });
  } else if (step.kind == Evaluate) {
    run_to_completion([&] { dataflow_.evaluate(); });
  } else if (step.kind == MarkDirty) {
    dataflow_.mark_dirty(step.name);
  } else if (const EventId event = world_.match_event(step.name);
             step.kind == Send && event != none) {
    world_.send({event, std::vector(world_.program.events[event].fields.size(), step.value)});
    run_to_completion([&] { drain(); });
  }
}

void Oracle::resume(const std::string& node, const HostReply& reply) {
  if (status_ == GSG_INSTANCE_RUNNING) {
    run_to_completion([&] {
      flow_.resume(node, reply);
      flow_.return_from_idle_graphs();
      settle_and_drain();
    });
  }
}

void Oracle::run_to_completion(const std::function<void()>& call) {
  world_.passes = 0;
  try {
    try {
      follow_jumps(call);
    } catch (const Stopped&) {
      stop();
    }
  } catch (const Faulted&) {
    status_ = GSG_INSTANCE_FAULTED;
  } catch (const Unspecified&) {
    status_ = GSG_INSTANCE_FAULTED;
    has_given_up_ = true;
  }
  world_.clock.dt = 0;
  world_.clock.end_serving();
}

void Oracle::follow_jumps(const std::function<void()>& call) {
  std::function<void()> next = call;
  while (next) {
    try {
      std::exchange(next, nullptr)();
    } catch (const Jumped& jump) {
      world_.spend_pass();
      next = [this, graph = jump.graph] { start(graph); };
    }
  }
}

GraphId Oracle::find_graph(const std::string& name) const {
  const std::vector<Graph>& graphs = world_.program.graphs;
  const auto found = std::ranges::find(graphs, name, &Graph::name);
  return name.empty() || found == graphs.end() ? 0 : static_cast<GraphId>(found - graphs.begin());
}

void Oracle::set(const std::string& name, const Value& value) {
  for (VariableId id = 0; id < world_.program.variables.size(); ++id) {
    if (world_.program.variables[id].name == name && !world_.program.variables[id].hidden) {
      world_.variables[{id}] = value;
    }
  }
}

/// Leaves the graph that is running, if one is. Its `exit` steps may spawn waits of their own.
void Oracle::start(GraphId graph) {
  status_ = GSG_INSTANCE_RUNNING;
  flow_.cancel_everything();
  machine_.stop();
  flow_.cancel_everything();
  world_.graph = graph;
  if (world_.program.system.topology == Topology::Dataflow) {
    dataflow_.evaluate();
  }
  flow_.fire_all(NodeKind::OnStart);
  machine_.start();
  settle_and_drain();
}

void Oracle::stop() {
  flow_.cancel_everything();
  dataflow_.stop();
  const auto is_cut_short = [&](const auto& steps) {
    bool stopped = false;
    try {
      steps();
    } catch (const Stopped&) {
      stopped = true;
    } catch (const Jumped&) {
      stopped = true;  // It is too late to start another graph.
    }
    flow_.cancel_everything();
    return stopped;
  };
  while (is_cut_short([&] { machine_.stop(); })) {
    world_.spend_pass();
  }
  is_cut_short([&] { flow_.fire_all(NodeKind::OnStop); });
  for (; !world_.queue.empty(); world_.queue.pop_front()) {
    announce(world_.queue.front());
  }
  world_.delayed.clear();
  buffered_.clear();
  deferred_.clear();
  status_ = GSG_INSTANCE_FINISHED;
}

void Oracle::tick(double dt) {
  world_.clock.now += dt;
  world_.clock.dt = dt;
  ++world_.clock.ticks;
  // The tick goes on after a Jump that a deadline leads to. Any later Jump ends it.
  for (bool may_be_due = true; may_be_due; world_.clock.end_serving()) {
    world_.spend_pass();
    follow_jumps([&] {
      may_be_due = serve_deadline();
      drain();
    });
  }
  for (const auto update : {&Flow::update, &Flow::fire_on_update}) {
    for (const NodeCopy id : flow_.nodes()) {
      if ((flow_.*update)(id)) {
        machine_.settle();
      }
      drain();
    }
  }
  for (const StateId layer : world_.program.graphs[world_.graph].layers) {
    machine_.step_layer(layer);
    drain();
  }
  offer_buffered();
  if (world_.program.system.topology == Topology::Dataflow) {
    dataflow_.evaluate();
  }
}

/// Serves the earliest deadline that is due, if there is one.
bool Oracle::serve_deadline() {
  Clock& clock = world_.clock;
  const std::optional<NodeCopy> node = flow_.next_due();
  const Deadline* first = node ? &flow_.deadline_of(*node) : nullptr;
  auto event = world_.delayed.end();
  for (auto each = world_.delayed.begin(); each != world_.delayed.end(); ++each) {
    if (clock.is_due(each->deadline) &&
        (first == nullptr || Clock::comes_first(each->deadline, *first))) {
      first = &each->deadline;
      event = each;
    }
  }
  if (first == nullptr) {
    return false;
  }
  clock.begin_serving(*first);
  if (event == world_.delayed.end()) {
    flow_.serve(*node);
    flow_.return_from_idle_graphs();
    machine_.settle();
  } else {
    world_.send(event->sent);
    world_.delayed.erase(event);
  }
  return true;
}

void Oracle::offer_buffered() {
  for (const auto& [event, buffered] : std::map(buffered_)) {
    const double buffer = world_.program.events[event].buffer;
    if (world_.clock.now - buffered.since > buffer + Clock::tolerance_of(buffer)) {
      buffered_.erase(event);
      continue;
    }
    offer(buffered.sent, buffered.since);
    drain();
  }
}

void Oracle::settle_and_drain() {
  machine_.settle();
  drain();
}

void Oracle::drain() {
  for (offer_deferred(); !world_.queue.empty(); offer_deferred()) {
    world_.spend_pass();
    const SentEvent sent = world_.queue.front();
    world_.queue.pop_front();
    announce(sent);
    offer(sent, world_.clock.now);
  }
}

/// Buffers the event if nothing takes or defers it. `since` is when it first came.
void Oracle::offer(const SentEvent& sent, double since) {
  buffered_.erase(sent.event);
  if (!offer_or_defer(sent, deferred_.size()) && world_.program.events[sent.event].buffer > 0) {
    buffered_[sent.event] = {sent, since};
  }
}

/// Says whether the event was taken, or was put among the deferred ones at `place`.
bool Oracle::offer_or_defer(const SentEvent& sent, std::size_t place) {
  const bool awaited = flow_.deliver(sent);
  const bool is_taken = machine_.offer(sent) || awaited;
  const bool is_kept = !is_taken && is_deferred_now(world_, sent.event);
  if (is_kept) {
    if (std::cmp_equal(std::ranges::count(deferred_, sent.event, &SentEvent::event),
                       deferral_capacity(world_.program, sent.event))) {
      throw Faulted{};
    }
    deferred_.insert(deferred_.begin() + static_cast<std::ptrdiff_t>(place), sent);
  }
  machine_.settle();
  return is_taken || is_kept;
}

/// After each transition, the offers begin again from the oldest.
void Oracle::offer_deferred() {
  std::size_t place = machine_.take_has_moved() ? 0 : deferred_.size();
  while (place < deferred_.size()) {
    world_.spend_pass();
    const SentEvent sent = deferred_[place];
    deferred_.erase(deferred_.begin() + static_cast<std::ptrdiff_t>(place));
    const std::size_t others = deferred_.size();
    offer_or_defer(sent, place);
    if (machine_.take_has_moved()) {
      place = 0;
    } else if (deferred_.size() > others) {
      ++place;
    }
  }
}

void Oracle::announce(const SentEvent& sent) {
  std::string line = "event " + world_.program.events[sent.event].name;
  for (const Value& field : sent.fields) {
    line += " " + to_text(field);
  }
  if (sent.from_graph) {
    host().record(line);
  }
}

}  // namespace gsg::property::oracle
