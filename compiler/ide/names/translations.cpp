#include "compiler/ide/names/translations.hpp"

#include <algorithm>
#include <filesystem>
#include <ranges>
#include <utility>
#include <vector>

#include "compiler/ide/names/holes.hpp"
#include "compiler/ide/names/mend.hpp"

namespace gsg::compiler::naming {
namespace {

/// One line of a translation, as it is written. The head holds its key, and the body its wording.
struct WrittenUnit {
  /// The name of its graph's file; empty if the translation doesn't say.
  std::string file;
  std::string key;
  std::size_t head = 0;
  std::size_t body = 0;
  std::size_t end = 0;
};

std::string name_of_file(std::string_view path) {
  return std::filesystem::path(path).filename().string();
}

std::string_view attribute_in(std::string_view tag, const std::string& name) {
  for (const char* space : {" ", "\n", "\t"}) {
    const std::size_t at = tag.find(space + name + "=");
    const std::size_t quote = at + name.size() + 2;
    if (at != std::string_view::npos && quote < tag.size()) {
      return tag.substr(quote + 1, tag.find(tag[quote], quote + 1) - quote - 1);
    }
  }
  return "";
}

/// Writing the document out again would change all its lines, so this only finds the tags.
std::vector<WrittenUnit> units_of_xliff(std::string_view text) {
  std::vector<WrittenUnit> units;
  std::string file;
  std::size_t end = 0;
  for (std::size_t at = text.find('<'); at != std::string_view::npos; at = text.find('<', end)) {
    end = std::min(text.find('>', at), text.size());
    const std::string_view tag = text.substr(at, end - at);
    const std::string_view element = tag.substr(0, tag.find_first_of(" \t\r\n"));
    if (!attribute_in(tag, "original").empty()) {
      file = name_of_file(attribute_in(tag, "original"));
    } else if (element.ends_with("trans-unit") && !element.starts_with("</")) {
      units.push_back({file, std::string(attribute_in(tag, "id")), at, end, end});
    } else if (element.ends_with("trans-unit") && !units.empty()) {
      units.back().end = at;
    }
  }
  return units;
}

std::vector<WrittenUnit> units_of_mapping(const Tree& mapping) {
  std::vector<WrittenUnit> units;
  for (const Entry& entry : mapping.entries) {
    const std::size_t sign = entry.key.find('#');
    const Span key = entry.key_span;
    const Span value = entry.value.span;
    if (entry.value.is_scalar() && value.offset > key.offset) {
      units.push_back({sign != std::string::npos ? name_of_file(entry.key.substr(0, sign)) : "",
                       entry.key.substr(sign + 1), key.offset, key.offset + key.length,
                       value.offset + value.length});
    }
  }
  return units;
}

/// The key may be there twice, as XLIFF's `id` and `resname`.
std::string with_new_key(std::string head, const std::string& old_key, const std::string& new_key) {
  for (std::size_t at = head.find(old_key); at != std::string::npos;
       at = head.find(old_key, at + new_key.size())) {
    head.replace(at, old_key.size(), new_key);
  }
  return head;
}

}  // namespace

TextRenaming::TextRenaming(const Reading& before, const Reading& after, std::string old_name,
                           std::string new_name, bool is_global)
    : graph_file_(name_of_file(before.sources->files()[before.file].path)),
      old_name_(std::move(old_name)),
      new_name_(std::move(new_name)) {
  const std::vector<TranslatableText>& old_texts = before.program().texts;
  const std::vector<TranslatableText>& new_texts = after.program().texts;
  for (std::size_t index = 0; old_texts.size() == new_texts.size() && index < old_texts.size();
       ++index) {
    const TranslatableText& old_text = old_texts[index];
    const TranslatableText& new_text = new_texts[index];
    const bool has_namesake = with_new_name(old_text.text) != old_text.text;
    const bool reads_name = has_namesake ? old_text.text != new_text.text : is_global;
    lines_[old_text.key] = {new_text.key, reads_name};
    // A translation may still know the line by a key of an earlier release.
    for (std::size_t earlier = 1; earlier < old_text.keys.size(); ++earlier) {
      const std::string& key = old_text.keys[earlier];
      const bool is_kept = std::ranges::count(new_text.keys, key) > 0;
      const bool has_successor = new_text.keys.size() == old_text.keys.size();
      const std::string& successor = is_kept ? key : new_text.keys[has_successor ? earlier : 0];
      lines_.try_emplace(old_text.use + key, Line{new_text.use + successor, reads_name});
    }
  }
}

bool TextRenaming::may_concern(std::string_view text) const {
  const bool has_name = text.find(old_name_) != std::string_view::npos;
  return std::ranges::any_of(lines_, [&](const auto& known) {
    const auto& [key, line] = known;
    return (has_name && line.reads_name) ||
           (key != line.new_key && text.find(key) != std::string_view::npos);
  });
}

std::string TextRenaming::with_new_name(std::string text) const {
  const auto runs = code_in_text(text);
  for (const auto& [start, end] : std::views::reverse(runs)) {
    std::string code = text.substr(start, end - start);
    for (std::size_t at = code.find(old_name_); at != std::string::npos;
         at = code.find(old_name_, at + 1)) {
      const bool is_in_string =
          std::ranges::count(std::string_view(code).substr(0, at), '\'') % 2 == 1;
      if (word_at(code, at).size() == old_name_.size() && !is_in_string) {
        code.replace(at, old_name_.size(), new_name_);
        at += new_name_.size() - 1;
      }
    }
    text.replace(start, end - start, code);
  }
  return text;
}

std::string TextRenaming::apply(const std::string& path, const std::string& text) const {
  const bool is_xliff = path.ends_with(".xlf") || path.ends_with(".xliff");
  const std::vector<WrittenUnit> units =
      is_xliff ? units_of_xliff(text)
               : units_of_mapping(parse_text(path, text).tree.value_or(Tree()));
  // A translation that doesn't name its graph is known by its keys.
  const auto has_key = [&](const WrittenUnit& unit) { return lines_.contains(unit.key); };
  const bool has_our_keys =
      2 * static_cast<std::size_t>(std::ranges::count_if(units, has_key)) > units.size();
  std::string changed;
  std::size_t copied = 0;
  for (const WrittenUnit& unit : units) {
    if (!has_key(unit) || (unit.file.empty() ? !has_our_keys : unit.file != graph_file_) ||
        unit.head < copied) {
      continue;
    }
    const Line& line = lines_.at(unit.key);
    const std::string body = text.substr(unit.body, unit.end - unit.body);
    changed += text.substr(copied, unit.head - copied);
    changed += with_new_key(text.substr(unit.head, unit.body - unit.head), unit.key, line.new_key);
    changed += line.reads_name ? with_new_name(body) : body;
    copied = unit.end;
  }
  return changed + text.substr(copied);
}

}  // namespace gsg::compiler::naming
