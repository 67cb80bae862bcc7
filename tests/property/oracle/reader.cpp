#include "tests/property/oracle/reader.hpp"

#include <string_view>

#include "compiler/language/functions/library.hpp"
#include "tests/property/oracle/functions.hpp"

namespace gsg::property::oracle {
MaybeValue Reader::read(ExpressionId id) {
  if (const auto known = known_.find(id); known != known_.end()) {
    return known->second;
  }
  return known_.emplace(id, compute(world_.program.expressions[id])).first->second;
}

std::vector<MaybeValue> Reader::inputs(const Node& node) {
  std::vector<MaybeValue> values;
  values.reserve(node.inputs.size());
  for (const Input& input : node.inputs) {
    values.push_back(input.value == none ? MaybeValue() : read(input.value));
  }
  return values;
}

MaybeValue Reader::compute(const Expression& expression) {
  switch (expression.kind) {
    case ExpressionKind::Constant:
      return value_of(expression.constant(), expression.type);
    case ExpressionKind::Variable:
      return world_.variables[expression.index];
    case ExpressionKind::NodeOutput:
      return node_output(expression);
    case ExpressionKind::EventField:
      return world_.offered_fields.at(expression.port);
    case ExpressionKind::Time:
      return world_.clock.now;
    case ExpressionKind::DeltaTime:
      return converted(world_.clock.dt, expression.type);
    case ExpressionKind::StateTime:
      return world_.clock.now - world_.entered_at.at(expression.port == 1
                                                         ? world_.active_child(expression.index)
                                                         : expression.index);
    case ExpressionKind::InState:
      return world_.active[expression.index] ? 1 : 0;
    case ExpressionKind::Function:
      return call_function(expression);
    case ExpressionKind::IsEmpty:
      return read(expression.operands[0]) ? 0 : 1;
    case ExpressionKind::First:
      for (const ExpressionId operand : expression.operands) {
        if (read(operand)) {
          return read(operand);
        }
      }
      return std::nullopt;
    case ExpressionKind::HostOutput:
      return read(expression.operands[0]);
    case ExpressionKind::HostCall:
    case ExpressionKind::Previous:
    case ExpressionKind::Drawn:
      return read_node(expression);
    default:
      return choose(expression);
  }
}

MaybeValue Reader::choose(const Expression& expression) {
  const MaybeValue condition = read(expression.operands[0]);
  if (!condition) {
    return std::nullopt;
  }
  const bool is_true = condition->number != 0;
  switch (expression.kind) {
    case ExpressionKind::And:
      return is_true ? read(expression.operands[1]) : condition;
    case ExpressionKind::Or:
      return is_true ? condition : read(expression.operands[1]);
    case ExpressionKind::Gate:
      return is_true ? read(expression.operands[1]) : std::nullopt;
    default:
      return read(expression.operands[is_true ? 1 : 2]);
  }
}

MaybeValue Reader::call_function(const Expression& expression) {
  std::vector<Operand> operands;
  for (const ExpressionId id : expression.operands) {
    const MaybeValue operand = read(id);
    if (!operand) {
      return std::nullopt;
    }
    operands.push_back({*operand, world_.program.expressions[id].type});
  }
  const std::string_view name = library::functions()[expression.index].name;
  if (name == "random_int") {
    return world_.draw_int(operands[0].value.number, operands[1].value.number);
  }
  return apply_function(name, operands, expression.type);
}

/// An output is zero until it is written.
Value Reader::node_output(const Expression& expression) const {
  const auto written = world_.outputs.find({expression.index, expression.port});
  if (written == world_.outputs.end()) {
    return value_of(default_value(expression.type), expression.type);
  }
  const Value& value = written->second;
  return value.kind == Value::Kind::Number ? converted(value.number, expression.type) : value;
}

MaybeValue Reader::read_node(const Expression& expression) {
  const Node& node = world_.program.nodes[expression.index];
  return world_.call_host(expression.index, {.inputs = inputs(node)}).result;
}

}  // namespace gsg::property::oracle
