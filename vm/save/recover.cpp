// Recovering from a fault is loading the instance's own save, which leaves out the steps that the
// fault cut short.

#include "schema/format/outline.hpp"
#include "vm/run/interpreter.hpp"
#include "vm/save/workspace.hpp"

using namespace gsg;
using namespace gsg::vm;

namespace {

/// A save leaves out the instance's copies of its world's shared variables, so a load wipes them.
void exchange_shared(const gsg_instance& instance) {
  if (instance.program->info.needs_world) {
    hook_of(memory_of(instance)).exchange_shared(memory_of(instance));
  }
}

}  // namespace

gsg_status gsg_recover(const gsg_instance* instance) {
  if (is_busy(*instance)) {
    return GSG_ERROR_BUSY;
  }
  if (gsg_get_status(instance) != GSG_INSTANCE_FAULTED) {
    return GSG_OK;
  }
  std::size_t size = 0;
  gsg_save(instance, nullptr, 0, &size);
  save::Workspace workspace(instance->program->host.allocator);
  const std::span<std::uint8_t> saved = workspace.take<std::uint8_t>(size);
  if (gsg_save(instance, saved.data(), saved.size(), &size) != GSG_OK) {
    return GSG_ERROR_MEMORY;
  }
  exchange_shared(*instance);
  if (const gsg_status status = gsg_load_save(instance, saved.data(), size, nullptr);
      status != GSG_OK) {
    return status;
  }
  exchange_shared(*instance);
  // To the graph this is no load, so OnLoad doesn't fire.
  memory_of(*instance)[header::upkeep] &= static_cast<std::uint8_t>(~schema::upkeep_after_load);
  return get_ready(*instance) ? GSG_OK : why_not_run(*instance);
}
