// The author's functions, and the step `let`.

#include "compiler/lower/flow/nodes.hpp"

namespace gsg::compiler::flow {
namespace {

/// Scratch memory holds whatever the last call left, which must never be seen.
void clear_locals(Steps& steps, const Function& function) {
  Lowering& lowering = steps.lowering;
  const auto clear = [&](const ir::Value& memory, const Constant& value) {
    const Type small = with_capacities(memory.type, capacities_of(memory.type, value));
    steps.builder.store(memory, steps.builder.constant(small, value));
  };
  for (const VariableId local : function.locals) {
    clear(lowering.storage.variable(local), lowering.checked.variables[local].initial);
  }
  // A `let` is set before it is read, unless a trigger starts a node that follows it.
  const StrandId strand = steps.plan.node_strands[function.body];
  const bool can_skip_lets = strand != none && steps.plan.strands[strand].holds_cursors;
  for (NodeId id = function.body; id < function.end_of_nodes; ++id) {
    if (const Node& node = lowering.checked.nodes[id];
        can_skip_lets && node.kind == NodeKind::Let) {
      clear(lowering.storage.variable(node.variable),
            lowering.checked.variables[node.variable].initial);
    }
    const std::vector<Output>& outputs = lowering.checked.nodes[id].outputs;
    for (std::uint32_t port = 0; port < outputs.size(); ++port) {
      if (lowering.storage.is_read(id, port)) {
        clear(lowering.storage.node_output(id, port), default_value(outputs[port].type));
      }
    }
  }
}

/// Steps that trigger one another are unwound by returning, so those are a routine of their own.
/// Any others run straight on into the result.
void lower_function(Steps& steps, FunctionId id) {
  Lowering& lowering = steps.lowering;
  const Function& function = lowering.checked.functions[id];
  const Node& body = lowering.checked.nodes[function.body];
  const ir::Function& code = lowering.storage.function(id);
  lowering.trace.blame(body);
  lowering.fill(code.ending, [&] {
    if (function.result == none) {
      return;
    }
    steps.builder.store(code.result, lowering.read(function.result));
    if (body.is_flow) {
      lowering.trace.result(id, code.result);
    } else {
      lowering.trace.call(id, code.inputs, code.result);
    }
  });
  steps.builder.continue_in(code.entry);
  clear_locals(steps, function);
  const StrandId strand = steps.plan.node_strands[function.body];
  if (strand == none) {
    steps.builder.jump(code.ending);
  } else if (!steps.plan.strands[strand].holds_cursors) {
    start_node(steps, {function.body, body, strand, code.ending, code.ending});
  } else {
    // The host may have stopped the instance in the middle of the last call.
    steps.cursors.kill(strand);
    steps.builder.call(lowering.block([&] {
      const ir::BlockId end = steps.links.end(strand, Outcome::Done);
      steps.cursors.move_to(strand, running);
      start_node(steps, {function.body, body, strand, end, end});
    }));
    steps.builder.jump(code.ending);
  }
}

}  // namespace

void lower_called_functions(Steps& steps) {
  Lowering& lowering = steps.lowering;
  lowering.expressions.finish();
  for (FunctionId id = none; (id = lowering.storage.next_wanted_function()) != none;) {
    lower_function(steps, id);
    steps.finish_lists();
    lowering.expressions.finish();
  }
}

void return_from_function(Steps& steps, FunctionId id) {
  const StrandId strand = steps.plan.node_strands[steps.lowering.checked.functions[id].body];
  if (steps.plan.strands[strand].holds_cursors) {
    steps.cursors.kill(strand);
  } else {
    steps.builder.jump(steps.lowering.storage.function(id).ending);
  }
}

template <>
void lower_node<NodeKind::Function>(Steps& steps, const FlowNode& self) {
  steps.fire(self, "Output");
}

template <>
void lower_node<NodeKind::Let>(Steps& steps, const FlowNode& self) {
  steps.write(self.node.variable, find_input(self.node.inputs, "Value"));
  steps.fire(self, "Output");
}

}  // namespace gsg::compiler::flow
