// Each diagnostic code has one example, and the example reports what it says that it does.

#include <fmt/format.h>
#include <gmock/gmock.h>

#include <map>

#include "tests/docs/diagnostic_example.hpp"
#include "tests/harness/workspace.hpp"

namespace gsg::testing {
namespace {

/// Each code that a codes.hpp defines, such as "G012", once for each definition.
std::vector<std::string> defined_codes() {
  std::vector<std::string> codes;
  for (const char* folder : {"cli", "compiler"}) {
    for (const std::string& path : repository_files(folder, "/codes.hpp")) {
      for (const std::string& line : lines_of(read_text(in_repository(path)))) {
        if (line.starts_with("inline constexpr Code ")) {
          codes.push_back(fmt::format("G{:03}", std::stoi(line.substr(line.find('{') + 1))));
        }
      }
    }
  }
  return codes;
}

bool test_exists(std::string name) {
  static const std::string all_tests = [] {
    std::string text;
    for (const std::string& path : repository_files("tests", ".cpp")) {
      text += read_text(in_repository(path));
    }
    return text;
  }();
  return all_tests.find('(' + name.replace(name.find('.'), 1, ", ") + ')') != std::string::npos;
}

TEST(DiagnosticCodes, AreEachDefinedOnceAndHaveOneExample) {
  std::map<std::string, std::pair<int, int>> definitions_and_examples;
  for (const std::string& code : defined_codes()) {
    ++definitions_and_examples[code].first;
  }
  for (const DiagnosticExample& example : diagnostic_examples()) {
    ++definitions_and_examples[example.code].second;
  }
  ASSERT_FALSE(definitions_and_examples.empty());
  for (const auto& [code, counts] : definitions_and_examples) {
    EXPECT_EQ(counts.first, 1) << "definitions of " << code << " in a codes.hpp";
    EXPECT_EQ(counts.second, 1) << "examples of " << code << " in tests/diagnostics";
  }
}

using DiagnosticFile = ::testing::TestWithParam<DiagnosticExample>;

TEST_P(DiagnosticFile, ReportsItsCodeAtItsPlace) {
  using ::testing::HasSubstr;
  const DiagnosticExample& example = GetParam();
  EXPECT_NE(example.explanation, "");
  if (example.expectations.empty()) {
    ASSERT_THAT(example.tested_by, HasSubstr(".")) << "it needs '# expect:' or '# tested by:'";
    EXPECT_TRUE(test_exists(example.tested_by)) << "there is no test " << example.tested_by;
    return;
  }
  const std::string report = report_for(example, example.text);
  for (const std::string& expectation : example.expectations) {
    const std::size_t space = expectation.find(' ');
    EXPECT_THAT(lines_of(report),
                ::testing::Contains(::testing::AllOf(
                    HasSubstr(':' + expectation.substr(0, space) + ": "),
                    HasSubstr(example.code + ": "), HasSubstr(expectation.substr(space + 1)))));
  }
}

INSTANTIATE_TEST_SUITE_P(Manual, DiagnosticFile, ::testing::ValuesIn(diagnostic_examples()),
                         [](const auto& test) { return as_test_name(test.param.file_name); });

}  // namespace
}  // namespace gsg::testing
