#include "tests/property/generate/expressions.hpp"

#include <utility>

namespace gsg::property {
namespace {

const std::vector<std::string>& built_in_patterns(Sort sort) {
  static const std::array<std::vector<std::string>, 3> patterns{{
      {"($i < $i)",  "($i <= $i)", "($i == $i)",  "($i != $i)",    "($i > $i)",
       "($i >= $i)", "($f < $f)",  "($f >= $f)",  "($f > $i)",     "($f <= $f)",
       "($f == $f)", "($f != $f)", "($b and $b)", "($b or $b)",    "($b or $b)",
       "(not $b)",   "(not $b)",   "($b == $b)",  "($i % 2 == 0)", "select($b, $b, $b)"},
      {"($i + $i)", "($i + 1)", "($i - $i)", "($i * $i)", "(-$i)", "($i % 3)", "($i // 2)",
       "($i % -4)", "($i // -3)", "min($i, $i)", "max($i, $i)", "abs($i)", "int($f)", "($i + $b)",
       "select($b, $i, $i)"},
      {"($f + $f)", "($f - $f)", "($f * $f)", "($f * $i)", "($f / $f)", "($i / 4)", "(-$f)",
       "($f * $f + $f)", "min($f, $f)", "max($f, $f)", "abs($f)", "floor($f)", "sqrt(abs($f))",
       "select($b, $f, $f)"},
  }};
  return patterns[static_cast<int>(sort)];
}

}  // namespace

void ExpressionWriter::offer(Sort sort, std::string pattern) {
  offered_[static_cast<int>(sort)].push_back(std::move(pattern));
}

std::string ExpressionWriter::literal(Sort sort) {
  switch (sort) {
    case Sort::Bool:
      return dice_->pick({"true", "true", "false"});
    case Sort::Int:
      return dice_->pick({"0", "1", "1", "2", "2", "3", "5", "(-1)", "(-2)", "2147483647"});
    default:
      return dice_->pick({"0.0", "1.0", "0.5", "2.0", "0.25", "1.5", "(-1.0)", "(-0.75)"});
  }
}

std::string ExpressionWriter::variable(Sort sort) {
  return variables_by_sort[static_cast<int>(sort)][dice_->below(3)];
}

std::string ExpressionWriter::expression(Sort sort, int depth) {
  const std::vector<std::string>& offered = offered_[static_cast<int>(sort)];
  std::string pattern;
  if (depth >= 0 && !offered.empty() && dice_->percent(35)) {
    pattern = dice_->pick(offered);
  } else if (depth > 0) {
    pattern = dice_->pick(built_in_patterns(sort));
  } else {
    return dice_->percent(70) ? variable(sort) : literal(sort);
  }
  std::string text;
  for (std::size_t i = 0; i < pattern.size(); ++i) {
    if (pattern[i] == '$') {
      const auto operand = static_cast<Sort>(std::string_view("bif").find(pattern[++i]));
      text += expression(operand, depth - dice_->between(1, 2));
    } else {
      text += pattern[i];
    }
  }
  return text;
}

Yaml ExpressionWriter::fill_around(std::string_view frame, Sort sort) {
  const auto framed = [&](const std::string& text) {
    return std::string(frame).replace(frame.find('$'), 1, text);
  };
  Yaml result(framed(expression(sort, dice_->pick({0, 0, 1, 1, 1, 2, 3}))));
  result.simpler = {framed(sort == Sort::Bool ? "true" : "1"),
                    framed(sort == Sort::Bool ? "false" : "0"), framed(variable(sort))};
  return result;
}

Yaml ExpressionWriter::assignment() {
  const Sort sort = any_sort();
  const std::string target = variable(sort);
  const char* sign = sort == Sort::Bool ? " = $" : dice_->pick({" = $", " += $", " += $", " -= $"});
  return fill_around(target + sign, sort);
}

Yaml ExpressionWriter::duration() {
  if (dice_->percent(10)) {
    Yaml computed = fill_around("($ % 4) / 4", Sort::Int);
    computed.simpler = {"0.25", "0.5", "0"};
    return computed;
  }
  return dice_->pick({"0", "0.1", "0.125", "0.25", "0.25", "0.25", "0.3", "0.5", "0.5", "1"});
}

}  // namespace gsg::property
