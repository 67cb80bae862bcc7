#pragma once

// What a generated header takes for granted of a program. gsgc writes a program's terms into the
// header, and a load compares them with those of the bytecode that it is given.

#include <cstddef>
#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "gsg/cpp/enums.hpp"
#include "gsg/cpp/nested.hpp"
#include "gsg/cpp/notes.hpp"

namespace gsg {

/// Such as "variable speed" and "float".
struct Term {
  std::string_view subject;
  std::string_view definition;
};

struct Contract {
  const Term* terms = nullptr;
  std::size_t count = 0;
  /// gsg_program_shared, if the header has shared variables. Other games don't link it.
  gsg_status (*get_shared)(const gsg_program*, std::uint32_t index, gsg_port* port) = nullptr;
  /// The native code that was written with the header, if any was.
  const gsg_native* native = nullptr;
};

namespace detail {

/// With `capacities`, it is like "list<string(8)>(4)".
inline std::string spell(const gsg_type& type, bool capacities = false) {
  static constexpr const char* words[] = {"bool",  "int",    "float", "double", "string", "string",
                                          "vec2",  "vec3",   "vec4",  "quat",   "color",  "mat2",
                                          "mat3",  "mat4",   "enum",  "handle", "key",    "list",
                                          "bytes", "struct", "map"};
  const std::string word = words[type.kind];
  const std::string room = capacities ? '(' + std::to_string(type.capacity) + ')' : "";
  const auto key_and_value = [&](const gsg_type& entry) {
    return '<' + spell(*entry.fields[0].type, capacities) + ", " +
           spell(*entry.fields[1].type, capacities) + '>';
  };
  if (is_map_entry(type)) {
    return "entry" + key_and_value(type);
  }
  switch (type.kind) {
    case GSG_STRING:
    case GSG_TEXT:
      return word + room;
    case GSG_LIST:
      return word + '<' + spell(*type.item, capacities) + '>' + room;
    case GSG_MAP:
      return word + key_and_value(*type.item) + room;
    default:
      return (type.wide ? "double " : "") + word + (*type.name == '\0' ? "" : " ") + type.name;
  }
}

inline std::string spell(gsg_ports ports) {
  std::string text;
  for (std::uint32_t i = 0; i < ports.count; ++i) {
    text += std::string(i == 0 ? "" : ", ") + ports.at[i].name + ": ";
    text += (ports.at[i].optional ? "optional " : "") + spell(*ports.at[i].type);
  }
  return text;
}

inline std::string spell(gsg_names names) {
  std::string text;
  for (std::uint32_t i = 0; i < names.count; ++i) {
    text += std::string(i == 0 ? "" : ", ") + names.at[i];
  }
  return text;
}

inline std::string spell(const gsg_port_set& set) {
  return '(' + spell(set.inputs) + ')' +
         (set.outputs.count == 0 ? "" : " -> (" + spell(set.outputs) + ')') +
         (set.triggers.count == 0 ? "" : " [" + spell(set.triggers) + ']');
}

inline std::string spell(const gsg_node_info& node) {
  static constexpr const char* kinds[] = {"pure", "query", "action", "latent", "process", "state"};
  std::string text = kinds[node.kind] + spell(node.own);
  for (std::uint32_t i = 0; i < node.multiport_count; ++i) {
    text += std::string(" ") + node.multiports[i].name + spell(node.multiports[i]);
  }
  return node.pins.count == 0 ? text : text + " pins [" + spell(node.pins) + ']';
}

/// Definitions by subject.
using Terms = std::map<std::string, std::string, std::less<>>;

/// Adds the enums and structs in a type. A struct's capacities are part of its C++ type.
inline void add_definitions(const gsg_type& type, Terms& terms) {
  if (type.kind == GSG_ENUM) {
    terms.emplace(spell(type), spell(type.values));
  } else if (type.item != nullptr) {
    add_definitions(*type.item, terms);
  } else if (is_map_entry(type)) {
    add_definitions(*type.fields[0].type, terms);
    add_definitions(*type.fields[1].type, terms);
  } else if (type.kind == GSG_STRUCT && terms.count(spell(type)) == 0) {
    std::string& fields = terms[spell(type)];
    for (std::uint32_t i = 0; i < type.field_count; ++i) {
      const gsg_field& field = type.fields[i];
      fields += std::string(i == 0 ? "" : ", ") + field.name + ": " + spell(*field.type, true);
      add_definitions(*field.type, terms);
    }
  }
}

inline void add_definitions(gsg_ports ports, Terms& terms) {
  for (std::uint32_t i = 0; i < ports.count; ++i) {
    add_definitions(*ports.at[i].type, terms);
  }
}

inline void add_ports(const std::string& sort, gsg_ports ports, Terms& terms) {
  for (std::uint32_t i = 0; i < ports.count; ++i) {
    terms.emplace(sort + ports.at[i].name, spell(*ports.at[i].type));
  }
  add_definitions(ports, terms);
}

inline Terms terms_of(const gsg_program_info& info, gsg_ports shared) {
  Terms terms;
  add_ports("shared variable ", shared, terms);
  add_ports("variable ", info.variables, terms);
  add_ports("output ", info.outputs, terms);
  for (std::uint32_t i = 0; i < info.event_count; ++i) {
    terms.emplace(std::string("event ") + info.events[i].name, spell(info.events[i].fields));
    add_definitions(info.events[i].fields, terms);
  }
  for (std::uint32_t i = 0; i < info.state_count; ++i) {
    terms.emplace(std::string("state ") + info.states[i].path, "");
  }
  for (std::uint32_t i = 0; i < info.graphs.count; ++i) {
    if (*info.graphs.at[i] != '\0') {
      terms.emplace(std::string("graph ") + info.graphs.at[i], "");
    }
  }
  for (std::uint32_t i = 0; i < info.node_count; ++i) {
    const gsg_node_info& node = info.nodes[i];
    terms.emplace(std::string("node ") + node.own.name, spell(node));
    for (std::uint32_t set = 0; set <= node.multiport_count; ++set) {
      const gsg_port_set& ports = set == 0 ? node.own : node.multiports[set - 1];
      add_definitions(ports.inputs, terms);
      add_definitions(ports.outputs, terms);
    }
  }
  return terms;
}

/// Whether a node's longer definition only adds optional inputs at the ends of its lists.
inline bool adds_optional_inputs(std::string_view shorter, std::string_view longer) {
  for (const char letter : shorter) {
    while (letter == ')' && !longer.empty() && longer.front() != ')') {
      const std::size_t colon = longer.find(": ");
      if (colon == std::string_view::npos || colon != longer.find(": optional ")) {
        return false;
      }
      // The next port has a colon before the list ends.
      const std::size_t next = longer.find_first_of(":)", colon + 1);
      longer.remove_prefix(next < longer.size() ? next : longer.size());
    }
    if (longer.empty() || longer.front() != letter) {
      return false;
    }
    longer.remove_prefix(1);
  }
  return longer.empty();
}

/// An enum or event may grow at its end, since that renumbers nothing. A struct may not, since a
/// game that read one and wrote it back would reset the fields that it doesn't know.
inline bool keeps(std::string_view sort, const std::string& promised, const std::string& actual) {
  if (sort == "node" && promised.rfind("latent", 0) == 0) {
    return adds_optional_inputs(promised, actual) || adds_optional_inputs(actual, promised);
  }
  const bool has_grown = promised.empty() || actual.rfind(promised + ", ", 0) == 0;
  return actual == promised || (has_grown && (sort == "enum" || sort == "event"));
}

/// Adds a note for each enum among the ports whose values have other numbers than before.
inline void find_renumbered(gsg_ports older, gsg_ports newer, Notes& notes) {
  for (std::uint32_t i = 0; i < older.count && i < newer.count; ++i) {
    if (!EnumOrder::of(*older.at[i].type).fits(*newer.at[i].type)) {
      notes.push_back({GSG_NOTE_MISMATCHED, spell(*older.at[i].type),
                       "the game uses its values by number, so add new ones only at its end"});
    }
  }
}

inline void find_renumbered(const gsg_node_info& older, const gsg_node_info& newer, Notes& notes) {
  find_renumbered(older.own.inputs, newer.own.inputs, notes);
  find_renumbered(older.own.outputs, newer.own.outputs, notes);
  for (std::uint32_t i = 0; i < older.multiport_count && i < newer.multiport_count; ++i) {
    find_renumbered(older.multiports[i].inputs, newer.multiports[i].inputs, notes);
    find_renumbered(older.multiports[i].outputs, newer.multiports[i].outputs, notes);
  }
}

inline std::vector<gsg_port> shared_ports(const gsg_program& program,
                                          decltype(Contract::get_shared) get_shared) {
  std::vector<gsg_port> ports;
  gsg_port port{};
  while (get_shared != nullptr &&
         get_shared(&program, static_cast<std::uint32_t>(ports.size()), &port) == GSG_OK) {
    ports.push_back(port);
  }
  return ports;
}

inline Notes find_breaches(Contract contract, const gsg_program& program) {
  if (contract.count == 0) {
    return {};
  }
  const std::vector<gsg_port> shared = shared_ports(program, contract.get_shared);
  const Terms actual = terms_of(*gsg_program_describe(&program),
                                {shared.data(), static_cast<std::uint32_t>(shared.size())});
  Notes breaches;
  for (std::size_t i = 0; i < contract.count; ++i) {
    const std::string subject(contract.terms[i].subject);
    const std::string promised(contract.terms[i].definition);
    const std::string sort = subject.substr(0, subject.find(' '));
    const auto found = actual.find(subject);
    if (found == actual.end()) {
      // A program describes only the nodes and types that it uses.
      if (sort != "node" && sort != "enum" && sort != "struct") {
        breaches.push_back({GSG_NOTE_MISMATCHED, subject, "the program has none"});
      }
    } else if (!keeps(sort, promised, found->second)) {
      std::string detail = "the header has '" + promised;
      detail.append("' and the program has '").append(found->second).append("'");
      breaches.push_back({GSG_NOTE_MISMATCHED, subject, detail});
    }
  }
  return breaches;
}

}  // namespace detail
}  // namespace gsg
