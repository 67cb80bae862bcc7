#include <gmock/gmock.h>

#include "cli/depfile.hpp"
#include "gsg/compiler.hpp"
#include "tests/harness/workspace.hpp"

namespace gsg::testing {
namespace {

namespace fs = std::filesystem;
using ::testing::HasSubstr;

constexpr std::string_view shared_system = "id: game\nextends: flow\nvariables: {hp: 3}\n";
constexpr std::string_view greeter =
    "system: ../game.yaml\n"
    "nodes:\n"
    "  begin:\n"
    "    type: OnStart\n"
    "    Output: {type: Log, Message: \"Héllo {hp}\"}\n";
constexpr std::string_view graph_with_warning =
    "system: {id: odd, extends: flow, nodes: {Look: {kind: query, outputs: {Out: int}}}}\n"
    "nodes: {}\n";

class Compile : public ::testing::Test {
 protected:
  Compile() {
    write_text("game.yaml", shared_system);
    write_text("a/greet.yaml", greeter);
  }

 private:
  Workspace workspace_;
};

TEST_F(Compile, WritesBesideTheGraphAndLeavesNothingElse) {
  const Outcome outcome = gsgc({"compile", "a/greet.yaml"});
  EXPECT_EQ(outcome.status, 0);
  EXPECT_EQ(outcome.out + outcome.err, "");
  EXPECT_THAT(std::vector<fs::path>(fs::directory_iterator("a"), {}),
              ::testing::UnorderedElementsAre("a/greet.yaml", "a/greet.gsgb"));
}

TEST_F(Compile, LeavesTheEarlierOutputAfterAnError) {
  write_text("out.gsgb", "earlier");
  write_text("out.d", "earlier");
  write_text("bad.yaml", "system: flow\nnodes: {a: {type: Nonesuch}}\n");
  const Outcome outcome = gsgc({"compile", "bad.yaml", "-o", "out.gsgb", "--depfile", "out.d"});
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.err, HasSubstr("bad.yaml:2:19: error G"));
  EXPECT_EQ(read_text("out.gsgb"), "earlier");
  EXPECT_EQ(read_text("out.d"), "earlier");
}

TEST_F(Compile, GivesTheSameBytesFromAnyFolder) {
  gsgc({"compile", "a/greet.yaml", "-o", "relative.gsgb"});
  gsgc({"compile", fs::absolute("a/greet.yaml").string(), "-o", "absolute.gsgb"});
  fs::current_path("a");
  gsgc({"compile", "greet.yaml"});
  EXPECT_EQ(read_text("greet.gsgb"), read_text("../relative.gsgb"));
  EXPECT_EQ(read_text("greet.gsgb"), read_text("../absolute.gsgb"));
}

TEST_F(Compile, GivesTheSameBytesWithAByteOrderMarkAndCrlf) {
  gsgc({"compile", "a/greet.yaml", "-o", "plain.gsgb"});
  for (const char* path : {"game.yaml", "a/greet.yaml"}) {
    std::string text = "\xEF\xBB\xBF";
    for (const std::string& line : lines_of(read_text(path))) {
      text += line + "\r\n";
    }
    write_text(path, text);
  }
  gsgc({"compile", "a/greet.yaml", "-o", "windows.gsgb"});
  EXPECT_EQ(read_text("windows.gsgb"), read_text("plain.gsgb"));
}

TEST_F(Compile, GivesTheSameBytesFromMemory) {
  gsgc({"compile", "a/greet.yaml"});
  const auto reader = [](const std::string& path) {
    return std::optional<std::string>(path == "unsaved/game.yaml" ? shared_system : greeter);
  };
  const auto result = compiler::compile_file("unsaved/a/greet.yaml", {.reader = reader});
  EXPECT_EQ(std::string(result.bytecode.begin(), result.bytecode.end()), read_text("a/greet.gsgb"));
  EXPECT_THAT(result.files_read,
              ::testing::ElementsAre("unsaved/a/greet.yaml", "unsaved/game.yaml"));
}

TEST_F(Compile, PutsSeveralGraphsInAFolderOnSeveralThreads) {
  write_text("b/other.yaml", greeter);
  EXPECT_EQ(gsgc({"compile", "a/greet.yaml", "b/other.yaml", "-j", "2", "-o", "new/out"}).status,
            0);
  gsgc({"compile", "a/greet.yaml", "b/other.yaml"});
  EXPECT_EQ(read_text("new/out/greet.gsgb"), read_text("a/greet.gsgb"));
  EXPECT_EQ(read_text("new/out/other.gsgb"), read_text("b/other.gsgb"));
}

TEST_F(Compile, RefusesTwoOutputsOfOneName) {
  write_text("b/greet.yaml", greeter);
  const Outcome outcome = gsgc({"compile", "a/greet.yaml", "b/greet.yaml", "-o", "out"});
  EXPECT_EQ(outcome.status, 2);
  EXPECT_THAT(outcome.err, HasSubstr("'a/greet.yaml' and the output of 'b/greet.yaml'"));
  EXPECT_FALSE(fs::exists("out"));
}

TEST_F(Compile, NeverReplacesASource) {
  EXPECT_EQ(gsgc({"compile", "a/greet.yaml", "-o", "a/../game.yaml"}).status, 2);
  EXPECT_EQ(gsgc({"compile", "a/greet.yaml", "--depfile", "game.yaml"}).status, 2);
  EXPECT_EQ(read_text("game.yaml"), shared_system);
}

TEST_F(Compile, ReportsAnOutputThatCannotBeWritten) {
  const Outcome outcome = gsgc({"compile", "a/greet.yaml", "-o", "game.yaml/out.gsgb"});
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.err, HasSubstr("game.yaml/out.gsgb: error G291"));
}

TEST_F(Compile, WritesThroughALink) {
  write_text("real.gsgb", "earlier");
  fs::create_symlink("real.gsgb", "link.gsgb");
  gsgc({"compile", "a/greet.yaml", "-o", "link.gsgb"});
  EXPECT_TRUE(fs::is_symlink("link.gsgb"));
  EXPECT_THAT(read_text("real.gsgb"), HasSubstr("GSGB"));
}

TEST_F(Compile, ListsWhatItReadInADepfile) {
  write_text("my $1 #2/c:d.yaml", greeter);
  gsgc({"compile", "my $1 #2/c:d.yaml", "-o", "o ut.gsgb", "--depfile", "out.d"});
  EXPECT_EQ(read_text("out.d"),
            "o\\ ut.gsgb: my\\ $$1\\ \\#2/c\\:d.yaml game.yaml\n"
            "my\\ $$1\\ \\#2/c\\:d.yaml:\n"
            "game.yaml:\n");
  EXPECT_EQ(cli::depfile_text({{"C:/out", {"a\\ b"}}, {"next", {"a\\ b"}}}),
            "C:/out: a\\\\\\ b\nnext: a\\\\\\ b\na\\\\\\ b:\n");
  EXPECT_EQ(cli::depfile_text({{"out", {"a\nb"}}}), std::nullopt);
}

TEST_F(Compile, StripsTheSourceMap) {
  gsgc({"compile", "a/greet.yaml", "-o", "full.gsgb"});
  gsgc({"compile", "a/greet.yaml", "-o", "stripped.gsgb", "--strip"});
  EXPECT_THAT(gsgc({"disasm", "full.gsgb"}).out, HasSubstr("greet.yaml"));
  EXPECT_THAT(read_text("stripped.gsgb"), ::testing::Not(HasSubstr("greet.yaml")));
  EXPECT_THAT(gsgc({"run", "stripped.gsgb"}).out, HasSubstr("Héllo 3"));
}

TEST_F(Compile, FailsOnAWarningOnlyWithWerror) {
  write_text("odd.yaml", graph_with_warning);
  EXPECT_EQ(gsgc({"compile", "odd.yaml", "--werror"}).status, 1);
  EXPECT_FALSE(fs::exists("odd.gsgb"));
  const Outcome outcome = gsgc({"compile", "odd.yaml"});
  EXPECT_EQ(outcome.status, 0);
  EXPECT_THAT(outcome.err, HasSubstr("warning G"));
}

TEST_F(Compile, AppliesATranslationOfWhatStringsPrints) {
  write_text("inn.yaml",
             "system: dialogue\n"
             "data: {performers: {mara: {name: Mara}}}\n"
             "nodes:\n"
             "  begin: {type: OnStart, Output: hello}\n"
             "  hello: {type: Text, Speaker: mara, Text: Welcome}\n");
  std::string texts = gsgc({"strings", "inn.yaml"}).out;
  ASSERT_THAT(texts, HasSubstr("\"Welcome\""));
  write_text("fr.json", texts.replace(texts.find("Welcome"), 7, "Bienvenue"));
  EXPECT_EQ(gsgc({"compile", "inn.yaml", "--strings", "fr.json"}).err, "");
  EXPECT_THAT(gsgc({"run", "inn.gsgb"}).out, HasSubstr("Bienvenue"));
}

TEST(Check, ReportsASharedSystemsMistakeOnceAsJson) {
  const Workspace workspace;
  write_text("game.yaml", "id: game\nextends: flo\n");
  write_text("a/one.yaml", greeter);
  write_text("a/two.yaml", greeter);
  const Outcome outcome = gsgc({"check", "--json", "a/one.yaml", "a/two.yaml", "game.yaml"});
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(lines_of(outcome.out),
              ::testing::ElementsAre(::testing::StartsWith(
                  R"({"file":"game.yaml","line":2,"column":10,"length":3,"severity":"error",)"
                  R"("code":"G140","message":)")));
}

}  // namespace
}  // namespace gsg::testing
