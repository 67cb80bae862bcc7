#include "cli/commands/check.hpp"

#include <fmt/format.h>

#include <ostream>

#include "cli/simulator/plain_value.hpp"
#include "cli/simulator/scenario/scenario.hpp"

namespace gsg::cli {
namespace {

DiagnosticList check_any_file(const std::string& path, const compiler::CompileOptions& options) {
  if (!is_scenario_path(path)) {
    return compiler::check_file(path, options).diagnostics;
  }
  ScenarioReader reader({options});
  reader.read(path, "");
  return reader.reports();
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
  for (const std::string& path : command.files) {
    append(diagnostics, check_any_file(path, command.compile));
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
  return success_if(!has_errors(diagnostics));
}

}  // namespace gsg::cli
