#include "compiler/lower/data/emptiness.hpp"

namespace gsg::compiler::data {

ir::Operand presence_of(const ir::Value& value) {
  return value.present.exists() ? value.present : ir::i32(1);
}

ir::Operand both_present(ir::Builder& builder, ir::Operand left, ir::Operand right) {
  if (!left.exists() || left == right) {
    return right;
  }
  return right.exists() ? builder.compute(ir::Op::AndI32, left, right) : left;
}

ir::Value empty_value(ir::Builder& builder, const Type& type) {
  ir::Value value = builder.constant(type, default_value(type));
  value.present = ir::i32(0);
  return value;
}

ir::Value allocate_value(ir::Builder& builder, ir::Lifetime lifetime, const Type& type,
                         bool may_be_empty) {
  ir::Value value = ir::Builder::at(builder.allocate(lifetime, type), type);
  if (may_be_empty) {
    value.present = ir::slot(builder.allocate(lifetime, bool_type));
  }
  return value;
}

void store_value(ir::Builder& builder, const ir::Value& target, const ir::Value& source) {
  builder.store(target, source);
  if (target.present.exists()) {
    builder.emit(ir::Op::Move32, target.present, presence_of(source));
  }
}

ir::Value settle(ir::Builder& builder, const ir::Value& value) {
  if (!value.present.exists()) {
    return value;
  }
  const ir::Value nothing = builder.constant(value.type, default_value(value.type));
  ir::Value settled{.type = value.type, .parts = value.parts};
  if (is_in_memory(value.type)) {
    settled = builder.temporary(value.type);
    builder.store(settled, nothing);
    builder.when(value.present, [&] { builder.store(settled, value); });
  } else {
    settled = select_value(builder, value.present, settled, nothing);
  }
  settled.present = value.present;
  return settled;
}

ir::Value select_value(ir::Builder& builder, ir::Operand condition, const ir::Value& if_true,
                       const ir::Value& if_false) {
  ir::Value result{.type = if_true.type};
  const ir::Op select = alignment_of(result.type) == 8 ? ir::Op::Select64 : ir::Op::Select32;
  for (std::size_t i = 0; i < if_true.parts.size(); ++i) {
    result.parts.push_back(builder.compute(select, if_true.parts[i], if_false.parts[i], condition));
  }
  if (if_true.present.exists() || if_false.present.exists()) {
    result.present =
        builder.compute(ir::Op::Select32, presence_of(if_true), presence_of(if_false), condition);
  }
  return result;
}

}  // namespace gsg::compiler::data
