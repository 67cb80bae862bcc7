#include "tests/property/generate/sorts.hpp"

#include <array>

namespace gsg::property {
namespace {

Yaml declared(const char* type, const Yaml& first_value) {
  return Yaml::mapping({{"type", type}, {"default", first_value}});
}

// clang-format off
SortDescription describe_bools() {
  return {
      .type = "bool",
      .variables = {{"p", "true"}, {"q", "false"}, {"r", "true"}},
      .literals = {"true", "false", "true"},
      .expressions = {
          "($i < $i)", "($i <= $i)", "($i == $i)", "($i != $i)", "($i > $i)", "($i >= $i)",
          "($f < $f)", "($f >= $f)", "($f > $i)", "($f <= $f)", "($f == $f)", "($f != $f)",
          "($b and $b)", "($b or $b)", "($b or $b)", "(not $b)", "(not $b)", "($b == $b)",
          "($i % 2 == 0)", "select($b, $b, $b)",
          "($v == $v)", "($v != $v)", "($s == $s)", "($s != $s)", "starts_with($s, $s)",
          "ends_with($s, $s)", "contains($s, $s)", "contains($l, $i)", "($l == $l)",
          "contains($w, $s)", "($w == $w)", "contains($r, $v)", "($r != $r)"},
      .assignments = {"@ = $b"}};
}

SortDescription describe_ints() {
  return {
      .type = "int",
      .variables = {{"i", "0"}, {"j", "1"}, {"k", "2"}},
      .literals = {"1", "0", "1", "2", "2", "3", "5", "(-1)", "(-2)", "2147483647"},
      .expressions = {
          "($i + $i)", "($i + 1)", "($i - $i)", "($i * $i)", "(-$i)", "($i % 3)", "($i // 2)",
          "($i % -4)", "($i // -3)", "min($i, $i)", "max($i, $i)", "abs($i)", "int($f)",
          "($i + $b)", "select($b, $i, $i)",
          "length($s)", "length($l)", "length($w)", "length($r)", "index_of($s, $s)",
          "index_of($l, $i)", "index_of($w, $s)", "index_of($r, $v)", "append($l, $i)[0]"},
      .risky_expressions = {"($i // (j + 3))", "($l)[j % 2]"},
      .assignments = {"@ = $i", "@ += $i", "@ += $i", "@ -= $i"}};
}

SortDescription describe_floats() {
  return {
      .type = "float",
      .variables = {{"x", "0.0"}, {"y", "0.5"}, {"z", "2.0"}},
      .literals = {"1.0", "0.0", "0.5", "2.0", "0.25", "1.5", "(-1.0)", "(-0.75)"},
      .expressions = {
          "($f + $f)", "($f - $f)", "($f * $f)", "($f * $i)", "($f / $f)", "($i / 4)", "(-$f)",
          "($f * $f + $f)", "min($f, $f)", "max($f, $f)", "abs($f)", "floor($f)", "sqrt(abs($f))",
          "select($b, $f, $f)",
          "($v).x", "($v).z", "($v)[$i % 3]", "dot($v, $v)", "length($v)", "distance($v, $v)"},
      .risky_expressions = {"($v)[j]"},
      .assignments = {"@ = $f", "@ += $f", "@ += $f", "@ -= $f"}};
}

SortDescription describe_vectors() {
  return {
      .type = "vec3",
      .variables = {{"u", Yaml::list({"0", "0", "0"})}, {"v", Yaml::list({"1", "2", "-0.5"})}},
      .literals = {"vec3(1)", "vec3(0)", "vec3(1, 2, -0.5)", "vec3(0, 1, 0)"},
      .expressions = {
          "($v + $v)", "($v - $v)", "($v * $v)", "($v * $f)", "($i * $v)", "($v / $f)", "(-$v)",
          "($v * $f + $v)", "min($v, $v)", "max($v, $f)", "abs($v)", "floor($v)", "cross($v, $v)",
          "normalize($v)", "vec3($f, $i, $f)", "vec3(($v).yx, $f)", "($v).zxy", "($v).yyx",
          "set_item($v, $i % 3, $f)", "select($b, $v, $v)", "append($r, $v)[0]"},
      .risky_expressions = {"($r)[j % 2]"},
      .assignments = {"@ = $v", "@ += $v", "@ *= $f", "@.y = $f", "@[$i % 3] += $f", "@ = @.yzx",
                      "@ = cross(@, $v)"}};
}

SortDescription describe_strings() {
  return {
      .type = "string",
      .variables = {{"s", declared("string", "ab")}, {"t", declared("string", "né")}},
      .literals = {"'a'", "''", "'ab'", "'b'", "'né'", "'日a本'"},
      .expressions = {
          "($s + $s)", "($s + $s)", "string($b)", "string($i)", "string($f)", "string($v)",
          "string($l)", "string($w)", "string($r)", "substring($s, $i)",
          "substring($s, $i % 3, $i)", "select($b, $s, $s)", "append($w, $s)[0]"},
      .risky_expressions = {"($w)[j % 2]"},
      .assignments = {"@ = $s", "@ += $s", "@ = substring($s, 0, 6)", "@ = substring(@ + $s, 1, 9)",
                      "@ = substring($s + @, 0, 9)"}};
}

SortDescription describe_int_lists() {
  return {
      .type = "list<int>",
      .variables = {{"ints", declared("list<int>", Yaml::list({"4", "1", "2"}))},
                    {"marks", declared("list<int>", Yaml::list())}},
      .literals = {"list(1)", "list(0, 2)", "list(4, 1, 2)"},
      .expressions = {
          "list($i)", "list($i, $i, $i)", "append($l, $i)", "insert(append($l, $i), $i % 2, $i)",
          "remove($l, $i)", "remove_at(append($l, $i), 0)", "set_item(append($l, $i), 0, $i)",
          "select($b, $l, $l)"},
      .risky_expressions = {"remove_at($l, j % 2)", "insert($l, j, $i)"},
      .assignments = {"@ = $l", "@ = $l", "@ = []", "@ = append(@, $i)", "@ = insert(@, 0, $i)",
                      "@ = remove(@, $i)", "@ = remove_at(append(@, $i), 0)", "ints[0] += $i"}};
}

SortDescription describe_string_lists() {
  return {
      .type = "list<string>",
      .variables = {{"words", declared("list<string>", Yaml::list({"ab", "né"}))},
                    {"names", declared("list<string>", Yaml::list())}},
      .literals = {"list('a')", "list('', 'b')", "list('ab', 'né')"},
      .expressions = {
          "list($s, $s)", "append($w, $s)", "insert(append($w, $s), $i % 2, $s)", "remove($w, $s)",
          "remove_at(append($w, $s), 0)", "set_item(append($w, $s), 0, $s)", "select($b, $w, $w)"},
      .risky_expressions = {"remove_at($w, j % 2)"},
      .assignments = {"@ = $w", "@ = $w", "@ = []", "@ = append(@, $s)", "@ = insert(@, 0, $s)",
                      "@ = remove(@, $s)", "words[0] = $s"}};
}

SortDescription describe_vector_lists() {
  return {
      .type = "list<vec3>",
      .variables = {{"route", declared("list<vec3>", Yaml::list({Yaml::list({"0", "1", "0"})}))}},
      .literals = {"list(vec3(1))", "list(vec3(0), vec3(0, 1, 0))"},
      .expressions = {
          "list($v, $v)", "append($r, $v)", "insert($r, 0, $v)", "remove($r, $v)",
          "remove_at(append($r, $v), 0)", "select($b, $r, $r)"},
      .assignments = {"@ = $r", "@ = append(@, $v)", "@ = remove_at(append(@, $v), 0)",
                      "@[0].x += $f"}};
}
// clang-format on

Value random_items(Dice& dice, Sort sort, int count) {
  std::vector<Value> items;
  items.reserve(count);
  for (int i = 0; i < count; ++i) {
    items.push_back(random_value(dice, sort));
  }
  return Value(items);
}

}  // namespace

const SortDescription& describe(Sort sort) {
  static const std::array descriptions{
      describe_bools(),   describe_ints(),      describe_floats(),       describe_vectors(),
      describe_strings(), describe_int_lists(), describe_string_lists(), describe_vector_lists()};
  return descriptions.at(static_cast<int>(sort));
}

Value random_value(Dice& dice, Sort sort) {
  switch (sort) {
    case Sort::Bool:
      return dice.below(2);
    case Sort::Int:
      return dice.between(-2, 5);
    case Sort::Float:
      return dice.between(-2, 5) * 0.5;
    case Sort::Vector:
      return random_items(dice, Sort::Float, 3);
    case Sort::String:
      return Value(dice.pick({"", "a", "ab", "né", "b日本ab"}));
    case Sort::IntList:
      return random_items(dice, Sort::Int, dice.below(4));
    case Sort::StringList:
      return random_items(dice, Sort::String, dice.below(4));
    default:
      return random_items(dice, Sort::Vector, dice.between(1, 3));
  }
}

}  // namespace gsg::property
