#include "compiler/import/scxml/ecmascript.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <limits>
#include <numbers>
#include <optional>
#include <utility>
#include <vector>

#include "compiler/import/scxml/document.hpp"

namespace gsg::compiler::import::scxml {
namespace {

/// One level here can become a few in our expression, which has a limit of its own.
constexpr int deepest_script = 64;

struct InfixOperator {
  std::string_view text;
  int precedence = 0;
};

/// The first match is taken, so `===` must come before `==`, and `<=` before `<`.
constexpr std::array<InfixOperator, 15> infix_operators{{{"||", 1},
                                                         {"&&", 2},
                                                         {"===", 3},
                                                         {"!==", 3},
                                                         {"==", 3},
                                                         {"!=", 3},
                                                         {"<=", 4},
                                                         {">=", 4},
                                                         {"<", 4},
                                                         {">", 4},
                                                         {"+", 5},
                                                         {"-", 5},
                                                         {"*", 6},
                                                         {"/", 6},
                                                         {"%", 6}}};

bool is_decimal_digit(char c) {
  return c >= '0' && c <= '9';
}

bool is_in_identifier(char c) {
  return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_' || c == '$' ||
         is_decimal_digit(c) || static_cast<unsigned char>(c) >= 0x80;
}

class ScriptParser {
 public:
  ScriptParser(std::string_view source, const ScriptNames& names) : rest_(source), names_(&names) {}

  ScriptValue parse() {
    ScriptValue value = conditional();
    accept(";");
    if (!peek().empty()) {
      refuse_rest();
    }
    return value;
  }

 private:
  std::string_view peek() {
    rest_.remove_prefix(std::min(rest_.find_first_not_of(" \t\r\n"), rest_.size()));
    return rest_;
  }

  bool accept(std::string_view text) {
    if (peek().starts_with("++") || rest_.starts_with("--")) {
      throw Refusal{"an expression can't change a variable here; use <assign>"};
    }
    const bool found = rest_.starts_with(text);
    rest_.remove_prefix(found ? text.size() : 0);
    return found;
  }

  void expect(std::string_view text) {
    if (!accept(text)) {
      refuse_rest();
    }
  }

  [[noreturn]] void refuse_rest() {
    if (peek().empty()) {
      throw Refusal{"this expression is not finished"};
    }
    throw Refusal{
        fmt::format("this expression can't be translated from '{}' on; only simple ones "
                    "of numbers, strings and booleans are supported",
                    rest_.substr(0, rest_.find(' ')))};
  }

  /// Runs one of the parsing functions a level further down.
  ScriptValue nested(ScriptValue (ScriptParser::*part)()) {
    if (++depth_ > deepest_script) {
      throw Refusal{fmt::format("this expression is nested more than {} deep", deepest_script)};
    }
    ScriptValue value = (this->*part)();
    --depth_;
    return value;
  }

  ScriptValue conditional() {
    ScriptValue condition = infix(1);
    if (!accept("?")) {
      return condition;
    }
    ScriptValue if_true = nested(&ScriptParser::conditional);
    expect(":");
    ScriptValue if_false = nested(&ScriptParser::conditional);
    return choose(std::move(condition), std::move(if_true), std::move(if_false));
  }

  ScriptValue infix(int lowest) {
    ScriptValue left = prefixed();
    while (true) {
      const auto* const next = std::ranges::find_if(
          infix_operators,
          [&](const InfixOperator& each) { return peek().starts_with(each.text); });
      if (next == infix_operators.end() || next->precedence < lowest) {
        return left;
      }
      accept(next->text);
      ScriptValue right = infix(next->precedence + 1);
      left = apply_infix(next->text, std::move(left), std::move(right));
    }
  }

  ScriptValue prefixed() {
    for (const std::string_view operation : {"!", "-", "+"}) {
      if (accept(operation)) {
        return apply_prefix(operation, nested(&ScriptParser::prefixed));
      }
    }
    if (accept("(")) {
      ScriptValue inner = nested(&ScriptParser::conditional);
      expect(")");
      return inner;
    }
    if (rest_.starts_with('\'') || rest_.starts_with('"')) {
      return string();
    }
    if (rest_.starts_with('.') || (!rest_.empty() && is_decimal_digit(rest_.front()))) {
      return number();
    }
    return named(identifier());
  }

  std::string identifier() {
    const std::string_view text = peek();
    const std::string name(text.begin(), std::ranges::find_if_not(text, is_in_identifier));
    if (name.empty()) {
      refuse_rest();
    }
    rest_.remove_prefix(name.size());
    return name;
  }

  ScriptValue number() {
    const bool is_hexadecimal = accept("0x") || accept("0X");
    // A leading zero would mean octal.
    const bool is_octal =
        !is_hexadecimal && rest_.size() > 1 && rest_[0] == '0' && is_decimal_digit(rest_[1]);
    double value = 0;
    const auto [end, error] =
        std::from_chars(rest_.data(), rest_.data() + rest_.size(), value,
                        is_hexadecimal ? std::chars_format::hex : std::chars_format::general);
    if (error != std::errc() || is_octal || value < 0) {
      refuse_rest();
    }
    rest_.remove_prefix(end - rest_.data());
    return number_literal(value);
  }

  ScriptValue string() {
    const char quote = rest_.front();
    std::string content;
    for (std::size_t at = 1; at < rest_.size(); ++at) {
      if (rest_[at] == quote) {
        rest_.remove_prefix(at + 1);
        return string_literal(std::move(content));
      }
      content += rest_[at] == '\\' && at + 1 < rest_.size() ? unescape(rest_[++at]) : rest_[at];
    }
    throw Refusal{"a string in this expression is never closed"};
  }

  static char unescape(char c) {
    constexpr std::string_view written = "nt\\'\"/";
    constexpr std::string_view meant = "\n\t\\'\"/";
    if (written.find(c) == std::string_view::npos) {
      throw Refusal{R"(only the escapes \n, \t, \\, \' and \" are supported; write the character)"};
    }
    return meant[written.find(c)];
  }

  std::vector<ScriptValue> arguments() {
    expect("(");
    std::vector<ScriptValue> values;
    while (!accept(")")) {
      if (!values.empty()) {
        expect(",");
      }
      values.push_back(nested(&ScriptParser::conditional));
    }
    return values;
  }

  /// Takes `(id)`, if that is what follows and the chart may write it so.
  std::optional<std::string> bare_state_id() {
    const std::size_t end = rest_.find_first_of(")'\"");
    if (!names_->takes_bare_ids || end == std::string_view::npos || rest_[end] != ')') {
      return std::nullopt;
    }
    const std::vector<std::string> words = words_of(rest_.substr(1, end - 1));
    if (words.size() != 1) {
      return std::nullopt;
    }
    rest_.remove_prefix(end + 1);
    return words.front();
  }

  ScriptValue named(const std::string& name) {
    if (name == "true" || name == "false") {
      return boolean_literal(name == "true");
    }
    if (name == "undefined" || name == "NaN") {
      ScriptValue value = blank_value(ScriptType::Number);
      value.is_undefined = name == "undefined";
      value.undefined_when = value.is_undefined ? "true" : "";
      return value;
    }
    if (name == "Infinity") {
      return number_literal(std::numeric_limits<double>::infinity());
    }
    if (name == "typeof") {
      return apply_prefix(name, nested(&ScriptParser::prefixed));
    }
    if (name == "Math" && accept(".")) {
      const std::string member = identifier();
      return member == "PI" ? number_literal(std::numbers::pi) : call_math(member, arguments());
    }
    if (!peek().starts_with('(')) {
      return names_->variable(name);
    }
    if (name != "In") {
      throw Refusal{fmt::format("'{}' can't be called; only In and Math's functions can", name)};
    }
    if (const std::optional<std::string> id = bare_state_id()) {
      return names_->in_state(*id);
    }
    const std::vector<ScriptValue> given = arguments();
    if (given.size() != 1 || given[0].type != ScriptType::String || !given[0].is_literal) {
      throw Refusal{"In takes the id of one state, in quotes"};
    }
    return names_->in_state(given[0].content);
  }

  std::string_view rest_;
  const ScriptNames* names_;
  int depth_ = 0;
};

}  // namespace

ScriptValue translate_expression(std::string_view source, const ScriptNames& names) {
  return ScriptParser(source, names).parse();
}

}  // namespace gsg::compiler::import::scxml
