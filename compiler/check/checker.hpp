#pragma once

// What the passes of one check share. check.cpp runs them in order.

#include <cstdint>
#include <deque>
#include <map>
#include <memory_resource>
#include <set>
#include <string>
#include <string_view>
#include <unordered_map>
#include <utility>
#include <vector>

#include "compiler/check/blueprints.hpp"
#include "compiler/check/node_forms.hpp"
#include "compiler/check/outline.hpp"
#include "compiler/check/save_keys.hpp"
#include "compiler/expression/reader.hpp"
#include "compiler/expression/syntax.hpp"
#include "compiler/model/checked_program.hpp"
#include "compiler/system/literals.hpp"

namespace gsg::compiler::checking {

enum class Meaning : std::uint8_t {
  Variable,
  /// A variable that is one of the graph's `inputs`.
  Input,
  /// An input of a used dataflow graph, whose index is that of the node that computes it.
  ConnectedInput,
  Node,
  /// Its declaration was reported, so its uses are not.
  Broken,
};

struct Name {
  Meaning meaning = Meaning::Broken;
  std::uint32_t index = none;
};

/// The keys point into trees and declarations, which outlive them.
using Names = std::pmr::unordered_map<std::string_view, Name>;

/// One copy of a blueprint, with names of its own.
struct Unit {
  const Blueprint* blueprint = nullptr;
  GraphId graph = 0;
  /// The element of its graph, or of the node that uses it.
  ElementId element = program_element;
  /// These go before its nodes' names, and before their keys now and before a rename.
  std::string name_prefix;
  std::string key_prefix;
  std::string was_prefix;
  Names names;
  /// By path, with the history pseudo-states.
  std::unordered_map<std::string, Target> states;
};

/// Where something is written, which decides what the names in it mean.
struct Place {
  Unit* unit = nullptr;
  NodeId node = none;
  StateId state = none;
  /// The event of the transition that it is in.
  EventId event = none;
  /// That transition names an event that was reported as unknown.
  bool event_is_broken = false;
  bool in_any = false;
};

/// What is kept of a node between declaring it and reading its inputs.
struct Draft {
  const Tree* tree = nullptr;
  /// Null if its type was reported, and for a call within an expression.
  const NodeForm* form = nullptr;
  Place place;
  std::vector<const Tree*> items;
  /// A Use: the copy that it owns.
  Unit* copy = nullptr;
  /// The node that computes an input of a used dataflow graph: which input of `form` that is.
  std::uint32_t connected_input = none;
  /// A key was unknown, so a missing input may only be misspelt.
  bool has_unknown_keys = false;
  /// Its outputs have their types, and a data node's their values.
  bool is_defined = false;
  /// A mistake left its outputs unknown, so reading them is not reported.
  bool is_broken = false;
  /// For each input, whether it has been read.
  std::vector<bool> is_read;
};

/// An assignment, id or pin, which is resolved once every node is declared.
struct WrittenStep {
  const Tree* tree = nullptr;
  Place place;
  StepListId list = none;
  std::size_t index = 0;
};

struct WrittenTransition {
  const Tree* tree = nullptr;
  Place place;
  std::size_t index = 0;
  /// The names under its `event`.
  std::vector<std::string> patterns;
};

/// A HostCall or Drawn expression.
struct Effect {
  ExpressionId expression = none;
  GraphId graph = 0;
  /// The node whose definition made it, or `none` if it was made after all of those.
  NodeId definition = none;
};

struct Checker {
  Checker(System system, Sources& files, Diagnostics& reports);

  /// For the tables that have an entry for each node. Freeing those one by one would leave holes
  /// between the nodes, into which later stages would scatter their data.
  std::pmr::monotonic_buffer_resource table_memory;

  CheckedProgram program;
  Sources& sources;
  Diagnostics& diagnostics;
  expression::Parser parser;
  expression::Reader reader;

  /// The file that is being checked comes first.
  std::deque<Blueprint> blueprints;
  std::deque<Tree> used_files;
  std::deque<Unit> units;
  NodeForms forms;

  /// The system's variables, and those that a container's graphs share.
  Names system_names;
  Names container_names;
  /// An event whose declaration was reported is `none`. Sorted, so that a prefix finds its events.
  std::map<std::string, EventId> events;
  /// The `done.state` names that transitions may listen for without declaring them.
  std::set<std::string> completions;
  std::unordered_map<std::string_view, GraphId> graphs;
  /// For each table.
  std::vector<std::unordered_map<std::string_view, std::uint32_t>> rows;

  /// One for each of the program's nodes.
  std::deque<Draft> drafts;
  std::vector<WrittenStep> steps;
  std::vector<WrittenTransition> transitions;
  std::vector<Effect> effects;
  NodeId defining = none;
  KeyCounts key_counts{&table_memory};
  ClaimedNames claimed_names;

  const Tree* translation = nullptr;
  std::unordered_map<std::string_view, const Tree*> translated;
  /// Indices into the program's texts.
  std::unordered_map<std::string, std::size_t> text_keys;
  /// For each text with holes, how many bytes longer it may be in another language.
  std::unordered_map<ExpressionId, std::size_t> translation_room;

  void report(Code code, Span span, std::string message) {
    diagnostics.report(code, span, std::move(message));
  }
  /// Whether to look for a suggestion among that many names. A huge graph with many errors gets
  /// suggestions for only the first few, so that checking it stays near linear.
  bool can_search(std::size_t names) const;
  /// Reports the use of a feature that the system turns off. `what` is what needs it.
  void report_feature(std::string_view feature, std::string_view what, Span span);

  /// Null if it means nothing there.
  const Name* find_name(const Unit& unit, std::string_view name) const;
  /// The names in a unit that have one of those meanings.
  std::vector<std::string_view> names_in(const Unit& unit,
                                         const std::vector<Meaning>& meanings) const;
  /// Reports a name that is taken, and then leaves it as it was.
  void add_name(Unit& unit, std::string_view name, Name meaning, Span span);
  /// Adds a node and its draft, and sets the draft's place to be in that node.
  NodeId add_node(Node node, Draft draft);
  RowFinder row_finder() const;
};

}  // namespace gsg::compiler::checking
