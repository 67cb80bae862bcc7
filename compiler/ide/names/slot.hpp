#pragma once

// A slot is a place for a value in a file, with what the language expects there. The slot of a
// file's root gives those of its entries, and so on down, so any place in any tree has one.

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "compiler/ide/names/study.hpp"
#include "gsg/keys.hpp"

namespace gsg::compiler::naming {

/// The programs that run together in a graph's or a scenario's world.
struct Cast {
  std::vector<const Reading*> programs;
  /// By the stems of their files, and by the names that `create` steps give.
  std::map<std::string, const Reading*, std::less<>> by_name;
};

struct Slot {
  /// The name of a rule in rules.cpp. Most are those of json_schema/values.yaml.
  std::string_view takes;
  /// What gives the names their meanings. In a scenario, it is the graph under test.
  const Reading* reading = nullptr;
  checking::Place place;
  /// That of an expression or a literal, if it is known.
  std::optional<Type> type;
  /// Those of the event, function or node type that the surrounding mapping is about.
  const std::vector<Port>* inputs = nullptr;
  const std::vector<Port>* outputs = nullptr;
  /// The ports of an item of a node.
  const checking::PortGroup* item = nullptr;
  /// The words that a port takes.
  const std::vector<std::string_view>* choices = nullptr;
  /// Null outside a scenario.
  const Cast* cast = nullptr;

  /// The slot of something within, which sees the same names.
  Slot inner(std::string_view rule, const std::optional<Type>& of_type = std::nullopt) const {
    Slot slot = *this;
    slot.takes = rule;
    slot.type = of_type;
    return slot;
  }
};

/// A set of words that can stand in a slot.
enum class Words : std::uint8_t {
  None,
  // These are found by the checker as it resolves them, and are listed only for completion.
  Targets,
  Children,
  Variables,
  // Words of graphs and systems.
  Choices,
  Systems,
  Types,
  Labels,
  /// The fields of a struct, the keys of a map, or the rows of a table.
  Members,
  NodeTypes,
  Behaviours,
  Events,
  Graphs,
  Exits,
  Inputs,
  Outputs,
  // The keys of the `editor` block.
  NodeIds,
  StatePaths,
  Cards,
  // What a scenario calls the things of a running program.
  RunVariables,
  RunNodes,
  RunStates,
  RunOutputs,
  HostNodes,
  Functions,
  Options,
  Used,
  Steps,
};

/// How the values of a slot are read. The items of a list have the same slot as the list.
struct Rule {
  std::string_view takes;
  /// What a scalar names.
  Words words = Words::None;
  /// The keys that the language gives a mapping.
  std::optional<Mapping> keys;
  /// What any other key names, and the rule for its value.
  Words names = Words::None;
  std::string_view named;
  /// The key whose value says, in `words`, what the mapping is about.
  std::string_view subject;
  /// The words, where they are Choices that no port gives.
  std::vector<std::string_view> choices;
};

/// One that accepts nothing, if there is none of that name.
const Rule& rule_of(const Slot& slot);

struct KnownKey {
  Offer offer;
  Slot slot;
};

/// The keys that a mapping in this slot can have, other than those that its author names.
std::vector<KnownKey> known_keys(const Slot& slot, const Tree& mapping);
/// The keys that a node's type gives it or one of its items.
std::vector<KnownKey> port_keys(const Slot& slot, const checking::NodeForm& form,
                                const checking::PortGroup& ports);

/// A name that ends in one of the separators is only the start of other names: `blink/` in
/// `blink/count`.
inline constexpr std::string_view separators = "/:.";

Offers words_of(Words words, const Slot& slot);

}  // namespace gsg::compiler::naming
