// Runs a program's native code in place of the interpreter. Only native code refers to this, so a
// game that has none doesn't link it.

#include <cstring>
#include <utility>

#include "schema/native/run.hpp"
#include "vm/load/stages.hpp"
#include "vm/run/handlers.hpp"

namespace gsg::vm {
namespace {

namespace native = schema::native;

static_assert(native::fault_offset == header::fault);
static_assert(native::queue_count_offset == queue_count_offset);

template <Op op>
bool step(native::Run& run, std::uint32_t site) {
  auto& call = static_cast<gsg_call&>(run);
  const gsg_program* program = call.instance->program;
  const fb::Instruction* code = program->file.code.data();
  Machine machine{
      .at = code + site, .code = code, .memory = run.memory, .program = program, .call = &call};
  if (execute<op>(machine) == Flow::Ended) [[unlikely]] {
    run.fault_site = site;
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
                                    begin_tick,
                                    {
#define GSG_OP(name, a, b, c, d, meaning) step_for<Op::name>(),
#define GSG_UNARY(...) nullptr,
#define GSG_BINARY(...) nullptr,
#define GSG_BINARY_K(...) nullptr,
#define GSG_K_BINARY(...) nullptr,
#define GSG_CHAIN(...) nullptr,
#include "schema/opcodes/opcodes.inc"
                                    }};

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
  program->runner = reinterpret_cast<gsg::schema::native::GetRunner>(native->code)();
  const std::uint8_t* constants = program->file.constants.data();
  const bool hears_states = host->on_enter != nullptr || host->on_exit != nullptr;
  program->linked = {{{constants, &services, nullptr, hears_states},
                      {constants, &services, program->directs, hears_states}}};
  program->info.is_native = true;
  return bind_directly(*program, *host, report);
}
