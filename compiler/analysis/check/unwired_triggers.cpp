#include "compiler/analysis/check/unwired_triggers.hpp"

#include <fmt/format.h>

#include "compiler/analysis/check/checker.hpp"
#include "compiler/analysis/check/codes.hpp"
#include "compiler/import/importers.hpp"

namespace gsg::compiler::checking {

bool drops_rest(const CheckedProgram& program, const Node& node, const Trigger& trigger) {
  const StepList& list = program.step_lists[trigger.steps];
  if (!node.took_rest || list.role != ListRole::Final || !list.steps.empty() ||
      trigger.name.starts_with("Failed")) {
    return false;
  }
  // A node whose timeout is optional only fires its other trigger if it has one.
  const bool lacks_timeout = node.traits.deadline_input != nullptr && find_deadline(node) == none;
  return !node.traits.is_gate && !lacks_timeout;
}

void warn_of_unwired_triggers(Checker& checker) {
  if (checker.diagnostics.has_errors()) {
    return;
  }
  const CheckedProgram& program = checker.program;
  for (NodeId id = 0; id < program.nodes.size(); ++id) {
    const Node& node = program.nodes[id];
    const Draft& draft = checker.drafts[id];
    for (const Trigger& trigger : node.triggers) {
      // The lists of an imported file are the importer's, so its author can't change them.
      if (!drops_rest(program, node, trigger) || draft.tree->find(trigger.name) != nullptr ||
          import::find_importer(checker.sources.files()[node.span.file].path) != nullptr) {
        continue;
      }
      checker.report(codes::unwired_trigger, node.span,
                     fmt::format("if this {0} fires '{1}', the rest of the list is skipped and "
                                 "nothing runs instead; give '{1}' steps, or write '{1}: []' if "
                                 "that is what you mean",
                                 draft.form->own.name, trigger.name));
    }
  }
}

}  // namespace gsg::compiler::checking
