#include <algorithm>
#include <new>

#include "schema/format/host_protocol.hpp"
#include "vm/load/places.hpp"
#include "vm/load/stages.hpp"
#include "vm/value/value.hpp"

namespace gsg::vm {
namespace {

/// Hands out consecutive arrays. Without memory it only adds up their sizes.
struct Arena {
  std::uint8_t* memory = nullptr;
  std::uint64_t used = schema::round_up(sizeof(gsg_program), 8);

  template <typename T>
  void take(T*& array, std::size_t count) {
    array = memory == nullptr ? nullptr : reinterpret_cast<T*>(memory + used);
    used += schema::round_up(std::uint64_t{sizeof(T)} * count, 8);
  }
};

/// What follows the program in its allocation. Each is parallel to a table of the file.
struct Arrays {
  const char** names;
  const char** graphs;
  const char** markables;
  gsg_type* types;
  gsg_field* members;
  gsg_port* ports;
  gsg_port* event_fields;
  gsg_port* variable_ports;
  gsg_port* outputs;
  gsg_event_info* events;
  gsg_state_info* states;
  gsg_table_info* tables;
  gsg_port_set* multiports;
  gsg_node_info* nodes;
  Place* places;
  Variable* variables;
  Argument* arguments;
  CallSite* calls;
  std::uint32_t* cursor_of_mark;
  schema::native::Direct* directs;
  /// For all the indices of names, one after another.
  std::uint32_t* name_slots;
};

template <typename T>
std::uint32_t count_of(std::span<const T> table) {
  return static_cast<std::uint32_t>(table.size());
}

Arrays take_arrays(const File& file, Arena& arena) {
  Arrays arrays;
  arena.take(arrays.names, file.names.size());
  arena.take(arrays.graphs, file.graphs.size());
  arena.take(arrays.markables, file.markables.size());
  arena.take(arrays.types, file.types.size());
  arena.take(arrays.members, file.members.size());
  arena.take(arrays.ports, file.ports.size());
  arena.take(arrays.event_fields, file.event_fields.size());
  arena.take(arrays.variable_ports, file.variables.size());
  arena.take(arrays.outputs, file.outputs.size());
  arena.take(arrays.events, file.events.size());
  arena.take(arrays.states, file.states.size());
  arena.take(arrays.tables, file.tables.size());
  arena.take(arrays.multiports, file.multiports.size());
  arena.take(arrays.nodes, file.host_nodes.size());
  arena.take(arrays.places, file.places.size());
  arena.take(arrays.variables, file.variables.size());
  arena.take(arrays.arguments, file.arguments.size());
  arena.take(arrays.calls, file.host_calls.size());
  arena.take(arrays.cursor_of_mark, file.marks.size());
  arena.take(arrays.directs, file.host_nodes.size());
  const std::size_t names = file.variables.size() + file.outputs.size() + file.events.size() +
                            file.states.size() + file.graphs.size() + file.tables.size() +
                            file.markables.size();
  arena.take(arrays.name_slots, 2 * names + named_kind_count);
  return arrays;
}

/// The trigger that a host node fires when it only says that it is done.
std::int32_t default_trigger_of(const gsg_node_info& node) {
  const bool is_latent = node.kind == GSG_NODE_LATENT;
  for (const char* name : {is_latent ? "Done" : "Output", is_latent ? "Output" : "Done"}) {
    const std::uint32_t found = gsg_find_name(node.own.triggers, name);
    if (found != none) {
      return static_cast<std::int32_t>(found);
    }
  }
  return node.own.triggers.count > 0 ? 0 : schema::answer_ended;
}

bool try_to_make_plain(CallSite& site) {
  site.zeroed.fill(spare_word);
  std::size_t words = 0;
  for (const Argument& output : site.arguments.outputs) {
    if (output.present != 0) {
      return false;
    }
    for (std::uint32_t at = 0; site.type->kind <= GSG_NODE_QUERY && at < output.type->size;
         at += 4) {
      if (words == site.zeroed.size()) {
        return false;
      }
      site.zeroed[words++] = output.value + at;
    }
  }
  return site.type->kind != GSG_NODE_LATENT && site.type->multiport_count == 0;
}

class ProgramBuilder {
 public:
  ProgramBuilder(gsg_program& program, const Arrays& arrays)
      : program_(program), file_(program.file), arrays_(arrays) {}

  void build() {
    program_.types = arrays_.types;
    program_.places = arrays_.places;
    program_.variables = arrays_.variables;
    program_.arguments = arrays_.arguments;
    program_.calls = arrays_.calls;
    program_.cursor_of_mark = arrays_.cursor_of_mark;
    program_.directs = arrays_.directs;
    convert(file_.names, arrays_.names);
    convert(file_.graphs, arrays_.graphs);
    convert(file_.markables, arrays_.markables);
    convert(file_.types, arrays_.types);
    convert(file_.places, arrays_.places);
    convert(file_.members, arrays_.members);
    convert(file_.ports, arrays_.ports);
    convert(file_.event_fields, arrays_.event_fields);
    convert(file_.outputs, arrays_.outputs);
    convert(file_.events, arrays_.events);
    convert(file_.states, arrays_.states);
    convert(file_.tables, arrays_.tables);
    convert(file_.multiports, arrays_.multiports);
    convert(file_.host_nodes, arrays_.nodes);
    convert(file_.arguments, arrays_.arguments);
    convert(file_.host_calls, arrays_.calls);
    add_variables();
    add_cursors();
    add_info();
    add_name_indices();
  }

 private:
  template <typename From, typename To>
  void convert(std::span<const From> table, To* array) const {
    for (const From& element : table) {
      *array++ = converted(element);
    }
  }

  const char* text(std::uint32_t offset) const { return program_.text(offset); }
  gsg_names names(const fb::Range& range) const {
    return {arrays_.names + range.first(), range.count()};
  }
  gsg_ports ports(const fb::Range& range) const {
    return {arrays_.ports + range.first(), range.count()};
  }
  std::uint32_t offset_of(std::uint32_t place) const {
    return place == none ? 0 : file_.places[place].offset();
  }

  const char* converted(std::uint32_t name) const { return text(name); }
  const char* converted(const fb::Graph& graph) const { return text(graph.name()); }
  const char* converted(const fb::Markable& markable) const { return text(markable.name()); }

  gsg_type converted(const fb::Type& type) const {
    const gsg_kind kind = kind_of(type);
    gsg_type made{.kind = kind,
                  .wide = has_components(kind) && type.wide() != 0,
                  .size = kind == GSG_BYTES ? type.capacity() : type.size(),
                  .capacity = type.capacity(),
                  .item = has_items(kind) ? &arrays_.types[type.item()] : nullptr,
                  .name = text(type.name()),
                  .values = names(type.values())};
    if (kind == GSG_STRUCT) {
      const fb::Struct& described = file_.structs[type.item()];
      made.fields = arrays_.members + described.members().first();
      made.field_count = described.members().count();
      made.defaults = file_.constants.data() + described.initial();
    }
    return made;
  }

  Place converted(const fb::Place& place) const {
    const gsg_type& type = arrays_.types[place.type()];
    const bool holds_words = type.item != nullptr && type.item->size == sizeof(std::uint32_t);
    const bool holds_pairs = type.item != nullptr && takes_any_bits(type.item->kind) &&
                             type.item->size == sizeof(std::uint64_t);
    return {&type, place.offset(), holds_words ? type.capacity : 0, holds_pairs ? type.capacity : 0,
            type.size};
  }

  gsg_field converted(const fb::Member& member) const {
    return {text(member.name()), &arrays_.types[member.type()], member.offset(),
            names(member.was())};
  }

  gsg_port converted(const fb::Port& port) const {
    return {text(port.name()), &arrays_.types[port.type()], port.optional() != 0};
  }

  gsg_port converted(const fb::Field& field) const {
    return {text(field.key()), &arrays_.types[field.type()], false};
  }

  gsg_port converted(const fb::Output& output) const {
    return {text(output.name()), &arrays_.types[file_.fields[output.field()].type()],
            output.present() != none};
  }

  gsg_event_info converted(const fb::Event& event) const {
    return {text(event.name()),
            {arrays_.event_fields + event.fields().first(), event.fields().count()}};
  }

  gsg_state_info converted(const fb::State& state) const {
    return {text(state.path()), state.parent(), state.is_layer() != 0, state.is_leaf() != 0};
  }

  gsg_table_info converted(const fb::Table& table) const {
    return {text(table.name()), names(table.rows()), ports(table.columns())};
  }

  gsg_port_set converted(const fb::PortSet& set) const {
    return {text(set.name()), ports(set.inputs()), ports(set.outputs()), names(set.triggers())};
  }

  gsg_node_info converted(const fb::HostNode& node) const {
    return {.own = converted(node.own()),
            .kind = static_cast<gsg_node_kind>(node.kind()),
            .multiports = arrays_.multiports + node.multiports().first(),
            .multiport_count = node.multiports().count(),
            .pins = names(node.pins()),
            .state_bytes = node.state_bytes()};
  }

  Argument converted(const fb::Argument& argument) const {
    const gsg_type& type = arrays_.types[file_.places[argument.value()].type()];
    const std::uint32_t value = offset_of(argument.value());
    const bool is_plain = argument.present() == none && (value & schema::constant_place) == 0;
    return {value, offset_of(argument.present()), is_plain ? type.kind : GSG_BYTES, &type};
  }

  CallSite converted(const fb::HostCall& call) const {
    const gsg_node_info& type = arrays_.nodes[call.host_node()];
    CallSite site{.arguments = arguments_of(program_, call.arguments(), type.own),
                  .type = &type,
                  .described = &call,
                  .default_trigger = default_trigger_of(type),
                  .request = offset_of(call.request()),
                  .answer = offset_of(call.answer()),
                  .ticket = offset_of(call.ticket()),
                  .state = offset_of(call.state())};
    site.is_plain = try_to_make_plain(site);
    return site;
  }

  void add_variables() {
    for (std::size_t i = 0; i < file_.variables.size(); ++i) {
      const fb::Field& field = file_.fields[file_.variables[i].field()];
      arrays_.variable_ports[i] = converted(field);
      arrays_.variables[i] = {field.offset(), arrays_.types[field.type()].kind,
                              slice(file_.dirty_bits, file_.variables[i].dirties())};
    }
  }

  void add_cursors() {
    std::fill_n(arrays_.cursor_of_mark, file_.marks.size(), none);
    for (std::uint32_t i = 0; i < file_.cursors.size(); ++i) {
      const fb::Range& marks = file_.cursors[i].marks();
      std::fill_n(arrays_.cursor_of_mark + marks.first(), marks.count(), i);
      program_.is_container |= file_.cursors[i].kind() == fb::CursorKind::Graph;
    }
  }

  void add_info() {
    const fb::Layout& layout = file_.layout;
    const std::uint32_t stack_end = layout.operand_bytes() + layout.call_depth() * 4;
    const std::size_t snapshot_bytes = sizeof program_.layout_hash + layout.lasting_bytes();
    const auto queue_bytes = static_cast<std::size_t>(
        schema::queue_bytes(layout.queue_capacity(), layout.payload_bytes()));
    program_.info = {
        .system = text(file_.system),
        .topology = static_cast<gsg_topology>(file_.topology),
        .instance_bytes = static_cast<std::size_t>(schema::round_up(stack_end, GSG_ALIGNMENT)),
        .snapshot_bytes = snapshot_bytes,
        .variables = {arrays_.variable_ports, count_of(file_.variables)},
        .outputs = {arrays_.outputs, count_of(file_.outputs)},
        .graphs = {arrays_.graphs, count_of(file_.graphs)},
        .markables = {arrays_.markables, count_of(file_.markables)},
        .events = arrays_.events,
        .states = arrays_.states,
        .tables = arrays_.tables,
        .nodes = arrays_.nodes,
        .event_count = count_of(file_.events),
        .state_count = count_of(file_.states),
        .table_count = count_of(file_.tables),
        .node_count = count_of(file_.host_nodes) - count_of(file_.world_nodes),
        .private_variable_count = file_.private_variables,
        .needs_world = !file_.world_nodes.empty() || file_.world_layout.mirror_state() != 0,
        .most_snapshot_bytes = snapshot_bytes + (layout.queue() != 0 ? queue_bytes : 0)};
  }

  template <typename Named>
  void index_names(NamedKind kind, const Named* elements, std::uint32_t count) {
    program_.name_indices[kind] = {elements, sizeof(Named), count};
  }

  void add_name_indices() {
    const gsg_program_info& info = program_.info;
    index_names(named_variables, info.variables.at, info.variables.count);
    index_names(named_outputs, info.outputs.at, info.outputs.count);
    index_names(named_events, info.events, info.event_count);
    index_names(named_states, info.states, info.state_count);
    index_names(named_graphs, info.graphs.at, info.graphs.count);
    index_names(named_tables, info.tables, info.table_count);
    index_names(named_markables, info.markables.at, info.markables.count);
    std::uint32_t* slots = arrays_.name_slots;
    for (NameIndex& index : program_.name_indices) {
      index.slots = slots;
      index.fill();
      slots += index.slot_count();
    }
  }

  gsg_program& program_;
  const File& file_;
  const Arrays& arrays_;
};

}  // namespace

std::uint64_t program_bytes(const File& file) {
  Arena arena;
  take_arrays(file, arena);
  return arena.used;
}

gsg_program* build_program(const File& file, void* memory) {
  auto* program = new (memory) gsg_program{.file = file};
  Arena arena{.memory = static_cast<std::uint8_t*>(memory)};
  const Arrays arrays = take_arrays(file, arena);
  ProgramBuilder(*program, arrays).build();
  program->layout_hash = hash_layout(*program);
  return program;
}

}  // namespace gsg::vm
