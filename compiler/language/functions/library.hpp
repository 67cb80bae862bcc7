#pragma once

// The built-in functions. Operators, conversions, components, constructors, indexing, list literals
// and text holes are among them. One entry holds all that is known about a function.

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "compiler/language/expression.hpp"
#include "compiler/language/system.hpp"

namespace gsg::compiler::ir {
class Builder;
struct Value;
}  // namespace gsg::compiler::ir

namespace gsg::compiler::library {

enum class ParameterKind : std::uint8_t {
  Expression,
  /// As an input of a node, it takes text with holes.
  Text,
  /// The last parameter, given once or more. As an input of a node, it takes a list.
  Repeated,
  /// A component of a vector. A call may give any arguments that have enough components in all.
  Component,
  /// The name of an easing curve.
  Curve,
};

struct Parameter {
  std::string_view name;
  /// Without one it is required.
  std::optional<double> default_value = std::nullopt;
  ParameterKind kind = ParameterKind::Expression;
};

/// The types to which a call's arguments are converted, and the type of its result.
struct Signature {
  std::vector<Type> operands;
  Type result;
};

struct Arguments;
struct Call;

struct TypingRule {
  /// Completes "this function takes ...".
  std::string_view takes;
  /// Gives nothing if the function doesn't take such arguments.
  std::optional<Signature> (*match)(const Arguments& arguments) = nullptr;
};

enum class Faults : std::uint8_t { Never, OnInts, Sometimes };

struct Function {
  /// As it is called in an expression: `smooth_step`.
  std::string_view name;
  /// As a data node, whose output is Result: `SmoothStep`. Empty if it is no node.
  std::string_view node_type;
  std::vector<Parameter> parameters;
  std::string_view doc;
  TypingRule typing;
  /// Null unless `kind` is Function, and for `ease`, which is read as a call of its curve.
  ir::Value (*lowering)(const Call& call) = nullptr;
  /// Roughly, the instructions for each scalar of its result.
  std::uint32_t cost = 1;
  Faults faults = Faults::Never;
  bool draws = false;
  /// Those that read only what they need are expressions of their own kinds.
  ExpressionKind kind = ExpressionKind::Function;
  /// Only syntax makes it, so it can't be called and the reference leaves it out.
  bool hidden = false;
  /// If its kind is Each.
  EachKind each = EachKind::Sum;
  /// The heading under which the reference lists it.
  std::string_view category;
};

/// An expression of the kind Function holds an index into this.
const std::vector<Function>& functions();

/// Each gives an index, or `none`.
std::uint32_t find_function(std::string_view name);
std::uint32_t find_node_type(std::string_view node_type);

// These take an expression of the kind Function.

bool draws(const Expression& call);
bool can_fault(const Expression& call);
/// Roughly, in instructions.
std::uint32_t cost(const Expression& call);

/// Emits a function, perhaps with forward blocks, and leaves the builder in the block that follows.
/// It never writes to an operand's memory and ignores `present`, but the result may refer to an
/// operand's memory or be constant. An operand that is a string or list may have any capacity.
ir::Value lower(std::uint32_t function, ir::Builder& builder, const Type& result,
                const std::vector<ir::Value>& operands);

/// Whether a call gives a changed copy of the list or map that is its first operand, in a way that
/// `update` can do without the copy.
bool can_update(const Expression& call);
/// Emits such a function so that it changes its first operand. A fault leaves that as it was.
void update(std::uint32_t function, ir::Builder& builder, const std::vector<ir::Value>& operands);

}  // namespace gsg::compiler::library
