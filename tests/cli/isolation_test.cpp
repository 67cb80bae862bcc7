// Scenarios that test functions or a used graph by themselves, and stubs that answer by their
// inputs. Those that pass are in tests/language/scenarios.

#include <gmock/gmock.h>

#include "tests/harness/workspace.hpp"

namespace gsg::testing {
namespace {

using ::testing::HasSubstr;
using ::testing::Not;

class PartByItself : public ::testing::Test {
 protected:
  PartByItself() { std::filesystem::copy(in_repository("tests/language/scenarios"), "."); }

  static std::string failure_of(const std::string& scenario) {
    write_text("t.test.yaml", scenario);
    const Outcome outcome = gsgc({"test", "t.test.yaml"});
    EXPECT_EQ(outcome.status, 1) << scenario;
    EXPECT_THAT(outcome.err, Not(HasSubstr("gsg_wrapper")));
    return outcome.err;
  }

  static std::string failure_of_calls(const std::string& steps) {
    return failure_of("functions: smith.yaml\nsteps: [" + steps + "]\n");
  }

 private:
  Workspace workspace_;
};

TEST_F(PartByItself, SaysWhatIsWrongWithACall) {
  EXPECT_THAT(failure_of_calls("call: hael"), HasSubstr("did you mean 'heal'?"));
  EXPECT_THAT(failure_of_calls("call: heal(5)"), HasSubstr("inputs: {amount: 5}"));
  EXPECT_THAT(failure_of_calls("call: {heal: [5]}"), HasSubstr("names no function"));
  EXPECT_THAT(failure_of_calls("call: heal"), HasSubstr("no default for 'amount'"));
  EXPECT_THAT(failure_of_calls("call: {function: heal, inputs: [1, 2]}"),
              HasSubstr("2:44: error G272: this is one value too many"));
  EXPECT_THAT(failure_of_calls("call: {function: heal, inputs: {amuont: 1}}"),
              HasSubstr("no heal input 'amuont'; did you mean 'amount'?"));
  EXPECT_THAT(failure_of_calls("call: {function: heal, inputs: [lots]}"),
              HasSubstr("'amount' takes a whole number"));
  EXPECT_THAT(failure_of_calls("set: {zzz: 1}"), HasSubstr("choose from 'gold', 'hp'\n"));
  EXPECT_THAT(failure_of("graph: smith.yaml\nsteps: [call: rest]"), HasSubstr("'functions'"));
}

TEST_F(PartByItself, ComparesAResult) {
  const std::string call = "call: {function: damage, inputs: [2]}, ";
  EXPECT_THAT(failure_of_calls(call + "expect: {result: 4}"),
              HasSubstr("expected the result of damage to be 4, but at tick 0 it is 3"));
  EXPECT_THAT(failure_of_calls(call + "expect: {result: big}"),
              HasSubstr("'result' takes a number"));
  EXPECT_THAT(failure_of_calls("expect: {result: 1}"), HasSubstr("needs a 'call' step"));
  EXPECT_THAT(failure_of_calls("call: rest, expect: {result: 1}"),
              HasSubstr("'rest' has no result"));
}

TEST_F(PartByItself, BlamesTheAuthorsFiles) {
  EXPECT_THAT(failure_of_calls("call: {function: share, inputs: [0]}"),
              HasSubstr("division of an int by zero, in node 'share' (smith.yaml:17)"));
  write_text("bad.yaml", "extends: flow\nfunctions:\n  twice: {result: 2 * nope}\n");
  EXPECT_THAT(failure_of("functions: bad.yaml"), HasSubstr("bad.yaml:3:23: error"));
  write_text("bad.yaml", "system: flow\nnodes:\n  begin: {type: OnStart, Output: nope}\n");
  EXPECT_THAT(failure_of("use: bad.yaml"), HasSubstr("bad.yaml:3:34: error"));
}

TEST_F(PartByItself, SaysWhatIsWrongWithAUse) {
  EXPECT_THAT(failure_of("graph: courier.yaml\nuse: Erand"),
              HasSubstr("t.test.yaml:2:6: error G280: that graph uses no 'Erand'; did you mean"));
  EXPECT_THAT(failure_of("graph: errand.yaml\nuse: Errand"), HasSubstr("uses no other"));
  EXPECT_THAT(failure_of("use: chores.yaml"), HasSubstr("write 'use: day'"));
  EXPECT_THAT(failure_of("use: sentry.yaml"), HasSubstr("only a flow graph"));
  EXPECT_THAT(failure_of("use: armoury.system.yaml"), HasSubstr("this is a system"));
  EXPECT_THAT(failure_of("use: errand.yaml\ninputs: {Fe: 1}"), HasSubstr("did you mean 'Fee'?"));
  EXPECT_THAT(failure_of("graph: errand.yaml\ninputs: {Fee: 1}"), HasSubstr("under 'use'"));
  EXPECT_THAT(failure_of("use: errand.yaml\nstrings: fr.json"), HasSubstr("a whole graph"));
  EXPECT_THAT(failure_of("graph: errand.yaml\nfunctions: smith.yaml"), HasSubstr("either"));
  ASSERT_EQ(gsgc({"compile", "errand.yaml"}).status, 0);
  EXPECT_THAT(failure_of("use: errand.gsgb"), HasSubstr("only be tested as a whole"));
}

TEST_F(PartByItself, SaysWhichGraphOfAContainerHasFunctions) {
  EXPECT_THAT(failure_of("functions: market.yaml\nuse: dya"),
              HasSubstr("2:6: error G280: that container has no graph 'dya'; did you mean 'day'?"));
  EXPECT_THAT(failure_of("functions: smith.yaml\nuse: day"), HasSubstr("remove 'use'"));
  EXPECT_THAT(failure_of("functions: chores.yaml\nuse: day"),
              HasSubstr("this graph has no 'functions'"));
  write_text("inn.yaml", "system: flow\ngraphs: {bar: {functions: {price: {result: 3}}}}\n");
  EXPECT_THAT(failure_of("functions: inn.yaml"), HasSubstr("add 'use: bar'"));
}

TEST_F(PartByItself, CallsTheFunctionsOfAContainedStateMachine) {
  write_text("inn.yaml", R"(system: state_machine
graphs:
  bar: {functions: {price: {result: 3}}, states: {Open: {}}}
)");
  write_text("t.test.yaml",
             "functions: inn.yaml\nuse: bar\nsteps: [call: price, expect: {result: 3}]");
  const Outcome outcome = gsgc({"test", "t.test.yaml"});
  EXPECT_EQ(outcome.status, 0) << outcome.err;
}

TEST_F(PartByItself, ComparesATrigger) {
  EXPECT_THAT(failure_of("use: errand.yaml\nsteps: [expect: {trigger: Done}]"),
              HasSubstr("expected trigger to be \"Done\", but at tick 0 it is null"));
  EXPECT_THAT(failure_of("use: errand.yaml\nsteps: [resume, expect: {trigger: null}]"),
              HasSubstr("it is \"Done\""));
  EXPECT_THAT(failure_of("use: errand.yaml\nsteps: [expect: {trigger: Dome}]"),
              HasSubstr("did you mean 'Done'?"));
  EXPECT_THAT(failure_of("graph: errand.yaml\nsteps: [expect: {trigger: Done}]"),
              HasSubstr("name it under 'use'"));
}

TEST_F(PartByItself, ShowsNothingOfTheWrapper) {
  const Outcome run =
      gsgc({"run", "errand.yaml", "--scenario", "use_by_path.test.yaml", "--trace"});
  EXPECT_THAT(run.out, HasSubstr("errand.yaml:6: trips = 2\n"));
  EXPECT_THAT(run.out, HasSubstr("output Trips = 2\n              left by Done\n"));
  EXPECT_THAT(run.out, Not(HasSubstr("wrapper")));
  EXPECT_THAT(run.out, Not(HasSubstr("use/")));
  EXPECT_EQ(gsgc({"test", "use_by_path.test.yaml", "--coverage"}).out,
            "ok    use_by_path.test.yaml\n"
            "errand.yaml:7: never reached: node walk.Blocked[0]\n"
            "errand.yaml: reached 3 of 4 nodes, options and transitions\n"
            "1 passed, 0 failed\n");
}

TEST_F(PartByItself, CanBeMeasured) {
  const Outcome functions =
      gsgc({"bench", "armoury.system.yaml", "--scenario", "system_functions.test.yaml"});
  EXPECT_EQ(functions.status, 0) << functions.err;
  EXPECT_THAT(functions.out, HasSubstr("armoury.system.yaml:15 worth"));
  EXPECT_EQ(gsgc({"bench", "errand.yaml", "--scenario", "use_by_path.test.yaml"}).status, 0);
}

TEST_F(PartByItself, IsRefusedByCrowdsAndRandomPlay) {
  for (const char* option : {"--explore", "--instances"}) {
    const Outcome run =
        gsgc({"run", "errand.yaml", "--scenario", "use_by_path.test.yaml", option, "2"});
    EXPECT_NE(run.status, 0);
    EXPECT_THAT(run.err, HasSubstr("plays a whole graph"));
  }
}

TEST_F(PartByItself, InnerVariablesAreOnlyShownOnRequest) {
  ASSERT_EQ(gsgc({"compile", "courier.yaml"}).status, 0);
  for (const char* option : {"--json", "--instances=2"}) {
    EXPECT_EQ(gsgc({"run", "courier.yaml", option}).out, gsgc({"run", "courier.gsgb", option}).out);
  }
  write_text("look.yaml", "steps: [show: [first/trips, second]]");
  EXPECT_THAT(gsgc({"run", "courier.yaml", "--json", "--scenario", "look.yaml"}).out,
              HasSubstr(R"("trips":9,"first/trips":1,"second/Place":"inn","second/Fee":1,)"));
  EXPECT_THAT(failure_of("graph: courier.yaml\nsteps: [show: first/trip]"),
              HasSubstr("did you mean 'first/trips'?"));
}

TEST_F(PartByItself, CallsTheFunctionsOfAnyTopology) {
  for (const std::string base : {"flow", "dataflow", "state_machine", "dialogue"}) {
    write_text("s.yaml", "extends: " + base + R"(
precision: double
functions:
  third: {inputs: {x: float}, result: x / 3}
)");
    write_text("t.test.yaml", R"(functions: s.yaml
tolerance: 1e-15
steps: [call: {function: third, inputs: [1]}, expect: {result: 0.3333333333333333}]
)");
    const Outcome outcome = gsgc({"test", "t.test.yaml"});
    EXPECT_EQ(outcome.status, 0) << base << outcome.err;
  }
}

TEST_F(PartByItself, SaysWhatIsWrongWithAListOfStubs) {
  const auto failure_of_stub = [](const std::string& stub) {
    return failure_of("graph: stubs_by_input.yaml\nstubs: {Hp: " + stub + "}\n");
  };
  EXPECT_THAT(failure_of_stub("[{when: {Whom: 1}}]"), HasSubstr("no Hp input 'Whom'; did you"));
  EXPECT_THAT(failure_of_stub("[{when: {Who: me}}]"), HasSubstr("'Who' takes a whole number"));
  EXPECT_THAT(failure_of_stub("[{when: Who == 1}]"), HasSubstr("takes the values of inputs"));
  EXPECT_THAT(failure_of_stub("[{Result: 1}, {Result: 2}]"), HasSubstr("never tried"));
  EXPECT_THAT(failure_of_stub("[]"), HasSubstr("has no answer"));
  const std::string missed = failure_of_stub("{when: {Who: 1}}");
  EXPECT_THAT(missed, HasSubstr("was called with {Who: 2}"));
  EXPECT_THAT(missed, Not(HasSubstr("{Who: 3}")));
}

}  // namespace
}  // namespace gsg::testing
