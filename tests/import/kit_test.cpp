// The builder of expressions that all importers share.

#include <gtest/gtest.h>

#include "compiler/import/kit/expressions.hpp"

namespace gsg::compiler::import {
namespace {

/// Fills every hole with the same operand.
ExpressionText filled_with(std::string_view pattern, const ExpressionText& operand) {
  return fill_pattern(pattern, [&](std::string_view) -> const ExpressionText& { return operand; });
}

TEST(ImportKit, AddsTheParenthesesThatOperatorsNeed) {
  const ExpressionText difference = infix({"a"}, "-", {"b"});
  const ExpressionText less = infix(difference, "<", {"c"});
  EXPECT_EQ(infix(difference, "-", difference).text, "a - b - (a - b)");
  EXPECT_EQ(infix(difference, "*", prefix("-", difference)).text, "(a - b) * -(a - b)");
  EXPECT_EQ(infix(less, "==", less).text, "(a - b < c) == (a - b < c)");
  EXPECT_EQ(infix(prefix("not", call_of("f", {"a", "b"})), "or", less).text,
            "not f(a, b) or a - b < c");
}

TEST(ImportKit, EnclosesAnOperationInAHoleUnlessItIsAWholeArgument) {
  const ExpressionText sum = infix({"a"}, "+", {"b"});
  EXPECT_EQ(filled_with("f($x, $x.y) * $x", sum).text, "f(a + b, (a + b).y) * (a + b)");
  EXPECT_EQ(filled_with("$x", sum).tightness, Tightness::Sum);
}

TEST(ImportKit, KnowsHowTightlyAPatternBinds) {
  const std::vector<std::pair<std::string_view, Tightness>> patterns{
      {"1e-9", Tightness::Atom},          {"f($x or $x, -1)", Tightness::Postfix},
      {"-$x", Tightness::Sign},           {"(1 - $x) * $x", Tightness::Product},
      {"$x * 2 - 1", Tightness::Sum},     {"not $x < 1", Tightness::Not},
      {"$x or $x and $x", Tightness::Or},
  };
  for (const auto& [pattern, tightness] : patterns) {
    EXPECT_EQ(filled_with(pattern, {"a"}).tightness, tightness) << pattern;
  }
}

}  // namespace
}  // namespace gsg::compiler::import
