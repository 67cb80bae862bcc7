#include <gmock/gmock.h>

#include <sstream>

#include "cli/commands/run.hpp"
#include "tests/harness/workspace.hpp"

namespace gsg::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::Not;

constexpr std::string_view sleepy_machine = R"(system: state_machine
variables: {noise: 0.25}
events: {poke: {force: int}}
states:
  Asleep:
    transitions:
      - {to: Awake, when: noise > 0.5}
      - {to: Awake, event: poke, when: event.force > 2}
  Awake: {}
)";

constexpr std::string_view riddles = R"(system: dialogue
variables: {tries: 0}
nodes:
  begin: {type: OnStart, Output: ask}
  ask:
    type: Selection
    Options:
      - {Text: Guess, when: tries < 2, Output: [tries += 1, ask]}
      - {Text: Cheat, when: tries == 1, Output: [tries = 1 // (tries - 1), ask]}
      - {Text: Never, when: tries < 0, Output: ask}
)";

/// What the trace of a run says, without ticks and places.
std::vector<std::string> traced_messages(const std::string& graph, const std::string& steps,
                                         const std::string& option = "--trace") {
  write_text("traced.yaml", graph);
  write_text("steps.yaml", "steps: [" + steps + "]");
  const Outcome run = gsgc({"run", option, "traced.yaml", "--scenario", "steps.yaml"});
  EXPECT_EQ(run.status, 0) << run.err;
  std::vector<std::string> messages;
  for (const std::string& line : lines_of(run.out)) {
    if (line.find("  trace  ") != std::string::npos) {
      messages.push_back(line.substr(line.find(": ") + 2));
    }
  }
  return messages;
}

// `twice` is small enough to be copied into its callers, and the loop keeps `total` a routine.
constexpr const char* sums = R"yaml(system: flow
variables: {n: 2}
functions:
  twice: {inputs: {x: int}, result: x * 2}
  total: {inputs: {xs: list<int>, more: 1}, result: "sum(x in xs, twice(x)) + more"}
  next: {steps: n += 1, result: n}
  negated: {inputs: {x: int}, result: -x}
nodes:
  begin:
    type: OnStart
    Output: ["n = total(list(n, 5))", let m = next(), "n = select(m < 0, negated(m), 0)"]
)yaml";

TEST(Tracing, ShowsEachCallThatIsMadeWithItsResult) {
  const Workspace workspace;
  EXPECT_THAT(
      traced_messages(sums, ""),
      ElementsAre("begin: starts", "twice: gives 4, with x = 2", "twice: gives 10, with x = 5",
                  "total: gives 15, with xs = [2, 5], more = 1", "n = 15", "next: starts", "n = 16",
                  "next: gives 16", "m = 16", "n = 0"));
  EXPECT_EQ(traced_messages(sums, "", "--trace=twice").size(), 2);
}

TEST(Tracing, ShowsCallsInDataflowGraphs) {
  const Workspace workspace;
  EXPECT_THAT(traced_messages(R"(system: dataflow
variables: {n: 2}
functions: {twice: {inputs: {x: int}, result: x * 2}}
outputs: {big: twice(n)}
)",
                              "set: {n: 3}, evaluate", "--trace=twice"),
              ElementsAre("twice: gives 4, with x = 2", "twice: gives 6, with x = 3"));
}

TEST(Coverage, CountsFunctionsThatOnlyHaveAResult) {
  const Workspace workspace;
  write_text("sums.yaml", sums);
  write_text("sums.test.yaml", "graph: sums.yaml");
  EXPECT_THAT(lines_of(gsgc({"test", ".", "--coverage"}).out),
              ElementsAre(HasSubstr("ok"), "sums.yaml:7: never reached: function negated",
                          HasSubstr("reached 4 of 5"), "1 passed, 0 failed"));
}

TEST(Tracing, TellsParallelCopiesApart) {
  const Workspace workspace;
  const std::string graph = R"(system: flow
variables: {hp: 0}
events: {bite: {harm: int}}
nodes:
  bite:
    type: OnEvent
    Retrigger: parallel
    Max: 2
    WhenFull: oldest
    Output:
      - hp -= harm
      - {type: Log, id: cry, Message: Ow, when: hp > 0}
      - type: Spawn
        id: later
        Retrigger: parallel
        Max: 2
        Body: {type: Wait, id: ache, Duration: 1, Done: hp += harm}
      - {type: Wait, Duration: 5}
)";
  const std::string bite = "send: {event: bite, values: {harm: 1}}, ";
  EXPECT_THAT(traced_messages(graph, bite + bite + "advance: 1", "--trace=hp,ache"),
              ElementsAre("hp = -1 [copy 1]", "cry: `when` is false, with hp = -1 [copy 1]",
                          "ache: starts [copy 1.1]", "hp = -2 [copy 2]",
                          "cry: `when` is false, with hp = -2 [copy 2]", "ache: starts [copy 2.1]",
                          "ache: fires Done [copy 1.1]", "hp = -1 [copy 1.1]",
                          "ache: fires Done [copy 2.1]", "hp = 0 [copy 2.1]"));
  EXPECT_THAT(traced_messages(graph, bite + bite + bite + "tick"),
              ::testing::IsSupersetOf({"bite: starts", "bite: runs its steps [copy 2]",
                                       "bite: cancels its oldest start [copy 1]"}));
}

TEST(Tracing, ExplainsAGuardOnceUntilItsValuesChange) {
  const Workspace workspace;
  write_text("cat.yaml", sleepy_machine);
  write_text("day.yaml",
             "steps: [tick: 3, send: {event: poke, values: {force: 1}}, set: {noise: 0.375},"
             " tick: 2, set: {noise: 1}, tick: 1]");
  std::vector<std::string> traced =
      lines_of(gsgc({"run", "cat.yaml", "--scenario", "day.yaml", "--trace"}).out);
  std::erase_if(traced, [](const std::string& line) { return line.find("trace") != 7; });
  const std::string guard = "trace  cat.yaml:7: Main/Asleep -> Main/Awake";
  EXPECT_THAT(traced,
              ::testing::ElementsAre("    1  " + guard + ": `when` is false, with noise = 0.25",
                                     HasSubstr("on poke: `when` is false, with event.force = 1"),
                                     "    3  trace  cat.yaml:3: poke: nothing took this event",
                                     "    4  " + guard + ": `when` is false, with noise = 0.375",
                                     "    6  " + guard));
}

TEST(Tracing, IsOnlyInBytecodeThatAskedForIt) {
  const Workspace workspace;
  write_text("cat.yaml", sleepy_machine);
  gsgc({"compile", "cat.yaml", "-o", "plain.gsgb"});
  gsgc({"compile", "cat.yaml", "-o", "traced.gsgb", "--trace"});
  EXPECT_THAT(gsgc({"disasm", "plain.gsgb"}).out, Not(HasSubstr("Trace")));
  EXPECT_THAT(gsgc({"run", "plain.gsgb", "--ticks", "1", "--trace"}).err,
              HasSubstr("nothing was traced"));
  EXPECT_THAT(gsgc({"run", "traced.gsgb", "--ticks", "1", "--trace", "--json"}).out,
              HasSubstr(R"("what":"guard","node":"Main/Asleep","file":"cat.yaml","line":7)"));
}

TEST(Coverage, WritesLcov) {
  const Workspace workspace;
  write_text("cat.yaml", sleepy_machine);
  write_text("cat.test.yaml", "graph: cat.yaml\nsteps: [set: {noise: 1}, tick: 1]");
  EXPECT_THAT(gsgc({"test", ".", "--lcov", "cat.info"}).out,
              HasSubstr("cat.yaml:8: never reached: transition Main/Asleep -> Main/Awake on poke"));
  EXPECT_EQ(read_text("cat.info"),
            "SF:cat.yaml\nBRDA:7,0,0,1\nBRDA:8,0,1,0\nBRF:2\nBRH:1\n"
            "DA:7,1\nDA:8,0\nLF:2\nLH:1\nend_of_record\n");
}

TEST(Coverage, NeedsSource) {
  const Workspace workspace;
  write_text("cat.yaml", sleepy_machine);
  write_text("cat.test.yaml", "graph: cat.gsgb\nsteps: [tick: 1]");
  gsgc({"compile", "cat.yaml"});
  EXPECT_THAT(gsgc({"test", ".", "--coverage"}).err, HasSubstr("G285"));
}

TEST(Tracing, KeepsToTheNamesThatItIsGiven) {
  const Workspace workspace;
  const std::string den = R"(system: state_machine
variables: {hp: 1, hp_max: 0}
events: {poke: {}}
states:
  Idle: {enter: hp_max = 5, transitions: [{to: Dead, when: hp < 1}, {to: Hurt, event: poke}]}
  Hurt: {enter: [hp = 0, {type: Log, id: cry, Message: Ow}]}
  Dead: {}
)";
  const auto trace_of = [&](const std::string& option) {
    return traced_messages(den, "tick, send: poke, send: poke", option);
  };
  const std::string guard = "Main/Idle -> Main/Dead: `when` is false, with hp = 1";
  const std::string move = "Main/Idle -> Main/Hurt on poke";
  EXPECT_THAT(trace_of("--trace=hp"), ElementsAre(guard, "hp = 0"));
  EXPECT_THAT(trace_of("--trace=Dead"), ElementsAre(guard));
  EXPECT_THAT(trace_of("--trace=Main/Hurt"), ElementsAre(move, "hp = 0"));
  EXPECT_THAT(trace_of("--trace=poke"), ElementsAre(move, "poke: nothing took this event"));
  EXPECT_THAT(trace_of("--trace=cry,hp_max"), ElementsAre("hp_max = 5", "cry: starts"));
  EXPECT_EQ(trace_of("--trace").size(), 6);

  const Outcome misspelt = gsgc({"run", "traced.yaml", "--trace=hp", "--trace=Hurd"});
  EXPECT_EQ(misspelt.status, 2);
  EXPECT_THAT(misspelt.err, HasSubstr("'Hurd' to trace; did you mean 'Hurt'?"));
}

TEST(Exploring, FindsFaultsDeadEndsAndWhatIsNeverReached) {
  const Workspace workspace;
  write_text("sphinx.yaml", riddles);
  const Outcome explored = gsgc({"run", "sphinx.yaml", "--explore", "20"});
  EXPECT_EQ(explored.status, 1);
  EXPECT_THAT(explored.out, HasSubstr("nothing more can happen after 'ask' (sphinx.yaml:5)"));
  EXPECT_THAT(explored.out, HasSubstr("sphinx.yaml:10: never reached: option ask[2]"));
  EXPECT_THAT(explored.out, HasSubstr("runs: 20, faults: 1, dead ends: 1"));

  const std::size_t start = explored.out.find("    graph:");
  write_text("found.test.yaml", explored.out.substr(start, explored.out.find("dead end") - start));
  EXPECT_THAT(gsgc({"test", "found.test.yaml"}).err, HasSubstr("division of an int by zero"));
}

TEST(Watching, KeepsTheOldGraphUntilTheNewOneCompiles) {
  const auto counter = [](const std::string& step) {
    return "system: flow\nvariables: {n: 0}\nnodes: {count: {type: OnUpdate, Output: " + step +
           "}}";
  };
  std::istringstream in;
  std::ostringstream out;
  std::ostringstream err;
  cli::RunCommand command{.scenario = {.file = "counter.yaml", .ticks = 2, .dt = 0.1},
                          .watch = true};
  // The author saves a mistake as the run begins, and fixes it once it is reported.
  command.scenario.load.compile.reader = [&](const std::string&) {
    const std::string said = err.str();
    if (said.find("keeps running") != std::string::npos) {
      return counter("n += 10");
    }
    return counter(said.empty() ? "n += 1" : "m += 10");
  };
  EXPECT_EQ(cli::execute(command, {in, out, err}), cli::ExitStatus::Success);
  EXPECT_THAT(err.str(), HasSubstr("reloaded"));
  EXPECT_THAT(out.str(), HasSubstr("n = 11"));
}

}  // namespace
}  // namespace gsg::testing
