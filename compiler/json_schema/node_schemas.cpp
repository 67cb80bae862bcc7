#include "compiler/json_schema/node_schemas.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <string>
#include <utility>
#include <vector>

#include "compiler/check/built_in_nodes.hpp"
#include "compiler/import/kit/trees.hpp"

namespace gsg::compiler::json_schema {
namespace {

using import::add;

Tree text_of(std::string text) {
  return import::quoted(std::move(text), {});
}

Tree flag_of(bool flag) {
  return import::plain(flag ? "true" : "false", {});
}

Tree object_of(std::string key, Tree value) {
  Tree object = import::mapping({});
  add(object, std::move(key), std::move(value));
  return object;
}

Tree texts_of(const std::vector<std::string>& texts) {
  Tree list = import::list({});
  for (const std::string& text : texts) {
    list.items.push_back(text_of(text));
  }
  return list;
}

Tree reference_to(const std::string& definition) {
  return object_of("$ref", text_of("#/definitions/" + definition));
}

/// Draft 7 ignores whatever is beside a `$ref`, so the description goes around it.
Tree described(const std::string& doc, std::vector<Tree> choices) {
  Tree schema = object_of("description", text_of(doc));
  add(schema, "anyOf", import::list({}, std::move(choices)));
  return schema;
}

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
  std::vector<Tree> choices{reference_to("input")};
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
  for (const char* key : {"id", "doc", "editor"}) {
    keys.allow(key, reference_to(key));
  }
  return keys;
}

Tree node_type_schema(const NodeEntry& node, const System& system, const Tree& state_keys) {
  const BuiltInNode* built_in = node.system.empty() ? find_built_in_node(node.own.name) : nullptr;
  const bool is_flow = node.kind == "flow" || node.kind == "action" || node.kind == "latent";
  Keys keys = keys_of_ports(node.own, built_in, system);
  keys.allow("type", flag_of(true));
  keys.allow("was", reference_to("was"));
  if (is_flow) {
    keys.allow("when", reference_to("when"));
    keys.allow("once", reference_to("once"));
  }
  if (node.kind == "state") {
    for (const Entry& entry : state_keys.entries) {
      keys.allow(entry.key, flag_of(true));
    }
  }
  for (const PortGroup& list : node.lists) {
    Keys item = keys_of_ports(list, nullptr, system);
    item.allow("was", reference_to("was"));
    item.allow("when", reference_to("when"));
    item.allow("once", reference_to("once"));
    Tree schema = object_of("type", texts_of({"array", "null"}));
    add(add(schema, "items", item.finish(flag_of(false))), "type", text_of("object"));
    keys.allow(list.name, std::move(schema));
    if (built_in != nullptr) {
      keys.required.push_back(list.name);
    }
  }
  const bool takes_fields =
      built_in != nullptr && built_in->traits.event_fields == EventFields::Inputs;
  return keys.finish(takes_fields ? reference_to("input") : flag_of(false));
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

  void define(const std::string& name, Tree& definitions) {
    Tree words = names.empty() ? flag_of(false) : one_of_words(names);
    if (!names.empty()) {
      add(words, "enumDescriptions", texts_of(docs));
    }
    add(definitions, name + "_type", std::move(words));
    add(definitions, name + "_ports",
        cases.empty() ? flag_of(true) : object_of("allOf", import::list({}, std::move(cases))));
  }
};

}  // namespace

Tree one_of_words(const std::vector<std::string>& words) {
  return object_of("enum", texts_of(words));
}

void define_node_types(const Catalogue& catalogue, const System& system, Tree& definitions) {
  // Where names clash, a system's own node types hide the language's.
  std::vector<NodeEntry> entries(catalogue.nodes.rbegin(), catalogue.nodes.rend());
  for (const FunctionEntry& function : catalogue.functions) {
    if (!function.node_type.empty()) {
      entries.push_back(function_as_node(function));
    }
  }
  const Tree state_keys = *definitions.find("state")->find("properties");
  TypeChoice nodes;
  TypeChoice behaviours;
  for (const NodeEntry& node : entries) {
    TypeChoice& choice = node.kind == "state" ? behaviours : nodes;
    if (std::ranges::count(choice.names, node.own.name) == 0) {
      choice.add_case(node, node_type_schema(node, system, state_keys));
    }
  }
  nodes.define("node", definitions);
  behaviours.define("behaviour", definitions);
  Keys plain_state;
  for (const Entry& entry : state_keys.entries) {
    plain_state.allow(entry.key, flag_of(true));
  }
  add(definitions, "plain_state", plain_state.finish(flag_of(false)));
}

}  // namespace gsg::compiler::json_schema
