#include <fmt/format.h>
#include <gtest/gtest.h>

#include <string>

#include "tests/check/checked_files.hpp"

namespace gsg::compiler {
namespace {

/// A graph that runs these steps as it starts. `more` follows its nodes.
CheckedProgram checked_steps(const std::string& steps, const std::string& more = "") {
  return checked(R"(system: flow
variables:
  n: 0
  count: 30
  name: Sam
  s: ""
  t: ""
  long: {type: string, capacity: 200}
  tight: {type: string, capacity: 8}
  loose: {type: string, capacity: {at_least: 8}}
  row: {type: list<int>}
  copy: {type: list<int>}
  words: {type: list<string>}
events: {a: {}, b: {}, say: {line: string}}
nodes:
  go: {type: OnStart, Output: [)" +
                 steps + "]}\n" + more);
}

std::string times(const std::string& count, const std::string& steps) {
  return fmt::format("{{type: For, To: \"{}\", Body: [{}]}}", count, steps);
}

Type type_named(const CheckedProgram& program, std::string_view name) {
  return std::ranges::find(program.variables, name, &Variable::name)->type;
}

const std::string send_a = "{type: SendEvent, Event: a}";
const std::string send_b = "{type: SendEvent, Event: b}";
const std::string short_wait = "{type: Wait, Duration: 0.25}";

TEST(QueueLengths, FitTheSendsOfBoundedLoops) {
  const auto length = [](const std::string& steps) { return checked_steps(steps).limits.events; };
  EXPECT_EQ(length(times("16", send_a)), 16);
  EXPECT_EQ(length(times("17", send_a)), 17);
  EXPECT_EQ(length(times("5", times("2 * 3", send_a)) + ", " + send_b), 31);
  EXPECT_EQ(length(times("count", send_a)), 30);
  EXPECT_EQ(length(times("(count - 1) * 2 + 1", send_a)), 59);
  EXPECT_EQ(length("n = 1, " + times("min(n, 25)", send_a)), 25);
  EXPECT_EQ(length(times("length(row)", send_a + ", " + send_b)), 32);
  EXPECT_EQ(length(times("20", "{type: If, Condition: n > 0, IfTrue: " + send_a +
                                   ", IfFalse: " + send_b + "}")),
            20);
}

TEST(QueueLengths, StayWhereNoMoreIsKnownToBeNeeded) {
  const auto length = [](const std::string& steps) { return checked_steps(steps).limits.events; };
  EXPECT_EQ(length(times("100", send_a + ", " + short_wait)), 16);
  EXPECT_EQ(length("n += 99, " + times("n", send_a)), 16);
  EXPECT_EQ(length("{type: While, Condition: n > 0, Body: " + send_a + "}"), 16);
  EXPECT_EQ(length(times("2000000000", times("2000000000", send_a))), 16);
  EXPECT_EQ(checked_steps(times("20", send_a), "limits: {events: 16}").limits.events, 16);
}

TEST(QueueLengths, RiseFromALeastThatTheAuthorGives) {
  const std::string limits = "limits: {events: {at_least: 24}}";
  EXPECT_EQ(checked_steps(times("20", send_a), limits).limits.events, 24);
  EXPECT_EQ(checked_steps(times("30", send_a), limits).limits.events, 30);
}

TEST(QueueLengths, AddUpWhatUsedGraphsAndParallelStatesSend) {
  EXPECT_EQ(checked(fmt::format(R"(system: flow
events: {{a: {{}}, b: {{}}}}
graphs:
  main:
    nodes:
      go: {{type: OnStart, Output: [one.Start, two.Start]}}
      one: {{type: echo}}
      two: {{type: echo}}
  echo:
    nodes:
      hear: {{type: OnEvent, Event: a, Output: {}}}
)",
                                times("10", send_b)))
                .limits.events,
            20);
  for (const char* key : {"enter", "tick", "exit"}) {
    const std::string graph = fmt::format(R"(system: state_machine
events: {{a: {{}}, b: {{}}}}
states:
  Idle: {{transitions: [{{event: a, to: Both}}]}}
  Both:
    transitions: [{{event: a, to: Idle}}]
    layers:
      Left: {{states: {{One: {{{0}: {1}}}, Two: {{{0}: {1}}}}}}}
      Right: {{states: {{Three: {{{0}: {1}}}}}}}
)",
                                          key, times("10", send_b));
    EXPECT_EQ(checked(graph).limits.events, 20) << key;
  }
}

TEST(QueueLengths, FollowChainsOfEventsThroughEveryHandler) {
  const std::string handler = "{type: OnEvent, Event: a, Output: " + times("2", send_b) + "}\n";
  EXPECT_EQ(checked_steps(times("5", send_a), "  x: " + handler + "  y: " + handler).limits.events,
            20);
  const std::string echo = "  x: {type: OnEvent, Event: a, when: n > 0, Output: " + send_a + "}";
  EXPECT_EQ(checked_steps(times("20", send_a), echo).limits.events, 20);
  EXPECT_EQ(checked(fmt::format(R"(system: state_machine
events: {{a: {{}}, b: {{}}}}
states:
  Idle: {{transitions: [{{event: a, to: Burst, do: {0}}}]}}
  Burst: {{enter: {0}, transitions: [{{event: a, to: Idle, do: {0}}}]}}
)",
                                times("10", send_b)))
                .limits.events,
            20);
}

TEST(QueueLengths, FitTheDelayedEventsThatOverlap) {
  const std::string later = "{type: SendEvent, Event: a, Delay: 10}";
  const Limits at_once = checked_steps(times("30", later)).limits;
  EXPECT_EQ(at_once.delayed, 30);
  EXPECT_EQ(at_once.events, 16);
  EXPECT_EQ(checked_steps(times("1000", later + ", " + short_wait)).limits.delayed, 41);
  EXPECT_EQ(checked_steps(times("1000", later + ", {type: Wait, Duration: 10}")).limits.delayed,
            16);
  EXPECT_EQ(checked_steps(times("30", later), "limits: {delayed: 4}").limits.delayed, 4);
}

TEST(Capacities, FitWhatIsAssignedOrSent) {
  const CheckedProgram program = checked_steps(
      R"yaml('t = s + "?"', 's = name + " the Brave"', tight = long, loose = long,
             "words = append(words, long)", {type: SendEvent, Event: say, line: "{t + '!'}"})yaml",
      "  hear: {type: OnEvent, Event: say, Output: long = hear.line}");
  EXPECT_EQ(type_named(program, "name").capacity, 64);
  EXPECT_EQ(type_named(program, "s").capacity, 74);
  EXPECT_EQ(type_named(program, "t").capacity, 75);
  EXPECT_EQ(type_named(program, "tight").capacity, 8);
  EXPECT_EQ(type_named(program, "loose").capacity, 200);
  EXPECT_EQ(item_type(type_named(program, "words")).capacity, 200);
  EXPECT_EQ(type_named(program, "words").capacity, 16);
  EXPECT_EQ(node_named(program, "hear").outputs[0].type.capacity, 76);
}

TEST(Capacities, FitWhatBoundedLoopsAppend) {
  const CheckedProgram program = checked_steps(
      times("40", R"yaml("row = append(row, n)", 's += "abc"', "t = select(n > 0, t, long)")yaml") +
      R"yaml(, {type: ForEach, List: row, Body: "copy = append(copy, n)"})yaml");
  EXPECT_EQ(type_named(program, "row").capacity, 40);
  EXPECT_EQ(type_named(program, "copy").capacity, 40);
  EXPECT_EQ(type_named(program, "s").capacity, 120);
  EXPECT_EQ(type_named(program, "t").capacity, 200);
}

TEST(Capacities, StayWhereGrowthIsEndlessOrHuge) {
  const CheckedProgram program = checked_steps(
      times("1000000", "'row = append(row, n)'") + ", t = name, name = t",
      R"yaml(  each: {type: OnUpdate, Output: ['s = s + "x"', "copy = append(copy, 1)"]})yaml");
  EXPECT_EQ(type_named(program, "s").capacity, 64);
  EXPECT_EQ(type_named(program, "t").capacity, 64);
  EXPECT_EQ(type_named(program, "row").capacity, 16);
  EXPECT_EQ(type_named(program, "copy").capacity, 16);
}

TEST(Capacities, FitWhatFeedsBackIntoAPrevious) {
  const CheckedProgram program = checked(R"yaml(system: dataflow
variables: {long: {type: string, capacity: 200}}
nodes:
  last: {type: Previous, Value: 'select(long == "", last, long)', Initial: "''"}
outputs: {said: last}
)yaml");
  EXPECT_EQ(program.graphs[0].outputs[0].type.capacity, 200);
}

TEST(Capacities, PassThroughUsedGraphsAlikeInEveryLanguage) {
  const std::string graph = R"(system: flow
variables: {name: {type: text}, said: {type: text}}
graphs:
  main:
    nodes:
      go: {type: OnStart, Output: [{type: speak, id: hi, Line: "Hello, {name}"}, said = hi.Echo]}
  speak:
    inputs: {Line: {type: text}}
    outputs: {Echo: Line}
    nodes: {}
)";
  for (const char* translation :
       {"", R"(main.hi.Line: "{name}")", R"(main.hi.Line: "{name}, bien le bonjour")"}) {
    const CheckedProgram program = CheckedFiles().checked(graph, translation);
    EXPECT_EQ(type_named(program, "said").capacity, 110) << translation;
  }
  const std::string wordy = "main.hi.Line: " + std::string(100, 'a') + "{name}";
  EXPECT_EQ(type_named(CheckedFiles().checked(graph, wordy), "said").capacity, 164);
}

TEST(Capacities, GrowOnlySoMuchAlongAChainOfAnyLength) {
  constexpr int length = 3000;
  std::string variables = "  v0: a\n";
  std::string steps;
  for (int i = 1; i < length; ++i) {
    variables += fmt::format("  v{}: a\n", i);
    steps += fmt::format("      - v{} = v{} + \"0123456789\"\n", i, i - 1);
  }
  const CheckedProgram program = checked("system: flow\nvariables:\n" + variables +
                                         "nodes:\n  go:\n    type: OnStart\n    Output:\n" + steps);
  EXPECT_EQ(type_named(program, "v100").capacity, 1064);
  std::uint64_t bytes = 0;
  for (const Variable& variable : program.variables) {
    bytes += size_of(variable.type);
  }
  EXPECT_LE(bytes, length * size_of(string_type(64)) + (1U << 20));
}

}  // namespace
}  // namespace gsg::compiler
