#include <gmock/gmock.h>

#include "tests/harness/workspace.hpp"

namespace gsg::testing {
namespace {

TEST(Tracing, SaysThatATriggerWithNoStepsSkipsTheRestOfItsList) {
  const Workspace workspace;
  write_text("guard.yaml", R"(system: flow
events: {relief: {}}
nodes:
  begin:
    type: OnStart
    Output: [{type: WaitEvent, id: watch, Event: relief, Timeout: 1}, {type: Log, Message: Bed}]
)");
  write_text("night.yaml", "steps: [advance: 2]");
  const auto result = gsgc({"run", "guard.yaml", "--scenario", "night.yaml", "--trace"});
  EXPECT_THAT(result.out, ::testing::HasSubstr("watch: fires TimedOut, which has no steps, so the "
                                               "rest of the list is skipped"));
  EXPECT_THAT(result.err, ::testing::HasSubstr("warning G038"));
}

}  // namespace
}  // namespace gsg::testing
