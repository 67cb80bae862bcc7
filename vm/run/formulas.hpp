#pragma once

// An instruction's operands, and the arithmetic of the opcode table as functions.

#include <cstdint>

#include "schema/opcodes/arithmetic.hpp"
#include "schema/opcodes/opcode.hpp"
#include "schema/opcodes/random.hpp"
#include "vm/instance.hpp"

namespace gsg::vm {

using schema::draw_from;
using schema::F32;
using schema::F64;
using schema::I32;
using schema::I64;
using schema::Op;

GSG_INLINE Op op_of(const fb::Instruction* instruction) {
  return load<Op>(instruction);
}

GSG_INLINE std::uint32_t operand_d(const fb::Instruction* instruction) {
  return instruction->head() >> 8;
}

/// A constant starts at operand b and, if it is wide, goes on into c.
template <typename T>
GSG_INLINE T constant_of(const fb::Instruction* instruction) {
  return load<T>(reinterpret_cast<const std::uint8_t*>(instruction) + 8);
}

/// `Formula<op>::of(x)` or `of(x, y)`, for each unary and binary opcode.
template <Op op>
struct Formula;

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types.
#define GSG_OP(name, a, b, c, d, meaning)
#define GSG_UNARY(name, Result, Operand, formula) \
  template <>                                     \
  struct Formula<Op::name> {                      \
    GSG_INLINE static Result of(Operand x) {      \
      using namespace schema;                     \
      return formula;                             \
    }                                             \
  };
#define GSG_BINARY(name, Result, Operand, formula)      \
  template <>                                           \
  struct Formula<Op::name> {                            \
    GSG_INLINE static Result of(Operand x, Operand y) { \
      using namespace schema;                           \
      return formula;                                   \
    }                                                   \
  };
// NOLINTEND(bugprone-macro-parentheses)
#include "schema/opcodes/opcodes.inc"

/// The result of an opcode of the family GSG_CHAIN.
template <Op outer, Op inner, typename T>
GSG_INLINE T chained(T d, T b, T c) {
  return Formula<outer>::of(Formula<inner>::of(d, b), c);
}

template <typename T>
GSG_INLINE T selected(T if_true, T if_false, I32 condition) {
  return condition != 0 ? if_true : if_false;
}

}  // namespace gsg::vm
