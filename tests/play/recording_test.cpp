// The run that `gsgc view` writes into its page.

#include "cli/edit/play/recording.hpp"

#include <gmock/gmock.h>

#include "tests/play/played.hpp"

namespace gsg::testing {
namespace {

Json recording_of(const std::string& steps, cli::DiagnosticList& diagnostics) {
  write_text("clock.yaml", R"(system: flow
variables: {hour: 0, name: Tom}
nodes:
  begin: {type: OnStart, Output: [wait: 1, hour = 1, wait: 1, hour = 1 // (hour - 1)]}
)");
  write_text("clock.test.yaml", "steps: " + steps);
  const cli::ScenarioOptions options{.file = "clock.yaml", .scenario = "clock.test.yaml"};
  return Json::parse(cli::edit::play::record(options, diagnostics).value_or("null"));
}

TEST(Recording, HasAMomentWhereSomethingHappensAndOnlyWhatChangedInIt) {
  const Workspace workspace;
  cli::DiagnosticList diagnostics;
  const Json recording = recording_of("[tick: 70, show]", diagnostics);
  std::vector<int> ticks;
  for (const Json& moment : recording.at("moments")) {
    ticks.push_back(moment["tick"]);
  }
  EXPECT_THAT(ticks, ::testing::ElementsAre(0, 59, 60, 70));
  EXPECT_EQ(recording["frames"][0]["values"].size(), 2);
  EXPECT_EQ(recording["frames"][1], Json::object());
  EXPECT_EQ(recording["frames"][2]["values"], Json({{"own hour", "1"}}));
  EXPECT_EQ(recording["frames"][2]["waiting"][0]["path"].back(), 2);
}

TEST(Recording, GoesOnPastAFailedExpectationAndAFault) {
  const Workspace workspace;
  cli::DiagnosticList diagnostics;
  const Json recording = recording_of(
      "[expect: {variables: {hour: 5}}, advance: 1, advance: 1, recover]", diagnostics);
  EXPECT_THAT(diagnostics.back().message, ::testing::HasSubstr("expected hour to be 5"));
  EXPECT_EQ(recording["frames"][2]["fault"]["place"]["path"].back(), 3);
  EXPECT_EQ(recording["moments"][3]["label"], "recover");
}

}  // namespace
}  // namespace gsg::testing
