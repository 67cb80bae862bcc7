#include "compiler/import/gltf/terms.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "compiler/import/trees.hpp"

namespace gsg::compiler::import::gltf {
namespace {

constexpr std::string_view name_characters =
    "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_0123456789";

std::string_view hole_at(std::string_view pattern, std::size_t dollar) {
  pattern.remove_prefix(dollar + 1);
  return pattern.substr(0, pattern.find_first_not_of(name_characters));
}

/// Patterns put spaces around their operators.
Term::Form form_of_pattern(std::string_view pattern) {
  int depth = 0;
  for (const char c : pattern) {
    depth += static_cast<int>(c == '(') - static_cast<int>(c == ')');
    if (depth == 0 && (c == ' ' || c == '-')) {
      return Term::Form::Operation;
    }
  }
  return pattern.find_first_of("($") == std::string_view::npos ? Term::Form::Atom
                                                               : Term::Form::Call;
}

bool is_whole_argument(std::string_view before, std::string_view after) {
  return (before.empty() || before.ends_with('(') || before.ends_with(", ")) &&
         (after.empty() || after.starts_with(')') || after.starts_with(','));
}

}  // namespace

Term constant_term(const Literal& literal, Span span) {
  return {.type = literal.type,
          .text = as_expression(literal),
          .form = literal.components.size() == 1 ? Term::Form::Atom : Term::Form::Call,
          .is_constant = true,
          .label = "constant",
          .span = span};
}

Term fill(ValueType type, std::string_view pattern, const Operands& operands) {
  Term result{.type = type, .form = form_of_pattern(pattern)};
  std::size_t done = 0;
  for (std::size_t at = pattern.find('$'); at != std::string_view::npos;
       at = pattern.find('$', done)) {
    const std::string_view name = hole_at(pattern, at);
    const Term& operand = operands.find(name)->second;
    result.text += pattern.substr(done, at - done);
    done = at + 1 + name.size();
    const bool is_bare = operand.form != Term::Form::Operation ||
                         is_whole_argument(pattern.substr(0, at), pattern.substr(done));
    result.text += is_bare ? operand.text : '(' + operand.text + ')';
    result.is_random = result.is_random || operand.is_random;
    result.label = operand.label;
    result.span = operand.span;
    if (name.size() + 1 == pattern.size()) {
      result.form = operand.form;
    }
  }
  result.text += pattern.substr(done);
  return result;
}

std::size_t count_uses(std::string_view pattern, std::string_view name) {
  std::size_t count = 0;
  for (std::size_t at = 0; at < pattern.size(); ++at) {
    count += pattern[at] == '$' && hole_at(pattern, at) == name ? 1 : 0;
  }
  return count;
}

Term component_of(const Term& whole, std::size_t index) {
  Term part = whole;
  if (whole.type >= ValueType::Mat2) {
    part.text += fmt::format("[{}]", index);
  } else if (whole.type >= ValueType::Vec2) {
    part.text += fmt::format(".{}", std::string_view("xyzw").at(index));
  }
  part.type = ValueType::Float;
  return part;
}

std::string UniqueNames::claim(const std::string& wanted) {
  std::string name = wanted;
  while (!taken_.emplace(name, 1).second) {
    name = fmt::format("{}_{}", wanted, ++taken_[wanted]);
  }
  return name;
}

std::string identifier_from(std::string_view text) {
  constexpr std::size_t longest = 40;
  std::string name;
  for (const char c : text.substr(0, longest)) {
    if (name_characters.find(c) != std::string_view::npos) {
      name += c;
    } else if (!name.ends_with('_')) {
      name += '_';
    }
  }
  return !name.empty() && name_in_expression(name) == name ? name : '_' + name;
}

Declarations::Declarations(Span span) : variables(mapping(span)), data_nodes(mapping(span)) {
  // A variable would hide these, and a step that is one of the last three would be no step.
  for (const char* built_in :
       {"time", "dt", "pi", "tau", "inf", "nan", "Collection", "null", "Null", "NULL"}) {
    names_.claim(built_in);
  }
}

Term Declarations::add_variable(const std::string& wanted, const Literal& initial, Span span) {
  const std::string name = claim(wanted);
  add(variables, name, as_declaration(initial, span));
  return {.type = initial.type, .text = name_in_expression(name), .label = name, .span = span};
}

Term Declarations::state(const std::string& owner, const std::string& role, const Literal& initial,
                         Span span) {
  const std::string name = list_state(owner, role, as_declaration(initial, span));
  return {.type = initial.type, .text = name, .label = name, .span = span};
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

Term Declarations::named(Term term) {
  if (term.form != Term::Form::Atom) {
    Tree node = node_of_type("Expression", term.span);
    add(node, "Value", plain(std::move(term.text), term.span));
    term.text = claim(identifier_from(term.label));
    term.form = Term::Form::Atom;
    add(data_nodes, term.text, std::move(node));
  }
  return term;
}

Tree list_declaration(std::string_view item_type, std::size_t capacity, Tree items) {
  Tree declaration = node_of_type(fmt::format("list<{}>", item_type), items.span);
  add(declaration, "capacity",
      plain(std::to_string(std::max<std::size_t>(capacity, 1)), items.span));
  add_unless_empty(declaration, "default", std::move(items));
  return declaration;
}

}  // namespace gsg::compiler::import::gltf
