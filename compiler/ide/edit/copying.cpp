// The clipboard holds a piece of a graph file: `nodes`, `states`, `variables` and the like, with
// the `editor:` block for them. What a file has no section for is under `steps`, `items`,
// `transitions` or `rows`.

#include <algorithm>
#include <utility>

#include "compiler/ide/edit/operations.hpp"
#include "compiler/ide/edit/positions.hpp"
#include "compiler/ide/edit/splice/splice.hpp"
#include "compiler/ide/edit/state_names.hpp"
#include "compiler/ide/edit/values.hpp"

namespace gsg::compiler::ide::edit {
namespace {

std::string clipboard_section(const Spot& thing) {
  const Spot& holder = *thing.parent;
  switch (holder.role) {
    case Role::Steps:
      return "steps";
    case Role::Items:
      return "items";
    case Role::Transitions:
      return "transitions";
    default:
      break;
  }
  if (holder.role == Role::States || (holder.role != Role::Other && holder.parent != nullptr &&
                                      holder.parent->role == Role::Graph)) {
    return std::string(holder.key());
  }
  const Path path = thing.path();
  if (thing.role == Role::Other &&
      (path.size() == 1 || (path.size() == 3 && key_at(path, 0) == "data"))) {
    return "rows";
  }
  throw Refusal{"That can't be copied by itself."};
}

/// JSON quotes every string, and YAML needs far fewer quotes to mean the same.
void drop_needless_quotes(Editing& editing, const Spot& thing) {
  editing.walk(thing, [&](const Spot& spot) {
    Piece& piece = *spot.piece;
    const bool is_default = spot.role == Role::Variable ||
                            (spot.key() == "default" && spot.parent->role == Role::Variable);
    if (piece.is_scalar() && piece.quoted && !is_default) {
      piece.quoted = fitted(editing, spot, in_quotes(piece.text)).quoted;
    }
    return true;
  });
}

void forget_spelling(Piece& piece) {
  piece.margins = {};
  piece.lead = {};
  piece.spelling = {};
  std::ranges::for_each(piece.members, forget_spelling);
}

Piece copy_of(Editing& editing, const Spot& thing) {
  if (editing.is_json()) {
    drop_needless_quotes(editing, thing);
  }
  Piece copy = *thing.piece;
  if (editing.is_json()) {
    forget_spelling(copy);
  }
  copy.margins.apart.clear();
  copy.is_merged = false;
  if (thing.key().empty()) {
    copy.key.clear();
  }
  return copy;
}

}  // namespace

std::string copy_as_yaml(Editing& editing, const std::vector<Path>& paths) {
  const std::vector<Spot> things = editing.outermost(paths);
  if (things.empty()) {
    throw Refusal{"There is nothing to copy."};
  }
  StateReferences references(editing);
  references.remember(things.front().graph());
  Document clipboard{.root = new_mapping(Wish::Lines)};
  std::vector<std::pair<Path, LayoutKeys>> placed;
  for (const Spot& thing : things) {
    const std::string key = clipboard_section(thing);
    Piece* section = clipboard.root.find(key);
    if (section == nullptr) {
      section = &set_entry(clipboard.root, key,
                           thing.key().empty() ? new_list(Wish::Lines) : new_mapping(Wish::Lines));
    }
    if (section->find(thing.key()) != nullptr) {
      throw Refusal{"Two things of the same name can't be copied together."};
    }
    put(*section, copy_of(editing, thing));
    if (!thing.key().empty()) {
      placed.emplace_back(Path{key, std::string(thing.key())}, layout_keys_of(thing));
    }
  }
  const Spot top{.piece = &clipboard.root};
  references.restore(top);
  for (const auto& [path, keys] : placed) {
    std::vector<Piece> placements = placements_within(editing.root(), keys);
    std::ranges::for_each(placements, forget_spelling);
    put_placements(clipboard.root,
                   layout_keys_of(editing.child(editing.child(top, path[0]), path[1])),
                   std::move(placements));
  }
  std::string text = write_checked("clipboard.yaml", clipboard);
  std::erase(text, '\r');
  return text;
}

}  // namespace gsg::compiler::ide::edit
