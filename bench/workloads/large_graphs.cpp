// Graphs of any size, which are compiled and never run.

#include <fmt/format.h>

#include <array>

#include "bench/compile_scaling.hpp"

namespace gsg::bench {
namespace large_graphs {
namespace {

/// Branches, assignments, logs and waits in turn.
std::string flow(int count) {
  constexpr std::array kinds{
      "  n{0}: {{type: If, Condition: x > {3}, IfTrue: n{1}, IfFalse: n{2}}}\n",
      "  n{0}: {{type: Do, Output: [x = x * 0.5 + {3}, n{1}]}}\n",
      "  n{0}: {{type: Log, Message: Step {0}, Output: n{1}}}\n",
      "  n{0}: {{type: Wait, Duration: 0.5, Done: n{1}}}\n"};
  std::string text =
      "system: flow\nvariables: {x: 0.0}\nnodes:\n  start: {type: OnStart, Output: n0}\n";
  for (int i = 0; i < count; ++i) {
    text += fmt::format(fmt::runtime(kinds[i % kinds.size()]), i, i + 1, i + 2, 1 + i % 100);
  }
  return text + fmt::format("  n{}: {{type: Log, Message: Done}}\n", count);
}

/// A chain, in which each node also reads one far behind it.
std::string dataflow(int count) {
  std::string text =
      "system: dataflow\nvariables: {x: 0.0, y: 0.0}\nnodes:\n"
      "  n0: {type: Expression, Value: x + y}\n";
  for (int i = 1; i < count; ++i) {
    text += fmt::format("  n{}: {{type: Expression, Value: n{} * 0.5 + n{}}}\n", i, i - 1, i / 2);
  }
  return text + fmt::format("outputs: {{result: n{}}}\n", count - 1);
}

/// A ring of states, each with a step, that are left on a condition, a time or an event in turn.
std::string state_machine(int count) {
  constexpr std::array causes{"when: x > 3", "after: 0.5", "event: hit"};
  std::string text = "system: state_machine\nvariables: {x: 0.0}\nevents: {hit: {}}\nstates:\n";
  for (int i = 0; i < count; ++i) {
    text += fmt::format("  s{}: {{enter: x = x * 0.5 + {}, transitions: [{{to: s{}, {}}}]}}\n", i,
                        1 + i % 100, (i + 1) % count, causes[i % causes.size()]);
  }
  return text;
}

}  // namespace
}  // namespace large_graphs

std::vector<ScalingGraph> scaling_graphs() {
  return {{"compile_flow", large_graphs::flow},
          {"compile_dataflow", large_graphs::dataflow},
          {"compile_state_machine", large_graphs::state_machine}};
}

}  // namespace gsg::bench
