// The wrapper around a used graph has one node of that type. It feeds the node's inputs from
// variables, and stores its outputs and its trigger in others.

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <utility>

#include "compiler/driver/wrapper/declarations.hpp"
#include "compiler/driver/wrapper/draft.hpp"
#include "compiler/import/kit/trees.hpp"
#include "gsg/codes.hpp"

namespace gsg::compiler::wrapping {
namespace {

using checking::Blueprint;

const Blueprint* find_wrapped_graph(const Blueprint& file, const std::string& use,
                                    Diagnostics& diagnostics) {
  if (use.empty() && file.graphs.empty()) {
    return &file;
  }
  if (const auto found = file.uses.find(use); found != file.uses.end()) {
    return found->second;
  }
  std::vector<std::string_view> names;
  names.reserve(file.uses.size());
  for (const auto& [name, blueprint] : file.uses) {
    names.push_back(name);
  }
  std::ranges::sort(names);
  std::string message;
  if (use.empty()) {
    message = fmt::format("this is a container; name it under 'graph', and write 'use: {}'",
                          file.graphs.front()->name);
  } else if (names.empty()) {
    message =
        "that graph uses no other; to run a file as a node, give its path here, and no 'graph'";
  } else {
    const std::string near = suggest(use, names);
    message = fmt::format(
        "that graph uses no '{}'{}", use,
        near.empty() ? fmt::format("; choose from '{}'", fmt::join(names, "', '")) : near);
  }
  diagnostics.report(nothing_to_isolate, {.file = none}, std::move(message));
  return nullptr;
}

/// Gives the mapping that is to hold the wrapper's nodes.
Tree& make_room_for_nodes(Tree& graph, const checking::Analysis& analysis, const Blueprint& used) {
  const Blueprint& file = analysis.blueprints.front();
  if (used.container == nullptr) {
    // A used file can't see its user's own variables, so the test shouldn't either.
    std::erase_if(section(graph, "variables").entries, [&](const Entry& entry) {
      return std::ranges::count(file.variables, entry.key, &Variable::name) > 0;
    });
    return section(graph, "nodes");
  }
  if (const Tree* functions = file.body->find("functions")) {
    section(graph, "functions") = *functions;
  }
  // The wrapper is the container's first graph, which is the one that a tool starts.
  Tree& graphs = section(graph, "graphs");
  section(graphs, wrapper_name("graph"));
  for (const Blueprint* sibling : file.graphs) {
    Tree& copy = import::add(graphs, std::string(sibling->name), *sibling->body);
    apply_variants(copy, *sibling, analysis);
  }
  return section(graphs.entries.front().value, "nodes");
}

/// A default may name constants that only the used graph can see, so it is filled in after
/// checking.
void connect_inputs(WrapperDraft& draft, Tree& node, const Blueprint& used, const System& system) {
  for (const Variable& input : used.inputs) {
    const std::string variable = wrapper_name("input_", input.name);
    import::add(
        section(draft.graph, "variables"), variable,
        declare_test_input(*used.body->find("inputs")->find(input.name), input.type, system));
    import::add(node, input.name,
                import::plain(is_text(input.type) ? "{" + variable + "}" : variable, input.span));
    draft.wrapper.inputs.push_back({input.name, variable});
  }
}

std::vector<std::string> triggers_of(const Blueprint& used) {
  std::vector<std::string> triggers{"Done", "Failed"};
  triggers.insert(triggers.end(), used.exits.begin(), used.exits.end());
  return triggers;
}

void connect_triggers(WrapperDraft& draft, Tree& node, const Blueprint& used) {
  const Span span = used.span;
  Wrapper& wrapper = draft.wrapper;
  std::vector<Tree> keeping_outputs;
  if (const Tree* outputs = used.body->find("outputs")) {
    for (const Entry& output : outputs->entries) {
      if (!is_annotation(output)) {
        const std::string let = declare_output(draft, output.key, output.key_span);
        keeping_outputs.push_back(import::plain(
            fmt::format("let {} = {}.{}", let, use_node_id(), output.key), output.key_span));
      }
    }
  }
  import::add(section(draft.graph, "variables"), wrapper.trigger_variable,
              import::plain("0", span));
  for (std::size_t index = 0; index < wrapper.triggers.size(); ++index) {
    Tree& steps = import::add(node, wrapper.triggers[index], import::list(span, keeping_outputs));
    steps.items.push_back(
        import::plain(fmt::format("{} = {}", wrapper.trigger_variable, index + 1), span));
  }
}

Tree starting_node(const std::string& type, const Wrapper& wrapper, Span span) {
  Tree node = import::node_of_type(type, span);
  import::add(node, "Output",
              import::list(span, {import::plain(wrapper.trigger_variable + " = 0", span),
                                  import::plain(use_node_id(), span)}));
  return node;
}

/// Makes the file a node type of the wrapper. It brings its own declarations, as used files do.
void use_file_itself(Tree& graph, const std::string& type, const Blueprint& file,
                     const Sources& sources) {
  std::erase_if(graph.entries, [](const Entry& entry) { return entry.key != "system"; });
  const Tree& named = file.variants.empty() ? *file.body : *file.variants.back();
  import::add(section(graph, "uses"), type,
              import::plain(sources.files()[named.span.file].path, graph.span));
}

}  // namespace

std::optional<WrapperDraft> wrap_used_graph(const checking::Analysis& file, const std::string& use,
                                            Sources& sources, Diagnostics& diagnostics) {
  const Blueprint& user = file.blueprints.front();
  const Blueprint* used = find_wrapped_graph(user, use, diagnostics);
  if (used == nullptr) {
    return std::nullopt;
  }
  if (used->topology != Topology::Flow) {
    diagnostics.report(nothing_to_isolate, {.file = none},
                       "only a flow graph starts and leaves like a node; name this one's file "
                       "under 'graph', and give its inputs under 'variables'");
    return std::nullopt;
  }
  WrapperDraft draft{copy_declarations(file, sources, diagnostics),
                     {.kind = Isolation::Kind::UsedGraph,
                      .triggers = triggers_of(*used),
                      .trigger_variable = wrapper_name("trigger"),
                      .start_event = wrapper_name("start")}};
  const std::string type = use.empty() ? wrapper_name("Used") : use;
  if (use.empty()) {
    use_file_itself(draft.graph, type, user, sources);
  }
  const Span span = used->span;
  Tree node = import::node_of_type(type, span);
  connect_inputs(draft, node, *used, file.program.system);
  connect_triggers(draft, node, *used);
  Tree restart = starting_node("OnEvent", draft.wrapper, span);
  import::add(restart, "Event", import::plain(draft.wrapper.start_event, span));
  import::add(section(draft.graph, "events"), draft.wrapper.start_event, import::mapping(span));

  Tree& nodes = make_room_for_nodes(draft.graph, file, *used);
  import::add(nodes, wrapper_name("begin"), starting_node("OnStart", draft.wrapper, span));
  import::add(nodes, wrapper_name("again"), std::move(restart));
  import::add(nodes, use_node_id(), std::move(node));
  return draft;
}

}  // namespace gsg::compiler::wrapping
