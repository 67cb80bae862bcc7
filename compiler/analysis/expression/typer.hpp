#pragma once

#include <cstdint>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "compiler/analysis/expression/resolver.hpp"
#include "compiler/analysis/expression/workspace.hpp"
#include "compiler/language/functions/library.hpp"

namespace gsg::compiler::expression {

/// The type that a term is likely to be wanted as, for those that have none of their own.
using Hint = std::optional<Type>;

/// One use of a formula node, while its expressions are read.
struct FormulaUse {
  const NodeType* type = nullptr;
  std::vector<ExpressionId> inputs;
  /// The use in whose formula this one is written, if any.
  const FormulaUse* outer = nullptr;
};

/// Turns the terms of one input into expressions.
class Typer {
 public:
  Typer(Workspace& workspace, Scope& scope, const std::vector<Term>& terms,
        const FormulaUse* formula = nullptr)
      : workspace_(&workspace), scope_(&scope), terms_(&terms), formula_(formula) {}

  ExpressionId read(TermId id, const Hint& hint);
  /// Reads the whole value of a port, and converts it.
  ExpressionId read_as(TermId id, const Type& type);
  /// Reads a value that may be, as a whole, a call of a function that has effects.
  ExpressionId read_effect(TermId id, const Hint& hint);
  ExpressionId read_call_step(TermId id);
  Assignment read_assignment(const ParsedAssignment& assignment);
  /// Whether every name in the terms is a variable or a port, and there is one.
  bool reads_only_known_names() const;
  /// Reads a column in the row of a key. `lookup` is the function that finds a row at run time.
  ExpressionId read_cell(ExpressionId key, std::uint32_t column, std::string_view lookup, Span span,
                         Span head);

 private:
  // typer.cpp
  const Term& term(TermId id) const { return (*terms_)[id]; }
  ExpressionId read_term(const Term& written, const Hint& hint);
  Argument argument(TermId id, const Hint& hint) { return {read(id, hint), term(id).span}; }
  Hint hint_from(ExpressionId value) const;
  ExpressionId read_whole_number(const Term& written, const Hint& hint);
  ExpressionId read_string(const Term& written, const Hint& hint);
  ExpressionId read_list(const Term& written, const Hint& hint);
  ExpressionId read_operators(const Term& last);

  // wordings.cpp
  ExpressionId read_text(const Term& written, const Hint& hint);
  /// Notes the string literals that the term can give, or joins into what it gives.
  void mark_shown(TermId id);
  ExpressionId read_choice(const Term& choice, const Hint& hint);
  /// The condition of each case but the last, which is `other`. One that is never taken has none.
  using CaseTests = std::vector<std::optional<ExpressionId>>;
  std::optional<CaseTests> test_labels(const std::vector<const Term*>& cases,
                                       const Argument& value);
  std::optional<CaseTests> test_numbers(const Term& choice, const std::vector<const Term*>& cases,
                                        const Argument& value);

  // names.cpp
  NameKind kind_of(std::string_view name) const;
  /// The item of a loop, or the input of a formula.
  struct Local {
    ExpressionId value = none;
    Span declaration;
  };
  std::optional<Local> find_local(std::string_view name) const;
  bool names_a_part(const Term& member) const;
  bool is_connection(const Term& written) const;
  bool needs_hint(const Term& written) const;
  /// Whether it is a value of one of the system's types, which a failed neighbour would have
  /// picked.
  bool is_label(const Term& written) const;
  ExpressionId read_name(const Term& name, const Hint& hint);
  std::optional<ExpressionId> read_hinted_name(const Term& name, const Hint& hint);
  std::optional<ExpressionId> read_built_in_name(const Term& name);
  std::optional<ExpressionId> read_enum_value(const Term& name);
  std::optional<ExpressionId> read_field_of_event(const Term& name);
  std::string explain_other_meaning(const Term& name) const;
  ExpressionId unknown_name(const Term& name, const Hint& hint) const;
  ExpressionId read_member(const Term& member);
  std::optional<ExpressionId> read_qualified_value(const Term& owner, const Term& member);
  ExpressionId read_part(ExpressionId whole, const Term& member);
  ExpressionId read_components(ExpressionId vector, const Term& member);
  /// The components that `.x` or `.rgb` names; none after an error.
  std::vector<std::uint32_t> find_components(ExpressionId vector, const Term& member) const;

  // calls.cpp
  ExpressionId read_call(const Term& call, const Hint& hint);
  ExpressionId read_function(const library::Function& function, const Term& call, const Hint& hint);
  std::vector<Argument> read_arguments(const library::Function& function, const Term& call,
                                       const Hint& hint);
  ExpressionId read_ease(const Term& call);
  ExpressionId read_node_call(std::uint32_t node_type, const Term& call);
  /// Where a call stands, which decides what its function may do.
  enum class CallPlace : std::uint8_t { Within, WholeValue, Step };
  ExpressionId read_own_function(const Term& call, CallPlace place);
  /// For each of the names, the term that the call or mapping gives for it, or `none`.
  std::optional<std::vector<TermId>> match_arguments(
      const Term& call, const std::string& what, const std::vector<std::string_view>& names) const;
  std::optional<std::vector<ExpressionId>> read_port_arguments(const std::vector<Port>& ports,
                                                               const Term& call);
  void note_named_arguments(const Term& call, const std::vector<Port>& ports) const;
  ExpressionId read_default(const Port& port);
  ExpressionId unknown_function(const Term& call) const;

  // structs.cpp
  std::uint32_t find_field(const Type& type, const Term& name) const;
  ExpressionId field_of(ExpressionId whole, std::uint32_t field, Span span);
  ExpressionId read_column(ExpressionId key, const Term& name);
  ExpressionId read_rows(const Term& call);
  /// A table's name alone is the list of its rows.
  std::optional<ExpressionId> read_table_name(const Term& name);
  ExpressionId as_field(const Argument& given, const Type& type, std::uint32_t field);
  ExpressionId read_struct(const Type& type, const Term& written);
  ExpressionId read_map(const Type& type, const Term& written);
  ExpressionId read_mapping(const Term& written, const Hint& hint);

  // loops.cpp
  ExpressionId read_loop(std::uint32_t function, const Term& call);
  ExpressionId read_looped_list(const Term& call, TermId written);
  ExpressionId read_loop_over(ExpressionId list, std::uint32_t function, const Term& call);

  // assignment.cpp
  struct Enclosing;
  struct Target;
  ExpressionId with_part(const Enclosing& around, const Argument& part);
  std::optional<Target> read_target(const ParsedAssignment& assignment);
  bool narrow_target(Target& target, const Term& selector);

  Workspace* workspace_;
  Scope* scope_;
  const std::vector<Term>* terms_;
  const FormulaUse* formula_;
  /// What the loops around the present term call their items, innermost last.
  std::vector<std::pair<const Term*, ExpressionId>> loop_items_;
  /// What `#` shows in each of the plurals around the present term, likewise.
  std::vector<ExpressionId> counts_;
  /// The string literals that become part of a `text`, and so are translated.
  std::set<const Term*> shown_literals_;
};

/// Gives the value of each of a formula node's outputs.
std::vector<ExpressionId> expand_formula(Workspace& workspace, Scope& scope, FormulaUse use,
                                         Span span);

}  // namespace gsg::compiler::expression
