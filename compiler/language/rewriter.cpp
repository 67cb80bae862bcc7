#include "compiler/language/rewriter.hpp"

#include <algorithm>
#include <utility>

namespace gsg::compiler {

/// In rising order, which puts each operand before its users.
std::vector<ExpressionId> Rewriter::find_unvisited(ExpressionId root) {
  std::vector<ExpressionId> found;
  const auto visit = [&](ExpressionId id) {
    if (rewritten_.emplace(id, id).second) {
      found.push_back(id);
    }
  };
  visit(root);
  for (std::size_t next = 0; next < found.size();) {
    std::ranges::for_each(program_->expressions[found[next++]].operands, visit);
  }
  std::ranges::sort(found);
  return found;
}

ExpressionId Rewriter::rewrite(ExpressionId root) {
  if (root == none) {
    return none;
  }
  for (const ExpressionId id : find_unvisited(root)) {
    Expression copy = program_->expressions[id];
    // Two loops can't share a position, so every Each is copied along with its body.
    bool differs = copy.kind == ExpressionKind::LoopList || copy.kind == ExpressionKind::LoopIndex;
    if (copy.kind == ExpressionKind::LoopList) {
      copy.index = rewritten_.at(copy.index);
    }
    for (ExpressionId& operand : copy.operands) {
      differs = differs || rewritten_.at(operand) != operand;
      operand = rewritten_.at(operand);
    }
    if (change_(copy) || differs) {
      rewritten_[id] = static_cast<ExpressionId>(program_->expressions.size());
      program_->expressions.push_back(std::move(copy));
    }
  }
  return rewritten_.at(root);
}

}  // namespace gsg::compiler
