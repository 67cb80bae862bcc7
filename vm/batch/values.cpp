// Variables and outputs, as columns in the host's memory.

#include "vm/batch/batch.hpp"
#include "vm/value/value.hpp"

using namespace gsg;
using namespace gsg::vm;
using namespace gsg::vm::batch;

namespace {

/// Equally spaced values, from some lane on.
struct Spaced {
  std::uint8_t* first;
  std::size_t stride;

  std::uint8_t* operator[](std::size_t position) const { return first + position * stride; }
};

template <typename T>
void copy_spaced(Spaced to, Spaced from, std::size_t count) {
  if (to.stride == sizeof(T) && from.stride == sizeof(T)) {
    std::memcpy(to.first, from.first, count * sizeof(T));
    return;
  }
  for (std::size_t i = 0; i < count; ++i) {
    store(to[i], load<T>(from[i]));
  }
}

/// Calls `visit(slots, position, count)` for runs of the slots at `offset` that cover a stretch,
/// where `position` counts from the stretch's start. It goes over the whole column first, up to
/// date or not, and then over the lanes that are in their rows.
template <typename Visit>
void for_each_run(const gsg_batch& batch, const Stretch& stretch, std::uint32_t offset,
                  Visit visit) {
  const Block& block = batch.blocks[stretch.block];
  const Home home = batch.plan.columns.home(offset);
  const std::size_t row_bytes = batch.program->info.instance_bytes;
  const auto rows_from = [&](std::uint32_t lane) {
    return Spaced{batch.row_of(stretch.index_of(lane)) + offset, row_bytes};
  };
  const std::uint32_t count = stretch.end_lane - stretch.first_lane;
  if (home.width == 0 || !block.in_columns.any()) {
    visit(rows_from(stretch.first_lane), 0, count);
    return;
  }
  const Spaced column{Frame{{batch.columns_of(stretch.block)}}[home.column], home.width};
  visit(Spaced{column[stretch.first_lane] + offset % home.width, home.width}, 0, count);
  if (const Mask in_rows = block.used - block.in_columns; in_rows.any()) {
    (in_rows & stretch.lanes()).for_each([&](std::uint32_t lane) {
      visit(rows_from(lane), lane - stretch.first_lane, 1);
    });
  }
}

/// The values of a range of instances, in the host's memory.
struct HostColumn {
  std::uint32_t first;
  std::uint32_t count;
  Spaced values;
};

enum class Direction : std::uint8_t { ToBatch, ToHost };

template <typename T>
void copy_part(const gsg_batch& batch, std::uint32_t offset, HostColumn host, Direction direction) {
  for_each_stretch(host.first, host.count, [&](const Stretch& stretch) {
    const std::size_t start = stretch.index_of(stretch.first_lane) - host.first;
    for_each_run(batch, stretch, offset,
                 [&](Spaced slots, std::size_t position, std::size_t count) {
                   const Spaced values{host.values[start + position], host.values.stride};
                   if (direction == Direction::ToBatch) {
                     copy_spaced<T>(slots, values, count);
                   } else {
                     copy_spaced<T>(values, slots, count);
                   }
                 });
  });
}

/// A value such as a vector is in several columns.
void copy_values(const gsg_batch& batch, std::uint32_t offset, std::uint32_t size, HostColumn host,
                 Direction direction) {
  for (const std::uint32_t end = offset + size; offset < end;) {
    const bool is_wide =
        batch.plan.columns.home(offset).width == 8 && offset % 8 == 0 && end - offset >= 8;
    (is_wide ? copy_part<I64> : copy_part<I32>)(batch, offset, host, direction);
    offset += is_wide ? 8 : 4;
    host.values.first += is_wide ? 8 : 4;
  }
}

void set_bits(Spaced words, std::size_t count, std::uint32_t bits) {
  const auto set_each = [&](std::size_t stride) {
    for (std::size_t i = 0; i < count; ++i) {
      store(words.first + i * stride, load<std::uint32_t>(words.first + i * stride) | bits);
    }
  };
  // With a constant stride, the loop is vectorised.
  if (words.stride == 4) {
    set_each(4);
  } else {
    set_each(words.stride);
  }
}

void mark_dirty(const gsg_batch& batch, const Variable& variable, const HostColumn& host) {
  for (const fb::DirtyBits& bits : variable.dirties) {
    if (bits.offset() >= batch.program->file.layout.lasting_bytes()) {
      continue;
    }
    for_each_stretch(host.first, host.count, [&](const Stretch& stretch) {
      for_each_run(batch, stretch, bits.offset(),
                   [&](Spaced words, std::size_t /*position*/, std::size_t count) {
                     set_bits(words, count, bits.mask());
                   });
    });
  }
}

gsg_status check_column(const gsg_batch& batch, const gsg_type& type, gsg_kind kind,
                        HostColumn& host) {
  if (kind != type.kind || is_sequence(kind) || kind == GSG_BYTES || kind == GSG_STRUCT) {
    return GSG_ERROR_TYPE;
  }
  host.values.stride = host.values.stride == 0 ? type.size : host.values.stride;
  return check_range(batch, host.first, host.count);
}

gsg_status check_each_value(const gsg_batch& batch, const gsg_type& type, const HostColumn& host) {
  if (type.kind != GSG_BOOL && !has_names(type.kind)) {
    return GSG_OK;
  }
  const std::uint32_t limit = type.kind == GSG_BOOL ? 2 : type.values.count;
  for (std::uint32_t i = 0; i < host.count; ++i) {
    if (load<std::uint32_t>(host.values[i]) >= limit &&
        gsg_batch_contains(&batch, host.first + i)) {
      return GSG_ERROR_RANGE;
    }
  }
  return GSG_OK;
}

gsg_status get_field(const gsg_batch& batch, std::uint32_t index, gsg_kind kind, HostColumn host) {
  const fb::Field& field = batch.program->file.fields[index];
  const gsg_type& type = batch.program->types[field.type()];
  const gsg_status status = check_column(batch, type, kind, host);
  if (status == GSG_OK) {
    copy_values(batch, field.offset(), type.size, host, Direction::ToHost);
  }
  return status;
}

void get_presence(const gsg_batch& batch, std::uint32_t field, std::uint32_t first,
                  std::span<bool> present) {
  if (field == none) {
    std::fill(present.begin(), present.end(), true);
    return;
  }
  const std::uint32_t offset = batch.program->file.fields[field].offset();
  for_each_stretch(first, static_cast<std::uint32_t>(present.size()), [&](const Stretch& stretch) {
    const std::size_t start = stretch.index_of(stretch.first_lane) - first;
    for_each_run(batch, stretch, offset,
                 [&](Spaced flags, std::size_t position, std::size_t count) {
                   for (std::size_t i = 0; i < count; ++i) {
                     present[start + position + i] = load_scalar<bool>(flags[i]);
                   }
                 });
  });
}

}  // namespace

gsg_status gsg_batch_set(gsg_batch* batch, uint32_t variable, uint32_t first, uint32_t count,
                         gsg_kind kind, const void* values, size_t stride) {
  const gsg_program& program = *batch->program;
  if (variable >= program.info.variables.count) {
    return GSG_ERROR_INDEX;
  }
  const gsg_type& type = *program.info.variables.at[variable].type;
  HostColumn host{first, count, {static_cast<std::uint8_t*>(const_cast<void*>(values)), stride}};
  gsg_status status = check_column(*batch, type, kind, host);
  if (status == GSG_OK) {
    status = check_each_value(*batch, type, host);
  }
  if (status == GSG_OK) {
    for_each_stretch(first, count, [&](const Stretch& stretch) { wake(*batch, stretch.block); });
    copy_values(*batch, program.variables[variable].offset, type.size, host, Direction::ToBatch);
    mark_dirty(*batch, program.variables[variable], host);
  }
  return status;
}

gsg_status gsg_batch_get(const gsg_batch* batch, uint32_t variable, uint32_t first, uint32_t count,
                         gsg_kind kind, void* values, size_t stride) {
  const File& file = batch->program->file;
  if (variable >= file.variables.size()) {
    return GSG_ERROR_INDEX;
  }
  return get_field(*batch, file.variables[variable].field(), kind,
                   {first, count, {static_cast<std::uint8_t*>(values), stride}});
}

gsg_status gsg_batch_get_output(const gsg_batch* batch, uint32_t output, uint32_t first,
                                uint32_t count, gsg_kind kind, void* values, size_t stride,
                                bool* present) {
  const File& file = batch->program->file;
  if (output >= file.outputs.size()) {
    return GSG_ERROR_INDEX;
  }
  const gsg_status status = get_field(*batch, file.outputs[output].field(), kind,
                                      {first, count, {static_cast<std::uint8_t*>(values), stride}});
  if (status == GSG_OK && present != nullptr) {
    get_presence(*batch, file.outputs[output].present(), first, {present, count});
  }
  return status;
}
