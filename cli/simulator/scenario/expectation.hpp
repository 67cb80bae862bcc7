#pragma once

// A scenario's `expect` step.

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "cli/simulator/encoding.hpp"
#include "cli/simulator/program_set.hpp"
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
  /// The names of the errors that no step has expected yet, each once.
  std::vector<std::string> errors;
  /// Those whose instances the state counts.
  const ProgramSet* programs = nullptr;
  FindInstance find_instance;
};

/// What the names in an expectation refer to.
struct ExpectationScope {
  /// That of the instance which it is for.
  const Program& program;
  const ProgramSet& programs;
  std::optional<std::string> last_called;
  FindInstance find_instance;
};

/// The mapping's `tolerance`, or else `inherited`.
double read_tolerance(const compiler::Tree& mapping, double inherited,
                      compiler::Diagnostics& diagnostics);

/// Reports whatever could never hold in this program, such as a variable that it doesn't have.
Expectation read_expectation(const compiler::Tree& written, const ExpectationScope& scope,
                             double tolerance, compiler::Diagnostics& diagnostics);

/// Whether its `errors` has this name.
bool expects_error(const Expectation& expectation, std::string_view name);

/// Reports each difference at the expected value, with the actual one.
void compare(const Expectation& expectation, const Observed& observed,
             compiler::Diagnostics& diagnostics);

}  // namespace gsg::cli
