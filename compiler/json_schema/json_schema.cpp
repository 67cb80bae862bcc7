// The fixed part of each schema is a YAML file in this folder.

#include "gsg/json_schema.hpp"

#include <algorithm>
#include <string_view>
#include <utility>

#include "compiler/driver/open.hpp"
#include "compiler/embedded_files.hpp"
#include "compiler/import/kit/trees.hpp"
#include "compiler/json_schema/node_schemas.hpp"
#include "compiler/system/load.hpp"

namespace gsg::compiler {
namespace json_schema {
namespace {

Tree read_part(const std::string& name) {
  const std::string path = "json_schema/" + name + ".yaml";
  Sources sources;
  Diagnostics diagnostics(sources);
  const std::uint32_t file = sources.add_built_in(path, std::string(embedded_text(path)));
  return read_tree(sources, file, diagnostics).value();
}

Tree& member_of(Tree& mapping, std::string_view key) {
  return std::ranges::find(mapping.entries, key, &Entry::key)->value;
}

void append_entries(Tree& mapping, const Tree& more) {
  mapping.entries.insert(mapping.entries.end(), more.entries.begin(), more.entries.end());
}

Tree whole_schema(Tree definitions, const std::string& root) {
  Tree schema = import::mapping({});
  import::add(schema, "$schema", import::quoted("http://json-schema.org/draft-07/schema#", {}));
  append_entries(schema, member_of(definitions, root));
  std::erase_if(definitions.entries, [&](const Entry& entry) { return entry.key == root; });
  import::add(schema, "definitions", std::move(definitions));
  return schema;
}

/// A graph may hold a system, so its schema needs these too.
Tree system_definitions() {
  Tree definitions = read_part("system");
  import::add(definitions, "built_in_system", one_of_words(built_in_systems()));
  return definitions;
}

Tree schema_of_graphs(const Catalogue& catalogue, const System& system) {
  Tree definitions = read_part("graph");
  append_entries(definitions, system_definitions());
  define_node_types(catalogue, system, definitions);
  const bool is_machine = system.topology == Topology::StateMachine;
  const Tree own_keys = member_of(definitions, is_machine ? "machine_keys" : "node_graph_keys");
  std::erase_if(definitions.entries, [](const Entry& entry) {
    return entry.key == "machine_keys" || entry.key == "node_graph_keys";
  });
  for (const char* graph : {"file", "contained_graph"}) {
    append_entries(member_of(member_of(definitions, graph), "properties"), own_keys);
  }
  return whole_schema(std::move(definitions), "file");
}

}  // namespace
}  // namespace json_schema

GraphSchema graph_schema(const std::string& system, const FileReader& reader) {
  Sources sources(reader);
  Diagnostics diagnostics(sources);
  GraphSchema result;
  if (const std::optional<System> found = find_named_system(system, sources, diagnostics)) {
    result.schema = json_schema::schema_of_graphs(catalogue_of(system, reader), *found);
  }
  result.diagnostics = diagnostics.sorted();
  return result;
}

Tree system_schema() {
  return json_schema::whole_schema(json_schema::system_definitions(), "system");
}

Tree scenario_schema() {
  return json_schema::whole_schema(json_schema::read_part("scenario"), "scenario");
}

}  // namespace gsg::compiler
