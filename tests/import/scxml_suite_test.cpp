// The charts of scxml-test-framework, which are found through the CMake option GSG_SUITES.

#include <gtest/gtest.h>

#include <filesystem>
#include <set>
#include <sstream>
#include <string>
#include <vector>

#include "gsg/tree.hpp"
#include "tests/harness/workspace.hpp"

namespace gsg::testing {
namespace {

using Configuration = std::set<std::string>;

/// A scenario's steps, and the ids of the active leaf states at each `show` in it.
struct ChartScript {
  std::string steps;
  std::vector<Configuration> expected;

  void expect(const compiler::Tree& ids) {
    steps += "- show\n";
    Configuration& configuration = expected.emplace_back();
    for (const compiler::Tree& id : ids.items) {
      configuration.insert(id.text);
    }
  }
};

ChartScript read_chart_script(const std::filesystem::path& json) {
  compiler::Sources sources;
  compiler::Diagnostics diagnostics(sources);
  const auto file = sources.open(json.string());
  const auto tree = file ? compiler::read_tree(sources, *file, diagnostics) : std::nullopt;
  if (!tree) {
    return {};
  }
  ChartScript script;
  script.expect(*tree->find("initialConfiguration"));
  for (const compiler::Tree& event : tree->find("events")->items) {
    if (const compiler::Tree* after = event.find("after")) {
      script.steps += "- advance: " + after->text + "e-3\n";
    }
    script.steps += "- send: '" + event.find("event")->find("name")->text + "'\n";
    script.expect(*event.find("nextConfiguration"));
  }
  return script;
}

std::vector<Configuration> shown_configurations(const std::string& records) {
  const std::string key = R"("states":[)";
  std::vector<Configuration> shown;
  for (auto at = records.find(key); at != std::string::npos; at = records.find(key, at)) {
    at += key.size();
    std::istringstream paths(records.substr(at, records.find(']', at) - at));
    Configuration& configuration = shown.emplace_back();
    for (std::string path; std::getline(paths, path, ',');) {
      path.pop_back();
      configuration.insert(path.substr(path.rfind('/') + 1));
    }
  }
  // Every run ends by showing the state once more.
  if (!shown.empty()) {
    shown.pop_back();
  }
  return shown;
}

TEST(ScxmlSuite, EveryChartPassesDirectlyAndAfterImport) {
  if (std::string_view(GSG_SUITES).empty()) {
    GTEST_SKIP() << "GSG_SUITES is not set";
  }
  const Workspace workspace;
  int count = 0;
  for (const auto& file :
       std::filesystem::recursive_directory_iterator(std::filesystem::path(GSG_SUITES) / "scxml")) {
    std::filesystem::path path = file.path();
    if (path.extension() != ".scxml") {
      continue;
    }
    ++count;
    const std::string chart = path.string();
    const ChartScript script = path.parent_path().filename() == "w3c-ecma"
                                   ? ChartScript{"- advance: 600\n- show\n", {{"pass"}}}
                                   : read_chart_script(path.replace_extension(".json"));
    ASSERT_FALSE(script.expected.empty()) << chart;
    write_text("scenario.yaml", "steps:\n" + script.steps);
    EXPECT_EQ(gsgc({"import", chart, "-o", "imported.yaml"}).status, 0) << chart;
    for (const std::string& graph : {chart, std::string("imported.yaml")}) {
      const Outcome run = gsgc({"run", graph, "--scenario", "scenario.yaml", "--json"});
      EXPECT_EQ(shown_configurations(run.out), script.expected) << chart << '\n' << run.err;
    }
  }
  EXPECT_GT(count, 0);
}

}  // namespace
}  // namespace gsg::testing
