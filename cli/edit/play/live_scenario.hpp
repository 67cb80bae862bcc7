#pragma once

#include <memory>
#include <optional>
#include <string>

#include "cli/simulator/scenario/options.hpp"
#include "cli/simulator/scenario/player.hpp"

namespace gsg::cli::edit::play {

/// All that is settled before a run starts.
struct Setup {
  ScenarioOptions options;
  /// These are as a scenario writes them, and replace those of the options.
  NamedValues variables;
  NamedValues stubs;
};

/// A scenario that is written as it is played. Each step is read as one in a file would be, so
/// whatever a person does in the editor, a saved scenario can do again.
class LiveScenario {
 public:
  /// Gives null if it can't be played. It has not begun.
  static std::unique_ptr<LiveScenario> open(const Setup& setup, DiagnosticList& diagnostics);
  explicit LiveScenario(const LoadOptions& options) : reader_(options) {}

  /// Checks a step against the programs that are running. Mistakes go to the reader.
  std::optional<ScenarioStep> read_step(const PlainValue& step);

  ScenarioReader& reader() { return reader_; }
  const Scenario& scenario() const { return scenario_; }
  Player& player() { return *player_; }
  Simulation& simulation() { return player_->simulation(); }

 private:
  compiler::Tree as_tree(const PlainValue& value);

  ScenarioReader reader_;
  Scenario scenario_;
  std::unique_ptr<Player> player_;
};

/// YAML on one line, with quotes only where they are needed.
std::string flow_text(const PlainValue& value);

/// Every scalar becomes its text.
PlainValue as_written(const compiler::Tree& tree);

}  // namespace gsg::cli::edit::play
