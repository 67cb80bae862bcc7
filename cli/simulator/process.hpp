#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace gsg::cli {

struct ProcessResult {
  /// Why it could not be started; empty if it was.
  std::string refusal;
  bool succeeded = false;
  std::string output;
  std::string errors;
};

/// Runs a program that is on the PATH, with no shell, and waits for it. It is refused on Windows.
ProcessResult run_process(std::vector<std::string> command, std::string_view input);

}  // namespace gsg::cli
