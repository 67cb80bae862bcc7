// The commands, on graphs that run in a world.

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <cstring>
#include <filesystem>
#include <sstream>
#include <string>
#include <utility>
#include <vector>

#include "cli/commands/run.hpp"
#include "tests/harness/workspace.hpp"

namespace gsg::testing {
namespace {

using ::testing::HasSubstr;
using ::testing::Not;

/// A copy of the graphs in tests/language/worlds.
class Worlds : public ::testing::Test {
 protected:
  Worlds() {
    std::filesystem::copy(in_repository("tests/language/worlds"), ".",
                          std::filesystem::copy_options::recursive);
  }

  static Outcome test(const std::string& scenario) {
    write_text("it.test.yaml", scenario);
    return gsgc({"test", "it.test.yaml"});
  }

  static void edit(const std::string& path, const std::string& before, const std::string& after) {
    std::string text = read_text(path);
    write_text(path, text.replace(text.find(before), before.size(), after));
  }

 private:
  Workspace workspace_;
};

TEST_F(Worlds, PrintWhichInstanceDidWhat) {
  const Outcome outcome = gsgc({"run", "level.yaml", "--set", "kills=4"});
  EXPECT_EQ(outcome.status, 0) << outcome.err;
  EXPECT_EQ(outcome.out, R"(    0  create [2 wolf#1] made by level#1
    0  log    [2 wolf#1] wakes with 5
    0  remove [2 wolf#1] leaves the world
    0  log    [1 level#1] 5 down
    0  state  [1 level#1] running at 0 s
              hp = 10
              shared kills = 5
              instances {level: 1, wolf: 0}
)");
}

TEST_F(Worlds, GiveJsonRecordsAnInstance) {
  const std::string records = gsgc({"run", "level.yaml", "--json"}).out;
  EXPECT_THAT(records, HasSubstr(R"({"kind":"create","tick":0,"instance":2,"label":"wolf#1",)"
                                 R"("program":"wolf","maker":1})"));
  EXPECT_THAT(records, HasSubstr(R"({"kind":"remove","tick":0,"instance":2,"label":"wolf#1"})"));
  EXPECT_THAT(records, HasSubstr(R"("shared":{"kills":1},"instances":{"level":1,"wolf":0})"));

  write_text("alone.yaml", "system: flow\nnodes: {begin: {type: OnStart, Output: {log: hi}}}");
  EXPECT_THAT(gsgc({"run", "alone.yaml", "--json"}).out, Not(HasSubstr("instance")));
}

TEST_F(Worlds, TraceWhatIsNotHeard) {
  write_text("deaf.yaml", "system: flow\nnodes: {}\n");
  write_text("crier.yaml", R"(
system: camp.system.yaml
creates: {Wolf: wolf.yaml, Deaf: deaf.yaml, Brittle: brittle.yaml}
events: {news: {}}
nodes:
  begin:
    type: OnStart
    Output:
      - {type: Wolf, id: wolf}
      - {type: Deaf, id: deaf}
      - {type: Brittle, id: brittle}
      - {type: Tell, To: wolf, Event: hit, amount: 10, from: self}
      - {type: Tell, To: wolf, Event: hit, amount: 1, from: self}
      - {type: Tell, To: deaf, Event: hit, amount: 1, from: self}
      - {type: Tell, To: brittle, Event: hit, amount: 0, from: self}
      - {type: Tell, To: brittle, Event: hit, amount: 1, from: self}
      - {type: Broadcast, Event: news}
)");
  const Outcome outcome = gsgc({"run", "crier.yaml", "--trace=hit"});
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.out, HasSubstr("[2 wolf#1] hears hit from crier#1 {amount: 10, from: 1}"));
  EXPECT_THAT(outcome.out, HasSubstr("[1 crier#1] hit is not heard: wolf#1 is gone"));
  EXPECT_THAT(outcome.out, HasSubstr("hit is not heard: deaf#1 has no such event"));
  EXPECT_THAT(outcome.out, HasSubstr("fault  [4 brittle#1] division of an int by zero"));
  EXPECT_THAT(outcome.out, HasSubstr("hit is not heard: brittle#1 is stopped"));
  EXPECT_THAT(outcome.out, Not(HasSubstr("news")));
  EXPECT_THAT(gsgc({"run", "crier.yaml", "--trace"}).out,
              HasSubstr("news is not heard: no other instance has such an event"));
  EXPECT_THAT(gsgc({"run", "crier.yaml"}).out, Not(HasSubstr("heard")));
}

TEST_F(Worlds, FailOnErrorsThatNoStepExpects) {
  const Outcome fault = test(R"(graph: wolf.yaml
steps:
  - create: brittle.yaml
  - create: brittle.yaml
  - broadcast: hit
  - {at: brittle#1, expect: {status: faulted}}
)");
  EXPECT_THAT(fault.err, HasSubstr(":5:5: error G276: brittle#2 faulted at tick 0: division"));
  EXPECT_THAT(fault.err, Not(HasSubstr("brittle#1 faulted")));

  const Outcome misfit = test("graph: mumbler.yaml\nsteps: [create: wolf.yaml, send: speak]");
  EXPECT_THAT(misfit.err, HasSubstr("error G282: wolf#1 met a misfit at tick 0: 'hit'"));
  EXPECT_THAT(test("graph: level.yaml\nsteps: [expect: {errors: storm}]").err,
              HasSubstr("expected errors to be \"storm\", but at tick 0 it is []"));
}

TEST_F(Worlds, ReportMistakesInAScenarioAtTheirPlace) {
  const std::vector<std::pair<std::string, std::string>> mistakes{
      {"{at: wofl, send: hit}", ":3:8: error G271: there is no instance 'wofl'; did you mean"},
      {"{at: wolf#0, send: hit}", "count from 1"},
      {"{at: wolf#2, send: hit}", "G274: 'wolf#2' has not been made by tick 0"},
      {"{at: wolf, set: {hp: 1}}", "G274: wolf#1 has left the world"},
      {"{at: wolf, tick: 1}", "'tick' can't be aimed at an instance"},
      {"{at: wolf, stop: wolf}", "names its instance twice"},
      {"send: {event: hit, at: wolf}", "'at' goes beside the step"},
      {"send: {event: hit, values: {from: wolf#7}}", ":3:37: error G274: 'wolf#7' has not been"},
      {"broadcast: hti", "there is no event 'hti'; did you mean 'hit'?"},
      {"create: wofl.yaml", "can't read 'wofl.yaml'"},
      {"create: {as: alpha}", "'create' names no graph"},
      {"create: {graph: wolf.yaml, as: none}", "an instance's name can't be"},
      {"create: {graph: wolf.yaml, as: level}", "'level' is the stem of a graph"},
      {"create: {graph: wolf.yaml, set: {hq: 1}}", "there is no variable 'hq'"},
      {"reload: {graph: wolf.yaml, replaces: fox}", "there is no graph with the stem 'fox'"},
      {"expect: {variables: {kills: 1}}", "expect it under 'shared'"},
      {"expect: {shared: {kils: 1}}", "there is no shared variable 'kils'"},
      {"expect: {shared: {kills: 2}}", "expected kills to be 2, but at tick 0 it is 1"},
      {"expect: {instances: {wofl: 1}}", "did you mean 'wolf'?"},
      {"expect: {instances: {wolf: many}}", "this takes the number of instances"},
      {"expect: {instances: {wolf: 1}}", "the number of wolf instances to be 1, but at tick 0"},
      {"expect: {errors: strom}", "did you mean 'storm'?"},
      {"tick\ncapacities: {wolf: 0}", "a capacity takes a whole number from 1"},
      {"create: level.yaml\ncapacities: {level: 1}", "the world is full: it has room for 1"},
  };
  for (const auto& [step, message] : mistakes) {
    const Outcome outcome = test("graph: level.yaml\nsteps:\n- " + step + '\n');
    EXPECT_EQ(outcome.status, 1) << step;
    EXPECT_THAT(outcome.err, HasSubstr(message)) << step;
  }
}

TEST_F(Worlds, FindCreatedBytecodeInItsFolderOrBesideItsMaker) {
  write_text("den.yaml", R"(
system: camp.system.yaml
creates: {Wolf: patched/wolf.yaml}
nodes: {begin: {type: OnStart, Output: {type: Wolf}}}
)");
  const std::string from_source = gsgc({"run", "den.yaml", "--json"}).out;
  ASSERT_THAT(from_source, HasSubstr(R"("program":"patched/wolf")"));
  std::filesystem::create_directories("out/patched");
  ASSERT_EQ(gsgc({"compile", "den.yaml", "-o", "out/den.gsgb"}).status, 0);
  EXPECT_THAT(gsgc({"run", "out/den.gsgb"}).err,
              HasSubstr("there is no 'out/patched/wolf.gsgb' or 'out/wolf.gsgb'"));
  ASSERT_EQ(gsgc({"compile", "patched/wolf.yaml", "-o", "out/wolf.gsgb"}).status, 0);
  EXPECT_EQ(gsgc({"run", "out/den.gsgb", "--json"}).out, from_source);
  std::filesystem::rename("out/wolf.gsgb", "out/patched/wolf.gsgb");
  EXPECT_EQ(gsgc({"run", "out/den.gsgb", "--json"}).out, from_source);
}

TEST_F(Worlds, CheckCreatedGraphsAndSharedVariablesForCompatibility) {
  std::filesystem::create_directory("next");
  for (const std::string file : {"camp.system.yaml", "wolf.yaml", "level.yaml"}) {
    std::filesystem::copy(file, "next/" + file);
  }
  std::filesystem::rename("next/level.yaml", "next/level_2.yaml");
  EXPECT_EQ(gsgc({"compat", "level.yaml", "next/level_2.yaml"}).status, 0);

  edit("next/wolf.yaml", "foe: {type: instance}", "foe: 0");
  edit("next/wolf.yaml", "foe = from", "foe = 1");
  edit("next/camp.system.yaml", "kills: 0", "kills: text");
  edit("next/wolf.yaml", "kills += 1", "hp = 0");
  edit("next/level_2.yaml", "{kills}", "All");
  const Outcome outcome = gsgc({"compat", "level.yaml", "next/level_2.yaml"});
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.out, HasSubstr("refused  wolf: foe")) << outcome.err;
  EXPECT_THAT(outcome.out, HasSubstr("kills: its saved value may not fit"));
}

TEST_F(Worlds, CountTheInstructionsOfEveryInstance) {
  const auto bench = [](int copies) {
    std::string scenario = "steps:\n";
    for (int copy = 0; copy < copies; ++copy) {
      scenario += "  - create: clock.yaml\n";
    }
    write_text("clocks.yaml", scenario);
    return gsgc({"bench", "level.yaml", "--scenario", "clocks.yaml", "--ticks=2", "--dt=1"}).out;
  };
  const auto per_tick = [](const std::string& text) {
    return std::stod(text.substr(text.find("instructions") + std::strlen("instructions")));
  };
  const std::string one = bench(1);
  const std::string three = bench(3);
  EXPECT_THAT(three, HasSubstr("instances     4 at most, and 3.0 awake in a tick"));
  EXPECT_THAT(three, HasSubstr("clock.yaml:5"));
  EXPECT_GT(per_tick(one), 0);
  EXPECT_EQ(per_tick(three), 3 * per_tick(one));
}

TEST_F(Worlds, CoverCreatedGraphs) {
  write_text("it.test.yaml", "graph: pack.yaml\n");
  const Outcome outcome = gsgc({"test", "it.test.yaml", "--coverage"});
  EXPECT_THAT(outcome.out, HasSubstr("wolf.yaml:5: never reached: node hit"));
  EXPECT_THAT(outcome.out, HasSubstr("wolf.yaml: reached 2 of 5"));
}

TEST_F(Worlds, ExploreEveryInstance) {
  write_text("shelf.yaml", R"(
system: flow
creates: {Brittle: brittle.yaml}
nodes: {begin: {type: OnStart, Output: [{type: Brittle}, {type: Brittle}, {type: Stop}]}}
)");
  const Outcome explored = gsgc({"run", "shelf.yaml", "--explore", "5"});
  EXPECT_EQ(explored.status, 1);
  EXPECT_THAT(explored.out, HasSubstr("runs: brittle: division of an int by zero"));
  EXPECT_THAT(explored.out, HasSubstr("faults: 1, dead ends: 0"));

  const std::size_t start = explored.out.find("    graph:");
  const std::size_t end = explored.out.find("\nbrittle.yaml");
  EXPECT_THAT(test(explored.out.substr(start, end - start)).err, HasSubstr("error G276: brittle#"));
}

TEST_F(Worlds, ReloadNothingUntilEveryWatchedFileCompiles) {
  const auto counter = [](const std::string& step, const std::string& more) {
    return "system: {extends: flow, shared: {a: 0, b: 0}}\n"
           "nodes:\n  count: {type: OnUpdate, Output: " +
           step + "}\n" + more;
  };
  const std::string making = "  begin: {type: OnStart, Output: {type: B}}\ncreates: {B: b.yaml}\n";
  std::istringstream in;
  std::ostringstream out;
  std::ostringstream err;
  cli::RunCommand command{.scenario = {.file = "a.yaml", .ticks = 2, .dt = 0.1}, .watch = true};
  // The author edits both as the run begins, and then fixes only the created graph.
  command.scenario.load.compile.reader = [&](const std::string& path) {
    const std::string said = err.str();
    if (path == "a.yaml") {
      return counter(said.empty() ? "a += 1" : "a += 10", making);
    }
    const bool is_fixed = said.find("keep running") != std::string::npos;
    return counter(said.empty() ? "b += 1" : (is_fixed ? "b += 100" : "c += 100"), "");
  };
  EXPECT_EQ(cli::execute(command, {in, out, err}), cli::ExitStatus::Success);
  EXPECT_THAT(err.str(), HasSubstr("reloaded"));
  EXPECT_THAT(out.str(), HasSubstr("shared a = 11\n              shared b = 101\n"));
}

TEST_F(Worlds, PlayTheLinesOfEveryInstance) {
  const Outcome outcome = gsgc({"run", "market.yaml", "--play"}, "2\n2\n");
  EXPECT_EQ(outcome.status, 0) << outcome.err;
  EXPECT_THAT(outcome.out, HasSubstr("[Log: 1 leaves]"));
  EXPECT_THAT(outcome.out, HasSubstr("[Log: 2 leaves]"));
}

TEST_F(Worlds, ReloadGraphsThatCreateEachOtherUnderAnotherName) {
  std::filesystem::copy("rally.yaml", "rally_2.yaml");
  edit("rally_2.yaml", "rally.yaml", "rally_2.yaml");
  edit("rally_2.yaml", "strokes < 25", "strokes < 3");
  const Outcome outcome = test(R"(graph: rally.yaml
steps:
  - reload: rally_2.yaml
  - send: serve
  - expect: {shared: {strokes: 3}, instances: {rally_2: 2}}
  - reload: rally_2.yaml
  - reload: rally.yaml
  - send: serve
  - expect: {shared: {strokes: 25}}
)");
  EXPECT_EQ(outcome.status, 0) << outcome.err;
}

TEST_F(Worlds, AreRefusedAsACrowd) {
  const Outcome outcome = gsgc({"run", "level.yaml", "--instances", "3"});
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.err, HasSubstr("this runs in a world"));
}

TEST_F(Worlds, RefuseGraphsThatDisagree) {
  write_text("other.yaml", "system: {extends: flow, shared: {kills: 0.5}}\nnodes: {}\n");
  const Outcome outcome = test("graph: level.yaml\nsteps: [create: other.yaml]\n");
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.err, HasSubstr("error G281"));
  EXPECT_THAT(outcome.err, HasSubstr("one type in 'level' and another in 'other'"));
}

TEST_F(Worlds, TranslateOneGraphAtATime) {
  const std::string system =
      "system: {extends: flow, nodes: {Say: {kind: action, inputs: {Text: text}}}}\n";
  write_text("inn.yaml", system + R"(creates: {Guest: guest.yaml}
nodes:
  begin: {type: OnStart, Output: [{type: Say, id: hi, Text: Hello}, {type: Guest}]}
)");
  write_text("guest.yaml", system + R"(nodes:
  begin: {type: OnStart, Output: {type: Say, Text: Ale}}
)");
  write_text("fr.json", gsgc({"strings", "inn.yaml"}).out);
  edit("fr.json", "Hello", "Bonjour");
  const Outcome outcome = gsgc({"run", "inn.yaml", "--strings", "fr.json"});
  EXPECT_EQ(outcome.status, 0) << outcome.err;
  EXPECT_THAT(outcome.out, HasSubstr("Bonjour"));
  EXPECT_THAT(outcome.err, HasSubstr("guest.yaml: warning G283"));
  EXPECT_THAT(outcome.err, Not(HasSubstr("inn.yaml")));
}

}  // namespace
}  // namespace gsg::testing
