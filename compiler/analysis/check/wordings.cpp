#include "compiler/analysis/check/wordings.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "compiler/analysis/check/save_keys.hpp"
#include "compiler/analysis/check/texts.hpp"
#include "compiler/translation/codes.hpp"

namespace gsg::compiler::checking {
namespace {

using expression::Parsed;
using expression::Term;
using expression::TermKind;

/// How many times longer than its original a translation is likely to be at most. A letter of Hindi
/// or Thai takes three bytes, and a translation often has more letters.
constexpr std::size_t most_growth = 4;
constexpr Type any_text{.kind = TypeKind::Text};

/// A digest of each hole, which spacing within the hole doesn't change.
std::multiset<std::string> hole_digests(const Parsed& text) {
  std::vector<std::string> digests;
  for (const Term& term : text.terms) {
    std::string spelling =
        fmt::format("{} {} {}", static_cast<int>(term.kind), term.number, term.text);
    for (const expression::TermId operand : term.operands) {
      spelling += digests[operand];
    }
    digests.push_back(wording_digest(spelling));
  }
  std::multiset<std::string> holes;
  for (const expression::TermId part : text.terms.back().operands) {
    if (text.terms[part].kind != TermKind::String) {
      holes.insert(digests[part]);
    }
  }
  return holes;
}

/// Whether reading the translation alone does all that reading the original would. It doesn't list
/// the original's literals, which are texts of their own.
bool stands_for(const Parsed& translated, const Parsed& original) {
  const auto is_literal = [](const Term& term) {
    return term.kind == TermKind::String && term.head.length > 0;
  };
  return std::ranges::none_of(original.terms, is_literal) &&
         hole_digests(translated) == hole_digests(original);
}

/// Has whatever keeps this value ask for the same room in each language, which is that of the
/// longest wording that is likely. `size` is that of the wording that was read.
void leave_room(Checker& checker, ExpressionId value, std::size_t original_size, std::size_t size) {
  if (value == none) {
    return;
  }
  if (size > original_size) {
    checker.translated_sizes[value] = size;
  }
  Expression& expression = checker.program.expressions[value];
  if (expression.kind == ExpressionKind::Constant) {
    // Where the author has written a capacity, only a constant's own raises it.
    const std::size_t needed = std::max<std::size_t>(expression.type.capacity, original_size);
    expression.type.capacity = limited_capacity(size == original_size ? size : needed);
    size = expression.type.capacity;
  }
  const std::size_t room = most_growth * original_size;
  checker.translation_room[value] = room - std::min(room, size);
}

void report_too_long(Checker& checker, Span span, std::string_view where) {
  checker.report(translating::codes::translation_too_long, span,
                 fmt::format("the translation of this is too long for {}, whose room is the same "
                             "in every language; shorten it, or declare a larger 'capacity'",
                             where));
}

/// What a program keeps depends on what it reads. So the original stays, in a branch that is never
/// taken and that the optimiser removes.
ExpressionId in_place_of(Checker& checker, ExpressionId original, ExpressionId translated,
                         Span span, expression::Scope& scope) {
  const ExpressionId never = checker.resolver.number(bool_type, 0);
  return checker.resolver.apply("select", {never, original, translated}, span, scope);
}

/// Puts translations in the places of the texts in a list or mapping, and says whether it did.
bool translate_parts(Checker& checker, Tree& written, const Type& type) {
  if (type.kind == TypeKind::Text && written.is_scalar()) {
    const Tree* translated = find_translated_value(checker, written.text, written.span, "");
    written = translated != nullptr ? *translated : written;
    return translated != nullptr;
  }
  bool has_changed = false;
  for (Tree& item : written.items) {
    has_changed |= is_list(type) && translate_parts(checker, item, item_type(type));
  }
  for (Entry& entry : written.entries) {
    if (is_map(type)) {
      has_changed |= translate_parts(checker, entry.value, value_type(type));
    } else if (is_struct(type)) {
      const auto field = std::ranges::find(members_of(type), entry.key, &compiler::Member::name);
      has_changed |=
          field != members_of(type).end() && translate_parts(checker, entry.value, field->type);
    }
  }
  return has_changed;
}

}  // namespace

ExpressionId read_wording(Checker& checker, const Tree& original, const Tree* translated,
                          expression::Scope& scope) {
  expression::Resolver& resolver = checker.resolver;
  const auto read = [&](const Parsed& parsed, const Tree& written) {
    const ExpressionId value = resolver.read(parsed, any_text, scope);
    leave_room(checker, value, original.text.size(), written.text.size());
    return value;
  };
  const Parsed before = checker.parser.input(original, any_text);
  if (translated == nullptr || before.failed()) {
    return read(before, original);
  }
  const Parsed after = checker.parser.input(*translated, any_text);
  if (after.failed() || stands_for(after, before)) {
    return read(after, *translated);
  }
  const ExpressionId unused = read(before, original);
  const ExpressionId shown = resolver.read(after, any_text, scope);
  if (shown != none && translated->text.size() > original.text.size()) {
    checker.translated_sizes[shown] = translated->text.size();
  }
  return in_place_of(checker, unused, shown, original.span, scope);
}

ExpressionId read_with_texts(Checker& checker, const Tree& written, const Type& type,
                             expression::Scope& scope) {
  if (type.kind == TypeKind::Text && written.is_scalar()) {
    const Tree* translated = find_translated_value(checker, written.text, written.span, "");
    return read_wording(checker, written, translated, scope);
  }
  const ExpressionId original = checker.resolver.read(written, type, scope);
  if (written.is_scalar() || original == none) {
    return original;
  }
  Tree copy = written;
  if (!translate_parts(checker, copy, type)) {
    return original;
  }
  const ExpressionId shown = checker.resolver.read(copy, type, scope);
  if (shown != none) {
    checker.translated_sizes[shown] = capacities_of(checker.resolver.type_of(shown)).text;
  }
  return in_place_of(checker, original, shown, written.span, scope);
}

ExpressionId translated_constant(Checker& checker, const Type& type, const Constant& value,
                                 Span span) {
  if (checker.is_computing_defaults) {
    return checker.resolver.constant(type, value, span);
  }
  Constant translated = translate_value(checker, type, value, span, "");
  const std::size_t size = translated.text.size();
  if (fits(value, with_capacities(type, capacities_of(type, value))) &&
      !fits(translated, with_capacities(type, capacities_of(type, translated)))) {
    report_too_long(checker, span, "the struct, map or inner list that it is in");
  }
  const ExpressionId constant = checker.resolver.constant(type, std::move(translated), span);
  if (type.kind == TypeKind::Text) {
    leave_room(checker, constant, value.text.size(), size);
  }
  return constant;
}

void translate_default(Checker& checker, Type& type, WrittenCapacities written, Constant& value,
                       Span span, std::string_view doc) {
  const bool did_fit = fits(value, type);
  Capacities room = capacities_of(type);
  const std::uint64_t likely = most_growth * capacities_of(type, value).text;
  value = translate_value(checker, type, std::move(value), span, doc);
  if (item_type(type).kind == TypeKind::Text) {
    room.cover({.text = std::max(capacities_of(type, value).text, written.text ? 0 : likely)});
    type = with_capacities(type, room);
  }
  if (did_fit && !fits(value, type)) {
    report_too_long(checker, span, "the struct, map or inner list that it is in");
  }
}

void translate_default(Checker& checker, Variable& variable) {
  translate_default(checker, variable.type, variable.written, variable.initial, variable.span,
                    variable.doc);
}

void translate_declared_defaults(Checker& checker) {
  System& system = checker.program.system;
  std::vector<std::vector<Variable>*> lists{&system.constants, &system.variables,
                                            &checker.declared_by_system};
  for (Blueprint& blueprint : checker.blueprints) {
    lists.insert(lists.end(), {&blueprint.constants, &blueprint.variables, &blueprint.inputs});
  }
  for (std::vector<Variable>* variables : lists) {
    for (Variable& variable : *variables) {
      translate_default(checker, variable);
    }
  }
  for (Variable& shared : system.shared) {
    shared.initial = translate_value(checker, shared.type, shared.initial, shared.span, shared.doc);
    if (checker.translation != nullptr && !fits(shared.initial, shared.type)) {
      report_too_long(checker, shared.span, "a shared variable");
    }
  }
}

}  // namespace gsg::compiler::checking
