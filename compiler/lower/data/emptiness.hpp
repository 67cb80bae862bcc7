#pragma once

// Values that may be empty. The parts of an empty value are valid, but mean nothing.

#include "compiler/ir/builder.hpp"

namespace gsg::compiler::data {

/// A bool that says whether the value is there, even if it always is.
ir::Operand presence_of(const ir::Value& value);
/// The conjunction of two `present` bools, either of which may not exist.
ir::Operand both_present(ir::Builder& builder, ir::Operand left, ir::Operand right);
ir::Value empty_value(ir::Builder& builder, const Type& type);

/// New memory for a value, and for its `present` if it may be empty.
ir::Value allocate_value(ir::Builder& builder, ir::Lifetime lifetime, const Type& type,
                         bool may_be_empty);
/// Copies a value together with its `present`, if the target has one.
void store_value(ir::Builder& builder, const ir::Value& target, const ir::Value& source);
/// The same value with fixed parts while it is empty, so that it can be compared, hashed and saved.
ir::Value settle(ir::Builder& builder, const ir::Value& value);

/// Picks one of two values of the same type, which is not kept in memory, without branching.
ir::Value select_value(ir::Builder& builder, ir::Operand condition, const ir::Value& if_true,
                       const ir::Value& if_false);

}  // namespace gsg::compiler::data
