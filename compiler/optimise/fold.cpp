#include "compiler/optimise/fold.hpp"

#include <bit>
#include <cmath>
#include <limits>
#include <optional>
#include <type_traits>
#include <utility>

#include "compiler/optimise/cells.hpp"
#include "schema/opcodes/arithmetic.hpp"

namespace gsg::compiler::optimising {
namespace {

using namespace schema;

template <typename T>
using BitsOf = std::conditional_t<sizeof(T) == 8, std::uint64_t, std::uint32_t>;

template <typename T>
T value_of(const ir::Operand& constant) {
  return std::bit_cast<T>(static_cast<BitsOf<T>>(constant.bits()));
}

template <typename T>
ir::Operand constant_of(T value) {
  if constexpr (std::is_floating_point_v<T>) {
    // Processors disagree on the sign of a new NaN, and the bytecode must not.
    value = std::isnan(value) ? std::numeric_limits<T>::quiet_NaN() : value;
  }
  return ir::raw(std::bit_cast<BitsOf<T>>(value));
}

/// The result of an opcode whose inputs b and c are constants, if it has a formula.
std::optional<ir::Operand> apply_formula(Op op, const ir::Operand& b, const ir::Operand& c) {
  switch (op) {
#define GSG_OP(...)
#define GSG_UNARY(name, Result, Operand, formula) GSG_BINARY(name, Result, Operand, formula)
#define GSG_BINARY(name, Result, Operand, formula)        \
  case Op::name: {                                        \
    const auto x = value_of<Operand>(b);                  \
    [[maybe_unused]] const auto y = value_of<Operand>(c); \
    return constant_of<Result>(formula);                  \
  }
#include "schema/opcodes/opcodes.inc"
    case Op::MathF32:
      return constant_of(schema::apply(static_cast<MathFunction>(c.bits()), value_of<F32>(b)));
    case Op::MathF64:
      return constant_of(schema::apply(static_cast<MathFunction>(c.bits()), value_of<F64>(b)));
    case Op::Constant32:
    case Op::Constant64:
      return b;
    default:
      return std::nullopt;
  }
}

void become(ir::Instruction& instruction, Op op, const ir::Operand& right) {
  instruction.op = op;
  instruction.operands[2] = right;
}

/// Turns subtraction of a constant into addition, and division by a positive one into an
/// opcode that can't fault.
void prefer_plainer_opcode(ir::Instruction& instruction) {
  const ir::Operand right = instruction.operands[2];
  const bool is_positive = value_of<I32>(right) > 0;
  const bool is_power_of_two = is_positive && std::has_single_bit(right.bits());
  if (instruction.op == Op::SubI32) {
    become(instruction, Op::AddI32, ir::i32(wrapping_subtract(0, value_of<I32>(right))));
  } else if (instruction.op == Op::SubF32) {
    become(instruction, Op::AddF32, constant_of(-value_of<F32>(right)));
  } else if (instruction.op == Op::SubF64) {
    become(instruction, Op::AddF64, constant_of(-value_of<F64>(right)));
  } else if (instruction.op == Op::ModuloI32 && is_power_of_two) {
    become(instruction, Op::AndI32, ir::raw(right.bits() - 1));
  } else if (instruction.op == Op::FloorDivideI32 && is_power_of_two) {
    become(instruction, Op::ShiftRightI32, ir::i32(std::countr_zero(right.bits())));
  } else if (instruction.op == Op::ModuloI32 && is_positive) {
    instruction.op = Op::ModuloByPositiveI32;
  } else if (instruction.op == Op::FloorDivideI32 && is_positive) {
    instruction.op = Op::DivideByPositiveI32;
  }
}

/// Only ints have such identities: `x + 0` changes a float's -0, and `x * 0` may be NaN.
std::optional<ir::Operand> apply_identity(Op op, const ir::Operand& left, I32 right) {
  const bool keeps_on_zero = op == Op::AddI32 || op == Op::OrI32 || op == Op::XorI32 ||
                             op == Op::ShiftLeftI32 || op == Op::ShiftRightI32;
  if ((keeps_on_zero && right == 0) || (op == Op::MulI32 && right == 1)) {
    return left;
  }
  if ((op == Op::MulI32 || op == Op::AndI32) && right == 0) {
    return ir::i32(0);
  }
  return std::nullopt;
}

std::optional<ir::Operand> known_result(const ir::Instruction& instruction) {
  const Op op = instruction.op;
  const auto& [result, b, c, d] = instruction.operands;
  if (op == Op::Select32 || op == Op::Select64) {
    if (d.is_constant() || b == c) {
      return d.bits() != 0 ? b : c;
    }
    return std::nullopt;
  }
  if (!b.is_constant() || c.is_memory()) {
    return c.is_constant() ? apply_identity(op, b, value_of<I32>(c)) : std::nullopt;
  }
  if (op == Op::FloorDivideI32 && c.bits() != 0) {
    return ir::i32(floor_divide(value_of<I32>(b), value_of<I32>(c)));
  }
  if (op == Op::ModuloI32 && c.bits() != 0) {
    return ir::i32(modulo(value_of<I32>(b), value_of<I32>(c)));
  }
  return apply_formula(op, b, c);
}

}  // namespace

bool commutes(Op op) {
  switch (op) {
    case Op::AddI32:
    case Op::MulI32:
    case Op::MinI32:
    case Op::MaxI32:
    case Op::AndI32:
    case Op::OrI32:
    case Op::XorI32:
    case Op::EqualI32:
    case Op::UnequalI32:
    case Op::AddF32:
    case Op::MulF32:
    case Op::AddF64:
    case Op::MulF64:
      return true;
    default:
      return false;
  }
}

void fold(ir::Instruction& instruction) {
  auto& operands = instruction.operands;
  if (commutes(instruction.op) && operands[1].is_constant()) {
    std::swap(operands[1], operands[2]);
  }
  if (operands[2].is_constant()) {
    prefer_plainer_opcode(instruction);
  }
  if (const std::optional<ir::Operand> result = known_result(instruction)) {
    const Op move = result_width(instruction) == 8 ? Op::Move64 : Op::Move32;
    instruction = {move, instruction.site, {operands[0], *result}};
  }
}

}  // namespace gsg::compiler::optimising
