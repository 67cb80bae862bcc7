#include <map>
#include <utility>

#include "compiler/emit/tables.hpp"

namespace gsg::compiler::emitting {
namespace {

static_assert(static_cast<int>(NodeTypeKind::State) == static_cast<int>(fb::HostKind::State),
              "the model and the format number their kinds of host node alike");
static_assert(static_cast<int>(WorldRole::Read) - 1 == static_cast<int>(fb::WorldRole::Read),
              "the model and the format have the world's roles in one order");

class HostTableWriter {
 public:
  HostTableWriter(const ir::Program& program, const MemoryMap& memory, Pools& pools)
      : program_(program), memory_(memory), pools_(pools) {}

  HostTables run(const std::vector<std::uint32_t>& calls_made, bool all_nodes) {
    for (std::uint32_t i = 0; all_nodes && i < program_.system.node_types.size(); ++i) {
      const NodeType& type = program_.system.node_types[i];
      if (type.kind != NodeTypeKind::Formula && type.world_role == WorldRole::None) {
        host_node_numbers_[i] = none;
      }
    }
    // Calls that the optimiser found unreachable count too, so a host binds the same nodes at
    // every level.
    for (const ir::HostCall& call : program_.host_calls) {
      host_node_numbers_[call.node_type] = none;
    }
    for (auto& [node_type, number] : host_node_numbers_) {
      number = count_of(tables_.host_nodes);
      add_host_node(program_.system.node_types[node_type]);
    }
    for (const std::uint32_t call : calls_made) {
      add_call(program_.host_calls[call]);
    }
    for (std::size_t i = 0; i < program_.tables.size(); ++i) {
      add_table(program_.system.tables[i], program_.tables[i]);
    }
    return std::move(tables_);
  }

 private:
  fb::Range add_ports(const std::vector<Port>& ports) {
    const std::uint32_t first = count_of(tables_.ports);
    for (const Port& port : ports) {
      tables_.ports.push_back({pools_.string(port.name), pools_.type(port.type), port.optional});
    }
    return range_since(first, tables_.ports);
  }

  fb::PortSet add_port_set(const PortSet& set) {
    return {pools_.string(set.name), add_ports(set.inputs), add_ports(set.outputs),
            pools_.names(set.triggers)};
  }

  void add_host_node(const NodeType& type) {
    const std::uint32_t first = count_of(tables_.multiports);
    for (const PortSet& multiport : type.multiports) {
      tables_.multiports.push_back(add_port_set(multiport));
    }
    PortSet own = type.own;
    if (type.has_empty_trigger) {
      own.triggers.pop_back();
    }
    tables_.host_nodes.push_back({static_cast<fb::HostKind>(type.kind), add_port_set(own),
                                  range_since(first, tables_.multiports), pools_.names(type.pins),
                                  type.state_bytes});
    // These were made after all that the system declares, and so come last.
    if (type.world_role != WorldRole::None) {
      tables_.world_nodes.emplace_back(
          static_cast<fb::WorldRole>(static_cast<int>(type.world_role) - 1),
          pools_.string(type.subject));
    }
  }

  fb::Range add_arguments(const std::vector<ir::Argument>& inputs,
                          const std::vector<ir::Argument>& outputs) {
    const std::uint32_t first = count_of(tables_.arguments);
    for (const std::vector<ir::Argument>* arguments : {&inputs, &outputs}) {
      for (const ir::Argument& argument : *arguments) {
        tables_.arguments.push_back(
            {pools_.place(argument.value), pools_.place(argument.present, bool_type)});
      }
    }
    return range_since(first, tables_.arguments);
  }

  fb::Range add_items(const std::vector<ir::CallItem>& items) {
    const std::uint32_t first = count_of(tables_.call_items);
    for (const ir::CallItem& item : items) {
      tables_.call_items.push_back({pools_.string(item.id), item.multiport,
                                    pools_.place(item.offered, bool_type),
                                    add_arguments(item.inputs, item.outputs)});
    }
    return range_since(first, tables_.call_items);
  }

  std::uint32_t state_place(const ir::HostCall& call) {
    if (!call.state.exists()) {
      return none;
    }
    const std::uint32_t size = program_.system.node_types[call.node_type].state_bytes;
    return pools_.place(memory_.offset_of(call.state), pools_.bytes_type(size));
  }

  void add_call(const ir::HostCall& call) {
    tables_.host_calls.push_back({host_node_numbers_[call.node_type],
                                  pools_.node(call.node, call.line),
                                  add_arguments(call.inputs, call.outputs), add_items(call.items),
                                  pools_.place(call.request), pools_.place(call.answer),
                                  pools_.place(call.ticket), state_place(call)});
  }

  void add_table(const TableDefinition& definition, const Table& table) {
    const std::uint32_t first = pools_.place_count();
    for (const std::vector<Constant>& row : table.rows) {
      for (std::size_t column = 0; column < row.size(); ++column) {
        pools_.append_constant_place(definition.columns[column].type, row[column]);
      }
    }
    const fb::Range cells{first, pools_.place_count() - first};
    tables_.tables.push_back({pools_.string(definition.name), pools_.names(definition.row_names),
                              add_ports(definition.columns), cells});
  }

  const ir::Program& program_;
  const MemoryMap& memory_;
  Pools& pools_;
  std::map<std::uint32_t, std::uint32_t> host_node_numbers_;
  HostTables tables_;
};

}  // namespace

HostTables host_tables(const ir::Program& program, const MemoryMap& memory,
                       const Assembly& assembly, bool all_nodes, Pools& pools) {
  return HostTableWriter(program, memory, pools).run(assembly.host_calls, all_nodes);
}

}  // namespace gsg::compiler::emitting
