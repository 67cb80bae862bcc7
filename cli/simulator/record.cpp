#include "cli/simulator/record.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <array>

#include "gsg/diagnostics.hpp"

namespace gsg::cli {
namespace {

std::string phase_name(gsg_phase phase) {
  constexpr std::array names{"call",  "start", "update", "cancel",
                             "enter", "tick",  "exit",   "describe"};
  return names.at(phase);
}

std::string node_kind_name(gsg_node_kind kind) {
  constexpr std::array names{"pure", "query", "action", "latent", "process", "state"};
  return names.at(kind);
}

std::string record_kind(const Record& record) {
  if (const auto* transition = std::get_if<TransitionRecord>(&record.what)) {
    return transition->entered ? "enter" : "exit";
  }
  constexpr std::array names{"log",   "call",   "event",  "",      "fault", "state",
                             "trace", "create", "remove", "trace", "error"};
  return names.at(record.what.index());
}

std::string trace_kind_name(const TraceRecord& trace) {
  constexpr std::array kinds{"trigger", "transition", "write", "guard", "ignored", "unheard"};
  return kinds.at(trace.kind);
}

std::string trace_kind_name(const MessageRecord& message) {
  return message.delivery == GSG_DELIVERY_HEARD ? "message" : "unheard";
}

NamedValues own_fields(const LogRecord& log) {
  return {{"message", {log.message}}};
}

NamedValues own_fields(const CallRecord& call) {
  NamedValues fields{{"node", {call.node}},
                     {"type", {std::string(call.type->own.name)}},
                     {"phase", {phase_name(call.phase)}},
                     {"inputs", {call.inputs}},
                     {"node_kind", {node_kind_name(call.type->kind)}}};
  if (!call.pin.empty()) {
    fields.push_back({"pin", {call.pin}});
  }
  if (call.type->multiport_count > 0) {
    ValueList options;
    for (const Option& option : call.options) {
      options.push_back({fields_of(option)});
    }
    fields.push_back({"options", {std::move(options)}});
  }
  return fields;
}

NamedValues own_fields(const EventRecord& event) {
  return {{"name", {event.name}}, {"values", {event.values}}};
}

NamedValues own_fields(const TransitionRecord& transition) {
  return {{"state", {transition.state}}};
}

NamedValues own_fields(const FaultRecord& fault) {
  return {{"node", {fault.node}},
          {"file", {fault.file}},
          {"line", {std::int64_t{fault.line}}},
          {"message", {fault.message}}};
}

NamedValues counts_of(const StateRecord& state) {
  NamedValues counts;
  for (const RunningCount& running : state.running) {
    counts.push_back({running.program, {running.count}});
  }
  return counts;
}

NamedValues own_fields(const StateRecord& state) {
  NamedValues fields{{"time", {state.time}},
                     {"status", {std::string(status_name(state.status))}},
                     {"variables", {state.variables}},
                     {"outputs", {state.outputs}},
                     {"states", list_of(state.states)},
                     {"waiting", list_of(state.waiting)},
                     {"hash", {fmt::format("{:016x}", state.hash)}}};
  if (!state.trigger.empty()) {
    fields.push_back({"trigger", {state.trigger}});
  }
  if (!state.running.empty()) {
    fields.push_back({"shared", {state.shared}});
    fields.push_back({"instances", {counts_of(state)}});
  }
  return fields;
}

NamedValues own_fields(const TraceRecord& trace) {
  return {{"what", {trace_kind_name(trace)}},
          {"node", {trace.node}},
          {"file", {trace.file}},
          {"line", {std::int64_t{trace.line}}},
          {"message", {trace.message}}};
}

NamedValues own_fields(const CreateRecord& created) {
  return {{"program", {created.program}}, {"maker", {Handle{created.maker}}}};
}

NamedValues own_fields(const RemoveRecord& /*removed*/) {
  return {};
}

std::string describe_delivery(const MessageRecord& message) {
  const std::string unheard = fmt::format("{} is not heard", message.event);
  switch (message.delivery) {
    case GSG_DELIVERY_HEARD:
      return fmt::format("hears {} from {}", message.event, message.sender);
    case GSG_DELIVERY_GONE:
      return message.to == 0 ? unheard + ": it was told to none"
                             : fmt::format("{}: {} is gone", unheard, message.receiver);
    case GSG_DELIVERY_STOPPED:
      return fmt::format("{}: {} is stopped, since it has faulted or not started", unheard,
                         message.receiver);
    case GSG_DELIVERY_UNKNOWN:
      return message.to == 0 ? unheard + ": no other instance has such an event"
                             : fmt::format("{}: {} has no such event", unheard, message.receiver);
    default:
      return fmt::format("{}: it is a misfit for {}", unheard, message.receiver);
  }
}

NamedValues own_fields(const MessageRecord& message) {
  constexpr std::array deliveries{"heard", "gone", "stopped", "unknown", "misfit"};
  return {{"what", {trace_kind_name(message)}},
          {"delivery", {std::string(deliveries.at(message.delivery))}},
          {"name", {message.event}},
          {"values", {message.values}},
          {"from", {Handle{message.from}}},
          {"to", {Handle{message.to}}},
          {"message", {describe_delivery(message)}}};
}

std::string_view name_of_error(const ErrorRecord& error) {
  return error.error == GSG_ERROR_STORM ? "storm" : "misfit";
}

NamedValues own_fields(const ErrorRecord& error) {
  return {{"error", {std::string(name_of_error(error))}}, {"message", {error.message}}};
}

/// Starts a further line of a record, indented past the columns for its tick and kind.
constexpr std::string_view next_line = "\n              ";

std::string with_values(const std::string& head, const NamedValues& values) {
  return values.empty() ? head : head + ' ' + to_text(PlainValue{values});
}

std::string details(const LogRecord& log) {
  return compiler::printable(log.message);
}

std::string details(const CallRecord& call) {
  std::string head = fmt::format("{}: {}", call.node, call.type->own.name);
  if (!call.pin.empty()) {
    head += '.' + call.pin;
  }
  if (call.phase != GSG_PHASE_CALL) {
    head += ' ' + phase_name(call.phase);
  }
  std::string text = with_values(head, call.inputs);
  for (std::size_t index = 0; index < call.options.size(); ++index) {
    const Option& option = call.options[index];
    const std::string label =
        fmt::format("{}.{}{}", index + 1, option.id.empty() ? "" : " ", option.id);
    text += fmt::format("{}{}", next_line, with_values(label, option.inputs));
  }
  return text;
}

std::string details(const EventRecord& event) {
  return with_values(event.name, event.values);
}

std::string details(const TransitionRecord& transition) {
  return transition.state;
}

std::string details(const FaultRecord& fault) {
  return to_text(fault);
}

std::string details(const TraceRecord& trace) {
  // The message of a write or a transition already says where it is, so the node is left out.
  const bool names_itself = trace.kind == GSG_TRACE_WRITE || trace.kind == GSG_TRACE_TRANSITION ||
                            trace.message.find(trace.node + " -> ") != std::string::npos;
  return compiler::printable(fmt::format("{}:{}: {}{}", trace.file, trace.line,
                                         names_itself ? "" : trace.node + ": ", trace.message));
}

std::string details(const StateRecord& state) {
  std::string text = fmt::format("{} at {:.6g} s", status_name(state.status), state.time);
  for (const NamedValue& variable : state.variables) {
    text += fmt::format("{}{} = {}", next_line, variable.name, to_text(variable.value));
  }
  for (const NamedValue& output : state.outputs) {
    text += fmt::format("{}output {} = {}", next_line, output.name, to_text(output.value));
  }
  if (!state.trigger.empty()) {
    text += fmt::format("{}left by {}", next_line, state.trigger);
  }
  if (!state.states.empty()) {
    text += fmt::format("{}in {}", next_line, fmt::join(state.states, ", "));
  }
  if (!state.waiting.empty()) {
    text += fmt::format("{}waiting at {}", next_line, fmt::join(state.waiting, ", "));
  }
  for (const NamedValue& variable : state.shared) {
    text += fmt::format("{}shared {} = {}", next_line, variable.name, to_text(variable.value));
  }
  if (!state.running.empty()) {
    text += fmt::format("{}instances {}", next_line, to_text(PlainValue{counts_of(state)}));
  }
  return text;
}

std::string details(const CreateRecord& created) {
  return "made by " + (created.maker == 0 ? "the scenario" : created.maker_label);
}

std::string details(const RemoveRecord& /*removed*/) {
  return "leaves the world";
}

std::string details(const MessageRecord& message) {
  return with_values(describe_delivery(message), message.values);
}

std::string details(const ErrorRecord& error) {
  return fmt::format("{}: {}", name_of_error(error), error.message);
}

/// Values that refer to an instance are its id, so that is shown beside its label.
std::string instance_column(const Record& record) {
  if (record.label.empty()) {
    return "";
  }
  return record.instance == 0
             ? fmt::format("[{}] ", record.label)
             : fmt::format("[{} {}] ", record.instance, compiler::printable(record.label));
}

}  // namespace

std::string_view status_name(gsg_instance_status status) {
  constexpr std::array names{"new", "running", "finished", "faulted"};
  return names.at(status);
}

std::string_view error_name(const Record& record) {
  if (const auto* error = std::get_if<ErrorRecord>(&record.what)) {
    return name_of_error(*error);
  }
  return std::holds_alternative<FaultRecord>(record.what) ? "fault" : "";
}

std::string error_text(const Record& record) {
  const auto* error = std::get_if<ErrorRecord>(&record.what);
  return error != nullptr ? error->message : to_text(std::get<FaultRecord>(record.what));
}

bool is_data_call(const CallRecord& call) {
  return call.type->kind == GSG_NODE_PURE || call.type->kind == GSG_NODE_QUERY;
}

NamedValues fields_of(const Record& record) {
  NamedValues fields{{"kind", {record_kind(record)}},
                     {"tick", {static_cast<std::int64_t>(record.tick)}}};
  if (!record.label.empty()) {
    fields.push_back({"instance", {static_cast<std::int64_t>(record.instance)}});
    fields.push_back({"label", {record.label}});
  }
  for (NamedValue& field :
       std::visit([](const auto& what) { return own_fields(what); }, record.what)) {
    fields.push_back(std::move(field));
  }
  return fields;
}

NamedValues fields_of(const Option& option) {
  return {{"id", {option.id}}, {"inputs", {option.inputs}}};
}

std::string to_text(const Record& record) {
  return fmt::format("{:5}  {:6} {}{}", record.tick, record_kind(record), instance_column(record),
                     details_of(record));
}

std::string details_of(const Record& record) {
  return std::visit([](const auto& what) { return details(what); }, record.what);
}

std::string exact_kind(const Record& record) {
  if (const auto* trace = std::get_if<TraceRecord>(&record.what)) {
    return trace_kind_name(*trace);
  }
  const auto* message = std::get_if<MessageRecord>(&record.what);
  return message != nullptr ? trace_kind_name(*message) : record_kind(record);
}

std::string to_text(const FaultRecord& fault) {
  std::string text = fault.message;
  if (!fault.node.empty()) {
    text += fmt::format(", in node '{}'", fault.node);
  }
  if (fault.line != 0) {
    text += fmt::format(" ({}:{})", fault.file, fault.line);
  }
  return text;
}

}  // namespace gsg::cli
