#include <gmock/gmock.h>

#include <cstdlib>
#include <pugixml.hpp>

#include "tests/harness/workspace.hpp"

namespace gsg::testing {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::Not;

std::string view_of(const std::string& graph, const std::string& output,
                    std::vector<std::string> arguments = {}) {
  arguments.insert(arguments.begin(), {"view", in_repository(graph).string(), "-o", output});
  const Outcome outcome = gsgc(arguments);
  EXPECT_EQ(outcome.status, 0) << graph << outcome.err;
  return read_text(output);
}

TEST(View, TellsTriggersFromDataAndNamesTheirPorts) {
  const Workspace workspace;
  // Box 1 is the If, and box 3 the Tween, whose Result an assignment reads.
  EXPECT_THAT(view_of("examples/door/door.yaml", "door.dot"),
              AllOf(HasSubstr("IfFalse ▸"), HasSubstr("g0b1:r1:e -> g0b3:head:w"),
                    ::testing::ContainsRegex("g0b3:r.:e -> g0b.:r0:w .id=g0a., [^;]*dashed")));
}

TEST(View, DrawsAGraphWithErrorsButLeavesThePictureOfOneItCannotRead) {
  const Workspace workspace;
  write_text("a.yaml", "system: flow\nnodes: {begin: {type: OnStart, Output: \"glod = '<b>'\"}}");
  for (const auto& [output, mark] :
       {std::pair("a.svg", "✖"), std::pair("a.html", R"("problems":[{)")}) {
    EXPECT_EQ(gsgc({"view", "a.yaml", "-o", output}).status, 1);
    EXPECT_THAT(read_text(output), AllOf(HasSubstr("OnStart"), HasSubstr(mark)));
  }
  const std::string picture = read_text("a.svg");
  write_text("a.yaml", "system: flow\nnodes: {begin: [}");
  EXPECT_EQ(gsgc({"view", "a.yaml", "-o", "a.svg"}).status, 1);
  EXPECT_EQ(read_text("a.svg"), picture);
}

TEST(View, DrawsEveryCaseAndImportedChart) {
  const Workspace workspace;
  for (const auto& [folder, ending] :
       {std::pair("tests/cases", "/graph.yaml"), std::pair("tests/import", ".scxml")}) {
    for (const std::string& graph : repository_files(folder, ending)) {
      EXPECT_THAT(view_of(graph, "graph.dot"), HasSubstr("g0b0 [")) << graph;
    }
  }
}

TEST(View, KeepsAuthorsTextAsTextInAPicture) {
  const Workspace workspace;
  pugi::xml_document svg;
  ASSERT_TRUE(svg.load_string(view_of("tests/cli/hostile_text.yaml", "text.svg").c_str()));
  std::vector<std::string> texts;
  for (const pugi::xpath_node& text : svg.select_nodes("//text")) {
    texts.emplace_back(text.node().text().get());
  }
  EXPECT_THAT(texts,
              AllOf(::testing::Contains("</script>"), ::testing::Contains(R"(<b>"дверь"\N扉)"),
                    ::testing::Contains(HasSubstr(R"(</script> &amp; ]]> \G\ {said})"))));
}

TEST(View, APageHoldsTheRunAndNoMarkupOfTheAuthors) {
  const Workspace workspace;
  const std::string page =
      view_of("tests/cli/hostile_text.yaml", "text.html",
              {"--scenario", in_repository("tests/cli/hostile_text.test.yaml").string()});
  const std::size_t start = page.find(R"({"files":[{"file":)");
  const std::string data = page.substr(start, page.find("</script>\n", start) - start);
  EXPECT_THAT(data, AllOf(Not(HasSubstr("<")), HasSubstr(R"("values":{"own count":"2"})")));
}

TEST(View, APageHoldsTheGraphsThatItsGraphLeadsToAndReplacesAnEarlierPage) {
  const Workspace workspace;
  const std::string page = view_of("examples/enemy/cub.yaml", "cub.html");
  for (const std::string file : {"cub.yaml", "wolf.yaml", "attack.yaml"}) {
    EXPECT_NE(page.find(file + R"(","text":")"), std::string::npos) << file;
  }
  EXPECT_NE(page.find("connect-src 'none'"), std::string::npos);
  EXPECT_TRUE(view_of("examples/enemy/cub.yaml", "cub.html") == page);
}

TEST(View, SaysWhyASystemHasNoPage) {
  const Workspace workspace;
  write_text("game.yaml", "extends: flow");
  const Outcome outcome = gsgc({"view", "game.yaml", "-o", "game.html"});
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.err, HasSubstr("system"));
  EXPECT_FALSE(std::filesystem::exists("game.html"));
}

TEST(View, ATimelineShowsMapsAndStructsWhole) {
  const Workspace workspace;
  EXPECT_THAT(view_of("tests/language/data/maps.yaml", "maps.html",
                      {"--scenario", in_repository("tests/language/data/maps.test.yaml").string()}),
              HasSubstr(R"("own stock":"{sword: {item: rope, count: 5}}")"));
}

TEST(View, SaysWhatToInstallWithoutGraphviz) {
  const Workspace workspace;
  const std::string door = in_repository("examples/door/door.yaml").string();
  const std::string earlier = "<svg><title>gsg</title></svg>";
  write_text("door.svg", earlier);
  const char* found = std::getenv("PATH");
  const std::string path = found != nullptr ? found : "";
  setenv("PATH", ".", 1);
  const Outcome svg = gsgc({"view", door, "-o", "door.svg"});
  const Outcome dot = gsgc({"view", door, "-o", "door.dot"});
  setenv("PATH", path.c_str(), 1);
  EXPECT_EQ(svg.status, 1);
  EXPECT_THAT(svg.err, AllOf(HasSubstr("G296"), HasSubstr("apt install graphviz")));
  EXPECT_EQ(read_text("door.svg"), earlier);
  EXPECT_EQ(dot.status, 0);
}

TEST(Schema, HoldsTheNodeTypesOfItsSystemAlone) {
  EXPECT_THAT(gsgc({"schema", "dialogue"}).out,
              AllOf(HasSubstr("draft-07"), HasSubstr(R"("const": "Selection")"),
                    HasSubstr(R"("IfTrue": {)"), Not(HasSubstr(R"("const": "Gate")"))));
  EXPECT_THAT(gsgc({"schema", "--for", "system"}).out, HasSubstr(R"("state_bytes": {)"));
  EXPECT_THAT(gsgc({"schema", "--for", "scenario"}).out, HasSubstr(R"("mark_dirty": {)"));
}

}  // namespace
}  // namespace gsg::testing
