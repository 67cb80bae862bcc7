#include "compiler/translation/xliff_document.hpp"

#include <fmt/format.h>
#include <iconv.h>

#include <algorithm>
#include <new>

#include "compiler/base/limits.hpp"
#include "compiler/base/utf8.hpp"
#include "compiler/syntax/plain_text.hpp"
#include "compiler/syntax/xml_references.hpp"
#include "compiler/translation/codes.hpp"
#include "compiler/translation/translation.hpp"

namespace gsg::compiler::translating {
namespace {

bool is_utf8_text(std::string_view text) {
  while (!text.empty()) {
    const std::optional<utf8::CodePoint> first = utf8::decode(text);
    if (!first || first->value == 0) {
      return false;
    }
    text.remove_prefix(first->bytes);
  }
  return true;
}

/// What the file's first bytes or its declaration say that it is in, by iconv's name for that.
std::string stated_encoding(std::string_view bytes) {
  pugi::xml_document start;
  switch (start.load_buffer(bytes.data(), bytes.size(), pugi::parse_declaration).encoding) {
    case pugi::encoding_utf16_le:
      return "UTF-16LE";
    case pugi::encoding_utf16_be:
      return "UTF-16BE";
    case pugi::encoding_utf32_le:
      return "UTF-32LE";
    case pugi::encoding_utf32_be:
      return "UTF-32BE";
    default:
      return start.first_child().attribute("encoding").as_string("UTF-8");
  }
}

std::optional<std::string> converted_to_utf8(std::string bytes, const std::string& encoding) {
  iconv_t converter = iconv_open("UTF-8", encoding.c_str());
  if (reinterpret_cast<std::intptr_t>(converter) == -1) {
    return std::nullopt;
  }
  std::string text(4 * bytes.size(), '\0');
  char* from = bytes.data();
  char* to = text.data();
  std::size_t unread = bytes.size();
  std::size_t room = text.size();
  iconv(converter, &from, &unread, &to, &room);
  // A converter holds back a letter that an accent might follow, until it is told of the end.
  iconv(converter, nullptr, nullptr, &to, &room);
  iconv_close(converter);
  text.resize(text.size() - room);
  return unread == 0 ? std::optional(std::move(text)) : std::nullopt;
}

/// A file that is valid UTF-8 is taken as that, since editors convert files without changing their
/// declarations. If it can't be converted, it is left for the check of plain text to report.
std::uint32_t source_in_utf8(Sources& sources, std::uint32_t file) {
  const SourceFile& original = sources.files()[file];
  const std::optional<std::string> text =
      is_utf8_text(original.text)
          ? std::nullopt
          : converted_to_utf8(original.text, stated_encoding(original.text));
  return text ? sources.add_built_in(original.path, *text) : file;
}

/// Finds what would be misread, or is too deep for the functions that recurse.
struct XliffSurvey : pugi::xml_tree_walker {
  XliffSurvey(const XliffDocument& surveyed, std::string_view written, Diagnostics& reports)
      : document(surveyed), text(written), diagnostics(reports) {}

  bool for_each(pugi::xml_node& node) override {
    Span span = document.span_of(node);
    if (static_cast<std::size_t>(depth()) > limits::nesting) {
      diagnostics.report(codes::bad_xliff, span, "this is nested too deeply");
      return false;
    }
    const std::string_view written =
        text.substr(span.offset, text.find('<', span.offset) - span.offset);
    const std::optional<read::BadReference> bad =
        node.type() == pugi::node_pcdata ? read::find_bad_reference(written) : std::nullopt;
    if (bad) {
      span.offset += static_cast<std::uint32_t>(bad->offset);
      diagnostics.report(
          codes::bad_xliff, span,
          fmt::format("XML has no '{}'; write the character itself, or &amp; for the sign '&'",
                      written.substr(bad->offset, bad->length)));
    }
    return !bad;
  }

  const XliffDocument& document;
  std::string_view text;
  Diagnostics& diagnostics;
};

/// The value that the element has, or else the nearest one around it.
std::string_view inherited(pugi::xml_node node, const char* attribute) {
  while (!node.empty() && node.attribute(attribute).empty()) {
    node = node.parent();
  }
  return node.attribute(attribute).value();
}

void gather_units(pugi::xml_node parent, std::vector<pugi::xml_node>& units) {
  for (const pugi::xml_node child : parent.children()) {
    const std::string_view name = xliff_name(child);
    if (name == "trans-unit") {
      units.push_back(child);
    } else if (name == "body" || name == "group") {
      gather_units(child, units);
    }
  }
}

/// These stand for a piece of the wording, such as a hole, that the translator may not change.
bool is_placeholder(pugi::xml_node node) {
  const std::string_view name = xliff_name(node);
  return name == "x" || name == "bx" || name == "ex" || name == "ph" || name == "bpt" ||
         name == "ept" || name == "it";
}

std::optional<std::string> own_meaning(pugi::xml_node tag) {
  if (const pugi::xml_attribute equivalent = tag.attribute("equiv-text")) {
    return equivalent.value();
  }
  return std::string_view(tag.attribute("ctype").value()) == "lb" ? std::optional<std::string>("\n")
                                                                  : std::nullopt;
}

void append_text(pugi::xml_node element, pugi::xml_node unit, ElementText& whole);

/// An empty placeholder in a target may leave its meaning to its twin in the source.
void append_placeholder(pugi::xml_node tag, pugi::xml_node unit, ElementText& whole) {
  const auto is_twin = [&](pugi::xml_node other) {
    return is_placeholder(other) &&
           std::string_view(other.attribute("id").value()) == tag.attribute("id").value() &&
           (!other.first_child().empty() || own_meaning(other));
  };
  pugi::xml_node told = own_meaning(tag) ? tag : xliff_child(unit, "source").find_node(is_twin);
  told = told.empty() ? xliff_child(unit, "seg-source").find_node(is_twin) : told;
  if (told.empty()) {
    whole.unknown_tag = tag;
  } else if (told.first_child().empty()) {
    whole.text += own_meaning(told).value_or("");
  } else {
    append_text(told, {}, whole);
  }
}

void append_text(pugi::xml_node element, pugi::xml_node unit, ElementText& whole) {
  for (const pugi::xml_node child : element.children()) {
    // A tool that tracks changes keeps the words that were struck out.
    const bool is_deleted = std::string_view(child.attribute("mtype").value()).ends_with("deleted");
    if (child.type() == pugi::node_pcdata || child.type() == pugi::node_cdata) {
      whole.text += child.value();
    } else if (is_placeholder(child) && child.first_child().empty()) {
      append_placeholder(child, unit, whole);
    } else if (!is_deleted && !xliff_name(child).empty()) {
      append_text(child, unit, whole);
    } else if (!is_deleted && child.type() == pugi::node_element) {
      // Leaving out a tool's own element could lose words, and keeping it could show a comment.
      const auto has_words = [](pugi::xml_node inner) { return !inner.text().empty(); };
      whole.unknown_tag = child.find_node(has_words).empty() ? whole.unknown_tag : child;
    }
  }
}

std::string_view target_state(pugi::xml_node unit) {
  return xliff_child(unit, "target").attribute("state").value();
}

}  // namespace

Span XliffDocument::span_of(pugi::xml_node node) const {
  const auto offset = static_cast<std::uint32_t>(std::max<std::ptrdiff_t>(node.offset_debug(), 0));
  return {file, offset, static_cast<std::uint32_t>(std::string_view(node.name()).size())};
}

bool parse_xliff(Sources& sources, std::uint32_t file, XliffDocument& document,
                 Diagnostics& diagnostics) {
  document.file = source_in_utf8(sources, file);
  if (!read::expect_plain_text(sources, document.file, diagnostics)) {
    return false;
  }
  const std::string& text = sources.files()[document.file].text;
  constexpr unsigned keeping_all =
      pugi::parse_default | pugi::parse_ws_pcdata | pugi::parse_comments | pugi::parse_pi;
  const pugi::xml_parse_result result =
      document.xml.load_buffer(text.data(), text.size(), keeping_all, pugi::encoding_utf8);
  if (result.status == pugi::status_out_of_memory) {
    throw std::bad_alloc();
  }
  if (!result) {
    diagnostics.report(codes::bad_xliff, {document.file, static_cast<std::uint32_t>(result.offset)},
                       fmt::format("this is not well-formed XML ({}); in a text, write &lt; for "
                                   "'<', and check that the file was not cut short",
                                   result.description()));
    return false;
  }
  const pugi::xml_node root = document.xml.document_element();
  const std::string_view version = root.attribute("version").as_string("1.2");
  if (xliff_name(root) != "xliff" || !version.starts_with("1.")) {
    diagnostics.report(codes::bad_xliff, document.span_of(root),
                       "this is not XLIFF 1.2; have the translators' tool export that version");
    return false;
  }
  for (pugi::xml_node next = root.next_sibling(); !next.empty(); next = next.next_sibling()) {
    if (next.type() == pugi::node_element) {
      diagnostics.report(codes::bad_xliff, document.span_of(next),
                         "nothing may follow </xliff>; put every <file> inside the first one");
      return false;
    }
  }
  XliffSurvey survey(document, text, diagnostics);
  return document.xml.traverse(survey);
}

std::string_view xliff_name(pugi::xml_node node) {
  if (node.type() != pugi::node_element) {
    return "";
  }
  const std::string_view name = node.name();
  const std::size_t colon = name.find(':');
  const std::string declaration =
      colon == std::string_view::npos ? "xmlns" : fmt::format("xmlns:{}", name.substr(0, colon));
  const std::string_view space = inherited(node, declaration.c_str());
  // Some tools declare no namespace at all.
  const bool is_xliff = space.empty() ? colon == std::string_view::npos
                                      : space.starts_with("urn:oasis:names:tc:xliff:document:");
  return is_xliff ? name.substr(colon + 1) : "";
}

std::vector<pugi::xml_node> xliff_children(pugi::xml_node parent, std::string_view name) {
  std::vector<pugi::xml_node> found;
  for (const pugi::xml_node child : parent.children()) {
    if (std::string_view(child.name()).ends_with(name) && xliff_name(child) == name) {
      found.push_back(child);
    }
  }
  return found;
}

pugi::xml_node xliff_child(pugi::xml_node parent, std::string_view name) {
  const std::vector<pugi::xml_node> found = xliff_children(parent, name);
  return found.empty() ? pugi::xml_node() : found.front();
}

std::vector<pugi::xml_node> units_of(pugi::xml_node file) {
  std::vector<pugi::xml_node> units;
  gather_units(file, units);
  return units;
}

std::string key_of(pugi::xml_node unit) {
  const std::string_view name = unit.attribute("resname").value();
  return name.empty() ? unit.attribute("id").value() : std::string(name);
}

std::string target_language_of(pugi::xml_node file) {
  std::string language = file.attribute("target-language").value();
  if (language.empty()) {
    const auto says_it = [](pugi::xml_node node) {
      return xliff_name(node) == "target" && !node.attribute("xml:lang").empty();
    };
    language = file.find_node(says_it).attribute("xml:lang").value();
  }
  return language;
}

ElementText text_of(pugi::xml_node element) {
  ElementText whole;
  append_text(element, element.parent(), whole);
  // Where white space is not said to matter, a tool may have wrapped and indented the text. A line
  // break of the wording's own has no indentation after it.
  const bool is_laid_out =
      whole.text.find("\n ") != std::string::npos || whole.text.find("\n\t") != std::string::npos;
  if (is_laid_out && inherited(element, "xml:space") != "preserve") {
    whole.text = with_single_spaces(whole.text);
  }
  return whole;
}

bool has_translation(pugi::xml_node unit) {
  const ElementText target = text_of(xliff_child(unit, "target"));
  const std::string source = text_of(xliff_child(unit, "source")).text;
  const bool is_to_do = target_state(unit) == "new" || target_state(unit) == "needs-translation";
  if (is_same_wording(target.text, source)) {
    return !is_to_do && !target.text.empty();
  }
  return !is_same_wording(target.text, "") || !target.unknown_tag.empty();
}

bool needs_review(pugi::xml_node unit) {
  const std::string_view state = target_state(unit);
  return state.starts_with("needs-") && state != "needs-translation" &&
         !unit.attribute("approved").as_bool();
}

}  // namespace gsg::compiler::translating
