#pragma once

// Builds the outline while a graph is declared. The digests in it are part of the save format: the
// same content must give the same digests in every release. Nothing of a function lasts from one
// call to the next, so functions are not in it.

#include <set>
#include <string>
#include <string_view>
#include <tuple>
#include <vector>

#include "compiler/language/checked_program.hpp"
#include "gsg/tree.hpp"

namespace gsg::compiler::checking {

struct Checker;
struct Owner;
struct PortGroup;
struct Unit;

/// The names that a `was` has claimed so far, each with the element and the kind of element among
/// which it is looked up.
using ClaimedNames = std::set<std::tuple<ElementId, ElementKind, std::string>>;

/// What the graph declares by name: a graph, a variable, an event, a field or a state.
struct Member {
  ElementKind kind = ElementKind::Variable;
  ElementId parent = program_element;
  std::string_view name;
  /// What messages put before its name, such as `inn:` for a variable of that graph.
  std::string_view prefix;
  Span span;
};

ElementId outline_member(Checker& checker, const Member& member,
                         const std::vector<std::string>& earlier_names);

/// Adds the events, which must all have been declared.
void outline_events(Checker& checker);

/// Adds a node that has its ports, and gives it its element. `id` is empty if it has none.
void outline_node(Checker& checker, NodeId node, std::string_view id, const Owner& owner,
                  const std::vector<std::string>& earlier_names);

/// Adds an item of a node. `owner` is that node, under the name of the item's position.
ElementId outline_item(Checker& checker, const Tree& item, const PortGroup& ports,
                       std::string_view id, const Owner& owner);

/// Adds a transition that has steps. `owner` is its state, under the name of its position.
ElementId outline_transition(Checker& checker, const Tree& transition, const Owner& owner);

/// Adds a `let`, which is known by the name that it gives, and gives its node that element.
void outline_let(Checker& checker, NodeId let, const Owner& owner);

/// Adds an assignment or a trigger. It holds nothing, but helps to tell its neighbours apart.
void outline_step(Checker& checker, const Tree& step, const Owner& owner);

/// Reads the `removed` of the system and of every graph.
void outline_removals(Checker& checker);

}  // namespace gsg::compiler::checking
