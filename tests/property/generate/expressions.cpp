#include "tests/property/generate/expressions.hpp"

#include <algorithm>
#include <optional>
#include <utility>

#include "tests/property/generate/world.hpp"

namespace gsg::property {

ExpressionWriter::ExpressionWriter(Dice& dice, const Outline& outline)
    : dice_(&dice), sorts_(outline.sorts) {
  for (const Sort sort : sorts_) {
    for (const std::string& pattern : describe(sort).expressions) {
      if (can_fill(pattern)) {
        built_in_[static_cast<int>(sort)].push_back(pattern);
      }
    }
  }
  for (const auto& [sort, name] : outline.constants) {
    built_in_[static_cast<int>(sort)].push_back(name);
  }
  for (const Callable& function : outline.functions) {
    if (function.has_effects) {
      effects_.push_back(function);
    } else {
      offer(function.result.value(), function.call);
    }
  }
  if (!outline.creates.empty()) {
    offer_references(outline, *this);
  }
}

std::string ExpressionWriter::expand(std::string_view pattern,
                                     const std::function<std::string(Sort)>& operand) {
  const std::size_t outer_items = items_.size();
  std::optional<Name> item;
  std::string text;
  for (std::size_t i = 0; i < pattern.size(); ++i) {
    if (pattern[i] == '$') {
      text += operand(sort_of_letter(pattern[++i]));
    } else if (pattern[i] == '#') {
      item = {sort_of_letter(pattern[++i]), "e" + std::to_string(outer_items)};
      text += item->text;
    } else {
      if (pattern[i] == ',' && item) {
        items_.push_back(*std::exchange(item, std::nullopt));
      }
      text += pattern[i];
    }
  }
  items_.resize(outer_items);
  return text;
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
  for (const std::vector<Name>* names : {&items_, &locals_}) {
    for (const Name& name : *names) {
      if (name.sort == sort && dice_->percent(depth > 0 ? 15 : 55)) {
        return name.text;
      }
    }
  }
  if (depth >= 0 && !offered.empty() && dice_->percent(35)) {
    return expand(dice_->pick(offered), operand);
  }
  if (depth > 0) {
    return expand(dice_->pick(built_in_[static_cast<int>(sort)]), operand);
  }
  return dice_->percent(70) ? variable(sort) : dice_->pick(describe(sort).literals);
}

Yaml ExpressionWriter::fill(std::string_view pattern) {
  Yaml result(expand(
      pattern, [&](Sort sort) { return expression(sort, dice_->pick({0, 0, 1, 1, 1, 2, 3})); }));
  result.simpler = {expand(pattern, [](Sort sort) { return describe(sort).literals[0]; }),
                    expand(pattern, [](Sort sort) { return describe(sort).literals[1]; }),
                    expand(pattern, [&](Sort sort) { return variable(sort); })};
  return result;
}

Yaml ExpressionWriter::assignment() {
  if (!avoids_effects_ && !effects_.empty() && dice_->percent(30)) {
    const Callable& function = dice_->pick(effects_);
    if (!function.result || dice_->percent(30)) {
      return fill(function.call);
    }
    const bool adds = function.result == Sort::Int && dice_->percent(50);
    return fill(variable(*function.result) + (adds ? " += " : " = ") + function.call);
  }
  Name target{any_sort()};
  target.text = variable(target.sort);
  const bool is_local = avoids_effects_ || (!locals_.empty() && dice_->percent(40));
  if (is_local) {
    target = dice_->pick(locals_);
  }
  std::string chosen;
  while (chosen.empty() || !can_fill(chosen) || (is_local && !chosen.starts_with('@'))) {
    chosen = dice_->pick(describe(target.sort).assignments);
  }
  std::string pattern;
  for (const char letter : chosen) {
    pattern += letter == '@' ? target.text : std::string(1, letter);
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
