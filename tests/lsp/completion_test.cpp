#include "gsg/completion.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <string>
#include <vector>

#include "tests/lsp/typed_files.hpp"

namespace gsg::testing {
namespace {

using ::testing::AllOf;
using ::testing::Contains;
using ::testing::ElementsAre;
using ::testing::IsEmpty;
using ::testing::IsSupersetOf;
using ::testing::Not;
using Labels = std::vector<std::string>;

constexpr const char* camp_system = R"(extends: flow
include: items.yaml
types:
  Mood: {enum: [calm, angry]}
  Stack: {struct: {item: key<items>, count: int}}
variables: {hp: {type: int, doc: Health.}}
events: {hit: {amount: int, from: instance}}
nodes:
  Walk:
    kind: latent
    doc: Goes there.
    inputs: {To: vec3, Mood: {type: Mood, default: calm}}
    outputs: {Steps: int}
    triggers: [Done, Lost]
  Feel: {kind: query, inputs: {Strength: int, Mood: Mood}, outputs: {Result: Stack}}
)";

TypedFiles with_camp(Texts texts) {
  texts.emplace("camp.yaml", camp_system);
  texts.emplace("items.yaml", "tables: {items: {price: int}}\ndata: {items: rows.yaml}\n");
  texts.emplace("rows.yaml", "rope: {price: 3}\nsword: {price: 9}\n");
  return TypedFiles(std::move(texts));
}

Labels labels_in(Texts texts) {
  const TypedFiles files = with_camp(std::move(texts));
  Labels labels;
  for (const compiler::Suggestion& each : complete(files.project, files.cursor).suggestions) {
    labels.push_back(each.label);
  }
  return labels;
}

std::string graph_with_steps(const std::string& steps) {
  return R"(system: camp.yaml
variables: {mood: {type: Mood}, bag: {type: list<Stack>}, home: [0, 1, 0], foe: {type: instance}}
functions: {twice: {inputs: {n: int}, result: n * 2}}
nodes:
  nap: {type: Wait, Duration: 1}
  hear:
    type: OnEvent
    Event: hit
    Output:
      - {type: Walk, id: walk, To: home}
)" + steps;
}

Labels in_steps(const std::string& steps) {
  return labels_in({{"a.yaml", graph_with_steps(steps)}});
}

/// The text after the suggestion with that label has been taken.
std::string after_taking(const std::string& label, const std::string& file,
                         const std::string& text) {
  TypedFiles files = with_camp({{file, text}});
  const compiler::Completion found = complete(files.project, files.cursor);
  const auto taken = std::ranges::find(found.suggestions, label, &compiler::Suggestion::label);
  return taken == found.suggestions.end()
             ? "not suggested"
             : files.texts[file].replace(found.from, found.to - found.from, taken->insert);
}

TEST(Completion, GivesTheKeysThatAMappingStillLacks) {
  EXPECT_THAT(labels_in({{"a.yaml", "@"}}), Contains("system"));
  EXPECT_THAT(labels_in({{"a.yaml", "system: state_machine\nsta@"}}),
              AllOf(IsSupersetOf({"states", "variables"}), Not(Contains("system"))));
  EXPECT_THAT(in_steps("      - type: Walk\n        To: home\n        @\n      - nap\n"),
              AllOf(IsSupersetOf({"Mood", "Lost", "id", "when"}), Not(Contains("To"))));
  EXPECT_THAT(in_steps("      - {if: hp > 0, th@}\n"), IsSupersetOf({"then", "else"}));
  EXPECT_THAT(in_steps("      - {type: SendEvent, Event: hit, @}\n"),
              IsSupersetOf({"amount", "from", "Delay"}));
  EXPECT_THAT(in_steps("      - {type: Branch, Cases: [{@}]}\n"),
              IsSupersetOf({"Condition", "Output", "once"}));
}

TEST(Completion, GivesNodeTypesOfTheTopologyTheSystemAndUsedGraphs) {
  EXPECT_THAT(labels_in({{"a.yaml",
                          "system: camp.yaml\nuses: {Blink: b.yaml}\nnodes:\n  n:\n"
                          "    type: W@"},
                         {"b.yaml", "system: flow\n"}}),
              AllOf(IsSupersetOf({"Blink", "Walk", "Wait", "Lerp"}), Not(Contains("Previous"))));
  EXPECT_THAT(labels_in({{"a.yaml", "system: dataflow\nnodes: {n: {type: @}}"}}),
              AllOf(Contains("Previous"), Not(Contains("Wait"))));
}

TEST(Completion, GivesWhatAPortNames) {
  EXPECT_THAT(in_steps("      - {type: WaitEvent, Event: @}\n"), ElementsAre("hit"));
  EXPECT_THAT(in_steps("      - {type: Tween, Ease: q@}\n"), Contains("quad_in"));
  const Labels moods = in_steps("      - {type: Walk, To: home, Mood: @}\n");
  EXPECT_THAT(Labels(moods.begin(), moods.begin() + 2), ElementsAre("calm", "angry"));
}

TEST(Completion, GivesStepsAndPins) {
  EXPECT_THAT(in_steps("      - @\n"), AllOf(IsSupersetOf({"type", "wait", "nap", "hp", "let"}),
                                             Not(Contains("hear")), Not(Contains("clamp"))));
  EXPECT_THAT(in_steps("      - nap.@\n"), IsSupersetOf({"Start", "Stop"}));
}

TEST(Completion, GivesTheNamesInSightOfAnExpression) {
  EXPECT_THAT(in_steps("      - let early = 1\n      - hp = clamp(hp, @\n      - let late = 2\n"),
              AllOf(IsSupersetOf({"early", "amount", "hp", "walk", "twice", "Feel", "min"}),
                    Not(Contains("late"))));
  EXPECT_THAT(in_steps("      - for: stack in bag\n        do: hp += stack.@\n"),
              ElementsAre("item", "count"));
  EXPECT_THAT(in_steps("      - hp = sum(s in bag, s.item.@)\n"), ElementsAre("price"));
  EXPECT_THAT(in_steps("      - hp = 'a string @'\n"), IsEmpty());
  EXPECT_THAT(in_steps("      - nap # a comment @\n"), IsEmpty());
}

TEST(Completion, GivesWhatFollowsADot) {
  EXPECT_THAT(in_steps("      - hp = walk.@\n"), ElementsAre("Steps"));
  EXPECT_THAT(in_steps("      - hp = bag[hp + 1].@\n"), ElementsAre("item", "count"));
  EXPECT_THAT(in_steps("      - hp = Feel(1, calm).c@ + 1\n"), ElementsAre("item", "count"));
  EXPECT_THAT(in_steps("      - home.@ = 1\n"), ElementsAre("x", "y", "z"));
  EXPECT_THAT(in_steps("      - hp = hear.from.@\n"), ElementsAre("hp"));
  EXPECT_THAT(in_steps("      - hp = items.@\n"), ElementsAre("rope", "sword"));
  EXPECT_THAT(in_steps("      - mood = Mood.@\n"), ElementsAre("calm", "angry"));
}

TEST(Completion, PutsTheValuesOfTheWantedTypeFirst) {
  EXPECT_EQ(in_steps("      - {if: mood == @, then: nap}\n").at(0), "calm");
  EXPECT_EQ(in_steps("      - bag[0].item = @\n").at(0), "rope");
  EXPECT_EQ(in_steps("      - let felt = Feel(max(1, 2), @\n").at(0), "calm");
}

TEST(Completion, WorksOnlyInTheHolesOfText) {
  EXPECT_THAT(in_steps("      - log: \"You have {bag[0].@} left\"\n"),
              ElementsAre("item", "count"));
  EXPECT_THAT(in_steps("      - log: \"You have {h@\n      - nap\n"), Contains("hp"));
  EXPECT_THAT(in_steps("      - log: \"{hp} h@\"\n"), IsEmpty());
  EXPECT_THAT(in_steps("      - log: \"{hp, plural, one {a h@\"\n"), IsEmpty());
  EXPECT_THAT(in_steps("      - log: \"{hp, plural, one {{h@\"\n"), Contains("hp"));
  EXPECT_THAT(in_steps("      - log: \"{{h@\"\n"), IsEmpty());
}

TEST(Completion, GivesStatesAndTheFieldsOfATransitionsEvent) {
  const auto in_transition = [](const std::string& keys) {
    return labels_in({{"a.yaml",
                       "system: state_machine\nevents: {hit: {amount: int}}\nstates:\n"
                       "  Run: {states: {Fast: {}}}\n  Idle:\n    transitions:\n      - " +
                           keys}});
  };
  EXPECT_THAT(in_transition("to: @"), ElementsAre("Idle", "Run", "Main/Run/Fast"));
  EXPECT_THAT(in_transition("{event: hit, when: event.@}"), ElementsAre("amount"));
  EXPECT_THAT(in_transition("when: in_state(@"), Contains("Run"));
}

TEST(Completion, GoesOnPastBrokenLines) {
  EXPECT_THAT(in_steps("      - {type: Walk, To: ho@\n      - nap\n"), Contains("home"));
  EXPECT_THAT(in_steps("      - {type: Wait, Duration: 1\n      - hp = walk.@\n      - nap\n"),
              ElementsAre("Steps"));
  EXPECT_THAT(in_steps("      - hp = walk.@\n  other:\n    type: Wait\n    Dur\n    Done: nap\n"),
              ElementsAre("Steps"));
  EXPECT_THAT(in_steps("      - {type: Wiat, Done: hp = walk.@}\n"), ElementsAre("Steps"));
}

TEST(Completion, KnowsSystemsTheirFilesAndScenarios) {
  EXPECT_THAT(labels_in({{"s.yaml", "extends: camp.yaml\nnodes:\n  Hop:\n    kind: @\n"}}),
              Contains("latent"));
  EXPECT_THAT(labels_in({{"s.yaml", "extends: camp.yaml\nevents:\n  got: {what: list<St@>}\n"}}),
              IsSupersetOf({"Stack", "items", "vec3"}));
  EXPECT_THAT(labels_in({{"s.yaml",
                          "extends: camp.yaml\nnodes:\n  Half: {kind: formula, inputs: "
                          "{Of: Stack}, outputs: {Result: Of.@}}\n"}}),
              ElementsAre("item", "count"));
  EXPECT_THAT(labels_in({{"rows.yaml", "rope: {price: 3}\naxe: {@}\n"}}), ElementsAre("price"));
  const auto in_scenario = [](const std::string& step) {
    return labels_in(
        {{"a.yaml", graph_with_steps("")}, {"a.test.yaml", "graph: a.yaml\nsteps:\n  - " + step}});
  };
  EXPECT_THAT(in_scenario("ex@"), IsSupersetOf({"expect", "tick"}));
  EXPECT_THAT(in_scenario("send: {event: hit, values: {@}}"), ElementsAre("amount", "from"));
  EXPECT_THAT(in_scenario("set: {mood: @}"), ElementsAre("calm", "angry"));
  EXPECT_THAT(in_scenario("expect: {waiting: [@]}"), IsSupersetOf({"nap", "walk"}));
}

TEST(Completion, SeesAUsedGraphThroughItsUsersSystem) {
  EXPECT_THAT(labels_in({{"a.yaml", "system: camp.yaml\nuses: {B: b.yaml}\nnodes: {b: {type: B}}"},
                         {"b.yaml", "system: flow\nnodes: {go: {type: OnStart, Output: h@}}"}}),
              Contains("hp"));
}

TEST(Completion, LeavesOtherToolsFilesAlone) {
  EXPECT_THAT(labels_in({{"ci.yaml", "variables: {a: 1}\nstages: [build]\n@"}}), IsEmpty());
  EXPECT_THAT(labels_in({{"tsconfig.json", R"({"extends": "./b.json", "include": [], @})"}}),
              IsEmpty());
}

TEST(Completion, WritesWhatTheFormatNeeds) {
  EXPECT_EQ(after_taking("nodes", "a.yaml", "system: flow\r\nno@\r\nvariables: {}\r\n"),
            "system: flow\r\nnodes: \r\nvariables: {}\r\n");
  EXPECT_EQ(after_taking("nodes", "a.yaml", "system: flow\nn@ds: {}"), "system: flow\nnodes: {}");
  EXPECT_EQ(after_taking("old-man", "a.yaml",
                         "system: dataflow\nvariables: {old-man: 1}\noutputs: {a: 1 + @}"),
            "system: dataflow\nvariables: {old-man: 1}\noutputs: {a: 1 + `old-man`}");
  EXPECT_EQ(after_taking("nodes", "a.json", R"({"system": "flow", @})"),
            R"({"system": "flow", "nodes": })");
  EXPECT_EQ(after_taking("nodes", "a.json", "{\"system\": \"flow\"\n  \"no@\"\n}"),
            "{\"system\": \"flow\"\n  \"nodes\"\n}");
  EXPECT_EQ(after_taking("Wait", "a.json", R"({"system": "flow", "nodes": {"n": {"type": @)"),
            R"({"system": "flow", "nodes": {"n": {"type": "Wait")");
  EXPECT_EQ(after_taking("größe", "a.json", R"({"system": "dataflow", "variables": {"größe": 1},
                                                "outputs": {"a": "2 * grö@"}})"),
            R"({"system": "dataflow", "variables": {"größe": 1},
                                                "outputs": {"a": "2 * größe"}})");
}

TEST(Completion, SurvivesAFileThatIsCutOffAnywhere) {
  const std::string whole = graph_with_steps(
      "      - for: s in bag\n        do: {log: \"é {s.item.price + min(hp, 2)}\"}\n");
  std::size_t with_suggestions = 0;
  std::size_t cuts = 0;
  for (std::size_t length = 0; length <= whole.size(); length += 7, ++cuts) {
    TypedFiles files = with_camp({{"a.yaml", whole.substr(0, length) + "@"}});
    const compiler::Completion found = complete(files.project, files.cursor);
    ASSERT_TRUE(found.from <= length && found.to == length) << length;
    with_suggestions += found.suggestions.empty() ? 0 : 1;
  }
  EXPECT_GT(with_suggestions, cuts / 2);
}

std::string hover_in_steps(const std::string& steps) {
  const TypedFiles files = with_camp({{"a.yaml", graph_with_steps(steps)}});
  const std::optional<compiler::Hover> found = hover(files.project, files.cursor);
  return found ? found->signature + " | " + found->doc : "nothing";
}

TEST(Hover, GivesTypesSignaturesAndDocumentation) {
  EXPECT_EQ(hover_in_steps("      - h@p = 1\n"), "hp: int | Health.");
  EXPECT_EQ(hover_in_steps("      - let s@ = bag[0]\n"), "s: Stack | ");
  EXPECT_EQ(hover_in_steps("      - hp = tw@ice(1)\n"), "twice(n: int) -> int | ");
  EXPECT_EQ(hover_in_steps("      - {type: Wa@lk, To: home}\n"),
            "latent Walk(To: vec3, Mood: Mood) | Goes there.");
  EXPECT_THAT(hover_in_steps("      - hp = cl@amp(hp, 0, 1)\n"),
              ::testing::StartsWith("clamp(Value, Min, Max) | "));
  EXPECT_THAT(hover_in_steps("      - {type: Wait, Dura@tion: 1}\n"),
              ::testing::StartsWith("Duration: seconds | "));
  EXPECT_EQ(hover_in_steps("      - log: my h@p\n"), "nothing");
}

}  // namespace
}  // namespace gsg::testing
