#include "compiler/analysis/check/creations.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <utility>

#include "compiler/analysis/check/codes.hpp"
#include "compiler/analysis/check/globals.hpp"
#include "compiler/analysis/check/settings.hpp"
#include "compiler/analysis/check/world_types.hpp"
#include "compiler/import/importers.hpp"
#include "compiler/language/system/load.hpp"
#include "compiler/language/system/type_names.hpp"
#include "gsg/keys.hpp"

namespace gsg::compiler::checking {
namespace {

/// What a created graph declares.
struct CreatedGraph {
  System system;
  std::vector<Variable> variables;
  std::string doc;
};

std::optional<CreatedGraph> read_declarations(Checker& creator, const Tree& file,
                                              const Tree& path) {
  std::deque<Tree> extended;
  const std::optional<Lineage> lineage =
      trace_lineage(file, extended, creator.sources, creator.diagnostics);
  if (!lineage) {
    return std::nullopt;
  }
  const Tree* reference = lineage->base->find("system");
  if (reference == nullptr) {
    creator.report(
        codes::uncreatable_graph, path.span,
        fmt::format("'{}' can't be created, since it is not a graph with a 'system'", path.text));
    return std::nullopt;
  }
  std::optional<System> system = load_system(*reference, creator.sources, creator.diagnostics);
  if (!system) {
    return std::nullopt;
  }
  Checker created(std::move(*system), creator.sources, creator.diagnostics);
  load_blueprints(created, *lineage);
  declare_globals(created);
  const Blueprint& root = created.blueprints.front();
  CreatedGraph graph{.variables = created.program.system.variables,
                     .doc = descriptor::doc_of(file)};
  std::ranges::copy(root.inputs, std::back_inserter(graph.variables));
  std::ranges::copy(root.variables, std::back_inserter(graph.variables));
  graph.system = std::move(created.program.system);
  return graph;
}

/// The creator's type of the same name. An enum or handle that it lacks is added to its system,
/// since its values are all that there is to know.
std::optional<Type> adopt_type(System& own, const Type& type, const System& other) {
  if (is_map(type)) {
    const std::optional<Type> key = adopt_type(own, key_type(type), other);
    const std::optional<Type> value = adopt_type(own, value_type(type), other);
    return key && value ? std::optional(map_of(*key, *value, type.capacity)) : std::nullopt;
  }
  if (is_list(type)) {
    const std::optional<Type> item = adopt_type(own, item_type(type), other);
    return item ? std::optional(list_of(*item, type.capacity)) : std::nullopt;
  }
  if (type.definition == none || type == instance_type) {
    return type;
  }
  if (const std::optional<Type> namesake = find_type(type_name(type, other), own)) {
    return namesake->kind == type.kind ? namesake : std::nullopt;
  }
  if (type.kind != TypeKind::Enum && type.kind != TypeKind::Handle) {
    return std::nullopt;
  }
  TypeDefinition& adopted = own.types.emplace_back(other.types[type.definition]);
  adopted.type.definition = static_cast<std::uint32_t>(own.types.size() - 1);
  return adopted.type;
}

bool is_key_of_any_node(std::string_view name) {
  return name == "Output" || std::ranges::count(key_names(Mapping::FlowNode), name) > 0 ||
         std::ranges::count(key_names(Mapping::InlineNode), name) > 0;
}

/// The name by which a world finds the program: its path from the compiled file's folder.
std::string program_name(const Sources& sources, const std::string& created) {
  namespace fs = std::filesystem;
  const fs::path folder = fs::path(sources.files()[sources.main_file()].path).parent_path();
  const fs::path path = fs::path(created).lexically_normal().replace_extension();
  const fs::path relative = path.lexically_relative(folder.lexically_normal());
  return (relative.empty() ? path.filename() : relative).generic_string();
}

Creation make_creation(Checker& checker, const Entry& entry, const CreatedGraph& graph,
                       const std::string& path) {
  System& system = checker.program.system;
  NodeType type{.own = {.name = fmt::format("{}({})", entry.key, system.node_types.size()),
                        .outputs = {{.name = "Instance", .type = instance_type}},
                        .triggers = {"Output"}},
                .doc = graph.doc,
                .span = entry.key_span,
                .pins = {"Input"},
                .world_role = WorldRole::Create,
                .subject = program_name(checker.sources, path)};
  Creation creation;
  for (const Variable& variable : graph.variables) {
    if (variable.is_private || is_key_of_any_node(variable.name)) {
      continue;
    }
    if (const std::optional<Type> adopted = adopt_type(system, variable.type, graph.system)) {
      // One that is left out keeps the default that the graph has when it is created.
      type.own.inputs.push_back({.name = variable.name,
                                 .doc = variable.doc,
                                 .span = variable.span,
                                 .type = *adopted,
                                 .optional = true});
    } else {
      creation.foreign_variables.emplace(variable.name, type_name(variable.type, graph.system));
    }
  }
  creation.node_type = add_world_type(checker, std::move(type));
  return creation;
}

Creation read_creation(Checker& checker, const Entry& entry) {
  const Tree& written = entry.value;
  if (!expect_scalar(written, "the path of a graph", checker.diagnostics)) {
    return {};
  }
  const std::string path = checker.sources.resolve(written.span, written.text);
  const std::optional<std::uint32_t> file = checker.sources.open(path);
  if (!file) {
    checker.report(codes::uncreatable_graph, written.span,
                   fmt::format("can't read '{}'; the path is relative to this file", written.text));
    return {};
  }
  const std::optional<Tree> tree =
      import::read_or_import(checker.sources, *file, "", checker.diagnostics);
  const std::optional<CreatedGraph> graph =
      tree ? read_declarations(checker, *tree, written) : std::nullopt;
  if (!graph) {
    return {};
  }
  std::vector<std::string>& created_files = checker.program.created_files;
  if (std::ranges::count(created_files, path) == 0) {
    created_files.push_back(path);
  }
  return make_creation(checker, entry, *graph, path);
}

}  // namespace

void read_creations(Checker& checker) {
  for (Blueprint& blueprint : checker.blueprints) {
    for (const Entry* entry :
         declarations_in(blueprint.body->find("creates"), "'creates'", checker.diagnostics)) {
      if (blueprint.uses.contains(entry->key)) {
        checker.report(
            codes::name_taken, entry->key_span,
            fmt::format("'{}' is already the name of a graph that this uses", entry->key));
      }
      blueprint.creates.emplace(entry->key, read_creation(checker, *entry));
    }
  }
}

const Creation* find_creation(const Blueprint& user, std::string_view type) {
  if (const auto found = user.creates.find(type); found != user.creates.end()) {
    return &found->second;
  }
  return user.container != nullptr && !user.uses.contains(type)
             ? find_creation(*user.container, type)
             : nullptr;
}

void refuse_foreign_variables(Checker& checker, const Creation& creation, const Tree& node) {
  for (const Entry& entry : node.entries) {
    const auto foreign = creation.foreign_variables.find(entry.key);
    if (foreign != creation.foreign_variables.end()) {
      checker.report(
          codes::foreign_type, entry.key_span,
          fmt::format("'{}' is {}, which the system '{}' doesn't have; declare that in a "
                      "file that both systems include",
                      entry.key, foreign->second, checker.program.system.id));
    }
  }
}

}  // namespace gsg::compiler::checking
