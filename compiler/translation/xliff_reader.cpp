#include "compiler/translation/xliff_reader.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "compiler/translation/codes.hpp"
#include "compiler/translation/xliff_document.hpp"
#include "gsg/localisation.hpp"

namespace gsg::compiler::translating {
namespace {

class XliffReader {
 public:
  XliffReader(const XliffDocument& document, const Sources& sources, Diagnostics& diagnostics)
      : document_(document), sources_(sources), diagnostics_(diagnostics) {}

  Translation read() {
    Translation translation{.file = document_.file, .is_xliff = true};
    for (const pugi::xml_node file : xliff_children(document_.xml.document_element(), "file")) {
      const std::string language = target_language_of(file);
      if (language.empty()) {
        report(file, "this needs the attribute 'target-language', which decides its plurals");
      } else if (translation.language.empty()) {
        translation.language = language;
      } else if (!is_same_language(language, translation.language)) {
        report(file, fmt::format("this is in '{}', and an earlier <file> is in '{}'; keep each "
                                 "language in an XLIFF file of its own",
                                 language, translation.language));
      }
      const std::string path =
          sources_.resolve({document_.file}, file.attribute("original").value());
      TranslatedFile& part =
          translation.files.emplace_back(TranslatedFile{parts_from_the_end(whole_path(path))});
      for (const pugi::xml_node unit : units_of(file)) {
        add_unit(unit, part.texts);
      }
    }
    return translation;
  }

 private:
  void report(pugi::xml_node node, std::string message) {
    diagnostics_.report(codes::bad_xliff, document_.span_of(node), std::move(message));
  }

  /// What is between an element's tags.
  Span span_inside(pugi::xml_node element) const {
    const std::string_view text = sources_.files()[document_.file].text;
    const Span name = document_.span_of(element);
    if (element.first_child().empty()) {
      return name;
    }
    const std::size_t start = text.find('>', name.offset) + 1;
    const std::size_t end = text.find(fmt::format("</{}", element.name()), start);
    return {name.file, static_cast<std::uint32_t>(start), static_cast<std::uint32_t>(end - start)};
  }

  std::string read_text(pugi::xml_node element) {
    ElementText found = text_of(element);
    if (!found.unknown_tag.empty()) {
      report(found.unknown_tag,
             fmt::format("nothing says what this <{}> stands for; write that in its place, or have "
                         "the tool export the text without its own tags",
                         found.unknown_tag.name()));
    }
    return std::move(found.text);
  }

  void add_unit(pugi::xml_node unit, TextsByKey& texts) {
    const pugi::xml_node source = xliff_child(unit, "source");
    if (source.empty()) {
      report(unit, "this has no <source>, so nothing shows whether its translation is stale");
      return;
    }
    TranslatedText text{.key_span = document_.span_of(unit),
                        .wording = {Tree::Kind::Scalar, true, document_.span_of(unit)},
                        .source = read_text(source)};
    const bool is_translated = has_translation(unit);
    // A translator may say that a name, say, is the same in every language.
    if (is_translated || !unit.attribute("translate").as_bool(true)) {
      const pugi::xml_node shown = is_translated ? xliff_child(unit, "target") : source;
      text.wording.text = read_text(shown);
      text.wording.span = span_inside(shown);
      text.needs_review = is_translated && needs_review(unit);
    }
    const auto [known, is_new] = texts.try_emplace(key_of(unit), text);
    if (known->second.wording.text.empty()) {
      known->second = std::move(text);
    } else if (!is_new && is_translated && known->second.wording.text != text.wording.text) {
      report(unit, fmt::format("'{}' has another translation on line {}; remove one", known->first,
                               sources_.position(known->second.key_span).line));
    }
  }

  const XliffDocument& document_;
  const Sources& sources_;
  Diagnostics& diagnostics_;
};

}  // namespace

bool looks_like_xliff(const SourceFile& file) {
  // These may come before the first tag in UTF-16 and UTF-32.
  using namespace std::string_view_literals;
  const std::size_t first = file.text.find_first_not_of("\xFF\xFE\0 \t\r\n"sv);
  return is_xliff_path(file.path) || (first != std::string::npos && file.text[first] == '<');
}

std::optional<Translation> read_xliff(Sources& sources, std::uint32_t file,
                                      Diagnostics& diagnostics) {
  const std::size_t errors = diagnostics.error_count();
  XliffDocument document;
  if (!parse_xliff(sources, file, document, diagnostics)) {
    return std::nullopt;
  }
  Translation translation = XliffReader(document, sources, diagnostics).read();
  return diagnostics.error_count() == errors ? std::optional(std::move(translation)) : std::nullopt;
}

}  // namespace gsg::compiler::translating
