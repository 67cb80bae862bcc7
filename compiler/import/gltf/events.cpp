// Event operations. Each event gets one listener, which runs the file's handlers in their order and
// can so stop part of the way through.

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <utility>

#include "compiler/import/gltf/document.hpp"
#include "compiler/import/gltf/operations.hpp"

namespace gsg::compiler::import::gltf {
namespace {

/// An event's reference holds its index here. Custom events are numbered after these.
constexpr std::array<std::string_view, 5> built_in_events{
    "event/onStart", "event/onTick", "event/onSelect", "event/onHoverIn", "event/onHoverOut"};

std::uint32_t custom_event_of(Translation& translation, const SourceNode& node) {
  return index_of(required_setting(node, "event"), translation.events.size(), "events");
}

std::uint32_t event_number(Translation& translation, const SourceNode& handler) {
  const auto number = std::ranges::find(built_in_events, handler.op) - built_in_events.begin();
  return static_cast<std::uint32_t>(number) +
         (handler.op == "event/receive" ? custom_event_of(translation, handler) : 0);
}

std::string event_reference(Translation& translation, const SourceNode& handler) {
  return fmt::format("RefTo(Collection.events, {})", event_number(translation, handler));
}

/// The id of the node that listens for the handler's event.
const std::string& listener_of(Translation& translation, const SourceNode& handler) {
  const std::uint32_t number = event_number(translation, handler);
  std::string& id = translation.subroutines[fmt::format("listener {}", number)];
  if (id.empty()) {
    const bool is_custom = number >= built_in_events.size();
    id = translation.declared.claim(
        identifier_from(is_custom ? "on_" + translation.events[number - built_in_events.size()].name
                                  : handler.op.substr(handler.op.find('/') + 1)));
  }
  return id;
}

struct EventOutput {
  std::string socket;
  Literal initial;
  /// What it becomes when the handler runs.
  std::string value;
};

std::vector<EventOutput> outputs_of_handler(Translation& translation, const SourceNode& node) {
  const auto field = [&](std::string_view name) {
    return listener_of(translation, node) + '.' + name_in_expression(name);
  };
  const auto node_in = [&](std::string_view name) {
    return fmt::format("RefTo(Collection.nodes, {})", field(name));
  };
  const Literal null = type_default(SocketType::Ref);
  const Literal no_index = filled(SocketType::Int, -1);
  std::vector<EventOutput> outputs;
  if (node.op == "event/receive") {
    const std::uint32_t event = custom_event_of(translation, node);
    for (const NamedLiteral& value : translation.source.events[event].values) {
      const std::string& name = translation.events[event].fields[outputs.size()];
      outputs.push_back({value.name, value.initial, field(name)});
    }
  } else if (node.op == "event/onSelect") {
    outputs = {{"selectedNode", null, node_in("selectedNodeIndex")},
               {"selectedNodeIndex", no_index, field("selectedNodeIndex")},
               {"controllerIndex", no_index, field("controllerIndex")},
               {"selectionPoint", type_default(SocketType::Vec3), field("selectionPoint")},
               {"selectionRayOrigin", type_default(SocketType::Vec3), field("selectionRayOrigin")}};
  } else if (node.op.starts_with("event/onHover")) {
    outputs = {{"hoveredNode", null, node_in("hoverNodeIndex")},
               {"hoverNode", null, node_in("hoverNodeIndex")},
               {"hoverNodeIndex", no_index, field("hoverNodeIndex")},
               {"controllerIndex", no_index, field("controllerIndex")}};
  }
  // The drafts of 2025 let a custom event have a value of this name.
  if (std::ranges::count(outputs, "event", &EventOutput::socket) == 0) {
    outputs.push_back({"event", null, event_reference(translation, node)});
  }
  return outputs;
}

SocketTerm tick_clock(Translation& translation, const std::string& role, Span span) {
  return translation.declared.state("tick", role, type_default(SocketType::Float), span);
}

void declare_handler(Translation& translation, const SourceNode& node) {
  for (const EventOutput& output : outputs_of_handler(translation, node)) {
    translation.give(node, output.socket,
                     translation.is_read(node, output.socket)
                         ? translation.state(node, output.socket, output.initial)
                         : constant_term(output.initial, node.span));
  }
  if (node.op == "event/onTick") {
    translation.give(node, "timeSinceStart", tick_clock(translation, "time", node.span));
    translation.give(node, "timeSinceLastTick", tick_clock(translation, "length", node.span));
  }
}

StepList run_handler(Translation& translation, const SourceNode& node) {
  StepList steps;
  for (const EventOutput& output : outputs_of_handler(translation, node)) {
    if (translation.is_read(node, output.socket)) {
      const SocketTerm kept = translation.state(node, output.socket, output.initial);
      steps.push_back(assignment(kept.text, output.value, node.span));
    }
  }
  append(steps, translation.then(node, "out"));
  return steps;
}

std::optional<PinEffect> no_pins(Translation&, const SourceNode&, const std::string&) {
  return std::nullopt;
}

StepList run_send(Translation& translation, const SourceNode& node) {
  const std::uint32_t index = custom_event_of(translation, node);
  const EventTranslation& event = translation.events[index];
  StepList steps{make_node("SendEvent", {{"Event", event.name}}, node.span)};
  auto field = event.fields.begin();
  for (const NamedLiteral& value : translation.source.events[index].values) {
    const SocketTerm term = node.inputs.contains(value.name)
                                ? translation.input(node, value.name, value.initial.type)
                                : constant_term(value.initial, node.span);
    add(steps[0], *field++, plain(term.text, node.span));
  }
  append(steps, translation.then(node, "out"));
  return steps;
}

/// About the event being delivered: "current" is its reference, and "stop" is 1 once it may go no
/// further up the scene, or 2 once it may reach no more handlers at all.
std::string propagation(Translation& translation, const std::string& role, Span span) {
  return translation.declared.state("event", role, filled(SocketType::Int, 0), span).text;
}

StepList run_stop_propagation(Translation& translation, const SourceNode& node) {
  const std::string stop = propagation(translation, "stop", node.span);
  const SocketTerm level =
      fill(SocketType::Int,
           fmt::format("max({}, select($event == {}, 1 + int($now), 0))", stop,
                       propagation(translation, "current", node.span)),
           {{"event", translation.input(node, "event", SocketType::Ref)},
            {"now", translation.input(node, "stopImmediate", SocketType::Bool)}});
  StepList steps{assignment(stop, level.text, node.span)};
  append(steps, translation.then(node, "out"));
  return steps;
}

using Handlers = std::vector<const SourceNode*>;

bool can_stop(Translation& translation) {
  return !translation.all("event/stopPropagation").empty();
}

StepList run_in_turn(Translation& translation, const Handlers& handlers) {
  StepList steps;
  for (const SourceNode* handler : handlers) {
    StepList own = translation.run(*handler);
    if (can_stop(translation) && handler != handlers.front()) {
      const std::string stop = propagation(translation, "stop", handler->span);
      steps.push_back(if_node(stop + " < 2", std::move(own), {}, handler->span));
    } else {
      append(steps, handlers.size() > 1 ? sealed(std::move(own)) : std::move(own));
    }
  }
  return steps;
}

/// The scene's nodes are numbered depth first, so that a subtree is a range of numbers.
std::string place_in_scene(Translation& translation, const std::string& node_index, Span span) {
  const Hierarchy& hierarchy = translation.scene.hierarchy();
  const std::size_t count = hierarchy.places.size();
  const Literal places{SocketType::Int, {hierarchy.places.begin(), hierarchy.places.end()}};
  return fmt::format("select({0} >= 0 and {0} < {1}, {2}[{0}], -1)", node_index, count,
                     translation.declared.list_state(
                         "scene", "places", list_declaration("int", count, as_list(places, span))));
}

/// Runs the handlers of the node that the host names, and then those of each of its ancestors.
StepList bubble_up(Translation& translation, const Handlers& handlers) {
  const Hierarchy& hierarchy = translation.scene.hierarchy();
  std::map<std::pair<std::uint32_t, std::uint32_t>, Handlers, std::greater<>> by_subtree;
  for (const SourceNode* handler : handlers) {
    const auto index =
        static_cast<std::size_t>(exact_int(setting(*handler, "nodeIndex")).value_or(-1));
    if (index < hierarchy.places.size()) {
      by_subtree[{hierarchy.places[index], hierarchy.ends[index]}].push_back(handler);
    }
  }
  const Span span = handlers.front()->span;
  const std::string event = listener_of(translation, *handlers.front());
  const bool is_hover = handlers.front()->op != "event/onSelect";
  const std::string stop = propagation(translation, "stop", span);
  const std::string place = propagation(translation, "place", span);
  const std::string target = event + (is_hover ? ".hoverNodeIndex" : ".selectedNodeIndex");
  StepList steps{assignment(stop, "0", span),
                 assignment(place, place_in_scene(translation, target, span), span)};
  const std::string other = is_hover ? propagation(translation, "other_place", span) : "";
  if (is_hover) {
    const std::string found = place_in_scene(translation, event + ".otherNodeIndex", span);
    steps.push_back(
        assignment(other, fmt::format("select({}.hasOther, {}, -1)", event, found), span));
  }
  for (const auto& [range, own] : by_subtree) {
    const std::string bounds = fmt::format("{}, {}", range.first, range.second);
    std::string reached = fmt::format("{} == 0 and IsWithin({}, {})", stop, place, bounds);
    reached += is_hover ? fmt::format(" and not IsWithin({}, {})", other, bounds) : "";
    StepList run = run_in_turn(translation, own);
    if (std::ranges::any_of(own, [](const SourceNode* handler) {
          return exact_bool(setting(*handler, "stopPropagation")) == true;
        })) {
      run.insert(run.begin(), assignment(stop, "1", span));
    }
    steps.push_back(if_node(reached, std::move(run), {}, own.front()->span));
  }
  return steps;
}

void write_listener(Translation& translation, const Handlers& handlers) {
  const SourceNode& first = *handlers.front();
  const Span span = first.span;
  StepList steps;
  if (can_stop(translation)) {
    steps = {assignment(propagation(translation, "stop", span), "0", span),
             assignment(propagation(translation, "current", span),
                        event_reference(translation, first), span)};
  }
  Tree listener = make_node("OnEvent", {{"Event", first.op}}, span);
  const bool bubbles = first.op == "event/onSelect" || first.op.starts_with("event/onHover");
  if (first.op == "event/onStart") {
    listener = node_of_type("OnStart", span);
  } else if (first.op == "event/onTick") {
    listener = node_of_type("OnUpdate", span);
    const std::string clock = tick_clock(translation, "time", span).text;
    steps.push_back(assignment(tick_clock(translation, "length", span).text,
                               fmt::format("select(is_nan({}), nan, dt)", clock), span));
    steps.push_back(
        assignment(clock, fmt::format("select(is_nan({0}), 0.0, {0} + dt)", clock), span));
  } else if (first.op == "event/receive") {
    const std::string& event = translation.events[custom_event_of(translation, first)].name;
    listener = make_node("OnEvent", {{"Event", event}}, span);
  }
  append(steps, bubbles ? bubble_up(translation, handlers) : run_in_turn(translation, handlers));
  add_trigger(listener, "Output", std::move(steps));
  add(translation.flow_nodes, listener_of(translation, first), std::move(listener));
}

}  // namespace

std::vector<FlowOperation> event_operations() {
  std::vector<FlowOperation> operations{
      {"event/send", nullptr, run_send},
      {"event/stopPropagation", nullptr, run_stop_propagation},
      {"event/receive", declare_handler, run_handler, no_pins},
  };
  for (const std::string_view op : built_in_events) {
    operations.push_back({op, declare_handler, run_handler, no_pins});
  }
  return operations;
}

bool declares_other_sockets(Translation& translation, const SourceNode& node) {
  if (node.op != "event/onSelect" && node.op != "event/onHoverIn" &&
      node.op != "event/onHoverOut") {
    return false;
  }
  const std::vector<EventOutput> ours = outputs_of_handler(translation, node);
  const auto is_other = [&](const Entry& socket) {
    return std::ranges::count(ours, socket.key, &EventOutput::socket) == 0;
  };
  return !object_at(*node.declaration, "inputValueSockets").empty() ||
         std::ranges::any_of(object_at(*node.declaration, "outputValueSockets"), is_other);
}

void declare_custom_events(Translation& translation) {
  for (const char* name : {"gltf/done", "event/onSelect", "event/onHoverIn", "event/onHoverOut"}) {
    translation.event_names.claim(name);
  }
  const std::vector<CustomEvent>& events = translation.source.events;
  // Events with ids claim their names first, so that a made-up name can't take one of those.
  for (const CustomEvent& event : events) {
    translation.events.push_back({event.id.empty() ? "" : translation.event_names.claim(event.id)});
  }
  for (std::size_t i = 0; i < events.size(); ++i) {
    EventTranslation& event = translation.events[i];
    if (event.name.empty()) {
      event.name = translation.event_names.claim(fmt::format("event_{}", i));
    }
    UniqueNames names;
    for (const char* key : {"", "type", "id", "when", "once", "was", "buffer", "Event", "Delay",
                            "Output", "Retrigger"}) {
      names.claim(key);
    }
    Tree& fields = add(translation.event_declarations, event.name, mapping(events[i].span));
    for (const NamedLiteral& value : events[i].values) {
      event.fields.push_back(names.claim(value.name));
      Tree field = node_of_type(std::string(facts_of(value.initial.type).name), value.span);
      add(field, "default", as_default(value.initial, value.span));
      add(fields, event.fields.back(), std::move(field));
    }
  }
}

SocketTerm is_event(const SocketTerm& reference) {
  return fill(SocketType::Bool, "IndexIn(Collection.events, $event) >= 0", {{"event", reference}});
}

void write_event_handlers(Translation& translation) {
  std::map<std::uint32_t, Handlers> by_event;
  for (const SourceNode& node : translation.source.nodes) {
    const FlowOperation* operation = translation.nodes[node.index].flow;
    if (operation != nullptr && operation->run == run_handler) {
      by_event[event_number(translation, node)].push_back(&node);
    }
  }
  for (const auto& [event, handlers] : by_event) {
    // Several handlers read better as named nodes, and a node with several entries becomes one.
    for (const SourceNode* handler : handlers) {
      translation.nodes[handler->index].entries = handlers.size();
    }
    write_listener(translation, handlers);
  }
}

}  // namespace gsg::compiler::import::gltf
