#pragma once

// A migration works out where the records of a save belong in another version of its graph. It
// changes no instance. Loading applies it to a save, and the compatibility check to a list of all
// that a program could save, so the two can't disagree about the rules.

#include <cstdint>
#include <span>

#include "vm/save/conversion.hpp"
#include "vm/save/outline.hpp"
#include "vm/save/records.hpp"

namespace gsg::vm::save {

/// A record, with what the migration has found out. Its owners are elements of the saved outline.
struct Saved : Record {
  /// The holding of the program that takes it, or none.
  std::uint32_t target = none;
  /// How many of the records that follow are its fields.
  std::uint32_t field_count = 0;
  /// Of a mark, the record of `outer_key`. Of a timer, that of its mark.
  std::uint32_t outer = none;
  bool is_placed = false;
  /// Why the report is to call it dropped; null if it is kept or was never worth keeping.
  const char* why_dropped = nullptr;
  /// Of a value with structs in it, once `converts` has been asked.
  LostField lost_field;

  bool is_link() const { return identity.role == fb::Role::Link; }
};

struct Migration {
  /// `maker` is null for a real save. For the compatibility check it is the program whose holdings
  /// `save` lists, without their values.
  Migration(const gsg_program& program, std::span<const std::uint8_t> save, const Holdings* maker,
            const gsg_report* listener);

  /// Applies every rule, and reports what is refused. Gives OK, DAMAGED, MEMORY or INCOMPATIBLE.
  gsg_status run();
  /// Reports what is kept, defaulted and dropped.
  void report_outcome() const;

  bool is_check() const { return checked != nullptr; }
  /// Without both outlines, things are only known by their keys.
  bool has_outlines() const { return saved.size() > 0 && edited.size() > 0; }
  /// The element of the program that a saved one has become, or none.
  std::uint32_t successor(std::uint32_t element) const {
    return element == none ? none : saved[element].counterpart;
  }
  /// Whether an element of the program, which may be none, was not in the graph that was saved.
  bool is_new(std::uint32_t element) const {
    return !has_outlines() || element == none || !edited[element].is_paired();
  }
  std::uint32_t index_of(const Saved& record) const {
    return static_cast<std::uint32_t>(&record - records.data());
  }
  std::span<Saved> fields_of(const Saved& record) const {
    return records.subspan(index_of(record) + 1, record.field_count);
  }

  void assign(Saved& record, std::uint32_t target);
  void unassign(Saved& record);
  /// Whether the saved value, or for a check every value of its type, fits a field.
  bool converts(Saved& record, std::uint32_t field, DropListener listener = {}) const;
  /// Returns false if the program has no such chore.
  bool add_chore(std::uint32_t chore);

  Workspace workspace;
  mutable ConversionMemory conversion_memory;
  const Holdings holdings;
  const Holdings* checked;
  const gsg_report* report;
  Records source;
  const Outline saved;
  const Outline edited;
  std::span<Saved> records;
  /// For each holding, the record that it takes, or none.
  Indices record_of;
  /// The names under `removed`.
  Tally removals;
  /// For each saved element, whether a refusal has named it.
  std::span<bool> is_reported;
  bool is_refused = false;

  // What a load must write besides the records.
  /// For each cursor, the mark that it selects, or none.
  Indices selected;
  Indices chores;
  /// For each lasting field that is a Stepper's turn, its new value; otherwise none.
  Indices turns;
  /// Some steps that were waiting have been dropped.
  bool has_lost_steps = false;
};

bool is_let(const Identity& identity);

// The stages of `run`, in order.

/// Gives each record of a lasting field, a mark, an event or a layer its target, if it has one.
void match_records(Migration& migration);
/// Gives the fields of a mark or an event, which has a target, theirs.
void match_fields(Migration& migration, const Saved& owner, Tally& index);
/// Returns, for each element of the program, whether it is a loop that lacks some of its values.
std::span<bool> check_lasting_fields(Migration& migration);
void check_marks(Migration& migration, std::span<const bool> is_broken_loop);
void select_marks(Migration& migration);
void check_moved_values(Migration& migration);
void check_new_outputs(Migration& migration);
void check_deadlines(Migration& migration);

}  // namespace gsg::vm::save
