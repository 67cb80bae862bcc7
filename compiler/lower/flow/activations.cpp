#include "compiler/lower/flow/activations.hpp"

#include <algorithm>
#include <cstring>
#include <limits>
#include <map>

#include "compiler/lower/dispatch.hpp"

namespace gsg::compiler::flow {
namespace {

void add_copies(Steps& steps, const FlowNode& self) {
  for (std::size_t index = 0; index < self.node.activations.size(); ++index) {
    const ActivationId id = self.node.activations[index];
    const Activation& activation = steps.lowering.checked.activations[id];
    const std::string name = "age" + std::to_string(index);
    steps.copies[id] = {.strand = steps.plan.list_strands[activation.steps],
                        .reset = steps.builder.new_block()};
    steps.copies[id].age =
        steps.lowering.storage.node_field(self.id, name, ir::Role::Cache, double_type).scalar();
  }
}

/// Goes to the target of the oldest copy that is under way and younger than `age`, which then
/// becomes that copy's own.
void go_to_oldest(Steps& steps, const Node& node, ir::Operand age,
                  const std::vector<ir::BlockId>& targets, ir::BlockId if_none) {
  ir::Builder& builder = steps.builder;
  const ir::Operand oldest = builder.temporary(int_type).scalar();
  const ir::Operand lowest = builder.temporary(double_type).scalar();
  steps.lowering.set(oldest, -1);
  builder.emit(ir::Op::Move64, lowest, ir::f64(std::numeric_limits<double>::infinity()));
  std::vector<Choice> choices;
  for (const ActivationId id : node.activations) {
    const ParallelCopy& copy = steps.copies.at(id);
    const auto number = static_cast<std::int32_t>(choices.size());
    const ir::BlockId next = builder.new_block();
    builder.jump_unless(steps.cursors.is_under_way(copy.strand), next);
    builder.jump_unless(builder.compute(ir::Op::LessF64, age, copy.age), next);
    builder.jump_unless(builder.compute(ir::Op::LessF64, copy.age, lowest), next);
    steps.lowering.set(oldest, number);
    builder.emit(ir::Op::Move64, lowest, copy.age);
    builder.fall_into(next);
    choices.push_back({number, targets[number]});
  }
  builder.emit(ir::Op::Move64, age, lowest);
  dispatch(builder, oldest, std::move(choices), if_none);
}

ir::Operand age_before_all(Steps& steps) {
  const ir::Operand age = steps.lowering.new_scratch_double();
  steps.builder.emit(ir::Op::Move64, age, ir::f64(-1));
  return age;
}

void start_copy(Steps& steps, const FlowNode& self, ActivationId id, ir::Operand age) {
  Lowering& lowering = steps.lowering;
  const Activation& activation = lowering.checked.activations[id];
  steps.builder.call(steps.copies.at(id).reset);
  steps.builder.emit(ir::Op::Move64, steps.copies.at(id).age, age);
  lowering.expressions.begin_reader();
  for (const Capture& capture : activation.captures) {
    steps.builder.store(lowering.storage.variable(capture.variable),
                        lowering.expressions.value(capture.value));
  }
  if (self.node.activations.size() > 1) {
    lowering.trace.copy(id, "runs its steps");
  }
  steps.call_strand(activation.steps);
  steps.go_on_if_running(self.strand);
  steps.builder.jump(self.after);
}

void replace_oldest(Steps& steps, const FlowNode& self, const std::vector<ir::BlockId>& starts) {
  const ir::BlockId ignored = refuse_start(steps, self, WhenFull::Ignore);
  std::vector<ir::BlockId> replacements;
  for (const ActivationId id : self.node.activations) {
    const StrandId strand = steps.copies.at(id).strand;
    replacements.push_back(steps.lowering.block([&] {
      // Steps can't be begun again from inside themselves.
      steps.builder.jump_if(steps.cursors.is_running(strand), ignored);
      steps.lowering.trace.copy(id, "cancels its oldest start");
      steps.cursors.kill(strand);
      steps.builder.jump(starts[replacements.size()]);
    }));
  }
  go_to_oldest(steps, self.node, age_before_all(steps), replacements, ignored);
}

void start_in_parallel(Steps& steps, const FlowNode& self) {
  ir::Builder& builder = steps.builder;
  add_copies(steps, self);
  ir::Operand youngest = ir::f64(0);
  for (const ActivationId id : self.node.activations) {
    youngest = builder.compute(ir::Op::MaxF64, youngest, steps.copies.at(id).age);
  }
  const ir::Operand age = steps.lowering.new_scratch_double();
  builder.emit(ir::Op::AddF64, age, youngest, ir::f64(1));
  std::vector<ir::BlockId> starts;
  for (const ActivationId id : self.node.activations) {
    starts.push_back(steps.lowering.block([&] { start_copy(steps, self, id, age); }));
    builder.jump_unless(steps.cursors.is_under_way(steps.copies.at(id).strand), starts.back());
  }
  const WhenFull when_full =
      steps.lowering.checked.activations[self.node.activations.front()].when_full;
  if (when_full == WhenFull::Oldest) {
    replace_oldest(steps, self, starts);
  } else {
    builder.jump(refuse_start(steps, self, when_full));
  }
}

/// What is always written before it is read can stay as it is. A `let` may not be, since a trigger
/// can start a node that follows it.
bool needs_reset(Storage& storage, const Activation& activation, const ir::Field& field) {
  const auto is_field = [&](const Capture& capture) {
    return storage.variable(capture.variable).scalar().address().area == field.address.area;
  };
  const ir::Role role = field.owner.role;
  return role != ir::Role::Cache && role != ir::Role::Loop &&
         std::ranges::none_of(activation.captures, is_field);
}

void reset_field(ir::Builder& builder, const ir::Field& field) {
  std::vector<std::uint8_t> initial = builder.program().initial_bytes[field.address.area];
  initial.resize(builder.program().areas[field.address.area].size);
  if (field.opaque_bytes == 0 && is_in_memory(field.type)) {
    const ir::Address constant = builder.allocate(ir::Lifetime::Constant, field.type);
    builder.program().initial_bytes[constant.area] = std::move(initial);
    builder.store(ir::Builder::at(field.address, field.type),
                  ir::Builder::at(constant, field.type));
    return;
  }
  const std::size_t step = builder.program().areas[field.address.area].alignment;
  for (std::size_t offset = 0; offset < initial.size(); offset += step) {
    std::uint64_t bits = 0;
    std::memcpy(&bits, &initial[offset], step);
    builder.emit(step == 8 ? ir::Op::Move64 : ir::Op::Move32, ir::slot(field.address + offset),
                 ir::raw(bits));
  }
}

}  // namespace

ir::BlockId refuse_start(Steps& steps, const FlowNode& self, WhenFull when_full) {
  if (when_full != WhenFull::Fault) {
    return steps.lowering.trace.ignored(self.after, self.id);
  }
  return steps.lowering.block([&] {
    steps.builder.exit(ir::ExitKind::Fault,
                       ir::raw(static_cast<std::uint64_t>(schema::Fault::CopiesFull)));
  });
}

void start_activation(Steps& steps, const FlowNode& self) {
  if (self.node.mode == "queue") {
    start_in_queue(steps, self);
    return;
  }
  steps.on_pin(self, "Stop", [&] { steps.stop(self); });
  start_in_parallel(steps, self);
}

void visit_oldest_first(Steps& steps, const Node& node,
                        const std::function<void(ActivationId)>& visit) {
  ir::Builder& builder = steps.builder;
  const ir::Operand age = age_before_all(steps);
  const ir::BlockId next = builder.new_block();
  const ir::BlockId done = builder.new_block();
  std::vector<ir::BlockId> visits;
  visits.reserve(node.activations.size());
  for (const ActivationId id : node.activations) {
    visits.push_back(steps.lowering.block([&] {
      visit(id);
      builder.exit(ir::ExitKind::Loop, {}, {next});
    }));
  }
  builder.fall_into(next);
  go_to_oldest(steps, node, age, visits, done);
  builder.continue_in(done);
}

/// A queue has no copies of its own, so what is in it starts afresh with the copy around it.
void write_resets(Steps& steps) {
  const CheckedProgram& checked = steps.lowering.checked;
  std::map<ActivationId, std::vector<ir::Field>> fields_of_copies;
  for (ActivationId id = 0; id < checked.activations.size(); ++id) {
    ActivationId copy = id;
    while (copy != none && !steps.copies.contains(copy)) {
      copy = checked.activations[copy].outer;
    }
    for (const std::uint32_t index : steps.lowering.storage.fields_in(id)) {
      const ir::Field& field = steps.builder.program().fields[index];
      if (needs_reset(steps.lowering.storage, checked.activations[id], field)) {
        fields_of_copies[copy].push_back(field);
      }
    }
  }
  for (const auto& [id, copy] : steps.copies) {
    steps.builder.continue_in(copy.reset);
    for (const ir::Field& field : fields_of_copies[id]) {
      reset_field(steps.builder, field);
    }
  }
}

}  // namespace gsg::compiler::flow
