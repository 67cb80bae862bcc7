// Khronos's interactivity test assets, which are found through the CMake option GSG_SUITES.

#include <gmock/gmock.h>

#include <filesystem>

#include "tests/harness/workspace.hpp"

namespace gsg::testing {
namespace {

class GltfSuite : public ::testing::Test {
 protected:
  void SetUp() override {
    if (std::string_view(GSG_SUITES).empty()) {
      GTEST_SKIP() << "GSG_SUITES is not set";
    }
  }

  /// Runs each graph of a folder, directly and after importing it.
  static void run_all(const std::string& folder, const std::string& ticks, const std::string& dt,
                      const ::testing::Matcher<const std::string&>& records) {
    const Workspace workspace;
    std::size_t count = 0;
    for (const auto& file : std::filesystem::recursive_directory_iterator(
             std::filesystem::path(GSG_SUITES) / "gltf" / folder)) {
      const std::string path = file.path().string();
      if (!path.ends_with(".gltf") && !path.ends_with(".glb")) {
        continue;
      }
      ++count;
      const Outcome imported = gsgc({"import", path, "-o", "imported.yaml"});
      ASSERT_EQ(imported.status, 0) << imported.err;
      const Outcome direct = gsgc({"run", path, "--ticks", ticks, "--dt", dt});
      EXPECT_EQ(direct.status, 0) << path;
      EXPECT_TRUE(records.Matches(direct.out)) << path;
      EXPECT_TRUE(gsgc({"run", "imported.yaml", "--ticks", ticks, "--dt", dt}).out == direct.out)
          << path;
    }
    EXPECT_GT(count, 0U);
  }
};

TEST_F(GltfSuite, EveryGraphReportsSuccess) {
  using ::testing::HasSubstr;
  for (const char* folder : {"cases", "2026"}) {
    run_all(folder, "360", "1/60",
            ::testing::AllOf(HasSubstr("event  test/onSuccess"),
                             ::testing::Not(HasSubstr("event  test/onFailed"))));
  }
}

TEST_F(GltfSuite, EverySceneRunsForTenSeconds) {
  // In long ticks, since each of the thousands of host calls in one is printed.
  run_all("scenes", "20", "0.5", ::testing::HasSubstr("   20  state  running"));
}

}  // namespace
}  // namespace gsg::testing
