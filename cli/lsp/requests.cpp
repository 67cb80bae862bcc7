#include "cli/lsp/requests.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <filesystem>
#include <nlohmann/json.hpp>
#include <utility>
#include <vector>

#include "gsg/completion.hpp"
#include "gsg/rename.hpp"

namespace gsg::cli::lsp {
namespace {

using compiler::Symbol;
using nlohmann::json;

/// The numbers that the protocol has for a kind of name, in a suggestion and in a list of symbols.
struct KindNumbers {
  int completion = 0;
  int symbol = 0;
};

KindNumbers numbers_of(Symbol::Kind kind) {
  switch (kind) {
    case Symbol::Kind::Variable:
      return {6, 13};
    case Symbol::Kind::Node:
    case Symbol::Kind::Item:
      return {18, 19};
    case Symbol::Kind::State:
    case Symbol::Kind::NodeType:
      return {7, 5};
    case Symbol::Kind::Event:
      return {23, 24};
    case Symbol::Kind::Graph:
      return {9, 2};
    case Symbol::Kind::Function:
      return {3, 12};
    case Symbol::Kind::Constant:
      return {21, 14};
    case Symbol::Kind::Field:
      return {5, 8};
    case Symbol::Kind::Port:
      return {10, 7};
    case Symbol::Kind::Type:
      return {22, 23};
    case Symbol::Kind::Value:
      return {20, 22};
    case Symbol::Kind::Pin:
      return {2, 6};
    default:
      return {14, 20};
  }
}

/// The document and the place that a request is about.
struct Asked {
  std::string path;
  Lines lines;
  compiler::Cursor cursor;
};

Asked asked_in(const Session& session, const json& parameters) {
  const std::string path = Workspace::file_of(parameters.at("textDocument").at("uri"));
  Asked asked{path, session.workspace.lines_of(path), {path}};
  if (parameters.contains("position")) {
    asked.cursor.offset = asked.lines.compiler_offset_of(parameters.at("position"));
  }
  return asked;
}

/// Reads each file once, however many places are in it.
class Locations {
 public:
  explicit Locations(const Workspace& workspace) : workspace_(workspace) {}

  json of(const compiler::Location& place, std::size_t length) {
    if (!files_.contains(place.file)) {
      files_.try_emplace(place.file, workspace_.uri_of(place.file),
                         workspace_.lines_of(place.file));
    }
    const auto& [uri, lines] = files_.at(place.file);
    return {{"uri", uri}, {"range", lines.range(place.offset, place.offset + length)}};
  }

 private:
  const Workspace& workspace_;
  std::map<std::string, std::pair<std::string, Lines>> files_;
};

json completion(Session& session, const json& parameters) {
  const Asked asked = asked_in(session, parameters);
  const compiler::Completion found =
      compiler::complete(session.workspace.project_around(asked.path), asked.cursor);
  const json range = asked.lines.range(found.from, found.to);
  json items = json::array();
  for (const compiler::Suggestion& suggestion : found.suggestions) {
    items.push_back({{"label", suggestion.label},
                     {"kind", numbers_of(suggestion.kind).completion},
                     {"detail", suggestion.detail},
                     {"documentation", suggestion.doc},
                     {"sortText", fmt::format("{:06}", items.size())},
                     {"textEdit", {{"range", range}, {"newText", suggestion.insert}}}});
  }
  return items;
}

json hover(Session& session, const json& parameters) {
  const Asked asked = asked_in(session, parameters);
  const std::optional<compiler::Hover> found =
      compiler::hover(session.workspace.project_around(asked.path), asked.cursor);
  if (!found) {
    return nullptr;
  }
  // As Markdown, an author's own `doc` could show pictures and links.
  const std::string text = found->signature + (found->doc.empty() ? "" : "\n\n") + found->doc;
  return {{"contents", {{"kind", "plaintext"}, {"value", text}}},
          {"range", asked.lines.range(found->from, found->to)}};
}

json definition(Session& session, const json& parameters) {
  const Asked asked = asked_in(session, parameters);
  const std::optional<compiler::Location> place =
      compiler::find_definition(session.workspace.project_around(asked.path), asked.cursor);
  return place ? Locations(session.workspace).of(*place, 0) : json();
}

json references(Session& session, const json& parameters) {
  const Asked asked = asked_in(session, parameters);
  const std::optional<Symbol> symbol =
      compiler::find_symbol(session.workspace.whole_project(asked.path), asked.cursor);
  json places = json::array();
  if (!symbol) {
    return places;
  }
  Locations locations(session.workspace);
  const bool has_declaration = parameters.value("/context/includeDeclaration"_json_pointer, true);
  if (has_declaration && !symbol->declaration.file.empty()) {
    places.push_back(locations.of(symbol->declaration, symbol->name.size()));
  }
  for (const compiler::Location& place : symbol->references) {
    places.push_back(locations.of(place, symbol->name.size()));
  }
  return places;
}

/// Takes the symbols from `next` on that begin before `end`, each with those within it.
json nest_symbols(const std::vector<Symbol>& symbols, std::size_t& next, std::uint32_t end,
                  const Lines& lines) {
  json level = json::array();
  while (next < symbols.size() && symbols[next].declaration.offset < end) {
    const Symbol& symbol = symbols[next++];
    const std::uint32_t start = symbol.declaration.offset;
    level.push_back({{"name", symbol.name},
                     {"detail", symbol.detail},
                     {"kind", numbers_of(symbol.kind).symbol},
                     {"range", lines.range(start, symbol.end)},
                     {"selectionRange", lines.range(start, start + symbol.name.size())},
                     {"children", nest_symbols(symbols, next, symbol.end, lines)}});
  }
  return level;
}

json document_symbols(Session& session, const json& parameters) {
  const Asked asked = asked_in(session, parameters);
  std::size_t next = 0;
  return nest_symbols(
      compiler::symbols_in(session.workspace.project_around(asked.path), asked.path), next,
      UINT32_MAX, asked.lines);
}

bool has_ignoring_case(std::string_view text, std::string_view wanted) {
  const auto lower = [](unsigned char byte) { return std::tolower(byte); };
  return wanted.empty() || !std::ranges::search(text, wanted, {}, lower, lower).empty();
}

json workspace_symbols(Session& session, const json& parameters) {
  constexpr std::size_t most_symbols = 500;
  const std::string query = parameters.at("query");
  const compiler::Project project = session.workspace.whole_project("");
  Locations locations(session.workspace);
  json found = json::array();
  for (const std::string& file : project.files) {
    if (found.size() >= most_symbols ||
        !has_ignoring_case(project.reader(file).value_or(""), query)) {
      continue;
    }
    for (const Symbol& symbol : compiler::symbols_in({.reader = project.reader}, file)) {
      if (has_ignoring_case(symbol.name, query)) {
        found.push_back({{"name", symbol.name},
                         {"kind", numbers_of(symbol.kind).symbol},
                         {"location", locations.of(symbol.declaration, symbol.name.size())}});
      }
    }
  }
  return found;
}

json diagnostic_json(const compiler::Diagnostic& diagnostic, const Lines& lines) {
  return {{"range", lines.range(diagnostic.position, diagnostic.length)},
          {"severity", diagnostic.code.severity == compiler::Severity::Error ? 1 : 2},
          {"code", fmt::format("G{:03}", diagnostic.code.number)},
          {"source", "gsgc"},
          {"message", diagnostic.message}};
}

json code_actions(Session& session, const json& parameters) {
  Workspace& workspace = session.workspace;
  const Asked asked = asked_in(session, parameters);
  json actions = json::array();
  if (!workspace.documents.contains(asked.path)) {
    return actions;
  }
  const Document& document = workspace.documents.at(asked.path);
  const std::size_t first_line = parameters.at("range").at("start").at("line");
  const std::size_t last_line = parameters.at("range").at("end").at("line");
  for (const compiler::Diagnostic& diagnostic : document.diagnostics) {
    const std::size_t line = diagnostic.position.line - 1;
    if (diagnostic.file != asked.path || line < first_line || line > last_line) {
      continue;
    }
    for (const compiler::QuickFix& fix : compiler::quick_fixes(diagnostic, workspace.reader())) {
      json action{{"title", fix.title},
                  {"kind", "quickfix"},
                  {"diagnostics", json::array({diagnostic_json(diagnostic, asked.lines)})}};
      action["edit"]["changes"][document.uri] = asked.lines.edits_to(fix.text);
      actions.push_back(std::move(action));
    }
  }
  return actions;
}

json prepare_rename(Session& session, const json& parameters) {
  const Asked asked = asked_in(session, parameters);
  const std::optional<compiler::Hover> name =
      compiler::hover(session.workspace.project_around(asked.path), asked.cursor);
  return name && name->is_declared ? asked.lines.range(name->from, name->to) : json();
}

/// The protocol has no way to ask a second question, so a `!` after the name answers it.
json rename(Session& session, const json& parameters) {
  const Workspace& workspace = session.workspace;
  const Asked asked = asked_in(session, parameters);
  compiler::NewName wanted{parameters.at("newName"), session.has_no_saves};
  if (wanted.name.ends_with('!')) {
    wanted.name.pop_back();
    wanted.is_in_no_save = true;
  }
  const compiler::Renaming renaming =
      compiler::rename(workspace.whole_project(asked.path), asked.cursor, wanted);
  if (!renaming.refusal.empty()) {
    throw RequestFailed(renaming.refusal +
                        (renaming.is_for_saves ? " If none has, end the new name with '!'." : ""));
  }
  json changes = json::object();
  for (const compiler::ChangedFile& changed : renaming.files) {
    changes[workspace.uri_of(changed.file)] =
        workspace.lines_of(changed.file).edits_to(changed.text);
  }
  return {{"changes", changes}};
}

}  // namespace

const std::map<std::string_view, Request>& requests() {
  static const std::map<std::string_view, Request> all{
      {"textDocument/completion", completion},
      {"textDocument/hover", hover},
      {"textDocument/definition", definition},
      {"textDocument/references", references},
      {"textDocument/documentSymbol", document_symbols},
      {"workspace/symbol", workspace_symbols},
      {"textDocument/codeAction", code_actions},
      {"textDocument/prepareRename", prepare_rename},
      {"textDocument/rename", rename},
  };
  return all;
}

json published_diagnostics(const Workspace& workspace, const std::string& path) {
  const Document& document = workspace.documents.at(path);
  const Lines lines(document.text, workspace.encoding);
  json list = json::array();
  std::set<std::string> other_files;
  for (const compiler::Diagnostic& diagnostic : document.diagnostics) {
    if (diagnostic.file == path) {
      list.push_back(diagnostic_json(diagnostic, lines));
    } else if (diagnostic.code.severity == compiler::Severity::Error &&
               other_files.insert(diagnostic.file).second) {
      // A mistake in a file that this one reads may hide its own, so it must not look right.
      json other = diagnostic_json(diagnostic, workspace.lines_of(diagnostic.file));
      const json place{{"uri", workspace.uri_of(diagnostic.file)}, {"range", other["range"]}};
      other["relatedInformation"] = {{{"location", place}, {"message", diagnostic.message}}};
      other["range"] = lines.range(compiler::Position{1, 1}, document.text.size());
      other["message"] =
          fmt::format("{}:{}: {}", std::filesystem::path(diagnostic.file).filename().string(),
                      diagnostic.position.line, diagnostic.message);
      list.push_back(std::move(other));
    }
  }
  return {{"uri", document.uri}, {"version", document.version}, {"diagnostics", list}};
}

}  // namespace gsg::cli::lsp
