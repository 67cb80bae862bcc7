#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "cli/simulator/scenario/scenario.hpp"
#include "cli/simulator/simulation.hpp"

namespace gsg::cli {

/// The hosts that gsgc brings: a scene for a glTF graph, and none for any other.
HostList built_in_hosts(const Program& program);

/// Takes a simulation through a scenario. A failed `expect` is reported and play goes on; a step
/// that can't be done is reported and ends it.
class Player {
 public:
  /// The scenario must outlive the player.
  Player(const Scenario& scenario, compiler::Diagnostics& diagnostics,
         HostFactory make_hosts = built_in_hosts);

  /// Add observers before `begin`.
  Simulation& simulation() { return simulation_; }

  /// Sets the scenario's variables and stubs, and starts its graph.
  void begin();
  /// Says whether play can go on.
  bool play(const ScenarioStep& step);
  /// `begin`, and then every step.
  void play_all();

  /// Warns of each stub that no node has used.
  void warn_of_unused_stubs();
  /// Reports each instance's last fault and misfit, and a storm, unless a later step expected it.
  void forbid_errors();
  /// One of those, or null.
  const Record* unexpected_error() const;

 private:
  void remember(const Record& record);
  bool accept(gsg_status status);
  bool refuse(const std::string& reason);
  std::optional<CallRecord> find_wait(const compiler::Tree& node);
  bool accept_load(gsg_status status, const Notes& notes, const ProgramSet& programs);
  gsg_id find_made(const compiler::Tree& name);
  gsg_id find_for_stub(const compiler::Tree& name);
  FindInstance finder();
  std::optional<std::vector<PortValue>> resolve(const std::vector<PortValue>& values);
  Observed observe(const Expectation& expectation);

  bool perform(const SetStep& step);
  bool perform(const SendStep& step);
  bool perform(const BroadcastStep& step);
  bool perform(const CreateStep& step);
  bool perform(const TickStep& step);
  bool perform(const EvaluateStep& step);
  bool perform(const MarkDirtyStep& step);
  bool perform(const ResumeStep& step);
  bool perform(const ChooseStep& step);
  bool perform(const StubsStep& step);
  bool perform(const StartStep& step);
  bool perform(const StopStep& step);
  bool perform(const RecoverStep& step);
  bool perform(const SaveStep& step);
  bool perform(const LoadStep& step);
  bool perform(const ReloadStep& step);
  bool perform(const ShowStep& step);
  bool perform(const Expectation& expectation);

  struct UnexpectedError {
    compiler::Span step;
    Record record;
  };

  /// What one instance has done since the last `expect` that was for it.
  struct Deeds {
    std::vector<NamedValues> calls;
    std::vector<NamedValues> events;
  };

  const Scenario& scenario_;
  compiler::Diagnostics& diagnostics_;
  Simulation simulation_;
  /// Records are only kept if the scenario has an `expect`, since a long run makes many.
  bool remembers_;
  /// Where the step that is being played is written.
  compiler::Span span_ = nowhere;
  /// The instance that it is for.
  gsg_id target_ = first_instance;
  std::vector<std::string> log_;
  std::map<gsg_id, Deeds> deeds_;
  std::map<std::string, Save> saves_;
  /// By instance, and the name of the error.
  std::map<std::pair<gsg_id, std::string_view>, UnexpectedError> unexpected_;
};

}  // namespace gsg::cli
