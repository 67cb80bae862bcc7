#pragma once

// A loaded program: the file's tables, read in place, and what loading works out from them. Every
// index and offset in here has been verified, so the rest of the VM uses them unchecked.

#include <array>
#include <bit>
#include <cstdint>
#include <cstdlib>
#include <span>

#include "gsg/gsg.h"
#include "program_generated.h"
#include "schema/format/format.hpp"
#include "schema/math/float_mode.hpp"
#include "schema/native/run.hpp"
#include "vm/name_index.hpp"

static_assert(std::endian::native == std::endian::little, "bytecode is read in place");

/// The vectors of program.fbs, with their fields in the root table and their element types.
#define GSG_TABLES(X)                                 \
  X(code, VT_CODE, fb::Instruction)                   \
  X(jump_targets, VT_JUMP_TARGETS, std::uint32_t)     \
  X(strings, VT_STRINGS, std::uint8_t)                \
  X(names, VT_NAMES, std::uint32_t)                   \
  X(constants, VT_CONSTANTS, std::uint8_t)            \
  X(initial, VT_INITIAL, std::uint8_t)                \
  X(types, VT_TYPES, fb::Type)                        \
  X(places, VT_PLACES, fb::Place)                     \
  X(fields, VT_FIELDS, fb::Field)                     \
  X(variables, VT_VARIABLES, fb::Variable)            \
  X(dirty_bits, VT_DIRTY_BITS, fb::DirtyBits)         \
  X(outputs, VT_OUTPUTS, fb::Output)                  \
  X(markables, VT_MARKABLES, fb::Markable)            \
  X(events, VT_EVENTS, fb::Event)                     \
  X(event_fields, VT_EVENT_FIELDS, fb::Field)         \
  X(graphs, VT_GRAPHS, fb::Graph)                     \
  X(cursors, VT_CURSORS, fb::Cursor)                  \
  X(marks, VT_MARKS, fb::Mark)                        \
  X(mark_fields, VT_MARK_FIELDS, fb::Field)           \
  X(host_waits, VT_HOST_WAITS, fb::HostWait)          \
  X(states, VT_STATES, fb::State)                     \
  X(ports, VT_PORTS, fb::Port)                        \
  X(multiports, VT_MULTIPORTS, fb::PortSet)           \
  X(host_nodes, VT_HOST_NODES, fb::HostNode)          \
  X(arguments, VT_ARGUMENTS, fb::Argument)            \
  X(call_items, VT_CALL_ITEMS, fb::CallItem)          \
  X(host_calls, VT_HOST_CALLS, fb::HostCall)          \
  X(tables, VT_TABLES, fb::Table)                     \
  X(sources, VT_SOURCES, fb::Source)                  \
  X(outline, VT_OUTLINE, fb::Element)                 \
  X(sections, VT_SECTIONS, fb::Section)               \
  X(section_marks, VT_SECTION_MARKS, std::uint32_t)   \
  X(owners, VT_OWNERS, fb::Owner)                     \
  X(earlier_names, VT_EARLIER_NAMES, fb::EarlierName) \
  X(removed, VT_REMOVED, std::uint32_t)               \
  X(structs, VT_STRUCTS, fb::Struct)                  \
  X(members, VT_MEMBERS, fb::Member)                  \
  X(world_nodes, VT_WORLD_NODES, fb::WorldNode)       \
  X(shared, VT_SHARED, fb::Shared)                    \
  X(lines, VT_LINES, fb::Line)                        \
  X(line_groups, VT_LINE_GROUPS, fb::LineGroup)

namespace gsg::vm {

using schema::none;

struct File {
#define GSG_DECLARE_TABLE(name, field, Element) std::span<const Element> name;
  GSG_TABLES(GSG_DECLARE_TABLE)
#undef GSG_DECLARE_TABLE
  fb::Layout layout;
  fb::Entries entries;
  fb::Upkeep upkeep;
  fb::WorldLayout world_layout;
  std::uint64_t outline_digest;
  std::uint32_t topology;
  std::uint32_t system;
  std::uint32_t private_variables;
  bool only_serves_deadlines;
};

template <typename T>
std::span<const T> slice(std::span<const T> table, const fb::Range& range) {
  return {table.data() + range.first(), range.count()};
}

/// A place, with its type looked up.
struct Place {
  const gsg_type* type;
  std::uint32_t offset;
  /// The capacity of a list whose items are single words, which most are; otherwise 0.
  std::uint32_t word_capacity;
  /// The same for items of two words: doubles, handles, instances and most vec2s.
  std::uint32_t pair_capacity;
  /// That of the type.
  std::uint32_t size;
};

/// A variable, with all that setting it needs side by side.
struct Variable {
  std::uint32_t offset;
  gsg_kind kind;
  std::span<const fb::DirtyBits> dirties;
};

/// A host call's input or output. `value` and `present` are places' offsets, and 0 is none.
struct Argument {
  std::uint32_t value;
  std::uint32_t present;
  /// Its kind if it is in the instance and never empty, and otherwise one that no scalar has.
  gsg_kind plain_kind;
  const gsg_type* type;
};

struct Arguments {
  std::span<const Argument> inputs;
  std::span<const Argument> outputs;
};

/// A host call with its binding.
struct CallSite {
  gsg_node_function function;
  void* user;
  Arguments arguments;
  const gsg_node_info* type;
  const fb::HostCall* described;
  /// What the answer GSG_DONE stands for.
  std::int32_t default_trigger;
  /// A plain call needs no preparing but for two words to be zeroed. Most calls are, and the
  /// interpreter makes those itself. A word that is not needed is `spare_word`.
  bool is_plain;
  std::array<std::uint32_t, 2> zeroed;
  /// These are places' offsets, and 0 is none.
  std::uint32_t request;
  std::uint32_t answer;
  std::uint32_t ticket;
  std::uint32_t state;
};

/// Who is shown the host calls whose phase is Describe.
struct WaitVisitor {
  void (*visit)(const gsg_call* call, void* user);
  void* user;
};

}  // namespace gsg::vm

struct gsg_program {
  gsg::schema::native::Runner runner;
  /// What native code is given while the game's floating-point mode is unusual, and while it is
  /// standard. A direct call doesn't change to the game's mode, so only the second has any.
  std::array<gsg::schema::native::Linked, 2> linked;
  gsg::vm::File file;
  /// With the defaults filled in, and without its bindings.
  gsg_host host;
  gsg_program_info info;

  // Each of these is parallel to a table of the file.
  const gsg_type* types;
  const gsg::vm::Place* places;
  const gsg::vm::Variable* variables;
  const gsg::vm::Argument* arguments;
  gsg::vm::CallSite* calls;
  const std::uint32_t* cursor_of_mark;
  /// Only native code fills these in, and only it reads them.
  gsg::schema::native::Direct* directs;

  std::array<gsg::vm::NameIndex, gsg::vm::named_kind_count> name_indices;

  /// Equal for two programs whose lasting memory means the same, as in a translation.
  std::uint64_t layout_hash;
  bool is_container;

  const char* text(std::uint32_t offset) const {
    return reinterpret_cast<const char*>(file.strings.data()) + offset;
  }
};

namespace gsg::vm {

inline gsg_allocator or_malloc(const gsg_allocator& given) {
  if (given.allocate != nullptr) {
    return given;
  }
  return {.allocate = [](void* /*user*/, std::size_t size) { return std::malloc(size); },
          .release = [](void* /*user*/, void* memory) { std::free(memory); }};
}

inline void tell(const gsg_report* report, gsg_note_kind kind, const char* name,
                 const char* detail) {
  if (report != nullptr && report->note != nullptr) {
    report->note(report->user, kind, name, detail);
  }
}

/// The world's node types come after those that the game is shown.
inline bool is_world_call(const gsg_program& program, const CallSite& site) {
  return site.described->host_node() >= program.info.node_count;
}

/// Splits a range of the program's arguments by the ports that it was verified against.
inline Arguments arguments_of(const gsg_program& program, const fb::Range& range,
                              const gsg_port_set& ports) {
  const Argument* first = program.arguments + range.first();
  return {{first, ports.inputs.count}, {first + ports.inputs.count, ports.outputs.count}};
}

}  // namespace gsg::vm
