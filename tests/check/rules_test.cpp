#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <string>
#include <vector>

#include "tests/check/checked_files.hpp"

namespace gsg::compiler {
namespace {

using testing::ElementsAre;

TEST(Steps, AnInlineNodeWithoutMainStepsTakesTheRest) {
  const CheckedProgram program = checked(R"(system: flow
variables: {n: 0}
nodes:
  go:
    type: OnStart
    Output:
      - {type: If, Condition: n > 0, IfTrue: {type: Wait, Duration: 1}}
      - {type: Cooldown, Duration: 1}
      - {type: Log, Message: Ready, Output: n = 1}
      - n = 2
)");
  EXPECT_THAT(
      each(program.nodes, &Node::name),
      ElementsAre("go", "go.Output[0]", "go.Output[0].IfTrue[0]", "go.Output[1]", "go.Output[2]"));
  const Node& cooldown = program.nodes[3];
  EXPECT_TRUE(cooldown.took_rest);
  EXPECT_EQ(program.step_lists[main_trigger(cooldown)].steps.size(), 2);
  EXPECT_EQ(program.nodes[4].parent, main_trigger(cooldown));
  EXPECT_FALSE(program.nodes[4].took_rest);
  EXPECT_TRUE(program.nodes[0].can_wait);
  EXPECT_FALSE(cooldown.can_wait);
}

TEST(Containers, NeedAGraphEvenIfTheyHaveFunctions) {
  CheckedFiles files;
  files.try_check("system: flow\nfunctions: {f: {steps: [{type: Log, Message: a}]}}\ngraphs: {}");
  EXPECT_THAT(files.reports(), testing::HasSubstr("needs at least one graph"));
}

TEST(Advice, SaysWhatToWriteInstead) {
  const auto advice = [](const std::string& graph) {
    CheckedFiles files;
    files.try_check(graph);
    return files.reports();
  };
  const std::string flow =
      "system: flow\nvariables: {n: 0, v: [1, 2]}\nnodes:\n  go:\n    type: OnStart\n    Output: ";
  EXPECT_THAT(advice(flow + "Stop"), testing::HasSubstr("write {type: Stop}"));
  EXPECT_THAT(advice(flow + "n = random(1, 6)"), testing::HasSubstr("random_int"));
  EXPECT_THAT(advice(flow + "v = append(v, 3)"), testing::HasSubstr("list<int>"));
}

TEST(Steps, TheStepsAfterAChoiceFollowEveryOption) {
  const CheckedProgram program = checked(R"(system: dialogue
nodes:
  go: {type: OnStart, Output: [{type: Selection, Options: [{Text: Aye}]}, {type: End}]}
)");
  EXPECT_EQ(program.nodes[2].parent, program.nodes[1].parent);
}

TEST(Steps, AMisspeltFieldOfTheEventIsSuggested) {
  CheckedFiles files;
  files.try_check(R"(system: flow
variables: {age: 0}
events: {hit: {damage: int}}
nodes:
  hit: {type: OnEvent, Output: age += damge}
)");
  EXPECT_THAT(files.diagnostics.sorted().at(0).message,
              testing::HasSubstr("did you mean 'damage'?"));
}

TEST(Steps, ABareIdThatWaitsMustComeLast) {
  EXPECT_THAT(mistakes(R"(system: flow
variables: {n: 0}
nodes:
  nap: {type: Wait, Duration: 1}
  relay: {type: Do, Output: nap}
  launch: {type: Do, Output: [nap.Start, {type: Spawn, Body: nap}]}
  a: {type: OnStart, Output: [relay, n = 1]}
  b: {type: OnStart, Output: [launch, relay]}
  c: {type: For, To: 2, Body: {type: If, Condition: true, IfTrue: relay}}
  d: {type: Race, Cases: [{Output: nap}]}
  e: {type: OnUpdate, Output: nap}
  f: {type: OnStart, Output: [{type: If, Condition: true, IfTrue: nap}, n = 1]}
  g: {type: OnStop, Output: relay}
)"),
              ElementsAre("7 G33", "9 G33", "10 G33", "12 G33", "13 G34"));
}

TEST(Steps, ASpawnThatCanLoseStepsNeedsRetrigger) {
  EXPECT_THAT(mistakes(R"(system: flow
variables: {n: 0}
events: {e: {}}
nodes:
  a: {type: OnEvent, Event: e, Output: {type: Spawn, Body: [{type: Wait, Duration: 1}, n = 0]}}
  b: {type: OnUpdate, Output: {type: Spawn, Body: {type: For, To: 2, Body: {type: StopWatch}}}}
  c: {type: OnStart, Output: [twice.Input, twice.Input, loop]}
  twice: {type: Spawn, Body: [{type: Do, Output: {type: Wait, Duration: 1}}, n = 0]}
  loop:
    type: Wait
    Duration: 1
    Done: [{type: Spawn, Body: {type: Spawn, Body: [{type: StopWatch}, n = 0]}}, loop]
)"),
              ElementsAre("5 G35", "6 G35", "8 G35", "12 G35"));
}

TEST(Steps, ASpawnThatCannotLoseStepsNeedsNoRetrigger) {
  EXPECT_THAT(mistakes(R"(system: flow
variables: {n: 0}
events: {e: {}}
nodes:
  a: {type: OnEvent, Event: e, Output: {type: Spawn, Body: [n = 0, {type: Wait, Duration: 1}]}}
  b: {type: OnStart, Output: {type: Spawn, Body: &steps [{type: Wait, Duration: 1}, n = 0]}}
  c: {type: OnEvent, Event: e, once: true, Output: {type: Spawn, Body: *steps}}
  d: {type: OnEvent, Event: e, Output: [{type: Once}, {type: Spawn, Body: *steps}]}
  f: {type: OnEvent, Event: e, Retrigger: restart, Output: {type: Spawn, Body: *steps}}
)"),
              ElementsAre());
  EXPECT_THAT(mistakes(R"(system: state_machine
variables: {n: 0}
states:
  A:
    enter: {type: Spawn, Body: [{type: Wait, Duration: 1}, n = 0]}
    transitions: [{to: A, after: 2}]
)"),
              ElementsAre());
}

TEST(Steps, ATriggerThatOnlySkipsTheRestOfItsListIsWarnedOf) {
  EXPECT_THAT(mistakes(R"(system:
  extends: flow
  nodes: {MoveTo: {kind: latent, triggers: [Done, Blocked]}}
variables: {n: 0}
events: {e: {}}
nodes:
  a: {type: OnStart, Output: [{type: MoveTo}, n = 1]}
  b: {type: OnStart, Output: [{type: WaitEvent, Event: e, Timeout: 1}, n = 1]}
  c: {type: OnStart, Output: [{type: MoveTo, Blocked: []}, n = 1, {type: MoveTo}]}
  d: {type: OnStart, Output: [{type: WaitEvent, Event: e}, {type: Cooldown, Duration: 1}, n = 1]}
)"),
              ElementsAre("7 G38", "8 G38"));
}

TEST(Steps, ASpawnInALoopNeedsAWaitOrACondition) {
  EXPECT_THAT(mistakes(R"(system: flow
nodes:
  a: {type: For, To: 2, Body: [{type: Log, Message: Go}, {type: Spawn}]}
  b: {type: For, To: 2, Body: [{type: Spawn}, {type: Wait, Duration: 1}]}
  c: {type: For, To: 2, Body: [{type: Once}, {type: Spawn}]}
  d: {type: For, To: 2, Body: {type: Spawn, when: d.Index == 1}}
)"),
              ElementsAre("3 G37"));
}

TEST(Steps, WithoutFanOutNothingFollowsAJump) {
  EXPECT_THAT(mistakes(R"(system: dialogue
variables: {n: 0}
nodes:
  always: {type: Text, Text: Hello}
  first: {type: Text, Text: Welcome, once: true}
  a: {type: Do, Output: [first, always.Start, always]}
  b: {type: Do, Output: [{type: If, Condition: n > 0, IfTrue: always}, n = 1]}
  c: {type: Do, Output: [{type: If, Condition: n > 0, IfTrue: a, IfFalse: b}, n = 1]}
  d: {type: Do, Output: [{type: End}, n = 1, n = 2]}
)"),
              ElementsAre("8 G36", "9 G36"));
}

TEST(Steps, BreakingALoopIsNoCycle) {
  EXPECT_THAT(mistakes(R"(system: {id: straight, topology: flow}
nodes:
  search: {type: For, To: 3, Body: search.Break}
  timer: {type: Wait, Duration: 1, Done: timer.Restart}
)"),
              ElementsAre("4 G3"));
}

TEST(Nodes, EachMistakeIsReportedOnce) {
  EXPECT_THAT(mistakes(R"(system: flow
variables: {n: 0, odd: {type: flaot}}
events: {hit: {amount: itn}}
nodes:
  a: {type: Twen, Done: {type: Wait, id: nap, Duration: 1}}
  b: {type: Wait, Durtion: 1, Done: [a.Stop, nap.Stop, n = a.Result, n = odd]}
  c: {type: OnEvent, Event: hit, Output: n = c.amount}
  d: {type: SendEvent, Event: miss, amount: 1}
  e: {type: Add, A: f, B: 1}
  f: {type: Add, A: e, B: 1}
  g: {type: Log, Message: "{e} {f}", Ouput: {type: Do, id: inner}}
  h: {type: Do, Output: inner}
)"),
              ElementsAre("2 G147", "3 G147", "5 G10", "6 G115", "8 G13", "9 G19", "11 G115"));
}

TEST(Nodes, ATweenIsNeverAnIntAndMayStartFromItself) {
  const CheckedProgram program = checked(R"(system: flow
variables: {tint: {type: color}}
nodes:
  a: {type: Tween, From: 0, To: 9, Duration: 1}
  b: {type: Tween, From: b.Result, To: [1, 2], Duration: 1}
  c: {type: Tween, From: [1, 0, 0, 1], To: tint, Duration: 1}
)");
  const std::vector<TypeKind> kinds{TypeKind::Float, TypeKind::Vec2, TypeKind::Color};
  for (std::size_t i = 0; i < kinds.size(); ++i) {
    const Node& tween = program.nodes[i];
    EXPECT_EQ(tween.outputs[0].type.kind, kinds[i]);
    EXPECT_EQ(program.expressions[tween.inputs[0].value].type, tween.outputs[0].type);
    EXPECT_EQ(program.expressions[tween.inputs[1].value].type, tween.outputs[0].type);
    EXPECT_EQ(program.expressions[tween.inputs[2].value].type, double_type);
    EXPECT_EQ(tween.mode, "linear");
  }
}

TEST(Nodes, ConstantsMakeRoomWhereverTheyAreKept) {
  const std::string line = repeated("x", 100);
  const CheckedProgram program =
      checked(R"(system: flow
variables: {motto: ""}
events: {say: {line: string}}
nodes:
  hear: {type: OnEvent, Event: say, Output: {type: Log, id: echo, Message: "{hear.line}"}}
  set: {type: SetVariable, Variable: motto, Value: "')" +
              line + "'\"}\n  send: {type: SendEvent, Event: say, line: " + line + "}");
  EXPECT_EQ(program.variables[0].type.capacity, 100);
  EXPECT_EQ(node_named(program, "hear").outputs[0].type.capacity, 100);
  EXPECT_EQ(program.expressions[node_named(program, "echo").inputs[0].value].type.capacity, 100);
}

TEST(Nodes, ConstantInputsKeepToTheirRange) {
  EXPECT_THAT(mistakes(R"(system:
  id: sounds
  extends: flow
  nodes: {Play: {kind: action, inputs: {Volume: {type: float, min: 0, max: 1}}}}
nodes:
  a: {type: Play, Volume: 1}
  b: {type: Play, Volume: 3 / 2}
  c: {type: Play, Volume: -1}
)"),
              ElementsAre("7 G149", "8 G149"));
}

TEST(Dataflow, EffectsAreTopologicalWithTiesAsWritten) {
  const CheckedProgram program = checked(R"(system:
  id: lamps
  extends: dataflow
  nodes: {Lamp: {kind: process, inputs: {Power: float}, outputs: {Result: float}}}
nodes:
  lagging: {type: Lamp, Power: before}
  before: {type: Previous, Value: last, Initial: 0}
  reader: {type: Lamp, Power: last}
  dice: {type: Random, Key: 1}
  last: {type: Lamp, Power: 1}
)");
  std::vector<std::string> order;
  for (const ExpressionId effect : program.graphs[0].effects) {
    order.push_back(program.nodes[program.expressions[effect].index].name);
  }
  EXPECT_THAT(order, ElementsAre("lagging", "dice", "last", "reader"));
  EXPECT_EQ(node_named(program, "before").outputs[0].type, float_type);
}

TEST(Dataflow, OnlyTheValueOfAPreviousFeedsBack) {
  EXPECT_THAT(mistakes(R"(system: dataflow
nodes:
  a: {type: Previous, Value: a + 0.5, Initial: 0.0}
  b: {type: Previous, Value: b + 0.5, Initial: 0}
  c: {type: Previous, Value: 1, Initial: c}
)"),
              ElementsAre("4 G18", "5 G19"));
}

TEST(States, AreNumberedByPriorityAndFoundNearestFirst) {
  const CheckedProgram program = checked(R"(system: state_machine
layers:
  Late: {priority: 1, was: Last, states: {A: {}}}
  Move:
    any: [{to: A, when: in_state(Late/A)}]
    states:
      A:
        transitions: [{to: B, after: 1}, {to: C, after: 2}]
        states: {B: {transitions: [{to: A, after: 1}]}, C: {}}
      B: {}
)");
  ASSERT_THAT(each(program.states, &State::path),
              ElementsAre("Move", "Move/A", "Move/A/B", "Move/A/C", "Move/B", "Late", "Late/A"));
  EXPECT_THAT(program.graphs[0].layers, ElementsAre(0, 5));
  EXPECT_EQ(program.states[0].any[0].target, 1);
  EXPECT_EQ(program.states[1].transitions[0].target, 4);
  EXPECT_EQ(program.states[1].transitions[1].target, 3);
  EXPECT_EQ(program.states[2].transitions[0].target, 1);
  EXPECT_EQ(program.states[6].was, "Last/A");
}

TEST(States, RefuseMisusedStatechartKeys) {
  EXPECT_THAT(
      mistakes(R"(system: state_machine
events: {a: {x: int}, b: {y: int}}
states:
  A:
    transitions:
      - {to: [A, B]}
      - {to: B, consume: true}
      - {internal: true, do: []}
      - {event: [a, b], when: event.x > 0, to: B}
      - {when: in_state(B/H), to: []}
  B:
    initial: {do: []}
    states: {H: {history: deep, to: H}, C: {}}
)"),
      ElementsAre("6 G52", "7 G52", "8 G52", "9 G53", "10 G51", "10 G5", "12 G51", "13 G51"));
}

TEST(States, KeepToTheSystemsFeatures) {
  EXPECT_THAT(
      mistakes(
          R"(system: {id: plain, topology: state_machine, features: {transition_conditions: false}}
layers:
  One: {states: {A: {states: {B: {}}}}}
  Two:
    states: {A: {transitions: [{to: A, after: 1}]}}
)"),
      ElementsAre("3 G3", "4 G3", "5 G3"));
}

TEST(LongChains, NeedNoRecursion) {
  constexpr int length = 5'000;
  std::string graph = "system: flow\nnodes:\n";
  for (int i = length; i > 0; --i) {
    const std::string number = std::to_string(i);
    const std::string before = std::to_string(i - 1);
    graph.append("  d").append(number).append(": {type: Expression, Value: d").append(before);
    graph.append("}\n  f").append(number).append(": {type: Do, Output: f").append(before);
    graph.append("}\n");
  }
  graph += "  d0: {type: Constant, Value: 1}\n  f0:\n    type: Do\n    Output:\n" +
           repeated("      - {type: Once}\n", length) + "      - {type: Wait, Duration: 1}\n";
  const CheckedProgram program = checked(graph);
  EXPECT_EQ(program.nodes[0].outputs[0].value, node_named(program, "d0").outputs[0].value);
  EXPECT_TRUE(node_named(program, "f0").can_wait);
}

}  // namespace
}  // namespace gsg::compiler
