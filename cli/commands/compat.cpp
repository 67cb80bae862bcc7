#include "cli/commands/compat.hpp"

#include <fmt/format.h>

#include <new>
#include <ostream>

#include "cli/simulator/program.hpp"

namespace gsg::cli {

ExitStatus execute(const CompatCommand& command, const Console& console) {
  DiagnosticList diagnostics;
  const SharedProgram older = load_program(command.older, {}, diagnostics);
  const SharedProgram newer = load_program(command.newer, {}, diagnostics);
  console.report(diagnostics);
  if (!older || !newer) {
    return ExitStatus::Failure;
  }
  Notes notes;
  const gsg_report report = notes.report();
  const gsg_status status = gsg_check_compatible(older->loaded.get(), newer->loaded.get(), &report);
  if (status == GSG_ERROR_MEMORY) {
    throw std::bad_alloc();
  }
  const bool compatible = status == GSG_OK;
  console.out << fmt::format("{} save made with {} loads in {}.\n",
                             compatible ? "Every" : "Not every", command.older, command.newer);
  for (const std::string& note : notes.describe(GSG_NOTE_REFUSED)) {
    console.out << "  refused  " << note << '\n';
  }
  for (const std::string& note : notes.describe(GSG_NOTE_DROPPED)) {
    console.out << "  dropped  " << note << '\n';
  }
  return success_if(compatible);
}

}  // namespace gsg::cli
