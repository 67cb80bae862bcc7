// A formula node has no code of its own: each use is a copy of its expressions.

#include <fmt/format.h>

#include "compiler/analysis/expression/codes.hpp"
#include "compiler/analysis/expression/typer.hpp"
#include "compiler/base/limits.hpp"

namespace gsg::compiler::expression {
namespace {

bool uses_itself(const FormulaUse& use) {
  for (const FormulaUse* outer = use.outer; outer != nullptr; outer = outer->outer) {
    if (outer->type == use.type) {
      return true;
    }
  }
  return false;
}

bool has_expanded_too_far(const Workspace& workspace) {
  return workspace.formula_terms > limits::formula_terms ||
         workspace.all_formula_terms > limits::all_formula_terms;
}

ExpressionId expand_output(Workspace& workspace, Scope& scope, const FormulaUse& use,
                           const Tree& formula) {
  const auto [known, is_new] = workspace.formulas.try_emplace(&formula);
  Parsed& parsed = known->second;
  if (is_new) {
    parsed = workspace.parser.input(formula, std::nullopt);
  }
  workspace.formula_terms += parsed.terms.size();
  workspace.all_formula_terms += parsed.terms.size();
  if (parsed.failed() || has_expanded_too_far(workspace)) {
    return none;
  }
  return Typer(workspace, scope, parsed.terms, &use)
      .read(static_cast<TermId>(parsed.terms.size() - 1), std::nullopt);
}

}  // namespace

std::vector<ExpressionId> expand_formula(Workspace& workspace, Scope& scope, FormulaUse use,
                                         Span span) {
  const PortSet& ports = use.type->own;
  std::vector<ExpressionId> outputs(ports.outputs.size(), none);
  if (uses_itself(use)) {
    workspace.fail(codes::endless_formula, span,
                   fmt::format("the formula {} is defined in terms of itself", ports.name));
    return outputs;
  }
  for (std::size_t i = 0; i < ports.inputs.size(); ++i) {
    const Port& port = ports.inputs[i];
    if (use.inputs[i] == none && port.optional) {
      use.inputs[i] = workspace.constant(port.type, default_value(port.type), span);
    }
  }
  const bool is_outermost = use.outer == nullptr;
  if (is_outermost) {
    workspace.formula_terms = 0;
  }
  // Once the limit on all uses has been reported, the rest fail in silence.
  const bool was_too_far = has_expanded_too_far(workspace);
  for (std::size_t i = 0; i < outputs.size(); ++i) {
    outputs[i] = expand_output(workspace, scope, use, *ports.outputs[i].formula);
  }
  if (is_outermost && !was_too_far && has_expanded_too_far(workspace)) {
    workspace.fail(codes::endless_formula, span,
                   fmt::format("{} expands too far: one use of a formula may have {} terms, and "
                               "all together {}; make it a pure node of the game",
                               ports.name, limits::formula_terms, limits::all_formula_terms));
  }
  return outputs;
}

}  // namespace gsg::compiler::expression
