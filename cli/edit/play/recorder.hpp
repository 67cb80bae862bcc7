#pragma once

#include <cstddef>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <utility>

#include "cli/debug/repeated_guards.hpp"
#include "cli/edit/play/places.hpp"
#include "cli/simulator/simulation.hpp"

namespace gsg::cli::edit::play {

/// A record at which a run should pause: one at a breakpoint, a fault or an error.
struct Stop {
  /// Its index among the records of its moment. A fault ends its call, and so has none.
  std::optional<std::size_t> line;
  gsg_id instance = first_instance;
};

/// What happened in one moment.
struct Heard {
  /// Each is a `Line` of play.ts.
  Json lines = Json::array();
  bool is_cut = false;
  std::size_t record_count = 0;
  /// No instance did anything, and the watched one had no new reason for that.
  bool is_quiet = true;
  /// The first, or if a line was asked for, the first after that.
  std::optional<Stop> stop;
  /// What `describe_memory` gave at the line that was asked for, if the moment has that line.
  std::optional<Json> memory_at_line;
};

/// Turns the records of a simulation into what the page shows of them.
class Recorder {
 public:
  struct FailedGuard {
    Json place;
    std::string node;
    std::string text;
  };

  /// What it carries from one moment to the next.
  struct Memory {
    /// The instance that the next two are of.
    gsg_id watched = first_instance;
    RepeatedGuards repeats;
    /// By the key of their place.
    std::map<std::string, FailedGuard> guards;
    /// The graph that each instance of a container is in.
    std::map<gsg_id, std::string> graphs;
  };

  /// The simulation must not run once this is gone.
  explicit Recorder(Simulation& simulation);
  Recorder(const Recorder&) = delete;
  Recorder& operator=(const Recorder&) = delete;

  /// It only listens between these two.
  void open(Places& places, bool is_tick, std::optional<std::size_t> line);
  Heard close();

  void watch(gsg_id id);
  gsg_id watched() const { return memory_.watched; }
  /// Takes the keys of places.
  void set_breakpoints(std::set<std::string> keys) { breakpoints_ = std::move(keys); }

  const Memory& memory() const { return memory_; }
  /// Keeps the instance that is watched.
  void restore(const Memory& memory);

  /// The `guards` of a `Frame`.
  Json describe_guards() const;
  std::string graph_of_instance(gsg_id id) const;

 private:
  void hear(const Record& record);
  const Place* place_of(const Record& record, const Program& program);
  void note_stop(const Record& record, const Place* place, std::size_t index);
  void note_guard(const Record& record, const Place* place);
  void add_line(const Record& record, const Program& program, const Place* place,
                std::size_t index);

  const Simulation* simulation_;
  /// Null while it is closed.
  Places* places_ = nullptr;
  std::optional<std::size_t> wanted_line_;
  std::set<std::string> breakpoints_;
  /// Where the watched instance is. A record of the log doesn't say.
  const Place* last_arrival_ = nullptr;
  Memory memory_;
  Heard heard_;
};

}  // namespace gsg::cli::edit::play
