// Decides how each part of an input is read: as text, as an expression, or as a list of those.

#include "compiler/analysis/expression/syntax.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "compiler/analysis/expression/codes.hpp"
#include "compiler/analysis/expression/grammar.hpp"
#include "compiler/language/functions/library.hpp"

namespace gsg::compiler::expression {
namespace {

class InputParser {
 public:
  InputParser(const Sources& sources, Diagnostics& diagnostics)
      : sources_(&sources), diagnostics_(&diagnostics) {}

  TermId input(const Tree& tree, const std::optional<Type>& type) {
    const bool takes_text = type && is_text(*type);
    if (tree.is_list() && !takes_text) {
      return list(tree, type && is_list(*type) ? std::optional(item_type(*type)) : std::nullopt);
    }
    if (type && (is_struct(*type) || is_map(*type)) &&
        (tree.is_mapping() || (tree.is_null() && is_map(*type)))) {
      return mapping(tree, *type);
    }
    if (tree.is_null()) {
      return nothing(tree, type);
    }
    if (!expect_scalar(tree, takes_text ? "text" : "an expression", *diagnostics_)) {
      return fail();
    }
    return takes_text ? text(tree) : formula(tree, type);
  }

  /// Adds to the operands of a function node what is written for one of its parameters.
  void argument(const Tree& tree, const library::Parameter& parameter, Term& call) {
    using enum library::ParameterKind;
    if (parameter.kind == Repeated && tree.is_list()) {
      for (const Tree& item : tree.items) {
        call.operands.push_back(input(item, std::nullopt));
      }
      return;
    }
    const bool takes_text = parameter.kind == Text;
    call.operands.push_back(input(tree, takes_text ? std::optional(string_type(0)) : std::nullopt));
  }

  TermId add(Term term) {
    parsed_.terms.push_back(std::move(term));
    return static_cast<TermId>(parsed_.terms.size() - 1);
  }

  TermId fail() {
    has_failed_ = true;
    return none;
  }

  Parsed finish() { return has_failed_ ? Parsed() : std::move(parsed_); }

 private:
  TermId add_whole(TermKind kind, const Tree& tree, double number = 0) {
    return add({kind, tree.text, number, {}, tree.span, tree.span});
  }

  TermId list(const Tree& tree, const std::optional<Type>& item_type) {
    Term term{.kind = TermKind::List, .span = tree.span, .head = tree.span};
    for (const Tree& item : tree.items) {
      term.operands.push_back(input(item, item_type));
    }
    return add(std::move(term));
  }

  TermId mapping(const Tree& tree, const Type& type) {
    Term term{.kind = TermKind::Mapping, .span = tree.span, .head = tree.span};
    for (const Entry& entry : tree.entries) {
      std::optional<Type> part;
      if (is_map(type)) {
        part = value_type(type);
      } else if (is_annotation(entry)) {
        continue;
      } else if (const auto field = std::ranges::find(members_of(type), entry.key, &Member::name);
                 field != members_of(type).end()) {
        part = field->type;
      }
      const TermId value = input(entry.value, part);
      term.operands.push_back(
          add({TermKind::Named, entry.key, 0, {value}, entry.value.span, entry.key_span}));
    }
    return add(std::move(term));
  }

  TermId nothing(const Tree& tree, const std::optional<Type>& type) {
    if (type && is_list(*type)) {
      return add({.kind = TermKind::List, .span = tree.span});
    }
    if (type && is_text(*type)) {
      const std::string cause = tree.text.empty()
                                    ? "this input has no text, and a '#' starts a comment"
                                    : fmt::format("'{}' means no value", tree.text);
      diagnostics_->report(codes::syntax, tree.span,
                           cause + "; put the text in quotes, or write \"\" for an empty one");
      return fail();
    }
    const bool is_colour = type && type->kind == TypeKind::Color;
    diagnostics_->report(codes::syntax, tree.span,
                         is_colour ? "this input has no value; put a colour like \"#ff8800\" in "
                                     "quotes, or YAML takes it for a comment"
                                   : "this input has no value; write one, or leave the input out");
    return fail();
  }

  TermId text(const Tree& scalar) {
    if (!scalar.quoted) {
      AmbiguousText other{scalar.text, scalar.span};
      if (Grammar(*sources_, scalar, other.terms).whole_expression() != none) {
        parsed_.ambiguous.push_back(std::move(other));
      }
    }
    Grammar grammar(*sources_, scalar, parsed_.terms);
    return checked(grammar.text_with_holes(), grammar);
  }

  TermId formula(const Tree& scalar, const std::optional<Type>& type) {
    const std::string& text = scalar.text;
    const TypeKind kind = type ? type->kind : TypeKind::Int;
    if (kind == TypeKind::Color && text.starts_with('#')) {
      return add_whole(TermKind::String, scalar);
    }
    // A row or an enum value may be called `old-man`.
    const bool is_label = kind == TypeKind::Key || kind == TypeKind::Enum;
    if (is_label && !text.empty() && text.find_first_of("([.`'\"") == std::string::npos) {
      return add_whole(TermKind::Name, scalar);
    }
    // The typer knows whether a colour or a string is wanted.
    if (!type && text.starts_with('#')) {
      return add_whole(TermKind::Name, scalar);
    }
    // YAML spells infinity `.inf`.
    const bool has_dot = text.starts_with('.') || text.starts_with("-.") || text.starts_with("+.");
    if (const std::optional<double> number = has_dot ? to_number(scalar) : std::nullopt) {
      return add_whole(TermKind::Real, scalar, *number);
    }
    Grammar grammar(*sources_, scalar, parsed_.terms);
    const TermId root = grammar.whole_expression();
    const bool is_prose = text.find_first_of("'\"`()[]{}+-*/%<>=&|") == std::string::npos;
    return checked(
        root, grammar,
        !type && scalar.quoted && is_prose
            ? fmt::format("; the outer quotes are the file's, so a string is \"'{}'\"", text)
            : "");
  }

  TermId checked(TermId root, const Grammar& grammar, const std::string& advice = "") {
    if (const std::optional<SyntaxError>& error = grammar.error()) {
      diagnostics_->report(error->code, error->span, error->message + advice);
      return fail();
    }
    return root;
  }

  const Sources* sources_;
  Diagnostics* diagnostics_;
  Parsed parsed_;
  bool has_failed_ = false;
};

}  // namespace

std::vector<Mention> mentions(const Parsed& parsed) {
  std::vector<Mention> names;
  // For each term, how many names came before it.
  std::vector<std::size_t> earlier_names;
  for (const Term& term : parsed.terms) {
    earlier_names.push_back(names.size());
    if (term.kind == TermKind::Name) {
      names.push_back({term.text, term.head});
    }
    const bool is_loop = term.kind == TermKind::Call && !term.operands.empty() &&
                         parsed.terms[term.operands.front()].kind == TermKind::Binding;
    for (std::size_t i = is_loop ? earlier_names[term.operands.front()] : names.size();
         i < names.size(); ++i) {
      // The name of the loop's item hides whatever else has it.
      names[i].name =
          names[i].name == parsed.terms[term.operands.front()].text ? "" : names[i].name;
    }
  }
  std::erase_if(names, [](const Mention& mention) { return mention.name.empty(); });
  return names;
}

bool is_assignment(std::string_view step) {
  return step.find('=') != std::string_view::npos;
}

bool is_call(std::string_view step) {
  if (step.find('(') == std::string_view::npos) {
    return false;
  }
  const Token name = scan_token(step, 0);
  return name.kind == TokenKind::Name && scan_token(step, name.end()).is("(");
}

std::string name_of_let(std::string_view step) {
  if (!step.starts_with("let ") || !is_assignment(step)) {
    return "";
  }
  const Token name = scan_token(step, 3);
  return name.kind == TokenKind::Name ? name.text : "";
}

Parsed Parser::let(const Tree& scalar) const {
  Parsed parsed;
  Grammar grammar(*sources_, scalar, parsed.terms);
  grammar.value_of_let();
  if (const std::optional<SyntaxError>& error = grammar.error()) {
    diagnostics_->report(error->code, error->span, error->message);
    return {};
  }
  return parsed;
}

Parsed Parser::input(const Tree& tree, const std::optional<Type>& type) const {
  InputParser parser(*sources_, *diagnostics_);
  parser.input(tree, type);
  return parser.finish();
}

Parsed Parser::function_node(std::uint32_t function, const Tree& node,
                             const std::vector<std::string_view>& other_keys) const {
  const library::Function& entry = library::functions()[function];
  std::vector<std::string_view> keys = other_keys;
  for (const library::Parameter& parameter : entry.parameters) {
    keys.push_back(parameter.name);
  }
  const std::string what = fmt::format("a node of type {}", entry.node_type);
  // A misspelt input is also missing, and one report is enough.
  const bool has_known_keys = expect_keys(node, keys, what, *diagnostics_);
  const Tree* type = node.find("type");
  const Span head = type != nullptr ? type->span : node.span;

  InputParser parser(*sources_, *diagnostics_);
  Term call{TermKind::FunctionNode, std::string(entry.name), 0, {}, head, head};
  for (const library::Parameter& parameter : entry.parameters) {
    if (const Tree* input = node.find(parameter.name)) {
      parser.argument(*input, parameter, call);
      continue;
    }
    call.operands.push_back(parameter.default_value ? none : parser.fail());
    if (!parameter.default_value && has_known_keys) {
      diagnostics_->report(codes::argument_count, head,
                           fmt::format("{} needs the input '{}'", what, parameter.name));
    }
  }
  parser.add(std::move(call));
  return parser.finish();
}

ParsedAssignment Parser::assignment(const Tree& scalar) const {
  ParsedAssignment assignment;
  Grammar grammar(*sources_, scalar, assignment.parsed.terms);
  grammar.assignment(assignment);
  if (const std::optional<SyntaxError>& error = grammar.error()) {
    diagnostics_->report(error->code, error->span, error->message);
    return {};
  }
  return assignment;
}

}  // namespace gsg::compiler::expression
