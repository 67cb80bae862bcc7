#include "compiler/import/scxml/formulas.hpp"

#include <algorithm>
#include <array>
#include <string>
#include <string_view>

#include "compiler/import/kit/trees.hpp"
#include "compiler/import/scxml/document.hpp"

namespace gsg::compiler::import::scxml {
namespace {

struct ScriptFormula {
  std::string_view name;
  /// Each is a float.
  std::string_view inputs;
  std::string_view result;
};

// `1 / A < 0` tells -0 from 0.
constexpr std::array script_formulas{
    ScriptFormula{"EcmaMin", "A B", "select(is_nan(B) or (A == B and 1 / B < 0), B, min(A, B))"},
    ScriptFormula{"EcmaMax", "A B", "select(is_nan(B) or (A == B and 1 / A < 0), B, max(A, B))"},
    ScriptFormula{"EcmaPow", "A B",
                  "select(abs(A) == 1 and (is_nan(B) or is_inf(B)), B - B, pow(A, B))"},
    // Halves go up, where our `round` takes them away from zero.
    ScriptFormula{"EcmaRound", "A", "select(A - floor(A) >= 0.5, ceil(A), floor(A))"},
    // The result has the sign of the left side, and ours has that of the right.
    ScriptFormula{"EcmaRemainder", "A B", "sign(A) * (abs(A) % abs(B))"},
    ScriptFormula{"EcmaText", "A",
                  "select(is_nan(A), 'NaN', select(is_inf(A), select(A < 0, '-Infinity', "
                  "'Infinity'), select(A == 0, '0', string(A))))"},
};

bool mentions_text(const Tree& tree, const std::string& text) {
  return tree.text.find(text) != std::string::npos ||
         std::ranges::any_of(tree.items,
                             [&](const Tree& item) { return mentions_text(item, text); }) ||
         std::ranges::any_of(tree.entries,
                             [&](const Entry& entry) { return mentions_text(entry.value, text); });
}

}  // namespace

Tree formulas_called_in(const Tree& graph) {
  const Span span = graph.span;
  Tree nodes = mapping(span);
  for (const ScriptFormula& formula : script_formulas) {
    const std::string name(formula.name);
    if (!mentions_text(graph, name + '(')) {
      continue;
    }
    Tree& node = add(nodes, name, mapping(span));
    add(node, "kind", plain("formula", span));
    Tree& inputs = add(node, "inputs", mapping(span));
    for (const std::string& input : words_of(formula.inputs)) {
      add(inputs, input, plain("float", span));
    }
    add(add(node, "outputs", mapping(span)), "Result", plain(std::string(formula.result), span));
  }
  return nodes;
}

}  // namespace gsg::compiler::import::scxml
