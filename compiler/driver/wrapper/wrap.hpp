#pragma once

#include <optional>

#include "compiler/language/checked_program.hpp"
#include "gsg/diagnostics.hpp"
#include "gsg/isolation.hpp"
#include "gsg/tree.hpp"

namespace gsg::compiler::wrapping {

struct WrappedProgram {
  CheckedProgram program;
  Wrapper wrapper;
};

/// Checks the whole file, and then a wrapper around the part that `isolation` names. It reports no
/// warnings, since whatever the wrapper leaves out would seem to be unused.
std::optional<WrappedProgram> check_isolated(const Tree& file, const Isolation& isolation,
                                             bool infers_capacities, Sources& sources,
                                             Diagnostics& diagnostics);

}  // namespace gsg::compiler::wrapping
