#include "compiler/analysis/check/functions.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <utility>

#include "compiler/analysis/check/codes.hpp"
#include "compiler/analysis/check/computed_defaults.hpp"
#include "compiler/analysis/check/declare.hpp"
#include "compiler/analysis/check/definitions.hpp"
#include "compiler/analysis/check/name_index.hpp"
#include "compiler/analysis/check/scope.hpp"
#include "compiler/analysis/check/settings.hpp"
#include "compiler/analysis/check/steps.hpp"
#include "compiler/analysis/check/wordings.hpp"
#include "compiler/base/limits.hpp"
#include "compiler/language/functions/library.hpp"
#include "compiler/language/system/declarations.hpp"
#include "compiler/language/system/type_names.hpp"
#include "gsg/keys.hpp"

namespace gsg::compiler::checking {
namespace {

void name_function(Checker& checker, Unit& unit, const Entry& entry) {
  const System& system = checker.program.system;
  const auto is_made = [&](const TypeDefinition& type) {
    return is_struct(type.type) && type.name == entry.key;
  };
  if (std::ranges::any_of(system.types, is_made)) {
    checker.report(
        codes::name_taken, entry.key_span,
        fmt::format("'{}' is already the name of a struct; rename one of them", entry.key));
  }
  if (entry.key.find('(') != std::string::npos) {
    checker.report(codes::bad_setting, entry.key_span,
                   "a function's name stands alone, and what it takes goes under 'inputs'");
  }
  unit.functions[entry.key] = &checker.function_drafts.emplace_back(FunctionDraft{&entry, &unit});
  note_function_use(checker, checker.function_drafts.back(), entry.key_span);
}

VariableId add_local(Checker& checker, Unit& unit, Variable variable, std::string_view name) {
  const auto id = static_cast<VariableId>(checker.program.variables.size());
  const Name meaning{Meaning::Variable, id, variable.span};
  if (!unit.names.emplace(name, meaning).second) {
    checker.report(codes::name_taken, variable.span,
                   fmt::format("'{}' is already an input of this function; rename one", name));
  }
  note_use(checker, meaning, name, variable.span);
  variable.keeping = Keeping::Local;
  variable.hidden = true;
  variable.activation = unit.activation;
  checker.program.variables.push_back(std::move(variable));
  return id;
}

/// False if a declaration was reported, so that the function's calls and steps would be too.
bool add_inputs_and_locals(Checker& checker, FunctionDraft& draft, Unit& unit, Function& function) {
  const System& system = checker.program.system;
  Diagnostics found(checker.sources);
  if (const Tree* inputs = draft.entry->value.find("inputs")) {
    draft.inputs = read_ports(*inputs, Mapping::FunctionInput, system, found);
  }
  for (const Port& input : draft.inputs) {
    function.inputs.push_back(add_local(checker, unit,
                                        {.name = input.name,
                                         .span = input.span,
                                         .type = input.type,
                                         .written = input.written,
                                         .initial = default_value(input.type)},
                                        input.name));
  }
  for (const Entry* entry : declarations_in(draft.entry->value.find("locals"), "'locals'", found)) {
    if (std::optional<Variable> local =
            read_variable(*entry, Mapping::Constant, system, found,
                          constants_in_sight(checker, *unit.blueprint))) {
      // The constants that a formula can name here have been translated already.
      if (local->formula) {
        compute_default(checker, unit, *local);
      } else {
        translate_default(checker, *local);
      }
      function.locals.push_back(add_local(checker, unit, std::move(*local), entry->key));
    }
  }
  checker.diagnostics.absorb(found);
  return !found.has_errors();
}

bool keeps_state(const CheckedProgram& program, const Node& node) {
  const auto is_body = [&](const Trigger& trigger) {
    return program.step_lists[trigger.steps].role == ListRole::Body;
  };
  const bool only_while_running =
      node.kind == NodeKind::Let || std::ranges::any_of(node.triggers, is_body);
  return (node.traits.holds_state && !only_while_running) || node.once ||
         std::ranges::any_of(node.items, &Item::once);
}

void check_function_node(Checker& checker, NodeId id) {
  const Node& node = checker.program.nodes[id];
  const bool waits = node.traits.waits || node.traits.runs_others || node.kind == NodeKind::Spawn;
  if (waits || keeps_state(checker.program, node)) {
    checker.report(codes::function_cannot_wait, node.span,
                   fmt::format("a function runs to its end and remembers nothing, and this {} {}; "
                               "write it in the graph, or in a graph under 'uses'",
                               checker.drafts[id].form->own.name,
                               node.traits.runs_others
                                   ? "is for steps that wait, where a Branch or an If would do"
                               : waits ? "can wait"
                                       : "remembers something from one call to the next"));
  } else if (node.traits.ends_graph && node.kind != NodeKind::Return) {
    checker.report(codes::function_cannot_wait, node.span,
                   fmt::format("a function always comes back to its caller, so it can't have a {}; "
                               "give a result, and let the caller decide",
                               checker.drafts[id].form->own.name));
  } else if (node.traits.draws && checker.program.system.topology == Topology::Dataflow) {
    checker.report(codes::wrong_topology, node.span,
                   "a dataflow graph may call a function again at any time, so it can't draw");
  }
}

void note_effects_of_steps(const CheckedProgram& program, Function& function) {
  const auto is_outside = [&](VariableId variable) {
    return variable != none && program.variables[variable].keeping != Keeping::Local;
  };
  for (NodeId id = function.body; id < function.end_of_nodes; ++id) {
    const Node& node = program.nodes[id];
    function.has_effects |= node.traits.has_effects || is_outside(node.variable);
    function.counts_each_call |= node.traits.draws;
    for (const StepListId list : all_triggers(node)) {
      for (const Step& step : program.step_lists[list].steps) {
        function.has_effects |= is_outside(step.variable);
      }
    }
  }
}

/// The expressions from `first` on are the function's own, and those of functions that it calls.
void note_effects_of_expressions(const CheckedProgram& program, ExpressionId first,
                                 Function& function) {
  std::set<std::pair<ExpressionKind, std::uint32_t>> seen;
  const auto add_read = [&](ExpressionId id) {
    if (seen.emplace(program.expressions[id].kind, program.expressions[id].index).second) {
      function.reads.push_back(id);
    }
  };
  for (ExpressionId id = first; id < program.expressions.size(); ++id) {
    const Expression& expression = program.expressions[id];
    const ExpressionKind kind = expression.kind;
    function.counts_each_call |= kind == ExpressionKind::HostCall ||
                                 (kind == ExpressionKind::Function && library::draws(expression));
    if (kind == ExpressionKind::Call) {
      const Function& called = program.functions[expression.index];
      function.has_effects |= called.has_effects;
      function.counts_each_call |= called.counts_each_call;
      std::ranges::for_each(called.reads, add_read);
    } else if (kind == ExpressionKind::Time || kind == ExpressionKind::DeltaTime ||
               (kind == ExpressionKind::Variable &&
                program.variables[expression.index].keeping != Keeping::Local)) {
      add_read(id);
    }
  }
}

/// False after a mistake.
bool read_result(Checker& checker, const Tree& written, Place place, Function& function) {
  const Tree* result = written.find("result");
  const Tree* type_name = written.find("type");
  if (result == nullptr) {
    return true;
  }
  std::optional<Type> type;
  if (type_name != nullptr) {
    type = read_type(*type_name, checker.program.system, checker.diagnostics);
  }
  place.position = none;
  PlaceScope scope(checker, place);
  if (type) {
    function.result = read_with_texts(checker, *result, *type, scope);
  } else if (type_name == nullptr) {
    function.result = checker.resolver.read(*result, std::nullopt, scope);
  }
  // A Return may come before a `let` that the result reads, so that starts afresh as a local does.
  for (NodeId let = place.let; let != none; let = checker.drafts[let].place.let) {
    if (checker.lets.at(let).nodes_before_last_read == none) {
      function.locals.push_back(checker.program.nodes[let].variable);
    }
  }
  return function.result != none;
}

/// Gives the function's index, or `none` if a call of it can't be typed.
FunctionId read_function(Checker& checker, FunctionDraft& draft) {
  const Entry& entry = *draft.entry;
  const std::string what = fmt::format("the function '{}'", entry.key);
  if (!expect_mapping(entry.value, what + ", as in {inputs: {x: float}, result: x * 2},",
                      checker.diagnostics) ||
      !expect_keys(entry.value, key_names(Mapping::Function), what, checker.diagnostics)) {
    return none;
  }
  const auto id = static_cast<FunctionId>(checker.program.functions.size());
  checker.program.functions.emplace_back();
  Function function{.name = draft.unit->name_prefix + entry.key, .span = entry.key_span};
  Unit& unit =
      checker.units.emplace_back(Unit{.blueprint = draft.unit->blueprint,
                                      .graph = draft.unit->graph,
                                      .name_prefix = function.name + "/",
                                      .key_prefix = draft.unit->key_prefix + entry.key + "/",
                                      .outer = draft.unit,
                                      .function = id,
                                      .activation = draft.unit->activation});
  if (!add_inputs_and_locals(checker, draft, unit, function)) {
    return none;
  }
  const auto first_expression = static_cast<ExpressionId>(checker.program.expressions.size());
  const std::size_t first_step = checker.steps.size();
  const Place after_steps = declare_function_body(checker, unit, entry, function.name);
  function.body = after_steps.node;
  function.end_of_nodes = static_cast<NodeId>(checker.program.nodes.size());
  const std::size_t end_of_steps = checker.steps.size();
  for (NodeId node = function.body + 1; node < function.end_of_nodes; ++node) {
    if (checker.drafts[node].form != nullptr) {
      check_function_node(checker, node);
    }
  }
  define_nodes_as_written(checker, function.body + 1, function.end_of_nodes);
  resolve_steps(checker, first_step, end_of_steps);
  const bool has_its_result = read_result(checker, entry.value, after_steps, function);
  note_effects_of_steps(checker.program, function);
  note_effects_of_expressions(checker.program, first_expression, function);
  checker.program.functions[id] = std::move(function);
  return has_its_result ? id : none;
}

void report_recursion(Checker& checker, const FunctionDraft& function, Span call) {
  std::string path;
  for (auto caller = std::ranges::find(checker.open_functions, &function);
       caller != checker.open_functions.end(); ++caller) {
    path += (*caller)->entry->key + " -> ";
  }
  checker.report(codes::function_reaches_itself, call,
                 fmt::format("a function can't reach itself: {}{}; write a loop, and keep what is "
                             "left to do in a list",
                             path, function.entry->key));
}

}  // namespace

std::vector<const Unit*> units_in_sight(const Analysis& analysis, const Unit& unit) {
  const Unit* graph = unit.outer != nullptr ? unit.outer : &unit;
  if (graph->blueprint->container != nullptr) {
    return {graph, analysis.container_unit.get(), analysis.system_unit.get()};
  }
  return {graph, analysis.system_unit.get()};
}

void name_functions(Checker& checker, Unit& unit) {
  for (const Entry* entry : declarations_in(unit.blueprint->body->find("functions"), "'functions'",
                                            checker.diagnostics)) {
    name_function(checker, unit, *entry);
  }
}

void name_system_functions(Checker& checker) {
  for (const Entry& entry : checker.program.system.functions) {
    name_function(checker, *checker.system_unit, entry);
  }
}

FunctionDraft* find_function(Checker& checker, const Unit& unit, std::string_view name) {
  if (checker.function_drafts.empty()) {
    return nullptr;
  }
  for (const Unit* holder : units_in_sight(checker, unit)) {
    if (const auto found = holder->functions.find(name); found != holder->functions.end()) {
      return found->second;
    }
  }
  return nullptr;
}

std::vector<std::string_view> function_names_in(Checker& checker, const Unit& unit) {
  std::vector<std::string_view> names;
  for (const Unit* holder : units_in_sight(checker, unit)) {
    for (const auto& [name, function] : holder->functions) {
      names.push_back(name);
    }
  }
  return names;
}

bool define_function(Checker& checker, FunctionDraft& function, Span call) {
  if (std::ranges::count(checker.open_functions, &function) > 0) {
    report_recursion(checker, function, call);
    return false;
  }
  if (checker.open_functions.size() == limits::function_depth) {
    checker.report(
        codes::function_reaches_itself, call,
        fmt::format("functions may only call one another {} deep", limits::function_depth));
    return false;
  }
  if (!std::exchange(function.is_read, true)) {
    checker.open_functions.push_back(&function);
    const std::uint32_t outer_frame = checker.resolver.enter_new_frame();
    function.id = read_function(checker, function);
    checker.resolver.return_to_frame(outer_frame);
    checker.open_functions.pop_back();
  }
  return function.id != none;
}

void define_remaining_functions(Checker& checker, bool includes_the_system) {
  // A function may wrongly use a graph, whose functions are then added.
  for (std::size_t index = 0; index < checker.function_drafts.size();
       ++index) {  // NOLINT(*-convert)
    FunctionDraft& function = checker.function_drafts[index];
    if (includes_the_system || function.unit != checker.system_unit.get()) {
      define_function(checker, function, function.entry->key_span);
    }
  }
}

}  // namespace gsg::compiler::checking
