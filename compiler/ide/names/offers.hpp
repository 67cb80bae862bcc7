#pragma once

// An offer is something that a word can name. Completion lists the offers for a place, hover
// describes the one that is written there, and the index records where that one is declared.

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "compiler/analysis/check/analysis.hpp"
#include "compiler/language/functions/library.hpp"
#include "gsg/symbols.hpp"

namespace gsg::compiler::naming {

struct Reading;
using Kind = Symbol::Kind;

/// What a rename means to older saves.
enum class Saved : std::uint8_t {
  /// No save holds the name.
  Never,
  /// Saves hold it, and follow a `was` to the new one.
  WithWas,
  /// Saves may hold it, and it has no `was`.
  ForGood,
};

struct Offer {
  std::string name;
  Kind kind = Kind::Keyword;
  /// A type or a signature.
  std::string detail;
  std::string doc;
  /// Exactly the last part of the name. It has no length if the language itself has the name.
  Span declaration;
  Saved saved = Saved::Never;
  /// The name by which the programs of a world know it, if they do.
  std::string world_name;

  /// The ids and types below are those of this reading.
  const Reading* reading = nullptr;
  /// That of its value, or of what calling it gives.
  std::optional<Type> type;
  /// The ports of a node type or function, the fields of an event or struct, or a table's columns.
  const std::vector<Port>* inputs = nullptr;
  const std::vector<Port>* outputs = nullptr;
  NodeId node = none;
};

using Offers = std::vector<Offer>;

void append(Offers& offers, Offers more);
/// Null if none has that name.
const Offer* find_offer(const Offers& offers, std::string_view name);

/// `around` is any span that holds the last part of the name.
Offer declared_offer(const Reading& reading, Kind kind, std::string_view name, Span around);
Offer port_offer(const Reading& reading, Kind kind, const Port& port);
/// `ports` may be null.
Offers port_offers(const Reading& reading, Kind kind, const std::vector<Port>* ports);
Offer variable_offer(const Reading& reading, Kind kind, const Variable& variable);
Offer event_offer(const Reading& reading, const Event& event);
Offer node_type_offer(const Reading& reading, const NodeType& type);
Offer function_offer(const Reading& reading, const checking::FunctionDraft& function);
Offer library_offer(const library::Function& function);
/// What a name of a unit, or that of a `let`, stands for.
Offer name_offer(const Reading& reading, std::string_view name, const checking::Name& meaning);

/// The values of an enum or a bool, the rows of a key's table, or a handle's `none`.
Offers label_offers(const Reading& reading, const Type& type);
/// The system's own types, and its tables.
Offers type_offers(const Reading& reading);
/// By their paths, with the history pseudo-states.
Offers state_offers(const Reading& reading, const checking::Unit& unit);
Offers graph_offers(const Reading& reading);
/// The node types under `uses` and `creates`.
Offers used_offers(const Reading& reading, const checking::Blueprint& user);
Offers exit_offers(const Reading& reading, const checking::Blueprint& graph);
Offers output_offers(const Reading& reading, const checking::Blueprint& graph);
/// The items of all nodes that have ids.
Offers item_offers(const Reading& reading);

/// All that the graph, its system and the files that it uses declare.
Offers all_declared(const Reading& reading);

}  // namespace gsg::compiler::naming
