// Only the checker can tell the ports of every kind of node type, and only of those that a graph
// has. So it is given a probe: the file's declarations, with one bare node of each type in
// question.

#include "compiler/ide/edit/vocabulary.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <span>

#include "compiler/analysis/check/check.hpp"
#include "compiler/ide/edit/short_forms.hpp"
#include "compiler/import/kit/trees.hpp"
#include "compiler/language/functions/library.hpp"

namespace gsg::compiler::ide::edit {
namespace {

using TypeAndEvent = std::pair<std::string, std::string>;

TypeAndEvent type_and_event(const Piece& node) {
  return {std::string(type_of_node(node)), std::string(node.text_of("Event"))};
}

void gather_node_types(const Piece& piece, std::set<TypeAndEvent>& types) {
  if (piece.is_mapping() && !type_of_node(piece).empty()) {
    types.insert(type_and_event(piece));
  }
  for (const Piece& member : piece.members) {
    gather_node_types(member, types);
  }
}

void strip_graph(Tree& graph) {
  std::erase_if(graph.entries, [](const Entry& entry) {
    return entry.key == "nodes" || entry.key == "states" || entry.key == "layers" ||
           entry.key == "any" || entry.key == "initial" || entry.key == "functions";
  });
}

void add_probe_nodes(Tree& graph, const std::set<TypeAndEvent>& types) {
  const Span span{.file = graph.span.file};
  strip_graph(graph);
  graph.kind = Tree::Kind::Mapping;
  Tree& nodes = import::add(graph, "nodes", import::mapping(span));
  for (const auto& [type, event] : types) {
    Tree& node = import::add(nodes, fmt::format("probe {}", nodes.entries.size()),
                             import::node_of_type(type, span));
    if (!event.empty()) {
      import::add(node, "Event", import::plain(event, span));
    }
  }
}

void add_probes(Tree& file, const std::set<TypeAndEvent>& types) {
  const auto graphs = std::ranges::find(file.entries, "graphs", &Entry::key);
  if (graphs != file.entries.end()) {
    for (Entry& graph : graphs->value.entries) {
      add_probe_nodes(graph.value, types);
    }
  } else if (file.find("system") != nullptr) {
    add_probe_nodes(file, types);
  }
}

Ports ports_of_group(const checking::PortGroup& group, const std::vector<BuiltInPort>& built_in) {
  Ports ports{.name = group.name};
  for (const BuiltInPort& port : built_in) {
    ports.inputs.push_back({.name = port.name,
                            .form = port.form,
                            .is_required = port.default_value.empty() && !port.optional});
  }
  for (const checking::InputPort& port : group.inputs) {
    const auto known = std::ranges::find(ports.inputs, port.name, &InputFacts::name);
    if (known != ports.inputs.end()) {
      known->type = port.type;
      continue;
    }
    ports.inputs.push_back(
        {.name = port.name,
         .type = port.type,
         .is_required = !port.default_value && port.initial == nullptr && !port.optional,
         .is_multi = port.declared != nullptr && port.declared->multi,
         .declared = port.declared});
  }
  for (const checking::TriggerPort& trigger : group.triggers) {
    ports.triggers.push_back(trigger.name);
  }
  return ports;
}

InputFacts facts_of_parameter(const library::Parameter& parameter) {
  using Kind = library::ParameterKind;
  return {.name = parameter.name,
          .form = parameter.kind == Kind::Curve ? PortForm::Choice : PortForm::Any,
          .type = parameter.kind == Kind::Text ? std::optional(string_type(0)) : std::nullopt,
          .is_required = !parameter.default_value,
          .is_multi = parameter.kind == Kind::Repeated};
}

Ports ports_of_form(const checking::NodeForm& form) {
  const BuiltInNode no_built_in;
  const BuiltInNode& built_in = form.built_in != nullptr ? *form.built_in : no_built_in;
  Ports ports = ports_of_group(form.own, built_in.inputs);
  ports.form = &form;
  for (const checking::PortGroup& list : form.multiports) {
    ports.lists.push_back(ports_of_group(list, built_in.cases.inputs));
  }
  if (form.family == checking::Family::Function) {
    for (const library::Parameter& parameter : library::functions()[form.index].parameters) {
      ports.inputs.push_back(facts_of_parameter(parameter));
    }
  }
  return ports;
}

}  // namespace

const InputFacts* Ports::find_input(std::string_view key) const {
  const auto found = std::ranges::find(inputs, key, &InputFacts::name);
  return found == inputs.end() ? nullptr : &*found;
}

const Ports* Ports::find_list(std::string_view key) const {
  const auto found = std::ranges::find(lists, key, &Ports::name);
  return found == lists.end() ? nullptr : &*found;
}

bool Ports::has_trigger(std::string_view key) const {
  return std::ranges::count(triggers, key) > 0;
}

Vocabulary::Vocabulary(const std::string& file, const FileReader& reader,
                       const std::vector<const Piece*>& samples)
    : sources_(reader) {
  Diagnostics unreported(sources_);
  const std::optional<std::uint32_t> index = sources_.open(file);
  std::optional<Tree> tree = index ? read_tree(sources_, *index, unreported) : std::nullopt;
  if (!tree) {
    return;
  }
  std::set<TypeAndEvent> types;
  for (const Piece* sample : samples) {
    gather_node_types(*sample, types);
  }
  probe_ = std::move(*tree);
  add_probes(probe_, types);
  analysis_ = analyse(probe_, sources_, {.infers_capacities = false}, unreported);
}

const Ports* Vocabulary::ports_of(const Piece& node) {
  const auto [known, is_new] = ports_.try_emplace(type_and_event(node));
  if (is_new && analysis_) {
    const auto& [type, event] = known->first;
    for (const auto& [key, form] : analysis_->forms) {
      const bool has_no_event = form.event == none;
      if (form.own.name == type &&
          (has_no_event ? !known->second : analysis_->program.events[form.event].name == event)) {
        known->second = ports_of_form(form);
      }
    }
  }
  return known->second ? &*known->second : nullptr;
}

const System& Vocabulary::system() const {
  static const System unknown;
  return analysis_ ? analysis_->program.system : unknown;
}

std::vector<std::string_view> Vocabulary::events() const {
  std::vector<std::string_view> names;
  if (analysis_) {
    for (const Event& event : analysis_->program.events) {
      names.push_back(event.name);
    }
  }
  return names;
}

std::set<std::string, std::less<>> Vocabulary::fields_of(std::string_view event) const {
  std::set<std::string, std::less<>> names;
  for (const Event& known :
       analysis_ ? std::span(analysis_->program.events) : std::span<const Event>()) {
    if (known.name == event) {
      std::ranges::transform(known.fields, std::inserter(names, names.end()), &Port::name);
    }
  }
  return names;
}

std::vector<const checking::Blueprint*> Vocabulary::blueprints_around(
    std::string_view graph) const {
  if (!analysis_) {
    return {};
  }
  const checking::Blueprint& file = analysis_->blueprints.front();
  const auto named = std::ranges::find(file.graphs, graph, &checking::Blueprint::name);
  if (named == file.graphs.end()) {
    return {&file};
  }
  return {*named, &file};
}

std::vector<const Variable*> Vocabulary::values_in(std::string_view graph) const {
  std::vector<const Variable*> values;
  const auto add = [&](const std::vector<Variable>& declared) {
    for (const Variable& value : declared) {
      values.push_back(&value);
    }
  };
  for (const checking::Blueprint* blueprint : blueprints_around(graph)) {
    add(blueprint->variables);
    add(blueprint->inputs);
    add(blueprint->constants);
  }
  add(system().variables);
  add(system().shared);
  add(system().constants);
  return values;
}

std::set<std::string, std::less<>> Vocabulary::constants_in(std::string_view graph) const {
  std::set<std::string, std::less<>> names;
  const auto add = [&](const std::vector<Variable>& constants) {
    std::ranges::transform(constants, std::inserter(names, names.end()), &Variable::name);
  };
  add(system().constants);
  for (const checking::Blueprint* blueprint : blueprints_around(graph)) {
    add(blueprint->constants);
  }
  return names;
}

std::set<std::string, std::less<>> Vocabulary::other_names() const {
  std::set<std::string, std::less<>> names;
  if (!analysis_) {
    return names;
  }
  for (const TypeDefinition& type : system().types) {
    names.insert(type.name);
    names.insert(type.values.begin(), type.values.end());
  }
  for (const TableDefinition& table : system().tables) {
    names.insert(table.name);
  }
  for (const Event& event : analysis_->program.events) {
    std::ranges::transform(event.fields, std::inserter(names, names.end()), &Port::name);
  }
  return names;
}

}  // namespace gsg::compiler::ide::edit
