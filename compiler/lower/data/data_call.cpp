#include "compiler/lower/data/data_call.hpp"

#include <span>
#include <utility>

#include "compiler/lower/data/emptiness.hpp"

namespace gsg::compiler::data {
namespace {

/// Hands out a call's values as arguments, port by port.
class DataArguments {
 public:
  DataArguments(ir::Builder& builder, std::span<const ir::Value> values)
      : builder_(&builder), left_(values) {}

  ir::Argument next() {
    const ir::Value& value = left_.front();
    left_ = left_.subspan(1);
    return argument(value);
  }

  std::vector<ir::Argument> inputs(const std::vector<Input>& inputs, const PortSet& ports) {
    std::vector<ir::Argument> arguments;
    for (std::size_t i = 0; i < inputs.size(); ++i) {
      const bool is_left_out = inputs[i].value == none;
      arguments.push_back(is_left_out ? argument(empty_value(*builder_, ports.inputs[i].type))
                                      : next());
    }
    return arguments;
  }

  std::vector<ir::Argument> outputs(const PortSet& ports) {
    std::vector<ir::Argument> arguments(ports.outputs.size());
    for (ir::Argument& output : arguments) {
      output = next();
    }
    return arguments;
  }

 private:
  ir::Argument argument(const ir::Value& value) {
    ir::Argument made{.value = builder_->place(value)};
    if (value.present.exists()) {
      made.present = builder_->place({.type = bool_type, .parts = {value.present}});
    }
    return made;
  }

  ir::Builder* builder_;
  std::span<const ir::Value> left_;
};

void add_call_operands(std::vector<CallOperand>& operands, const std::string& prefix,
                       const std::vector<Input>& inputs, const PortSet& ports) {
  for (std::size_t i = 0; i < inputs.size(); ++i) {
    if (inputs[i].value != none) {
      operands.push_back({prefix + inputs[i].name, ports.inputs[i].optional});
    }
  }
}

}  // namespace

std::vector<CallOperand> call_operands(const CheckedProgram& checked, NodeId node) {
  const Node& caller = checked.nodes[node];
  const NodeType& type = checked.system.node_types[caller.node_type];
  std::vector<CallOperand> operands;
  add_call_operands(operands, "", caller.inputs, type.own);
  for (const Item& item : caller.items) {
    if (item.when != none) {
      operands.push_back({item.key + "#when"});
    }
    add_call_operands(operands, item.key + ".", item.inputs, type.multiports[item.multiport]);
  }
  return operands;
}

std::vector<std::string> call_output_names(const CheckedProgram& checked, NodeId node) {
  const Node& caller = checked.nodes[node];
  const NodeType& type = checked.system.node_types[caller.node_type];
  std::vector<std::string> names;
  names.reserve(caller.outputs.size());
  for (const Port& output : type.own.outputs) {
    names.push_back(output.name);
  }
  for (const Item& item : caller.items) {
    for (const Port& output : type.multiports[item.multiport].outputs) {
      names.push_back(item.key + "." + output.name);
    }
  }
  return names;
}

void emit_data_call(const CheckedProgram& checked, ir::Builder& builder, Storage& storage,
                    NodeId node, schema::Phase phase, const std::vector<ir::Value>& operands,
                    const std::vector<ir::Value>& outputs) {
  const Node& caller = checked.nodes[node];
  const NodeType& type = checked.system.node_types[caller.node_type];
  DataArguments read(builder, operands);
  DataArguments written(builder, outputs);
  ir::HostCall call{
      .node_type = caller.node_type,
      .node = caller.name,
      .inputs = read.inputs(caller.inputs, type.own),
      .outputs = written.outputs(type.own),
      .request = builder.place({.type = int_type, .parts = {ir::i32(schema::request(phase))}}),
      .state = storage.host_state(node)};
  for (const Item& item : caller.items) {
    const PortSet& ports = type.multiports[item.multiport];
    call.items.push_back({.id = item.id,
                          .multiport = item.multiport,
                          .offered = item.when == none ? ir::Operand{} : read.next().value,
                          .inputs = read.inputs(item.inputs, ports),
                          .outputs = written.outputs(ports)});
  }
  std::vector<ir::HostCall>& calls = builder.program().host_calls;
  calls.push_back(std::move(call));
  builder.emit(ir::Op::CallHost, ir::raw(calls.size() - 1));
}

}  // namespace gsg::compiler::data
