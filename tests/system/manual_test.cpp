#include <gtest/gtest.h>

#include <string>

#include "compiler/check/check.hpp"
#include "tests/read/memory_files.hpp"

namespace gsg::compiler {
namespace {

TEST(Manual, GraphsOnFilesAndSystemsCheckCleanly) {
  const std::string opening = "```yaml\n";
  for (const std::string page : {"files.md", "systems.md"}) {
    const std::string text = read_from_disk(GSG_SOURCE_DIR "/docs/" + page).value();
    ASSERT_NE(text.find(opening), std::string::npos);
    for (auto at = text.find(opening); at != std::string::npos; at = text.find(opening, at)) {
      at += opening.size();
      MemoryFiles files;
      const std::optional<Tree> graph = files.read(text.substr(at, text.find("```", at) - at));
      EXPECT_TRUE(graph && check(*graph, files.sources, {}, files.diagnostics));
      EXPECT_EQ(files.reports(), "") << page;
    }
  }
}

TEST(Manual, OnlyTheHostSendsAFieldNamedLikeAKey) {
  const auto reports = [](const std::string& node) {
    MemoryFiles files;
    const Tree graph = *files.read(
        "system: flow\nevents: {picked: {id: int}}\n"
        "nodes: {begin: {type: OnStart, Output: {type: " +
        node + ", Event: picked, id: a}}}");
    check(graph, files.sources, {}, files.diagnostics);
    return files.reports();
  };
  EXPECT_EQ(reports("WaitEvent"), "");
  EXPECT_NE(reports("SendEvent").find("rename the field"), std::string::npos);
}

}  // namespace
}  // namespace gsg::compiler
