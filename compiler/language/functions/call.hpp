#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "compiler/ir/builder.hpp"
#include "compiler/language/functions/library.hpp"
#include "compiler/language/functions/number.hpp"

namespace gsg::compiler::library {

/// What a function's lowering is given.
struct Call {
  const Function& function;
  ir::Builder& builder;
  const Type& result;
  const std::vector<ir::Value>& operands;
  /// The result is to take the place of the first operand. See `library::update`.
  bool is_in_place = false;

  const Type& type(std::size_t operand) const { return operands[operand].type; }
  Parts parts(std::size_t operand) const { return parts_of(operands[operand]); }
  Number scalar(std::size_t operand) const { return parts(operand).front(); }
  ir::Operand place(std::size_t operand) const { return builder.place(operands[operand]); }
  /// Emits the result.
  ir::Value give(const Parts& computed) const { return emit_value(builder, result, computed); }
};

/// The operands of a formula that works on one component at a time.
using In = const Parts&;

/// Lowers a function that applies `formula` to each component. A scalar operand meets them all.
ir::Value each_component(const Call& call, Number (*formula)(In x));

template <Number (*Formula)(In)>
ir::Value each(const Call& call) {
  return each_component(call, Formula);
}

}  // namespace gsg::compiler::library
