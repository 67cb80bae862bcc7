#include "compiler/language/functions/number.hpp"

#include <array>
#include <cstddef>
#include <utility>

namespace gsg::compiler::library {

using ir::Op;

struct Number::Operation {
  TypeKind kind = TypeKind::Int;
  Op op = Op::Pass;
  std::vector<Number> operands;
  /// Exists once it has been emitted.
  ir::Operand result;
};

namespace {

/// The forms of one operation. Where ints have none, the typing rules keep them away.
struct OpcodeForms {
  Op of_float;
  Op of_double;
  Op of_int = Op::Pass;

  Op of(TypeKind kind) const {
    if (kind == TypeKind::Int) {
      return of_int;
    }
    return kind == TypeKind::Float ? of_float : of_double;
  }
};

TypeKind shared_kind(const Number& x, const Number& y) {
  return x.is_literal() ? y.kind() : x.kind();
}

Number combined(const OpcodeForms& forms, const Number& x, const Number& y) {
  const TypeKind kind = shared_kind(x, y);
  return {kind, forms.of(kind), {x.as(kind), y.as(kind)}};
}

Number compared(const OpcodeForms& forms, const Number& x, const Number& y) {
  const TypeKind kind = shared_kind(x, y);
  return {TypeKind::Int, forms.of(kind), {x.as(kind), y.as(kind)}};
}

Number mapped(const OpcodeForms& forms, const Number& x) {
  return {x.kind(), forms.of(x.kind()), {x}};
}

TypeKind held_as(const Type& type) {
  const TypeKind kind = component_type(type).kind;
  return kind == TypeKind::Float || kind == TypeKind::Double ? kind : TypeKind::Int;
}

template <typename Formula>
Parts generate_parts(std::size_t count, const Formula& formula) {
  Parts parts;
  parts.reserve(count);
  for (std::size_t i = 0; i < count; ++i) {
    parts.push_back(formula(i));
  }
  return parts;
}

}  // namespace

Number::Number(TypeKind kind, ir::Operand operand)
    : operation_(std::make_shared<Operation>(Operation{.kind = kind, .result = operand})) {}

Number::Number(TypeKind kind, Op op, std::vector<Number> operands)
    : operation_(std::make_shared<Operation>(
          Operation{.kind = kind, .op = op, .operands = std::move(operands)})) {}

TypeKind Number::kind() const {
  return operation_->kind;
}

Number Number::as(TypeKind kind) const {
  if (!is_literal()) {
    return *this;
  }
  if (kind == TypeKind::Int) {
    return {kind, ir::i32(static_cast<std::int32_t>(literal_))};
  }
  return {kind,
          kind == TypeKind::Float ? ir::f32(static_cast<float>(literal_)) : ir::f64(literal_)};
}

ir::Operand Number::emit(ir::Builder& builder) const {
  if (!operation_->result.exists()) {
    std::array<ir::Operand, 3> operands;
    for (std::size_t i = 0; i < operation_->operands.size(); ++i) {
      operands[i] = operation_->operands[i].emit(builder);
    }
    operation_->result = builder.compute(operation_->op, operands[0], operands[1], operands[2]);
  }
  return operation_->result;
}

Number operator+(const Number& x, const Number& y) {
  return combined({Op::AddF32, Op::AddF64, Op::AddI32}, x, y);
}

Number operator-(const Number& x, const Number& y) {
  return combined({Op::SubF32, Op::SubF64, Op::SubI32}, x, y);
}

Number operator*(const Number& x, const Number& y) {
  return combined({Op::MulF32, Op::MulF64, Op::MulI32}, x, y);
}

Number operator/(const Number& x, const Number& y) {
  return combined({Op::DivF32, Op::DivF64, Op::FloorDivideI32}, x, y);
}

Number operator%(const Number& x, const Number& y) {
  return combined({Op::ModuloF32, Op::ModuloF64, Op::ModuloI32}, x, y);
}

Number operator-(const Number& x) {
  return x.kind() == TypeKind::Int ? 0.0 - x : mapped({Op::NegateF32, Op::NegateF64}, x);
}

Number operator<(const Number& x, const Number& y) {
  return compared({Op::LessF32, Op::LessF64, Op::LessI32}, x, y);
}

Number operator<=(const Number& x, const Number& y) {
  return compared({Op::AtMostF32, Op::AtMostF64, Op::AtMostI32}, x, y);
}

Number equals(const Number& x, const Number& y) {
  return compared({Op::EqualF32, Op::EqualF64, Op::EqualI32}, x, y);
}

Number negation(const Number& condition) {
  return {TypeKind::Int, Op::Not, {condition}};
}

Number choose(const Number& condition, const Number& if_true, const Number& if_false) {
  const TypeKind kind = shared_kind(if_true, if_false);
  const Op op = kind == TypeKind::Double ? Op::Select64 : Op::Select32;
  return {kind, op, {if_true.as(kind), if_false.as(kind), condition}};
}

Number least(const Number& x, const Number& y) {
  return combined({Op::MinF32, Op::MinF64, Op::MinI32}, x, y);
}

Number greatest(const Number& x, const Number& y) {
  return combined({Op::MaxF32, Op::MaxF64, Op::MaxI32}, x, y);
}

Number clamped(const Number& x, const Number& low, const Number& high) {
  return least(greatest(x, low), high);
}

Number absolute(const Number& x) {
  if (x.kind() != TypeKind::Int) {
    return mapped({Op::AbsF32, Op::AbsF64}, x);
  }
  // Negating the lowest int would wrap round to itself.
  return greatest(x, -greatest(x, -2147483647.0));
}

Number root(const Number& x) {
  return mapped({Op::SqrtF32, Op::SqrtF64}, x);
}

Number raised(const Number& base, const Number& exponent) {
  return combined({Op::PowF32, Op::PowF64}, base, exponent);
}

Number direction(const Number& y, const Number& x) {
  return combined({Op::Atan2F32, Op::Atan2F64}, y, x);
}

Number math(schema::MathFunction function, const Number& x) {
  const Number selector(TypeKind::Int, ir::raw(static_cast<std::uint64_t>(function)));
  return combined({Op::MathF32, Op::MathF64}, x, selector);
}

Number sine(const Number& x) {
  return math(schema::MathFunction::Sin, x);
}

Number cosine(const Number& x) {
  return math(schema::MathFunction::Cos, x);
}

Number rounded(Op of_float, Op of_double, const Number& x) {
  return x.kind() == TypeKind::Int ? x : mapped({of_float, of_double}, x);
}

Number converted(const Number& x, TypeKind kind) {
  if (x.kind() == kind) {
    return x;
  }
  if (x.kind() == TypeKind::Int) {
    return {kind, OpcodeForms{Op::I32ToF32, Op::I32ToF64}.of(kind), {x}};
  }
  if (kind == TypeKind::Int) {
    return {kind, OpcodeForms{Op::F32ToI32, Op::F64ToI32}.of(x.kind()), {x}};
  }
  return {kind, OpcodeForms{Op::F64ToF32, Op::F32ToF64}.of(kind), {x}};
}

Parts parts_of(const ir::Value& value) {
  return generate_parts(value.parts.size(),
                        [&](std::size_t i) { return Number(held_as(value.type), value.parts[i]); });
}

ir::Value emit_value(ir::Builder& builder, const Type& type, const Parts& parts) {
  ir::Value value{.type = type};
  for (const Number& part : parts) {
    value.parts.push_back(part.as(held_as(type)).emit(builder));
  }
  return value;
}

Parts sum(const Parts& a, const Parts& b) {
  return generate_parts(a.size(), [&](std::size_t i) { return a[i] + b[i]; });
}

Parts difference(const Parts& a, const Parts& b) {
  return generate_parts(a.size(), [&](std::size_t i) { return a[i] - b[i]; });
}

Parts scaled(const Parts& a, const Number& factor) {
  return generate_parts(a.size(), [&](std::size_t i) { return a[i] * factor; });
}

Parts divided(const Parts& a, const Number& divisor) {
  return generate_parts(a.size(), [&](std::size_t i) { return a[i] / divisor; });
}

Parts choose_parts(const Number& condition, const Parts& if_true, const Parts& if_false) {
  return generate_parts(if_true.size(),
                        [&](std::size_t i) { return choose(condition, if_true[i], if_false[i]); });
}

Number dot(const Parts& a, const Parts& b) {
  Number total = a[0] * b[0];
  for (std::size_t i = 1; i < a.size(); ++i) {
    total = total + a[i] * b[i];
  }
  return total;
}

Parts cross(const Parts& a, const Parts& b) {
  return {a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]};
}

Number norm(const Parts& a) {
  return a.size() == 1 ? absolute(a[0]) : root(dot(a, a));
}

Parts normalized(const Parts& a) {
  const Number length = norm(a);
  return divided(a, choose(0.0 < length, length, 1.0));
}

}  // namespace gsg::compiler::library
