#include <gmock/gmock.h>

#include "tests/harness/workspace.hpp"

namespace gsg::testing {
namespace {

using ::testing::HasSubstr;

constexpr std::string_view typed_variables = R"(
system: {id: game, extends: flow, types: {Mood: {enum: [calm, angry]}, Entity: handle}}
variables:
  hp: 0
  speed: 0.0
  name: ""
  place: {type: vec2}
  mood: {type: Mood}
  who: {type: Entity}
  names: {type: list<string>}
nodes: {}
)";

constexpr std::string_view crossroads = R"(
system:
  id: talk
  extends: flow
  nodes:
    Say: {kind: latent, inputs: {Text: string}}
    Ask: {kind: latent, multiports: {Options: {inputs: {Text: string}, triggers: [Output]}}}
nodes:
  begin:
    type: OnStart
    Output:
      - {type: Say, Text: Halt}
      - type: Ask
        Options:
          - {Text: Bribe, when: false, Output: {type: Log, Message: Paid}}
          - {Text: Fight, Output: {type: Log, Message: Fought}}
          - {Text: Flee, Output: {type: Log, Message: Fled}}
)";

class Running : public ::testing::Test {
 protected:
  static Outcome run(std::string_view graph, std::vector<std::string> options,
                     const std::optional<std::string>& typed = std::nullopt) {
    write_text("graph.yaml", graph);
    options.insert(options.begin(), "run");
    options.emplace_back("graph.yaml");
    return gsgc(options, typed);
  }

 private:
  Workspace workspace_;
};

TEST_F(Running, SetsAndPrintsEveryKindOfValue) {
  const Outcome outcome =
      run(typed_variables, {"--json", "--set", "hp=010", "--set", "speed=-inf", "--set",
                            "name=[a: \"b\"]=c", "--set", "place=[0.1, 2]", "--set", "mood=angry",
                            "--set", "names=[x, yz]", "--set", "who=18446744073709551615"});
  EXPECT_THAT(outcome.out,
              HasSubstr(R"({"hp":10,"speed":"-Infinity","name":"[a: \"b\"]=c","place":[0.1,2.0],)"
                        R"("mood":"angry","who":18446744073709551615,"names":["x","yz"]})"))
      << outcome.err;
}

TEST_F(Running, ReportsEveryWrongSetAndRunsNothing) {
  const Outcome outcome =
      run(typed_variables, {"--set", "hpp=1", "--set", "hp=2147483648", "--set", "place=[1]",
                            "--set", "mood=angy", "--set", "name=" + std::string(65, 'x')});
  EXPECT_EQ(outcome.status, 1);
  EXPECT_EQ(outcome.out, "");
  for (const char* advice : {"did you mean 'hp'?", "fits in 32 bits", "a list of 2 numbers",
                             "did you mean 'angry'?", "at most 64 bytes"}) {
    EXPECT_THAT(outcome.err, HasSubstr(advice));
  }
}

TEST_F(Running, GoesOnWhileThereIsSomethingToDoForUpToTenSeconds) {
  const std::string waits =
      "system: flow\nnodes: {begin: {type: OnStart, Output: {type: Wait, Duration: 0.5}}}\n";
  const std::string endless =
      "system: flow\nvariables: {n: 0}\nnodes: {each: {type: OnUpdate, Output: n += 1}}\n";
  EXPECT_THAT(run(typed_variables, {"--json"}).out, HasSubstr(R"("tick":0,)"));
  EXPECT_THAT(run(waits, {"--json"}).out, HasSubstr(R"("tick":30,)"));
  EXPECT_THAT(run(endless, {"--json"}).out, HasSubstr(R"({"n":600})"));
  EXPECT_THAT(run(endless, {"--json", "--dt", "1/4"}).out, HasSubstr(R"({"n":40})"));
  EXPECT_THAT(run(endless, {"--json", "--ticks", "010"}).out, HasSubstr(R"({"n":10})"));
}

TEST_F(Running, LetsOptionsOverrideTheScenario) {
  const std::string dice =
      "system: dataflow\nnodes: {r: {type: Random, Key: 0, Min: 0, Max: 1}}\noutputs: {roll: r}\n";
  write_text("steps.yaml", "dt: 1\nseed: 7\nsteps: [tick: 2]\n");
  EXPECT_EQ(run(dice, {"--scenario", "steps.yaml", "--ticks", "1", "--dt", "2"}).out,
            run(dice, {"--seed", "7", "--ticks", "3", "--dt", "2"}).out);
  EXPECT_NE(run(dice, {"--scenario", "steps.yaml", "--seed", "8"}).out,
            run(dice, {"--scenario", "steps.yaml"}).out);
}

TEST_F(Running, ExitsWithOneAfterAFault) {
  const std::string loop =
      "system: flow\nvariables: {n: 0}\nnodes:\n  begin: {type: OnStart, Output: count}\n"
      "  count: {type: While, Condition: n < 100, Body: n += 1}\n";
  EXPECT_EQ(run(loop, {}).status, 0);
  const Outcome outcome = run(loop, {"--budget", "10"});
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.out, HasSubstr("in node 'count' (graph.yaml:5)"));
}

TEST_F(Running, AsksOnlyOnATerminal) {
  EXPECT_EQ(run(crossroads, {}).err, "");
  const Outcome outcome = run(crossroads, {}, "\n3\n2\n");
  EXPECT_THAT(outcome.err, HasSubstr("Choose 1 to 2, or q to quit: Choose 1 to 2"));
  EXPECT_THAT(outcome.out, HasSubstr("Fled"));
  EXPECT_THAT(run(crossroads, {}, "q\n").out, ::testing::Not(HasSubstr("Ask")));
}

TEST_F(Running, StartsAContainersFirstGraphOrTheOneNamed) {
  const std::string container =
      "system: flow\ngraphs:\n"
      "  day: {nodes: {begin: {type: OnStart, Output: {type: Log, Message: Sun}}}}\n"
      "  night: {nodes: {begin: {type: OnStart, Output: {type: Log, Message: Moon}}}}\n";
  EXPECT_THAT(run(container, {}).out, HasSubstr("Sun"));
  EXPECT_THAT(run(container, {"--graph", "night"}).out, HasSubstr("Moon"));
  EXPECT_THAT(run(container, {"--graph", "nigt"}).err, HasSubstr("did you mean 'night'?"));
  write_text("steps.yaml", "steps: [tick: 1]\n");
  EXPECT_THAT(run(container, {"--scenario", "steps.yaml"}).err, HasSubstr("add 'start: day'"));
}

TEST_F(Running, RefusesDamagedBytecode) {
  write_text("graph.yaml", typed_variables);
  gsgc({"compile", "graph.yaml"});
  const std::string whole = read_text("graph.gsgb");
  for (const std::string& damaged : {whole.substr(0, whole.size() - 8), std::string()}) {
    write_text("graph.gsgb", damaged);
    for (const char* command : {"run", "disasm"}) {
      const Outcome outcome = gsgc({command, "graph.gsgb"});
      EXPECT_EQ(outcome.status, 1);
      EXPECT_THAT(outcome.err, HasSubstr("graph.gsgb: error G292"));
    }
  }
}

TEST(Compat, NamesTheWaitThatWouldBeRefused) {
  const std::string errand = in_repository("tests/diagnostics/support/errand.yaml").string();
  const std::string idle = in_repository("tests/diagnostics/support/idle.yaml").string();
  EXPECT_EQ(gsgc({"compat", idle, errand}).status, 0);
  const Outcome outcome = gsgc({"compat", errand, idle});
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.out, HasSubstr("refused  walk"));
}

}  // namespace
}  // namespace gsg::testing
