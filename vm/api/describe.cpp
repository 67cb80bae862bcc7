#include <cstring>

#include "vm/value/value.hpp"

using namespace gsg::vm;

namespace {

GSG_NOINLINE std::uint32_t find_named(const gsg_program* program, const char* name,
                                      NamedKind kind) {
  return program->name_indices[kind].slot_of(name, std::strlen(name));
}

}  // namespace

const char* gsg_status_text(gsg_status status) {
  switch (status) {
    case GSG_OK:
      return "no error";
    case GSG_ERROR_FAULT:
      return "the instance has faulted";
    case GSG_ERROR_BUSY:
      return "the instance is in the middle of a call";
    case GSG_ERROR_INDEX:
      return "the index is out of range";
    case GSG_ERROR_TYPE:
      return "the value is of the wrong type";
    case GSG_ERROR_RANGE:
      return "the value is out of range";
    case GSG_ERROR_CAPACITY:
      return "there is not enough room";
    case GSG_ERROR_EMPTY:
      return "the value is empty";
    case GSG_ERROR_NOT_STARTED:
      return "the instance has not been started";
    case GSG_ERROR_STARTED:
      return "the instance is already running";
    case GSG_ERROR_TICKET:
      return "nothing waits with that ticket";
    case GSG_ERROR_NOT_OFFERED:
      return "the item is not offered";
    case GSG_ERROR_ALIGNMENT:
      return "the address is not a multiple of 8";
    case GSG_ERROR_MEMORY:
      return "out of memory";
    case GSG_ERROR_FORMAT:
      return "the data is not the expected kind of file";
    case GSG_ERROR_VERSION:
      return "the data is in another version of the format";
    case GSG_ERROR_DAMAGED:
      return "the data is damaged or cut off";
    case GSG_ERROR_UNBOUND:
      return "a host node has no binding";
    case GSG_ERROR_SIGNATURE:
      return "a binding's signature does not match its host node";
    case GSG_ERROR_INCOMPATIBLE:
      return "the saved state does not fit this program";
    case GSG_ERROR_HEADER:
      return "the bytecode does not match the header that the game was built with";
    case GSG_ERROR_FILE:
      return "the file can't be read";
    case GSG_ERROR_NEEDS_WORLD:
      return "the program uses shared variables or other instances, so it only runs in a world";
    case GSG_ERROR_FULL:
      return "the world is full";
    case GSG_ERROR_GONE:
      return "the instance is gone";
    case GSG_ERROR_MISFIT:
      return "a message does not fit its receiver";
    case GSG_ERROR_STORM:
      return "a storm of messages used up the budget";
  }
  return "unknown status";
}

const gsg_program_info* gsg_program_describe(const gsg_program* program) {
  return &program->info;
}

uint32_t gsg_find_port(gsg_ports ports, const char* name) {
  for (std::uint32_t i = 0; i < ports.count; ++i) {
    if (std::strcmp(ports.at[i].name, name) == 0) {
      return i;
    }
  }
  return GSG_NONE;
}

uint32_t gsg_find_name(gsg_names names, const char* name) {
  for (std::uint32_t i = 0; i < names.count; ++i) {
    if (std::strcmp(names.at[i], name) == 0) {
      return i;
    }
  }
  return GSG_NONE;
}

uint32_t gsg_match_event(const gsg_program* program, const char* name) {
  for (std::size_t length = std::strlen(name); length > 0; --length) {
    if (name[length] == 0 || name[length] == '.') {
      const std::uint32_t event = program->name_indices[named_events].slot_of(name, length);
      if (event != GSG_NONE) {
        return event;
      }
    }
  }
  return gsg_find_event(program, "*");
}

uint32_t gsg_find_variable(const gsg_program* program, const char* name) {
  return find_named(program, name, named_variables);
}

uint32_t gsg_find_output(const gsg_program* program, const char* name) {
  return find_named(program, name, named_outputs);
}

uint32_t gsg_find_event(const gsg_program* program, const char* name) {
  return find_named(program, name, named_events);
}

uint32_t gsg_find_state(const gsg_program* program, const char* path) {
  return find_named(program, path, named_states);
}

uint32_t gsg_find_graph(const gsg_program* program, const char* name) {
  return find_named(program, name, named_graphs);
}

uint32_t gsg_find_table(const gsg_program* program, const char* name) {
  return find_named(program, name, named_tables);
}

uint32_t gsg_find_markable(const gsg_program* program, const char* name) {
  return find_named(program, name, named_markables);
}

gsg_status gsg_get_cell(const gsg_program* program, uint32_t table, uint32_t row, uint32_t column,
                        gsg_value* value) {
  const gsg::vm::File& file = program->file;
  if (table >= file.tables.size()) {
    return GSG_ERROR_INDEX;
  }
  const gsg::fb::Table& found = file.tables[table];
  const std::uint32_t columns = found.columns().count();
  if (row >= found.rows().count() || column >= columns) {
    return GSG_ERROR_INDEX;
  }
  const gsg::fb::Place& cell = file.places[found.cells().first() + row * columns + column];
  const std::uint32_t offset = cell.offset() & ~gsg::schema::constant_place;
  *value = gsg::vm::view_constant(program->types[cell.type()], file.constants.data() + offset);
  return GSG_OK;
}
