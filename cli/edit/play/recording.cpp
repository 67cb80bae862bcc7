#include "cli/edit/play/recording.hpp"

#include <fmt/format.h>

#include <utility>

#include "cli/edit/play/run.hpp"

namespace gsg::cli::edit::play {
namespace {

Json changed_members(const Json& earlier, const Json& later) {
  Json changed = Json::object();
  for (const auto& [key, value] : later.items()) {
    if (!earlier.contains(key) || earlier[key] != value) {
      changed[key] = value;
    }
  }
  return changed;
}

/// Takes down each moment of a run as it is played.
class RecordingWriter {
 public:
  explicit RecordingWriter(Run& run) : run_(&run) {}

  bool is_full() const { return moments_.size() >= most_moments; }

  void take_moment() {
    Json moment = run_->take_moments().back();
    // A quiet tick has joined the moment before it, and has changed nothing but the time.
    if (run_->cursor() < moments_.size()) {
      moments_.back() = std::move(moment);
      return;
    }
    moments_.push_back(std::move(moment));
    Json frame = run_->describe_frame();
    // Only a server can show another instance.
    frame["instances"] = Json::array();
    Json changes = changed_members(last_frame_, frame);
    if (changes.contains("values")) {
      changes["values"] = changed_members(last_frame_["values"], frame["values"]);
    }
    frames_.push_back(std::move(changes));
    last_frame_ = std::move(frame);
  }

  Json finish() {
    const bool is_cut = is_full();
    return {{"moments", std::move(moments_)}, {"frames", std::move(frames_)}, {"cut", is_cut}};
  }

 private:
  Run* run_;
  Json moments_ = Json::array();
  Json frames_ = Json::array();
  Json last_frame_ = Json::object();
};

/// Such as "send interact".
std::string label_of(const ScenarioStep& step, const ProgramSet& programs) {
  if (const auto* send = std::get_if<SendStep>(&step.action)) {
    const Program& program = *programs.all[step.at.program].program;
    return fmt::format("send {}", program.info().events[send->event].name);
  }
  const auto* choice = std::get_if<ChooseStep>(&step.action);
  return choice != nullptr ? "choose " + choice->option.text : step.name;
}

bool record_step(ScenarioStep step, Run& run, RecordingWriter& writer) {
  if (std::holds_alternative<Expectation>(step.action) ||
      std::holds_alternative<ShowStep>(step.action)) {
    return run.live().player().play(step);
  }
  std::uint64_t count = 1;
  if (auto* ticks = std::get_if<TickStep>(&step.action)) {
    count = std::exchange(ticks->count, 1);
  }
  const std::string label = label_of(step, run.live().simulation().programs());
  for (; count > 0 && !writer.is_full(); --count) {
    if (!run.perform(step, label)) {
      return false;
    }
    writer.take_moment();
  }
  return !writer.is_full();
}

}  // namespace

std::optional<std::string> record(const ScenarioOptions& options, DiagnosticList& diagnostics) {
  const std::unique_ptr<Run> run = Run::open({.options = options}, diagnostics);
  if (!run) {
    return std::nullopt;
  }
  RecordingWriter writer(*run);
  run->never_pause();
  run->begin();
  writer.take_moment();
  for (const ScenarioStep& step : run->live().scenario().steps) {
    if (!record_step(step, *run, writer)) {
      break;
    }
  }
  append(diagnostics, run->live().reader().take_reports());
  return writer.finish().dump(-1, ' ', false, Json::error_handler_t::replace);
}

}  // namespace gsg::cli::edit::play
