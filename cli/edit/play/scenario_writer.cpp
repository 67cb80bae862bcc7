#include "cli/edit/play/scenario_writer.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <map>
#include <set>
#include <utility>

#include "cli/edit/play/frame.hpp"

namespace gsg::cli::edit::play {
namespace {

/// A longer list of messages or calls is left unchecked, since nobody would keep it up to date.
constexpr std::size_t most_expected_records = 20;

/// By its type, and the text that it has for the player.
PlainValue expected_call(const CallRecord& call) {
  NamedValues texts = call.inputs;
  std::erase_if(texts, [](const NamedValue& input) {
    return input.type->kind != GSG_TEXT ||
           !std::holds_alternative<std::string>(input.value.content);
  });
  const PlainValue type{std::string(call.type->own.name)};
  return texts.empty() ? type : PlainValue{NamedValues{{"type", type}, {"inputs", {texts}}}};
}

/// Plays steps and writes them down, each with an `expect` for what it has changed.
class ScenarioWriter {
 public:
  ScenarioWriter(LiveScenario& live, gsg_id watched) : live_(&live), watched_(watched) {
    live.simulation().observe([this](const Record& record) { hear(record); });
  }
  ScenarioWriter(const ScenarioWriter&) = delete;
  ScenarioWriter& operator=(const ScenarioWriter&) = delete;

  void begin() {
    const Scenario& scenario = live_->scenario();
    live_->player().begin();
    if (scenario.program()->is_container()) {
      const std::string graph = scenario.program()->info().graphs.at[*scenario.first_graph];
      write_step({NamedValues{{"start", {graph}}}});
    }
    expect_changes();
  }

  bool tick_until(std::uint64_t tick) {
    Simulation& simulation = live_->simulation();
    const std::uint64_t count = tick - simulation.ticks();
    const bool had_work = simulation.has_work();
    const std::uint64_t hash = simulation.hash();
    if (!live_->player().play({nowhere, TickStep{.count = count}})) {
      return false;
    }
    // The time that a person takes to read a line means nothing to a graph without a clock.
    if (count > 0 && (had_work || simulation.hash() != hash)) {
      write_step({NamedValues{{"tick", {static_cast<std::int64_t>(count)}}}});
      expect_changes();
    }
    return true;
  }

  bool give(const PlainValue& written) {
    const std::optional<ScenarioStep> step = live_->read_step(written);
    if (!step || !live_->player().play(*step)) {
      return false;
    }
    write_step(written);
    expect_changes();
    return true;
  }

  const std::string& steps() const { return steps_; }

 private:
  void hear(const Record& record) {
    const auto note = [&](const char* key, PlainValue value) {
      if (ValueList& list = records_[key]; list.size() <= most_expected_records) {
        list.push_back(std::move(value));
      }
    };
    if (!error_name(record).empty()) {
      errors_.emplace(error_name(record));
    } else if (const auto* log = std::get_if<LogRecord>(&record.what)) {
      note("log", {log->message});
    } else if (record.instance != watched_) {
      return;
    } else if (const auto* call = std::get_if<CallRecord>(&record.what);
               call != nullptr && !is_data_call(*call)) {
      note("calls", expected_call(*call));
    } else if (const auto* event = std::get_if<EventRecord>(&record.what)) {
      note("events", {event->name});
    }
  }

  void write_step(const PlainValue& step) {
    const auto& entries = std::get<NamedValues>(step.content);
    const NamedValue& first = entries.front();
    if (entries.size() > 1) {
      steps_ += fmt::format("  - {}\n", flow_text(step));
    } else if (std::holds_alternative<std::monostate>(first.value.content)) {
      steps_ += fmt::format("  - {}\n", first.name);
    } else {
      steps_ += fmt::format("  - {}: {}\n", first.name, flow_text(first.value));
    }
  }

  /// Says whether the value differs from the last one of that name. The first differs from `usual`.
  bool has_changed(const std::string& name, const PlainValue& value, const char* usual = "") {
    const std::string text = flow_text(value);
    return std::exchange(expected_.try_emplace(name, usual).first->second, text) != text;
  }

  void add_changes(const std::string& key, const NamedValues& values, NamedValues& expectation) {
    NamedValues changed;
    for (const NamedValue& value : values) {
      PlainValue shown = with_label(value, live_->simulation());
      if (has_changed(key + ' ' + value.name, shown)) {
        changed.push_back({value.name, std::move(shown)});
      }
    }
    if (!changed.empty()) {
      expectation.push_back({key, {std::move(changed)}});
    }
  }

  NamedValues changes_in(gsg_id id) {
    Simulation& simulation = live_->simulation();
    ValueList options;
    for (const CallRecord& wait :
         simulation.is_storming() ? std::vector<CallRecord>() : simulation.waits(id)) {
      for (const Option& option : wait.options) {
        const bool goes_by_id = !option.id.empty() || option.inputs.empty();
        options.push_back(goes_by_id ? PlainValue{option.id} : option.inputs.front().value);
      }
    }
    const StateRecord state = simulation.state(id);
    NamedValues changes;
    const auto add_if_changed = [&](const char* key, const PlainValue& value, const char* usual) {
      if (has_changed(key, value, usual)) {
        changes.push_back({key, value});
      }
    };
    if (id == watched_) {
      add_if_changed("status", {std::string(status_name(state.status))}, "running");
      add_if_changed("states", list_of(state.states), "[]");
      if (has_changed("options", {options}) && !options.empty()) {
        changes.push_back({"options", {options}});
      }
      add_changes("variables", state.variables, changes);
      add_changes("outputs", state.outputs, changes);
    }
    add_changes("shared", state.shared, changes);
    NamedValues counts;
    for (const RunningCount& running : state.running) {
      if (has_changed("count " + running.program, {running.count}, "0")) {
        counts.push_back({running.program, {running.count}});
      }
    }
    if (!counts.empty()) {
      changes.push_back({"instances", {std::move(counts)}});
    }
    return changes;
  }

  void expect_changes() {
    const gsg_id id = is_present(live_->simulation(), watched_) ? watched_ : first_instance;
    NamedValues expectation = changes_in(id);
    // Even an empty `expect` is needed to pass over records that are too many to list.
    const bool has_records = !records_.empty();
    for (auto& [key, list] : std::exchange(records_, {})) {
      if (list.size() <= most_expected_records && (key == "log" || id == watched_)) {
        expectation.push_back({key, {std::move(list)}});
      }
    }
    if (!errors_.empty()) {
      expectation.push_back({"errors", list_of({errors_.begin(), errors_.end()})});
      errors_.clear();
    }
    if (!expectation.empty() || has_records) {
      write_expectation(expectation, id);
    }
  }

  void write_expectation(const NamedValues& expectation, gsg_id id) {
    constexpr std::size_t longest_on_one_line = 86;
    const std::string on_one_line = flow_text({expectation});
    steps_ += id == first_instance
                  ? "  - "
                  : fmt::format("  - at: {}\n    ", flow_text({live_->simulation().label(id)}));
    if (on_one_line.size() <= longest_on_one_line) {
      steps_ += fmt::format("expect: {}\n", on_one_line);
      return;
    }
    steps_ += "expect:\n";
    for (const NamedValue& entry : expectation) {
      steps_ += fmt::format("      {}: {}\n", entry.name, flow_text(entry.value));
    }
  }

  LiveScenario* live_;
  gsg_id watched_;
  std::string steps_;
  /// The text of each value as it was last expected.
  std::map<std::string, std::string> expected_;
  /// What has happened since the last `expect`, by the key that expects it.
  std::map<std::string, ValueList> records_;
  std::set<std::string> errors_;
};

std::string settings_text(const Setup& setup) {
  const std::string graph = std::filesystem::path(setup.options.file).filename().string();
  std::string text = fmt::format("graph: {}\n", flow_text({graph}));
  if (setup.options.seed.value_or(0) != 0) {
    text += fmt::format("seed: {}\n", setup.options.seed.value_or(0));
  }
  if (!setup.variables.empty()) {
    text += fmt::format("variables: {}\n", flow_text({setup.variables}));
  }
  if (!setup.stubs.empty()) {
    text += fmt::format("stubs: {}\n", flow_text({setup.stubs}));
  }
  return text;
}

}  // namespace

std::optional<std::string> write_scenario(Setup setup, const Script& script,
                                          DiagnosticList& diagnostics) {
  // It is compiled as `gsgc test` would.
  compiler::CompileOptions& compile = setup.options.load.compile;
  compile.trace = false;
  compile.numbers_places = false;
  compile.optimise = true;
  const std::unique_ptr<LiveScenario> live = LiveScenario::open(setup, diagnostics);
  if (!live) {
    return std::nullopt;
  }
  ScenarioWriter writer(*live, script.watched);
  writer.begin();
  const auto replay = [&](const GivenInput& input) {
    return writer.tick_until(input.tick) && writer.give(input.step);
  };
  const bool is_played =
      std::ranges::all_of(script.inputs, replay) && writer.tick_until(script.ticks);
  append(diagnostics, live->reader().take_reports());
  if (!is_played || has_errors(diagnostics)) {
    return std::nullopt;
  }
  return settings_text(setup) + (writer.steps().empty() ? "steps: []\n" : "steps:\n") +
         writer.steps();
}

}  // namespace gsg::cli::edit::play
