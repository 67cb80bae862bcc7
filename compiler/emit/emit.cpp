#include "compiler/emit/emit.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <string>

#include "compiler/emit/codes.hpp"
#include "compiler/emit/place_constants.hpp"
#include "compiler/emit/source_map.hpp"
#include "compiler/emit/tables.hpp"
#include "compiler/ir/control_flow.hpp"
#include "compiler/optimise/optimise.hpp"
#include "schema/format/layout.hpp"

namespace gsg::compiler {
namespace emitting {
namespace {

static_assert(static_cast<int>(Topology::StateMachine) ==
                  static_cast<int>(fb::Topology::StateMachine),
              "the model and the format number their topologies alike");

/// Everything that goes into the file, apart from the pools.
struct Contents {
  std::uint32_t system = 0;
  Assembly assembly;
  InstanceTables instance;
  HostTables host;
  OutlineTables saved;
  std::optional<std::vector<fb::Source>> sources;
};

std::uint64_t instance_bytes(const ir::Program& program, const MemoryMap& memory) {
  return memory.operand_bytes + std::uint64_t{program.layout.call_depth} * 4;
}

std::string describe_largest_part(const ir::Program& program) {
  const auto largest = std::ranges::max_element(program.areas, {}, [](const ir::Area& area) {
    return area.lifetime == ir::Lifetime::Constant ? 0 : area.size;
  });
  const auto area = static_cast<ir::AreaId>(largest - program.areas.begin());
  if (area == program.layout.queue.area || area == program.layout.schedule.area) {
    return fmt::format("its waiting events take {}", largest->size);
  }
  for (const ir::Field& field : program.fields) {
    if (field.address.area == area) {
      return fmt::format("'{}' takes {}", field.key, largest->size);
    }
  }
  return fmt::format("its largest value takes {}", largest->size);
}

fb::Layout describe_layout(const ir::Program& program, const MemoryMap& memory) {
  const ir::Layout& layout = program.layout;
  return {static_cast<std::uint32_t>(memory.lasting_bytes),
          static_cast<std::uint32_t>(memory.operand_bytes),
          layout.call_depth,
          memory.offset_of(layout.clock),
          memory.offset_of(layout.delta),
          program.system.wide,
          memory.offset_of(layout.now),
          memory.offset_of(layout.argument),
          memory.offset_of(layout.random),
          memory.offset_of(layout.tickets),
          memory.offset_of(layout.schedule),
          layout.timer_count,
          layout.delayed_capacity,
          memory.offset_of(layout.queue),
          layout.queue_capacity,
          memory.offset_of(layout.inbox),
          memory.offset_of(layout.outbox),
          layout.payload_bytes};
}

/// Each vector is written by a statement of its own, since C++ leaves the order of a call's
/// arguments open and the bytes must not depend on it.
void write_program(flatbuffers::FlatBufferBuilder& out, const ir::Program& program,
                   const MemoryMap& memory, const Pools& pools, const Contents& contents) {
  const auto& [system, assembly, instance, host, saved, source_map] = contents;
  const auto lines = saved.lines.empty() ? 0 : out.CreateVectorOfStructs(saved.lines);
  const auto line_groups =
      saved.lines.empty() ? 0 : out.CreateVectorOfStructs(instance.line_groups);
  const auto shared = instance.shared.empty() ? 0 : out.CreateVectorOfStructs(instance.shared);
  const auto world_nodes =
      host.world_nodes.empty() ? 0 : out.CreateVectorOfStructs(host.world_nodes);
  const auto removed = out.CreateVector(saved.removed);
  const auto earlier_names = out.CreateVectorOfStructs(saved.earlier_names);
  const auto owners = out.CreateVectorOfStructs(saved.owners);
  const auto section_marks = out.CreateVector(saved.section_marks);
  const auto sections = out.CreateVectorOfStructs(saved.sections);
  const auto outline = out.CreateVectorOfStructs(saved.outline);
  const auto sources = source_map ? out.CreateVectorOfStructs(*source_map) : 0;
  const auto tables = out.CreateVectorOfStructs(host.tables);
  const auto host_calls = out.CreateVectorOfStructs(host.host_calls);
  const auto call_items = out.CreateVectorOfStructs(host.call_items);
  const auto arguments = out.CreateVectorOfStructs(host.arguments);
  const auto host_nodes = out.CreateVectorOfStructs(host.host_nodes);
  const auto multiports = out.CreateVectorOfStructs(host.multiports);
  const auto ports = out.CreateVectorOfStructs(host.ports);
  const auto states = out.CreateVectorOfStructs(instance.states);
  const auto host_waits = out.CreateVectorOfStructs(instance.host_waits);
  const auto mark_fields = out.CreateVectorOfStructs(instance.mark_fields);
  const auto marks = out.CreateVectorOfStructs(instance.marks);
  const auto cursors = out.CreateVectorOfStructs(instance.cursors);
  const auto graphs = out.CreateVectorOfStructs(instance.graphs);
  const auto event_fields = out.CreateVectorOfStructs(instance.event_fields);
  const auto events = out.CreateVectorOfStructs(instance.events);
  const auto markables = out.CreateVectorOfStructs(instance.markables);
  const auto outputs = out.CreateVectorOfStructs(instance.outputs);
  const auto dirty_bits = out.CreateVectorOfStructs(instance.dirty_bits);
  const auto variables = out.CreateVectorOfStructs(instance.variables);
  const auto fields = out.CreateVectorOfStructs(instance.fields);
  const auto initial = write_aligned(out, initial_memory(program, memory));
  const Pools::Written pooled = pools.write(out);
  const auto jump_targets = out.CreateVector(assembly.jump_targets);
  // No instruction then straddles two cache lines, if the host aligns the file as well.
  out.ForceVectorAlignment(assembly.code.size(), sizeof(fb::Instruction), sizeof(fb::Instruction));
  const auto code = out.CreateVectorOfStructs(assembly.code);

  const fb::Layout layout = describe_layout(program, memory);
  const fb::Entries entries(assembly.entry(program.tick), assembly.entry(program.evaluate),
                            assembly.entry(program.stop));
  const fb::Upkeep upkeep(assembly.entry(program.upkeep.entry),
                          memory.offset_of(program.upkeep.chores), program.upkeep.chore_words,
                          program.upkeep.follows_every_load);
  const fb::WorldLayout world_layout(memory.offset_of(program.layout.mirror_state),
                                     memory.offset_of(program.layout.self));
  const auto root = fb::CreateProgram(
      out, schema::format_version, static_cast<fb::Topology>(program.system.topology), system,
      &layout, &entries, code, jump_targets, pooled.strings, pooled.names, pooled.constants,
      initial, pooled.types, pooled.places, fields, variables, dirty_bits, outputs, markables,
      events, event_fields, graphs, cursors, marks, mark_fields, host_waits, states, ports,
      multiports, host_nodes, arguments, call_items, host_calls, tables, sources, outline,
      saved.digest, sections, section_marks, owners, earlier_names, removed, &upkeep,
      pooled.structs, pooled.members, program.private_variables, program.only_serves_deadlines,
      world_nodes, shared, program.layout.mirror_state.exists() ? &world_layout : nullptr, lines,
      line_groups);
  fb::FinishProgramBuffer(out, root);
}

std::vector<std::uint8_t> with_checksum(const flatbuffers::FlatBufferBuilder& out) {
  std::vector<std::uint8_t> bytes;
  bytes.reserve(out.GetSize() + schema::checksum_bytes);
  bytes.assign(out.GetBufferPointer(), out.GetBufferPointer() + out.GetSize());
  const std::uint64_t sum = schema::checksum(bytes.data(), out.GetSize());
  for (std::size_t i = 0; i < schema::checksum_bytes; ++i) {
    bytes.push_back(static_cast<std::uint8_t>(sum >> (8 * i)));
  }
  return bytes;
}

}  // namespace
}  // namespace emitting

std::optional<std::vector<std::uint8_t>> emit(ir::Program program, const Sources& sources,
                                              const EmitOptions& options,
                                              Diagnostics& diagnostics) {
  using namespace emitting;
  if (options.optimised) {
    optimise(program);
  }
  const std::vector<ir::BlockId> order = ir::trace_control_flow(program).order;
  place_constants(program, order);
  const MemoryMap memory = map_memory(program, order);
  const Span whole_graph{.file = sources.main_file()};
  if (instance_bytes(program, memory) > schema::max_instance_bytes) {
    diagnostics.report(instance_too_large, whole_graph,
                       fmt::format("an instance would take {} bytes, and the limit is {}; {}, so "
                                   "lower a capacity or a limit, or split the graph",
                                   instance_bytes(program, memory), schema::max_instance_bytes,
                                   describe_largest_part(program)));
    return std::nullopt;
  }

  Pools pools(program, memory);
  Contents contents{pools.string(program.system.id), assemble(program, order, memory, pools)};
  program.blocks = std::vector<ir::Block>();
  contents.instance = instance_tables(program, memory, contents.assembly, pools);
  contents.host = host_tables(program, memory, contents.assembly, options.all_host_nodes, pools);
  contents.saved = outline_tables(program, pools);
  if (!options.strip) {
    contents.sources =
        map_sources(program, contents.assembly, sources, options.numbers_sites, pools);
  }
  if (pools.overflowed()) {
    diagnostics.report(constants_too_large, whole_graph,
                       fmt::format("the constants and tables take more than {} bytes; lower the "
                                   "capacity of their strings and lists",
                                   max_constant_bytes));
    return std::nullopt;
  }
  // A builder that grows copies all that it has, and room that is never used costs only addresses.
  constexpr std::size_t room_per_instruction = 64;
  flatbuffers::FlatBufferBuilder out(room_per_instruction * contents.assembly.code.size());
  write_program(out, program, memory, pools, contents);
  return with_checksum(out);
}

}  // namespace gsg::compiler
