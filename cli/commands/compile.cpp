#include "cli/commands/compile.hpp"

#include <fmt/format.h>

#include <filesystem>
#include <map>
#include <optional>

#include "cli/codes.hpp"
#include "cli/depfile.hpp"
#include "cli/header/header.hpp"
#include "cli/header/spelling.hpp"
#include "cli/output_file.hpp"
#include "cli/parallel.hpp"
#include "cli/program.hpp"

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

std::filesystem::path identity_of(const std::filesystem::path& path) {
  std::error_code error;
  const auto resolved =
      std::filesystem::weakly_canonical(std::filesystem::absolute(path, error), error);
  return error ? path : resolved;
}

/// Says why not, if an output would replace a file that was read or another output.
std::optional<std::string> find_clash(const std::vector<CompileJob>& jobs,
                                      const CompileCommand& command) {
  std::map<std::filesystem::path, std::string> uses;
  for (const CompileJob& job : jobs) {
    for (const std::string& path : job.result.files_read) {
      uses.emplace(identity_of(path), "a source");
    }
  }
  std::vector<std::pair<std::filesystem::path, std::string>> outputs;
  outputs.reserve(jobs.size() + 2);
  for (const CompileJob& job : jobs) {
    outputs.emplace_back(job.output, fmt::format("the output of '{}'", job.source));
  }
  if (!command.depfile.empty()) {
    outputs.emplace_back(command.depfile, "the depfile");
  }
  if (!command.header.empty()) {
    outputs.emplace_back(command.header, "the header");
  }
  for (const auto& [path, use] : outputs) {
    if (const auto [earlier, is_new] = uses.emplace(identity_of(path), use); !is_new) {
      return fmt::format("'{}' would be both {} and {}; rename one, or give them different folders",
                         path.string(), earlier->second, use);
    }
  }
  return std::nullopt;
}

void write_depfile(const std::string& path, const std::vector<CompileJob>& jobs,
                   DiagnosticList& diagnostics) {
  std::string rules;
  for (const CompileJob& job : jobs) {
    const auto rule = depfile_rule(job.output.generic_string(), job.result.files_read);
    if (!rule) {
      diagnostics.push_back(file_error(codes::cannot_write, path,
                                       "a depfile can't name a path with a line break or tab"));
      return;
    }
    rules += *rule;
  }
  write_file(path, rules, diagnostics);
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
  std::vector<CompileJob> jobs(command.files.size());
  for_each_index(jobs.size(), command.threads, [&](std::size_t index) {
    const std::string& source = command.files[index];
    jobs[index] = {source, output_for(source, command),
                   compiler::compile_file(source, command.compile)};
  });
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
