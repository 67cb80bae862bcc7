#include "cli/view/timeline.hpp"

#include <fmt/format.h>

#include <cstdint>
#include <map>
#include <set>
#include <utility>

#include "cli/debug/repeated_guards.hpp"
#include "cli/simulator/scenario/player.hpp"

namespace gsg::cli::view {
namespace {

// These keep the page small enough for a browser.
constexpr std::size_t most_moments = 20000;
constexpr std::size_t most_records_in_a_moment = 100;

PlainValue numbers_of(const std::set<std::uint32_t>& numbers) {
  ValueList list;
  for (const std::uint32_t number : numbers) {
    list.emplace_back().content = std::int64_t{number};
  }
  return {std::move(list)};
}

class TimelineRecorder {
 public:
  explicit TimelineRecorder(Simulation& simulation)
      : simulation_(&simulation), drawn_(simulation.program()) {
    simulation.observe([this](const Record& record) { hear(record); });
  }
  TimelineRecorder(const TimelineRecorder&) = delete;
  TimelineRecorder& operator=(const TimelineRecorder&) = delete;

  bool is_full() const { return moments_.size() >= most_moments; }

  /// Makes a moment of all that has happened since the last.
  void mark(const std::string& label, bool even_if_quiet) {
    const StateRecord state = simulation_->state();
    NamedValues changes;
    note_changes(state.variables, "", changes);
    note_changes(state.outputs, "output ", changes);
    note_changes(state.shared, "shared ", changes);
    if (!even_if_quiet && changes.empty() && records_.empty()) {
      return;
    }
    moments_.push_back({NamedValues{{"label", {label}},
                                    {"time", {state.time}},
                                    {"status", {std::string(status_name(state.status))}},
                                    {"fired", numbers_of(std::exchange(fired_, {}))},
                                    {"waiting", numbers_of(waiting_points(state))},
                                    {"states", numbers_of(active_states())},
                                    {"changes", {std::move(changes)}},
                                    {"records", list_of(std::exchange(records_, {}))}}});
  }

  PlainValue finish() {
    const bool is_cut = is_full();
    return {NamedValues{{"moments", {std::move(moments_)}}, {"cut", {is_cut}}}};
  }

 private:
  /// After a reload, points and states are those of a graph that is not in the picture.
  bool runs_what_is_drawn() const { return simulation_->program() == drawn_; }

  void hear(const Record& record) {
    const auto* trace = std::get_if<TraceRecord>(&record.what);
    // The picture is of the first instance. Any others only show among the records.
    const bool is_drawn = record.instance == first_instance && runs_what_is_drawn();
    if (trace != nullptr && trace->point != GSG_NONE && is_drawn) {
      fired_.insert(trace->point);
      if (drawn_->trace_points[trace->point].kind == compiler::TracePoint::Kind::Node) {
        last_started_[trace->node] = trace->point;
      }
    }
    if (repeats_.is_repeat(record) || records_.size() > most_records_in_a_moment) {
      return;
    }
    const std::string text = to_text(record);
    const std::size_t after_tick = text.find_first_not_of(" 0123456789");
    records_.push_back(records_.size() < most_records_in_a_moment ? text.substr(after_tick) : "…");
  }

  void note_changes(const NamedValues& values, const std::string& prefix, NamedValues& changes) {
    for (const auto& [name, value, type] : values) {
      const std::string text = to_text(value);
      if (std::exchange(shown_[prefix + name], text) != text) {
        changes.push_back({prefix + name, {text}});
      }
    }
  }

  std::set<std::uint32_t> waiting_points(const StateRecord& state) const {
    std::set<std::uint32_t> points;
    for (const std::string& node : state.waiting) {
      const auto found = last_started_.find(node);
      if (found != last_started_.end() && runs_what_is_drawn()) {
        points.insert(found->second);
      }
    }
    return points;
  }

  std::set<std::uint32_t> active_states() const {
    std::set<std::uint32_t> states;
    const gsg_instance instance = simulation_->instance();
    for (std::uint32_t id = 0; runs_what_is_drawn() && id < drawn_->info().state_count; ++id) {
      if (gsg_in_state(&instance, id)) {
        states.insert(id);
      }
    }
    return states;
  }

  Simulation* simulation_;
  SharedProgram drawn_;
  RepeatedGuards repeats_;
  /// By name, which nodes in different graphs of a container may share.
  std::map<std::string, std::uint32_t> last_started_;
  std::map<std::string, std::string> shown_;
  std::set<std::uint32_t> fired_;
  std::vector<std::string> records_;
  ValueList moments_;
};

/// Such as "send interact".
std::string label_of_step(const ScenarioStep& step, const ProgramSet& programs) {
  if (const auto* send = std::get_if<SendStep>(&step.action)) {
    const Program& program = *programs.all[step.at.program].program;
    return fmt::format("send {}", program.info().events[send->event].name);
  }
  return step.name;
}

bool play_ticks(const ScenarioStep& step, const TickStep& ticks, Player& player,
                TimelineRecorder& recorder) {
  for (std::uint64_t done = 1; done <= ticks.count && !recorder.is_full(); ++done) {
    if (!player.play({step.span, TickStep{.seconds = ticks.seconds}})) {
      return false;
    }
    recorder.mark(fmt::format("tick {}", player.simulation().ticks()), done == ticks.count);
  }
  return true;
}

}  // namespace

PlainValue record_timeline(const Scenario& scenario, compiler::Diagnostics& diagnostics) {
  Player player(scenario, diagnostics);
  TimelineRecorder recorder(player.simulation());
  player.begin();
  recorder.mark("start", true);
  for (const ScenarioStep& step : scenario.steps) {
    const auto* ticks = std::get_if<TickStep>(&step.action);
    if (recorder.is_full() ||
        !(ticks != nullptr ? play_ticks(step, *ticks, player, recorder) : player.play(step))) {
      break;
    }
    if (ticks == nullptr && !std::holds_alternative<Expectation>(step.action)) {
      recorder.mark(label_of_step(step, player.simulation().programs()), true);
    }
  }
  return recorder.finish();
}

}  // namespace gsg::cli::view
