#pragma once

// What a migration says when it can't go on, and the `removed` that lets it. Every name that is
// printed here works under `was` and `removed`.

#include "vm/save/migration.hpp"

namespace gsg::vm::save {

// The details of notes. Each reads on from the name of what it is about.
inline constexpr const char* is_gone = "is no longer in the graph";
inline constexpr const char* does_not_convert = "has a saved value that does not fit its new type";
inline constexpr const char* has_moved = "has moved to another part of the graph";

void index_removals(Migration& migration);
/// Whether the graph says that saves may lose this record.
bool is_removed(const Migration& migration, const Saved& record);

/// Whether it says so of this very release, which it can do even if the record has a target.
bool is_given_up(const Migration& migration, const Saved& record);

void refuse(Migration& migration, const char* name, const char* why);

/// Refuses a record that has no target, and says which `was` or `removed` to write. `newcomer` is
/// the name of something new that could be what it has become, or null.
void refuse_lost(Migration& migration, const Saved& record, const char* newcomer);

/// Likewise for the case that a Stepper takes next, unless it is under `removed`. `turn` is the
/// Stepper's record, and `place` the case's position in it.
void refuse_lost_case(Migration& migration, const Saved& turn, std::uint32_t element,
                      std::size_t place);

/// Refuses a record whose value or place can't be kept, and says which `removed` gives it up.
void refuse_until_given_up(Migration& migration, const Saved& record, const char* why);
/// The same, unless the graph has that `removed` already.
void refuse_unless_removed(Migration& migration, Saved& record, const char* why);

/// Likewise for a value that doesn't fit its target, with the likely reason.
void refuse_conversion(Migration& migration, Saved& record);

/// Reports each field of a struct that a value is kept without.
void report_lost_fields(const Migration& migration, const Saved& record);

/// Steps may be refused for lack of a value whose struct only needs a `was`. This says so.
void advise_on_lost_fields(Migration& migration);

/// Refuses a value that is gone and may now be in the new variable `home`, unless it is under
/// `removed`.
void refuse_moved_value(Migration& migration, const Saved& record, const char* home);

/// Refuses a mark that is in a loop of which the save knows nothing, unless it is under `removed`.
/// `old_loop` is a field of the loop that it was in, if that has no counterpart; otherwise null.
void refuse_new_loop(Migration& migration, Saved& mark, const Saved* old_loop);

/// Refuses to let steps see an output that the save has no value for, unless the node is named
/// under `removed`.
void refuse_new_output(Migration& migration, const Identity& output);

}  // namespace gsg::vm::save
