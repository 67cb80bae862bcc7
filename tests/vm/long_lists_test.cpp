// Searching, indexing and sorting go many bytes at a time, which only shows in long values.

#include <gtest/gtest.h>

#include <algorithm>
#include <limits>
#include <numeric>
#include <random>
#include <string>

#include "tests/vm/game.hpp"

namespace gsg::vm_tests {
namespace {

template <typename T>
void set_list(const Game& game, const char* name, gsg_kind kind, const std::vector<T>& items) {
  ASSERT_EQ(gsg_set(game.instance(), game.variable(name),
                    {GSG_LIST, kind, items.data(), items.size() * sizeof(T)}),
            GSG_OK);
}

std::string bytes_in(const Game& game, const char* name) {
  gsg_value value{};
  EXPECT_EQ(gsg_get(game.instance(), game.variable(name), &value), GSG_OK);
  return {static_cast<const char*>(value.data), value.size};
}

std::string packed_strings(const Texts& strings) {
  std::string packed;
  for (const std::string& each : strings) {
    packed += each + '\0';
  }
  return packed;
}

TEST(LongLists, EachStringIsFoundByIndexAndByValueAndInTurn) {
  Game game(compile(R"yaml(
system: flow
variables:
  names: {type: list<string>, capacity: 200}
  walked: {type: list<string>, capacity: 200}
  sorted: {type: list<string>, capacity: 200}
  at: 0
  name: {type: string, capacity: 64}
  found: 0
  letters: 0
events: {pick: {}, walk: {}}
nodes:
  pick: {type: OnEvent, Event: pick, Output: ["name = names[at]", "found = index_of(names, name)"]}
  walk:
    type: OnEvent
    Event: walk
    Output:
      - letters = sum(one in names, length(one))
      - sorted = sort(names)
      - {type: ForEach, id: each, List: names, Body: "walked = append(walked, each.Item)"}
)yaml"),
            10'000);
  std::mt19937 random(1);
  Texts names(200);
  int letters = 0;
  for (std::string& name : names) {
    for (auto length = random() % 3 == 0 ? 0 : random() % 20; length > 0; --length, ++letters) {
      name += random() % 4 == 0 ? "\u00E9" : "a";
    }
  }
  const std::string packed = packed_strings(names);
  set_list(game, "names", GSG_STRING, std::vector(packed.begin(), packed.end()));
  game.start();
  for (int at = 0; at < 200; ++at) {
    gsg_set_int(game.instance(), game.variable("at"), at);
    ASSERT_EQ(game.send("pick"), GSG_OK);
    EXPECT_EQ(bytes_in(game, "name"), names[at]);
    EXPECT_EQ(game.get_int("found"), std::ranges::find(names, names[at]) - names.begin());
  }
  ASSERT_EQ(game.send("walk"), GSG_OK);
  EXPECT_EQ(game.get_int("letters"), letters);
  EXPECT_EQ(bytes_in(game, "walked"), packed);
  std::ranges::sort(names);
  EXPECT_EQ(bytes_in(game, "sorted"), packed_strings(names));
}

TEST(LongLists, NumbersAreFoundAndSortedByValue) {
  Game game(R"yaml(
system: flow
variables:
  ints: {type: list<int>, capacity: 100}
  floats: {type: list<float>, capacity: 100}
  wanted: 0
  int_at: 0
  float_at: 0
events: {find: {}, order: {}}
nodes:
  find:
    type: OnEvent
    Event: find
    Output: ["int_at = index_of(ints, wanted)", "float_at = index_of(floats, float(wanted))"]
  order: {type: OnEvent, Event: order, Output: [ints = sort(ints), floats = sort(floats)]}
)yaml");
  std::vector<std::int32_t> ints(100);
  std::iota(ints.begin(), ints.end(), -50);
  std::ranges::shuffle(ints, std::mt19937(1));
  std::vector<float> floats(ints.begin(), ints.end());
  std::ranges::replace(floats, 0.0F, -0.0F);
  set_list(game, "ints", GSG_INT, ints);
  set_list(game, "floats", GSG_FLOAT, floats);
  game.start();
  for (int wanted = -51; wanted <= 50; ++wanted) {
    gsg_set_int(game.instance(), game.variable("wanted"), wanted);
    ASSERT_EQ(game.send("find"), GSG_OK);
    const auto at = std::ranges::find(ints, wanted) - ints.begin();
    EXPECT_EQ(game.get_int("int_at"), at < 100 ? at : -1);
    EXPECT_EQ(game.get_int("float_at"), at < 100 ? at : -1);
  }

  // The two zeros are equal, so they keep their order, and NaN comes last.
  constexpr float infinity = std::numeric_limits<float>::infinity();
  const float nan = -std::numeric_limits<float>::quiet_NaN();
  set_list<float>(game, "floats", GSG_FLOAT, {nan, 0.0F, infinity, -0.0F, -2, 1, -infinity, -1});
  ASSERT_EQ(game.send("order"), GSG_OK);
  const std::vector<float> sorted{-infinity, -2, -1, 0.0F, -0.0F, 1, infinity, nan};
  std::ranges::sort(ints);
  EXPECT_EQ(bytes_in(game, "ints"), std::string(reinterpret_cast<const char*>(ints.data()), 400));
  EXPECT_EQ(bytes_in(game, "floats"),
            std::string(reinterpret_cast<const char*>(sorted.data()), 32));
}

TEST(LongLists, EachOfManyNamesIsFound) {
  std::string graph = "system: flow\nnodes: {}\nevents:\n";
  for (int i = 0; i < 300; ++i) {
    graph += "  hit.by" + std::to_string(i) + ": {}\n";
  }
  const Game game(graph);
  for (std::uint32_t i = 0; i < game.info().event_count; ++i) {
    const std::string name = game.info().events[i].name;
    EXPECT_EQ(game.event(name.c_str()), i);
    EXPECT_EQ(game.event((name + "x").c_str()), GSG_NONE);
    EXPECT_EQ(gsg_match_event(game.program(), (name + ".hard.twice").c_str()), i);
  }
  EXPECT_EQ(game.event(""), GSG_NONE);
  EXPECT_EQ(game.variable("hit.by1"), GSG_NONE);
}

}  // namespace
}  // namespace gsg::vm_tests
