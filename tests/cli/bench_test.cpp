#include <gmock/gmock.h>

#include "tests/harness/workspace.hpp"

namespace gsg::testing {
namespace {

using ::testing::HasSubstr;

constexpr std::string_view benched_loop = R"(system: flow
variables: {passes: 10, sum: 0, divisor: 1}
nodes:
  each: {type: OnUpdate, Output: [spin, split]}
  spin: {type: For, To: passes, Body: sum = sum * 3 + spin.Index}
  split: {type: Do, Output: sum = sum // divisor}
)";

class Benching : public ::testing::Test {
 protected:
  static Outcome bench(std::vector<std::string> options) {
    write_text("graph.yaml", benched_loop);
    options.insert(options.begin(), {"bench", "graph.yaml", "--ticks", "4"});
    return gsgc(options);
  }

  /// The first field of that name.
  static double field(const Outcome& outcome, const std::string& name) {
    const std::string key = '"' + name + "\":";
    return std::stod(outcome.out.substr(outcome.out.find(key) + key.size()));
  }

 private:
  Workspace workspace_;
};

TEST_F(Benching, CountsEachPassAndFindsTheHottestNode) {
  const Outcome few = bench({"--json"});
  const Outcome many = bench({"--json", "--set", "passes=110"});
  const double more = field(many, "instructions_per_tick") - field(few, "instructions_per_tick");
  EXPECT_GE(more, 200);
  EXPECT_EQ(static_cast<int>(more) % 100, 0);
  EXPECT_EQ(field(many, "instructions") - field(few, "instructions"), 4 * more);
  EXPECT_EQ(field(few, "worst_tick_instructions"), field(few, "instructions_per_tick"));
  EXPECT_THAT(many.out, HasSubstr(R"("hottest":[{"node":"spin","file":"graph.yaml","line":5,)"));
}

TEST_F(Benching, FailsOnlyIfTheCostGrew) {
  write_text("cost.json", bench({"--json"}).out);
  EXPECT_EQ(bench({"--baseline", "cost.json"}).status, 0);
  EXPECT_EQ(bench({"--baseline", "cost.json", "--set", "passes=9"}).status, 0);
  const Outcome slower = bench({"--baseline", "cost.json", "--set", "passes=11"});
  EXPECT_EQ(slower.status, 1);
  EXPECT_THAT(slower.err, HasSubstr("instructions grew from"));

  write_text("small.json", R"({"ticks": 4, "instructions": 100000, "instance_bytes": 8})");
  const Outcome larger = bench({"--baseline", "small.json"});
  EXPECT_EQ(larger.status, 1);
  EXPECT_THAT(larger.err, HasSubstr("bytes per instance grew from 8"));
}

TEST_F(Benching, RefusesABaselineThatCannotBeCompared) {
  write_text("cost.json", R"({"ticks": 5, "instructions": 100000, "instance_bytes": 800})");
  write_text("empty.json", "{}");
  for (const std::string baseline : {"cost.json", "empty.json", "missing.json"}) {
    const Outcome outcome = bench({"--baseline", baseline});
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.err, HasSubstr("baseline"));
  }
}

TEST_F(Benching, GivesAFaultItsNodeAndNoCost) {
  const Outcome outcome = bench({"--set", "divisor=0"});
  EXPECT_EQ(outcome.status, 1);
  EXPECT_EQ(outcome.out, "");
  EXPECT_THAT(outcome.err, HasSubstr("in node 'split' (graph.yaml:6)"));
}

TEST_F(Benching, CountingChangesNothingThatAScenarioExpects) {
  const std::string quest = in_repository("examples/quest").string();
  const Outcome outcome =
      gsgc({"bench", quest + "/quest.yaml", "--scenario", quest + "/completed.test.yaml"});
  EXPECT_EQ(outcome.status, 0);
  EXPECT_EQ(outcome.err, "");
}

}  // namespace
}  // namespace gsg::testing
