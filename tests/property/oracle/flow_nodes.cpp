// What each flow node does when one of its pins fires.

#include <algorithm>
#include <stdexcept>

#include "schema/opcodes/random.hpp"
#include "tests/property/oracle/flow.hpp"

namespace gsg::property::oracle {

// A new kind of node must be taught to the oracle, whether or not other warnings are errors.
#pragma GCC diagnostic error "-Wswitch"

// NOLINTNEXTLINE(readability-function-size): it has a short case for each kind of node.
void Flow::perform(Visit* visit) {
  const NodeId id = visit->node;
  const Node& node = node_of(id);
  Reader reader(world_);
  switch (node.kind) {
    case NodeKind::If:
      return fire(visit, reader.number(node, "Condition") != 0 ? "IfTrue" : "IfFalse");
    case NodeKind::Branch:
    case NodeKind::Switch:
      return branch(visit);
    case NodeKind::RandomBranch:
      return branch_at_random(visit);
    case NodeKind::For:
    case NodeKind::ForEach:
    case NodeKind::While:
      return begin_loop(visit);
    case NodeKind::Spawn:
      return spawn(visit);
    case NodeKind::Together:
    case NodeKind::Race:
      return begin_cases(visit);
    case NodeKind::Once:
      return std::exchange(memories_[id].flag, true) ? finish(visit) : fire(visit, "Output");
    case NodeKind::Valve:
      return memories_[id].flag ? fire(visit, "Output") : finish(visit);
    case NodeKind::Cooldown:
      return cool_down(visit);
    case NodeKind::Stepper:
      return step_on(visit);
    case NodeKind::All:
      return arrive(visit, 0);
    case NodeKind::Stop:
      throw Stopped{};
    case NodeKind::Jump:
      throw Jumped{node.target};
    case NodeKind::Use:
      return begin_use(visit);
    case NodeKind::Return:
      return return_from(node.graph, node.mode);
    case NodeKind::Host:
      if (world_.program.system.node_types[node.node_type].kind == NodeTypeKind::Action) {
        return obey(visit, world_.call_host(id, {.inputs = reader.inputs(node)}));
      }
      return begin_wait(visit);
    case NodeKind::Wait:
    case NodeKind::StopWatch:
    case NodeKind::Tween:
    case NodeKind::WaitUntil:
    case NodeKind::WaitEvent:
    case NodeKind::OnChange:
      return begin_wait(visit);
    case NodeKind::OnStart:
    case NodeKind::OnStop:
    case NodeKind::OnUpdate:
    case NodeKind::OnEvent:
    case NodeKind::OnLoad:
    case NodeKind::Do:
    case NodeKind::Function:
    case NodeKind::Let:
    case NodeKind::SetVariable:
    case NodeKind::Log:
    case NodeKind::SendEvent:
    case NodeKind::RaiseEvent:
    case NodeKind::CancelEvent:
      act(id);
      return fire(visit, "Output");
    case NodeKind::Fail:
      return fail(visit);
    case NodeKind::Selector:
      throw std::logic_error("the random graphs have no behaviour trees");
    case NodeKind::Data:
    case NodeKind::Previous:
    case NodeKind::Random:
      throw std::logic_error("a step has started a data node");
  }
}

void Flow::act(NodeId id) {
  const Node& node = node_of(id);
  Reader reader(world_);
  if (node.variable != none) {
    world_.assign(node.variable, reader.value(node, "Value"));
  } else if (node.kind == NodeKind::Log) {
    world_.host.record("log " + reader.value(node, "Message").text);
  } else if (node.kind == NodeKind::SendEvent) {
    send_event(id);
  } else if (node.kind == NodeKind::RaiseEvent) {
    world_.send(read_event(id, reader.inputs(node)));
  } else if (node.kind == NodeKind::CancelEvent) {
    const double cancelled = reader.number(node, "Id");
    std::erase_if(world_.delayed, [&](const DelayedEvent& event) { return event.id == cancelled; });
  }
}

/// A pin fires from outside the node's own list.
void Flow::press(NodeId id, std::uint32_t pin) {
  const Node& node = node_of(id);
  const std::string& name = node.pins.at(pin);
  Memory& memory = memories_[id];
  if (pin == 0) {
    start(id, nullptr);
  } else if (node.kind == NodeKind::Host) {
    press_latent(id, pin);
  } else if (node.kind == NodeKind::Valve) {
    set_valve(id, name == "Toggle" ? !memory.flag : name == "Open");
  } else if (name == "Stop") {
    show_start(id);
    stop_node(id);
  } else if (name == "Reset") {
    memory = {.once_used = memory.once_used, .used_items = memory.used_items};
    stop_node(id);
  } else if (name == "Restart") {
    restart(id);
  } else if (name == "Pause") {
    pause(id);
  } else if (name == "Break") {
    break_loop(id);
  } else if (passes_gate(id) && !is_busy(id)) {
    arrive(begin_visit(id, nullptr), pin);
  }
}

bool Flow::offers(NodeId id, std::size_t item, Reader& reader) {
  return reader.holds(node_of(id).items[item].when) && !memories_[id].used_items.contains(item);
}

void Flow::take_item(Visit* visit, std::size_t index) {
  const Item& item = node_of(visit->node).items[index];
  if (item.once) {
    memories_[visit->node].used_items.insert(index);
  }
  begin_run(item.triggers.at(0).steps, visit);
}

void Flow::branch(Visit* visit) {
  const Node& node = node_of(visit->node);
  Reader reader(world_);
  for (std::size_t i = 0; i < node.items.size(); ++i) {
    // A Switch reads its Value, which is part of each condition, even if no case is offered.
    const bool is_offered = offers(visit->node, i, reader);
    const bool holds = (is_offered || node.kind == NodeKind::Switch) &&
                       reader.holds(find_input(node.items[i].inputs, "Condition"));
    if (is_offered && holds) {
      take_item(visit, i);
      return;
    }
  }
  fire(visit, "Default");
}

void Flow::branch_at_random(Visit* visit) {
  const Node& node = node_of(visit->node);
  Reader reader(world_);
  std::vector<double> limits;
  double total = 0;
  for (std::size_t i = 0; i < node.items.size(); ++i) {
    if (offers(visit->node, i, reader)) {
      total += std::max(0.0, reader.read(find_input(node.items[i].inputs, "Weight"))->number);
    }
    limits.push_back(total);
  }
  const auto taken =
      std::ranges::upper_bound(limits, schema::random_f32(world_.dice.roll()) * total);
  if (taken == limits.end()) {
    finish(visit);
  } else {
    take_item(visit, taken - limits.begin());
  }
}

/// A case that is not offered passes its turn on.
void Flow::step_on(Visit* visit) {
  const Node& node = node_of(visit->node);
  const int size = static_cast<int>(node.items.size());
  const int period = node.mode == "ping_pong" && size > 1 ? 2 * size - 2 : size;
  int& count = memories_[visit->node].count;
  for (int turn = count; turn < count + period; ++turn) {
    const int place = node.mode == "hold" ? std::min(turn, size - 1) : turn % period;
    const int index = place < size ? place : period - place;
    if (Reader reader(world_); offers(visit->node, index, reader)) {
      count = turn + 1;
      world_.outputs[{visit->node, 0}] = index;
      take_item(visit, index);
      return;
    }
  }
  finish(visit);
}

void Flow::cool_down(Visit* visit) {
  std::optional<Deadline>& ready_at = memories_[visit->node].ready_at;
  if (ready_at && world_.clock.base() < ready_at->time - ready_at->tolerance) {
    fire(visit, "NotReady");
    return;
  }
  ready_at = world_.clock.deadline_after(Reader(world_).number(node_of(visit->node), "Duration"));
  fire(visit, "Output");
}

void Flow::arrive(Visit* visit, std::uint32_t pin) {
  std::set<std::uint32_t>& fired = memories_[visit->node].fired_pins;
  fired.insert(pin);
  if (fired.size() + 1 < node_of(visit->node).pins.size()) {
    finish(visit);
    return;
  }
  fired.clear();
  memories_[visit->node].once_used = node_of(visit->node).once;
  fire(visit, "Output");
}

void Flow::set_valve(NodeId id, bool open) {
  memories_[id].flag = open;
  world_.outputs[{id, 0}] = open ? 1 : 0;
}

SentEvent Flow::read_event(NodeId id, const std::vector<MaybeValue>& fields) const {
  SentEvent sent{.event = node_of(id).event,
                 .from_graph = true,
                 .is_raised = node_of(id).kind == NodeKind::RaiseEvent};
  for (const MaybeValue& field : fields) {
    sent.fields.push_back(field.value());
  }
  world_.check_fields(sent);
  return sent;
}

void Flow::send_event(NodeId id) {
  const std::vector<MaybeValue> inputs = Reader(world_).inputs(node_of(id));
  const double delay = inputs[0]->number;
  const SentEvent sent = read_event(id, {inputs.begin() + 1, inputs.end()});
  if (!(delay > 0)) {
    world_.send(sent);
    world_.outputs[{id, 0}] = 0;
    return;
  }
  if (world_.delayed.size() == world_.program.limits.delayed) {
    throw Faulted{};
  }
  world_.delayed.push_back({sent, world_.clock.deadline_after(delay), ++world_.delayed_count});
  world_.outputs[{id, 0}] = world_.delayed_count;
}

// ---- Loops ----

void Flow::begin_loop(Visit* visit) {
  const Node& node = node_of(visit->node);
  Memory& memory = memories_[visit->node];
  Reader reader(world_);
  memory.count = 0;
  if (node.kind == NodeKind::For) {
    memory.values = {reader.number(node, "From"), reader.number(node, "To")};
  } else if (node.kind == NodeKind::ForEach) {
    memory.values = reader.value(node, "List").items;
  }
  next_pass(visit);
}

void Flow::next_pass(Visit* visit) {
  const NodeId id = visit->node;
  const Node& node = node_of(id);
  const std::vector<Value>& values = memories_[id].values;
  const int pass = memories_[id].count++;
  if (node.kind == NodeKind::For && values[0].number + pass < values[1].number) {
    world_.outputs[{id, 0}] = values[0].number + pass;
  } else if (node.kind == NodeKind::ForEach && pass < std::ssize(values)) {
    world_.outputs[{id, 0}] = values[pass];
    world_.outputs[{id, 1}] = pass;
  } else if (node.kind != NodeKind::While || Reader(world_).number(node, "Condition") == 0) {
    fire_done(visit);
    return;
  }
  fire(visit, "Body");
}

void Flow::break_loop(NodeId id) {
  Visit* visit = visit_of(id);
  if (visit != nullptr && !visit->done) {
    cancel_inside(id, Running::End);
    fire_done(visit);
  }
}

void Flow::fire_done(Visit* visit) {
  visit->done = true;
  fire(visit, "Done");
}

// ---- Spawn, Together and Race ----

void Flow::spawn(Visit* visit) {
  const Node& node = node_of(visit->node);
  if (node.mode != "ignore") {
    cancel_inside(visit->node, Running::End);
  }
  if (!is_unfinished(find_trigger(node, "Body"))) {
    call(nullptr, visit, [&] { fire(visit, "Body"); });
  }
  finish(visit);
}

void Flow::begin_cases(Visit* visit) {
  const Node& node = node_of(visit->node);
  cancel_cases(node);
  visit->starting_cases = true;
  for (std::size_t i = 0; i < node.items.size() && is_live(visit) && !visit->done; ++i) {
    Reader reader(world_);
    if (offers(visit->node, i, reader)) {
      call(nullptr, visit, [&] { take_item(visit, i); });
    }
  }
  visit->starting_cases = false;
  if (is_live(visit) && !has_unfinished_case(node)) {
    fire_done(visit);
  }
}

bool Flow::has_unfinished_case(const Node& node) const {
  return std::ranges::any_of(
      node.items, [&](const Item& item) { return is_unfinished(item.triggers[0].steps); });
}

void Flow::cancel_cases(const Node& node) {
  for (const Item& item : node.items) {
    if (is_unfinished(item.triggers[0].steps)) {
      cancel_list(item.triggers[0].steps);
    }
  }
}

void Flow::case_finished(Visit* visit) {
  const Node& node = node_of(visit->node);
  if (node.kind == NodeKind::Race) {
    cancel_cases(node);
    visit->done = true;
  }
  if (!visit->starting_cases && !has_unfinished_case(node)) {
    fire_done(visit);
  }
}

// ---- Used graphs ----

void Flow::begin_use(Visit* visit) {
  const Node& node = node_of(visit->node);
  const std::vector<MaybeValue> inputs = Reader(world_).inputs(node);
  for (std::size_t i = 0; i < inputs.size(); ++i) {
    world_.assign(world_.program.graphs[node.target].inputs[i], *inputs[i]);
  }
  Memory& memory = memories_[visit->node];
  memory.flag = true;
  memory.started_tick = world_.clock.ticks;
  const int start_count = ++memory.count;
  for (NodeId id = 0; id < memories_.size() && memory.flag && memory.count == start_count; ++id) {
    if (node_of(id).kind == NodeKind::OnStart && node_of(id).graph == node.target) {
      start(id, nullptr);
    }
  }
  if (memory.flag && memory.count == start_count && is_idle(node.target)) {
    return_from(node.target);
  }
}

bool Flow::is_idle(GraphId graph) const {
  for (NodeId id = 0; id < memories_.size(); ++id) {
    const Node& node = node_of(id);
    const bool is_listener = node.kind == NodeKind::OnEvent || node.kind == NodeKind::OnUpdate;
    if (node.graph == graph &&
        (visit_of(id) != nullptr || (is_listener && !memories_[id].once_used))) {
      return false;
    }
  }
  return true;
}

void Flow::return_from_idle_graphs() {
  for (auto graph = static_cast<GraphId>(world_.program.graphs.size()); graph-- > 0;) {
    if (world_.program.graphs[graph].use != none && is_listening(graph) && is_idle(graph)) {
      return_from(graph);
    }
  }
}

void Flow::return_from(GraphId graph, const std::string& trigger) {
  const NodeId use = world_.program.graphs[graph].use;
  if (use == none) {
    throw Stopped{};
  }
  cancel_inside([](StepListId) { return false; }, Running::End, use);
  if (!std::exchange(memories_[use].flag, false)) {
    return;
  }
  if (is_read(use)) {
    world_.outputs[{use, 0}] = *Reader(world_).read(node_of(use).outputs.at(0).value);
  }
  fire(visit_of(use), trigger.c_str());
}

}  // namespace gsg::property::oracle
