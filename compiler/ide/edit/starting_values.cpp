#include "compiler/ide/edit/starting_values.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>
#include <vector>

#include "compiler/ide/edit/names.hpp"
#include "compiler/import/kit/expressions.hpp"
#include "compiler/language/functions/library.hpp"
#include "compiler/language/functions/typing.hpp"
#include "compiler/language/system/type_names.hpp"

namespace gsg::compiler::ide::edit {
namespace {

std::optional<Piece> starting_name(Editing& editing, const Spot& input) {
  std::vector<std::string_view> names;
  const PortForm form = input.input->form;
  if (form == PortForm::Event) {
    names = editing.vocabulary().events();
  } else if (const Piece* graphs = editing.root().find("graphs");
             form == PortForm::Graph && graphs != nullptr) {
    for (const Piece& graph : graphs->members) {
      if (!is_aside(graph) && graph.key != name_of_graph(input)) {
        names.push_back(graph.key);
      }
    }
  } else if (form == PortForm::Variable || form == PortForm::List) {
    for (const Variable* value : editing.vocabulary().values_in(name_of_graph(input))) {
      if (form == PortForm::Variable || has_items(value->type)) {
        names.push_back(value->name);
      }
    }
  }
  return names.empty() ? std::nullopt : std::optional(plain(names.front()));
}

Piece starting_number(const InputFacts& input) {
  const Port unbounded;
  const Port& port = input.declared != nullptr ? *input.declared : unbounded;
  const double usual = input.form == PortForm::Seconds || input.name == "To" ? 1 : 0;
  return plain(fmt::format(
      "{}", std::min(std::max(usual, port.min.value_or(usual)), port.max.value_or(1e9))));
}

/// Tries each of the candidates for each input that has no type yet, until the function takes them.
bool choose_types(const library::Function& function, const System& system,
                  const std::vector<Type>& candidates, std::vector<Type>& chosen) {
  if (chosen.size() == function.parameters.size()) {
    const std::optional<library::Signature> signature = function.typing.match({system, chosen});
    // A rule may take anything, and leave it to the conversion to its own types to fail.
    if (signature && signature->operands.size() == chosen.size()) {
      chosen = signature->operands;
    }
    return signature.has_value();
  }
  using Kind = library::ParameterKind;
  const library::Parameter& parameter = function.parameters[chosen.size()];
  const bool is_number =
      parameter.default_value || parameter.kind == Kind::Component || parameter.kind == Kind::Curve;
  const std::vector<Type> only{is_number ? int_type : string_type(1)};
  for (const Type& type : is_number || parameter.kind == Kind::Text ? only : candidates) {
    chosen.push_back(type);
    if (choose_types(function, system, candidates, chosen)) {
      return true;
    }
    chosen.pop_back();
  }
  return false;
}

/// The inputs of a function's node have no types of their own, so this finds the plainest that it
/// takes.
Piece starting_argument(const Spot& input, const System& system) {
  const Ports& ports = *input.parent->ports;
  const std::vector<Type> candidates{int_type,
                                     bool_type,
                                     *find_type("vec3", system),
                                     list_of(int_type, 1),
                                     string_type(1),
                                     *find_type("quat", system),
                                     *find_type("mat4", system),
                                     *find_type("vec2", system)};
  std::vector<Type> chosen;
  if (!choose_types(library::functions()[ports.form->index], system, candidates, chosen)) {
    return plain("0");
  }
  const Type& type = chosen[input.input - ports.inputs.data()];
  // An empty list would have no type, and four numbers in brackets would be a vec4.
  if (is_list(type)) {
    return plain("list(0)");
  }
  const bool is_literal = !has_components(type) || type.kind == TypeKind::Vec3;
  return is_literal && !is_text(type) ? plain_value_of(type, system)
                                      : plain(plain_code_of(type, system));
}

}  // namespace

Piece plain_value_of(const Type& type, const System& system) {
  if (is_text(type)) {
    return in_quotes("");
  }
  if (is_list(type)) {
    return new_list();
  }
  if (is_map(type) || is_struct(type)) {
    return new_mapping();
  }
  if (has_components(type)) {
    Piece numbers = new_list();
    for (const double number : default_value(type).numbers) {
      put(numbers, plain(fmt::format("{}", type.kind == TypeKind::Color ? 1 : number)));
    }
    return numbers;
  }
  if (const std::vector<std::string>& labels = labels_of(type, system); !labels.empty()) {
    return plain(labels.front());
  }
  switch (type.kind) {
    case TypeKind::Bool:
      return plain("false");
    case TypeKind::Handle:
      return plain("none");
    default:
      return plain(type.kind == TypeKind::Int ? "0" : "0.0");
  }
}

std::string plain_code_of(const Type& type, const System& system) {
  const Piece value = plain_value_of(type, system);
  if (is_text(type) || is_list(type) || is_map(type)) {
    return is_text(type) ? "''" : is_list(type) ? "[]" : "{}";
  }
  if (type.kind == TypeKind::Key) {
    return fmt::format("{}.{}", import::name_in_expression(system.tables[type.definition].name),
                       import::name_in_expression(value.text));
  }
  if (value.is_scalar()) {
    return value.text;
  }
  std::vector<std::string> numbers;
  std::ranges::transform(value.members, std::back_inserter(numbers), &Piece::text);
  return import::call_of(type_name(type, system), numbers).text;
}

std::optional<Piece> starting_value(Editing& editing, const Spot& input) {
  const InputFacts& facts = *input.input;
  if (facts.declared != nullptr && facts.declared->connection_only) {
    return std::nullopt;
  }
  if (facts.form == PortForm::Names) {
    Piece names = new_list();
    put(names, plain("A"));
    put(names, plain("B"));
    return names;
  }
  if (facts.form == PortForm::Choice) {
    return plain("linear");
  }
  if (!is_value(facts.form) || facts.form == PortForm::List) {
    return starting_name(editing, input);
  }
  const checking::NodeForm* form =
      input.parent->ports != nullptr ? input.parent->ports->form : nullptr;
  if (form != nullptr && !facts.type && form->family == checking::Family::Function) {
    return starting_argument(input, editing.vocabulary().system());
  }
  if (form != nullptr && form->typing == Typing::Instances) {
    return plain("none");
  }
  const TypeKind kind = facts.type.value_or(int_type).kind;
  if (kind == TypeKind::Int || kind == TypeKind::Float || kind == TypeKind::Double) {
    return starting_number(facts);
  }
  return plain_value_of(facts.type.value_or(int_type), editing.vocabulary().system());
}

void fill_required_inputs(Editing& editing, const Path& holder) {
  const Ports* ports = editing.find(holder).ports;
  for (const InputFacts& input : ports != nullptr ? ports->inputs : std::vector<InputFacts>()) {
    const Path path = holder / std::string(input.name);
    const Spot spot = editing.locate(path);
    const auto value = input.is_required && spot.piece == nullptr && spot.input != nullptr
                           ? starting_value(editing, spot)
                           : std::nullopt;
    if (value) {
      assign(*editing.open(path).piece, *value);
    }
  }
}

Piece starting_graph(Topology topology) {
  Piece graph = new_mapping(Wish::LinesAlways);
  Piece& things = set_entry(graph, topology == Topology::StateMachine ? "states" : "nodes",
                            new_mapping(Wish::LinesAlways));
  if (topology == Topology::StateMachine) {
    set_entry(things, "Idle", new_mapping());
  } else if (topology == Topology::Flow) {
    set_entry(set_entry(things, "begin", new_mapping()), "type", plain("OnStart"));
  }
  return graph;
}

}  // namespace gsg::compiler::ide::edit
