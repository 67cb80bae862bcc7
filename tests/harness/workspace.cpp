#include "tests/harness/workspace.hpp"

#include <algorithm>
#include <cctype>
#include <fstream>
#include <random>
#include <sstream>
#include <stdexcept>

#include "cli/command_line.hpp"
#include "gsg/sources.hpp"
#include "tests/harness/natively.hpp"

namespace gsg::testing {

namespace fs = std::filesystem;

Outcome gsgc(const std::vector<std::string>& arguments, const std::optional<std::string>& typed) {
  std::istringstream in(typed.value_or(""));
  std::ostringstream out;
  std::ostringstream err;
  std::vector<std::string> words = arguments;
  if (natively::is_asked_for() && !words.empty() && (words[0] == "run" || words[0] == "test")) {
    words.emplace_back("--native");
  }
  const cli::ExitStatus status = cli::run_command_line(
      words, {.in = in, .out = out, .err = err, .interactive = typed.has_value()});
  return {static_cast<int>(status), out.str(), err.str()};
}

Workspace::Workspace()
    : previous_(fs::current_path()),
      folder_(fs::temp_directory_path() / ("gsg-test-" + std::to_string(std::random_device()()))) {
  fs::create_directory(folder_);
  fs::current_path(folder_);
}

Workspace::~Workspace() {
  std::error_code ignored;
  fs::current_path(previous_, ignored);
  fs::remove_all(folder_, ignored);
}

void write_text(const fs::path& path, std::string_view text) {
  fs::create_directories(fs::absolute(path).parent_path());
  std::ofstream(path, std::ios::binary) << text;
}

std::string read_text(const fs::path& path) {
  const std::optional<std::string> text = compiler::read_from_disk(path.string());
  if (!text) {
    throw std::runtime_error("can't read " + path.string());
  }
  return *text;
}

std::vector<std::string> lines_of(const std::string& text) {
  std::vector<std::string> lines;
  std::istringstream stream(text);
  for (std::string line; std::getline(stream, line);) {
    lines.push_back(line);
  }
  return lines;
}

fs::path in_repository(const fs::path& relative) {
  return GSG_SOURCE_DIR / relative;
}

std::vector<std::string> repository_files(const std::string& folder, std::string_view ending) {
  std::vector<std::string> paths;
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(in_repository(folder))) {
    if (entry.is_regular_file() && entry.path().string().ends_with(ending)) {
      paths.push_back(entry.path().lexically_relative(GSG_SOURCE_DIR).generic_string());
    }
  }
  std::ranges::sort(paths);
  return paths;
}

std::string as_test_name(std::string path) {
  std::ranges::replace_if(
      path, [](unsigned char letter) { return std::isalnum(letter) == 0; }, '_');
  return path;
}

}  // namespace gsg::testing
