#include "tests/docs/diagnostic_example.hpp"

#include <algorithm>
#include <cctype>
#include <filesystem>

#include "tests/harness/workspace.hpp"

namespace gsg::testing {
namespace {

DiagnosticExample read_diagnostic_example(const std::filesystem::path& path) {
  const std::string stem = path.stem().string();
  DiagnosticExample example{.file_name = path.filename().string(),
                            .code = stem.substr(0, 4),
                            .title = stem.substr(5),
                            .text = read_text(in_repository(path))};
  std::ranges::replace(example.title, '-', ' ');
  example.title[0] = static_cast<char>(std::toupper(example.title[0]));

  const std::string expect = "# expect: ";
  const std::string tested_by = "# tested by: ";
  for (const std::string& line : lines_of(example.text)) {
    if (!example.body.empty() || !line.starts_with("# ")) {
      example.body += line + '\n';
    } else if (line.starts_with(expect)) {
      example.expectations.push_back(line.substr(expect.size()));
    } else if (line.starts_with(tested_by)) {
      example.tested_by = line.substr(tested_by.size());
    } else {
      example.explanation += line.substr(2) + '\n';
    }
  }
  return example;
}

}  // namespace

std::vector<DiagnosticExample> diagnostic_examples() {
  std::vector<DiagnosticExample> examples;
  for (const std::string& path : repository_files("tests/diagnostics", "")) {
    if (path.starts_with("tests/diagnostics/G")) {
      examples.push_back(read_diagnostic_example(path));
    }
  }
  return examples;
}

std::string report_for(const DiagnosticExample& example, const std::string& text) {
  const Workspace workspace;
  std::filesystem::copy(in_repository("tests/diagnostics/support"), "support",
                        std::filesystem::copy_options::recursive);
  write_text(example.file_name, text);
  const bool is_scenario = example.code >= "G270" && example.code <= "G299";
  return gsgc({is_scenario ? "test" : "check", example.file_name}).err;
}

}  // namespace gsg::testing
