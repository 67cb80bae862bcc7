// Saving a run as a scenario.

#include <gmock/gmock.h>

#include <random>

#include "tests/play/played.hpp"

namespace gsg::testing {
namespace {

using ::testing::HasSubstr;

TEST_F(Played, ASavedScenarioReadsLikeOneThatAPersonWrote) {
  copy_example("door");
  start("door.yaml", R"({"variables": {"has_key": "true"}})");
  give(R"({"send": "interact"})");
  tick(40);
  EXPECT_EQ(passing_scenario(), R"(graph: door.yaml
variables: {has_key: true}
steps:
  - expect: {variables: {has_key: true, angle: 0}}
  - send: interact
  - tick: 40
  - expect: {variables: {angle: 90}, log: [Open at 90 degrees.]}
)");
  write_text("door.yaml", replaced(read_text("door.yaml"), "To: 90", "To: 80"));
  EXPECT_EQ(gsgc({"test", "saved.test.yaml"}).status, 1);
}

TEST_F(Played, AnyValueSurvivesInASavedScenario) {
  write_text("rooms/odd name.yaml", R"(system: flow
types: {Item: {struct: {name: string, count: int}}}
variables: {words: "", at: [0, 0], bag: {type: list<Item>}, prices: {type: "map<string, float>"}}
)");
  start("rooms/odd name.yaml");
  for (const char* words :
       {"null", "", " a", "a: b", "- x", "a #b", "\"'\\\n", "{🐺}", "1e3", "~"}) {
    give(Json{{"set", {{"words", words}}}}.dump());
    EXPECT_EQ(value("words"), words);
  }
  give(R"({"set": {"at": {"$yaml": "[-1.5, .inf]"}, "bag": {"$yaml": "[{name: 'a, b'}]"},
                   "prices": {"$yaml": "{z z: 1, 'a:': 0.1}"}}})");
  EXPECT_EQ(value("bag"), R"([{name: "a, b", count: 0}])");
  EXPECT_EQ(value("prices"), R"({z z: 1, "a:": 0.1})");
  passing_scenario("rooms/saved.test.yaml");
}

TEST_F(Played, ARunThatAnEditHasOutdatedIsNotSaved) {
  const std::string bell = "system: flow\nevents: {ring: {}}\nnodes: {ring: {type: OnEvent}}\n";
  write_text("bell.yaml", bell);
  start("bell.yaml");
  give(R"({"send": "ring"})");
  edit("bell.yaml", "system: flow\n");
  const Json reply = post("scenario", Json::object());
  EXPECT_FALSE(reply.contains("text"));
  EXPECT_THAT(reply["notices"][0].value("message", ""), HasSubstr("ring"));
}

class RandomPlay : public Played, public ::testing::WithParamInterface<std::string> {
 protected:
  void take_turn() {
    const Json waits = frame()["waits"];
    const Json events = frame()["shape"]["events"];
    const std::size_t kind = below(8);
    if (kind == 0) {
      seek(report["newest"].get<std::size_t>() * 3 / 4);
    } else if (kind > 3 && !waits.empty()) {
      answer(waits[below(waits.size())]);
    } else if (kind > 2 && !events.empty()) {
      give(Json{{"send", events[below(events.size())]["name"]}}.dump());
    } else {
      tick(static_cast<int>(1 + below(20)));
    }
    EXPECT_EQ(report["notices"], Json::array());
  }

 private:
  std::size_t below(std::size_t count) { return generator_() % count; }

  void answer(const Json& wait) {
    Json argument{{"node", wait["node"]}};
    const Json& triggers = wait["type"]["triggers"];
    if (!wait["options"].empty()) {
      argument["option"] = std::to_string(1 + below(wait["options"].size()));
    } else if (!triggers.empty()) {
      argument["trigger"] = triggers[below(triggers.size())];
    }
    give(Json{{wait["options"].empty() ? "resume" : "choose", argument}}.dump());
  }

  std::mt19937 generator_{1};
};

TEST_P(RandomPlay, GivesAScenarioThatPassesAndEndsWhereTheRunDid) {
  const std::filesystem::path graph = GetParam();
  copy_example(graph.parent_path().string());
  start(graph.filename().string(), R"({"seed": 3})");
  for (int turn = 0; turn < 40; ++turn) {
    take_turn();
  }
  std::string text = passing_scenario() + "  - expect:\n      variables:\n";
  for (const Json& variable : frame()["shape"]["variables"]) {
    if (const std::string name = variable["name"]; variable["scope"] == "own") {
      const std::string shown =
          variable["control"] == "text" ? Json(value(name)).dump() : value(name);
      text += "        " + Json(name).dump() + ": " + shown + "\n";
    }
  }
  write_text("ending.test.yaml", text);
  const Outcome outcome = gsgc({"test", "ending.test.yaml"});
  EXPECT_EQ(outcome.status, 0) << outcome.out << outcome.err;
}

INSTANTIATE_TEST_SUITE_P(Examples, RandomPlay,
                         ::testing::Values("tavern/tavern.yaml", "quest/quest.yaml",
                                           "enemy/cub.yaml", "patrol/patrol.yaml",
                                           "controller/controller.yaml", "engine/engine.yaml",
                                           "arena/graphs/hero.yaml"),
                         [](const auto& example) { return as_test_name(example.param); });

}  // namespace
}  // namespace gsg::testing
