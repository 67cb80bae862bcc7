#include "compiler/driver/catalogue.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <deque>

#include "compiler/analysis/check/variants.hpp"
#include "compiler/driver/float_environment.hpp"
#include "compiler/driver/open.hpp"
#include "compiler/language/functions/library.hpp"
#include "compiler/language/nodes/built_in_nodes.hpp"
#include "compiler/language/system/load.hpp"
#include "compiler/language/system/type_names.hpp"

namespace gsg::compiler {
namespace {

std::vector<PortEntry> catalogue_ports(const std::vector<BuiltInPort>& ports, bool are_inputs) {
  std::vector<PortEntry> entries;
  entries.reserve(ports.size());
  for (const BuiltInPort& port : ports) {
    entries.push_back({.name = std::string(port.name),
                       .type = port.choices.empty() || port.choices.size() > 4
                                   ? std::string(form_name(port.form))
                                   : fmt::format("{}", fmt::join(port.choices, " | ")),
                       .default_value = std::string(port.default_value),
                       .required = are_inputs && port.default_value.empty() && !port.optional,
                       .doc = std::string(port.doc)});
  }
  return entries;
}

NodeEntry catalogue_node(const BuiltInNode& node) {
  const bool is_data =
      node.placement == Placement::Anywhere || node.placement == Placement::DataflowOnly;
  NodeEntry entry{.own = {.name = std::string(node.name),
                          .inputs = catalogue_ports(node.inputs, true),
                          .outputs = catalogue_ports(node.outputs, false)},
                  .kind = is_data ? "data" : "flow",
                  .category = std::string(node.category),
                  .doc = std::string(node.doc),
                  .pins = {node.pins.begin(), node.pins.end()}};
  for (const BuiltInTrigger& trigger : node.triggers) {
    entry.own.triggers.push_back(
        {.name = std::string(trigger.name), .doc = std::string(trigger.doc)});
  }
  if (node.cases.present) {
    entry.lists.push_back({.name = "Cases",
                           .inputs = catalogue_ports(node.cases.inputs, true),
                           .triggers = {{.name = "Output", .doc = "The case's steps."}}});
  }
  return entry;
}

std::vector<PortEntry> catalogue_ports(const std::vector<Port>& ports, bool are_inputs,
                                       const System& system) {
  std::vector<PortEntry> entries;
  entries.reserve(ports.size());
  for (const Port& port : ports) {
    entries.push_back(
        {.name = port.name,
         .type = port.formula ? "" : type_name(port.type, system),
         .default_value = port.default_value ? written_default(*port.default_value) : "",
         .required = are_inputs && !port.default_value && !port.optional,
         .doc = port_doc(port)});
  }
  return entries;
}

PortGroup catalogue_group(const PortSet& ports, const System& system) {
  PortGroup group{.name = ports.name,
                  .inputs = catalogue_ports(ports.inputs, true, system),
                  .outputs = catalogue_ports(ports.outputs, false, system)};
  for (const std::string& trigger : ports.triggers) {
    group.triggers.push_back({.name = trigger});
  }
  return group;
}

void add_declared_nodes(const System& system, Catalogue& catalogue) {
  for (const NodeType& type : system.node_types) {
    NodeEntry& entry = catalogue.nodes.emplace_back(NodeEntry{
        .own = catalogue_group(type.own, system),
        .kind = std::string(kind_name(type.kind)),
        .system = system.id,
        .category = type.category,
        .doc = type.doc.empty() ? type.title : type.doc,
        .pins = type.pins,
    });
    for (const PortSet& multiport : type.multiports) {
      entry.lists.push_back(catalogue_group(multiport, system));
    }
  }
}

std::string text_under(const Tree& mapping, std::string_view key) {
  const Tree* value = mapping.find(key);
  return value != nullptr ? value->text : "";
}

void add_declared_functions(const std::vector<Entry>& functions, const std::string& owner,
                            Catalogue& catalogue) {
  for (const Entry& function : functions) {
    if (!is_annotation(function)) {
      catalogue.functions.push_back(catalogue_function(function, owner));
    }
  }
}

/// Adds nothing if the path is that of a system, or the name of a built-in one.
void add_functions_of_graph(const std::string& path, Sources& sources, Catalogue& catalogue) {
  // Finding its system has already reported what is wrong with the file.
  Diagnostics unreported(sources);
  const bool is_built_in = std::ranges::count(built_in_system_names(), path) > 0;
  const std::optional<Tree> tree =
      is_built_in ? std::nullopt : open_tree(path, sources, unreported);
  if (!tree || is_system_file(*tree, sources)) {
    return;
  }
  std::deque<Tree> extended;
  const auto lineage = checking::trace_lineage(*tree, extended, sources, unreported);
  if (const Tree* functions = lineage ? lineage->base->find("functions") : nullptr) {
    add_declared_functions(functions->entries, sources.files()[functions->span.file].path,
                           catalogue);
  }
}

/// The language's own nodes and functions: those of one topology, or all.
Catalogue language_catalogue(std::optional<Topology> topology) {
  Catalogue catalogue;
  for (const BuiltInNode& node : built_in_nodes()) {
    if (!topology || is_available(node, *topology)) {
      catalogue.nodes.push_back(catalogue_node(node));
    }
  }
  for (const library::Function& function : library::functions()) {
    if (!function.hidden && !(function.draws && topology == Topology::Dataflow)) {
      catalogue.functions.push_back(catalogue_function(function));
    }
  }
  return catalogue;
}

}  // namespace

std::string written_default(const Tree& value) {
  if (value.is_mapping()) {
    std::vector<std::string> entries;
    entries.reserve(value.entries.size());
    for (const Entry& entry : value.entries) {
      entries.push_back(entry.key + ": " + written_default(entry.value));
    }
    return fmt::format("{{{}}}", fmt::join(entries, ", "));
  }
  if (!value.is_list()) {
    return value.text.empty() ? "\"\"" : value.text;
  }
  std::vector<std::string> items;
  std::ranges::transform(value.items, std::back_inserter(items), written_default);
  return fmt::format("[{}]", fmt::join(items, ", "));
}

std::string port_doc(const Port& port) {
  std::vector<std::string> sentences;
  const auto add_if = [&](bool holds, const std::string& sentence) {
    if (holds) {
      sentences.push_back(sentence);
    }
  };
  add_if(!port.doc.empty(), port.doc);
  add_if(port.formula.has_value(),
         port.formula ? fmt::format("It is `{}`.", port.formula->text) : "");
  add_if(port.min.has_value(), fmt::format("At least {}.", port.min.value_or(0)));
  add_if(port.max.has_value(), fmt::format("At most {}.", port.max.value_or(0)));
  add_if(port.connection_only, "It must be connected.");
  add_if(port.multi, "Of a list, it takes the first that is not empty.");
  return fmt::format("{}", fmt::join(sentences, " "));
}

FunctionEntry catalogue_function(const library::Function& function) {
  FunctionEntry entry{.name = std::string(function.name),
                      .node_type = std::string(function.node_type),
                      .category = std::string(function.category),
                      .doc = std::string(function.doc),
                      .takes = std::string(function.typing.takes)};
  for (const library::Parameter& parameter : function.parameters) {
    const bool repeats = parameter.kind == library::ParameterKind::Repeated;
    entry.parameters.push_back({.name = fmt::format("{}{}", parameter.name, repeats ? "..." : ""),
                                .default_value = parameter.default_value
                                                     ? fmt::format("{}", *parameter.default_value)
                                                     : "",
                                .required = !parameter.default_value});
  }
  return entry;
}

FunctionEntry catalogue_function(const Entry& function, const std::string& owner) {
  FunctionEntry entry{
      .name = function.key, .owner = owner, .doc = text_under(function.value, "doc")};
  const Tree* inputs = function.value.find("inputs");
  if (inputs == nullptr) {
    return entry;
  }
  for (const Entry& input : inputs->entries) {
    if (is_annotation(input)) {
      continue;
    }
    const bool is_just_default =
        input.value.is_list() || to_number(input.value) || to_bool(input.value);
    const Tree* default_value = is_just_default ? &input.value : input.value.find("default");
    const bool is_just_type = input.value.is_scalar() && !is_just_default;
    entry.parameters.push_back(
        {.name = input.key,
         .type = is_just_type ? input.value.text : text_under(input.value, "type"),
         .default_value = default_value != nullptr ? written_default(*default_value) : "",
         .required = default_value == nullptr,
         .doc = text_under(input.value, "doc")});
  }
  return entry;
}

std::vector<std::string> built_in_systems() {
  const std::vector<std::string_view> names = built_in_system_names();
  return {names.begin(), names.end()};
}

std::vector<SystemSummary> summarise_built_in_systems() {
  Sources sources;
  Diagnostics diagnostics(sources);
  std::vector<SystemSummary> summaries;
  for (const std::string& name : built_in_systems()) {
    if (const std::optional<System> system = load_built_in_system(name, sources, diagnostics)) {
      summaries.push_back({name, std::string(topology_name(system->topology)), system->doc});
    }
  }
  return summaries;
}

Catalogue catalogue_of(const std::string& system, const FileReader& reader) {
  const DefaultFloatEnvironment floats;
  Sources sources(floats.outside(reader));
  Diagnostics diagnostics(sources);
  Catalogue catalogue;
  if (const std::optional<System> found = find_named_system(system, sources, diagnostics)) {
    catalogue = language_catalogue(found->topology);
    add_declared_nodes(*found, catalogue);
    add_declared_functions(found->functions, found->id, catalogue);
    add_functions_of_graph(system, sources, catalogue);
  }
  catalogue.diagnostics = diagnostics.sorted();
  return catalogue;
}

Catalogue full_catalogue() {
  Sources sources;
  Diagnostics diagnostics(sources);
  Catalogue catalogue = language_catalogue(std::nullopt);
  for (const std::string_view name : built_in_system_names()) {
    if (const std::optional<System> system = load_built_in_system(name, sources, diagnostics)) {
      add_declared_nodes(*system, catalogue);
    }
  }
  catalogue.diagnostics = diagnostics.sorted();
  return catalogue;
}

std::string signature_of(const FunctionEntry& function) {
  std::vector<std::string> parameters;
  parameters.reserve(function.parameters.size());
  for (const PortEntry& parameter : function.parameters) {
    const std::string typed =
        parameter.name + (parameter.type.empty() ? "" : ": ") + parameter.type;
    parameters.push_back(parameter.required ? typed : typed + " = " + parameter.default_value);
  }
  return fmt::format("{}({})", function.name, fmt::join(parameters, ", "));
}

}  // namespace gsg::compiler
