#pragma once

#include <string>
#include <vector>

#include "cli/console.hpp"

namespace gsg::cli {

struct TestResult {
  std::string path;
  double seconds = 0;
  /// The test passed if none is an error.
  DiagnosticList diagnostics;
};

/// The results in the XML that CI servers read.
std::string to_junit(const std::vector<TestResult>& results);

}  // namespace gsg::cli
