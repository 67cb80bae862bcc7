#include <gtest/gtest.h>

#include <string>

#include "compiler/analysis/check/check.hpp"
#include "tests/read/memory_files.hpp"

namespace gsg::compiler {
namespace {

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
