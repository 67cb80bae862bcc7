#include <cassert>
#include <utility>

#include "compiler/emit/tables.hpp"

namespace gsg::compiler::emitting {
namespace {

static_assert(static_cast<int>(ir::CursorKind::Graph) == static_cast<int>(fb::CursorKind::Graph),
              "the IR and the format number their kinds of cursor alike");

class InstanceTableWriter {
 public:
  InstanceTableWriter(const ir::Program& program, const MemoryMap& memory, const Assembly& assembly,
                      Pools& pools)
      : program_(program), memory_(memory), assembly_(assembly), pools_(pools) {}

  InstanceTables run() {
    add_fields(program_.fields, tables_.fields);
    add_variables();
    add_entries();
    add_cursors();
    for (const ir::LineGroup& group : program_.line_groups) {
      tables_.line_groups.emplace_back(index_of(group.mark), group.first);
    }
    for (const ir::StateEntry& state : program_.states) {
      tables_.states.emplace_back(pools_.string(state.path), state.parent, state.is_layer,
                                  state.is_leaf, state.active.cursor, state.active.value);
    }
    return std::move(tables_);
  }

 private:
  fb::Range add_fields(const std::vector<ir::Field>& fields, std::vector<fb::Field>& table) {
    const std::uint32_t first = count_of(table);
    for (const ir::Field& field : fields) {
      // An event's field is in no area.
      const std::uint32_t offset =
          field.address.exists() ? memory_.offset_of(field.address) : field.address.offset;
      const std::uint32_t type =
          field.opaque_bytes > 0 ? pools_.bytes_type(field.opaque_bytes) : pools_.type(field.type);
      table.push_back({pools_.string(field.key), pools_.string(field.was), offset, type});
    }
    return range_since(first, table);
  }

  fb::Range add_dirties(const std::vector<ir::DirtyBits>& dirties) {
    const std::uint32_t first = count_of(tables_.dirty_bits);
    for (const ir::DirtyBits& bits : dirties) {
      tables_.dirty_bits.emplace_back(memory_.offset_of(bits.word), bits.mask);
    }
    return range_since(first, tables_.dirty_bits);
  }

  void add_variables() {
    for (const ir::HostVariable& variable : program_.variables) {
      tables_.variables.emplace_back(variable.field, add_dirties(variable.dirties));
    }
    for (const ir::SharedVariable& shared : program_.shared) {
      const Variable& declared = program_.system.shared[shared.declaration];
      const std::uint32_t initial = pools_.place_count();
      pools_.append_constant_place(declared.type, declared.initial);
      tables_.shared.push_back({pools_.string(declared.name), pools_.names(declared.earlier_names),
                                initial, memory_.offset_of(shared.mirror), shared.is_written,
                                add_dirties(shared.dirties)});
    }
    for (const ir::HostOutput& output : program_.outputs) {
      tables_.outputs.emplace_back(pools_.string(output.name), output.graph, output.field,
                                   output.present);
    }
  }

  std::uint32_t add_defaults(const ir::EventEntry& event) {
    const std::uint32_t first = pools_.place_count();
    for (std::size_t i = 0; i < event.fields.size(); ++i) {
      pools_.append_constant_place(event.fields[i].type, event.defaults[i]);
    }
    return first;
  }

  void add_entries() {
    for (const ir::Markable& markable : program_.markables) {
      tables_.markables.emplace_back(pools_.string(markable.name), assembly_.entry(markable.entry),
                                     markable.index);
    }
    for (const ir::EventEntry& event : program_.events) {
      tables_.events.push_back({pools_.string(event.name),
                                add_fields(event.fields, tables_.event_fields), add_defaults(event),
                                assembly_.entry(event.entry)});
    }
    for (const ir::GraphEntry& graph : program_.graphs) {
      tables_.graphs.emplace_back(pools_.string(graph.name), assembly_.entry(graph.entry));
    }
  }

  void add_cursors() {
    // A mark may name the mark of a later cursor, so all the ranges come first.
    std::uint32_t first = 0;
    for (const ir::Cursor& cursor : program_.cursors) {
      tables_.cursors.emplace_back(static_cast<fb::CursorKind>(cursor.kind),
                                   memory_.offset_of(cursor.address),
                                   fb::Range{first, count_of(cursor.marks)}, cursor.initial,
                                   cursor.state, memory_.offset_of(cursor.entered_at));
      first += count_of(cursor.marks);
    }
    for (const ir::Cursor& cursor : program_.cursors) {
      for (const ir::Mark& mark : cursor.marks) {
        tables_.marks.push_back(
            {pools_.string(mark.key), pools_.string(mark.was), pools_.node(mark.node, mark.line),
             mark.state, add_fields(mark.fields, tables_.mark_fields), mark.timer,
             add_host_wait(mark.host_wait), index_of(mark.parent), mark.needs_parent});
      }
    }
  }

  std::uint32_t index_of(ir::MarkRef mark) const {
    return mark.exists() ? tables_.cursors[mark.cursor].marks().first() + mark.value - 1 : none;
  }

  std::uint32_t add_host_wait(const ir::HostWait& wait) {
    if (wait.call == none) {
      return none;
    }
    const std::uint32_t call = assembly_.host_call_numbers[wait.call];
    assert(call != none && "a host wait's invoke entry makes its call");
    tables_.host_waits.emplace_back(call, assembly_.entry(wait.resume),
                                    assembly_.entry(wait.invoke));
    return count_of(tables_.host_waits) - 1;
  }

  const ir::Program& program_;
  const MemoryMap& memory_;
  const Assembly& assembly_;
  Pools& pools_;
  InstanceTables tables_;
};

}  // namespace

InstanceTables instance_tables(const ir::Program& program, const MemoryMap& memory,
                               const Assembly& assembly, Pools& pools) {
  return InstanceTableWriter(program, memory, assembly, pools).run();
}

}  // namespace gsg::compiler::emitting
