#include "compiler/optimise/optimise.hpp"

#include "compiler/ir/control_flow.hpp"

namespace gsg::compiler {

void optimise(ir::Program& program) {
  const ir::ControlFlow flow = ir::trace_control_flow(program);
  for (ir::BlockId id = 0; id < program.blocks.size(); ++id) {
    if (flow.arrivals[id] == 0) {
      program.blocks[id] = {};
    }
  }
}

}  // namespace gsg::compiler
