#include <gmock/gmock.h>

#include <chrono>
#include <filesystem>
#include <string>
#include <type_traits>

#include "greeting.gsg.hpp"
#include "macro_names.gsg.hpp"
#include "odd.gsg.hpp"
#include "precise.gsg.hpp"
#include "shout.gsg.hpp"
#include "tests/embed/graph_text.hpp"
#include "tests/harness/workspace.hpp"

namespace gsg::testing {
namespace {

namespace odd = odd_graph;

static_assert(std::is_same_v<greeting_graph::Nodes, shout_graph::Nodes>);
static_assert(greeting_graph::graphs::goodbye == Graph("goodbye"));
static_assert(odd::variables::int_ == Variable<int>("int_"));
static_assert(odd::variables::hit_points == Variable<int>("hit_points"));
static_assert(odd::triggers::say_it_::default_.index == 1);

// Where they are not macros, these names need no underscore. macros_test.cpp has the other case.
static_assert(macro_names_graph::enums::Status::None == macro_names_graph::enums::Status_::None_);
static_assert(macro_names_graph::triggers::check::Success.index == 1);
static_assert(macro_names_graph::variables::Always == Variable<bool>("Always"));
static_assert(macro_names_graph::variables::Always_ == Variable<int>("Always_"));
static_assert(macro_names_graph::variables::Always_2 == Variable<bool>("Always"));

class OddNodes : public odd::Nodes {
 public:
  using Mood = odd::enums::class_;
  Mood Nodes_7938f19a(Call&, Mood, int, int) override { return Mood::n9; }
  Answer say_it_(Call&, List<std::string_view>) override { return waiting; }
  void Split(Call&, std::optional<Handle>, Out<Quat>, Out<std::string_view>) override {}
};

std::string graph_beside_tests(const std::string& name) {
  return read_text(in_repository("tests/embed/" + name));
}

Result<Program> load_odd(const std::string& from = "odd", const std::string& to = "odd") {
  static OddNodes nodes;
  Host host;
  nodes.bind_to(host);
  return odd::load(compile_text(replaced(graph_beside_tests("odd.yaml"), from, to)), host);
}

TEST(Header, OddNamesReachTheirOwnVariables) {
  Instance instance(*load_odd("variables:\n", "variables:\n  added: 0\n"));
  std::vector<int> values;
  using namespace odd::variables;
  for (const Variable<int> id : {int_2bd4c83e, int_, errno_, EOF_, hit_points_95b9c8b9,
                                 hit_points_c8d9a5e6, hit_points, 速度, u1f642, n, x}) {
    values.push_back(*instance.get(id));
  }
  EXPECT_THAT(values, ::testing::ElementsAre(1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11));
  ASSERT_TRUE(instance.start() && instance.send(odd::events::end_, odd::enums::class_::new_, 1));
  EXPECT_TRUE(instance.in_state(odd::states::Main_not_this));
  EXPECT_EQ(*instance.get(mood), odd::enums::class_::n9);
}

TEST(Header, TakesAnEditThatOnlyAdds) {
  EXPECT_TRUE(load_odd("\"9\"]", "\"9\", last]"));
  EXPECT_TRUE(load_odd("when: double}", "when: double, more: int}"));
  EXPECT_TRUE(load_odd("not this: {}", "not this: {enter: {type: 'say \"it\"', Lines: ['a']}}"));
  EXPECT_TRUE(load_odd("Nodes(mood, 1, 2)", "mood"));
}

TEST(Header, RefusesBytecodeThatDoesNotMatch) {
  const auto expect_refusal = [](const char* from, const char* to, const char* message) {
    const Result<Program> program = load_odd(from, to);
    EXPECT_EQ(program.code(), GSG_ERROR_HEADER) << to;
    EXPECT_THAT(program.message(), ::testing::HasSubstr(message));
  };
  expect_refusal("errno", "error", "variable errno: the program has none");
  expect_refusal("EOF: 4", "EOF: 4.5", "the header has 'int' and the program has 'float'");
  expect_refusal("[new, ", "[old, new, ", "enum class");
  expect_refusal("when: double}", "where: double}", "event end */");
  expect_refusal("not this", "that", "state Main/not this");
  expect_refusal("\"a b\": int, a_b: int", "a_b: int, \"a b\": int", "node Nodes");
}

TEST(Header, KnowsDoublePrecisionAndEmptyResults) {
  struct Terrain : precise_graph::Nodes {
    std::optional<double> Ground(Call&, DoubleVec3 at) override {
      return at.x < 0 ? std::nullopt : std::optional(0.1);
    }
  } terrain;
  Host host;
  terrain.bind_to(host);
  Instance instance(*precise_graph::load(compile_text(graph_beside_tests("precise.yaml")), host));
  ASSERT_TRUE(instance.start());
  EXPECT_EQ(*instance.get(precise_graph::outputs::height), 1 - 0.1);
  ASSERT_TRUE(instance.set(precise_graph::variables::at, {-1, 0, 0}) && instance.evaluate());
  EXPECT_EQ(instance.get(precise_graph::outputs::height).code(), GSG_ERROR_EMPTY);
}

TEST(Header, IsWrittenOnlyWhenItChanges) {
  const Workspace workspace;
  const auto compile = [](const std::string& graph) {
    write_text("2 b.yaml", graph);
    return gsgc({"compile", "2 b.yaml", "--header", "b.hpp"}).status;
  };
  ASSERT_EQ(compile("{system: flow, variables: {a: 1}, nodes: {}}"), 0);
  const std::string first = read_text("b.hpp");
  EXPECT_THAT(first, ::testing::HasSubstr("namespace n2_b_graph {"));
  const auto long_ago = std::filesystem::last_write_time("b.hpp") - std::chrono::hours(1);
  std::filesystem::last_write_time("b.hpp", long_ago);
  EXPECT_EQ(compile("{system: flow, variables: {a: 2}, nodes: {}}"), 0);
  EXPECT_EQ(compile("{system: flow, variables: {b: 2}, nodes: {bad: 1}}"), 1);
  EXPECT_TRUE(std::filesystem::last_write_time("b.hpp") == long_ago);
  EXPECT_EQ(compile("{system: flow, variables: {b: 2}, nodes: {}}"), 0);
  EXPECT_NE(read_text("b.hpp"), first);
}

TEST(Header, RefusesWrongUsage) {
  const Workspace workspace;
  write_text("a.yaml", "{system: flow, nodes: {}}");
  const auto in_namespace = [](const std::string& name) {
    return gsgc({"compile", "a.yaml", "--header", "a.hpp", "--namespace", name}).status;
  };
  EXPECT_EQ(in_namespace("game::new"), 2);
  EXPECT_EQ(in_namespace("a {} int b"), 2);
  EXPECT_EQ(gsgc({"compile", "a.yaml", "--header", "a.yaml"}).status, 2);
  EXPECT_EQ(gsgc({"compile", "a.yaml", "b.yaml", "--header", "a.hpp"}).status, 2);
  EXPECT_FALSE(std::filesystem::exists("a.gsgb"));
  EXPECT_EQ(in_namespace("game::ai"), 0);
  EXPECT_THAT(read_text("a.hpp"), ::testing::HasSubstr("namespace game::ai {"));
}

}  // namespace
}  // namespace gsg::testing
