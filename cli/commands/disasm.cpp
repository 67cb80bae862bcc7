#include "cli/commands/disasm.hpp"

#include <ostream>

#include "cli/simulator/program.hpp"
#include "gsg/disassemble.hpp"

namespace gsg::cli {

ExitStatus execute(const DisasmCommand& command, const Console& console) {
  DiagnosticList diagnostics;
  // The disassembler trusts its input, so the VM verifies it first.
  const SharedProgram program = load_program(command.file, {command.compile}, diagnostics);
  console.report(diagnostics);
  if (program) {
    console.out << compiler::disassemble(program->bytecode);
  }
  return success_if(program != nullptr);
}

}  // namespace gsg::cli
