#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "compiler/analysis/expression/resolver.hpp"

namespace gsg::compiler::checking {

/// Works out how many passes the loops of a program can make.
class LoopBounds {
 public:
  LoopBounds(const CheckedProgram& program, const expression::Resolver& resolver);

  /// The most passes of a For, ForEach or While, if that is known.
  std::optional<std::uint64_t> most_passes(const Node& loop) const;

 private:
  std::optional<double> highest(ExpressionId value, int depth) const;
  std::optional<double> highest_result(const Expression& call, int depth) const;

  const CheckedProgram* program_;
  const expression::Resolver* resolver_;
  /// For each variable, whether a step assigns it, and the value that a Use gives it or `none`.
  std::vector<bool> is_assigned_;
  std::vector<ExpressionId> given_;
};

}  // namespace gsg::compiler::checking
