#pragma once

// A scenario's `expect` step.

#include <string>
#include <vector>

#include "cli/simulator/record.hpp"
#include "gsg/tree.hpp"

namespace gsg::cli {

inline constexpr double default_tolerance = 1e-5;

struct Expectation {
  compiler::Tree written;
  double tolerance = default_tolerance;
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
Expectation read_expectation(const compiler::Tree& written, const gsg_program_info& info,
                             double tolerance, compiler::Diagnostics& diagnostics);

/// Reports each difference at the expected value, with the actual one.
void compare(const Expectation& expectation, const Observed& observed,
             compiler::Diagnostics& diagnostics);

}  // namespace gsg::cli
