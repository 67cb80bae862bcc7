#pragma once

// Reading a scenario's steps. To add a kind of step: a struct in scenario.hpp, a row in the table
// in steps.cpp, and an overload of `Player::perform`.

#include <optional>
#include <set>
#include <string>
#include <vector>

#include "cli/simulator/scenario/scenario.hpp"

namespace gsg::cli {

struct StepContext {
  ScenarioReader& reader;
  compiler::Diagnostics& diagnostics;
  double tolerance = default_tolerance;
  /// The programs that will be running when the next step is reached.
  ProgramSet programs;
  /// That of the instance which the step is for.
  SharedProgram program;
  /// A graph could not be loaded, so there is nothing to check the later steps against.
  bool is_lost = false;
  /// Something has been read that only has a meaning in a world.
  bool uses_world = false;
  GivenNames given_names;
  std::set<std::string> saved_slots;
  /// The function of the last `call`, which `result` is about. It is empty if that had a mistake.
  std::optional<std::string> last_called;

  /// Reports a name that no instance could have. The ids that it gives only stand in for real ones.
  FindInstance name_checker();
};

using MaybeAction = std::optional<Action>;

std::vector<ScenarioStep> read_steps(const compiler::Tree& list, StepContext& context);

/// Reads values for an instance of the program, and for shared variables.
std::vector<PortValue> read_variables(const compiler::Tree& mapping, const Program& program,
                                      StepContext& context);
std::vector<compiler::Entry> read_stubs(const compiler::Tree& mapping, StepContext& context);

/// The name in the argument of a `send` or `broadcast`, or null after reporting that it has none.
const compiler::Tree* find_event_name(const compiler::Tree& argument, const std::string& step,
                                      compiler::Diagnostics& diagnostics);
/// Reads the values in that argument, for an event of the program.
SentEvent read_event_values(const compiler::Tree& argument, const std::string& name,
                            const Program& program, std::uint32_t event, StepContext& context);

/// Finds a graph of a container.
std::optional<std::uint32_t> find_graph(const std::string& name, compiler::Span where,
                                        const Program& program, compiler::Diagnostics& diagnostics);

}  // namespace gsg::cli
