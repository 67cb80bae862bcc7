#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "compiler/language/expression.hpp"

namespace gsg::compiler {

enum class WhenFull : std::uint8_t { Fault, Ignore, Oldest };

/// Something from outside that steps keep as it was at their start: a field of their event, a
/// `let`, or an output of a node that they are written in.
struct Capture {
  /// The steps read this in its place.
  VariableId variable = none;
  ExpressionId value = none;
};

/// The steps of an OnEvent or a Spawn whose Retrigger is `parallel` or `queue`, with all that is
/// inline in them, or those of a Spawn that reads a `let` from outside. Checking makes one for each
/// such node. Under `parallel`, lowering then copies it until there is one for each start that can
/// be under way.
struct Activation {
  NodeId node = none;
  StepListId steps = none;
  /// The one in which that node is written, if any.
  ActivationId outer = none;
  /// The fields of an OnEvent come first, in order.
  std::vector<Capture> captures;
  std::uint32_t most = 8;
  WhenFull when_full = WhenFull::Fault;
  /// It ends the keys and parts of all that a copy saves. The original's is empty, so that its
  /// waits carry over when Retrigger is edited.
  std::string suffix;
};

}  // namespace gsg::compiler
