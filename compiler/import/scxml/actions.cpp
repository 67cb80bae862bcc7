#include "compiler/import/scxml/actions.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <utility>

#include "compiler/base/limits.hpp"
#include "compiler/import/scxml/codes.hpp"

namespace gsg::compiler::import::scxml {
namespace {

constexpr std::string_view own_processor = "http://www.w3.org/TR/scxml/#SCXMLEventProcessor";

/// SCXML's queues have no end, and ours do, so they get room to spare.
std::size_t queue_length(std::size_t senders, std::size_t least) {
  return senders == 0 ? 0 : std::clamp<std::size_t>(2 * senders, least, limits::queued_events);
}

bool has_delay(const XmlElement* send) {
  return send->find("delay") != nullptr || send->find("delayexpr") != nullptr;
}

/// Reads `1.5s` or `200ms` as seconds.
std::optional<double> parse_delay(std::string_view text) {
  double number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  const std::string_view unit = text.substr(end - text.data());
  if (error != std::errc() || !std::isfinite(number) || number < 0) {
    return std::nullopt;
  }
  if (unit == "ms") {
    return number / 1000;
  }
  return unit == "s" || (unit.empty() && number == 0) ? std::optional(number) : std::nullopt;
}

std::vector<double> possible_delays(const XmlElement& send, DataModel& data) {
  const Attribute* expression = send.find("delayexpr");
  const std::set<std::string> texts = expression != nullptr
                                          ? data.possible_strings(*expression, 0)
                                          : std::set{std::string(send.value("delay"))};
  std::vector<double> delays;
  delays.reserve(texts.size());
  for (const std::string& text : texts) {
    delays.push_back(parse_delay(text).value_or(0));
  }
  return delays;
}

/// The ids that a state sends on entry, with no choice of event or delay, and cancels on exit.
std::set<std::string> find_paired_ids(const Chart& chart) {
  std::set<std::string> paired;
  for (const ChartState& state : chart.states) {
    std::set<std::string_view> cancelled;
    for (const XmlElement* block : state.element->children_named("onexit")) {
      for (const XmlElement* cancel : block->children_named("cancel")) {
        cancelled.insert(cancel->value("sendid"));
      }
    }
    for (const XmlElement* block : state.element->children_named("onentry")) {
      for (const XmlElement* send : block->children_named("send")) {
        if (cancelled.contains(send->value("id")) && send->find("event") != nullptr &&
            send->find("delay") != nullptr) {
          paired.emplace(send->value("id"));
        }
      }
    }
  }
  return paired;
}

}  // namespace

Actions::Actions(const Chart& chart, DataModel& data, Diagnostics& diagnostics)
    : chart_(&chart), data_(&data), diagnostics_(&diagnostics) {
  const XmlElement& root = *chart.states.front().element;
  const std::vector<const XmlElement*> sends = root.descendants_named("send");
  events_ = mapping(root.span);
  queue_limit_ = queue_length(sends.size() + root.descendants_named("raise").size() +
                                  root.descendants_named("final").size(),
                              64);
  delayed_limit_ = queue_length(std::ranges::count_if(sends, has_delay), 16);
  plan_cancelling();
}

void Actions::plan_cancelling() {
  const XmlElement& root = *chart_->states.front().element;
  std::set<std::string> cancelled;
  bool cancels_any = false;
  for (const XmlElement* cancel : root.descendants_named("cancel")) {
    cancelled.emplace(cancel->value("sendid"));
    cancels_any = cancels_any || cancel->find("sendidexpr") != nullptr;
  }
  std::map<std::string, std::vector<const XmlElement*>> sends_by_id;
  for (const XmlElement* send : root.descendants_named("send")) {
    const std::string id(send->value("id"));
    send_ids_.insert(id);
    if (!id.empty() && has_delay(send) && (cancels_any || cancelled.contains(id))) {
      sends_by_id[id].push_back(send);
    }
  }
  const std::set<std::string> paired = find_paired_ids(*chart_);
  for (const auto& [id, sends] : sends_by_id) {
    Pending& pending = pending_[id];
    pending.span = sends.front()->span;
    // If the only send with this id is cancelled whenever its state is left, one event at most is
    // pending. Otherwise several may be, and their ids need lists.
    if (sends.size() == 1 && paired.contains(id)) {
      pending.node = data_->fresh_name("send_" + id);
      continue;
    }
    for (const XmlElement* send : sends) {
      for (const double seconds : possible_delays(*send, *data_)) {
        if (!pending.lists.contains(seconds)) {
          pending.lists[seconds] = data_->fresh_name("pending_" + id);
        }
      }
    }
  }
}

void Actions::declare_event(const std::string& name, Span span) {
  check_name(name, span, *diagnostics_);
  if (event_names_.insert(name).second) {
    add(events_, name, mapping(span));
  }
}

void Actions::add_variables(Tree& variables) const {
  for (const auto& [id, pending] : pending_) {
    for (const auto& [seconds, name] : pending.lists) {
      add(variables, name, list_declaration("int", delayed_limit_, list(pending.span)));
    }
  }
}

void Actions::add_events(Tree& graph) {
  // A chart may be sent any event at all.
  declare_event("*", graph.span);
  add(graph, "events", std::move(events_));
  Tree lengths = mapping(graph.span);
  if (queue_limit_ > 0) {
    add(lengths, "events", at_least(queue_limit_, graph.span));
  }
  // A list of pending ids forgets its oldest when it is full, so the queue must be no longer.
  const auto has_lists = [](const auto& entry) { return !entry.second.lists.empty(); };
  if (std::ranges::any_of(pending_, has_lists)) {
    add(lengths, "delayed", plain(std::to_string(delayed_limit_), graph.span));
  } else if (delayed_limit_ > 0) {
    add(lengths, "delayed", at_least(delayed_limit_, graph.span));
  }
  add_unless_empty(graph, "limits", std::move(lengths));
}

void Actions::translate(const XmlElement& block, StateIndex state, StepList& steps) {
  for (const XmlElement& action : block.children) {
    append(steps, translate_action(action, state));
  }
}

StepList Actions::translate_action(const XmlElement& action, StateIndex state) {
  if (action.name == "raise") {
    return {event_node("RaiseEvent", *action.find("event"))};
  }
  if (action.name == "assign") {
    return data_->translate_assign(action, state);
  }
  if (action.name == "log") {
    return {log(action, state)};
  }
  if (action.name == "send") {
    return send(action, state);
  }
  if (action.name == "cancel") {
    return for_value_of(action, "sendid", state, [&](const Attribute& id) { return cancel(id); });
  }
  StepList steps;
  steps.push_back(branch(action, state));
  return steps;
}

/// An attribute `name` may be given as `nameexpr` instead. A variable there becomes a Switch over
/// the strings that it can hold.
StepList Actions::for_value_of(const XmlElement& action, const std::string& name, StateIndex state,
                               const StepsFor& steps_for) {
  const Attribute* fixed = action.find(name);
  const Attribute* expression = action.find(name + "expr");
  if ((fixed == nullptr) == (expression == nullptr)) {
    diagnostics_->report(codes::invalid_chart, action.span,
                         fmt::format("<{0}> needs either '{1}' or '{1}expr'", action.name, name));
    return {};
  }
  if (fixed != nullptr) {
    return steps_for(*fixed);
  }
  const Span span = expression->span;
  const ScriptValue value = data_->translate(*expression, state).value_or(ScriptValue{});
  Tree cases = list(span);
  for (const std::string& text : data_->possible_strings(*expression, state)) {
    StepList steps = steps_for({expression->name, text, span});
    if (value.is_literal) {
      return steps;
    }
    Tree& each = cases.items.emplace_back(mapping(span));
    add(each, "Value", plain(string_in_expression(text), span));
    add(each, "Output", one_or_list(span, std::move(steps)));
  }
  Tree choice = make_node("Switch", {{"Value", value.text}}, span);
  add(choice, "Cases", std::move(cases));
  add(choice, "Default",
      log_node(fmt::format("{} can't be '{{{}}}'", expression->name, value.text), span));
  return {choice};
}

Tree Actions::event_node(const std::string& type, const Attribute& event) {
  declare_event(event.value, event.span);
  return make_node(type, {{"Event", event.value}}, event.span);
}

Tree Actions::log(const XmlElement& action, StateIndex state) {
  std::string message = without_holes(action.value("label"));
  if (const Attribute* expression = action.find("expr")) {
    message += message.empty() ? "" : ": ";
    message += message_of(data_->translate(*expression, state).value_or(ScriptValue{}));
  }
  return log_node(std::move(message), action.span);
}

Tree Actions::branch(const XmlElement& action, StateIndex state) {
  std::vector<Tree> conditions{data_->condition(*action.find("cond"), state)};
  // One for each condition, and then one more if there is an `else`.
  std::vector<StepList> bodies(1);
  for (const XmlElement& child : action.children) {
    if (child.name != "elseif" && child.name != "else") {
      append(bodies.back(), translate_action(child, state));
    } else if (bodies.size() > conditions.size()) {
      diagnostics_->report(codes::invalid_chart, child.span,
                           fmt::format("<{}> can't come after <else>", child.name));
    } else {
      bodies.emplace_back();
      if (const Attribute* condition = child.find("cond")) {
        conditions.push_back(data_->condition(*condition, state));
      }
    }
  }
  bodies.resize(conditions.size() + 1);
  const bool is_simple = conditions.size() == 1;
  Tree node = node_of_type(is_simple ? "If" : "Branch", action.span);
  Tree cases = list(action.span);
  for (std::size_t index = 0; index < conditions.size(); ++index) {
    Tree& holder = is_simple ? node : cases.items.emplace_back(mapping(conditions[index].span));
    add(holder, "Condition", std::move(conditions[index]));
    add_trigger(holder, is_simple ? "IfTrue" : "Output", std::move(bodies[index]));
  }
  add_unless_empty(node, "Cases", std::move(cases));
  add_trigger(node, is_simple ? "IfFalse" : "Default", std::move(bodies.back()));
  return node;
}

StepList Actions::send(const XmlElement& action, StateIndex state) {
  const Attribute* type = action.find("type");
  if (type != nullptr && type->value != own_processor && type->value != "scxml") {
    diagnostics_->report(codes::untranslatable, type->span,
                         "only SCXML's own event processor is supported; remove the 'type', and "
                         "have the game listen for the event");
  }
  const Attribute* target = action.find("target");
  if (target != nullptr && target->value != "#_internal") {
    diagnostics_->report(codes::untranslatable, target->span,
                         "the only 'target' that is supported is '#_internal'; remove it, and have "
                         "the game listen for the event");
  } else if (target != nullptr && has_delay(&action)) {
    diagnostics_->report(codes::invalid_chart, target->span,
                         "an event to '#_internal' can't have a delay; remove one or the other");
  }
  return for_value_of(action, "event", state, [&](const Attribute& event) -> StepList {
    if (!has_delay(&action)) {
      return {event_node(target != nullptr ? "RaiseEvent" : "SendEvent", event)};
    }
    return for_value_of(action, "delay", state,
                        [&](const Attribute& delay) { return send_later(action, event, delay); });
  });
}

StepList Actions::send_later(const XmlElement& action, const Attribute& event,
                             const Attribute& delay) {
  const Span span = action.span;
  const std::optional<double> seconds = parse_delay(delay.value);
  if (!seconds) {
    diagnostics_->report(
        codes::invalid_chart, delay.span,
        fmt::format("'{}' is no delay; write one like 1.5s or 200ms", delay.value));
  }
  Tree node = event_node("SendEvent", event);
  add(node, "Delay", plain(fmt::format("{}", seconds.value_or(0)), delay.span));
  const auto found = pending_.find(std::string(action.value("id")));
  if (found == pending_.end()) {
    return {node};
  }
  const auto& [id, pending] = *found;
  const auto ids_list = pending.lists.find(seconds.value_or(0));
  if (ids_list == pending.lists.end()) {
    add(node, "id", plain(pending.node, span));
    return {node};
  }
  const std::string node_id = data_->fresh_name("send_" + id);
  add(node, "id", plain(node_id, span));
  const std::string ids = name_in_expression(ids_list->second);
  const Tree drop_oldest = assignment(ids, fmt::format("remove_at({}, 0)", ids), span);
  return {
      node, if_node(fmt::format("length({}) == {}", ids, delayed_limit_), {drop_oldest}, {}, span),
      assignment(ids, fmt::format("append({}, {}.Id)", ids, name_in_expression(node_id)), span)};
}

StepList Actions::cancel(const Attribute& id) {
  const auto found = pending_.find(id.value);
  if (found == pending_.end()) {
    if (id.name == "sendid" && !send_ids_.contains(id.value)) {
      diagnostics_->report(
          codes::ignored_markup, id.span,
          fmt::format("no <send> has the id '{}', so this cancels nothing", id.value));
    }
    return {};
  }
  const auto cancel_event = [&](const std::string& node_id, std::string_view output) {
    return make_node("CancelEvent",
                     {{"Id", fmt::format("{}.{}", name_in_expression(node_id), output)}}, id.span);
  };
  if (found->second.lists.empty()) {
    return {cancel_event(found->second.node, "Id")};
  }
  StepList loops;
  for (const auto& [seconds, name] : found->second.lists) {
    const std::string loop_id = data_->fresh_name("each_" + id.value);
    loops.push_back(make_node("ForEach", {{"id", loop_id}, {"List", name_in_expression(name)}},
                              "Body", {cancel_event(loop_id, "Item")}, id.span));
  }
  return loops;
}

}  // namespace gsg::compiler::import::scxml
