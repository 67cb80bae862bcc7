#include "cli/commands/compile.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <iterator>
#include <optional>

#include "cli/codes.hpp"
#include "cli/commands/compile_jobs.hpp"
#include "cli/depfile.hpp"
#include "cli/folders.hpp"
#include "cli/header/header.hpp"
#include "cli/header/spelling.hpp"
#include "cli/output_file.hpp"
#include "cli/output_rule.hpp"
#include "cli/simulator/program.hpp"
#include "cli/text_counts.hpp"
#include "gsg/native.hpp"

namespace gsg::cli {
namespace {

std::optional<std::string> find_clash(const std::vector<CompileJob>& jobs,
                                      const CompileCommand& command) {
  std::vector<Output> outputs;
  std::vector<std::string> inputs = command.files;
  for (const CompileJob& job : jobs) {
    outputs.push_back(
        {OutputKind::Bytecode, job.output, fmt::format("the output of '{}'", job.source)});
    inputs.insert(inputs.end(), job.result.files_read.begin(), job.result.files_read.end());
  }
  outputs.push_back({OutputKind::Depfile, command.depfile, "the depfile"});
  outputs.push_back({OutputKind::Header, command.header, "the header"});
  outputs.push_back({OutputKind::Native, command.native, "the native code"});
  return find_output_clash(outputs, inputs);
}

void write_depfile(const std::string& path, const std::vector<CompileJob>& jobs,
                   DiagnosticList& diagnostics) {
  std::vector<Dependencies> targets;
  std::vector<std::string> read_by_created;
  for (const CompileJob& job : jobs) {
    if (job.is_created) {
      std::ranges::copy(job.result.files_read, std::back_inserter(read_by_created));
    } else {
      targets.push_back({job.output.generic_string(), job.result.files_read});
    }
  }
  // A build only knows of the outputs that it asked for, so those stand for the rest.
  for (auto& [target, sources] : targets) {
    for (const std::string& source : read_by_created) {
      if (std::ranges::count(sources, source) == 0) {
        sources.push_back(source);
      }
    }
  }
  if (const std::optional<std::string> text = depfile_text(targets)) {
    write_file(path, *text, diagnostics);
  } else {
    diagnostics.push_back(file_error(codes::cannot_write, path,
                                     "a depfile can't name a path with a line break or tab"));
  }
}

bool has_several_graphs(const CompileCommand& command) {
  return command.files.size() > 1 || is_folder(command.files.front());
}

/// Such as `wolf_native`, after the one graph, or else after the source file.
std::string native_symbol(const CompileCommand& command) {
  const std::filesystem::path named =
      has_several_graphs(command) ? command.native : command.files.front();
  return header::identifier(named.stem().string() + "_native");
}

void update_native(const CompileCommand& command, const std::vector<CompileJob>& jobs,
                   DiagnosticList& diagnostics) {
  std::vector<std::span<const std::uint8_t>> programs(jobs.size());
  std::ranges::transform(jobs, programs.begin(),
                         [](const CompileJob& job) { return std::span(job.result.bytecode); });
  update_file(command.native, compiler::native_source(native_symbol(command), programs),
              diagnostics);
}

/// True if the header is now up to date.
bool update_header(const CompileCommand& command, DiagnosticList& diagnostics) {
  const std::string& source = command.files.front();
  LoadOptions options{command.compile};
  options.compile.optimise = false;
  options.compile.all_host_nodes = true;
  DiagnosticList repeated;
  const SharedProgram program = load_program(source, options, repeated);
  if (!program) {
    append(diagnostics, repeated);
    return false;
  }
  const std::string text = header::write_header(
      *program->loaded,
      command.name_space.empty() ? header::default_namespace(source) : command.name_space,
      command.native.empty() ? "" : native_symbol(command), program->extra_inputs);
  // Most edits leave the header as it was, and then the game should not have to be rebuilt.
  return update_file(command.header, text, diagnostics);
}

void write_outputs(const CompileJob& job, const CompileCommand& command,
                   DiagnosticList& diagnostics) {
  const std::vector<std::uint8_t>& bytes = job.result.bytecode;
  const std::string_view contents(reinterpret_cast<const char*>(bytes.data()), bytes.size());
  if (job.is_created) {
    // Another rule of the same build may be the one that makes it.
    update_file(job.output, contents, diagnostics);
  } else if (command.header.empty() || update_header(command, diagnostics)) {
    write_file(job.output, contents, diagnostics);
  }
}

std::optional<std::string> find_misuse(const CompileCommand& command) {
  const bool has_several = has_several_graphs(command);
  if (has_several && command.output.ends_with(".gsgb")) {
    return "with several graphs, -o names a folder";
  }
  if (has_several && !command.header.empty()) {
    return "--header takes one graph; compile each with its own header";
  }
  if (!command.name_space.empty() && !header::is_namespace(command.name_space)) {
    return "--namespace takes a C++ name such as game::door, with no part that is a keyword or "
           "all in capitals";
  }
  return std::nullopt;
}

}  // namespace

ExitStatus execute(const CompileCommand& command, const Console& console) {
  if (const auto misuse = find_misuse(command)) {
    return console.usage_error(*misuse);
  }
  DiagnosticList diagnostics;
  std::vector<CompileJob> jobs = plan_jobs(command, diagnostics);
  if (const auto clash = find_clash(jobs, command)) {
    return console.usage_error(*clash);
  }
  run_jobs(command, jobs);
  // Only compiling shows which other files the graphs read.
  if (const auto clash = find_clash(jobs, command)) {
    return console.usage_error(*clash);
  }

  TextTally tally(command.compile);
  for (CompileJob& job : jobs) {
    tally.add(job.result.texts);
    if (command.warnings_are_errors) {
      promote_warnings(job.result.diagnostics);
    }
    append(diagnostics, job.result.diagnostics);
  }
  // A build must not find a graph up to date while one that it creates has an error.
  const bool is_world_broken = command.compiles_created && has_errors(diagnostics);
  for (const CompileJob& job : jobs) {
    if (!is_world_broken && !has_errors(job.result.diagnostics)) {
      write_outputs(job, command, diagnostics);
    }
  }
  if (!command.native.empty() && !jobs.empty() && !has_errors(diagnostics)) {
    update_native(command, jobs, diagnostics);
  }
  if (!command.depfile.empty() && !has_errors(diagnostics)) {
    write_depfile(command.depfile, jobs, diagnostics);
  }
  console.report(diagnostics);
  tally.report(console);
  return success_if(!has_errors(diagnostics));
}

}  // namespace gsg::cli
