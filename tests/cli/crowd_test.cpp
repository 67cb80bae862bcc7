#include <gmock/gmock.h>

#include "tests/harness/workspace.hpp"

namespace gsg::testing {
namespace {

using ::testing::HasSubstr;

constexpr std::string_view crowd_race = R"(
system: state_machine
variables: {lane: 0, distance: 0.0, luck: 0.0, home: false, name: ""}
states:
  Running:
    tick: [distance += lane * dt, luck += random()]
    transitions: [{to: Home, when: distance >= 4}]
  Home: {enter: [home = true, name = 'home']}
)";

constexpr std::string_view crowd_errand = R"(
system:
  id: errand
  extends: flow
  nodes:
    Price: {kind: query, outputs: {Result: int}}
    Walk: {kind: latent}
variables: {number: 0, spent: 0, arrived: false}
events: {go: {}}
nodes:
  each: {type: OnUpdate, Output: spent += Price()}
  sent:
    type: OnEvent
    Event: go
    Retrigger: ignore
    Output: {type: If, Condition: number < 1500, IfTrue: [{type: Walk}, arrived = true]}
)";

class Crowd : public ::testing::Test {
 protected:
  static Outcome run(std::string_view graph, std::vector<std::string> options,
                     const std::optional<std::string>& typed = std::nullopt) {
    write_text("graph.yaml", graph);
    options.insert(options.begin(), {"run", "graph.yaml", "--json"});
    return gsgc(options, typed);
  }

  static Outcome run_errand(std::string_view scenario, const std::string& instances) {
    write_text("steps.yaml", scenario);
    return run(crowd_errand,
               {"--scenario", "steps.yaml", "--instances", instances, "--index", "number"});
  }

 private:
  Workspace workspace_;
};

TEST_F(Crowd, SummarisesVariablesAndStates) {
  const Outcome outcome =
      run(crowd_race, {"--instances", "4", "--index", "lane", "--dt", "1", "--ticks", "3"});
  EXPECT_EQ(outcome.status, 0);
  EXPECT_EQ(outcome.err, "");
  EXPECT_THAT(outcome.out, ::testing::StartsWith(R"({"kind":"summary","instances":4,"faulted":0)"));
  EXPECT_THAT(outcome.out, HasSubstr(R"("distance":{"min":0.0,"mean":3.25,"max":6.0})"));
  EXPECT_THAT(outcome.out, HasSubstr(R"("home":{"min":0,"mean":0.5,"max":1}})"));
  EXPECT_THAT(outcome.out, HasSubstr(R"("states":{"Main/Running":2,"Main/Home":2})"));
}

TEST_F(Crowd, IsTheSameOnAnyNumberOfThreads) {
  const auto on_threads = [](const std::string& count) {
    return run(crowd_race, {"--instances", "2100", "--index", "lane", "--ticks", "2", "-j", count});
  };
  EXPECT_THAT(on_threads("1").out, HasSubstr(R"("lane":{"min":0,"mean":1049.5,"max":2099})"));
  EXPECT_EQ(on_threads("1").out, on_threads("3").out);
}

TEST_F(Crowd, GivesEachInstanceTheNextSeed) {
  const std::string both = run(crowd_race, {"--instances", "2", "--seed", "7", "--ticks", "1"}).out;
  for (const std::string seed : {"7", "8"}) {
    const std::string alone = run(crowd_race, {"--seed", seed, "--ticks", "1"}).out;
    const std::size_t start = alone.find(':', alone.find("luck"));
    EXPECT_THAT(both, HasSubstr(alone.substr(start, alone.find(',', start) - start)));
  }
}

TEST_F(Crowd, PlaysAScenarioWithItsStubs) {
  const Outcome outcome = run_errand(R"(
variables: {spent: 100}
stubs: {Price: {Result: 2}, Prise: {}}
steps: [{tick: 3}, {stubs: {Price: {Result: 10}}}, {send: go}, {tick: 1}, resume, show]
)",
                                     "5");
  EXPECT_EQ(outcome.status, 0);
  EXPECT_THAT(outcome.out, HasSubstr(R"("spent":{"min":116,"mean":116.0,"max":116})"));
  EXPECT_THAT(outcome.out, HasSubstr(R"("arrived":{"min":1,)"));
  EXPECT_THAT(outcome.err, HasSubstr("passes over"));
  EXPECT_THAT(outcome.err, HasSubstr("did you mean 'Price'?"));
}

TEST_F(Crowd, NamesTheInstanceThatCannotTakeAStep) {
  const Outcome outcome = run_errand("steps: [{send: go}, {tick: 2}, resume]", "1600");
  EXPECT_EQ(outcome.status, 1);
  EXPECT_EQ(outcome.out, "");
  EXPECT_THAT(outcome.err, HasSubstr("no host node is waiting at tick 2"));
  EXPECT_THAT(outcome.err, HasSubstr("instance 1500 "));
}

TEST_F(Crowd, CountsFaultsAndNamesTheFirst) {
  const Outcome outcome = run(R"(
system: flow
variables: {number: 0, result: 0}
nodes: {split: {type: OnUpdate, Output: result = 6 // (number - 1030)}}
)",
                              {"--instances", "1040", "--index", "number", "--ticks", "2"});
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.out, HasSubstr(R"("faulted":1,)"));
  EXPECT_THAT(outcome.err, HasSubstr("instance 1030, with seed 1030"));
}

TEST_F(Crowd, ShowsProgressOnATerminal) {
  EXPECT_THAT(run(crowd_race, {"--instances", "3", "--ticks", "2"}, "").err, HasSubstr("]  50%"));
}

TEST_F(Crowd, RefusesWhatItCannotDo) {
  EXPECT_THAT(run(crowd_race, {"--instances", "2", "--index", "lame"}).err,
              HasSubstr("did you mean 'lane'?"));
  EXPECT_THAT(run(crowd_race, {"--instances", "2", "--index", "luck"}).err,
              HasSubstr("needs an int variable"));
  EXPECT_THAT(run_errand("steps: [{save: slot}]", "2").err, HasSubstr("a crowd can't save"));
  EXPECT_EQ(run(crowd_race, {"--instances", "0"}).status, 2);
  EXPECT_EQ(run(crowd_race, {"--instances", "100000001"}).status, 2);
  EXPECT_EQ(run(crowd_race, {"--index", "lane"}).status, 2);
}

}  // namespace
}  // namespace gsg::testing
