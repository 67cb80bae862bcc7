#include "cli/edit/play/frame.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <span>

#include "cli/edit/play/live_scenario.hpp"
#include "cli/simulator/names.hpp"
#include "cli/simulator/transcript.hpp"

namespace gsg::cli::edit::play {
namespace {

// Nobody looks through more than these, and each frame would carry them all.
constexpr std::size_t most_listed_instances = 500;
constexpr std::size_t most_listed_waits = 20;

std::string type_text(const gsg_type& type) {
  constexpr std::array names{"bool", "int",  "float", "double", "string", "text", "vec2",
                             "vec3", "vec4", "quat",  "color",  "mat2",   "mat3", "mat4"};
  if (type.kind == GSG_LIST) {
    return fmt::format("list<{}>", type_text(*type.item));
  }
  if (type.kind == GSG_MAP) {
    return fmt::format("map<{}, {}>", type_text(*type.item->fields[0].type),
                       type_text(*type.item->fields[1].type));
  }
  const auto kind = static_cast<std::size_t>(type.kind);
  return kind < names.size() ? names.at(kind) : type.name;
}

const char* control_for(const gsg_type& type) {
  switch (type.kind) {
    case GSG_BOOL:
      return "checkbox";
    case GSG_INT:
    case GSG_FLOAT:
    case GSG_DOUBLE:
      return "number";
    case GSG_STRING:
    case GSG_TEXT:
      return "text";
    case GSG_ENUM:
    case GSG_KEY:
      return "choice";
    default:
      return "literal";
  }
}

Json describe_slots(gsg_ports ports) {
  Json slots = Json::array();
  for (const gsg_port& port : std::span(ports.at, ports.count)) {
    Json slot{
        {"name", port.name}, {"type", type_text(*port.type)}, {"control", control_for(*port.type)}};
    if (port.type->values.count > 0) {
      slot["choices"] = names_of(port.type->values);
    }
    slots.push_back(std::move(slot));
  }
  return slots;
}

Json describe_host_type(const gsg_node_info& type) {
  return {{"name", type.own.name},
          {"latent", type.kind == GSG_NODE_LATENT},
          {"outputs", describe_slots(type.own.outputs)},
          {"triggers", names_of(type.own.triggers)}};
}

/// A node that offers options is left out, since a stub can't choose one.
bool takes_stub(const gsg_node_info& type) {
  const bool has_answer =
      type.kind == GSG_NODE_LATENT || type.own.outputs.count > 0 || type.own.triggers.count > 1;
  return has_answer && type.multiport_count == 0;
}

Json describe_shape(const Simulation& simulation, gsg_id id) {
  const Program& program = simulation.program_that_ran(id);
  const gsg_program_info& info = program.info();
  Json shape{{"file", name_in_page(program.path)},
             {"variables", Json::array()},
             {"events", Json::array()},
             {"hosts", Json::array()},
             {"speaks", speaks_to_player({{{.program = simulation.program(id)}}})},
             {"world", simulation.world() != nullptr}};
  const auto add_variables = [&](const char* scope, gsg_ports ports) {
    for (Json& slot : describe_slots(ports)) {
      slot["scope"] = scope;
      shape["variables"].push_back(std::move(slot));
    }
  };
  add_variables("own", info.variables);
  add_variables("output", info.outputs);
  add_variables("shared", view_of(simulation.programs().shared()));
  for (const gsg_event_info& event : std::span(info.events, info.event_count)) {
    shape["events"].push_back({{"name", event.name}, {"fields", describe_slots(event.fields)}});
  }
  for (const gsg_node_info& type : std::span(info.nodes, info.node_count)) {
    if (takes_stub(type)) {
      shape["hosts"].push_back(describe_host_type(type));
    }
  }
  return shape;
}

/// As a person would type it into its control.
std::string typed_text(const PlainValue& value) {
  const auto* text = std::get_if<std::string>(&value.content);
  return text != nullptr ? *text : flow_text(value);
}

Json describe_instance(const Simulation& simulation, gsg_id id) {
  return {
      {"id", id}, {"label", simulation.label(id)}, {"status", status_name(simulation.status(id))}};
}

Json describe_wait(const CallRecord& wait, const Simulation& simulation, const Place* place) {
  const auto [speaker, words] = speech_of(wait, *simulation.program(wait.instance));
  NamedValues given = wait.inputs;
  std::erase_if(given, [](const NamedValue& input) {
    return typed_text(input.value).empty() ||
           std::holds_alternative<std::monostate>(input.value.content);
  });
  const std::string inputs = flow_text({given});
  Json described{{"key", fmt::format("{} {}", wait.instance, wait.ticket)},
                 {"node", wait.node},
                 {"type", describe_host_type(*wait.type)},
                 {"speaker", speaker},
                 {"words", words},
                 {"inputs", inputs.substr(1, inputs.size() - 2)},
                 {"options", Json::array()}};
  for (const Option& option : wait.options) {
    described["options"].push_back({{"id", option.id}, {"label", option_label(option)}});
  }
  if (simulation.world() != nullptr) {
    described["who"] = simulation.label(wait.instance);
  }
  if (place != nullptr) {
    described["place"] = place->json;
  }
  return described;
}

Json describe_fault(const Simulation& simulation, gsg_id id, Places& places) {
  if (simulation.status(id) != GSG_INSTANCE_FAULTED) {
    return nullptr;
  }
  const FaultRecord fault = simulation.fault(id);
  const Place* place = places.of_record(*simulation.program(id), {.what = fault});
  // A system's function is on no canvas, so its file and line must do.
  return place != nullptr ? Json{{"text", fault.message}, {"place", place->json}}
                          : Json{{"text", to_text(fault)}};
}

Json describe_stubs(const Stubs& stubs) {
  Json described = Json::object();
  for (const auto& [name, stub] : stubs.state().written) {
    described[name] = Json::object();
    for (const compiler::Entry& entry : stub.entry.value.entries) {
      described[name][entry.key] = typed_text(as_written(entry.value));
    }
  }
  return described;
}

Json places_of_waiting_nodes(const Simulation& simulation, gsg_id id, const NodeFinder& find_node) {
  Json found = Json::array();
  if (!is_present(simulation, id)) {
    return found;
  }
  const gsg_instance instance = simulation.instance(id);
  std::vector<const char*> nodes(gsg_list_running(&instance, nullptr, 0));
  gsg_list_running(&instance, nodes.data(), nodes.size());
  for (const char* node : nodes) {
    if (const Place* place = find_node(id, node)) {
      found.push_back(place->json);
    }
  }
  return found;
}

}  // namespace

bool is_present(const Simulation& simulation, gsg_id id) {
  return simulation.census().has(id) && simulation.instance(id).memory != nullptr;
}

PlainValue with_label(const NamedValue& value, const Simulation& simulation) {
  const auto* handle = std::get_if<Handle>(&value.value.content);
  if (handle == nullptr || value.type == nullptr || !is_instance_type(*value.type) ||
      simulation.world() == nullptr) {
    return value.value;
  }
  return {simulation.label(handle->bits)};
}

Json describe_memory(const Simulation& simulation, gsg_id id, Places& places) {
  Json memory{{"values", Json::object()}, {"states", Json::array()}};
  const auto add_values = [&](const std::string& scope, const NamedValues& values) {
    for (const NamedValue& value : values) {
      memory["values"][scope + ' ' + value.name] = typed_text(with_label(value, simulation));
    }
  };
  if (gsg_world* world = simulation.world()) {
    add_values("shared", decode_ports(gsg_world_describe(world).shared,
                                      std::bind_front(gsg_world_get_shared, world)));
  }
  if (!is_present(simulation, id)) {
    return memory;
  }
  const gsg_instance instance = simulation.instance(id);
  const Program& program = simulation.program_that_ran(id);
  const gsg_program_info& info = program.info();
  add_values("own", decode_ports(info.variables, std::bind_front(gsg_get, &instance)));
  add_values("output", decode_ports(info.outputs, std::bind_front(gsg_get_output, &instance)));
  for (std::uint32_t state = 0; state < info.state_count; ++state) {
    const bool is_lit = !info.states[state].is_layer && gsg_in_state(&instance, state);
    if (const Place* place = is_lit ? places.of_state(program, state) : nullptr) {
      memory["states"].push_back(place->json);
    }
  }
  return memory;
}

Json describe_standing(const Simulation& simulation, gsg_id id,
                       const std::vector<CallRecord>& waits, Places& places,
                       const NodeFinder& find_node) {
  const std::vector<gsg_id> ids = simulation.instance_ids();
  Json standing{{"watched", describe_instance(simulation, id)},
                {"shape", describe_shape(simulation, id)},
                {"waiting", places_of_waiting_nodes(simulation, id, find_node)},
                {"fault", describe_fault(simulation, id, places)},
                {"waits", Json::array()},
                {"instances", Json::array()},
                {"instanceCount", ids.size()},
                {"stubs", describe_stubs(simulation.stubs())}};
  for (const gsg_id listed : std::span(ids).first(std::min(ids.size(), most_listed_instances))) {
    standing["instances"].push_back(describe_instance(simulation, listed));
  }
  for (const bool of_watched : {true, false}) {
    for (const CallRecord& wait : waits) {
      if ((wait.instance == id) == of_watched && standing["waits"].size() < most_listed_waits) {
        standing["waits"].push_back(
            describe_wait(wait, simulation, find_node(wait.instance, wait.node)));
      }
    }
  }
  return standing;
}

}  // namespace gsg::cli::edit::play
