#include "compiler/ir/access.hpp"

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

}  // namespace gsg::compiler::ir
