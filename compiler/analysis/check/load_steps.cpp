#include "compiler/analysis/check/load_steps.hpp"

#include <fmt/format.h>

#include "compiler/analysis/check/codes.hpp"

namespace gsg::compiler::checking {
namespace {

bool needs_a_running_graph(const Node& node) {
  const bool leaves_graph = node.kind == NodeKind::Jump || node.kind == NodeKind::Return;
  return node.traits.waits || node.traits.runs_others || node.kind == NodeKind::Spawn ||
         leaves_graph;
}

void report_load_step(Checker& checker, const Step& step, std::string_view what) {
  checker.report(codes::load_needs_graph, step.span,
                 fmt::format("an OnLoad in a container or a used graph fires even while that graph "
                             "is not running, so {}; set a variable, or send an event",
                             what));
}

}  // namespace

void check_load_steps(Checker& checker) {
  const CheckedProgram& program = checker.program;
  std::vector<bool> is_confined(program.nodes.size());
  for (NodeId id = 0; id < program.nodes.size(); ++id) {
    const Node& node = program.nodes[id];
    const NodeId owner = node.parent == none ? none : program.step_lists[node.parent].owner;
    const bool may_be_idle = program.is_container || program.graphs[node.graph].use != none;
    is_confined[id] =
        owner != none ? is_confined[owner] : node.kind == NodeKind::OnLoad && may_be_idle;
  }
  for (const StepList& list : program.step_lists) {
    const bool is_within = list.owner != none && is_confined[list.owner];
    for (const Step& step : list.steps) {
      const NodeForm* form = step.node == none ? nullptr : checker.drafts[step.node].form;
      if (form == nullptr || (!is_within && !is_confined[step.node])) {
        continue;
      }
      if (step.kind != StepKind::Inline) {
        report_load_step(checker, step, "its steps can't trigger a node or be triggered");
      } else if (needs_a_running_graph(program.nodes[step.node])) {
        report_load_step(checker, step, fmt::format("it can't have a {} node", form->own.name));
      }
    }
  }
}

}  // namespace gsg::compiler::checking
