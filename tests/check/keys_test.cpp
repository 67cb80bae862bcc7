#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <string>
#include <vector>

#include "tests/check/checked_files.hpp"

namespace gsg::compiler {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

std::vector<std::string> node_keys(const std::string& graph, const std::string& path = "a.yaml") {
  return each(CheckedFiles().checked(graph, "", path).nodes, &Node::key);
}

std::string starting_with(const std::string& steps) {
  return "system: flow\nnodes: {go: {type: OnStart, Output: [" + steps + "]}}";
}

TEST(Keys, DependOnContentAlone) {
  const std::vector<std::string> keys = node_keys(starting_with("{type: Wait, Duration: 0.5}"));
  // Saves hold this key, so it must be the same in every release.
  EXPECT_THAT(keys, ElementsAre("go", "go#Wait-dbe8738bedce"));
  EXPECT_EQ(keys,
            node_keys(starting_with("{Duration: '5e-1', doc: A nap, type: Wait, editor: {x: 1}}")));
  EXPECT_EQ(keys, node_keys(R"({"system": "flow", "nodes": {"go": {"type": "OnStart",
      "Output": {"type": "Wait", "Duration": 0.50}}}})",
                            "a.json"));
  EXPECT_THAT(node_keys(starting_with(
                  "{type: Once}, {type: Wait, Duration: 0.5, Done: {type: Log, Message: Up}}")),
              testing::IsSupersetOf(keys));
  EXPECT_NE(keys, node_keys(starting_with("{type: Wait, Duration: 0.6}")));
}

TEST(Keys, TwinsAreCounted) {
  const std::vector<std::string> keys = node_keys(starting_with("{type: Once}, {type: Once}"));
  EXPECT_EQ(keys[2], keys[1] + "~2");
}

TEST(Keys, AreNotChangedByATag) {
  const auto keys = [](const std::string& outer, const std::string& item,
                       const std::string& inner) {
    const CheckedProgram program =
        checked(starting_with("{type: Once}, {type: Stepper, " + outer + "Cases: [{" + item +
                              "once: true, Output: {" + inner + "type: Once}}]}"));
    std::vector<std::string> all = each(program.nodes, &Node::key);
    all.push_back(program.nodes.at(2).items.at(0).key);
    return all;
  };
  EXPECT_EQ(keys("id: t0a1b2c, ", "id: t3d4e5f, ", "id: t6a7b8c, "), keys("", "", ""));
  EXPECT_NE(keys("id: t000001, ", "", ""), keys("", "", ""));
}

TEST(Keys, CasesKeepTheirsWhenReordered) {
  const auto case_keys = [](const std::string& first, const std::string& second) {
    const CheckedProgram program =
        checked(starting_with("{type: Together, Cases: [{Output: {type: Wait, Duration: " + first +
                              "}}, {Output: {type: Wait, Duration: " + second + "}}]}"));
    return each(program.nodes[1].items, &Item::key);
  };
  const std::vector<std::string> keys = case_keys("1", "2");
  EXPECT_THAT(case_keys("2", "1"), ElementsAre(keys[1], keys[0]));
}

const std::string inn_graph = R"(system: dialogue
variables: {gold: 0, name: Ann}
graphs:
  inn:
    nodes:
      hello: {type: Text, Text: "{name} has {gold + 1}"}
      ask:
        type: Selection
        Options:
          - {id: leave, Text: Goodbye}
          - {Text: A room}
)";

TEST(Translation, ReplacesTextsAndKeepsKeys) {
  const CheckedProgram english = checked(inn_graph);
  const std::string room = english.texts.at(2).key;
  EXPECT_THAT(each(english.texts, &TranslatableText::key),
              ElementsAre("inn.hello.Text", "inn.ask.leave.Text", "inn.45d4b74d0930"));
  const CheckedProgram french = CheckedFiles().checked(
      inn_graph, "inn.hello.Text: '{gold+1} pour {name}'\ninn.ask.leave.Text: Adieu\n" + room +
                     ": Une chambre");
  const Item& option = french.nodes[1].items[1];
  EXPECT_EQ(french.expressions[option.inputs[0].value].constant().text, "Une chambre");
  EXPECT_EQ(option.key, english.nodes[1].items[1].key);
}

TEST(Translation, ReportsEachMistakeAtItsPlace) {
  EXPECT_THAT(CheckedFiles().mistakes(
                  inn_graph, "inn.hello.Text: '{nom}'\ninn.ask.leave.Text: Adieu\ninn.gone: Parti"),
              ElementsAre("1 G202", "3 G71", "11 G70"));
}

TEST(Translation, GrowsTheInstanceOnlyIfItIsFarLonger) {
  const std::string graph = R"(system: flow
events: {say: {line: text}}
nodes: {send: {type: SendEvent, Event: say, line: )" +
                            repeated("e", 80) + "}}";
  const CheckedProgram french = CheckedFiles().checked(graph, "send.line: Bref");
  EXPECT_EQ(french.events[0].fields[0].type, checked(graph).events[0].fields[0].type);
  const auto capacity_for = [&](int length) {
    const CheckedProgram program =
        CheckedFiles().checked(graph, "send.line: " + repeated("f", length));
    return program.events[0].fields[0].type.capacity;
  };
  EXPECT_EQ(capacity_for(320), french.events[0].fields[0].type.capacity);
  EXPECT_EQ(capacity_for(321), 321U);
}

}  // namespace
}  // namespace gsg::compiler
