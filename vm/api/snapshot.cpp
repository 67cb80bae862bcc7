// A snapshot is the program's layout hash and then the lasting memory. The event queue follows if a
// fault has left events in it.

#include "vm/run/events.hpp"

using namespace gsg;
using namespace gsg::vm;

namespace {

constexpr std::size_t snapshot_prefix_bytes = sizeof(gsg_program::layout_hash);
/// No instance in a snapshot is busy, so this value of that byte can say that the queue follows.
constexpr std::uint8_t queue_follows = 0x80;

bool is_resting_header(const std::uint8_t* memory) {
  const bool is_faulted = memory[header::status] == GSG_INSTANCE_FAULTED;
  return memory[header::status] <= GSG_INSTANCE_FAULTED &&
         (memory[header::busy] & ~queue_follows) == busy_not &&
         pending_fault(memory) <= Fault::Misfit &&
         is_faulted == (pending_fault(memory) != Fault::None);
}

}  // namespace

gsg_status gsg_snapshot(const gsg_instance* instance, void* buffer, size_t size) {
  const gsg_program& program = *instance->program;
  const gsg_program_info& info = program.info;
  if (is_busy(*instance)) {
    return GSG_ERROR_BUSY;
  }
  if (size < info.snapshot_bytes) {
    return GSG_ERROR_CAPACITY;
  }
  auto* bytes = static_cast<std::uint8_t*>(buffer);
  store(bytes, program.layout_hash);
  std::memcpy(bytes + snapshot_prefix_bytes, instance->memory, program.file.layout.lasting_bytes());
  if (!has_leftover_events(*instance)) {
    return GSG_OK;
  }
  if (size < info.most_snapshot_bytes) {
    return GSG_ERROR_CAPACITY;
  }
  bytes[snapshot_prefix_bytes + header::busy] = queue_follows;
  std::memcpy(bytes + info.snapshot_bytes, memory_of(*instance) + program.file.layout.queue(),
              info.most_snapshot_bytes - info.snapshot_bytes);
  return GSG_OK;
}

gsg_status gsg_restore(const gsg_instance* instance, const void* snapshot, size_t size) {
  const gsg_program& program = *instance->program;
  const gsg_program_info& info = program.info;
  if (is_busy(*instance)) {
    return GSG_ERROR_BUSY;
  }
  if (size >= snapshot_prefix_bytes && load<std::uint64_t>(snapshot) != program.layout_hash) {
    return GSG_ERROR_INCOMPATIBLE;
  }
  const auto* bytes = static_cast<const std::uint8_t*>(snapshot);
  if (size < info.snapshot_bytes || !is_resting_header(bytes + snapshot_prefix_bytes)) {
    return GSG_ERROR_DAMAGED;
  }
  const bool has_queue = bytes[snapshot_prefix_bytes + header::busy] == queue_follows;
  if (has_queue && size < info.most_snapshot_bytes) {
    return GSG_ERROR_DAMAGED;
  }
  const fb::Layout& layout = program.file.layout;
  std::uint8_t* memory = memory_of(*instance);
  std::memcpy(memory, bytes + snapshot_prefix_bytes, layout.lasting_bytes());
  memory[header::busy] = busy_not;
  store_if_present(*instance, layout.queue(), std::uint64_t{0});
  if (has_queue) {
    std::memcpy(memory + layout.queue(), bytes + info.snapshot_bytes,
                info.most_snapshot_bytes - info.snapshot_bytes);
  }
  return GSG_OK;
}
