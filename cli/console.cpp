#include "cli/console.hpp"

#include <algorithm>
#include <ostream>
#include <set>
#include <utility>

namespace gsg::cli {

void Console::report(const DiagnosticList& diagnostics) const {
  for (const compiler::Diagnostic& diagnostic : without_repeats(diagnostics)) {
    err << compiler::render(diagnostic, colour);
  }
}

ExitStatus Console::usage_error(const std::string& message) const {
  err << "gsgc: " << message << '\n';
  return ExitStatus::Usage;
}

compiler::Diagnostic file_error(compiler::Code code, std::string path, std::string message) {
  return {.code = code, .file = std::move(path), .message = std::move(message)};
}

bool has_errors(const DiagnosticList& diagnostics) {
  return std::ranges::any_of(diagnostics, [](const compiler::Diagnostic& diagnostic) {
    return diagnostic.code.severity == compiler::Severity::Error;
  });
}

void append(DiagnosticList& diagnostics, const DiagnosticList& more) {
  diagnostics.insert(diagnostics.end(), more.begin(), more.end());
}

DiagnosticList without_repeats(const DiagnosticList& diagnostics) {
  std::set<std::string> seen;
  DiagnosticList distinct;
  for (const compiler::Diagnostic& diagnostic : diagnostics) {
    if (seen.insert(compiler::render(diagnostic, false)).second) {
      distinct.push_back(diagnostic);
    }
  }
  return distinct;
}

void promote_warnings(DiagnosticList& diagnostics) {
  for (compiler::Diagnostic& diagnostic : diagnostics) {
    diagnostic.code.severity = compiler::Severity::Error;
  }
}

}  // namespace gsg::cli
