#include <fmt/format.h>

#include <algorithm>
#include <ranges>
#include <utility>

#include "compiler/ide/edit/names.hpp"
#include "compiler/ide/edit/operations.hpp"
#include "compiler/ide/edit/positions.hpp"
#include "compiler/ide/edit/state_names.hpp"
#include "compiler/ide/edit/states.hpp"

namespace gsg::compiler::ide::edit {
namespace {

/// No author can write this key.
constexpr std::string_view gap_key = "\x01";

/// What is known of a thing before it moves.
struct Mover {
  std::size_t tag = 0;
  LayoutKeys layout;
  /// Empty unless it is a state.
  std::string state_name;
};

/// The list or mapping itself, where the page may name the state or graph that has it.
Path holder_for(Editing& editing, const Spot& thing, const Path& parent) {
  const Spot spot = editing.locate(parent);
  if (thing.role == Role::State) {
    const Spot& owner = spot.role == Role::States ? *spot.parent : spot;
    const bool stays_layer = thing.parent->key() == "layers" && owner.piece != nullptr &&
                             owner.piece->find("states") == nullptr;
    return stays_layer ? owner.path() / "layers"
                       : parent_for_states(editing, parent).path() / "states";
  }
  return thing.role == Role::Transition && spot.role == Role::State ? parent / "transitions"
                                                                    : parent;
}

void expect_to_fit(const Spot& thing, const Spot& holder) {
  const Spot& home = *thing.parent;
  const bool is_same_kind =
      home.role == holder.role &&
      (holder.role != Role::Other ||
       thing.key().empty() == (holder.piece == nullptr || !holder.piece->is_mapping()));
  const bool holds_things = holder.role != Role::Node && holder.role != Role::State &&
                            holder.role != Role::Item && holder.role != Role::Transition;
  if (!is_same_kind || (!holds_things && home.piece != holder.piece)) {
    throw Refusal{"That kind of thing can't go there."};
  }
}

/// Gives each thing the place of the gap, which is a member that holds the place while the things
/// are taken out.
void fill_gap(const Spot& gap, std::vector<Piece> things) {
  Piece& holder = *gap.parent->piece;
  const std::size_t index =
      gap.is_lone() ? 0 : static_cast<std::size_t>(gap.piece - holder.members.data());
  if (gap.is_lone() && things.size() == 1 && !has_comments(things.front())) {
    replace(holder, std::move(things.front()));
    return;
  }
  if (gap.is_lone()) {
    make_list(holder, Wish::Lines);
    // The gap was an empty value, and has the comment that was beside it.
    holder.margins.beside = holder.members.front().margins.beside;
  }
  for (std::size_t count = 0; count < things.size(); ++count) {
    if (holder.is_mapping() && holder.find(things[count].key) != nullptr) {
      throw Refusal{fmt::format("There is already a '{}' there. Rename one of them first.",
                                things[count].key)};
    }
    put(holder, std::move(things[count]), index + count + 1);
  }
  take(holder, index);
}

/// A state with a new parent says where it was, and its position is kept under its new name.
void follow_move(Editing& editing, const Mover& mover, const std::optional<Point>& at) {
  const Spot thing = editing.find_tagged({mover.tag}).front();
  const LayoutKeys layout = layout_keys_of(thing);
  if (thing.role == Role::State && full_state_name(thing) != mover.state_name &&
      !is_history_state(*thing.piece)) {
    // One that has only come back needs no other name.
    if (thing.piece->text_of("was") == full_state_name(thing)) {
      remove_entry(*thing.piece, "was");
    } else {
      add_earlier_name(thing, mover.state_name);
    }
  }
  move_placements(editing.root(), mover.layout, layout);
  place_at(editing.root(), layout, at);
}

}  // namespace

void move_things(Editing& editing, const Request& request) {
  const std::vector<Spot> things = editing.outermost(request.paths("things"));
  if (things.empty()) {
    return;
  }
  Slot slot = request.slot("to");
  slot.parent = holder_for(editing, things.front(), slot.parent);
  const Spot holder = editing.locate(slot.parent);
  std::vector<Mover> movers;
  std::vector<std::size_t> tags;
  for (const Spot& thing : things) {
    expect_to_fit(thing, holder);
    tags.push_back(editing.mark_as_made(*thing.piece).tag);
    movers.push_back({tags.back(), layout_keys_of(thing),
                      thing.role == Role::State ? full_state_name(thing) : ""});
  }
  const bool has_key = !things.front().key().empty();
  const Path graph = holder.graph().path();
  const std::string initial =
      holder.role == Role::States ? implied_initial(*holder.parent->piece) : "";
  StateReferences references(editing);
  references.remember(editing.find(graph));

  Piece gap = plain("gap");
  gap.key = has_key ? gap_key : "";
  const std::size_t gap_tag = editing.tag(editing.insert(slot, std::move(gap)));
  std::vector<Piece> taken;
  const std::vector<Spot> sources = editing.find_tagged(tags);
  for (const Spot& thing : std::views::reverse(sources)) {
    taken.insert(taken.begin(), editing.remove(thing));
  }
  const std::vector<Spot> gaps = editing.find_tagged({gap_tag});
  if (gaps.empty()) {
    throw Refusal{"Nothing can be moved into itself."};
  }
  const Path owner =
      gaps.front().parent->parent != nullptr ? gaps.front().parent->parent->path() : Path();
  fill_gap(gaps.front(), std::move(taken));

  references.restore(editing.find(graph));
  keep_initial(editing, owner, initial);
  for (const Mover& mover : movers) {
    follow_move(editing, mover, movers.size() == 1 ? request.point("at") : std::nullopt);
  }
}

}  // namespace gsg::compiler::ide::edit
