// These are no data nodes, since a node that is read twice must give the same value.

#include "compiler/language/functions/families.hpp"

namespace gsg::compiler::library {
namespace {

Number draw_fraction(TypeKind kind) {
  return {kind, kind == TypeKind::Float ? ir::Op::RandomF32 : ir::Op::RandomF64, Parts()};
}

ir::Value lower_random(const Call& call) {
  return call.give({draw_fraction(call.result.kind)});
}

Number draw_real(In x) {
  return blend({x[0], x[1], draw_fraction(x[0].kind())});
}

Number draw_int(In x) {
  return {TypeKind::Int, ir::Op::RandomI32, x};
}

}  // namespace

std::vector<Function> random_functions() {
  using enum TypeKind;
  const std::vector<Parameter> range{{"Min"}, {"Max"}};
  // clang-format off
  return {
      {"random", "", {}, "Draws a number from 0 to under 1.",
       fixed<Float>, lower_random, 3, Faults::Never, true},
      {"random_float", "", range, "Draws a number from Min to Max, or one for each component.",
       reals, each<draw_real>, 6, Faults::Never, true},
      {"random_int", "", range, "Draws an int from Min to under Max; Min if there is none.",
       fixed<Int, Int, Int>, each<draw_int>, 3, Faults::Never, true},
  };
  // clang-format on
}

}  // namespace gsg::compiler::library
