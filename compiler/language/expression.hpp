#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "compiler/language/outline.hpp"
#include "compiler/language/type.hpp"
#include "gsg/sources.hpp"

namespace gsg::compiler {

// Each of these is an index into the vector of that name in `CheckedProgram`, or `none`.
using ExpressionId = std::uint32_t;
using VariableId = std::uint32_t;
using EventId = std::uint32_t;
using NodeId = std::uint32_t;
using StepListId = std::uint32_t;
using FunctionId = std::uint32_t;
using ActivationId = std::uint32_t;
using StateId = std::uint32_t;
using GraphId = std::uint32_t;

enum class ExpressionKind : std::uint8_t {
  Constant,
  /// The variable `index`.
  Variable,
  /// The last value of output `port` of the flow or state node `index`.
  NodeOutput,
  /// Whether the timer `index` is counting.
  IsRunning,
  /// Field `port` of the event `index`, which is being delivered.
  EventField,
  Time,
  DeltaTime,
  /// The seconds since the state `index` was entered; with `port` 1, since its active child was.
  StateTime,
  /// Whether the state `index` is active.
  InState,
  /// The library function `index` of the operands, which already have the types that it takes.
  /// Operators, conversions, components, indexing, list literals and text holes are all functions.
  Function,
  /// Field `port` of a struct.
  Field,
  /// A copy of a struct, in which field `port` is the second operand.
  WithField,
  /// A struct whose fields are the operands.
  Construct,
  /// The author's function `index` of its first operands. In a dataflow graph, any more are what
  /// the function reads.
  Call,
  /// The library function `index` goes through a list. The operands are the list, a LoopList, a
  /// LoopIndex, and the body, which is computed from those two for each item.
  Each,
  /// The list `index` as it was when the loop began, and the position in it.
  LoopList,
  LoopIndex,
  // These read an operand only if they need it.
  And,
  Or,
  /// Condition, then, else.
  Select,
  /// Open, value.
  Gate,
  First,
  IsEmpty,
  /// Calls the pure, query or process node `index`. The operands are that node's inputs and then
  /// its items' `when` and inputs, in order, leaving out those that are `none`. It has no value.
  HostCall,
  /// Output `port` of the operand, a HostCall.
  HostOutput,
  /// What the Previous node `index` remembers; until it remembers something, the operand.
  Previous,
  /// What the Random node `index` drew. The operands are its Key, Min and Max.
  Drawn,
};

/// What an Each makes of the values of its body.
enum class EachKind : std::uint8_t {
  Sum,
  Least,
  Most,
  Count,
  Any,
  All,
  Find,
  Best,
  Filter,
  Collect
};

/// Expressions form one graph for the whole program. Reading a data node is sharing its expression,
/// so a reader computes each expression at most once. An operand always has a lower id than its
/// user, which lets a plain loop stand in for recursion over a chain of any length.
struct Expression {
  ExpressionKind kind = ExpressionKind::Constant;
  /// A string's or list's capacity is enough for any value that it can have.
  Type type;
  std::uint32_t index = none;
  std::uint32_t port = 0;
  std::vector<ExpressionId> operands;
  /// Of a Constant. Equal numbers share one, since a large graph is full of them.
  std::shared_ptr<const Constant> value;
  /// The node in which it is written, if any, and where. A fault names them.
  NodeId node = none;
  Span span;
  /// Each function and each body of an Each has a number, and the graph's is 0. An expression is
  /// computed afresh in each call or pass of the frame that it is written in.
  std::uint32_t frame = 0;

  /// Empty unless it is a Constant.
  const Constant& constant() const {
    static const Constant empty;
    return value ? *value : empty;
  }
};

}  // namespace gsg::compiler
