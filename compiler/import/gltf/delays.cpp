// Each `flow/setDelay` sends itself a delayed event, so any number of its delays can be pending.
// A delay that the graph can cancel or ask about also gets a serial number, from 1, and a place in
// three lists: of those numbers, of the events' ids, and of the nodes that set them.

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "compiler/base/limits.hpp"
#include "compiler/import/gltf/operations.hpp"

namespace gsg::compiler::import::gltf {
namespace {

std::string delay_counter(Translation& translation, const std::string& role) {
  return translation.declared
      .state("delay", role, filled(SocketType::Int, 0), translation.source.json->span)
      .text;
}

std::string delay_list(Translation& translation, const std::string& role) {
  return translation.declared.list_state(
      "delay", role,
      list_declaration("int", most_delays(translation), list(translation.source.json->span)));
}

/// Cancels and forgets the first delay that has `value` in one of the lists, if any has.
StepList drop_delay(Translation& translation, const std::string& role, const std::string& value,
                    Span span) {
  const std::string place = delay_counter(translation, "place");
  std::string& dropper = translation.subroutines["drop_delay"];
  if (dropper.empty()) {
    const std::string id = fmt::format("{}[{}]", delay_list(translation, "events"), place);
    StepList drop{make_node("CancelEvent", {{"Id", id}}, span),
                  plain(delay_counter(translation, "count") + " -= 1", span)};
    for (const char* each : {"serials", "events", "nodes"}) {
      const std::string name = delay_list(translation, each);
      drop.push_back(assignment(name, fmt::format("remove_at({}, {})", name, place), span));
    }
    dropper = translation.add_node("drop_delay", if_node(place + " >= 0", drop, {}, span));
  }
  return {assignment(place, fmt::format("index_of({}, {})", delay_list(translation, role), value),
                     span),
          plain(dropper, span)};
}

SocketTerm last_serial(Translation& translation, const SourceNode& node) {
  return translation.state(node, "last", filled(SocketType::Int, 0));
}

void declare_set_delay(Translation& translation, const SourceNode& node) {
  if (translation.is_read(node, "lastDelay") || translation.is_read(node, "lastDelayIndex")) {
    const Operands last{{"last", last_serial(translation, node)}};
    translation.give(node, "lastDelay", fill(SocketType::Ref, "-$last", last));
    translation.give(node, "lastDelayIndex", fill(SocketType::Int, "$last - 1", last));
  }
}

std::optional<PinEffect> set_delay_pin(Translation& translation, const SourceNode& node,
                                       const std::string& pin) {
  if (pin != "cancel") {
    return in_or("cancel", pin, {});
  }
  const std::string owner = std::to_string(node.index);
  const std::string any = fmt::format("contains({}, {})", delay_list(translation, "nodes"), owner);
  return PinEffect{{assignment(last_serial(translation, node).text, "0", node.span),
                    make_node("While", {{"Condition", any}}, "Body",
                              drop_delay(translation, "nodes", owner, node.span), node.span)}};
}

/// Sends the event and, for a delay that has a serial number, lists it.
StepList schedule_delay(Translation& translation, const SourceNode& node, Ports send) {
  StepList steps{plain(delay_counter(translation, "count") + " += 1", node.span)};
  if (!translation.declared.has_state(translation.id(node), "last")) {
    steps.push_back(make_node("SendEvent", send, node.span));
    return steps;
  }
  const std::string serial = delay_counter(translation, "serial");
  const std::string sender = translation.declared.claim(translation.id(node) + "_send");
  send.insert(send.begin(), {"id", sender});
  send.emplace_back("serial", serial);
  steps.push_back(plain(serial + " += 1", node.span));
  steps.push_back(assignment(last_serial(translation, node).text, serial, node.span));
  steps.push_back(make_node("SendEvent", send, node.span));
  const Ports listed{
      {"serials", serial}, {"events", sender + ".Id"}, {"nodes", std::to_string(node.index)}};
  for (const auto& [role, item] : listed) {
    const std::string name = delay_list(translation, role);
    steps.push_back(assignment(name, fmt::format("append({}, {})", name, item), node.span));
  }
  return steps;
}

/// Declares the node's event, and the node that hears it. Gives the event's name.
std::string write_delay_end(Translation& translation, const SourceNode& node) {
  const std::string listener = translation.declared.claim(translation.id(node) + "_done");
  std::string event = translation.event_names.claim(listener);
  Tree& fields = add(translation.event_declarations, event, mapping(node.span));
  StepList steps{plain(delay_counter(translation, "count") + " -= 1", node.span)};
  if (translation.declared.has_state(translation.id(node), "last")) {
    add(fields, "serial", plain("int", node.span));
    steps = drop_delay(translation, "serials", listener + ".serial", node.span);
  }
  append(steps, translation.then(node, "done"));
  add(translation.flow_nodes, listener,
      make_node("OnEvent", {{"Event", event}}, "Output", std::move(steps), node.span));
  return event;
}

StepList run_set_delay(Translation& translation, const SourceNode& node) {
  std::vector<SocketTerm> duration{translation.input(node, "duration", SocketType::Float)};
  StepList steps = translation.hold(duration, node.span);
  const std::string& seconds = duration[0].text;
  // An event without a delay would come within this call, and a loop of them would never end.
  const bool is_positive = to_number(plain(seconds, node.span)).value_or(0) > 0;
  const std::string delay = is_positive ? seconds : fmt::format("max({}, 1e-9)", seconds);
  StepList scheduled = schedule_delay(
      translation, node, {{"Event", write_delay_end(translation, node)}, {"Delay", delay}});
  append(scheduled, translation.under(node, "out"));
  const std::string is_valid =
      fmt::format("IsDuration({}) and {} < {}", seconds, delay_counter(translation, "count"),
                  most_delays(translation));
  steps.push_back(
      if_node(is_valid, std::move(scheduled), translation.under(node, "err"), node.span));
  return steps;
}

StepList run_cancel_delay(Translation& translation, const SourceNode& node) {
  const bool by_index = node.inputs.contains("delayIndex");
  const SocketTerm delay = by_index ? translation.input(node, "delayIndex", SocketType::Int)
                                    : translation.input(node, "delay", SocketType::Ref);
  const SocketTerm serial =
      fill(SocketType::Int, by_index ? "$delay + 1" : "-$delay", {{"delay", delay}});
  StepList steps = drop_delay(translation, "serials", serial.text, node.span);
  append(steps, translation.then(node, "out"));
  return steps;
}

}  // namespace

std::size_t most_delays(Translation& translation) {
  constexpr std::size_t spare = 1024;
  return std::min<std::size_t>(spare + translation.all("flow/setDelay").size(),
                               limits::queued_events);
}

SocketTerm is_pending_delay(Translation& translation, const SocketTerm& reference) {
  const std::string pattern =
      fmt::format("contains({}, -$delay)", delay_list(translation, "serials"));
  return fill(SocketType::Bool, pattern, {{"delay", reference}});
}

std::vector<FlowOperation> delay_operations() {
  return {
      {"flow/setDelay", declare_set_delay, run_set_delay, set_delay_pin, true},
      {"flow/cancelDelay", nullptr, run_cancel_delay},
  };
}

}  // namespace gsg::compiler::import::gltf
