// An instance in a batch ends as it would alone: for random graphs, and for some that are written
// to reach each way in which a batch can run.

#include <fmt/format.h>
#include <gtest/gtest.h>

#include <limits>
#include <string>
#include <vector>

#include "tests/property/for_all.hpp"
#include "tests/property/play/twins.hpp"
#include "tests/property/play/vm_player.hpp"

namespace gsg::property {
namespace {

using Bytecode = std::vector<std::uint8_t>;

Verdict play_twins(const Trial& trial, const Bytecode& bytecode, const TwinsOptions& options) {
  Twins twins(bytecode, options);
  for (std::size_t i = 0; i < trial.steps.size(); ++i) {
    twins.play(trial.steps[i]);
    if (i % 8 == 7 || i + 1 == trial.steps.size()) {
      if (const std::string difference = twins.difference(); !difference.empty()) {
        return {fmt::format("{} after step {}", difference, i + 1)};
      }
      // A batch that is losing time gives up its columns, and a new one tries them again.
      twins.move_to_new_batch();
    }
  }
  return {.exercised = twins.info().simd != std::string("none")};
}

class RandomBatches : public testing::TestWithParam<Family> {};

TEST_P(RandomBatches, EndAsTheirInstancesWouldAlone) {
  const auto property = [](const Trial& trial) -> Verdict {
    const compiler::Compilation compilation = compiler::compile_file(
        trial_file, {.optimise = trial.seed % 4 != 0, .reader = reader_of(trial)});
    if (!compilation.succeeded) {
      return {.exercised = false};
    }
    const Verdict best =
        play_twins(trial, compilation.bytecode, {.count = 40, .listens = trial.seed % 5 == 0});
    return best.failure.empty()
               ? play_twins(trial, compilation.bytecode, {.simd = GSG_SIMD_BASELINE, .count = 60})
               : best;
  };
  // Only trials that use SIMD count, and half of the state machines call the host on every tick.
  for_all_trials(GetParam(), property, usual_trials, 30);
}

INSTANTIATE_TEST_SUITE_P(, RandomBatches,
                         testing::Values(Family::Flow, Family::Dataflow, Family::StateMachine),
                         family_name);

class Batches : public testing::TestWithParam<gsg_simd> {
 protected:
  static Twins started(const std::string& graph, TwinsOptions options = {.count = 300},
                       bool optimise = true) {
    const compiler::Compilation compilation = compiler::compile_file(
        trial_file, {.optimise = optimise, .reader = [&](const std::string&) { return graph; }});
    if (!compilation.succeeded) {
      throw std::runtime_error(compiler::render(compilation.diagnostics.front(), false));
    }
    options.simd = GetParam();
    Twins twins(compilation.bytecode, options);
    twins.play({HostStep::Kind::Start});
    return twins;
  }

  /// Gives the variable `n` new values before each tick.
  static void tick_with(Twins& twins, const std::vector<double>& numbers, int ticks = 6) {
    for (int tick = 0; tick < ticks; ++tick) {
      twins.set("n", numbers);
      twins.play({HostStep::Kind::Tick, "", 0.1});
    }
    EXPECT_EQ(twins.difference(), "");
  }

  static bool uses_simd(const Twins& twins) { return twins.info().simd != std::string("none"); }
};

std::string flow_graph(const std::string& variables, const std::string& tick_steps,
                       const std::string& system = "flow") {
  return fmt::format(
      "system: {}\nvariables: {{{}}}\nnodes:\n  tick:\n    type: OnUpdate\n    Output:\n{}", system,
      variables, tick_steps);
}

/// Each formula writes a variable of its own, for the lanes in which `n` is 1.
std::string arithmetic_graph(const std::string& system) {
  const std::vector<std::string> of_floats = {
      "x + y",       "x - y",     "x * y",           "x / y",
      "x % y",       "min(x, y)", "max(x, y)",       "pow(x, y)",
      "atan2(x, y)", "-x",        "abs(x)",          "sqrt(x)",
      "floor(x)",    "ceil(x)",   "round(x)",        "trunc(x)",
      "sin(x)",      "2 - x",     "x / 3",           "x * 3 + y",
      "y * y + 1",   "x * x - y", "clamp(x, -1, 2)", "select(x < y, x, 1)",
      "float(i)",    "random()",  "x + dt"};
  const std::vector<std::string> of_ints = {"i + j",
                                            "i * j",
                                            "5 - i",
                                            "i * 7 + j",
                                            "min(i, j)",
                                            "max(i, 1)",
                                            "bit_xor(i, j)",
                                            "bit_and(i, 6)",
                                            "shift_left(i, j)",
                                            "shift_right(i, j)",
                                            "bit_count(i)",
                                            "leading_zeros(i)",
                                            "int(x)",
                                            "int(x <= y)",
                                            "int(x == y)",
                                            "int(i != j)",
                                            "random_int(i, j)"};
  std::string variables = "n: 0, x: 0.0, y: 0.0, i: 0, j: 0, tests: 0";
  std::string steps = "      - type: If\n        Condition: n == 1\n        IfTrue:\n";
  int count = 0;
  for (const auto& [formulas, zero] : {std::pair(of_floats, "0.0"), std::pair(of_ints, "0")}) {
    for (const std::string& formula : formulas) {
      variables += fmt::format(", v{}: {}", ++count, zero);
      steps += fmt::format("          - v{} = {}\n", count, formula);
    }
  }
  for (const char* condition :
       {"x < y", "x <= y", "x < 1", "x >= 1", "not (x > 1)", "i < j", "i == j", "i > 2"}) {
    steps += fmt::format("          - {{type: If, Condition: {}, IfTrue: tests = tests * 3 + 1}}\n",
                         condition);
  }
  return flow_graph(variables, steps, system);
}

TEST_P(Batches, DoArithmeticForAllLanesOrManyOrFew) {
  using Limits = std::numeric_limits<double>;
  const std::vector<double> reals = {
      0, -0.0, 1, -1.5, 2.5, 1e-40, 3e9, -3e9, Limits::infinity(), Limits::quiet_NaN()};
  const std::vector<double> ints = {0, 1, -1, 3, 33, -2147483648.0, 2147483647};
  for (const std::string system : {"flow", "{id: wide, extends: flow, precision: double}"}) {
    Twins twins = started(arithmetic_graph(system), {.count = 100});
    EXPECT_TRUE(uses_simd(twins));
    for (const std::vector<double>& chosen :
         {std::vector{1.0}, {1, 1, 0}, {1, 0, 0, 0, 0, 0, 0, 0, 0, 0}}) {
      twins.set("x", reals);
      twins.set("y", reals);
      twins.set("i", ints);
      twins.set("j", ints);
      tick_with(twins, chosen, 3);
    }
  }
}

// Some of these arguments are past what the vector code covers, and some results replace them.
TEST_P(Batches, GiveElementaryFunctionsTheSameBits) {
  using Limits = std::numeric_limits<double>;
  std::vector<double> reals = {0, -0.0, 1, -1, 2, 1e-40, 88.7, -103.9, 250, 1048575, 3e9, 3e38};
  reals.insert(reals.end(), {Limits::infinity(), -Limits::infinity(), Limits::quiet_NaN()});
  for (int i = 1; i < 60; ++i) {
    reals.push_back(i * i * (i % 3 == 0 ? -0.0037 : 0.0011));
  }
  std::string variables = "n: 0, x: 0.0, y: 0.0, angle: 0.0, raised: 0.0";
  std::string steps = "      - type: If\n        Condition: n == 1\n        IfTrue:\n";
  for (const char* name :
       {"sin", "cos", "tan", "asin", "acos", "atan", "exp", "log", "log2", "log10", "tanh"}) {
    variables += fmt::format(", of_{}: 0.0", name);
    steps += fmt::format("          - of_{0} = {0}(x)\n", name);
  }
  for (const char* step : {"angle = atan2(x, y)", "raised = pow(x, y)", "x = sin(x)"}) {
    steps += fmt::format("          - {}\n", step);
  }
  Twins twins = started(flow_graph(variables, steps));
  EXPECT_TRUE(uses_simd(twins));
  for (int round = 0; round < 12; ++round) {
    twins.set("x", reals);
    twins.set("y", reals);
    tick_with(twins, round % 2 == 0 ? std::vector{1.0} : std::vector{1.0, 0.0}, 1);
  }
}

TEST_P(Batches, FaultOnlyTheLanesThatDivideByZero) {
  Twins twins = started(flow_graph("n: 1, sum: 0", R"(
      - sum += 1
      - {type: If, Condition: n < 5, IfTrue: sum += 100 % (n * (n - 7))}
      - sum *= 2
)"));
  tick_with(twins, {7, 1, 2, 3});
  EXPECT_EQ(twins.count_with(GSG_INSTANCE_FAULTED), 0);
  tick_with(twins, {0, 1, 2, 3, 4, 7, 8, 9});
  EXPECT_GT(twins.count_with(GSG_INSTANCE_FAULTED), 0);
  EXPECT_GT(twins.count_with(GSG_INSTANCE_RUNNING), 0);
}

// Lanes come to the loop having spent different numbers of passes, and from inside a call.
TEST_P(Batches, RunOutOfBudgetAtTheSamePass) {
  const std::string graph = flow_graph("n: 0, sum: 0", R"(
      - {type: If, Condition: n > 1, IfTrue: shared}
      - {type: If, Condition: n > 2, IfTrue: shared}
      - shared
      - sum += 1000
  shared:
    type: If
    Condition: sum % 8 == 2 or n == 9
    IfTrue: {type: While, Condition: n > 0, Body: sum += 1}
    IfFalse: sum += 1
)");
  for (const bool optimise : {true, false}) {
    Twins twins = started(graph, {.count = 100, .budget = 20}, optimise);
    tick_with(twins, {0, 1, 2, 3, 9}, 3);
    EXPECT_GT(twins.count_with(GSG_INSTANCE_FAULTED), 0);
  }
}

/// A ring of states, which each instance goes round at its own pace.
std::string ring_graph(int states) {
  std::string graph = "system: state_machine\nvariables: {n: 0, sum: 0.0}\nstates:\n";
  for (int i = 0; i < states; ++i) {
    graph += fmt::format(
        "  S{}:\n    tick: sum += {}\n    exit: n -= 1\n    transitions:\n"
        "      - {{to: S{}, when: n > 1}}\n      - {{to: S{}, when: __stateTime > 0.15 and sum < "
        "40}}\n",
        i, i % 3, (i + 1) % states, (i + 5) % states);
  }
  return graph;
}

TEST_P(Batches, SortLanesAmongFewOrManyStates) {
  for (const int states : {6, 70}) {
    Twins twins = started(ring_graph(states));
    EXPECT_TRUE(uses_simd(twins));
    tick_with(twins, {0, 1, 2}, 20);
  }
}

TEST_P(Batches, AskAgainOnceAnOperandHasChanged) {
  Twins twins = started(flow_graph("n: 0, a: 0, b: 0", R"(
      - {type: If, Condition: n > 1, IfTrue: a += 1}
      - {type: If, Condition: a > 2, IfTrue: n -= 1}
      - {type: If, Condition: n > 1, IfTrue: b += 1}
)"));
  tick_with(twins, {1, 2, 3});
}

// The compiler computes a shared node once for each reader, by counting readers. The count must go
// on rising as an instance passes between the columns and the interpreter.
TEST_P(Batches, ComputeASharedNodeAgainForEachReader) {
  const std::string graph = R"yaml(
system:
  extends: flow
  nodes: {Sense: {kind: query, inputs: {Amount: int}, outputs: {Result: int}}}
variables: {n: 2, a: 0, b: 0}
events: {look: {}}
nodes:
  near: {type: Sense, Amount: 1}
  far: {type: Sense, Amount: 2}
  both: {type: Do, Output: ["b += select(n > 0, far, 0) + select(n > 1, far, 0)"]}
  asked: {type: OnEvent, Event: look, Output: both}
  tick:
    type: OnUpdate
    Output:
      type: If
      Condition: n > 0
      IfTrue: ["a += select(n > 0, near, 0) + select(n > 1, near, 0)", a += Sense(3), both]
)yaml";
  for (const bool optimise : {true, false}) {
    Twins twins = started(graph, {.count = 100}, optimise);
    EXPECT_TRUE(uses_simd(twins));
    for (int count = 0; count < 5; ++count) {
      twins.play({HostStep::Kind::Send, "look"});
    }
    tick_with(twins, {0, 1, 2});
  }
}

// The guard is shared, and the exit calls the host after the columns have found the `after`'s
// moment.
TEST_P(Batches, CountAStateFromItsMomentAfterLeavingTheColumns) {
  Twins twins = started(R"yaml(
system:
  extends: state_machine
  nodes: {Sense: {kind: query, inputs: {Amount: int}, outputs: {Result: int}}}
variables: {n: 0, sum: 0}
nodes: {near: {type: Sense, Amount: 2}}
states:
  Busy: {exit: sum += Sense(1), transitions: [{to: Rest, after: 0.25}]}
  Rest: {transitions: [{to: Busy, when: "select(n > 1, near, 0) > select(n > 2, near, 0)"}]}
)yaml");
  EXPECT_TRUE(uses_simd(twins));
  tick_with(twins, {0, 1}, 4);
}

const std::string sleepers = R"(
system: flow
variables: {n: 0, wakes: 0}
nodes:
  start:
    type: OnStart
    Output: {type: While, Condition: true, Body: [wakes += 1, {type: Wait, Duration: n * 0.3}]}
)";

TEST_P(Batches, KeepTheClocksOfSleepersAndWakeThemOnTime) {
  Twins twins = started(sleepers);
  EXPECT_TRUE(uses_simd(twins));
  tick_with(twins, {0, 1, 3, 5, 100}, 25);
}

TEST_P(Batches, GoOnWithoutColumnsWhenEveryLaneLeavesThemAndThenComeBack) {
  Twins twins = started(flow_graph("n: 0, sum: 0", R"(
      - {type: While, Condition: n > 0, Body: [n -= 1, sum += n]}
)"),
                        {.count = 40});
  tick_with(twins, {2, 3}, 30);
  tick_with(twins, {0}, 110);
}

// Waits end on the next tick, between ticks, on a tick, several times in one, and never.
TEST_P(Batches, ServeDeadlinesOfEveryLength) {
  const double endless = std::numeric_limits<double>::infinity();
  for (const bool optimise : {true, false}) {
    Twins twins = started(R"(
system: flow
variables: {n: 0.0, wakes: 0, last: 0.0}
nodes:
  start:
    type: OnStart
    Output:
      type: While
      Condition: true
      Body: [wakes += 1, {type: Wait, Duration: n}, last = time, {type: Wait, Duration: n * 2}]
)",
                          {.count = 300}, optimise);
    tick_with(twins, {0.1, 0.15, 0.2}, 12);
    tick_with(twins, {0, -1, 0.03, 0.1, 0.25, endless - endless}, 12);
    tick_with(twins, {0.1, 0.1, 0.1, 0.1, 0.25, endless}, 12);
  }
}

// A lane's schedule is now empty, now one timer and now several, of which one is a delayed event.
TEST_P(Batches, SetStopAndServeSeveralTimers) {
  Twins twins = started(R"(
system: flow
variables: {n: 0, order: 0}
events: {ping: {}}
nodes:
  first: {type: Wait, Duration: 0.25, Done: order = order * 3 + 1}
  second: {type: Wait, Duration: 0.05 + order % 4 * 0.1, Done: order = order * 3 + 2}
  pinged: {type: OnEvent, Event: ping, Output: order *= 5}
  tick:
    type: OnUpdate
    Output:
      - {type: If, Condition: n == 1, IfTrue: first.Start}
      - {type: If, Condition: n == 2, IfTrue: second.Start}
      - {type: If, Condition: n == 3, IfTrue: first.Stop}
      - {type: If, Condition: n == 4, IfTrue: second.Stop}
      - {type: If, Condition: n == 5, IfTrue: first.Pause}
      - {type: If, Condition: n == 7, IfTrue: first.Resume}
      - {type: If, Condition: n == 6, IfTrue: {type: SendEvent, Event: ping, Delay: 0.15}}
)");
  EXPECT_TRUE(uses_simd(twins));
  tick_with(twins, {0, 0, 1, 3}, 10);
  tick_with(twins, {0, 0, 1, 2, 3, 4, 5, 7}, 20);
  tick_with(twins, {0, 0, 0, 0, 0, 0, 1, 1, 2, 2, 3, 4, 5, 6, 7}, 20);
}

TEST_P(Batches, ServeNothingForAnEmptyScheduleWhenTheClockOverflows) {
  Twins twins = started(R"(
system: flow
variables: {wakes: 0}
nodes:
  start: {type: OnStart, Output: [{type: Wait, Duration: 1}, wakes += 1]}
  tick: {type: OnUpdate, Output: wakes *= 3}
)");
  for (int tick = 0; tick < 4; ++tick) {
    twins.play({HostStep::Kind::Tick, "", 1e308});
  }
  EXPECT_EQ(twins.difference(), "");
}

// The tick keeps all that lasts in columns, and each event needs a different part of it.
TEST_P(Batches, SendEventsToInstancesThatHaveNoRows) {
  const std::string graph = R"yaml(
system: flow
variables: {n: 0, a: 0, b: 0, c: 0.0, roll: 0.0, stamp: 0.0, text: {type: string, capacity: 11}}
events: {add: {amount: {type: int, default: 4}}, draw: {}, spin: {}, split: {}, name: {}, unheard: {}}
nodes:
  tick: {type: OnUpdate, Output: [a += n, b += a, c += dt, roll *= 0.5, stamp += 1]}
  added: {type: OnEvent, Event: add, Output: {type: If, Condition: n > 1, IfTrue: a += added.amount}}
  drawn: {type: OnEvent, Event: draw, Output: ["roll += random()", stamp = time]}
  spun: {type: OnEvent, Event: spin, Output: {type: While, Condition: n > 3, Body: b += 1}}
  parted: {type: OnEvent, Event: split, Output: a //= n}
  named: {type: OnEvent, Event: name, Output: text = string(n)}
)yaml";
  for (const bool optimise : {true, false}) {
    Twins twins = started(graph, {.count = 300}, optimise);
    EXPECT_LT(twins.info().instance_bytes,
              gsg_program_describe(twins.info().program)->instance_bytes);
    for (int round = 0; round < 3; ++round) {
      for (const char* event : {"add", "draw", "name", "unheard", "spin", "split"}) {
        twins.play({HostStep::Kind::Send, event});
        tick_with(twins, {0, 1, 1, 1, 2, 2, 3, 3, 3, 4}, 1);
      }
    }
    EXPECT_GT(twins.count_with(GSG_INSTANCE_FAULTED), 0);
    EXPECT_GT(twins.count_with(GSG_INSTANCE_RUNNING), 0);
  }
}

TEST_P(Batches, RunRangesInThreads) {
  for (const std::string& graph : {ring_graph(6), sleepers}) {
    Twins twins = started(graph, {.count = 600});
    for (int tick = 0; tick < 6; ++tick) {
      twins.set("n", {0, 1, 2});
      twins.tick_in_threads(0.1);
    }
    EXPECT_EQ(twins.difference(), "");
  }
}

INSTANTIATE_TEST_SUITE_P(, Batches, testing::Values(GSG_SIMD_BEST, GSG_SIMD_BASELINE));

}  // namespace
}  // namespace gsg::property
