#pragma once

// A world's instances in order of age, and when each next needs a tick. An instance's rank is its
// place in that order. Ranks have gaps where instances were, and change when those are closed.

#include <bit>
#include <cstdint>
#include <span>

#include "gsg/world.h"
#include "vm/instance.hpp"
#include "vm/save/workspace.hpp"

namespace gsg::vm::world {

struct Slot;

/// Ranks, which it gives in order in a time that hardly depends on how many are left out.
class RankSet {
 public:
  RankSet() = default;
  RankSet(save::Workspace& memory, std::size_t ranks)
      : words_(memory.take<std::uint64_t>(ranks / 64 + 1)),
        used_words_(memory.take<std::uint64_t>(ranks / 64 / 64 + 1)) {}

  bool contains(std::uint32_t rank) const { return (words_[rank / 64] & bit(rank)) != 0; }

  void insert(std::uint32_t rank) {
    words_[rank / 64] |= bit(rank);
    used_words_[rank / 64 / 64] |= bit(rank / 64);
    may_have_any_ = true;
  }

  void erase(std::uint32_t rank) {
    if ((words_[rank / 64] &= ~bit(rank)) == 0) {
      used_words_[rank / 64 / 64] &= ~bit(rank / 64);
    }
  }

  /// The least that is at least `rank`, or none.
  std::uint32_t first_from(std::uint32_t rank) const {
    const std::uint64_t rest = words_[rank / 64] >> rank % 64;
    return rest != 0 ? rank + static_cast<std::uint32_t>(std::countr_zero(rest))
                     : first_in_words_from(rank / 64 + 1);
  }

  /// Removes the least and gives it, or none.
  std::uint32_t take_first() {
    const std::uint32_t rank = may_have_any_ ? first_from(0) : none;
    may_have_any_ = rank != none;
    if (may_have_any_) {
      erase(rank);
    }
    return rank;
  }

  /// False only if it is empty.
  bool may_have_any() const { return may_have_any_; }

 private:
  static std::uint64_t bit(std::uint32_t index) { return std::uint64_t{1} << index % 64; }
  std::uint32_t first_in_words_from(std::uint32_t word) const;

  std::span<std::uint64_t> words_;
  /// A bit for each of those that is not zero.
  std::span<std::uint64_t> used_words_;
  bool may_have_any_ = false;
};

class Roster {
 public:
  struct Entry {
    /// Null in a gap, which keeps its id so that the entries can be searched.
    Slot* slot;
    gsg_id id;
    std::uint32_t program;
  };

  Roster() = default;
  /// It is of no use if `memory` has failed.
  Roster(save::Workspace& memory, std::uint32_t most_instances);

  std::uint32_t count() const { return count_; }
  /// Every rank is below this.
  std::uint32_t end() const { return end_; }
  const Entry& operator[](std::uint32_t rank) const { return entries_[rank]; }
  /// The first rank, perhaps of a gap, whose id is above that one; or `end()`.
  std::uint32_t rank_after(gsg_id id) const;
  /// Counts the times that ranks have changed.
  std::uint32_t renumberings() const { return renumberings_; }

  /// Gives the slot the last rank. It is awake.
  void add(const Entry& entry);
  void remove(std::uint32_t rank);
  /// Empties it, and sets its clock.
  void reset(double clock);

  /// It stays awake until it is put to sleep.
  void wake(std::uint32_t rank) {
    if (!awake.contains(rank)) {
      unfile(rank);
      awake.insert(rank);
    }
  }

  /// The deadline is after the clock, and may be infinite.
  GSG_INLINE void sleep_until(std::uint32_t rank, double deadline) {
    if (awake.contains(rank)) {
      awake.erase(rank);
    } else if (alarms_[first_alarm + rank].deadline == deadline) {
      return;
    } else {
      unfile(rank);
    }
    file(rank, deadline);
  }

  /// Of an instance that is asleep.
  double deadline_of(std::uint32_t rank) const { return alarms_[first_alarm + rank].deadline; }

  /// Wakes those whose deadlines have come.
  void advance_to(double clock);

  /// Calls `visit` with each slot, oldest first. It must not add any.
  template <typename Visit>
  void for_each(Visit visit) const {
    for (std::uint32_t rank = 0; rank < end_; ++rank) {
      if (entries_[rank].slot != nullptr) {
        visit(*entries_[rank].slot);
      }
    }
  }

  RankSet awake;
  /// Those that may have a WaitFinished that can end.
  RankSet alerted;

 private:
  // Sleepers are filed in two wheels of lists, so that neither filing nor waking needs a search.
  // The near one has a list for each step of the next 8 seconds. The far one has a list for each
  // lap of the near one, which is sorted into that when its lap begins.
  static constexpr double steps_per_second = 128;
  static constexpr std::uint32_t wheel_size = 1024;
  static constexpr std::uint32_t first_alarm = 2 * wheel_size;

  /// A link of a circular list. The heads of the lists come first, and then one for each rank.
  struct Alarm {
    double deadline;
    std::uint32_t next;
    std::uint32_t previous;
  };

  static std::uint64_t step_of(double time) {
    constexpr double last_step = 0x1p62;
    const double step = schema::lesser(time * steps_per_second, last_step);
    return static_cast<std::uint64_t>(static_cast<std::int64_t>(step));
  }

  GSG_INLINE void file(std::uint32_t rank, double deadline) {
    const std::uint32_t own = first_alarm + rank;
    if (deadline == schema::infinity<double>) {
      alarms_[own] = {deadline, own, own};
      return;
    }
    const std::uint64_t step = step_of(deadline);
    const auto head = static_cast<std::uint32_t>(step - step_ < wheel_size
                                                     ? step % wheel_size
                                                     : wheel_size + step / wheel_size % wheel_size);
    const std::uint32_t last = alarms_[head].previous;
    alarms_[own] = {deadline, head, last};
    alarms_[last].next = own;
    alarms_[head].previous = own;
  }

  void unfile(std::uint32_t rank) {
    const Alarm& alarm = alarms_[first_alarm + rank];
    alarms_[alarm.previous].next = alarm.next;
    alarms_[alarm.next].previous = alarm.previous;
  }

  void empty_lists();
  void sort_out(std::uint32_t head, double clock);
  void close_gaps();

  Entry* entries_ = nullptr;
  /// That of a rank means nothing while it is awake.
  Alarm* alarms_ = nullptr;
  /// The step that the clock is in.
  std::uint64_t step_ = 0;
  std::uint32_t count_ = 0;
  std::uint32_t end_ = 0;
  std::uint32_t renumberings_ = 0;
};

}  // namespace gsg::vm::world
