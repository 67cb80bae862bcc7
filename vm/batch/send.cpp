// Sending events, which run one instance at a time.

#include "vm/batch/batch.hpp"
#include "vm/run/events.hpp"

using namespace gsg;
using namespace gsg::vm;
using namespace gsg::vm::batch;

namespace {

struct Message {
  std::uint32_t event;
  const gsg_value* fields;
  std::size_t count;
  /// The sender holds a StandardFloatScope.
  FloatMode game_mode;

  GSG_INLINE gsg_status send_to(const gsg_instance& instance) const {
    return send_among_many(instance, event, {fields, count}, game_mode);
  }
};

/// Calls `visit(in_row, in_column)` with the addresses of each of those words of an instance.
template <typename Visit>
GSG_INLINE void for_each_word(const gsg_batch& batch, std::uint32_t index, std::uint64_t words,
                              Visit visit) {
  const Frame frame{{batch.columns_of(index / block_lanes)}};
  const Home* homes = batch.plan.columns.homes.data();
  std::uint8_t* row = batch.workers[0].row;
  for (; words != 0; words &= words - 1) {
    const std::size_t word = std::countr_zero(words);
    const Home home = homes[word];
    visit(row + word * 4,
          frame[home.column] + index % block_lanes * home.width + (word * 4 & (home.width - 1)));
  }
}

/// Puts together only as much of the instance as the event needs.
GSG_NOINLINE gsg_status send_in_columns(gsg_batch& batch, std::uint32_t index,
                                        const Message& message) {
  const Footprint& footprint = batch.plan.footprints[message.event];
  const gsg_instance instance{batch.program, batch.workers[0].row, user_of(batch, index)};
  for_each_word(batch, index, footprint.used, [](std::uint8_t* in_row, std::uint8_t* in_column) {
    std::memcpy(in_row, in_column, 4);
  });
  const gsg_status status = message.send_to(instance);
  for_each_word(batch, index, footprint.written, [](std::uint8_t* in_row, std::uint8_t* in_column) {
    std::memcpy(in_column, in_row, 4);
  });
  note_status(batch.blocks[index / block_lanes], index % block_lanes, instance);
  return status;
}

GSG_NOINLINE gsg_status send_to_whole(gsg_batch& batch, std::uint32_t index,
                                      const Message& message) {
  const gsg_instance instance = lend(batch, batch.workers[0], index);
  const gsg_status status = message.send_to(instance);
  take_back(batch, instance, index);
  return status;
}

/// The instance's block is awake and occupied.
GSG_INLINE gsg_status send(gsg_batch& batch, std::uint32_t index, const Message& message) {
  Block& block = batch.blocks[index / block_lanes];
  if (!block.in_columns.has(index % block_lanes)) {
    const gsg_instance instance{batch.program, batch.row_of(index), user_of(batch, index)};
    const gsg_status status = message.send_to(instance);
    // No event starts an instance, so one that is running afterward was running before.
    if (memory_of(instance)[header::status] != GSG_INSTANCE_RUNNING) [[unlikely]] {
      block.running.remove(index % block_lanes);
    }
    return status;
  }
  // The header's first word is only the status unless upkeep is due.
  const bool has_footprint = message.event < batch.plan.footprints.size() &&
                             word_of(batch, index, header::status) == GSG_INSTANCE_RUNNING;
  return has_footprint ? send_in_columns(batch, index, message)
                       : send_to_whole(batch, index, message);
}

}  // namespace

gsg_status gsg_batch_send(gsg_batch* batch, uint32_t index, uint32_t event, const gsg_value* fields,
                          size_t count) {
  const gsg_batch_message message{index, event, fields, count};
  return gsg_batch_send_each(batch, &message, 1);
}

gsg_status gsg_batch_send_each(gsg_batch* batch, const gsg_batch_message* messages, size_t count) {
  if (is_busy(*batch)) {
    return GSG_ERROR_BUSY;
  }
  const StandardFloatScope floats;
  gsg_status first_error = GSG_OK;
  const auto note = [&](gsg_status status) {
    if (status != GSG_OK && first_error == GSG_OK) [[unlikely]] {
      first_error = status;
    }
  };
  for (const gsg_batch_message *next = messages, *end = messages + count; next != end;) {
    if (!contains(*batch, next->index)) [[unlikely]] {
      note(GSG_ERROR_INDEX);
      ++next;
      continue;
    }
    // Messages tend to come in order of index, so a block is made ready once for several.
    const std::uint32_t block = next->index / block_lanes;
    const Occupation occupation(batch->workers[0], batch->blocks[block]);
    wake(*batch, block);
    const Mask& used = batch->blocks[block].used;
    do {
      note(send(*batch, next->index,
                {next->event, next->fields, next->field_count, floats.game_mode()}));
    } while (++next != end && next->index / block_lanes == block &&
             used.has(next->index % block_lanes));
  }
  return first_error;
}

gsg_status gsg_batch_send_all(gsg_batch* batch, uint32_t event, const gsg_value* fields,
                              size_t count) {
  if (is_busy(*batch)) {
    return GSG_ERROR_BUSY;
  }
  // An instance that is only a new header has the event checked, and then refuses it.
  const StandardFloatScope floats;
  const Message message{event, fields, count, floats.game_mode()};
  std::uint64_t header = GSG_INSTANCE_NEW;
  const gsg_status status = message.send_to({batch->program, &header, nullptr});
  if (status != GSG_ERROR_NOT_STARTED) {
    return status;
  }
  return run_blocks(*batch, batch->workers[0], 0, batch->end, [&](const Stretch& stretch) {
    wake(*batch, stretch.block);
    bool has_faulted = false;
    const Mask lanes = batch->blocks[stretch.block].running;
    lanes.for_each([&](std::uint32_t lane) {
      has_faulted = send(*batch, stretch.index_of(lane), message) == GSG_ERROR_FAULT || has_faulted;
    });
    return has_faulted;
  });
}
