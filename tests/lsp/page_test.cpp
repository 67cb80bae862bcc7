// The same answers, as the visual editor's page asks for them.

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <nlohmann/json.hpp>
#include <string>

#include "cli/edit/routes.hpp"
#include "tests/harness/workspace.hpp"

namespace gsg::testing {
namespace {

using nlohmann::json;

json ask_for_page(const std::string& route, json request, const std::string& text) {
  request["file"] = "a.yaml";
  request["text"] = text;
  write_text("a.yaml", text);
  return json::parse(
      cli::edit::all_routes().answer(cli::edit::Project("."), route, request.dump()).json);
}

TEST(EditorsPage, CompletesInAFieldThatIsNotWrittenYet) {
  const Workspace workspace;
  const std::string graph =
      "system: flow\nvariables: {home: [0, 1]}\nnodes: {go: {type: OnStart, Output: {log: Hi}}}";
  const auto in_field = [&](const char* key, const std::string& draft, int cursor) {
    const json field{"nodes", "go", "Output", 0, key};
    return ask_for_page("complete", {{"field", field}, {"draft", draft}, {"cursor", cursor}},
                        graph);
  };
  const json in_hole = in_field("Message", "😀 \"a\", {home.xx}", 15);
  EXPECT_EQ(std::pair(in_hole["from"], in_hole["to"]), std::pair(json(14), json(16)));
  EXPECT_EQ(in_hole["suggestions"].size(), 2U);
  EXPECT_EQ(in_field("when", "", 0)["suggestions"].at(0)["label"], "true");
  EXPECT_EQ(in_field("when", "max(1, ", 7)["suggestions"].at(0)["label"], "home");
}

TEST(EditorsPage, CountsInUtf16FromTheVeryStartOfTheSource) {
  const Workspace workspace;
  const std::string graph = "\xEF\xBB\xBF# 😀\r\nsystem: flow\r\nvariables: {hp: 1}\r\nno";
  EXPECT_EQ(ask_for_page("complete", {{"cursor", 43}}, graph)["from"], 41);
  EXPECT_EQ(ask_for_page("hover", {{"cursor", 34}}, graph),
            json({{"from", 33}, {"to", 35}, {"signature", "hp: int"}, {"doc", ""}}));
}

TEST(EditorsPage, RenamesTheThingAtAPathInUnsavedFilesToo) {
  const Workspace workspace;
  write_text("a.test.yaml", "graph: a.yaml");
  const std::string graph =
      "system: flow\nnodes: {\"go\": {type: OnStart, Output: {wait: 1, id: n}}}\n";
  const json inner{{"op", "rename"}, {"thing", {"nodes", "go", "Output", 0}}, {"name", "nap"}};
  const json outer{
      {"op", "rename"}, {"thing", {"nodes", "go"}}, {"name", "begin"}, {"withoutWas", true}};
  const json reply =
      ask_for_page("edit",
                   {{"edits", {inner, outer}},
                    {"unsaved", {{"a.test.yaml", "graph: a.yaml\nsteps: [expect: {waiting: n}]"}}}},
                   graph);
  EXPECT_EQ(
      reply["text"],
      "system: flow\nnodes: {\"begin\": {type: OnStart, Output: {wait: 1, id: nap, was: n}}}\n");
  EXPECT_EQ(reply["made"].at(1), json({"nodes", "begin"}));
  EXPECT_EQ(reply["others"].at(0)["text"], "graph: a.yaml\nsteps: [expect: {waiting: nap}]");
}

}  // namespace
}  // namespace gsg::testing
