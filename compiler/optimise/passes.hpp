#pragma once

// The optimiser's passes, in the order that they first run.

#include "compiler/ir/program.hpp"
#include "compiler/optimise/cells.hpp"

namespace gsg::compiler::optimising {

/// Skips empty blocks, and joins each block to the only one that leads to it. It drops what
/// nothing reaches and renumbers the rest, so that later passes can simply walk `Program::blocks`:
/// a block that writes a temporary comes before those that read it.
void simplify_jumps(ir::Program& program);

/// Makes a call that nothing follows a jump that spends a pass, which can shorten the return stack.
void replace_tail_calls(ir::Program& program);

/// Folds constants, reads the original in place of a copy, and computes nothing twice, along each
/// run of blocks that has no other way in. Branches whose outcome is known become jumps.
void number_values(ir::Program& program);

/// Drops computations of temporaries that nothing reads, and keeps the counts right.
void drop_dead_code(ir::Program& program, ReadCounts& reads);

/// Computes a value straight into the slot that it would have been moved to.
void write_in_place(ir::Program& program, const Cells& cells, const ReadCounts& reads);

/// Replaces instructions by the forms that hold a constant or do two things, and a comparison that
/// is only branched on by a conditional jump. The passes above don't run after this.
void fuse_instructions(ir::Program& program);

/// Makes a counting loop's test, step and jump one instruction, and gives each path through the
/// loop's body its own copy of that.
void fuse_loop_steps(ir::Program& program);

/// Puts independent instructions with the same opcode next to each other, since an interpreter
/// spends most of its time finding out what comes next.
void group_by_opcode(ir::Program& program);

}  // namespace gsg::compiler::optimising
