#pragma once

// Which of an instance's slots are held as columns, and the copying between those and a row: an
// instance as the rest of the VM knows it.

#include <cstdint>
#include <span>

#include "vm/batch/paths.hpp"

namespace gsg::vm::batch {

/// Slots whose columns lie side by side, the 8-byte ones first.
struct ColumnGroup {
  std::span<std::uint32_t> wide_offsets;
  std::span<std::uint32_t> narrow_offsets;

  std::uint32_t size() const {
    return static_cast<std::uint32_t>(wide_offsets.size() + narrow_offsets.size());
  }

  std::uint32_t pitches() const { return size() + static_cast<std::uint32_t>(wide_offsets.size()); }

  void copy_to_row(const std::uint8_t* columns, std::uint32_t lane, std::uint8_t* row) const;
  void copy_from_row(std::uint8_t* columns, std::uint32_t lane, const std::uint8_t* row) const;
};

/// Where 4 bytes of an instance are. A `width` of 0 means only in its row.
struct Home {
  ColumnId column;
  std::uint32_t width;
};

/// The first deadline of each lane; see schedules.hpp. All are none without a schedule.
struct DeadlineColumns {
  /// Doubles: the time on its clock from which it is due, or NaN if there is none.
  ColumnId wake = none;
  ColumnId time = none;
  ColumnId tolerance = none;
  /// Its index in the schedule.
  ColumnId timer = none;
};

struct Columns {
  /// If so, only the slots that the plan uses are columns as well. If not, all that lasts is, and
  /// an instance is put together in a worker's row when it is needed whole.
  bool has_rows = true;
  /// If the program relies on its scratch memory between calls, those slots are in here too.
  ColumnGroup lasting;
  ColumnGroup scratch;
  /// For every 4 bytes of an instance; empty if there is no plan.
  std::span<Home> homes;
  DeadlineColumns deadlines;
  /// Holds the result of the latest lead of a test.
  ColumnId lead = none;
  std::size_t block_bytes = 0;
  std::size_t worker_bytes = 0;

  Home home(std::uint32_t offset) const { return homes.empty() ? Home{} : homes[offset / 4]; }
};

Columns choose_columns(const File& file, const Paths& paths, Arena& arena);

}  // namespace gsg::vm::batch
