#include "cli/console.hpp"

#include <ostream>
#include <set>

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
