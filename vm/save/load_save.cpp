// Puts a save into an instance. One that this very program made is read straight through, with no
// memory of its own. Any other goes through a migration first.

#include <algorithm>
#include <array>

#include "vm/run/events.hpp"
#include "vm/run/host_call.hpp"
#include "vm/run/schedule.hpp"
#include "vm/save/conversion.hpp"
#include "vm/save/migration.hpp"

namespace gsg::vm::save {
namespace {

/// Writes records to the holdings that they are given. A trial writes nothing, and only says
/// whether each fits, so that a load is all or nothing.
class Placer {
 public:
  enum class Pass : std::uint8_t { Trial, Real };

  /// Without `conversions`, it allocates nothing.
  Placer(const gsg_instance& instance, const Header& header, Pass pass,
         ConversionMemory* conversions = nullptr)
      : instance_(instance),
        conversions_(conversions),
        holdings_(*instance.program),
        layout_(holdings_.file.layout),
        memory_(pass == Pass::Real ? memory_of(instance) : nullptr) {
    if (memory_ != nullptr) {
      start_afresh(header);
    }
  }

  bool place(const Record& record, std::uint32_t target) {
    switch (record.table) {
      case Table::Fields:
      case Table::MarkFields:
        return target < holdings_.end(Table::MarkFields) && place_value(record, target, memory_);
      case Table::EventFields:
        return holdings_.is_in(Table::EventFields, target) && place_value(record, target, payload_);
      case Table::Marks:
        return place_mark(target, record.entered_at, record.ticket);
      case Table::Timers:
        return place_timer(record, target);
      case Table::Events:
        return holdings_.is_in(Table::Events, target) && place_event(record, target);
      case Table::States:
        break;
    }
    return true;
  }

  bool place_mark(std::uint32_t mark, double entered_at, gsg_ticket ticket) const {
    const fb::Cursor* cursor =
        holdings_.is_in(Table::Marks, mark) ? holdings_.cursor_of(mark) : nullptr;
    if (cursor != nullptr && memory_ != nullptr) {
      const CallSite* site = waiting_site(*instance_.program, &holdings_.mark(mark));
      holdings_.select(mark, memory_);
      store_if_present(instance_, cursor->entered_at(), entered_at);
      store_if_present(instance_, site != nullptr ? site->ticket : 0, ticket);
    }
    return cursor != nullptr;
  }

 private:
  void start_afresh(const Header& header) const {
    const auto seed = load_or_zero<std::uint64_t>(instance_, layout_.random());
    const auto tickets = load_or_zero<std::uint32_t>(instance_, layout_.tickets());
    make_new(instance_);
    memory_[header::status] = static_cast<std::uint8_t>(header.status);
    store_if_present(instance_, layout_.clock(), header.clock);
    store_if_present(instance_, layout_.random(),
                     header.has_generator != 0 ? header.generator : seed);
    store_if_present(instance_, layout_.tickets(), std::max(tickets, header.tickets));
    store_if_present(instance_, last_id_offset(layout_), header.last_event_id);
  }

  bool place_value(const Record& record, std::uint32_t field, std::uint8_t* base) const {
    bool is_cut_short = false;
    std::uint8_t* address = base != nullptr ? base + holdings_.field(field).offset() : nullptr;
    Conversion conversion = conversions_ != nullptr
                                ? Conversion(*instance_.program, *conversions_, {})
                                : Conversion(*instance_.program);
    return conversion.convert({record.value, is_cut_short}, holdings_.type(field), address) &&
           !is_cut_short;
  }

  /// A save has its deadlines in the order of serving, so each goes at the end of its list.
  void schedule(std::uint32_t index, const Record& record) {
    const Schedule schedule(instance_);
    if (schedule.is_in_use(index)) {
      // Only a damaged save names a timer twice.
      stop_timer(instance_, index);
      last_deadlines_ = {none, none};
    }
    const Deadline deadline{record.time, record.tolerance, 0};
    std::uint32_t& last = last_deadlines_[deadline.is_next_tick() ? 1 : 0];
    if (last == none) {
      schedule.insert(index, deadline, Schedule::Insertion::Last);
    } else {
      Deadline before = schedule.entry(last);
      before.next = index + 1;
      schedule.set_entry(last, before);
      schedule.set_entry(index, deadline);
    }
    last = index;
  }

  bool place_timer(const Record& record, std::uint32_t mark) {
    const bool has_timer =
        holdings_.is_in(Table::Marks, mark) && holdings_.mark(mark).timer() != none;
    if (has_timer && memory_ != nullptr) {
      schedule(holdings_.mark(mark).timer(), record);
    }
    return has_timer;
  }

  bool place_event(const Record& record, std::uint32_t target) {
    const std::uint32_t event = target - holdings_.first(Table::Events);
    const bool is_queued = record.tag == tag_queued_event;
    const std::uint32_t room = is_queued ? (layout_.queue() != 0 ? layout_.queue_capacity() : 0)
                                         : layout_.delayed_capacity();
    const std::uint32_t earlier = is_queued ? queued_++ : delayed_++;
    if (earlier >= room || memory_ == nullptr) {
      return earlier < room;
    }
    if (is_queued) {
      payload_ = enqueue(instance_, event, static_cast<Sender>(record.id));
    } else {
      const std::uint32_t index = layout_.timer_count() + earlier;
      store(Schedule(instance_).delayed(index), DelayedEvent{event, record.id});
      payload_ = Schedule(instance_).delayed(index) + sizeof(DelayedEvent);
      schedule(index, record);
    }
    if (payload_ != nullptr) {
      write_payload(instance_, holdings_.event(target), {}, payload_);
    }
    return true;
  }

  const gsg_instance& instance_;
  ConversionMemory* conversions_;
  const Holdings holdings_;
  const fb::Layout& layout_;
  /// Null in the trial.
  std::uint8_t* memory_;
  /// Of the last event.
  std::uint8_t* payload_ = nullptr;
  /// The ends of the schedule's timed list and of that for the next tick; none if not known.
  std::array<std::uint32_t, 2> last_deadlines_{none, none};
  std::uint32_t delayed_ = 0;
  std::uint32_t queued_ = 0;
};

/// Has the next call begin with the program's upkeep, if it has any.
void ask_for_upkeep(const gsg_instance& instance, bool has_lost_steps, bool has_chores) {
  const int reasons = (has_lost_steps ? schema::upkeep_after_loss : 0) |
                      (has_chores ? schema::upkeep_has_chores : 0);
  if (instance.program->file.upkeep.entry() != none) {
    memory_of(instance)[header::upkeep] =
        static_cast<std::uint8_t>(reasons | schema::upkeep_after_load);
  }
}

gsg_status load_own_save(const gsg_instance& instance, std::span<const std::uint8_t> save,
                         const gsg_report* report) {
  for (const Placer::Pass pass : {Placer::Pass::Trial, Placer::Pass::Real}) {
    Records records(save);
    Placer placer(instance, records.header(), pass);
    for (Record record; records.next(record);) {
      if (!placer.place(record, record.number)) {
        return GSG_ERROR_DAMAGED;
      }
      const bool is_listed = record.table == Table::Fields || record.table == Table::Marks ||
                             record.table == Table::Events;
      if (pass == Placer::Pass::Real && is_listed) {
        tell(report, GSG_NOTE_KEPT, record.identity.name, "");
      }
    }
    if (records.is_damaged()) {
      return GSG_ERROR_DAMAGED;
    }
  }
  if (instance.program->file.upkeep.follows_every_load() != 0) {
    ask_for_upkeep(instance, false, false);
  }
  return GSG_OK;
}

/// Writes what no record holds: the marks that follow from others, Steppers' turns, and chores.
void add_consequences(const gsg_instance& instance, const Migration& migration,
                      const Placer& placer) {
  const File& file = migration.holdings.file;
  for (const std::uint32_t mark : migration.selected) {
    if (mark != none && migration.record_of[mark] == none) {
      placer.place_mark(mark, migration.source.header().clock, 0);
    }
  }
  for (std::uint32_t field = 0; field < file.fields.size(); ++field) {
    if (migration.turns[field] != none && migration.holdings.type(field).kind == GSG_INT) {
      store(memory_of(instance) + file.fields[field].offset(), migration.turns[field]);
    }
  }
  bool has_chores = false;
  for (std::size_t word = 0; word < migration.chores.size(); ++word) {
    store(memory_of(instance) + file.upkeep.chores() + 4 * word, migration.chores[word]);
    has_chores |= migration.chores[word] != 0;
  }
  ask_for_upkeep(instance,
                 migration.has_lost_steps || migration.source.provenance().has_lost_steps != 0,
                 has_chores);
}

gsg_status load_other_save(const gsg_instance& instance, std::span<const std::uint8_t> save,
                           const gsg_report* report) {
  Migration migration(*instance.program, save, nullptr, report);
  if (const gsg_status status = migration.run(); status != GSG_OK) {
    return status;
  }
  Header header = migration.source.header();
  for (const Saved& record : migration.records) {
    // Without the graph that was running, a container has nothing left to do.
    if (record.table == Table::Marks && record.tag == tag_graph && record.target == none) {
      header.status = GSG_INSTANCE_FINISHED;
    }
  }
  Placer placer(instance, header, Placer::Pass::Real, &migration.conversion_memory);
  for (const Saved& record : migration.records) {
    if (record.target != none) {
      placer.place(record, record.target);
    }
  }
  add_consequences(instance, migration, placer);
  migration.report_outcome();
  return GSG_OK;
}

}  // namespace
}  // namespace gsg::vm::save

gsg_status gsg_load_save(const gsg_instance* instance, const void* save, size_t size,
                         const gsg_report* report) {
  using namespace gsg::vm::save;
  if (gsg::vm::is_busy(*instance)) {
    return GSG_ERROR_BUSY;
  }
  const gsg::schema::StandardFloatScope floats;
  const auto* bytes = static_cast<const std::uint8_t*>(save);
  if (const gsg_status status = check_envelope(bytes, size, identifier, version);
      status != GSG_OK) {
    return status;
  }
  const std::span<const std::uint8_t> body(bytes, size - gsg::schema::checksum_bytes);
  const std::uint64_t maker = Records(body).provenance().program;
  // A `was` on a struct's field is no part of the layout, so a save that has this program's layout
  // may still not fit. A migration then says why, or finds the same damage.
  const bool has_this_layout = maker != 0 && maker == instance->program->layout_hash;
  if (has_this_layout && load_own_save(*instance, body, report) == GSG_OK) {
    return GSG_OK;
  }
  return load_other_save(*instance, body, report);
}
