#include "schema/format/outline.hpp"
#include "vm/run/events.hpp"
#include "vm/run/interpreter.hpp"

using namespace gsg;
using namespace gsg::vm;

gsg_status gsg_init(gsg_instance* instance, const gsg_program* program, void* memory, size_t size,
                    uint64_t seed) {
  if (program->info.needs_world) {
    return GSG_ERROR_NEEDS_WORLD;
  }
  if (reinterpret_cast<std::uintptr_t>(memory) % GSG_ALIGNMENT != 0) {
    return GSG_ERROR_ALIGNMENT;
  }
  if (memory == nullptr || size < program->info.instance_bytes) {
    return GSG_ERROR_CAPACITY;
  }
  *instance = {program, memory, nullptr};
  make_new(*instance);
  store_if_present(*instance, program->file.layout.random(), seed);
  return GSG_OK;
}

gsg_status gsg_reset(const gsg_instance* instance, uint64_t seed) {
  if (is_busy(*instance)) {
    return GSG_ERROR_BUSY;
  }
  const fb::Layout& layout = instance->program->file.layout;
  const auto tickets = load_or_zero<std::uint32_t>(*instance, layout.tickets());
  make_new(*instance);
  store_if_present(*instance, layout.random(), seed);
  store_if_present(*instance, layout.tickets(), tickets);
  return GSG_OK;
}

gsg_status gsg_start(const gsg_instance* instance, uint32_t graph) {
  const gsg_program& program = *instance->program;
  std::uint8_t& status = memory_of(*instance)[header::status];
  if (is_busy(*instance) || status == GSG_INSTANCE_FAULTED) {
    return why_not_run(*instance);
  }
  if (graph >= program.file.graphs.size()) {
    return GSG_ERROR_INDEX;
  }
  if (status == GSG_INSTANCE_RUNNING && !program.is_container) {
    return GSG_ERROR_STARTED;
  }
  if (std::uint8_t& upkeep = memory_of(*instance)[header::upkeep]; upkeep != 0) [[unlikely]] {
    if (status != GSG_INSTANCE_RUNNING) {
      upkeep = schema::upkeep_after_load | schema::upkeep_before_start;
    }
    status = GSG_INSTANCE_RUNNING;
    if (!do_upkeep(*instance) && status == GSG_INSTANCE_FAULTED) {
      return GSG_ERROR_FAULT;
    }
  }
  status = GSG_INSTANCE_RUNNING;
  return run_entry(*instance, program.file.graphs[graph].entry());
}

gsg_status gsg_stop(const gsg_instance* instance) {
  if (!get_ready(*instance)) {
    return why_not_run(*instance);
  }
  const std::uint32_t entry = instance->program->file.entries.stop();
  if (entry == none) {
    const StandardFloatScope floats;
    finish(*instance, floats.game_mode());
  }
  return run_entry(*instance, entry);
}

gsg_status gsg_evaluate(const gsg_instance* instance) {
  if (!get_ready(*instance)) {
    return why_not_run(*instance);
  }
  return run_entry(*instance, instance->program->file.entries.evaluate());
}

gsg_status gsg_mark_dirty(const gsg_instance* instance, uint32_t markable) {
  const std::span<const fb::Markable> markables = instance->program->file.markables;
  if (markable >= markables.size()) {
    return GSG_ERROR_INDEX;
  }
  if (!get_ready(*instance)) {
    return why_not_run(*instance);
  }
  return run_entry(*instance, markables[markable].entry(), markables[markable].index());
}
