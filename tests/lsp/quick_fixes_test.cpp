#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <string>
#include <vector>

#include "gsg/compiler.hpp"
#include "gsg/completion.hpp"
#include "tests/harness/workspace.hpp"
#include "tests/lsp/typed_files.hpp"

namespace gsg::testing {
namespace {

using ::testing::ElementsAre;

/// The texts that the fixes of the first error give.
std::vector<std::string> fixed(const std::string& text, const std::string& file = "a.yaml") {
  const TypedFiles files(Texts{{file, text}});
  std::vector<std::string> texts;
  for (const compiler::Diagnostic& found :
       compiler::check_file(file, {.reader = files.project.reader}).diagnostics) {
    for (const compiler::QuickFix& fix : quick_fixes(found, files.project.reader)) {
      texts.push_back(fix.text);
    }
  }
  return texts;
}

TEST(QuickFix, CorrectsASpellingWithinQuotesAndAfterOtherScripts) {
  EXPECT_THAT(fixed("\xEF\xBB\xBFsystem: flwo\r\n"), ElementsAre("\xEF\xBB\xBFsystem: flow\r\n"));
  EXPECT_THAT(fixed(R"({"doc": "😀", "system": "flwo"})", "a.json"),
              ElementsAre(R"({"doc": "😀", "system": "flow"})"));
  EXPECT_THAT(fixed("system: flow\nvariables: {a: {type: list<flaot>}}"),
              ElementsAre("system: flow\nvariables: {a: {type: list<float>}}"));
}

TEST(QuickFix, OffersEachWayToWriteIt) {
  const std::string start =
      "system: dataflow\ntypes: {Mood: {enum: [calm]}, Sea: {enum: [calm]}}\noutputs: {a: ";
  EXPECT_THAT(fixed(start + "calm}"), ElementsAre(start + "Mood.calm}", start + "Sea.calm}"));
}

TEST(QuickFix, DeclaresAVariableOfTheRightTypeOrAnEvent) {
  const std::string nodes = "nodes: {go: {type: OnStart, Output: speed = 1.5}}\n";
  EXPECT_THAT(fixed("system: flow\nvariables: {}\n" + nodes),
              ElementsAre("system: flow\nvariables: {speed: 0.0}\n" + nodes));
  EXPECT_THAT(
      fixed("system: flow\nnodes: {go: {type: OnEvent, Event: knock}}\n"),
      ElementsAre(::testing::ContainsRegex("^system: flow\nevents:.*knock: \\{\\}.*\nnodes")));
}

TEST(QuickFix, TakesAwayEveryMisspellingAmongTheExamplesOfDiagnostics) {
  int misspellings = 0;
  for (const std::string& relative : repository_files("tests/diagnostics", ".yaml")) {
    const std::string path = in_repository(relative).string();
    for (const compiler::Diagnostic& found : compiler::check_file(path).diagnostics) {
      if (found.file != path || found.message.find("did you mean") == std::string::npos ||
          compiler::role_of_file(path, compiler::read_from_disk) == compiler::FileRole::Scenario) {
        continue;
      }
      ++misspellings;
      const std::vector<compiler::QuickFix> fixes = quick_fixes(found, compiler::read_from_disk);
      ASSERT_FALSE(fixes.empty()) << path << ": " << found.message;
      const auto reader = [&](const std::string& asked) {
        return asked == path ? fixes.front().text : compiler::read_from_disk(asked);
      };
      for (const compiler::Diagnostic& left :
           compiler::check_file(path, {.reader = reader}).diagnostics) {
        EXPECT_TRUE(left.position.line != found.position.line ||
                    left.code.severity == compiler::Severity::Warning)
            << path << ": " << left.message;
      }
    }
  }
  EXPECT_GT(misspellings, 10);
}

}  // namespace
}  // namespace gsg::testing
