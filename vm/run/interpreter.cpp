#include "vm/run/interpreter.hpp"

#include <utility>

#include "vm/run/handlers.hpp"
#include "vm/run/shortfall.hpp"

namespace gsg::vm {
namespace {

/// Vector math and dataflow graphs are mostly these, and the compiler puts equal opcodes together.
constexpr bool comes_in_runs(Op op) {
  switch (op) {
    case Op::Pass:
    case Op::Move32:
    case Op::AddF32:
    case Op::SubF32:
    case Op::MulF32:
    case Op::MinF32:
    case Op::MaxF32:
    case Op::AddF32K:
    case Op::MulF32K:
    case Op::MulAddF32:
    case Op::MulKAddF32:
    case Op::MulKAddKF32:
    case Op::AddF64:
    case Op::SubF64:
    case Op::MulF64:
    case Op::MulF64K:
      return true;
    default:
      return false;
  }
}

/// A run in which an instruction's operand d is often the result of the one before. That then stays
/// in a register, since a float takes longer to come back from memory than to compute.
template <Op op>
GSG_INLINE void execute_carrying_run(Machine& m) {
  constexpr auto kinds = schema::operands_of(op);
  for (F32 d = decode_operand<kinds[3], 3>(m);;) {
    const Out<F32> a = decode_operand<kinds[0], 0>(m);
    const F32 b = decode_operand<kinds[1], 1>(m);
    handle(Opcode<op>(), m, a, b, decode_operand<kinds[2], 2>(m), d);
    d = load<F32>(a.address);
    if (op_of(++m.at) != op) {
      return;
    }
    if (m.memory + operand_d(m.at) != a.address) [[likely]] {
      d = decode_operand<kinds[3], 3>(m);
    }
  }
}

/// Runs an instruction, or a run of them with no dispatch in between, and steps past it unless it
/// jumps or ends the call.
template <Op op>
GSG_INLINE Flow execute_run(Machine& m) {
  constexpr auto kinds = schema::operands_of(op);
  if constexpr (comes_in_runs(op) && kinds[0] == schema::OperandKind::OutF32 &&
                kinds[2] != schema::OperandKind::None && kinds[3] == schema::OperandKind::InF32) {
    execute_carrying_run<op>(m);
    return Flow::Next;
  }
  do {
    if (const Flow flow = execute<op>(m); flow != Flow::Next) {
      return flow;
    }
    ++m.at;
  } while (comes_in_runs(op) && op_of(m.at) == op);
  // An item's offset is nearly always for reading one of its fields.
  if constexpr (op == Op::ItemOffset) {
    return op_of(m.at) == Op::ReadWord ? execute_run<Op::ReadWord>(m) : Flow::Next;
  }
  return Flow::Next;
}

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are labels.
#ifdef GSG_SWITCH_DISPATCH
#define GSG_LABEL(name) case Op::name
#define GSG_DISPATCH() continue
#else
#define GSG_LABEL(name) name
#define GSG_DISPATCH() goto* table[static_cast<std::size_t>(op_of(m.at))]
#endif

// NOLINTNEXTLINE(readability-function-size): it is one short case for each opcode.
GSG_NOINLINE std::uint32_t interpret(schema::native::Run& run, std::uint32_t site) {
  const gsg_program* program = run.instance->program;
  const fb::Instruction* code = program->file.code.data();
  Machine m{.at = code + site,
            .code = code,
            .memory = run.memory,
            .program = program,
            .call = static_cast<gsg_call*>(&run),
            .passes_left = run.passes_left,
            .depth = run.depth};

  for (;;) {
#ifdef GSG_SWITCH_DISPATCH
    switch (op_of(m.at))
#else
    static const void* const labels[] = {
#define GSG_OP(name, a, b, c, d, meaning) &&name,
#include "schema/opcodes/opcodes.inc"
    };
    // Hiding where the table is makes the compiler keep it in a register.
    const void* const* table = labels;
    asm("" : "+r"(table));
    GSG_DISPATCH();
#endif
    {
      // Going on and jumping dispatch separately, so that the processor predicts each by itself.
#define GSG_OP(name, a, b, c, d, meaning)       \
  GSG_LABEL(name) : {                           \
    const Flow flow = execute_run<Op::name>(m); \
    if (flow == Flow::Next) {                   \
      GSG_DISPATCH();                           \
    }                                           \
    if (flow == Flow::Jumped) {                 \
      GSG_DISPATCH();                           \
    }                                           \
    goto ended;                                 \
  }
#include "schema/opcodes/opcodes.inc"
    }
  }
ended:
  m.call->fault_site = m.site();
  return schema::native::ended;
}
// NOLINTEND(bugprone-macro-parentheses)

std::uint32_t interpret_call(schema::native::Run& run, std::uint32_t entry) {
  schema::set_times(run.memory, time_slots_of(run.instance->program->file.layout), 0);
  return interpret(run, entry);
}

std::uint32_t interpret_tick(schema::native::Run& run) {
  const File& file = run.instance->program->file;
  const std::uint32_t entry = file.entries.tick();
  const Schedule schedule(file.layout, run.memory);
  const bool has_waits_for_tick = file.layout.schedule() != 0 && schedule.has_waits_for_tick();
  schema::set_times(run.memory, time_slots_of(file.layout), run.dt);
  if (has_waits_for_tick) [[unlikely]] {
    begin_tick(run);
  }
  return entry == none ? schema::native::ended : interpret(run, entry);
}

}  // namespace

const schema::native::Runner interpreter{interpret_tick, interpret_call, interpret};

GSG_RARE gsg_status end_unusual_call(gsg_call& call, std::uint32_t next) {
  if (next != schema::native::ended) {
    interpret(call, next & ~schema::native::not_an_entry);
  }
  call.memory[header::busy] = busy_not;
  if (pending_fault(call.memory) == Fault::None) {
    return GSG_OK;
  }
  call.memory[header::status] = GSG_INSTANCE_FAULTED;
  note_fault_site(call.memory, call.fault_site);
  return GSG_ERROR_FAULT;
}

gsg_status run_entry(const gsg_instance& instance, std::uint32_t entry, std::uint32_t argument,
                     const WaitVisitor* visitor) {
  if (entry == none) {
    return GSG_OK;
  }
  const StandardFloatScope floats;
  store_if_present(instance, instance.program->file.layout.argument(), argument);
  return run_call(instance, entry, floats.game_mode(), visitor);
}

bool do_upkeep(const gsg_instance& instance) {
  std::uint8_t* memory = memory_of(instance);
  if (memory[header::status] == GSG_INSTANCE_RUNNING && !is_busy(instance)) {
    run_entry(instance, instance.program->file.upkeep.entry(),
              std::exchange(memory[header::upkeep], 0));
  }
  return can_run(instance);
}

gsg_status why_not_run(const gsg_instance& instance) {
  if (is_busy(instance)) {
    return GSG_ERROR_BUSY;
  }
  switch (memory_of(instance)[header::status]) {
    case GSG_INSTANCE_NEW:
      return GSG_ERROR_NOT_STARTED;
    case GSG_INSTANCE_FINISHED:
      return GSG_OK;
    default:
      return GSG_ERROR_FAULT;
  }
}

}  // namespace gsg::vm
