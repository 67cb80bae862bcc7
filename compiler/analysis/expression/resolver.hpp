#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string_view>
#include <vector>

#include "compiler/analysis/expression/scope.hpp"
#include "compiler/analysis/expression/syntax.hpp"
#include "compiler/language/checked_program.hpp"

namespace gsg::compiler::expression {

struct Assignment {
  /// Both are `none` after an error.
  VariableId variable = none;
  /// The variable's whole new value.
  ExpressionId value = none;
  /// A call within `value` that has effects.
  ExpressionId call = none;
};

struct Workspace;

/// Gives types to parsed inputs, and adds their expressions to a program. Whatever fails is
/// reported and gives `none`, and whatever is given `none` gives `none` and reports nothing more.
/// A scope may call back into the resolver. Converting never changes a capacity: a string or list
/// keeps its own, and storing it checks that it fits.
class Resolver {
 public:
  /// `program.system` must be filled in before the first call.
  Resolver(CheckedProgram& program, const Sources& sources, Diagnostics& diagnostics);
  ~Resolver();

  /// Reads an input as a port of that type, or of no fixed type. It must have been parsed for the
  /// same. A function node is read with no fixed type, and gives its Result.
  ExpressionId read(const Parsed& parsed, const std::optional<Type>& type, Scope& scope);
  /// Parses and reads in one go.
  ExpressionId read(const Tree& tree, const std::optional<Type>& type, Scope& scope);
  /// Reads an input of no fixed type that is likely to be `hint`, which gives meaning to a bare
  /// enum value, a row's name, `none` or a YAML list. It converts nothing.
  ExpressionId read_like(const Parsed& parsed, const Type& hint, Scope& scope);

  /// Also does `make_room_in`.
  Assignment read_assignment(const ParsedAssignment& parsed, Scope& scope);

  /// These two may be a call of a function that has effects, and a step's may give nothing.
  ExpressionId read_let(const Parsed& parsed, Scope& scope);
  ExpressionId read_call_step(const Parsed& parsed, Scope& scope);

  /// Expressions belong to a frame of their own until the one that this gives is returned to.
  std::uint32_t enter_new_frame();
  /// Gives the frame that it leaves.
  std::uint32_t return_to_frame(std::uint32_t frame);
  /// Whether expressions now belong to a function, or to the body of an Each.
  bool is_in_frame() const;

  /// Calls a library function by name, such as "equal", "add", "and", "select" or "first",
  /// converting the arguments as it needs.
  ExpressionId apply(std::string_view function, const std::vector<ExpressionId>& arguments,
                     Span span, Scope& scope);
  /// Gives each output of a formula node type, from one converted value for each of its inputs.
  /// A formula sees its inputs and the scope's variables.
  std::vector<ExpressionId> apply_formula(std::uint32_t node_type,
                                          const std::vector<ExpressionId>& inputs, Span span,
                                          Scope& scope);

  /// Reads a column in the row of a key. It never faults, since every key has a row.
  ExpressionId read_cell(ExpressionId key, std::uint32_t column, Span span, Scope& scope);

  /// A lossy conversion is a warning if `is_connection`, and otherwise an error.
  ExpressionId convert(ExpressionId value, const Type& type, Span span, Scope& scope,
                       bool is_connection = false);
  /// The type to which both convert silently, with room for either. Reports nothing.
  std::optional<Type> unify(const Type& left, const Type& right) const;

  /// A string or list gets the capacity that the value needs, whatever `type` says.
  ExpressionId constant(const Type& type, Constant value, Span span = {});
  /// A bool, int, float, double, enum or key.
  ExpressionId number(const Type& type, double value, Span span = {});
  ExpressionId add(Expression expression);
  Type type_of(ExpressionId value) const;

  /// The value of a scalar constant, or of arithmetic on literals alone, such as `1/60`.
  std::optional<double> fold(ExpressionId value) const;

  /// If `value` is a constant string or list, raises the capacities of `holder` to fit it.
  void make_room(Type& holder, ExpressionId value) const;
  /// The same for a variable that it is assigned to. A shared one has no more to give, and says so.
  void make_room_in(VariableId id, ExpressionId value) const;
  /// Call it last. Gives the expressions that read variables, event fields and node outputs the
  /// capacities that those now have, and carries them through all that is computed from them.
  void update_capacities();
  /// The type that a Function or an Each would have if its operands had these types.
  Type result_type(const Expression& call, const std::vector<Type>& operands) const;

 private:
  std::unique_ptr<Workspace> workspace_;
};

}  // namespace gsg::compiler::expression
