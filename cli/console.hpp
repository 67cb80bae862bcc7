#pragma once

#include <iosfwd>
#include <string>

#include "cli/simulator/diagnostic_list.hpp"

namespace gsg::cli {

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

/// Graphs that share a system or a used graph each report its mistakes. This keeps one of each.
DiagnosticList without_repeats(const DiagnosticList& diagnostics);
/// Makes each warning an error, for `--werror`.
void promote_warnings(DiagnosticList& diagnostics);

constexpr ExitStatus success_if(bool succeeded) {
  return succeeded ? ExitStatus::Success : ExitStatus::Failure;
}

}  // namespace gsg::cli
