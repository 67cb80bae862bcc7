// Each folder has a shipped graph, an edited one, and a scenario that carries an instance across.
// A scenario that may be refused is named `scenario.yaml`, so that only this test runs it.

#include <gmock/gmock.h>

#include <regex>

#include "tests/harness/workspace.hpp"

namespace gsg::testing {
namespace {

using ::testing::ContainsRegex;

class PatchFolder : public ::testing::TestWithParam<std::string> {
 protected:
  static std::string file(const char* name) {
    return (in_repository(GetParam()).parent_path() / name).string();
  }
};

TEST_P(PatchFolder, GivesTheRightResultOrSaysWhatToWrite) {
  const bool must_load = GetParam().find("/loads/") != std::string::npos;
  const Outcome played = gsgc({"test", file(must_load ? "patch.test.yaml" : "scenario.yaml")});
  const Outcome checked = gsgc({"compat", file("old.yaml"), file("new.yaml")});
  if (must_load) {
    EXPECT_EQ(played.status, 0) << played.err;
    EXPECT_EQ(checked.status, 0) << checked.out << checked.err;
  } else if (played.status != 0) {
    EXPECT_THAT(played.err, ContainsRegex("can't go on in .* write `(was|removed): "));
    EXPECT_EQ(checked.status, 1);
  }
}

INSTANTIATE_TEST_SUITE_P(Patches, PatchFolder,
                         ::testing::ValuesIn(repository_files("tests/patches", "/old.yaml")),
                         [](const auto& test) { return as_test_name(test.param); });

TEST(Tavern, KeepsEverySaveWhenAnyOneLineIsReworded) {
  const std::string shipped = in_repository("examples/tavern/tavern.yaml").string();
  const std::string text = read_text(shipped);
  const Workspace workspace;
  ASSERT_EQ(gsgc({"compile", shipped, "-o", "shipped.gsgb"}).status, 0);
  const std::regex line_start(R"((Text|Prompt): "?)");
  int reworded = 0;
  for (std::sregex_iterator line(text.begin(), text.end(), line_start), end; line != end; ++line) {
    write_text("edited.yaml", std::string(text).insert(line->position() + line->length(), "Oh. "));
    const Outcome checked = gsgc({"compat", "shipped.gsgb", "edited.yaml"});
    EXPECT_EQ(checked.out, "Every save made with shipped.gsgb loads in edited.yaml.\n")
        << checked.err << line->suffix().str().substr(0, 60);
    ++reworded;
  }
  EXPECT_GT(reworded, 80);
}

}  // namespace
}  // namespace gsg::testing
