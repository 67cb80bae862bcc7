#include "compiler/import/yarn/read_expression.hpp"

#include <fmt/format.h>

#include <array>
#include <charconv>
#include <limits>
#include <string_view>
#include <utility>

namespace gsg::compiler::import::yarn {
namespace {

/// Translating may wrap each level in two more, and our own parser allows 256.
constexpr int deepest_expression = 64;

struct Spelling {
  std::string_view written;
  std::string_view ours;
  /// Higher binds more tightly. In Yarn, `and`, `or` and `xor` bind alike.
  int level;
};

constexpr int tightest_level = 4;

/// A sign comes before those that it starts with.
constexpr std::array<Spelling, 24> binary_operators{{
    {"&&", "and", 0},  {"and", "and", 0}, {"||", "or", 0},  {"or", "or", 0}, {"^", "xor", 0},
    {"xor", "xor", 0}, {"==", "==", 1},   {"is", "==", 1},  {"eq", "==", 1}, {"!=", "!=", 1},
    {"neq", "!=", 1},  {"<=", "<=", 2},   {"lte", "<=", 2}, {">=", ">=", 2}, {"gte", ">=", 2},
    {"<", "<", 2},     {"lt", "<", 2},    {">", ">", 2},    {"gt", ">", 2},  {"+", "+", 3},
    {"-", "-", 3},     {"*", "*", 4},     {"/", "/", 4},    {"%", "%", 4},
}};

class ExpressionReader {
 public:
  ExpressionReader(Scanner& scanner, std::vector<Term>& terms) : in_(scanner), terms_(terms) {}

  TermId binary(int level = 0) {
    in_.skip_blanks();
    const std::size_t start = in_.offset();
    const auto operand = [&] { return level == tightest_level ? unary() : binary(level + 1); };
    TermId left = operand();
    while (const Spelling* found = take_operator(level)) {
      const TermId right = operand();
      left = add(
          {.kind = TermKind::Operator, .text = std::string(found->ours), .operands = {left, right}},
          start);
    }
    return left;
  }

 private:
  const Spelling* take_operator(int level) {
    if (in_.sees(">>") || in_.sees("//")) {
      return nullptr;
    }
    for (const Spelling& spelling : binary_operators) {
      const bool is_word = is_name_character(spelling.written.front());
      if (spelling.level == level &&
          (is_word ? in_.take_word(spelling.written) : in_.take(spelling.written))) {
        return &spelling;
      }
    }
    return nullptr;
  }

  TermId add(Term term, std::size_t start) {
    term.span = in_.since(start);
    return add_term(terms_, std::move(term));
  }

  TermId unary() {
    if (++depth_ > deepest_expression) {
      in_.fail(fmt::format("this expression is nested more than {} deep", deepest_expression));
    }
    in_.skip_blanks();
    const std::size_t start = in_.offset();
    TermId result = none;
    if (in_.take("-")) {
      result = add({.kind = TermKind::Operator, .text = "-", .operands = {unary()}}, start);
    } else if (in_.take("!") || in_.take_word("not")) {
      result = add({.kind = TermKind::Operator, .text = "not", .operands = {unary()}}, start);
    } else if (in_.take("(")) {
      result = binary();
      in_.expect(")", "to close the bracket");
    } else {
      result = add(value(), start);
    }
    --depth_;
    return result;
  }

  Term value() {
    if (is_digit(in_.peek())) {
      return number();
    }
    if (in_.take("\"")) {
      return string();
    }
    if (in_.peek() == '$') {
      return {.kind = TermKind::Variable, .text = read_variable_name(in_).text};
    }
    const Written name = in_.peek() == '.' ? Written{} : in_.expect_name("a value");
    if (name.text == "true" || name.text == "false") {
      return {.kind = TermKind::Bool, .number = name.text == "true" ? 1.0 : 0.0};
    }
    if (in_.take(".")) {
      return {.kind = TermKind::Case,
              .text = in_.expect_name("the name of a case").text,
              .owner = name.text};
    }
    if (in_.take("(")) {
      return call(name.text);
    }
    throw SyntaxError{name.span, name.text == "null"
                                     ? "Yarn has no null; every variable has a value of its type"
                                     : fmt::format("'{0}' is no value; write ${0} for a variable, "
                                                   "\"{0}\" for a string or {0}() for a function",
                                                   name.text)};
  }

  Term number() {
    const std::string_view rest = in_.rest();
    Term term{.kind = TermKind::Number};
    const auto [end, error] = std::from_chars(rest.data(), rest.data() + rest.size(), term.number,
                                              std::chars_format::fixed);
    if (error != std::errc() || term.number > std::numeric_limits<float>::max()) {
      in_.fail("this number is out of range");
    }
    in_.advance(static_cast<std::size_t>(end - rest.data()));
    return term;
  }

  Term string() {
    Term term{.kind = TermKind::String};
    for (; in_.peek() != '"'; in_.advance()) {
      if (in_.is_at_end()) {
        in_.fail("expected '\"' to end the string");
      }
      if (in_.peek() == '\\' && (in_.peek(1) == '"' || in_.peek(1) == '\\')) {
        in_.advance();
      }
      term.text += in_.peek();
    }
    in_.advance();
    return term;
  }

  Term call(const std::string& name) {
    Term term{.kind = TermKind::Call, .text = name};
    if (in_.take(")")) {
      return term;
    }
    term.operands.push_back(binary());
    while (in_.take(",")) {
      term.operands.push_back(binary());
    }
    in_.expect(")", "after the arguments");
    return term;
  }

  Scanner& in_;
  std::vector<Term>& terms_;
  int depth_ = 0;
};

}  // namespace

TermId read_expression(Scanner& scanner, std::vector<Term>& terms) {
  return ExpressionReader(scanner, terms).binary();
}

Written read_variable_name(Scanner& scanner) {
  if (!scanner.sees("$") || !is_name_character(scanner.peek(1)) || is_digit(scanner.peek(1))) {
    scanner.fail("expected a variable, such as $gold");
  }
  const std::size_t start = scanner.offset();
  scanner.advance();
  std::string name = scanner.take_name().text;
  return {std::move(name), scanner.since(start)};
}

TermId add_term(std::vector<Term>& terms, Term term) {
  const auto id = static_cast<TermId>(terms.size());
  term.first = term.operands.empty() ? id : terms[term.operands.front()].first;
  terms.push_back(std::move(term));
  return id;
}

}  // namespace gsg::compiler::import::yarn
