#include "compiler/analysis/check/texts.hpp"

#include <fmt/format.h>

#include <set>

#include "compiler/analysis/check/codes.hpp"
#include "compiler/analysis/check/save_keys.hpp"
#include "compiler/analysis/check/settings.hpp"

namespace gsg::compiler::checking {
namespace {

/// A digest of each hole, which spacing within the hole doesn't change. A translation may put the
/// holes in another order, or repeat one.
std::set<std::string> hole_digests(const expression::Parsed& text) {
  std::vector<std::string> digests;
  for (const expression::Term& term : text.terms) {
    std::string spelling =
        fmt::format("{} {} {}", static_cast<int>(term.kind), term.number, term.text);
    for (const expression::TermId operand : term.operands) {
      spelling += digests[operand];
    }
    digests.push_back(wording_digest(spelling));
  }
  std::set<std::string> holes;
  for (const expression::TermId part : text.terms.back().operands) {
    if (text.terms[part].kind != expression::TermKind::String) {
      holes.insert(digests[part]);
    }
  }
  return holes;
}

}  // namespace

void index_translation(Checker& checker, const Tree& translation) {
  if (!expect_mapping(translation, "a translation", checker.diagnostics)) {
    return;
  }
  checker.translation = &translation;
  for (const Entry* entry : declarations_in(&translation, "a translation", checker.diagnostics)) {
    const bool is_text = expect_scalar(entry->value, "a translated text", checker.diagnostics);
    checker.translated.emplace(entry->key, is_text ? &entry->value : nullptr);
  }
}

bool takes_translation(const Type& type, const Tree& value) {
  return type.kind == TypeKind::Text && value.is_scalar() && !value.text.empty();
}

std::string text_key(const Unit& unit, std::string_view id, std::string_view port,
                     const Tree& text) {
  const std::string_view graph = unit.blueprint->name;
  return fmt::format("{}{}{}", graph, graph.empty() ? "" : ".",
                     id.empty() ? wording_digest(text.text) : fmt::format("{}.{}", id, port));
}

const Tree* translate(Checker& checker, std::string key, const Tree& text) {
  std::vector<TranslatableText>& texts = checker.program.texts;
  // Items of different nodes may have the same id.
  const auto taken = checker.text_keys.find(key);
  if (taken != checker.text_keys.end() && texts[taken->second].text != text.text) {
    key += "." + wording_digest(text.text);
  }
  if (checker.text_keys.emplace(key, texts.size()).second) {
    texts.push_back({key, text.text, text.span});
  }
  if (checker.translation == nullptr) {
    return &text;
  }
  const auto found = checker.translated.find(key);
  if (found == checker.translated.end()) {
    checker.report(codes::missing_translation, text.span,
                   fmt::format("{} has no translation of this text; add one under the key '{}'",
                               checker.sources.files()[checker.translation->span.file].path, key));
    return &text;
  }
  return found->second != nullptr ? found->second : &text;
}

bool check_holes(Checker& checker, const Tree& original, const Tree& translated) {
  const Type text{.kind = TypeKind::Text};
  const expression::Parsed before = checker.parser.input(original, text);
  const expression::Parsed after = checker.parser.input(translated, text);
  if (before.failed() || after.failed()) {
    return false;
  }
  if (hole_digests(before) == hole_digests(after)) {
    return true;
  }
  checker.report(codes::different_holes, translated.span,
                 fmt::format("a translation must have the same {{holes}} as its original, which "
                             "is \"{}\"",
                             original.text));
  return false;
}

void report_unknown_text_keys(Checker& checker) {
  std::vector<std::string_view> untranslated;
  for (const TranslatableText& text : checker.program.texts) {
    if (!checker.translated.contains(text.key)) {
      untranslated.push_back(text.key);
    }
  }
  for (const Entry& entry : checker.translation->entries) {
    if (is_annotation(entry) || checker.text_keys.contains(entry.key)) {
      continue;
    }
    const std::string near =
        checker.can_search(untranslated.size()) ? suggest(entry.key, untranslated) : "";
    checker.report(codes::unknown_text_key, entry.key_span,
                   fmt::format("no text has the key '{}'{}", entry.key,
                               near.empty() ? "; 'gsgc strings' lists the keys" : near));
  }
}

}  // namespace gsg::compiler::checking
