#include "cli/commands/test.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <filesystem>
#include <ostream>

#include "cli/codes.hpp"
#include "cli/debug/coverage.hpp"
#include "cli/folders.hpp"
#include "cli/junit.hpp"
#include "cli/output_file.hpp"
#include "cli/output_rule.hpp"
#include "cli/simulator/scenario/player.hpp"
#include "gsg/codes.hpp"

namespace gsg::cli {
namespace {

/// A path that is no folder is taken for a scenario, whatever its name.
std::vector<std::string> find_scenarios(const std::string& path, DiagnosticList& diagnostics) {
  return is_folder(path) ? find_files(path, is_scenario_path, "*.test.yaml scenario", diagnostics)
                         : std::vector{path};
}

TestResult run_test(const std::string& path, const LoadOptions& options, Coverage& coverage) {
  const auto began = std::chrono::steady_clock::now();
  ScenarioReader reader(options);
  if (const std::optional<Scenario> scenario = reader.read(path, "")) {
    Player player(*scenario, reader.diagnostics());
    coverage.watch(player.simulation());
    if (options.compile.trace && !is_all_from_source(*scenario)) {
      reader.diagnostics().report(codes::needs_source, {},
                                  "coverage needs the graph's source, not its bytecode");
    }
    player.play_all();
    player.forbid_errors();
  }
  const std::chrono::duration<double> taken = std::chrono::steady_clock::now() - began;
  return {path, taken.count(), reader.reports()};
}

}  // namespace

ExitStatus execute(const TestCommand& command, const Console& console) {
  if (const auto clash = find_output_clash({{OutputKind::JUnit, command.junit, "the JUnit report"},
                                            {OutputKind::Lcov, command.lcov, "the lcov tracefile"}},
                                           command.paths)) {
    return console.usage_error(*clash);
  }
  DiagnosticList diagnostics;
  std::vector<TestResult> results;
  std::size_t failed = 0;
  Coverage coverage;
  LoadOptions options = command.load;
  options.compile.trace = command.coverage || !command.lcov.empty();
  for (const std::string& path : command.paths) {
    for (const std::string& scenario : find_scenarios(path, diagnostics)) {
      const TestResult& result = results.emplace_back(run_test(scenario, options, coverage));
      const bool passed = !has_errors(result.diagnostics);
      failed += passed ? 0 : 1;
      console.out << (passed ? "ok    " : "FAIL  ") << scenario << '\n' << std::flush;
      console.report(result.diagnostics);
    }
  }
  if (!command.junit.empty()) {
    write_file(command.junit, to_junit(results), diagnostics);
  }
  if (!command.lcov.empty()) {
    write_file(command.lcov, coverage.to_lcov(), diagnostics);
  }
  console.report(diagnostics);
  console.out << coverage.to_text();
  console.out << fmt::format("{} passed, {} failed\n", results.size() - failed, failed);
  return success_if(failed == 0 && !has_errors(diagnostics));
}

}  // namespace gsg::cli
