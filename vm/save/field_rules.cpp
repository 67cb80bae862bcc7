// What becomes of variables, and of what nodes remember, when a graph is edited.

#include <algorithm>
#include <utility>

#include "schema/format/keys.hpp"
#include "vm/save/newcomers.hpp"
#include "vm/save/refusals.hpp"

namespace gsg::vm::save {
namespace {

using fb::Role;

bool is_turn(Role role) {
  return role == Role::Turn || role == Role::HoldingTurn || role == Role::PingPongTurn;
}

/// Whether losing the record would change what the instance does, whatever the steps look like.
bool is_worth_keeping(const Saved& record) {
  const Role role = record.identity.role;
  const bool is_remembered = role == Role::Once || role == Role::Memory || is_turn(role);
  return role == Role::Variable || (is_remembered && !record.is_untouched);
}

void check_conversion(Migration& migration, Saved& record) {
  if (migration.converts(record, record.target)) {
    return;
  }
  // With an outline, a loop's values only matter if something waits in it, which is checked later.
  const bool is_unchecked_loop =
      record.identity.role == Role::Loop && migration.holdings.file.owners.empty();
  if (is_worth_keeping(record) || is_unchecked_loop) {
    refuse_conversion(migration, record);
  }
  migration.unassign(record);
}

/// A Stepper's turn counts its cases, and in a ping-pong goes on counting as it comes back.
std::size_t turns_in_a_round(const Saved& record, std::size_t cases) {
  return record.identity.role == Role::PingPongTurn && cases > 2 ? 2 * cases - 2 : cases;
}

std::size_t turn_of(const Saved& record) {
  return load<std::uint32_t>(&record.value[sizeof(ValueHeader)]);
}

/// Finds the case that was next, or else the first after it that is still there.
std::uint32_t new_turn(const Migration& migration, const Saved& record, const Identity& stepper) {
  const Indices old_cases = migration.saved[record.identity.owner].steps;
  const Indices new_cases = migration.edited[stepper.owner].steps;
  const std::size_t count = old_cases.size();
  const std::size_t turns = turns_in_a_round(record, count);
  // Turn 0 is the start of a round, which begins with whichever case is now the first.
  for (std::size_t turn = turn_of(record); turn != 0 && turn < turns; ++turn) {
    const std::uint32_t next = migration.successor(old_cases[turn < count ? turn : turns - turn]);
    const auto found = std::lower_bound(new_cases.begin(), new_cases.end(), next);
    if (found == new_cases.end() || *found != next) {
      continue;
    }
    const auto place = static_cast<std::size_t>(found - new_cases.begin());
    const bool goes_back = turn >= count && stepper.role == Role::PingPongTurn && place > 0;
    return static_cast<std::uint32_t>(goes_back ? 2 * new_cases.size() - 2 - place : place);
  }
  // No later case is left, so the round is over. One that holds stays at its last case.
  const bool holds =
      stepper.role == Role::HoldingTurn && !record.is_untouched && !new_cases.empty();
  return holds ? static_cast<std::uint32_t>(new_cases.size() - 1) : 0;
}

/// A case without an id that has gone may only look so, because it can't be told from a new one.
void check_cases(Migration& migration, const Saved& record, const Identity& stepper) {
  const Indices old_cases = migration.saved[record.identity.owner].steps;
  const Indices new_cases = migration.edited[stepper.owner].steps;
  const auto is_new = [&](std::uint32_t element) { return migration.is_new(element); };
  if (std::none_of(new_cases.begin(), new_cases.end(), is_new)) {
    return;
  }
  const std::size_t count = old_cases.size();
  const std::size_t turns = turns_in_a_round(record, count);
  // A real save only needs the cases up to the first that is found.
  for (std::size_t turn = migration.is_check() ? 1 : turn_of(record); turn != 0 && turn < turns;
       ++turn) {
    const std::size_t place = turn < count ? turn : turns - turn;
    const Element& old_case = migration.saved[old_cases[place]];
    if (old_case.is_paired() && !migration.is_check()) {
      return;
    }
    if (!old_case.is_paired() && !old_case.is_named()) {
      refuse_lost_case(migration, record, old_cases[place], place);
    }
  }
}

void carry_turn(Migration& migration, const Saved& record) {
  const Identity stepper = migration.holdings.identity(record.target);
  const bool has_turn = migration.is_check() || record.value.size() == sizeof(ValueHeader) + 4;
  if (!is_turn(stepper.role) || record.identity.owner == none || stepper.owner == none ||
      !has_turn) {
    return;
  }
  check_cases(migration, record, stepper);
  if (!migration.is_check()) {
    migration.turns[record.target] = new_turn(migration, record, stepper);
  }
}

bool is_read_by_steps(Role role) {
  return role == Role::Output || role == Role::Held;
}

/// Whether the record is an output whose node, or whose field of an event, is gone. A node's output
/// that is still zero is no loss, since a new node's would be the same.
bool is_lost_output(const Migration& migration, const Saved& record) {
  const std::uint32_t owner = record.identity.owner;
  if (record.table != Table::Fields || !is_read_by_steps(record.identity.role) ||
      record.target != none || migration.successor(owner) != none) {
    return false;
  }
  const bool is_field = owner != none && migration.saved[owner].kind() == fb::ElementKind::Field;
  return !record.is_untouched ||
         (is_field && migration.successor(migration.saved[owner].parent) != none);
}

/// Whether it belongs to a copy of parallel steps in which nothing waits, such as one that a higher
/// `Max` has added. The copy's next start gives it its value.
bool is_in_idle_copy(const Migration& migration, const Identity& field) {
  const std::string_view part = field.part;
  const std::size_t sign = part.find(schema::copy_sign);
  if (sign == std::string_view::npos) {
    return false;
  }
  return std::none_of(migration.records.begin(), migration.records.end(), [&](const Saved& record) {
    return record.table == Table::Marks &&
           std::string_view(record.identity.part).find(part.substr(sign)) != std::string_view::npos;
  });
}

/// Tells, for a range of the program's elements, whether steps are waiting at any of them.
class WaitingElements {
 public:
  explicit WaitingElements(Migration& migration)
      : counts_(migration.workspace.take<std::uint32_t>(migration.edited.size())),
        waits_on_host_(migration.workspace.take<bool>(migration.edited.size())) {
    const Holdings& holdings = migration.holdings;
    for (const Saved& record : migration.records) {
      const bool waits = record.table == Table::Marks && record.tag == tag_steps &&
                         !record.is_link() && record.target != none;
      const std::uint32_t owner = waits ? holdings.identity(record.target).owner : none;
      if (owner < waits_on_host_.size()) {
        ++counts_[owner];
        waits_on_host_[owner] = *holdings.host_type(record.target) != 0;
      }
    }
    for (std::size_t index = 1; index < counts_.size(); ++index) {
      counts_[index] += counts_[index - 1];
    }
  }

  /// A built-in node that waits writes its outputs before its steps run, but the host may have
  /// written a host node's already.
  bool can_see(std::uint32_t owner, std::uint32_t last) const {
    return last >= counts_.size() || waits_on_host_[owner] || counts_[last] > counts_[owner];
  }

 private:
  Indices counts_;
  std::span<bool> waits_on_host_;
};

}  // namespace

std::span<bool> check_lasting_fields(Migration& migration) {
  const Holdings& holdings = migration.holdings;
  Newcomers newcomers(migration, holdings.end(Table::Fields));
  const std::span<bool> is_broken_loop = migration.workspace.take<bool>(migration.edited.size());
  if (migration.workspace.has_failed()) {
    return {};
  }
  for (std::uint32_t field = 0; field < holdings.end(Table::Fields); ++field) {
    if (migration.record_of[field] == none) {
      newcomers.add(field);
    }
  }
  for (Saved& record : migration.records) {
    if (record.table == Table::Fields && record.target != none) {
      carry_turn(migration, record);
      check_conversion(migration, record);
    } else if (record.table == Table::Fields && is_worth_keeping(record)) {
      newcomers.settle(record);
    }
  }
  for (std::uint32_t field = 0; field < holdings.end(Table::Fields); ++field) {
    const Identity identity = holdings.identity(field);
    if (migration.record_of[field] != none || identity.owner == none) {
      continue;
    }
    is_broken_loop[identity.owner] |=
        identity.role == Role::Loop && !is_in_idle_copy(migration, identity);
    if (identity.role == Role::Variable) {
      migration.add_chore(holdings.detail(field));
    }
  }
  return is_broken_loop;
}

void check_new_outputs(Migration& migration) {
  const Holdings& holdings = migration.holdings;
  const WaitingElements waiting(migration);
  Newcomers newcomers(migration, holdings.end(Table::Fields));
  const bool has_run = migration.source.header().status != GSG_INSTANCE_NEW;
  if (migration.workspace.has_failed() || !has_run) {
    return;
  }
  const auto for_each_missing_output = [&](auto visit) {
    for (std::uint32_t field = 0; field < holdings.end(Table::Fields); ++field) {
      const Identity output = holdings.identity(field);
      if (is_read_by_steps(output.role) && migration.record_of[field] == none &&
          output.owner != none && waiting.can_see(output.owner, holdings.detail(field)) &&
          !is_in_idle_copy(migration, output)) {
        visit(field, output);
      }
    }
  };
  // What is new may be something old under another name. That is asked first, since a `was` would
  // settle both questions.
  for_each_missing_output([&](std::uint32_t field, const Identity& output) {
    if (migration.has_outlines() && migration.is_new(output.owner)) {
      newcomers.add(field);
    }
  });
  const bool was_refused = std::exchange(migration.is_refused, false);
  for (Saved& record : migration.records) {
    if (is_lost_output(migration, record)) {
      newcomers.settle(record);
    }
  }
  const bool may_be_renamed = migration.is_refused;
  migration.is_refused |= was_refused;
  for_each_missing_output([&](std::uint32_t /*field*/, const Identity& output) {
    // A new node has not run yet, so zero is right. A new field of an event may have had any value.
    const Element& owner = migration.edited[output.owner];
    const bool is_field = owner.kind() == fb::ElementKind::Field;
    const bool has_not_run = output.role == Role::Output && migration.has_outlines() &&
                             migration.is_new(is_field ? owner.parent : output.owner);
    if (!has_not_run && !(may_be_renamed && !owner.is_paired())) {
      refuse_new_output(migration, output);
    }
  });
}

}  // namespace gsg::vm::save
