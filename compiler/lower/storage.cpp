#include "compiler/lower/storage.hpp"

#include <algorithm>

#include "schema/layout.hpp"

namespace gsg::compiler {

Storage::Storage(const CheckedProgram& checked, ir::Builder& builder)
    : checked_(&checked), builder_(&builder) {
  add_variables();
  add_events();
  add_graph_cursor();
  add_states();
  add_state_timers();
  for (const Expression& expression : checked.expressions) {
    if (expression.kind == ExpressionKind::NodeOutput) {
      output_fields_.try_emplace({expression.index, expression.port}, none);
    }
    if (expression.kind == ExpressionKind::InState && checked.states[expression.index].is_layer &&
        !is_out(expression.index).exists()) {
      out_flags_[expression.index] = ir::slot(builder.allocate(ir::Lifetime::Lasting, int_type));
    }
  }
}

void Storage::add_variables() {
  std::vector<ir::HostVariable>& visible = builder_->program().variables;
  for (const Variable& variable : checked_->variables) {
    const std::uint32_t field =
        builder_->add_field(variable.name, variable.was, variable.type, variable.initial);
    variable_fields_.push_back(field);
    host_variables_.push_back(variable.hidden ? none : static_cast<std::uint32_t>(visible.size()));
    if (!variable.hidden) {
      visible.push_back({.field = field});
    }
  }
}

void Storage::add_events() {
  ir::Program& program = builder_->program();
  std::uint64_t largest = 0;
  for (const Event& event : checked_->events) {
    ir::EventEntry entry{.name = event.name, .defaults = event.defaults};
    std::uint64_t size = 0;
    for (const Port& field : event.fields) {
      size = schema::round_up(size, alignment_of(field.type));
      entry.fields.push_back(
          {.key = field.name, .address = ir::Address{} + size, .type = field.type});
      size += size_of(field.type);
    }
    largest = std::max(largest, size);
    program.events.push_back(std::move(entry));
  }
  // A payload this large makes the instance too large, which emitting reports.
  largest = std::min<std::uint64_t>(largest, schema::max_instance_bytes);
  program.layout.payload_bytes = static_cast<std::uint32_t>(schema::round_up(largest, 8));
  if (largest > 0) {
    program.layout.inbox =
        builder_->allocate(ir::Lifetime::Scratch, program.layout.payload_bytes, 8);
  }
}

void Storage::add_graph_cursor() {
  if (!checked_->is_container) {
    return;
  }
  ir::Cursor cursor{.kind = ir::CursorKind::Graph,
                    .address = builder_->allocate(ir::Lifetime::Lasting, int_type)};
  for (const Graph& graph : checked_->graphs) {
    if (graph.use == none) {
      cursor.marks.push_back({.key = graph.name});
    }
  }
  graph_cursor_ = static_cast<std::uint32_t>(builder_->program().cursors.size());
  builder_->program().cursors.push_back(std::move(cursor));
}

void Storage::add_states() {
  std::vector<ir::StateEntry>& entries = builder_->program().states;
  entries.resize(checked_->states.size());
  for (StateId id = 0; id < checked_->states.size(); ++id) {
    const State& state = checked_->states[id];
    ir::StateEntry& entry = entries[id];
    entry.path = state.path;
    entry.parent = state.parent;
    entry.is_layer = state.is_layer;
    entry.is_leaf = state.children.empty();
    if (state.is_layer) {
      entry.active = state.parent != none ? entries[state.parent].active
                                          : ir::MarkRef{graph_cursor_, state.graph + 1};
    }
    const bool chooses_a_child = !state.children.empty() && !state.is_parallel;
    child_cursors_.push_back(chooses_a_child ? add_child_cursor(id) : none);
  }
}

std::uint32_t Storage::add_child_cursor(StateId parent) {
  ir::Program& program = builder_->program();
  const auto index = static_cast<std::uint32_t>(program.cursors.size());
  ir::Cursor cursor{.kind = ir::CursorKind::Active,
                    .address = builder_->allocate(ir::Lifetime::Lasting, int_type),
                    .state = parent};
  for (const StateId child : checked_->states[parent].children) {
    const State& state = checked_->states[child];
    cursor.marks.push_back({.key = state.key, .was = state.was, .state = child});
    const auto value = static_cast<std::uint32_t>(cursor.marks.size());
    program.states[child].active = {index, value};
    if (child == checked_->states[parent].initial) {
      cursor.initial = value;
    }
  }
  program.cursors.push_back(std::move(cursor));
  return index;
}

void Storage::add_state_timers() {
  for (const Expression& expression : checked_->expressions) {
    if (expression.kind == ExpressionKind::StateTime) {
      add_state_timer(timed_state(expression.index, expression.port == 1));
    }
  }
  const auto is_timed = [](const Transition& transition) { return transition.after != none; };
  for (StateId id = 0; id < checked_->states.size(); ++id) {
    if (std::ranges::any_of(checked_->states[id].transitions, is_timed)) {
      add_state_timer(timed_state(id, false));
    }
    if (std::ranges::any_of(checked_->states[id].any, is_timed)) {
      add_state_timer(timed_state(id, true));
    }
  }
}

/// The state whose entry is timed: one that a cursor selects, or a top-level layer.
StateId Storage::timed_state(StateId state, bool of_active_child) const {
  if (of_active_child && child_cursors_[state] != none) {
    return checked_->states[state].children.front();
  }
  while (checked_->states[state].is_layer && checked_->states[state].parent != none) {
    state = checked_->states[state].parent;
  }
  return state;
}

void Storage::add_state_timer(StateId state) {
  if (entered_at(state).exists()) {
    return;
  }
  clock();
  const State& timed = checked_->states[state];
  if (timed.parent != none) {
    const ir::Address timer = builder_->allocate(ir::Lifetime::Lasting, double_type);
    builder_->program().cursors[child_cursors_[timed.parent]].entered_at = timer;
    return;
  }
  const std::string was = timed.was.empty() ? "" : timed.was + "#entered";
  const std::uint32_t field =
      builder_->add_field(timed.key + "#entered", was, double_type, default_value(double_type));
  top_layer_timers_[state] = builder_->program().fields[field].address;
}

ir::Address Storage::entered_at(StateId state) const {
  state = timed_state(state, false);
  const StateId parent = checked_->states[state].parent;
  if (parent != none) {
    return builder_->program().cursors[child_cursors_[parent]].entered_at;
  }
  const auto timer = top_layer_timers_.find(state);
  return timer == top_layer_timers_.end() ? ir::Address{} : timer->second;
}

ir::Operand Storage::state_time(StateId state, bool of_active_child) {
  const ir::Address entered = entered_at(timed_state(state, of_active_child));
  return builder_->compute(ir::Op::SubF64, clock(), ir::slot(entered));
}

ir::Operand Storage::in_state(StateId state) {
  const ir::MarkRef active = builder_->program().states[state].active;
  const ir::Operand is_selected =
      active.exists()
          ? builder_->compute(ir::Op::EqualI32, cursor(active.cursor), ir::raw(active.value))
          : ir::i32(1);
  if (!is_out(state).exists()) {
    return is_selected;
  }
  return builder_->compute(ir::Op::AndI32, is_selected,
                           builder_->compute(ir::Op::Not, is_out(state)));
}

ir::Operand Storage::is_out(StateId layer) const {
  const auto flag = out_flags_.find(layer);
  return flag == out_flags_.end() ? ir::Operand{} : flag->second;
}

ir::Operand Storage::cursor(std::uint32_t cursor) const {
  return ir::slot(builder_->program().cursors[cursor].address);
}

ir::Value Storage::field_value(std::uint32_t field) const {
  const ir::Field& stored = builder_->program().fields[field];
  return ir::Builder::at(stored.address, stored.type);
}

ir::Value Storage::variable(VariableId variable) const {
  return field_value(variable_fields_[variable]);
}

ir::Value Storage::node_output(NodeId node, std::uint32_t port) {
  std::uint32_t& field = output_fields_.try_emplace({node, port}, none).first->second;
  if (field == none) {
    field = static_cast<std::uint32_t>(builder_->program().fields.size());
    const Output& output = checked_->nodes[node].outputs[port];
    Constant zero = default_value(output.type);
    std::ranges::fill(zero.numbers, 0);
    node_field(node, output.name, output.type, zero);
  }
  return field_value(field);
}

bool Storage::is_read(NodeId node, std::uint32_t port) const {
  return output_fields_.contains({node, port});
}

ir::Value Storage::node_field(NodeId node, const std::string& name, const Type& type) {
  return node_field(node, name, type, default_value(type));
}

ir::Value Storage::node_field(NodeId node, const std::string& name, const Type& type,
                              const Constant& initial) {
  const Node& owner = checked_->nodes[node];
  const std::string was = owner.was.empty() ? "" : owner.was + "." + name;
  return field_value(builder_->add_field(owner.key + "." + name, was, type, initial));
}

ir::Address Storage::host_state(NodeId node) {
  const Node& owner = checked_->nodes[node];
  const std::uint32_t bytes = checked_->system.node_types[owner.node_type].state_bytes;
  if (bytes == 0) {
    return {};
  }
  ir::Address& state = host_states_[node];
  if (!state.exists()) {
    state = builder_->allocate(ir::Lifetime::Lasting, schema::round_up(bytes, 8), 8);
    builder_->program().fields.push_back({.key = owner.key + ".state",
                                          .was = owner.was.empty() ? "" : owner.was + ".state",
                                          .address = state,
                                          .opaque_bytes = bytes});
  }
  return state;
}

ir::Value Storage::inbox_field(EventId event, std::uint32_t field) {
  return payload_field(builder_->program().layout.inbox, event, field);
}

ir::Value Storage::outbox_field(EventId event, std::uint32_t field) {
  return payload_field(builder_->program().layout.outbox, event, field);
}

ir::Value Storage::payload_field(ir::Address& payload, EventId event, std::uint32_t field) {
  const ir::Program& program = builder_->program();
  if (!payload.exists()) {
    payload = builder_->allocate(ir::Lifetime::Scratch, program.layout.payload_bytes, 8);
  }
  const ir::Field& described = program.events[event].fields[field];
  return ir::Builder::at(payload + described.address.offset, described.type);
}

ir::Operand Storage::layout_slot(ir::Address& address, ir::Lifetime lifetime, const Type& type) {
  if (!address.exists()) {
    address = builder_->allocate(lifetime, type);
  }
  return ir::slot(address);
}

ir::Operand Storage::clock() {
  return layout_slot(builder_->program().layout.clock, ir::Lifetime::Lasting, double_type);
}

ir::Operand Storage::now() {
  clock();
  return layout_slot(builder_->program().layout.now, ir::Lifetime::Scratch, double_type);
}

ir::Operand Storage::delta() {
  return layout_slot(builder_->program().layout.delta, ir::Lifetime::Scratch,
                     checked_->system.real());
}

ir::Operand Storage::argument() {
  return layout_slot(builder_->program().layout.argument, ir::Lifetime::Scratch, int_type);
}

}  // namespace gsg::compiler
