// The node types that can be added to a file's graphs. The game's own come first.

#include <algorithm>
#include <set>
#include <utility>

#include "compiler/analysis/check/settings.hpp"
#include "compiler/ide/outline/outliner.hpp"
#include "compiler/language/system/type_names.hpp"

namespace gsg::compiler::outlining {
namespace {

struct PaletteEntry {
  std::string_view type;
  std::string_view title;
  std::string_view category;
  std::string doc;
  std::string_view role;
  bool is_step = false;
  FieldPorts inputs;
  Json outputs = Json::array();
  std::vector<std::string> triggers;
};

void add_output(PaletteEntry& entry, std::string_view name, std::string_view type,
                std::string_view doc) {
  Json& output = entry.outputs.emplace_back();
  output["name"] = name;
  set_if_any(output, "type", type);
  set_if_any(output, "doc", doc);
}

PaletteEntry entry_of(const NodeType& type, const System& system) {
  PaletteEntry entry{
      .type = type.own.name,
      .title = type.title,
      .category = !type.category.empty() ? type.category
                  : !system.name.empty() ? system.name
                                         : system.id,
      .doc = type.doc,
      .role = role_of(type),
      .is_step = type.kind == NodeTypeKind::Action || type.kind == NodeTypeKind::Latent,
      .triggers = type.own.triggers};
  for (const Port& input : type.own.inputs) {
    entry.inputs.push_back(port_of(input, system));
  }
  for (const Port& output : type.own.outputs) {
    add_output(entry, output.name, output.formula ? "" : type_name(output.type, system),
               output.doc);
  }
  return entry;
}

PaletteEntry entry_of(const BuiltInNode& node, const Outliner& outliner) {
  PaletteEntry entry{.type = node.name,
                     .category = node.category,
                     .doc = std::string(node.doc),
                     .role = role_of(node),
                     .is_step = !node.pins.empty()};
  for (const BuiltInPort& input : node.inputs) {
    entry.inputs.push_back(port_of(input, outliner.file.choices, outliner.system));
  }
  for (const BuiltInPort& output : node.outputs) {
    add_output(entry, output.name, output.form == PortForm::Any ? "" : form_name(output.form),
               output.doc);
  }
  for (const BuiltInTrigger& trigger : node.triggers) {
    entry.triggers.emplace_back(trigger.name);
  }
  return entry;
}

PaletteEntry entry_of(const library::Function& function, const System& system) {
  PaletteEntry entry{.type = function.node_type,
                     .category = function.category,
                     .doc = std::string(function.doc),
                     .role = "data"};
  for (const library::Parameter& parameter : function.parameters) {
    entry.inputs.push_back(port_of(parameter, system));
  }
  add_output(entry, "Result", "", "");
  return entry;
}

PaletteEntry entry_of(std::string_view type, const checking::Blueprint& used,
                      const System& system) {
  PaletteEntry entry{.type = type,
                     .category = "Graphs",
                     .doc = descriptor::doc_of(*used.body),
                     .role = "use",
                     .is_step = used.topology == Topology::Flow};
  for (const Variable& input : used.inputs) {
    entry.inputs.push_back(port_of(input, *used.body, system));
  }
  if (const Tree* outputs = used.body->find("outputs")) {
    for (const Entry& output : outputs->entries) {
      if (!is_annotation(output)) {
        add_output(entry, output.key, "", "");
      }
    }
  }
  if (entry.is_step) {
    entry.triggers = {"Done"};
    entry.triggers.insert(entry.triggers.end(), used.exits.begin(), used.exits.end());
    entry.triggers.emplace_back("Failed");
  }
  return entry;
}

bool suits(const NodeType& type, Topology topology) {
  switch (type.kind) {
    case NodeTypeKind::Action:
    case NodeTypeKind::Latent:
      return topology != Topology::Dataflow;
    case NodeTypeKind::Process:
      return topology == Topology::Dataflow;
    case NodeTypeKind::State:
      return topology == Topology::StateMachine;
    default:
      return true;
  }
}

void add_graph_entries(const checking::Blueprint& user, const System& system,
                       std::vector<PaletteEntry>& entries) {
  const std::map<std::string_view, const checking::Blueprint*> by_name(user.uses.begin(),
                                                                       user.uses.end());
  for (const auto& [type, used] : by_name) {
    if (used != nullptr && used->topology != Topology::StateMachine) {
      entries.push_back(entry_of(type, *used, system));
    }
  }
  for (const auto& [type, creation] : user.creates) {
    if (creation.node_type != none) {
      PaletteEntry& entry =
          entries.emplace_back(entry_of(system.node_types[creation.node_type], system));
      entry.type = type;
      entry.category = "New instances";
    }
  }
}

std::vector<PaletteEntry> find_entries(const Outliner& outliner) {
  const System& system = outliner.system;
  std::vector<PaletteEntry> entries;
  for (const NodeType& type : system.node_types) {
    if (type.world_role == WorldRole::None && suits(type, system.topology)) {
      entries.push_back(entry_of(type, system));
    }
  }
  add_graph_entries(outliner.meanings.file, system, entries);
  for (const checking::Blueprint* graph : outliner.meanings.file.graphs) {
    add_graph_entries(*graph, system, entries);
  }
  for (const BuiltInNode& node : built_in_nodes()) {
    const bool needs_container = node.kind == NodeKind::Jump;
    if (is_available(node, system.topology) &&
        (!needs_container || outliner.meanings.program.is_container)) {
      entries.push_back(entry_of(node, outliner));
    }
  }
  for (const library::Function& function : library::functions()) {
    if (!function.node_type.empty() && !(function.draws && outliner.is_dataflow())) {
      entries.push_back(entry_of(function, system));
    }
  }
  return entries;
}

}  // namespace

Json outline_palette(const Outliner& outliner) {
  Json palette = Json::array();
  std::set<std::string_view> types;
  for (PaletteEntry& entry : find_entries(outliner)) {
    // A system's node hides the language's of the same name.
    if (!types.insert(entry.type).second) {
      continue;
    }
    Json& json = palette.emplace_back();
    json["type"] = entry.type;
    json["category"] = entry.category;
    json["role"] = entry.role;
    set_if_any(json, "title", entry.title);
    set_if_any(json, "doc", entry.doc);
    set_if_any(json, "step", entry.is_step);
    set_if_any(json, "behaviour", entry.role == "state");
    json["inputs"] = Json::array();
    for (const FieldPort& input : entry.inputs) {
      json["inputs"].push_back(port_json(input, outliner.system));
    }
    json["outputs"] = std::move(entry.outputs);
    json["triggers"] = entry.triggers;
  }
  return palette;
}

}  // namespace gsg::compiler::outlining
