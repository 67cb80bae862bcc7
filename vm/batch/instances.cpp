// The functions of one instance, which lend it to those of gsg.h.

#include "vm/batch/batch.hpp"

using namespace gsg;
using namespace gsg::vm;
using namespace gsg::vm::batch;

namespace {

template <typename Use>
gsg_status with_instance(gsg_batch* batch, std::uint32_t index, Use use) {
  const auto visit = [](const gsg_instance* instance, void* user) -> gsg_status {
    return (*static_cast<Use*>(user))(instance);
  };
  return gsg_batch_visit(batch, index, visit, &use);
}

/// Like with_instance for a use that changes nothing, which leaves the instance in its columns.
template <typename Use>
gsg_status with_copy(const gsg_batch* batch, std::uint32_t index, Use use) {
  if (const gsg_status status = check_instance(*batch, index); status != GSG_OK) {
    return status;
  }
  wake(*batch, index / block_lanes);
  const Columns& columns = batch->plan.columns;
  std::uint8_t* row = columns.has_rows ? batch->row_of(index) : batch->workers[0].row;
  if (batch->blocks[index / block_lanes].in_columns.has(index % block_lanes)) {
    fill_row(*batch, index, row);
  }
  const gsg_instance instance{batch->program, row, nullptr};
  return use(&instance);
}

}  // namespace

gsg_status gsg_batch_add(gsg_batch* batch, uint64_t seed, uint32_t* index) {
  if (is_busy(*batch)) {
    return GSG_ERROR_BUSY;
  }
  if (batch->count == batch->options.capacity) {
    return GSG_ERROR_CAPACITY;
  }
  std::uint32_t added = batch->first_free;
  while (gsg_batch_contains(batch, added)) {
    const std::uint64_t used =
        batch->blocks[added / block_lanes].used.words[added % block_lanes / 64];
    added += std::countr_one(used >> added % 64);
  }
  batch->blocks[added / block_lanes].used.add(added % block_lanes);
  ++batch->count;
  batch->first_free = added + 1;
  batch->end = std::max(batch->end, added + 1);
  if (index != nullptr) {
    *index = added;
  }
  return with_instance(batch, added, [&](auto* instance) { return gsg_reset(instance, seed); });
}

gsg_status gsg_batch_remove(gsg_batch* batch, uint32_t index) {
  if (const gsg_status status = check_instance(*batch, index); status != GSG_OK) {
    return status;
  }
  Block& block = batch->blocks[index / block_lanes];
  block.used.remove(index % block_lanes);
  block.running.remove(index % block_lanes);
  --batch->count;
  batch->first_free = std::min(batch->first_free, index);
  while (batch->end > 0 && !gsg_batch_contains(batch, batch->end - 1)) {
    --batch->end;
  }
  return GSG_OK;
}

bool gsg_batch_contains(const gsg_batch* batch, uint32_t index) {
  return contains(*batch, index);
}

gsg_status gsg_batch_visit(gsg_batch* batch, uint32_t index,
                           gsg_status (*visit)(const gsg_instance* instance, void* user),
                           void* user) {
  if (const gsg_status status = check_instance(*batch, index); status != GSG_OK) {
    return status;
  }
  const Occupation occupation(batch->workers[0], batch->blocks[index / block_lanes]);
  wake(*batch, index / block_lanes);
  const gsg_instance instance = lend(*batch, batch->workers[0], index);
  const gsg_status status = visit(&instance, user);
  batch->blocks[index / block_lanes].needs_upkeep |= memory_of(instance)[header::upkeep] != 0;
  take_back(*batch, instance, index);
  return status;
}

gsg_status gsg_batch_start(gsg_batch* batch, uint32_t index, uint32_t graph) {
  return with_instance(batch, index, [&](auto* instance) { return gsg_start(instance, graph); });
}

gsg_status gsg_batch_stop(gsg_batch* batch, uint32_t index) {
  return with_instance(batch, index, [](auto* instance) { return gsg_stop(instance); });
}

gsg_status gsg_batch_resume(gsg_batch* batch, uint32_t index, gsg_ticket ticket, uint32_t item,
                            uint32_t trigger, const gsg_value* outputs, size_t count) {
  return with_instance(batch, index, [&](auto* instance) {
    return gsg_resume(instance, ticket, item, trigger, outputs, count);
  });
}

gsg_status gsg_batch_snapshot(gsg_batch* batch, uint32_t index, void* buffer, size_t size) {
  return with_copy(batch, index,
                   [&](auto* instance) { return gsg_snapshot(instance, buffer, size); });
}

gsg_status gsg_batch_restore(gsg_batch* batch, uint32_t index, const void* snapshot, size_t size) {
  return with_instance(batch, index,
                       [&](auto* instance) { return gsg_restore(instance, snapshot, size); });
}

gsg_status gsg_batch_get_status(const gsg_batch* batch, uint32_t index,
                                gsg_instance_status* status) {
  if (const gsg_status error = check_instance(*batch, index); error != GSG_OK) {
    return error;
  }
  *status = static_cast<gsg_instance_status>(word_of(*batch, index, header::status) & 0xFF);
  return GSG_OK;
}

gsg_status gsg_batch_get_fault(gsg_batch* batch, uint32_t index, gsg_fault* fault) {
  return with_copy(batch, index, [&](auto* instance) {
    *fault = gsg_get_fault(instance);
    return GSG_OK;
  });
}

gsg_status gsg_batch_in_state(gsg_batch* batch, uint32_t index, uint32_t state, bool* is_active) {
  if (const gsg_status status = check_instance(*batch, index); status != GSG_OK) {
    return status;
  }
  const File& file = batch->program->file;
  if (state >= file.states.size()) {
    return GSG_ERROR_INDEX;
  }
  const fb::State& found = file.states[state];
  if (found.cursor() != none) {
    *is_active = word_of(*batch, index, file.cursors[found.cursor()].offset()) == found.value();
    return GSG_OK;
  }
  return with_copy(batch, index, [&](auto* instance) {
    *is_active = gsg_in_state(instance, state);
    return GSG_OK;
  });
}

gsg_status gsg_batch_hash(gsg_batch* batch, uint32_t index, uint64_t* hash) {
  return with_copy(batch, index, [&](auto* instance) {
    *hash = gsg_hash(instance);
    return GSG_OK;
  });
}
