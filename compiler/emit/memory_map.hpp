#pragma once

#include <cstdint>
#include <vector>

#include "compiler/ir/program.hpp"

namespace gsg::compiler::emitting {

/// Where each area is in an instance. Offsets only mean something if the instance is within its
/// size limit.
struct MemoryMap {
  /// By area; 0 for a constant, and for scratch memory that nothing uses.
  std::vector<std::uint32_t> offsets;
  std::uint64_t lasting_bytes = 0;
  std::uint64_t operand_bytes = 0;

  /// 0 for an address that doesn't exist.
  std::uint32_t offset_of(ir::Address address) const {
    return address.exists() ? offsets[address.area] + address.offset : 0;
  }
};

/// Lasting memory is laid out from the areas alone, so it is the same however the code changes.
MemoryMap map_memory(ir::Program& program, const std::vector<ir::BlockId>& order);

/// The lasting memory of a new instance.
std::vector<std::uint8_t> initial_memory(const ir::Program& program, const MemoryMap& memory);

}  // namespace gsg::compiler::emitting
