#pragma once

// An outline of what a program does, for counting. It keeps only what leads to what, how often, and
// where the program waits or sends an event. Every condition is taken to hold.

#include <cstdint>
#include <optional>
#include <vector>

#include "compiler/analysis/expression/resolver.hpp"

namespace gsg::compiler::checking {

using ActivityId = std::uint32_t;

enum class ActivityKind : std::uint8_t {
  /// Its parts happen one after another.
  Sequence,
  /// One of its parts happens.
  Choice,
  /// Its one part happens `passes` times.
  Loop,
  /// Its one part is started, and what follows goes on as soon as that ends or waits.
  Aside,
  Wait,
  /// These two send an event, at once or after a delay. Their one part is all that hears it.
  Send,
  Delay,
};

struct Activity {
  ActivityKind kind = ActivityKind::Sequence;
  std::vector<ActivityId> parts;
  /// Of a Loop, and of a Wait or Delay, if they are known.
  std::optional<std::uint64_t> passes;
  std::optional<double> seconds;
};

struct Activities {
  /// First come the step lists, with their own ids, and then the nodes.
  std::vector<Activity> all;
  /// Each comes after its parts, except for a part that closes a cycle.
  std::vector<ActivityId> parts_first;
};

inline ActivityId first_node_activity(const CheckedProgram& program) {
  return static_cast<ActivityId>(program.step_lists.size());
}

/// Counts stop growing here, which is far above any capacity, so that they can't overflow.
inline constexpr std::uint64_t countless = std::uint64_t{1} << 30;

Activities outline_activities(const CheckedProgram& program, const expression::Resolver& resolver);

/// For each activity, how often one start, event or tick can lead to it. A cycle, or a loop with no
/// known bound, counts as one pass.
std::vector<std::uint64_t> count_runs(const Activities& activities);

}  // namespace gsg::compiler::checking
