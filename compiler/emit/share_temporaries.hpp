#pragma once

#include <vector>

#include "compiler/ir/program.hpp"

namespace gsg::compiler::emitting {

/// Adds scratch areas for the temporaries to live in, as few as their lifetimes allow. Gives, by
/// area, the one that holds it: itself unless it is a temporary, and none if the code never names
/// it.
std::vector<ir::AreaId> share_temporaries(ir::Program& program,
                                          const std::vector<ir::BlockId>& order);

}  // namespace gsg::compiler::emitting
