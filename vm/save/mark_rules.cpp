// What becomes of the steps that wait, and of the states that are active, when a graph is edited.

#include <cstring>

#include "vm/save/newcomers.hpp"
#include "vm/save/refusals.hpp"

namespace gsg::vm::save {
namespace {

using fb::Role;
using schema::digest;
using schema::mix;

/// Leaves a mark out of the load, with its fields.
void give_up(Migration& migration, Saved& mark) {
  for (Saved& field : migration.fields_of(mark)) {
    field.target = none;
  }
  migration.unassign(mark);
  migration.has_lost_steps = true;
}

/// Checks each mark by itself: that it is the same kind of wait, and has the values that it needs.
class MarkContents {
 public:
  MarkContents(Migration& migration, std::span<const bool> is_broken_loop)
      : migration_(migration),
        holdings_(migration.holdings),
        is_broken_loop_(is_broken_loop),
        fields_(migration.workspace, migration.records.size()),
        spare_(migration.workspace, migration.records.size() + holdings_.end(Table::Fields)) {}

  void run() {
    index_spare_fields();
    for (Saved& record : migration_.records) {
      if (record.table == Table::Marks && record.target != none && !record.is_link()) {
        check(record);
      }
    }
  }

 private:
  /// A Tween keeps its From in its mark, or in a lasting field if a step can stop it. So a value
  /// that has no place on one side may have one on the other.
  void index_spare_fields() {
    for (const Saved& record : migration_.records) {
      const std::uint32_t owner = migration_.successor(record.identity.owner);
      if (record.table == Table::Fields && record.target == none && owner != none) {
        spare_.add(mix(digest(record.identity.part), owner), older, migration_.index_of(record));
      }
    }
    for (std::uint32_t field = 0; field < holdings_.end(Table::Fields); ++field) {
      const Identity identity = holdings_.identity(field);
      if (migration_.record_of[field] == none && identity.role == Role::Memory) {
        spare_.add(mix(digest(identity.part), identity.owner), newer, field);
      }
    }
  }

  void trade_spare_fields(const Saved& mark) {
    for (Saved& field : migration_.fields_of(mark)) {
      const std::uint32_t owner = migration_.successor(field.identity.owner);
      const std::uint32_t spare = spare_[mix(digest(field.identity.part), owner)].first[newer];
      if (field.target == none && owner != none && spare != none &&
          migration_.converts(field, spare)) {
        migration_.assign(field, spare);
      }
    }
    const fb::Range fields = holdings_.fields_of(mark.target);
    for (std::uint32_t i = 0; i < fields.count(); ++i) {
      const Identity identity = holdings_.identity(fields.first() + i);
      const std::uint32_t spare = spare_[mix(digest(identity.part), identity.owner)].first[older];
      if (migration_.record_of[fields.first() + i] == none && spare != none) {
        migration_.assign(migration_.records[spare], fields.first() + i);
        migration_.records[spare].why_dropped = nullptr;
      }
    }
  }

  bool has_moved_home(const Saved& record) const {
    const std::uint32_t owner = holdings_.identity(record.target).owner;
    return record.tag == tag_steps && record.identity.owner != none && owner != none &&
           migration_.successor(migration_.saved[record.identity.owner].home) !=
               migration_.edited[owner].home;
  }

  const char* why_kind_differs(const Saved& record) {
    if (std::strcmp(holdings_.host_type(record.target), record.host_type) != 0) {
      return "is now another type of node";
    }
    const bool lacks_deadline = holdings_.mark(record.target).timer() != none && !record.has_timer;
    if (lacks_deadline && !migration_.add_chore(holdings_.detail(record.target))) {
      return "now has a deadline, which is not in the save";
    }
    return has_moved_home(record) ? has_moved : nullptr;
  }

  /// Why the mark can't do without a value for one of its fields; null if it can.
  const char* why_field_is_needed(std::uint32_t field) {
    const Identity identity = holdings_.identity(field);
    if (identity.role == Role::Loop) {
      const bool is_broken = identity.owner != none && is_broken_loop_[identity.owner];
      return is_broken ? "is in a loop whose saved list does not fit it any more" : nullptr;
    }
    const std::uint32_t found = migration_.record_of[field];
    if (found != none && migration_.converts(migration_.records[found], field)) {
      return nullptr;
    }
    if (found != none) {
      migration_.unassign(migration_.records[found]);
    }
    // The first release's bytecode can't read a condition again, and not offering is safe.
    const bool is_offer = std::string_view(identity.key).ends_with(".offered");
    if (migration_.add_chore(holdings_.detail(field)) || is_offer) {
      return nullptr;
    }
    return found != none ? does_not_convert : "now keeps a value that is not in the save";
  }

  const Saved* find_lost_loop(const Saved& mark) const {
    for (const Saved& field : migration_.fields_of(mark)) {
      if (field.identity.role == Role::Loop && field.target == none) {
        return &field;
      }
    }
    return nullptr;
  }

  void check(Saved& record) {
    if (is_given_up(migration_, record)) {
      record.why_dropped = "is listed under `removed`";
      give_up(migration_, record);
      return;
    }
    match_fields(migration_, record, fields_);
    trade_spare_fields(record);
    const char* problem = why_kind_differs(record);
    const fb::Range fields = holdings_.fields_of(record.target);
    for (std::uint32_t i = 0; problem == nullptr && i < fields.count(); ++i) {
      const std::uint32_t field = fields.first() + i;
      if (holdings_.identity(field).role == Role::Loop && migration_.record_of[field] == none) {
        refuse_new_loop(migration_, record, find_lost_loop(record));
        give_up(migration_, record);
        return;
      }
      problem = why_field_is_needed(field);
    }
    if (problem != nullptr) {
      refuse_unless_removed(migration_, record, problem);
      give_up(migration_, record);
    }
  }

  Migration& migration_;
  const Holdings& holdings_;
  std::span<const bool> is_broken_loop_;
  Tally fields_;
  Tally spare_;
};

void check_lost_marks(Migration& migration) {
  const Holdings& holdings = migration.holdings;
  Newcomers histories(migration, holdings.file.marks.size());
  if (migration.workspace.has_failed()) {
    return;
  }
  for (const fb::Mark& mark : holdings.file.marks) {
    const std::uint32_t number = holdings.number_of(mark);
    const fb::Cursor* cursor = holdings.cursor_of(number);
    if (cursor != nullptr && cursor->kind() == fb::CursorKind::History &&
        migration.has_outlines() && migration.is_new(holdings.identity(number).owner)) {
      histories.add(number);
    }
  }
  for (Saved& record : migration.records) {
    if (record.table != Table::Marks || record.target != none || record.is_link()) {
      continue;
    }
    if (record.tag == tag_history && migration.successor(record.identity.owner) == none) {
      histories.settle(record);
    } else if (record.tag == tag_history) {
      record.why_dropped = "is no longer remembered as history";
    } else if (is_removed(migration, record)) {
      record.why_dropped = is_gone;
      migration.has_lost_steps = true;
    } else {
      refuse_lost(migration, record, nullptr);
    }
  }
}

/// What waits within a node that was not recognised looks as if it had moved, and the only advice
/// for that is to give it up. So it is not asked about until the author has said what became of
/// that node.
void set_aside_within_refused(Migration& migration) {
  const std::span<bool> is_unsettled = migration.workspace.take<bool>(migration.records.size());
  for (bool has_found_more = !migration.workspace.has_failed(); has_found_more;) {
    has_found_more = false;
    for (Saved& record : migration.records) {
      const std::uint32_t index = migration.index_of(record);
      if (record.table != Table::Marks || record.tag != tag_steps || is_unsettled[index]) {
        continue;
      }
      const bool is_refused =
          record.target == none && !record.is_link() && record.why_dropped == nullptr;
      if (is_refused || (record.outer != none && is_unsettled[record.outer])) {
        is_unsettled[index] = has_found_more = true;
        if (record.target != none) {
          give_up(migration, record);
        }
      }
    }
  }
}

}  // namespace

void check_marks(Migration& migration, std::span<const bool> is_broken_loop) {
  check_lost_marks(migration);
  if (migration.is_refused) {
    set_aside_within_refused(migration);
  }
  MarkContents contents(migration, is_broken_loop);
  if (!migration.workspace.has_failed()) {
    contents.run();
  }
}

}  // namespace gsg::vm::save
