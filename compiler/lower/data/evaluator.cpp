#include "compiler/lower/data/evaluator.hpp"

#include <algorithm>
#include <iterator>
#include <utility>

#include "compiler/language/functions/library.hpp"
#include "compiler/lower/data/data_call.hpp"
#include "compiler/lower/data/emptiness.hpp"

namespace gsg::compiler::data {

Evaluator::Evaluator(const CheckedProgram& checked, ir::Builder& builder, Storage& storage,
                     Tracer& trace, std::vector<ExpressionFacts> facts)
    : checked_(&checked),
      builder_(&builder),
      storage_(&storage),
      trace_(&trace),
      facts_(std::move(facts)) {}

ir::Value Evaluator::value(ExpressionId id) {
  if (!is_known(id)) {
    run(reading(id));
  }
  return known(id);
}

void Evaluator::branch(ExpressionId condition, ir::BlockId if_true, ir::BlockId if_false) {
  run([=, this] { test(condition, if_true, if_false); });
}

void Evaluator::run(Task task) {
  const ir::SiteId site = builder_->site();
  reader_ = site == none ? "" : builder_->program().sites[site].node;
  tasks_.push_back(std::move(task));
  while (!tasks_.empty()) {
    const Task next = std::move(tasks_.back());
    tasks_.pop_back();
    next();
  }
  builder_->set_site(site);
}

void Evaluator::schedule(std::vector<Task> tasks) {
  std::move(tasks.rbegin(), tasks.rend(), std::back_inserter(tasks_));
}

void Evaluator::schedule_after(std::span<const ExpressionId> operands, Task task) {
  tasks_.push_back(std::move(task));
  for (std::size_t i = operands.size(); i-- > 0;) {
    if (!is_known(operands[i])) {
      tasks_.push_back(reading(operands[i]));
    }
  }
}

Evaluator::Task Evaluator::reading(ExpressionId id) {
  return [this, id] { read(id); };
}

void Evaluator::bind(ExpressionId id, ir::Value value) {
  bound_[id] = std::move(value);
}

void Evaluator::bind_memory(ExpressionId id, ir::Value memory) {
  memories_[id] = std::move(memory);
}

const ir::Value& Evaluator::known(ExpressionId id) const {
  const auto computed = values_.find(id);
  return computed != values_.end() ? computed->second : bound_.at(id);
}

std::vector<ir::Value> Evaluator::known_values(std::span<const ExpressionId> ids) const {
  std::vector<ir::Value> values;
  values.reserve(ids.size());
  for (const ExpressionId id : ids) {
    values.push_back(known(id));
  }
  return values;
}

void Evaluator::remember(ExpressionId id, ir::Value value) {
  if (!facts_[id].may_be_empty) {
    value.present = {};
  }
  values_[id] = std::move(value);
  computed_.push_back(id);
}

void Evaluator::forget_since(std::size_t count) {
  for (; computed_.size() > count; computed_.pop_back()) {
    values_.erase(computed_.back());
  }
}

void Evaluator::forget_values_but(ExpressionId kept) {
  ir::Value value = known(kept);
  forget_values();
  remember(kept, std::move(value));
}

void Evaluator::blame(ExpressionId id) {
  const Expression& blamed = expression(id);
  builder_->blame(blamed.node == none ? reader_ : checked_->nodes[blamed.node].name, blamed.span);
}

void Evaluator::read(ExpressionId id) {
  if (is_known(id)) {
    return;
  }
  if (facts_[id].is_routine) {
    call_routine(id);
  } else {
    compute(id);
  }
}

void Evaluator::compute(ExpressionId id) {
  const std::span<const ExpressionId> operands = expression(id).operands;
  switch (expression(id).kind) {
    case ExpressionKind::And:
    case ExpressionKind::Or:
    case ExpressionKind::Select:
    case ExpressionKind::Gate:
      schedule_after(operands.first(1), [this, id] { choose(id); });
      break;
    case ExpressionKind::First:
      schedule_after(operands.first(1), [this, id, operands] {
        take_first(id, known(operands.front()), operands.subspan(1));
      });
      break;
    case ExpressionKind::Previous:
      take_first(id, memories_.at(id), operands);
      break;
    case ExpressionKind::Each:
      schedule_after(operands.first(1), [this, id] { begin_loop(id); });
      break;
    default:
      if (facts_[id].is_inlined) {
        schedule_after(operands, [this, id] { inline_call(id); });
      } else if (joins_text(id)) {
        const std::vector<ExpressionId> pieces = pieces_of_text(id);
        schedule_after(pieces, [=, this] { remember(id, join_text(id, pieces)); });
      } else if (!read_along_path(id)) {
        schedule_after(operands, [this, id] { remember(id, combine(id)); });
      }
  }
}

/// The value of an expression all of whose operands are known.
ir::Value Evaluator::combine(ExpressionId id) {
  const Expression& own = expression(id);
  const auto scalar = [&](ir::Operand part) { return ir::Value{own.type, {part}}; };
  if (own_cost(own) > 0) {
    blame(id);
  }
  switch (own.kind) {
    case ExpressionKind::Constant:
      return constant(own);
    case ExpressionKind::Variable:
      return arguments_.contains(own.index) ? arguments_.at(own.index)
                                            : storage_->variable(own.index);
    case ExpressionKind::NodeOutput:
      return storage_->node_output(own.index, own.port);
    case ExpressionKind::IsRunning:
      return builder_->call(storage_->running_test(own.index), {});
    case ExpressionKind::EventField:
      return storage_->inbox_field(own.index, own.port);
    case ExpressionKind::Time:
      return scalar(storage_->clock());
    case ExpressionKind::DeltaTime:
      return scalar(storage_->delta());
    case ExpressionKind::StateTime:
      return scalar(storage_->state_time(own.index, own.port == 1));
    case ExpressionKind::InState:
      return scalar(storage_->in_state(own.index));
    case ExpressionKind::IsEmpty:
      return scalar(builder_->compute(ir::Op::Not, presence_of(known(own.operands.front()))));
    case ExpressionKind::HostCall:
      call_host(id);
      return {};
    case ExpressionKind::HostOutput:
      return host_outputs(own.operands.front())[own.port];
    default:
      return apply_if_present(id);
  }
}

ir::Value Evaluator::constant(const Expression& own) {
  if (own.constant().items.empty()) {
    return builder_->constant(own.type, own.constant());
  }
  const auto [known, is_new] = large_constants_.try_emplace({own.value.get(), own.type});
  if (is_new) {
    known->second = builder_->constant(own.type, own.constant());
  }
  return known->second;
}

ir::Value Evaluator::apply(ExpressionId id, const std::vector<ir::Value>& operands) {
  const Expression& own = expression(id);
  if (is_call_of(own, "item_at") && loop_strings_.contains(own.operands[1])) {
    return loop_strings_.at(own.operands[1]);
  }
  if (own.kind == ExpressionKind::Function) {
    return library::lower(own.index, *builder_, own.type, operands);
  }
  return own.kind == ExpressionKind::Call ? builder_->call(storage_->function(own.index), operands)
                                          : combine_fields(id, operands);
}

ir::Value Evaluator::apply_if_present(ExpressionId id) {
  const Expression& call = expression(id);
  const std::vector<ir::Value> operands = known_operands(id);
  ir::Operand present;
  for (const ir::Value& operand : operands) {
    present = both_present(*builder_, present, operand.present);
  }
  // What can't fault may as well run on the meaningless parts of an empty value, without a branch.
  ir::Value result;
  if (present.exists() && faults_by_itself(call)) {
    result = builder_->temporary(call.type);
    builder_->store(result, empty_value(*builder_, call.type));
    builder_->when(present, [&] { builder_->store(result, apply(id, operands)); });
  } else {
    result = apply(id, operands);
  }
  result.present = present;
  return result;
}

/// An input can only be empty here in the body of a dataflow graph's Each. The outputs then are
/// too.
void Evaluator::call_host(ExpressionId id) {
  std::vector<ir::Value> operands = known_operands(id);
  std::vector<ir::Value> outputs = host_outputs(id);
  ir::Operand present;
  for (ir::Value& operand : operands) {
    present = both_present(*builder_, present, std::exchange(operand.present, {}));
  }
  const auto call = [&] {
    emit_data_call(*checked_, *builder_, *storage_, expression(id).index, schema::Phase::Call,
                   operands, outputs);
  };
  if (!present.exists()) {
    call();
    return;
  }
  for (ir::Value& output : outputs) {
    store_value(*builder_, output, empty_value(*builder_, output.type));
    builder_->emit(ir::Op::Move32, std::exchange(output.present, {}), present);
  }
  builder_->when(present, call);
}

/// They are in scratch memory, where a reader can see them even if a routine made the call.
const std::vector<ir::Value>& Evaluator::host_outputs(ExpressionId call) {
  const auto [outputs, is_new] = host_outputs_.try_emplace(call);
  if (is_new) {
    for (const Output& output : checked_->nodes[expression(call).index].outputs) {
      outputs->second.push_back(
          allocate_value(*builder_, ir::Lifetime::Scratch, output.type, facts_[call].may_be_empty));
    }
  }
  return outputs->second;
}

/// A double, since an int would come round to an old stamp within hours of running.
ir::Operand Evaluator::epoch(std::uint32_t frame) {
  ir::Operand& epoch = epochs_[frame];
  if (!epoch.exists()) {
    epoch = ir::slot(builder_->allocate(ir::Lifetime::Scratch, double_type));
  }
  return epoch;
}

bool Evaluator::needs_epochs() const {
  return std::ranges::any_of(facts_, &ExpressionFacts::is_memoised);
}

void Evaluator::begin_epoch(std::uint32_t frame) {
  builder_->emit(ir::Op::AddF64, epoch(frame), epoch(frame), ir::f64(1));
}

void Evaluator::make_routine(ExpressionId id) {
  if (!facts_[id].is_routine && !facts_[id].has_step_call) {
    facts_[id].is_routine = facts_[id].is_memoised = facts_[id].needs_epoch = true;
  }
}

void Evaluator::call_routine(ExpressionId id) {
  Routine& routine = routines_[id];
  if (routine.entry == none) {
    routine.entry = builder_->new_block();
    if (expression(id).kind != ExpressionKind::HostCall) {
      routine.result = allocate_value(*builder_, ir::Lifetime::Scratch, expression(id).type,
                                      facts_[id].may_be_empty);
    }
    routines_to_emit_.push_back(id);
  }
  blame(id);
  builder_->call(routine.entry);
  remember(id, routine.result);
}

void Evaluator::emit_routine(ExpressionId id) {
  const Routine routine = routines_.at(id);
  forget_values();
  builder_->continue_in(routine.entry);
  builder_->set_site(none);
  reader_.clear();
  blame(id);
  if (facts_[id].is_memoised) {
    const ir::Operand now = epoch(expression(id).frame);
    const ir::Operand stamp = ir::slot(builder_->allocate(ir::Lifetime::Scratch, double_type));
    builder_->jump_if(builder_->compute(ir::Op::EqualF64, stamp, now), builder_->new_block());
    builder_->emit(ir::Op::Move64, stamp, now);
  }
  run([this, id] { compute(id); });
  if (!routine.result.parts.empty() && expression(id).kind != ExpressionKind::Each) {
    store_value(*builder_, routine.result, known(id));
  }
}

void Evaluator::finish() {
  const ir::BlockId block = builder_->current();
  const ir::SiteId site = builder_->site();
  while (!routines_to_emit_.empty()) {
    const ExpressionId id = routines_to_emit_.back();
    routines_to_emit_.pop_back();
    emit_routine(id);
  }
  builder_->continue_in(block);
  builder_->set_site(site);
}

}  // namespace gsg::compiler::data
