// Test plans: our own, and those of Yarn Spinner, which are found through the CMake option
// GSG_SUITES.

#include <gtest/gtest.h>

#include <filesystem>
#include <map>
#include <string>
#include <string_view>

#include "gsg/compiler.hpp"
#include "tests/harness/workspace.hpp"
#include "tests/import/yarn_plan.hpp"

namespace gsg::testing {
namespace {

/// A node with enough lines and commands that all those of its story share their marks and code.
std::string long_node() {
  std::string node = "\ntitle: Padding\n---\n";
  for (int line = 0; line < 64; ++line) {
    node += "Pad: Line " + std::to_string(line) + "\n<<pad>>\n";
  }
  return node + "===\n";
}

/// Plays each plan in the folder, and gives their number.
int play_plans_in(const std::filesystem::path& folder) {
  const Workspace workspace;
  write_text("game.yaml", yarn_suite_system);
  int count = 0;
  for (const auto& file : std::filesystem::directory_iterator(folder)) {
    if (file.path().extension() != ".testplan") {
      continue;
    }
    ++count;
    const std::string plan = read_text(file.path());
    const std::string script = std::filesystem::path(file).replace_extension(".yarn").string();
    EXPECT_EQ(play_yarn_plan(plan, {script}, "game.yaml"), "") << script;
    write_text("padded.yarn", read_text(script) + long_node());
    EXPECT_EQ(play_yarn_plan(plan, {"padded.yarn", "padded.yarn", script}, "game.yaml"), "")
        << script;
    EXPECT_EQ(gsgc({"import", script, "--system", "game.yaml", "-o", "imported.yaml"}).status, 0);
    EXPECT_EQ(play_yarn_plan(plan, {"imported.yaml"}, ""), "") << script;
  }
  return count;
}

TEST(Yarn, OurOwnPlansPassDirectlyAndAfterImport) {
  EXPECT_GT(play_plans_in(in_repository("tests/import/yarn")), 0);
}

TEST(YarnSuite, EveryPlanPassesDirectlyAndAfterImport) {
  if (std::string_view(GSG_SUITES).empty()) {
    GTEST_SKIP() << "GSG_SUITES is not set";
  }
  EXPECT_GE(play_plans_in(std::filesystem::path(GSG_SUITES) / "yarn/plans"), 22);
}

TEST(YarnSuite, EveryBadScriptIsRefusedAtItsMistake) {
  if (std::string_view(GSG_SUITES).empty()) {
    GTEST_SKIP() << "GSG_SUITES is not set";
  }
  const std::map<std::string, std::uint32_t> lines{
      {"Commands-NewlinesNotPermittedInCommands", 3},
      {"Declarations-MustHaveValues", 4},
      {"Enums-FunctionsAcceptingStringCannotAcceptNumberEnums", 19},
      {"Enums-MemberReferenceWithoutTypesMustBeResolvable", 10},
      {"Enums-MustHaveUniqueCases", 6},
      {"Enums-MustHaveUniqueRawValues", 5},
      {"Enums-RawValuesCannotBeEnums", 8},
      {"Enums-RawValuesMustAllBeOfSameType", 5},
      {"IncorrectIndentation-IndentedLinesFollowingOptionsMustHaveContent", 4},
      {"Inference-FunctionsAndVarsCannotBeSolelyImplicit", 4},
      {"Inference-FunctionsMustHaveSameNumberOfParams", 7},
      {"Inference-MemberReferencesMustBeUnambiguous", 15},
      {"Nodes-MustHaveNodeBody", 1},
      {"Nodes-MustHaveUniqueNameAcrossNodesAndGroups", 1},
      {"Nodes-MustHaveUniqueSubtitles", 8},
      {"Nodes-NodeGroupsMustAllHaveWhenClauses", 6},
      {"Operators-AdditionsRequireNumbersOrStrings", 3},
      {"OptionConditions-MustHaveExpressions", 4},
      {"ShadowLines-MustBeIdenticalToSourceLines", 6},
      {"ShadowLines-MustHaveValidSourceLine", 4},
      {"SmartVariables-MustNotContainLoops", 6},
      {"Variables-CannotBeAssignedConflictingTypes", 6}};
  const Workspace workspace;
  write_text("game.yaml", yarn_suite_system);
  for (const auto& [name, line] : lines) {
    const std::string script = std::string(GSG_SUITES) + "/yarn/must-fail/" + name + ".yarn";
    const compiler::Compilation checked = compiler::check_file(script, {.system = "game.yaml"});
    ASSERT_FALSE(checked.succeeded) << name;
    EXPECT_EQ(checked.diagnostics.front().position.line, line) << name;
  }
}

}  // namespace
}  // namespace gsg::testing
