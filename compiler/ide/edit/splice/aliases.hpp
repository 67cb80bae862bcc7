#pragma once

// Anchors, aliases and `<<` among pieces. An edit of an anchored value reaches its aliases, as it
// does in a text editor. An edit through an alias or a merged key changes only that place.

#include "compiler/ide/edit/splice/piece.hpp"

namespace gsg::compiler::ide::edit {

/// Gives each alias of a file that was just read a copy of its value, and each mapping with `<<`
/// copies of the entries that it merges.
void expand_aliases(Piece& root);

/// Makes the pieces writable again after an edit. An alias is written out if it was changed, or if
/// its anchor is no longer before it, and so is a `<<` that would bring back a removed key.
void settle_aliases(Piece& root);

}  // namespace gsg::compiler::ide::edit
