#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <sstream>
#include <string>
#include <utility>
#include <vector>

#include "compiler/analysis/expression/syntax.hpp"
#include "compiler/base/limits.hpp"

namespace gsg::compiler::expression {
namespace {

using testing::StartsWith;

/// A term and its operands, as `(add a 1)`.
std::string show(const std::vector<Term>& terms, TermId id) {
  const Term& term = terms[id];
  std::ostringstream shown;
  shown.precision(12);
  if (term.kind == TermKind::Int || term.kind == TermKind::Real) {
    shown << term.number << (term.kind == TermKind::Real ? "f" : "");
  } else if (term.kind == TermKind::String) {
    shown << "'" << term.text << "'";
  } else if (term.kind == TermKind::Name || term.kind == TermKind::Bool) {
    shown << term.text;
  } else {
    shown << "(" << (term.kind == TermKind::Member ? "." : "") << term.text;
    for (const TermId operand : term.operands) {
      shown << " " << show(terms, operand);
    }
    shown << ")";
  }
  return shown.str();
}

/// A file that is one unquoted scalar, so that columns count from the start of the text.
class Written {
 public:
  explicit Written(const std::string& text) {
    const std::uint32_t file = sources_.add_built_in("input", text);
    scalar_ = {Tree::Kind::Scalar, false, {file, 0, static_cast<std::uint32_t>(text.size())}, text};
  }

  Parsed parse(const std::optional<Type>& type = std::nullopt) {
    return Parser(sources_, diagnostics_).input(scalar_, type);
  }

  std::string as(const std::optional<Type>& type) {
    const Parsed parsed = parse(type);
    return parsed.failed() ? error()
                           : show(parsed.terms, static_cast<TermId>(parsed.terms.size() - 1));
  }

  std::string as_assignment() {
    const ParsedAssignment step = Parser(sources_, diagnostics_).assignment(scalar_);
    const std::vector<Term>& terms = step.parsed.terms;
    return step.parsed.failed()
               ? error()
               : show(terms, step.target) + " " + step.operation + "= " + show(terms, step.value);
  }

 private:
  std::string error() const {
    const std::vector<Diagnostic> all = diagnostics_.sorted();
    EXPECT_EQ(all.size(), 1U);
    return std::to_string(all.at(0).position.column) + ": " + all.at(0).message;
  }

  Sources sources_;
  Diagnostics diagnostics_{sources_};
  Tree scalar_;
};

using Rows = std::vector<std::pair<std::string, std::string>>;

void expect_parses(const Rows& rows, const std::optional<Type>& type = std::nullopt) {
  for (const auto& [text, expected] : rows) {
    EXPECT_THAT(Written(text).as(type), StartsWith(expected)) << text;
  }
}

TEST(Grammar, OperatorsBindInOrder) {
  expect_parses({
      {"a or b and not c == d", "(or a (and b (not (equal c d))))"},
      {"!a && b || c", "(or (and (not a) b) c)"},
      {"a < b + c * -d.x", "(less a (add b (multiply c (negate (.x d)))))"},
      {"a - b - c", "(subtract (subtract a b) c)"},
      {"a / b // c % d", "(modulo (floor_divide (divide a b) c) d)"},
      {"(a < b) == true", "(equal (less a b) true)"},
      {"f(a, [b, 2])[i].y", "(.y (item (f a ( b 2)) i))"},
      {"a - -1", "(subtract a -1)"},
  });
}

TEST(Grammar, ReadsLiterals) {
  expect_parses({
      {"[010, 0x10, 0xFFFFFFFF, -2147483648, -0]", "( 10 16 -1 -2147483648 0)"},
      {"[1., .5, 1e3, -0.0]", "( 1f 0.5f 1000f -0f)"},
      {"-.inf", "-inff"},
      {R"('it\'s' + "a\\b")", R"((add 'it's' 'a\b'))"},
  });
}

TEST(Grammar, NamesMayBeInAnyScript) {
  expect_parses({
      {"体力 + größe*скорость", "(add 体力 (multiply größe скорость))"},
      {"`top speed`.`and` + android", "(add (.and top speed) android)"},
      {"in_state( Move/In air ) or in_state('a)b')", "(or (Move/In air) (a)b))"},
  });
}

TEST(Grammar, ErrorsPointAtTheirCause) {
  expect_parses({
      {"体力 + * 2", "6: expected a value, but found '*'"},
      {"max(a", "6: expected ',' or ')', but the expression ends here; if YAML split it"},
      {"(a + b", "7: expected ')'"},
      {"a < b < c", "7: comparisons don't chain"},
      {"a ** 2", "3: expected an operator, but found '**'; for a power"},
      {"a + 'b", "5: this ' is never closed"},
      {"2 * 1.5f", "5: '1.5f' is not a number"},
      {"1e999", "1: this number is out of range"},
      {"0x100000000", "1: this number is out of range"},
      {"a − 1", "3: '−' (U+2212) can't be used"},
      {"v.", "3: expected the name of a port or component"},
      {"in_state()", "10: expected the path of a state"},
      {"in_state(", "10: expected the path of a state"},
  });
}

TEST(Grammar, TextHasHoles) {
  expect_parses(
      {
          {"a + b", "'a + b'"},
          {"{{a}} }", "'{a} }'"},
          {"Hi {name}, {f('}')}}}", "( 'Hi ' name ', ' (f '}') '}')"},
          {"Hi {name", "4: this '{' is never closed"},
          {"Hi {}", "5: expected a value"},
          {"{a b}", "4: expected '}'"},
      },
      string_type(0));
}

TEST(Grammar, ReadsAssignments) {
  EXPECT_EQ(Written("a=b==c").as_assignment(), "a = (equal b c)");
  EXPECT_EQ(Written("route[i].x -= -1").as_assignment(), "(.x (item route i)) subtract= -1");
  EXPECT_THAT(Written("a == 1").as_assignment(), StartsWith("3: expected '='"));
  EXPECT_THAT(Written("a <= 1").as_assignment(), StartsWith("3: expected '='"));
  EXPECT_THAT(Written("a = b = 1").as_assignment(), StartsWith("7: expected an operator"));
}

TEST(Grammar, ListsTheNamesThatItMentions) {
  const Parsed parsed = Written("lerp(a, swing.Result, 'b')").parse();
  EXPECT_THAT(mentions(parsed), testing::ElementsAre(testing::Field(&Mention::name, "a"),
                                                     testing::Field(&Mention::name, "swing")));
}

TEST(Grammar, NestingIsLimited) {
  const auto nested = [](std::size_t depth) {
    return Written(std::string(depth, '(') + "a" + std::string(depth, ')')).as(std::nullopt);
  };
  EXPECT_EQ(nested(limits::expression_depth), "a");
  EXPECT_THAT(nested(limits::expression_depth + 1), testing::HasSubstr("nested more than 256"));
  EXPECT_TRUE(Written(std::string(100'000, '-') + "a").parse().failed());
}

TEST(Grammar, AFlatSumMayBeOfAnyLength) {
  std::string sum = "a";
  for (int i = 0; i < 20'000; ++i) {
    sum += " + a";
  }
  EXPECT_EQ(Written(sum).parse().terms.size(), 40'001U);
}

}  // namespace
}  // namespace gsg::compiler::expression
