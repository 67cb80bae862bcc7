#include "gsg/outline.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <iterator>
#include <set>
#include <utility>

#include "compiler/analysis/check/check.hpp"
#include "compiler/analysis/check/settings.hpp"
#include "compiler/analysis/lint/lint.hpp"
#include "compiler/driver/float_environment.hpp"
#include "compiler/driver/open.hpp"
#include "compiler/ide/outline/outliner.hpp"
#include "compiler/language/system/load.hpp"
#include "compiler/language/system/type_names.hpp"
#include "gsg/compiler.hpp"
#include "gsg/import.hpp"

namespace gsg::compiler {
namespace outlining {
namespace {

/// In a dataflow graph, a variable, constant or output is a card as well as a row of the panel. One
/// that the graph doesn't declare only has a card while something reads it.
void add_value_cards(Outliner& outliner, const Json& declarations, bool are_own, Json& cards) {
  for (const Json& declaration : declarations) {
    const std::string what = declaration.at("what");
    const Path path = path_from_json(declaration.at("path"));
    const bool is_own = are_own && (what == "output" || !declaration.contains("from"));
    if (what == "event" || what == "function" ||
        !(is_own || outliner.wired_values.contains(path))) {
      continue;
    }
    const std::string type = declaration.value("type", "");
    Json card = empty_card(what == "input" ? "variable" : what, type);
    if (declaration.contains("value")) {
      card["fields"].push_back(declaration.at("value"));
    }
    if (what != "output") {
      Json& output = card["outputs"].emplace_back(Json{{"name", ""}});
      set_if_any(output, "type", type);
    }
    for (const char* key : {"doc", "span", "problems"}) {
      set_if_any(card, key, declaration.value(key, Json()));
    }
    cards.push_back(
        finish_card(outliner, std::move(card), declaration.at("name"), Tree(), path, std::nullopt));
  }
}

Json outline_cards(Outliner& outliner) {
  Json cards = Json::array();
  const Tree& body = outliner.body;
  for (const Entry* node : descriptor::declarations_in(body.find("nodes"), "", outliner.ignored)) {
    cards.push_back(outline_node(outliner, node->value, node,
                                 {outliner.path / "nodes" / node->key, &outliner.top}));
  }
  for (const Entry* function :
       descriptor::declarations_in(body.find("functions"), "", outliner.ignored)) {
    cards.push_back(outline_function(outliner, *function));
  }
  return cards;
}

/// `shared` has the declarations of the container, and is null for a file that is none.
Json outline_graph(Outliner& outliner, const std::string& name, const Json* shared) {
  Json graph;
  graph["name"] = name;
  graph["topology"] = topology_name(outliner.system.topology);
  set_if_any(graph, "doc", descriptor::doc_of(outliner.body));
  graph["cards"] = outline_cards(outliner);
  graph["states"] = outline_states(outliner);
  graph["declarations"] = outline_declarations(outliner, shared == nullptr);
  if (outliner.is_dataflow()) {
    add_value_cards(outliner, graph["declarations"], true, graph["cards"]);
    add_value_cards(outliner, shared != nullptr ? *shared : Json::array(), false, graph["cards"]);
  }
  graph["wires"] = std::move(outliner.wires);
  return graph;
}

void add_graphs_of_container(Outliner& whole, checking::Analysis& analysis, Json& outline) {
  FileOutliner& file = whole.file;
  Json shared = outline_graph(whole, "Shared functions", nullptr);
  outline["declarations"] = std::exchange(shared["declarations"], Json::array());
  for (std::size_t index = 0; index < file.meanings.file.graphs.size(); ++index) {
    // The graphs that the host can start have the first units.
    Outliner outliner(file, analysis.units[index]);
    const std::string name(outliner.unit.blueprint->name);
    const Span span = span_of(outliner.unit.blueprint->span, outliner.body);
    outline["graphs"].push_back(file.things.finish(
        outline_graph(outliner, name, &outline["declarations"]), outliner.path, span));
  }
  if (!whole.unit.functions.empty()) {
    outline["graphs"].push_back(file.things.finish(std::move(shared), {}, std::nullopt));
  }
}

Json describe_system(const Outliner& outliner) {
  const System& system = outliner.system;
  const Features& features = system.features;
  Json json{{"name", system.name.empty() ? system.id : system.name},
            {"features",
             {{"variables", features.variables},
              {"loops", features.loops},
              {"fan_out", features.fan_out},
              {"hierarchical_states", features.hierarchical_states},
              {"parallel_layers", features.parallel_layers},
              {"transition_conditions", features.transition_conditions}}}};
  set_if_any(json, "doc", system.doc);
  const Tree& reference = *outliner.body.find("system");
  if (reference.is_scalar() && std::ranges::count(built_in_system_names(), reference.text) == 0) {
    json["file"] = outliner.file.sources.resolve(reference.span, reference.text);
  }
  return json;
}

std::vector<std::string> list_types(const System& system) {
  std::vector<std::string> names{"bool", "int",  "float", "string", "text",    "vec2",
                                 "vec3", "vec4", "quat",  "color",  "instance"};
  for (const TypeDefinition& type : system.types) {
    names.push_back(type.name);
  }
  for (const TableDefinition& table : system.tables) {
    names.push_back(fmt::format("key<{}>", table.name));
  }
  for (const char* item : {"bool", "int", "float", "string", "vec3"}) {
    names.push_back(fmt::format("list<{}>", item));
  }
  return names;
}

void add_analysis(checking::Analysis& analysis, const Sources& sources, bool has_errors,
                  Things& things, Json& outline) {
  const Meanings meanings(analysis, has_errors);
  FileOutliner file{sources, meanings, things, ide::EditorBlock(*meanings.file.body)};
  const bool is_container = analysis.program.is_container;
  Outliner whole(file, is_container ? *analysis.container_unit : analysis.units.front());
  outline["tables"] = outline_tables(whole);
  if (is_container) {
    add_graphs_of_container(whole, analysis, outline);
  } else {
    const std::filesystem::path path = sources.files()[sources.main_file()].path;
    Json graph = outline_graph(whole, path.stem().string(), nullptr);
    outline["declarations"] = std::exchange(graph["declarations"], Json::array());
    outline["graphs"].push_back(things.finish(std::move(graph), {}, whole.body.span));
  }
  outline["kind"] = is_container ? "container" : "graph";
  if (!meanings.file.variants.empty()) {
    const Tree& base = *meanings.file.variants.back()->find("extends");
    outline["kind"] = "variant";
    outline["extends"] = sources.resolve(base.span, base.text);
  }
  outline["system"] = describe_system(whole);
  outline["types"] = list_types(whole.system);
  outline["palette"] = outline_palette(whole);
  outline["ports"] = std::move(file.ports);
}

std::vector<std::string> find_linked_files(const checking::Analysis& analysis,
                                           const Sources& sources) {
  std::set<std::string> files;
  for (const checking::Blueprint& graph : analysis.blueprints) {
    for (const auto& [type, file] : linked_files(sources, *graph.body)) {
      files.insert(file);
    }
    for (const Tree* variant : graph.variants) {
      files.insert(sources.resolve(variant->span, variant->find("extends")->text));
    }
  }
  return {files.begin(), files.end()};
}

/// What a file is meant as, if that is no graph.
std::string_view kind_of_other_file(const std::string& path, const Tree& tree, Sources& sources) {
  if (std::filesystem::path(path).stem().extension() == ".test") {
    return "scenario";
  }
  if (is_system_file(tree, sources)) {
    return "system";
  }
  const bool is_graph = !tree.is_mapping() || tree.find("system") != nullptr ||
                        classify_file(path, [&](const std::string& file) {
                          const std::optional<std::uint32_t> index = sources.open(file);
                          return index ? std::optional(sources.files()[*index].text) : std::nullopt;
                        }) == FileKind::Graph;
  return is_graph ? "" : "other";
}

Json empty_outline(const std::string& path, std::string_view kind, const Sources& sources) {
  Json outline{{"file", path}, {"kind", kind.empty() ? "unreadable" : kind}};
  for (const char* list :
       {"graphs", "declarations", "types", "tables", "palette", "ports", "reads"}) {
    outline[list] = Json::array();
  }
  for (const SourceFile& file : sources.files()) {
    if (!file.built_in && file.path != path) {
      outline["reads"].push_back(file.path);
    }
  }
  if (is_importable(path)) {
    outline["readOnly"] =
        "This file is in another tool's format. To edit it here, convert it with "
        "'gsgc import'.";
  }
  return outline;
}

}  // namespace
}  // namespace outlining

FileOutline outline_file(const std::string& path, const FileReader& reader,
                         const std::vector<Diagnostic>& more) {
  using namespace outlining;
  const DefaultFloatEnvironment floats;
  Sources sources(floats.outside(reader));
  Diagnostics diagnostics(sources);
  const std::optional<Tree> tree = open_tree(path, sources, diagnostics);
  const std::string_view other_kind = tree ? kind_of_other_file(path, *tree, sources) : "";
  std::optional<checking::Analysis> analysis =
      tree && other_kind.empty() ? analyse(*tree, sources, {}, diagnostics) : std::nullopt;
  if (other_kind == "system") {
    if (std::optional<System> system = load_system_file(tree->span.file, sources, diagnostics)) {
      check_system_functions(std::move(*system), sources, diagnostics);
    }
  } else if (analysis && !diagnostics.has_errors() && !is_importable(path)) {
    lint(analysis->program, sources, diagnostics);
  }

  FileOutline result{.has_graphs = analysis.has_value(), .diagnostics = diagnostics.sorted()};
  // A scenario that can't be parsed is reported by both.
  const std::vector<Diagnostic> own = result.diagnostics;
  std::ranges::copy_if(more, std::back_inserter(result.diagnostics), [&](const Diagnostic& added) {
    return std::ranges::count(own, added.message, &Diagnostic::message) == 0;
  });
  Things things(sources, result.diagnostics, !is_importable(path));
  Json outline = empty_outline(path, other_kind, sources);
  if (analysis) {
    add_analysis(*analysis, sources, diagnostics.has_errors(), things, outline);
    result.linked_files = find_linked_files(*analysis, sources);
  }
  outline["problems"] = things.problems();
  result.json = outline.dump(-1, ' ', false, Json::error_handler_t::replace);
  return result;
}

}  // namespace gsg::compiler
