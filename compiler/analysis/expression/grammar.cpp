#include "compiler/analysis/expression/grammar.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <utility>

#include "compiler/analysis/expression/codes.hpp"
#include "compiler/analysis/expression/operators.hpp"
#include "compiler/base/limits.hpp"

namespace gsg::compiler::expression {
namespace {

/// What to write instead of the symbols of other languages.
constexpr std::array<std::pair<std::string_view, std::string_view>, 12> foreign_symbols{{
    {"=", "to compare, write '=='"},
    {"**", "for a power, write pow(a, b)"},
    {"^", "write pow(a, b) or bit_xor(a, b)"},
    {"&", "write 'and', or bit_and(a, b)"},
    {"|", "write 'or', or bit_or(a, b)"},
    {"~", "write '!=', or bit_not(a)"},
    {"<<", "write shift_left(a, b)"},
    {">>", "write shift_right(a, b)"},
    {"?", "to choose a value, write select(condition, a, b)"},
    {";", "write each step as its own item of a list"},
    {"{", "only an input of type string or text has {holes}, and a struct is Name(field = 1)"},
    {":", "a named argument is written 'name = value', and a let takes its value's type"},
}};

Span span_from_to(Span first, Span last) {
  return {first.file, first.offset, last.offset + last.length - first.offset};
}

}  // namespace

TermId Grammar::whole_expression() {
  seek(0);
  const TermId root = expression();
  return root != none && expect_end() ? root : none;
}

void Grammar::assignment(ParsedAssignment& assignment) {
  seek(0);
  assignment.target = postfixed();
  if (assignment.target == none) {
    return;
  }
  const std::string symbol = token_.kind == TokenKind::Symbol ? token_.text : "";
  const BinaryOperator* compound =
      symbol.ends_with('=') ? find_operator(symbol.substr(0, symbol.size() - 1)) : nullptr;
  if (compound != nullptr && compound->tightness >= Sum) {
    assignment.operation = compound->function;
  } else if (symbol != "=") {
    unexpected("'=', '+=', '-=', '*=' or '/='");
    return;
  }
  assignment.operation_span = advance();
  assignment.value = expression();
  if (assignment.value != none) {
    expect_end();
  }
}

TermId Grammar::value_of_let() {
  seek(0);
  advance();
  advance();
  const TermId value = expect("=") ? expression() : none;
  return value != none && expect_end() ? value : none;
}

TermId Grammar::expression(int loosest) {
  if (depth_ > limits::expression_depth) {
    return fail(codes::too_deep, token_.offset, token_.length,
                fmt::format("this expression is nested more than {} deep; move a part of it into "
                            "a data node",
                            limits::expression_depth));
  }
  ++depth_;
  const TermId result = binary_chain(loosest);
  --depth_;
  return result;
}

TermId Grammar::binary_chain(int loosest) {
  TermId left = prefixed();
  bool has_compared = false;
  while (left != none && token_.kind == TokenKind::Symbol) {
    const BinaryOperator* next = find_operator(token_.text);
    if (next == nullptr || next->tightness < loosest) {
      break;
    }
    if (std::exchange(has_compared, next->tightness == Comparison) && has_compared) {
      return fail(codes::syntax, token_.offset, token_.length,
                  "comparisons don't chain; write 'a < b and b < c'");
    }
    const Span head = advance();
    const TermId right = expression(next->tightness + 1);
    left = right == none ? none : add_operator(next->function, head, {left, right});
  }
  return left;
}

TermId Grammar::prefixed() {
  if (token_.is("+")) {
    advance();
    return expression(Sign);
  }
  const bool is_not = token_.is("not");
  if (!is_not && !token_.is("-")) {
    return postfixed();
  }
  const Span head = advance();
  const TermId operand = expression(is_not ? Not : Sign);
  if (operand == none) {
    return none;
  }
  Term& term = (*terms_)[operand];
  if (is_not || (term.kind != TermKind::Int && term.kind != TermKind::Real)) {
    return add_operator(is_not ? "not" : "negate", head, {operand});
  }
  // A negative number is one literal, or the lowest int could not be written. No int is -0.
  term.number = term.kind == TermKind::Int ? 0 - term.number : -term.number;
  term.head = term.span = span_from_to(head, term.span);
  return operand;
}

TermId Grammar::postfixed() {
  TermId whole = primary();
  while (whole != none && (token_.is(".") || token_.is("["))) {
    const bool is_index = token_.is("[");
    const Span head = advance();
    if (is_index) {
      const TermId index = expression();
      whole = index != none && expect("]") ? add_operator("item", head, {whole, index}) : none;
    } else if (token_.kind == TokenKind::Name) {
      const TermId owner = std::exchange(whole, add_token(TermKind::Member));
      terms_->back().operands = {owner};
      terms_->back().span = span_from_to((*terms_)[owner].span, previous_);
    } else {
      return unexpected("the name of a port or component");
    }
  }
  return whole;
}

TermId Grammar::primary() {
  switch (token_.kind) {
    case TokenKind::Int:
      return add_token(TermKind::Int);
    case TokenKind::Real:
      return add_token(TermKind::Real);
    case TokenKind::String:
      return add_token(TermKind::String);
    case TokenKind::Name:
      return name_or_call();
    default:
      break;
  }
  if (token_.is("true") || token_.is("false")) {
    token_.number = token_.is("true") ? 1 : 0;
    return add_token(TermKind::Bool);
  }
  if (token_.is("[")) {
    return finish_sequence({.kind = TermKind::List, .head = advance()}, "]");
  }
  if (token_.is("{") && scan_token(scalar_->text, token_.end()).is("}")) {
    return finish_sequence({.kind = TermKind::Mapping, .head = advance()}, "}");
  }
  if (!token_.is("(")) {
    return unexpected("a value");
  }
  const Span opening = advance();
  const TermId inner = expression();
  if (inner == none || !expect(")")) {
    return none;
  }
  (*terms_)[inner].span = span_from_to(opening, previous_);
  return inner;
}

TermId Grammar::name_or_call() {
  Term term{.kind = TermKind::Name, .text = token_.text};
  term.span = term.head = advance();
  if (!token_.is("(")) {
    return add(std::move(term));
  }
  if (term.text == "in_state") {
    return state_test(term.head);
  }
  advance();
  term.kind = TermKind::Call;
  return finish_sequence(std::move(term), ")");
}

/// An expression, `name = expression` or `name in expression`.
TermId Grammar::call_argument() {
  const Token next =
      token_.kind == TokenKind::Name ? scan_token(scalar_->text, token_.end()) : Token();
  const bool binds = next.kind == TokenKind::Name && next.text == "in";
  if (!binds && !next.is("=")) {
    return expression();
  }
  Term term{.kind = binds ? TermKind::Binding : TermKind::Named, .text = token_.text};
  term.head = advance();
  advance();
  term.operands = {expression()};
  term.span = span_from_to(term.head, previous_);
  return error_ ? none : add(std::move(term));
}

/// A path is not made of tokens, since a state's name may be anything.
TermId Grammar::state_test(Span head) {
  const std::string& text = scalar_->text;
  seek(token_.end());
  Term term{.kind = TermKind::InState, .text = token_.text};
  const std::size_t start = token_.offset;
  const bool is_quoted = token_.kind == TokenKind::String || text[start] == '`';
  std::size_t end = token_.end();
  if (!is_quoted || !scan_token(text, end).is(")")) {
    const std::size_t closing = std::min(text.find(')', start), text.size());
    if (closing == start) {
      return unexpected("the path of a state");
    }
    end = text.find_last_not_of(" \t\r\n", closing - 1) + 1;
    term.text = text.substr(start, end - start);
    std::erase(term.text, '`');
  }
  term.head = locate(start, end - start);
  seek(end);
  if (!expect(")")) {
    return none;
  }
  term.span = span_from_to(head, previous_);
  return add(std::move(term));
}

TermId Grammar::finish_sequence(Term term, std::string_view closer) {
  while (!token_.is(closer)) {
    term.operands.push_back(term.kind == TermKind::Call ? call_argument() : expression());
    if (error_) {
      return none;
    }
    if (token_.is(",")) {
      advance();
    } else if (!token_.is(closer)) {
      return unexpected(fmt::format("',' or '{}'", closer));
    }
  }
  term.span = span_from_to(term.head, advance());
  return add(std::move(term));
}

TermId Grammar::add(Term term) {
  terms_->push_back(std::move(term));
  return static_cast<TermId>(terms_->size() - 1);
}

TermId Grammar::add_token(TermKind kind) {
  Term term{.kind = kind, .text = token_.text, .number = token_.number};
  term.span = term.head = advance();
  return add(std::move(term));
}

TermId Grammar::add_operator(std::string_view function, Span head, std::vector<TermId> operands) {
  const Span start = operands.size() == 1 ? head : (*terms_)[operands.front()].span;
  return add({.kind = TermKind::Operator,
              .text = std::string(function),
              .operands = std::move(operands),
              .span = span_from_to(start, previous_),
              .head = head});
}

void Grammar::seek(std::size_t offset) {
  token_ = scan_token(scalar_->text, offset);
}

Span Grammar::advance() {
  previous_ = locate(token_.offset, token_.length);
  seek(token_.end());
  return previous_;
}

bool Grammar::expect(std::string_view symbol) {
  if (!token_.is(symbol)) {
    unexpected(fmt::format("'{}'", symbol));
    return false;
  }
  advance();
  return true;
}

bool Grammar::expect_end() {
  if (token_.kind != TokenKind::End) {
    unexpected("an operator");
  }
  return !error_;
}

TermId Grammar::unexpected(std::string_view wanted) {
  if (token_.kind == TokenKind::Error) {
    return fail(codes::syntax, token_.offset, token_.length, token_.text);
  }
  if (token_.kind == TokenKind::End) {
    const bool is_cut = !scalar_->quoted && wanted.starts_with("','");
    return fail(codes::syntax, token_.offset, 0,
                fmt::format("expected {}, but the expression ends here{}", wanted,
                            is_cut ? "; if YAML split it at a comma, quote this value" : ""));
  }
  std::string message = fmt::format("expected {}, but found '{}'", wanted,
                                    scalar_->text.substr(token_.offset, token_.length));
  for (const auto& [symbol, advice] : foreign_symbols) {
    if (token_.is(symbol)) {
      message += fmt::format("; {}", advice);
    }
  }
  const std::string_view text = scalar_->text;
  if (token_.kind == TokenKind::Name && token_.text == "in") {
    message += "; to test for an item or a key, write contains(xs, x)";
  } else if (token_.kind == TokenKind::Name && token_.text == "for") {
    message += "; a loop names its item first, as in sum(x in xs, x * x)";
  } else if (text.starts_with("var ") || text.starts_with("local ")) {
    message += "; for a local, write 'let name = value'";
  } else if (token_.kind == TokenKind::Name) {
    message += "; a string goes in quotes, and a name with spaces in backticks";
  }
  return fail(codes::syntax, token_.offset, token_.length, std::move(message));
}

TermId Grammar::fail(Code code, std::size_t offset, std::size_t length, std::string message) {
  error_ = {code, span_within(*sources_, *scalar_, offset, length), std::move(message)};
  return none;
}

/// Finding a place in a folded or escaped scalar walks it from its start. In a very long one that
/// would take quadratic time, so there each term stands for the whole.
Span Grammar::locate(std::size_t offset, std::size_t length) const {
  constexpr std::size_t longest_walk = 4096;
  const std::size_t size = scalar_->text.size();
  const bool is_verbatim = scalar_->span.length == size + (scalar_->quoted ? 2 : 0);
  if (size > longest_walk && !is_verbatim) {
    return scalar_->span;
  }
  return span_within(*sources_, *scalar_, offset, length);
}

}  // namespace gsg::compiler::expression
