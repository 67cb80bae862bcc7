#include "tests/property/generate/node_shapes.hpp"

namespace gsg::property {
namespace {

std::vector<NodeShape> instant_shapes() {
  const std::vector<std::string> loop{"Start", "Break"};
  const std::vector<std::string> stoppable{"Start", "Stop"};
  const std::vector<std::string> resettable{"Input", "Reset"};
  return {
      {"Do", 4, false, {"Input"}, {}, {"Output"}},
      {"If", 6, false, {"Input"}, {{"Condition", "$b"}}, {"IfTrue", "IfFalse"}},
      {"Branch", 2, false, {"Input"}, {}, {"Default"}},
      {"Switch", 2, false, {"Input"}, {{"Value", "$i"}}, {"Default"}},
      {"RandomBranch", 2, false, {"Input"}},
      {"For",
       4,
       false,
       loop,
       {{"From?", "-1|1|i % 2"}, {"To", "2|3|j % 4"}},
       {"Body", "Done"},
       {"iIndex"}},
      {"While", 3, false, loop, {}, {"Body", "Done"}},
      {"Spawn", 8, false, {"Input", "Stop"}},
      {"Together", 4, false, stoppable, {}, {"Done"}},
      {"Race", 4, false, stoppable, {}, {"Done"}},
      {"Once", 2, false, resettable, {}, {"Output"}},
      {"Valve",
       2,
       false,
       {"Input", "Open", "Close", "Toggle"},
       {{"StartOpen?", "true|false"}},
       {"Output"},
       {"bIsOpen"}},
      {"Cooldown", 2, false, resettable, {{"Duration", "$d"}}, {"Output", "NotReady"}},
      {"Stepper",
       2,
       false,
       resettable,
       {{"Mode?", "loop|hold|ping_pong|shuffle|shuffle"}},
       {},
       {"iIndex"}},
      {"All", 2, false, {"a", "b", "Reset"}, {}, {"Output"}},
      {"SetVariable", 1, false, {"Input"}, {{"Variable", "i|j"}, {"Value", "$i"}}, {"Output"}},
      {"SendEvent", 2, false, {"Input"}, {{"Event", "ping|press"}, {"Delay?", "$d"}}, {"Output"}},
      {"SendEvent",
       2,
       false,
       {"Input"},
       {{"Event", "hit"}, {"Delay", "$d"}, {"amount", "$i"}},
       {},
       {"iId"}},
      {"CancelEvent", 1, false, {"Input"}, {{"Id", "$i"}}, {"Output"}},
  };
}

/// Those that wait, call the host or stop the graph.
std::vector<NodeShape> other_shapes() {
  const std::vector<std::string> timer{"Start", "Restart", "Pause", "Resume", "Stop"};
  const std::vector<std::string> stoppable{"Start", "Stop"};
  return {
      {"Wait", 12, true, timer, {{"Duration", "$d"}}, {"Done"}, {"bIsRunning"}},
      {"StopWatch",
       2,
       true,
       timer,
       {{"Duration?", "$d"}},
       {"Output", "Done"},
       {"fElapsed", "fProgress", "bIsRunning"}},
      {"Tween",
       2,
       true,
       timer,
       {{"From", "0|1|i % 3"}, {"To", "4|-2|j % 5"}, {"Duration", "$d"}},
       {"Output", "Done"},
       {"fResult", "fProgress"}},
      {"WaitUntil", 3, true, stoppable, {{"Condition", "$b"}}, {"Done"}},
      {"WaitEvent",
       2,
       true,
       stoppable,
       {{"Event", "ping"}, {"Timeout?", "$d"}, {"Where?", "$b"}},
       {"Done", "TimedOut"}},
      {"WaitEvent",
       2,
       true,
       stoppable,
       {{"Event", "hit"}, {"Timeout?", "$d"}},
       {"Done", "TimedOut"},
       {"iamount"}},
      {"OnChange", 1, true, stoppable, {{"Value", "$i"}}, {"Output"}},
      {"Act", 3, false, {"Input"}, {{"Amount", "$i"}}, {"Output", "Failed"}, {"iResult"}},
      {"Task", 5, true, {"Start"}, {{"Amount", "$i"}}, {"Done", "Failed", "Output"}, {"iResult"}},
      {"Motor", 2, true, {"Start", "Nudge"}, {{"Amount", "$i"}}, {"Done"}},
      {"Menu", 2, true, {"Start"}, {}, {"Done"}},
      {"Stop", 1, false, {"Input"}},
  };
}

/// Those whose ports have vectors, strings or lists, or the trial's own sort of cargo.
std::vector<NodeShape> typed_shapes(Sort cargo) {
  const std::vector<std::string> loop{"Start", "Break"};
  const std::vector<std::string> looped{"Body", "Done"};
  const std::vector<std::string> stoppable{"Start", "Stop"};
  const std::vector<std::string> timer{"Start", "Restart", "Pause", "Resume", "Stop"};
  const std::string load = any_input_of_sort(cargo);
  const std::string letter = any_of_sort(cargo).substr(1);
  return {
      {"ForEach",
       2,
       false,
       loop,
       {{"List", "list(4, 7)|list(i, j, k)"}},
       looped,
       {"iItem", "iIndex"}},
      {"ForEach", 3, false, loop, {{"List", "$l"}}, looped, {"iItem", "iIndex"}},
      {"ForEach", 3, false, loop, {{"List", "$w"}}, looped, {"sItem"}},
      {"ForEach", 3, false, loop, {{"List", "$r"}}, looped, {"vItem"}},
      {"ForEach", 3, false, loop, {{"List", "$g"}}, looped, {"tItem"}},
      {"ForEach", 3, false, loop, {{"List", "$n"}}, looped, {"lItem"}},
      {"ForEach", 3, false, loop, {{"List", "$m"}}, looped, {"sItem.key", "iItem.value"}},
      {"Tween",
       3,
       true,
       timer,
       {{"From", "$v"}, {"To", "$v"}, {"Duration", "$d"}},
       {"Output", "Done"},
       {"vResult"}},
      {"OnChange", 2, true, stoppable, {{"Value", any_of_sort(cargo)}}, {"Output"}},
      {"SendEvent", 4, false, {"Input"}, {{"Event", "bring"}, {"Delay?", "$d"}, {"load", load}}},
      {"WaitEvent", 3, true, stoppable, {{"Event", "bring"}}, {"Done"}, {letter + "load"}},
      {"Carry", 5, true, {"Start"}, {{"Load", load}}, {"Done"}, {letter + "Result"}},
  };
}

std::vector<NodeShape> tree_shapes() {
  const std::vector<std::string> stoppable{"Start", "Stop"};
  const std::vector<std::string> endings{"Done", "Failed"};
  return {
      {"Selector", 7, false, stoppable, {{"Interrupt?", "true|true|false|$b"}}, endings},
      {"Selector", 4, true, stoppable, {{"Repeat", "true|true|$b"}}, endings},
      {"Fail", 3, false, {"Input"}},
  };
}

}  // namespace

std::vector<NodeShape> node_shapes(Sort cargo) {
  std::vector<NodeShape> all;
  for (const std::vector<NodeShape>& shapes :
       {instant_shapes(), other_shapes(), typed_shapes(cargo), tree_shapes()}) {
    all.insert(all.end(), shapes.begin(), shapes.end());
  }
  return all;
}

}  // namespace gsg::property
