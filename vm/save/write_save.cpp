#include <algorithm>

#include "schema/format/outline.hpp"
#include "vm/run/events.hpp"
#include "vm/run/host_call.hpp"
#include "vm/run/schedule.hpp"
#include "vm/save/record_writer.hpp"
#include "vm/save/workspace.hpp"

namespace gsg::vm::save {
namespace {

/// For each timer, the cursor whose marks have it. It is empty if there are so few that a search
/// is quick, or if there is no memory for it.
std::span<const std::uint32_t> find_cursors_of_timers(const gsg_program& program,
                                                      Workspace& workspace) {
  constexpr std::uint32_t most_timers_to_search = 64;
  const File& file = program.file;
  if (file.layout.timer_count() <= most_timers_to_search) {
    return {};
  }
  const std::span<std::uint32_t> cursors = workspace.take<std::uint32_t>(file.layout.timer_count());
  for (std::size_t mark = 0; mark < file.marks.size(); ++mark) {
    if (file.marks[mark].timer() < cursors.size() && program.cursor_of_mark[mark] != none) {
      cursors[file.marks[mark].timer()] = program.cursor_of_mark[mark];
    }
  }
  return cursors;
}

/// An instance may be saved again before it has done the chores of a load. What those would work
/// out or enter is then left out or flagged, so that the next load finds the same chores to do.
/// A fault leaves the cursors of the steps that it cut short below zero, so those are left out too.
class SaveWriter {
 public:
  SaveWriter(const gsg_instance& instance, std::span<const std::uint32_t> cursors_of_timers,
             std::uint8_t* buffer)
      : instance_(instance),
        file_(instance.program->file),
        memory_(memory_of(instance)),
        out_(*instance.program, buffer),
        holdings_(out_.holdings),
        cursors_of_timers_(cursors_of_timers) {}

  std::size_t write() {
    add_header();
    out_.add_block([&] { add_fields({0, holdings_.end(Table::Fields)}, memory_); });
    out_.add_block([&] {
      std::for_each(file_.cursors.begin(), file_.cursors.end(),
                    [&](auto& each) { add_mark(each); });
      add_layers();
    });
    out_.add_block([&] {
      add_interrupted_deadline();
      Schedule(instance_).for_each([&](std::uint32_t index) { add_deadline(index); });
      add_queue();
    });
    out_.add_block([&] { add_outline(); });
    out_.add_checksum();
    return out_.size();
  }

 private:
  bool is_faulted() const { return memory_[header::status] == GSG_INSTANCE_FAULTED; }

  /// Upkeep that has stopped the instance may have left bits behind, which mean nothing.
  std::span<const std::uint8_t> chore_bits() const {
    const bool are_current = is_faulted() || memory_[header::upkeep] != 0;
    return {memory_ + file_.upkeep.chores(),
            are_current ? file_.upkeep.chore_words() * std::size_t{4} : 0};
  }

  bool has_chores() const {
    const std::span<const std::uint8_t> bits = chore_bits();
    return std::any_of(bits.begin(), bits.end(), [](std::uint8_t byte) { return byte != 0; });
  }

  bool is_due(std::uint32_t chore) const {
    return chore / 8 < chore_bits().size() && (chore_bits()[chore / 8] >> chore % 8 & 1) != 0;
  }

  bool has_state_chore(std::uint32_t state, schema::StateChore chore) const {
    const std::uint32_t first =
        state == none ? none : holdings_.detail(holdings_.first(Table::States) + state);
    return first != none && is_due(first + chore);
  }

  /// The state that a transition was on its way to when it faulted, or null. Its parent's cursor
  /// holds its value, negated.
  const fb::Mark* unreached_state(const fb::Cursor& cursor) const {
    const std::uint32_t index = ~load<std::uint32_t>(memory_ + cursor.offset());
    const std::span<const fb::Mark> marks = slice(file_.marks, cursor.marks());
    return cursor.kind() == fb::CursorKind::Active && index < marks.size() ? &marks[index]
                                                                           : nullptr;
  }

  const fb::Mark* saved_mark(const fb::Cursor& cursor) const {
    const fb::Mark* mark = selected_mark(instance_, cursor);
    return mark != nullptr ? mark : unreached_state(cursor);
  }

  bool is_selected(std::uint32_t mark) const {
    const fb::Cursor* cursor = holdings_.cursor_of(mark);
    return cursor != nullptr && saved_mark(*cursor) == &holdings_.mark(mark);
  }

  void add_header() {
    const fb::Layout& layout = file_.layout;
    const std::uint32_t running = GSG_INSTANCE_RUNNING;
    out_.add(
        Header{.identifier = identifier,
               .version = version,
               .status = is_faulted() ? running : memory_[header::status],
               .has_generator = layout.random() != 0,
               .clock = clock_of(instance_),
               .generator = load_or_zero<std::uint64_t>(instance_, layout.random()),
               .tickets = load_or_zero<std::uint32_t>(instance_, layout.tickets()),
               .last_event_id = load_or_zero<std::int32_t>(instance_, last_id_offset(layout))});
    const bool has_lost_steps =
        is_faulted() || (memory_[header::upkeep] & schema::upkeep_after_loss) != 0;
    const bool fits_exactly = !has_lost_steps && !has_chores();
    out_.add(Provenance{.program = fits_exactly ? instance_.program->layout_hash : 0,
                        .release = static_cast<std::uint16_t>(file_.outline_digest),
                        .has_lost_steps = has_lost_steps});
  }

  bool is_untouched(std::uint32_t field) const {
    const gsg_type& type = holdings_.type(field);
    const std::uint32_t offset = holdings_.field(field).offset();
    return values_match(view_at(type, memory_ + offset), view_at(type, &file_.initial[offset]),
                        Match::Same);
  }

  void add_fields(const fb::Range& fields, const std::uint8_t* base) {
    for (std::uint32_t field = fields.first(); field - fields.first() < fields.count(); ++field) {
      // For these two roles, the detail is an element and not a chore.
      const fb::Role role = holdings_.identity(field).role;
      if (role != fb::Role::Output && role != fb::Role::Held && is_due(holdings_.detail(field))) {
        continue;
      }
      const std::uint8_t* address = base + holdings_.field(field).offset();
      out_.add_record(
          tag_value, field, [&] { out_.add_value(view_at(holdings_.type(field), address)); },
          holdings_.is_in(Table::Fields, field) && is_untouched(field));
    }
  }

  bool has_child_chore(const fb::Cursor& cursor, schema::StateChore chore) const {
    return cursor.kind() == fb::CursorKind::Active && has_state_chore(cursor.state(), chore);
  }

  void add_mark(const fb::Cursor& cursor) {
    const fb::Mark* mark = saved_mark(cursor);
    if (mark == nullptr || has_child_chore(cursor, schema::chore_enter_default_child)) {
      return;
    }
    const std::uint32_t number = holdings_.number_of(*mark, memory_);
    if (holdings_.cursor_of(number) == nullptr) {
      return;
    }
    const std::uint32_t outer = holdings_.outer_mark(number);
    const bool is_awaited = outer != none && is_selected(outer);
    const CallSite* site = waiting_site(*instance_.program, mark);
    const RecordWriter::MarkState state{
        .outer = is_awaited ? outer : none,
        .idle_link = is_awaited || mark->needs_parent() != 0 ? none : outer,
        .has_timer = mark->timer() != none && !is_due(holdings_.detail(number)),
        .awaits_entry = mark == unreached_state(cursor) ||
                        has_child_chore(cursor, schema::chore_enter_selected_child),
        // A state whose entry nothing timed counts as just entered.
        .entered_at = cursor.entered_at() != 0 ? load<double>(memory_ + cursor.entered_at())
                                               : clock_of(instance_),
        .ticket = load_or_zero<gsg_ticket>(instance_, site != nullptr ? site->ticket : 0)};
    out_.add_mark(number, state, [&] { add_fields(holdings_.fields_of(number), memory_); });
  }

  void add_layers() {
    for (std::uint32_t index = 0; index < file_.states.size(); ++index) {
      const fb::State& state = file_.states[index];
      const std::uint32_t around =
          state.cursor() == none ? none : file_.cursors[state.cursor()].state();
      const bool awaits_entry = has_state_chore(index, schema::chore_enter_layer) ||
                                (around < file_.states.size() &&
                                 has_state_chore(around, schema::chore_enter_default_child));
      if (state.is_layer() != 0 && gsg_in_state(&instance_, index) && !awaits_entry) {
        out_.add_record(tag_layer, holdings_.first(Table::States) + index, [] {});
      }
    }
  }

  /// The selected mark that has this timer, or none. Timers are mostly in the order of their
  /// cursors, so with nothing better the search goes on from where the last one ended.
  std::uint32_t mark_of_timer(std::uint32_t timer) {
    if (timer < cursors_of_timers_.size()) {
      next_cursor_ = cursors_of_timers_[timer];
    }
    for (std::size_t steps = 0; steps < file_.cursors.size(); ++steps) {
      const fb::Mark* mark = selected_mark(instance_, file_.cursors[next_cursor_]);
      next_cursor_ = (next_cursor_ + 1) % file_.cursors.size();
      if (mark != nullptr && mark->timer() == timer) {
        return holdings_.number_of(*mark);
      }
    }
    return none;
  }

  /// The budget can run out between taking a deadline off the schedule and ending its wait. That
  /// wait is still due.
  void add_interrupted_deadline() {
    for (std::size_t index = 0; is_faulted() && index < file_.cursors.size(); ++index) {
      const fb::Mark* mark = selected_mark(instance_, file_.cursors[index]);
      if (mark != nullptr && mark->timer() != none &&
          !Schedule(instance_).is_in_use(mark->timer()) &&
          !is_due(holdings_.detail(holdings_.number_of(*mark)))) {
        out_.add_record(tag_timer, holdings_.number_of(*mark), [&] {
          out_.add(clock_of(instance_));
          out_.add(static_cast<float>(schema::tolerance_floor));
        });
      }
    }
  }

  void add_event_fields(std::uint32_t event, const std::uint8_t* payload) {
    out_.add_block([&] { add_fields(holdings_.fields_of(event), payload); });
  }

  void add_deadline(std::uint32_t index) {
    const Schedule schedule(instance_);
    const auto add_time = [&] {
      out_.add(schedule.entry(index).time);
      out_.add(schedule.entry(index).tolerance);
    };
    if (index < schedule.timer_count()) {
      if (const std::uint32_t mark = mark_of_timer(index); mark != none) {
        out_.add_record(tag_timer, mark, add_time);
      }
      return;
    }
    const auto delayed = load<DelayedEvent>(schedule.delayed(index));
    if (delayed.event < file_.events.size()) {
      const std::uint32_t event = holdings_.first(Table::Events) + delayed.event;
      out_.add_record(tag_delayed_event, event, [&] {
        add_time();
        out_.add(delayed.id);
        add_event_fields(event, schedule.delayed(index) + sizeof delayed);
      });
    }
  }

  /// The queue is empty between calls, unless a fault cut one short.
  void add_queue() {
    for (std::uint32_t position = 0; const std::uint8_t* entry = queue_entry(instance_, position);
         ++position) {
      const auto queued = load<QueuedEvent>(entry);
      if (queued.event < file_.events.size()) {
        const std::uint32_t event = holdings_.first(Table::Events) + queued.event;
        out_.add_record(tag_queued_event, event, [&] {
          out_.add(queued.sender);
          add_event_fields(event, entry + sizeof queued);
        });
      }
    }
  }

  bool has_waiting_line(const fb::Section& section) const {
    return std::any_of(
        file_.line_groups.begin(), file_.line_groups.end(), [&](const fb::LineGroup& group) {
          if (group.mark() >= file_.marks.size()) {
            return false;
          }
          const std::uint32_t number = holdings_.number_of(file_.marks[group.mark()], memory_);
          const fb::Line* line = holdings_.line(number);
          return line != nullptr && &holdings_.mark(number) == &file_.marks[group.mark()] &&
                 is_selected(number) &&
                 line->element() - section.elements().first() < section.elements().count();
        });
  }

  void add_outline() {
    for (const fb::Section& section : file_.sections) {
      const std::span<const std::uint32_t> marks = slice(file_.section_marks, section.marks());
      const auto is_saved = [&](std::uint32_t mark) {
        return is_selected(holdings_.first(Table::Marks) + mark);
      };
      if (section.is_always_saved() != 0 || std::any_of(marks.begin(), marks.end(), is_saved) ||
          has_waiting_line(section)) {
        out_.add_section(section);
      }
    }
  }

  const gsg_instance& instance_;
  const File& file_;
  const std::uint8_t* memory_;
  RecordWriter out_;
  const Holdings& holdings_;
  std::span<const std::uint32_t> cursors_of_timers_;
  std::size_t next_cursor_ = 0;
};

}  // namespace
}  // namespace gsg::vm::save

gsg_status gsg_save(const gsg_instance* instance, void* buffer, size_t capacity, size_t* size) {
  using namespace gsg::vm;
  if (is_busy(*instance)) {
    return GSG_ERROR_BUSY;
  }
  const gsg::schema::StandardFloatScope floats;
  save::Workspace workspace(instance->program->host.allocator);
  const auto cursors = save::find_cursors_of_timers(*instance->program, workspace);
  *size = save::SaveWriter(*instance, cursors, nullptr).write();
  if (buffer == nullptr || capacity < *size) {
    return GSG_ERROR_CAPACITY;
  }
  save::SaveWriter(*instance, cursors, static_cast<std::uint8_t*>(buffer)).write();
  return GSG_OK;
}
