#include <gmock/gmock.h>

#include <string>
#include <vector>

#include "tests/harness/workspace.hpp"
#include "tests/systems/programs.hpp"

namespace gsg::testing {
namespace {

using ::testing::HasSubstr;
using ::testing::Not;

std::string tavern_file(const std::string& name = "tavern.yaml") {
  return in_repository("examples/tavern/" + name).string();
}

Host waiting_host() {
  Host host;
  host.fallback = [](Call& call) { return call.type().kind == GSG_NODE_LATENT ? waiting : done; };
  return host;
}

/// The waiting line or selection.
struct Showing {
  Ticket ticket = 0;
  std::string text;
};

Showing showing(const Instance& talk) {
  Showing found;
  const auto note = [&found](const Call& wait) {
    const std::string type = wait.type().own.name;
    if (type != "Performance") {
      found = {wait.ticket(), type == "Text" ? *wait.input<std::string>(1) : ""};
    }
  };
  talk.for_each_wait(note).check();
  return found;
}

TEST(Tavern, PlaysAsAGameOnATerminal) {
  const Outcome outcome = gsgc({"run", tavern_file()}, "\n\n\n9\n 2 \r\n\n\nq\n");
  EXPECT_EQ(outcome.status, 0);
  EXPECT_THAT(outcome.out, HasSubstr("[Performance: Mara, look_up, door]\nMara: Shut that."));
  EXPECT_THAT(outcome.out, HasSubstr("Where do you go?\n  1) To the bar.\n  2) To the old man"));
  EXPECT_THAT(outcome.err, HasSubstr("Choose 1 to 4, or q to quit."));
  EXPECT_THAT(outcome.out, HasSubstr("\nOld Brann: Brann. Ferryman"));
  EXPECT_THAT(outcome.out, ::testing::EndsWith("  3) Any news?\n  4) Later.\n> "));

  EXPECT_THAT(gsgc({"run", tavern_file()}, "q\n").out, Not(HasSubstr("Mara")));
  EXPECT_THAT(gsgc({"run", tavern_file(), "--records"}, "q\n").out, HasSubstr("Text start"));
}

TEST(Tavern, SwitchesLanguageInTheMiddleOfALine) {
  const Program english = load_graph(tavern_file(), waiting_host());
  const Program french =
      load_graph(tavern_file(), waiting_host(), {.translation = tavern_file("fr.json")});
  EXPECT_EQ(english.info().snapshot_bytes, french.info().snapshot_bytes);
  Instance talk(english);
  talk.start(Graph("bar")).check();
  talk.resume(showing(talk).ticket).check();
  const Showing before = showing(talk);
  EXPECT_EQ(before.text, "Wren. With 7 coins, by the sound of that purse.");

  talk.move_to(french).check();
  EXPECT_EQ(showing(talk).text,
            "7 pièces, à en croire le bruit de cette bourse. C'est noté, Wren.");
  EXPECT_TRUE(talk.resume(before.ticket));
}

TEST(Tavern, RefusesAnOptionThatIsNotOfferedAndChangesNothing) {
  Instance talk(load_graph(tavern_file(), waiting_host()));
  const auto skip_lines = [&talk] {
    while (!showing(talk).text.empty()) {
      talk.resume(showing(talk).ticket).check();
    }
  };
  enum Topic : std::uint32_t { Ale, Crossing, News, Accuse, Back, Count };
  talk.start(Graph("bar")).check();
  skip_lines();
  talk.choose(showing(talk).ticket, Crossing).check();
  skip_lines();

  const Bytes before = *talk.save();
  for (const Topic topic : {Crossing, Accuse, Count}) {
    EXPECT_FALSE(talk.choose(showing(talk).ticket, topic)) << topic;
  }
  EXPECT_FALSE(talk.resume(showing(talk).ticket));
  EXPECT_EQ(*talk.save(), before);
  EXPECT_TRUE(talk.choose(showing(talk).ticket, Back));
}

TEST(Translation, LeavesAWaitingLineAloneIfItsHolesDraw) {
  const Workspace workspace;
  write_text("dice.yaml", R"(
system: dialogue
nodes:
  begin: {type: OnStart, Output: roll}
  roll: {type: Text, Text: "The die rolls off the table, and shows {random_int(1, 999)}", Done: roll}
)");
  write_text("fr.json", R"({"roll.Text": "Un {random_int(1, 999)}"})");
  Instance talk(load_graph("dice.yaml", waiting_host()));
  talk.start().check();
  const Showing before = showing(talk);
  const Status moved =
      talk.move_to(load_graph("dice.yaml", waiting_host(), {.translation = "fr.json"}));
  ASSERT_TRUE(moved) << moved.message();
  EXPECT_EQ(showing(talk).text, before.text);
  talk.resume(before.ticket).check();
  EXPECT_THAT(showing(talk).text, ::testing::StartsWith("Un "));
}

TEST(Translation, ReportsEachMistakeAtItsPlace) {
  const Workspace workspace;
  write_text("inn.yaml", R"(system: dialogue
variables: {coins: 3}
nodes:
  begin: {type: OnStart, Output: hello}
  hello: {type: Text, Text: Welcome, Done: price}
  price: {type: Text, Text: "{coins} coins"}
)");
  write_text("fr.json", "{\n\"helo.Text\": \"Bienvenue\",\n\"price.Text\": \"{pieces} pièces\"\n}");
  const Outcome outcome = gsgc({"compile", "inn.yaml", "--strings", "fr.json"});
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.err, HasSubstr("inn.yaml:5:29: error G070: fr.json has no translation"));
  EXPECT_THAT(outcome.err, HasSubstr("fr.json:2:1: error G071: no text has the key 'helo.Text'"));
  EXPECT_THAT(outcome.err, HasSubstr("fr.json:3:17: error G202"));
  EXPECT_FALSE(std::filesystem::exists("inn.gsgb"));
}

/// Each `@` is the conversation's number, and each `&` the next one's.
constexpr std::string_view conversation_head = R"(
  talk@:
    nodes:
      begin: {type: OnStart, Output: [meet, hub]}
      meet:
        type: Do
        once: true
        Output:
          - {type: Spawn, Body: {type: Performance, Performer: ann, Action: wave}}
          - {type: Text, Speaker: ann, Text: "Hello @, {player}"}
          - hub
      hub:
        type: Selection
        Options:
          - {Text: Ask, once: true, Output: topic0}
          - {Text: "Pay {coins}", when: coins > 0, Output: [coins -= 1, topic1]}
          - {Text: Chat, Output: {type: RandomBranch, Cases: [{Output: topic2}, {Output: topic3}]}}
          - {Text: Trade, Output: [{type: shop}, hub]}
          - {Text: Leave, Output: {type: Jump, Graph: talk&}}
)";

/// A ring of conversations, each with four topics of that many lines, and a shop that all use.
std::string generated_database(int conversations, int lines_per_topic) {
  std::string text = R"(
system: dialogue
data: {performers: {ann: {name: Ann}}}
variables: {player: Wren, coins: 7}
graphs:
  shop:
    nodes:
      begin: {type: OnStart, Output: menu}
      menu:
        type: Selection
        Options:
          - {Text: Buy, Output: [{type: Text, Text: "{coins} left"}, menu]}
          - {Text: Done, Output: {type: Return}})";
  for (int talk = 0; talk < conversations; ++talk) {
    for (const char letter : conversation_head) {
      text += letter == '@'   ? std::to_string(talk)
              : letter == '&' ? std::to_string((talk + 1) % conversations)
                              : std::string(1, letter);
    }
    for (int topic = 0; topic < 4; ++topic) {
      text += "      topic" + std::to_string(topic) + ":\n        type: Do\n        Output:\n";
      text += "          - {type: Spawn, Body: {type: Performance, Performer: ann, Action: nod}}\n";
      for (int line = 0; line < lines_per_topic; ++line) {
        text += "          - {type: Text, Speaker: ann, Text: 'Line " +
                std::to_string(10000 + topic * 1000 + line) + (line % 5 == 0 ? " {player}" : "") +
                "'}\n";
      }
      text += "          - hub\n";
    }
  }
  return text;
}

Program load_database(int conversations, int lines_per_topic) {
  write_text("database.yaml", generated_database(conversations, lines_per_topic));
  return load_graph("database.yaml", waiting_host());
}

TEST(Database, OfTwentyThousandLinesHasASmallInstanceThatLinesDoNotGrow) {
  const Workspace workspace;
  const Program large = load_database(200, 25);
  RecordProperty("instance_bytes", std::to_string(large.info().instance_bytes));
  EXPECT_LE(large.info().instance_bytes, 16U * 1024);
  // Two lines to a topic are the fewest that include both a plain one and one with a hole.
  EXPECT_EQ(large.info().instance_bytes, load_database(200, 2).info().instance_bytes);

  Instance talk(large);
  talk.start(Graph("talk199")).check();
  EXPECT_EQ(showing(talk).text, "Hello 199, Wren");
}

}  // namespace
}  // namespace gsg::testing
