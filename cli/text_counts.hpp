#pragma once

// Saying how much of a project a translation covers.

#include <map>
#include <span>
#include <string>
#include <utility>

#include "cli/console.hpp"
#include "gsg/compiler.hpp"

namespace gsg::cli {

/// Such as "fr.xlf: 110 translated, 3 stale, 7 missing".
std::string describe_counts(const std::string& translation, const compiler::TextCounts& counts);

/// Counts the texts of several compilations, each once however many graphs use its file.
class TextTally {
 public:
  explicit TextTally(const compiler::CompileOptions& options) : options_(&options) {}

  void add(std::span<const compiler::KeyedText> texts);
  /// Prints the counts if the options are those of a partial translation.
  void report(const Console& console) const;

 private:
  const compiler::CompileOptions* options_;
  std::map<std::pair<std::string, std::string>, compiler::TextState> states_;
};

}  // namespace gsg::cli
