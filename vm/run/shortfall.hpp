#pragma once

// What a capacity fault remembers. It must last through a snapshot, and through a batch's lending
// of scratch memory to other instances, without making every instance larger. So it shares the
// header's fault site: that word, divided by the number of instructions, leaves the index of the
// one that faulted, and the quotient holds the shortfall.

#include <cstddef>
#include <cstdint>

#include "vm/value/walker.hpp"

namespace gsg::vm {

/// By how much a value was too long.
struct Shortfall {
  /// In items for a list, and in bytes for a string. It is 0 if a string had a zero byte, which
  /// no list can hold, or if nothing is known.
  std::size_t excess = 0;
  /// The list had room for another string or list, but not for that one.
  bool is_of_item = false;
  /// The number of the output, if the value came from a host node.
  std::uint32_t output = 0;
  /// The excess is the most that the header has room for, and the true one may be higher.
  bool is_cut = false;
};

/// For a value that doesn't fit in the type.
Shortfall shortfall_of(const gsg_type& type, const ValueView& value);

/// Remembers it, and gives Fault::Capacity. A host call also says how many outputs it has, both
/// here and when the shortfall is read back.
Fault note_shortfall(const gsg_instance& instance, Shortfall shortfall, std::uint32_t outputs = 1);
Shortfall noted_shortfall(const gsg_instance& instance, std::uint32_t outputs = 1);

GSG_INLINE void note_fault_site(std::uint8_t* memory, std::uint32_t instruction) {
  const bool has_shortfall = pending_fault(memory) == Fault::Capacity;
  const std::uint32_t noted = has_shortfall ? load<std::uint32_t>(memory + header::fault_site) : 0;
  store(memory + header::fault_site, noted + instruction);
}

/// The index of the instruction at which an instance has faulted.
std::uint32_t fault_site_of(const gsg_instance& instance);

}  // namespace gsg::vm
