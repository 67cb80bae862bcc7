#include "compiler/lower/tracer.hpp"

#include <algorithm>

#include "compiler/language/functions/families.hpp"
#include "compiler/lower/trace_points.hpp"

namespace gsg::compiler {
namespace {

using schema::TraceKind;

// These keep a message, and the memory that it is built in, small whatever the graph holds.
constexpr std::size_t most_terms_to_search = 200;
constexpr std::size_t most_values_to_show = 8;
constexpr std::uint64_t longest_value_to_show = 16384;

/// Turns names into the words before their values, so that they read ", with a = 1, b = 2".
void lead_up_to_values(std::span<std::pair<std::string, ir::Value>> named) {
  for (auto& [words, value] : named) {
    words = (&words == &named.front().first ? ", with " : ", ") + words + " = ";
  }
}

}  // namespace

Tracer::Tracer(const CheckedProgram& checked, ir::Builder& builder, Storage& storage,
               const TracePoints* points)
    : checked_(&checked), builder_(&builder), storage_(&storage), points_(points) {
  for (const TableDefinition& table : checked.system.tables) {
    for (const std::string& row : table.row_names) {
      longest_row_name_ = std::max(longest_row_name_, static_cast<std::uint32_t>(row.size()));
    }
  }
}

void Tracer::blame(const std::string& name, Span span, ActivationId activation) {
  // The builder would keep one site for two copies of a step that are lowered in a row.
  if (is_on()) {
    builder_->set_site(site_of(name, span, activation));
  } else {
    builder_->blame(name, span);
  }
}

void Tracer::start(NodeId node) {
  // A let is only told as the write that it makes.
  if (!is_on() || checked_->nodes[node].kind == NodeKind::Let) {
    return;
  }
  const Node& started = checked_->nodes[node];
  const auto point = points_->of_nodes.find(&started);
  tell_at(site_of(started), TraceKind::Trigger,
          point == points_->of_nodes.end() ? none : point->second, "starts");
}

void Tracer::copy(ActivationId activation, const std::string& message) {
  if (is_on()) {
    const Node& owner = checked_->nodes[checked_->activations[activation].node];
    tell_at(site_of(owner.name, owner.span, activation), TraceKind::Trigger, none, message);
  }
}

void Tracer::call(FunctionId function, std::span<const ir::Value> inputs, const ir::Value& result) {
  if (!is_on()) {
    return;
  }
  const Function& called = checked_->functions[function];
  Shown values{{"gives ", result}};
  for (std::size_t i = 0; i < std::min(called.inputs.size(), most_values_to_show); ++i) {
    values.emplace_back(checked_->variables[called.inputs[i]].name, inputs[i]);
  }
  lead_up_to_values(std::span(values).subspan(1));
  const Node& body = checked_->nodes[called.body];
  tell_at(site_of(body), TraceKind::Trigger, points_->of_nodes.at(&body), "", values);
}

void Tracer::result(FunctionId function, const ir::Value& result) {
  if (is_on()) {
    tell_at(site_of(checked_->nodes[checked_->functions[function].body]), TraceKind::Trigger, none,
            "", {{"gives ", result}});
  }
}

void Tracer::trigger(NodeId node, const std::string& message) {
  if (is_on()) {
    tell_at(site_of(checked_->nodes[node]), TraceKind::Trigger, none, message);
  }
}

void Tracer::item(NodeId node, const Item& item) {
  if (is_on()) {
    const std::uint32_t point = points_->of_items.at(&item);
    const Node& owner = checked_->nodes[node];
    tell_at(site_of(owner.name, points_->points[point].span, owner.activation), TraceKind::Trigger,
            point, "fires " + points_->points[point].name);
  }
}

void Tracer::transition(StateId source, const Transition& transition) {
  if (is_on()) {
    const std::uint32_t point = points_->of_transitions.at(&transition);
    tell_at(site_of(checked_->states[source].path, transition.span), TraceKind::Transition, point,
            points_->points[point].name);
  }
}

void Tracer::write(const std::string& name, const ir::Value& value) {
  if (!is_on()) {
    return;
  }
  if (!value.present.exists()) {
    tell(TraceKind::Write, none, "", {{name + " = ", value}});
    return;
  }
  builder_->when(value.present, [&] { tell(TraceKind::Write, none, "", {{name + " = ", value}}); });
  builder_->when(builder_->compute(ir::Op::Not, value.present),
                 [&] { tell(TraceKind::Write, none, name + " is empty", {}); });
}

void Tracer::unheard(EventId event) {
  if (is_on()) {
    const Event& sent = checked_->events[event];
    tell_at(site_of(sent.name, sent.span), TraceKind::Unheard, none, "nothing took this event");
  }
}

void Tracer::deferred(EventId event, StateId state) {
  if (is_on()) {
    const State& keeper = checked_->states[state];
    tell_at(site_of(keeper.path, keeper.span), TraceKind::Guard, none,
            "defers " + checked_->events[event].name);
  }
}

void Tracer::offered_again(EventId event) {
  if (is_on()) {
    const Event& kept = checked_->events[event];
    tell_at(site_of(kept.name, kept.span), TraceKind::Trigger, none,
            "was deferred, and is offered again");
  }
}

ir::BlockId Tracer::held_back(ir::BlockId next, const std::string& reason, ExpressionId condition) {
  return explain(
      {.next = next, .site = builder_->site(), .reason = reason, .condition = condition});
}

ir::BlockId Tracer::held_back(ir::BlockId next, const Transition& transition,
                              const std::string& reason, ExpressionId condition) {
  if (!is_on()) {
    return next;
  }
  const std::string& name = points_->points[points_->of_transitions.at(&transition)].name;
  return held_back(next, name + ": " + reason, condition);
}

ir::BlockId Tracer::ignored(ir::BlockId next, NodeId node) {
  if (!is_on()) {
    return next;
  }
  return explain({.kind = TraceKind::Ignored,
                  .next = next,
                  .site = site_of(checked_->nodes[node]),
                  .reason = "a start is ignored, since it is busy"});
}

void Tracer::unless_offered(ir::Operand offered, NodeId node, const Item& item) {
  if (!is_on() || offered == ir::i32(1) || item.triggers.empty()) {
    return;
  }
  const TracePoints::Point& point = points_->points[points_->of_items.at(&item)];
  const Node& owner = checked_->nodes[node];
  const char* cause = item.when == none ? "once" : (item.once ? "when` or `once" : "when");
  const ir::BlockId after = builder_->new_block();
  builder_->branch(offered, after,
                   explain({.next = after,
                            .site = site_of(owner.name, point.span, owner.activation),
                            .reason = point.name + " is held back by `" + cause + "`",
                            .condition = item.when}));
  builder_->continue_in(after);
}

ir::BlockId Tracer::explain(Explanation explanation) {
  if (!is_on()) {
    return explanation.next;
  }
  explanation.block = builder_->new_block();
  return explanations_.emplace_back(std::move(explanation)).block;
}

void Tracer::finish() {
  for (const Explanation& explanation : explanations_) {
    builder_->continue_in(explanation.block);
    builder_->set_site(explanation.site);
    Shown values = values_read_by(explanation.condition);
    lead_up_to_values(values);
    tell(explanation.kind, none, explanation.reason, values);
    builder_->jump(explanation.next);
  }
}

/// Such as "2", or "2.1" for the first copy within the second. Empty outside all parallel copies.
std::string Tracer::copy_number(ActivationId activation) const {
  std::string number;
  for (; activation != none; activation = checked_->activations[activation].outer) {
    const std::vector<ActivationId>& copies =
        checked_->nodes[checked_->activations[activation].node].activations;
    if (copies.size() > 1) {
      const auto position = std::ranges::find(copies, activation) - copies.begin();
      number.insert(0, std::to_string(position + 1) + (number.empty() ? "" : "."));
    }
  }
  return number;
}

/// Leaves the builder's own site as it is, so that faults are blamed as they are without a trace.
ir::SiteId Tracer::site_of(const std::string& name, Span span, ActivationId activation) {
  const auto site = static_cast<ir::SiteId>(builder_->program().sites.size());
  builder_->program().sites.push_back({name, span});
  if (activation != none) {
    activations_of_sites_[site] = activation;
  }
  return site;
}

void Tracer::tell_at(ir::SiteId site, TraceKind kind, std::uint32_t point,
                     const std::string& message, const Shown& values) {
  const ir::SiteId before = builder_->site();
  builder_->set_site(site);
  tell(kind, point, message, values);
  builder_->set_site(before);
}

ir::Value Tracer::text(const std::string& words) {
  return builder_->constant(string_type(static_cast<std::uint32_t>(words.size())), {.text = words});
}

void Tracer::tell(TraceKind kind, std::uint32_t point, const std::string& message,
                  const Shown& values) {
  const auto longest = [&](const Type& type) {
    return library::match_text({checked_->system, {type}, longest_row_name_})->result.capacity;
  };
  const auto within = activations_of_sites_.find(builder_->site());
  const std::string copy = within == activations_of_sites_.end() ? "" : copy_number(within->second);
  const std::string ending = copy.empty() ? "" : " [copy " + copy + "]";
  std::vector<ir::Value> pieces{text(values.empty() ? message + ending : message)};
  for (const auto& [words, value] : values) {
    pieces.push_back(text(words));
    pieces.push_back(longest(value.type) <= longest_value_to_show ? value : text("..."));
  }
  if (!values.empty() && !ending.empty()) {
    pieces.push_back(text(ending));
  }
  ir::Value whole = pieces.front();
  if (pieces.size() > 1) {
    std::uint64_t capacity = 0;
    for (const ir::Value& piece : pieces) {
      capacity += longest(piece.type);
    }
    whole = builder_->temporary(string_type(static_cast<std::uint32_t>(capacity)));
    builder_->store(whole, pieces.front());
    std::for_each(pieces.begin() + 1, pieces.end(), [&](const ir::Value& piece) {
      const ir::Operand appended = builder_->place(piece);
      builder_->emit(ir::Op::Append, builder_->place(whole), appended);
    });
  }
  builder_->emit(ir::Op::Trace, builder_->place(whole), ir::raw(schema::trace_tag(kind, point)));
}

Tracer::Shown Tracer::values_read_by(ExpressionId condition) {
  Shown shown;
  std::vector<ExpressionId> unvisited;
  if (condition != none) {
    unvisited.push_back(condition);
  }
  for (std::size_t visits = 0;
       !unvisited.empty() && visits < most_terms_to_search && shown.size() < most_values_to_show;
       ++visits) {
    const Expression& expression = checked_->expressions[unvisited.back()];
    unvisited.pop_back();
    show_if_stored(expression, shown);
    unvisited.insert(unvisited.end(), expression.operands.rbegin(), expression.operands.rend());
  }
  return shown;
}

/// A query's result or a draw is not shown, since reading it again could give another.
void Tracer::show_if_stored(const Expression& expression, Shown& shown) {
  const auto show = [&](const std::string& name, const ir::Value& value) {
    if (std::ranges::count(shown, name, &Shown::value_type::first) == 0) {
      shown.emplace_back(name, value);
    }
  };
  const std::uint32_t index = expression.index;
  switch (expression.kind) {
    case ExpressionKind::Variable:
      return show(checked_->variables[index].name, storage_->variable(index));
    case ExpressionKind::NodeOutput:
      return show(
          checked_->nodes[index].name + "." + checked_->nodes[index].outputs[expression.port].name,
          storage_->node_output(index, expression.port));
    case ExpressionKind::EventField:
      return show("event." + checked_->events[index].fields[expression.port].name,
                  storage_->inbox_field(index, expression.port));
    case ExpressionKind::Time:
      return show("time", {double_type, {storage_->clock()}});
    case ExpressionKind::StateTime:
      return show("__stateTime",
                  {double_type, {storage_->state_time(index, expression.port == 1)}});
    case ExpressionKind::InState:
      return show("in_state(" + checked_->states[index].path + ")",
                  {bool_type, {storage_->in_state(index)}});
    default:
      return;
  }
}

}  // namespace gsg::compiler
