#include "cli/edit/play/run.hpp"

#include <algorithm>
#include <utility>

#include "cli/edit/play/frame.hpp"
#include "cli/simulator/codes.hpp"

namespace gsg::cli::edit::play {
namespace {

/// A request for many ticks ends early after this many records, so that Pause is never kept
/// waiting.
constexpr std::size_t most_work_in_a_request = 20000;

const char* kind_of(const Moment& moment) {
  if (!moment.step) {
    return "start";
  }
  if (moment.is_reload()) {
    return "reload";
  }
  return moment.is_tick() ? "tick" : "input";
}

bool have_same_code(const ProgramSet& one, const ProgramSet& other) {
  return std::ranges::equal(one.all, other.all, [](const auto& left, const auto& right) {
    return left.program->bytecode == right.program->bytecode;
  });
}

/// Asking for the waits would let a storm go on.
std::vector<CallRecord> waits_unless_storming(Simulation& simulation) {
  return simulation.is_storming() ? std::vector<CallRecord>() : simulation.all_waits();
}

}  // namespace

std::unique_ptr<Run> Run::open(Setup setup, DiagnosticList& diagnostics) {
  auto run = std::make_unique<Run>(std::move(setup));
  run->live_ = LiveScenario::open(run->setup_, diagnostics);
  if (!run->live_) {
    return nullptr;
  }
  run->recorder_ = std::make_unique<Recorder>(run->live_->simulation());
  run->latest_ = run->make_build(run->live_->scenario().programs);
  return run;
}

Run::Run(Setup setup)
    : setup_(std::move(setup)),
      reader_(setup_.options.load.compile.reader),
      files_([this](const std::string& path) { return reader_(path); }) {
  compiler::CompileOptions& compile = setup_.options.load.compile;
  compile.reader = files_.recording_reader();
  compile.trace = true;
  compile.numbers_places = true;
  // The optimiser would save little beside the cost of the trace, and each edit waits for it.
  compile.optimise = false;
}

void Run::begin() {
  add({.label = "Start", .build = latest_});
}

void Run::tick(std::uint64_t count, bool only_while_quiet) {
  if (line_) {
    // The breakpoints may have changed since this moment was played.
    seek(cursor_, line_);
    if (next_stop_) {
      stop_at(*next_stop_);
      return;
    }
  }
  line_.reset();
  catch_up();
  std::size_t work = 0;
  for (; count > 0 && !has_stopped_ && work < most_work_in_a_request; --count) {
    if (!perform({nowhere, TickStep{}}, "Tick")) {
      return;
    }
    const Moment& moment = history_.at(cursor_);
    if (only_while_quiet && moment.line_count > 0) {
      return;
    }
    work += moment.is_quiet ? 1 : moment.work;
  }
}

void Run::give(const PlainValue& step, const std::string& label) {
  catch_up();
  const std::optional<ScenarioStep> read = live_->read_step(step);
  const std::uint64_t tick = live_->simulation().ticks();
  if (!read || !perform(*read, label)) {
    return;
  }
  inputs_.push_back({tick, step, cursor_});
  // A dataflow graph would otherwise show its old outputs until the next tick.
  const Program& program = *live_->simulation().programs().all[read->at.program].program;
  if (std::holds_alternative<SetStep>(read->action) && program.info().topology == GSG_DATAFLOW) {
    NamedValues evaluation{{"evaluate", {}}};
    if (const PlainValue* at = find_value(std::get<NamedValues>(step.content), "at")) {
      evaluation.insert(evaluation.begin(), {"at", *at});
    }
    give({evaluation}, "");
  }
}

bool Run::perform(const ScenarioStep& step, const std::string& label) {
  return add({.step = step, .label = label, .build = history_.at(cursor_).build});
}

void Run::seek(std::size_t moment, std::optional<std::size_t> line) {
  moment = std::clamp(moment, history_.oldest(), history_.newest());
  std::size_t next = history_.checkpoint_for(moment);
  if (cursor_ >= next && cursor_ < moment) {
    next = cursor_ + 1;
  } else if (const std::optional<Checkpoint>& checkpoint = history_.at(next).checkpoint) {
    live_->simulation().restore(checkpoint->simulation);
    recorder_->restore(checkpoint->recorder);
  }
  bool was_done = true;
  for (; next < moment; ++next) {
    play(history_.at(next), std::nullopt, was_done);
  }
  Heard heard = play(history_.at(moment), line, was_done);
  cursor_ = moment;
  line_ = heard.memory_at_line ? line : std::nullopt;
  note_moment(std::move(heard));
  // Whether the latest text can take over depends on the state, so it is worth another try.
  refusal_.clear();
}

void Run::watch(gsg_id id) {
  if (live_->simulation().census().has(id)) {
    recorder_->watch(id);
    seek(cursor_);
  }
}

void Run::reload(compiler::FileReader reader) {
  reader_ = std::move(reader);
  if (!files_.look_for_changes()) {
    return;
  }
  errors_in_text_.clear();
  const std::optional<ProgramSet> programs = load_again(
      latest_->programs, *latest_->programs.first(), live_->reader().options(), errors_in_text_);
  // Moving a card or writing a comment changes only the text.
  if (!programs || have_same_code(*programs, latest_->programs)) {
    return;
  }
  const std::shared_ptr<Build>& running = history_.at(cursor_).build;
  latest_ = have_same_code(*programs, running->programs) ? running : make_build(*programs);
  refusal_.clear();
  if (cursor_ == history_.newest() && !line_) {
    catch_up();
  }
}

Json Run::take_moments() {
  Json moments = Json::array();
  for (auto& [number, moment] : std::exchange(unsent_moments_, {})) {
    if (number >= history_.oldest() && number <= history_.newest()) {
      moments.push_back(std::move(moment));
    }
  }
  return moments;
}

Json Run::describe_frame() {
  Simulation& simulation = live_->simulation();
  Places& places = *history_.at(cursor_).build->places;
  const gsg_id id = shown_instance();
  const auto find_node = [&](gsg_id owner, const std::string& node) {
    return places.of_node(simulation.program_that_ran(owner), node,
                          recorder_->graph_of_instance(owner));
  };
  Json frame =
      describe_standing(simulation, id, waits_unless_storming(simulation), places, find_node);
  frame["guards"] = recorder_->describe_guards();
  if (!line_ || !memory_at_line_) {
    frame.update(describe_memory(simulation, id, places));
    return frame;
  }
  // The rest is only known as the moment ends, and is still to come.
  frame.update(*memory_at_line_);
  frame["waiting"] = frame["waits"] = frame["guards"] = Json::array();
  frame["fault"] = nullptr;
  frame["watched"]["status"] = status_name(GSG_INSTANCE_RUNNING);
  return frame;
}

Json Run::take_report() {
  Json cursor{{"moment", cursor_}};
  if (line_) {
    cursor["line"] = *line_;
  }
  return {{"moments", take_moments()},
          {"oldest", history_.oldest()},
          {"newest", history_.newest()},
          {"cursor", std::move(cursor)},
          {"stopped", std::exchange(has_stopped_, false)},
          {"frame", describe_frame()},
          {"notices", describe_notices(live_->reader().take_reports())},
          {"stale", describe_notices(has_errors(errors_in_text_) ? errors_in_text_ : refusal_)}};
}

Json Run::save_as_scenario() {
  Script script{inputs_, live_->simulation().ticks(), shown_instance()};
  std::erase_if(script.inputs, [&](const GivenInput& input) { return input.moment > cursor_; });
  Setup setup = setup_;
  setup.options.load.compile.reader = reader_;
  DiagnosticList diagnostics;
  const std::optional<std::string> text = write_scenario(std::move(setup), script, diagnostics);
  Json reply{{"notices", describe_notices(diagnostics)}};
  if (text) {
    reply["text"] = *text;
  }
  return reply;
}

/// Places are looked for only when a run reaches them, by which time the text may have changed. So
/// a build keeps the texts that it was made from.
std::shared_ptr<Build> Run::make_build(ProgramSet programs) const {
  auto read_as_it_was = [this, texts = files_.contents()](const std::string& path) {
    const auto found = texts.find(path);
    return found != texts.end() ? found->second : reader_(path);
  };
  return std::make_shared<Build>(
      Build{std::move(programs), std::make_unique<Places>(std::move(read_as_it_was))});
}

Heard Run::play(const Moment& moment, std::optional<std::size_t> line, bool& was_done) {
  recorder_->open(*moment.build->places, moment.is_tick(), line);
  if (moment.step) {
    was_done = live_->player().play(*moment.step);
  } else {
    live_->player().begin();
  }
  // A load leaves work for the next call. It belongs to this moment, and not to whoever looks next.
  if (was_done && !moment.is_tick()) {
    waits_unless_storming(live_->simulation());
  }
  return recorder_->close();
}

/// Plays a new moment after the cursor. If its step can't be done, all stays as it was.
bool Run::add(Moment moment) {
  const bool is_start = !moment.step;
  if (is_start || history_.is_checkpoint_due_after(cursor_)) {
    moment.checkpoint = {live_->simulation().exact_state(), recorder_->memory()};
  }
  bool was_done = true;
  Heard heard = play(moment, std::nullopt, was_done);
  if (!was_done) {
    const DiagnosticList refusal = refusal_;
    seek(cursor_, line_);
    refusal_ = refusal;
    return false;
  }
  if (!is_start) {
    history_.forget_after(cursor_);
    while (!inputs_.empty() && inputs_.back().moment > cursor_) {
      inputs_.pop_back();
    }
  }
  moment.is_quiet = heard.is_quiet;
  moment.work = heard.record_count + 1;
  moment.line_count = heard.lines.size();
  history_.add(std::move(moment));
  cursor_ = history_.newest();
  line_.reset();
  note_moment(std::move(heard));
  if (next_stop_) {
    stop_at(*next_stop_);
  }
  return true;
}

void Run::note_moment(Heard heard) {
  const Moment& moment = history_.at(cursor_);
  memory_at_line_ = std::move(heard.memory_at_line);
  next_stop_ = heard.stop;
  unsent_moments_[cursor_] = {{"number", cursor_},
                              {"kind", kind_of(moment)},
                              {"label", moment.label},
                              {"tick", live_->simulation().ticks()},
                              {"time", live_->simulation().time()},
                              {"lines", std::move(heard.lines)},
                              {"cut", heard.is_cut}};
}

/// Moves the run to the latest text, unless it is there or has been refused.
void Run::catch_up() {
  if (history_.at(cursor_).build == latest_ || !refusal_.empty()) {
    return;
  }
  const std::string& path = latest_->programs.first()->path;
  if (live_->simulation().world() == nullptr && latest_->programs.needs_world()) {
    refusal_ = {file_error(codes::save_refused, path,
                           "the graph now needs a world, and this run has none")};
  } else if (!add({.step = ScenarioStep{nowhere, ReloadStep{latest_->programs}},
                   .label = "Edit",
                   .build = latest_})) {
    refusal_ = live_->reader().take_reports();
  }
}

void Run::stop_at(Stop stop) {
  if (!pauses_) {
    return;
  }
  has_stopped_ = true;
  if (stop.line || line_ || stop.instance != recorder_->watched()) {
    recorder_->watch(stop.instance);
    seek(cursor_, stop.line);
  }
}

/// The watched instance may not have been made by the cursor's moment.
gsg_id Run::shown_instance() {
  const gsg_id watched = recorder_->watched();
  return live_->simulation().census().has(watched) ? watched : first_instance;
}

Json describe_notices(const DiagnosticList& diagnostics) {
  Json notices = Json::array();
  for (const compiler::Diagnostic& diagnostic : diagnostics) {
    if (diagnostic.code.severity != compiler::Severity::Error) {
      continue;
    }
    Json notice{{"message", diagnostic.message}};
    // What a person has typed is in no file.
    if (!diagnostic.file.empty() && diagnostic.position.line > 0) {
      notice["file"] = name_in_page(diagnostic.file);
      notice["line"] = diagnostic.position.line;
    }
    notices.push_back(std::move(notice));
  }
  return notices;
}

}  // namespace gsg::cli::edit::play
