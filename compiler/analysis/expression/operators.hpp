#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace gsg::compiler::expression {

/// How tightly an operator binds, loosest first. `Postfix` is a call, `.x` or `[0]`, and `Atom` is
/// a name or a literal.
enum Tightness : std::uint8_t { Or = 1, And, Not, Comparison, Sum, Product, Sign, Postfix, Atom };

struct BinaryOperator {
  std::string_view symbol;
  std::string_view function;
  Tightness tightness;
};

inline constexpr std::array<BinaryOperator, 14> binary_operators{{
    {"or", "or", Or},
    {"and", "and", And},
    {"==", "equal", Comparison},
    {"!=", "not_equal", Comparison},
    {"<", "less", Comparison},
    {"<=", "less_or_equal", Comparison},
    {">", "greater", Comparison},
    {">=", "greater_or_equal", Comparison},
    {"+", "add", Sum},
    {"-", "subtract", Sum},
    {"*", "multiply", Product},
    {"/", "divide", Product},
    {"//", "floor_divide", Product},
    {"%", "modulo", Product},
}};

inline const BinaryOperator* find_operator(std::string_view symbol) {
  for (const BinaryOperator& candidate : binary_operators) {
    if (candidate.symbol == symbol) {
      return &candidate;
    }
  }
  return nullptr;
}

}  // namespace gsg::compiler::expression
