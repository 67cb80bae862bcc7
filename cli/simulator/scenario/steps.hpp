#pragma once

// Reading a scenario's steps. To add a kind of step: a struct in scenario.hpp, a row in the table
// in steps.cpp, and an overload of `Player::perform`.

#include <functional>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "cli/simulator/scenario/scenario.hpp"

namespace gsg::cli {

struct StepContext {
  /// The program that will be running when the next step is reached.
  SharedProgram program;
  double tolerance = default_tolerance;
  /// Loads the graph at a path that the scenario gives, with the translation if that is not null.
  std::function<SharedProgram(const compiler::Tree& path, const compiler::Tree* strings)> load;
  compiler::Diagnostics& diagnostics;
  std::set<std::string> saved_slots;
  /// The function of the last `call`, which `result` is about. It is empty if that had a mistake.
  std::optional<std::string> last_called;
};

std::vector<ScenarioStep> read_steps(const compiler::Tree& list, StepContext& context);

std::vector<compiler::Entry> read_stubs(const compiler::Tree& mapping, const gsg_program_info& info,
                                        compiler::Diagnostics& diagnostics);

/// Finds a graph of a container.
std::optional<std::uint32_t> find_graph(const std::string& name, compiler::Span where,
                                        const Program& program, compiler::Diagnostics& diagnostics);

}  // namespace gsg::cli
