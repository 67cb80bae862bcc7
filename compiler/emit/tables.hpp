#pragma once

// The vectors of program.fbs that describe a program to the host. Within a braced list, the pools
// are asked in the order written, which keeps the bytes the same under every C++ compiler.

#include <vector>

#include "compiler/emit/assemble.hpp"
#include "compiler/emit/memory_map.hpp"
#include "compiler/emit/pools.hpp"

namespace gsg::compiler::emitting {

/// What an instance holds, and what a host can do to it.
struct InstanceTables {
  std::vector<fb::Field> fields;
  std::vector<fb::Variable> variables;
  std::vector<fb::Shared> shared;
  std::vector<fb::DirtyBits> dirty_bits;
  std::vector<fb::Output> outputs;
  std::vector<fb::Markable> markables;
  std::vector<fb::Event> events;
  std::vector<fb::Field> event_fields;
  std::vector<fb::Graph> graphs;
  std::vector<fb::Cursor> cursors;
  std::vector<fb::Mark> marks;
  std::vector<fb::Field> mark_fields;
  std::vector<fb::HostWait> host_waits;
  std::vector<fb::State> states;
  std::vector<fb::LineGroup> line_groups;
};

InstanceTables instance_tables(const ir::Program& program, const MemoryMap& memory,
                               const Assembly& assembly, Pools& pools);

/// What lets a save find its place in an edited version of the program.
struct OutlineTables {
  std::vector<fb::Element> outline;
  std::uint64_t digest = 0;
  std::vector<fb::Section> sections;
  std::vector<std::uint32_t> section_marks;
  std::vector<fb::Owner> owners;
  std::vector<fb::EarlierName> earlier_names;
  std::vector<std::uint32_t> removed;
  std::vector<fb::Line> lines;
};

OutlineTables outline_tables(const ir::Program& program, Pools& pools);

/// What the program asks of the host, and the data that it offers.
struct HostTables {
  std::vector<fb::Port> ports;
  std::vector<fb::PortSet> multiports;
  std::vector<fb::HostNode> host_nodes;
  std::vector<fb::WorldNode> world_nodes;
  std::vector<fb::Argument> arguments;
  std::vector<fb::CallItem> call_items;
  std::vector<fb::HostCall> host_calls;
  std::vector<fb::Table> tables;
};

HostTables host_tables(const ir::Program& program, const MemoryMap& memory,
                       const Assembly& assembly, bool all_nodes, Pools& pools);

}  // namespace gsg::compiler::emitting
