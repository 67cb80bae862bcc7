#include "vm/instance.hpp"

using namespace gsg;
using namespace gsg::vm;

namespace {

/// A snapshot is the program's layout hash and then the lasting memory.
constexpr std::size_t snapshot_prefix_bytes = sizeof(gsg_program::layout_hash);

bool is_resting_header(const std::uint8_t* memory) {
  const bool is_faulted = memory[header::status] == GSG_INSTANCE_FAULTED;
  return memory[header::status] <= GSG_INSTANCE_FAULTED && memory[header::busy] == busy_not &&
         pending_fault(memory) <= Fault::Misfit &&
         is_faulted == (pending_fault(memory) != Fault::None);
}

}  // namespace

gsg_status gsg_snapshot(const gsg_instance* instance, void* buffer, size_t size) {
  const gsg_program& program = *instance->program;
  if (is_busy(*instance)) {
    return GSG_ERROR_BUSY;
  }
  if (size < program.info.snapshot_bytes) {
    return GSG_ERROR_CAPACITY;
  }
  store(buffer, program.layout_hash);
  std::memcpy(static_cast<std::uint8_t*>(buffer) + snapshot_prefix_bytes, instance->memory,
              program.file.layout.lasting_bytes());
  return GSG_OK;
}

gsg_status gsg_restore(const gsg_instance* instance, const void* snapshot, size_t size) {
  const gsg_program& program = *instance->program;
  if (is_busy(*instance)) {
    return GSG_ERROR_BUSY;
  }
  if (size >= snapshot_prefix_bytes && load<std::uint64_t>(snapshot) != program.layout_hash) {
    return GSG_ERROR_INCOMPATIBLE;
  }
  const auto* bytes = static_cast<const std::uint8_t*>(snapshot);
  if (size < program.info.snapshot_bytes || !is_resting_header(bytes + snapshot_prefix_bytes)) {
    return GSG_ERROR_DAMAGED;
  }
  const fb::Layout& layout = program.file.layout;
  std::memcpy(instance->memory, bytes + snapshot_prefix_bytes, layout.lasting_bytes());
  // A fault may have left events in the queue.
  store_if_present(*instance, layout.queue(), std::uint64_t{0});
  return GSG_OK;
}
