#pragma once

// All that the checker has understood of a graph, with the text that each part came from. There is
// an analysis even if the graph has mistakes, for pictures and editors to read.

#include <cstdint>
#include <deque>
#include <map>
#include <memory>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "compiler/analysis/check/blueprints.hpp"
#include "compiler/analysis/check/node_forms.hpp"
#include "compiler/base/hash_map.hpp"
#include "compiler/language/checked_program.hpp"
#include "gsg/symbols.hpp"

namespace gsg::compiler::checking {

enum class Meaning : std::uint8_t {
  Variable,
  /// A variable that is one of the graph's `inputs`.
  Input,
  /// An input of a used dataflow graph, whose index is that of the node that computes it.
  ConnectedInput,
  Node,
  /// Its index is among the analysis's constants.
  Constant,
  /// Its index is that of the step's node.
  Let,
  /// The `x` of `for: x in xs`. Its index is that of the loop's node, whose first output it reads.
  LoopItem,
  /// Its declaration was reported, so its uses are not.
  Broken,
};

struct Name {
  Meaning meaning = Meaning::Broken;
  std::uint32_t index = none;
  Span declaration;
};

/// The keys point into trees and declarations, which outlive them.
using Names = HashMap<std::string_view, Name>;

struct Unit;

/// One of the author's functions, as it is written.
struct FunctionDraft {
  const Entry* entry = nullptr;
  /// The graph, container or system whose `functions` has it.
  Unit* unit = nullptr;
  std::vector<Port> inputs;
  bool is_read = false;
  /// `none` until it is read, and if it has a mistake.
  FunctionId id = none;
};

/// Something with names of its own: one copy of a blueprint, the system, or a function.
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
  HashMap<std::string, Target> states;
  std::map<std::string_view, FunctionDraft*> functions;
  /// For a function: the unit that it is written in, whose names it also sees.
  const Unit* outer = nullptr;
  FunctionId function = none;
  /// The activation in which its graph is used, if any.
  ActivationId activation = none;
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
  /// The innermost `let` or `for` whose name is in sight. The place of its draft has the next one.
  NodeId let = none;
  /// The nodes with lower ids are those that are written before it, or around it.
  NodeId position = 0;
  /// The OnEvent that it is written in, if any.
  NodeId hearer = none;
  /// The innermost Spawn whose steps it is in. The place of its draft has the next one.
  NodeId spawn = none;
  /// The innermost activation around it within its unit.
  ActivationId own_activation = none;

  ActivationId activation() const {
    return own_activation != none ? own_activation : unit->activation;
  }
};

struct DeclaredConstant {
  const Variable* declared = nullptr;
  /// The first expression that read it, whose value the later ones share.
  ExpressionId first_read = none;
};

/// A name that is only in sight within one node: that of a `let`, or the item of a `for`.
struct Let {
  std::string name;
  Name meaning;
  /// The highest position of a place where it is read.
  NodeId nodes_before_last_read = 0;
};

/// A short step, as the node that it stands for.
struct LongForm {
  const Tree* written = nullptr;
  /// It leaves out the steps, so that those of nested short steps are not copied at each level.
  Tree node;
  /// The name that a `for` gives.
  std::string item;
  Span item_span;
  /// A mistake left its inputs unknown.
  bool is_broken = false;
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

/// One place where a name is written.
struct NameUse {
  Symbol::Kind kind = Symbol::Kind::Variable;
  Span declaration;
  /// The declaration itself counts as a use.
  Span use;
};

/// It points into the graph's tree, which must outlive it.
struct Analysis {
  /// After an error, whatever could not be resolved is `none`, and it can't be lowered.
  CheckedProgram program;

  /// The file that is being checked comes first.
  std::deque<Blueprint> blueprints;
  std::deque<Tree> used_files;
  std::deque<Unit> units;
  NodeForms forms;
  /// By the short step.
  std::map<const Tree*, LongForm> long_forms;

  /// These have the system's names, and those that a container's graphs share.
  std::unique_ptr<Unit> system_unit = std::make_unique<Unit>();
  std::unique_ptr<Unit> container_unit = std::make_unique<Unit>();
  std::vector<DeclaredConstant> constants;
  std::deque<FunctionDraft> function_drafts;
  /// By the node of the step.
  std::map<NodeId, Let> lets;
  /// So that other names need no search through the lets in sight.
  std::set<std::string, std::less<>> let_names;

  /// One for each of the program's nodes.
  std::deque<Draft> drafts;
  std::vector<WrittenStep> steps;
  std::vector<WrittenTransition> transitions;
  /// In no order, and with repeats. It is only filled in if CheckOptions asks for it.
  std::vector<NameUse> name_uses;

  /// Null if it means nothing there.
  const Name* find_name(const Unit& unit, std::string_view name) const;
  const Name* find_name(const Place& place, std::string_view name) const;
};

}  // namespace gsg::compiler::checking
