// A schema is put together from the table of keys, the definitions in values.yaml and, for graphs,
// the node types of a system.

#include "gsg/json_schema.hpp"

#include <algorithm>
#include <set>
#include <string_view>
#include <utility>

#include "compiler/base/embedded_files.hpp"
#include "compiler/driver/open.hpp"
#include "compiler/ide/json_schema/node_schemas.hpp"
#include "compiler/ide/json_schema/parts.hpp"
#include "compiler/import/kit/trees.hpp"
#include "compiler/language/system/load.hpp"

namespace gsg::compiler {
namespace json_schema {
namespace {

Tree& member_of(Tree& mapping, std::string_view key) {
  return std::ranges::find(mapping.entries, key, &Entry::key)->value;
}

/// Replaces `is` and `keys`, which values.yaml explains, with the standard's own words.
void write_out(Tree& schema) {
  std::ranges::for_each(schema.items, write_out);
  for (Entry& entry : schema.entries) {
    write_out(entry.value);
  }
  if (const Tree* definition = schema.find("is")) {
    schema = reference_to(definition->text);
  } else if (const Tree* name = schema.find("keys")) {
    Tree properties = import::mapping({});
    add_keys(
        properties,
        std::ranges::find(mapping_definitions(), name->text, &MappingDefinition::name)->mapping);
    std::erase_if(schema.entries, [](const Entry& entry) { return entry.key == "keys"; });
    import::add(schema, "properties", std::move(properties));
    if (schema.find("additionalProperties") == nullptr) {
      import::add(schema, "additionalProperties", flag_of(false));
    }
  }
}

/// The steps of a scenario that may be written as one word, because they need no value.
Tree bare_steps() {
  std::vector<std::string> names;
  for (const KeyDefinition& step : keys_of(Mapping::ScenarioStep)) {
    if (step.value.ends_with("nothing") || step.value == "anything" || step.value == "resume") {
      names.emplace_back(step.name);
    }
  }
  return one_of_words(names);
}

Tree read_definitions() {
  const std::string path = "ide/json_schema/values.yaml";
  Sources sources;
  Diagnostics diagnostics(sources);
  const std::uint32_t file = sources.add_built_in(path, std::string(embedded_text(path)));
  Tree definitions = read_tree(sources, file, diagnostics).value();
  write_out(definitions);
  import::add(definitions, "built_in_system", one_of_words(built_in_systems()));
  import::add(definitions, "bare_step", bare_steps());
  return definitions;
}

/// Adds the names of the definitions that a schema refers to, directly or through others.
void find_references(const Tree& schema, const Tree& definitions, std::set<std::string>& found) {
  for (const Tree& item : schema.items) {
    find_references(item, definitions, found);
  }
  for (const Entry& entry : schema.entries) {
    const std::string name = entry.value.text.substr(entry.value.text.rfind('/') + 1);
    if (entry.key != "$ref" || !entry.value.is_scalar()) {
      find_references(entry.value, definitions, found);
    } else if (const Tree* definition = definitions.find(name);
               definition != nullptr && found.insert(name).second) {
      find_references(*definition, definitions, found);
    }
  }
}

Tree whole_schema(Tree definitions, std::string_view root) {
  Tree schema = object_of("$schema", text_of("http://json-schema.org/draft-07/schema#"));
  std::ranges::copy(member_of(definitions, root).entries, std::back_inserter(schema.entries));
  std::set<std::string> needed;
  find_references(schema, definitions, needed);
  std::erase_if(definitions.entries,
                [&](const Entry& entry) { return !needed.contains(entry.key); });
  import::add(schema, "definitions", std::move(definitions));
  return schema;
}

Tree schema_of_graphs(const Catalogue& catalogue, const System& system) {
  Tree definitions = read_definitions();
  define_node_types(catalogue, system, definitions);
  if (system.topology == Topology::StateMachine) {
    member_of(definitions, "single_file") = member_of(definitions, "machine_single_file");
    member_of(definitions, "contained") = member_of(definitions, "machine_contained");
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
  return json_schema::whole_schema(json_schema::read_definitions(), "system");
}

Tree scenario_schema() {
  return json_schema::whole_schema(json_schema::read_definitions(), "scenario");
}

}  // namespace gsg::compiler
