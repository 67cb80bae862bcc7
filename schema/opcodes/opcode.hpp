#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <tuple>

#include "schema/opcodes/scalars.hpp"

namespace gsg::schema {

enum class Op : std::uint8_t {
#define GSG_OP(name, a, b, c, d, meaning) name,
#include "schema/opcodes/opcodes.inc"
};

enum class OperandKind : std::uint8_t {
  None,
  // The offset of a slot in the instance, which is read or written.
  InI32,
  InI64,
  InF32,
  InF64,
  OutI32,
  OutI64,
  OutF32,
  OutF64,
  // A value's own bits.
  ConstantI32,
  ConstantI64,
  ConstantF32,
  ConstantF64,
  // An index into `places`, which is read, written whole, or changed.
  InPlace,
  OutPlace,
  UpdatePlace,
  // An index into `code`: a later instruction, or any.
  Forward,
  Target,
  // The first of `Count` elements of `jump_targets`, each a later instruction.
  Targets,
  Count,
  // A Fault and a MathFunction.
  Reason,
  Function,
  // An index into the table of that name.
  Timer,
  Event,
  HostCall,
  State,
};

/// The kinds of operands a, b, c and d, by opcode.
inline constexpr std::array operand_kinds = {
#define GSG_OP(name, a, b, c, d, meaning) \
  std::array{OperandKind::a, OperandKind::b, OperandKind::c, OperandKind::d},
#include "schema/opcodes/opcodes.inc"
};

inline constexpr std::size_t op_count = operand_kinds.size();

constexpr const std::array<OperandKind, 4>& operands_of(Op op) {
  return operand_kinds[static_cast<std::size_t>(op)];
}

constexpr bool is_constant(OperandKind kind) {
  return kind >= OperandKind::ConstantI32 && kind <= OperandKind::ConstantF64;
}

constexpr bool reads_slot(OperandKind kind) {
  return kind >= OperandKind::InI32 && kind <= OperandKind::InF64;
}

constexpr bool writes_slot(OperandKind kind) {
  return kind >= OperandKind::OutI32 && kind <= OperandKind::OutF64;
}

/// The type of a slot or constant operand. Their kinds come in groups of four, from InI32.
template <OperandKind kind>
using ScalarOf =
    std::tuple_element_t<(static_cast<std::size_t>(kind) + 3) % 4, std::tuple<I32, I64, F32, F64>>;

/// The bytes that a slot or constant operand covers; 0 for the other kinds.
constexpr std::uint32_t width_of(OperandKind kind) {
  switch (kind) {
    case OperandKind::InI32:
    case OperandKind::InF32:
    case OperandKind::OutI32:
    case OperandKind::OutF32:
    case OperandKind::ConstantI32:
    case OperandKind::ConstantF32:
      return 4;
    case OperandKind::InI64:
    case OperandKind::InF64:
    case OperandKind::OutI64:
    case OperandKind::OutF64:
    case OperandKind::ConstantI64:
    case OperandKind::ConstantF64:
      return 8;
    default:
      return 0;
  }
}

/// Whether an opcode can go anywhere but to the next instruction or its caller.
constexpr bool may_jump(Op op) {
  const OperandKind first = operands_of(op)[0];
  return first >= OperandKind::Forward && first <= OperandKind::Targets;
}

}  // namespace gsg::schema
