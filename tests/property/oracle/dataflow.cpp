#include "tests/property/oracle/dataflow.hpp"

#include <algorithm>

#include "schema/opcodes/random.hpp"
#include "tests/property/oracle/reader.hpp"

namespace gsg::property::oracle {

class Dataflow::Evaluation : public Reader {
 public:
  explicit Evaluation(Dataflow& dataflow) : Reader(dataflow.world_), dataflow_(dataflow) {}

 private:
  MaybeValue read_node(const Expression& expression) override {
    if (expression.kind == ExpressionKind::HostCall) {
      return call_if_changed(expression);
    }
    if (expression.kind == ExpressionKind::Drawn) {
      return draw_if_changed(expression);
    }
    const auto remembered = dataflow_.previous_.find(expression.index);
    return remembered != dataflow_.previous_.end() ? remembered->second
                                                   : read(expression.operands[0]);
  }

  MaybeValue draw_if_changed(const Expression& draw) {
    const std::vector<MaybeValue> now = inputs(world_.program.nodes[draw.index]);
    if (std::ranges::count(now, MaybeValue()) != 0) {
      dataflow_.last_calls_.erase(draw.index);
      return std::nullopt;
    }
    const auto [last, is_new] = dataflow_.last_calls_.try_emplace(draw.index);
    if (is_new || now[0] != last->second.inputs[0] ||
        dataflow_.marked_.contains(world_.program.nodes[draw.index].name) ||
        dataflow_.is_downstream_of_mark(draw.operands[0])) {
      const auto min = static_cast<float>(now[1]->number);
      const auto max = static_cast<float>(now[2]->number);
      last->second = {now, min + (max - min) * schema::random_f32(world_.dice.roll())};
    }
    return last->second.result;
  }

  MaybeValue call_if_changed(const Expression& call) {
    const Node& node = world_.program.nodes[call.index];
    const NodeType& type = world_.program.system.node_types[node.node_type];
    const std::vector<MaybeValue> now = inputs(node);
    for (std::size_t i = 0; i < now.size(); ++i) {
      if (!now[i] && !type.own.inputs[i].optional) {
        if (dataflow_.last_calls_.erase(call.index) != 0 && type.kind == NodeTypeKind::Process) {
          world_.call_host({call.index}, {.phase = GSG_PHASE_CANCEL});
        }
        return std::nullopt;
      }
    }
    const auto [last, is_new] = dataflow_.last_calls_.try_emplace(call.index);
    const auto as_text = [](const MaybeValue& value) { return to_text(value); };
    const auto id = static_cast<ExpressionId>(&call - world_.program.expressions.data());
    if (is_new || dataflow_.is_downstream_of_mark(id) ||
        !std::ranges::equal(now, last->second.inputs, {}, as_text, as_text)) {
      last->second = {now, world_.call_host({call.index}, {.inputs = now}).result};
    }
    return last->second.result;
  }

  Dataflow& dataflow_;
};

bool Dataflow::is_downstream_of_mark(ExpressionId id) const {
  if (marked_.empty()) {
    return false;
  }
  const CheckedProgram& program = world_.program;
  const Expression& expression = program.expressions[id];
  if (expression.kind == ExpressionKind::Variable &&
      marked_.contains(program.variables[expression.index].name)) {
    return true;
  }
  if (expression.kind == ExpressionKind::HostCall &&
      marked_.contains(program.nodes[expression.index].name)) {
    return true;
  }
  for (const Node& node : program.nodes) {
    if (marked_.contains(node.name) && std::ranges::count(node.outputs, id, &Output::value) != 0) {
      return true;
    }
  }
  return std::ranges::any_of(expression.operands,
                             [&](ExpressionId operand) { return is_downstream_of_mark(operand); });
}

void Dataflow::evaluate() {
  const Graph& graph = world_.program.graphs[0];
  Evaluation evaluation(*this);
  for (const ExpressionId effect : graph.effects) {
    evaluation.read(effect);
  }
  outputs_.clear();
  for (const Output& output : graph.outputs) {
    outputs_.emplace_back(output.name, evaluation.read(output.value));
  }
  std::map<NodeId, Value> remembered = previous_;
  for (NodeId id = 0; id < world_.program.nodes.size(); ++id) {
    const Node& node = world_.program.nodes[id];
    if (node.kind != NodeKind::Previous) {
      continue;
    }
    if (const MaybeValue value = evaluation.read(find_input(node.inputs, "Value"))) {
      remembered[id] = *value;
    }
  }
  previous_ = remembered;
  marked_.clear();
}

void Dataflow::stop() {
  const CheckedProgram& program = world_.program;
  for (const ExpressionId effect : program.graphs[0].effects) {
    const NodeId node = program.expressions[effect].index;
    if (last_calls_.erase(node) != 0 && program.nodes[node].kind == NodeKind::Host &&
        program.system.node_types[program.nodes[node].node_type].kind == NodeTypeKind::Process) {
      world_.call_host({node}, {.phase = GSG_PHASE_CANCEL});
    }
  }
  previous_.clear();
}

}  // namespace gsg::property::oracle
