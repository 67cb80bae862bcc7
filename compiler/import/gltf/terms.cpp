#include "compiler/import/gltf/terms.hpp"

#include <fmt/format.h>

#include "compiler/import/kit/steps.hpp"

namespace gsg::compiler::import::gltf {

SocketTerm constant_term(const Literal& literal, Span span) {
  const Tightness tightness = literal.components.size() == 1 ? Tightness::Atom : Tightness::Postfix;
  SocketTerm term{{as_expression(literal), tightness}, literal.type, "constant", span};
  term.is_constant = true;
  return term;
}

SocketTerm fill(SocketType type, std::string_view pattern, const Operands& operands) {
  SocketTerm result{{}, type};
  static_cast<ExpressionText&>(result) =
      fill_pattern(pattern, [&](std::string_view name) -> const SocketTerm& {
        const SocketTerm& operand = operands.find(name)->second;
        result.is_random = result.is_random || operand.is_random;
        result.label = operand.label;
        result.span = operand.span;
        return operand;
      });
  return result;
}

SocketTerm component_of(const SocketTerm& whole, std::size_t index) {
  SocketTerm part = whole;
  if (whole.type >= SocketType::Mat2) {
    part.text += fmt::format("[{}]", index);
  } else if (whole.type >= SocketType::Vec2) {
    part.text += fmt::format(".{}", std::string_view("xyzw").at(index));
  }
  part.type = SocketType::Float;
  return part;
}

Declarations::Declarations(Span span) : variables(mapping(span)), data_nodes(mapping(span)) {
  // A variable with one of these names would hide a built-in. And YAML reads the last three as
  // empty, so a jump to a node of such a name would be lost.
  for (const char* built_in :
       {"time", "dt", "pi", "tau", "inf", "nan", "Collection", "null", "Null", "NULL"}) {
    names_.claim(built_in);
  }
}

SocketTerm Declarations::add_variable(const std::string& wanted, const Literal& initial,
                                      Span span) {
  const std::string name = claim(wanted);
  add(variables, name, as_declaration(initial, span));
  return {{name_in_expression(name)}, initial.type, name, span};
}

SocketTerm Declarations::state(const std::string& owner, const std::string& role,
                               const Literal& initial, Span span) {
  const std::string name = list_state(owner, role, as_declaration(initial, span));
  return {{name}, initial.type, name, span};
}

std::string Declarations::list_state(const std::string& owner, const std::string& role,
                                     Tree declaration) {
  std::string& name = states_[{owner, role}];
  if (name.empty()) {
    name = claim(identifier_from(owner) + '_' + identifier_from(role));
    add(variables, name, std::move(declaration));
  }
  return name;
}

SocketTerm Declarations::named(SocketTerm term) {
  if (term.tightness != Tightness::Atom) {
    Tree node = make_node("Expression", {{"Value", term.text}}, term.span);
    term.text = claim(identifier_from(term.label));
    term.tightness = Tightness::Atom;
    add(data_nodes, term.text, std::move(node));
  }
  return term;
}

}  // namespace gsg::compiler::import::gltf
