#pragma once

// The parts of a scenario that only have a meaning when it tests functions or a used graph by
// themselves. Each becomes an event or a variable of the wrapper that gsg/isolation.hpp describes.

#include <optional>
#include <vector>

#include "cli/simulator/host.hpp"
#include "gsg/tree.hpp"

namespace gsg::cli {

struct FunctionCall {
  /// It belongs to the program.
  const compiler::WrappedFunction* function = nullptr;
  SentEvent event;
};

/// Reads the argument of the step `call`.
std::optional<FunctionCall> read_function_call(const compiler::Tree& written,
                                               const Program& program, const FindInstance& find,
                                               compiler::Diagnostics& diagnostics);

/// Reads the setting `inputs`, as values for the program's variables.
std::vector<PortValue> read_inputs_of_use(const compiler::Entry& inputs, const Program& program,
                                          compiler::Diagnostics& diagnostics);

}  // namespace gsg::cli
