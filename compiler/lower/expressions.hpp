#pragma once

#include <memory>

#include "compiler/ir/builder.hpp"
#include "compiler/language/checked_program.hpp"
#include "compiler/lower/data/parts.hpp"
#include "compiler/lower/storage.hpp"
#include "compiler/lower/tracer.hpp"

namespace gsg::compiler {

/// Lowers the expressions that flow nodes, steps and guards read.
class Expressions {
 public:
  Expressions(const CheckedProgram& checked, ir::Builder& builder, Storage& storage, Tracer& trace);
  ~Expressions();

  /// Starts a new reader in the current block. Until the next one, each expression is computed at
  /// most once. A reader's code must go forward, and must not change what its expressions read.
  void begin_reader();

  /// Emits what computes an expression, and leaves the builder in the block that follows. Every
  /// path to that point must have passed through the reader's earlier `value` calls.
  ir::Value value(ExpressionId expression);

  /// Stores a string, list or map, in place if it can. It is the last thing that a reader may do.
  void assign(ExpressionId expression, const data::Destination& to);

  /// Makes a call that changes what expressions read. The reader starts anew, but keeps its result.
  void make_call(ExpressionId call);

  /// Ends the current block by testing a bool. Either side may go on with the same reader.
  void branch(ExpressionId condition, ir::BlockId if_true, ir::BlockId if_false);

  /// Whether computing it again later would have no effect: it can't fault, draw or call the host.
  bool is_harmless(ExpressionId expression) const;

  /// Emits the routines that readers have called since it last did.
  void finish();

 private:
  class Implementation;
  std::unique_ptr<Implementation> implementation_;
};

}  // namespace gsg::compiler
