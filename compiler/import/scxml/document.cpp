#include "compiler/import/scxml/document.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <new>
#include <nlohmann/json.hpp>
#include <pugixml.hpp>
#include <set>

#include "compiler/base/limits.hpp"
#include "compiler/import/kit/expressions.hpp"
#include "compiler/import/scxml/codes.hpp"
#include "compiler/syntax/plain_text.hpp"
#include "compiler/syntax/xml_references.hpp"

namespace gsg::compiler::import::scxml {
namespace {

constexpr std::string_view scxml_namespace = "http://www.w3.org/2005/07/scxml";
constexpr std::string_view qt_namespace = "http://www.qt.io/2015/02/scxml-ext";
constexpr std::string_view schema_namespace = "http://www.w3.org/2001/XMLSchema-instance";
constexpr std::string_view include_namespace = "http://www.w3.org/2001/XInclude";
constexpr std::string_view xml_space = " \t\r\n";
/// The lists and mappings that a graph needs apart from those of its states and `if`s.
constexpr std::size_t fixed_nesting = 16;

/// Each member is a list of words.
struct ElementForm {
  std::string_view name;
  std::string_view attributes;
  std::string_view required;
  std::string_view children;
  bool holds_actions = false;
};

constexpr std::string_view action_names = "raise send cancel if log assign";
constexpr std::array element_forms{
    ElementForm{"scxml", "initial name version datamodel binding", "",
                "state parallel final datamodel transition"},
    ElementForm{"state", "id initial", "",
                "state parallel final history initial transition onentry onexit datamodel"},
    ElementForm{"parallel", "id", "", "state parallel history transition onentry onexit datamodel"},
    ElementForm{"final", "id", "", "onentry onexit"},
    ElementForm{"history", "id type", "", "transition"},
    ElementForm{"initial", "id", "", "transition"},
    ElementForm{"transition", "event cond target type", "", "", true},
    ElementForm{"onentry", "", "", "", true},
    ElementForm{"onexit", "", "", "", true},
    ElementForm{"datamodel", "", "", "data"},
    ElementForm{"data", "id expr", "id", ""},
    ElementForm{"raise", "event", "event", ""},
    ElementForm{"send", "event eventexpr target type id delay delayexpr", "", ""},
    ElementForm{"cancel", "sendid sendidexpr", "", ""},
    ElementForm{"if", "cond", "cond", "elseif else", true},
    ElementForm{"elseif", "cond", "cond", ""},
    ElementForm{"else", "", "", ""},
    ElementForm{"log", "label expr", "", ""},
    ElementForm{"assign", "location expr", "location", ""},
};

struct Untranslatable {
  std::string_view names;
  std::string_view advice;
};

/// The elements and attributes of SCXML that a graph has nothing for.
constexpr std::array untranslatables{
    Untranslatable{"script", "write it with <assign> and <if>, or do it in the game"},
    Untranslatable{"invoke finalize", "have the game start the work when it hears a <send>"},
    Untranslatable{"foreach", "only single numbers, strings and booleans are supported"},
    Untranslatable{"param content donedata namelist",
                   "events carry no data here, so assign it to a <data> instead"},
    Untranslatable{"src", "write the value as an 'expr'"},
    Untranslatable{"idlocation", "give the <send> a fixed 'id'"},
    Untranslatable{"targetexpr typeexpr", "a chart can only send to itself and the game"},
};

bool has_word(std::string_view words, std::string_view word) {
  return std::ranges::count(words_of(words), word) > 0;
}

const ElementForm* find_element_form(std::string_view name) {
  const auto* const found = std::ranges::find(element_forms, name, &ElementForm::name);
  return found == element_forms.end() ? nullptr : found;
}

std::string_view local_name(std::string_view name) {
  return name.substr(name.find(':') + 1);
}

std::string_view namespace_of(pugi::xml_node node, std::string_view name) {
  const std::size_t colon = name.find(':');
  const std::string declaration =
      colon == std::string_view::npos ? "xmlns" : fmt::format("xmlns:{}", name.substr(0, colon));
  for (; !node.empty(); node = node.parent()) {
    if (const pugi::xml_attribute found = node.attribute(declaration.c_str())) {
      return found.value();
    }
  }
  // Charts that are written by hand often declare no namespace at all.
  return colon == std::string_view::npos ? scxml_namespace : "";
}

/// Whether leaving this element out would take a state or its behaviour from the chart.
bool is_part_of_chart(pugi::xml_node node) {
  if (!has_word("state parallel final history initial transition onentry onexit datamodel",
                local_name(node.name()))) {
    return false;
  }
  const std::string_view space = namespace_of(node, node.name());
  return space == scxml_namespace || space.empty();
}

bool is_include(pugi::xml_node node) {
  if (local_name(node.name()) != "include") {
    return false;
  }
  const std::string_view space = namespace_of(node, node.name());
  return space == include_namespace || !node.attribute("href").empty();
}

/// The text inside `data` or `assign` is not code. By appendix B.2 of SCXML it is JSON if it can
/// be, and otherwise a string with its spaces normalised.
std::string expression_of_content(const std::string& content) {
  if (!nlohmann::json::accept(content)) {
    return string_in_expression(fmt::format("{}", fmt::join(words_of(content), " ")));
  }
  const bool is_string = content[content.find_first_not_of(xml_space)] == '"';
  return is_string ? string_in_expression(nlohmann::json::parse(content).get<std::string>())
                   : content;
}

class DocumentReader {
 public:
  DocumentReader(std::string_view text, std::uint32_t file, Diagnostics& diagnostics)
      : original_(text), buffer_(text), file_(file), diagnostics_(&diagnostics) {}

  std::optional<XmlElement> read() {
    // Parsing in place leaves each name and value at its offset in the file. As a fragment, text
    // outside the root is kept, so that it can be reported. The last byte is overwritten.
    buffer_ += '\n';
    pugi::xml_document document;
    const pugi::xml_parse_result result = document.load_buffer_inplace(
        buffer_.data(), buffer_.size(), pugi::parse_default | pugi::parse_fragment,
        pugi::encoding_utf8);
    if (result.status == pugi::status_out_of_memory) {
      throw std::bad_alloc();
    }
    if (!result) {
      report_parse_error(result);
      return std::nullopt;
    }
    const pugi::xml_node root = document.first_child();
    if (local_name(root.name()) != "scxml" || namespace_of(root, root.name()) != scxml_namespace) {
      diagnostics_->report(
          codes::invalid_chart, root.empty() ? span_at(0, 0) : span_of(root),
          fmt::format("a chart must begin with <scxml xmlns=\"{}\">", scxml_namespace));
      return std::nullopt;
    }
    if (const pugi::xml_node extra = root.next_sibling()) {
      diagnostics_->report(codes::malformed_xml, span_of(extra), "nothing may follow </scxml>");
    }
    const std::string_view prolog = original_.substr(0, span_of(root).offset);
    if (const std::size_t defaults = prolog.find("<!ATTLIST"); defaults != std::string_view::npos) {
      diagnostics_->report(codes::untranslatable, span_at(defaults, 1),
                           "a DOCTYPE's defaults for attributes can't be applied; write each "
                           "attribute on its element, and remove this");
    }
    return read_element(root, element_forms.front(), fixed_nesting);
  }

 private:
  Span span_at(std::size_t offset, std::size_t length) const {
    return {file_, static_cast<std::uint32_t>(std::min(offset, original_.size())),
            static_cast<std::uint32_t>(length)};
  }

  Span span_of(std::string_view parsed) const {
    return span_at(parsed.data() - buffer_.data(), parsed.size());
  }

  Span span_of(pugi::xml_node node) const {
    if (node.type() == pugi::node_element) {
      return span_of(node.name());
    }
    return span_at(original_.find_first_not_of(xml_space, node.value() - buffer_.data()), 1);
  }

  void report_parse_error(const pugi::xml_parse_result& result) {
    const std::size_t last = original_.find_last_not_of(xml_space);
    const auto offset = static_cast<std::size_t>(result.offset);
    const bool is_cut = offset >= last;
    diagnostics_->report(codes::malformed_xml, span_at(std::min(offset, last), 1),
                         is_cut ? "the file ends before its XML does; it may have been cut short"
                                : fmt::format("this is not well-formed XML ({}); in a value, write "
                                              "&quot; for a quote and &lt; for '<'",
                                              result.description()));
  }

  /// Looks at the file from where a parsed value starts, up to the character that ends it.
  void check_references(const char* parsed, char ending) {
    const std::size_t start = parsed - buffer_.data();
    const std::size_t end = original_.find(ending, start);
    const auto bad = read::find_bad_reference(original_.substr(start, end - start));
    if (!bad) {
      return;
    }
    const Span span = span_at(start + bad->offset, bad->length);
    const std::string_view written = original_.substr(span.offset, span.length);
    if (bad->is_entity) {
      diagnostics_->report(codes::untranslatable, span,
                           fmt::format("the entity '{}' can't be expanded; write its text here, "
                                       "or expand the chart with 'xmllint --noent'",
                                       written));
    } else {
      diagnostics_->report(codes::malformed_xml, span,
                           fmt::format("'{}' is no character of XML; remove it", written));
    }
  }

  /// Says whether the name is one of those that can't be translated.
  bool report_untranslatable(std::string_view name, std::string_view shown, Span span) {
    const auto* const found = std::ranges::find_if(
        untranslatables, [&](const Untranslatable& each) { return has_word(each.names, name); });
    if (found != untranslatables.end()) {
      diagnostics_->report(codes::untranslatable, span,
                           fmt::format("{} can't be translated; {}", shown, found->advice));
    }
    return found != untranslatables.end();
  }

  void report_unknown_attribute(pugi::xml_node node, const ElementForm& form,
                                std::string_view name) {
    const bool is_foreign = name != local_name(name);
    const std::string_view space = is_foreign ? namespace_of(node, name) : "";
    if (name == "xmlns" || name.starts_with("xmlns:") || name.starts_with("xml:") ||
        space == qt_namespace || space == schema_namespace ||
        report_untranslatable(name, fmt::format("'{}'", name), span_of(name))) {
      return;
    }
    const std::vector<std::string> known = words_of(form.attributes);
    const std::string near = suggest(name, {known.begin(), known.end()});
    // Early drafts had other attributes on the root, none of which changes what a chart does.
    if (is_foreign || (form.name == "scxml" && near.empty())) {
      diagnostics_->report(codes::ignored_markup, span_of(name),
                           fmt::format("'{}' is no part of SCXML, and is ignored", name));
    } else {
      diagnostics_->report(codes::invalid_chart, span_of(name),
                           fmt::format("<{}> has no attribute '{}'{}", form.name, name, near));
    }
  }

  void read_attributes(pugi::xml_node node, const ElementForm& form, XmlElement& element) {
    std::set<std::string_view> seen;
    for (const pugi::xml_attribute attribute : node.attributes()) {
      const std::string_view name = attribute.name();
      if (has_word(form.attributes, name)) {
        const char quote = original_[span_of(attribute.value()).offset - 1];
        check_references(attribute.value(), quote);
      }
      if (!seen.insert(name).second) {
        diagnostics_->report(codes::malformed_xml, span_of(name),
                             fmt::format("'{}' is given twice; remove one", name));
      } else if (!has_word(form.attributes, name)) {
        report_unknown_attribute(node, form, name);
      } else if (!words_of(attribute.value()).empty()) {
        // Editors write a field that was left blank as an empty attribute.
        const Span span = span_of(attribute.value());
        element.attributes.push_back({std::string(name), attribute.value(), span});
      }
    }
  }

  /// Comments and CDATA sections cut an element's text into pieces, which `content` gathers.
  void read_text(pugi::xml_node text, const XmlElement& element, Attribute& content) {
    if (text.type() == pugi::node_pcdata) {
      check_references(text.value(), '<');
    }
    if ((element.name == "data" || element.name == "assign") && element.find("expr") == nullptr) {
      content.span = content.value.empty() ? span_of(text) : content.span;
      content.value += text.value();
    } else if (!words_of(text.value()).empty()) {
      diagnostics_->report(
          codes::invalid_chart, span_of(text),
          fmt::format("text means nothing here in <{}>; make it a <!-- comment -->", element.name));
    }
  }

  void report_foreign_element(pugi::xml_node node, const ElementForm& parent) {
    if (is_include(node) || !node.find_node(is_include).empty()) {
      diagnostics_->report(codes::untranslatable, span_of(node),
                           "another file can't be included; put its elements here, or expand the "
                           "chart with 'xmllint --xinclude'");
    } else if (is_part_of_chart(node) || !node.find_node(is_part_of_chart).empty()) {
      diagnostics_->report(codes::untranslatable, span_of(node),
                           fmt::format("<{}> is not in SCXML's namespace, and ignoring it would "
                                       "drop a part of the chart; move that part out of it, or "
                                       "mend its 'xmlns'",
                                       node.name()));
    } else if (parent.holds_actions || parent.children.empty()) {
      diagnostics_->report(codes::untranslatable, span_of(node),
                           fmt::format("<{}> is an extension, which can't be translated; use a "
                                       "<send> that the game listens for",
                                       node.name()));
    } else {
      diagnostics_->report(codes::ignored_markup, span_of(node),
                           fmt::format("<{}> is no part of SCXML, and is ignored", node.name()));
    }
  }

  /// Null for an element that is left out.
  const ElementForm* form_of_child(pugi::xml_node node, const ElementForm& parent) {
    const std::string_view name = local_name(node.name());
    if (const std::string_view space = namespace_of(node, node.name()); space != scxml_namespace) {
      if (space != qt_namespace) {
        report_foreign_element(node, parent);
      }
      return nullptr;
    }
    if (has_word(parent.children, name) || (parent.holds_actions && has_word(action_names, name))) {
      return find_element_form(name);
    }
    if (!report_untranslatable(name, fmt::format("<{}>", name), span_of(node))) {
      const std::vector<std::string> known =
          words_of(fmt::format("{} {}", parent.children, parent.holds_actions ? action_names : ""));
      diagnostics_->report(codes::invalid_chart, span_of(node),
                           fmt::format("<{}> can't be inside <{}>{}", name, parent.name,
                                       suggest(name, {known.begin(), known.end()})));
    }
    return nullptr;
  }

  /// `nesting` counts the lists and mappings that will be around its translation.
  std::optional<XmlElement> read_element(pugi::xml_node node, const ElementForm& form,
                                         std::size_t nesting) {
    XmlElement element{.name = std::string(form.name), .span = span_of(node)};
    if (nesting > limits::nesting) {
      diagnostics_->report(codes::untranslatable, element.span,
                           "this is nested too deeply; the limit is about 90 states, or 45 <if>s");
      return std::nullopt;
    }
    read_attributes(node, form, element);
    Attribute content{.name = "expr"};
    for (const pugi::xml_node child : node.children()) {
      if (child.type() != pugi::node_element) {
        read_text(child, element, content);
      } else if (const ElementForm* inner = form_of_child(child, form)) {
        if (auto read = read_element(child, *inner, nesting + (inner->name == "if" ? 4 : 2))) {
          element.children.push_back(std::move(*read));
        }
      }
    }
    if (!words_of(content.value).empty()) {
      content.value = expression_of_content(content.value);
      element.attributes.push_back(std::move(content));
    }
    if (!form.required.empty() && element.find(form.required) == nullptr) {
      diagnostics_->report(codes::invalid_chart, element.span,
                           fmt::format("<{}> needs the attribute '{}'", form.name, form.required));
      return std::nullopt;
    }
    return element;
  }

  std::string_view original_;
  std::string buffer_;
  std::uint32_t file_;
  Diagnostics* diagnostics_;
};

void gather_descendants(const XmlElement& element, std::string_view name,
                        std::vector<const XmlElement*>& found) {
  for (const XmlElement& child : element.children) {
    if (child.name == name) {
      found.push_back(&child);
    }
    gather_descendants(child, name, found);
  }
}

}  // namespace

const Attribute* XmlElement::find(std::string_view attribute) const {
  const auto found = std::ranges::find(attributes, attribute, &Attribute::name);
  return found == attributes.end() ? nullptr : &*found;
}

std::string_view XmlElement::value(std::string_view attribute) const {
  const Attribute* found = find(attribute);
  return found == nullptr ? std::string_view() : found->value;
}

std::vector<const XmlElement*> XmlElement::children_named(std::string_view child) const {
  std::vector<const XmlElement*> found;
  for (const XmlElement& each : children) {
    if (each.name == child) {
      found.push_back(&each);
    }
  }
  return found;
}

std::vector<const XmlElement*> XmlElement::descendants_named(std::string_view descendant) const {
  std::vector<const XmlElement*> found;
  gather_descendants(*this, descendant, found);
  return found;
}

std::optional<XmlElement> read_document(const Sources& sources, std::uint32_t file,
                                        Diagnostics& diagnostics) {
  if (!read::expect_plain_text(sources, file, diagnostics)) {
    return std::nullopt;
  }
  return DocumentReader(sources.files()[file].text, file, diagnostics).read();
}

std::vector<std::string> words_of(std::string_view text) {
  std::vector<std::string> words;
  for (std::size_t at = text.find_first_not_of(xml_space); at != std::string_view::npos;) {
    const std::size_t end = text.find_first_of(xml_space, at);
    words.emplace_back(text.substr(at, end - at));
    at = text.find_first_not_of(xml_space, end);
  }
  return words;
}

}  // namespace gsg::compiler::import::scxml
