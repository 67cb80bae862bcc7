#pragma once

#include <map>
#include <optional>
#include <string>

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
  /// Reports the last fault, unless a later step expected `status: faulted`.
  void forbid_fault();

 private:
  void remember(const Record& record);
  bool accept(gsg_status status);
  bool refuse(const std::string& reason);
  std::optional<CallRecord> find_wait(const compiler::Tree& node);
  bool load(const Save& save, const SharedProgram& program);

  bool perform(const SetStep& step);
  bool perform(const SendStep& step);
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

  struct UnexpectedFault {
    compiler::Span step;
    std::string description;
  };

  const Scenario& scenario_;
  compiler::Diagnostics& diagnostics_;
  Simulation simulation_;
  /// Records are only kept if the scenario has an `expect`, since a long run makes many.
  bool remembers_;
  /// Where the step that is being played is written.
  compiler::Span span_ = nowhere;
  Observed observed_;
  std::map<std::string, Save> saves_;
  std::optional<UnexpectedFault> unexpected_fault_;
};

}  // namespace gsg::cli
