#pragma once

#include <string_view>
#include <vector>

#include "compiler/ir/builder.hpp"

namespace gsg::compiler::library {

/// `linear`, `quad_in`, `sine_out`, `bounce_in_out` and so on.
const std::vector<std::string_view>& ease_curves();
bool is_ease_curve(std::string_view name);

/// The curve's value at `progress`, which is from 0 to 1. Both are of the type `real`, a float or a
/// double. It may add forward blocks.
ir::Operand lower_ease(ir::Builder& builder, std::string_view curve, const Type& real,
                       ir::Operand progress);

/// `lerp`, or `slerp` for quaternions, of two values of one type. `progress` has the type of their
/// components. It may add forward blocks.
ir::Value lower_blend(ir::Builder& builder, const ir::Value& from, const ir::Value& to,
                      ir::Operand progress);

}  // namespace gsg::compiler::library
