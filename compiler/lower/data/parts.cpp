#include "compiler/lower/data/parts.hpp"

#include <algorithm>

#include "compiler/language/functions/library.hpp"
#include "compiler/lower/data/emptiness.hpp"
#include "compiler/lower/data/evaluator.hpp"

namespace gsg::compiler::data {
namespace {

/// The step that leads to the part that an expression replaces, if it is one that does.
std::optional<PathStep> step_of_write(const Expression& expression) {
  if (expression.kind == ExpressionKind::WithField) {
    return PathStep{.field = expression.port};
  }
  if (is_call_of(expression, "set_item") && has_items(expression.type) &&
      !is_string_list(expression.type)) {
    return PathStep{.index = expression.operands[1]};
  }
  return std::nullopt;
}

bool reads_same_part(const Expression& read, const Expression& write) {
  if (write.kind == ExpressionKind::WithField) {
    return read.kind == ExpressionKind::Field && read.port == write.port &&
           read.operands[0] == write.operands[0];
  }
  return is_call_of(read, "item") && read.operands[0] == write.operands[0] &&
         read.operands[1] == write.operands[1];
}

}  // namespace

bool is_call_of(const Expression& expression, std::string_view name) {
  return expression.kind == ExpressionKind::Function &&
         library::functions()[expression.index].name == name;
}

ir::Value copy_of(ir::Builder& builder, const ir::Value& value) {
  ir::Value copy = builder.temporary(value.type);
  builder.store(copy, value);
  return copy;
}

std::optional<PathStep> step_of_read(const CheckedProgram& checked, const Expression& expression) {
  if (expression.kind == ExpressionKind::Field) {
    return PathStep{.field = expression.port};
  }
  const bool is_at_index = is_call_of(expression, "item_at");
  if (!is_at_index && !is_call_of(expression, "item")) {
    return std::nullopt;
  }
  const Type& whole = checked.expressions[expression.operands.front()].type;
  if (!(is_at_index || is_list(whole)) || is_string_list(whole)) {
    return std::nullopt;
  }
  return PathStep{.index = expression.operands[1]};
}

/// The path goes no further into a map than its value's fields, since nothing may fault once the
/// key is added. And a map can only be searched where its address is fixed.
PartAssignment find_assigned_part(const CheckedProgram& checked, VariableId variable,
                                  ExpressionId value) {
  PartAssignment assignment{.value = value};
  const Expression* outer = nullptr;
  bool is_in_item = false;
  bool is_in_map = false;
  while (const auto step = step_of_write(checked.expressions[assignment.value])) {
    const Expression& write = checked.expressions[assignment.value];
    const Expression& whole = checked.expressions[write.operands.front()];
    const bool goes_on = outer != nullptr
                             ? reads_same_part(whole, *outer)
                             : whole.kind == ExpressionKind::Variable && whole.index == variable;
    if (!goes_on || (step->field == none && (is_in_map || (is_in_item && is_map(write.type))))) {
      break;
    }
    is_in_item = is_in_item || step->field == none;
    is_in_map = is_in_map || is_map(write.type);
    assignment.path.push_back(*step);
    assignment.value = write.operands.back();
    outer = &write;
  }
  return assignment;
}

void assign_part(ir::Builder& builder, const ir::Value& whole, const std::vector<PathStep>& path,
                 const std::vector<ir::Value>& indices, const ir::Value& value) {
  Type holder;
  Type type = whole.type;
  bool adds_key = false;
  for (const PathStep& step : path) {
    holder = type;
    adds_key = adds_key || is_map(type);
    type = step.field != none ? members_of(type)[step.field].type
           : is_map(type)     ? value_type(type)
                              : item_type(type);
  }
  // The value may be the map's own length, which is about to change.
  const ir::Value fit = !adds_key ? value
                        : is_in_memory(type)
                            ? ir::fitted(builder, value, type, holder, path.back().field)
                            : copy_of(builder, value);
  ir::Part part(builder, whole);
  auto index = indices.begin();
  for (const PathStep& step : path) {
    if (step.field != none) {
      part.enter_field(step.field);
    } else if (is_map(part.type())) {
      part.enter_value(*index++);
    } else if (&step == &path.back() && part.is_static()) {
      const ir::Operand list = builder.place(part.read());
      builder.emit(ir::Op::SetItem, list, builder.place(fit), index->scalar());
      return;
    } else {
      part.enter_item(index++->scalar());
    }
  }
  part.write(fit);
}

// The part of the Evaluator that reads and makes structs.

bool Evaluator::read_along_path(ExpressionId id) {
  const bool is_length = is_call_of(expression(id), "length") &&
                         has_items(expression(expression(id).operands.front()).type);
  std::vector<PathStep> path;
  ExpressionId root = is_length ? expression(id).operands.front() : id;
  for (std::optional<PathStep> step;
       (root == id || (!is_known(root) && !facts_[root].is_routine)) &&
       (step = step_of_read(*checked_, expression(root)));) {
    path.insert(path.begin(), *step);
    root = expression(root).operands.front();
  }
  if (path.size() < (is_length ? 1 : 2) || facts_[id].may_be_empty) {
    return false;
  }
  std::vector<ExpressionId> operands{root};
  for (const PathStep& step : path) {
    if (step.index != none) {
      operands.push_back(step.index);
    }
  }
  schedule_after(operands, [=, this] {
    blame(id);
    ir::Part part(*builder_, known(root));
    for (const PathStep& step : path) {
      step.index != none ? part.enter_item(known(step.index).scalar())
                         : part.enter_field(step.field);
    }
    remember(id, is_length ? ir::Value{int_type, {part.count()}} : part.read());
  });
  return true;
}

ir::Value Evaluator::combine_fields(ExpressionId id, const std::vector<ir::Value>& operands) {
  const Expression& own = expression(id);
  if (own.kind == ExpressionKind::Field) {
    ir::Part part(*builder_, operands.front());
    part.enter_field(own.port);
    return part.read();
  }
  ir::Value made = builder_->temporary(own.type);
  const auto set_field = [&](std::uint32_t field, const ir::Value& value) {
    ir::Part part(*builder_, made);
    part.enter_field(field);
    part.write(value);
  };
  if (own.kind == ExpressionKind::WithField) {
    builder_->store(made, operands.front());
    set_field(own.port, operands.back());
    return made;
  }
  for (std::uint32_t field = 0; field < operands.size(); ++field) {
    set_field(field, operands[field]);
  }
  return made;
}

}  // namespace gsg::compiler::data
