#include "compiler/ir/access.hpp"

#include <algorithm>
#include <array>

namespace gsg::compiler::ir {
namespace {

constexpr std::array has_formula = {
#define GSG_OP(...) false,
#define GSG_UNARY(...) true,
#define GSG_BINARY(...) true,
#define GSG_BINARY_K(...) true,
#define GSG_K_BINARY(...) true,
#define GSG_CHAIN(...) true,
#include "schema/opcodes/opcodes.inc"
};

}  // namespace

bool is_pure(Op op) {
  switch (op) {
    case Op::Constant32:
    case Op::Constant64:
    case Op::Select32:
    case Op::Select64:
    case Op::MathF32:
    case Op::MathF64:
      return true;
    default:
      return has_formula[static_cast<std::size_t>(op)];
  }
}

bool touches_only_its_operands(Op op) {
  switch (op) {
    case Op::FloorDivideI32:
    case Op::ModuloI32:
    case Op::ItemOffset:
      return true;
    case Op::Log:
    case Op::Trace:
    case Op::Shuffle:
      return false;
    default:
      return is_pure(op) || std::ranges::any_of(schema::operands_of(op), is_place);
  }
}

std::uint32_t computed_width(const Program& program, const Instruction& instruction) {
  if (instruction.op == Op::GetItem) {
    const Type& item = program.types[instruction.operands[0].type()];
    return !is_in_memory(item) && component_count(item) == 1 ? alignment_of(item) : 0;
  }
  const schema::OperandKind result = schema::operands_of(instruction.op)[0];
  return writes_slot(result) && touches_only_its_operands(instruction.op) ? schema::width_of(result)
                                                                          : 0;
}

}  // namespace gsg::compiler::ir
