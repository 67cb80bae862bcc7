#include "cli/commands/compat.hpp"

#include <fmt/format.h>

#include <new>
#include <optional>
#include <ostream>

#include "cli/simulator/program_set.hpp"

namespace gsg::cli {
namespace {

std::optional<ProgramSet> load_version(const std::string& path, const std::string& name,
                                       const std::string& system, DiagnosticList& diagnostics) {
  const SharedProgram first = load_program(path, {.compile = {.system = system}}, diagnostics);
  ProgramSet programs;
  if (!first || !add_program(programs, {name, first}, Existing::Keep, {}, diagnostics)) {
    return std::nullopt;
  }
  return programs;
}

gsg_status check_versions(const ProgramSet& older, const ProgramSet& newer, Notes& notes) {
  const gsg_report report = notes.report();
  if (!older.needs_world() && !newer.needs_world()) {
    return gsg_check_compatible(older.first()->loaded.get(), newer.first()->loaded.get(), &report);
  }
  // Loading them has shown that each can be a world.
  DiagnosticList unused;
  return gsg_world_check_compatible(make_trial_world(older, unused).get(),
                                    make_trial_world(newer, unused).get(), &report);
}

}  // namespace

ExitStatus execute(const CompatCommand& command, const Console& console) {
  DiagnosticList diagnostics;
  // The newer graph takes the older one's place, whatever its file is called.
  const std::string name = program_name(command.older, command.older);
  const std::optional<ProgramSet> older =
      load_version(command.older, name, command.system, diagnostics);
  const std::optional<ProgramSet> newer =
      load_version(command.newer, name, command.system, diagnostics);
  console.report(diagnostics);
  if (!older || !newer) {
    return ExitStatus::Failure;
  }
  Notes notes;
  const gsg_status status = check_versions(*older, *newer, notes);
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
