#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>

#include "cli/crowd/progress_bar.hpp"
#include "cli/crowd/summary.hpp"
#include "cli/simulator/scenario/player.hpp"
#include "gsg/batch.h"

namespace gsg::cli {

/// What all the groups of a crowd do.
struct CrowdSetup {
  /// It has no steps that check, show, save, load or reload.
  Scenario scenario;
  /// From `load_unrecorded`.
  OwnedProgram unrecorded;
  /// The int variable that is given each instance's number.
  std::optional<std::uint32_t> index_variable;
};

/// Some consecutive instances of a crowd, in a batch of their own. Groups share no mutable state,
/// so each can have a thread. Ticks run on the batch. For any other step, each instance in turn is
/// copied into a Player and back, so the step does just what it would to an instance alone.
class Group {
 public:
  Group(const CrowdSetup& setup, std::uint32_t first, std::uint32_t count,
        compiler::Diagnostics& diagnostics);

  /// Advances `progress` by one for each tick of each instance. Says whether every step was done.
  bool play_all(ProgressBar& progress);
  Summary summarise();
  /// The number in the crowd of the instance that could not take a step, if there is one.
  std::optional<std::uint32_t> stopped_at() const { return stopped_at_; }

 private:
  using Visitor = std::function<bool(const gsg_instance& instance)>;

  bool begin();
  bool play(const ScenarioStep& step, ProgressBar& progress);
  bool play_on_each(const ScenarioStep& step);
  bool has_started() const;
  /// Stops at the first for which `visit` gives false.
  bool visit_all(Visitor visit);

  const CrowdSetup& setup_;
  std::uint32_t first_;
  std::uint32_t count_;
  std::optional<std::uint32_t> stopped_at_;
  Player player_;
  std::unique_ptr<gsg_batch, decltype(&gsg_batch_free)> batch_{nullptr, gsg_batch_free};
};

}  // namespace gsg::cli
