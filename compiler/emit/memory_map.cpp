#include "compiler/emit/memory_map.hpp"

#include <algorithm>
#include <utility>

#include "compiler/emit/share_temporaries.hpp"
#include "schema/format/layout.hpp"

namespace gsg::compiler::emitting {
namespace {

/// Places the areas from `end` on, widest alignment first, after one that fills any gap. Gives the
/// new end.
std::uint64_t pack(const ir::Program& program, std::vector<ir::AreaId> areas, std::uint64_t end,
                   MemoryMap& memory) {
  std::ranges::sort(areas, {},
                    [&](ir::AreaId id) { return std::pair(program.areas[id].alignment != 8, id); });
  if (end % 8 != 0) {
    const auto filler =
        std::ranges::find_if(areas, [&](ir::AreaId id) { return program.areas[id].size == 4; });
    std::rotate(areas.begin(), filler, filler == areas.end() ? filler : filler + 1);
  }
  for (const ir::AreaId id : areas) {
    const ir::Area& area = program.areas[id];
    end = schema::round_up(end, area.alignment);
    memory.offsets[id] = static_cast<std::uint32_t>(end);
    end += schema::round_up(area.size, 4);
  }
  return end;
}

}  // namespace

MemoryMap map_memory(ir::Program& program, const std::vector<ir::BlockId>& order) {
  std::vector<ir::AreaId> homes = share_temporaries(program, order);
  const ir::Layout& layout = program.layout;
  for (const ir::Address used_by_vm :
       {layout.delta, layout.now, layout.argument, layout.queue, layout.inbox, layout.outbox}) {
    if (used_by_vm.exists()) {
      homes[used_by_vm.area] = used_by_vm.area;
    }
  }

  std::vector<ir::AreaId> lasting;
  std::vector<ir::AreaId> scratch;
  for (ir::AreaId id = 0; id < program.areas.size(); ++id) {
    if (program.areas[id].lifetime == ir::Lifetime::Lasting) {
      lasting.push_back(id);
    } else if (program.areas[id].lifetime == ir::Lifetime::Scratch && homes[id] != none) {
      scratch.push_back(id);
    }
  }

  MemoryMap memory{.offsets = std::vector<std::uint32_t>(program.areas.size())};
  memory.lasting_bytes = pack(program, lasting, schema::header_bytes, memory);
  memory.operand_bytes = pack(program, scratch, memory.lasting_bytes, memory);
  for (ir::AreaId id = 0; id < program.areas.size(); ++id) {
    if (homes[id] != none) {
      memory.offsets[id] = memory.offsets[homes[id]];
    }
  }
  return memory;
}

std::vector<std::uint8_t> initial_memory(const ir::Program& program, const MemoryMap& memory) {
  std::vector<std::uint8_t> bytes(memory.lasting_bytes);
  for (const auto& [id, initial] : program.initial_bytes) {
    if (program.areas[id].lifetime == ir::Lifetime::Lasting) {
      std::ranges::copy(initial, bytes.begin() + memory.offsets[id]);
    }
  }
  return bytes;
}

}  // namespace gsg::compiler::emitting
