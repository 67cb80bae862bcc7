// The routes of page/src/protocol/language.ts.

#include <array>
#include <nlohmann/json.hpp>
#include <string>

#include "cli/edit/routes.hpp"
#include "cli/lsp/lines.hpp"
#include "gsg/completion.hpp"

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

nlohmann::json complete_for_page(const Project& project, const nlohmann::json& request) {
  const PageSource source = source_of(project, request);
  const std::string text = request.at("text");
  const PageOffsets offsets(text);
  const compiler::Completion found = compiler::complete(
      files_of(project, source), {source.file, offsets.of_page(request.at("cursor"))});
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
  const std::optional<compiler::Hover> found = compiler::hover(
      files_of(project, source), {source.file, offsets.of_page(request.at("cursor"))});
  if (!found) {
    return nullptr;
  }
  return {{"from", offsets.for_page(found->from)},
          {"to", offsets.for_page(found->to)},
          {"signature", found->signature},
          {"doc", found->doc}};
}

}  // namespace

compiler::Project files_of(const Project& project, const PageSource& source) {
  compiler::Project files{.reader = source.reader};
  for (ProjectFile& each : project.files()) {
    files.files.push_back(std::move(each.file));
  }
  return files;
}

void add_language_routes(Routes& routes) {
  routes.add("complete", complete_for_page);
  routes.add("hover", hover_for_page);
}

}  // namespace gsg::cli::edit
