// The wrapper around functions has an event for each, and an OnEvent that calls it.

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <initializer_list>
#include <iterator>
#include <utility>

#include "compiler/analysis/check/settings.hpp"
#include "compiler/driver/wrapper/declarations.hpp"
#include "compiler/driver/wrapper/draft.hpp"
#include "compiler/import/kit/trees.hpp"
#include "compiler/language/system/declarations.hpp"
#include "gsg/codes.hpp"

namespace gsg::compiler::wrapping {
namespace {

using checking::Blueprint;

Tree field_for_input(const Tree& written, const Port& input, const System& system) {
  Tree field = declare_test_input(written, input.type, system);
  if (input.default_value) {
    import::add(field, "default", *input.default_value);
  }
  return field;
}

void add_caller(WrapperDraft& draft, Tree& nodes, const Entry& function, const System& system,
                Diagnostics& diagnostics) {
  const Span span = function.key_span;
  WrappedFunction wrapped{.name = function.key, .event = wrapper_name("call_", function.key)};
  Tree fields = import::mapping(span);
  std::vector<std::string> arguments;
  if (const Tree* inputs = function.value.find("inputs")) {
    for (const Port& input : read_ports(*inputs, Mapping::FunctionInput, system, diagnostics)) {
      // An input may have a name that a field can't, such as `buffer`. It gets that back later.
      const std::string field = wrapper_name("", input.name);
      import::add(fields, field, field_for_input(*inputs->find(input.name), input, system));
      arguments.push_back(wrapped.event + "." + field);
      if (!input.default_value) {
        wrapped.required.push_back(input.name);
      }
    }
  }
  std::string step = fmt::format("{}({})", function.key, fmt::join(arguments, ", "));
  if (function.value.find("result") != nullptr) {
    step = fmt::format("let {} = {}", declare_output(draft, function.key, span), step);
  }
  Tree listener = import::node_of_type("OnEvent", span);
  import::add(listener, "Event", import::plain(wrapped.event, span));
  import::add(listener, "Output", import::plain(step, span));
  import::add(section(draft.graph, "events"), wrapped.event, std::move(fields));
  import::add(nodes, wrapped.event, std::move(listener));
  draft.wrapper.functions.push_back(std::move(wrapped));
}

const Blueprint* find_contained_graph(const Blueprint& file, const std::string& name,
                                      Diagnostics& diagnostics) {
  const auto found = std::ranges::find(file.graphs, name, &Blueprint::name);
  if (found != file.graphs.end()) {
    return *found;
  }
  std::vector<std::string_view> names;
  std::ranges::transform(file.graphs, std::back_inserter(names), &Blueprint::name);
  diagnostics.report(nothing_to_isolate, {.file = none},
                     names.empty()
                         ? "beside 'functions', 'use' names a graph of a container, and that file "
                           "is none; remove 'use', and give 'functions' the file that has them"
                         : fmt::format("that container has no graph '{}'{}", name,
                                       checking::offer_choices(name, names)));
  return nullptr;
}

void copy_sections(Tree& into, const Tree& from, std::initializer_list<std::string_view> keys) {
  for (const std::string_view key : keys) {
    if (const Tree* written = from.find(key)) {
      section(into, key) = *written;
    }
  }
}

/// The wrapper stays a container, so that each function sees the names that it does in the file.
/// Gives the copy of the tested graph. It comes first, since that is the one that a tool starts.
Tree& copy_contained_graphs(Tree& wrapper, const Blueprint& tested,
                            const checking::Analysis& file) {
  Tree& graphs = section(wrapper, "graphs");
  section(graphs, tested.name);
  // A function may send an event that another graph declares.
  for (const Blueprint* graph : tested.container->graphs) {
    copy_sections(section(graphs, graph->name), *graph->body, {"events"});
  }
  Tree& copy = section(graphs, tested.name);
  copy_sections(copy, *tested.body, {"inputs", "constants", "variables", "functions"});
  apply_variants(copy, tested, file);
  return copy;
}

/// The nearest come first, since they hide the others.
std::vector<Entry> functions_in_sight(const Blueprint& tested, const System& system) {
  std::vector<Entry> functions;
  for (const Blueprint* holder = &tested; holder != nullptr; holder = holder->container) {
    if (const Tree* written = holder->body->find("functions")) {
      functions.insert(functions.end(), written->entries.begin(), written->entries.end());
    }
  }
  functions.insert(functions.end(), system.functions.begin(), system.functions.end());
  std::erase_if(functions, is_annotation);
  return functions;
}

std::string explain_lack_of_functions(const Blueprint& tested) {
  for (const Blueprint* graph : tested.graphs) {
    if (graph->body->find("functions") != nullptr) {
      return fmt::format(
          "the graphs of this container share no 'functions'; to test those of one, add 'use: {}'",
          graph->name);
    }
  }
  return fmt::format("this {} has no 'functions'; to test its nodes, name the file under 'graph'",
                     tested.container != nullptr ? "graph" : "file");
}

}  // namespace

std::optional<WrapperDraft> wrap_functions(const checking::Analysis& file, const std::string& graph,
                                           Sources& sources, Diagnostics& diagnostics) {
  const Blueprint& root = file.blueprints.front();
  const Blueprint* tested = graph.empty() ? &root : find_contained_graph(root, graph, diagnostics);
  if (tested == nullptr) {
    return std::nullopt;
  }
  const System& system = file.program.system;
  WrapperDraft draft{copy_declarations(file, sources, diagnostics),
                     {.kind = Isolation::Kind::Functions}};
  section(draft.graph, "uses").entries.clear();
  copy_sections(draft.graph, *root.body, {"inputs", "functions"});
  Tree nodes = import::mapping(draft.graph.span);
  for (const Entry& function : functions_in_sight(*tested, system)) {
    if (std::ranges::count(draft.wrapper.functions, function.key, &WrappedFunction::name) == 0) {
      add_caller(draft, nodes, function, system, diagnostics);
    }
  }
  if (draft.wrapper.functions.empty()) {
    diagnostics.report(nothing_to_isolate, {.file = none}, explain_lack_of_functions(*tested));
    return std::nullopt;
  }
  Tree& holder = tested == &root ? draft.graph : copy_contained_graphs(draft.graph, *tested, file);
  section(holder, "nodes") = std::move(nodes);
  return draft;
}

}  // namespace gsg::compiler::wrapping
