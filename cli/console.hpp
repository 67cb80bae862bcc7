#pragma once

#include <iosfwd>
#include <string>
#include <vector>

#include "gsg/diagnostics.hpp"

namespace gsg::cli {

using DiagnosticList = std::vector<compiler::Diagnostic>;

enum class ExitStatus { Success = 0, Failure = 1, Usage = 2 };

/// Commands use no other streams, so that tests can run them in their own process.
struct Console {
  std::istream& in;
  std::ostream& out;
  std::ostream& err;
  bool colour = false;
  /// A person is there to answer questions.
  bool interactive = false;

  void report(const DiagnosticList& diagnostics) const;
  ExitStatus usage_error(const std::string& message) const;
};

/// A diagnostic about a whole file, which has no line.
compiler::Diagnostic file_error(compiler::Code code, std::string path, std::string message);

bool has_errors(const DiagnosticList& diagnostics);
void append(DiagnosticList& diagnostics, const DiagnosticList& more);
/// Graphs that share a system or a used graph each report its mistakes.
DiagnosticList without_repeats(const DiagnosticList& diagnostics);
/// What `--werror` does.
void promote_warnings(DiagnosticList& diagnostics);

constexpr ExitStatus success_if(bool succeeded) {
  return succeeded ? ExitStatus::Success : ExitStatus::Failure;
}

}  // namespace gsg::cli
