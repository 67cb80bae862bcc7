// Brings an XLIFF file up to date with a project's lines. It changes the document that it read, so
// that what translators and their tools have added to it survives.

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <filesystem>
#include <map>
#include <set>
#include <sstream>
#include <utility>

#include "compiler/language/type.hpp"
#include "compiler/translation/codes.hpp"
#include "compiler/translation/translation.hpp"
#include "compiler/translation/unit_matching.hpp"
#include "compiler/translation/xliff_document.hpp"
#include "compiler/translation/xliff_units.hpp"
#include "gsg/codes.hpp"
#include "gsg/localisation.hpp"

namespace gsg::compiler {
namespace translating {
namespace {

/// A file's lines are listed by each graph that uses it. This has them once, as they are written.
std::vector<KeyedText> each_line_once(std::vector<KeyedText> texts) {
  std::set<std::pair<std::string, std::string>> seen;
  std::vector<KeyedText> lines;
  for (KeyedText& text : texts) {
    text.file = whole_path(text.file);
    if (seen.emplace(text.file, text.keys_in_file.front()).second) {
      lines.push_back(std::move(text));
    }
  }
  std::ranges::stable_sort(lines, {},
                           [](const KeyedText& line) { return std::tie(line.file, line.line); });
  return lines;
}

/// A unit that leaves its group or file takes along the namespaces and settings that it had there.
void take_along_settings(pugi::xml_node unit) {
  const pugi::xml_node root =
      unit.root().find_child([](pugi::xml_node node) { return node.type() == pugi::node_element; });
  for (pugi::xml_node around = unit.parent(); around != root; around = around.parent()) {
    for (const pugi::xml_attribute setting : around.attributes()) {
      const std::string_view name = setting.name();
      if ((name.starts_with("xmlns") || name == "xml:space") &&
          unit.attribute(setting.name()).empty()) {
        unit.append_copy(setting);
      }
    }
  }
}

/// Indents the elements that hold only other elements. pugixml's own indenting would also put white
/// space between the inline tags of a text.
void lay_out(pugi::xml_node element, std::size_t depth) {
  constexpr std::array<std::string_view, 8> holders{
      "xliff", "file", "header", "body", "group", "trans-unit", "alt-trans", "context-group"};
  if (std::ranges::count(holders, xliff_name(element)) == 0) {
    return;
  }
  const auto new_line = [](std::size_t level) { return "\n" + std::string(2 * level, ' '); };
  for (const pugi::xml_node child : std::vector<pugi::xml_node>(element.begin(), element.end())) {
    if (child.type() == pugi::node_pcdata && is_same_wording(child.value(), "")) {
      element.remove_child(child);
    } else if (child.type() != pugi::node_pcdata) {
      element.insert_child_before(pugi::node_pcdata, child).set_value(new_line(depth + 1).c_str());
      lay_out(child, depth + 1);
    }
  }
  element.append_child(pugi::node_pcdata).set_value(new_line(depth).c_str());
}

/// Says whether the element still has a unit or a note in it.
bool remove_empty_groups(pugi::xml_node element) {
  for (const pugi::xml_node group : xliff_children(element, "group")) {
    if (!remove_empty_groups(group)) {
      element.remove_child(group);
    }
  }
  return !element.find_child([](pugi::xml_node node) { return node.type() == pugi::node_element; })
              .empty();
}

class XliffUpdater {
 public:
  XliffUpdater(pugi::xml_node root, const XliffRequest& request, std::string language)
      : root_(root),
        request_(request),
        language_(std::move(language)),
        folder_(std::filesystem::path(whole_path(request.path)).parent_path()),
        lines_(each_line_once(request.texts)) {}

  void run(XliffUpdate& result) {
    find_units();
    const std::vector<std::optional<std::size_t>> matches = match_units(lines_, earlier_);
    // All are put in their places before any is changed, since some are copies of others.
    std::vector<bool> is_placed(nodes_.size());
    std::vector<pugi::xml_node> units;
    for (std::size_t index = 0; index < lines_.size(); ++index) {
      pugi::xml_node body = body_for(lines_[index]);
      const std::optional<std::size_t> match = matches[index];
      if (!match) {
        units.push_back(add_element(body, "trans-unit"));
        continue;
      }
      const pugi::xml_node unit = nodes_[*match];
      if (unit.parent() != body) {
        take_along_settings(unit);
      }
      units.push_back(is_placed[*match] ? body.append_copy(unit) : body.append_move(unit));
      is_placed[*match] = true;
    }
    for (std::size_t index = 0; index < lines_.size(); ++index) {
      const KeyedText& line = lines_[index];
      write_unit(units[index], line, relative_path(line.file));
      keys_.emplace(line.file, line.keys_in_file.front());
      count(units[index], result);
    }
    for (std::size_t index = 0; index < nodes_.size(); ++index) {
      if (!is_placed[index]) {
        retire(index, result);
      }
    }
    remove_empty_files();
  }

 private:
  std::string relative_path(const std::string& file) const {
    return std::filesystem::path(file).lexically_relative(folder_).generic_string();
  }

  /// The units of a source file that exists but was not read are none of this update's business.
  void find_units() {
    std::set<std::string> read;
    std::ranges::transform(request_.files_read, std::inserter(read, read.end()), whole_path);
    std::ranges::transform(lines_, std::inserter(read, read.end()), &KeyedText::file);
    for (const pugi::xml_node file : xliff_children(root_, "file")) {
      std::string original = file.attribute("original").value();
      std::ranges::replace(original, '\\', '/');
      const std::string path = whole_path((folder_ / original).string());
      const bool is_gone = !read.contains(path) && !request_.reader(path);
      if (!read.contains(path) && !is_gone) {
        continue;
      }
      files_.emplace(path, file);
      for (const pugi::xml_node node : units_of(file)) {
        EarlierUnit& unit = earlier_.emplace_back(describe_unit(node));
        unit.file = path;
        unit.is_file_gone = is_gone;
        nodes_.push_back(node);
      }
    }
  }

  pugi::xml_node body_for(const KeyedText& line) {
    auto found = files_.find(line.file);
    if (found == files_.end()) {
      found = files_.emplace(line.file, add_element(root_, "file"));
      set_attribute(found->second, "original", relative_path(line.file));
      set_attribute(found->second, "datatype", "plaintext");
    }
    const pugi::xml_node file = found->second;
    set_attribute(file, "source-language", line.language);
    if (file.attribute("target-language").empty()) {
      set_attribute(file, "target-language", language_);
    }
    const pugi::xml_node body = xliff_child(file, "body");
    return body.empty() ? add_element(file, "body") : body;
  }

  static void count(pugi::xml_node unit, XliffUpdate& result) {
    if (!has_translation(unit)) {
      ++(unit.attribute("translate").as_bool(true) ? result.counts.missing
                                                   : result.counts.translated);
    } else {
      ++(needs_review(unit) ? result.counts.stale : result.counts.translated);
    }
  }

  /// A unit whose line is gone goes to the end of its file, in case the line comes back.
  void retire(std::size_t index, XliffUpdate& result) {
    const EarlierUnit& earlier = earlier_[index];
    const pugi::xml_node unit = nodes_[index];
    if (!earlier.has_work) {
      unit.parent().remove_child(unit);
      return;
    }
    std::string key = earlier.key;
    while (!keys_.emplace(earlier.file, key).second) {
      key += '~';
    }
    set_key(unit, key);
    mark_obsolete(unit);
    unit.parent().append_move(unit);
    ++result.obsolete;
  }

  void remove_empty_files() {
    for (const auto& [path, file] : files_) {
      if (!remove_empty_groups(xliff_child(file, "body"))) {
        root_.remove_child(file);
      }
    }
  }

  pugi::xml_node root_;
  const XliffRequest& request_;
  std::string language_;
  std::filesystem::path folder_;
  std::vector<KeyedText> lines_;
  /// By whole path. A tool may have split one in several.
  std::multimap<std::string, pugi::xml_node> files_;
  /// One of each for every unit of those.
  std::vector<EarlierUnit> earlier_;
  std::vector<pugi::xml_node> nodes_;
  /// The files and keys that units now have.
  std::set<std::pair<std::string, std::string>> keys_;
};

/// Gives the language that the document is in, or is to be in; "" after a report.
std::string settle_language(const XliffDocument& document, const XliffRequest& request,
                            Diagnostics& diagnostics) {
  std::string language = request.language;
  for (const pugi::xml_node file : xliff_children(document.xml.document_element(), "file")) {
    const std::string stated = target_language_of(file);
    language = language.empty() ? stated : language;
    if (!stated.empty() && !is_same_language(stated, language)) {
      diagnostics.report(codes::bad_xliff, document.span_of(file),
                         fmt::format("this is in '{}', and not in '{}'; keep each language in an "
                                     "XLIFF file of its own",
                                     stated, language));
      return "";
    }
  }
  if (language.empty()) {
    diagnostics.report(codes::bad_xliff, {.file = none},
                       fmt::format("nothing says which language '{}' is for; add an option such as "
                                   "--language fr",
                                   request.path));
  }
  return language;
}

bool open_or_begin(const std::string& path, Sources& sources, XliffDocument& document,
                   Diagnostics& diagnostics) {
  const std::optional<std::uint32_t> file = sources.open(path);
  std::error_code ignored;
  if (!file && std::filesystem::exists(path, ignored)) {
    diagnostics.report(unreadable_file, {.file = none},
                       fmt::format("can't read '{}', so it can't be updated", path));
    return false;
  }
  if (file && (sources.files()[*file].too_large || !sources.files()[*file].text.empty())) {
    return parse_xliff(sources, *file, document, diagnostics);
  }
  const pugi::xml_node root = document.xml.append_child("xliff");
  set_attribute(root, "version", "1.2");
  set_attribute(root, "xmlns", xliff_namespace);
  return true;
}

std::string written_out(const pugi::xml_document& document) {
  std::ostringstream text;
  text << "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n";
  for (const pugi::xml_node node : document.children()) {
    lay_out(node, 0);
    node.print(text, "", pugi::format_raw, pugi::encoding_utf8);
    text << '\n';
  }
  return std::move(text).str();
}

}  // namespace
}  // namespace translating

XliffUpdate update_xliff(const XliffRequest& request) {
  Sources sources(request.reader);
  Diagnostics diagnostics(sources);
  translating::XliffDocument document;
  XliffUpdate result;
  if (translating::open_or_begin(request.path, sources, document, diagnostics)) {
    std::string language = translating::settle_language(document, request, diagnostics);
    if (!language.empty()) {
      translating::XliffUpdater(document.xml.document_element(), request, std::move(language))
          .run(result);
      result.text = translating::written_out(document.xml);
    }
  }
  result.diagnostics = diagnostics.sorted();
  return result;
}

}  // namespace gsg::compiler
