#include "compiler/analysis/check/texts.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "compiler/analysis/check/save_keys.hpp"
#include "compiler/analysis/check/settings.hpp"
#include "compiler/translation/codes.hpp"

namespace gsg::compiler::checking {
namespace {

using translating::TranslatedFile;
using translating::TranslatedText;

const std::vector<const TranslatedFile*>& translated_files(Checker& checker, std::uint32_t file) {
  const auto [known, is_new] = checker.translated_files.try_emplace(file);
  if (is_new) {
    known->second = files_for(*checker.translation, checker.sources.files()[file].path);
  }
  return known->second;
}

/// What the translation has under the latest of the text's keys that it knows.
std::vector<const TranslatedText*> entries_for(Checker& checker, const TranslatableText& text) {
  std::vector<const TranslatedText*> entries;
  for (const std::string& key : text.keys) {
    const bool is_latest = entries.empty();
    const auto look_in = [&](const translating::TextsByKey& texts, const std::string& name) {
      if (const auto found = texts.find(name); found != texts.end()) {
        checker.known_entries.insert(&found->second);
        entries.insert(entries.end(), is_latest ? 1 : 0, &found->second);
      }
    };
    if (!checker.is_created) {
      look_in(checker.translation->own, text.use + key);
    }
    for (const TranslatedFile* file : translated_files(checker, text.span.file)) {
      look_in(file->texts, key);
    }
  }
  return entries;
}

/// A JSON file that names no language may be from a release in which values had no keys, an empty
/// translation was allowed, and the graphs that one creates were not translated.
bool may_be_released(const translating::Translation& translation) {
  return !translation.is_xliff && translation.language.empty();
}

void report_missing_text(Checker& checker, const TranslatableText& text) {
  const translating::Translation& translation = *checker.translation;
  const std::string& path = checker.sources.files()[translation.file].path;
  if (checker.is_created && !translation.is_xliff &&
      translated_files(checker, text.span.file).empty()) {
    return;
  }
  const std::string message =
      translation.is_xliff
          ? fmt::format(
                "{} has no translation of '{}'; update it with 'gsgc strings' and have it "
                "translated, or build with --partial",
                path, text.keys.front())
          : fmt::format("{} has no translation of this text; add one under the key '{}'", path,
                        text.key);
  checker.report(text.is_value && may_be_released(translation)
                     ? translating::codes::untranslated_value
                     : translating::codes::missing_translation,
                 text.span, message);
}

void report_stale_text(Checker& checker, const TranslatableText& text,
                       const TranslatedText& entry) {
  const std::string place = fmt::format("{}:{}", checker.sources.files()[entry.key_span.file].path,
                                        checker.sources.position(entry.key_span).line);
  checker.report(
      translating::codes::stale_translation, text.span,
      translating::is_same_wording(entry.source.value_or(""), text.text)
          ? fmt::format("the translation at {} is stale, and marked for review; have it checked "
                        "and its state set to 'translated', or build with --partial",
                        place)
          : fmt::format("the translation at {} is stale, since it is of \"{}\"; update the file "
                        "with 'gsgc strings' and have it reviewed, or build with --partial",
                        place, entry.source.value_or("")));
}

/// Sets the text's state, and gives its translation if that can be used.
const Tree* find_translation(Checker& checker, TranslatableText& text) {
  const TranslatedText* stale = nullptr;
  for (const TranslatedText* entry : entries_for(checker, text)) {
    if (entry->wording.text.empty() &&
        (checker.is_partial || !may_be_released(*checker.translation))) {
      continue;
    }
    const bool is_of_this =
        !entry->source || translating::is_same_wording(*entry->source, text.text);
    if (is_of_this && !entry->needs_review) {
      text.state = TextState::Translated;
      text.translation = entry->wording.text;
      return &entry->wording;
    }
    // Of several files that may be this one, only the source tells which is.
    const bool is_sure = translated_files(checker, text.span.file).size() == 1;
    stale = stale == nullptr && (is_of_this || is_sure) ? entry : stale;
  }
  text.state = stale != nullptr ? TextState::Stale : TextState::Missing;
  if (!checker.is_partial && stale != nullptr) {
    report_stale_text(checker, text, *stale);
  } else if (!checker.is_partial) {
    report_missing_text(checker, text);
  }
  return nullptr;
}

/// Punctuation and digits alone are not worth a translator's time.
bool has_letters(std::string_view text) {
  return std::ranges::any_of(text, [](unsigned char byte) {
    return byte >= 0x80 || (byte >= 'a' && byte <= 'z') || (byte >= 'A' && byte <= 'Z');
  });
}

}  // namespace

const Tree* find_translated_value(Checker& checker, const std::string& wording, Span span,
                                  std::string_view doc) {
  if (!has_letters(wording)) {
    return nullptr;
  }
  const std::string key = "text." + wording_digest(wording);
  // A translator may keep a literal of the original's in a hole, or write one that needs nothing.
  if (checker.translation != nullptr && span.file == checker.translation->file) {
    const auto known = checker.text_keys.find(key);
    return known != checker.text_keys.end() ? checker.translations[known->second] : nullptr;
  }
  const std::uint32_t index = list_text(checker, {.text = wording,
                                                  .span = span,
                                                  .keys = {key},
                                                  .context = {.doc = std::string(doc)},
                                                  .is_value = true});
  return checker.translations[index];
}

std::uint32_t list_text(Checker& checker, TranslatableText text) {
  std::vector<TranslatableText>& texts = checker.program.texts;
  // Items of different nodes may have the same id.
  const auto taken = checker.text_keys.find(text.use + text.keys.front());
  if (taken != checker.text_keys.end() && texts[taken->second].text != text.text) {
    text.keys.front() += "." + wording_digest(text.text);
  }
  text.key = text.use + text.keys.front();
  const auto [known, is_new] =
      checker.text_keys.emplace(text.key, static_cast<std::uint32_t>(texts.size()));
  if (is_new) {
    text.language = language_at(checker, text.span);
    checker.translations.push_back(checker.translation != nullptr ? find_translation(checker, text)
                                                                  : nullptr);
    texts.push_back(std::move(text));
  }
  return known->second;
}

Constant translate_value(Checker& checker, const Type& type, Constant value, Span span,
                         std::string_view doc) {
  if (type.kind == TypeKind::Text) {
    const Tree* translated = find_translated_value(checker, value.text, span, doc);
    value.text = translated != nullptr ? translated->text : value.text;
  }
  for (std::size_t i = 0; i < value.items.size(); ++i) {
    const Type part = is_struct(type) ? members_of(type)[i].type : item_type(type);
    value.items[i] = translate_value(checker, part, std::move(value.items[i]), span, doc);
  }
  return value;
}

std::string_view language_at(const Checker& checker, Span span) {
  const translating::Translation* translation = checker.translation;
  if (translation != nullptr && span.file == translation->file && !translation->language.empty()) {
    return translation->language;
  }
  for (const std::uint32_t file : {span.file, checker.blueprints.front().span.file}) {
    if (const auto found = checker.languages.find(file); found != checker.languages.end()) {
      return found->second;
    }
  }
  return "en";
}

void read_languages(Checker& checker) {
  for (const Blueprint& blueprint : checker.blueprints) {
    const Tree* written =
        blueprint.container == nullptr ? blueprint.body->find("language") : nullptr;
    const std::string_view language = read_name(written, "language", checker.diagnostics);
    if (!language.empty()) {
      checker.languages.emplace(blueprint.body->span.file, language);
      checker.languages.emplace(blueprint.span.file, language);
    }
  }
}

void report_unknown_text_keys(Checker& checker) {
  if (checker.is_created || checker.is_partial) {
    return;
  }
  std::vector<std::string_view> untranslated;
  for (const TranslatableText& text : checker.program.texts) {
    if (text.state != TextState::Translated) {
      untranslated.push_back(text.key);
    }
  }
  for (const auto& [key, entry] : checker.translation->own) {
    // A key that names a file may be for any graph of the project.
    if (checker.known_entries.contains(&entry) || key.find('#') != std::string::npos) {
      continue;
    }
    const std::string near =
        checker.can_search(untranslated.size()) ? suggest(key, untranslated) : "";
    checker.report(translating::codes::unknown_text_key, entry.key_span,
                   fmt::format("no text has the key '{}'{}", key,
                               near.empty() ? "; 'gsgc strings' lists the keys" : near));
  }
}

}  // namespace gsg::compiler::checking
