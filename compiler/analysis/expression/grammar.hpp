#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "compiler/analysis/expression/syntax.hpp"
#include "compiler/analysis/expression/tokens.hpp"

namespace gsg::compiler::expression {

struct SyntaxError {
  Code code;
  Span span;
  std::string message;
};

/// Parses the text of one scalar, adding to `terms`. After an error it gives `none`, and keeps the
/// error for the caller, who may have another way to read the text.
class Grammar {
 public:
  Grammar(const Sources& sources, const Tree& scalar, std::vector<Term>& terms)
      : sources_(&sources), scalar_(&scalar), terms_(&terms) {}

  TermId whole_expression();
  TermId text_with_holes();
  /// Fills in all but `assignment.parsed`.
  void assignment(ParsedAssignment& assignment);
  /// Parses what follows `let name =`.
  TermId value_of_let();

  const std::optional<SyntaxError>& error() const { return error_; }

 private:
  TermId expression(int loosest = 0);
  TermId binary_chain(int loosest);
  TermId prefixed();
  TermId postfixed();
  TermId primary();
  TermId name_or_call();
  TermId call_argument();
  TermId state_test(Span head);
  /// Reads expressions and commas, and then `closer`.
  TermId finish_sequence(Term term, std::string_view closer);

  // text_grammar.cpp. These move `offset` past what they read.
  /// What a wording is a case of. A select within a plural counts as the plural.
  enum class Within : std::uint8_t { Nothing, Select, Plural };
  TermId wording(std::size_t& offset, Within within);
  TermId hole(std::size_t& offset, Within within);
  TermId choice(TermId value, std::size_t& offset, Within within);
  TermId choice_case(std::size_t& offset, Within within);

  TermId add(Term term);
  TermId add_token(TermKind kind);
  TermId add_operator(std::string_view function, Span head, std::vector<TermId> operands);
  void seek(std::size_t offset);
  /// Gives the span of the token that it leaves behind.
  Span advance();
  bool expect(std::string_view symbol);
  bool expect_end();
  TermId unexpected(std::string_view wanted);
  TermId fail(Code code, std::size_t offset, std::size_t length, std::string message);
  Span locate(std::size_t offset, std::size_t length) const;

  const Sources* sources_;
  const Tree* scalar_;
  std::vector<Term>* terms_;
  Token token_;
  Span previous_;
  std::size_t depth_ = 0;
  std::optional<SyntaxError> error_;
};

}  // namespace gsg::compiler::expression
