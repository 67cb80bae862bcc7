#pragma once

// What a run keeps so that it can go back. Playing is deterministic, so that is only the step of
// each moment, and now and then all of the state.

#include <cstddef>
#include <cstdint>
#include <deque>
#include <memory>
#include <optional>
#include <string>

#include "cli/edit/play/recorder.hpp"
#include "cli/simulator/scenario/scenario.hpp"

namespace gsg::cli::edit::play {

inline constexpr std::size_t most_moments = 20000;

/// The programs of one version of the text.
struct Build {
  ProgramSet programs;
  std::unique_ptr<Places> places;
};

struct Checkpoint {
  ExactState simulation;
  Recorder::Memory recorder;
};

struct Moment {
  /// The start has none.
  std::optional<ScenarioStep> step;
  std::string label;
  /// What runs during it.
  std::shared_ptr<Build> build;
  /// How things were before it. Most moments have none.
  std::optional<Checkpoint> checkpoint;
  bool is_quiet = false;
  /// How long it takes to play again, in records and ticks.
  std::size_t work = 0;
  /// How many lines the page keeps for it.
  std::size_t line_count = 0;

  bool is_tick() const { return step && std::holds_alternative<TickStep>(step->action); }
  bool is_reload() const { return step && std::holds_alternative<ReloadStep>(step->action); }
};

/// Moments by number. It forgets the oldest when there are too many, or they take too much memory.
class History {
 public:
  std::size_t oldest() const { return oldest_; }
  std::size_t newest() const { return oldest_ + moments_.size() - 1; }
  const Moment& at(std::size_t number) const { return moments_.at(number - oldest_); }

  /// The latest moment up to this one that has a checkpoint. The oldest always has.
  std::size_t checkpoint_for(std::size_t number) const;
  /// Whether the next moment after this one should have a checkpoint.
  bool is_checkpoint_due_after(std::size_t number) const;

  /// A quiet tick joins a quiet moment before it.
  void add(Moment moment);
  void forget_after(std::size_t number);

 private:
  std::deque<Moment> moments_;
  std::size_t oldest_ = 0;
  std::size_t bytes_ = 0;
};

}  // namespace gsg::cli::edit::play
