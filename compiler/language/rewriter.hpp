#pragma once

#include <functional>
#include <unordered_map>
#include <vector>

#include "compiler/language/checked_program.hpp"

namespace gsg::compiler {

/// Makes expressions that are like others but for what they refer to. It only copies what leads to
/// a change, and copies nothing twice, so what was shared is still shared.
class Rewriter {
 public:
  /// `change` may alter an expression, and says whether it did. It may add expressions itself.
  Rewriter(CheckedProgram& program, std::function<bool(Expression&)> change)
      : program_(&program), change_(std::move(change)) {}

  /// Gives `none` for `none`.
  ExpressionId rewrite(ExpressionId root);

 private:
  std::vector<ExpressionId> find_unvisited(ExpressionId root);

  CheckedProgram* program_;
  std::function<bool(Expression&)> change_;
  std::unordered_map<ExpressionId, ExpressionId> rewritten_;
};

}  // namespace gsg::compiler
