#include <algorithm>
#include <cmath>
#include <optional>

#include "vm/run/events.hpp"
#include "vm/run/host_call.hpp"
#include "vm/run/schedule.hpp"
#include "vm/save/conversion.hpp"
#include "vm/save/matching.hpp"
#include "vm/value.hpp"

namespace gsg::vm::save {
namespace {

/// The records of one block of a save. Like a Finder, it searches from just after its last find.
class Section {
 public:
  explicit Section(Reader records) : all_(records), next_(records) {}

  Reader all() const { return all_; }

  /// The record that a field or mark takes: that of its key, or else that of its old key.
  template <typename Keyed>
  std::optional<Record> find_for(const gsg_program& program, const Keyed& keyed, std::uint8_t tag) {
    const std::optional<Record> record = find(tag, program.text(keyed.key()));
    return record || keyed.was() == 0 ? record : find(tag, program.text(keyed.was()));
  }

 private:
  std::optional<Record> find(std::uint8_t tag, const char* key) {
    for (std::size_t passed = 0; passed < all_.rest().size();) {
      if (next_.at_end()) {
        next_ = all_;
      }
      const std::size_t before = next_.rest().size();
      const Record record = read_record(next_);
      if (record.tag == tag && std::strcmp(record.key, key) == 0) {
        return record;
      }
      passed += before - next_.rest().size();
    }
    return std::nullopt;
  }

  Reader all_;
  Reader next_;
};

MarkShape read_shape(Reader& body) {
  MarkShape shape{};
  shape.name = body.text();
  shape.host_type = body.text();
  shape.parent = body.text();
  shape.has_timer = body.read<std::uint8_t>() != 0;
  return shape;
}

/// One pass over a save. A trial pass writes nothing and reports only refusals. If it finds none,
/// the same steps are taken for real, so a load is all or nothing without any memory of its own.
class SaveLoader {
 public:
  enum class Pass : std::uint8_t { Trial, Real };

  SaveLoader(const gsg_instance& instance, std::span<const std::uint8_t> save,
             const gsg_report* report, Pass pass)
      : instance_(instance),
        program_(*instance.program),
        file_(program_.file),
        report_(report),
        memory_(pass == Pass::Real ? memory_of(instance) : nullptr),
        reader_(save, damaged_),
        header_(reader_.read<Header>()),
        fields_(reader_.block()),
        marks_(reader_.block()),
        deadlines_(reader_.block()) {}

  gsg_status run() {
    damaged_ |=
        !reader_.at_end() || header_.status > GSG_INSTANCE_FINISHED || !(header_.clock >= 0);
    if (memory_ != nullptr) {
      start_afresh();
    }
    load_lasting_fields();
    find_lost_fields();
    for (const fb::Cursor& cursor : file_.cursors) {
      load_cursor(cursor);
    }
    find_lost_marks();
    while (!deadlines_.at_end()) {
      load_deadline(read_record(deadlines_));
    }
    if (damaged_) {
      return GSG_ERROR_DAMAGED;
    }
    return refused_ ? GSG_ERROR_INCOMPATIBLE : GSG_OK;
  }

 private:
  void note(gsg_note_kind kind, const char* name, const char* detail = "") const {
    if (memory_ != nullptr) {
      tell(report_, kind, name, detail);
    }
  }

  void refuse(const char* name, const char* why) {
    refused_ = true;
    if (!damaged_) {
      tell(report_, GSG_NOTE_REFUSED, name, why);
    }
  }

  template <typename T>
  void put(std::uint32_t offset, T value) const {
    if (memory_ != nullptr) {
      store_if_present(instance_, offset, value);
    }
  }

  static std::uint8_t* address_in(std::uint8_t* base, const fb::Field& field) {
    return base != nullptr ? base + field.offset() : nullptr;
  }

  void start_afresh() const {
    const fb::Layout& layout = file_.layout;
    const auto seed = load_or_zero<std::uint64_t>(instance_, layout.random());
    const auto tickets = load_or_zero<std::uint32_t>(instance_, layout.tickets());
    make_new(instance_);
    memory_[header::status] = static_cast<std::uint8_t>(header_.status);
    put(layout.clock(), header_.clock);
    put(layout.random(), header_.has_generator != 0 ? header_.generator : seed);
    put(layout.tickets(), std::max(tickets, header_.tickets));
    put(last_id_offset(layout), header_.last_event_id);
  }

  void load_lasting_fields() {
    for (const fb::Field& field : file_.fields) {
      const char* name = program_.text(field.key());
      const gsg_type& type = program_.types[field.type()];
      const std::optional<Record> saved = fields_.find_for(program_, field, tag_value);
      if (!saved) {
        note(GSG_NOTE_DEFAULTED, name, "is not in the save");
      } else if (convert_value(saved->body, type, nullptr)) {
        convert_value(saved->body, type, address_in(memory_, field));
        note(GSG_NOTE_KEPT, name);
      } else if (must_carry_over(program_, field)) {
        refuse(name, does_not_convert);
      } else {
        note(GSG_NOTE_DEFAULTED, name, does_not_convert);
      }
    }
  }

  void find_lost_fields() {
    const bool is_heard = memory_ != nullptr && report_ != nullptr;
    Finder<fb::Field> finder(file_.fields);
    for (Reader records = fields_.all(); !records.at_end();) {
      const char* key = read_record(records).key;
      if (is_heard && find_field(program_, finder, key) == nullptr) {
        note(GSG_NOTE_DROPPED, key, is_gone);
      }
    }
  }

  /// Loads a mark's or a delayed event's fields. Only an event has defaults for those that the
  /// save lacks.
  void load_owned_fields(const char* owner, const fb::Mark* mark, std::span<const fb::Field> fields,
                         Section saved, std::uint8_t* base) {
    for (const fb::Field& field : fields) {
      const gsg_type& type = program_.types[field.type()];
      const std::optional<Record> record = saved.find_for(program_, field, tag_value);
      if (record && !convert_value(record->body, type, address_in(base, field))) {
        refuse(owner, does_not_convert);
      } else if (!record && mark != nullptr) {
        if (const char* problem = why_field_is_needed(program_, *mark, field)) {
          refuse(owner, problem);
        }
      }
    }
  }

  std::optional<Record> find_saved(const fb::Mark& mark) {
    const fb::Cursor* cursor = cursor_of(program_, mark);
    return cursor != nullptr ? marks_.find_for(program_, mark, tag_of(*cursor)) : std::nullopt;
  }

  /// The value that selects the cursor's first saved mark; 0 if none of them is saved.
  std::uint32_t saved_value(const fb::Cursor& cursor) {
    const std::span<const fb::Mark> marks = slice(file_.marks, cursor.marks());
    for (std::uint32_t i = 0; i < marks.size(); ++i) {
      if (find_saved(marks[i])) {
        return i + 1;
      }
    }
    return 0;
  }

  bool will_be_active(std::uint32_t index) {
    for (const fb::State* state = &file_.states[index]; state->cursor() != none;) {
      const fb::Cursor& cursor = file_.cursors[state->cursor()];
      const std::uint32_t value = saved_value(cursor);
      if (value != 0 || cursor.kind() != fb::CursorKind::Active) {
        return value == state->value();
      }
      if (cursor.initial() != state->value()) {
        return false;
      }
      state = &file_.states[cursor.state()];
    }
    return header_.status == GSG_INSTANCE_RUNNING;
  }

  void load_cursor(const fb::Cursor& cursor) {
    const std::span<const fb::Mark> marks = slice(file_.marks, cursor.marks());
    const bool chooses_child = cursor.kind() == fb::CursorKind::Active;
    const bool is_live = !chooses_child || will_be_active(cursor.state());
    bool is_taken = false;
    for (std::uint32_t i = 0; i < marks.size(); ++i) {
      const std::optional<Record> saved = find_saved(marks[i]);
      if (!saved || (is_taken && tag_of(cursor) == tag_history)) {
        continue;
      }
      if (is_taken || !is_live) {
        refuse(shape_of(program_, marks[i]).name, is_live ? shares_cursor : has_moved);
      } else {
        put(cursor.offset(), i + 1);
        load_mark(cursor, marks[i], saved->body);
      }
      is_taken = true;
    }
    if (chooses_child && is_live && !is_taken && cursor.initial() != 0) {
      put(cursor.offset(), cursor.initial());
      put(cursor.entered_at(), header_.clock);
      note(GSG_NOTE_DEFAULTED, shape_of(program_, marks[cursor.initial() - 1]).name,
           "is active because it is the initial state");
    }
  }

  void load_mark(const fb::Cursor& cursor, const fb::Mark& mark, Reader body) {
    const MarkShape shape = shape_of(program_, mark);
    const char* problem = why_shape_differs(program_, mark, read_shape(body));
    if (problem == nullptr && *shape.parent != 0 && !find_saved(file_.marks[mark.parent()])) {
      problem = has_moved;
    }
    if (problem != nullptr) {
      refuse(shape.name, problem);
      return;
    }
    put(cursor.entered_at(), body.read<double>());
    const CallSite* site = waiting_site(program_, &mark);
    put(site != nullptr ? site->ticket : 0, body.read<gsg_ticket>());
    load_owned_fields(shape.name, &mark, slice(file_.mark_fields, mark.fields()),
                      Section(body.block()), memory_);
    note(GSG_NOTE_KEPT, shape.name);
  }

  void find_lost_marks() {
    for (Reader records = marks_.all(); !records.at_end();) {
      Record record = read_record(records);
      const char* name = read_shape(record.body).name;
      if (find_mark(program_, program_marks_, record.tag, record.key) != nullptr) {
        continue;
      }
      if (record.tag == tag_history) {
        note(GSG_NOTE_DROPPED, name, is_forgotten);
      } else {
        refuse(name, is_gone);
      }
    }
  }

  void load_deadline(Record record) {
    Deadline deadline{};
    deadline.time = record.body.read<double>();
    deadline.tolerance = record.body.read<float>();
    damaged_ |= !(deadline.tolerance > 0) || std::isnan(deadline.time);
    const std::uint32_t index =
        record.tag == tag_timer ? find_timer(record.key) : load_delayed_event(record);
    if (index != none && memory_ != nullptr) {
      stop_timer(instance_, index);
      Schedule(instance_).insert(index, deadline, Schedule::Position::Last);
    }
  }

  std::uint32_t find_timer(const char* key) {
    const fb::Mark* mark = find_mark(program_, program_marks_, tag_steps, key);
    if (mark == nullptr || mark->timer() == none) {
      note(GSG_NOTE_DROPPED, key, "no longer has a deadline");
      return none;
    }
    return mark->timer();
  }

  /// Returns the entry of the schedule that it takes, or none.
  std::uint32_t load_delayed_event(Record record) {
    const std::uint32_t event = gsg_find_event(&program_, record.key);
    if (event == none) {
      note(GSG_NOTE_DROPPED, record.key, is_gone);
      return none;
    }
    if (delayed_count_ == file_.layout.delayed_capacity()) {
      refuse(record.key, has_no_room);
      return none;
    }
    const std::uint32_t index = file_.layout.timer_count() + delayed_count_++;
    const DelayedEvent delayed{event, record.body.read<std::int32_t>()};
    std::uint8_t* payload = nullptr;
    if (memory_ != nullptr) {
      store(Schedule(instance_).delayed(index), delayed);
      payload = Schedule(instance_).delayed(index) + sizeof delayed;
      write_payload(instance_, file_.events[event], {}, payload);
    }
    load_owned_fields(record.key, nullptr, slice(file_.event_fields, file_.events[event].fields()),
                      Section(record.body.block()), payload);
    note(GSG_NOTE_KEPT, record.key);
    return index;
  }

  const gsg_instance& instance_;
  const gsg_program& program_;
  const File& file_;
  const gsg_report* report_;
  /// Null in the trial.
  std::uint8_t* memory_;
  bool damaged_ = false;
  bool refused_ = false;
  Reader reader_;
  Header header_;
  Section fields_;
  Section marks_;
  Reader deadlines_;
  Finder<fb::Mark> program_marks_{file_.marks};
  std::uint32_t delayed_count_ = 0;
};

gsg_status check_envelope(const std::uint8_t* bytes, std::size_t size) {
  if (size < sizeof identifier || load<std::uint32_t>(bytes) != identifier) {
    return GSG_ERROR_FORMAT;
  }
  const std::size_t body = size - schema::checksum_bytes;
  if (size < sizeof identifier + sizeof version + schema::checksum_bytes ||
      schema::checksum(bytes, body) != load<std::uint64_t>(bytes + body)) {
    return GSG_ERROR_DAMAGED;
  }
  return load<std::uint32_t>(bytes + sizeof identifier) == version ? GSG_OK : GSG_ERROR_VERSION;
}

}  // namespace
}  // namespace gsg::vm::save

gsg_status gsg_load_save(const gsg_instance* instance, const void* save, size_t size,
                         const gsg_report* report) {
  using gsg::vm::save::SaveLoader;
  if (gsg::vm::is_busy(*instance)) {
    return GSG_ERROR_BUSY;
  }
  const auto* bytes = static_cast<const std::uint8_t*>(save);
  gsg_status status = gsg::vm::save::check_envelope(bytes, size);
  for (const SaveLoader::Pass pass : {SaveLoader::Pass::Trial, SaveLoader::Pass::Real}) {
    if (status == GSG_OK) {
      status =
          SaveLoader(*instance, {bytes, size - gsg::schema::checksum_bytes}, report, pass).run();
    }
  }
  return status;
}
