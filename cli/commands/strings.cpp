#include "cli/commands/strings.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <iterator>
#include <optional>
#include <ostream>
#include <set>

#include "cli/commands/compile_jobs.hpp"
#include "cli/folders.hpp"
#include "cli/output_file.hpp"
#include "cli/simulator/plain_value.hpp"
#include "cli/text_counts.hpp"
#include "gsg/localisation.hpp"

namespace gsg::cli {
namespace {

bool is_one_graph(const StringsCommand& command) {
  return command.paths.size() == 1 && !is_folder(command.paths.front());
}

/// Such as `fr`, `pt-BR` or `zh_Hant`.
bool is_language_tag(std::string_view tag) {
  const auto is_allowed = [](char letter) {
    return (letter >= 'a' && letter <= 'z') || (letter >= 'A' && letter <= 'Z') ||
           (letter >= '0' && letter <= '9') || letter == '-' || letter == '_';
  };
  return std::ranges::all_of(tag, is_allowed) && tag.substr(0, tag.find_first_of("-_")).size() <= 3;
}

std::optional<std::string> find_misuse(const StringsCommand& command) {
  if (!command.output.empty() && !compiler::is_xliff_path(command.output)) {
    return "-o names an XLIFF file, which ends in .xlf; without -o, JSON is printed";
  }
  if (!is_language_tag(command.language)) {
    return fmt::format("--language takes a code such as fr or pt-BR, not '{}'", command.language);
  }
  return std::nullopt;
}

/// The keys of several graphs could clash, so each then begins with its file.
std::string texts_as_json(const StringsCommand& command, const std::vector<CompileJob>& jobs) {
  NamedValues texts;
  if (!command.language.empty()) {
    texts.push_back({"@language", {command.language}});
  }
  std::set<std::string> keys;
  for (const CompileJob& job : jobs) {
    for (const compiler::KeyedText& text : job.result.texts) {
      const std::string key = is_one_graph(command)
                                  ? text.key
                                  : fmt::format("{}#{}", path_from(".", text.file).generic_string(),
                                                text.keys_in_file.front());
      if (keys.insert(key).second) {
        texts.push_back({key, {text.text}});
      }
    }
  }
  return to_json({texts}, true);
}

ExitStatus write_xliff(const StringsCommand& command, std::vector<CompileJob>& jobs,
                       const Console& console) {
  compiler::XliffRequest request{.path = command.output, .language = command.language};
  for (CompileJob& job : jobs) {
    std::ranges::move(job.result.texts, std::back_inserter(request.texts));
    std::ranges::move(job.result.files_read, std::back_inserter(request.files_read));
  }
  compiler::XliffUpdate update = compiler::update_xliff(request);
  const bool is_written = !has_errors(update.diagnostics) &&
                          update_file(command.output, update.text, update.diagnostics);
  console.report(update.diagnostics);
  if (is_written) {
    console.out << describe_counts(command.output, update.counts)
                << (update.obsolete == 0 ? "" : fmt::format("; {} obsolete", update.obsolete))
                << '\n';
  }
  return success_if(is_written);
}

}  // namespace

ExitStatus execute(const StringsCommand& command, const Console& console) {
  if (const auto misuse = find_misuse(command)) {
    return console.usage_error(*misuse);
  }
  CompileCommand compiling{.files = command.paths};
  compiling.compiles_created = !command.output.empty();
  compiling.compile.optimise = false;
  compiling.compile.translation = command.earlier_translation;
  compiling.compile.translation_cache = compiler::make_translation_cache();
  compiling.compile.is_partial = true;
  compiling.compile.system = command.system;
  // Keys that name no file could be those of any of several graphs.
  compiling.compile.is_created = !is_one_graph(command);
  DiagnosticList diagnostics;
  std::vector<CompileJob> jobs = plan_jobs(compiling, diagnostics);
  run_jobs(compiling, jobs);
  for (const CompileJob& job : jobs) {
    append(diagnostics, job.result.diagnostics);
  }
  console.report(diagnostics);
  // The lines of a graph with an error are unknown, and would all be taken to be gone.
  if (has_errors(diagnostics)) {
    return ExitStatus::Failure;
  }
  if (!command.output.empty()) {
    return write_xliff(command, jobs, console);
  }
  console.out << texts_as_json(command, jobs) << '\n';
  return ExitStatus::Success;
}

}  // namespace gsg::cli
