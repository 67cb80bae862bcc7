// The keys that a node has because of its type.

#include <algorithm>
#include <utility>

#include "compiler/ide/names/slot.hpp"

namespace gsg::compiler::naming {
namespace {

using checking::InputPort;
using checking::NodeForm;
using checking::PortGroup;

KnownKey built_in_key(const Slot& slot, const BuiltInPort& port, const PortGroup& ports) {
  Offer offer{.name = std::string(port.name),
              .kind = Kind::Port,
              .detail = std::string(form_name(port.form)),
              .doc = std::string(port.doc)};
  if (!port.default_value.empty()) {
    offer.detail.append(" = ").append(port.default_value);
  }
  const auto input = std::ranges::find(ports.inputs, port.name, &InputPort::name);
  if (input != ports.inputs.end()) {
    return {offer, slot.inner("expression", input->type)};
  }
  Slot named = slot.inner(port.form == PortForm::Event      ? "event_name"
                          : port.form == PortForm::Variable ? "variable_name"
                          : port.form == PortForm::Graph    ? "graph_name"
                          : port.form == PortForm::Exit     ? "exit_name"
                                                            : "choice");
  named.choices = &port.choices;
  return {offer, named};
}

/// The type that a port with none of its own takes from elsewhere in its node.
std::optional<Type> implied_type(const Slot& slot, const NodeForm& form) {
  const CheckedProgram& program = slot.reading->program();
  const Node& node = program.nodes[slot.place.node];
  if (form.typing == Typing::Assigned && node.variable != none) {
    return program.variables[node.variable].type;
  }
  const bool is_case = form.typing == Typing::Compared && slot.takes == "item";
  if (is_case && node.inputs.front().value != none) {
    return program.expressions[node.inputs.front().value].type;
  }
  return std::nullopt;
}

void add_inputs(std::vector<KnownKey>& keys, const Slot& slot, const NodeForm& form,
                const PortGroup& ports) {
  const Reading& reading = *slot.reading;
  if (form.built_in != nullptr) {
    const bool is_own = &ports == &form.own;
    for (const BuiltInPort& port : is_own ? form.built_in->inputs : form.built_in->cases.inputs) {
      KnownKey& key = keys.emplace_back(built_in_key(slot, port, ports));
      // Such a port takes an expression even where a string is wanted.
      const std::optional<Type> implied = key.slot.type ? std::nullopt : implied_type(slot, form);
      key.slot.type = implied && !is_text(*implied) ? implied : key.slot.type;
    }
  }
  for (const InputPort& input : ports.inputs) {
    if (input.declared != nullptr) {
      keys.push_back(
          {port_offer(reading, Kind::Port, *input.declared), slot.inner("expression", input.type)});
    }
  }
  for (std::size_t index = 0; form.used != nullptr && index < form.used->inputs.size(); ++index) {
    const Variable& input = form.used->inputs[index];
    keys.push_back(
        {variable_offer(reading, Kind::Port, input), slot.inner("expression", input.type)});
  }
  if (form.family != checking::Family::Function) {
    return;
  }
  const library::Function& function = library::functions()[form.index];
  for (const library::Parameter& parameter : function.parameters) {
    const bool is_text = parameter.kind == library::ParameterKind::Text;
    keys.push_back(
        {{.name = std::string(parameter.name),
          .kind = Kind::Port,
          .doc = std::string(function.doc)},
         slot.inner("expression", is_text ? std::optional(string_type(0)) : std::nullopt)});
  }
}

Offer trigger_offer(const NodeForm& form, std::string_view name, const Offers& exits) {
  if (const Offer* exit = find_offer(exits, name)) {
    return *exit;
  }
  Offer offer{.name = std::string(name), .kind = Kind::Port, .detail = "trigger"};
  if (form.built_in != nullptr) {
    const auto trigger = std::ranges::find(form.built_in->triggers, name, &BuiltInTrigger::name);
    offer.doc = trigger != form.built_in->triggers.end() ? trigger->doc : "";
  }
  return offer;
}

}  // namespace

std::vector<KnownKey> port_keys(const Slot& slot, const NodeForm& form, const PortGroup& ports) {
  std::vector<KnownKey> keys;
  add_inputs(keys, slot, form, ports);
  for (std::size_t index = 0; &ports == &form.own && index < form.multiports.size(); ++index) {
    const PortGroup& items = form.multiports[index];
    keys.push_back(
        {{.name = std::string(items.name), .kind = Kind::Port, .detail = "list of items"},
         slot.inner("item")});
    keys.back().slot.item = &items;
  }
  const Offers exits = form.used != nullptr ? exit_offers(*slot.reading, *form.used) : Offers();
  for (const checking::TriggerPort& trigger : ports.triggers) {
    keys.push_back({trigger_offer(form, trigger.name, exits), slot.inner("steps")});
  }
  return keys;
}

}  // namespace gsg::compiler::naming
