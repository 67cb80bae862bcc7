#pragma once

// Steps are compiled to ordinary code, not interpreted. The code is cut into strands: runs of steps
// that can only be in one place at a time. One int, the strand's cursor, says where that is, and
// a strand runs until it ends or waits, and then returns. This file decides where the cuts go.

#include <cstdint>
#include <set>
#include <string_view>
#include <utility>
#include <vector>

#include "compiler/language/checked_program.hpp"

namespace gsg::compiler::flow {

using StrandId = std::uint32_t;
/// Not an index into `ir::Program::cursors`, which only lists the cursors that have marks.
using CursorId = std::uint32_t;

enum class StrandKind : std::uint8_t {
  /// A named node, with those of its inline steps that are no strands themselves.
  Named,
  /// An inline node whose being busy must be known, since a trigger from elsewhere can reach it.
  Inline,
  /// The final steps of a node that can begin again while they still run.
  Sequel,
  Spawned,
  /// It holds the starts that wait their turn, and its one child is a Case that runs them.
  Queue,
  Case,
  /// What a node fires on each update.
  Update,
  /// A state's or a transition's steps.
  State,
};

struct Strand {
  StrandKind kind = StrandKind::Named;
  /// The node that it is, or whose steps it runs.
  NodeId node = none;
  /// The steps that it runs, if it is Spawned, Case, Update or State.
  StepListId list = none;
  GraphId graph = 0;
  FunctionId function = none;
  /// The strand in which it is written.
  StrandId parent = none;
  std::vector<StrandId> children;
  /// None if nothing needs to know where it is.
  CursorId cursor = none;
  /// Strands that can trigger each other have the same number; none if it is in no cycle.
  std::uint32_t cycle = none;
  /// Nothing runs after its end, so a trigger there is a jump.
  bool is_tail = false;
  bool can_wait = false;
  bool can_fail = false;
  /// It has a Selector that its own case can stop, which gives up the steps after it even though
  /// nothing has waited.
  bool can_be_given_up = false;
  bool is_reentrant = false;
  /// It only runs when the others with its cursor have ended, so it is never busy when started.
  bool shares_cursor = false;
  /// It, or a strand within it, has a cursor.
  bool holds_cursors = false;
};

struct StrandPlan {
  /// A parent comes before its children.
  std::vector<Strand> strands;
  std::uint32_t cursor_count = 0;
  /// The strand in which each flow node and each list runs.
  std::vector<StrandId> node_strands;
  std::vector<StrandId> list_strands;
  /// Whether nothing runs after each list.
  std::vector<bool> tail_lists;
  /// Whether a step triggers each node's first pin, and which of the other pins steps trigger.
  std::vector<bool> first_pins_addressed;
  std::set<std::pair<NodeId, std::uint32_t>> later_pins_addressed;
  /// For each graph, its named flow nodes as written, and its strands that have no parent. Those
  /// of functions are in neither.
  std::vector<std::vector<NodeId>> named_nodes;
  std::vector<std::vector<StrandId>> roots;
};

StrandPlan make_plan(const CheckedProgram& checked);

/// The index of the pin of that name if a step triggers it, or else `none`.
std::uint32_t addressed_pin(const StrandPlan& plan, const Node& node, NodeId id,
                            std::string_view name);

/// Whether a step leaves for good: a bare id under `fan_out: false`.
bool is_leaving(const CheckedProgram& checked, const Step& step);

}  // namespace gsg::compiler::flow
