#include "compiler/driver/wrapper/wrap.hpp"

#include <algorithm>
#include <utility>

#include "compiler/analysis/check/check.hpp"
#include "compiler/driver/open.hpp"
#include "compiler/driver/wrapper/declarations.hpp"
#include "compiler/driver/wrapper/draft.hpp"
#include "compiler/import/kit/trees.hpp"
#include "compiler/language/system/load.hpp"
#include "gsg/codes.hpp"

namespace gsg::compiler::wrapping {
namespace {

std::string let_for_output(std::string_view name) {
  return wrapper_name("let_", name);
}

/// The least graph of a system, through which its functions can be called.
std::optional<Tree> empty_graph_of(const Tree& file, Sources& sources, Diagnostics& diagnostics) {
  const std::optional<System> system = load_system_file(file.span.file, sources, diagnostics);
  if (!system) {
    return std::nullopt;
  }
  Tree graph = import::mapping({.file = sources.add_built_in("wrapper", "")});
  import::add(graph, "system", import::plain(sources.files()[file.span.file].path, graph.span));
  if (system->topology == Topology::StateMachine) {
    section(section(graph, "states"), wrapper_name("state"));
  }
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
  const std::optional<Tree> empty_graph =
      is_system ? empty_graph_of(file, sources, diagnostics) : std::nullopt;
  if (is_system && !empty_graph) {
    return std::nullopt;
  }
  const auto analysis = analyse(empty_graph ? *empty_graph : file, sources, {}, diagnostics);
  if (!analysis || diagnostics.has_errors()) {
    return std::nullopt;
  }
  return wraps_functions ? wrap_functions(*analysis, isolation.use, sources, diagnostics)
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

void give_inputs_their_defaults(CheckedProgram& program, const Wrapper& wrapper) {
  for (const WrappedValue& input : wrapper.inputs) {
    const auto declared = std::ranges::find_if(program.variables, [&](const Variable& variable) {
      return variable.name.ends_with(use_node_id() + "/" + input.name);
    });
    std::ranges::find(program.variables, input.variable, &Variable::name)->initial =
        declared->initial;
  }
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
    if (name != variable.name && variable.keeping == Keeping::Declared) {
      // The name may be taken by the wrapper's variable for an input, or by one of the system's.
      variable.name = "use/" + name;
      variable.was.clear();
      rename_unless_taken(program, variable, name);
      // Those of the graphs that it uses in turn stay inner ones, and so do its copies of its
      // inputs.
      const bool is_input = std::ranges::count(wrapper.inputs, name, &WrappedValue::name) > 0;
      variable.hidden = is_input || name.find('/') != std::string::npos;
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
  give_inputs_their_defaults(*program, draft->wrapper);
  restore_names(*program, draft->wrapper);
  return WrappedProgram{std::move(*program), std::move(draft->wrapper)};
}

}  // namespace gsg::compiler::wrapping
