#include "tests/property/oracle/reader.hpp"

#include <cmath>
#include <stdexcept>
#include <string_view>
#include <utility>

#include "compiler/language/functions/library.hpp"
#include "tests/property/oracle/flow.hpp"
#include "tests/property/oracle/functions.hpp"

namespace gsg::property::oracle {
namespace {

/// What a loop makes of the values that its body had, up to the one at which it stopped.
Value loop_result(EachKind kind, const std::vector<Value>& items, const std::vector<Value>& bodies,
                  const Type& type) {
  std::vector<Value> matches;
  double best = -1;
  for (std::size_t i = 0; i < bodies.size(); ++i) {
    const double number = bodies[i].number;
    if (number != 0) {
      matches.push_back(items[i]);
    }
    if (best < 0 ? !std::isnan(number) : number > bodies[static_cast<std::size_t>(best)].number) {
      best = static_cast<double>(i);
    }
  }
  switch (kind) {
    case EachKind::Sum:
      return sum_of(bodies, type);
    case EachKind::Least:
      return extreme_of("min", bodies, type);
    case EachKind::Most:
      return extreme_of("max", bodies, type);
    case EachKind::Count:
    case EachKind::Any:
      return static_cast<double>(matches.size());
    case EachKind::All:
      return matches.size() == items.size() ? 1 : 0;
    case EachKind::Find:
      return matches.empty() ? -1 : static_cast<double>(bodies.size() - 1);
    case EachKind::Best:
      return best;
    case EachKind::Filter:
      return Value(matches);
    default:
      return Value(bodies);
  }
}

}  // namespace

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

void Reader::make_call(ExpressionId call) {
  known_[call] = Reader(world_, copy_).read(call);
}

MaybeValue Reader::compute(const Expression& expression) {
  switch (expression.kind) {
    case ExpressionKind::Constant:
      return value_of(expression.constant(), expression.type);
    case ExpressionKind::Variable:
      return world_.variable(expression.index, copy_);
    case ExpressionKind::IsRunning:
      return world_.flow->is_counting(world_.locate(expression.index, copy_)) ? 1 : 0;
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
    case ExpressionKind::Field:
    case ExpressionKind::WithField:
    case ExpressionKind::Construct:
    case ExpressionKind::Call:
      return compute_from_operands(expression);
    case ExpressionKind::Each:
      return go_through_list(expression);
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
    case ExpressionKind::LoopList:
    case ExpressionKind::LoopIndex:
      throw std::logic_error("the item of a loop was read outside it");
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

std::optional<std::vector<Value>> Reader::read_operands(const Expression& expression) {
  std::vector<Value> values;
  for (const ExpressionId id : expression.operands) {
    const MaybeValue operand = read(id);
    if (!operand) {
      return std::nullopt;
    }
    values.push_back(*operand);
  }
  return values;
}

MaybeValue Reader::compute_from_operands(const Expression& expression) {
  const std::optional<std::vector<Value>> values = read_operands(expression);
  if (!values) {
    return std::nullopt;
  }
  Value result;
  if (expression.kind == ExpressionKind::Field) {
    result = values->front().items.at(expression.port);
  } else if (expression.kind == ExpressionKind::WithField) {
    result = values->front();
    result.items.at(expression.port) = values->back();
  } else if (expression.kind == ExpressionKind::Construct) {
    result = Value(*values);
  } else if (expression.kind == ExpressionKind::Call) {
    result = world_.flow->call_function(expression.index, *values, copy_);
  } else {
    result = call_function(expression, *values);
  }
  check_capacity(result, expression.type);
  return result;
}

Value Reader::call_function(const Expression& expression, const std::vector<Value>& values) {
  const std::string_view name = library::functions()[expression.index].name;
  if (name == "random_int") {
    return world_.draw_int(values[0].number, values[1].number);
  }
  if (name == "shuffle") {
    std::vector<Value> items = values[0].items;
    for (std::size_t left = items.size(); left > 1; --left) {
      const double drawn = world_.draw_int(0, static_cast<double>(left));
      std::swap(items[left - 1], items[static_cast<std::size_t>(drawn)]);
    }
    return Value(items);
  }
  std::vector<Operand> operands;
  operands.reserve(values.size());
  for (std::size_t i = 0; i < values.size(); ++i) {
    operands.push_back({values[i], world_.program.expressions[expression.operands[i]].type});
  }
  return apply_function(name, operands, expression.type, world_.program.system);
}

/// What is written in the body is computed afresh for each item, and all else only once.
MaybeValue Reader::go_through_list(const Expression& loop) {
  const std::vector<Expression>& expressions = world_.program.expressions;
  const EachKind kind = library::functions()[loop.index].each;
  const MaybeValue list = read(loop.operands[0]);
  if (!list) {
    return std::nullopt;
  }
  std::vector<Value> bodies;
  for (bool is_settled = false; !is_settled && bodies.size() < list->items.size();) {
    std::erase_if(known_, [&](const auto& known) {
      return expressions[known.first].frame == expressions[loop.operands[2]].frame;
    });
    known_[loop.operands[1]] = list;
    known_[loop.operands[2]] = static_cast<double>(bodies.size());
    const MaybeValue body = read(loop.operands[3]);
    if (!body) {
      return std::nullopt;
    }
    bodies.push_back(*body);
    is_settled =
        body->number != 0 ? kind == EachKind::Any || kind == EachKind::Find : kind == EachKind::All;
  }
  return loop_result(kind, list->items, bodies, loop.type);
}

/// An output is zero until it is written.
Value Reader::node_output(const Expression& expression) const {
  const auto written =
      world_.outputs.find({world_.locate(expression.index, copy_), expression.port});
  if (written == world_.outputs.end()) {
    return value_of(default_value(expression.type), expression.type);
  }
  const Value& value = written->second;
  return value.kind == Value::Kind::Number ? converted(value.number, expression.type) : value;
}

MaybeValue Reader::read_node(const Expression& expression) {
  HostRequest request;
  for (const ExpressionId operand : expression.operands) {
    request.inputs.push_back(read(operand));
  }
  return world_.call_host({expression.index, copy_}, request).result;
}

}  // namespace gsg::property::oracle
