#pragma once

// A scenario's `expect` step.

#include <optional>
#include <string>
#include <vector>

#include "cli/simulator/program.hpp"
#include "cli/simulator/record.hpp"
#include "gsg/tree.hpp"

namespace gsg::cli {

struct Expectation {
  compiler::Tree written;
  double tolerance = default_tolerance;
  /// The function whose `result` it expects.
  std::string function;
};

/// What an expectation is compared with. The lists hold what happened since the last `expect`.
struct Observed {
  std::uint64_t tick = 0;
  StateRecord state;
  std::vector<Option> options;
  std::vector<std::string> log;
  /// Each holds a record's fields.
  std::vector<NamedValues> calls;
  std::vector<NamedValues> events;
};

/// The mapping's `tolerance`, or else `inherited`.
double read_tolerance(const compiler::Tree& mapping, double inherited,
                      compiler::Diagnostics& diagnostics);

/// Reports whatever could never hold in this program, such as a variable that it doesn't have.
Expectation read_expectation(const compiler::Tree& written, const Program& program,
                             const std::optional<std::string>& last_called, double tolerance,
                             compiler::Diagnostics& diagnostics);

/// Reports each difference at the expected value, with the actual one.
void compare(const Expectation& expectation, const Observed& observed,
             compiler::Diagnostics& diagnostics);

}  // namespace gsg::cli
