#pragma once

// Making typed expressions out of other typed expressions. Nothing here knows about syntax.

#include <cstddef>
#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "compiler/analysis/expression/scope.hpp"
#include "compiler/analysis/expression/syntax.hpp"
#include "compiler/language/checked_program.hpp"
#include "compiler/language/functions/library.hpp"

namespace gsg::compiler::expression {

/// A value, and how it was written.
struct Argument {
  ExpressionId value = none;
  Span span;
  /// It is no more than a node's output, given to an input.
  bool is_connection = false;
};

struct Workspace {
  CheckedProgram& program;
  Diagnostics& diagnostics;
  Parser parser;

  /// What arithmetic on literals alone gives when it is done with doubles.
  std::unordered_map<ExpressionId, double> literals;
  /// Whole numbers that are too large for an int, and arithmetic on literals that has one in it.
  /// They are floats, but may only be used where a float is asked for. Each leads to the number.
  std::unordered_map<ExpressionId, ExpressionId> oversized;
  /// The constants that are one number, by its bits.
  std::unordered_map<std::uint64_t, std::shared_ptr<const Constant>> numbers;
  std::unordered_map<const Tree*, Parsed> formulas;
  /// The cells of a table's column as a constant list, by table and column.
  std::map<std::pair<std::uint32_t, std::uint32_t>, ExpressionId> columns;
  std::unordered_set<std::uint32_t> measured_tables;
  std::uint32_t longest_row_name = 0;
  /// The frame that new expressions belong to, and the last that was numbered.
  std::uint32_t frame = 0;
  std::uint32_t last_frame = 0;
  /// The terms that are being typed, one inside another, across formulas too.
  std::size_t depth = 0;
  /// What the present outermost use of a formula has expanded to, and all uses so far.
  std::size_t formula_terms = 0;
  std::size_t all_formula_terms = 0;

  const System& system() const { return program.system; }
  Type type_of(ExpressionId value) const { return program.expressions[value].type; }
  std::string name_of(const Type& type) const;
  /// Always gives `none`.
  ExpressionId fail(Code code, Span span, std::string message) const;

  std::uint32_t new_frame() { return ++last_frame; }
  ExpressionId add(Expression expression);
  std::shared_ptr<const Constant> share(Constant value);
  ExpressionId constant(Type type, Constant value, Span span);
  ExpressionId number(const Type& type, double value, Span span);
  ExpressionId string(std::string text, Span span);
  std::optional<double> fold(ExpressionId value) const;
  bool is_call_of(ExpressionId value, std::string_view function) const;
  /// See `Resolver::make_room`.
  void make_room(Type& holder, ExpressionId value) const;
  /// Whether it is a call of a function that changes something outside itself.
  bool has_effects(ExpressionId value) const;
  /// For where no float is asked for. Gives the value, unless it has to report it as `oversized`.
  ExpressionId unless_oversized(ExpressionId value) const;

  ExpressionId convert(const Argument& argument, const Type& type, Scope& scope);
  /// Gives nothing after reporting that the function doesn't take such arguments.
  std::optional<library::Signature> match(const library::Function& function,
                                          const std::vector<Type>& types, Span span);
  /// `span` is that of the function's name or operator.
  ExpressionId apply(std::string_view name, const std::vector<Argument>& arguments, Span span,
                     Scope& scope);
};

/// Raises the capacities of a string, list or map to those of another.
void raise_capacities(Type& type, const Type& other);

/// Whether the type is a float or a double, or has those as its components or items.
bool holds_floats(const Type& type);

/// The function that makes a vector, quaternion, colour or matrix.
std::string_view constructor_name(TypeKind kind);

}  // namespace gsg::compiler::expression
