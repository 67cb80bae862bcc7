#include "tests/property/generate/expressions.hpp"

#include <algorithm>
#include <functional>
#include <utility>

namespace gsg::property {
namespace {

std::string replace_operands(std::string_view pattern,
                             const std::function<std::string(Sort)>& operand) {
  std::string text;
  for (std::size_t i = 0; i < pattern.size(); ++i) {
    if (pattern[i] == '$') {
      text += operand(sort_of_letter(pattern[++i]));
    } else {
      text += pattern[i];
    }
  }
  return text;
}

}  // namespace

ExpressionWriter::ExpressionWriter(Dice& dice, std::vector<Sort> sorts)
    : dice_(&dice), sorts_(std::move(sorts)) {
  for (const Sort sort : sorts_) {
    for (const std::string& pattern : describe(sort).expressions) {
      if (can_fill(pattern)) {
        built_in_[static_cast<int>(sort)].push_back(pattern);
      }
    }
  }
}

bool ExpressionWriter::can_fill(std::string_view pattern) const {
  for (std::size_t i = 0; i < pattern.size(); ++i) {
    if (pattern[i] == '$' && std::ranges::count(sorts_, sort_of_letter(pattern[i + 1])) == 0) {
      return false;
    }
  }
  return true;
}

void ExpressionWriter::offer(Sort sort, std::string pattern) {
  offered_[static_cast<int>(sort)].push_back(std::move(pattern));
}

void ExpressionWriter::take_risks() {
  for (const Sort sort : sorts_) {
    for (const std::string& pattern : describe(sort).risky_expressions) {
      if (can_fill(pattern)) {
        built_in_[static_cast<int>(sort)].push_back(pattern);
      }
    }
  }
}

std::string ExpressionWriter::variable(Sort sort) {
  return dice_->pick(describe(sort).variables).first;
}

std::string ExpressionWriter::expression(Sort sort, int depth) {
  const std::vector<std::string>& offered = offered_[static_cast<int>(sort)];
  const auto operand = [&](Sort inner) { return expression(inner, depth - dice_->between(1, 2)); };
  if (depth >= 0 && !offered.empty() && dice_->percent(35)) {
    return replace_operands(dice_->pick(offered), operand);
  }
  if (depth > 0) {
    return replace_operands(dice_->pick(built_in_[static_cast<int>(sort)]), operand);
  }
  return dice_->percent(70) ? variable(sort) : dice_->pick(describe(sort).literals);
}

Yaml ExpressionWriter::fill(std::string_view pattern) {
  Yaml result(replace_operands(
      pattern, [&](Sort sort) { return expression(sort, dice_->pick({0, 0, 1, 1, 1, 2, 3})); }));
  result.simpler = {replace_operands(pattern, [](Sort sort) { return describe(sort).literals[0]; }),
                    replace_operands(pattern, [](Sort sort) { return describe(sort).literals[1]; }),
                    replace_operands(pattern, [&](Sort sort) { return variable(sort); })};
  return result;
}

Yaml ExpressionWriter::assignment() {
  const Sort sort = any_sort();
  const std::string target = variable(sort);
  std::string pattern;
  for (const char letter : dice_->pick(describe(sort).assignments)) {
    pattern += letter == '@' ? target : std::string(1, letter);
  }
  return fill(pattern);
}

Yaml ExpressionWriter::duration() {
  if (dice_->percent(10)) {
    Yaml computed = fill("($i % 4) / 4");
    computed.simpler = {"0.25", "0.5", "0"};
    return computed;
  }
  return dice_->pick({"0", "0.1", "0.125", "0.25", "0.25", "0.25", "0.3", "0.5", "0.5", "1"});
}

}  // namespace gsg::property
