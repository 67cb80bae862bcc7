#pragma once

// An instance's memory. Only the header is out of the bytecode's reach, so a length, index or link
// that is read from anywhere else is checked before it is used.

#include <cstddef>
#include <cstdint>
#include <cstring>

#include "schema/format/layout.hpp"
#include "schema/math/exact.hpp"
#include "schema/math/float_mode.hpp"
#include "schema/opcodes/scalars.hpp"
#include "vm/program.hpp"

namespace gsg::vm {

using schema::Fault;
using schema::FloatMode;
using schema::GameFloatScope;
using schema::load;
using schema::StandardFloatScope;
using schema::store;

/// The offsets of the header's parts.
namespace header {
/// A gsg_instance_status.
inline constexpr std::size_t status = 0;
/// A Busy.
inline constexpr std::size_t busy = 1;
/// A Fault. It is set while still running when a callback's send overflows the queue.
inline constexpr std::size_t fault = 2;
/// The UpkeepReason bits of what must be done before the next call; 0 if nothing.
inline constexpr std::size_t upkeep = 3;
/// Four bytes that say which instruction faulted, and more: see vm/run/shortfall.hpp.
inline constexpr std::size_t fault_site = 4;
}  // namespace header

/// The fault site means nothing until there is a fault, so a write that is not needed can go there.
inline constexpr std::uint32_t spare_word = header::fault_site;

enum Busy : std::uint8_t { busy_not, busy_running, busy_describing };

static_assert(static_cast<int>(Fault::Misfit) == GSG_FAULT_MISFIT);

GSG_INLINE std::uint8_t* memory_of(const gsg_instance& instance) {
  return static_cast<std::uint8_t*>(instance.memory);
}

GSG_INLINE bool is_busy(const gsg_instance& instance) {
  return memory_of(instance)[header::busy] != busy_not;
}

GSG_INLINE Fault pending_fault(const std::uint8_t* memory) {
  return static_cast<Fault>(memory[header::fault]);
}

/// Where a place's offset leads: into the instance, or among the constants.
GSG_INLINE const std::uint8_t* locate(const gsg_program& program, const std::uint8_t* memory,
                                      std::uint32_t offset) {
  if ((offset & schema::constant_place) != 0) {
    return program.file.constants.data() + (offset & ~schema::constant_place);
  }
  return memory + offset;
}

GSG_INLINE const std::uint8_t* locate(const gsg_instance& instance, std::uint32_t offset) {
  return locate(*instance.program, memory_of(instance), offset);
}

/// The value of a part that a program may lack, which offset 0 stands for.
template <typename T>
GSG_INLINE T load_or_zero(const gsg_instance& instance, std::uint32_t offset) {
  return offset == 0 ? T{} : load<T>(locate(instance, offset));
}

template <typename T>
GSG_INLINE void store_if_present(const gsg_instance& instance, std::uint32_t offset, T value) {
  if (offset != 0) {
    store(memory_of(instance) + offset, value);
  }
}

GSG_INLINE double clock_of(const gsg_instance& instance) {
  return load_or_zero<double>(instance, instance.program->file.layout.clock());
}

GSG_INLINE void set_dirty_bits(std::uint8_t* memory, std::span<const fb::DirtyBits> dirties) {
  for (const fb::DirtyBits& bits : dirties) {
    store(memory + bits.offset(), load<std::uint32_t>(memory + bits.offset()) | bits.mask());
  }
}

/// The mark that a cursor selects, or null.
inline const fb::Mark* selected_mark(const gsg_instance& instance, const fb::Cursor& cursor) {
  const std::uint32_t index = load<std::uint32_t>(memory_of(instance) + cursor.offset()) - 1;
  const std::span<const fb::Mark> marks = slice(instance.program->file.marks, cursor.marks());
  return index < marks.size() ? &marks[index] : nullptr;
}

/// How the core reaches the world module without linking it. A program that has world nodes only
/// runs in a world, which keeps a pointer to one of these just before each instance's memory.
struct WorldHook {
  gsg_answer (*answer)(gsg_call& call);
  /// Takes what the instance has assigned to shared variables, and fills in what it lacks.
  void (*exchange_shared)(std::uint8_t* memory);
};

inline const WorldHook& hook_of(const std::uint8_t* memory) {
  return *load<const WorldHook*>(memory - sizeof(WorldHook*));
}

/// Gives the instance the memory of a new one, with a seed of zero.
inline void make_new(const gsg_instance& instance) {
  const std::span<const std::uint8_t> initial = instance.program->file.initial;
  std::memset(instance.memory, 0, instance.program->info.instance_bytes);
  std::memcpy(memory_of(instance) + schema::header_bytes, initial.data() + schema::header_bytes,
              initial.size() - schema::header_bytes);
}

/// The name that the `node` of a mark or a host call stands for just now.
const char* name_of_node(const gsg_instance& instance, std::uint32_t node);

}  // namespace gsg::vm
