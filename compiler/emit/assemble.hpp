#pragma once

#include <cstdint>
#include <vector>

#include "compiler/emit/memory_map.hpp"
#include "compiler/emit/pools.hpp"
#include "compiler/ir/program.hpp"

namespace gsg::compiler::emitting {

struct Assembly {
  std::vector<fb::Instruction> code;
  /// By instruction.
  std::vector<ir::SiteId> sites;
  std::vector<std::uint32_t> jump_targets;
  /// By block: its first instruction.
  std::vector<std::uint32_t> starts;
  /// The IR's host calls that the code makes, in the order that the bytecode numbers them.
  std::vector<std::uint32_t> host_calls;
  /// By the IR's host call: its number in the bytecode.
  std::vector<std::uint32_t> host_call_numbers;

  std::uint32_t entry(ir::BlockId block) const { return block == none ? none : starts[block]; }
};

/// Encodes the blocks in that order, with no jump to one that comes next.
Assembly assemble(const ir::Program& program, const std::vector<ir::BlockId>& order,
                  const MemoryMap& memory, Pools& pools);

}  // namespace gsg::compiler::emitting
