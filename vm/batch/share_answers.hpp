#pragma once

#include "vm/batch/plan.hpp"

namespace gsg::vm::batch {

/// Numbers the answers of the plan's tests. Many states ask the same question, and since a test is
/// done for every lane at once, its answer serves a later test unless a step on the way to that one
/// has written an operand since.
void share_answers(BatchPlan& plan, Arena& workspace);

}  // namespace gsg::vm::batch
