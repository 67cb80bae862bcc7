#include "cli/simulator/scenario/calls.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "cli/simulator/codes.hpp"
#include "cli/simulator/names.hpp"
#include "gsg/keys.hpp"

namespace gsg::cli {
namespace {

using compiler::Diagnostics;
using compiler::Tree;

constexpr std::string_view example_call = "{function: heal, inputs: {amount: 5}}";

const compiler::WrappedFunction* find_called_function(const Tree& name, const Program& program,
                                                      Diagnostics& diagnostics) {
  if (!name.is_scalar() || name.text.find('(') != std::string::npos) {
    diagnostics.report(codes::wrong_scenario_value, name.span,
                       fmt::format("'call' takes a function's name, and its inputs as literals; "
                                   "write it like {}",
                                   example_call));
    return nullptr;
  }
  NameList names;
  for (const compiler::WrappedFunction& function : program.wrapper.functions) {
    names.emplace_back(function.name);
  }
  const auto index = look_up(name.text, name.span, names, "function", diagnostics);
  return index ? &program.wrapper.functions[*index] : nullptr;
}

/// Turns a list of arguments into a mapping, by the order of the function's inputs.
Tree name_arguments(const Tree& arguments, const std::string& function, gsg_ports inputs,
                    Diagnostics& diagnostics) {
  if (!arguments.is_list()) {
    return arguments;
  }
  Tree named{.kind = Tree::Kind::Mapping, .span = arguments.span};
  for (const Tree& argument : arguments.items) {
    if (named.entries.size() == inputs.count) {
      diagnostics.report(codes::wrong_scenario_value, argument.span,
                         fmt::format("this is one value too many, since '{}' takes {}; a value "
                                     "that is itself a list needs brackets of its own",
                                     function, inputs.count));
      break;
    }
    named.entries.push_back({inputs.at[named.entries.size()].name, argument.span, argument});
  }
  return named;
}

}  // namespace

std::optional<FunctionCall> read_function_call(const Tree& written, const Program& program,
                                               const FindInstance& find, Diagnostics& diagnostics) {
  if (program.wrapper.kind != compiler::Isolation::Kind::Functions) {
    diagnostics.report(codes::incomplete_scenario, written.span,
                       "'call' tests a function by itself; for that, name the file under "
                       "'functions' in place of 'graph'");
    return std::nullopt;
  }
  const Tree* name = written.is_mapping() ? written.find("function") : &written;
  if (name == nullptr) {
    diagnostics.report(codes::incomplete_scenario, written.span,
                       fmt::format("'call' names no function; write {}", example_call));
    return std::nullopt;
  }
  const std::size_t earlier_errors = diagnostics.error_count();
  compiler::expect_keys(written, compiler::key_names(compiler::Mapping::Call), "'call'",
                        diagnostics);
  const compiler::WrappedFunction* function = find_called_function(*name, program, diagnostics);
  if (function == nullptr) {
    return std::nullopt;
  }
  const std::uint32_t event = gsg_match_event(program.loaded.get(), function->event.c_str());
  const gsg_ports inputs = program.info().events[event].fields;
  const Tree* given = written.find("inputs");
  const Tree arguments =
      given != nullptr ? name_arguments(*given, function->name, inputs, diagnostics) : Tree();
  FunctionCall call{
      function,
      {event, encode_entries(arguments, inputs, function->name + " input", diagnostics, find)}};
  // After another mistake, a missing input may only be misspelt.
  for (const std::string& input : function->required) {
    if (diagnostics.error_count() == earlier_errors && arguments.find(input) == nullptr) {
      diagnostics.report(codes::incomplete_scenario, name->span,
                         fmt::format("'{}' has no default for '{}'; give it under 'inputs'",
                                     function->name, input));
    }
  }
  return call;
}

std::vector<PortValue> read_inputs_of_use(const compiler::Entry& inputs, const Program& program,
                                          Diagnostics& diagnostics) {
  if (program.wrapper.kind != compiler::Isolation::Kind::UsedGraph) {
    diagnostics.report(codes::incomplete_scenario, inputs.key_span,
                       "'inputs' is for a graph that is named under 'use'; any other takes its "
                       "values under 'variables'");
    return {};
  }
  const std::vector<gsg_port> ports = program.ports_of(program.wrapper.inputs);
  std::vector<PortValue> values =
      encode_entries(inputs.value, view_of(ports), "input", diagnostics);
  for (PortValue& value : values) {
    value.index = program.variable_of(program.wrapper.inputs[value.index]);
  }
  return values;
}

}  // namespace gsg::cli
