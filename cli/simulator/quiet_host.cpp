#include "cli/simulator/quiet_host.hpp"

#include <algorithm>
#include <new>
#include <span>

namespace gsg::cli {
namespace {

bool gives_handles(const gsg_node_info& type) {
  return std::ranges::any_of(std::span(type.own.outputs.at, type.own.outputs.count),
                             [](const gsg_port& port) { return port.type->kind == GSG_HANDLE; });
}

}  // namespace

LoadedProgram QuietHost::load(const Program& program, const LoadOptions& options) {
  const auto answer = [](gsg_call* call, void* /*user*/) {
    return static_cast<QuietHost*>(gsg_call_instance(call)->user)->answer(call);
  };
  const gsg_host host{.fallback = answer, .budget = options.budget};
  gsg_program* loaded = nullptr;
  require_memory(
      gsg_program_load(program.bytecode.data(), program.bytecode.size(), &host, nullptr, &loaded));
  return {loaded, gsg_program_free};
}

gsg_answer QuietHost::answer(gsg_call* call) {
  if (!is_answered(call)) {
    return GSG_DONE;
  }
  const gsg_node_info& type = *gsg_call_type(call);
  const char* node = gsg_call_node(call);
  const auto [known, is_new] = answers_.try_emplace({node, &type});
  // A handle must be a fresh one each time.
  if (is_new || gives_handles(type)) {
    known->second = stubs_.answer_for(node, type);
  }
  return stubs_.give(known->second, call);
}

void require_memory(gsg_status status) {
  if (status != GSG_OK) {
    throw std::bad_alloc();
  }
}

}  // namespace gsg::cli
