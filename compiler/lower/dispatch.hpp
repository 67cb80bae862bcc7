#pragma once

#include <cstdint>
#include <vector>

#include "compiler/ir/builder.hpp"

namespace gsg::compiler {

struct Choice {
  std::int32_t value = 0;
  ir::BlockId target = none;
};

/// Ends the current block by going to the choice that has this int's value, or to `otherwise`. The
/// code is proportional to the number of choices, however far apart their values are.
void dispatch(ir::Builder& builder, ir::Operand value, std::vector<Choice> choices,
              ir::BlockId otherwise);

}  // namespace gsg::compiler
