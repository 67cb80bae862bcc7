#include "cli/text_counts.hpp"

#include <fmt/format.h>

#include <filesystem>
#include <ostream>

namespace gsg::cli {

std::string describe_counts(const std::string& translation, const compiler::TextCounts& counts) {
  return fmt::format("{}: {} translated, {} stale, {} missing", translation, counts.translated,
                     counts.stale, counts.missing);
}

void TextTally::add(std::span<const compiler::KeyedText> texts) {
  if (!options_->is_partial || options_->translation.empty()) {
    return;
  }
  for (const compiler::KeyedText& text : texts) {
    const std::string file = std::filesystem::path(text.file).lexically_normal().string();
    states_.try_emplace({file, text.keys_in_file.front()}, text.state);
  }
}

void TextTally::report(const Console& console) const {
  if (states_.empty()) {
    return;
  }
  compiler::TextCounts counts;
  for (const auto& [key, state] : states_) {
    counts.translated += state == compiler::TextState::Translated ? 1 : 0;
    counts.stale += state == compiler::TextState::Stale ? 1 : 0;
    counts.missing += state == compiler::TextState::Missing ? 1 : 0;
  }
  console.err << describe_counts(options_->translation, counts) << '\n';
}

}  // namespace gsg::cli
