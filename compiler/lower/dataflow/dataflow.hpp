#pragma once

#include "compiler/ir/builder.hpp"
#include "compiler/language/checked_program.hpp"
#include "compiler/lower/storage.hpp"
#include "compiler/lower/tracer.hpp"

namespace gsg::compiler {

/// Each can be jumped to or called, and ends by returning.
struct DataflowRoutines {
  /// Evaluates everything, on a first start and on any later one.
  ir::BlockId start = none;
  ir::BlockId evaluate = none;
  /// Cancels the process nodes that are running.
  ir::BlockId stop = none;
};

/// Lowers one graph, and adds its outputs, markables and dirty bits to the program.
DataflowRoutines lower_dataflow(const CheckedProgram& checked, GraphId graph, ir::Builder& builder,
                                Storage& storage, Tracer& trace);

}  // namespace gsg::compiler
