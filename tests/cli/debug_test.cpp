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
  write_text("den.yaml", R"(system: state_machine
variables: {hp: 1, hp_max: 0}
events: {poke: {}}
states:
  Idle: {enter: hp_max = 5, transitions: [{to: Dead, when: hp < 1}, {to: Hurt, event: poke}]}
  Hurt: {enter: [hp = 0, {type: Log, id: cry, Message: Ow}]}
  Dead: {}
)");
  write_text("day.yaml", "steps: [tick, send: poke, send: poke]");
  const auto trace_of = [](const std::string& option) {
    std::vector<std::string> messages;
    for (const std::string& line :
         lines_of(gsgc({"run", option, "den.yaml", "--scenario", "day.yaml"}).out)) {
      if (line.find("trace") != std::string::npos) {
        messages.push_back(line.substr(line.find(": ") + 2));
      }
    }
    return messages;
  };
  const std::string guard = "Main/Idle -> Main/Dead: `when` is false, with hp = 1";
  const std::string move = "Main/Idle -> Main/Hurt on poke";
  EXPECT_THAT(trace_of("--trace=hp"), ElementsAre(guard, "hp = 0"));
  EXPECT_THAT(trace_of("--trace=Dead"), ElementsAre(guard));
  EXPECT_THAT(trace_of("--trace=Main/Hurt"), ElementsAre(move, "hp = 0"));
  EXPECT_THAT(trace_of("--trace=poke"), ElementsAre(move, "poke: nothing took this event"));
  EXPECT_THAT(trace_of("--trace=cry,hp_max"), ElementsAre("hp_max = 5", "cry: starts"));
  EXPECT_EQ(trace_of("--trace").size(), 6);

  const Outcome misspelt = gsgc({"run", "den.yaml", "--trace=hp", "--trace=Hurd"});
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
