// Keys and enums that pass from one program to another, which numbers them differently.

#include <gmock/gmock.h>

#include <array>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "gsg/batch.hpp"
#include "odd.gsg.hpp"
#include "tests/embed/graph_text.hpp"

namespace gsg::testing {
namespace {

using ::testing::ElementsAre;

constexpr const char* trader_graph = R"yaml(
system:
  extends: flow
  types: {Temper: {enum: [calm, angry]}}
  tables: {items: {price: int}, spells: {cost: int}}
  events: {give: {item: key<items>}, gave: {item: key<items>}}
  nodes:
    Swap: {kind: query, inputs: {Old: key<items>}, outputs: {Result: key<items>}}
    Pick: {kind: latent, outputs: {Result: key<items>}}
    Feel: {kind: action, inputs: {How: Temper}}
data:
  items: {ROWS}
  spells: {sword: {cost: 1}}
variables:
  held: {type: key<items>, default: sword}
  spell: {type: key<spells>, default: sword}
  stock: {type: list<key<items>>, capacity: 100}
  temper: {type: Temper}
events: {show: {}, swap: {}, pick: {}, rile: {how: Temper}}
nodes:
  hear: {type: OnEvent, Event: give, Output: {type: Log, Message: "got {hear.item}"}}
  show: {type: OnEvent, Event: show, Output: {type: SendEvent, Event: gave, item: held}}
  swap: {type: OnEvent, Event: swap, Output: held = Swap(held)}
  pick: {type: OnEvent, Event: pick, Output: wait}
  wait: {type: Pick, Done: held = wait.Result}
  rile: {type: OnEvent, Event: rile, Output: {type: Feel, How: rile.how}}
)yaml";

std::string trader_with(const std::vector<std::string>& rows) {
  std::string table;
  for (const std::string& row : rows) {
    table += row + ": {price: " + std::to_string(row.size()) + "}, ";
  }
  return replaced(trader_graph, "ROWS", table);
}

enum class Temper : std::int32_t { Calm, Angry };

enum class Weather : std::int32_t { Sun, Rain };

constexpr gsg::EnumOrder gsg_enum_order(Weather /*value*/) {
  return {"sun", "rain"};
}

/// The chest's sword is its row 0, and the bag's is its row 1.
class Keys : public ::testing::Test {
 protected:
  Host make_host() {
    Host made;
    made.on_log = [this](InstanceView, std::string_view text) { log.emplace_back(text); };
    made.on(Event<Key>("gave"), [this](InstanceView, Key item) { kept = item; });
    made.bind("Swap", [this](Key old) { return std::exchange(kept, old); });
    made.bind("Pick", [this](Call& call, Out<Key>) {
      ticket = call.ticket();
      return waiting;
    });
    return made.bind("Feel", [](Temper) {});
  }
  Instance started(const std::string& graph) const {
    Instance instance(*Program::load(compile_text(graph), host));
    instance.start().check();
    return instance;
  }
  static std::string reordered() {
    return replaced(trader_with({"sword"}), "calm, angry", "angry, calm");
  }

  std::vector<std::string> log;
  Key kept{};
  Ticket ticket = 0;
  const Host host = make_host();
  Instance chest = started(trader_with({"sword", "gem"}));
  Instance bag = started(trader_with({"potion", "sword"}));
  const Variable<Key> held{"held"};
  const Variable<List<Key>> stock{"stock"};
  const Event<Key> give{"give"};
  const Key sword = *chest.get(held);
  const Key gem = *chest.program().key("items", "gem");
  const Key potion = *bag.program().key("items", "potion");
};

TEST_F(Keys, MeanTheSameRowInEvents) {
  chest.send(Event<>("show")).check();
  EXPECT_TRUE(bag.send(give, kept));
  EXPECT_EQ(bag.send(give, gem).code(), GSG_ERROR_RANGE);
  EXPECT_EQ(bag.send(give, *bag.get(Variable<Key>("spell"))).code(), GSG_ERROR_RANGE);
  EXPECT_TRUE(bag.send(give, Key{0}));
  EXPECT_TRUE(bag.send(Event<std::optional<Key>>("give"), sword));
  EXPECT_THAT(log, ElementsAre("got sword", "got potion", "got sword"));
}

TEST_F(Keys, MeanTheSameRowInVariablesAndTables) {
  bag.set(held, potion).check();
  EXPECT_TRUE(bag.set(held, sword));
  EXPECT_EQ(bag.set(held, gem).code(), GSG_ERROR_RANGE);
  EXPECT_EQ(bag.get(held)->row, 1);
  EXPECT_EQ(*bag.get(held), sword);
  EXPECT_EQ(*bag.get(Variable<std::optional<Key>>("held")), sword);
  EXPECT_EQ(*bag.program().cell<int>("items", sword, "price"), 5);
  EXPECT_FALSE(bag.program().cell<int>("items", gem, "price"));
  EXPECT_FALSE(bag.program().cell<int>("spells", sword, "cost"));
}

TEST_F(Keys, MeanTheSameRowsInLists) {
  for (const std::size_t count : {0, 64, 65}) {
    const std::vector<Key> swords(count, sword);
    chest.set(stock, swords).check();
    bag.set(stock, *chest.get(stock)).check();
    const List<Key> got = *bag.get(stock);
    EXPECT_EQ(std::vector<Key>(got.begin(), got.end()), swords);
  }
  EXPECT_EQ(bag.set(stock, std::array{sword, gem}).code(), GSG_ERROR_RANGE);
  EXPECT_EQ(bag.get(stock)->size(), 65);
}

TEST_F(Keys, MeanTheSameRowThroughHostNodes) {
  kept = gem;
  chest.send(Event<>("swap")).check();
  bag.set(held, potion).check();
  bag.send(Event<>("swap")).check();
  EXPECT_EQ(*bag.get(held), sword);
  EXPECT_EQ(chest.send(Event<>("swap")).code(), GSG_ERROR_FAULT);

  bag.set(held, potion).check();
  bag.send(Event<>("pick")).check();
  EXPECT_EQ(bag.resume(ticket, {}, gem).code(), GSG_ERROR_RANGE);
  EXPECT_TRUE(bag.resume(ticket, {}, sword));
  EXPECT_EQ(*bag.get(held), sword);
}

TEST_F(Keys, MeanTheSameRowInABatch) {
  Batch bags = *Batch::create(bag.program(), 2);
  ASSERT_TRUE(bags.add() && bags.add() && bags.start_all());
  EXPECT_TRUE(bags.set(held, {0, 2}, std::array{potion, sword}.data()));
  EXPECT_EQ(bags.set(held, {0, 2}, std::array{sword, gem}.data()).code(), GSG_ERROR_RANGE);
  std::array<Key, 2> got{};
  EXPECT_TRUE(bags.get(held, {0, 2}, got.data()));
  EXPECT_THAT(got, ElementsAre(potion, sword));
  EXPECT_TRUE(bags.send_all(give, sword));
  EXPECT_THAT(log, ElementsAre("got sword", "got sword"));
}

TEST_F(Keys, LastThroughAHotReload) {
  const Bytes edited = compile_text(trader_with({"axe", "gem", "sword"}));
  ASSERT_TRUE(chest.move_to(*chest.program().reload(edited)));
  chest.send(give, sword).check();
  EXPECT_THAT(log, ElementsAre("got sword"));
}

TEST_F(Keys, AnIdRefusesAnEnumInAnotherOrder) {
  const auto temper = *chest.program().variable<Temper>("temper");
  const auto rile = *chest.program().event<Temper>("rile");
  Instance other = started(reordered());
  EXPECT_EQ(other.set(temper, Temper::Angry).code(), GSG_ERROR_TYPE);
  EXPECT_EQ(other.get(temper).code(), GSG_ERROR_TYPE);
  EXPECT_EQ(other.send(rile, Temper::Angry).code(), GSG_ERROR_TYPE);
  const Temper angry = Temper::Angry;
  EXPECT_EQ(Batch::create(other.program(), 1)->set(temper, {0, 1}, &angry).code(), GSG_ERROR_TYPE);

  Instance grown = started(replaced(trader_with({"sword"}), "angry]", "angry, sad]"));
  EXPECT_TRUE(grown.set(temper, angry) && grown.send(rile, angry));
}

TEST_F(Keys, AReloadMustNotRenumberTheEnumOfABoundNode) {
  const Result<Program> edited = chest.program().reload(compile_text(reordered()));
  EXPECT_EQ(edited.code(), GSG_ERROR_SIGNATURE);
  EXPECT_THAT(edited.message(), ::testing::HasSubstr("enum Temper"));
}

TEST(Enums, ThatDeclareTheirOrderOnlyFitThatOrder) {
  const auto look_up = [](const std::string& values) {
    const std::string graph = "system: {extends: flow, types: {Sky: {enum: [" + values +
                              "]}}}\nvariables: {sky: {type: Sky}}\nnodes: {}";
    return Program::load(compile_text(graph))->variable<Weather>("sky").code();
  };
  EXPECT_EQ(look_up("sun, rain"), GSG_OK);
  EXPECT_EQ(look_up("sun, rain, snow"), GSG_OK);
  EXPECT_EQ(look_up("rain, sun"), GSG_ERROR_TYPE);
  EXPECT_EQ(look_up("sun"), GSG_ERROR_TYPE);
}

TEST_F(Keys, AGeneratedEnumOnlyFitsItsOwnOrder) {
  using Odd = odd_graph::enums::class_;
  Instance other = started(replaced(trader_with({"sword"}), "[calm, angry]", "[a, new]"));
  EXPECT_EQ(other.program().variable<Odd>("temper").code(), GSG_ERROR_TYPE);
  EXPECT_EQ(other.set(Variable<Odd>("temper"), Odd::new_).code(), GSG_ERROR_TYPE);
  Host odd_host = host;
  odd_host.bind("Feel", [](Odd) {});
  EXPECT_EQ(Program::load(compile_text(reordered()), odd_host).code(), GSG_ERROR_SIGNATURE);
}

}  // namespace
}  // namespace gsg::testing
