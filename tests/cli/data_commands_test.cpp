// Each command, on a variant of a graph that has functions, structs and a table in its own file.

#include <gmock/gmock.h>

#include <sstream>

#include "cli/commands/run.hpp"
#include "tests/harness/workspace.hpp"

namespace gsg::testing {
namespace {

using ::testing::HasSubstr;
using ::testing::Not;

constexpr std::string_view camp_system = R"(id: camp
extends: flow
types:
  Stack: {struct: {item: key<items>, count: {type: int, default: 1}}}
tables: {items: {title: text, price: int}}
data: {items: rows/items.yaml}
nodes:
  Say: {kind: action, inputs: {Text: text}}
  Give: {kind: action, inputs: {What: {type: Stack, default: {item: rope, count: 4}}}}
functions:
  taxed: {doc: Adds the tax., inputs: {price: int, tax: {type: int, default: 2}}, result: price + tax}
)";

constexpr std::string_view trader_graph = R"yaml(system: camp.yaml
constants: {greed: 1}
variables:
  gold: 0
  held: {type: Stack}
  sold: {type: "map<string, int>", capacity: 32}
events: {gift: {stacks: list<Stack>}}
functions:
  earn:
    inputs: {price: int, tip: 0}
    steps: [let fee = price * greed + tip, gold += fee, {type: Say, Text: Thanks}]
  forget: {steps: [let nothing = 0, gold = nothing]}
nodes:
  begin: {type: OnStart, Output: [{type: Give}, "sold['rope'] += 1"]}
  trade: {type: OnUpdate, Output: earn(items.rope.price)}
  gifted: {type: OnEvent, Event: gift, Output: "held.count = sum(s in gifted.stacks, 6 // s.count)"}
  ruin: {type: OnUpdate, when: gold < 0, Output: forget()}
)yaml";

class VariantWithData : public ::testing::Test {
 protected:
  VariantWithData() {
    write_text("camp.yaml", camp_system);
    write_text("rows/items.yaml", "rope: {title: A rope, price: 3}\n");
    write_text("trader.yaml", trader_graph);
    write_text("miser.yaml", "extends: trader.yaml\nconstants: {greed: 10}\n");
  }

  /// Watches for two ticks. Once the run has begun, the file has that text in place of `before`.
  static std::string watch_edit(const std::string& file, const std::string& before,
                                const std::string& after) {
    std::istringstream in;
    std::ostringstream out;
    std::ostringstream err;
    cli::RunCommand command{.scenario = {.file = "miser.yaml", .ticks = 2, .dt = 0.1},
                            .watch = true};
    command.scenario.load.compile.reader = [&](const std::string& path) {
      std::string text = read_text(path);
      const bool is_edited = path == file && !err.str().empty();
      return is_edited ? text.replace(text.find(before), before.size(), after) : text;
    };
    EXPECT_EQ(cli::execute(command, {in, out, err}), cli::ExitStatus::Success);
    return out.str();
  }

 private:
  Workspace workspace_;
};

TEST_F(VariantWithData, RunTakesAndPrintsMappings) {
  const Outcome run = gsgc({"run", "miser.yaml", "--ticks", "0", "--json", "--set",
                            "held={count: 7}", "--set", "sold={axe: 2}"});
  EXPECT_THAT(run.out, HasSubstr(R"("held":{"item":"rope","count":7},"sold":{"axe":2,"rope":1})"));
  EXPECT_THAT(gsgc({"run", "miser.yaml", "--set", "held={cuont: 7}"}).err,
              HasSubstr("did you mean 'count'?"));
  EXPECT_THAT(gsgc({"run", "miser.yaml", "--ticks", "2", "--instances", "3"}).out,
              HasSubstr("gold: {min: 60, mean: 60, max: 60}"));
}

TEST_F(VariantWithData, TheTraceTellsALetAsAWrite) {
  const std::string trace = gsgc({"run", "miser.yaml", "--ticks", "1", "--trace"}).out;
  EXPECT_THAT(trace, HasSubstr("earn: starts\n    1  trace  trader.yaml:11: fee = 30\n"));
  EXPECT_THAT(trace, HasSubstr("trader.yaml:14: sold = {rope: 1}\n"));
}

TEST_F(VariantWithData, CoverageCountsFunctionsWithStepsAndNoLets) {
  write_text("miser.test.yaml", "graph: miser.yaml\nsteps: [tick]\n");
  EXPECT_EQ(gsgc({"test", "miser.test.yaml", "--coverage"}).out,
            "ok    miser.test.yaml\n"
            "trader.yaml:12: never reached: function forget\n"
            "trader.yaml:16: never reached: node gifted\n"
            "trader.yaml:17: never reached: node ruin\n"
            "trader.yaml: reached 5 of 8 nodes, options and transitions\n"
            "1 passed, 0 failed\n");
}

TEST_F(VariantWithData, RandomPlayFillsInListsOfStructs) {
  const std::string found = gsgc({"run", "miser.yaml", "--explore", "5"}).out;
  const std::size_t start = found.find("    graph:");
  ASSERT_NE(start, std::string::npos) << found;
  write_text("found.test.yaml", found.substr(start, found.find("\ntrader.yaml") - start));
  EXPECT_THAT(gsgc({"test", "found.test.yaml"}).err, HasSubstr("division of an int by zero"));
}

TEST_F(VariantWithData, WatchingSeesTheBaseAndTheRows) {
  EXPECT_THAT(watch_edit("trader.yaml", "gold += fee", "gold += 1"), HasSubstr("gold = 2\n"));
  EXPECT_THAT(watch_edit("rows/items.yaml", "3", "5"), HasSubstr("gold = 100\n"));
}

TEST_F(VariantWithData, TheDepfileListsTheBaseAndTheRows) {
  ASSERT_EQ(gsgc({"compile", "miser.yaml", "--depfile", "miser.d"}).status, 0);
  EXPECT_EQ(lines_of(read_text("miser.d")).front(),
            "miser.gsgb: miser.yaml trader.yaml camp.yaml rows/items.yaml");
}

TEST_F(VariantWithData, StringsAreThoseOfTheGraphsFunctionsAndRows) {
  const std::string texts = gsgc({"strings", "miser.yaml"}).out;
  EXPECT_THAT(texts, HasSubstr("\"Thanks\""));
  EXPECT_THAT(texts, HasSubstr("\"items.rope.title\": \"A rope\""));
  EXPECT_THAT(gsgc({"strings", "camp.yaml"}).err, HasSubstr("this file is a system; give a graph"));
}

TEST_F(VariantWithData, NodesListsDeclaredFunctions) {
  const std::string all = gsgc({"nodes", "miser.yaml"}).out;
  EXPECT_THAT(all, HasSubstr("Give(What: Stack = {item: rope, count: 4})"));
  EXPECT_THAT(all,
              HasSubstr("Functions of trader.yaml\n  earn(price: int, tip = 0)\n  forget()\n"));
  EXPECT_EQ(gsgc({"nodes", "camp.yaml", "taxed"}).out,
            "taxed(price: int, tax: int = 2) (function of camp)\n  Adds the tax.\n");
  EXPECT_THAT(gsgc({"nodes", "camp.yaml"}).out, Not(HasSubstr("earn")));
}

TEST_F(VariantWithData, DisassemblyNamesFields) {
  const std::string listing = gsgc({"disasm", "miser.yaml"}).out;
  EXPECT_THAT(listing, HasSubstr("Give({item: 0, count: 4})"));
  EXPECT_THAT(listing, HasSubstr("held.count"));
}

TEST_F(VariantWithData, ItSharesSavesWithItsBase) {
  EXPECT_EQ(gsgc({"compat", "trader.yaml", "miser.yaml"}).out,
            "Every save made with trader.yaml loads in miser.yaml.\n");
}

}  // namespace
}  // namespace gsg::testing
