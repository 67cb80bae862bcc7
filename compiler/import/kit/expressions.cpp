#include "compiler/import/kit/expressions.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "compiler/analysis/expression/tokens.hpp"

namespace gsg::compiler::import {
namespace {

constexpr std::string_view name_characters =
    "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_0123456789";

std::string_view hole_at(std::string_view pattern, std::size_t dollar) {
  pattern.remove_prefix(dollar + 1);
  return pattern.substr(0, pattern.find_first_not_of(name_characters));
}

bool is_whole_argument(std::string_view before, std::string_view after) {
  return (before.empty() || before.ends_with('(') || before.ends_with(", ")) &&
         (after.empty() || after.starts_with(')') || after.starts_with(','));
}

/// Gives the text, in parentheses if it binds more loosely than `needed`.
std::string as_operand(ExpressionText operand, int needed) {
  return operand.tightness < needed ? '(' + operand.text + ')' : std::move(operand.text);
}

/// Finds the loosest operator that is outside all parentheses.
Tightness tightness_of_pattern(std::string_view pattern) {
  Tightness loosest =
      pattern.find_first_of("($") == std::string_view::npos ? Tightness::Atom : Tightness::Postfix;
  for (std::ptrdiff_t depth = 0; !pattern.empty();) {
    const std::string_view word = pattern.substr(0, pattern.find(' '));
    if (const auto* binary = expression::find_operator(word); depth == 0 && binary != nullptr) {
      loosest = std::min(loosest, binary->tightness);
    } else if (depth == 0 && (word == "not" || word.starts_with('-'))) {
      loosest = std::min(loosest, word == "not" ? Tightness::Not : Tightness::Sign);
    }
    depth += std::ranges::count(word, '(') - std::ranges::count(word, ')');
    pattern.remove_prefix(std::min(pattern.size(), word.size() + 1));
  }
  return loosest;
}

std::string between_marks(char mark, std::string_view text) {
  std::string result(1, mark);
  for (const char c : text) {
    if (c == mark || c == '\\') {
      result += '\\';
    }
    result += c;
  }
  return result + mark;
}

}  // namespace

ExpressionText infix(ExpressionText left, std::string_view symbol, ExpressionText right) {
  const Tightness own = expression::find_operator(symbol)->tightness;
  // Operators group from the left, except that comparisons don't chain.
  std::string text = as_operand(std::move(left), own == Tightness::Comparison ? own + 1 : own);
  text += fmt::format(" {} {}", symbol, as_operand(std::move(right), own + 1));
  return {std::move(text), own};
}

ExpressionText prefix(std::string_view symbol, ExpressionText operand) {
  const std::string text = as_operand(std::move(operand), Tightness::Postfix);
  return symbol == "not" ? ExpressionText{"not " + text, Tightness::Not}
                         : ExpressionText{'-' + text, Tightness::Sign};
}

ExpressionText call_of(std::string_view function, const std::vector<std::string>& arguments) {
  return {fmt::format("{}({})", function, fmt::join(arguments, ", ")), Tightness::Postfix};
}

ExpressionText fill_pattern(
    std::string_view pattern,
    const std::function<const ExpressionText&(std::string_view name)>& operand_named) {
  ExpressionText result{"", tightness_of_pattern(pattern)};
  std::size_t done = 0;
  for (std::size_t at = pattern.find('$'); at != std::string_view::npos;
       at = pattern.find('$', done)) {
    const std::string_view name = hole_at(pattern, at);
    const ExpressionText& operand = operand_named(name);
    if (name.size() + 1 == pattern.size()) {
      return operand;
    }
    result.text += pattern.substr(done, at - done);
    done = at + 1 + name.size();
    const bool stands_alone = is_whole_argument(pattern.substr(0, at), pattern.substr(done));
    result.text += stands_alone ? operand.text : as_operand(operand, Tightness::Postfix);
  }
  result.text += pattern.substr(done);
  return result;
}

std::size_t count_uses(std::string_view pattern, std::string_view name) {
  std::size_t count = 0;
  for (std::size_t at = 0; at < pattern.size(); ++at) {
    count += pattern[at] == '$' && hole_at(pattern, at) == name ? 1 : 0;
  }
  return count;
}

std::string float_literal(double value) {
  if (std::isnan(value)) {
    return "nan";
  }
  const std::string digits = fmt::format("{}", value);
  return digits.find_first_of(".en") == std::string::npos ? digits + ".0" : digits;
}

std::string name_in_expression(std::string_view name) {
  const expression::Token token = expression::scan_token(name, 0);
  const bool is_identifier = token.kind == expression::TokenKind::Name && token.text == name;
  return is_identifier ? std::string(name) : between_marks('`', name);
}

std::string string_in_expression(std::string_view text) {
  return between_marks('\'', text);
}

std::string without_holes(std::string_view text) {
  std::string result;
  for (const char c : text) {
    result.append(c == '{' || c == '}' ? 2 : 1, c);
  }
  return result;
}

std::string UniqueNames::claim(const std::string& wanted) {
  std::string name = wanted;
  while (!taken_.emplace(name, 1).second) {
    name = fmt::format("{}_{}", wanted, ++taken_[wanted]);
  }
  return name;
}

std::string identifier_from(std::string_view text) {
  constexpr std::size_t longest = 40;
  std::string name;
  for (const char c : text.substr(0, longest)) {
    if (name_characters.find(c) != std::string_view::npos) {
      name += c;
    } else if (!name.ends_with('_')) {
      name += '_';
    }
  }
  return !name.empty() && name_in_expression(name) == name ? name : '_' + name;
}

}  // namespace gsg::compiler::import
