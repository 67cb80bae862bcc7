#pragma once

// Listing the texts that can be translated, and putting a translation in their place.

#include <string>
#include <string_view>

#include "compiler/analysis/check/checker.hpp"

namespace gsg::compiler::checking {

/// Call it before anything is translated.
void index_translation(Checker& checker, const Tree& translation);

bool takes_translation(const Type& type, const Tree& value);

/// The key of a text input: `graph.id.Port`, or `graph.` and a digest of the wording if `id` is
/// empty. The file's only graph has no name, and so no prefix.
std::string text_key(const Unit& unit, std::string_view id, std::string_view port,
                     const Tree& text);

/// Lists a text under its key, and gives its translation, or else the text itself.
const Tree* translate(Checker& checker, std::string key, const Tree& text);

/// Reports a translation whose holes are not those of its original, and says whether they are.
bool check_holes(Checker& checker, const Tree& original, const Tree& translated);

/// Reports the keys of the translation that no text has.
void report_unknown_text_keys(Checker& checker);

}  // namespace gsg::compiler::checking
