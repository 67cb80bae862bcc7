#include "compiler/analysis/expression/resolver.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "compiler/analysis/expression/codes.hpp"
#include "compiler/analysis/expression/typer.hpp"
#include "compiler/language/functions/library.hpp"
#include "compiler/language/functions/typing.hpp"

namespace gsg::compiler::expression {
namespace {

/// Prose has a space before a parenthesis, as in "round (the last)".
bool is_known_call(const System& system, const AmbiguousText& text, const Scope& scope) {
  const Term& call = text.terms.back();
  if (call.kind != TermKind::Call || !text.text.starts_with(call.text + "(")) {
    return false;
  }
  const std::uint32_t function = library::find_function(call.text);
  const auto is_called = [&](const NodeType& type) { return type.own.name == call.text; };
  return (function != none && !library::functions()[function].hidden) ||
         std::ranges::any_of(system.node_types, is_called) || scope.has_function(call.text);
}

/// Reports unquoted text that its author probably meant as an expression.
bool is_readable(Workspace& workspace, const Parsed& parsed, Scope& scope) {
  bool is_clear = true;
  for (const AmbiguousText& text : parsed.ambiguous) {
    if (is_known_call(workspace.system(), text, scope) ||
        Typer(workspace, scope, text.terms).reads_only_known_names()) {
      is_clear = false;
      workspace.fail(codes::ambiguous_text, text.span,
                     fmt::format("this input takes text, so '{0}' would be shown as it is; write "
                                 "\"{{{0}}}\" for its value, or \"{0}\" in quotes for the words",
                                 text.text));
    }
  }
  return is_clear && !parsed.failed();
}

TermId root_of(const Parsed& parsed) {
  return static_cast<TermId>(parsed.terms.size() - 1);
}

void fit_output(const CheckedProgram& program, Output& output) {
  if (output.value != none) {
    raise_capacities(output.type, program.expressions[output.value].type);
  }
}

Type result_of_call(const Workspace& workspace, const Expression& call,
                    const std::vector<Type>& operands) {
  return library::functions()[call.index]
      .typing.match({workspace.system(), operands, workspace.longest_row_name})
      ->result;
}

/// The type whose capacities a string or list needs, now that those of its sources are known.
Type needed_room(Workspace& workspace, const Expression& expression) {
  CheckedProgram& program = workspace.program;
  std::vector<Type> operands;
  Type widest = expression.type;
  for (const ExpressionId operand : expression.operands) {
    operands.push_back(workspace.type_of(operand));
    raise_capacities(widest, operands.back());
  }
  switch (expression.kind) {
    case ExpressionKind::Variable:
      return program.variables[expression.index].type;
    case ExpressionKind::EventField:
      return program.events[expression.index].fields[expression.port].type;
    case ExpressionKind::NodeOutput:
      fit_output(program, program.nodes[expression.index].outputs[expression.port]);
      return program.nodes[expression.index].outputs[expression.port].type;
    case ExpressionKind::Function:
    case ExpressionKind::Each:
      return result_of_call(workspace, expression, operands);
    case ExpressionKind::LoopList:
      return workspace.type_of(expression.index);
    case ExpressionKind::Call:
      return workspace.type_of(program.functions[expression.index].result);
    case ExpressionKind::Select:
    case ExpressionKind::Gate:
    case ExpressionKind::First:
      return widest;
    default:
      return expression.type;
  }
}

}  // namespace

Resolver::Resolver(CheckedProgram& program, const Sources& sources, Diagnostics& diagnostics)
    : workspace_(std::make_unique<Workspace>(
          Workspace{program, diagnostics, Parser(sources, diagnostics)})) {}

Resolver::~Resolver() = default;

ExpressionId Resolver::read(const Parsed& parsed, const std::optional<Type>& type, Scope& scope) {
  if (!is_readable(*workspace_, parsed, scope)) {
    return none;
  }
  Typer typer(*workspace_, scope, parsed.terms);
  return type ? typer.read_as(root_of(parsed), *type)
              : workspace_->unless_oversized(typer.read(root_of(parsed), std::nullopt));
}

ExpressionId Resolver::read(const Tree& tree, const std::optional<Type>& type, Scope& scope) {
  return read(workspace_->parser.input(tree, type), type, scope);
}

ExpressionId Resolver::read_like(const Parsed& parsed, const Type& hint, Scope& scope) {
  if (!is_readable(*workspace_, parsed, scope)) {
    return none;
  }
  const ExpressionId value = Typer(*workspace_, scope, parsed.terms).read(root_of(parsed), hint);
  return holds_floats(hint) ? value : workspace_->unless_oversized(value);
}

Assignment Resolver::read_assignment(const ParsedAssignment& parsed, Scope& scope) {
  if (parsed.parsed.failed()) {
    return {};
  }
  const Assignment assignment =
      Typer(*workspace_, scope, parsed.parsed.terms).read_assignment(parsed);
  if (assignment.variable != none) {
    make_room_in(assignment.variable, assignment.value);
  }
  return assignment;
}

ExpressionId Resolver::read_let(const Parsed& parsed, Scope& scope) {
  return parsed.failed()
             ? none
             : workspace_->unless_oversized(Typer(*workspace_, scope, parsed.terms)
                                                .read_effect(root_of(parsed), std::nullopt));
}

ExpressionId Resolver::read_call_step(const Parsed& parsed, Scope& scope) {
  return parsed.failed() ? none
                         : Typer(*workspace_, scope, parsed.terms).read_call_step(root_of(parsed));
}

std::uint32_t Resolver::enter_new_frame() {
  return std::exchange(workspace_->frame, workspace_->new_frame());
}

std::uint32_t Resolver::return_to_frame(std::uint32_t frame) {
  return std::exchange(workspace_->frame, frame);
}

bool Resolver::is_in_frame() const {
  return workspace_->frame != 0;
}

ExpressionId Resolver::apply(std::string_view function, const std::vector<ExpressionId>& arguments,
                             Span span, Scope& scope) {
  std::vector<Argument> placed;
  placed.reserve(arguments.size());
  for (const ExpressionId value : arguments) {
    placed.push_back({value, span});
  }
  return workspace_->apply(function, placed, span, scope);
}

std::vector<ExpressionId> Resolver::apply_formula(std::uint32_t node_type,
                                                  const std::vector<ExpressionId>& inputs,
                                                  Span span, Scope& scope) {
  return expand_formula(*workspace_, scope, {&workspace_->system().node_types[node_type], inputs},
                        span);
}

ExpressionId Resolver::read_cell(ExpressionId key, std::uint32_t column, Span span, Scope& scope) {
  const std::vector<Term> no_terms;
  return Typer(*workspace_, scope, no_terms).read_cell(key, column, "cell_at", span, span);
}

ExpressionId Resolver::convert(ExpressionId value, const Type& type, Span span, Scope& scope,
                               bool is_connection) {
  return workspace_->convert({value, span, is_connection}, type, scope);
}

std::optional<Type> Resolver::unify(const Type& left, const Type& right) const {
  return library::unify(left, right);
}

ExpressionId Resolver::constant(const Type& type, Constant value, Span span) {
  return workspace_->constant(type, std::move(value), span);
}

ExpressionId Resolver::number(const Type& type, double value, Span span) {
  return workspace_->number(type, value, span);
}

ExpressionId Resolver::add(Expression expression) {
  return workspace_->add(std::move(expression));
}

Type Resolver::type_of(ExpressionId value) const {
  return workspace_->type_of(value);
}

std::optional<double> Resolver::fold(ExpressionId value) const {
  return workspace_->fold(value);
}

void Resolver::make_room_in(VariableId id, ExpressionId value) const {
  Variable& variable = workspace_->program.variables[id];
  Type raised = variable.type;
  make_room(raised, value);
  if (variable.keeping != Keeping::Shared) {
    variable.type = raised;
  } else if (raised != variable.type) {
    workspace_->fail(
        codes::too_long_to_share, workspace_->program.expressions[value].span,
        fmt::format("this is too long for '{}'; a shared variable has the same room in "
                    "every program, so raise its 'capacity' in the system",
                    variable.name));
  }
}

void Resolver::make_room(Type& holder, ExpressionId value) const {
  workspace_->make_room(holder, value);
}

Type Resolver::result_type(const Expression& call, const std::vector<Type>& operands) const {
  return result_of_call(*workspace_, call, operands);
}

void Resolver::update_capacities() {
  CheckedProgram& program = workspace_->program;
  for (Expression& expression : program.expressions) {
    if (is_sequence(expression.type)) {
      expression.type = with_capacities_of(expression.type, needed_room(*workspace_, expression));
    }
  }
  for (Node& node : program.nodes) {
    for (Output& output : node.outputs) {
      fit_output(program, output);
    }
  }
  for (Graph& graph : program.graphs) {
    for (Output& output : graph.outputs) {
      fit_output(program, output);
    }
  }
}

}  // namespace gsg::compiler::expression
