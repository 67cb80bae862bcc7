#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "cli/debug/watched_files.hpp"
#include "cli/edit/play/history.hpp"
#include "cli/edit/play/scenario_writer.hpp"

namespace gsg::cli::edit::play {

/// A graph, or a world, that is being played in the editor. protocol/play.ts says what its moments
/// and its cursor are. What goes wrong is told by the next report, and never ends the run.
class Run {
 public:
  /// Gives null if the graph can't be played.
  static std::unique_ptr<Run> open(Setup setup, DiagnosticList& diagnostics);
  explicit Run(Setup setup);
  Run(const Run&) = delete;
  Run& operator=(const Run&) = delete;

  /// Call this once, after setting any breakpoints and before all else.
  void begin();

  /// These three go on from the cursor. `perform` says whether the step could be done.
  void tick(std::uint64_t count, bool only_while_quiet);
  void give(const PlainValue& step, const std::string& label);
  bool perform(const ScenarioStep& step, const std::string& label);

  void seek(std::size_t moment, std::optional<std::size_t> line = std::nullopt);
  void watch(gsg_id id);
  void set_breakpoints(std::set<std::string> keys) { recorder_->set_breakpoints(std::move(keys)); }
  /// Lets it go past faults and errors, and so stay with the first instance.
  void never_pause() { pauses_ = false; }
  /// From now on it reads files through `reader`. If any has changed, it hot-reloads.
  void reload(compiler::FileReader reader);

  /// The moments that are new or have changed since this was last called.
  Json take_moments();
  Json describe_frame();
  /// A `Report` without its `run`.
  Json take_report();
  /// A `ScenarioReply`.
  Json save_as_scenario();

  LiveScenario& live() { return *live_; }
  std::size_t cursor() const { return cursor_; }

 private:
  std::shared_ptr<Build> make_build(ProgramSet programs) const;
  Heard play(const Moment& moment, std::optional<std::size_t> line, bool& was_done);
  bool add(Moment moment);
  void note_moment(Heard heard);
  void catch_up();
  void stop_at(Stop stop);
  gsg_id shown_instance();

  Setup setup_;
  compiler::FileReader reader_;
  WatchedFiles files_;
  std::unique_ptr<LiveScenario> live_;
  std::unique_ptr<Recorder> recorder_;
  History history_;
  /// Unlike the history, these go back to the start.
  std::vector<GivenInput> inputs_;

  /// The simulation is always at the end of this moment, even while the cursor is at a line of it.
  std::size_t cursor_ = 0;
  std::optional<std::size_t> line_;
  std::optional<Json> memory_at_line_;
  /// The next stop in the cursor's moment.
  std::optional<Stop> next_stop_;

  /// That of the last text that had no errors.
  std::shared_ptr<Build> latest_;
  /// Why there is no later one, and why the run can't go on in that one.
  DiagnosticList errors_in_text_;
  DiagnosticList refusal_;

  std::map<std::size_t, Json> unsent_moments_;
  bool pauses_ = true;
  bool has_stopped_ = false;
};

/// The errors among these, each as a `Notice`.
Json describe_notices(const DiagnosticList& diagnostics);

}  // namespace gsg::cli::edit::play
