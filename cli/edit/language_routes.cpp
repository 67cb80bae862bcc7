// The routes of page/src/protocol/language.ts.

#include <algorithm>
#include <array>
#include <nlohmann/json.hpp>
#include <string>

#include "cli/edit/routes.hpp"
#include "cli/lsp/lines.hpp"
#include "gsg/completion.hpp"
#include "gsg/edit.hpp"

namespace gsg::cli::edit {
namespace {

/// In the order of Symbol::Kind.
constexpr std::array<std::string_view, 16> suggestion_kinds{
    "variable", "node", "state", "event", "graph", "function", "constant", "field",
    "nodeType", "port", "node",  "type",  "value", "key",      "pin",      "keyword"};
static_assert(suggestion_kinds.size() ==
              static_cast<std::size_t>(compiler::Symbol::Kind::Keyword) + 1);

/// Turns the compiler's offsets in a text into the page's, and back.
class PageOffsets {
 public:
  explicit PageOffsets(const std::string& text) : text_(text), mark_(lsp::mark_length(text)) {}

  std::uint32_t of_page(std::size_t units) const {
    const std::size_t offset = lsp::length_of_units(text_, units, lsp::Encoding::Utf16);
    return static_cast<std::uint32_t>(offset - std::min(offset, mark_));
  }

  std::size_t for_page(std::uint32_t offset) const {
    return lsp::count_units(text_.substr(0, mark_ + offset), lsp::Encoding::Utf16);
  }

 private:
  std::string_view text_;
  std::size_t mark_;
};

/// Completes in the text that setting the field would give. The offsets are those of the draft.
compiler::Completion complete_in_field(compiler::Project files, const std::string& file,
                                       const nlohmann::json& field, std::string draft,
                                       std::uint32_t cursor) {
  // The file may spell the draft with quotes and escapes, so a mark shows where the cursor went.
  const std::string mark = "__draft__";
  const nlohmann::json edit{{"op", "set"}, {"path", field}, {"value", draft.insert(cursor, mark)}};
  const nlohmann::json request{{"edits", nlohmann::json::array({edit})}};
  std::string text =
      nlohmann::json::parse(compiler::apply_edits(file, request.dump(), files.reader))
          .value("text", "");
  const std::size_t at = text.find(mark);
  if (at == std::string::npos) {
    return {cursor, cursor};
  }
  text.erase(at, mark.size());
  files.reader = [&, others = files.reader](const std::string& path) {
    return path == file ? text : others(path);
  };
  const auto offset = static_cast<std::uint32_t>(at - lsp::mark_length(text));
  compiler::Completion found = compiler::complete(files, {file, offset});
  found.from = cursor - std::min(cursor, offset - found.from);
  found.to = cursor + (found.to - offset);
  // A step on a line of its own could become a mapping, but a field can't.
  std::erase_if(found.suggestions, [](const auto& each) { return each.insert.ends_with(": "); });
  return found;
}

nlohmann::json complete_for_page(const Project& project, const nlohmann::json& request) {
  const PageSource source = source_of(project, request);
  const compiler::Project files{project.source_files(), source.reader};
  const bool is_in_field = request.contains("field");
  const std::string text = request.at(is_in_field ? "draft" : "text");
  const PageOffsets offsets(text);
  const std::uint32_t cursor = offsets.of_page(request.at("cursor"));
  const compiler::Completion found =
      is_in_field ? complete_in_field(files, source.file, request.at("field"), text, cursor)
                  : compiler::complete(files, {source.file, cursor});
  nlohmann::json suggestions = nlohmann::json::array();
  for (const compiler::Suggestion& each : found.suggestions) {
    suggestions.push_back({{"label", each.label},
                           {"insert", each.insert},
                           {"kind", suggestion_kinds.at(static_cast<std::size_t>(each.kind))},
                           {"detail", each.detail},
                           {"doc", each.doc}});
  }
  return {{"from", offsets.for_page(found.from)},
          {"to", offsets.for_page(found.to)},
          {"suggestions", suggestions}};
}

nlohmann::json hover_for_page(const Project& project, const nlohmann::json& request) {
  const PageSource source = source_of(project, request);
  const std::string text = request.at("text");
  const PageOffsets offsets(text);
  const std::optional<compiler::Hover> found =
      compiler::hover({project.source_files(), source.reader},
                      {source.file, offsets.of_page(request.at("cursor"))});
  if (!found) {
    return nullptr;
  }
  return {{"from", offsets.for_page(found->from)},
          {"to", offsets.for_page(found->to)},
          {"signature", found->signature},
          {"doc", found->doc}};
}

}  // namespace

void add_language_routes(Routes& routes) {
  routes.add("complete", complete_for_page);
  routes.add("hover", hover_for_page);
}

}  // namespace gsg::cli::edit
