#include "vm/load/places.hpp"
#include "vm/load/stages.hpp"

namespace gsg::vm {
namespace {

/// Beyond any real program, and small enough that the return stack's size can't overflow.
constexpr std::uint32_t max_call_depth = 1U << 22;

class TableVerifier {
 public:
  explicit TableVerifier(const File& file)
      : file_(file), lasting_(file.layout.lasting_bytes()), total_(file.layout.operand_bytes()) {}

  const char* first_wrong() const {
    if (file_.strings.empty() || file_.strings.back() != 0 || !is_string(file_.system)) {
      return "strings";
    }
    if (!is_valid(file_.layout) || file_.topology > GSG_STATE_MACHINE) {
      return "layout";
    }
    if (!is_optional_entry(file_.entries.tick()) || !is_optional_entry(file_.entries.evaluate()) ||
        !is_optional_entry(file_.entries.stop())) {
      return "entries";
    }
    if (file_.private_variables > file_.variables.size()) {
      return "variables";
    }
    // A world verifies the rest of what only it reads.
    if (file_.world_nodes.size() > file_.host_nodes.size()) {
      return "world_nodes";
    }
    if (!is_valid(file_.upkeep)) {
      return "upkeep";
    }
    if (file_.owners.size() != (file_.outline.empty() ? 0 : count_holdings())) {
      return "owners";
    }
    // A table comes after those whose contents its check relies on.
#define GSG_VERIFY(table, check)            \
  for (const auto& element : file_.table) { \
    if (!check(element)) {                  \
      return #table;                        \
    }                                       \
  }
    GSG_VERIFY(names, is_string)
    GSG_VERIFY(types, is_valid)
    GSG_VERIFY(members, is_valid)
    GSG_VERIFY(places, is_valid)
    GSG_VERIFY(fields, is_lasting_field)
    GSG_VERIFY(mark_fields, is_lasting_field)
    GSG_VERIFY(event_fields, is_event_field)
    GSG_VERIFY(dirty_bits, is_valid)
    GSG_VERIFY(variables, is_valid)
    GSG_VERIFY(outputs, is_valid)
    GSG_VERIFY(markables, is_valid)
    GSG_VERIFY(events, is_valid)
    GSG_VERIFY(graphs, is_valid)
    GSG_VERIFY(ports, is_valid)
    GSG_VERIFY(multiports, is_valid)
    GSG_VERIFY(host_nodes, is_valid)
    GSG_VERIFY(arguments, is_valid)
    GSG_VERIFY(host_calls, is_valid)
    GSG_VERIFY(host_waits, is_valid)
    GSG_VERIFY(states, is_valid)
    GSG_VERIFY(marks, is_valid)
    GSG_VERIFY(cursors, is_valid)
    GSG_VERIFY(tables, is_valid)
    GSG_VERIFY(sources, is_valid)
    GSG_VERIFY(outline, is_valid)
    GSG_VERIFY(sections, is_valid)
    GSG_VERIFY(section_marks, is_mark)
    GSG_VERIFY(owners, is_valid)
    GSG_VERIFY(earlier_names, is_valid)
    GSG_VERIFY(removed, is_string)
    GSG_VERIFY(world_nodes, is_valid)
    GSG_VERIFY(shared, is_valid)
#undef GSG_VERIFY
    return nullptr;
  }

 private:
  bool is_string(std::uint32_t offset) const { return offset < file_.strings.size(); }
  bool is_node(std::uint32_t node) const {
    return node < schema::shared_by_lines ? is_string(node)
                                          : fits(node - schema::shared_by_lines, 4, lasting_);
  }
  bool is_entry(std::uint32_t entry) const { return entry < file_.code.size(); }
  bool is_optional_entry(std::uint32_t entry) const { return entry == none || is_entry(entry); }
  static bool is_optional_index(std::uint32_t index, std::size_t size) {
    return index == none || index < size;
  }

  bool is_optional_lasting(std::uint32_t offset, std::uint64_t size) const {
    return offset == 0 || fits(offset, size, lasting_);
  }

  bool is_optional_scratch(std::uint32_t offset, std::uint64_t size) const {
    return offset == 0 || (offset >= lasting_ && fits(offset, size, total_));
  }

  bool is_valid(const fb::Layout& layout) const {
    const std::uint32_t payload = layout.payload_bytes();
    const std::uint32_t limit = schema::max_instance_bytes;
    if (lasting_ < schema::header_bytes || lasting_ > total_ || total_ > limit ||
        file_.initial.size() != lasting_ || layout.call_depth() > max_call_depth ||
        payload > limit || payload % 8 != 0) {
      return false;
    }
    const std::uint32_t timers = layout.timer_count();
    const std::uint32_t delayed = layout.delayed_capacity();
    return is_optional_lasting(layout.clock(), 8) &&
           is_optional_lasting(layout.random(), schema::random_bytes) &&
           is_optional_lasting(layout.tickets(), schema::tickets_bytes) &&
           is_optional_lasting(layout.schedule(),
                               schema::schedule_bytes(timers, delayed, payload)) &&
           (layout.schedule() != 0 || (timers == 0 && delayed == 0)) &&
           is_optional_scratch(layout.delta(), layout.wide() != 0 ? 8 : 4) &&
           is_optional_scratch(layout.now(), 8) && is_optional_scratch(layout.argument(), 4) &&
           is_optional_scratch(layout.queue(),
                               schema::queue_bytes(layout.queue_capacity(), payload)) &&
           is_optional_scratch(layout.inbox(), payload) && layout.inbox() % 8 == 0 &&
           (layout.inbox() != 0 || payload == 0) && is_optional_scratch(layout.outbox(), payload);
  }

  bool is_valid(const fb::Type& type) const { return is_valid_type(file_, type); }

  bool is_valid(const fb::Member& member) const {
    return member.type() < file_.types.size() && is_string(member.name()) &&
           is_within(member.was(), file_.names.size());
  }

  /// The host reads values through typed pointers, so they need their natural alignment.
  bool is_aligned_for(std::uintptr_t address, const fb::Type& type) const {
    return address % alignment_of(file_, type) == 0;
  }

  bool holds(std::uint32_t offset, std::uint32_t type, std::uint32_t limit) const {
    return type < file_.types.size() && fits(offset, file_.types[type].size(), limit) &&
           is_aligned_for(offset, file_.types[type]);
  }

  bool holds_constant(std::uint32_t offset, const fb::Type& type) const {
    if (std::uint64_t{offset} + type.size() > file_.constants.size()) {
      return false;
    }
    const std::uint8_t* value = file_.constants.data() + offset;
    if (!is_aligned_for(reinterpret_cast<std::uintptr_t>(value), type)) {
      return false;
    }
    if (kind_of(type) == GSG_LIST && is_text(kind_of(file_.types[type.item()]))) {
      const auto packed = load<std::uint32_t>(value + schema::packed_size_start);
      return packed <= type.size() - schema::items_start &&
             value[schema::items_start + packed - 1] == 0;
    }
    if (!is_text(kind_of(type))) {
      return true;
    }
    const auto length = load<std::uint32_t>(value);
    return length <= type.capacity() && value[schema::text_start + length] == 0;
  }

  bool is_valid(const fb::Place& place) const {
    if ((place.offset() & schema::constant_place) == 0) {
      return holds(place.offset(), place.type(), total_);
    }
    return place.type() < file_.types.size() &&
           holds_constant(place.offset() & ~schema::constant_place, file_.types[place.type()]);
  }

  bool is_lasting_field(const fb::Field& field) const {
    return is_string(field.key()) && is_string(field.was()) &&
           holds(field.offset(), field.type(), lasting_);
  }

  bool is_event_field(const fb::Field& field) const {
    // A payload has no header, so it is checked as if it followed one.
    const std::uint32_t start = schema::header_bytes;
    return is_string(field.key()) && is_string(field.was()) &&
           holds(field.offset() + start, field.type(), file_.layout.payload_bytes() + start);
  }

  bool is_valid(const fb::DirtyBits& bits) const { return fits(bits.offset(), 4, total_); }

  bool is_valid(const fb::Variable& variable) const {
    return variable.field() < file_.fields.size() &&
           is_within(variable.dirties(), file_.dirty_bits.size());
  }

  bool is_valid(const fb::Output& output) const {
    const std::size_t fields = file_.fields.size();
    return is_string(output.name()) && output.field() < fields &&
           is_optional_index(output.present(), fields) &&
           (output.present() == none ||
            kind_of(file_.types[file_.fields[output.present()].type()]) == GSG_BOOL);
  }

  bool is_valid(const fb::Markable& markable) const {
    return is_string(markable.name()) && is_optional_entry(markable.entry());
  }

  bool is_valid(const fb::Event& event) const {
    if (!is_within(event.fields(), file_.event_fields.size()) ||
        !is_within({event.defaults(), event.fields().count()}, file_.places.size())) {
      return false;
    }
    std::uint32_t place = event.defaults();
    for (const fb::Field& field : slice(file_.event_fields, event.fields())) {
      if (is_writable_place(file_, place) || file_.places[place].type() != field.type()) {
        return false;
      }
      ++place;
    }
    return is_string(event.name()) && is_optional_entry(event.entry());
  }

  bool is_valid(const fb::Graph& graph) const {
    return is_string(graph.name()) && is_optional_entry(graph.entry());
  }

  bool is_valid(const fb::Port& port) const {
    return is_string(port.name()) && port.type() < file_.types.size();
  }

  bool is_valid(const fb::PortSet& ports) const {
    return is_string(ports.name()) && is_within(ports.inputs(), file_.ports.size()) &&
           is_within(ports.outputs(), file_.ports.size()) &&
           is_within(ports.triggers(), file_.names.size());
  }

  bool is_valid(const fb::HostNode& node) const {
    return static_cast<std::uint32_t>(node.kind()) <= GSG_NODE_STATE && is_valid(node.own()) &&
           is_within(node.multiports(), file_.multiports.size()) &&
           is_within(node.pins(), file_.names.size());
  }

  /// Whether the place is none, or holds a bool or an int.
  bool is_optional_word(std::uint32_t place) const {
    return place == none ||
           (is_readable_place(file_, place) && kind_of(type_of_place(file_, place)) <= GSG_INT);
  }

  bool is_optional_writable(std::uint32_t place) const {
    return place == none || is_writable_place(file_, place);
  }

  bool is_valid(const fb::Argument& argument) const {
    return is_readable_place(file_, argument.value()) && is_optional_word(argument.present());
  }

  bool arguments_fit(const fb::Range& range, const fb::PortSet& ports) const {
    const std::uint32_t inputs = ports.inputs().count();
    if (!is_within(range, file_.arguments.size()) ||
        range.count() != std::uint64_t{inputs} + ports.outputs().count()) {
      return false;
    }
    for (std::uint32_t i = 0; i < range.count(); ++i) {
      const fb::Argument& argument = file_.arguments[range.first() + i];
      const bool is_input = i < inputs;
      const fb::Port& port =
          file_.ports[is_input ? ports.inputs().first() + i : ports.outputs().first() + i - inputs];
      const bool is_writable =
          is_writable_place(file_, argument.value()) && is_optional_writable(argument.present());
      if (!(is_input || is_writable) ||
          !fits_port(file_, file_.types[port.type()], type_of_place(file_, argument.value()))) {
        return false;
      }
    }
    return true;
  }

  bool item_fits(const fb::CallItem& item, const fb::HostNode& node) const {
    return is_string(item.id()) && is_optional_word(item.offered()) &&
           item.multiport() < node.multiports().count() &&
           arguments_fit(item.arguments(),
                         file_.multiports[node.multiports().first() + item.multiport()]);
  }

  bool is_valid(const fb::HostCall& call) const {
    if (call.host_node() >= file_.host_nodes.size() ||
        !is_within(call.items(), file_.call_items.size())) {
      return false;
    }
    const fb::HostNode& node = file_.host_nodes[call.host_node()];
    for (const fb::CallItem& item : slice(file_.call_items, call.items())) {
      if (!item_fits(item, node)) {
        return false;
      }
    }
    const bool state_fits =
        call.state() == none ? node.state_bytes() == 0
                             : is_writable_place(file_, call.state()) &&
                                   type_of_place(file_, call.state()).size() >= node.state_bytes();
    return state_fits && is_node(call.node()) && arguments_fit(call.arguments(), node.own()) &&
           is_optional_word(call.request()) && is_optional_word(call.answer()) &&
           is_optional_word(call.ticket()) && is_optional_writable(call.answer()) &&
           is_optional_writable(call.ticket());
  }

  bool is_valid(const fb::HostWait& wait) const {
    return wait.call() < file_.host_calls.size() && is_entry(wait.resume()) &&
           is_entry(wait.invoke());
  }

  bool is_valid(const fb::State& state) const {
    const auto index = static_cast<std::size_t>(&state - file_.states.data());
    return is_string(state.path()) && is_optional_index(state.parent(), index) &&
           is_optional_index(state.cursor(), file_.cursors.size());
  }

  bool is_valid(const fb::Mark& mark) const {
    return is_string(mark.key()) && is_string(mark.was()) && is_node(mark.node()) &&
           is_optional_index(mark.state(), file_.states.size()) &&
           is_within(mark.fields(), file_.mark_fields.size()) &&
           is_optional_index(mark.timer(), file_.layout.timer_count()) &&
           is_optional_index(mark.host_wait(), file_.host_waits.size()) &&
           is_optional_index(mark.parent(), file_.marks.size());
  }

  bool is_valid(const fb::Cursor& cursor) const {
    if (cursor.kind() > fb::CursorKind::Graph || !fits(cursor.offset(), 4, lasting_) ||
        !is_within(cursor.marks(), file_.marks.size()) ||
        !is_optional_lasting(cursor.entered_at(), 8)) {
      return false;
    }
    if (cursor.kind() != fb::CursorKind::Active) {
      return true;
    }
    // Outer cursors come first, so walking outward from a state always ends.
    const auto index = static_cast<std::size_t>(&cursor - file_.cursors.data());
    return cursor.initial() <= cursor.marks().count() && cursor.state() < file_.states.size() &&
           is_optional_index(file_.states[cursor.state()].cursor(), index);
  }

  bool is_valid(const fb::Table& table) const {
    const std::uint32_t columns = table.columns().count();
    if (!is_string(table.name()) || !is_within(table.rows(), file_.names.size()) ||
        !is_within(table.columns(), file_.ports.size()) ||
        !is_within(table.cells(), file_.places.size()) ||
        table.cells().count() != std::uint64_t{table.rows().count()} * columns) {
      return false;
    }
    for (std::uint32_t i = 0; i < table.cells().count(); ++i) {
      const std::uint32_t cell = table.cells().first() + i;
      const fb::Port& column = file_.ports[table.columns().first() + i % columns];
      if (is_writable_place(file_, cell) ||
          !fits_port(file_, file_.types[column.type()], type_of_place(file_, cell))) {
        return false;
      }
    }
    return true;
  }

  bool is_valid(const fb::Source& source) const {
    return is_string(source.node()) && is_string(source.file());
  }

  std::size_t count_holdings() const {
    return file_.fields.size() + file_.mark_fields.size() + file_.event_fields.size() +
           file_.marks.size() + file_.events.size() + file_.states.size();
  }

  bool is_mark(std::uint32_t mark) const { return mark < file_.marks.size(); }

  bool is_valid(const fb::Upkeep& upkeep) const {
    const std::uint64_t bytes = std::uint64_t{upkeep.chore_words()} * 4;
    return is_optional_entry(upkeep.entry()) &&
           (bytes == 0 || fits(upkeep.chores(), bytes, lasting_));
  }

  bool is_valid(const fb::Element& element) const {
    const auto index = static_cast<std::size_t>(&element - file_.outline.data());
    return index == 0 || element.parent() < index;
  }

  bool is_valid(const fb::Section& section) const {
    return is_within(section.elements(), file_.outline.size()) &&
           is_within(section.marks(), file_.section_marks.size());
  }

  bool is_valid(const fb::Owner& owner) const {
    return is_optional_index(owner.element(), file_.outline.size()) && is_string(owner.name()) &&
           is_string(owner.part());
  }

  bool is_valid(const fb::EarlierName& was) const {
    return was.element() < file_.outline.size() && is_string(was.name());
  }

  bool is_valid(const fb::WorldNode& node) const { return is_string(node.subject()); }

  bool is_valid(const fb::Shared& shared) const {
    return is_string(shared.name()) && is_readable_place(file_, shared.initial());
  }

  const File& file_;
  std::uint32_t lasting_;
  std::uint32_t total_;
};

}  // namespace

const char* verify_tables(const File& file) {
  return TableVerifier(file).first_wrong();
}

}  // namespace gsg::vm
