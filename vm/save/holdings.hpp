#pragma once

// A holding is anything of a program that a save can have a record of. They are numbered in the
// order of `owners` in program.fbs, except that lines count as having marks of their own. Those
// come after the other marks, and the one field that each has comes after the other marks' fields.

#include <cstdint>

#include "vm/instance.hpp"

namespace gsg::vm::save {

/// The table that a holding is in. A timer has a record of its own, which names its mark.
enum class Table : std::uint8_t { Fields, MarkFields, EventFields, Marks, Events, States, Timers };

/// How a holding is known. In a program without an outline it has no owner and only its key counts.
struct Identity {
  const char* key;
  /// What messages call it.
  const char* name;
  const char* part;
  std::uint32_t owner;
  fb::Role role;
};

/// The role that the first release's key implies.
fb::Role role_of_key(Table table, const char* key);

class Holdings {
 public:
  explicit Holdings(const gsg_program& program);

  std::uint32_t count() const { return first(Table::Timers); }
  std::uint32_t first(Table table) const { return firsts_[static_cast<int>(table)]; }
  std::uint32_t end(Table table) const { return firsts_[static_cast<int>(table) + 1]; }
  bool is_in(Table table, std::uint32_t number) const {
    return number >= first(table) && number < end(table);
  }
  Table table_of(std::uint32_t number) const;

  // Each of these takes a number of the right table.
  const fb::Field& field(std::uint32_t number) const;
  const fb::Mark& mark(std::uint32_t number) const;
  const fb::Event& event(std::uint32_t number) const;
  const gsg_type& type(std::uint32_t field_number) const;
  /// Null if the mark belongs to no cursor, or is only there for lines to share.
  const fb::Cursor* cursor_of(std::uint32_t mark_number) const;

  std::uint32_t number_of(const fb::Mark& mark) const;
  /// The same for a mark that an instance has selected, which may stand for one of its lines.
  std::uint32_t number_of(const fb::Mark& mark, const std::uint8_t* memory) const;
  /// Makes the mark's cursor select it.
  void select(std::uint32_t mark_number, std::uint8_t* memory) const;
  /// The line whose mark or field this is, or null.
  const fb::Line* line(std::uint32_t number) const;
  /// The numbers of the fields of a mark or an event.
  fb::Range fields_of(std::uint32_t number) const;
  /// The mark that is waiting for this one, or that of the state or graph around it; or none.
  std::uint32_t outer_mark(std::uint32_t mark_number) const;
  /// The type of the host node that a mark waits on, or "".
  const char* host_type(std::uint32_t mark_number) const;

  Identity identity(std::uint32_t number) const;
  /// Its key before a rename, or "".
  const char* earlier_key(std::uint32_t number) const;
  /// See `Owner::detail` in program.fbs. None in a program without an outline.
  std::uint32_t detail(std::uint32_t number) const;

  const gsg_program& program;
  const File& file;

 private:
  std::uint32_t key_of(std::uint32_t number) const;

  std::uint32_t line_index(std::uint32_t number) const;
  std::uint32_t mark_index(std::uint32_t mark_number) const;
  std::uint32_t shared_mark(std::uint32_t line) const;
  const fb::Owner& owner(std::uint32_t number) const;
  const char* name_of_line(std::uint32_t line) const;

  std::uint32_t line_count_;
  std::uint32_t firsts_[7];
};

}  // namespace gsg::vm::save
