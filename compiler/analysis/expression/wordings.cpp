// The part of the Typer that reads text: its holes, the holes that choose among wordings, and the
// string literals that a player will see.

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <set>

#include "compiler/analysis/expression/codes.hpp"
#include "compiler/analysis/expression/typer.hpp"
#include "compiler/language/plural_rules.hpp"
#include "compiler/language/system/literals.hpp"

namespace gsg::compiler::expression {
namespace {

constexpr std::string_view last_resort = "other";
constexpr std::array<std::string_view, 6> category_names{"zero", "one",  "two",
                                                         "few",  "many", last_resort};

/// The number of a case such as `=0`.
std::optional<double> exact_number(const Term& one_case) {
  return one_case.text.starts_with('=')
             ? to_number({.kind = Tree::Kind::Scalar, .text = one_case.text.substr(1)})
             : std::nullopt;
}

bool has_case(const std::vector<const Term*>& cases, std::string_view name) {
  return std::ranges::count(cases, name, &Term::text) > 0;
}

/// An example of a number that would get `other` for want of this category; "" if there is none.
std::string number_that_needs(const PluralCategory& category, const Term& choice,
                              const std::vector<const Term*>& cases, bool may_have_decimals) {
  if (category.whole_numbers.empty()) {
    return may_have_decimals ? "fractions" : "";
  }
  for (const double number : category.whole_numbers) {
    const auto takes_it = [&](const Term* each) {
      return exact_number(*each) == number + choice.number;
    };
    if (std::ranges::none_of(cases, takes_it)) {
      return fmt::format("{:.0f}", number);
    }
  }
  return category.has_more ? "large numbers" : "";
}

void warn_of_categories(const Workspace& workspace, const Term& choice,
                        const std::vector<const Term*>& cases, std::string_view language,
                        const PluralRules& rules, bool may_have_decimals) {
  if (!has_plural_rules(language)) {
    workspace.fail(codes::unknown_language, choice.head,
                   fmt::format("Unicode CLDR has no plural rules for the language '{}', so every "
                               "number gets 'other'; a language is written like ru or pt-BR",
                               language));
    return;
  }
  std::vector<std::string> lacking;
  for (const PluralCategory& category : rules) {
    const std::string example = number_that_needs(category, choice, cases, may_have_decimals);
    if (!has_case(cases, category.name) && !example.empty()) {
      lacking.push_back(fmt::format("'{}', as for {}", category.name, example));
    }
  }
  if (!lacking.empty()) {
    workspace.fail(codes::missing_plural_case, choice.head,
                   fmt::format("the language '{}' also needs the case {}; until it has that, "
                               "'other' is shown",
                               language, fmt::join(lacking, ", and ")));
  }
  for (const Term* each : cases) {
    if (std::ranges::count(category_names, each->text) > 0 &&
        std::ranges::count(rules, each->text, &PluralCategory::name) == 0) {
      workspace.fail(codes::unused_plural_case, each->head,
                     fmt::format("no number is '{}' in the language '{}'; remove this case, write "
                                 "an exact number such as =0, or say which language this is",
                                 each->text, language));
    }
  }
}

/// Says whether they are right.
bool check_case_names(const Workspace& workspace, const Term& choice,
                      const std::vector<const Term*>& cases) {
  const std::size_t errors = workspace.diagnostics.error_count();
  std::set<std::string_view> names;
  for (const Term* each : cases) {
    if (!names.insert(each->text).second) {
      workspace.fail(codes::bad_choice, each->head,
                     fmt::format("there is already a case '{}'; remove one", each->text));
    } else if (choice.text != "select" && !exact_number(*each) &&
               std::ranges::count(category_names, each->text) == 0) {
      workspace.fail(codes::bad_choice, each->head,
                     fmt::format("'{}' is no case of a {}; write a number such as =0, or one of "
                                 "{}, in English",
                                 each->text, choice.text, fmt::join(category_names, ", ")));
    }
  }
  if (!names.contains(last_resort)) {
    workspace.fail(codes::bad_choice, choice.head,
                   fmt::format("this {} needs the case 'other {{...}}'", choice.text));
  }
  return names.contains(last_resort) && workspace.diagnostics.error_count() == errors;
}

}  // namespace

ExpressionId Typer::read_text(const Term& written, const Hint& hint) {
  const bool is_shown = hint && hint->kind == TypeKind::Text;
  std::vector<Argument> pieces;
  pieces.reserve(written.operands.size());
  for (const TermId piece : written.operands) {
    // A hole that is only a literal is a way to write a sign, and so is part of the wording.
    if (is_shown && term(piece).kind != TermKind::String) {
      mark_shown(piece);
    }
    pieces.push_back(argument(piece, term(piece).kind == TermKind::Choice ? hint : std::nullopt));
  }
  const Hint first = hint_from(pieces.front().value);
  if (pieces.size() == 1 && first && is_text(*first)) {
    return pieces.front().value;
  }
  return workspace_->apply("text", pieces, written.span, *scope_);
}

void Typer::mark_shown(TermId id) {
  for (std::vector<TermId> left{id}; !left.empty();) {
    const Term& written = term(left.back());
    left.pop_back();
    const std::vector<TermId>& operands = written.operands;
    const bool is_operator = written.kind == TermKind::Operator;
    const bool is_call = written.kind == TermKind::Call && !operands.empty();
    if (written.kind == TermKind::String && written.head.length > 0) {
      shown_literals_.insert(&written);
    } else if (written.kind == TermKind::List || (is_operator && written.text == "add") ||
               (is_call && written.text == "first")) {
      left.insert(left.end(), operands.begin(), operands.end());
    } else if (is_call && written.text == "select") {
      left.insert(left.end(), operands.begin() + 1, operands.end());
    } else if (is_operator && written.text == "item") {
      left.push_back(operands.front());
    }
  }
}

/// It becomes a `select` for each case, with `other` innermost.
ExpressionId Typer::read_choice(const Term& choice, const Hint& hint) {
  std::vector<const Term*> cases;
  for (std::size_t i = 1; i < choice.operands.size(); ++i) {
    cases.push_back(&term(choice.operands[i]));
  }
  const Argument value = argument(choice.operands.front(), std::nullopt);
  if (!check_case_names(*workspace_, choice, cases) || value.value == none) {
    return none;
  }
  // An exact number is tried before any category.
  std::ranges::stable_partition(cases, [](const Term* each) { return each->text[0] == '='; });
  std::ranges::stable_partition(cases, [](const Term* each) { return each->text != last_resort; });
  const std::size_t outer_counts = counts_.size();
  const std::optional<CaseTests> tests =
      choice.text == "select" ? test_labels(cases, value) : test_numbers(choice, cases, value);
  if (!tests) {
    return none;
  }
  std::vector<Argument> wordings;
  wordings.reserve(cases.size());
  for (const Term* each : cases) {
    wordings.push_back({read_term(*each, hint), each->head});
  }
  counts_.resize(outer_counts);
  Argument chosen = wordings.back();
  for (std::size_t i = cases.size() - 1; i-- > 0;) {
    if (const std::optional<ExpressionId> test = (*tests)[i]) {
      chosen.value = workspace_->apply("select", {{*test, choice.head}, wordings[i], chosen},
                                       choice.head, *scope_);
    }
  }
  return chosen.value;
}

std::optional<Typer::CaseTests> Typer::test_labels(const std::vector<const Term*>& cases,
                                                   const Argument& value) {
  const Type type = workspace_->type_of(value.value);
  if (!is_text(type) && type != bool_type && type.kind != TypeKind::Enum &&
      type.kind != TypeKind::Key) {
    workspace_->fail(codes::wrong_type, value.span,
                     fmt::format("a select takes an enum, bool, key or string, but this is {}; for "
                                 "a number, write a plural with cases such as =1",
                                 workspace_->name_of(type)));
    return std::nullopt;
  }
  CaseTests tests;
  for (std::size_t i = 0; i + 1 < cases.size(); ++i) {
    const Tree name{Tree::Kind::Scalar, true, cases[i]->head, cases[i]->text};
    const std::optional<Constant> label = read_literal(
        name, fit_capacities(type, name), workspace_->system(), workspace_->diagnostics);
    const ExpressionId wanted = label ? scope_->read_translated(type, *label, name.span) : none;
    tests.emplace_back(
        workspace_->apply("equal", {value, {wanted, name.span}}, name.span, *scope_));
  }
  return tests;
}

/// It also makes the number what `#` shows, until the caller takes that back.
std::optional<Typer::CaseTests> Typer::test_numbers(const Term& choice,
                                                    const std::vector<const Term*>& cases,
                                                    const Argument& value) {
  const Type type = workspace_->type_of(value.value);
  if (type != int_type && type != float_type && type != double_type) {
    workspace_->fail(codes::wrong_type, value.span,
                     fmt::format("a {} takes a number, but this is {}; for a name, write a select",
                                 choice.text, workspace_->name_of(type)));
    return std::nullopt;
  }
  const auto apply = [&](std::string_view name, ExpressionId left, const Type& kind, double right) {
    const Argument constant{workspace_->number(kind, right, choice.head), choice.head};
    return workspace_->apply(name, {{left, value.span}, constant}, choice.head, *scope_);
  };
  const std::string_view language = scope_->language_at(choice.head);
  const std::uint32_t number =
      find_plural_rules(language, choice.text == "plural" ? Counting::Cardinal : Counting::Ordinal);
  const PluralRules& rules = plural_rules(number);
  warn_of_categories(*workspace_, choice, cases, language, rules, type != int_type);
  counts_.push_back(choice.number == 0 ? value.value
                                       : apply("subtract", value.value, type, choice.number));
  const ExpressionId category = apply("plural_category", counts_.back(), int_type, number);
  CaseTests tests(cases.size() - 1);
  for (std::size_t i = 0; i < tests.size(); ++i) {
    const auto named = std::ranges::find(rules, cases[i]->text, &PluralCategory::name);
    if (const std::optional<double> exact = exact_number(*cases[i])) {
      tests[i] = apply("equal", value.value, type == float_type ? type : double_type, *exact);
    } else if (named != rules.end()) {
      tests[i] = apply("equal", category, int_type, static_cast<double>(named - rules.begin()));
    }
  }
  return tests;
}

}  // namespace gsg::compiler::expression
