// One clock, shared variables, and instances that cost nothing while they wait.

#include <gmock/gmock.h>

#include <limits>

#include "tests/world/camp.hpp"

namespace gsg::world_tests {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;
using vm_tests::string_value;
using vm_tests::value_of;

/// Ticks until those that can sleep have been found out, and gives how many are left.
std::uint32_t count_awake(const Stage& stage) {
  for (int tick = 0; tick < 20; ++tick) {
    EXPECT_EQ(stage.tick(0.001), GSG_OK);
  }
  return stage.info().ticked;
}

Files with_graph(const std::string& graph) {
  Files files = camp();
  files["graph.yaml"] = graph;
  return files;
}

Files waiting_until(const std::string& condition) {
  return with_graph(
      "system: camp.system.yaml\nnodes: {begin: {type: OnStart, Output: [{type: WaitUntil, "
      "Condition: \"" +
      condition + "\"}, {log: woken}]}}");
}

TEST(WorldSleep, LastsUntilTheSharedVariableThatIsWaitedForChanges) {
  Stage stage(waiting_until("alarm * 2 > 1 and news != ''"));
  stage.start("graph");
  EXPECT_EQ(count_awake(stage), 0);
  EXPECT_EQ(gsg_world_next_deadline(stage.world), std::numeric_limits<double>::infinity());

  EXPECT_EQ(stage.set_shared("kills", value_of(GSG_INT, 3)), GSG_OK);
  EXPECT_EQ(stage.set_shared("alarm", value_of(GSG_FLOAT, 0.0F)), GSG_OK);
  EXPECT_EQ(stage.tick(1), GSG_OK);
  EXPECT_EQ(stage.info().ticked, 0);

  EXPECT_EQ(stage.set_shared("alarm", value_of(GSG_FLOAT, 0.75F)), GSG_OK);
  EXPECT_EQ(count_awake(stage), 0);
  EXPECT_THAT(stage.heard(), IsEmpty());
  EXPECT_EQ(stage.set_shared("news", string_value("war")), GSG_OK);
  EXPECT_EQ(stage.tick(1), GSG_OK);
  EXPECT_THAT(stage.heard(), ElementsAre("1 woken"));
}

TEST(WorldSleep, IsNotForOneThatWatchesTheTime) {
  Stage stage(waiting_until("time > 5"));
  stage.start("graph");
  EXPECT_EQ(count_awake(stage), 1);
}

TEST(WorldSleep, EndsWhenTheGameSetsAVariable) {
  Stage stage(waiting_until("hp < 5"));
  const gsg_id id = stage.start("graph");
  EXPECT_EQ(count_awake(stage), 0);
  EXPECT_EQ(gsg_world_set(stage.world, id, 0, value_of(GSG_INT, 1)), GSG_OK);
  EXPECT_EQ(stage.tick(1), GSG_OK);
  EXPECT_THAT(stage.heard(), ElementsAre("1 woken"));
}

TEST(WorldSleep, EndsInThisTickForTheYoungerAndInTheNextForTheOlder) {
  Files files = waiting_until("kills > 0");
  files["killer.yaml"] =
      "system: camp.system.yaml\nnodes: {begin: {type: OnStart, Output: [{wait: 1}, kills = 1]}}";
  Stage stage(files);
  for (const char* program : {"graph", "killer", "graph"}) {
    stage.start(program);
  }
  EXPECT_EQ(count_awake(stage), 0);
  EXPECT_EQ(stage.tick(1), GSG_OK);
  EXPECT_THAT(stage.heard(), ElementsAre("3 woken"));
  EXPECT_EQ(stage.tick(1), GSG_OK);
  EXPECT_THAT(stage.heard(), ElementsAre("1 woken"));
}

TEST(WorldSleep, IsForStateMachinesAndDataflowGraphsToo) {
  Stage stage(Files{{"machine.yaml", R"(
system: {extends: state_machine, shared: {alarm: 0.0}}
states:
  calm: {transitions: [{to: alert, when: alarm > 0.5}]}
  alert: {enter: {log: alert}}
)"},
                    {"meter.yaml", R"(
system: {extends: dataflow, shared: {alarm: 0.0}}
outputs: {percent: int(alarm * 100)}
)"}});
  stage.start("machine");
  const gsg_id meter = stage.start("meter");
  EXPECT_EQ(count_awake(stage), 0);
  EXPECT_EQ(stage.set_shared("alarm", value_of(GSG_FLOAT, 0.75F)), GSG_OK);
  EXPECT_EQ(stage.tick(1), GSG_OK);
  EXPECT_THAT(stage.heard(), ElementsAre("1 alert"));
  const gsg_instance instance = stage.member(meter).instance;
  gsg_value percent{};
  EXPECT_EQ(gsg_get_output(&instance, 0, &percent), GSG_OK);
  EXPECT_EQ(*static_cast<const std::int32_t*>(percent.data), 75);
}

TEST(WorldSleep, EndsOnTimeHoweverLongItIs) {
  for (const double seconds : {0.004, 0.5, 7.99, 8.0, 100.0, 9000.0, 1e6}) {
    for (const int ticks : {1, 7, 1000}) {
      Stage stage(with_graph("system: flow\nnodes: {begin: {type: OnStart, Output: [{wait: " +
                             std::to_string(seconds) + "}, {log: due}]}}"));
      EXPECT_EQ(stage.tick(3.3), GSG_OK);
      stage.start("graph");
      for (int tick = 1; tick < ticks; ++tick) {
        EXPECT_EQ(stage.tick(seconds / ticks), GSG_OK);
      }
      EXPECT_THAT(stage.heard(), IsEmpty()) << seconds << " in " << ticks;
      EXPECT_EQ(stage.tick(seconds / ticks), GSG_OK);
      EXPECT_THAT(stage.heard(), ElementsAre("1 due")) << seconds << " in " << ticks;
    }
  }
}

TEST(WorldSleep, KeepsItsOrderWhileThousandsComeAndGo) {
  Stage stage(
      {{"spark.yaml", "system: flow\nnodes: {begin: {type: OnStart, Output: {type: Stop}}}"},
       {"torch.yaml", R"(
system: flow
creates: {Spark: spark.yaml}
nodes:
  begin:
    type: OnStart
    Output: {while: true, do: [{wait: 1}, {type: For, To: 200, Body: {type: Spark}}, {log: burns}]}
)"}});
  Texts in_order;
  for (int torch = 0; torch < 12; ++torch) {
    in_order.push_back(std::to_string(stage.start("torch")) + " burns");
    stage.start("spark");
  }
  for (int second = 0; second < 3; ++second) {
    EXPECT_EQ(stage.tick(0.5), GSG_OK);
    EXPECT_EQ(stage.info().ticked, 0);
    EXPECT_EQ(stage.tick(0.5), GSG_OK);
    EXPECT_EQ(stage.heard(), in_order);
  }
}

TEST(World, GivesItsFirstInstanceTheDrawsThatItHasAlone) {
  const std::string graph = R"(
system: flow
variables: {drawn: 0}
nodes: {begin: {type: OnStart, Output: 'drawn = random_int(0, 1000000)'}}
)";
  const vm_tests::Game alone(graph);
  EXPECT_EQ(alone.start(), GSG_OK);
  Stage stage(Files{{"graph.yaml", graph}}, {.seed = 7});
  EXPECT_EQ(stage.get_int(stage.start("graph"), "drawn"), alone.get_int("drawn"));
  EXPECT_NE(stage.get_int(stage.start("graph"), "drawn"), alone.get_int("drawn"));
}

TEST(World, RefusesSharedVariablesWhoseTypesClash) {
  for (const char* other : {"0.0", "{type: list<int>, capacity: 5}"}) {
    const Stage stage(
        {{"a.yaml", "system: {extends: flow, shared: {score: {type: list<int>}}}\nnodes: {}"},
         {"b.yaml",
          std::string("system: {extends: flow, shared: {score: ") + other + "}}\nnodes: {}"}});
    EXPECT_EQ(stage.status, GSG_ERROR_SIGNATURE);
    EXPECT_THAT(stage.notes.texts, ElementsAre("mismatched score"));
  }
}

TEST(World, SharesNestedValuesThatAreChangedInPart) {
  Stage stage(Files{{"hoarder.yaml", R"(
system:
  extends: flow
  types: {Pile: {struct: {count: int, names: list<string>}}}
  shared: {piles: {type: "map<string, Pile>"}}
functions:
  add:
    steps:
      - piles['gold'].count += 1
      - piles['gold'].names = append(piles['gold'].names, 'x')
nodes:
  begin:
    type: OnStart
    Output:
      - add()
      - log: "{piles['gold'].count} {length(piles['gold'].names)}"
)"}});
  stage.start("hoarder");
  stage.start("hoarder");
  EXPECT_THAT(stage.heard(), ElementsAre("1 1 1", "2 2 2"));
}

}  // namespace
}  // namespace gsg::world_tests
