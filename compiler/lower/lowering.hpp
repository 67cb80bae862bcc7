#pragma once

#include <cstdint>

#include "compiler/ir/builder.hpp"
#include "compiler/language/checked_program.hpp"
#include "compiler/lower/chores.hpp"
#include "compiler/lower/expressions.hpp"
#include "compiler/lower/storage.hpp"
#include "compiler/lower/tracer.hpp"

namespace gsg::compiler {

/// What every part of lowering works with, and the small pieces of code that they all emit.
struct Lowering {
  Lowering(const CheckedProgram& checked_program, ir::Program& program,
           const TracePoints* trace_points);

  /// A lasting int that is zero whenever the VM is not running, so that no save needs it and no
  /// entry has to clear it.
  ir::Operand new_flag();
  ir::Operand new_scratch_int();
  ir::Operand new_scratch_double();

  void set(ir::Operand slot, std::int32_t value);
  ir::Operand equals(ir::Operand slot, std::int32_t value);

  /// An expression's value, in a reader of its own.
  ir::Value read(ExpressionId expression);
  /// Goes to `otherwise` unless the condition holds, which is a reader of its own.
  void require(ExpressionId condition, ir::BlockId otherwise);

  /// The elapsed seconds from which a duration counts as over, which allows for the tolerance.
  ir::Operand earliest_end(ir::Operand duration);
  /// Converts a double to a float or a double.
  ir::Operand narrow(ir::Operand number, const Type& type);

  /// Emits `body` from the start of `block`, and then goes back to where the builder was.
  template <typename Body>
  ir::BlockId fill(ir::BlockId block, const Body& body) {
    const ir::BlockId interrupted = builder.current();
    const ir::SiteId site = builder.site();
    builder.continue_in(block);
    body();
    builder.finish_block();
    builder.continue_in(interrupted);
    builder.set_site(site);
    return block;
  }

  /// The same in a new block. If the body ends with no exit, it returns.
  template <typename Body>
  ir::BlockId block(const Body& body) {
    return fill(builder.new_block(), body);
  }

  const CheckedProgram& checked;
  ir::Builder builder;
  Storage storage;
  Tracer trace;
  Expressions expressions;
  Chores chores;
  /// A block that only returns.
  ir::BlockId returns;
  /// A flag that each transition sets. It only exists if a state defers events.
  ir::Operand has_moved;
};

}  // namespace gsg::compiler
