#include "compiler/optimise/optimise.hpp"

#include "compiler/optimise/passes.hpp"

namespace gsg::compiler {

void optimise(ir::Program& program) {
  using namespace optimising;
  // Deciding branches lets blocks merge, which shows more values. A third round finds little.
  for (int round = 0; round < 2; ++round) {
    simplify_jumps(program);
    replace_tail_calls(program);
    number_values(program);
    const Cells cells(program);
    ReadCounts reads(program, cells);
    drop_dead_code(program, reads);
    write_in_place(program, cells, reads);
  }
  simplify_jumps(program);
  fuse_instructions(program);
  fuse_loop_steps(program);
  group_by_opcode(program);
}

}  // namespace gsg::compiler
