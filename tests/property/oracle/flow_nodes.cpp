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
  const NodeCopy id = visit->node;
  const Node& node = node_of(id);
  Reader reader = reader_of(visit->node);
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
      return node.activations.empty() ? spawn(visit) : start_activation(visit);
    case NodeKind::Together:
    case NodeKind::Race:
      return begin_cases(visit);
    case NodeKind::Once:
      return std::exchange(memory_of(id).flag, true) ? finish(visit) : fire(visit, "Output");
    case NodeKind::Valve:
      return memory_of(id).flag ? fire(visit, "Output") : finish(visit);
    case NodeKind::Cooldown:
      return cool_down(visit);
    case NodeKind::Stepper:
      return node.mode == "shuffle" ? deal(visit) : step_on(visit);
    case NodeKind::All:
      return arrive(visit, 0);
    case NodeKind::Stop:
      throw Stopped{};
    case NodeKind::Jump:
      throw Jumped{node.target};
    case NodeKind::Use:
      return begin_use(visit);
    case NodeKind::Return:
      return end_steps(id, node.mode);
    case NodeKind::Tell:
    case NodeKind::Broadcast:
    case NodeKind::Halt:
    case NodeKind::WaitFinished:
      throw std::logic_error("the oracle runs one instance, and this node needs a world");
    case NodeKind::Detour:
    case NodeKind::Salient:
      throw std::logic_error("random graphs don't have this node, which scenarios test");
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
    case NodeKind::OnEvent:
      return node.activations.empty() ? fire(visit, "Output") : start_activation(visit);
    case NodeKind::OnStart:
    case NodeKind::OnStop:
    case NodeKind::OnUpdate:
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
      cancel_cases(id);
      return choose(visit);
    case NodeKind::Data:
    case NodeKind::Previous:
    case NodeKind::Random:
      throw std::logic_error("a step has started a data node");
  }
}

void Flow::act(NodeCopy id) {
  const Node& node = node_of(id);
  Reader reader = reader_of(id);
  if (node.variable != none) {
    world_.assign(node.variable, id.copy, reader.value(node, "Value"));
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
void Flow::press(NodeCopy id, std::uint32_t pin) {
  const Node& node = node_of(id);
  const std::string& name = node.pins.at(pin);
  Memory& memory = memory_of(id);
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
    memory = {.last_dealt = memory.last_dealt};
    stop_node(id);
  } else if (name == "Restart") {
    restart(id);
  } else if (name == "Pause") {
    pause(id);
  } else if (name == "Resume") {
    if (memory.waiting && memory.waiting->paused) {
      unpause(id);
    }
  } else if (name == "Break") {
    break_loop(id);
  } else if (passes_gate(id) && !is_busy(id)) {
    arrive(begin_visit(id, nullptr), pin);
  }
}

bool Flow::offers(NodeCopy id, std::size_t item, Reader& reader) {
  return reader.holds(node_of(id).items[item].when) && !used_items_.contains({id.id, item});
}

void Flow::take_item(Visit* visit, std::size_t index) {
  const Item& item = node_of(visit->node).items[index];
  if (item.once) {
    used_items_.emplace(visit->node.id, index);
  }
  begin_run(item.triggers.at(0).steps, visit);
}

void Flow::branch(Visit* visit) {
  const Node& node = node_of(visit->node);
  Reader reader = reader_of(visit->node);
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
  Reader reader = reader_of(visit->node);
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
  int& count = memory_of(visit->node).count;
  for (int turn = count; turn < count + period; ++turn) {
    const int place = node.mode == "hold" ? std::min(turn, size - 1) : turn % period;
    const int index = place < size ? place : period - place;
    if (Reader reader = reader_of(visit->node); offers(visit->node, index, reader)) {
      count = turn + 1;
      world_.outputs[{visit->node, 0}] = index;
      take_item(visit, index);
      return;
    }
  }
  finish(visit);
}

/// When all that are offered have been dealt, a new round begins.
void Flow::deal(Visit* visit) {
  Memory& memory = memory_of(visit->node);
  Reader reader = reader_of(visit->node);
  std::vector<std::size_t> cards;
  for (std::size_t i = 0; i < node_of(visit->node).items.size(); ++i) {
    if (offers(visit->node, i, reader)) {
      cards.push_back(i);
    }
  }
  if (cards.empty()) {
    finish(visit);
    return;
  }
  const auto is_dealt = [&](std::size_t card) { return memory.dealt.contains(card); };
  if (std::ranges::all_of(cards, is_dealt)) {
    memory.dealt.clear();
  }
  std::erase_if(cards, is_dealt);
  if (cards.size() > 1) {
    std::erase(cards, memory.last_dealt);
  }
  const double drawn = world_.draw_int(0, static_cast<double>(cards.size()));
  const std::size_t card = cards[static_cast<std::size_t>(drawn)];
  memory.dealt.insert(card);
  memory.last_dealt = card;
  world_.outputs[{visit->node, 0}] = static_cast<double>(card);
  take_item(visit, card);
}

void Flow::cool_down(Visit* visit) {
  std::optional<Deadline>& ready_at = memory_of(visit->node).ready_at;
  if (ready_at && world_.clock.base() < ready_at->time - ready_at->tolerance) {
    fire(visit, "NotReady");
    return;
  }
  ready_at =
      world_.clock.deadline_after(reader_of(visit->node).number(node_of(visit->node), "Duration"));
  fire(visit, "Output");
}

void Flow::arrive(Visit* visit, std::uint32_t pin) {
  std::set<std::uint32_t>& fired = memory_of(visit->node).fired_pins;
  fired.insert(pin);
  if (fired.size() + 1 < node_of(visit->node).pins.size()) {
    finish(visit);
    return;
  }
  fired.clear();
  if (node_of(visit->node).once) {
    used_nodes_.insert(visit->node.id);
  }
  fire(visit, "Output");
}

void Flow::set_valve(NodeCopy id, bool open) {
  memory_of(id).flag = open;
  world_.outputs[{id, 0}] = open ? 1 : 0;
}

SentEvent Flow::read_event(NodeCopy id, const std::vector<MaybeValue>& fields) const {
  SentEvent sent{.event = node_of(id).event,
                 .from_graph = true,
                 .is_raised = node_of(id).kind == NodeKind::RaiseEvent};
  for (const MaybeValue& field : fields) {
    sent.fields.push_back(field.value());
  }
  world_.check_fields(sent);
  return sent;
}

void Flow::send_event(NodeCopy id) {
  const std::vector<MaybeValue> inputs = reader_of(id).inputs(node_of(id));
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
  Memory& memory = memory_of(visit->node);
  Reader reader = reader_of(visit->node);
  memory.count = 0;
  if (node.kind == NodeKind::For) {
    memory.values = {reader.number(node, "From"), reader.number(node, "To")};
  } else if (node.kind == NodeKind::ForEach) {
    memory.values = reader.value(node, "List").items;
  }
  next_pass(visit);
}

void Flow::next_pass(Visit* visit) {
  const NodeCopy id = visit->node;
  const Node& node = node_of(id);
  const std::vector<Value>& values = memory_of(id).values;
  const int pass = memory_of(id).count++;
  if (node.kind == NodeKind::For && values[0].number + pass < values[1].number) {
    world_.outputs[{id, 0}] = values[0].number + pass;
  } else if (node.kind == NodeKind::ForEach && pass < std::ssize(values)) {
    world_.outputs[{id, 0}] = values[pass];
    world_.outputs[{id, 1}] = pass;
  } else if (node.kind != NodeKind::While || reader_of(id).number(node, "Condition") == 0) {
    fire_done(visit);
    return;
  }
  fire(visit, "Body");
}

void Flow::break_loop(NodeCopy id) {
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
  if (!is_unfinished({find_trigger(node, "Body"), visit->node.copy})) {
    call(nullptr, visit, [&] { fire(visit, "Body"); });
  }
  finish(visit);
}

void Flow::begin_cases(Visit* visit) {
  const Node& node = node_of(visit->node);
  cancel_cases(visit->node);
  visit->starting_cases = true;
  for (std::size_t i = 0; i < node.items.size() && is_live(visit) && !visit->done; ++i) {
    Reader reader = reader_of(visit->node);
    if (offers(visit->node, i, reader)) {
      call(nullptr, visit, [&] { take_item(visit, i); });
    }
  }
  visit->starting_cases = false;
  if (is_live(visit) && !has_unfinished_case(visit->node)) {
    fire_done(visit);
  }
}

bool Flow::has_unfinished_case(NodeCopy id) const {
  return std::ranges::any_of(node_of(id).items, [&](const Item& item) {
    return is_unfinished({item.triggers[0].steps, id.copy});
  });
}

void Flow::cancel_cases(NodeCopy id) {
  for (const Item& item : node_of(id).items) {
    if (const ListCopy steps{item.triggers[0].steps, id.copy}; is_unfinished(steps)) {
      cancel_list(steps);
    }
  }
}

void Flow::case_finished(Visit* visit) {
  const Node& node = node_of(visit->node);
  if (node.kind == NodeKind::Selector) {
    end_case(visit);
    return;
  }
  if (node.kind == NodeKind::Race) {
    cancel_cases(visit->node);
    visit->done = true;
  }
  if (!visit->starting_cases && !has_unfinished_case(visit->node)) {
    fire_done(visit);
  }
}

// ---- Used graphs and functions ----

void Flow::begin_use(Visit* visit) {
  const NodeCopy use = visit->node;
  const Node& node = node_of(use);
  const std::vector<MaybeValue> inputs = reader_of(use).inputs(node);
  for (std::size_t i = 0; i < inputs.size(); ++i) {
    world_.assign(world_.program.graphs[node.target].inputs[i], use.copy, *inputs[i]);
  }
  Memory& memory = memory_of(use);
  memory.flag = true;
  memory.started_tick = world_.clock.ticks;
  const int start_count = ++memory.count;
  const auto goes_on = [&] { return memory.flag && memory.count == start_count; };
  for (const NodeCopy id : nodes()) {
    if (goes_on() && node_of(id).kind == NodeKind::OnStart && use_around(id) == use) {
      start(id, nullptr);
    }
  }
  if (goes_on() && is_idle(use)) {
    return_from(use, "Done");
  }
}

bool Flow::is_idle(NodeCopy use) const {
  for (NodeId id = 0; id < world_.program.nodes.size(); ++id) {
    const Node& node = world_.program.nodes[id];
    const bool is_listener = node.kind == NodeKind::OnEvent || node.kind == NodeKind::OnUpdate;
    if (node.graph == node_of(use).target && is_listener && !used_nodes_.contains(id)) {
      return false;
    }
  }
  return std::ranges::none_of(live_visits_,
                              [&](const Visit* visit) { return use_around(visit->node) == use; });
}

void Flow::return_from_idle_graphs() {
  std::set<NodeCopy, std::greater<>> uses;
  for (const Visit* visit : live_visits_) {
    if (node_of(visit->node).kind == NodeKind::Use) {
      uses.insert(visit->node);
    }
  }
  for (const NodeCopy use : uses) {
    if (memory_of(use).flag && is_idle(use)) {
      return_from(use, "Done");
    }
  }
}

/// Ends the function or the graph that the node is in.
void Flow::end_steps(NodeCopy id, const std::string& trigger) {
  if (const FunctionId function = node_of(id).function; function != none) {
    const NodeCopy body{world_.program.functions[function].body, id.copy};
    cancel_inside(body, Running::End);
    std::erase(live_visits_, visit_of(body));
  } else if (use_around(id).id != none) {
    return_from(use_around(id), trigger);
  } else {
    throw Stopped{};
  }
}

void Flow::return_from(NodeCopy use, const std::string& trigger) {
  cancel_inside([](ListCopy) { return false; }, Running::End, use);
  if (!std::exchange(memory_of(use).flag, false)) {
    return;
  }
  if (is_read(use)) {
    world_.outputs[{use, 0}] = *reader_of(use).read(node_of(use).outputs.at(0).value);
  }
  wait_has_ended_ = true;
  fire(visit_of(use), trigger.c_str());
}

Value Flow::call_function(FunctionId id, const std::vector<Value>& arguments, CopyId from) {
  const Function& function = world_.program.functions[id];
  const NodeCopy body = world_.locate(function.body, from);
  for (std::size_t i = 0; i < function.inputs.size(); ++i) {
    world_.assign(function.inputs[i], from, arguments[i]);
  }
  for (const VariableId local : function.locals) {
    world_.variables.erase({local, body.copy});
  }
  for (NodeId node = function.body; node < function.end_of_nodes; ++node) {
    if (node_of({node}).kind == NodeKind::Let) {
      world_.variables.erase({node_of({node}).variable, body.copy});
    }
  }
  std::erase_if(world_.outputs,
                [&](const auto& output) { return node_of(output.first.first).function == id; });
  if (!node_of(body).triggers.empty()) {
    perform(begin_visit(body, nullptr));
  }
  return function.result == none ? Value() : *reader_of(body).read(function.result);
}

}  // namespace gsg::property::oracle
