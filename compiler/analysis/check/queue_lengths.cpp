#include "compiler/analysis/check/queue_lengths.hpp"

#include <algorithm>
#include <cmath>

#include "compiler/analysis/check/activities.hpp"
#include "compiler/base/limits.hpp"
#include "schema/format/layout.hpp"

namespace gsg::compiler::checking {
namespace {

enum class QueueKind : std::uint8_t { Events, Delayed };

/// How an activity fills a queue. A *break* is a wait during which the queue empties, so only the
/// events between two breaks need room at the same time.
struct Burst {
  /// The most that it adds before its first break, after its last, and between any two.
  std::uint64_t head = 0;
  std::uint64_t tail = 0;
  std::uint64_t peak = 0;
  /// The most that it adds if it gets through without a break; nothing if it can't.
  std::optional<std::uint64_t> through = 0;
  /// The least time that getting through takes, and the longest delay of an event that it sends.
  double seconds = 0;
  double longest_delay = 0;
};

Burst unbroken_burst(std::uint64_t count) {
  return {count, count, count, count};
}

std::uint64_t capped_sum(std::uint64_t left, std::uint64_t right) {
  return std::min(left + right, countless);
}

Burst one_after_another(const Burst& first, const Burst& second) {
  return {
      .head = std::max(first.head, first.through ? capped_sum(*first.through, second.head) : 0),
      .tail = std::max(second.tail, second.through ? capped_sum(first.tail, *second.through) : 0),
      .peak = std::max({first.peak, second.peak, capped_sum(first.tail, second.head)}),
      .through = first.through && second.through
                     ? std::optional(capped_sum(*first.through, *second.through))
                     : std::nullopt,
      .seconds = first.seconds + second.seconds,
      .longest_delay = std::max(first.longest_delay, second.longest_delay)};
}

Burst one_or_the_other(const Burst& one, const Burst& other) {
  return {.head = std::max(one.head, other.head),
          .tail = std::max(one.tail, other.tail),
          .peak = std::max(one.peak, other.peak),
          .through = std::max(one.through, other.through),
          .seconds = one.through >= other.through ? one.seconds : other.seconds,
          .longest_delay = std::max(one.longest_delay, other.longest_delay)};
}

Burst repeated_burst(Burst body, std::optional<std::uint64_t> known_passes) {
  std::uint64_t passes = known_passes.value_or(1);
  // If each pass takes time, the delayed events of early passes are gone before the later ones.
  if (body.through && body.seconds > 0) {
    const double overlapping = std::floor(body.longest_delay / body.seconds) + 1;
    passes = static_cast<std::uint64_t>(
        std::min(overlapping, static_cast<double>(known_passes.value_or(countless))));
  }
  // A loop may make billions of passes, so they are added up by doubling.
  Burst whole;
  for (; passes > 0; passes /= 2) {
    if (passes % 2 == 1) {
      whole = one_after_another(whole, body);
    }
    body = one_after_another(body, body);
  }
  return whole;
}

class BurstMeter {
 public:
  BurstMeter(const Activities& activities, QueueKind queue)
      : activities_(&activities), queue_(queue), bursts_(activities.all.size()) {
    for (const Activity& activity : activities.all) {
      if (activity.kind == ActivityKind::Delay && queue == QueueKind::Delayed) {
        longest_delay_ = std::max(longest_delay_, activity.seconds.value_or(0));
      }
    }
  }

  /// The highest peak of any activity that is not above `affordable`.
  std::uint32_t highest_peak(std::uint64_t affordable) {
    std::uint64_t highest = 0;
    for (const ActivityId id : activities_->parts_first) {
      bursts_[id] = measure(activities_->all[id]);
      if (bursts_[id].peak <= affordable) {
        highest = std::max(highest, bursts_[id].peak);
      }
    }
    return static_cast<std::uint32_t>(highest);
  }

  /// What an activity adds before its first break. `highest_peak` must have measured it.
  std::uint64_t head_of(ActivityId activity) const { return bursts_[activity].head; }

 private:
  /// A part that closes a cycle has not been measured yet, and so counts as adding nothing.
  Burst measure(const Activity& activity) const {
    if (activity.kind == ActivityKind::Wait) {
      const bool is_short = activity.seconds && std::max(*activity.seconds, 0.0) < longest_delay_;
      return is_short ? Burst{.seconds = std::max(*activity.seconds, 0.0)}
                      : Burst{.through = std::nullopt};
    }
    if (activity.parts.empty()) {
      return {};
    }
    Burst burst = bursts_[activity.parts.front()];
    switch (activity.kind) {
      case ActivityKind::Loop:
        return repeated_burst(burst, activity.passes);
      case ActivityKind::Aside:
        return started_burst(burst, 0);
      case ActivityKind::Send:
        // Delivering an event takes it off the queue, and adds those that its hearers send.
        return started_burst(burst, queue_ == QueueKind::Events ? 1 : 0);
      case ActivityKind::Delay:
        burst = unbroken_burst(queue_ == QueueKind::Delayed ? 1 : 0);
        burst.longest_delay = activity.seconds.value_or(0);
        return burst;
      default:
        break;
    }
    for (std::size_t part = 1; part < activity.parts.size(); ++part) {
      const Burst& next = bursts_[activity.parts[part]];
      burst = activity.kind == ActivityKind::Choice ? one_or_the_other(burst, next)
                                                    : one_after_another(burst, next);
    }
    return burst;
  }

  /// What starts an activity goes on when that first waits, so it only meets the head.
  static Burst started_burst(const Burst& started, std::uint64_t at_least) {
    Burst burst = unbroken_burst(std::max(started.head, at_least));
    burst.longest_delay = started.longest_delay;
    return burst;
  }

  const Activities* activities_;
  QueueKind queue_;
  std::vector<Burst> bursts_;
  /// A wait that is at least this long is a break. For the queue of events, every wait is.
  double longest_delay_ = 0;
};

/// The bytes of the largest event's fields, or a little more.
std::uint64_t payload_size(const CheckedProgram& program) {
  std::uint64_t largest = 0;
  for (const Event& event : program.events) {
    std::uint64_t size = 0;
    for (const Port& field : event.fields) {
      size += schema::round_up(size_of(field.type), 8);
    }
    largest = std::max(largest, size);
  }
  return largest;
}

/// Deferred events go before queued ones, so all that full stores lead to may be queued at once.
std::uint64_t sent_for_deferred_events(const CheckedProgram& program, const BurstMeter& meter) {
  const auto first_event =
      static_cast<ActivityId>(first_node_activity(program) + program.nodes.size());
  std::uint64_t sent = 0;
  for (const DeferredEvent& deferred : program.deferred_events) {
    sent = capped_sum(sent, deferred.capacity * meter.head_of(first_event + deferred.event));
  }
  return sent;
}

}  // namespace

void raise_queue_lengths(CheckedProgram& program, const expression::Resolver& resolver) {
  if (std::ranges::none_of(program.nodes, queues_event)) {
    return;
  }
  const Activities activities = outline_activities(program, resolver);
  const std::uint64_t event_bytes = schema::event_header_bytes + payload_size(program);
  const auto raise = [&](std::uint32_t& length, QueueKind queue, std::uint64_t entry_bytes) {
    const std::uint64_t affordable =
        std::min<std::uint64_t>(limits::inferred_bytes / entry_bytes, limits::queued_events);
    BurstMeter meter(activities, queue);
    const std::uint64_t peak = meter.highest_peak(affordable);
    const std::uint64_t with_deferred = peak + sent_for_deferred_events(program, meter);
    length = std::max(length, static_cast<std::uint32_t>(std::min(with_deferred, affordable)));
  };
  if (!program.limits.events_is_written) {
    raise(program.limits.events, QueueKind::Events, event_bytes);
  }
  if (!program.limits.delayed_is_written) {
    raise(program.limits.delayed, QueueKind::Delayed, event_bytes + schema::timer_bytes);
  }
}

}  // namespace gsg::compiler::checking
