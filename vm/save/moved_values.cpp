// What becomes of a `let` that has moved past a wait, and of a value that has moved to a place
// where no `was` can follow it.

#include <algorithm>
#include <cstring>

#include "vm/save/refusals.hpp"

namespace gsg::vm::save {
namespace {

/// Whether the element is a later step of the list that the `let` is in, or is within one.
bool is_in_sight(const Outline& outline, std::uint32_t let, std::uint32_t element) {
  for (; element != none && element > let; element = outline[element].parent) {
    if (outline[element].parent == outline[let].parent) {
      return outline[element].written.slot() == outline[let].written.slot();
    }
  }
  return false;
}

/// Whether `test(before, after)` holds for any wait that is kept, given its element in each
/// outline.
template <typename Test>
bool any_wait(const Migration& migration, Test test) {
  return std::any_of(migration.records.begin(), migration.records.end(), [&](const Saved& mark) {
    return mark.table == Table::Marks && mark.tag == tag_steps && mark.target != none &&
           test(mark.identity.owner, migration.holdings.identity(mark.target).owner);
  });
}

/// The steps of a wait that used to come before the `let` have not run it, so what the save has for
/// it is zero, or is left over from an earlier run.
bool has_moved_before_a_wait(const Migration& migration, const Saved& let) {
  const std::uint32_t moved = migration.holdings.identity(let.target).owner;
  return any_wait(migration, [&](std::uint32_t before, std::uint32_t after) {
    return is_in_sight(migration.edited, moved, after) &&
           !is_in_sight(migration.saved, let.identity.owner, before);
  });
}

bool is_in_use(const Migration& migration, const Saved& let) {
  return any_wait(migration, [&](std::uint32_t before, std::uint32_t /*after*/) {
    return is_in_sight(migration.saved, let.identity.owner, before);
  });
}

/// Refuses a lost value if a new variable has its name, or has a field of that name.
void check_new_homes(Migration& migration, Indices new_variables, const Saved& lost,
                     const char* name) {
  for (const std::uint32_t variable : new_variables) {
    const char* home = migration.holdings.identity(variable).name;
    if (std::strcmp(home, name) == 0 || has_field_within(migration.holdings.type(variable), name)) {
      refuse_moved_value(migration, lost, home);
      return;
    }
  }
}

Indices find_new_variables(Migration& migration) {
  const Holdings& holdings = migration.holdings;
  const Indices found = migration.workspace.take<std::uint32_t>(holdings.end(Table::Fields));
  std::size_t count = 0;
  for (std::uint32_t field = 0; field < found.size(); ++field) {
    if (migration.record_of[field] == none && holdings.identity(field).role == fb::Role::Variable) {
      found[count++] = field;
    }
  }
  return found.first(count);
}

}  // namespace

bool is_let(const Identity& identity) {
  return identity.role == fb::Role::Held && std::strstr(identity.key, "#let-") != nullptr;
}

void check_moved_values(Migration& migration) {
  const Indices new_variables = find_new_variables(migration);
  if (migration.workspace.has_failed() || !migration.has_outlines()) {
    return;
  }
  for (Saved& record : migration.records) {
    const Identity& identity = record.identity;
    if (record.table != Table::Fields || identity.owner == none) {
      continue;
    }
    const bool is_gone_now = record.target == none && migration.successor(identity.owner) == none;
    if (identity.role == fb::Role::Variable && is_gone_now) {
      check_new_homes(migration, new_variables, record, identity.name);
    } else if (is_let(identity) && record.target == none && is_in_use(migration, record)) {
      check_new_homes(migration, new_variables, record, identity.part);
    } else if (is_let(identity) && record.target != none &&
               has_moved_before_a_wait(migration, record)) {
      // It now counts as a new `let`, which `check_new_outputs` refuses.
      migration.unassign(record);
    }
  }
}

}  // namespace gsg::vm::save
