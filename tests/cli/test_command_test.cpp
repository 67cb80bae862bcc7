#include <gmock/gmock.h>

#include <pugixml.hpp>

#include "tests/harness/workspace.hpp"

namespace gsg::testing {
namespace {

using ::testing::HasSubstr;

class TestCommand : public ::testing::Test {
 protected:
  TestCommand() { std::filesystem::copy(in_repository("tests/cli/shop.yaml"), "shop.yaml"); }

  static Outcome play(const std::string& steps) {
    write_text("shop.test.yaml", "graph: shop.yaml\nsteps: [" + steps + "]\n");
    return gsgc({"test", "shop.test.yaml"});
  }

  static void expect_failures(const std::vector<std::pair<std::string, std::string>>& failures) {
    for (const auto& [steps, message] : failures) {
      const Outcome outcome = play(steps);
      EXPECT_EQ(outcome.status, 1) << steps;
      EXPECT_THAT(outcome.err,
                  ::testing::AllOf(HasSubstr("shop.test.yaml:2:"), HasSubstr(message)));
    }
  }

 private:
  Workspace workspace_;
};

TEST_F(TestCommand, ShowsBothValuesOfEachKindOfExpectation) {
  expect_failures({
      {"tick: 2, expect: {variables: {gold: 9}}", "gold to be 9, but at tick 2 it is 10"},
      {"expect: {variables: {weight: 1000.011}}", "to be 1000.011, but at tick 0 it is 1000"},
      {"expect: {variables: {weight: 1000.001}, tolerance: 0}", "to be 1000.001"},
      {"expect: {variables: {weight: inf}}", "to be inf"},
      {"expect: {status: finished}", R"(to be "finished", but at tick 0 it is "running")"},
      {"stop, expect: {log: []}", R"(log to be [], but at tick 0 it is ["Closed"])"},
      {"stop, expect: {}, expect: {log: [Closed]}", "it is []"},
      {"send: leave, expect: {waiting: []}", R"(it is ["walk"])"},
      {"send: leave, expect: {calls: [Summon]}", R"(it is ["Walk"])"},
      {"send: buy, expect: {events: [{values: {cost: 1}}]}", "values: {cost: 0}"},
      {"send: talk, expect: {options: [bye]}", R"(it is ["Too dear", "Farewell"])"},
  });
}

TEST_F(TestCommand, ReportsMistakesInSteps) {
  expect_failures({
      {"{send: buy, tick: 1}", "a step does one thing"},
      {"tick: -1", "whole number of ticks"},
      {"advance: soon", "takes seconds"},
      {"evaluate: all", "takes no value"},
      {"send: {values: {}}", "names no event"},
      {"send: {event: buy, values: {cont: 1}}", "did you mean 'count'?"},
      {"stubs: {Summon: {trigger: Faild}}", "did you mean 'Failed'?"},
      {"stubs: {summon: {Reslt: 1}}, send: call", "did you mean 'Result'?"},
      {"load: a, save: a", "no earlier save 'a'"},
      {"expect: {variable: {}}", "did you mean 'variables'?"},
      {"expect: {variables: {gld: 1}}", "did you mean 'gold'?"},
      {"reload: nonesuch.yaml, tick: 1", "can't read"},
      {"send: leave, send: talk, resume", "several host nodes are waiting"},
      {"send: leave, resume: ask", "choose from 'walk'"},
      {"send: leave, resume: {trigger: Blockd}", "did you mean 'Blocked'?"},
      {"send: talk, choose: 3", "offers 1 'haggle', 2 'bye'"},
  });
}

TEST_F(TestCommand, PassesAFaultOnlyIfItIsExpected) {
  write_text("shop.yaml", read_text(in_repository("tests/diagnostics/support/errand.yaml")));
  EXPECT_EQ(play("set: {friends: 0}, send: share, expect: {log: []}").status, 1);
  EXPECT_EQ(play("set: {friends: 0}, send: share, expect: {status: faulted}").status, 0);
}

TEST_F(TestCommand, FailsWhenItFindsNoScenario) {
  EXPECT_EQ(gsgc({"test", "."}).status, 1);
}

TEST_F(TestCommand, SearchesFoldersAndWritesJunit) {
  write_text("a/good.test.yaml", "graph: ../shop.yaml\n");
  write_text("b/<&>.test.yaml", "graph: ../shop.yaml\nsteps: [expect: {log: [\"]]>\\x01\"]}]\n");
  const Outcome outcome = gsgc({"test", ".", "--junit", "out/results.xml"});
  EXPECT_EQ(outcome.status, 1);
  EXPECT_EQ(outcome.out, "ok    a/good.test.yaml\nFAIL  b/<&>.test.yaml\n1 passed, 1 failed\n");

  pugi::xml_document document;
  ASSERT_TRUE(document.load_file("out/results.xml"));
  const pugi::xml_node suite = document.child("testsuites").child("testsuite");
  EXPECT_EQ(suite.attribute("tests").as_int(), 2);
  EXPECT_EQ(suite.attribute("failures").as_int(), 1);
  EXPECT_TRUE(suite.first_child().child("failure").empty());
  EXPECT_STREQ(suite.last_child().attribute("name").value(), "b/<&>.test.yaml");
  EXPECT_THAT(suite.last_child().child_value("failure"), HasSubstr(R"(to be ["]]>\u0001"])"));
}

}  // namespace
}  // namespace gsg::testing
