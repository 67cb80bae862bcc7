#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <set>
#include <string>
#include <utility>
#include <vector>

#include "compiler/analysis/lint/codes.hpp"
#include "compiler/language/functions/library.hpp"
#include "compiler/language/nodes/built_in_nodes.hpp"
#include "gsg/compiler.hpp"

namespace gsg::compiler {
namespace {

using testing::HasSubstr;

std::vector<Diagnostic> diagnostics_of(const std::string& graph) {
  std::vector<Diagnostic> diagnostics =
      check_file("graph.yaml", {.reader = [&](const std::string&) { return graph; }}).diagnostics;
  std::erase_if(diagnostics, [](const Diagnostic& diagnostic) {
    return diagnostic.code.number == linting::codes::unused_variable.number;
  });
  return diagnostics;
}

std::vector<Diagnostic> diagnostics_of_step(const std::string& step) {
  return diagnostics_of(R"(
system:
  extends: flow
  types: {Mood: {enum: [calm, angry]}, Sea: {enum: [calm]}, Entity: handle, Door: handle}
  events: {hit: {amount: int}}
  nodes:
    Range:
      kind: query
      inputs: {To: Entity, Scale: {type: float, default: 1, min: 0}}
      outputs: {Result: float}
variables:
  {hp: 1, x: 0.5, s: a, v: [1, 2, 3], mood: {type: Mood}, e: {type: Entity}, l: {type: list<int>},
   tint: {type: color}}
nodes:
  begin:
    type: OnStart
    Output: )" + step);
}

TEST(Typing, AcceptsWhatTheContextMakesClear) {
  for (const char* step : {
           "hp = calm == mood",
           "mood = select(hp > 0, calm, angry)",
           "hp = none != e",
           "e = Entity.none",
           "x = Range(none) + Range(e, 2)",
           "v = 1",
           "l = [1, hp]",
           "l = []",
           "{type: If, Condition: Yes}",
           "{type: Log, Message: hp is low}",
           "{type: Log, Message: s.wav}",
           "{type: Log, Message: begin}",
           "{type: Log, Message: 'hp'}",
           "{type: Log, Message: ''}",
           "{type: Log, Message: round (2)}",
           "{type: Log, Message: '{{hp}}'}",
           "s = '{' + 'hp} {other}'",
           "{type: Tween, From: '#ff0000', To: '#0000ff', Duration: 1}",
           "{type: Tween, From: [1, 0, 0], To: '#0000ff', Duration: 1}",
           "{type: SetVariable, Variable: tint, Value: '#0000ff'}",
       }) {
    EXPECT_EQ(diagnostics_of_step(step).size(), 0U) << step;
  }
}

TEST(Typing, ReportsEachMistakeOnce) {
  const std::vector<std::pair<std::string, std::string>> rows{
      {"hp /= 2", "declare it as 0.0"},
      {"hp = 2147483648", "outside the range of an int"},
      {"hp += 3000000001", "write double(3000000001) to keep 15 digits, or 3000000001.0"},
      {"hp = hp * 2654435761", "or 0x9E3779B1 for an int"},
      {"x = 3000000001 % 7", "double(3000000001)"},
      {"hp = int(-3000000001)", "double(-3000000001)"},
      {"s = string(3000000001 + 1)", "double(3000000001)"},
      {"{type: If, Condition: 3000000001 == hp}", "double(3000000001)"},
      {"{type: Log, Message: '{3000000001}'}", "double(3000000001)"},
      {"{type: Switch, Value: 3000000001, Cases: [{Value: 1}]}", "double(3000000001)"},
      {"{type: Switch, Value: hp, Cases: [{Value: 3000000001}]}", "double(3000000001)"},
      {"{type: ForEach, List: [1, 3000000001]}", "double(3000000001)"},
      {"hp = abs(nope * 2) + 1", "'nope' is not a variable or a node"},
      {"mod = calm", "did you mean 'mood'?"},
      {"hp = mod == calm", "did you mean 'mood'?"},
      {"mood = angri", "did you mean 'angry'?"},
      {"mood = Mood.angri", "Mood has no value 'angri'"},
      {"mood = Sea.calm", "expected Mood, but this is Sea"},
      {"s = hello", "write 'hello'"},
      {"s += hp", "write string(x)"},
      {"v = [1, 2]", "write vec3(x)"},
      {"v = vec3(1, 2)", "as many components"},
      {"v.xy = 0", "one component at a time"},
      {"l = [1.5]", "drops the fraction"},
      {"hp = l[x]", "drops the fraction"},
      {"hp = l.length", "write length(x)"},
      {"x = ease(x, quad_inn)", "did you mean 'quad_in'?"},
      {"x = Max(1, 2)", "did you mean 'max'?"},
      {"x = x(v)", "there is no function 'x'"},
      {"x = Range()", "Range(To, Scale) can't be called with 0 arguments"},
      {"x = Range(e, -1)", "Scale"},
      {"x = first(x, 1)", "only be used in a dataflow graph"},
      {"{type: Log, Message: hp + v.x}", R"("{hp + v.x}")"},
      {"{type: Log, Message: Range(none)}", R"("{Range(none)}")"},
      {"{type: Log, Message: random()}", R"("{random()}")"},
      {"{type: Log, Message: }", R"(or write "")"},
      {"{type: Log, Message: Null}", "'Null' means no value"},
      {"s = 'hp is {hp}'", "string(hp)"},
      {"\n      - s = 'Bob: hi'", "put the whole step in quotes"},
      {"\n      - hp = x > 0 ? 1 : 2", "select(condition, a, b)"},
      {"hp = event.amount", "'ID.amount'"},
      {"hp = hit.amount", "'ID.amount'"},
      {"{type: Switch, Value: s, Cases: [{Value: 'hi'}]}", R"(write "'hi'")"},
      {"{type: SetVariable, Variable: s, Value: 'Hi there'}", R"("'Hi there'")"},
      {"{type: Tween, From: 0, To: 1, Duration: 1, Ease: ease_in}", "quad_in"},
      {"{type: WaitEvent, id: w, Event: hit, when: w.amount > 5}", "can't filter events"},
  };
  for (const auto& [step, message] : rows) {
    const std::vector<Diagnostic> found = diagnostics_of_step(step);
    ASSERT_EQ(found.size(), 1U) << step;
    EXPECT_THAT(found.front().message, HasSubstr(message)) << step;
  }
}

TEST(Typing, WarnsOfADefaultThatBecomesText) {
  for (const std::string value : {"1.5f", "1/60", "-2s", "pi", "vec3(0, 1, 0)"}) {
    const std::string start = "system: flow\nnodes: {}\nvariables:\n  a: ";
    EXPECT_THAT(diagnostics_of(start + value).at(0).message, HasSubstr("quote the text"));
    EXPECT_EQ(diagnostics_of(std::string(start).append("'").append(value).append("'")).size(), 0U)
        << value;
  }
}

TEST(Typing, ExplainsMistakesInTransitions) {
  const std::string start = R"(
system: {extends: state_machine, events: {hit: {amount: int}}}
nodes: {pause: {type: Expression, Value: random()}}
states: {A: {transitions: [{to: A, )";
  const Diagnostic random = diagnostics_of(start + "after: pause + 1}]}}").at(0);
  EXPECT_EQ(random.code.severity, Severity::Warning);
  EXPECT_THAT(random.message, HasSubstr("'enter'"));
  EXPECT_THAT(diagnostics_of(start + "event: hit, when: hit.amount > 2}]}}").at(0).message,
              HasSubstr("'event.amount'"));
}

TEST(Typing, OnlyNestingIsLimited) {
  std::string sum = "hp = hp";
  std::string swizzles = "v = v";
  for (int i = 0; i < 5'000; ++i) {
    sum += " + hp";
    swizzles += ".xyz";
  }
  EXPECT_EQ(diagnostics_of_step(sum).size(), 0U);
  EXPECT_THAT(diagnostics_of_step(swizzles).at(0).message, HasSubstr("nested too deeply"));
}

TEST(Typing, FormulasThatDoubleAreLimited) {
  const auto doubling = [](int times) {
    std::string graph = "system:\n  extends: dataflow\n  nodes:\n";
    std::string result = "1";
    for (int i = 0; i <= times; ++i) {
      graph +=
          "    F" + std::to_string(i) + ": {kind: formula, outputs: {Result: " + result + "}}\n";
      result = "F" + std::to_string(i) + "() + F" + std::to_string(i) + "()";
    }
    return diagnostics_of(graph + "outputs: {all: F" + std::to_string(times) + "()}");
  };
  EXPECT_EQ(doubling(10).size(), 0U);
  EXPECT_THAT(doubling(60).at(0).message, HasSubstr("expands too far"));
}

TEST(Library, NoNameHidesAnother) {
  std::set<std::string_view> names;
  std::set<std::string_view> node_types;
  for (const library::Function& function : library::functions()) {
    EXPECT_TRUE(names.insert(function.name).second) << function.name;
    if (!function.node_type.empty()) {
      EXPECT_TRUE(node_types.insert(function.node_type).second) << function.name;
      EXPECT_EQ(find_built_in_node(function.node_type), nullptr) << function.name;
    }
  }
}

}  // namespace
}  // namespace gsg::compiler
