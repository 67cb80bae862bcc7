#include "compiler/lower/storage.hpp"

#include "compiler/lower/machine/moves.hpp"

#include <algorithm>

#include "schema/format/layout.hpp"

namespace gsg::compiler {

Storage::Storage(const CheckedProgram& checked, ir::Builder& builder)
    : checked_(&checked), builder_(&builder) {
  const auto reads_output = [](const Expression& expression) {
    return expression.kind == ExpressionKind::NodeOutput;
  };
  if (std::ranges::any_of(checked.expressions, reads_output) ||
      std::ranges::count(checked.variables, Keeping::Held, &Variable::keeping) > 0) {
    reach_ = find_reach(checked);
  }
  add_variables();
  add_events();
  add_graph_cursor();
  add_states();
  add_state_timers();
  for (const Expression& expression : checked.expressions) {
    if (expression.kind == ExpressionKind::NodeOutput) {
      output_fields_.try_emplace({expression.index, expression.port}, none);
    }
    if (expression.kind == ExpressionKind::IsRunning) {
      tested_timers_.insert(expression.index);
    }
    if (expression.kind == ExpressionKind::InState && checked.states[expression.index].is_layer &&
        !is_out(expression.index).exists()) {
      out_flags_[expression.index] = ir::slot(builder.allocate(ir::Lifetime::Lasting, int_type));
    }
  }
}

const std::string& Storage::suffix_of(ActivationId activation) const {
  static const std::string no_suffix;
  return activation == none ? no_suffix : checked_->activations[activation].suffix;
}

std::uint32_t Storage::add_field(ActivationId activation, ir::Field field,
                                 const Constant& initial) {
  if (activation != none) {
    field.key += suffix_of(activation);
    field.was += field.was.empty() ? "" : suffix_of(activation);
    field.owner.part += suffix_of(activation);
    fields_in_[activation].push_back(static_cast<std::uint32_t>(builder_->program().fields.size()));
  }
  if (field.opaque_bytes == 0) {
    return builder_->add_field(std::move(field), initial);
  }
  field.address =
      builder_->allocate(ir::Lifetime::Lasting, schema::round_up(field.opaque_bytes, 8), 8);
  builder_->program().fields.push_back(std::move(field));
  return static_cast<std::uint32_t>(builder_->program().fields.size() - 1);
}

std::uint32_t Storage::add_variable_field(const Variable& variable, bool is_read) {
  if (variable.keeping != Keeping::Declared && variable.keeping != Keeping::Held) {
    return none;
  }
  if (variable.keeping == Keeping::Declared) {
    return add_field(variable.activation,
                     {.key = variable.name,
                      .was = variable.was,
                      .owner = {.element = variable.element, .role = ir::Role::Variable},
                      .type = variable.type},
                     variable.initial);
  }
  const Node& node = checked_->nodes[variable.node];
  // A field of an event is saved as the node's output would be, so that Retrigger can be edited.
  ir::Owner owner = variable.element != none ? ir::Owner{variable.element, "#field"}
                                             : ir::Owner{node.element, variable.name};
  owner.role = is_read ? ir::Role::Held : ir::Role::Cache;
  owner.detail = is_read ? reach_.last_steps[written_id(node, variable.node)] : none;
  return add_field(variable.activation,
                   field_of_node(variable.node, variable.name + "#held", owner, variable.type),
                   variable.initial);
}

/// The host's table has the private variables last, so that they move none of the others.
void Storage::add_variables() {
  const std::vector<Variable>& variables = checked_->variables;
  std::vector<bool> is_read(variables.size());
  for (const Expression& expression : checked_->expressions) {
    if (expression.kind == ExpressionKind::Variable) {
      is_read[expression.index] = true;
    }
  }
  for (VariableId id = 0; id < variables.size(); ++id) {
    variable_fields_.push_back(add_variable_field(variables[id], is_read[id]));
  }
  mirrors_ = Mirrors(*checked_, *builder_, is_read);
  host_variables_.assign(variables.size(), none);
  ir::Program& program = builder_->program();
  for (const bool is_private : {false, true}) {
    for (VariableId id = 0; id < variables.size(); ++id) {
      if (!variables[id].hidden && variables[id].is_private == is_private) {
        host_variables_[id] = static_cast<std::uint32_t>(program.variables.size());
        program.variables.push_back({.field = variable_fields_[id]});
        program.private_variables += is_private ? 1 : 0;
      }
    }
  }
}

void Storage::add_events() {
  ir::Program& program = builder_->program();
  std::uint64_t largest = 0;
  for (const Event& event : checked_->events) {
    ir::EventEntry entry{.name = event.name, .owner = {event.element}, .defaults = event.defaults};
    std::uint64_t size = 0;
    for (const Port& field : event.fields) {
      size = schema::round_up(size, alignment_of(field.type));
      const auto element = static_cast<ElementId>(event.element + 1 + entry.fields.size());
      entry.fields.push_back({.key = field.name,
                              .was = field.earlier_names.empty() ? "" : field.earlier_names.front(),
                              .owner = {element},
                              .address = ir::Address{} + size,
                              .type = field.type});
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
      cursor.marks.push_back({.key = graph.name, .was = graph.was, .owner = {graph.element}});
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
    entry.owner = {state.element};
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
    cursor.marks.push_back(
        {.key = state.key, .was = state.was, .owner = {state.element}, .state = child});
    const auto value = static_cast<std::uint32_t>(cursor.marks.size());
    program.states[child].active = {index, value};
    if (child == checked_->states[parent].initial) {
      cursor.initial = value;
    }
  }
  program.cursors.push_back(std::move(cursor));
  return index;
}

bool Storage::is_entered_by_itself(StateId layer) const {
  const StateId parent = checked_->states[layer].parent;
  return parent == none || parallel_domains_.contains(parent);
}

void Storage::add_state_timers() {
  parallel_domains_ = machine::find_parallel_domains(*checked_);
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

/// The state whose entry is timed: one that a cursor selects, or a layer that is entered by itself.
StateId Storage::timed_state(StateId state, bool of_active_child) const {
  // A cursor's states share one timer, and layers are entered together, so any child will do.
  if (of_active_child && !checked_->states[state].children.empty()) {
    state = checked_->states[state].children.front();
  }
  while (checked_->states[state].is_layer && !is_entered_by_itself(state)) {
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
  if (!timed.is_layer) {
    const ir::Address timer = builder_->allocate(ir::Lifetime::Lasting, double_type);
    builder_->program().cursors[child_cursors_[timed.parent]].entered_at = timer;
    return;
  }
  const std::string was = timed.was.empty() ? "" : timed.was + "#entered";
  const std::uint32_t field =
      builder_->add_field({.key = timed.key + "#entered",
                           .was = was,
                           .owner = {timed.element, "#entered", ir::Role::Cache},
                           .type = double_type},
                          default_value(double_type));
  layer_timers_[state] = builder_->program().fields[field].address;
}

ir::Address Storage::entered_at(StateId state) const {
  state = timed_state(state, false);
  if (const State& timed = checked_->states[state]; !timed.is_layer) {
    return builder_->program().cursors[child_cursors_[timed.parent]].entered_at;
  }
  const auto timer = layer_timers_.find(state);
  return timer == layer_timers_.end() ? ir::Address{} : timer->second;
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

ir::Value Storage::scratch(const Type& type) {
  return ir::Builder::at(builder_->allocate(ir::Lifetime::Scratch, type), type);
}

ir::Value Storage::variable(VariableId variable) {
  if (variable_fields_[variable] != none) {
    return field_value(variable_fields_[variable]);
  }
  if (const ir::Address mirror = mirrors_.address_of(variable); mirror.exists()) {
    return ir::Builder::at(mirror, checked_->variables[variable].type);
  }
  const auto [local, is_new] = locals_.try_emplace(variable);
  if (is_new) {
    local->second = scratch(checked_->variables[variable].type);
  }
  return local->second;
}

std::vector<ir::DirtyBits>* Storage::dirties_of(VariableId variable) {
  const std::uint32_t visible = host_variables_[variable];
  return visible != none ? &builder_->program().variables[visible].dirties
                         : mirrors_.dirties_of(variable);
}

const ir::Function& Storage::function(FunctionId function) {
  const auto [known, is_new] = functions_.try_emplace(function);
  ir::Function& code = known->second;
  if (is_new) {
    const Function& written = checked_->functions[function];
    code.entry = builder_->new_block();
    code.ending = builder_->new_block();
    for (const VariableId input : written.inputs) {
      code.inputs.push_back(variable(input));
    }
    if (written.result != none) {
      code.result = scratch(checked_->expressions[written.result].type);
    }
    wanted_functions_.push_back(function);
  }
  return code;
}

FunctionId Storage::next_wanted_function() {
  if (wanted_functions_.empty()) {
    return none;
  }
  const FunctionId function = wanted_functions_.back();
  wanted_functions_.pop_back();
  return function;
}

void Storage::set_chore(VariableId variable, std::uint32_t chore) {
  builder_->program().fields[variable_fields_[variable]].owner.detail = chore;
}

/// An output that is an event's field, or belongs to an item, has that element for its owner.
ir::Owner Storage::output_owner(NodeId id, std::uint32_t port) const {
  const Node& node = checked_->nodes[id];
  ir::Owner owner{node.element, node.outputs[port].name, ir::Role::Cache};
  if (node.kind == NodeKind::Valve) {
    owner.role = ir::Role::Memory;
    return owner;
  }
  if (is_read(id, port)) {
    owner.role = ir::Role::Output;
    owner.detail = reach_.of_outputs[written_id(node, id)];
  }
  if (node.traits.event_fields == EventFields::Outputs) {
    owner.element = node.element + 1 + port;
    owner.part = node.activations.empty() ? "#field" : "#latest";
  } else if (node.kind == NodeKind::Host) {
    const NodeType& type = checked_->system.node_types[node.node_type];
    std::size_t first = type.own.outputs.size();
    for (const Item& item : node.items) {
      const std::vector<Port>& outputs = type.multiports[item.multiport].outputs;
      if (port >= first && port - first < outputs.size()) {
        // An item's element comes after some of the node's steps, so its reach is no range.
        return {item.element, outputs[port - first].name, owner.role};
      }
      first += outputs.size();
    }
  }
  return owner;
}

ir::Value Storage::node_output(NodeId node, std::uint32_t port) {
  if (checked_->nodes[node].function != none) {
    const auto [output, is_new] = outputs_in_functions_.try_emplace({node, port});
    if (is_new) {
      output->second = scratch(checked_->nodes[node].outputs[port].type);
    }
    return output->second;
  }
  auto& fields = is_read(node, port) ? output_fields_ : unread_output_fields_;
  std::uint32_t& field = fields.try_emplace({node, port}, none).first->second;
  if (field == none) {
    const Output& output = checked_->nodes[node].outputs[port];
    Constant zero = default_value(output.type);
    std::ranges::fill(zero.numbers, 0);
    field =
        add_field(checked_->nodes[node].activation,
                  field_of_node(node, output.name, output_owner(node, port), output.type), zero);
  }
  return field_value(field);
}

bool Storage::is_read(NodeId node, std::uint32_t port) const {
  return output_fields_.contains({node, port});
}

ir::Field Storage::field_of_node(NodeId id, const std::string& name, ir::Owner owner,
                                 const Type& type) const {
  const Node& node = checked_->nodes[id];
  return {.key = node.key + "." + name,
          .was = node.was.empty() ? "" : node.was + "." + name,
          .owner = std::move(owner),
          .type = type};
}

ir::Value Storage::node_field(NodeId node, const std::string& name, ir::Role role, const Type& type,
                              const std::string& part) {
  const ir::Owner owner{checked_->nodes[node].element, part.empty() ? name : part, role};
  return field_value(add_field(checked_->nodes[node].activation,
                               field_of_node(node, name, owner, type), default_value(type)));
}

ir::Value Storage::item_field(NodeId node, const Item& item, const std::string& name, ir::Role role,
                              const Type& type) {
  const ir::Field field =
      field_of_node(node, item.key + "." + name, {item.element, name, role}, type);
  return field_value(add_field(checked_->nodes[node].activation, field, default_value(type)));
}

const ir::Function& Storage::running_test(NodeId timer) {
  const auto [test, is_new] = running_tests_.try_emplace(timer);
  if (is_new) {
    test->second = {.entry = builder_->new_block(), .result = scratch(bool_type)};
  }
  return test->second;
}

ir::Operand Storage::once_flag(NodeId id, const Item* item) {
  const Node& node = checked_->nodes[id];
  const ElementId element = item != nullptr ? item->element : node.element;
  ir::Operand& flag = once_flags_[element];
  if (!flag.exists()) {
    // A Once node's own memory has the part "once", so that either form can become the other.
    const bool has_two = item == nullptr && node.kind == NodeKind::Once;
    const ir::Owner owner{element, has_two ? "#gate" : "once", ir::Role::Once};
    const std::string name = item != nullptr ? item->key + ".once" : "once";
    flag = field_value(builder_->add_field(field_of_node(id, name, owner, bool_type),
                                           default_value(bool_type)))
               .scalar();
  }
  return flag;
}

ir::Address Storage::host_state(NodeId node) {
  const Node& owner = checked_->nodes[node];
  const std::uint32_t bytes = checked_->system.node_types[owner.node_type].state_bytes;
  if (bytes == 0) {
    return {};
  }
  ir::Address& state = host_states_[node];
  if (!state.exists()) {
    ir::Field field = field_of_node(node, "state", {owner.element, "state", ir::Role::Memory}, {});
    field.opaque_bytes = bytes;
    const std::uint32_t added = add_field(owner.activation, std::move(field), {});
    state = builder_->program().fields[added].address;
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
