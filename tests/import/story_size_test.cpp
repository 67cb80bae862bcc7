// Long stories: their size, and that lines which share their code are still told apart.

#include <gmock/gmock.h>

#include <cstddef>
#include <string>

#include "gsg/compiler.hpp"
#include "tests/harness/workspace.hpp"

namespace gsg::testing {
namespace {

/// Each has 58 bytes.
std::string numbered_line(int number) {
  return "The keeper lit lantern " + std::to_string(100000 + number) +
         " and walked down to the quay.";
}

std::string node_of_lines(const std::string& title, int first, int count,
                          const std::string& end = "") {
  std::string node = "title: " + title + "\n---\n";
  for (int line = first; line < first + count; ++line) {
    node += (line % 2 == 0 ? "Mae: " : "Bea: ") + numbered_line(line) + "\n";
  }
  return node + end + "===\n";
}

std::size_t compiled_size(const std::string& script) {
  const auto reader = [&](const std::string&) { return script; };
  const compiler::Compilation compiled = compiler::compile_file("a.yarn", {.reader = reader});
  EXPECT_TRUE(compiled.succeeded);
  return compiled.bytecode.size();
}

TEST(StorySize, PlainLinesTakeAtMostThreeTimesTheirText) {
  std::string script;
  for (int node = 0; node < 20; ++node) {
    script += node_of_lines("Node" + std::to_string(node), node * 100, 100);
  }
  EXPECT_LE(compiled_size(script), 3 * 2000 * numbered_line(0).size());
}

TEST(StorySize, AShopThatManyConversationsUseIsCompiledOnce) {
  std::string script = node_of_lines("Shop", 0, 100);
  for (int node = 0; node < 500; ++node) {
    script +=
        node_of_lines("Talk" + std::to_string(node), 100 + node, 1, "<<detour Shop>>\nBye.\n");
  }
  EXPECT_LT(compiled_size(script), 1'000'000);
}

TEST(StorySize, LinesThatShareTheirCodeKeepTheirNamesThroughAPatch) {
  const Workspace workspace;
  const std::string padding = node_of_lines("Padding", 0, 70);
  write_text("old.yarn", "title: Start\n---\nOne.\nTwo. #line:two\nThree.\nFour.\n===\n" + padding);
  write_text("new.yarn",
             "title: Start\n---\nNone.\nOne.\nTwo! #line:two\n<<set $n = 3>>\nThree.\n"
             "Only {$n}.\nFour.\n===\n" +
                 padding);
  write_text("cut.yarn", "title: Start\n---\nOne.\nThree.\nFour.\n===\n" + padding);
  write_text("a.test.yaml", R"(graph: old.yarn
steps:
  - start: Start
  - resume
  - expect: {waiting: [two], calls: ["begin.Output[0]", {node: two, inputs: {Key: Start.two.Text}}]}
  - resume: two
  - reload: new.yarn
  - expect: {waiting: ["begin.Output[4]"], calls: {inputs: {Text: Three.}}}
  - resume
  - stubs: {Text: {trigger: Done}}
  - resume
  - expect: {calls: [{inputs: {Text: Only 0.}}, {inputs: {Text: Four.}}], status: finished}
)");
  const Outcome tested = gsgc({"test", "a.test.yaml", "--coverage"});
  EXPECT_EQ(tested.status, 0) << tested.out << tested.err;
  EXPECT_EQ(gsgc({"test", "a.test.yaml"}).status, 0);
  EXPECT_EQ(gsgc({"compat", "old.yarn", "new.yarn"}).status, 0);
  EXPECT_THAT(gsgc({"compat", "old.yarn", "cut.yarn"}).out,
              ::testing::HasSubstr("refused  Start:two: is no longer in the graph"));
}

}  // namespace
}  // namespace gsg::testing
