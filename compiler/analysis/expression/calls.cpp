// Calls of library functions, and of the system's own node types.

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "compiler/analysis/expression/codes.hpp"
#include "compiler/analysis/expression/typer.hpp"
#include "compiler/language/functions/easing.hpp"
#include "compiler/language/functions/typing.hpp"
#include "compiler/language/system/literals.hpp"
#include "compiler/language/system/settings.hpp"

namespace gsg::compiler::expression {
namespace {

using library::ParameterKind;

bool takes_any_number(const library::Function& function) {
  return !function.parameters.empty() &&
         (function.parameters.back().kind == ParameterKind::Repeated ||
          function.parameters.back().kind == ParameterKind::Component);
}

bool takes_so_many(const library::Function& function, std::size_t count) {
  if (takes_any_number(function)) {
    return count > 0;
  }
  const std::vector<library::Parameter>& parameters = function.parameters;
  return count == parameters.size() ||
         (count < parameters.size() && parameters[count].default_value);
}

template <typename Parameters>
std::vector<std::string_view> names_of(const Parameters& parameters) {
  std::vector<std::string_view> names;
  names.reserve(parameters.size());
  for (const auto& parameter : parameters) {
    names.emplace_back(parameter.name);
  }
  return names;
}

std::string count_message(const Term& call, const std::vector<std::string_view>& names) {
  return fmt::format("{}({}) can't be called with {} argument{}", call.text, fmt::join(names, ", "),
                     call.operands.size(), call.operands.size() == 1 ? "" : "s");
}

/// What an argument is likely to be, given the type of a value beside it and that of the first.
Hint argument_hint(const library::Function& function, std::size_t index, const Hint& beside,
                   const Hint& first) {
  const std::string_view name =
      function.parameters[std::min(index, function.parameters.size() - 1)].name;
  if (name == "Condition" || name == "Open" || function.kind == ExpressionKind::And ||
      function.kind == ExpressionKind::Or) {
    return bool_type;
  }
  // What these search for or cut at is no wording, even if it is in a text.
  if (function.category == "Strings" || (name == "Item" && first && is_text(*first))) {
    return std::nullopt;
  }
  if (name == "List") {
    return list_of(beside.value_or(int_type), 0);
  }
  if (first && is_map(*first)) {
    return index == 1 ? key_type(*first) : value_type(*first);
  }
  if (name == "Item" && first) {
    return item_type(*first);
  }
  return takes_any_number(function) && function.kind == ExpressionKind::Function ? std::nullopt
                                                                                 : beside;
}

std::string why_not_callable(const NodeType& type) {
  if (type.kind != NodeTypeKind::Pure && type.kind != NodeTypeKind::Query &&
      type.kind != NodeTypeKind::Formula) {
    return "only a formula, pure or query node can be";
  }
  if (type.own.outputs.size() != 1) {
    return "it doesn't have exactly one output";
  }
  return type.multiports.empty() ? "" : "it has a multiport";
}

}  // namespace

ExpressionId Typer::read_call(const Term& call, const Hint& hint) {
  const bool is_named = call.kind == TermKind::Call;
  if (is_named && scope_->has_function(call.text)) {
    return read_own_function(call, CallPlace::Within);
  }
  if (is_named) {
    const std::vector<TypeDefinition>& declared = workspace_->system().types;
    const auto made = std::ranges::find(declared, call.text, &TypeDefinition::name);
    if (made != declared.end() && is_struct(made->type)) {
      scope_->note_name(call, made->span);
      return read_struct(made->type, call);
    }
    const std::deque<NodeType>& types = workspace_->system().node_types;
    const auto own = std::ranges::find_if(
        types, [&](const NodeType& type) { return type.own.name == call.text; });
    if (own != types.end()) {
      scope_->note_name(call, own->span);
      return read_node_call(static_cast<std::uint32_t>(own - types.begin()), call);
    }
  }
  if (is_named && call.text == "is_running") {
    const auto instance = read_port_arguments({{.name = "Instance", .type = instance_type}}, call);
    return instance ? scope_->read_is_running(instance->front(), call.head) : none;
  }
  const std::uint32_t index = library::find_function(call.text);
  if (index == none || (is_named && library::functions()[index].hidden)) {
    return unknown_function(call);
  }
  const library::Function& function = library::functions()[index];
  if (function.name == "rows") {
    return read_rows(call);
  }
  const bool is_of_one_list =
      is_named && !call.operands.empty() &&
      (call.operands.size() == 1 || term(call.operands.front()).kind == TermKind::Binding);
  if (is_of_one_list && (call.text == "min" || call.text == "max")) {
    return read_loop(library::find_function(call.text == "min" ? "least_of" : "most_of"), call);
  }
  const bool has_sort_key = function.name == "sort" && call.operands.size() > 1;
  return function.kind == ExpressionKind::Each || has_sort_key
             ? read_loop(index, call)
             : read_function(function, call, hint);
}

ExpressionId Typer::read_effect(TermId id, const Hint& hint) {
  const Term& whole = term(id);
  return whole.kind == TermKind::Call && scope_->has_function(whole.text)
             ? read_own_function(whole, CallPlace::WholeValue)
             : read(id, hint);
}

ExpressionId Typer::read_call_step(TermId id) {
  const Term& call = term(id);
  if (call.kind == TermKind::Call && scope_->has_function(call.text)) {
    return read_own_function(call, CallPlace::Step);
  }
  return read(id, std::nullopt) == none
             ? none
             : workspace_->fail(codes::not_callable, call.head,
                                "this only computes a value, and changes nothing; assign it, as in "
                                "'xs = append(xs, 1)'");
}

ExpressionId Typer::read_own_function(const Term& call, CallPlace place) {
  const Scope::Callee callee = scope_->find_callee(call.text, call.head);
  std::optional<std::vector<ExpressionId>> operands;
  if (callee.function == none || !(operands = read_port_arguments(*callee.inputs, call))) {
    return none;
  }
  CheckedProgram& program = workspace_->program;
  const Function& function = program.functions[callee.function];
  if (function.result == none && place != CallPlace::Step) {
    return workspace_->fail(
        codes::not_callable, call.head,
        fmt::format("'{}' has no 'result', so it can only be a step", call.text));
  }
  if (function.has_effects && place == CallPlace::Within) {
    return workspace_->fail(codes::call_has_effects, call.head,
                            fmt::format("'{0}' changes something outside itself, so it can't be "
                                        "called here; call it in a step, as in 'let x = {0}(...)'",
                                        call.text));
  }
  if (!function.has_effects && place == CallPlace::Step) {
    workspace_->fail(
        codes::call_changes_nothing, call.head,
        fmt::format("'{0}' changes nothing outside itself, and its inputs are its own copies; "
                    "give it a 'result' and assign that, as in 'x = {0}(x)'",
                    call.text));
  }
  for (std::size_t i = 0; i < operands->size(); ++i) {
    workspace_->make_room(program.variables[function.inputs[i]].type, (*operands)[i]);
  }
  if (program.system.topology == Topology::Dataflow) {
    for (const ExpressionId read : function.reads) {
      operands->push_back(workspace_->add(program.expressions[read]));
    }
  }
  return workspace_->add({.kind = ExpressionKind::Call,
                          .type = hint_from(function.result).value_or(int_type),
                          .index = callee.function,
                          .operands = std::move(*operands),
                          .node = scope_->node(),
                          .span = call.head});
}

ExpressionId Typer::read_function(const library::Function& function, const Term& call,
                                  const Hint& hint) {
  if (!takes_so_many(function, call.operands.size())) {
    const char* advice =
        function.name == "random" ? "; for a range, call random_int or random_float" : "";
    return workspace_->fail(codes::argument_count, call.head,
                            count_message(call, names_of(function.parameters)) + advice);
  }
  if (function.name == "ease") {
    return read_ease(call);
  }
  std::vector<Argument> arguments = read_arguments(function, call, hint);
  if (!takes_any_number(function)) {
    arguments.resize(function.parameters.size());
  }
  for (std::size_t i = 0; i < arguments.size(); ++i) {
    if (i >= call.operands.size() || call.operands[i] == none) {
      const double value = *function.parameters[i].default_value;
      arguments[i] = {workspace_->number(int_type, value, call.head), call.head};
    }
  }
  // The literals that `select` and its like pass on meet the double that is wanted, and so does the
  // one in `double(0.1)`.
  const bool passes_one_on = function.kind != ExpressionKind::Function;
  if ((passes_one_on && hint == double_type) || function.name == "double") {
    for (Argument& alternative : arguments) {
      if (workspace_->fold(alternative.value) && hint_from(alternative.value) == float_type) {
        alternative.value = workspace_->convert(alternative, double_type, *scope_);
      }
    }
  }
  return workspace_->apply(function.name, arguments, call.head, *scope_);
}

/// Those that have a type of their own go first, so that `calm == mood` knows which enum is meant.
std::vector<Argument> Typer::read_arguments(const library::Function& function, const Term& call,
                                            const Hint& hint) {
  const bool passes_one_on = function.kind != ExpressionKind::Function;
  Hint beside = passes_one_on ? hint : std::nullopt;
  std::vector<Argument> arguments(call.operands.size());
  const bool compares = function.name == "equal" || function.name == "not_equal";
  bool has_failed = false;
  for (const bool is_second_turn : {false, true}) {
    for (std::size_t i = 0; i < arguments.size(); ++i) {
      const TermId operand = call.operands[i];
      // A literal that is compared with a text is translated as that is, on whichever side it is.
      const bool waits = operand != none && (needs_hint(term(operand)) ||
                                             (compares && term(operand).kind == TermKind::String));
      if (operand == none || waits != is_second_turn || (has_failed && is_label(term(operand)))) {
        continue;
      }
      arguments[i] =
          argument(operand, argument_hint(function, i, beside, hint_from(arguments[0].value)));
      arguments[i].is_connection =
          call.kind == TermKind::FunctionNode && is_connection(term(operand));
      const Hint type = hint_from(arguments[i].value);
      has_failed = has_failed || !type;
      const bool is_guard = passes_one_on && type == bool_type;
      beside = type && !is_guard ? type : beside;
    }
  }
  return arguments;
}

/// The curve may come first or last, as a bare name or a string.
ExpressionId Typer::read_ease(const Term& call) {
  const auto names_curve = [this](TermId id) {
    const Term& name = term(id);
    return (name.kind == TermKind::Name || name.kind == TermKind::String) &&
           library::is_ease_curve(name.text);
  };
  TermId progress = call.operands[0];
  TermId curve = call.operands[1];
  if (!names_curve(curve) && names_curve(progress)) {
    std::swap(progress, curve);
  }
  if (!names_curve(curve)) {
    const std::string advice = suggest(term(curve).text, library::ease_curves());
    return workspace_->fail(codes::unknown_name, term(curve).span,
                            "this is not the name of an easing curve" +
                                (advice.empty() ? ", such as quad_in or sine_out" : advice));
  }
  return workspace_->apply(term(curve).text, {argument(progress, std::nullopt)}, call.head,
                           *scope_);
}

ExpressionId Typer::read_node_call(std::uint32_t node_type, const Term& call) {
  const NodeType& type = workspace_->system().node_types[node_type];
  if (const std::string reason = why_not_callable(type); !reason.empty()) {
    return workspace_->fail(codes::not_callable, call.head,
                            fmt::format("{0} can't be called in an expression, since {1}; write "
                                        "it as a node, with 'type: {0}'",
                                        call.text, reason));
  }
  std::optional<std::vector<ExpressionId>> inputs = read_port_arguments(type.own.inputs, call);
  if (!inputs) {
    return none;
  }
  if (type.kind != NodeTypeKind::Formula) {
    return scope_->call_host(node_type, *inputs, call.head);
  }
  return expand_formula(*workspace_, *scope_, {&type, std::move(*inputs), formula_}, call.head)
      .front();
}

std::optional<std::vector<TermId>> Typer::match_arguments(
    const Term& call, const std::string& what, const std::vector<std::string_view>& names) const {
  std::vector<TermId> given(names.size(), none);
  bool is_in_order = true;
  for (std::size_t i = 0; i < call.operands.size(); ++i) {
    const Term& written = term(call.operands[i]);
    const bool is_named = written.kind == TermKind::Named;
    is_in_order = is_in_order && !is_named;
    const std::size_t slot = is_named ? std::ranges::find(names, written.text) - names.begin() : i;
    std::string mistake;
    if (!is_named && !is_in_order) {
      mistake = "once one argument has a name, those after it need theirs";
    } else if (slot >= names.size()) {
      mistake = is_named ? fmt::format("{} has no '{}'{}", what, written.text,
                                       descriptor::offer_choices(written.text, names))
                         : count_message(call, names);
    } else if (given[slot] != none) {
      mistake = fmt::format("'{}' is given twice", written.text);
    }
    if (!mistake.empty()) {
      workspace_->fail(codes::argument_count, is_in_order ? call.head : written.head, mistake);
      return std::nullopt;
    }
    given[slot] = is_named ? written.operands.front() : call.operands[i];
  }
  return given;
}

std::optional<std::vector<ExpressionId>> Typer::read_port_arguments(const std::vector<Port>& ports,
                                                                    const Term& call) {
  const std::vector<std::string_view> names = names_of(ports);
  const std::optional<std::vector<TermId>> given = match_arguments(call, call.text, names);
  if (!given) {
    return std::nullopt;
  }
  note_named_arguments(call, ports);
  std::vector<ExpressionId> inputs(ports.size(), none);
  bool has_failed = false;
  for (std::size_t i = 0; i < ports.size(); ++i) {
    if ((*given)[i] == none && !ports[i].default_value && !ports[i].optional) {
      workspace_->fail(codes::argument_count, call.head,
                       count_message(call, names) + fmt::format("; it needs '{}'", names[i]));
      return std::nullopt;
    }
    if ((*given)[i] != none) {
      const Argument written = argument((*given)[i], ports[i].type);
      inputs[i] = workspace_->convert(written, ports[i].type, *scope_);
      if (inputs[i] != none) {
        scope_->check_argument(ports[i], inputs[i], written.span);
      }
    } else if (ports[i].default_value) {
      inputs[i] = read_default(ports[i]);
    } else {
      continue;
    }
    has_failed = has_failed || inputs[i] == none;
  }
  return has_failed ? std::nullopt : std::optional(std::move(inputs));
}

/// The arguments must have been matched with the ports.
void Typer::note_named_arguments(const Term& call, const std::vector<Port>& ports) const {
  for (const TermId operand : call.operands) {
    if (const Term& named = term(operand); named.kind == TermKind::Named) {
      scope_->note_name(named, std::ranges::find(ports, named.text, &Port::name)->span);
    }
  }
}

ExpressionId Typer::read_default(const Port& port) {
  const Tree& written = *port.default_value;
  const std::optional<Constant> value = read_literal(written, fit_capacities(port.type, written),
                                                     workspace_->system(), workspace_->diagnostics);
  return value ? scope_->read_translated(port.type, *value, written.span) : none;
}

ExpressionId Typer::unknown_function(const Term& call) const {
  std::vector<std::string_view> candidates = scope_->function_names();
  candidates.insert(candidates.end(), {"in_state", "is_running"});
  for (const TypeDefinition& type : workspace_->system().types) {
    if (is_struct(type.type)) {
      candidates.emplace_back(type.name);
    }
  }
  for (const NodeType& type : workspace_->system().node_types) {
    candidates.emplace_back(type.own.name);
  }
  for (const library::Function& function : library::functions()) {
    if (!function.hidden) {
      candidates.push_back(function.name);
    }
  }
  const std::uint32_t as_node = library::find_node_type(call.text);
  const std::string advice =
      call.text == "map" ? "; for a value of each item, write collect(x in xs, x * 2)"
      : as_node != none  ? fmt::format("; did you mean '{}'?", library::functions()[as_node].name)
                         : suggest(call.text, candidates);
  return workspace_->fail(codes::unknown_function, call.head,
                          fmt::format("there is no function '{}'{}", call.text,
                                      advice.empty() ? "; 'gsgc nodes' lists them" : advice));
}

}  // namespace gsg::compiler::expression
