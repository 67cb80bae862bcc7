#include "compiler/import/yarn/built_ins.hpp"

#include <algorithm>
#include <array>

namespace gsg::compiler::import::yarn {
namespace {

// Adding 0.0 turns a negative zero, which would be shown as -0, into an ordinary one.
constexpr std::array<BuiltIn, 22> built_ins{{
    {"visited", "s", yarn_bool},
    {"visited_count", "s", yarn_number},
    {"has_any_content", "s", yarn_bool},
    {"string", "*", yarn_string},
    {"number", "*", yarn_number},
    {"bool", "*", yarn_bool},
    {"format", "s*", yarn_string},
    {"round_places", "nn", yarn_number},
    {"decimal", "n", yarn_number},
    {"format_invariant", "n", yarn_string, "string($a)"},
    {"random", "", yarn_number, "random()"},
    {"random_range", "nn", yarn_number, "float(random_int(int($a), int($b) + 1))"},
    {"random_range_float", "nn", yarn_number, "random_float($a, $b)"},
    {"dice", "n", yarn_number, "float(random_int(1, int($a) + 1))"},
    {"min", "nn", yarn_number, "min($a, $b)"},
    {"max", "nn", yarn_number, "max($a, $b)"},
    {"round", "n", yarn_number, "round($a) + 0.0"},
    {"floor", "n", yarn_number, "floor($a)"},
    {"ceil", "n", yarn_number, "ceil($a) + 0.0"},
    {"inc", "n", yarn_number, "floor($a) + 1.0"},
    {"dec", "n", yarn_number, "ceil($a) - 1.0"},
    {"int", "n", yarn_number, "trunc($a) + 0.0"},
}};

}  // namespace

const BuiltIn* find_built_in(std::string_view name) {
  const auto* const found = std::ranges::find(built_ins, name, &BuiltIn::name);
  return found == built_ins.end() ? nullptr : found;
}

// Games often have an `abs`, a `sign` or a `pow` of their own, which would hide ours. So these do
// without them.
std::string_view supporting_functions() {
  return R"yaml(
show_bool:
  inputs: {value: bool}
  result: select(value, 'True', 'False')
read_bool:
  inputs: {words: string}
  result: contains(list('true', 'True', 'TRUE'), trim(words))
remainder:
  inputs: {a: float, b: float}
  result: select(a < 0, -1, 1) * (max(a, -a) % max(b, -b)) + 0.0
decimal:
  inputs: {value: float}
  result: max(value, -value) % 1
round_places:
  inputs: {value: float, places: float}
  locals: {scale: {type: double, default: 1}}
  steps: {for: "place in 0..int(min(places, 15))", do: scale *= 10}
  result: float(round(value * scale) / scale) + 0.0
read_number:
  doc: Gives nan for anything but a decimal number.
  inputs: {words: string}
  locals: {digits: {type: double}, scale: {type: double, default: 1}, seen: 0, points: 0}
  steps:
    - id: each
      for: sign in split(trim(words), '')
      do:
        type: Branch
        Cases:
          - Condition: contains('0123456789', sign)
            Output:
              - digits = digits * 10 + index_of('0123456789', sign)
              - scale *= select(points > 0, 10, 1)
              - seen += 1
          - {Condition: sign == '.', Output: points += 1}
          - {Condition: sign == '-' and each.Index == 0, Output: scale = -1}
          - {Condition: sign != '+' or each.Index > 0, Output: points = 2}
  result: select(seen > 0 and points < 2, float(digits / scale), float(nan))
)yaml";
}

}  // namespace gsg::compiler::import::yarn
