// Runs a program's native code in place of the interpreter. Only native code refers to this, so a
// game that has none doesn't link it.

#include <cstring>
#include <utility>

#include "schema/native/run.hpp"
#include "vm/load/stages.hpp"
#include "vm/run/handlers.hpp"
#include "vm/run/shortfall.hpp"

namespace gsg::vm {
namespace {

namespace native = schema::native;

static_assert(native::fault_offset == header::fault);
static_assert(native::queue_count_offset == queue_count_offset);

struct NativeCall : native::Run {
  gsg_call call;
};

template <Op op>
bool step(native::Run& run, std::uint32_t site) {
  gsg_call& call = static_cast<NativeCall&>(run).call;
  const gsg_program* program = call.instance->program;
  const fb::Instruction* code = program->file.code.data();
  Machine machine{
      .at = code + site, .code = code, .memory = run.memory, .program = program, .call = &call};
  if (execute<op>(machine) == Flow::Ended) [[unlikely]] {
    run.site = site;
    return false;
  }
  return true;
}

/// Native code does its own jumping, and the arithmetic of the table's families.
template <Op op>
constexpr native::Step step_for() {
  if constexpr (schema::may_jump(op) || op == Op::Return || op == Op::Pass) {
    return nullptr;
  } else {
    return step<op>;
  }
}

template <typename T>
T apply_function(std::uint32_t function, T x) {
  return schema::apply(static_cast<schema::MathFunction>(function), x);
}

template <Op op, typename T>
T apply_formula(T x, T y) {
  return Formula<op>::of(x, y);
}

constexpr native::Services services{apply_function<F32>,
                                    apply_function<F64>,
                                    apply_formula<Op::PowF32>,
                                    apply_formula<Op::PowF64>,
                                    apply_formula<Op::Atan2F32>,
                                    apply_formula<Op::Atan2F64>,
                                    {
#define GSG_OP(name, a, b, c, d, meaning) step_for<Op::name>(),
#define GSG_UNARY(...) nullptr,
#define GSG_BINARY(...) nullptr,
#define GSG_BINARY_K(...) nullptr,
#define GSG_K_BINARY(...) nullptr,
#define GSG_CHAIN(...) nullptr,
#include "schema/opcodes/opcodes.inc"
                                    }};

gsg_status run_native(const gsg_instance& instance, std::uint32_t entry, double dt,
                      FloatMode game_mode, const WaitVisitor* visitor, Progress progress) {
  const gsg_program& program = *instance.program;
  std::uint8_t* memory = memory_of(instance);
  NativeCall run;
  run.memory = memory;
  run.constants = program.file.constants.data();
  run.services = &services;
  // A direct call doesn't change to the game's floating-point mode.
  run.directs = game_mode.is_standard() ? program.directs : nullptr;
  run.instance = &instance;
  run.passes_left = program.host.budget - progress.passes;
  run.depth = progress.depth;
  run.hears_states = program.host.on_enter != nullptr || program.host.on_exit != nullptr;
  run.call = {.instance = &instance,
              .memory = memory,
              .dt = dt,
              .game_mode = game_mode,
              .visitor = visitor};
  memory[header::busy] = visitor == nullptr ? busy_running : busy_describing;
  const std::uint32_t next = program.native_code(run, entry);
  if (next != native::ended) [[unlikely]] {
    return interpret(instance, next & ~native::not_an_entry, dt, game_mode, visitor,
                     {program.host.budget - run.passes_left, run.depth});
  }
  return end_call(memory, run.site);
}

const gsg_direct_binding* direct_binding_for(const gsg_host& host, const char* name) {
  for (const gsg_direct_binding& binding :
       std::span(host.direct_bindings, host.direct_binding_count)) {
    if (std::strcmp(binding.name, name) == 0) {
      return &binding;
    }
  }
  return nullptr;
}

gsg_status bind_directly(gsg_program& program, const gsg_host& host, const gsg_report* report) {
  gsg_status status = GSG_OK;
  for (std::uint32_t index = 0; index < program.info.node_count; ++index) {
    const gsg_node_info& node = program.info.nodes[index];
    const gsg_direct_binding* binding = direct_binding_for(host, node.own.name);
    program.directs[index] = {};
    if (binding == nullptr) {
      continue;
    }
    if (check_signature(binding->signature != nullptr ? binding->signature : "", node, report)) {
      program.directs[index] = {.function = binding->function, .user = binding->user};
    } else {
      status = GSG_ERROR_SIGNATURE;
    }
  }
  for (const CallSite& site : std::span(program.calls, program.file.host_calls.size())) {
    program.directs[site.described->host_node()].answer = site.default_trigger;
  }
  return status;
}

}  // namespace
}  // namespace gsg::vm

gsg_status gsg_native_attach(gsg_program* program, const gsg_native* native, const gsg_host* host,
                             const gsg_report* report) {
  using namespace gsg::vm;
  if (native->version != gsg::schema::native::version) {
    return GSG_OK;
  }
  program->run_code = run_native;
  program->native_code = reinterpret_cast<gsg::schema::native::Code>(native->code);
  program->info.is_native = true;
  return bind_directly(*program, *host, report);
}
