#pragma once

// The names in a graph: which are taken, making up new ones, and changing them among some pieces.

#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>

#include "compiler/ide/edit/editing.hpp"

namespace gsg::compiler::ide::edit {

using NameSet = std::set<std::string, std::less<>>;

/// The id of a named or inline node; empty if it has none.
std::string_view id_of(const Spot& node);

/// The name by which a container knows a graph; empty for the file itself.
std::string_view name_of_graph(const Spot& spot);

/// The id that a step triggers, and the pin if it names one. Nothing for any other step.
struct Link {
  std::string id;
  std::string pin;
};
std::optional<Link> read_link(const Spot& step, const NameSet& ids);

/// The ids of the nodes that are written in a spot, itself included.
NameSet ids_in(Editing& editing, const Spot& start);
/// Those of a graph's nodes, and all that is declared in its sight. A name that a container
/// declares must not be used in any of its graphs.
NameSet names_taken_in(Editing& editing, const Spot& graph);
/// All the names that expressions and steps within a spot mention.
NameSet names_mentioned_in(Editing& editing, const Spot& start);
NameSet keys_in(const Piece* mapping);

/// The wanted name, or if that is taken, the same with the next free number. It is then taken.
std::string claim_name(std::string_view wanted, NameSet& taken);
/// A free name in a graph. Without a wish it is made from `hint`, and hides no function or label.
std::string fresh_name(Editing& editing, const Spot& graph, std::string_view wish,
                       std::string_view hint);

/// Changes the names in the expressions, texts and steps within a spot.
void replace_names(Editing& editing, const Spot& start,
                   const std::map<std::string, std::string, std::less<>>& new_names);

/// The steps of an OnEvent read its fields by their names alone. Makes those in a step say whose
/// fields they are, so that they can be read from anywhere.
void name_fields_through_hearer(Editing& editing, const Spot& step);

/// A loop that is written in full gives no name to its item, so its steps must read the loop's
/// output.
void name_item_through_loop(Editing& editing, const Spot& loop, const std::string& item);

/// Adds to a thing's `was`, so that older saves still load. A variable or field must have its long
/// form.
void add_earlier_name(const Spot& thing, const std::string& name);

}  // namespace gsg::compiler::ide::edit
