#pragma once

// Writing the `editor:` block, which layout.hpp describes. Adding the block invalidates all spots.

#include <optional>
#include <string>
#include <vector>

#include "compiler/ide/edit/request.hpp"
#include "compiler/ide/edit/spots.hpp"

namespace gsg::compiler::ide::edit {

/// What `layout_keys` gives. Empty for a thing that the block can't name.
using LayoutKeys = std::vector<std::string>;

LayoutKeys layout_keys_of(const Spot& thing);

/// Null if the block doesn't have it.
Piece* find_placement(Piece& root, const LayoutKeys& keys);
std::optional<Point> position_in(const Piece* placement);

/// Makes the block and the entry if they are missing.
Piece& open_placement(Piece& root, const LayoutKeys& keys);
void set_position(Piece& placement, Point at);
/// Does nothing without a point.
void place_at(Piece& root, const LayoutKeys& keys, const std::optional<Point>& at);

/// The entries of a thing and of the states within it, by what their names have after its own.
std::vector<Piece> placements_within(Piece& root, const LayoutKeys& keys);
/// Removes those, and whatever of the block is then empty. Gives them as `placements_within` does.
std::vector<Piece> take_placements(Piece& root, const LayoutKeys& keys);
/// Puts them back under another name.
void put_placements(Piece& root, const LayoutKeys& keys, std::vector<Piece> placements);
void move_placements(Piece& root, const LayoutKeys& from, const LayoutKeys& to);

}  // namespace gsg::compiler::ide::edit
