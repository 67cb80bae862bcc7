// Graphs, scenarios and `--set` share one reader of literals.

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "tests/harness/workspace.hpp"

namespace gsg::testing {
namespace {

struct WrittenLiteral {
  std::string type;
  std::string literal;
  /// How `gsgc run` prints the value, or a part of the message that refuses it.
  std::string shown;
};

class Literals : public ::testing::Test {
 protected:
  /// The graph's variable `own` starts with the literal, and `given` is for a scenario to set.
  static void write_graph(const std::string& type, const std::string& literal,
                          const std::string& precision = "single") {
    write_text("graph.yaml",
               fmt::format(R"(
system:
  extends: flow
  precision: {2}
  types: {{Mood: {{enum: [calm, angry]}}, Entity: handle}}
  tables: {{people: {{age: int}}}}
  nodes: {{Echo: {{kind: action, inputs: {{In: {0}}}, outputs: {{Out: {0}}}}}}}
data: {{people: {{ann: {{age: 1}}, bob: {{age: 2}}}}}}
variables: {{own: {{type: {0}{1}}}, given: {{type: {0}}}, back: {{type: {0}}}}}
events: {{ping: {{field: {0}}}}}
nodes:
  hear: {{type: OnEvent, Event: ping, Output: echo}}
  echo: {{type: Echo, In: hear.field, Output: back = echo.Out}}
)",
                           type, literal.empty() ? "" : ", default: " + literal, precision));
  }

  static Outcome test_steps(const std::string& steps) {
    write_text("graph.test.yaml", "graph: graph.yaml\nsteps: [" + steps + "]\n");
    return gsgc({"test", "graph.test.yaml"});
  }

 private:
  Workspace workspace_;
};

TEST_F(Literals, MeanTheSameInAGraphAScenarioAndAnOption) {
  const std::vector<WrittenLiteral> literals{
      {"bool", "yes", "true"},
      {"int", "0xFFFFFFFF", "-1"},
      {"int", "3.0", "3"},
      {"float", "0.1", "0.1"},
      {"double", "-1e300", "-1e+300"},
      {"vec3", "2", "[2, 2, 2]"},
      {"quat", "[0, 1, 0, 0]", "[0, 1, 0, 0]"},
      {"mat2", "[1, 2, 3, 4]", "[1, 2, 3, 4]"},
      {"color", "'#ff0000'", "[1, 0, 0, 1]"},
      {"color", "[0, 0.5, 1]", "[0, 0.5, 1, 1]"},
      {"Mood", "Mood.angry", R"("angry")"},
      {"Entity", "none", "0"},
      {"key<people>", "bob", R"("bob")"},
      {"list<string>", "[a, '', bc]", R"(["a", "", "bc"])"},
      {"list<vec2>", "[1, [2, 3]]", "[[1, 1], [2, 3]]"},
  };
  for (const auto& [type, literal, shown] : literals) {
    for (const char* precision : {"single", "double"}) {
      SCOPED_TRACE(fmt::format("{} as a {} of {} precision", literal, type, precision));
      write_graph(type, literal, precision);
      const Outcome run = gsgc({"run", "graph.yaml", "--set", "given=" + literal});
      EXPECT_THAT(run.out, ::testing::HasSubstr("own = " + shown + '\n')) << run.err;
      EXPECT_THAT(run.out, ::testing::HasSubstr("given = " + shown + '\n'));
      const Outcome test = test_steps(
          fmt::format("set: {{given: {0}}}, stubs: {{Echo: {{Out: {0}}}}},"
                      "send: {{event: ping, values: {{field: {0}}}}},"
                      "expect: {{variables: {{own: {0}, given: {0}, back: {0}}}, tolerance: 0,"
                      "         calls: [{{inputs: {{In: {0}}}}}]}}",
                      literal));
      EXPECT_EQ(test.status, 0) << test.err;
    }
  }
}

TEST_F(Literals, AreRefusedByAScenarioIfAGraphRefusesThem) {
  const std::vector<WrittenLiteral> literals{
      {"int", "0x100000000", "fits in 32 bits"},
      {"float", "1e39", "fits in a float"},
      {"quat", "1", "a list of 4 numbers"},
      {"vec2", "[1, x]", "2:26: error G272: 'given' takes a number"},
      {"color", "'#ff00'", "\"#rrggbb\" in quotes"},
      {"list<Mood>", "[calm, angy]", "did you mean 'angry'?"},
      {"key<people>", "people.carl", "no people value 'people.carl'"},
      {"Entity", "-1", "a whole number, or none"},
  };
  for (const auto& [type, literal, message] : literals) {
    write_graph(type, literal);
    EXPECT_EQ(gsgc({"check", "graph.yaml"}).status, 1) << literal;
    write_graph(type, "");
    EXPECT_THAT(test_steps("set: {given: " + literal + "}").err, ::testing::HasSubstr(message));
  }
}

TEST_F(Literals, FailAnExpectationIfTheyMeanAnotherValue) {
  write_graph("color", "'#ff0000'");
  EXPECT_THAT(test_steps("expect: {variables: {own: '#fe0000'}}").err,
              ::testing::HasSubstr("it is [1, 0, 0, 1]"));
}

}  // namespace
}  // namespace gsg::testing
