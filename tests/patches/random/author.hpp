#pragma once

// Writes random graphs without ids, and edits them as a hurried author would.

#include <array>
#include <cstdint>
#include <string_view>

#include "tests/patches/random/draft.hpp"
#include "tests/property/generate/dice.hpp"

namespace gsg::patches {

enum class EditKind : std::uint8_t {
  /// Rewords a line or an option, or retunes an input.
  Change,
  AddId,
  AddCondition,
  Insert,
  /// Inserts a copy of a step that is there already.
  Copy,
  Delete,
  Reorder,
  /// Moves a step into another list.
  Move,
  /// Puts a step inside a new node.
  Wrap,
  Rename,
  /// Changes a node to its short step, or back.
  Respell,
  /// Ships another variant of the graph, or the graph itself in place of one.
  Vary,
};

inline constexpr std::array<std::string_view, 12> edit_names{
    "change",  "add id", "add when", "insert", "copy",    "delete",
    "reorder", "move",   "wrap",     "rename", "respell", "vary"};

class Author {
 public:
  explicit Author(std::uint64_t seed) : dice_(seed) {}

  /// With `has_twins`, many of its steps are alike. Otherwise no two have the same inputs.
  Draft draft(bool is_state_machine, bool has_twins);
  /// Returns the identity of the part that was edited, 0 for a name or a variant, or -1 if no part
  /// would do.
  int edit(Draft& draft, EditKind kind);

 private:
  struct Place {
    Slot* slot = nullptr;
    std::size_t index = 0;

    Part& part() const { return slot->parts[index]; }
  };

  Part new_part(Sort sort, std::string type, std::string inputs);
  Part new_part_for(const Slot& slot, int depth);
  Slot new_slot(std::string key, Sort sort, bool may_wait, int depth);
  Part new_step(bool may_wait, int depth);
  Part new_wait(int depth);
  Part new_let_across_wait();
  Part new_gate(bool may_wait, int depth);
  Part new_state(int depth);
  Tuning new_tuning();

  template <typename Accept>
  Place find_part(Draft& draft, Accept accepts);
  template <typename Accept>
  Place find_gap(Draft& draft, Accept accepts);
  int edit_in_place(Draft& draft, EditKind kind);
  int insert(Draft& draft, EditKind kind);
  int take_out(Draft& draft, EditKind kind);

  property::Dice dice_;
  int last_identity_ = 0;
  bool makes_twins_ = false;
  bool is_state_machine_ = false;
  /// The states that a transition can lead to, which are never deleted.
  std::vector<int> top_states_;
};

}  // namespace gsg::patches
