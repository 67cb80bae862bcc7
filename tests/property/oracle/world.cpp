#include "tests/property/oracle/world.hpp"

#include <algorithm>
#include <cmath>
#include <stdexcept>

#include "schema/opcodes/random.hpp"
#include "tests/property/oracle/functions.hpp"

namespace gsg::property::oracle {

void check_capacity(const Value& value, const Type& type) {
  if (is_sequence(type) && value.text.size() + value.items.size() > type.capacity) {
    throw Faulted{};
  }
  for (std::size_t i = 0; is_in_memory(type) && i < value.items.size(); ++i) {
    check_capacity(value.items[i], part_type(type, i));
  }
}

Deadline Clock::deadline_after(double duration) {
  const bool is_zero = !(duration > tolerance_of(duration));
  if (is_zero) {
    return {base(), tolerance_of(0), ++deadline_count_, ticks + 1};
  }
  return {base() + duration, tolerance_of(duration), ++deadline_count_};
}

bool Clock::is_due(const Deadline& deadline) const {
  return ticks >= deadline.ending_tick && now >= deadline.time - deadline.tolerance;
}

bool Clock::comes_first(const Deadline& one, const Deadline& other) {
  // A wait of zero ends as its tick begins.
  if ((one.ending_tick != 0) != (other.ending_tick != 0)) {
    return one.ending_tick != 0;
  }
  const bool tie = one.ending_tick != 0 ||
                   std::fabs(one.time - other.time) <= std::max(one.tolerance, other.tolerance);
  return tie ? one.order < other.order : one.time < other.time;
}

void Clock::begin_serving(const Deadline& deadline) {
  const bool from_clock = deadline.ending_tick != 0 || now - deadline.time <= deadline.tolerance;
  served_ = from_clock ? now : deadline.time;
}

double Clock::moment_due(double began, double duration) const {
  duration = std::max(duration, 0.0);
  const double late = now - began - duration;
  if (late <= tolerance_of(duration)) {
    return now;
  }
  return has_elapsed(late, dt) ? base() : now - late;
}

World::World(const CheckedProgram& checked, ScriptedHost& scripted_host, std::uint64_t seed)
    : program(checked),
      host(scripted_host),
      dice(seed),
      active(checked.states.size()),
      entered_at(checked.states.size()) {}

void World::spend_pass() {
  if (++passes > 1000) {
    throw Unspecified{};
  }
}

ActivationId World::parallel_around(ActivationId activation) const {
  while (activation != none &&
         program.nodes[program.activations[activation].node].mode != "parallel") {
    activation = program.activations[activation].outer;
  }
  return activation;
}

CopyId World::copy_seen(ActivationId activation, CopyId from) const {
  const ActivationId wanted = parallel_around(activation);
  for (; copies[from].activation != wanted; from = copies[from].outer) {
    if (from == 0) {
      throw std::logic_error("something in parallel steps was reached from outside them");
    }
  }
  return from;
}

NodeCopy World::locate(NodeId node, CopyId from) const {
  return {node, node == none ? 0 : copy_seen(program.nodes[node].activation, from)};
}

Value World::variable(VariableId id, CopyId from) const {
  const Variable& declared = program.variables[id];
  const auto assigned = variables.find({id, copy_seen(declared.activation, from)});
  return assigned != variables.end() ? assigned->second : value_of(declared.initial, declared.type);
}

void World::assign(VariableId id, CopyId from, const Value& value) {
  check_capacity(value, program.variables[id].type);
  variables[{id, copy_seen(program.variables[id].activation, from)}] = value;
}

void World::check_fields(const SentEvent& sent) const {
  for (std::size_t i = 0; i < sent.fields.size(); ++i) {
    check_capacity(sent.fields[i], program.events[sent.event].fields[i].type);
  }
}

void World::send(SentEvent sent) {
  if (queue.size() == program.limits.events) {
    throw Faulted{};
  }
  const auto place =
      sent.is_raised ? std::ranges::find(queue, false, &SentEvent::is_raised) : queue.end();
  queue.insert(place, std::move(sent));
}

EventId World::find_event(const std::string& name) const {
  const auto found = std::ranges::find(program.events, name, &Event::name);
  return found == program.events.end() ? none
                                       : static_cast<EventId>(found - program.events.begin());
}

EventId World::match_event(const std::string& name) const {
  if (const EventId event = find_event(name); event != none) {
    return event;
  }
  const std::size_t dot = name.rfind('.');
  return dot == std::string::npos ? find_event("*") : match_event(name.substr(0, dot));
}

HostReply World::call_host(NodeCopy node, HostRequest request) {
  const NodeType& type = program.system.node_types[program.nodes[node.id].node_type];
  request.type = type.own.name;
  request.node = program.nodes[node.id].name;
  if (type.state_bytes != 0) {
    host.stamp(request.node, stamps[node]);
    request.node = stamped_name(request.node, stamps[node]);
  }
  const HostReply reply = host.call(request);
  if (reply.result) {
    outputs[{node, 0}] = *reply.result;
  }
  if (reply.pings && find_event("ping") != none) {
    send({find_event("ping")});
  }
  return reply;
}

double World::draw_int(double min, double max) {
  return schema::random_i32(dice.roll(), static_cast<int>(min), static_cast<int>(max));
}

StateId World::active_child(StateId state) const {
  for (const StateId child : program.states[state].children) {
    if (active[child]) {
      return child;
    }
  }
  return none;
}

}  // namespace gsg::property::oracle
