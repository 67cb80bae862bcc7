#include <algorithm>

#include "compiler/ir/part.hpp"
#include "compiler/lower/flow/nodes.hpp"
#include "schema/format/keys.hpp"

namespace gsg::compiler::flow {
namespace {

/// Memory that holds from one pass to the next, which only needs saving if the body can wait.
ir::Value loop_memory(Steps& steps, const FlowNode& self, const std::string& name,
                      const Type& type) {
  if (self.node.can_wait) {
    return steps.lowering.storage.node_field(self.id, name, ir::Role::Loop, type);
  }
  return ir::Builder::at(steps.builder.allocate(ir::Lifetime::Scratch, type), type);
}

ir::Operand loop_end(Steps& steps, const FlowNode& self) {
  const ir::Value last = loop_memory(steps, self, std::string(schema::loop_end_suffix), int_type);
  if (self.node.can_wait) {
    steps.cursors.add_loop(self.id, steps.builder.program().fields.back());
  }
  return last.scalar();
}

ir::Operand loop_index(Steps& steps, const FlowNode& self) {
  const std::optional<ir::Value> output = read_output(steps, self, "Index");
  return (output ? *output : loop_memory(steps, self, "Index", int_type)).scalar();
}

/// Room to spare lets a save from the middle of the loop load after its list is shortened.
ir::Value list_copy(Steps& steps, const FlowNode& self, Type type) {
  if (self.node.can_wait) {
    type = with_capacities(
        type, {capacities_of(type).text, std::max(type.capacity, default_list_capacity)});
  }
  return loop_memory(steps, self, std::string(schema::loop_list_suffix), type);
}

/// Gives the block that fires Done, after adding the Break pin.
ir::BlockId loop_exit(Steps& steps, const FlowNode& self) {
  const StepListId done_steps = find_trigger(self.node, "Done");
  const ir::BlockId done = steps.firing(self, done_steps);
  steps.on_pin(self, "Break", [&] {
    const CursorValue in_done = steps.links.of(steps.plan.list_strands[done_steps]).waiting;
    steps.builder.jump_if(steps.cursors.is_at(self.strand, idle), steps.lowering.returns);
    steps.builder.jump_if(steps.cursors.is_at(self.strand, in_done), steps.lowering.returns);
    steps.cursors.kill(self.strand);
    steps.builder.jump(done);
  });
  return done;
}

/// Runs the body from the current block, and counts up to `last`. `pass` begins each later pass.
void count_passes(Steps& steps, const FlowNode& self, ir::Operand index, ir::Operand last,
                  ir::BlockId pass, ir::BlockId done) {
  ir::Builder& builder = steps.builder;
  const ir::BlockId next = builder.new_block();
  builder.jump(steps.list_start(find_trigger(self.node, "Body"), next));
  builder.continue_in(next);
  builder.jump_unless(builder.compute(ir::Op::LessI32, index, last), done);
  builder.emit(ir::Op::AddI32, index, index, ir::i32(1));
  builder.exit(ir::ExitKind::Loop, {}, {pass});
}

}  // namespace

template <>
void lower_node<NodeKind::For>(Steps& steps, const FlowNode& self) {
  ir::Builder& builder = steps.builder;
  const ir::BlockId done = loop_exit(steps, self);
  const ir::Operand from = input(steps, self, "From").scalar();
  const ir::Operand to = input(steps, self, "To").scalar();
  builder.jump_unless(builder.compute(ir::Op::LessI32, from, to), done);

  ir::Operand last = ir::i32(static_cast<std::int32_t>(static_cast<std::uint32_t>(to.bits()) - 1));
  if (!to.is_constant() || self.node.can_wait) {
    last = loop_end(steps, self);
    builder.emit(ir::Op::AddI32, last, to, ir::i32(-1));
  }
  const ir::Operand index = loop_index(steps, self);
  builder.emit(ir::Op::Move32, index, from);
  const ir::BlockId pass = builder.new_block();
  builder.fall_into(pass);
  count_passes(steps, self, index, last, pass, done);
}

template <>
void lower_node<NodeKind::ForEach>(Steps& steps, const FlowNode& self) {
  ir::Builder& builder = steps.builder;
  const ir::BlockId done = loop_exit(steps, self);
  const ir::Value given = input(steps, self, "List");
  const ir::Value list = list_copy(steps, self, given.type);
  builder.store(list, given);
  builder.jump_unless(list.scalar(), done);

  const ir::Operand last = loop_end(steps, self);
  const ir::Operand index = loop_index(steps, self);
  builder.emit(ir::Op::AddI32, last, list.scalar(), ir::i32(-1));
  builder.emit(ir::Op::Move32, index, ir::i32(0));
  const ir::BlockId pass = builder.new_block();
  const std::optional<ir::Value> item = read_output(steps, self, "Item");
  if (item && is_string_list(list.type) && !self.node.can_wait) {
    ir::begin_pass_over_strings(builder, pass, list, *item);
  } else {
    builder.fall_into(pass);
    if (item) {
      builder.emit(ir::Op::GetItem, builder.place(*item), builder.place(list), index);
    }
  }
  count_passes(steps, self, index, last, pass, done);
}

template <>
void lower_node<NodeKind::While>(Steps& steps, const FlowNode& self) {
  ir::Builder& builder = steps.builder;
  const ir::BlockId done = loop_exit(steps, self);
  const ir::BlockId test = builder.new_block();
  const ir::BlockId next =
      steps.lowering.block([&] { builder.exit(ir::ExitKind::Loop, {}, {test}); });
  builder.fall_into(test);
  steps.lowering.require(find_input(self.node.inputs, "Condition"), done);
  builder.jump(steps.list_start(find_trigger(self.node, "Body"), next));
}

}  // namespace gsg::compiler::flow
