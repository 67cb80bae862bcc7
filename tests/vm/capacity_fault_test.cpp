#include <gtest/gtest.h>

#include <array>
#include <string>
#include <utility>

#include "gsg/batch.h"
#include "tests/vm/game.hpp"

namespace gsg::vm_tests {
namespace {

/// A graph that runs these steps as it starts.
std::string cramped_graph(const std::string& steps) {
  return R"(
system:
  extends: flow
  nodes:
    Near: {kind: query, outputs: {Count: int, Found: list<int>}}
    Ask:
      kind: action
      multiports: {Options: {outputs: {Result: {type: string, capacity: 2}}}}
variables:
  name: {type: string, capacity: 4, default: Ada}
  long: {type: string, capacity: 8, default: Lovelace}
  huge: {type: string, capacity: 1048576, default: x}
  row: {type: list<int>, capacity: 2, default: [1, 2]}
  words: {type: list<string>, capacity: 2, item_capacity: 3, default: [a]}
events: {sing: {tune: {type: string, capacity: 5}}, say: {line: {type: string, capacity: 5}}}
limits: {events: 2, delayed: 1}
nodes:
  near: {type: Near}
  go: {type: OnStart, Output: grow}
  grow:
    type: Do
    Output:
      - )" +
         steps + "\n";
}

std::string description_of(const Game& game) {
  return gsg_get_fault(game.instance()).description;
}

TEST(CapacityFaults, NameTheThingAndBothSizes) {
  const std::string raise = "; raise its `capacity`";
  const std::string long_word =
      "a string in variable 'words' has a capacity of 3 bytes, and needs 8; raise its "
      "`item_capacity`";
  const std::string long_line =
      "field 'line' of event 'say' has a capacity of 5 bytes, and needs 8" + raise;
  const std::pair<std::string, std::string> rows[] = {
      {"name = long", "variable 'name' has a capacity of 4 bytes, and needs 8" + raise},
      {"name += long", "variable 'name' has a capacity of 4 bytes, and needs 11" + raise},
      {"name += string(row)", "variable 'name' has a capacity of 4 bytes, and needs 9" + raise},
      {"row = append(row, 3)", "variable 'row' has a capacity of 2 items, and needs 3" + raise},
      {"words = append(append(append(words, name), name), name)",
       "variable 'words' has a capacity of 2 items, and needs 4" + raise},
      {"words = append(words, long)", long_word},
      {"words[0] = long", long_word},
      {"{type: SendEvent, Event: say, line: '{long}'}", long_line},
      {"{type: SendEvent, Event: say, Delay: 1, line: '{long}'}", long_line},
      {"{type: For, To: 21, Body: {type: SetVariable, id: twice, Variable: huge, Value: "
       "\"'' + huge + huge\"}}",
       "a temporary value of node 'twice' has a capacity of 1048576 bytes, and needs 2097152"},
      {"{type: For, To: 9, Body: {type: SendEvent, Event: say, line: a}}",
       "the event queue has a capacity of 2 events, and needs at least 3; raise `events` under "
       "`limits`"},
      {"{type: For, To: 9, Body: {type: SendEvent, Event: say, Delay: 1, line: a}}",
       "the queue of delayed events has a capacity of 1 event, and needs at least 2; raise "
       "`delayed` under `limits`"},
      {"row[2] = 0", "an index is out of range"},
  };
  for (const auto& [steps, description] : rows) {
    for (const bool optimise : {false, true}) {
      const Game game(cramped_graph(steps), optimise);
      EXPECT_EQ(game.start(), GSG_ERROR_FAULT) << steps;
      EXPECT_EQ(description_of(game), description) << steps;
    }
  }
}

TEST(CapacityFaults, TellAZeroByteFromALongString) {
  const Game game(cramped_graph("words = append(words, name)"));
  gsg_set(game.instance(), game.variable("name"), {.kind = GSG_STRING, .data = "a\0b", .size = 3});
  EXPECT_EQ(game.start(), GSG_ERROR_FAULT);
  EXPECT_EQ(description_of(game), "a string in a list can't hold a zero byte");
}

TEST(CapacityFaults, LastThroughASnapshotAndInABatch) {
  const Game game(cramped_graph("name = long"));
  EXPECT_EQ(game.start(), GSG_ERROR_FAULT);
  const Bytes snapshot = game.snapshot();
  const gsg_batch_options options{.capacity = 2};
  gsg_batch* batch = nullptr;
  ASSERT_EQ(gsg_batch_create(game.program(), &options, &batch), GSG_OK);
  gsg_batch_add(batch, 0, nullptr);
  gsg_batch_add(batch, 0, nullptr);
  EXPECT_EQ(gsg_batch_restore(batch, 0, snapshot.data(), snapshot.size()), GSG_OK);
  EXPECT_EQ(gsg_batch_start(batch, 1, 0), GSG_ERROR_FAULT);
  for (const std::uint32_t index : {0, 1}) {
    gsg_fault fault{};
    gsg_batch_get_fault(batch, index, &fault);
    EXPECT_EQ(fault.capacity, 4U);
    EXPECT_EQ(fault.wanted, 8U);
    EXPECT_STREQ(fault.node, "grow");
    EXPECT_EQ(fault.description, description_of(game));
  }
  gsg_batch_free(batch);
}

gsg_status give_found(gsg_call* call, std::size_t count) {
  const std::array<std::int32_t, 17> found{};
  return gsg_output(call, 1, {GSG_LIST, GSG_INT, found.data(), count * sizeof(std::int32_t)});
}

TEST(CapacityFaults, FollowAHostOutputThatIsTooLong) {
  Game game(cramped_graph("name = string(length(near.Found))"));
  game.on_call = [](gsg_call* call) {
    EXPECT_EQ(give_found(call, 17), GSG_ERROR_CAPACITY);
    EXPECT_EQ(gsg_output(call, 0, value_of(GSG_INT, 17)), GSG_OK);
    return GSG_DONE;
  };
  EXPECT_EQ(game.start(), GSG_ERROR_FAULT);
  EXPECT_EQ(description_of(game),
            "output 'Found' of 'Near' has a capacity of 16 items, and needs 17; raise its "
            "`capacity`");
}

TEST(CapacityFaults, AreTakenBackIfTheHostThenGivesLess) {
  Game game(cramped_graph("row[0] = length(near.Found)"));
  game.on_call = [](gsg_call* call) {
    EXPECT_EQ(give_found(call, 17), GSG_ERROR_CAPACITY);
    EXPECT_EQ(give_found(call, 16), GSG_OK);
    return GSG_DONE;
  };
  EXPECT_EQ(game.start(), GSG_OK);
}

TEST(CapacityFaults, NameAnItemsOutputAndSayIfTheSizeIsOnlyABound) {
  Game game(cramped_graph("{type: Ask, Options: [{id: a}, {id: b}]}"));
  std::size_t size = 0;
  game.on_call = [&](gsg_call* call) {
    // The VM refuses a string by its size, without reading it.
    gsg_item_output(call, 1, 0, {.kind = GSG_STRING, .data = "yes", .size = size});
    return GSG_DONE;
  };
  const std::string start = "output 'Result' of 'Ask' has a capacity of 2 bytes, and needs ";
  for (const auto& [given, ending] : {std::pair{std::size_t{3}, "3;"}, {SIZE_MAX, "at least "}}) {
    size = given;
    gsg_reset(game.instance(), 0);
    EXPECT_EQ(game.start(), GSG_ERROR_FAULT);
    EXPECT_TRUE(description_of(game).starts_with(start + ending)) << description_of(game);
  }
}

TEST(CapacityFaults, CutALongNameBetweenCharacters) {
  std::string name = "x";
  for (int count = 0; count < 100; ++count) {
    name += "я";
  }
  const Game game("system: flow\nvariables: {s: ab, " + name + ": {type: string, capacity: 1}}\n" +
                  "nodes: {go: {type: OnStart, Output: " + name + " = s}}");
  EXPECT_EQ(game.start(), GSG_ERROR_FAULT);
  EXPECT_EQ(description_of(game), "variable '" + name.substr(0, 59) +
                                      "...' has a capacity of 1 byte, and needs 2; raise its "
                                      "`capacity`");
}

TEST(InferredCapacities, NeverMakeAnInstanceTooLarge) {
  const auto capacity_of_copy = [](int filler) {
    const Game game(R"(system: flow
variables:
  copy: ""
  long: {type: string, capacity: 200000}
  filler: {type: list<vec4>, capacity: )" +
                    std::to_string(filler) + R"(}
nodes: {go: {type: OnStart, Output: copy = long}}
)");
    return game.info().variables.at[0].type->capacity;
  };
  EXPECT_EQ(capacity_of_copy(1'000'000), 200'000U);
  EXPECT_EQ(capacity_of_copy(1'030'000), 64U);
}

}  // namespace
}  // namespace gsg::vm_tests
