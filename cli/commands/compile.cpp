#include "cli/commands/compile.hpp"

#include <fmt/format.h>

#include <filesystem>
#include <optional>

#include "cli/codes.hpp"
#include "cli/depfile.hpp"
#include "cli/header/header.hpp"
#include "cli/header/spelling.hpp"
#include "cli/output_file.hpp"
#include "cli/output_rule.hpp"
#include "cli/parallel.hpp"
#include "cli/simulator/program.hpp"

namespace gsg::cli {
namespace {

struct CompileJob {
  std::string source;
  std::filesystem::path output;
  compiler::Compilation result;
};

std::filesystem::path output_for(const std::string& source, const CompileCommand& command) {
  const auto beside = std::filesystem::path(source).replace_extension(".gsgb");
  std::filesystem::path output = command.output;
  std::error_code ignored;
  if (command.files.size() > 1 || !output.has_filename() ||
      std::filesystem::is_directory(output, ignored)) {
    return output.empty() ? beside : output / beside.filename();
  }
  return output;
}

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
  return find_output_clash(outputs, inputs);
}

void write_depfile(const std::string& path, const std::vector<CompileJob>& jobs,
                   DiagnosticList& diagnostics) {
  std::vector<Dependencies> targets;
  targets.reserve(jobs.size());
  for (const CompileJob& job : jobs) {
    targets.push_back({job.output.generic_string(), job.result.files_read});
  }
  if (const std::optional<std::string> text = depfile_text(targets)) {
    write_file(path, *text, diagnostics);
  } else {
    diagnostics.push_back(file_error(codes::cannot_write, path,
                                     "a depfile can't name a path with a line break or tab"));
  }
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
      program->info(),
      command.name_space.empty() ? header::default_namespace(source) : command.name_space);
  // Most edits leave the header as it was, and then the game should not have to be rebuilt.
  std::error_code ignored;
  const bool is_current = std::filesystem::is_regular_file(command.header, ignored) &&
                          compiler::read_from_disk(command.header) == text;
  return is_current || write_file(command.header, text, diagnostics);
}

std::optional<std::string> find_misuse(const CompileCommand& command) {
  if (command.files.size() > 1 && command.output.ends_with(".gsgb")) {
    return "with several graphs, -o names a folder";
  }
  if (command.files.size() > 1 && !command.header.empty()) {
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
  std::vector<CompileJob> jobs;
  jobs.reserve(command.files.size());
  for (const std::string& source : command.files) {
    jobs.push_back({.source = source, .output = output_for(source, command)});
  }
  if (const auto clash = find_clash(jobs, command)) {
    return console.usage_error(*clash);
  }
  for_each_index(jobs.size(), command.threads, [&](std::size_t index) {
    jobs[index].result = compiler::compile_file(jobs[index].source, command.compile);
  });
  // Only compiling shows which other files the graphs read.
  if (const auto clash = find_clash(jobs, command)) {
    return console.usage_error(*clash);
  }

  DiagnosticList diagnostics;
  for (CompileJob& job : jobs) {
    if (command.warnings_are_errors) {
      promote_warnings(job.result.diagnostics);
    }
    append(diagnostics, job.result.diagnostics);
    if (!has_errors(job.result.diagnostics) &&
        (command.header.empty() || update_header(command, diagnostics))) {
      const std::vector<std::uint8_t>& bytes = job.result.bytecode;
      write_file(job.output, {reinterpret_cast<const char*>(bytes.data()), bytes.size()},
                 diagnostics);
    }
  }
  if (!command.depfile.empty() && !has_errors(diagnostics)) {
    write_depfile(command.depfile, jobs, diagnostics);
  }
  console.report(diagnostics);
  return success_if(!has_errors(diagnostics));
}

}  // namespace gsg::cli
