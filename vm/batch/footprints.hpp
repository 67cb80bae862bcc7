#pragma once

// A batch without rows has to put an instance together to send it an event. Most events only need a
// few words of it, and change fewer.

#include <cstdint>
#include <span>

#include "vm/batch/slots.hpp"

namespace gsg::vm::batch {

/// A bit for every 4 bytes of lasting memory, of which such a batch has at most 256.
struct Footprint {
  std::uint64_t used;
  /// These are among the used.
  std::uint64_t written;

  bool operator==(const Footprint&) const = default;
};

/// All that sending each event can reach in a running instance that has no upkeep due.
std::span<Footprint> find_footprints(const gsg_program& program, const KernelSet& kernels,
                                     Arena& arena, Arena& workspace);

}  // namespace gsg::vm::batch
