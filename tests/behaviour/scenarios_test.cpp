// Runs every *.test.yaml under tests/ and examples/.

#include <gtest/gtest.h>

#include "tests/behaviour/interruptions.hpp"
#include "tests/harness/workspace.hpp"

namespace gsg::testing {
namespace {

std::vector<std::string> scenario_paths() {
  std::vector<std::string> paths = repository_files("examples", ".test.yaml");
  for (const std::string& path : repository_files("tests", ".test.yaml")) {
    // Those are meant to fail.
    if (!path.starts_with("tests/diagnostics/")) {
      paths.push_back(path);
    }
  }
  return paths;
}

using ScenarioFile = ::testing::TestWithParam<std::string>;

TEST_P(ScenarioFile, PassesHoweverItIsCompiled) {
  for (const char* level : {"-O1", "-O0"}) {
    const Outcome outcome = gsgc({"test", level, in_repository(GetParam()).string()});
    ASSERT_EQ(outcome.status, 0) << level << '\n' << outcome.err;
  }
}

TEST_P(ScenarioFile, IsUnchangedBySnapshotsAndSaves) {
  expect_interruptions_change_nothing(in_repository(GetParam()).string(), "");
}

INSTANTIATE_TEST_SUITE_P(Repository, ScenarioFile, ::testing::ValuesIn(scenario_paths()),
                         [](const auto& test) { return as_test_name(test.param); });

}  // namespace
}  // namespace gsg::testing
