#pragma once

// Arithmetic that reads like the formula that it lowers.

#include <cstdint>
#include <memory>
#include <vector>

#include "compiler/ir/builder.hpp"

namespace gsg::compiler::library {

/// A scalar, or the formula for one. Nothing is emitted until `emit`, because C++ leaves the order
/// of an operator's operands open and the bytecode must not depend on who built gsgc. A formula is
/// emitted once however often it is used, and never branches, so a batch can run it on all lanes.
class Number {
 public:
  /// A literal, which takes the type of whatever it meets.
  Number(double literal) : literal_(literal) {}
  /// `kind` is Float, Double, or Int for anything that is held as one.
  Number(TypeKind kind, ir::Operand operand);
  /// No operand may be a literal.
  Number(TypeKind kind, ir::Op op, std::vector<Number> operands);

  bool is_literal() const { return operation_ == nullptr; }
  TypeKind kind() const;
  /// Gives a literal that type, and leaves anything else as it is.
  Number as(TypeKind kind) const;
  ir::Operand emit(ir::Builder& builder) const;

 private:
  struct Operation;
  std::shared_ptr<Operation> operation_;
  double literal_ = 0;
};

// Each takes ints or reals of one type, where that makes sense. At most one may be a literal.

Number operator+(const Number& x, const Number& y);
Number operator-(const Number& x, const Number& y);
Number operator*(const Number& x, const Number& y);
/// Ints round down.
Number operator/(const Number& x, const Number& y);
Number operator%(const Number& x, const Number& y);
Number operator-(const Number& x);
Number operator<(const Number& x, const Number& y);
Number operator<=(const Number& x, const Number& y);
Number equals(const Number& x, const Number& y);
Number negation(const Number& condition);
Number choose(const Number& condition, const Number& if_true, const Number& if_false);
Number least(const Number& x, const Number& y);
Number greatest(const Number& x, const Number& y);
Number clamped(const Number& x, const Number& low, const Number& high);
Number absolute(const Number& x);
Number root(const Number& x);
Number raised(const Number& base, const Number& exponent);
Number direction(const Number& y, const Number& x);
Number math(schema::MathFunction function, const Number& x);
Number sine(const Number& x);
Number cosine(const Number& x);
/// Applies the opcode for floats or the one for doubles. An int is left as it is.
Number rounded(ir::Op of_float, ir::Op of_double, const Number& x);
Number converted(const Number& x, TypeKind kind);

/// The scalars of a value, with a matrix column by column.
using Parts = std::vector<Number>;

Parts parts_of(const ir::Value& value);
ir::Value emit_value(ir::Builder& builder, const Type& type, const Parts& parts);

Parts sum(const Parts& a, const Parts& b);
Parts difference(const Parts& a, const Parts& b);
Parts scaled(const Parts& a, const Number& factor);
Parts divided(const Parts& a, const Number& divisor);
Parts choose_parts(const Number& condition, const Parts& if_true, const Parts& if_false);
Number dot(const Parts& a, const Parts& b);
Parts cross(const Parts& a, const Parts& b);
Number norm(const Parts& a);
/// Zero stays zero.
Parts normalized(const Parts& a);

}  // namespace gsg::compiler::library
