#include "cli/commands/tag.hpp"

#include <fmt/format.h>

#include <ostream>

#include "cli/commands/compile_jobs.hpp"
#include "cli/output_file.hpp"
#include "gsg/localisation.hpp"

namespace gsg::cli {

ExitStatus execute(const TagCommand& command, const Console& console) {
  DiagnosticList diagnostics;
  std::vector<std::string> graphs;
  for (const CompileJob& job : plan_jobs({.files = command.paths}, diagnostics)) {
    graphs.push_back(job.source);
  }
  const compiler::Tagging tagging = compiler::tag_files(graphs);
  append(diagnostics, tagging.diagnostics);
  const bool can_write = !has_errors(diagnostics);
  for (const compiler::TaggedFile& file : tagging.files) {
    if (can_write && write_file(file.path, file.text, diagnostics)) {
      console.out << fmt::format("{}: {} tagged\n", file.path, file.count);
    }
  }
  console.report(diagnostics);
  return success_if(!has_errors(diagnostics));
}

}  // namespace gsg::cli
