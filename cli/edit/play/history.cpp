#include "cli/edit/play/history.hpp"

#include <algorithm>
#include <utility>

namespace gsg::cli::edit::play {
namespace {

constexpr std::size_t most_history_bytes = std::size_t{64} << 20;
/// Going back replays about this much. A large state is kept less often, or a busy world could only
/// go back for a few seconds.
constexpr std::size_t least_work_between_checkpoints = 2000;
constexpr std::size_t checkpoint_bytes_for_each_work = 8;
constexpr std::size_t moments_between_checkpoints = 200;

/// An estimate, which includes what the page holds.
std::size_t bytes_of(const Moment& moment) {
  constexpr std::size_t bytes_of_line = 300;
  // A build also has its texts, trace points and places.
  constexpr std::size_t bytes_for_each_of_bytecode = 8;
  std::size_t bytes = sizeof(Moment) + (moment.line_count * bytes_of_line);
  if (moment.checkpoint) {
    bytes += moment.checkpoint->simulation.save.bytes.size();
  }
  if (moment.is_reload()) {
    for (const NamedProgram& named : moment.build->programs.all) {
      bytes += named.program->bytecode.size() * bytes_for_each_of_bytecode;
    }
  }
  return bytes;
}

bool can_join(const Moment& earlier, const Moment& later) {
  const auto is_quiet_tick = [](const Moment& moment) {
    return moment.is_quiet && moment.is_tick();
  };
  return is_quiet_tick(earlier) && is_quiet_tick(later) && !later.checkpoint &&
         std::get<TickStep>(earlier.step->action).seconds ==
             std::get<TickStep>(later.step->action).seconds;
}

}  // namespace

std::size_t History::checkpoint_for(std::size_t number) const {
  while (!at(number).checkpoint) {
    --number;
  }
  return number;
}

bool History::is_checkpoint_due_after(std::size_t number) const {
  const std::size_t first = checkpoint_for(number);
  std::size_t work = 0;
  for (std::size_t each = first; each <= number; ++each) {
    work += at(each).work;
  }
  const std::size_t due = std::max(least_work_between_checkpoints,
                                   bytes_of(at(first)) / checkpoint_bytes_for_each_work);
  return work >= due || number - first >= moments_between_checkpoints;
}

void History::add(Moment moment) {
  if (!moments_.empty() && can_join(moments_.back(), moment)) {
    ++std::get<TickStep>(moments_.back().step->action).count;
    moments_.back().work += moment.work;
    return;
  }
  bytes_ += bytes_of(moment);
  moments_.push_back(std::move(moment));
  while ((moments_.size() > most_moments || bytes_ > most_history_bytes) &&
         checkpoint_for(newest()) > oldest_) {
    do {
      bytes_ -= bytes_of(moments_.front());
      moments_.pop_front();
      ++oldest_;
    } while (!moments_.front().checkpoint);
  }
}

void History::forget_after(std::size_t number) {
  while (newest() > number) {
    bytes_ -= bytes_of(moments_.back());
    moments_.pop_back();
  }
}

}  // namespace gsg::cli::edit::play
