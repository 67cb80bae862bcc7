// Runs gsgc in a shell, for what a test can't do to its own process.

#include <gmock/gmock.h>

#include <cstdlib>
#include <string>

#include "tests/harness/workspace.hpp"

#ifdef __linux__

namespace gsg::testing {
namespace {

/// What a script prints on both of its streams. It has `gsgc` as a command.
std::string printed_by_shell(const std::string& script) {
  write_text("script.sh", "gsgc() { '" GSG_GSGC "' \"$@\"; }\n" + script);
  // NOLINTNEXTLINE(bugprone-command-processor,cert-env33-c,concurrency-mt-unsafe)
  EXPECT_EQ(std::system("sh script.sh > printed.txt 2>&1"), 0);
  return read_text("printed.txt");
}

TEST(Process, EndsWhenItsOutputIsClosed) {
  const Workspace workspace;
  write_text("talk.yaml",
             "system: flow\nnodes: {a: {type: OnUpdate, Output: {type: Log, Message: Hi}}}\n");
  EXPECT_EQ(printed_by_shell("trap '' PIPE\n"
                             "{ gsgc run talk.yaml --ticks 99999999999; echo $? >&2; } | true"),
            "gsgc: can't write to standard output\n1\n");
}

TEST(Process, SaysThatMemoryRanOut) {
  const Workspace workspace;
  const std::string limit = "ulimit -v 150000\n";
  if (printed_by_shell(limit + "gsgc --version > /dev/null 2>&1; echo $?") != "0\n") {
    GTEST_SKIP() << "a sanitizer can't start under a limit on memory";
  }
  std::string zeros = "[0";
  for (int count = 0; count < 4'000'000; ++count) {
    zeros += ",0";
  }
  write_text("a.json", zeros + "]");
  write_text("b.json", zeros + "]");
  for (const std::string command : {"check a.json", "compile a.json b.json -j 2"}) {
    EXPECT_EQ(printed_by_shell(limit + "gsgc " + command + "; echo $?"),
              "gsgc: out of memory\n1\n");
  }
}

}  // namespace
}  // namespace gsg::testing

#endif
