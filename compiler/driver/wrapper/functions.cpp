// The wrapper around functions has an event for each, and an OnEvent that calls it.

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <utility>

#include "compiler/driver/wrapper/declarations.hpp"
#include "compiler/driver/wrapper/draft.hpp"
#include "compiler/import/kit/trees.hpp"
#include "compiler/language/system/declarations.hpp"
#include "gsg/codes.hpp"

namespace gsg::compiler::wrapping {
namespace {

Tree field_for_input(const Tree& written, const Port& input, const System& system) {
  Tree field = declare_test_input(written, input.type, system);
  if (input.default_value) {
    import::add(field, "default", *input.default_value);
  }
  return field;
}

void add_caller(WrapperDraft& draft, const Entry& function, const System& system,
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
  import::add(section(draft.graph, "nodes"), wrapped.event, std::move(listener));
  draft.wrapper.functions.push_back(std::move(wrapped));
}

}  // namespace

std::optional<WrapperDraft> wrap_functions(const checking::Analysis& file, Sources& sources,
                                           Diagnostics& diagnostics) {
  const Tree& body = *file.blueprints.front().body;
  const System& system = file.program.system;
  WrapperDraft draft{copy_declarations(file, sources, diagnostics),
                     {.kind = Isolation::Kind::Functions}};
  section(draft.graph, "uses").entries.clear();
  for (const std::string_view key : {"inputs", "functions"}) {
    if (const Tree* written = body.find(key)) {
      section(draft.graph, key) = *written;
    }
  }
  // The graph's own come first, since they hide those of the system.
  std::vector<Entry> functions = section(draft.graph, "functions").entries;
  functions.insert(functions.end(), system.functions.begin(), system.functions.end());
  for (const Entry& function : functions) {
    if (!is_annotation(function) &&
        std::ranges::count(draft.wrapper.functions, function.key, &WrappedFunction::name) == 0) {
      add_caller(draft, function, system, diagnostics);
    }
  }
  if (draft.wrapper.functions.empty()) {
    diagnostics.report(nothing_to_isolate, {.file = none},
                       "this file has no 'functions'; to test its nodes, name it under 'graph'");
    return std::nullopt;
  }
  return draft;
}

}  // namespace gsg::compiler::wrapping
