#pragma once

// A file of translated texts as plain data, whether it was JSON, YAML or XLIFF.

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "gsg/tree.hpp"

namespace gsg::compiler::translating {

struct TranslatedText {
  Span key_span;
  /// A scalar.
  Tree wording;
  /// The wording that was translated. Only XLIFF has it.
  std::optional<std::string> source;
  bool needs_review = false;
};

using TextsByKey = std::unordered_map<std::string, TranslatedText>;

/// The texts that are written in one source file.
struct TranslatedFile {
  /// The parts of its path, from its name outward.
  std::vector<std::string> path;
  TextsByKey texts;
};

struct Translation {
  /// Its index among the sources.
  std::uint32_t file = 0;
  bool is_xliff = false;
  /// Empty if it doesn't say.
  std::string language;
  /// The keys of a JSON file that name no file, and so are those of the graph that it is given for.
  TextsByKey own;
  std::vector<TranslatedFile> files;
};

/// Reads XLIFF if the file begins as XML does or is named so, and otherwise a mapping from keys to
/// texts. Gives nothing after a report.
std::optional<Translation> read_translation(Sources& sources, std::uint32_t file,
                                            Diagnostics& diagnostics);

/// The parts of a translation that are for the source file at `path`. A translation is often moved,
/// so these are the ones whose paths end most like that. In JSON, all of such a path must match. In
/// XLIFF, if none has the file's name, they are all of them, since each text has its source.
std::vector<const TranslatedFile*> files_for(const Translation& translation,
                                             const std::string& path);

/// Leaves out any `..`.
std::vector<std::string> parts_from_the_end(const std::string& path);

/// Absolute, with `/` between its parts and no `..`.
std::string whole_path(const std::string& path);

/// Whether they differ at most in their white space, which translators' tools change.
bool is_same_wording(std::string_view left, std::string_view right);

/// With one space for each run of white space, and none at its ends.
std::string with_single_spaces(std::string_view text);

}  // namespace gsg::compiler::translating
