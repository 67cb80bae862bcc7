// Runs the examples in README.md and docs/, by the convention in docs/contributing.md.

#include <gtest/gtest.h>

#include <algorithm>
#include <iomanip>
#include <span>
#include <sstream>

#include "cli/command_line.hpp"
#include "cli/simulator/scenario/scenario.hpp"
#include "tests/harness/workspace.hpp"

namespace gsg::testing {
namespace {

using Lines = std::vector<std::string>;

struct CodeBlock {
  std::string language;
  /// Empty unless the block is a file.
  std::string file_name;
  std::size_t line = 0;
  Lines lines;

  std::string text() const {
    std::string joined;
    for (const std::string& each : lines) {
      joined += each + '\n';
    }
    return joined;
  }
};

/// The name in a first line such as "# door.yaml" or "# door.yaml, with a mistake".
std::string name_in_comment(const std::string& line) {
  if (!line.starts_with("# ")) {
    return "";
  }
  const std::string name = line.substr(2, line.find_first_of(" ,:", 2) - 2);
  return name.ends_with(".yaml") ? name : "";
}

std::vector<CodeBlock> code_blocks(const Lines& page) {
  std::vector<CodeBlock> blocks;
  for (std::size_t index = 0; index < page.size(); ++index) {
    const std::string fence = page[index].substr(0, page[index].find_first_not_of('`'));
    if (fence.size() < 3) {
      continue;
    }
    CodeBlock& block = blocks.emplace_back(CodeBlock{.line = index + 1});
    std::istringstream(page[index].substr(fence.size())) >> block.language >> block.file_name;
    while (++index < page.size() && page[index] != fence) {
      block.lines.push_back(page[index]);
    }
    if (block.language == "yaml" && block.file_name.empty() && !block.lines.empty()) {
      block.file_name = name_in_comment(block.lines.front());
    }
  }
  return blocks;
}

void check_file_block(const CodeBlock& block) {
  const bool is_scenario = cli::is_scenario_path(block.file_name);
  const bool is_graph_or_system = std::ranges::any_of(block.lines, [](const std::string& line) {
    return line.starts_with("system:") || line.starts_with("extends:") ||
           line.starts_with("topology:");
  });
  if (!is_scenario && !is_graph_or_system) {
    return;
  }
  const Outcome outcome = gsgc({is_scenario ? "test" : "check", block.file_name});
  if (block.lines.front().find("mistake") != std::string::npos) {
    EXPECT_NE(outcome.err, "") << block.file_name << " is said to have a mistake";
  } else {
    EXPECT_EQ(outcome.err, "");
  }
}

/// Splits as a shell would, for double quotes and a trailing comment.
Lines words_of(const std::string& command) {
  Lines words;
  std::istringstream stream(command);
  for (std::string word; stream >> std::quoted(word) && word != "#";) {
    words.push_back(word);
  }
  return words;
}

/// A line of "..." stands for any number of lines.
bool shows(std::span<const std::string> shown, std::span<const std::string> printed) {
  if (shown.empty()) {
    return printed.empty();
  }
  if (shown.front() == "...") {
    return shows(shown.subspan(1), printed) ||
           (!printed.empty() && shows(shown, printed.subspan(1)));
  }
  return !printed.empty() && shown.front() == printed.front() &&
         shows(shown.subspan(1), printed.subspan(1));
}

void check_command(const std::string& command, const Lines& shown) {
  Lines words = words_of(command);
  if (words.empty() || (words.front() != "gsgc" && !words.front().ends_with("/gsgc"))) {
    return;
  }
  words.erase(words.begin());
  std::string redirection;
  if (words.size() > 2 && words[words.size() - 2] == ">") {
    redirection = words.back();
    words.resize(words.size() - 2);
  }
  std::istringstream keyboard;
  std::ostringstream screen;
  std::ostringstream redirected;
  const cli::ExitStatus status = cli::run_command_line(
      words, {.in = keyboard, .out = redirection.empty() ? screen : redirected, .err = screen});
  if (!redirection.empty()) {
    write_text(redirection, redirected.str());
  }
  EXPECT_TRUE(shows(shown, lines_of(screen.str()))) << '$' << command << '\n' << screen.str();
  if (shown.empty() || shown == Lines{"..."}) {
    EXPECT_EQ(status, cli::ExitStatus::Success) << '$' << command << '\n' << screen.str();
  }
}

void check_console_block(const CodeBlock& block) {
  const auto is_command = [](const std::string& line) { return line.starts_with("$ "); };
  const auto end = block.lines.end();
  for (auto command = std::ranges::find_if(block.lines, is_command); command != end;) {
    const auto next = std::find_if(command + 1, end, is_command);
    check_command(command->substr(1), {command + 1, next});
    command = next;
  }
}

std::vector<std::string> manual_pages() {
  std::vector<std::string> pages = repository_files("docs", ".md");
  pages.emplace_back("README.md");
  return pages;
}

using Page = ::testing::TestWithParam<std::string>;

TEST_P(Page, HasExamplesThatWork) {
  const std::vector<CodeBlock> blocks = code_blocks(lines_of(read_text(in_repository(GetParam()))));
  const Workspace workspace;
  std::filesystem::copy(in_repository("examples"), "examples",
                        std::filesystem::copy_options::recursive);
  // A file may refer to one that the page shows further down.
  for (const CodeBlock& block : blocks) {
    if (!block.file_name.empty() && !std::filesystem::exists(block.file_name)) {
      write_text(block.file_name, block.text());
    }
  }
  for (const CodeBlock& block : blocks) {
    SCOPED_TRACE(GetParam() + ':' + std::to_string(block.line));
    if (!block.file_name.empty()) {
      write_text(block.file_name, block.text());
      check_file_block(block);
    } else if (block.language == "console") {
      check_console_block(block);
    }
  }
}

INSTANTIATE_TEST_SUITE_P(Manual, Page, ::testing::ValuesIn(manual_pages()),
                         [](const auto& test) { return as_test_name(test.param); });

}  // namespace
}  // namespace gsg::testing
