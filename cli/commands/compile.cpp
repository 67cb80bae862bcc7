#include "cli/commands/compile.hpp"

#include <fmt/format.h>

#include <filesystem>
#include <map>
#include <optional>

#include "cli/codes.hpp"
#include "cli/depfile.hpp"
#include "cli/output_file.hpp"
#include "cli/parallel.hpp"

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
                                      const std::string& depfile) {
  std::map<std::filesystem::path, std::string> uses;
  for (const CompileJob& job : jobs) {
    for (const std::string& path : job.result.files_read) {
      uses.emplace(identity_of(path), "a source");
    }
  }
  std::vector<std::pair<std::filesystem::path, std::string>> outputs;
  outputs.reserve(jobs.size() + 1);
  for (const CompileJob& job : jobs) {
    outputs.emplace_back(job.output, fmt::format("the output of '{}'", job.source));
  }
  if (!depfile.empty()) {
    outputs.emplace_back(depfile, "the depfile");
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

}  // namespace

ExitStatus execute(const CompileCommand& command, const Console& console) {
  if (command.files.size() > 1 && command.output.ends_with(".gsgb")) {
    return console.usage_error("with several graphs, -o names a folder");
  }
  std::vector<CompileJob> jobs(command.files.size());
  for_each_index(jobs.size(), command.threads, [&](std::size_t index) {
    const std::string& source = command.files[index];
    jobs[index] = {source, output_for(source, command),
                   compiler::compile_file(source, command.compile)};
  });
  if (const auto clash = find_clash(jobs, command.depfile)) {
    return console.usage_error(*clash);
  }

  DiagnosticList diagnostics;
  for (CompileJob& job : jobs) {
    if (command.warnings_are_errors) {
      promote_warnings(job.result.diagnostics);
    }
    append(diagnostics, job.result.diagnostics);
    if (!has_errors(job.result.diagnostics)) {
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
