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
          "contains($w, $s)", "($w == $w)", "contains($r, $v)", "($r != $r)",
          "any(#i in $l, $b)", "all(#i in $l, $b)", "any(#s in $w, $b)", "all(#t in $g, $b)",
          "($t == $t)", "($g == $g)", "contains($g, $t)", "(($t).item == goods.rope)",
          "contains($m, $s)", "($m == $m)", "contains($h, $i)", "($h != $h)", "($n == $n)",
          "contains($n, $l)"},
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
          "index_of($l, $i)", "index_of($w, $s)", "index_of($r, $v)", "append($l, $i)[0]",
          "sum($l)", "sum(#i in $l, $i)", "count(#i in $l, $b)", "find(#i in $l, $b)",
          "best(#i in $l, $f)", "best(#v in $r, $f)", "count(#s in $w, $b)", "sum(#t in $g, $i)",
          "min($l)", "max($l)", "min(#i in $l, $i)", "max(#s in $w, $i)", "max(#t in $g, $i)",
          "sum(#l in $n, $i)", "($t).count", "($t).count", "($t).item.price", "length($g)",
          "index_of($g, $t)", "($m)[$s]", "length($m)", "($h)[$i].count", "index_of($h, $i)"},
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
          "($v).x", "($v).z", "($v)[$i % 3]", "dot($v, $v)", "length($v)", "distance($v, $v)",
          "sum(#i in $l, $f)", "min(#i in $l, $f)", "max(#i in $l, $f)", "max(#v in $r, $f)",
          "($t).item.weight"},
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
          "set_item($v, $i % 3, $f)", "select($b, $v, $v)", "append($r, $v)[0]",
          "sum($r)", "sum(#i in $l, $v)", "min($r)", "max($r)", "min(#i in $l, $v)"},
      .risky_expressions = {"($r)[j % 2]"},
      .assignments = {"@ = $v", "@ += $v", "@ *= $f", "@.y = $f", "@[$i % 3] += $f", "@ = @.yzx",
                      "@ = cross(@, $v)"}};
}

SortDescription describe_strings() {
  return {
      .type = "string",
      .variables = {{"s", declared("string", "ab")}, {"t", declared("string", "né")}},
      .literals = {"'a'", "''", "'ab'", "'b'", "'né'", "'日a本'", "' a b '"},
      .expressions = {
          "($s + $s)", "($s + $s)", "string($b)", "string($i)", "string($f)", "string($v)",
          "string($l)", "string($w)", "string($r)", "substring($s, $i)",
          "substring($s, $i % 3, $i)", "select($b, $s, $s)", "append($w, $s)[0]",
          "trim($s)", "replace($s, substring($s, 0, 1), 'xy')", "replace($s, 'ab', '')",
          "join($w, $s)", "join($l, '-')", "fixed(($i % 41 - 20) / 8, $i % 4)",
          "pad($i % 200 - 50, $i % 5)", "($t).tag", "($t).item.title", "string($t)", "string($m)",
          "string($n)"},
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
          "select($b, $l, $l)", "filter(#i in $l, $b)", "collect(#i in $l, $i)", "sort($l)",
          "sort(#i in $l, $f)", "reverse($l)", "slice($l, $i % 3, $i)", "slice($l, $i)",
          "collect(#s in $w, $i)", "collect(#t in $g, $i)", "($t).marks", "values($m)", "keys($h)",
          "append($n, slice($l, 0, 4))[0]"},
      .risky_expressions = {"remove_at($l, j % 2)", "insert($l, j, $i)"},
      .assignments = {"@ = $l", "@ = $l", "@ = []", "@ = append(@, $i)", "@ = insert(@, 0, $i)",
                      "@ = remove(@, $i)", "@ = remove_at(append(@, $i), 0)", "ints[0] += $i",
                      "@ = filter(#i in @, $b)", "@ = collect(#i in @, $i)", "@ = sort(#i in @, $i)",
                      "@ = reverse(@)", "@ = slice(@, 1)"}};
}

SortDescription describe_string_lists() {
  return {
      .type = "list<string>",
      .variables = {{"words", declared("list<string>", Yaml::list({"ab", "né"}))},
                    {"names", declared("list<string>", Yaml::list())}},
      .literals = {"list('a')", "list('', 'b')", "list('ab', 'né')"},
      .expressions = {
          "list($s, $s)", "append($w, $s)", "insert(append($w, $s), $i % 2, $s)", "remove($w, $s)",
          "remove_at(append($w, $s), 0)", "set_item(append($w, $s), 0, $s)", "select($b, $w, $w)",
          "filter(#s in $w, $b)", "collect(#i in $l, $s)", "sort($w)", "sort(#s in $w, $i)",
          "reverse($w)", "slice($w, $i % 3, $i)", "split(substring($s, 0, 8), substring($s, 0, 1))",
          "keys($m)"},
      .risky_expressions = {"remove_at($w, j % 2)"},
      .assignments = {"@ = $w", "@ = $w", "@ = []", "@ = append(@, $s)", "@ = insert(@, 0, $s)",
                      "@ = remove(@, $s)", "words[0] = $s", "@ = sort(@)",
                      "@ = filter(#s in @, $b)"}};
}

SortDescription describe_vector_lists() {
  return {
      .type = "list<vec3>",
      .variables = {{"route", declared("list<vec3>", Yaml::list({Yaml::list({"0", "1", "0"})}))}},
      .literals = {"list(vec3(1))", "list(vec3(0), vec3(0, 1, 0))"},
      .expressions = {
          "list($v, $v)", "append($r, $v)", "insert($r, 0, $v)", "remove($r, $v)",
          "remove_at(append($r, $v), 0)", "select($b, $r, $r)", "filter(#v in $r, $b)",
          "collect(#i in $l, $v)", "sort(#v in $r, $f)", "reverse($r)"},
      .assignments = {"@ = $r", "@ = append(@, $v)", "@ = remove_at(append(@, $v), 0)",
                      "@[0].x += $f"}};
}

SortDescription describe_stacks() {
  return {
      .type = "Stack",
      .variables = {{"held", declared("Stack", Yaml::mapping({{"item", "lamp"}, {"tag", "né"}}))},
                    {"spare", declared("Stack", Yaml::mapping({{"marks", Yaml::list({"2", "1"})}}))}},
      .literals = {"Stack(goods.rope)", "Stack(goods.sword, 2)", "Stack(tag = 'ab')"},
      .expressions = {
          "Stack(rows(goods)[$i % 3], $i)", "Stack(count = $i, item = ($t).item)",
          "Stack(tag = substring($s, 0, 2))", "Stack(marks = slice($l, 0, 4), count = $i)",
          "select($b, $t, $t)", "append($g, $t)[0]", "($h)[$i]"},
      .risky_expressions = {"($g)[j % 2]", "Stack(tag = $s)", "Stack(marks = $l)"},
      .assignments = {"@ = $t", "@ = $t", "@.count += $i", "@.item = rows(goods)[$i % 3]",
                      "@.tag = substring($s, 0, 2)", "@.tag += 'é'", "@.marks = slice($l, 0, 4)",
                      "@.marks = append(@.marks, $i)", "@ = Stack(@.item, length(@.marks), @.tag)"}};
}

SortDescription describe_bags() {
  return {
      .type = "list<Stack>",
      .variables = {{"bag", declared("list<Stack>", Yaml::list({Yaml::mapping({{"count", "3"}})}))}},
      .literals = {"list(Stack(goods.rope))", "list(Stack(goods.sword), Stack(goods.lamp, 0))"},
      .expressions = {
          "list($t, $t)", "append($g, $t)", "insert($g, 0, $t)", "remove($g, $t)", "sort($g)",
          "sort(#t in $g, $i)", "filter(#t in $g, $b)", "collect(#i in $l, $t)", "reverse($g)",
          "slice($g, $i % 2, $i)", "select($b, $g, $g)", "values($h)"},
      .assignments = {"@ = $g", "@ = append(@, $t)", "@ = append(@, $t)", "@[0].count += $i",
                      "@[0] = $t", "@[0].marks = slice($l, 0, 4)", "@ = sort(#t in @, $i)",
                      "@ = collect(#t in @, $t)"}};
}

SortDescription describe_tallies() {
  const char* type = "map<string, int>";
  return {
      .type = type,
      .variables = {{"tally", declared(type, Yaml::mapping({{"ab", "2"}, {"a", "0"}}))},
                    {"score", declared(type, Yaml::mapping())}},
      .literals = {"score", "tally"},
      .expressions = {
          "set_item($m, substring($s, 0, 4), $i)", "remove($m, $s)", "select($b, $m, $m)",
          "reverse($m)", "sort($m)", "slice($m, $i % 2, $i)", "filter(entry in $m, entry.value > $i)"},
      .risky_expressions = {"set_item($m, $s, $i)"},
      .assignments = {"@ = $m", "@[substring($s, 0, 4)] += $i", "@[$s] = $i", "@ = remove(@, $s)",
                      "@[string(length(@))] = length(@)"}};
}

SortDescription describe_shelves() {
  const char* type = "map<int, Stack>";
  return {
      .type = type,
      .variables = {{"shelf", declared(type, Yaml::mapping({{"1", Yaml::mapping({{"count", "2"}})}}))}},
      .literals = {"shelf", "remove(shelf, 1)"},
      .expressions = {"set_item($h, $i, $t)", "remove($h, $i)", "select($b, $h, $h)",
                      "sort(entry in $h, entry.value.count * $i)"},
      .assignments = {"@ = $h", "@[$i] = $t", "@[$i % 3].count += $i", "@ = remove(@, $i)",
                      "@[$i % 3].marks = slice($l, 0, 4)", "@[$i % 3].tag += '日本'",
                      "@[$i % 3].marks = list(1, 2)", "@[$i % 3].marks[0] += 1"}};
}

SortDescription describe_grids() {
  const char* type = "list<list<int>>";
  return {
      .type = type,
      .variables = {{"grid", declared(type, Yaml::list({Yaml::list({"1", "2"}), Yaml::list()}))}},
      .literals = {"grid", "slice(grid, 1)"},
      .expressions = {
          "list($l, $l)", "append($n, $l)", "remove($n, $l)", "sort($n)", "reverse($n)",
          "filter(#l in $n, $b)", "collect(#i in $l, $l)", "select($b, $n, $n)"},
      .assignments = {"@ = $n", "@ = append(@, $l)", "@[0] = $l", "@[0] = append(@[0], $i)",
                      "@[0][0] += $i", "@ = sort(#l in @, $i)"}};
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

Value random_stack(Dice& dice) {
  std::vector<Value> fields{1.0 * dice.below(3), random_value(dice, Sort::Int)};
  fields.emplace_back(dice.pick({"", "ab", "né"}));
  fields.push_back(random_value(dice, Sort::IntList));
  return Value(fields);
}

Value random_entries(Dice& dice, const std::vector<Value>& keys, Sort sort) {
  std::vector<Value> entries;
  for (const Value& key : keys) {
    if (dice.percent(60)) {
      entries.emplace_back(std::vector{key, random_value(dice, sort)});
    }
  }
  return Value(entries);
}

}  // namespace

void declare_stacks(Yaml& system) {
  const auto limited = [](const char* type, const char* capacity) {
    return Yaml::mapping({{"type", type}, {"capacity", capacity}});
  };
  const auto row = [](const char* price, const char* weight, const char* title) {
    return Yaml::mapping({{"price", price}, {"weight", weight}, {"title", title}});
  };
  const auto add = [&](const char* key, const char* name, const Yaml& declaration) {
    system.add(key, Yaml::mapping({{name, declaration}}));
    system.children.back().is_whole = true;
  };
  const Yaml fields = Yaml::mapping({{"item", "key<goods>"},
                                     {"count", declared("int", "1")},
                                     {"tag", limited("string", "8")},
                                     {"marks", limited("list<int>", "4")}});
  add("types", "Stack", Yaml::mapping({{"struct", fields}}));
  add("tables", "goods", row("int", "float", "string"));
  add("data", "goods",
      Yaml::mapping({{"rope", row("3", "1.5", "ab")},
                     {"sword", row("-2", "4", "né")},
                     {"lamp", row("0", "0.25", "b")}}));
}

const SortDescription& describe(Sort sort) {
  static const std::array descriptions{
      describe_bools(),   describe_ints(),      describe_floats(),       describe_vectors(),
      describe_strings(), describe_int_lists(), describe_string_lists(), describe_vector_lists(),
      describe_stacks(),  describe_bags(),      describe_tallies(),      describe_shelves(),
      describe_grids()};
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
    case Sort::Stack:
      return random_stack(dice);
    case Sort::Bag:
      return random_items(dice, Sort::Stack, dice.between(1, 3));
    case Sort::Tally:
      return random_entries(dice, {Value(std::string("b")), Value(std::string("a"))}, Sort::Int);
    case Sort::Shelf:
      return random_entries(dice, {2, 0, 1}, Sort::Stack);
    case Sort::Grid:
      return random_items(dice, Sort::IntList, dice.between(1, 3));
    default:
      return random_items(dice, Sort::Vector, dice.between(1, 3));
  }
}

}  // namespace gsg::property
