// The glTF importer against the specification, whose rules are in the data files of gltf/.

#include <fmt/format.h>
#include <gmock/gmock.h>

#include <algorithm>
#include <cmath>
#include <iterator>
#include <map>
#include <sstream>

#include "tests/harness/workspace.hpp"
#include "tests/import/gltf_sketch.hpp"

namespace gsg::testing {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;
using Lines = std::vector<std::string>;

Lines gltf_data_lines(const std::string& file) {
  Lines lines = lines_of(read_text(in_repository("tests/import/gltf/" + file)));
  std::erase_if(lines, [](const std::string& line) { return line.empty() || line[0] == '#'; });
  return lines;
}

/// Each as "TICK MESSAGE".
Lines gltf_log_of(const Lines& arguments) {
  const Outcome outcome = gsgc(arguments);
  EXPECT_EQ(outcome.status, 0) << outcome.err << outcome.out;
  Lines log;
  for (const std::string& record : lines_of(outcome.out)) {
    std::istringstream words(record);
    std::string tick;
    std::string kind;
    std::string message;
    if (words >> tick >> kind && kind == "log") {
      std::getline(words >> std::ws, message);
      log.push_back(fmt::format("{} {}", tick, message));
    }
  }
  return log;
}

/// Word by word. A number after `~` in `expected`, and each later one, need only be near.
bool gltf_line_matches(std::string actual, std::string expected) {
  const auto words_of = [](std::string& text) {
    std::ranges::replace_if(text, [](char c) { return c == '[' || c == ']' || c == ','; }, ' ');
    std::istringstream stream(text);
    return Lines(std::istream_iterator<std::string>(stream), {});
  };
  Lines wanted = words_of(expected);
  const auto exact = static_cast<std::size_t>(std::ranges::find(wanted, "~") - wanted.begin());
  std::erase(wanted, "~");
  const Lines got = words_of(actual);
  for (std::size_t i = 0; i < std::min(got.size(), wanted.size()); ++i) {
    if (got[i] != wanted[i] &&
        (i < exact || !(std::abs(std::stod(got[i]) - std::stod(wanted[i])) < 1e-4))) {
      return false;
    }
  }
  return got.size() == wanted.size();
}

/// Runs the graph directly, and as the YAML that `import` writes without the optimiser.
void expect_gltf_log(const Lines& sketch, const Lines& scenario, const Lines& expected) {
  const Workspace workspace;
  write_text("graph.gltf", gltf_from_sketch(sketch));
  write_text("steps.yaml", fmt::format("steps: [{}]", fmt::join(scenario, ", ")));
  const Outcome imported = gsgc({"import", "graph.gltf", "-o", "graph.yaml"});
  ASSERT_EQ(imported.status, 0) << imported.err;
  for (const auto& [file, level] : {std::pair("graph.gltf", "-O1"), {"graph.yaml", "-O0"}}) {
    const Lines log = gltf_log_of(
        {"run", file, level, "--dt", "0.25", "--scenario", "steps.yaml", "--ticks", "20"});
    ASSERT_EQ(log.size(), expected.size()) << fmt::format("{}", fmt::join(log, "\n"));
    for (std::size_t i = 0; i < log.size(); ++i) {
      EXPECT_PRED2(gltf_line_matches, log[i], expected[i]) << file;
    }
  }
}

/// With variables as inputs the VM does the arithmetic, and with constants the compiler does.
void expect_gltf_operations(bool on_variables) {
  Lines sketch;
  Lines expected;
  std::size_t variables = 0;
  for (const std::string& line : gltf_data_lines("operations.txt")) {
    const std::size_t arrow = line.find(" -> ");
    const std::size_t colon = line.find(':', arrow);
    const std::size_t n = expected.size();
    std::string node = fmt::format("op{}", n);
    std::istringstream words(line.substr(0, arrow));
    for (std::string word; words >> word;) {
      if (const std::size_t equals = word.find('=');
          on_variables && equals != std::string::npos && word[0] != '#') {
        sketch.push_back(fmt::format("variable v{} {}", variables, word.substr(equals + 1)));
        sketch.push_back(fmt::format("get{0} variable/get #variable={0}", variables));
        word = fmt::format("{}=get{}", word.substr(0, equals), variables++);
      }
      node += ' ' + word;
    }
    const std::string op = line.substr(0, line.find(' '));
    sketch.insert(sketch.end(), {node, fmt::format("start{0} event/onStart out>log{0}", n),
                                 fmt::format(R"(log{0} debug/log #message="{1}_{{v}}" v=op{0}.{2})",
                                             n, op, line.substr(arrow + 4, colon - arrow - 4))});
    expected.push_back(fmt::format("0 {}{}", op, line.substr(colon + 1)));
  }
  expect_gltf_log(sketch, {}, expected);
}

TEST(GltfOperations, GiveTheValuesOfTheSpecification) {
  expect_gltf_operations(true);
  expect_gltf_operations(false);
}

/// The lines of each "== name" in a file, by the word that says what they are.
std::map<std::string, std::map<std::string, Lines>> gltf_cases(const std::string& file) {
  std::map<std::string, std::map<std::string, Lines>> cases;
  std::string name;
  for (const std::string& line : gltf_data_lines(file)) {
    const std::string first = line.substr(0, line.find(' '));
    if (first == "==") {
      name = line.substr(3);
    } else if (first == "expect" || first == "step") {
      cases[name][first].push_back(line.substr(first.size() + 1));
    } else {
      cases[name]["sketch"].push_back(line);
    }
  }
  return cases;
}

TEST(GltfGraphs, BehaveAsTheSpecificationSays) {
  for (const char* file : {"flows.txt", "scene.txt"}) {
    for (auto& [name, lines] : gltf_cases(file)) {
      SCOPED_TRACE(name);
      expect_gltf_log(lines["sketch"], lines["step"], lines["expect"]);
    }
  }
}

TEST(GltfMistakes, AreNamedAtTheirPlace) {
  const Workspace workspace;
  for (auto& [name, lines] : gltf_cases("mistakes.txt")) {
    write_text("graph.gltf", gltf_from_sketch(lines["sketch"]));
    const Outcome outcome = gsgc({"check", "graph.gltf"});
    for (const std::string& expected : lines["expect"]) {
      EXPECT_THAT(outcome.err, HasSubstr(expected)) << name;
    }
    EXPECT_EQ(outcome.status, lines["expect"].at(0).find("error") != std::string::npos ? 1 : 0)
        << name;
  }
}

TEST(GltfMistakes, IncludeHavingNoGraph) {
  const Workspace workspace;
  write_text("model.gltf", R"({"asset": {"version": "2.0"}})");
  EXPECT_THAT(gsgc({"check", "model.gltf"}).err, HasSubstr("model.gltf:1:1: error G301"));
}

std::string gltf_greeting() {
  return gltf_from_sketch({"start event/onStart out>log", R"(log debug/log #message="hi")"});
}

TEST(GltfFiles, LoadAsBinaryOrWithAByteOrderMark) {
  const Workspace workspace;
  write_text("binary.GLB", glb_from_json(gltf_greeting()));
  write_text("marked.gltf", "\xEF\xBB\xBF" + gltf_greeting());
  EXPECT_EQ(gltf_log_of({"run", "binary.GLB"}), Lines{"0 hi"});
  EXPECT_EQ(gltf_log_of({"run", "marked.gltf"}), Lines{"0 hi"});
}

TEST(GltfFiles, AreRefusedWhenCutAndLeaveTheOutputAlone) {
  const Workspace workspace;
  write_text("out.yaml", "earlier");
  const std::string json = gltf_greeting();
  for (const auto& [name, whole] :
       {std::pair("cut.gltf", json), {"cut.glb", glb_from_json(json)}}) {
    for (std::size_t size = 0; size < whole.size(); size += size < 24 ? 1 : 37) {
      write_text(name, whole.substr(0, size));
      const Outcome outcome = gsgc({"import", name, "-o", "out.yaml"});
      EXPECT_EQ(outcome.status, 1) << size;
      EXPECT_THAT(outcome.err, AllOf(HasSubstr(name), HasSubstr(whole == json ? "G10" : "G300")));
    }
  }
  EXPECT_EQ(read_text("out.yaml"), "earlier");
}

TEST(GltfFiles, MayHaveUnusedTypesEmptyFlowsAndOtherSockets) {
  const Workspace workspace;
  const auto write_graph = [](const std::string& variables) {
    write_text("graph.gltf", R"({"nodes": [{}], "extensions": {"KHR_interactivity": {"graphs": [{
      "types": [{"signature": "int"}, {"signature": "string"}], "variables": [)" +
                                 variables + R"(],
      "declarations": [{"op": "event/onStart"}, {"op": "debug/log"},
        {"op": "event/onSelect", "extension": "KHR_node_selectability",
         "outputValueSockets": {"pressure": {"type": 0}}}],
      "nodes": [{"declaration": 0, "flows": {"out": {"node": 1}}},
        {"declaration": 1, "configuration": {"message": {"value": ["{a}"]}},
         "values": {"a": {"node": 2, "socket": "pressure"}}, "flows": {"out": {}}},
        {"declaration": 2}]}]}}})");
  };
  write_graph("");
  EXPECT_EQ(gltf_log_of({"run", "graph.gltf"}), Lines{"0 0"});
  write_graph(R"({"type": 1})");
  EXPECT_THAT(gsgc({"check", "graph.gltf"}).err, HasSubstr("there is no type 'string'"));
}

TEST(GltfFiles, MayHaveLongChainsOfValuesAndFlows) {
  constexpr int length = 1500;
  Lines sketch{"start event/onStart out>flow0", "sum0 math/Pi"};
  for (int i = 0; i < length; ++i) {
    sketch.push_back(fmt::format("sum{} math/add a=sum{} b=float:1", i + 1, i));
    sketch.push_back(
        fmt::format("flow{} flow/for startIndex=int:0 endIndex=int:1 loopBody>flow{}", i, i + 1));
  }
  sketch.push_back(fmt::format(R"(flow{0} debug/log #message="{{a}}" a=sum{0})", length));
  const Workspace workspace;
  write_text("long.gltf", gltf_from_sketch(sketch));
  EXPECT_THAT(gltf_log_of({"run", "long.gltf"}), ::testing::ElementsAre(HasSubstr("0 1503.14159")));
}

}  // namespace
}  // namespace gsg::testing
