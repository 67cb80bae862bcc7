#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <string>
#include <vector>

#include "tests/check/checked_files.hpp"

namespace gsg::compiler {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

TEST(Reuse, EachUseHasItsOwnCopy) {
  CheckedFiles files;
  files.files["count.yaml"] = R"(system: flow
inputs: {By: 1}
variables: {total: 0}
outputs: {Result: total}
nodes: {go: {type: OnStart, Output: [total += By, {type: Return, id: end}]}}
)";
  const CheckedProgram program = files.checked(R"(system: flow
uses: {Count: count.yaml}
nodes:
  a: {type: Count, was: old}
  b: {type: Count, By: a.Result}
)");
  EXPECT_THAT(each(program.nodes, &Node::name),
              ElementsAre("a", "a/go", "a/end", "b", "b/go", "b/end"));
  EXPECT_THAT(each(program.variables, &Variable::name),
              ElementsAre("a/By", "a/total", "b/By", "b/total"));
  EXPECT_EQ(program.variables[1].was, "old/total");
  EXPECT_EQ(program.nodes[1].was, "old/go");
  EXPECT_EQ(program.graphs[program.nodes[3].target].use, 3);
  EXPECT_THAT(program.graphs[2].inputs, ElementsAre(2));
  EXPECT_EQ(program.expressions[program.nodes[3].outputs[0].value].index, 3);
}

TEST(Reuse, AUseWaitsUnlessItIsSureToReturnAtOnce) {
  const auto use_waits = [](const std::string& steps) {
    const CheckedProgram program = checked(R"(system: flow
variables: {n: 0}
graphs:
  main: {nodes: {call: {type: part}}}
  part: {nodes: {end: {type: Return}, go: {type: OnStart, Output: )" +
                                           steps + "}}}");
    return node_named(program, "call").can_wait;
  };
  EXPECT_FALSE(use_waits("[{type: For, To: 2, Body: n += 1}, end]"));
  EXPECT_FALSE(use_waits("{type: If, Condition: n > 0, IfTrue: end, IfFalse: end}"));
  EXPECT_FALSE(use_waits("{type: If, Condition: n > 0, IfTrue: end}"));
  EXPECT_TRUE(use_waits("[{type: Wait, Duration: 1}, end]"));
  EXPECT_FALSE(use_waits("n = 1"));
  EXPECT_TRUE(use_waits("{type: Spawn, Body: {type: Wait, Duration: 1}}"));
}

TEST(Reuse, AUsedDataflowGraphJoinsItsUserAndMayFeedBack) {
  CheckedFiles files;
  files.files["delay.yaml"] = R"(system: dataflow
inputs: {In: 0.0}
nodes: {last: {type: Previous, Value: In, Initial: 0.0}}
outputs: {Result: last}
)";
  const CheckedProgram program = files.checked(R"(system: dataflow
uses: {Delay: delay.yaml}
nodes: {echo: {type: Delay, In: echo + 1}}
outputs: {level: echo}
)");
  ASSERT_EQ(program.graphs.size(), 1);
  EXPECT_EQ(program.graphs[0].outputs[0].value, node_named(program, "echo/last").outputs[0].value);
  EXPECT_EQ(node_named(program, "echo/last").inputs[0].value,
            node_named(program, "echo/In").outputs[0].value);
  EXPECT_THAT(program.variables, IsEmpty());
}

TEST(Reuse, ASharedEventHasOneDefaultForEachField) {
  const auto mistakes_with = [](const std::string& field) {
    CheckedFiles files;
    files.files["part.yaml"] = "system: flow\nevents: {hit: {by: " + field + "}}\n";
    return files.mistakes(
        "system: flow\nuses: {Part: part.yaml}\nevents: {hit: {by: {type: float, default: "
        "nan}}}\n");
  };
  EXPECT_THAT(mistakes_with("float"), IsEmpty());
  EXPECT_THAT(mistakes_with("{type: float, default: .nan}"), IsEmpty());
  EXPECT_THAT(mistakes_with("{type: float, default: 1}"), ElementsAre(testing::EndsWith("G4")));
}

TEST(Reuse, FilesCannotUseEachOther) {
  CheckedFiles files;
  files.files["back.yaml"] = "system: flow\nuses: {Main: graph.yaml}\n\nnodes: {m: {type: Main}}";
  EXPECT_THAT(files.mistakes("system: flow\nuses: {Back: back.yaml}\nnodes: {b: {type: Back}}"),
              ElementsAre("4 G7"));
}

/// A container in which each graph uses the one before it.
std::string tower_of_uses(int height, bool twice) {
  std::string graph = "system: flow\ngraphs:\n  g0: {nodes: {go: {type: OnStart}}}\n";
  for (int i = 1; i <= height; ++i) {
    const std::string use = "{type: g" + std::to_string(i - 1) + "}";
    graph.append("  g").append(std::to_string(i)).append(": {nodes: {a: ").append(use);
    graph.append(twice ? ", b: " + use : "").append("}}\n");
  }
  return graph;
}

TEST(Reuse, RefusesRunawayCopies) {
  EXPECT_THAT(mistakes(tower_of_uses(8, true)), IsEmpty());
  EXPECT_THAT(mistakes(tower_of_uses(40, true)), ElementsAre(testing::EndsWith("G8")));
  EXPECT_THAT(mistakes(tower_of_uses(100, false)), IsEmpty());
  EXPECT_THAT(mistakes(tower_of_uses(101, false)), ElementsAre("104 G8"));
}

TEST(Containers, HoldGraphsAndTables) {
  const CheckedProgram program = checked(R"(system: dialogue
data: {performers: {mara: {name: Mara}, tom: {name: Tom, portrait: tom.png}}}
graphs:
  inn: {nodes: {go: {type: Text, Speaker: tom, Text: Off we go, Done: {type: Jump, Graph: road}}}}
  road: {nodes: {go: {type: Return}}}
)");
  EXPECT_THAT(each(program.graphs, &Graph::name), ElementsAre("inn", "road"));
  EXPECT_EQ(program.nodes[0].key, "inn:go");
  EXPECT_EQ(program.nodes[1].target, 1);
  EXPECT_EQ(program.nodes[2].kind, NodeKind::Stop);
  EXPECT_THAT(program.expressions[program.nodes[0].inputs[0].value].constant().numbers,
              ElementsAre(1));
  EXPECT_EQ(program.tables[0].rows[1][1].text, "tom.png");
}

}  // namespace
}  // namespace gsg::compiler
