#include "compiler/ide/outline/outliner.hpp"

#include <algorithm>
#include <iterator>
#include <utility>

namespace gsg::compiler::outlining {
namespace {

/// Whether a node of this type offers other choices in this graph than in the rest of its
/// container.
bool has_own_choices(const checking::NodeForm& form, const checking::Blueprint& graph) {
  const auto differs = [&](const BuiltInPort& port) {
    return (port.form == PortForm::Variable &&
            !(graph.inputs.empty() && graph.variables.empty())) ||
           (port.form == PortForm::Exit && !graph.exits.empty());
  };
  return form.built_in != nullptr && std::ranges::any_of(form.built_in->inputs, differs);
}

FieldPorts find_inputs(const checking::NodeForm& form, const checking::PortGroup& group,
                       const Choices& choices, const System& system) {
  FieldPorts ports;
  if (form.built_in != nullptr) {
    for (const BuiltInPort& port :
         &group == &form.own ? form.built_in->inputs : form.built_in->cases.inputs) {
      ports.push_back(port_of(port, choices, system));
    }
  } else if (form.family == checking::Family::Function) {
    for (const library::Parameter& parameter : library::functions()[form.index].parameters) {
      ports.push_back(port_of(parameter, system));
    }
  } else if (form.used != nullptr) {
    for (const Variable& input : form.used->inputs) {
      ports.push_back(port_of(input, *form.used->body, system));
    }
  }
  // These are a host node's inputs, or the fields of the event that a built-in node sends.
  for (const checking::InputPort& input : group.inputs) {
    if (input.declared != nullptr) {
      ports.push_back(port_of(*input.declared, system));
    }
  }
  return ports;
}

}  // namespace

Choices find_choices(const Meanings& meanings, const checking::Blueprint& graph) {
  const System& system = meanings.program.system;
  Choices choices{.exits = {"Done", "Failed"}};
  for (const Event& event : meanings.program.events) {
    // The checker declares these for the patterns that transitions name.
    if (event.name != "*" && !event.name.starts_with("done.state")) {
      choices.events.push_back(event.name);
    }
  }
  const auto add_variables = [&](const std::vector<Variable>& variables) {
    std::ranges::transform(variables, std::back_inserter(choices.variables), &Variable::name);
  };
  add_variables(graph.inputs);
  add_variables(graph.variables);
  if (graph.container != nullptr) {
    add_variables(graph.container->variables);
  }
  add_variables(system.variables);
  add_variables(system.shared);
  for (const checking::Blueprint* contained : meanings.file.graphs) {
    choices.graphs.emplace_back(contained->name);
  }
  choices.exits.insert(choices.exits.end(), graph.exits.begin(), graph.exits.end());
  for (const NodeType& type : system.node_types) {
    if (type.kind == NodeTypeKind::State) {
      choices.behaviours.push_back(type.own.name);
    }
  }
  return choices;
}

Outliner::Outliner(FileOutliner& outlined, checking::Unit& graph)
    : file(outlined),
      meanings(outlined.meanings),
      system(meanings.program.system),
      unit(graph),
      body(*graph.blueprint->body),
      path(path_of_graph(*graph.blueprint)),
      top{.unit = &graph},
      ignored(outlined.sources),
      parser(outlined.sources, ignored) {}

FieldPort Outliner::numbered(FieldPort port) {
  port.number = file.ports.size();
  file.ports.push_back(port_json(port, system));
  return port;
}

const FieldPorts& Outliner::inputs_of(const checking::NodeForm& form,
                                      const checking::PortGroup& group) {
  const checking::Blueprint* graph =
      has_own_choices(form, *unit.blueprint) ? unit.blueprint : nullptr;
  const auto [known, is_new] = file.inputs.try_emplace({&group, graph});
  if (is_new) {
    const Choices choices = graph != nullptr ? find_choices(meanings, *graph) : file.choices;
    for (FieldPort& port : find_inputs(form, group, choices, system)) {
      known->second.push_back(numbered(std::move(port)));
    }
  }
  return known->second;
}

const FieldPorts& Outliner::settings_of(const std::vector<Mapping>& mappings) {
  const auto [known, is_new] = file.settings.try_emplace(mappings);
  if (!is_new) {
    return known->second;
  }
  for (const Mapping mapping : mappings) {
    for (const KeyDefinition& key : keys_of(mapping)) {
      if (std::optional<FieldPort> port = port_of(key, file.choices, system)) {
        known->second.push_back(numbered(std::move(*port)));
      }
    }
  }
  known->second.push_back(numbered(doc_port()));
  return known->second;
}

void Outliner::add_wire(std::string_view kind, const Path& from, const Path& to,
                        const std::string& port) {
  const Path from_card = card_around(from);
  const Path to_card = card_around(to);
  if (kind == "data" && from_card == to_card) {
    return;
  }
  Json& wire = wires.emplace_back();
  wire["kind"] = kind;
  wire["from"] = path_json(from);
  wire["fromCard"] = path_json(from_card);
  wire["to"] = path_json(to);
  wire["toCard"] = path_json(to_card);
  set_if_any(wire, kind == "data" ? "output" : "pin", port);
}

}  // namespace gsg::compiler::outlining
