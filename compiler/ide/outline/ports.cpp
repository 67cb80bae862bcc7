#include "compiler/ide/outline/ports.hpp"

#include <fmt/format.h>

#include <array>
#include <map>
#include <utility>

#include "compiler/ide/outline/field_text.hpp"
#include "compiler/language/functions/easing.hpp"
#include "compiler/language/system/type_names.hpp"

namespace gsg::compiler::outlining {
namespace {

Control control_of(const Type& type) {
  switch (type.kind) {
    case TypeKind::Bool:
      return Control::Checkbox;
    case TypeKind::Int:
      return Control::Integer;
    case TypeKind::Float:
    case TypeKind::Double:
      return Control::Number;
    case TypeKind::String:
    case TypeKind::Text:
      return Control::Text;
    case TypeKind::Vec2:
    case TypeKind::Vec3:
    case TypeKind::Vec4:
    case TypeKind::Quat:
      return Control::Vector;
    case TypeKind::Color:
      return Control::Colour;
    case TypeKind::Enum:
    case TypeKind::Key:
      return Control::Choice;
    default:
      return Control::Expression;
  }
}

Tree scalar_of(std::string_view text) {
  return {.kind = Tree::Kind::Scalar, .text = std::string(text)};
}

std::vector<std::string> choices_of(const BuiltInPort& port, const Choices& choices) {
  switch (port.form) {
    case PortForm::Event:
      return choices.events;
    case PortForm::Variable:
      return choices.variables;
    case PortForm::Graph:
      return choices.graphs;
    case PortForm::Exit:
      return choices.exits;
    default:
      return {port.choices.begin(), port.choices.end()};
  }
}

}  // namespace

FieldPort port_of_type(std::string name, const std::optional<Type>& type, const System& system) {
  return {.name = std::move(name),
          .control = type ? control_of(*type) : Control::Expression,
          .type = type,
          .choices = labels_of(type, system)};
}

FieldPort port_of(const Port& declared, const System& system) {
  FieldPort port = port_of_type(declared.name, declared.type, system);
  port.title = declared.title;
  port.doc = declared.doc;
  port.min = declared.min;
  port.max = declared.max;
  port.default_value = declared.default_value;
  port.required = !declared.default_value && !declared.optional;
  port.connection_only = declared.connection_only;
  port.multi = declared.multi;
  return port;
}

FieldPort port_of(const BuiltInPort& built_in, const Choices& choices, const System& system) {
  const PortForm form = built_in.form;
  const std::optional<Type> type = form == PortForm::Seconds ? system.real()
                                   : is_value(form)          ? find_type(form_name(form), system)
                                                             : std::nullopt;
  FieldPort port = port_of_type(std::string(built_in.name), type, system);
  port.doc = built_in.doc;
  port.required = built_in.default_value.empty() && !built_in.optional;
  if (!built_in.default_value.empty()) {
    port.default_value = scalar_of(built_in.default_value);
  }
  if (!is_value(form)) {
    port.control = form == PortForm::Names ? Control::Names : Control::Choice;
    port.choices = choices_of(built_in, choices);
    port.literal_only = true;
  }
  return port;
}

FieldPort port_of(const library::Parameter& parameter, const System& system) {
  using library::ParameterKind;
  const bool takes_text = parameter.kind == ParameterKind::Text;
  FieldPort port = port_of_type(std::string(parameter.name),
                                takes_text ? find_type("string", system) : std::nullopt, system);
  port.required = !parameter.default_value;
  port.multi = parameter.kind == ParameterKind::Repeated;
  if (parameter.default_value) {
    port.default_value = scalar_of(fmt::format("{}", *parameter.default_value));
  }
  if (parameter.kind == ParameterKind::Curve) {
    const std::vector<std::string_view>& curves = library::ease_curves();
    port.control = Control::Choice;
    port.choices = {curves.begin(), curves.end()};
    port.literal_only = true;
  }
  return port;
}

FieldPort port_of(const Variable& input, const Tree& graph, const System& system) {
  FieldPort port = port_of_type(input.name, input.type, system);
  port.doc = input.doc;
  const Tree* inputs = graph.find("inputs");
  const Tree* declaration = inputs != nullptr ? inputs->find(input.name) : nullptr;
  if (const Tree* value = declaration != nullptr ? default_of_variable(*declaration) : nullptr) {
    port.default_value = *value;
  }
  return port;
}

std::optional<FieldPort> port_of(const KeyDefinition& key, const Choices& choices,
                                 const System& system) {
  static const std::map<std::string_view, Control> controls{{"flag", Control::Checkbox},
                                                            {"integer", Control::Integer},
                                                            {"capacity", Control::Integer},
                                                            {"number", Control::Number},
                                                            {"name", Control::Text},
                                                            {"type_name", Control::Text},
                                                            {"names", Control::Names},
                                                            {"names_or_field", Control::Names},
                                                            {"deferrals", Control::Names},
                                                            {"history", Control::Choice},
                                                            {"behaviour_type", Control::Choice},
                                                            {"condition", Control::Expression}};
  const auto control = controls.find(key.value);
  if (control == controls.end() || (key.value == "behaviour_type" && choices.behaviours.empty())) {
    return std::nullopt;
  }
  FieldPort port{.name = std::string(key.name),
                 .doc = std::string(key.doc),
                 .control = control->second,
                 .literal_only = true};
  if (key.name == "when" || key.name == "after") {
    port.type = key.name == "when" ? bool_type : system.real();
    port.literal_only = false;
    port.multi = key.name == "when";
  } else if (key.name == "event" || key.name == "defer") {
    port.choices = choices.events;
  } else if (key.value == "history") {
    port.choices = {"shallow", "deep"};
  } else if (key.value == "behaviour_type") {
    port.choices = choices.behaviours;
  } else if (key.value == "flag") {
    port.default_value = scalar_of("false");
  }
  return port;
}

FieldPort doc_port() {
  return {.name = "doc",
          .doc = "A comment. It changes nothing.",
          .control = Control::Text,
          .literal_only = true};
}

Json port_json(const FieldPort& port, const System& system) {
  constexpr std::array control_names{"checkbox", "integer", "number", "text",      "choice",
                                     "vector",   "colour",  "names",  "expression"};
  Json json;
  json["name"] = port.name;
  json["control"] = control_names.at(static_cast<std::size_t>(port.control));
  set_if_any(json, "title", port.title);
  set_if_any(json, "doc", port.doc);
  set_if_any(json, "type", port.type ? type_name(*port.type, system) : "");
  set_if_any(json, "choices", port.choices);
  set_if_any(json, "size",
             port.control == Control::Vector ? Json(component_count(*port.type)) : Json());
  set_if_any(json, "min", port.min ? Json(*port.min) : Json());
  set_if_any(json, "max", port.max ? Json(*port.max) : Json());
  if (port.default_value) {
    json["default"] = field_text(*port.default_value, port.type).text;
  }
  set_if_any(json, "required", port.required);
  set_if_any(json, "literalOnly", port.literal_only);
  set_if_any(json, "connectionOnly", port.connection_only);
  set_if_any(json, "multi", port.multi);
  return json;
}

const Tree* default_of_variable(const Tree& declaration) {
  return declaration.is_mapping() ? declaration.find("default") : &declaration;
}

}  // namespace gsg::compiler::outlining
