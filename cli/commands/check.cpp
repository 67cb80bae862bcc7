#include "cli/commands/check.hpp"

#include <fmt/format.h>

#include <ostream>

#include "cli/folders.hpp"
#include "cli/simulator/plain_value.hpp"
#include "cli/simulator/scenario/scenario.hpp"
#include "cli/text_counts.hpp"

namespace gsg::cli {
namespace {

compiler::Compilation check_any_file(const std::string& path,
                                     const compiler::CompileOptions& options) {
  if (!is_scenario_path(path)) {
    return compiler::check_file(path, options);
  }
  ScenarioReader reader({options});
  reader.read(path, "");
  return {.diagnostics = reader.reports()};
}

void check_folder(const std::string& folder, const compiler::CompileOptions& options,
                  TextTally& tally, DiagnosticList& diagnostics) {
  const auto is_checked = [](const std::string& path) {
    return is_scenario_path(path) || compiler::classify_file(path) != compiler::FileKind::Other;
  };
  const std::vector<std::string> paths =
      find_files(folder, is_checked, "graph, system or scenario", diagnostics);
  std::vector<DiagnosticList> found;
  UsedFiles used;
  for (const std::string& path : paths) {
    const compiler::Compilation result = check_any_file(path, options);
    used.note(result);
    tally.add(result.texts);
    found.push_back(result.diagnostics);
  }
  for (std::size_t index = 0; index < paths.size(); ++index) {
    if (!has_errors(found[index]) || !used.is_right_as_used(paths[index])) {
      append(diagnostics, found[index]);
    }
  }
}

PlainValue diagnostic_fields(const compiler::Diagnostic& diagnostic) {
  const bool is_error = diagnostic.code.severity == compiler::Severity::Error;
  return {NamedValues{{"file", {diagnostic.file}},
                      {"line", {std::int64_t{diagnostic.position.line}}},
                      {"column", {std::int64_t{diagnostic.position.column}}},
                      {"length", {std::int64_t{diagnostic.length}}},
                      {"severity", {std::string(is_error ? "error" : "warning")}},
                      {"code", {fmt::format("G{:03}", diagnostic.code.number)}},
                      {"message", {diagnostic.message}}}};
}

}  // namespace

ExitStatus execute(const CheckCommand& command, const Console& console) {
  DiagnosticList diagnostics;
  TextTally tally(command.compile);
  for (const std::string& path : command.files) {
    if (is_folder(path)) {
      check_folder(path, command.compile, tally, diagnostics);
    } else {
      const compiler::Compilation result = check_any_file(path, command.compile);
      tally.add(result.texts);
      append(diagnostics, result.diagnostics);
    }
  }
  if (command.warnings_are_errors) {
    promote_warnings(diagnostics);
  }
  if (command.json) {
    for (const compiler::Diagnostic& diagnostic : without_repeats(diagnostics)) {
      console.out << to_json(diagnostic_fields(diagnostic)) << '\n';
    }
  } else {
    console.report(diagnostics);
  }
  tally.report(console);
  return success_if(!has_errors(diagnostics));
}

}  // namespace gsg::cli
