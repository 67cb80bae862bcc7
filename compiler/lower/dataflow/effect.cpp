#include "compiler/lower/dataflow/effect.hpp"

#include <utility>

#include "compiler/language/functions/library.hpp"
#include "compiler/lower/data/data_call.hpp"
#include "compiler/lower/data/emptiness.hpp"

namespace gsg::compiler::dataflow {

Effect::Effect(const CheckedProgram& checked, ExpressionId expression,
               const data::Evaluator& evaluator, ir::Builder& builder, Storage& storage)
    : checked_(&checked),
      expression_(&checked.expressions[expression]),
      builder_(&builder),
      storage_(&storage),
      active_(add_active_flag()),
      forced_(add_field("#forced", bool_type, false).scalar()) {
  if (expression_->kind == ExpressionKind::HostCall) {
    add_host_fields();
    return;
  }
  const Type& key = checked.expressions[expression_->operands.front()].type;
  last_inputs_.push_back(add_field("Key#input", key, false));
  results_.push_back(
      storage.node_field(expression_->index, "Result", ir::Role::Memory, expression_->type));
  if (evaluator.facts(expression).may_be_empty) {
    results_.back().present = active_;
  }
}

/// A query can simply be asked again, so after an edit to its outputs it counts as never asked.
ir::Operand Effect::add_active_flag() const {
  const bool is_query = expression_->kind == ExpressionKind::HostCall && !is_process();
  std::string part = "#active";
  for (const Output& output : checked_->nodes[expression_->index].outputs) {
    part += is_query ? "." + output.name : "";
  }
  return storage_
      ->node_field(expression_->index, "#active", is_query ? ir::Role::Cache : ir::Role::Memory,
                   bool_type, part)
      .scalar();
}

ir::Value Effect::add_field(const std::string& name, const Type& type, bool may_be_empty) const {
  ir::Value field = storage_->node_field(expression_->index, name, ir::Role::Cache, type);
  if (may_be_empty) {
    field.present =
        storage_->node_field(expression_->index, name + "#present", ir::Role::Cache, bool_type)
            .scalar();
  }
  return field;
}

void Effect::add_host_fields() {
  const NodeId node = expression_->index;
  const std::vector<data::CallOperand> operands = data::call_operands(*checked_, node);
  for (std::size_t i = 0; i < operands.size(); ++i) {
    const Type& type = checked_->expressions[expression_->operands[i]].type;
    last_inputs_.push_back(add_field(operands[i].name + "#input", type, operands[i].is_optional));
  }
  const std::vector<std::string> outputs = data::call_output_names(*checked_, node);
  for (std::size_t i = 0; i < outputs.size(); ++i) {
    results_.push_back(add_field(outputs[i], checked_->nodes[node].outputs[i].type, true));
  }
}

bool Effect::is_process() const {
  const Node& node = checked_->nodes[expression_->index];
  return node.kind == NodeKind::Host &&
         checked_->system.node_types[node.node_type].kind == NodeTypeKind::Process;
}

void Effect::blame() const {
  const Node& node = checked_->nodes[expression_->index];
  builder_->blame(node.name, node.span);
}

void Effect::force() const {
  builder_->emit(ir::Op::Move32, forced_, ir::i32(1));
}

void Effect::update(data::Evaluator& evaluator, Tracer& trace,
                    const std::function<void()>& changed) const {
  blame();
  std::vector<ir::Value> inputs;
  ir::Operand has_inputs;
  for (const ExpressionId operand : expression_->operands) {
    const std::size_t position = inputs.size();
    ir::Value input = evaluator.value(operand);
    if (position >= last_inputs_.size() || !last_inputs_[position].present.exists()) {
      has_inputs = data::both_present(*builder_, has_inputs, std::exchange(input.present, {}));
    }
    inputs.push_back(data::settle(*builder_, input));
  }

  const ir::BlockId after = builder_->new_block();
  if (has_inputs.exists()) {
    const ir::BlockId ready = builder_->new_block();
    const ir::BlockId idle = builder_->new_block();
    blame();
    builder_->branch(has_inputs, ready, trace.held_back(idle, "a required input is empty"));
    builder_->continue_in(idle);
    builder_->jump_unless(active_, after);
    end();
    changed();
    builder_->jump(after);
    builder_->continue_in(ready);
  }
  skip_unless_due(inputs, after);
  trace.start(expression_->index);
  run(inputs);
  changed();
  builder_->fall_into(after);
}

void Effect::skip_unless_due(const std::vector<ir::Value>& inputs, ir::BlockId skip) const {
  const ir::BlockId due = builder_->new_block();
  for (std::size_t i = 0; i < last_inputs_.size(); ++i) {
    const ir::Value& last = last_inputs_[i];
    builder_->jump_unless(builder_->same(last, inputs[i]), due);
    if (last.present.exists()) {
      const ir::Operand present = data::presence_of(inputs[i]);
      builder_->jump_unless(builder_->compute(ir::Op::EqualI32, last.present, present), due);
    }
  }
  builder_->jump_if(forced_, due);
  builder_->branch(active_, skip, due);
  builder_->continue_in(due);
}

void Effect::run(const std::vector<ir::Value>& inputs) const {
  for (std::size_t i = 0; i < last_inputs_.size(); ++i) {
    data::store_value(*builder_, last_inputs_[i], inputs[i]);
  }
  builder_->emit(ir::Op::Move32, forced_, ir::i32(0));
  builder_->emit(ir::Op::Move32, active_, ir::i32(1));
  if (expression_->kind == ExpressionKind::HostCall) {
    data::emit_data_call(*checked_, *builder_, *storage_, expression_->index, schema::Phase::Call,
                         last_inputs_, results_);
    return;
  }
  const Type& type = expression_->type;
  const std::uint32_t draw =
      library::find_function(type == int_type ? "random_int" : "random_float");
  builder_->store(results_.front(), library::lower(draw, *builder_, type, {inputs[1], inputs[2]}));
}

void Effect::end() const {
  builder_->emit(ir::Op::Move32, active_, ir::i32(0));
  if (is_process()) {
    data::emit_data_call(*checked_, *builder_, *storage_, expression_->index, schema::Phase::Cancel,
                         last_inputs_, results_);
  }
  for (const ir::Value& result : results_) {
    data::store_value(*builder_, result, data::empty_value(*builder_, result.type));
  }
}

void Effect::stop() const {
  if (is_process()) {
    blame();
    builder_->when(active_, [this] { end(); });
  }
}

}  // namespace gsg::compiler::dataflow
