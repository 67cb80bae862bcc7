// Runs every folder of tests/cases.

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>

#include "tests/behaviour/interruptions.hpp"
#include "tests/harness/workspace.hpp"

namespace gsg::testing {
namespace {

using Json = nlohmann::json;

bool is_same_json(const Json& expected, const Json& actual) {
  if (expected.is_number() && actual.is_number_float()) {
    const double wanted = expected.get<double>();
    return std::abs(wanted - actual.get<double>()) <= 1e-5 * std::max(1.0, std::abs(wanted));
  }
  if (!expected.is_structured() || expected.type() != actual.type()) {
    return expected == actual;
  }
  for (auto left = expected.begin(), right = actual.begin();
       left != expected.end() && right != actual.end(); ++left, ++right) {
    if ((expected.is_object() && left.key() != right.key()) || !is_same_json(*left, *right)) {
      return false;
    }
  }
  return expected.size() == actual.size();
}

bool has_expected_fields(const Json& expected, const Json& actual) {
  for (const auto& field : expected.items()) {
    if (!actual.contains(field.key()) || !is_same_json(field.value(), actual[field.key()])) {
      return false;
    }
  }
  return true;
}

std::vector<Json> records_in(const std::string& text) {
  std::vector<Json> records;
  for (const std::string& line : lines_of(text)) {
    const Json record = Json::parse(line);
    const std::string node_kind = record.value("node_kind", "");
    if (node_kind != "pure" && node_kind != "query") {
      records.push_back(record);
    }
  }
  return records;
}

std::vector<std::string> case_names() {
  std::vector<std::string> names;
  for (const std::string& graph : repository_files("tests/cases", "/graph.yaml")) {
    names.push_back(std::filesystem::path(graph).parent_path().filename().string());
  }
  return names;
}

class Case : public ::testing::TestWithParam<std::string> {
 protected:
  static std::string file(const std::string& name) {
    return (in_repository("tests/cases") / GetParam() / name).string();
  }

  static Outcome run(const std::string& program, const std::string& level) {
    return gsgc({"run", program, level, "--scenario", file("scenario.yaml"), "--json"});
  }

  static void expect_records(const Outcome& outcome) {
    const std::vector<Json> expected = records_in(read_text(file("expected.jsonl")));
    const std::vector<Json> actual = records_in(outcome.out);
    for (std::size_t index = 0; index < std::min(expected.size(), actual.size()); ++index) {
      ASSERT_TRUE(has_expected_fields(expected[index], actual[index]))
          << "record " << index + 1 << "\nexpected " << expected[index] << "\n  actual "
          << actual[index] << '\n'
          << outcome.err;
    }
    ASSERT_EQ(actual.size(), expected.size()) << outcome.out << outcome.err;
    const bool faults =
        std::ranges::any_of(expected, [](const Json& record) { return record["kind"] == "fault"; });
    EXPECT_EQ(outcome.status, faults ? 1 : 0) << outcome.err;
  }
};

TEST_P(Case, PrintsItsRecordsHoweverItIsCompiled) {
  const Outcome optimised = run(file("graph.yaml"), "-O1");
  ASSERT_NO_FATAL_FAILURE(expect_records(optimised));
  const Outcome plain = run(file("graph.yaml"), "-O0");
  ASSERT_NO_FATAL_FAILURE(expect_records(plain));
  EXPECT_EQ(records_in(plain.out), records_in(optimised.out));

  const Workspace workspace;
  for (const auto& [level, from_source] : {std::pair{"-O1", optimised}, {"-O0", plain}}) {
    ASSERT_EQ(gsgc({"compile", file("graph.yaml"), level, "-o", "graph.gsgb"}).status, 0);
    EXPECT_EQ(run("graph.gsgb", level).out, from_source.out) << level;
  }
}

TEST_P(Case, IsUnchangedByTracing) {
  // A small budget keeps the trace of an endless loop short.
  const auto run_with = [](const std::string& option) {
    return gsgc({"run", file("graph.yaml"), option, "--scenario", file("scenario.yaml"), "--json",
                 "--budget", "1000"});
  };
  const Outcome traced = run_with("--trace");
  std::vector<Json> records = records_in(traced.out);
  std::erase_if(records, [](const Json& record) { return record["kind"] == "trace"; });
  EXPECT_EQ(records, records_in(run_with("-O1").out)) << traced.err;
}

TEST_P(Case, IsUnchangedBySnapshotsAndSaves) {
  expect_interruptions_change_nothing(file("scenario.yaml"), file("graph.yaml"));
}

INSTANTIATE_TEST_SUITE_P(Language, Case, ::testing::ValuesIn(case_names()),
                         [](const auto& test) { return as_test_name(test.param); });

}  // namespace
}  // namespace gsg::testing
