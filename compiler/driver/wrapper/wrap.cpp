#include "compiler/driver/wrapper/wrap.hpp"

#include <algorithm>
#include <utility>

#include "compiler/analysis/check/check.hpp"
#include "compiler/driver/open.hpp"
#include "compiler/driver/wrapper/declarations.hpp"
#include "compiler/driver/wrapper/draft.hpp"
#include "compiler/import/kit/trees.hpp"
#include "gsg/codes.hpp"

namespace gsg::compiler::wrapping {
namespace {

std::string let_for_output(std::string_view name) {
  return wrapper_name("let_", name);
}

/// A graph with no nodes, through which a system's functions can be called.
Tree empty_graph_of(const Tree& system, Sources& sources) {
  Tree graph = import::mapping({.file = sources.add_built_in("wrapper", "")});
  import::add(graph, "system", import::plain(sources.files()[system.span.file].path, graph.span));
  return graph;
}

std::optional<WrapperDraft> draft_wrapper(const Tree& file, const Isolation& isolation,
                                          Sources& sources, Diagnostics& diagnostics) {
  const bool is_system = is_system_file(file, sources);
  const bool wraps_functions = isolation.kind == Isolation::Kind::Functions;
  if (is_system && !wraps_functions) {
    diagnostics.report(nothing_to_isolate, {.file = none},
                       "this is a system, and no graph; to test its functions, name it under "
                       "'functions'");
    return std::nullopt;
  }
  const Tree empty_graph = is_system ? empty_graph_of(file, sources) : Tree();
  const auto analysis = analyse(is_system ? empty_graph : file, sources, {}, diagnostics);
  if (!analysis || diagnostics.has_errors()) {
    return std::nullopt;
  }
  return wraps_functions ? wrap_functions(*analysis, sources, diagnostics)
                         : wrap_used_graph(*analysis, isolation.use, sources, diagnostics);
}

/// See `declare_output`.
void store_lets_in_outputs(CheckedProgram& program, const Wrapper& wrapper) {
  for (const WrappedValue& output : wrapper.outputs) {
    const auto kept = std::ranges::find(program.variables, output.variable, &Variable::name);
    const std::string let_name = let_for_output(output.name);
    for (const Variable& let : program.variables) {
      if (let.name == let_name) {
        kept->type = let.type;
        kept->initial = let.initial;
        program.nodes[let.node].variable =
            static_cast<VariableId>(kept - program.variables.begin());
      }
    }
  }
}

/// Takes away the id of the wrapper's node from the names of all that is in the used graph.
std::string name_within_use(const std::string& name) {
  const std::string prefix = use_node_id() + "/";
  const std::size_t start = name.find(prefix);
  return start == std::string::npos ? name : name.substr(start + prefix.size());
}

void rename_unless_taken(CheckedProgram& program, Variable& variable, const std::string& name) {
  const auto has_name = [&](const Variable& other) {
    return other.keeping == Keeping::Declared && other.name == name;
  };
  if (std::ranges::none_of(program.variables, has_name)) {
    variable.name = name;
  }
}

/// Gives each thing the name that its author wrote.
void restore_names(CheckedProgram& program, Wrapper& wrapper) {
  for (Node& node : program.nodes) {
    node.name = name_within_use(node.name);
    if (node.name.starts_with(wrapper_prefix)) {
      node.name.clear();
    }
  }
  for (Event& event : program.events) {
    for (Port& field : event.fields) {
      if (field.name.starts_with(wrapper_prefix)) {
        field.name.erase(0, wrapper_prefix.size());
      }
    }
  }
  for (WrappedValue& input : wrapper.inputs) {
    Variable& variable = *std::ranges::find(program.variables, input.variable, &Variable::name);
    rename_unless_taken(program, variable, input.name);
    input.variable = variable.name;
  }
  for (Variable& variable : program.variables) {
    const std::string name = name_within_use(variable.name);
    if (name != variable.name) {
      variable.name = std::string(taken_name_prefix) + name;
      variable.was.clear();
      rename_unless_taken(program, variable, name);
    }
  }
}

}  // namespace

std::string declare_output(WrapperDraft& draft, const std::string& name, Span span) {
  const std::string variable = wrapper_name("output_", name);
  import::add(section(draft.graph, "variables"), variable, import::plain("0", span));
  draft.wrapper.outputs.push_back({name, variable});
  return let_for_output(name);
}

std::optional<WrappedProgram> check_isolated(const Tree& file, const Isolation& isolation,
                                             bool infers_capacities, Sources& sources,
                                             Diagnostics& diagnostics) {
  Diagnostics found(sources);
  std::optional<WrapperDraft> draft = draft_wrapper(file, isolation, sources, found);
  std::optional<CheckedProgram> program =
      draft ? check(draft->graph, sources, {.infers_capacities = infers_capacities}, found)
            : std::nullopt;
  if (!program) {
    diagnostics.absorb(found);
    return std::nullopt;
  }
  store_lets_in_outputs(*program, draft->wrapper);
  restore_names(*program, draft->wrapper);
  return WrappedProgram{std::move(*program), std::move(draft->wrapper)};
}

}  // namespace gsg::compiler::wrapping
