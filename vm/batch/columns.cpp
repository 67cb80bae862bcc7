#include "vm/batch/columns.hpp"

namespace gsg::vm::batch {
namespace {

/// Above this, putting an instance together for each event would cost more than the event.
constexpr std::uint32_t most_bytes_without_rows = 256;

/// In a larger plan the lanes may be spread so thin that they are better run one at a time.
constexpr std::size_t most_points_without_rows = 256;

/// Calls `visit(offset)` for each slot of that width, between two offsets.
template <typename Visit>
void for_each_home(const Columns& columns, std::uint32_t first, std::uint32_t end,
                   std::uint32_t width, Visit visit) {
  for (std::uint32_t offset = first; offset < end; offset += 4) {
    if (columns.homes[offset / 4].width == width && offset % width == 0) {
      visit(offset);
    }
  }
}

void want_column(Columns& columns, std::uint32_t offset, std::uint32_t width) {
  for (std::uint32_t part = 0; part < width; part += 4) {
    columns.homes[(offset + part) / 4].width = width;
  }
}

/// Compiled code numbers the readers of a shared expression by adding 1 to a double in scratch
/// memory, and skips an expression whose stamp already has that number. So the count and the stamps
/// must stay together from one call to the next, which a worker's scratch columns would not do.
bool counts_readers(const fb::Layout& layout, const Paths& paths) {
  return std::any_of(paths.points.begin(), paths.points.end(), [&](const Point& point) {
    const auto& operands = point.step.operands;
    return point.way == Way::Write && point.step.op() == Op::AddF64K &&
           operands[0] >= layout.lasting_bytes() && operands[0] == operands[3] &&
           load<double>(&operands[1]) == 1;
  });
}

/// Whether events have code, and the tick wants under a quarter of what lasts. Columns of the rest
/// would only be copied out and back.
bool is_mostly_for_events(const File& file, const Columns& columns) {
  const std::span<const Home> lasting = columns.homes.first(file.layout.lasting_bytes() / 4);
  const std::size_t wanted = std::count_if(lasting.begin(), lasting.end(),
                                           [](const Home& home) { return home.width != 0; });
  return 4 * wanted < lasting.size() &&
         std::any_of(
             file.events.begin(), file.events.end(),
             [](const fb::Event& event) { return event.entry() != none; });
}

/// Numbers the columns that are wanted between two offsets.
ColumnGroup group_columns(Columns& columns, std::uint32_t first, std::uint32_t end, Arena& arena) {
  std::uint32_t position = 0;
  const auto offsets_of_width = [&](std::uint32_t width) {
    std::uint32_t count = 0;
    for_each_home(columns, first, end, width, [&](std::uint32_t /*offset*/) { ++count; });
    const std::span<std::uint32_t> offsets = arena.take<std::uint32_t>(count);
    if (!arena.has_failed()) {
      count = 0;
      for_each_home(columns, first, end, width, [&](std::uint32_t offset) {
        offsets[count++] = offset;
        std::fill_n(columns.homes.begin() + offset / 4, width / 4,
                    Home{column_id(position, first != 0), width});
        position += width / 4;
      });
    }
    return offsets;
  };
  return {offsets_of_width(8), offsets_of_width(4)};
}

void add_deadline_columns(const fb::Layout& layout, Columns& columns) {
  const auto add = [&](std::size_t width) {
    const auto position = static_cast<std::uint32_t>(columns.block_bytes / column_pitch);
    columns.block_bytes += width / 4 * column_pitch;
    return column_id(position, false);
  };
  columns.deadlines = {.wake = add(8), .time = add(8), .tolerance = add(4), .timer = add(4)};
  columns.homes[wake_slot(layout) / 4].column = columns.deadlines.wake;
  columns.homes[timer_slot(layout) / 4].column = columns.deadlines.timer;
}

}  // namespace

void ColumnGroup::copy_to_row(const std::uint8_t* columns, std::uint32_t lane,
                              std::uint8_t* row) const {
  for (const std::uint32_t offset : wide_offsets) {
    std::memcpy(row + offset, columns + std::size_t{lane} * 8, 8);
    columns += 2 * column_pitch;
  }
  for (const std::uint32_t offset : narrow_offsets) {
    std::memcpy(row + offset, columns + std::size_t{lane} * 4, 4);
    columns += column_pitch;
  }
}

void ColumnGroup::copy_from_row(std::uint8_t* columns, std::uint32_t lane,
                                const std::uint8_t* row) const {
  for (const std::uint32_t offset : wide_offsets) {
    std::memcpy(columns + std::size_t{lane} * 8, row + offset, 8);
    columns += 2 * column_pitch;
  }
  for (const std::uint32_t offset : narrow_offsets) {
    std::memcpy(columns + std::size_t{lane} * 4, row + offset, 4);
    columns += column_pitch;
  }
}

Columns choose_columns(const File& file, const Paths& paths, Arena& arena) {
  const fb::Layout& layout = file.layout;
  const std::uint32_t passes = passes_slot(layout);
  const bool keeps_scratch = counts_readers(layout, paths);
  const std::uint32_t lasting = keeps_scratch ? passes : layout.lasting_bytes();
  // A queue needs rows too, since a fault may leave events in it.
  Columns columns{.has_rows = keeps_scratch || paths.has_exits || layout.schedule() != 0 ||
                              layout.queue() != 0 || lasting > most_bytes_without_rows ||
                              paths.points.size() > most_points_without_rows,
                  .homes = arena.take<Home>(timer_slot(layout) / 4 + 1)};
  if (arena.has_failed()) {
    return {};
  }
  if (layout.clock() != 0) {
    want_column(columns, layout.clock(), sizeof(double));
  }
  for (const Point& point : paths.points) {
    for_each_slot(point.step, [&](std::uint32_t offset, std::uint32_t width) {
      want_column(columns, offset, width);
    });
  }
  columns.has_rows = columns.has_rows || is_mostly_for_events(file, columns);
  for (std::uint32_t offset = 0; offset < lasting && !columns.has_rows; offset += 4) {
    if (columns.home(offset).width == 0) {
      want_column(columns, offset, 4);
    }
  }
  columns.lasting = group_columns(columns, 0, lasting, arena);
  columns.scratch = group_columns(columns, lasting, passes, arena);

  columns.block_bytes = columns.lasting.pitches() * column_pitch;
  if (layout.schedule() != 0) {
    add_deadline_columns(layout, columns);
  }
  columns.lead = column_id(columns.scratch.pitches(), true);
  columns.homes[passes / 4].column = column_id(columns.scratch.pitches() + 2, true);
  columns.worker_bytes = (columns.scratch.pitches() + 3) * column_pitch;
  return columns;
}

}  // namespace gsg::vm::batch
