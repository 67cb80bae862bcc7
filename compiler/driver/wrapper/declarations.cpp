#include "compiler/driver/wrapper/declarations.hpp"

#include <algorithm>
#include <string>
#include <utility>

#include "compiler/import/kit/trees.hpp"
#include "compiler/language/system/parts.hpp"
#include "compiler/language/system/type_names.hpp"

namespace gsg::compiler::wrapping {
namespace {

constexpr std::uint32_t room_for_a_test_input = 256;

void append_section(Tree& into, const Tree& from, std::string_view key) {
  if (const Tree* written = from.find(key)) {
    std::vector<Entry>& entries = section(into, key).entries;
    entries.insert(entries.end(), written->entries.begin(), written->entries.end());
  }
}

/// A system can't extend one of another topology, so its parts are joined into a new one.
Tree as_flow_system(const Tree& reference, const System& system, Sources& sources,
                    Diagnostics& diagnostics) {
  const Span span = reference.span;
  Tree joined = import::mapping(span);
  import::add(joined, "id", import::quoted(system.id, span));
  import::add(joined, "topology", import::plain("flow", span));
  import::add(joined, "precision", import::plain(system.wide ? "double" : "single", span));
  Tree& features = section(joined, "features");
  import::add(features, "loops", import::plain("true", span));
  import::add(features, "fan_out", import::plain(system.features.fan_out ? "true" : "false", span));
  const auto parts = descriptor::gather_parts(reference, sources, diagnostics);
  for (const descriptor::Part& part : parts.value_or(std::vector<descriptor::Part>())) {
    for (const std::string_view key : {"types", "tables", "data", "constants", "variables",
                                       "shared", "functions", "events", "nodes"}) {
      append_section(joined, part.descriptor, key);
    }
  }
  return joined;
}

/// Rewrites a declaration so that it has the value that a variant gives. A plain literal would
/// otherwise change its type, as when `2.5` becomes `3`.
void give_value(Tree& declaration, const Variable& declared, const Tree& given,
                const System& system) {
  const bool has_fields = is_struct(declared.type) || is_map(declared.type);
  const bool repeats_declaration =
      given.find("default") != nullptr || (given.is_mapping() && !has_fields);
  const Tree* literal = repeats_declaration ? given.find("default") : &given;
  if (literal == nullptr) {
    return;
  }
  if (!declaration.is_mapping()) {
    declaration = import::mapping(declaration.span);
  }
  section(declaration, "type") = import::plain(type_name(declared.type, system), declaration.span);
  section(declaration, "default") = *literal;
}

void give_values(Tree& declarations, const Tree& values, const std::vector<Variable>& own,
                 const std::vector<Variable>& inherited, const System& system) {
  for (const Entry& value : values.entries) {
    const auto declared = std::ranges::find(own, value.key, &Variable::name);
    if (declared != own.end()) {
      give_value(section(declarations, value.key), *declared, value.value, system);
    } else if (std::ranges::count(inherited, value.key, &Variable::name) > 0) {
      // A graph gives a value to one of its system's just as a variant does.
      section(declarations, value.key) = value.value;
    }
  }
}

}  // namespace

Tree& section(Tree& mapping, std::string_view key) {
  const auto found = std::ranges::find(mapping.entries, key, &Entry::key);
  if (found == mapping.entries.end()) {
    return import::add(mapping, std::string(key), import::mapping(mapping.span));
  }
  if (found->value.is_null()) {
    found->value.kind = Tree::Kind::Mapping;
  }
  return found->value;
}

Tree declare_test_input(const Tree& written, const Type& type, const System& system) {
  Tree declaration = import::mapping(written.span);
  import::add(declaration, "type", import::plain(type_name(type, system), written.span));
  if (is_sequence(type)) {
    import::add(declaration, "capacity",
                import::at_least(std::max(room_for_a_test_input, type.capacity), written.span));
  }
  if (is_string_list(type)) {
    import::add(declaration, "item_capacity",
                import::at_least(item_type(type).capacity, written.span));
  }
  for (const std::string_view key : {"capacity", "item_capacity", "key_capacity"}) {
    if (const Tree* capacity = written.find(key)) {
      section(declaration, key) = *capacity;
    }
  }
  return declaration;
}

void apply_variants(Tree& copy, const checking::Blueprint& graph, const checking::Analysis& file) {
  const System& system = file.program.system;
  const bool is_contained = graph.container != nullptr;
  const std::vector<Variable> nothing;
  for (const Tree* variant : file.blueprints.front().variants) {
    if (const Tree* values = variant->find("constants")) {
      give_values(section(copy, "constants"), *values, graph.constants,
                  is_contained ? nothing : system.constants, system);
    }
    if (const Tree* values = variant->find("variables")) {
      give_values(section(copy, "variables"), *values, graph.variables,
                  is_contained ? nothing : system.variables, system);
    }
  }
}

Tree copy_declarations(const checking::Analysis& graph, Sources& sources,
                       Diagnostics& diagnostics) {
  const checking::Blueprint& file = graph.blueprints.front();
  const System& system = graph.program.system;
  // The wrapper may use the very file that it was copied from, so it must count as another file.
  Tree copy = import::mapping({.file = sources.add_built_in("wrapper", "")});
  import::add(copy, "system",
              as_flow_system(*file.body->find("system"), system, sources, diagnostics));
  for (const std::string_view key : {"types", "tables", "data", "constants", "variables", "events",
                                     "limits", "uses", "creates"}) {
    append_section(copy, *file.body, key);
  }
  apply_variants(copy, file, graph);
  return copy;
}

}  // namespace gsg::compiler::wrapping
