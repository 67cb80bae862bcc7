#include "vm/world/roster.hpp"

#include <algorithm>

#include "vm/world/world.hpp"

namespace gsg::vm::world {
namespace {

/// Gaps are closed when they outnumber the instances by this much, which spreads the cost thinly.
constexpr std::uint32_t spare_ranks = 1024;

std::size_t most_ranks(std::uint32_t instances) {
  return 2 * std::size_t{instances} + spare_ranks;
}

/// An instance that wakes is about to run, and has usually left the cache while it slept.
void prefetch([[maybe_unused]] const Slot* slot) {
#ifdef __GNUC__
  constexpr std::size_t cache_line = 64;
  for (std::size_t line = 0; line < 3; ++line) {
    __builtin_prefetch(reinterpret_cast<const char*>(slot) + line * cache_line);
  }
#endif
}

void move_rank(RankSet& set, std::uint32_t from, std::uint32_t to) {
  if (set.contains(from)) {
    set.erase(from);
    set.insert(to);
  }
}

}  // namespace

std::uint32_t RankSet::first_in_words_from(std::uint32_t word) const {
  std::uint64_t wanted = ~std::uint64_t{0} << word % 64;
  for (std::size_t group = word / 64; group < used_words_.size(); ++group) {
    if (const std::uint64_t used = used_words_[group] & wanted; used != 0) {
      const std::size_t found = group * 64 + static_cast<std::size_t>(std::countr_zero(used));
      return static_cast<std::uint32_t>(found * 64) +
             static_cast<std::uint32_t>(std::countr_zero(words_[found]));
    }
    wanted = ~std::uint64_t{0};
  }
  return none;
}

Roster::Roster(save::Workspace& memory, std::uint32_t most_instances)
    : awake(memory, most_ranks(most_instances)),
      alerted(memory, most_ranks(most_instances)),
      entries_(memory.reserve<Entry>(most_ranks(most_instances))),
      alarms_(memory.reserve<Alarm>(first_alarm + most_ranks(most_instances))) {
  if (!memory.has_failed()) {
    empty_lists();
  }
}

std::uint32_t Roster::rank_after(gsg_id id) const {
  const auto is_no_younger = [id](const Entry& entry) { return entry.id <= id; };
  return static_cast<std::uint32_t>(std::partition_point(entries_, entries_ + end_, is_no_younger) -
                                    entries_);
}

void Roster::add(const Entry& entry) {
  if (end_ >= most_ranks(count_)) {
    close_gaps();
  }
  entries_[end_] = entry;
  entry.slot->rank = end_;
  awake.insert(end_++);
  ++count_;
}

void Roster::remove(std::uint32_t rank) {
  wake(rank);
  awake.erase(rank);
  alerted.erase(rank);
  entries_[rank].slot = nullptr;
  --count_;
}

void Roster::reset(double clock) {
  for (std::uint32_t rank = 0; rank < end_; ++rank) {
    awake.erase(rank);
    alerted.erase(rank);
  }
  empty_lists();
  step_ = step_of(clock);
  count_ = 0;
  end_ = 0;
}

void Roster::advance_to(double clock) {
  const std::uint64_t earlier = step_;
  step_ = step_of(clock);
  const std::uint64_t laps = step_ / wheel_size - earlier / wheel_size;
  for (std::uint64_t lap = 1; lap <= std::min<std::uint64_t>(laps, wheel_size); ++lap) {
    sort_out(wheel_size + static_cast<std::uint32_t>((earlier / wheel_size + lap) % wheel_size),
             clock);
  }
  // The list of the step in which the last tick ended has those that were not yet due then.
  for (std::uint64_t step = earlier; step <= step_ && step - earlier < wheel_size; ++step) {
    sort_out(static_cast<std::uint32_t>(step % wheel_size), clock);
  }
}

void Roster::empty_lists() {
  for (std::uint32_t head = 0; head < first_alarm; ++head) {
    alarms_[head] = {0, head, head};
  }
}

/// Empties a list, and wakes each sleeper or files it anew.
void Roster::sort_out(std::uint32_t head, double clock) {
  std::uint32_t next = alarms_[head].next;
  alarms_[head] = {0, head, head};
  while (next != head) {
    const Alarm alarm = alarms_[next];
    const std::uint32_t rank = next - first_alarm;
    if (alarm.deadline <= clock) {
      awake.insert(rank);
      prefetch(entries_[rank].slot);
    } else {
      file(rank, alarm.deadline);
    }
    next = alarm.next;
  }
}

void Roster::close_gaps() {
  empty_lists();
  std::uint32_t kept = 0;
  for (std::uint32_t rank = 0; rank < end_; ++rank) {
    if (entries_[rank].slot == nullptr) {
      continue;
    }
    if (!awake.contains(rank)) {
      file(kept, deadline_of(rank));
    }
    move_rank(awake, rank, kept);
    move_rank(alerted, rank, kept);
    entries_[kept] = entries_[rank];
    entries_[kept].slot->rank = kept;
    ++kept;
  }
  end_ = kept;
  ++renumberings_;
}

}  // namespace gsg::vm::world
