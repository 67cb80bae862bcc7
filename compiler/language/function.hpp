#pragma once

#include <string>
#include <vector>

#include "compiler/language/expression.hpp"

namespace gsg::compiler {

/// One of the author's `functions`. It can't reach itself, so its variables need only one place.
/// Each copy of a used graph has its own functions, and one of the system's is only here if the
/// graph calls it.
struct Function {
  std::string name;
  Span span;
  std::vector<VariableId> inputs;
  std::vector<VariableId> locals;
  /// A node of the kind Function, whose one trigger has the steps. The nodes that are inline in
  /// those follow it, up to `end_of_nodes`.
  NodeId body = none;
  NodeId end_of_nodes = none;
  /// `none` if it gives nothing.
  ExpressionId result = none;

  // These also cover the functions that it calls.

  /// It changes something outside itself, so it can only be called as a step or be assigned.
  bool has_effects = false;
  /// It draws or calls the host, so that calling it twice could be told from calling it once.
  bool counts_each_call = false;
  /// One expression for each variable of the graph that it reads, and for `time` and `dt`.
  std::vector<ExpressionId> reads;
};

}  // namespace gsg::compiler
