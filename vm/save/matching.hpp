#pragma once

// The rules by which what one program saved finds its place in another. Loading applies them to a
// save, and the compatibility check to everything that a program could save.

#include <cstdint>
#include <cstring>
#include <span>

#include "vm/save/format.hpp"

namespace gsg::vm::save {

// The details of notes. Each reads on from the name of what it is about.
inline constexpr const char* is_gone = "is no longer in the graph";
inline constexpr const char* is_forgotten = "is no longer remembered as history";
inline constexpr const char* does_not_convert = "has a saved value that does not fit its new type";
inline constexpr const char* has_moved = "has moved to another part of the graph";
inline constexpr const char* shares_cursor = "now excludes another saved node or state";
inline constexpr const char* has_no_room =
    "is a delayed event, and the new graph delays none or has a lower 'limits: {delayed}'";

/// Whether a field or mark of the program stands for what was saved under `key`.
template <typename Keyed>
bool answers_to(const gsg_program& program, const Keyed& keyed, const char* key) {
  return std::strcmp(program.text(keyed.key()), key) == 0 ||
         (keyed.was() != 0 && std::strcmp(program.text(keyed.was()), key) == 0);
}

/// Searches a table from just after its last find. An edit leaves most things in order, so looking
/// up all that was saved takes about one pass, and no memory.
template <typename T>
class Finder {
 public:
  explicit Finder(std::span<const T> table) : table_(table) {}

  template <typename Accept>
  const T* find(Accept accept) {
    for (std::size_t steps = 0; steps < table_.size(); ++steps) {
      const T& candidate = table_[next_];
      next_ = next_ + 1 == table_.size() ? 0 : next_ + 1;
      if (accept(candidate)) {
        return &candidate;
      }
    }
    return nullptr;
  }

 private:
  std::span<const T> table_;
  std::size_t next_ = 0;
};

const fb::Field* find_field(const gsg_program& program, Finder<fb::Field>& fields, const char* key);
const fb::Mark* find_mark(const gsg_program& program, Finder<fb::Mark>& marks, std::uint8_t tag,
                          const char* key);

/// Null if the mark belongs to no cursor.
const fb::Cursor* cursor_of(const gsg_program& program, const fb::Mark& mark);

inline std::uint8_t tag_of(const fb::Cursor& cursor) {
  return static_cast<std::uint8_t>(cursor.kind());
}

inline constexpr auto tag_steps = static_cast<std::uint8_t>(fb::CursorKind::Steps);
inline constexpr auto tag_history = static_cast<std::uint8_t>(fb::CursorKind::History);

/// Whether a saved value that does not convert stops the load: a variable's, or a loop's list.
bool must_carry_over(const gsg_program& program, const fb::Field& field);

/// Why a mark can't go on from a save that lacks one of its fields; null if it can.
const char* why_field_is_needed(const gsg_program& program, const fb::Mark& mark,
                                const fb::Field& field);

/// What a save says about a mark, apart from its key and its values.
struct MarkShape {
  /// What people call it: the node's name, the state's path, or else the key.
  const char* name;
  /// The type of the host node that it waits on, or "".
  const char* host_type;
  /// The key of the mark that always waits for it, or "".
  const char* parent;
  bool has_timer;
};

MarkShape shape_of(const gsg_program& program, const fb::Mark& mark);

/// Why the mark can't go on from one of that shape; null if it can.
const char* why_shape_differs(const gsg_program& program, const fb::Mark& mark,
                              const MarkShape& saved);

}  // namespace gsg::vm::save
