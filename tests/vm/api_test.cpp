#include <gtest/gtest.h>

#include <array>
#include <cmath>
#include <set>

#include "tests/vm/game.hpp"

namespace gsg::vm_tests {
namespace {

constexpr const char* counter_graph = R"(
system: {extends: flow, types: {Mood: {enum: [calm, angry]}}}
variables:
  count: 0
  divisor: 1
  mood: {type: Mood}
  name: {type: string, capacity: 4}
  place: [0, 0, 0]
  rolls: {type: list<int>, capacity: 2}
events: {add: {amount: int}, spin: {}}
nodes:
  adder: {type: OnEvent, Event: add, Output: count += adder.amount // divisor}
  spinner: {type: OnEvent, Event: spin, Output: forever}
  forever: {type: While, Condition: divisor > 0, Body: count += 1}
)";

TEST(Api, EveryStatusHasItsOwnText) {
  std::set<std::string> texts;
  for (int status = GSG_OK; status <= GSG_ERROR_STORM; ++status) {
    texts.insert(gsg_status_text(static_cast<gsg_status>(status)));
  }
  EXPECT_EQ(texts.size(), GSG_ERROR_STORM + 1);
}

TEST(Api, DescribesAProgram) {
  const Game game(counter_graph);
  const gsg_program_info& info = game.info();
  ASSERT_EQ(info.variables.count, 6);
  const gsg_type& mood = *info.variables.at[game.variable("mood")].type;
  EXPECT_STREQ(mood.name, "Mood");
  EXPECT_EQ(gsg_find_name(mood.values, "angry"), 1);
  EXPECT_EQ(info.variables.at[game.variable("rolls")].type->item->kind, GSG_INT);
  EXPECT_STREQ(info.events[game.event("add")].fields.at[0].name, "amount");
  EXPECT_EQ(game.variable("missing"), GSG_NONE);
}

TEST(Api, InitChecksTheMemory) {
  const Game game(counter_graph);
  const std::size_t size = game.info().instance_bytes;
  Bytes memory(size + 4);
  gsg_instance instance;
  EXPECT_EQ(gsg_init(&instance, game.program(), &memory[4], size, 0), GSG_ERROR_ALIGNMENT);
  EXPECT_EQ(gsg_init(&instance, game.program(), memory.data(), size - 1, 0), GSG_ERROR_CAPACITY);
  EXPECT_EQ(gsg_init(&instance, game.program(), memory.data(), size, 0), GSG_OK);
}

TEST(Api, FollowsAnInstancesLife) {
  const Game game(counter_graph);
  EXPECT_EQ(game.tick(1), GSG_ERROR_NOT_STARTED);
  EXPECT_EQ(gsg_start(game.instance(), 1), GSG_ERROR_INDEX);
  EXPECT_EQ(game.start(), GSG_OK);
  EXPECT_EQ(game.start(), GSG_ERROR_STARTED);
  EXPECT_EQ(game.tick(-1), GSG_ERROR_RANGE);
  EXPECT_EQ(game.tick(NAN), GSG_ERROR_RANGE);
  EXPECT_EQ(game.tick(INFINITY), GSG_ERROR_RANGE);
  EXPECT_EQ(gsg_stop(game.instance()), GSG_OK);
  EXPECT_EQ(gsg_get_status(game.instance()), GSG_INSTANCE_FINISHED);
  EXPECT_EQ(game.send("spin"), GSG_OK);
  EXPECT_EQ(game.get_int("count"), 0);
  EXPECT_EQ(game.start(), GSG_OK);
}

TEST(Api, RefusesWrongScalars) {
  const Game game(counter_graph);
  const gsg_instance* instance = game.instance();
  float number = 0;
  EXPECT_EQ(gsg_set_int(instance, GSG_NONE, 1), GSG_ERROR_INDEX);
  EXPECT_EQ(gsg_get_float(instance, 6, &number), GSG_ERROR_INDEX);
  EXPECT_EQ(gsg_set_float(instance, game.variable("count"), 1), GSG_ERROR_TYPE);
  EXPECT_EQ(gsg_get_float(instance, game.variable("count"), &number), GSG_ERROR_TYPE);
  EXPECT_EQ(gsg_set_int(instance, game.variable("mood"), 1), GSG_OK);
  EXPECT_EQ(gsg_set_int(instance, game.variable("mood"), 2), GSG_ERROR_RANGE);
  EXPECT_EQ(gsg_set_int(instance, game.variable("mood"), -1), GSG_ERROR_RANGE);
  EXPECT_EQ(game.get_int("mood"), 1);
}

TEST(Api, RefusesWrongValues) {
  const Game game(counter_graph);
  const auto set = [&](const char* name, gsg_value value) {
    return gsg_set(game.instance(), game.variable(name), value);
  };
  EXPECT_EQ(set("name", string_value("Mara")), GSG_OK);
  EXPECT_EQ(set("name", string_value("Al")), GSG_OK);
  EXPECT_EQ(set("name", string_value("Marat")), GSG_ERROR_CAPACITY);
  EXPECT_EQ(set("name", {}), GSG_ERROR_EMPTY);
  gsg_value name;
  ASSERT_EQ(gsg_get(game.instance(), game.variable("name"), &name), GSG_OK);
  EXPECT_STREQ(static_cast<const char*>(name.data), "Al");

  EXPECT_EQ(set("place", value_of(GSG_VEC3, std::array{1.F, 2.F, 3.F})), GSG_OK);
  EXPECT_EQ(set("place", value_of(GSG_VEC3, std::array{1., 2., 3.})), GSG_ERROR_TYPE);

  const std::array rolls = {1, 2, 3};
  EXPECT_EQ(set("rolls", {GSG_LIST, GSG_INT, rolls.data(), 8}), GSG_OK);
  EXPECT_EQ(set("rolls", {GSG_LIST, GSG_INT, rolls.data(), 12}), GSG_ERROR_CAPACITY);
  EXPECT_EQ(set("rolls", {GSG_LIST, GSG_INT, rolls.data(), 7}), GSG_ERROR_TYPE);
  EXPECT_EQ(set("rolls", {GSG_LIST, GSG_FLOAT, rolls.data(), 8}), GSG_ERROR_TYPE);
}

TEST(Api, ChecksAnEventsFields) {
  const Game game(counter_graph);
  game.start();
  const int amount = 5;
  const std::array fields = {value_of(GSG_INT, amount), value_of(GSG_FLOAT, amount)};
  const std::uint32_t add = game.event("add");
  EXPECT_EQ(gsg_send(game.instance(), GSG_NONE, nullptr, 0), GSG_ERROR_INDEX);
  EXPECT_EQ(gsg_send(game.instance(), add, fields.data(), 2), GSG_ERROR_INDEX);
  EXPECT_EQ(gsg_send(game.instance(), add, &fields[1], 1), GSG_ERROR_TYPE);
  EXPECT_EQ(gsg_send(game.instance(), add, fields.data(), 1), GSG_OK);
  EXPECT_EQ(gsg_send(game.instance(), add, nullptr, 0), GSG_OK);
  EXPECT_EQ(game.get_int("count"), 5);
}

TEST(Api, AFaultNamesItsPlaceAndLastsUntilReset) {
  const Game game(counter_graph);
  game.start();
  gsg_set_int(game.instance(), game.variable("divisor"), 0);
  EXPECT_EQ(game.send("add"), GSG_ERROR_FAULT);
  const gsg_fault fault = gsg_get_fault(game.instance());
  EXPECT_EQ(fault.reason, GSG_FAULT_DIVISION_BY_ZERO);
  EXPECT_STREQ(fault.node, "adder");
  EXPECT_STREQ(fault.file, "graph.yaml");
  EXPECT_EQ(fault.line, 12);

  EXPECT_EQ(game.tick(1), GSG_ERROR_FAULT);
  EXPECT_EQ(game.start(), GSG_ERROR_FAULT);
  EXPECT_EQ(gsg_reset(game.instance(), 0), GSG_OK);
  EXPECT_EQ(gsg_get_fault(game.instance()).reason, GSG_FAULT_NONE);
  EXPECT_EQ(game.get_int("divisor"), 1);
}

TEST(Api, TheBudgetEndsAnEndlessLoop) {
  const Game game(counter_graph);
  game.start();
  EXPECT_EQ(game.send("spin"), GSG_ERROR_FAULT);
  EXPECT_EQ(gsg_get_fault(game.instance()).reason, GSG_FAULT_BUDGET);
  EXPECT_NEAR(game.get_int("count"), 1000, 5);
}

TEST(Api, ReadsOutputsThatMayBeEmpty) {
  const Game game(R"(
system: dataflow
variables: {open: false}
nodes: {gate: {type: Gate, Open: open, Value: 3}}
outputs: {level: gate}
)");
  game.start();
  gsg_value level;
  EXPECT_EQ(gsg_get_output(game.instance(), 1, &level), GSG_ERROR_INDEX);
  gsg_set_bool(game.instance(), game.variable("open"), true);
  ASSERT_EQ(gsg_get_output(game.instance(), 0, &level), GSG_OK);
  EXPECT_EQ(level.data, nullptr);
  gsg_evaluate(game.instance());
  ASSERT_EQ(gsg_get_output(game.instance(), 0, &level), GSG_OK);
  ASSERT_NE(level.data, nullptr);
  EXPECT_EQ(*static_cast<const std::int32_t*>(level.data), 3);
  EXPECT_EQ(gsg_mark_dirty(game.instance(), GSG_NONE), GSG_ERROR_INDEX);
}

TEST(Api, ReadsTables) {
  const Game game(R"(
system: dialogue
data: {performers: {mara: {name: Mara}, tom: {name: Tom, portrait: tom.png}}}
graphs: {talk: {nodes: {begin: {type: OnStart, Output: {type: Text, Speaker: tom, Text: Hi}}}}}
)");
  const std::uint32_t table = gsg_find_table(game.program(), "performers");
  ASSERT_NE(table, GSG_NONE);
  const gsg_table_info& performers = game.info().tables[table];
  gsg_value cell;
  ASSERT_EQ(gsg_get_cell(game.program(), table, gsg_find_name(performers.rows, "tom"),
                         gsg_find_port(performers.columns, "portrait"), &cell),
            GSG_OK);
  EXPECT_EQ(text_of(cell), "tom.png");
  EXPECT_EQ(gsg_get_cell(game.program(), table, 2, 0, &cell), GSG_ERROR_INDEX);
  EXPECT_EQ(gsg_get_cell(game.program(), table, 0, 2, &cell), GSG_ERROR_INDEX);
}

TEST(NextDeadline, IsTheEarliestWaitUnlessSomethingRunsOnEachTick) {
  const Game game(R"(
system: flow
variables: {ready: false}
events: {go: {}}
nodes:
  begin:
    type: OnStart
    Output:
      - {type: Wait, Duration: 2}
      - {type: WaitUntil, Condition: ready}
      - {type: WaitUntil, Condition: time > 3.5}
      - {type: WaitEvent, Event: go}
      - {type: Wait, Duration: 0}
)");
  const auto next = [&] { return gsg_next_deadline(game.instance()); };
  EXPECT_EQ(next(), INFINITY);
  game.start();
  const double due = next();
  EXPECT_NEAR(due, 2, 1e-5);
  game.tick(due);
  EXPECT_EQ(next(), INFINITY);
  gsg_set_bool(game.instance(), game.variable("ready"), true);
  EXPECT_EQ(next(), gsg_get_time(game.instance()));
  game.tick(1);
  EXPECT_EQ(next(), gsg_get_time(game.instance()));
  game.tick(1);
  EXPECT_EQ(next(), INFINITY);
  game.send("go");
  EXPECT_EQ(next(), gsg_get_time(game.instance()));
  game.tick(0);
  EXPECT_EQ(game.running(), Texts{});
}

TEST(NextDeadline, AnEndlessWaitIsNeverDue) {
  const Game game(R"(
system: flow
variables: {zero: 0.0}
nodes: {begin: {type: OnStart, Output: {id: nap, type: Wait, Duration: 1 / zero}}}
)");
  game.start();
  game.tick(1e30);
  EXPECT_EQ(game.running(), Texts{"nap"});
  EXPECT_EQ(gsg_next_deadline(game.instance()), INFINITY);
}

// The variable already holds what the last tick gave it, but the next tick may be of another
// length.
TEST(NextDeadline, IsNowForAGraphThatOnlyCopiesDt) {
  const Game game(R"(
system: flow
variables: {last: 0.0}
nodes:
  each: {type: OnUpdate, Output: last = dt}
)");
  game.start();
  game.tick(0.25);
  EXPECT_EQ(gsg_next_deadline(game.instance()), gsg_get_time(game.instance()));
}

}  // namespace
}  // namespace gsg::vm_tests
