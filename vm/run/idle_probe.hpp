#pragma once

#include <array>
#include <cstdint>
#include <utility>

#include "vm/run/handlers.hpp"

namespace gsg::vm {

GSG_INLINE std::array<std::uint32_t, 4> raw_operands(const fb::Instruction* at) {
  return {at->a(), at->b(), at->c(), operand_d(at)};
}

/// Finds out whether a tick with no deadline due would do nothing. It runs the tick with the
/// interpreter's own handlers, and gives up at the first instruction that would change lasting
/// memory or that the rules refuse. `Rules::runs(op)` says which opcodes have no effect, and
/// `permits(machine)` looks at the next instruction's operands. Between them they must refuse every
/// write to lasting memory but that of 32 bits to operand a.
template <typename Rules>
class IdleProbe {
 public:
  /// `call` is only needed if the rules run opcodes that take places.
  IdleProbe(const gsg_instance& instance, Rules rules, std::uint32_t passes,
            gsg_call* call = nullptr)
      : file_(instance.program->file),
        rules_(rules),
        machine_{.code = file_.code.data(),
                 .memory = memory_of(instance),
                 .program = instance.program,
                 .call = call,
                 .passes_left = passes} {}

  bool is_idle() {
    if (file_.entries.tick() == none) {
      return true;
    }
    for (Flow flow = machine_.jump(file_.entries.tick()); flow != Flow::Ended;) {
      if (!step(flow)) {
        return false;
      }
      machine_.at += flow == Flow::Next ? 1 : 0;
    }
    // A fault here is none of the instance's. If it is real, the tick will meet it too.
    return std::exchange(machine_.memory[header::fault], 0) == 0;
  }

 private:
  /// Runs one instruction, and takes back a write that changes lasting memory.
  bool step(Flow& flow) {
    const std::uint32_t a = machine_.at->a();
    const bool lasts = schema::writes_slot(schema::operands_of(op_of(machine_.at))[0]) &&
                       a < file_.layout.lasting_bytes();
    const I32 before = lasts ? load<I32>(machine_.memory + a) : 0;
    if (!rules_.permits(machine_) || !dispatch(flow)) {
      return false;
    }
    if (lasts && load<I32>(machine_.memory + a) != before) {
      store(machine_.memory + a, before);
      return false;
    }
    return true;
  }

  template <Op op>
  GSG_INLINE bool run(Flow& flow) {
    flow = Flow::Next;
    if constexpr (Rules::runs(op)) {
      flow = execute<op>(machine_);
      return true;
    } else if constexpr (op == Op::NextDeadline || op == Op::NextEvent) {
      store(machine_.memory + machine_.at->a(), I32{-1});
      return true;
    } else {
      // A host call that is not the file's own is one of a profile's counters.
      return op == Op::CallHost && machine_.at->a() >= file_.host_calls.size();
    }
  }

  // NOLINTNEXTLINE(readability-function-size): it is one short case for each opcode.
  bool dispatch(Flow& flow) {
    switch (op_of(machine_.at)) {
#define GSG_OP(name, a, b, c, d, meaning) \
  case Op::name:                          \
    return run<Op::name>(flow);
#include "schema/opcodes/opcodes.inc"
    }
    return false;
  }

  const File& file_;
  Rules rules_;
  Machine machine_;
};

}  // namespace gsg::vm
