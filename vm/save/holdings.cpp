#include "vm/save/holdings.hpp"

#include <algorithm>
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

bool is_shared_by_lines(const fb::Mark& mark) {
  return mark.node() >= schema::shared_by_lines;
}

/// Only saves read the tables of lines, so loading the program has not verified them. If they make
/// no sense, it is taken to have no lines.
std::uint32_t count_lines(const File& file) {
  std::uint32_t least = 0;
  for (const fb::LineGroup& group : file.line_groups) {
    if (group.first() < least || (least == 0 && group.first() != 0) ||
        group.mark() >= file.marks.size() || !is_shared_by_lines(file.marks[group.mark()]) ||
        file.marks[group.mark()].fields().count() == 0) {
      return 0;
    }
    least = std::max(group.first(), 1U);
  }
  const bool is_whole =
      least != 0 && !file.owners.empty() && file.lines.size() <= file.names.size();
  return is_whole ? static_cast<std::uint32_t>(file.lines.size()) : 0;
}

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

Holdings::Holdings(const gsg_program& of)
    : program(of), file(of.file), line_count_(count_lines(of.file)), firsts_{} {
  std::uint32_t* first = firsts_;
  for (const std::size_t size :
       {file.fields.size(), file.mark_fields.size() + line_count_, file.event_fields.size(),
        file.marks.size() + line_count_, file.events.size(), file.states.size()}) {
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

/// None unless it is a line's mark or field.
std::uint32_t Holdings::line_index(std::uint32_t number) const {
  for (const Table table : {Table::MarkFields, Table::Marks}) {
    if (const std::uint32_t index = number - (end(table) - line_count_); index < line_count_) {
      return index;
    }
  }
  return none;
}

const fb::Line* Holdings::line(std::uint32_t number) const {
  const std::uint32_t index = line_index(number);
  return index != none ? &file.lines[index] : nullptr;
}

std::uint32_t Holdings::shared_mark(std::uint32_t line) const {
  const auto is_later = [&](const fb::LineGroup& group) { return group.first() > line; };
  return std::find_if(file.line_groups.begin(), file.line_groups.end(), is_later)[-1].mark();
}

/// In `file.marks`.
std::uint32_t Holdings::mark_index(std::uint32_t mark_number) const {
  const std::uint32_t line = line_index(mark_number);
  return line != none ? shared_mark(line) : mark_number - first(Table::Marks);
}

const fb::Owner& Holdings::owner(std::uint32_t number) const {
  if (const std::uint32_t line = line_index(number); line != none) {
    number = is_in(Table::Marks, number)
                 ? first(Table::Marks) + shared_mark(line)
                 : first(Table::MarkFields) + file.marks[shared_mark(line)].fields().first();
  }
  return file.owners[number - (number >= end(Table::MarkFields) ? line_count_ : 0) -
                     (number >= end(Table::Marks) ? line_count_ : 0)];
}

const char* Holdings::name_of_line(std::uint32_t line) const {
  std::uint32_t start = file.names[line];
  while (start > 0 && file.strings[start - 1] != 0) {
    --start;
  }
  return program.text(start);
}

const fb::Field& Holdings::field(std::uint32_t number) const {
  if (const std::uint32_t line = line_index(number); line != none) {
    return file.mark_fields[file.marks[shared_mark(line)].fields().first()];
  }
  const Table table = table_of(number);
  if (table == Table::Fields) {
    return file.fields[number];
  }
  return (table == Table::MarkFields ? file.mark_fields : file.event_fields)[number - first(table)];
}

const fb::Mark& Holdings::mark(std::uint32_t number) const {
  return file.marks[mark_index(number)];
}

const fb::Event& Holdings::event(std::uint32_t number) const {
  return file.events[number - first(Table::Events)];
}

const gsg_type& Holdings::type(std::uint32_t field_number) const {
  return program.types[field(field_number).type()];
}

const fb::Cursor* Holdings::cursor_of(std::uint32_t mark_number) const {
  const std::uint32_t cursor = program.cursor_of_mark[mark_index(mark_number)];
  const bool is_hidden = is_shared_by_lines(mark(mark_number)) && line_index(mark_number) == none;
  return cursor == none || is_hidden ? nullptr : &file.cursors[cursor];
}

std::uint32_t Holdings::number_of(const fb::Mark& mark) const {
  return first(Table::Marks) + static_cast<std::uint32_t>(&mark - file.marks.data());
}

std::uint32_t Holdings::number_of(const fb::Mark& mark, const std::uint8_t* memory) const {
  const std::uint32_t line =
      is_shared_by_lines(mark)
          ? load<std::uint32_t>(memory + (mark.node() - schema::shared_by_lines))
          : none;
  return line < line_count_ ? end(Table::Marks) - line_count_ + line : number_of(mark);
}

void Holdings::select(std::uint32_t mark_number, std::uint8_t* memory) const {
  const fb::Cursor& cursor = *cursor_of(mark_number);
  store(memory + cursor.offset(), mark_index(mark_number) - cursor.marks().first() + 1);
  if (const std::uint32_t line = line_index(mark_number); line != none) {
    store(memory + (mark(mark_number).node() - schema::shared_by_lines), line);
  }
}

fb::Range Holdings::fields_of(std::uint32_t number) const {
  if (const std::uint32_t line = line_index(number); line != none) {
    return {end(Table::MarkFields) - line_count_ + line, 1};
  }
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
  if (const std::uint32_t line = line_index(number); line != none) {
    const char* name = name_of_line(line);
    const std::uint32_t element = file.lines[line].element();
    const bool is_mark = is_in(Table::Marks, number);
    return {is_mark ? name : key, name, is_mark ? "" : key,
            element < file.outline.size() ? element : none, owner(number).role()};
  }
  if (!file.owners.empty()) {
    const fb::Owner& own = owner(number);
    return {key, program.text(own.name()), program.text(own.part()), own.element(), own.role()};
  }
  const bool names_node =
      is_in(Table::Marks, number) && mark(number).node() != 0 && !is_shared_by_lines(mark(number));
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
  return file.owners.empty() ? none : owner(number).detail();
}

}  // namespace gsg::vm::save
