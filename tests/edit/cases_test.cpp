// Runs the files in tests/edit/cases. Each maps the names of its cases to:
//   before: the text of a graph, in the `file` that is named, or else in graph.yaml
//   edits: a list of the page's edits; or copy: a list of paths
//   after: the new text, or that of the clipboard; or refused: a part of the reason
// The new text must have no error, unless the case gives a part of one under `error`.

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "gsg/catalogue.hpp"
#include "gsg/edit.hpp"
#include "tests/edit/page_requests.hpp"
#include "tests/harness/workspace.hpp"

namespace gsg::testing {
namespace {

using compiler::Tree;
using ::testing::HasSubstr;

std::string text_in_case(const Tree& test, std::string_view key,
                         const std::string& otherwise = "") {
  return test.find(key) != nullptr ? test.find(key)->text : otherwise;
}

void run_edit_case(const Tree& test) {
  const std::string file = in_repository(text_in_case(test, "file", "graph.yaml")).string();
  const GraphText before{file, text_in_case(test, "before")};
  const Tree* things = test.find("copy");
  const EditReply reply = things != nullptr ? ask_for_copy(before, as_json(*things))
                                            : ask_for_edits(before, as_json(*test.find("edits")));
  EXPECT_EQ(reply.text, text_in_case(test, "after"));
  EXPECT_THAT(reply.refusal, HasSubstr(text_in_case(test, "refused")));
  if (test.find("after") == nullptr || things != nullptr) {
    return;
  }
  ASSERT_EQ(reply.refusal, "");
  const std::string errors = errors_of({file, reply.text});
  EXPECT_EQ(errors.empty(), test.find("error") == nullptr) << errors;
  EXPECT_THAT(errors, HasSubstr(text_in_case(test, "error")));
  if (const Tree* made = test.find("made")) {
    EXPECT_EQ(canonical(reply.made), canonical(*made));
  }
  EXPECT_EQ(ask_for_edits({file, with_crlf(before.text)}, as_json(*test.find("edits"))).text,
            with_crlf(reply.text));
}

class EditCases : public ::testing::TestWithParam<std::string> {};

TEST_P(EditCases, GiveTheTextThatIsExpected) {
  const Tree cases = tree_of(GetParam(), read_text(in_repository(GetParam())));
  ASSERT_FALSE(cases.entries.empty());
  for (const compiler::Entry& test : cases.entries) {
    SCOPED_TRACE(test.key);
    run_edit_case(test.value);
  }
}

INSTANTIATE_TEST_SUITE_P(Files, EditCases,
                         ::testing::ValuesIn(repository_files("tests/edit/cases", ".yaml")),
                         [](const auto& test) { return as_test_name(test.param); });

TEST(StarterGraph, HasNoErrorInAnyBuiltInSystem) {
  for (const std::string& system : compiler::built_in_systems()) {
    for (const std::string file : {"new.yaml", "new.json"}) {
      const Tree reply = tree_of("reply.json", compiler::starter_graph(file, system));
      EXPECT_EQ(errors_of({file, text_in_case(reply, "text")}), "") << system;
    }
  }
}

TEST(StarterGraph, FindsASystemFromTheNewFile) {
  const std::string file = in_repository("examples/enemy/new/bear.yaml").string();
  EXPECT_EQ(compiler::starter_graph(file, "../beasts.system.yaml"),
            R"({"text":"system: ../beasts.system.yaml\nnodes:\n  begin: {type: OnStart}\n"})");
  EXPECT_THAT(compiler::starter_graph(file, "none.yaml"), HasSubstr("can't be loaded"));
}

}  // namespace
}  // namespace gsg::testing
