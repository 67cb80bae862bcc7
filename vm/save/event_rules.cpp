// What becomes of timers, and of the events that are waiting to be delivered, when a graph is
// edited.

#include "vm/save/newcomers.hpp"
#include "vm/save/refusals.hpp"

namespace gsg::vm::save {
namespace {

class Deadlines {
 public:
  explicit Deadlines(Migration& migration)
      : migration_(migration),
        holdings_(migration.holdings),
        index_(migration.workspace, migration.records.size()),
        new_events_(migration, holdings_.file.events.size()),
        new_fields_(migration, holdings_.file.event_fields.size()) {}

  void run() {
    for (std::uint32_t event = holdings_.first(Table::Events); event < holdings_.end(Table::Events);
         ++event) {
      if (migration_.is_new(holdings_.identity(event).owner)) {
        new_events_.add(event);
      }
    }
    for (Saved& record : migration_.records) {
      if (record.table == Table::Timers) {
        check_timer(record);
      } else if (record.table == Table::Events && record.target == none) {
        new_events_.settle(record);
      } else if (record.table == Table::Events && finds_room(record)) {
        check_fields(record);
      }
    }
  }

 private:
  void check_timer(Saved& timer) const {
    const Saved* mark = timer.outer == none ? nullptr : &migration_.records[timer.outer];
    if (mark == nullptr || mark->target == none) {
      return;
    }
    if (holdings_.mark(mark->target).timer() != none) {
      timer.target = mark->target;
    } else {
      timer.why_dropped = "no longer has a deadline";
    }
  }

  bool finds_room(Saved& event) {
    const fb::Layout& layout = holdings_.file.layout;
    if (event.tag == tag_queued_event) {
      // Only a faulted instance has these, and the mend for a full queue must not be refused.
      if (!migration_.is_check() && (layout.queue() == 0 || ++queued_ > layout.queue_capacity())) {
        event.why_dropped = "was queued when the instance faulted, and the new queue has no room";
        event.target = none;
      }
      return event.target != none;
    }
    delayed_ =
        migration_.is_check() ? migration_.checked->file.layout.delayed_capacity() : delayed_ + 1;
    if (delayed_ > layout.delayed_capacity()) {
      refuse_unless_removed(migration_, event,
                            "is a delayed event, and the new graph has less room for those, which "
                            "`limits: {delayed: N}` sets");
      event.target = none;
    }
    return event.target != none;
  }

  void check_fields(const Saved& event) {
    match_fields(migration_, event, index_);
    const fb::Range fields = holdings_.fields_of(event.target);
    new_fields_.clear(fields.count());
    for (std::uint32_t i = 0; i < fields.count(); ++i) {
      if (migration_.record_of[fields.first() + i] == none) {
        new_fields_.add(fields.first() + i);
      }
    }
    for (Saved& field : migration_.fields_of(event)) {
      if (field.target == none) {
        new_fields_.settle(field);
      } else if (!migration_.converts(field, field.target)) {
        refuse_conversion(migration_, field);
        migration_.unassign(field);
      }
    }
  }

  Migration& migration_;
  const Holdings& holdings_;
  Tally index_;
  Newcomers new_events_;
  Newcomers new_fields_;
  std::uint32_t delayed_ = 0;
  std::uint32_t queued_ = 0;
};

}  // namespace

void check_deadlines(Migration& migration) {
  Deadlines deadlines(migration);
  if (!migration.workspace.has_failed()) {
    deadlines.run();
  }
}

}  // namespace gsg::vm::save
