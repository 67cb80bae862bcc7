#include <gmock/gmock.h>

#include <filesystem>
#include <string>
#include <vector>

#include "gsg/compiler.hpp"
#include "tests/harness/workspace.hpp"
#include "tests/import/yarn_plan.hpp"

namespace gsg::testing {
namespace {

using ::testing::HasSubstr;
using ::testing::StartsWith;

/// A node whose first line is the third of its file.
std::string yarn_node(const std::string& body, const std::string& title = "Start") {
  return "title: " + title + "\n---\n" + body + "\n===\n";
}

/// The first thing that checking the script reports, as in "3:1 G340 its message".
std::string first_yarn_report(const std::string& script) {
  const auto reader = [&](const std::string&) { return script; };
  const compiler::Compilation checked = compiler::check_file("a.yarn", {.reader = reader});
  if (checked.diagnostics.empty()) {
    return "";
  }
  const compiler::Diagnostic& first = checked.diagnostics.front();
  return std::to_string(first.position.line) + ":" + std::to_string(first.position.column) + " G" +
         std::to_string(first.code.number) + " " + first.message;
}

void expect_yarn_reports(const std::vector<std::pair<std::string, std::string>>& bodies) {
  for (const auto& [body, report] : bodies) {
    EXPECT_THAT(first_yarn_report(yarn_node(body)), StartsWith(report)) << body;
  }
}

TEST(Yarn, ReportsBadSyntax) {
  expect_yarn_reports(
      {{"<<if true>>\nA", "3:1 G340 this has no <<endif>>"},
       {"<<endonce>>", "3:1 G340 this belongs to no <<once>>"},
       {"<<if true>>\n<<else>>\n<<else>>\n<<endif>>", "5:1 G340 expected <<endif>>"},
       {"<<if true>>\n<<else if false>>\n<<endif>>", "4:8 G340 write <<elseif>>"},
       {"<<if $a = 1>>\n<<endif>>", "3:9 G340 expected '>>' to end the command; to"},
       {"<<set gold = 1>>", "3:7 G340 expected a variable"},
       {"<<set $a = null>>", "3:12 G340 Yarn has no null"},
       {"Hello {$a", "3:10 G340 expected '}'"},
       {"Hello <<jump A>>", "3:9 G340 only <<if>> or <<once>>"},
       {"We're #1 now", "3:10 G340 only hashtags"},
       {"C:\\new", "3:3 G340 this is no escape"},
       {"{" + std::string(100, '(') + "1}", "3:66 G340 this expression is nested"}});
}

TEST(Yarn, LimitsTheDepthOfBlocksToWhatCanBeImported) {
  const Workspace workspace;
  const auto nested = [](std::size_t depth) {
    std::string body;
    for (std::size_t level = 0; level < depth; ++level) {
      body += std::string(level, ' ') + "Say\n" + std::string(level, ' ') + "-> Go\n";
    }
    return yarn_node(body);
  };
  write_text("deep.yarn", nested(45));
  EXPECT_EQ(gsgc({"import", "deep.yarn", "-o", "deep.yaml"}).err, "");
  EXPECT_EQ(gsgc({"check", "deep.yaml"}).err, "");
  EXPECT_THAT(first_yarn_report(nested(46)), HasSubstr("nested more than 45 deep"));
}

TEST(Yarn, ReportsBadNodes) {
  EXPECT_THAT(first_yarn_report(""), StartsWith("1:1 G341 this story has no node"));
  EXPECT_THAT(first_yarn_report("tags: a\n---\n==="),
              StartsWith("1:1 G341 this node needs a header"));
  EXPECT_THAT(first_yarn_report("title: A\n---\nHi\n"),
              StartsWith("1:1 G341 this node has no '==='"));
  EXPECT_THAT(first_yarn_report(yarn_node("A") + yarn_node("B")),
              StartsWith("5:8 G341 another node"));
  EXPECT_THAT(first_yarn_report(yarn_node("A", "My Node")), StartsWith("1:8 G340 a title is"));
}

TEST(Yarn, ReportsBadDeclarations) {
  expect_yarn_reports(
      {{"<<declare $a = 1>>\n<<declare $a = 1>>", "4:11 G342 $a is already"},
       {"<<declare $a = 1 as Fruit>>", "3:21 G342 there is no type"},
       {"<<declare $a = 1 + 1>>\n<<set $a = 1>>", "4:7 G342 $a is a smart"},
       {"<<declare $a = $a + 1>>", "3:11 G342 a smart variable can't"},
       {"<<enum E>>\n<<endenum>>", "3:1 G342 an enum needs"},
       {"<<enum E>>\n<<case A = 1>>\n<<case B>>\n<<endenum>>", "5:1 G342 an enum's"}});
}

TEST(Yarn, ReportsWrongTypes) {
  const std::string enums = "<<enum A>><<case X>><<endenum>><<enum B>><<case X>><<endenum>>\n";
  expect_yarn_reports({{"<<declare $a = 1 as string>>", "3:16 G343 expected a string"},
                       {"<<set $a = true>>\n<<declare $a = 1>>", "3:12 G343 expected a number"},
                       {"<<if 1>>\n<<endif>>", "3:6 G343 expected a bool"},
                       {"<<jump {1}>>", "3:9 G343 expected a string"},
                       {"{\"a\" + 1}", "3:8 G343 expected a string"},
                       {"{\"a\" < \"b\"}", "3:2 G343 expected a number"},
                       {"{$a}", "3:2 G343 nothing shows the type of $a"},
                       {"{dice()}", "3:2 G343 dice takes 1 argument"},
                       {"{f(1) + 1} {f(\"a\")}", "3:15 G343 expected a number"},
                       {enums + "{A.X == B.X}", "4:9 G343 expected a case of A"},
                       {enums + "{A.Y}", "4:2 G343 A has no case Y"}});
}

TEST(Yarn, ReportsBadLineIds) {
  expect_yarn_reports({{"A #line:a\nB #line:a", "4:3 G344 line 3 of a.yarn already"},
                       {"{1} #line:a\n{1} #shadow:a", "4:5 G344 a shadow line can't"},
                       {"A #line:a\nA #line:b #shadow:a", "4:11 G344 a line can't have both"}});
}

TEST(Yarn, ReportsWhatCannotBeTranslated) {
  expect_yarn_reports({{"{format(\"{0:P1}\", 1)}", "3:9 G345 this format"},
                       {"{random_int(1, 2) + dice(6)}", "3:2 G345 this story needs the built-in"},
                       {"A\n<<detour Start>>", "4:1 G23 a detour can't lead back"}});
}

TEST(Yarn, WarnsOfBadMarkup) {
  expect_yarn_reports({{"[sighs] Fine.", "3:1 G347 [sighs] is never closed"},
                       {"Fine [he said].", "3:6 G347 this is no marker"},
                       {"Fine[/b].", "3:5 G347 no [b] is open"}});
}

TEST(Yarn, WarnsOfUnknownNodes) {
  const Workspace workspace;
  write_text("a.yarn", yarn_node("<<jump Strat>>"));
  const Outcome run = gsgc({"run", "a.yarn"});
  EXPECT_THAT(run.err, HasSubstr("a.yarn:3:8: warning G348"));
  EXPECT_THAT(run.err, HasSubstr("did you mean 'Start'?"));
  EXPECT_THAT(run.out, HasSubstr("can't jump to the name: Strat"));
  EXPECT_THAT(run.out, HasSubstr("(a.yarn:3)"));
}

TEST(Yarn, ReportsBadProjects) {
  const Workspace workspace;
  write_text("a.yarnproject", R"({"sourceFiles": ["story/*.yarn"]})");
  EXPECT_THAT(gsgc({"check", "a.yarnproject"}).err, HasSubstr("1:17: error G346"));
  write_text("story/a.yarn", yarn_node("A"));
  EXPECT_THAT(gsgc({"check", "a.yarnproject", "--system", "flow"}).err,
              HasSubstr("G346: the system of a Yarn story must extend 'dialogue'"));
}

void write_yarn_project() {
  write_text("story/inn.yarnproject", R"({
	"projectFileVersion": 3,
	"sourceFiles": ["**/*.yarn", "..\\shared\\a?.yarn"],
	"excludeFiles": ["**/*~/*", "drafts"],
	"baseLanguage": "ru",
	"compilerOptions": {"system": "../game.yaml"},
})");
  write_text("game.yaml", R"(extends: dialogue
variables: {gold: 1}
functions: {pay: {inputs: {price: int}, steps: [gold -= price]}}
)");
  write_text("story/a.yarn", yarn_node("<<detour Shop>>\n{$gold / 2} {$name}", "Inn"));
  write_text("story/deep/down/b.YARN", yarn_node("<<set $gold = 12>>\n<<jump Inn>>"));
  write_text("shared/a1.yarn", yarn_node(R"(<<declare $name = "Ann">>
<<call pay(9)>>
[plural value={$gold} one="one" few="few" many="many" other="other"/])",
                                         "Shop"));
  write_text("story/old~/c.yarn", "not Yarn");
  write_text("story/drafts/d.yarn", "not Yarn");
}

TEST(Yarn, AProjectsScriptsShareTheirNodesVariablesAndSystem) {
  const Workspace workspace;
  write_yarn_project();
  const std::string plan = "line: `few` line: `1.5 Ann` stop";
  EXPECT_EQ(play_yarn_plan(plan, {"story/inn.yarnproject"}, ""), "");
  std::filesystem::create_directories("out/far");
  EXPECT_EQ(gsgc({"import", "story/inn.yarnproject", "-o", "out/far/inn.yaml"}).err, "");
  EXPECT_EQ(play_yarn_plan(plan, {"out/far/inn.yaml"}, ""), "");
  // By itself, a.yarn would not know what $name is.
  std::filesystem::remove_all("story/old~");
  std::filesystem::remove_all("story/drafts");
  EXPECT_EQ(gsgc({"check", "story"}).err, "");
}

TEST(Yarn, AFunctionThatIsCalledForItsEffectReachesTheHost) {
  const Workspace workspace;
  write_text("a.yarn",
             yarn_node("<<call give(\"rope\", 2)>>\n<<call roll()>>\n{roll() + 1} {name()}"));
  write_text("a.test.yaml", R"(graph: a.yarn
stubs: {roll: {Result: 4}, name: {Result: Ann}}
steps:
  - start: Start
  - expect: {calls: [{type: give, inputs: {Argument1: rope, Argument2: 2}}, {inputs: {Text: 5 Ann}}]}
)");
  EXPECT_EQ(gsgc({"test", "a.test.yaml"}).status, 0);
  write_text("b.yarn", yarn_node("<<call assert(false)>>\nPassed."));
  write_text("game.yaml", yarn_suite_system);
  EXPECT_THAT(play_yarn_plan("line: `Passed.`", {"b.yarn"}, "game.yaml"),
              HasSubstr("the host failed"));
}

TEST(Yarn, TagsLinesAndKeepsTheirSavesAndTranslations) {
  const Workspace workspace;
  const std::string script =
      "\xEF\xBB\xBFtitle: Start\r\n---\r\nAnn: Hi. #glad  // A note.\r\n"
      "-> Go <<once>>\r\n\tOld #line:old\r\nOld #shadow:old\r\n===";
  write_text("a.yarn", script);
  write_text("before.yarn", script);
  EXPECT_EQ(gsgc({"tag", "a.yarn"}).out, "a.yarn: 2 tagged\n");
  EXPECT_THAT(read_text("a.yarn"),
              ::testing::MatchesRegex(".*title: Start\r\n---\r\nAnn: Hi. #glad #line:t[0-9a-f]{6}  "
                                      "// A note.\r\n-> Go <<once>> #line:t[0-9a-f]{6}\r\n\tOld "
                                      "#line:old\r\nOld #shadow:old\r\n==="));
  EXPECT_EQ(gsgc({"tag", "a.yarn"}).out, "");
  EXPECT_EQ(gsgc({"compat", "before.yarn", "a.yarn"}).status, 0);

  std::string strings = gsgc({"strings", "before.yarn"}).out;
  strings.replace(strings.find("\"Old\""), 5, "\"Vieux\"");
  write_text("fr.json", strings);
  EXPECT_EQ(gsgc({"run", "a.yarn", "--strings", "fr.json"}, "\n1\n\n\n").out.find("Old"),
            std::string::npos);
  EXPECT_EQ(gsgc({"check", "a.yarn", "--strings", "fr.json"}).err, "");
}

TEST(Yarn, RenamesAndRemovalsLetSavesLoad) {
  const Workspace workspace;
  write_text("old.yarn", yarn_node("<<declare $gold = 1>>\n{visited(\"Inn\")}\n<<detour Inn>>") +
                             yarn_node("Hello. #line:hello\nBye. #line:bye", "Inn"));
  const auto edited = [](const std::string& was_gold, const std::string& headers) {
    return yarn_node("<<declare $coins = 1>>" + was_gold + "\n{visited(\"Bar\")}\n<<detour Bar>>") +
           headers + yarn_node("Hello. #line:hello", "Bar");
  };
  write_text("careless.yarn", edited("", ""));
  write_text("careful.yarn", edited(" #was:$gold", "was: Inn\nremoved: [Inn:bye]\n"));
  EXPECT_EQ(gsgc({"compat", "old.yarn", "careless.yarn"}).status, 1);
  const Outcome careful = gsgc({"compat", "old.yarn", "careful.yarn"});
  EXPECT_EQ(careful.status, 0) << careful.out << careful.err;
}

TEST(Yarn, KeepsATagApartFromACommentThatTouchesTheLine) {
  const Workspace workspace;
  write_text("a.yarn", yarn_node("Hello//note\n-> Go <<if true>>// another"));
  gsgc({"tag", "a.yarn"});
  EXPECT_THAT(read_text("a.yarn"),
              ::testing::ContainsRegex("Hello #line:t[0-9a-f]{6} //note\n"
                                       "-> Go <<if true>> #line:t[0-9a-f]{6} // another"));
  EXPECT_EQ(gsgc({"check", "a.yarn"}).status, 0);
}

TEST(Yarn, TheAdviceOfARefusalCanBeWrittenAsHashtags) {
  const Workspace workspace;
  write_text("old.yarn", yarn_node("=> One"));
  write_text("new.yarn", yarn_node("=> Un <<if true>>\n=> Deux <<if true>>"));
  const std::string advice = gsgc({"compat", "old.yarn", "new.yarn"}).out;
  const std::string opening = "`was: \"";
  std::string hashtags;
  for (auto at = advice.find(opening); at != std::string::npos; at = advice.find(opening, at)) {
    at += opening.size();
    hashtags += " #was:" + advice.substr(at, advice.find('"', at) - at);
  }
  ASSERT_NE(hashtags, "") << advice;
  write_text("new.yarn", yarn_node("=> Un <<if true>>" + hashtags + "\n=> Deux <<if true>>"));
  const Outcome mended = gsgc({"compat", "old.yarn", "new.yarn"});
  EXPECT_EQ(mended.status, 0) << mended.out << mended.err;
}

TEST(Yarn, NeverCrashesOnAScriptThatIsCutShort) {
  for (const std::string& name : repository_files("tests/import/yarn", ".yarn")) {
    const std::string script = read_text(in_repository(name));
    const std::size_t first_end = script.find("\n===");
    for (std::size_t length = 0; length < first_end; length += 5) {
      EXPECT_NE(first_yarn_report(script.substr(0, length)), "") << name << ' ' << length;
    }
  }
}

}  // namespace
}  // namespace gsg::testing
