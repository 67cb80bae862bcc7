#pragma once

// A scenario whose names and values have been checked against its program.

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

#include "cli/simulator/host.hpp"
#include "cli/simulator/scenario/expectation.hpp"
#include "cli/simulator/scenario/instance_names.hpp"
#include "gsg/project.hpp"

namespace gsg::cli {

struct SetStep {
  /// Their indices are among those of `ProgramSet::settable`.
  std::vector<PortValue> variables;
};

using SendStep = SentEvent;

struct BroadcastStep {
  /// The program whose declaration of the event it goes by.
  std::uint32_t program = 0;
  SentEvent event;
};

struct CreateStep {
  std::uint32_t program = 0;
  /// It may be empty.
  std::string name;
  SetStep values;
  std::uint32_t graph = 0;
};

struct TickStep {
  std::uint64_t count = 1;
  /// The scenario's `dt` unless the step is `advance`.
  std::optional<double> seconds;
};

struct EvaluateStep {};

struct MarkDirtyStep {
  std::uint32_t markable = 0;
};

/// These stay as they were written, since they can only be checked against the node that turns out
/// to be waiting. Each may be null.
struct ResumeStep {
  compiler::Tree node;
  compiler::Tree trigger;
  compiler::Tree outputs;
};

struct ChooseStep {
  compiler::Tree option;
  /// Null unless the step names the node.
  compiler::Tree node;
};

struct StubsStep {
  std::vector<compiler::Entry> stubs;
};

struct StartStep {
  std::uint32_t graph = 0;
};

struct StopStep {};

struct RecoverStep {};

struct SaveStep {
  std::string slot;
};

struct LoadStep {
  std::string slot;
};

struct ReloadStep {
  /// All that there are afterwards, whether replaced or not.
  ProgramSet programs;
};

struct ShowStep {
  std::vector<std::string> inner_variables;
};

using Action = std::variant<SetStep, SendStep, TickStep, EvaluateStep, MarkDirtyStep, ResumeStep,
                            ChooseStep, StubsStep, StartStep, StopStep, RecoverStep, SaveStep,
                            LoadStep, ReloadStep, ShowStep, Expectation, BroadcastStep, CreateStep>;

/// The place of a step that is written in no file.
inline constexpr compiler::Span nowhere{.file = GSG_NONE};

struct ScenarioStep {
  compiler::Span span;
  Action action;
  /// The word that it is written with, such as "send".
  std::string name;
  /// The instance that it is for.
  InstanceName at;
};

struct Scenario {
  ProgramSet programs;
  /// Nothing if one instance runs by itself.
  std::optional<WorldSettings> world;
  GivenNames given_names;
  double dt = 1.0 / 60;
  std::uint64_t seed = 0;
  /// The variables and the stubs are set before the graph starts.
  std::vector<PortValue> variables;
  std::vector<compiler::Entry> stubs;
  /// The graph that starts before the first step. A container has none, and waits for `start`.
  std::optional<std::uint32_t> first_graph;
  std::vector<ScenarioStep> steps;

  /// That of the first instance.
  const SharedProgram& program() const { return programs.first(); }
};

using compiler::is_scenario_path;

/// The programs that it begins with, and then each that it reloads.
std::vector<SharedProgram> programs_of(const Scenario& scenario);

/// Whether none of those is bytecode.
bool is_all_from_source(const Scenario& scenario);

/// Takes out the `expect` and `show` steps, and says whether there were any.
bool remove_checks(Scenario& scenario);

/// Reads scenarios, and holds what their spans refer to. It must outlive them.
class ScenarioReader {
 public:
  explicit ScenarioReader(LoadOptions options) : options_(std::move(options)) {
    options_.compile.shows_inner_variables = true;
  }
  ScenarioReader(const ScenarioReader&) = delete;
  ScenarioReader& operator=(const ScenarioReader&) = delete;

  /// Reports every mistake that can be seen without running, and gives nothing if there is one.
  /// With no `graph_path` the scenario names its graph; with no `path` it has no steps.
  std::optional<Scenario> read(const std::string& path, const std::string& graph_path);

  /// Reads YAML that is in no file, such as a step that a person has just asked for.
  std::optional<compiler::Tree> read_text(const std::string& name, const std::string& text);

  /// Each applies a command-line option to the scenario, or reports what is wrong with it.
  void set_variable(Scenario& scenario, const std::string& name_and_value);
  void choose_graph(Scenario& scenario, const std::string& name);
  /// The variable that an option names, or nothing after reporting that it is no int variable.
  std::optional<std::uint32_t> find_int_variable(const Scenario& scenario,
                                                 const std::string& option,
                                                 const std::string& name);

  /// How the graphs of the scenario that was read are loaded, but for their translations.
  const LoadOptions& options() const { return options_; }

  /// For the readers of steps. This gives the index of the graph at a path, which it adds to the
  /// programs if it is not among them. The next puts a graph in the place of another. That is the
  /// one that `replaces` names, or else the one with its file's stem, or else the first.
  std::optional<std::uint32_t> add_graph(ProgramSet& programs, const compiler::Tree& path);
  bool replace_graph(ProgramSet& programs, const compiler::Tree& path,
                     const compiler::Tree* strings, const compiler::Tree* replaces);

  /// Give this to the Player, for the mistakes that only show while the scenario plays.
  compiler::Diagnostics& diagnostics() { return diagnostics_; }
  /// All that has been reported, of the graphs and then of the scenario.
  DiagnosticList reports() const;
  /// Gives those and forgets them, so that the same mistake can be reported again.
  DiagnosticList take_reports();

 private:
  std::optional<compiler::Tree> open(const std::string& path);
  SharedProgram load_subject(const compiler::Tree& scenario, const std::string& graph_path);
  std::optional<std::string> find_named(const compiler::Tree& path);
  SharedProgram load_named(const compiler::Tree& path, const compiler::Tree* strings);
  SharedProgram load_translated(const std::string& path, const compiler::Tree* strings);
  SharedProgram load_whole(const std::string& path, const compiler::Tree* strings,
                           const ProgramSet& programs);
  compiler::Span add_option_text(const std::string& option, const std::string& text);

  LoadOptions options_;
  /// The names of programs count from the folder of this graph.
  std::string first_path_;
  /// Where the scenario asks for a part of a file to be tested by itself.
  compiler::Span isolation_span_ = nowhere;
  compiler::Sources sources_{options_.compile.reader};
  compiler::Diagnostics diagnostics_{sources_};
  DiagnosticList file_reports_;
};

}  // namespace gsg::cli
