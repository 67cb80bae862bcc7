#include "vm/save/migration.hpp"

#include "vm/save/conversion.hpp"
#include "vm/save/pairing.hpp"
#include "vm/save/refusals.hpp"

namespace gsg::vm::save {
namespace {

std::size_t count_records(std::span<const std::uint8_t> save) {
  Records records(save);
  std::size_t count = 0;
  for (Record record; records.next(record);) {
    ++count;
  }
  return count;
}

void read_records(Migration& migration) {
  const auto find_owner = [&](std::uint32_t owner) {
    return migration.has_outlines() ? migration.saved.find(owner) : none;
  };
  Saved* last_owner = nullptr;
  for (Saved& record : migration.records) {
    migration.source.next(record);
    record.identity.owner = find_owner(record.identity.owner);
    record.idle_link_owner = find_owner(record.idle_link_owner);
    if (record.table == Table::MarkFields || record.table == Table::EventFields) {
      ++last_owner->field_count;
    } else {
      last_owner = &record;
    }
  }
  // Reading past the last record finds any damage that cut the count short.
  Record unused;
  migration.source.next(unused);
}

/// Finds the records of the marks that other records name by key.
void link_records(Migration& migration) {
  Tally marks(migration.workspace, migration.records.size());
  if (migration.workspace.has_failed()) {
    return;
  }
  const auto key_of = [](std::uint8_t tag, const char* key) {
    return schema::mix(tag, schema::digest(key));
  };
  for (const Saved& record : migration.records) {
    if (record.table == Table::Marks) {
      marks.add(key_of(record.tag, record.identity.key), older, migration.index_of(record));
    }
  }
  for (Saved& record : migration.records) {
    if (record.table == Table::Timers) {
      record.outer = marks[key_of(tag_steps, record.identity.key)].first[older];
    } else if (record.table == Table::Marks && *record.outer_key != 0) {
      record.outer = marks[key_of(record.tag, record.outer_key)].first[older];
    }
  }
}

}  // namespace

Migration::Migration(const gsg_program& program, std::span<const std::uint8_t> save,
                     const Holdings* maker, const gsg_report* listener)
    : workspace(program.host.allocator),
      conversion_memory(program.host.allocator),
      holdings(program),
      checked(maker),
      report(listener),
      source(save),
      saved(source.outline(), workspace),
      edited(program.file, workspace),
      records(workspace.take<Saved>(count_records(save))),
      record_of(workspace.take(holdings.count(), none)),
      removals(workspace, program.file.removed.size()),
      is_reported(workspace.take<bool>(saved.size())),
      selected(workspace.take(program.file.cursors.size(), none)),
      chores(workspace.take<std::uint32_t>(program.file.upkeep.chore_words())),
      turns(workspace.take(program.file.fields.size(), none)) {}

gsg_status Migration::run() {
  if (workspace.has_failed()) {
    return GSG_ERROR_MEMORY;
  }
  read_records(*this);
  if (source.is_damaged() || saved.is_damaged()) {
    return GSG_ERROR_DAMAGED;
  }
  // A stage that finds no memory does nothing, and neither do those after it.
  link_records(*this);
  index_removals(*this);
  if (has_outlines()) {
    pair_elements(saved, edited, holdings.program, workspace);
  }
  match_records(*this);
  check_marks(*this, check_lasting_fields(*this));
  select_marks(*this);
  check_moved_values(*this);
  check_new_outputs(*this);
  check_deadlines(*this);
  advise_on_lost_fields(*this);
  if (workspace.has_failed()) {
    return GSG_ERROR_MEMORY;
  }
  return is_refused ? GSG_ERROR_INCOMPATIBLE : GSG_OK;
}

void Migration::report_outcome() const {
  for (std::uint32_t number = 0; !is_check() && number < holdings.end(Table::Fields); ++number) {
    const bool is_kept = record_of[number] != none;
    tell(report, is_kept ? GSG_NOTE_KEPT : GSG_NOTE_DEFAULTED, holdings.identity(number).name,
         is_kept ? "" : "is not in the save");
  }
  for (const Saved& record : records) {
    const bool is_listed = record.table == Table::Marks || record.table == Table::Events;
    if (record.target != none && record.lost_field.type != nullptr) {
      report_lost_fields(*this, record);
    }
    if (record.why_dropped != nullptr) {
      tell(report, GSG_NOTE_DROPPED, record.identity.name, record.why_dropped);
    } else if (!is_check() && is_listed && record.target != none) {
      tell(report, GSG_NOTE_KEPT, holdings.identity(record.target).name, "");
    }
  }
  for (const std::uint32_t mark : selected) {
    if (!is_check() && mark != none && record_of[mark] == none &&
        holdings.mark(mark).state() != none) {
      tell(report, GSG_NOTE_DEFAULTED, holdings.identity(mark).name,
           "becomes active, and is entered at the next call");
    }
  }
}

void Migration::assign(Saved& record, std::uint32_t target) {
  record.target = target;
  record_of[target] = index_of(record);
}

void Migration::unassign(Saved& record) {
  record_of[record.target] = none;
  record.target = none;
}

bool Migration::converts(Saved& record, std::uint32_t field, DropListener listener) const {
  Conversion conversion(holdings.program, conversion_memory, listener);
  bool is_cut_short = false;
  const gsg_type& type = holdings.type(field);
  const bool fits = is_check() ? conversion.always_converts(checked->type(record.number), type)
                               : conversion.convert({record.value, is_cut_short}, type, nullptr);
  record.lost_field = conversion.lost_field();
  return fits && !is_cut_short;
}

bool Migration::add_chore(std::uint32_t chore) {
  if (chore / 32 >= chores.size()) {
    return false;
  }
  chores[chore / 32] |= 1U << chore % 32;
  return true;
}

}  // namespace gsg::vm::save
