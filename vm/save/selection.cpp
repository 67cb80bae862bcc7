// Decides which mark each cursor selects after a load. A saved mark brings with it all that must be
// selected around it: the links that wait for it, or the states that it is in.

#include <cstring>
#include <utility>

#include "vm/save/refusals.hpp"

namespace gsg::vm::save {
namespace {

using fb::Role;

class Selection {
 public:
  explicit Selection(Migration& migration)
      : migration_(migration),
        holdings_(migration.holdings),
        claims_(migration.workspace, holdings_.end(Table::Marks) - holdings_.first(Table::Marks)) {}

  void run() {
    for (Saved& record : migration_.records) {
      if (record.table == Table::Marks && record.target != none && !record.is_link()) {
        place(record);
      }
    }
    // A link follows from the marks that it waits for, so one that has lost them all goes too.
    for (Saved& record : migration_.records) {
      if (record.table == Table::Marks && record.target != none && !record.is_placed) {
        migration_.unassign(record);
      }
    }
  }

 private:
  bool knows_surroundings() const { return migration_.source.header().version != first_version; }

  Saved* outer_of(const Saved& record) const {
    return record.outer == none ? nullptr : &migration_.records[record.outer];
  }

  /// The first record around this one that is no link, or that is `wanted`. Damage could make the
  /// records a ring, so the walk is limited.
  const Saved* past_links(const Saved& record, const Saved* wanted) const {
    const Saved* outer = outer_of(record);
    for (std::size_t left = migration_.records.size();
         left > 0 && outer != nullptr && outer != wanted &&
         (outer->is_link() || record.tag == tag_active);
         --left) {
      outer = outer_of(*outer);
    }
    return outer;
  }

  /// Whether `outer` is selected whenever `record` is.
  bool lies_within(const Saved& record, const Saved& outer) const {
    const bool is_plainly_so = record.tag == tag_active || !knows_surroundings();
    return outer.tag == tag_graph
               ? is_in_graph(record, outer)
               : (is_plainly_so && !migration_.is_check()) || past_links(record, &outer) == &outer;
  }

  static bool is_in_graph(const Saved& record, const Saved& graph) {
    const std::string_view key = record.identity.key;
    const std::string_view name = graph.identity.key;
    return key.starts_with(name) && key.size() > name.size() && key[name.size()] == ':';
  }

  bool is_idle_link(const Saved& record, std::uint32_t mark) const {
    const Identity identity = holdings_.identity(mark);
    return identity.owner != none &&
           identity.owner == migration_.successor(record.idle_link_owner) &&
           std::strcmp(identity.part, record.idle_link_part) == 0;
  }

  /// For a check: marks with the same answer could never be selected together.
  const fb::Cursor* exclusion_of(const Saved& record) const {
    const Saved* top = &record;
    while (top->outer != none && outer_of(*top)->is_link() &&
           migration_.checked->mark(top->number).needs_parent() != 0) {
      top = outer_of(*top);
    }
    return migration_.checked->cursor_of(top->number);
  }

  /// Selects a mark for the sake of a record. False if its cursor is needed for something else.
  bool claim(std::uint32_t mark, const Saved& reason) {
    const fb::Cursor* cursor = holdings_.cursor_of(mark);
    if (cursor == nullptr) {
      return false;
    }
    const auto index = static_cast<std::uint32_t>(cursor - holdings_.file.cursors.data());
    if (!migration_.is_check()) {
      std::uint32_t& selected = migration_.selected[index];
      selected = selected == none ? mark : selected;
      return selected == mark;
    }
    // Graphs that never run together share cursors, so each graph's marks are compared apart.
    const std::uint32_t owner = holdings_.identity(mark).owner;
    const std::uint32_t graph = owner == none ? 0 : migration_.edited.scope(owner);
    const Tally::Entry& claims =
        claims_.add(schema::mix(index, graph), older, migration_.index_of(reason));
    return exclusion_of(migration_.records[claims.first[older]]) == exclusion_of(reason);
  }

  /// Whether a mark that is not saved can be selected just because one within it is.
  bool can_assume(std::uint32_t outer, std::uint32_t inner) const {
    if (holdings_.mark(outer).state() != none) {
      return true;
    }
    const bool is_needed = holdings_.mark(inner).needs_parent() != 0;
    if (holdings_.identity(outer).role == Role::Link) {
      return is_needed || knows_surroundings();
    }
    // A Together or a Race that faulted while it was starting its cases waits for those it started.
    return is_needed && migration_.source.provenance().has_lost_steps != 0;
  }

  /// Whether a saved mark only seems not to be around a record because the node between them
  /// faulted while it was starting its cases, and so was not saved. `inner` has been assumed.
  bool is_cut_off_from(const Saved& outer, const Saved& record, std::uint32_t inner) const {
    return migration_.source.provenance().has_lost_steps != 0 && record.outer == none &&
           inner != record.target && !outer.is_link();
  }

  /// Selects the marks around a record's, up to the first that is saved. Returns why it can't, or
  /// null. `link` is set if that first one is a link, which must then be placed in its turn.
  const char* select_around(const Saved& record, Saved*& link) {
    std::uint32_t inner = record.target;
    for (std::size_t left = holdings_.file.marks.size(); left > 0; --left) {
      const std::uint32_t outer = holdings_.outer_mark(inner);
      if (outer == none) {
        // A Together or a Race that has lost this case would wait for it for ever.
        const Saved* waiter = record.tag == tag_steps ? past_links(record, nullptr) : nullptr;
        return waiter != nullptr && waiter->target != none ? has_moved : nullptr;
      }
      const std::uint32_t found = migration_.record_of[outer];
      if (found != none && lies_within(record, migration_.records[found])) {
        link = migration_.records[found].is_link() ? &migration_.records[found] : nullptr;
        return nullptr;
      }
      if (is_idle_link(record, outer) ||
          (found != none && is_cut_off_from(migration_.records[found], record, inner))) {
        return nullptr;
      }
      if (!can_assume(outer, inner)) {
        const bool is_optional = record.tag == tag_steps && !migration_.has_outlines() &&
                                 holdings_.mark(inner).needs_parent() == 0;
        return is_optional ? nullptr : has_moved;
      }
      if (!claim(outer, record)) {
        return has_moved;
      }
      inner = outer;
    }
    return has_moved;
  }

  void place(Saved& mark) {
    const char* problem = nullptr;
    for (Saved* next = &mark; next != nullptr && !next->is_placed && problem == nullptr;) {
      Saved& record = *std::exchange(next, nullptr);
      record.is_placed = claim(record.target, record);
      if (record.tag == tag_history) {
        return;
      }
      problem = record.is_placed ? select_around(record, next)
                                 : "now excludes another saved node or state";
    }
    if (problem != nullptr) {
      refuse_until_given_up(migration_, mark, problem);
    }
  }

  Migration& migration_;
  const Holdings& holdings_;
  Tally claims_;
};

/// The states that a load makes active are entered by chores, at the next call.
class StateEntries {
 public:
  explicit StateEntries(Migration& migration)
      : migration_(migration),
        holdings_(migration.holdings),
        file_(holdings_.file),
        is_defaulted_(migration.workspace.take<bool>(file_.cursors.size())) {}

  void run() {
    // Outer cursors come first.
    for (std::uint32_t index = 0; index < is_defaulted_.size(); ++index) {
      if (file_.cursors[index].kind() == fb::CursorKind::Active) {
        choose_child(index);
      }
    }
    const bool lists_layers = migration_.source.header().version != first_version;
    for (std::uint32_t state = 0; lists_layers && state < file_.states.size(); ++state) {
      if (file_.states[state].is_layer() != 0 && migration_.record_of[number_of(state)] == none) {
        enter_layer(state);
      }
    }
  }

 private:
  std::uint32_t number_of(std::uint32_t state) const {
    return holdings_.first(Table::States) + state;
  }

  std::uint32_t mark_of(const fb::Cursor& cursor, std::uint32_t value) const {
    return holdings_.first(Table::Marks) + cursor.marks().first() + value - 1;
  }

  bool is_active(const fb::State& state) const {
    if (state.cursor() == none) {
      return migration_.source.header().status == GSG_INSTANCE_RUNNING;
    }
    const std::uint32_t selected = migration_.selected[state.cursor()];
    return selected != none && selected == mark_of(file_.cursors[state.cursor()], state.value());
  }

  void add_chore(std::uint32_t state, schema::StateChore chore) {
    if (const std::uint32_t first = holdings_.detail(number_of(state)); first != none) {
      migration_.add_chore(first + chore);
    }
  }

  /// Entering a state's children enters all that is within them, so those need no chore for it.
  void enter_layer(std::uint32_t index) {
    const fb::State& state = file_.states[index];
    if (is_active(state) && (state.cursor() == none || !is_defaulted_[state.cursor()])) {
      add_chore(index, schema::chore_enter_layer);
    }
  }

  void choose_child(std::uint32_t index) {
    const fb::Cursor& cursor = file_.cursors[index];
    std::uint32_t& selected = migration_.selected[index];
    if (selected != none) {
      const std::uint32_t record = migration_.record_of[selected];
      if (record == none || migration_.records[record].awaits_entry) {
        add_chore(cursor.state(), schema::chore_enter_selected_child);
      }
      return;
    }
    if (cursor.initial() == 0 || !is_active(file_.states[cursor.state()])) {
      return;
    }
    selected = mark_of(cursor, cursor.initial());
    is_defaulted_[index] = true;
    add_chore(cursor.state(), schema::chore_enter_default_child);
    // The first release's saves don't list layers, so one is taken to be new if its states are.
    if (migration_.source.header().version == first_version &&
        file_.states[cursor.state()].is_layer() != 0) {
      enter_layer(cursor.state());
    }
  }

  Migration& migration_;
  const Holdings& holdings_;
  const File& file_;
  std::span<bool> is_defaulted_;
};

}  // namespace

void select_marks(Migration& migration) {
  Selection selection(migration);
  StateEntries entries(migration);
  if (migration.workspace.has_failed()) {
    return;
  }
  selection.run();
  if (!migration.is_check()) {
    entries.run();
  }
}

}  // namespace gsg::vm::save
