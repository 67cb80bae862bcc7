#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "compiler/language/expression.hpp"
#include "compiler/language/system.hpp"

namespace gsg::compiler::expression {

struct Term;

enum class NameKind : std::uint8_t {
  Unknown,
  /// A variable, an input of a used graph, or `__stateTime`.
  Value,
  /// A node, or `event` in a transition: something that has ports.
  Node,
};

/// What the names in an expression mean at the place where it is written. A method that gives an
/// id reports its own errors, and then gives `none`. `time`, `dt`, `pi`, enum values and the
/// library's functions need no scope, and a name of the scope hides them.
class Scope {
 public:
  virtual ~Scope() = default;

  /// The node in which the expression is written, or `none`.
  virtual NodeId node() const = 0;
  virtual bool allows_random() const = 0;
  /// Whether `gate`, `first` and `is_empty` are allowed.
  virtual bool allows_emptiness() const = 0;

  // These have no effect, and are also asked about nodes that have not been read yet.

  virtual NameKind kind_of(std::string_view name) const = 0;
  /// With an empty `port`, whether the node has exactly one data output.
  virtual bool has_port(std::string_view node, std::string_view port) const = 0;
  /// What an unknown name may have been meant to be. Only asked after an error.
  virtual std::vector<std::string_view> names() const = 0;
  /// Whether some `let` gives that name, though none that is in sight.
  virtual bool is_let_elsewhere(std::string_view name) const = 0;
  /// Whether the author has written a function of that name, and the names of all that are.
  virtual bool has_function(std::string_view name) const = 0;
  virtual std::vector<std::string_view> function_names() const = 0;

  /// Reads a name whose kind is Value.
  virtual ExpressionId read_value(std::string_view name, Span span) = 0;
  /// Reads `node.port`, or a bare `node` if `port` is empty. `span` is the port's, if there is one.
  virtual ExpressionId read_port(std::string_view node, Span node_span, std::string_view port,
                                 Span span) = 0;
  /// Reads a field of the event that started the steps, by its name alone. It gives nothing if
  /// there is no such field. Every other meaning of the name comes first.
  virtual std::optional<ExpressionId> read_bare_field(std::string_view name, Span span) = 0;
  virtual bool has_bare_field(std::string_view name) const = 0;
  /// Reads `in_state(path)`.
  virtual ExpressionId in_state(std::string_view path, Span span) = 0;
  /// The variable that an assignment to a name of the kind Value writes.
  virtual VariableId assigned_variable(std::string_view name, Span span) = 0;

  /// Gives one of the author's functions, with the declarations of its inputs.
  struct Callee {
    FunctionId function = none;
    const std::vector<Port>* inputs = nullptr;
  };
  virtual Callee find_callee(std::string_view name, Span span) = 0;
  /// Tells an index of names about one that was resolved without the scope, such as a field's.
  virtual void note_name(const Term& /*written*/, Span /*declaration*/) {}

  /// Makes the Node for a call of a pure or query node type with one output and no multiport, and
  /// gives that output. There is one converted argument for each input, with defaults filled in;
  /// only an optional input that was left out is `none`.
  virtual ExpressionId call_host(std::uint32_t node_type,
                                 const std::vector<ExpressionId>& arguments, Span span) = 0;
  /// These read `self`, `is_running(instance)` and `instance.name`.
  virtual ExpressionId read_self(Span span) = 0;
  virtual ExpressionId read_is_running(ExpressionId instance, Span span) = 0;
  virtual ExpressionId read_variable_of(ExpressionId instance, std::string_view name,
                                        Span span) = 0;
  /// Checks an argument of a call of a host or formula node against the port's `min` and `max`.
  virtual void check_argument(const Port& port, ExpressionId value, Span span) = 0;

  /// The language of the text that is written there, such as "ru".
  virtual std::string_view language_at(Span span) const = 0;
  /// Makes a constant in which each `text` is translated.
  virtual ExpressionId read_translated(const Type& type, const Constant& value, Span span) = 0;
  /// Reads those cells of a table's column that have holes, or only that of one row, by their rows.
  virtual std::map<std::uint32_t, ExpressionId> read_cells_with_holes(
      std::uint32_t table, std::uint32_t column, std::optional<double> row) = 0;
};

}  // namespace gsg::compiler::expression
