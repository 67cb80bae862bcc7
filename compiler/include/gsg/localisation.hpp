#pragma once

// The texts of a graph as translators get them, and the ids that keep their keys from changing.

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "gsg/diagnostics.hpp"
#include "gsg/sources.hpp"

namespace gsg::compiler {

/// What a translator needs to know of a text, besides its wording.
struct TextContext {
  /// As it is written, and the name that the player sees if that is known.
  std::string speaker;
  std::string speaker_name;
  std::string doc;
  std::vector<std::string> tags;
};

/// What the translation that was applied has for a text.
enum class TextState : std::uint8_t { Missing, Stale, Translated };

/// A text that a player may see.
struct KeyedText {
  /// Its key in the program, which the host and a JSON translation use.
  std::string key;
  std::string text;
  /// Where it is written, and in which language.
  std::string file;
  std::uint32_t line = 0;
  std::string language;
  /// Its key within that file, whichever graph uses the file. After that come the keys that it had
  /// in earlier releases, or before it was given an id.
  std::vector<std::string> keys_in_file;
  TextContext context;
  TextState state = TextState::Missing;
  /// Empty unless it is translated.
  std::string translation;
};

struct TextCounts {
  std::size_t translated = 0;
  std::size_t stale = 0;
  std::size_t missing = 0;
};

struct XliffRequest {
  /// The file to update, which need not exist.
  std::string path;
  /// It may be empty if the file has one.
  std::string language;
  /// Those of several compilations, with repeats. One that is translated fills an empty target.
  std::vector<KeyedText> texts;
  /// The units of source files that exist and are not among these are left as they are.
  std::vector<std::string> files_read;
  FileReader reader = read_from_disk;
};

struct XliffUpdate {
  /// What the file should now hold. Empty after an error.
  std::string text;
  TextCounts counts;
  /// The translations that are kept although their lines are gone.
  std::size_t obsolete = 0;
  std::vector<Diagnostic> diagnostics;
};

/// Lists the texts as XLIFF 1.2, with every translation that the file already has. It writes
/// nothing.
XliffUpdate update_xliff(const XliffRequest& request);

struct TaggedFile {
  std::string path;
  std::string text;
  /// How many ids it has gained.
  std::size_t count = 0;
};

struct Tagging {
  /// Only those that have changed.
  std::vector<TaggedFile> files;
  std::vector<Diagnostic> diagnostics;
};

/// Gives an id to each line, option and remembering node of these graphs that has none. It writes
/// nothing.
Tagging tag_files(const std::vector<std::string>& paths, const FileReader& reader = read_from_disk);

/// Lets the compilations of a project read their translation once. It notices if the file changes.
class TranslationCache;
std::shared_ptr<TranslationCache> make_translation_cache();

/// Whether it ends in `.xlf` or `.xliff`, in any case.
bool is_xliff_path(std::string_view path);

/// Whether two tags, such as `pt-BR` and `pt_br`, differ only in how they are spelt.
bool is_same_language(std::string_view left, std::string_view right);

}  // namespace gsg::compiler
