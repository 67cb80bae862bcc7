#include "cli/crowd/crowd.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <ostream>
#include <utility>
#include <vector>

#include "cli/codes.hpp"
#include "cli/crowd/group.hpp"
#include "cli/free_play.hpp"
#include "cli/parallel.hpp"

namespace gsg::cli {
namespace {

/// This doesn't depend on the number of threads, so that sums always round in the same way.
constexpr std::uint32_t group_size = 4 * GSG_BATCH_BLOCK;
/// How many groups each thread plays before the results are added up, which bounds their memory.
constexpr std::uint32_t groups_per_turn = 16;

struct CrowdResult {
  /// Nothing if a step could not be done.
  std::optional<Summary> summary;
  DiagnosticList reports;
  std::optional<std::uint32_t> stopped_at;
};

void keep_steps_for_crowd(Scenario& scenario, compiler::Diagnostics& diagnostics,
                          const Console& console) {
  if (remove_checks(scenario)) {
    console.err << "gsgc: --instances passes over the 'expect' and 'show' steps\n";
  }
  for (const ScenarioStep& step : scenario.steps) {
    if (std::holds_alternative<SaveStep>(step.action) ||
        std::holds_alternative<LoadStep>(step.action) ||
        std::holds_alternative<ReloadStep>(step.action)) {
      diagnostics.report(codes::step_refused, step.span,
                         "a crowd can't save, load or reload; run this without --instances");
    }
  }
}

std::optional<CrowdSetup> set_up_crowd(const ScenarioOptions& options, const CrowdOptions& crowd,
                                       ScenarioReader& reader, const Console& console) {
  std::optional<Scenario> scenario = make_scenario(options, reader);
  if (!scenario) {
    return std::nullopt;
  }
  const Program& program = *scenario->program();
  if (!built_in_hosts(program).empty()) {
    console.err << "gsgc: a glTF graph needs a scene to itself; run it without --instances\n";
    return std::nullopt;
  }
  if (scenario->world) {
    console.err << "gsgc: this runs in a world, whose instances are not independent as a crowd's "
                   "are; run it without --instances, and make them with 'create' steps\n";
    return std::nullopt;
  }
  if (program.is_isolated()) {
    console.err << "gsgc: a crowd plays a whole graph; give it a scenario that has no 'functions' "
                   "or 'use'\n";
    return std::nullopt;
  }
  keep_steps_for_crowd(*scenario, reader.diagnostics(), console);
  add_free_ticks(*scenario, options);
  std::optional<std::uint32_t> index;
  if (!crowd.index_variable.empty()) {
    index = reader.find_int_variable(*scenario, "--index", crowd.index_variable);
  }
  if (reader.diagnostics().has_errors()) {
    return std::nullopt;
  }
  return CrowdSetup{*scenario, load_unrecorded(program, options.load), index};
}

double count_ticks(const Scenario& scenario) {
  double count = 0;
  for (const ScenarioStep& step : scenario.steps) {
    if (const auto* ticks = std::get_if<TickStep>(&step.action)) {
      count += static_cast<double>(ticks->count);
    }
  }
  return count;
}

CrowdResult play_group(const CrowdSetup& setup, std::uint32_t first, std::uint32_t count,
                       compiler::Diagnostics diagnostics, ProgressBar& progress) {
  Group group(setup, first, count, diagnostics);
  CrowdResult result;
  if (group.play_all(progress) && !diagnostics.has_errors()) {
    result.summary = group.summarise();
  }
  result.reports = diagnostics.sorted();
  result.stopped_at = group.stopped_at();
  return result;
}

/// A stub is only unused if no group used it.
void keep_shared_warnings(DiagnosticList& warnings, const DiagnosticList& others) {
  std::erase_if(warnings, [&](const compiler::Diagnostic& warning) {
    return std::ranges::count(others, warning.message, &compiler::Diagnostic::message) == 0;
  });
}

/// If any group fails, the result is that of the first to do so.
CrowdResult play_crowd(const CrowdSetup& setup, const CrowdOptions& crowd,
                       const compiler::Diagnostics& diagnostics, const Console& console) {
  ProgressBar progress(console, count_ticks(setup.scenario) * crowd.instances);
  Summary summary(setup.scenario.program()->info());
  std::optional<DiagnosticList> warnings;
  while (summary.instances < crowd.instances) {
    const auto done = static_cast<std::uint32_t>(summary.instances);
    const std::uint32_t groups_left = (crowd.instances - done + group_size - 1) / group_size;
    std::vector<CrowdResult> results(std::min(groups_left, crowd.threads * groups_per_turn));
    for_each_index(results.size(), crowd.threads, [&](std::size_t index) {
      const auto first = static_cast<std::uint32_t>(done + index * group_size);
      const std::uint32_t count = std::min(group_size, crowd.instances - first);
      results[index] = play_group(setup, first, count, diagnostics, progress);
    });
    for (const CrowdResult& result : results) {
      if (!result.summary) {
        return result;
      }
      add_summary(summary, *result.summary);
      if (!warnings) {
        warnings = result.reports;
      }
      keep_shared_warnings(*warnings, result.reports);
    }
  }
  return {std::move(summary), warnings.value_or(DiagnosticList()), std::nullopt};
}

}  // namespace

ExitStatus run_crowd(const ScenarioOptions& options, const CrowdOptions& crowd, bool json,
                     const Console& console) {
  ScenarioReader reader(options.load);
  const std::optional<CrowdSetup> setup = set_up_crowd(options, crowd, reader, console);
  DiagnosticList reports = reader.reports();
  const CrowdResult result =
      setup ? play_crowd(*setup, crowd, reader.diagnostics(), console) : CrowdResult();
  append(reports, result.reports);
  console.report(reports);
  if (result.stopped_at) {
    console.err << fmt::format("gsgc: instance {} can't take that step\n", *result.stopped_at);
  }
  if (!setup || !result.summary) {
    return ExitStatus::Failure;
  }
  const Summary& summary = *result.summary;
  // As in any other run, the variables of used graphs are left out. They are the last ones.
  gsg_program_info info = setup->scenario.program()->info();
  info.variables.count -=
      static_cast<std::uint32_t>(setup->scenario.program()->inner_variables.size());
  console.out << (json ? to_json({fields_of(summary, info)}) + '\n' : to_text(summary, info))
              << std::flush;
  if (const auto& first = summary.first_fault) {
    console.err << fmt::format("gsgc: the first to fault is instance {}, with seed {}: {}\n",
                               first->instance, setup->scenario.seed + first->instance,
                               compiler::printable(to_text(first->fault)));
  }
  return success_if(summary.faulted == 0);
}

}  // namespace gsg::cli
