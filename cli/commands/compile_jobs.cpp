#include "cli/commands/compile_jobs.hpp"

#include <algorithm>
#include <set>
#include <span>
#include <utility>

#include "cli/folders.hpp"
#include "cli/output_file.hpp"
#include "cli/parallel.hpp"
#include "cli/simulator/scenario/scenario.hpp"

namespace gsg::cli {
namespace {

namespace fs = std::filesystem;

fs::path as_bytecode(fs::path source) {
  return source.replace_extension(".gsgb");
}

fs::path output_of_file(const std::string& source, const CompileCommand& command) {
  const fs::path output = command.output;
  if (command.files.size() > 1 || !output.has_filename() || is_folder(command.output)) {
    return output.empty() ? as_bytecode(source) : output / as_bytecode(source).filename();
  }
  return output;
}

/// A created graph's bytecode is as far from its maker's as the sources are, so that a game finds
/// it by the path under `creates`. But nothing is written outside `top`.
fs::path output_of_created(const CompileJob& maker, const std::string& source, const fs::path& top,
                           const CompileCommand& command) {
  if (command.output.empty()) {
    return as_bytecode(source);
  }
  const fs::path relative = as_bytecode(path_from(fs::path(maker.source).parent_path(), source));
  const fs::path output = (maker.output.parent_path() / relative).lexically_normal();
  return *path_from(top, output).begin() == ".." ? top / output.filename() : output;
}

void add_created(const CompileCommand& command, std::vector<CompileJob>& jobs, std::size_t first) {
  std::set<std::pair<fs::path, fs::path>> planned;
  for (const CompileJob& job : jobs) {
    planned.emplace(file_behind(job.source), file_behind(job.output));
  }
  const fs::path top = jobs.front().output == command.output ? jobs.front().output.parent_path()
                                                             : fs::path(command.output);
  for (const std::size_t end = jobs.size(); first < end; ++first) {
    // Adding a job moves the others.
    const std::vector<std::string> created = jobs[first].result.created_files;
    for (const std::string& source : created) {
      const fs::path output = output_of_created(jobs[first], source, top, command);
      if (planned.emplace(file_behind(source), file_behind(output)).second) {
        jobs.push_back({.source = source, .output = output, .is_created = true});
      }
    }
  }
}

}  // namespace

std::vector<CompileJob> plan_jobs(const CompileCommand& command, DiagnosticList& diagnostics) {
  const auto is_graph = [](const std::string& path) {
    return !is_scenario_path(path) && compiler::classify_file(path) == compiler::FileKind::Graph;
  };
  std::vector<CompileJob> jobs;
  for (const std::string& given : command.files) {
    if (!is_folder(given)) {
      jobs.push_back({.source = given, .output = output_of_file(given, command)});
      continue;
    }
    for (const std::string& source : find_files(given, is_graph, "graph", diagnostics)) {
      const fs::path output =
          command.output.empty() ? fs::path(source) : command.output / path_from(given, source);
      jobs.push_back({.source = source, .output = as_bytecode(output), .is_found = true});
    }
  }
  return jobs;
}

void run_jobs(const CompileCommand& command, std::vector<CompileJob>& jobs) {
  for (std::size_t done = 0; done < jobs.size();) {
    const std::span<CompileJob> waiting = std::span(jobs).subspan(done);
    for_each_index(waiting.size(), command.threads, [&](std::size_t index) {
      compiler::CompileOptions options = command.compile;
      options.is_created = options.is_created || waiting[index].is_created;
      waiting[index].result = compiler::compile_file(waiting[index].source, options);
    });
    const std::size_t first = std::exchange(done, jobs.size());
    if (command.compiles_created) {
      add_created(command, jobs, first);
    }
  }
  UsedFiles used;
  for (const CompileJob& job : jobs) {
    used.note(job.result);
  }
  std::erase_if(jobs, [&](const CompileJob& job) {
    return job.is_found && !job.result.succeeded && used.is_right_as_used(job.source);
  });
}

}  // namespace gsg::cli
