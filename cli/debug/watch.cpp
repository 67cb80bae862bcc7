#include "cli/debug/watch.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <chrono>
#include <memory>
#include <ostream>
#include <thread>
#include <utility>

#include "cli/debug/watched_files.hpp"
#include "cli/simulator/scenario/player.hpp"

namespace gsg::cli {
namespace {

constexpr double seconds_between_looks = 0.1;

/// One playing of the scenario, with all that it refers to.
struct Playing {
  explicit Playing(const LoadOptions& options) : reader(options) {}

  ScenarioReader reader;
  std::optional<Scenario> scenario;
  std::optional<Player> player;
};

class Watcher {
 public:
  Watcher(ScenarioOptions options, const Observer& printer, const Console& console)
      : options_(std::move(options)),
        printer_(printer),
        console_(console),
        files_(options_.load.compile.reader),
        ticks_(std::exchange(options_.ticks, std::nullopt)) {
    options_.load.compile.reader = files_.recording_reader();
  }

  ExitStatus run() {
    if (!start_afresh()) {
      return ExitStatus::Failure;
    }
    say("watching for changes; press Ctrl-C to end");
    auto due = std::chrono::steady_clock::now();
    double since_look = 0;
    for (std::uint64_t tick = 0; !ticks_ || tick < *ticks_; ++tick) {
      const double dt = playing_->scenario->dt;
      due += std::chrono::round<std::chrono::nanoseconds>(std::chrono::duration<double>(dt));
      std::this_thread::sleep_until(due);
      since_look += dt;
      if (since_look >= seconds_between_looks) {
        since_look = 0;
        reload_if_changed();
      }
      simulation().tick(dt);
      console_.out.flush();
    }
    simulation().show();
    return success_if(simulation().instances_that_are(GSG_INSTANCE_FAULTED).empty() &&
                      !has_met_world_error_);
  }

 private:
  Simulation& simulation() { return playing_->player->simulation(); }

  void say(const std::string& message) {
    console_.out.flush();
    console_.err << "gsgc: " << compiler::printable(message) << '\n' << std::flush;
  }

  bool start_afresh() {
    auto next = std::make_unique<Playing>(options_.load);
    next->scenario = make_scenario(options_, next->reader);
    if (next->scenario) {
      playing_ = std::move(next);
      playing_->player.emplace(*playing_->scenario, playing_->reader.diagnostics());
      simulation().observe(printer_);
      has_met_world_error_ = false;
      simulation().observe([this](const Record& record) {
        has_met_world_error_ =
            has_met_world_error_ || std::holds_alternative<ErrorRecord>(record.what);
      });
      playing_->player->play_all();
    }
    console_.report((next ? next : playing_)->reader.reports());
    return next == nullptr;
  }

  void reload_if_changed() {
    if (!files_.look_for_changes()) {
      return;
    }
    DiagnosticList diagnostics;
    const std::optional<ProgramSet> programs =
        load_again(simulation().programs(), *playing_->scenario->program(),
                   playing_->reader.options(), diagnostics);
    console_.report(diagnostics);
    const bool is_world = simulation().world() != nullptr;
    if (!programs) {
      say(is_world ? "the old graphs keep running" : "the old graph keeps running");
      return;
    }
    const std::string_view subject = is_world ? "world" : "instance";
    Notes notes;
    if (!simulation().is_any_running() &&
        simulation().instances_that_are(GSG_INSTANCE_FAULTED).empty()) {
      say(fmt::format("starting again, since the {} had ended", subject));
    } else if (!is_world && programs->needs_world()) {
      say("starting again, since the graph now needs a world");
    } else if (const gsg_status status = simulation().reload(*programs, notes); status == GSG_OK) {
      const std::vector<std::string> dropped = notes.describe(GSG_NOTE_DROPPED);
      say(dropped.empty() ? "reloaded"
                          : fmt::format("reloaded, without {}", fmt::join(dropped, ", ")));
      return;
    } else {
      say(fmt::format("starting again, since the {} can't go on: {}", subject,
                      notes.explain(status)));
    }
    start_afresh();
  }

  ScenarioOptions options_;
  const Observer& printer_;
  const Console& console_;
  WatchedFiles files_;
  std::optional<std::uint64_t> ticks_;
  std::unique_ptr<Playing> playing_;
  /// A misfit or a storm leaves no trace in the instances, as a fault does.
  bool has_met_world_error_ = false;
};

}  // namespace

ExitStatus watch(ScenarioOptions options, const Observer& printer, const Console& console) {
  return Watcher(std::move(options), printer, console).run();
}

}  // namespace gsg::cli
