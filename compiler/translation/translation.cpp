#include "compiler/translation/translation.hpp"

#include <algorithm>
#include <filesystem>
#include <map>

#include "compiler/syntax/scanning.hpp"
#include "compiler/translation/xliff_reader.hpp"

namespace gsg::compiler::translating {
namespace {

std::optional<Translation> read_mapping_of_texts(const Sources& sources, std::uint32_t file,
                                                 Diagnostics& diagnostics) {
  std::optional<Tree> tree = read_tree(sources, file, diagnostics);
  const std::size_t errors = diagnostics.error_count();
  if (!tree || !expect_mapping(*tree, "a translation", diagnostics)) {
    return std::nullopt;
  }
  Translation translation{.file = file};
  std::map<std::string, TextsByKey> by_path;
  for (Entry& entry : tree->entries) {
    if (is_annotation(entry) || !expect_scalar(entry.value, "a translated text", diagnostics)) {
      continue;
    }
    if (entry.key == "@language") {
      translation.language = entry.value.text;
      continue;
    }
    // A key may be like `guest.yaml#hello.Text`.
    if (const std::size_t sign = entry.key.find('#'); sign != std::string::npos) {
      by_path[entry.key.substr(0, sign)][entry.key.substr(sign + 1)] = {entry.key_span,
                                                                        entry.value};
    }
    translation.own[entry.key] = {entry.key_span, std::move(entry.value)};
  }
  for (auto& [path, texts] : by_path) {
    translation.files.push_back({parts_from_the_end(path), std::move(texts)});
  }
  return diagnostics.error_count() == errors ? std::optional(std::move(translation)) : std::nullopt;
}

}  // namespace

std::optional<Translation> read_translation(Sources& sources, std::uint32_t file,
                                            Diagnostics& diagnostics) {
  return looks_like_xliff(sources.files()[file])
             ? read_xliff(sources, file, diagnostics)
             : read_mapping_of_texts(sources, file, diagnostics);
}

std::vector<const TranslatedFile*> files_for(const Translation& translation,
                                             const std::string& path) {
  const std::vector<std::string> wanted = parts_from_the_end(whole_path(path));
  std::vector<const TranslatedFile*> best;
  std::ptrdiff_t most_alike = 0;
  for (const TranslatedFile& file : translation.files) {
    const std::ptrdiff_t alike = std::ranges::mismatch(wanted, file.path).in1 - wanted.begin();
    if (!translation.is_xliff && alike < std::ssize(file.path)) {
      continue;
    }
    if (alike > most_alike) {
      most_alike = alike;
      best.clear();
    }
    if (alike == most_alike) {
      best.push_back(&file);
    }
  }
  return best;
}

std::vector<std::string> parts_from_the_end(const std::string& path) {
  std::vector<std::string> parts;
  for (const std::filesystem::path& part : std::filesystem::path(path).lexically_normal()) {
    parts.insert(parts.begin(), part.string());
  }
  std::erase(parts, "..");
  return parts;
}

std::string whole_path(const std::string& path) {
  std::error_code ignored;
  return std::filesystem::absolute(path, ignored).lexically_normal().generic_string();
}

bool is_same_wording(std::string_view left, std::string_view right) {
  return left == right || with_single_spaces(left) == with_single_spaces(right);
}

std::string with_single_spaces(std::string_view text) {
  std::string joined;
  for (std::size_t start = read::skip_over(text, 0, read::whitespace); start < text.size();) {
    const std::size_t end = read::skip_until(text, start, read::whitespace);
    joined.append(joined.empty() ? "" : " ").append(text.substr(start, end - start));
    start = read::skip_over(text, end, read::whitespace);
  }
  return joined;
}

}  // namespace gsg::compiler::translating
