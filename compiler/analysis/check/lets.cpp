#include "compiler/analysis/check/lets.hpp"

#include <algorithm>
#include <utility>

#include "compiler/analysis/check/declare.hpp"
#include "compiler/analysis/check/name_index.hpp"
#include "compiler/analysis/check/scope.hpp"
#include "compiler/analysis/check/waits.hpp"

namespace gsg::compiler::checking {
namespace {

const NodeForm& let_form() {
  static const NodeForm form{.kind = NodeKind::Let,
                             .own = {.name = "let"},
                             .pins = {"Input"},
                             .traits = {.holds_state = true}};
  return form;
}

/// For each node, whether steps that are written after its start can run in a later call.
std::vector<bool> find_interruptions(const CheckedProgram& program) {
  std::vector<bool> interrupts(program.nodes.size());
  for (const StepList& list : program.step_lists) {
    if (list.owner != none && list.role == ListRole::Body && program.nodes[list.owner].can_wait) {
      interrupts[list.owner] = true;
    }
    for (const Step& step : list.steps) {
      if (step.node != none && step.kind != StepKind::Inline) {
        const Node& node = program.nodes[step.node];
        interrupts[step.node] =
            interrupts[step.node] || node.kind == NodeKind::Host || starts_node(step, node);
      }
    }
  }
  for (NodeId id = 0; id < program.nodes.size(); ++id) {
    interrupts[id] = interrupts[id] || waits_itself(program.nodes[id]);
  }
  return interrupts;
}

void add_local_name(Checker& checker, const std::string& name, const Name& meaning) {
  checker.lets[meaning.index] = {name, meaning};
  checker.let_names.insert(name);
  note_use(checker, meaning, name, meaning.declaration);
}

}  // namespace

NodeId declare_let(Checker& checker, const Tree& step, const Owner& owner, std::string position,
                   StepListId list) {
  CheckedProgram& program = checker.program;
  const NodeForm& form = let_form();
  const std::string name = expression::name_of_let(step.text);
  std::string key = owner.key + "#let-" + name;
  key += twin_suffix(checker.key_counts, key);
  const NodeId id =
      checker.add_node({.kind = form.kind,
                        .is_flow = true,
                        .traits = form.traits,
                        .name = std::move(position),
                        .key = std::move(key),
                        .span = step.span,
                        .parent = list,
                        .pins = form.pins,
                        .inputs = {{"Value"}},
                        .variable = static_cast<VariableId>(program.variables.size())},
                       {.tree = &step, .form = &form, .place = owner.place});
  program.variables.push_back({.name = name,
                               .span = step.span,
                               .hidden = true,
                               .keeping = Keeping::Local,
                               .node = id,
                               .activation = owner.place.activation()});
  const auto rest = static_cast<StepListId>(program.step_lists.size());
  program.step_lists.push_back({.owner = id, .state = owner.place.state});
  program.nodes[id].triggers = {{"Output", rest}};
  outline_let(checker, id, owner);
  add_local_name(checker, name, {Meaning::Let, id, step.span});
  return id;
}

void declare_loop_item(Checker& checker, NodeId loop, const std::string& name, Span span) {
  add_local_name(checker, name, {Meaning::LoopItem, loop, span});
}

void define_let(Checker& checker, NodeId id) {
  Draft& draft = checker.drafts[id];
  PlaceScope scope(checker, draft.place);
  const ExpressionId value = checker.resolver.read_let(checker.parser.let(*draft.tree), scope);
  draft.is_broken = value == none;
  if (draft.is_broken) {
    return;
  }
  Node& node = checker.program.nodes[id];
  node.inputs.front().value = value;
  // It may be assigned something longer, so it gets the room that a variable would.
  const Type type = checker.resolver.type_of(value);
  Capacities room{default_text_capacity, default_list_capacity};
  room.cover(capacities_of(type));
  Variable& variable = checker.program.variables[node.variable];
  variable.type = with_capacities(type, room);
  variable.initial = default_value(variable.type);
}

void hold_lets_across_waits(Checker& checker) {
  CheckedProgram& program = checker.program;
  if (checker.lets.empty()) {
    return;
  }
  const std::vector<bool> interrupts = find_interruptions(program);
  std::vector<NodeId> next_interruption(program.nodes.size() + 1, none);
  for (auto id = static_cast<NodeId>(program.nodes.size()); id-- > 0;) {
    next_interruption[id] = interrupts[id] ? id : next_interruption[id + 1];
  }
  for (const auto& [id, let] : checker.lets) {
    const Node& node = program.nodes[id];
    if (node.kind == NodeKind::Let && node.function == none &&
        next_interruption[id] < let.nodes_before_last_read) {
      program.variables[node.variable].keeping = Keeping::Held;
      program.outline.elements[node.element].is_always_saved = true;
    }
  }
}

}  // namespace gsg::compiler::checking
