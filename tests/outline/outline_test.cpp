// What the editor's page is told of each part of the language.

#include "gsg/outline.hpp"

#include <gmock/gmock.h>

#include <functional>
#include <map>
#include <nlohmann/json.hpp>
#include <set>

#include "tests/harness/workspace.hpp"

namespace gsg::testing {
namespace {

using nlohmann::json;
using ::testing::AllOf;
using ::testing::Contains;
using ::testing::ElementsAre;
using ::testing::IsSupersetOf;
using ::testing::Not;

std::string path_text(const json& path) {
  std::string text;
  for (const json& step : path) {
    text += (text.empty() ? "" : "/") + (step.is_string() ? step.get<std::string>() : step.dump());
  }
  return text;
}

/// Calls `visit` for each object that has a path, except for problems.
void for_each_thing(const json& value, const std::function<void(const json&)>& visit) {
  if (value.contains("path") && !value.contains("severity")) {
    visit(value);
  }
  for (const json& member : value) {
    if (member.is_structured()) {
      for_each_thing(member, visit);
    }
  }
}

/// The outline of `graph.yaml`.
struct Outlined {
  json outline;

  explicit Outlined(const std::string& graph, std::map<std::string, std::string> files = {}) {
    files["graph.yaml"] = graph;
    const auto reader = [&](const std::string& path) {
      return files.contains(path) ? std::optional(files[path]) : std::nullopt;
    };
    outline = json::parse(compiler::outline_file("graph.yaml", reader).json);
  }

  /// The first thing at a path that has that member.
  json at(const std::string& path, const char* member = "path") const {
    json found;
    for_each_thing(outline, [&](const json& thing) {
      if (found.is_null() && thing.contains(member) && path_text(thing["path"]) == path) {
        found = thing;
      }
    });
    return found;
  }

  json port_at(const std::string& path) const {
    return outline["ports"][at(path, "port").at("port").get<std::size_t>()];
  }

  /// Each as "from > to", or with "~" for data, and then any output or pin.
  std::vector<std::string> wires(std::size_t graph = 0) const {
    std::vector<std::string> described;
    for (const json& wire : outline["graphs"][graph]["wires"]) {
      const std::string port = wire.value("output", wire.value("pin", ""));
      described.push_back(path_text(wire["from"]) + (wire["kind"] == "data" ? " ~ " : " > ") +
                          path_text(wire["to"]) + (port.empty() ? "" : " " + port));
    }
    return described;
  }

  static std::vector<std::string> each(const json& list, const char* member) {
    std::vector<std::string> values;
    for (const json& item : list) {
      values.push_back(member == std::string_view("path") ? path_text(item["path"])
                                                          : item.value(member, ""));
    }
    return values;
  }
};

TEST(Outline, HasACardForEachNamedNodeWithItsStepsAsRows) {
  const Outlined graph(R"(
system: flow
variables: {hp: 0}
nodes:
  begin:
    type: OnStart
    Output:
      - {if: hp < 1, then: {wait: 2, id: nap}}
      - let twice = hp * 2
      - hp = twice
      - {type: Race, Cases: [{Output: nap.Stop}, {id: late, Output: [end]}]}
  end: {type: Log, Message: "{nap.IsRunning}"}
editor: {nodes: {end: {x: 300, y: -20, folded: true}}}
)");
  EXPECT_THAT(Outlined::each(graph.outline["graphs"][0]["cards"], "role"),
              ElementsAre("entry", "action"));
  EXPECT_THAT(Outlined::each(graph.at("nodes/begin/Output")["steps"], "kind"),
              ElementsAre("card", "statement", "statement", "card"));
  EXPECT_EQ(graph.at("nodes/begin/Output/0/IfTrue/0/Duration")["literal"], 2);
  EXPECT_EQ(graph.at("nodes/begin/Output/2")["mentions"][1]["kind"], "local");
  EXPECT_EQ(graph.at("nodes/begin/Output/3/Cases/1")["trace"]["name"], "begin.Output[3][late]");
  EXPECT_THAT(
      graph.wires(),
      ElementsAre("nodes/begin/Output/3/Cases/0/Output/0 > nodes/begin/Output/0/IfTrue/0 Stop",
                  "nodes/begin/Output/3/Cases/1/Output/0 > nodes/end",
                  "nodes/begin/Output/0/IfTrue/0 ~ nodes/end/Message IsRunning"));
  EXPECT_EQ(graph.at("nodes/end")["placement"], json({{"x", 300}, {"y", -20}, {"folded", true}}));
}

TEST(Outline, TakesControlsAndThePaletteFromTheDescriptor) {
  const Outlined graph(R"(
system:
  extends: flow
  types: {Mood: {enum: [calm, angry]}}
  nodes:
    Pose:
      kind: action
      category: Acting
      inputs:
        Mood: Mood
        Speed: {type: float, min: 0, max: 9, default: 1.5, doc: How fast.}
        At: vec3
        Tint: color
        Line: string
variables: {home: [0, 0, 0]}
nodes:
  pose: {type: Pose, Mood: angry, At: home, Tint: "#ff0000", Line: "é🙂 {home.x + 1}"}
)");
  EXPECT_EQ(graph.port_at("nodes/pose/Speed"), json::parse(R"({"name": "Speed", "type": "float",
      "control": "number", "min": 0, "max": 9, "default": "1.5", "doc": "How fast."})"));
  EXPECT_EQ(graph.port_at("nodes/pose/Mood")["choices"], json({"calm", "angry"}));
  EXPECT_THAT(Outlined::each(graph.at("nodes/pose")["fields"], "form"),
              ElementsAre("literal", "unset", "reference", "literal", "expression"));
  EXPECT_EQ(graph.at("nodes/pose/Tint")["literal"], json({1, 0, 0, 1}));
  EXPECT_EQ(graph.at("nodes/pose/Line")["mentions"], json::parse(R"(
      [{"from": 5, "to": 9, "kind": "variable", "thing": ["variables", "home"]}])"));
  EXPECT_EQ(graph.outline["palette"][0]["category"], "Acting");
  EXPECT_THAT(Outlined::each(graph.outline["palette"], "type"),
              AllOf(IsSupersetOf({"Pose", "Wait", "Lerp"}), Not(Contains("Gate"))));
}

TEST(Outline, WiresADataflowGraphFromItsVariablesToItsOutputs) {
  const Outlined graph(R"(
system: {extends: dataflow, constants: {tax: 2, unread: 3}}
variables: {x: 1, xs: {type: list<int>}}
nodes:
  most: {type: First, Values: [x, tax]}
outputs:
  cost: sum(x in xs, x * most)
)");
  EXPECT_THAT(
      Outlined::each(graph.outline["graphs"][0]["cards"], "path"),
      ElementsAre("nodes/most", "variables/x", "variables/xs", "constants/tax", "outputs/cost"));
  EXPECT_THAT(
      graph.wires(),
      ElementsAre("variables/x ~ nodes/most/Values/0", "constants/tax ~ nodes/most/Values/1",
                  "variables/xs ~ outputs/cost", "nodes/most ~ outputs/cost Result"));
}

TEST(Outline, NestsStatesAndLeadsTransitionsToTheirPaths) {
  const Outlined graph(R"(
system: state_machine
events: {power: {}}
layers:
  Radio:
    any: [{to: Off, after: 9}]
    initial: On
    states:
      Off: {final: true, transitions: [{to: On/Last, event: power, when: [true, time > 1]}]}
      On: {states: {Last: {history: deep, to: News}, News: {}}}
)");
  const json children = graph.at("layers/Radio")["children"];
  EXPECT_THAT(Outlined::each(children, "role"), ElementsAre("final", "state", "any"));
  EXPECT_TRUE(children[1].value("initial", false));
  const json transition = graph.at("layers/Radio/states/Off/transitions/0");
  EXPECT_EQ(transition["label"], json({"on power", "when true", "when time > 1"}));
  EXPECT_EQ(path_text(transition["targets"][0]), "layers/Radio/states/On/states/Last");
  EXPECT_EQ(path_text(graph.at("layers/Radio/states/On/states/Last", "targets")["targets"][0]),
            "layers/Radio/states/On/states/News");
}

TEST(Outline, KeepsTheShapeOfABrokenGraphAndPutsEachErrorOnItsThing) {
  const Outlined graph(R"(
system: flow
variables: {luck: {type: intt}}
nodes:
  begin: {type: OnStart, Output: [glod = 1, nowhere, odd]}
  odd: {type: Rase, Cases: [{Output: {log: Hi}}], Done: end}
  end: {type: Wait, Durration: 1}
)");
  EXPECT_THAT(Outlined::each(graph.outline["problems"], "path"),
              ElementsAre("variables/luck/type", "nodes/begin/Output/0", "nodes/begin/Output/1",
                          "nodes/odd/type", "nodes/end/Durration"));
  EXPECT_EQ(graph.at("nodes/end/Durration")["problems"].size(), 1);
  EXPECT_EQ(graph.at("nodes/odd/Cases/0/Output/0")["type"], "Log");
  EXPECT_THAT(graph.wires(),
              ElementsAre("nodes/begin/Output/2 > nodes/odd", "nodes/odd/Done/0 > nodes/end"));
  EXPECT_EQ(Outlined("system: flow\nnodes: {a: [}").outline["kind"], "unreadable");
}

TEST(Outline, CountsSpansAsThePageDoes) {
  const std::string graph = "system: flow # é🙂\nnodes:\n  go: {type: Log, Message: \"{no}\"}\n";
  const Outlined plain(graph);
  EXPECT_EQ(plain.at("nodes/go")["span"], json({{"from", 28}, {"to", 60}}));
  EXPECT_EQ(plain.outline["problems"][0]["span"], json({{"from", 55}, {"to", 57}}));
  std::string windows = "\xEF\xBB\xBF";
  for (const char byte : graph) {
    windows += byte == '\n' ? std::string("\r\n") : std::string(1, byte);
  }
  EXPECT_EQ(Outlined(windows).outline, plain.outline);
}

TEST(Outline, GivesAContainerItsGraphsTablesAndDeclarations) {
  const Outlined graph(R"(
system: dialogue
data: {performers: cast.yaml}
uses: {Nap: nap.yaml}
events: {paid: {coins: 3}}
graphs:
  inn:
    nodes: {begin: {type: OnStart, Output: [{type: Nap}, {type: bar}]}}
  bar:
    variables: {drinks: {type: "list<string>", default: [ale, "gin, neat"]}}
    nodes: {begin: {type: OnStart, Output: end}, end: {type: Log, Message: "{drinks}"}}
)",
                       {{"cast.yaml", "mara: {name: Mara}"}, {"nap.yaml", "system: dialogue"}});
  EXPECT_EQ(graph.at("graphs/inn/nodes/begin/Output/0")["opens"], json({{"file", "nap.yaml"}}));
  EXPECT_EQ(graph.at("graphs/inn/nodes/begin/Output/1")["opens"]["graph"], "bar");
  EXPECT_EQ(graph.at("graphs/bar/nodes/end")["trace"]["name"], "end");
  EXPECT_EQ(path_text(graph.at("graphs/bar/nodes/end/Message")["mentions"][0]["thing"]),
            "graphs/bar/variables/drinks");
  EXPECT_EQ(graph.at("graphs/bar/variables/drinks/default")["value"], R"([ale, "gin, neat"])");
  EXPECT_EQ(graph.at("events/paid/coins", "what")["type"], "int");
  EXPECT_EQ(graph.outline["tables"][0]["file"], "cast.yaml");
  EXPECT_EQ(graph.at("mara/name")["literal"], "Mara");
}

TEST(Outline, SendsThePortsThatGraphsShareOnceAndOffersEachGraphItsOwnVariables) {
  const Outlined graph(R"(
system: flow
variables: {gold: 0}
graphs:
  inn: &sets {nodes: {set: {type: SetVariable, Variable: gold, Value: 1}}}
  road: *sets
  bar: {<<: *sets, variables: {drinks: 0}}
)");
  EXPECT_EQ(graph.at("graphs/inn/nodes/set/Variable")["port"],
            graph.at("graphs/road/nodes/set/Variable")["port"]);
  EXPECT_EQ(graph.port_at("graphs/inn/nodes/set/Variable")["choices"], json({"gold"}));
  EXPECT_EQ(graph.port_at("graphs/bar/nodes/set/Variable")["choices"], json({"drinks", "gold"}));
}

TEST(Outline, ShowsAVariantsValuesOverItsBases) {
  const Outlined graph("extends: wolf.yaml\nconstants: {bite: 9}",
                       {{"wolf.yaml",
                         "system: flow\nconstants: {bite: 3, reach: 2}\n"
                         "nodes: {begin: {type: OnStart}}"}});
  EXPECT_EQ(graph.outline["extends"], "wolf.yaml");
  EXPECT_EQ(graph.at("constants/bite", "form")["value"], "9");
  EXPECT_EQ(graph.port_at("constants/reach")["default"], "2");
  EXPECT_FALSE(graph.at("nodes/begin").contains("span"));
}

TEST(Outline, OffersADefaultOnlyWhereTheGraphCanGiveOne) {
  const Outlined graph("system: {extends: flow, variables: {hp: 5}, shared: {day: 1}}");
  EXPECT_EQ(graph.at("variables/hp", "what")["value"]["literal"], 5);
  EXPECT_EQ(graph.at("variables/day", "what")["type"], "int");
  EXPECT_FALSE(graph.at("variables/day", "what").contains("value"));
}

/// Whatever the page is led to must be there for it to find.
void expect_whole(const std::string& path, const std::string& text) {
  const auto reader = [&](const std::string& asked) {
    return asked == path ? text : compiler::read_from_disk(asked);
  };
  json outline = json::parse(compiler::outline_file(path, reader).json);
  std::set<json> paths;
  std::vector<json> named;
  for_each_thing(outline, [&](const json& thing) {
    paths.insert(thing["path"]);
    std::ranges::copy(thing.value("targets", json()), std::back_inserter(named));
  });
  for (const json& graph : outline["graphs"]) {
    for (const json& wire : graph["wires"]) {
      named.insert(named.end(), {wire["from"], wire["fromCard"], wire["to"], wire["toCard"]});
    }
  }
  for (const json& thing : named) {
    ASSERT_TRUE(paths.contains(thing)) << thing << " in\n" << text;
  }
}

TEST(Outline, IsWholeForEveryKindOfMistakeAndOfGraph) {
  std::size_t graphs = 0;
  for (const auto& [folder, ending] :
       {std::pair("tests/diagnostics", ".yaml"), std::pair("examples", ".yaml"),
        std::pair("tests/import", ".scxml")}) {
    for (const std::string& file : repository_files(folder, ending)) {
      SCOPED_TRACE(file);
      expect_whole(in_repository(file).string(), read_text(in_repository(file)));
      ++graphs;
    }
  }
  EXPECT_GT(graphs, 200);
}

}  // namespace
}  // namespace gsg::testing
