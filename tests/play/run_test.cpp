// What a run in the editor shows, and how it stops, rewinds and reloads.

#include <gmock/gmock.h>

#include "tests/play/played.hpp"

namespace gsg::testing {
namespace {

using ::testing::Contains;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

const std::string counter = R"(system: flow
variables: {count: 0, parts: 1}
events: {add: {}, share: {}}
nodes:
  add: {type: OnEvent, Retrigger: ignore, Output: [count += 1, count *= 2, wait: 1, count += 100]}
  share: {type: OnEvent, Output: [{log: Sharing.}, count = count // parts]}
)";

const std::string lamp = R"(system: state_machine
variables: {power: 0}
events: {flip: {}}
states:
  Dark: {transitions: [{to: Lit, event: flip, when: power > 0}]}
  Lit: {transitions: [{to: Dark, after: 1}]}
)";

const std::string pup = R"(system: {extends: flow, shared: {barks: 0}, events: {poke: {}}}
variables: {pokes: 0}
nodes:
  poke: {type: OnEvent, Output: [pokes += 1, barks += 1, {if: pokes == 2, then: {type: Stop}}]}
)";

const std::string kennel = R"(system: {extends: flow, shared: {barks: 0}}
creates: {Pup: pup.yaml}
variables: {eldest: {type: instance}}
nodes:
  begin: {type: OnStart, Output: [{type: Pup, id: first}, eldest = first, {type: Pup}]}
)";

TEST_F(Played, AFailedGuardIsShownAtItsCardUntilTheNextInput) {
  copy_example("door");
  start("door.yaml");
  give(R"({"send": "interact"})");
  tick(5);
  EXPECT_THAT(places("guards"), ElementsAre("door.yaml nodes/check"));
  EXPECT_EQ(frame()["guards"][0]["text"], "Condition is false, with has_key = false");
  give(R"({"set": {"has_key": "true"}})");
  give(R"({"send": "interact"})");
  EXPECT_THAT(places("guards"), IsEmpty());
  tick(40);
  EXPECT_EQ(value("angle"), "90");
  EXPECT_THAT(lines("log", true), ElementsAre("door.yaml nodes/swing/Done/0"));
  EXPECT_THAT(places("waiting"), ElementsAre("door.yaml nodes/swing/Done/1"));
}

TEST_F(Played, StepsOnOneLineAreToldApartHoweverTheFileIsSaved) {
  const std::string text =
      "\xEF\xBB\xBF# 🚪\r\nsystem: flow\r\nvariables: {a: 0}\r\nnodes:\r\n"
      "  go: {type: OnStart, Output: [{log: 🐺🐺🐺🐺🐺🐺 é}, a=1, a=2]}\r\n";
  write_text("wide.yaml", text);
  start("wide.yaml");
  EXPECT_THAT(lines("write", true),
              ElementsAre("wide.yaml nodes/go/Output/1", "wide.yaml nodes/go/Output/2"));
}

TEST_F(Played, UnsavedTextIsWhatRuns) {
  write_text("counter.yaml", counter);
  Json request = start_request("counter.yaml", R"({"variables": {"parts": "4"}})");
  request["unsaved"]["counter.yaml"] = replaced(counter, "count: 0", "count: 20");
  ask("start", request);
  give(R"({"send": "share"})");
  EXPECT_EQ(value("count"), "5");
}

TEST_F(Played, AGraphWithErrorsDoesNotStart) {
  write_text("counter.yaml", replaced(counter, "count += 1", "cuont += 1"));
  const Json reply = post("start", start_request("counter.yaml"));
  EXPECT_FALSE(reply.contains("run"));
  EXPECT_EQ(reply["notices"][0]["file"], "counter.yaml");
  EXPECT_EQ(reply["notices"][0]["line"], 5);
}

TEST_F(Played, StatesAndTransitionsHavePlaces) {
  write_text("lamp.yaml", lamp);
  start("lamp.yaml");
  give(R"({"send": "flip"})");
  EXPECT_THAT(places("states"), ElementsAre("lamp.yaml states/Dark"));
  EXPECT_THAT(places("guards"), ElementsAre("lamp.yaml states/Dark/transitions/0"));
  give(R"({"set": {"power": "1"}})");
  give(R"({"send": "flip"})");
  EXPECT_THAT(lines("transition", true), ElementsAre("lamp.yaml states/Dark/transitions/0"));
  EXPECT_THAT(places("states"), ElementsAre("lamp.yaml states/Lit"));
  break_at("lamp.yaml", R"(["states", "Dark"])");
  tick(100);
  EXPECT_EQ(report["stopped"], true);
  EXPECT_EQ(report["moments"].back()["tick"], 60);
}

TEST_F(Played, AnImportedGraphHasPlaces) {
  write_text("lamp.scxml", R"(<scxml xmlns="http://www.w3.org/2005/07/scxml" version="1.0">
    <state id="Dark"><transition event="flip" target="Lit"/></state><state id="Lit"/></scxml>)");
  start("lamp.scxml");
  give(R"({"send": "flip"})");
  EXPECT_THAT(lines("transition", true), ElementsAre(HasSubstr("Dark/transitions/0")));
  EXPECT_THAT(places("states"), ElementsAre(HasSubstr("Lit")));
}

TEST_F(Played, ADataflowGraphIsEvaluatedWhenAVariableIsSet) {
  copy_example("damage");
  start("damage.yaml");
  const std::string before = value("output damage");
  give(R"({"set": {"strength": "100"}})");
  EXPECT_NE(value("output damage"), before);
  EXPECT_THAT(lines("write", true), Contains("damage.yaml outputs/damage"));
  passing_scenario();
}

TEST_F(Played, AWaitIsLitInTheGraphOfTheContainerThatRuns) {
  write_text("talk.yaml", R"(system: dialogue
graphs:
  one: {nodes: {begin: {type: OnStart, Output: [{type: Text, Text: A}, {type: Jump, Graph: two}]}}}
  two: {nodes: {begin: {type: OnStart, Output: [{type: Text, Text: B}, {type: Jump, Graph: one}]}}}
)");
  start("talk.yaml", R"({"graph": "two"})");
  EXPECT_THAT(places("waits"), ElementsAre("talk.yaml graphs/two/nodes/begin/Output/0"));
  give(R"({"resume": null})");
  EXPECT_THAT(lines("say"), ElementsAre("A"));
  EXPECT_THAT(places("waiting"), ElementsAre("talk.yaml graphs/one/nodes/begin/Output/0"));
}

TEST_F(Played, ABreakpointShowsTheVariablesAsTheyWereAtItsStep) {
  write_text("counter.yaml", counter);
  start("counter.yaml");
  break_at("counter.yaml", R"(["nodes", "add", "Output", 0])");
  give(R"({"send": "add"})");
  EXPECT_EQ(report["stopped"], true);
  EXPECT_EQ(value("count"), "1");

  // One that is set while it is paused counts for the rest of the same call.
  break_at("counter.yaml", R"(["nodes", "add", "Output", 2])");
  tick(10);
  EXPECT_EQ(report["stopped"], true);
  EXPECT_EQ(report["newest"], 1);
  EXPECT_EQ(value("count"), "2");

  tick(60);
  EXPECT_EQ(report["stopped"], false);
  EXPECT_EQ(value("count"), "102");
}

TEST_F(Played, AFaultHasItsPlaceAndCanBeRewoundToAndRecoveredFrom) {
  write_text("counter.yaml", counter);
  start("counter.yaml", R"({"variables": {"parts": "0"}})");
  give(R"({"send": "share"})");
  EXPECT_EQ(report["stopped"], true);
  EXPECT_EQ(place_text(frame()["fault"]["place"]), "counter.yaml nodes/share/Output/1");
  tick(2500);
  const Json faulted = report["cursor"]["moment"];
  give(R"({"recover": null})");
  EXPECT_EQ(frame()["watched"]["status"], "running");
  EXPECT_THAT(passing_scenario(), HasSubstr("status: faulted"));
  seek(faulted);
  EXPECT_THAT(frame()["fault"].value("text", ""), HasSubstr("by zero"));
}

TEST_F(Played, AFaultInASystemsFunctionNamesItsLine) {
  write_text("game.yaml",
             "extends: flow\nfunctions:\n  part: {inputs: {of: int}, result: 1 // of}");
  write_text("a.yaml", R"(system: game.yaml
variables: {count: 0}
nodes: {go: {type: OnStart, Output: count = part(count)}}
)");
  start("a.yaml");
  EXPECT_THAT(frame()["fault"].value("text", ""), HasSubstr("(game.yaml:3)"));
}

TEST_F(Played, ABadInputChangesNothingAndIsExplainedEachTime) {
  write_text("counter.yaml", counter);
  start("counter.yaml");
  for (const char* step : {R"({"set": {"count": "many"}})", R"({"set": {"count": "many"}})",
                           R"({"send": "ad"})", R"({"resume": null})"}) {
    give(step);
    EXPECT_EQ(report["notices"].size(), 1) << step;
    EXPECT_EQ(report["newest"], 0) << step;
  }
  for (const char* step : {R"({"set": {"count": {"$yaml": "[1,"}}})", R"({"reload": "a.yaml"})"}) {
    EXPECT_TRUE(post("input", {{"step", Json::parse(step)}, {"label", ""}}).contains("error"));
  }
  post("end", Json::object());
  EXPECT_TRUE(post("tick", {{"count", 1}}).contains("error"));
}

TEST_F(Played, EveryMomentLooksTheSameWhenItIsRewoundTo) {
  write_text("dice.yaml", R"(system:
  extends: flow
  types: {Thing: handle}
  nodes: {Make: {kind: action, outputs: {Made: Thing}}, Luck: {kind: query, outputs: {Result: int}}}
variables: {roll: 0.0, luck: 0, made: {type: Thing}}
nodes:
  each: {type: OnUpdate, Output: [roll = random(), luck += Luck(), {type: Make, id: m}, made = m]}
)");
  start("dice.yaml");
  std::map<int, Json> frames;
  for (int round = 0; round < 8; ++round) {
    tick(70);
    frames[report["newest"]] = frame();
    give(R"({"stubs": {"Luck": {"Result": ")" + std::to_string(round) + R"("}}})");
  }
  for (const int moment : {70, 496, 141, 212, 567, 283}) {
    seek(moment);
    EXPECT_EQ(frame(), frames.at(moment));
  }
}

TEST_F(Played, GoingOnFromThePastReplacesWhatFollowed) {
  write_text("counter.yaml", counter);
  start("counter.yaml");
  give(R"({"send": "add"})");
  give(R"({"set": {"count": "7"}})");
  tick(60);
  EXPECT_EQ(value("count"), "107");
  seek(1);
  EXPECT_EQ(value("count"), "2");
  EXPECT_GT(report["newest"], 1);
  tick(60);
  EXPECT_EQ(value("count"), "102");
  EXPECT_EQ(passing_scenario().find("set"), std::string::npos);
}

TEST_F(Played, AnEditGoesIntoTheRunInTheMiddleOfAWait) {
  write_text("counter.yaml", counter);
  start("counter.yaml");
  give(R"({"send": "add"})");
  edit("counter.yaml", "# A comment moves every line.\n" + counter);
  EXPECT_EQ(report["newest"], 1);
  edit("counter.yaml", replaced(counter, "count += 100", "count += 500"));
  EXPECT_EQ(report["moments"][0]["kind"], "reload");
  EXPECT_THAT(places("waiting"), ElementsAre("counter.yaml nodes/add/Output/2"));
  tick(60);
  EXPECT_EQ(value("count"), "502");

  // The past is as it was, and what goes on from it has the edit.
  seek(0);
  give(R"({"send": "add"})");
  tick(60);
  EXPECT_EQ(value("count"), "502");
}

TEST_F(Played, ABrokenOrRefusedEditLeavesTheRunGoing) {
  write_text("counter.yaml", counter);
  start("counter.yaml");
  give(R"({"send": "add"})");
  edit("counter.yaml", replaced(counter, "count += 100", "count +="));
  EXPECT_EQ(report["stale"][0]["line"], 5);
  edit("counter.yaml", replaced(replaced(counter, "parts: 1", "ways: 1"), "// parts", "// ways"));
  tick(60);
  EXPECT_THAT(report["stale"][0].value("message", ""), HasSubstr("parts"));
  EXPECT_THAT(report["notices"], IsEmpty());
  EXPECT_EQ(value("count"), "102");
  edit("counter.yaml", counter);
  EXPECT_THAT(report["stale"], IsEmpty());
}

TEST_F(Played, AnyInstanceOfAWorldCanBeWatchedAcrossEditsAndRewinds) {
  write_text("pup.yaml", pup);
  write_text("kennel.yaml", kennel);
  start("kennel.yaml");
  EXPECT_EQ(value("eldest"), "pup#1");
  ask("watch", {{"instance", frame()["instances"][2]["id"]}});
  EXPECT_EQ(frame()["shape"]["file"], "pup.yaml");
  give(R"({"at": "pup#2", "send": "poke"})");
  EXPECT_EQ(value("pokes"), "1");
  const std::string edited = replaced(pup, "barks += 1", "barks += 10");
  edit("pup.yaml", edited);
  give(R"({"broadcast": "poke"})");
  EXPECT_EQ(value("shared barks"), "21");
  EXPECT_EQ(frame()["watched"]["status"], "finished");
  write_text("pup.yaml", edited);
  EXPECT_THAT(passing_scenario(), HasSubstr("instances: {pup: 1}"));
  seek(1);
  EXPECT_EQ(value("shared barks"), "1");
  EXPECT_EQ(frame()["instanceCount"], 3);
}

TEST_F(Played, ABreakpointInAWorldTurnsToItsInstanceAndThenPassesOverItsTwins) {
  write_text("pup.yaml", pup);
  write_text("kennel.yaml", kennel);
  start("kennel.yaml");
  break_at("pup.yaml", R"(["nodes", "poke"])");
  give(R"({"at": "pup#2", "send": "poke"})");
  EXPECT_EQ(report["stopped"], true);
  EXPECT_EQ(frame()["watched"]["label"], "pup#2");
  EXPECT_EQ(value("pokes"), "0");
  give(R"({"at": "pup#1", "send": "poke"})");
  EXPECT_EQ(report["stopped"], false);
}

TEST_F(Played, QuietTicksShareAMoment) {
  copy_example("door");
  start("door.yaml");
  tick(1000);
  EXPECT_EQ(report["newest"], 1);
  EXPECT_EQ(report["moments"][0]["tick"], 1000);
}

TEST_F(Played, ALongLoopIsCutShortButItsBreakpointsStillStopIt) {
  write_text("loop.yaml", R"(system: flow
variables: {total: 0}
nodes: {go: {type: OnStart, Output: [{type: For, To: 1000, Body: total += 1}, total *= 2]}}
)");
  start("loop.yaml",
        R"({"breakpoints": [{"file": "loop.yaml", "path": ["nodes", "go", "Output", 1]}]})");
  EXPECT_EQ(report["moments"][0]["cut"], true);
  EXPECT_EQ(report["moments"][0]["lines"].size(), 201);
  EXPECT_EQ(lines("write").back(), "total = 2000");
  EXPECT_EQ(report["moments"][0]["lines"].back()["index"], report["cursor"]["line"]);
}

TEST_F(Played, ALongRunForgetsItsOldestMomentsButCanStillBeSaved) {
  // Each checkpoint of this takes 12 MB.
  write_text("heavy.yaml", R"(system: flow
variables: {total: 0, room: {type: list<vec3>, capacity: 1000000}}
nodes: {each: {type: OnUpdate, Output: total += 1}}
)");
  start("heavy.yaml");
  tick(1100);
  const int oldest = report["oldest"];
  EXPECT_GT(oldest, 0);
  EXPECT_EQ(report["newest"], 1100);
  seek(0);
  EXPECT_EQ(report["cursor"]["moment"], oldest);
  EXPECT_EQ(value("total"), std::to_string(oldest));
  passing_scenario();
}

TEST_F(Played, InstancesThatARewindUnmakesGiveUpTheirNames) {
  write_text("cat.yaml", "system: flow");
  write_text("dog.yaml", "system: flow");
  write_text("farm.yaml", R"(system: flow
creates: {Cat: cat.yaml, Dog: dog.yaml}
events: {cat: {}, dog: {}}
nodes: {cat: {type: OnEvent, Output: {type: Cat}}, dog: {type: OnEvent, Output: {type: Dog}}}
)");
  start("farm.yaml");
  give(R"({"send": "dog"})");
  give(R"({"send": "cat"})");
  seek(1);
  give(R"({"at": "cat#1", "start": null})");
  EXPECT_THAT(report["notices"][0].value("message", ""), HasSubstr("has not been made"));
  give(R"({"send": "dog"})");
  give(R"({"send": "cat"})");
  Texts labels;
  for (const Json& instance : frame()["instances"]) {
    labels.push_back(instance["label"]);
  }
  EXPECT_THAT(labels, ElementsAre("farm#1", "dog#1", "dog#2", "cat#1"));
}

}  // namespace
}  // namespace gsg::testing
