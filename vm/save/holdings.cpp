#include "vm/save/holdings.hpp"

#include <string_view>

#include "schema/format/keys.hpp"
#include "vm/run/host_call.hpp"

namespace gsg::vm::save {
namespace {

struct KeyEnding {
  std::string_view ending;
  fb::Role role;
};

constexpr KeyEnding field_endings[] = {
    {".once", fb::Role::Once},
    {".fired", fb::Role::Once},
    {".ready", fb::Role::Memory},
    {".IsOpen", fb::Role::Memory},
    {".next", fb::Role::Memory},
    {".state", fb::Role::Memory},
    {"#buffered", fb::Role::Memory},
    {schema::loop_list_suffix, fb::Role::Loop},
    {schema::loop_end_suffix, fb::Role::Loop},
};

}  // namespace

fb::Role role_of_key(Table table, const char* key) {
  const std::string_view text = key;
  if (table == Table::Marks) {
    const bool is_link = text.ends_with("#awaited") || text.ends_with("#steps");
    return is_link ? fb::Role::Link : fb::Role::Plain;
  }
  if (table != Table::Fields) {
    return text.ends_with(schema::loop_end_suffix) ? fb::Role::Loop : fb::Role::Plain;
  }
  for (const KeyEnding& known : field_endings) {
    if (text.ends_with(known.ending)) {
      return known.role;
    }
  }
  // What belongs to a node or an event has that owner's key, and then one of these signs.
  const std::size_t last_name = text.find_last_of("/:") + 1;
  const bool has_owner = text.find_first_of(".#", last_name) != std::string_view::npos;
  return has_owner ? fb::Role::Cache : fb::Role::Variable;
}

Holdings::Holdings(const gsg_program& of) : program(of), file(of.file), firsts_{} {
  std::uint32_t* first = firsts_;
  for (const std::size_t size :
       {file.fields.size(), file.mark_fields.size(), file.event_fields.size(), file.marks.size(),
        file.events.size(), file.states.size()}) {
    first[1] = first[0] + static_cast<std::uint32_t>(size);
    ++first;
  }
}

Table Holdings::table_of(std::uint32_t number) const {
  int table = 0;
  while (number >= firsts_[table + 1]) {
    ++table;
  }
  return static_cast<Table>(table);
}

const fb::Field& Holdings::field(std::uint32_t number) const {
  const Table table = table_of(number);
  if (table == Table::Fields) {
    return file.fields[number];
  }
  return (table == Table::MarkFields ? file.mark_fields : file.event_fields)[number - first(table)];
}

const fb::Mark& Holdings::mark(std::uint32_t number) const {
  return file.marks[number - first(Table::Marks)];
}

const fb::Event& Holdings::event(std::uint32_t number) const {
  return file.events[number - first(Table::Events)];
}

const gsg_type& Holdings::type(std::uint32_t field_number) const {
  return program.types[field(field_number).type()];
}

const fb::Cursor* Holdings::cursor_of(std::uint32_t mark_number) const {
  const std::uint32_t cursor = program.cursor_of_mark[mark_number - first(Table::Marks)];
  return cursor == none ? nullptr : &file.cursors[cursor];
}

std::uint32_t Holdings::number_of(const fb::Mark& mark) const {
  return first(Table::Marks) + static_cast<std::uint32_t>(&mark - file.marks.data());
}

fb::Range Holdings::fields_of(std::uint32_t number) const {
  const bool is_mark = is_in(Table::Marks, number);
  const fb::Range& fields = is_mark ? mark(number).fields() : event(number).fields();
  return {first(is_mark ? Table::MarkFields : Table::EventFields) + fields.first(), fields.count()};
}

std::uint32_t Holdings::outer_mark(std::uint32_t mark_number) const {
  const fb::Cursor* cursor = cursor_of(mark_number);
  if (cursor == nullptr || cursor->kind() != fb::CursorKind::Active) {
    const std::uint32_t parent = mark(mark_number).parent();
    return parent == none ? none : first(Table::Marks) + parent;
  }
  const fb::State& state = file.states[cursor->state()];
  if (state.cursor() == none || state.value() - 1 >= file.cursors[state.cursor()].marks().count()) {
    return none;
  }
  return first(Table::Marks) + file.cursors[state.cursor()].marks().first() + state.value() - 1;
}

const char* Holdings::host_type(std::uint32_t mark_number) const {
  const CallSite* site = waiting_site(program, &mark(mark_number));
  return site != nullptr ? site->type->own.name : "";
}

std::uint32_t Holdings::key_of(std::uint32_t number) const {
  switch (table_of(number)) {
    case Table::Marks:
      return mark(number).key();
    case Table::Events:
      return event(number).name();
    case Table::States:
      return file.states[number - first(Table::States)].path();
    default:
      return field(number).key();
  }
}

Identity Holdings::identity(std::uint32_t number) const {
  const char* key = program.text(key_of(number));
  if (!file.owners.empty()) {
    const fb::Owner& owner = file.owners[number];
    return {key, program.text(owner.name()), program.text(owner.part()), owner.element(),
            owner.role()};
  }
  const bool names_node = is_in(Table::Marks, number) && mark(number).node() != 0;
  return {key, names_node ? program.text(mark(number).node()) : key, "", none,
          role_of_key(table_of(number), key)};
}

const char* Holdings::earlier_key(std::uint32_t number) const {
  if (number < first(Table::Marks)) {
    return program.text(field(number).was());
  }
  return is_in(Table::Marks, number) ? program.text(mark(number).was()) : "";
}

std::uint32_t Holdings::detail(std::uint32_t number) const {
  return file.owners.empty() ? none : file.owners[number].detail();
}

}  // namespace gsg::vm::save
