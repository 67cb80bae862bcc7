// Structs, maps and nested lists, through the wrapper and generated headers.

#include <gmock/gmock.h>

#include <array>
#include <string>
#include <type_traits>
#include <vector>

#include "gsg/batch.hpp"
#include "ranking.gsg.hpp"
#include "rich_trader.gsg.hpp"
#include "smuggler.gsg.hpp"
#include "tests/embed/allocations.hpp"
#include "tests/embed/graph_text.hpp"
#include "tests/harness/workspace.hpp"
#include "trader.gsg.hpp"

namespace gsg::testing {
namespace {

namespace trader = trader_graph;
namespace smuggler = smuggler_graph;
namespace items = trader::rows::items;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using trader::structs::Hero;
using trader::structs::Stack;

static_assert(std::is_same_v<trader::Nodes, rich_trader_graph::Nodes>);
static_assert(std::is_same_v<trader::structs::Sign, rich_trader_graph::structs::Sign>);
static_assert(std::is_same_v<Hero, smuggler::structs::Hero>);
static_assert(std::is_same_v<trader::enums::Mood, smuggler::enums::Mood>);
static_assert(!std::is_same_v<trader::structs::Sign, smuggler::structs::Sign>);
static_assert(std::is_trivially_copyable_v<Stack> && std::is_aggregate_v<Hero>);
static_assert(smuggler::rows::default_::None_ == Key::named("default", "None"));

/// Compiles a graph of this folder, with a replacement made in each file that has the text.
Bytes compile_edited(const std::string& name, const std::string& from = "",
                     const std::string& to = "") {
  compiler::CompileOptions options;
  options.reader = [&](const std::string& path) {
    const std::string text = read_text(path);
    const bool has_text = !from.empty() && text.find(from) != std::string::npos;
    return std::optional(has_text ? replaced(text, from, to) : text);
  };
  const compiler::Compilation result =
      compiler::compile_file(in_repository("tests/embed/" + name).string(), options);
  EXPECT_TRUE(result.succeeded) << result.diagnostics.front().message;
  return result.bytecode;
}

class Market : public trader::Nodes {
 public:
  using Mood = trader::enums::Mood;

  Market() {
    bind_to(host);
    host.on_log = [this](InstanceView /*instance*/, std::string_view line) { said = line; };
  }

  Hero Richest(Call& /*call*/, List<Hero> party) override {
    Hero richest;
    for (const Hero& hero : party) {
      richest = hero.bag.size() > richest.bag.size() ? hero : richest;
    }
    return richest;
  }

  void Tally(Call& /*call*/, List<List<int>> grid, Out<Map<Mood, int>> result) override {
    std::array<std::pair<Mood, int>, 2> totals{{{Mood::angry, 0}, {Mood::calm, 0}}};
    for (const List<int> row : grid) {
      for (const int cell : row) {
        totals[cell % 2].second += cell;
      }
    }
    result.set(totals);
  }

  Answer Haggle(Call& call, Stack offer, Out<List<Stack>> /*result*/) override {
    offered = offer;
    ticket = call.ticket();
    return waiting;
  }

  Result<Program> load(const std::string& from = "", const std::string& to = "") const {
    return trader::load(compile_edited("trader.yaml", from, to), host);
  }

  Instance open(const std::string& from = "", const std::string& to = "") const {
    Instance instance(*load(from, to));
    instance.start().check();
    return instance;
  }

  Host host;
  std::string said;
  Stack offered;
  Ticket ticket = 0;
};

TEST(Structs, HaveTheDefaultsOfTheGraph) {
  const Market market;
  const Hero hero;
  EXPECT_TRUE(hero.name == "Mara" && hero.awake && hero.mood == Market::Mood::angry);
  EXPECT_TRUE(hero.at.y == 2.5F && *hero.kills.find("rat") == 3 && hero.titles.empty());
  EXPECT_TRUE((hero.bag[0] == Stack{items::sword, 2}));
  EXPECT_TRUE(*market.open().get(trader::variables::chief) == hero);
  EXPECT_TRUE((Stack{} == Stack{items::rope, 1}));

  const Instance instance(*smuggler::load(compile_edited("smuggler.yaml")));
  const smuggler::structs::union_ odd = *instance.get(smuggler::variables::odd);
  EXPECT_TRUE(odd == smuggler::structs::union_{});
  EXPECT_TRUE(odd.class_ == INT32_MIN && odd.速度 == 0.1 && odd.slots_()[0]);
  EXPECT_EQ(std::string_view(odd.u1f642), "\"é\\?\?/");
}

TEST(Structs, AreEqualAsInAGraph) {
  const auto differs_after = [](auto change) {
    Hero hero;
    change(hero);
    return hero != Hero{};
  };
  EXPECT_TRUE(differs_after([](Hero& hero) { hero.name = "Mar"; }));
  EXPECT_TRUE(differs_after([](Hero& hero) { hero.at.y = 0; }));
  EXPECT_TRUE(differs_after([](Hero& hero) { hero.bag[0].item = items::rope; }));
  EXPECT_TRUE(differs_after([](Hero& hero) { hero.kills.erase("rat"); }));
  EXPECT_TRUE(differs_after([](Hero& hero) { *hero.kills.find("rat") += 1; }));
  EXPECT_FALSE(differs_after([](Hero& hero) { hero.age = -0.0; }));
  Hero left;
  Hero right;
  left.kills = {{"rat", 1}, {"bat", 2}};
  right.kills = {{"bat", 2}, {"rat", 1}};
  EXPECT_TRUE(left == right);
}

TEST(Structs, HoldNoMoreThanTheirCapacities) {
  Hero hero;
  EXPECT_TRUE(hero.name.assign("Eight ch"));
  EXPECT_FALSE(hero.name.assign("Nine char"));
  EXPECT_STREQ(hero.name.c_str(), "Eight ch");
  EXPECT_TRUE(hero.bag.push_back({}) && hero.bag.push_back({}));
  EXPECT_FALSE(hero.bag.push_back({}));
  EXPECT_TRUE(hero.kills.set("bat", 1) && hero.kills.set("rat", 9));
  EXPECT_FALSE(hero.kills.set("cat", 1));
  EXPECT_DEATH((hero.titles = {"a", "b", "c"}), "too long|capacity|room");
}

TEST(Structs, GoInAndOutOfVariables) {
  const Market market;
  Instance shop = market.open();

  Hero chief = *shop.get(trader::variables::chief);
  chief.name = "Tom";
  chief.bag = {{items::rope, 2}, {items::sword}};
  chief.titles = {"Baron", "Bold"};
  shop.set(trader::variables::chief, chief).check();

  const std::vector<std::pair<std::string, int>> kills{{"wolf", 3}, {"rat", 1}};
  shop.set(trader::variables::kills, kills).check();
  const std::optional<int> wolves = shop.get(trader::variables::kills)->find("wolf");

  EXPECT_EQ(wolves, 3);
  EXPECT_EQ(shop.get(trader::variables::kills)->find("bat"), std::nullopt);
  EXPECT_TRUE(*shop.get(trader::variables::chief) == chief);
  EXPECT_THAT(shop.get(trader::variables::chief)->titles, ElementsAre("Baron", "Bold"));
}

TEST(Nested, ListsAndMapsReachTheGraph) {
  const Market market;
  Instance shop = market.open();
  using namespace trader::variables;
  const std::vector<Stack> stacks{{items::sword, 2}};
  const std::vector<std::pair<Key, std::vector<Stack>>> shelves{{items::sword, stacks}};
  const std::vector<std::vector<int>> cells{{1, 2}, {}, {3}};
  const std::array<List<std::string_view>, 1> words{List<std::string_view>("a\0bc", 5)};
  ASSERT_TRUE(shop.set(bag, stacks) && shop.set(stock, shelves) && shop.set(grid, cells));
  ASSERT_TRUE(shop.set(pages, words) && shop.set(kills, Hero{}.kills) && shop.set(sign, {"Open"}));
  ASSERT_TRUE(shop.send(trader::events::report));
  EXPECT_EQ(market.said,
            "[{item: sword, count: 2}] {rat: 3} {sword: [{item: sword, count: 2}]} "
            "[[1, 2], [], [3]] [[a, bc]] Open");

  EXPECT_THAT(*shop.get(bag), ElementsAre(stacks[0]));
  EXPECT_THAT(*shop.get(stock)->find(items::sword), ElementsAre(stacks[0]));
  EXPECT_EQ(shop.get(grid)->size(), 3);
  EXPECT_EQ(*(*shop.get(grid))[2].begin(), 3);
  EXPECT_EQ(*++(*shop.get(pages))[0].begin(), "bc");

  // A view of a variable may be given back to it.
  ASSERT_TRUE(shop.set(stock, *shop.get(stock)));
  EXPECT_EQ(shop.get(stock)->find(items::sword)->size(), 1);
}

TEST(Nested, ValuesPassThroughHostNodes) {
  const Market market;
  Instance shop = market.open();
  std::vector<Hero> party(2);
  party[1].name = "Ann";
  ASSERT_TRUE(party[1].bag.push_back({items::rope, 7}));
  const std::vector<std::vector<int>> cells{{1, 2}, {4}};
  ASSERT_TRUE(shop.set(trader::variables::party, party));
  ASSERT_TRUE(shop.set(trader::variables::grid, cells) && shop.send(trader::events::elect));
  EXPECT_TRUE(*shop.get(trader::variables::chief) == party[1]);
  EXPECT_EQ(market.said, "{angry: 6, calm: 1} {angry: 0, calm: 7}");

  ASSERT_TRUE(shop.send(trader::events::haggle));
  EXPECT_TRUE((market.offered == Stack{items::sword, 5}));
  const std::vector<Stack> too_many(17);
  EXPECT_EQ(shop.resume(market.ticket, {}, List<Stack>(too_many)).code(), GSG_ERROR_CAPACITY);
  ASSERT_TRUE(shop.resume(market.ticket, {}, List<Stack>(party[1].bag)));
  EXPECT_THAT(*shop.get(trader::variables::bag), ElementsAre(party[1].bag[0], party[1].bag[1]));
}

TEST(Nested, ValuesPassThroughEventsAndTables) {
  Market market;
  Stack heard;
  market.host.on(trader::events::gift,
                 [&](InstanceView /*instance*/, Stack stack, Map<int, std::string_view> /*notes*/) {
                   heard = stack;
                 });
  Instance shop = market.open();
  const std::array notes{std::pair{4, "for you"}};
  ASSERT_TRUE(shop.send(trader::events::gift, {items::sword, 3}, notes));
  EXPECT_EQ(market.said, "{item: sword, count: 3} {4: for you}");
  ASSERT_TRUE(shop.send(trader::events::give));
  EXPECT_TRUE((heard == Stack{items::rope, 9}));
  EXPECT_THAT(*shop.program().cell<List<Stack>>("items", items::sword, "scrap"),
              ElementsAre(Stack{items::rope, 4}));
}

TEST(Nested, ValuesComeOutOfADataflowGraph) {
  using namespace ranking_graph;
  Instance ranking(*load(compile_edited("ranking.yaml")));
  const std::array given{std::pair{"Ann", structs::Score{5}}, std::pair{"Bo", structs::Score{9}}};
  ASSERT_TRUE(ranking.set(variables::scores, given) && ranking.start());
  EXPECT_EQ((*ranking.get(outputs::ranked))[0].first, "Bo");
  EXPECT_EQ((*ranking.get(outputs::entries))[0].first, "Ann");
  EXPECT_EQ(ranking.get(outputs::second)->second.points, 9);
  EXPECT_EQ(ranking.get(outputs::prize).code(), GSG_ERROR_EMPTY);
  const auto maybe = *ranking.program().output<std::optional<structs::Score>>("prize");
  EXPECT_FALSE(ranking.get(maybe)->has_value());
  ASSERT_TRUE(ranking.set(variables::is_over, true) && ranking.evaluate());
  EXPECT_TRUE(*ranking.get(maybe) == structs::Score{5});
}

TEST(Nested, BadValuesAreRefusedAndChangeNothing) {
  const Market market;
  Instance shop = market.open();
  const std::uint64_t before = shop.hash();
  using namespace trader::variables;
  using Kills = std::vector<std::pair<std::string, int>>;
  EXPECT_STREQ(shop.set(kills, Kills{{"a", 1}, {"b", 1}, {"c", 1}, {"d", 1}}).message(),
               "variable 'kills' has a capacity of 3 items, and needs 4");
  EXPECT_EQ(shop.set(bag, std::vector<Stack>(5)).code(), GSG_ERROR_CAPACITY);
  EXPECT_EQ(shop.set(kills, Kills{{"a", 1}, {"a", 2}}).code(), GSG_ERROR_RANGE);
  EXPECT_EQ(shop.set(kills, Kills{{std::string(65, 'a'), 1}}).code(), GSG_ERROR_RANGE);
  EXPECT_EQ(shop.set(grid, std::vector{std::vector<int>(17), {}}).code(), GSG_ERROR_RANGE);
  const std::string long_page = std::string(5000, 'a') + '\0';
  EXPECT_EQ(shop.set(pages, std::array{List<std::string_view>(long_page)}).code(), GSG_ERROR_RANGE);
  EXPECT_EQ(shop.set(bag, std::array{Stack{Key::named("items", "axe")}}).code(), GSG_ERROR_RANGE);
  Hero hero;
  hero.mood = static_cast<Market::Mood>(2);
  EXPECT_EQ(shop.set(chief, hero).code(), GSG_ERROR_RANGE);

  EXPECT_EQ(shop.set(Variable<Stack>("chief"), {}).code(), GSG_ERROR_TYPE);
  EXPECT_EQ(shop.get(Variable<Stack>("chief")).code(), GSG_ERROR_TYPE);
  EXPECT_EQ(shop.get(Variable<List<int>>("grid")).code(), GSG_ERROR_TYPE);
  EXPECT_EQ(shop.set(Variable<Stack>("nothing"), {}).code(), GSG_ERROR_INDEX);
  EXPECT_THAT(shop.program().variable<Stack>("kills").message(), HasSubstr("map<string, int>"));
  EXPECT_EQ(shop.hash(), before);
}

TEST(Nested, AKeyInAStructMeansTheSameRowInAnEditedProgram) {
  const Market market;
  Instance shop =
      market.open("    rope: {price", "    axe: {price: 9, scrap: []}\n    rope: {price");
  ASSERT_TRUE(shop.set(trader::variables::bag, std::array{Stack{items::sword, 2}}));
  ASSERT_TRUE(shop.send(trader::events::report));
  EXPECT_THAT(market.said, HasSubstr("item: sword"));
  EXPECT_EQ((*shop.get(trader::variables::bag))[0].item, items::sword);
}

TEST(Nested, ValuesAllocateNothingOnceTheyHaveBeenThatLarge) {
  Market market;
  market.said.reserve(100);
  Instance shop = market.open();
  const std::vector<Hero> party(20);
  const auto play = [&] {
    const std::size_t before = allocation_count();
    shop.set(trader::variables::party, party).check();
    shop.set(trader::variables::chief, (*shop.get(trader::variables::party))[19]).check();
    shop.send(trader::events::elect).check();
    shop.send(trader::events::gift, {}, {}).check();
    return allocation_count() - before;
  };
  play();
  EXPECT_EQ(play(), 0);
}

TEST(Nested, ValuesReachABatch) {
  const Market market;
  Batch crowd = *Batch::create(*market.load(), 2);
  ASSERT_TRUE(crowd.add() && crowd.add() && crowd.start_all());
  ASSERT_TRUE(crowd.send_all(trader::events::gift, {items::sword, 6}, {}));
  EXPECT_THAT(market.said, HasSubstr("item: sword, count: 6"));
}

TEST(Header, RefusesAStructThatHasChanged) {
  const Market market;
  const auto expect_refusal = [&](const char* from, const char* to, const char* message) {
    const Result<Program> program = market.load(from, to);
    EXPECT_EQ(program.code(), GSG_ERROR_HEADER) << to;
    EXPECT_THAT(program.message(), HasSubstr(message));
  };
  expect_refusal("age: double", "age: float", "struct Hero");
  expect_refusal("age: double", "years: double", "struct Hero");
  expect_refusal("capacity: 8", "capacity: 9", "name: string(9)");
  expect_refusal("item_capacity: 6", "item_capacity: 7", "titles: list<string(7)>(2)");
  expect_refusal("{words: string}", "{words: string, size: int}", "struct Sign");
  expect_refusal("[calm, angry]", "[angry, calm]", "enum Mood");
  expect_refusal("int>\", capacity: 3", "float>\", capacity: 3", "variable kills");

  EXPECT_TRUE(market.load("[calm, angry]", "[calm, angry, sad]"));
  EXPECT_TRUE(market.load("default: Mara", "default: Wren"));
  EXPECT_TRUE(market.load("capacity: 20", "capacity: 30"));
}

TEST(Header, KnowsNothingOfPrivateVariables) {
  const Market market;
  EXPECT_TRUE(market.load("visits", "calls"));
  Instance shop = market.open("  bag: {type: list<Stack>, capacity: 4}",
                              "  spy: {type: Hero, private: true}\n  bag: {type: list<Stack>}");
  EXPECT_TRUE(shop.set(trader::variables::bag, Hero{}.bag));

  const Workspace workspace;
  const auto header_with = [](const std::string& variables) {
    write_text("a.yaml", "{system: flow, nodes: {}, types: {E: {enum: [a]}}, variables: {shown: 1" +
                             variables + "}}");
    EXPECT_EQ(gsgc({"compile", "a.yaml", "--header", "a.hpp"}).status, 0);
    return read_text("a.hpp");
  };
  EXPECT_EQ(header_with(", secret: {type: E, private: true}"), header_with(""));
}

TEST(Header, IsSharedByGraphsWithRowsOfTheirOwn) {
  const Workspace workspace;
  write_text("s.yaml",
             "{extends: flow, tables: {t: {n: int}}, types: {S: {struct: {k: key<t>}}},"
             " nodes: {Use: {kind: action, inputs: {What: S}}}}");
  const auto shared_part = [](const std::string& row) {
    write_text("a.yaml", "{system: s.yaml, nodes: {}, data: {t: {" + row + ": {n: 1}}}}");
    EXPECT_EQ(gsgc({"compile", "a.yaml", "--header", "a.hpp"}).status, 0);
    const std::string header = read_text("a.hpp");
    return header.substr(0, header.find("namespace a_graph"));
  };
  EXPECT_EQ(shared_part("first"), shared_part("other"));
}

struct Signpost {
  std::string words;
};

constexpr auto gsg_fields(const Signpost* /*tag*/) {
  return std::tuple{gsg::Field{"words", &Signpost::words}};
}

TEST(Structs, MayBeTheGamesOwn) {
  const Market market;
  Instance shop = market.open();
  const Variable<Signpost> sign = *shop.program().variable<Signpost>("sign");
  ASSERT_TRUE(shop.set(sign, {"Closed"}));
  EXPECT_EQ(shop.get(sign)->words, "Closed");
  EXPECT_EQ(shop.set(sign, {std::string(65, 'a')}).code(), GSG_ERROR_RANGE);
}

}  // namespace
}  // namespace gsg::testing
