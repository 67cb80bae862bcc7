#pragma once

#include <cstdint>
#include <optional>
#include <random>
#include <string>
#include <vector>

#include "cli/simulator/simulation.hpp"

namespace gsg::cli {

/// Plays a simulation at random: it sends events, answers waiting host nodes and lets time pass.
/// In a world it does so to any instance that runs.
class RandomRun {
 public:
  /// A finished container starts `graph` again, or any of its graphs if there is none.
  RandomRun(Simulation& simulation, std::uint64_t seed, double dt,
            std::optional<std::uint32_t> graph);

  /// Plays until there is an error or it is stuck, or for a fixed number of steps. A world also
  /// ends when all of its instances have finished.
  void play();

  /// What was done, as a scenario's steps.
  const ValueList& steps() const { return steps_; }
  /// It ended because nothing could happen any more, though the graph had not stopped.
  bool is_stuck() const { return is_stuck_; }
  /// The node that started last, or the state whose transition fired last.
  const TraceRecord& last_place() const { return last_place_; }

 private:
  std::uint32_t below(std::size_t count);
  void hear(const Record& record);
  gsg_id pick(const std::vector<gsg_id>& ids);
  void note(const std::string& step, PlainValue argument, gsg_id at = first_instance);
  bool take_step();
  bool send_until_heard(gsg_id id);
  std::uint32_t event_count(gsg_id id) const;
  void start();
  void pass_time();
  /// Says whether anything took it.
  bool send(gsg_id id, std::uint32_t event);
  void answer(const CallRecord& wait);
  /// Each gives nothing for a type that is left at its default, such as a string.
  std::optional<Encoded> random_scalar(const gsg_type& type);
  std::optional<compiler::Tree> random_literal(const gsg_type& type);
  std::optional<Encoded> random_value(const gsg_type& type);

  Simulation& simulation_;
  std::mt19937_64 generator_;
  double dt_;
  std::optional<std::uint32_t> graph_;
  ValueList steps_;
  TraceRecord last_place_;
  /// The instance to which an event was last sent.
  gsg_id receiver_ = first_instance;
  bool has_met_error_ = false;
  bool was_unheard_ = false;
  bool guard_failed_ = false;
  bool is_stuck_ = false;
};

}  // namespace gsg::cli
