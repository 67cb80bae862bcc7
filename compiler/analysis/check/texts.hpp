#pragma once

// Listing the texts that can be translated, and finding what a translation has for each.

#include <cstdint>
#include <string>
#include <string_view>

#include "compiler/analysis/check/checker.hpp"

namespace gsg::compiler::checking {

/// Lists a text, unless one with its key and wording is listed already, and gives its index among
/// the program's texts. It reports a translation that is missing or stale.
std::uint32_t list_text(Checker& checker, TranslatableText text);

/// The translation of a text that has a key by its wording alone, or null.
const Tree* find_translated_value(Checker& checker, const std::string& wording, Span span,
                                  std::string_view doc);

/// Translates each `text` within a value that is written at `span`. These have keys by their
/// wording alone, so two that are equal in one language are equal in all.
Constant translate_value(Checker& checker, const Type& type, Constant value, Span span,
                         std::string_view doc);

/// The language of the graph or translation that the span is in.
std::string_view language_at(const Checker& checker, Span span);
/// Reads the `language` of each file.
void read_languages(Checker& checker);

/// Reports the keys of the translation that no text has.
void report_unknown_text_keys(Checker& checker);

}  // namespace gsg::compiler::checking
