#include "compiler/analysis/check/check.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <tuple>

#include "compiler/analysis/check/checker.hpp"
#include "compiler/analysis/check/codes.hpp"
#include "compiler/analysis/check/creations.hpp"
#include "compiler/analysis/check/declare.hpp"
#include "compiler/analysis/check/definitions.hpp"
#include "compiler/analysis/check/detours.hpp"
#include "compiler/analysis/check/flow_rules.hpp"
#include "compiler/analysis/check/functions.hpp"
#include "compiler/analysis/check/globals.hpp"
#include "compiler/analysis/check/lets.hpp"
#include "compiler/analysis/check/load_steps.hpp"
#include "compiler/analysis/check/outgrown_capacities.hpp"
#include "compiler/analysis/check/scope.hpp"
#include "compiler/analysis/check/settings.hpp"
#include "compiler/analysis/check/states.hpp"
#include "compiler/analysis/check/steps.hpp"
#include "compiler/analysis/check/tables.hpp"
#include "compiler/analysis/check/texts.hpp"
#include "compiler/analysis/check/transitions.hpp"
#include "compiler/analysis/check/variables.hpp"
#include "compiler/language/system/load.hpp"

namespace gsg::compiler {
namespace checking {
namespace {

std::optional<System> load_graph_system(const Tree& graph, Sources& sources,
                                        Diagnostics& diagnostics) {
  if (!expect_mapping(graph, "a graph", diagnostics)) {
    return std::nullopt;
  }
  if (const Tree* reference = graph.find("system")) {
    return load_system(*reference, sources, diagnostics);
  }
  const bool is_system = graph.find("topology") != nullptr || graph.find("extends") != nullptr;
  diagnostics.report(codes::missing_system, graph.span,
                     is_system
                         ? "this file is a system; give a graph that names it under 'system', or "
                           "if it is meant as a graph, write 'system' in place of 'extends'"
                         : fmt::format("a graph needs a 'system', which is a file or one "
                                       "of: {}",
                                       fmt::join(built_in_system_names(), ", ")));
  return std::nullopt;
}

void add_started_graph(Checker& checker, const Blueprint& blueprint) {
  const auto id = static_cast<GraphId>(checker.program.graphs.size());
  Graph& graph = checker.program.graphs.emplace_back(
      Graph{.name = std::string(blueprint.name), .span = blueprint.span});
  Unit& unit = checker.units.emplace_back(Unit{.blueprint = &blueprint, .graph = id});
  if (blueprint.container == nullptr) {
    return;
  }
  checker.graphs.emplace(blueprint.name, id);
  const std::vector<std::string> was = names_setting(*blueprint.body, "was", checker.diagnostics);
  graph.was = was.empty() ? "" : was.front();
  graph.element = unit.element = outline_member(
      checker, {.kind = ElementKind::Graph, .name = graph.name, .span = graph.span}, was);
  unit.key_prefix = graph.name + ":";
  unit.was_prefix = was.empty() ? unit.key_prefix : graph.was + ":";
}

void declare_graphs(Checker& checker) {
  const Blueprint& file = checker.blueprints.front();
  if (!checker.program.is_container) {
    add_started_graph(checker, file);
  }
  for (const Blueprint* graph : file.graphs) {
    add_started_graph(checker, *graph);
  }
  // Declaring a graph adds a unit for each use in it, and declares that too.
  const std::size_t started = checker.units.size();
  for (std::size_t index = 0; index < started; ++index) {
    Unit& unit = checker.units[index];
    add_input_variables(checker, unit);
    add_unit_variables(checker, unit);
    declare_nodes(checker, unit);
    if (checker.program.system.topology == Topology::StateMachine) {
      declare_states(checker, unit);
    }
  }
}

/// What only lowering needs, and only a graph without errors can have.
void finish_program(Checker& checker, const CheckOptions& options) {
  hold_lets_across_waits(checker);
  settle_capacities(checker);
  if (checker.translation != nullptr) {
    release_outgrown_capacities(checker);
  }
  if (options.infers_capacities) {
    infer_capacities(checker);
  }
  // A translator reads them in the order that they are written.
  std::ranges::sort(checker.program.texts, {}, [](const TranslatableText& text) {
    return std::tuple(text.span.file, text.span.offset, std::string_view(text.key));
  });
}

/// A formula is only read where it is used, so this uses each once.
void read_every_formula(Checker& checker) {
  const std::deque<NodeType>& types = checker.program.system.node_types;
  PlaceScope scope(checker, {.unit = checker.system_unit.get()});
  // A formula that asks the world something adds a node type.
  const auto count = static_cast<std::uint32_t>(types.size());
  for (std::uint32_t index = 0; index < count; ++index) {
    if (types[index].kind != NodeTypeKind::Formula) {
      continue;
    }
    std::vector<ExpressionId> inputs;
    for (const Port& input : types[index].own.inputs) {
      inputs.push_back(checker.resolver.constant(input.type, default_value(input.type)));
    }
    checker.resolver.apply_formula(index, inputs, types[index].span, scope);
  }
}

void declare_and_resolve(Checker& checker, const Lineage& lineage, const CheckOptions& options) {
  load_blueprints(checker, lineage);
  read_languages(checker);
  declare_globals(checker);
  read_creations(checker);
  declare_graphs(checker);
  // Growing this would copy it many times over, and room that is never used costs only addresses.
  constexpr std::size_t expressions_for_each = 8;
  checker.program.expressions.reserve(
      expressions_for_each * (checker.program.nodes.size() + checker.program.states.size()));
  match_events(checker);
  outline_events(checker);
  outline_removals(checker);
  read_event_defaults(checker);
  // A function that is called adds its own steps, and resolves them.
  const std::size_t written_steps = checker.steps.size();
  define_nodes(checker);
  resolve_steps(checker, 0, written_steps);
  read_guards(checker);
  define_remaining_functions(checker, options.reads_all_functions);
  if (options.reads_all_formulas) {
    read_every_formula(checker);
  }
  check_cells_with_holes(checker);
}

void check_resolved(Checker& checker, const CheckOptions& options) {
  check_flow_rules(checker);
  check_load_steps(checker);
  read_visit_counters(checker);
  plan_detours(checker);
  if (checker.translation != nullptr) {
    report_unknown_text_keys(checker);
  }
  if (!checker.diagnostics.has_errors()) {
    finish_program(checker, options);
  }
}

}  // namespace
}  // namespace checking

std::optional<checking::Analysis> analyse(const Tree& graph, Sources& sources,
                                          const CheckOptions& options, Diagnostics& diagnostics) {
  // A Spawn that uses a `let` from outside is declared differently, but only resolving names finds
  // that it does. So a graph that has one is read a second time.
  std::set<NodeId> spawns_that_use_lets;
  while (true) {
    std::deque<Tree> extended_files;
    const auto lineage = checking::trace_lineage(graph, extended_files, sources, diagnostics);
    std::optional<System> system =
        lineage ? checking::load_graph_system(*lineage->base, sources, diagnostics) : std::nullopt;
    if (!system) {
      return std::nullopt;
    }
    checking::Checker checker(std::move(*system), sources, diagnostics);
    checker.used_files = std::move(extended_files);
    checker.indexes_names = options.indexes_names;
    checker.spawns_that_use_lets = spawns_that_use_lets;
    checker.translation = options.translation;
    checker.is_partial = options.is_partial;
    checker.is_created = options.is_created;
    checking::declare_and_resolve(checker, *lineage, options);
    if (diagnostics.has_errors() || checker.spawns_that_use_lets == spawns_that_use_lets) {
      checking::check_resolved(checker, options);
      return std::move(static_cast<checking::Analysis&>(checker));
    }
    spawns_that_use_lets = std::move(checker.spawns_that_use_lets);
  }
}

void check_system_functions(System system, Sources& sources, Diagnostics& diagnostics) {
  const Tree empty_graph{.kind = Tree::Kind::Mapping};
  checking::Checker checker(std::move(system), sources, diagnostics);
  checking::load_blueprints(checker, {&empty_graph});
  checking::declare_globals(checker);
  checking::add_started_graph(checker, checker.blueprints.front());
  checking::define_remaining_functions(checker, true);
}

std::optional<CheckedProgram> check(const Tree& graph, Sources& sources,
                                    const CheckOptions& options, Diagnostics& diagnostics) {
  std::optional<checking::Analysis> analysis = analyse(graph, sources, options, diagnostics);
  if (!analysis || diagnostics.has_errors()) {
    return std::nullopt;
  }
  return std::move(analysis->program);
}

}  // namespace gsg::compiler
