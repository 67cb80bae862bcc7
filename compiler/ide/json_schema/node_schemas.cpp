#include "compiler/ide/json_schema/node_schemas.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <string>
#include <utility>
#include <vector>

#include "compiler/ide/json_schema/parts.hpp"
#include "compiler/import/kit/trees.hpp"
#include "compiler/language/nodes/built_in_nodes.hpp"

namespace gsg::compiler::json_schema {
namespace {

using import::add;

std::string describe_input(const PortEntry& input) {
  std::string doc = input.type.empty() ? input.doc : fmt::format("({}) {}", input.type, input.doc);
  if (!input.default_value.empty()) {
    doc += fmt::format("{}The default is {}.", doc.ends_with(' ') || doc.empty() ? "" : " ",
                       input.default_value);
  }
  return doc;
}

Tree input_schema(const PortEntry& input, const BuiltInNode* built_in, const System& system) {
  if (built_in != nullptr) {
    const auto port = std::ranges::find(built_in->inputs, input.name, &BuiltInPort::name);
    if (port != built_in->inputs.end() && port->form == PortForm::Choice) {
      return described(describe_input(input),
                       {one_of_words({port->choices.begin(), port->choices.end()})});
    }
  }
  std::vector<Tree> choices{reference_to("expression")};
  const auto type = std::ranges::find(system.types, input.type, &TypeDefinition::name);
  if (type != system.types.end() && !type->values.empty()) {
    choices.push_back(one_of_words(type->values));
  }
  return described(describe_input(input), std::move(choices));
}

/// The mapping of a node or of an item, while its keys are gathered.
struct Keys {
  Tree properties = import::mapping({});
  std::vector<std::string> required;

  void allow(const std::string& key, Tree schema) {
    if (properties.find(key) == nullptr) {
      add(properties, key, std::move(schema));
    }
  }

  Tree finish(Tree others) {
    Tree schema = object_of("properties", std::move(properties));
    import::add_unless_empty(schema, "required", texts_of(required));
    add(schema, "additionalProperties", std::move(others));
    return schema;
  }
};

Keys keys_of_ports(const PortGroup& ports, const BuiltInNode* built_in, const System& system) {
  Keys keys;
  for (const PortEntry& input : ports.inputs) {
    keys.allow(input.name, input_schema(input, built_in, system));
    if (input.required) {
      keys.required.push_back(input.name);
    }
  }
  for (const PortEntry& trigger : ports.triggers) {
    keys.allow(trigger.name, described("(trigger) " + trigger.doc, {reference_to("steps")}));
  }
  return keys;
}

bool is_flow_node(const NodeEntry& node) {
  return node.kind == "flow" || node.kind == "action" || node.kind == "latent";
}

/// `mapping` gives the keys that it has beside its ports.
Tree node_type_schema(const NodeEntry& node, const System& system, Mapping mapping) {
  const BuiltInNode* built_in = node.system.empty() ? find_built_in_node(node.own.name) : nullptr;
  Keys keys = keys_of_ports(node.own, built_in, system);
  add_keys(keys.properties, mapping);
  add_keys(keys.properties, Mapping::InlineNode);
  for (const PortGroup& list : node.lists) {
    Keys item = keys_of_ports(list, nullptr, system);
    add_keys(item.properties, is_flow_node(node) ? Mapping::FlowItem : Mapping::DataItem);
    Tree schema = object_of("type", texts_of({"array", "null"}));
    add(add(schema, "items", item.finish(flag_of(false))), "type", text_of("object"));
    keys.allow(list.name, std::move(schema));
    if (built_in != nullptr) {
      keys.required.push_back(list.name);
    }
  }
  const bool takes_fields =
      built_in != nullptr && built_in->traits.event_fields == EventFields::Inputs;
  return keys.finish(takes_fields ? reference_to("expression") : flag_of(false));
}

NodeEntry function_as_node(const FunctionEntry& function) {
  NodeEntry node{.own = {.name = function.node_type, .inputs = function.parameters},
                 .kind = "data",
                 .doc = function.doc};
  for (PortEntry& input : node.own.inputs) {
    input.name.erase(input.name.find_last_not_of('.') + 1);
    input.doc = fmt::format("{} takes {}.", function.node_type, function.takes);
  }
  return node;
}

/// The schemas of a set of node types: one for the word under `type`, and one for the other keys.
struct TypeChoice {
  std::vector<std::string> names;
  std::vector<std::string> docs;
  std::vector<Tree> cases;

  void add_case(const NodeEntry& node, Tree keys) {
    names.push_back(node.own.name);
    docs.push_back(node.doc);
    Tree test =
        object_of("properties", object_of("type", object_of("const", text_of(node.own.name))));
    add(test, "required", texts_of({"type"}));
    add(cases.emplace_back(object_of("if", std::move(test))), "then", std::move(keys));
  }

  Tree words() const {
    Tree schema = names.empty() ? flag_of(false) : one_of_words(names);
    if (!names.empty()) {
      add(schema, "enumDescriptions", texts_of(docs));
    }
    return schema;
  }

  Tree ports() const {
    return cases.empty() ? flag_of(true) : object_of("allOf", import::list({}, cases));
  }
};

/// A state that has a `type` must name a behaviour, and then has that one's ports too.
Tree behaviours_schema(const TypeChoice& behaviours) {
  Tree schema = object_of("properties", object_of("type", reference_to("behaviour_type")));
  add(schema, "allOf", import::list({}, {behaviours.ports()}));
  return schema;
}

}  // namespace

void define_node_types(const Catalogue& catalogue, const System& system, Tree& definitions) {
  // Where names clash, a system's own node types hide the language's.
  std::vector<NodeEntry> entries(catalogue.nodes.rbegin(), catalogue.nodes.rend());
  for (const FunctionEntry& function : catalogue.functions) {
    if (!function.node_type.empty()) {
      entries.push_back(function_as_node(function));
    }
  }
  TypeChoice nodes;
  TypeChoice states;
  TypeChoice layers;
  for (const NodeEntry& node : entries) {
    if (node.kind == "state") {
      states.add_case(node, node_type_schema(node, system, Mapping::State));
      layers.add_case(node, node_type_schema(node, system, Mapping::Layer));
    } else if (std::ranges::count(nodes.names, node.own.name) == 0) {
      const Mapping mapping = is_flow_node(node) ? Mapping::FlowNode : Mapping::DataNode;
      nodes.add_case(node, node_type_schema(node, system, mapping));
    }
  }
  add(definitions, "node_choice", nodes.words());
  add(definitions, "node_ports", nodes.ports());
  add(definitions, "behaviour_type", states.words());
  add(definitions, "state_behaviours", behaviours_schema(states));
  add(definitions, "layer_behaviours", behaviours_schema(layers));
}

}  // namespace gsg::compiler::json_schema
