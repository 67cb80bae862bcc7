#include <gmock/gmock.h>

#include "tests/harness/workspace.hpp"

namespace gsg::testing {
namespace {

/// The codes reported for a graph, in order, such as "G360 G362 ".
std::string warnings_for(const std::string& graph) {
  write_text("graph.yaml", graph);
  std::string codes;
  for (const std::string& line : lines_of(gsgc({"check", "graph.yaml"}).err)) {
    if (line.starts_with("graph.yaml:")) {
      codes += line.substr(line.find(" G") + 1, 4) + ' ';
    }
  }
  return codes;
}

TEST(Lint, AChainOrCycleOfUnreachableNodesGetsOneWarning) {
  const Workspace workspace;
  EXPECT_EQ(warnings_for("system: flow\nnodes: {b: {type: Do}, a: {type: Do, Output: b}}"),
            "G360 ");
  EXPECT_EQ(
      warnings_for("system: flow\nnodes: {b: {type: Do, Output: a}, a: {type: Do, Output: b}}"),
      "G360 ");
}

TEST(Lint, AUsedGraphWarnsOnceHoweverOftenItIsUsed) {
  const Workspace workspace;
  EXPECT_EQ(warnings_for(R"(system: flow
graphs:
  Main: {nodes: {begin: {type: OnStart, Output: [{type: Part}, {type: Part}]}}}
  Part: {variables: {spare: 0}, nodes: {lost: {type: Do}}}
)"),
            "G362 G360 ");
}

TEST(Lint, HistoryCanEnterAStateThatNoTransitionDoes) {
  const Workspace workspace;
  const auto machine = [](const std::string& history) {
    return "system: state_machine\nstates:\n  Out: {transitions: [{to: In/B/Y, after: 1}]}\n"
           "  In: {" +
           history + "transitions: [{to: In, after: 1}], states: {A: {}, B: {states: {X: , Y: }}}}";
  };
  EXPECT_EQ(warnings_for(machine("")), "G361 ");
  EXPECT_EQ(warnings_for(machine("history: shallow, ")), "");
}

TEST(Lint, ATransitionIsShadowedOnlyIfItCanNeverWin) {
  const Workspace workspace;
  const std::vector<std::pair<std::string, bool>> pairs{
      {"{to: A, when: n > 1}, {to: A, when: n > 1}", true},
      {"{to: A, when: n > 1}, {to: A, when: n > 2}", false},
      {"{to: A, when: random() < 0.5}, {to: A, when: random() < 0.5}", false},
      {"{to: A, after: 1}, {to: A, after: 2}", true},
      {"{to: A, after: 2}, {to: A, after: 1}", false},
      {"{to: A, after: n}, {to: A, after: 1}", false},
      {"{to: A, when: n > 1}, {to: A, priority: 1}", true},
      {"{to: A}, {to: A, when: n > 1, priority: 1}", false},
      {"{to: A}, {to: A, when: n > 1, immediate: true}", false},
      {"{to: A}, {to: A, event: hit}", false},
      {"{to: A, done: true}, {to: A, after: 1}", false},
      {"{to: A, event: hit}, {to: A, event: hit.hard}", true},
      {"{to: A, event: hit.hard}, {to: A, event: hit}", false},
      {"{event: hit, do: n = 1}, {to: A, event: hit}", false},
      {"{event: hit, consume: true}, {to: A, event: hit}", true},
  };
  for (const auto& [transitions, is_shadowed] : pairs) {
    EXPECT_EQ(warnings_for("system: {id: game, extends: state_machine, variables: {n: 0},\n"
                           "  events: {hit: {}, hit.hard: {}}}\nstates: {A: {transitions: [" +
                           transitions + "]}}"),
              is_shadowed ? "G364 " : "")
        << transitions;
  }
}

TEST(Lint, ExamplesAndCasesHaveNoWarnings) {
  for (const auto& [folder, ending] :
       {std::pair("examples", ".yaml"), std::pair("tests/cases", "/graph.yaml")}) {
    for (const std::string& path : repository_files(folder, ending)) {
      EXPECT_THAT(gsgc({"check", in_repository(path).string()}).err,
                  ::testing::Not(::testing::HasSubstr("warning G36")));
    }
  }
}

}  // namespace
}  // namespace gsg::testing
