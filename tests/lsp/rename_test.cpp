#include "gsg/rename.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <string>
#include <vector>

#include "tests/lsp/typed_files.hpp"

namespace gsg::testing {
namespace {

using ::testing::HasSubstr;

/// The files that change, or the refusal under the name "refused".
Texts renamed(Texts texts, const std::string& name, bool is_in_no_save = false) {
  const TypedFiles files(std::move(texts));
  const compiler::Renaming renaming = rename(files.project, files.cursor, {name, is_in_no_save});
  Texts changed;
  for (const compiler::ChangedFile& file : renaming.files) {
    changed[file.file] = file.text;
  }
  return renaming.refusal.empty() ? changed : Texts{{"refused", renaming.refusal}};
}

std::string renamed_in(const std::string& text, const std::string& name) {
  const Texts changed = renamed({{"a.yaml", text}}, name);
  return changed.empty() ? "" : changed.begin()->second;
}

/// Each text has `$` where the name is, and one has the cursor. All of those must be renamed, and
/// nothing else, in a project with no saves.
void expect_renamed_everywhere(const Texts& texts, const std::string& old_name) {
  const auto fill = [](std::string text, const std::string& name) {
    for (std::size_t at = text.find('$'); at != std::string::npos; at = text.find('$')) {
      text.replace(at, 1, name);
    }
    return text;
  };
  Texts before;
  Texts expected;
  for (auto [path, text] : texts) {
    before[path] = fill(text, old_name);
    std::erase(text, '@');
    if (text.find('$') != std::string::npos) {
      expected[path] = fill(text, "fresh");
    }
  }
  EXPECT_EQ(renamed(before, "fresh", true), expected);
}

TEST(Rename, ReachesSystemsVariantsUsedGraphsMakersAndScenarios) {
  expect_renamed_everywhere(
      {{"camp.yaml",
        "extends: flow\nvariables: {$: 1}\nfunctions: {unused: {result: $ * 2}}\n"
        "nodes: {Low: {kind: formula, outputs: {Result: $ < 2}}}"},
       {"wolf.yaml",
        "system: camp.yaml\nuses: {Bite: parts/bite.yaml}\nvariables: {$: 5}\n"
        "nodes: {go: {type: OnStart, Output: [@$ += 1, {type: Bite}, log: \"hp {$}\"]}} # hp"},
       {"parts/bite.yaml", "system: flow\nnodes: {go: {type: OnStart, Output: $ -= 1}}"},
       {"cub.json", R"({"extends": "wolf.yaml", "variables": {"$": 2}})"},
       {"den.yaml",
        "system: flow\ncreates: {Cub: cub.json}\nnodes: {go: {type: OnStart, Output: {type: Cub, "
        "$: 3}}}"},
       {"den.test.yaml",
        "graph: den.yaml\nsteps: [{at: cub#1, expect: {variables: {$: 3}}}, "
        "create: {graph: wolf.yaml, set: {$: 1}}]"},
       {"other.yaml", "system: flow\nvariables: {hp: 1}"}},
      "hp");
}

TEST(Rename, JoinsTheNamesThatMeetInAWorld) {
  const auto world = [](const std::string& shared, const std::string& event,
                        const std::string& field) {
    const std::string system = "system: {extends: flow, shared: {" + shared + ": 0}}\nevents: {" +
                               event + ": {" + field + ": int}}\n";
    return Texts{{"level.yaml", system +
                                    "creates: {Wolf: wolf.yaml}\nnodes: {go: {type: OnStart, "
                                    "Output: {type: Broadcast, Event: " +
                                    event + ", " + field + ": " + shared + "}}}"},
                 {"wolf.yaml", system + "nodes: {h: {type: OnEvent, Event: " + event +
                                   ", Output: " + shared + " += h." + field + "}}"},
                 {"apart.yaml", "system: flow\nevents: {hit: {amount: int}}"}};
  };
  for (auto [texts, name] : {std::pair(world("$", "hit", "amount"), "kills"),
                             std::pair(world("kills", "$", "amount"), "hit"),
                             std::pair(world("kills", "hit", "$"), "amount")}) {
    texts["wolf.yaml"].insert(texts["wolf.yaml"].rfind('$'), "@");
    expect_renamed_everywhere(texts, name);
  }
}

TEST(Rename, KeepsPathsPatternsScenariosAndTheEditorsBlockRight) {
  expect_renamed_everywhere(
      {{"a.yaml", R"(system: state_machine
states:
  @$: {states: {Last: {final: true}}, transitions: [{event: done.state.$, to: Rest}]}
  Rest: {transitions: [{to: Main/$/Last, when: not in_state($)}]}
editor: {states: {Main/$: {x: 0}, Main/$/Last: {x: 1}}})"},
       {"a.test.yaml", "graph: a.yaml\nsteps: [expect: {states: Main/$/Last}]"}},
      "Run");
  expect_renamed_everywhere({{"a.yaml", R"(system: flow
graphs:
  day: {nodes: {@$: {type: Wait, Duration: 1}, go: {type: OnStart, Output: [$.Start]}}}
  night: {nodes: {nap: {type: Wait, Duration: 1}}}
editor: {graphs: {day: {nodes: {$: {x: 0}}}, night: {nodes: {nap: {x: 0}}}}})"}},
                            "nap");
  expect_renamed_everywhere(
      {{"a.yaml", "system: dataflow\noutputs: {@$: 1}\neditor: {cards: {outputs/$: {x: 0}}}"},
       {"b.yaml", "system: dataflow\nuses: {A: a.yaml}\nnodes: {a: {type: A}}\noutputs: {o: a.$}"}},
      "pitch");
}

TEST(Rename, FollowsIntoTheKeysAndHolesOfTranslations) {
  const auto story = [](const std::string& id, const std::string& coins) {
    const std::string line = "{" + coins + "} coins";
    const std::string translated = "{" + coins + ", plural, one {coins} other {{" + coins + "}}}";
    const auto unit = [&](const std::string& key) {
      return "<trans-unit id='" + key + ".Text' resname='" + key + ".Text'>";
    };
    return Texts{
        {"a.yaml", "system: dialogue\nvariables: {" + coins + ": 1}\nnodes:\n  " + id +
                       ": {type: Text, Text: \"" + line + "\"}\n  bye: {type: Text, Text: Bye}"},
        {"fr.json",
         "{\"" + id + ".Text\": \"" + translated + "\", \"bye.Text\": \"{" + coins + "}\"}"},
        {"de.json", R"({"greet.Text": "{coins}", "other.Text": "", "another.Text": ""})"},
        {"ru.xlf", "<xliff><file original='a.yaml'>" + unit(id) + "<source>" + line +
                       "</source></trans-unit></file><file original='b.yaml'>" + unit("greet") +
                       "<source>{coins}</source></trans-unit></file></xliff>"}};
  };
  for (auto [texts, name] :
       {std::pair(story("$", "coins"), "greet"), std::pair(story("greet", "$"), "coins")}) {
    texts["a.yaml"].insert(texts["a.yaml"].find('$'), "@");
    expect_renamed_everywhere(texts, name);
  }
}

TEST(Rename, ReachesTestsOfFunctionsOfUsedGraphsAndOfUnnamedCalls) {
  expect_renamed_everywhere(
      {{"s.yaml",
        "extends: flow\ntypes: {Mood: {enum: [@$]}}\nfunctions: {f: {inputs: {m: Mood}, result: "
        "m}}\n"
        "nodes: {Act: {kind: action, inputs: {How: Mood}}}"},
       {"a.yaml", "system: s.yaml"},
       {"f.test.yaml",
        "functions: a.yaml\nsteps: [call: {function: f, inputs: [$]}, expect: {result: $}]"},
       {"a.test.yaml", "graph: a.yaml\nsteps: [expect: {calls: [inputs: {How: $}]}]"}},
      "calm");
  expect_renamed_everywhere(
      {{"a.yaml", "system: flow\nuses: {B: b.yaml}\nnodes: {b: {type: B}}"},
       {"b.yaml", "system: flow\nnodes: {@$: {type: Wait, Duration: 1}}"},
       {"a.test.yaml", "graph: a.yaml\nsteps: [expect: {waiting: b/$}]"},
       {"b.test.yaml", "graph: a.yaml\nuse: B\nsteps: [expect: {waiting: $}]"}},
      "nap");
}

TEST(Rename, TellsANameFromOthersOfTheSameSpelling) {
  expect_renamed_everywhere({{"a.yaml", R"(system: flow
types: {Stack: {struct: {e: int}}}
variables: {bag: {type: list<Stack>}}
functions: {f: {inputs: {e: int}, result: e}}
nodes:
  go:
    type: OnStart
    Output:
      - let @$ = f(e = 1)
      - log: "e {$} {sum(e in bag, e.e)} {Stack(e = $).e}")"}},
                            "e");
}

TEST(Rename, AddsWasAndKeepsTheFileAsItWasSaved) {
  EXPECT_EQ(
      renamed_in("\xEF\xBB\xBFsystem: flow\r\nnodes:\r\n  @nap:  # a rest\r\n    type: Wait\r\n"
                 "    was: doze\r\n    Duration: 1\r\n",
                 "rest"),
      "\xEF\xBB\xBFsystem: flow\r\nnodes:\r\n  rest:  # a rest\r\n    type: Wait\r\n"
      "    was: [doze, nap]\r\n    Duration: 1\r\n");
  EXPECT_THAT(renamed_in("system: flow\nvariables: {@speed: 2.0}", "pace"),
              ::testing::ContainsRegex("pace: \\{.*default: 2.0, was: speed\\}"));
  EXPECT_EQ(renamed_in("system: flow\nconstants: {@speed: 2.0}", "pace"),
            "system: flow\nconstants: {pace: 2.0}");
}

TEST(Rename, KeepsAnOnEventHearingTheEventThatItIsNamedFor) {
  EXPECT_THAT(renamed_in("system: flow\nevents: {hit: {}}\nnodes: {@hit: {type: OnEvent}}", "hurt"),
              ::testing::AllOf(HasSubstr("events: {hit: {}}"), HasSubstr("Event: hit"),
                               HasSubstr("hurt: {type: OnEvent"), HasSubstr("was: hit")));
  expect_renamed_everywhere({{"a.yaml",
                              "system: flow\nevents: {@$: {n: int}}\n"
                              "nodes: {$: {type: OnEvent, Output: {log: \"{$.n}\"}}}"}},
                            "hit");
}

TEST(Rename, RefusesAClashAndAnyChangeOfMeaning) {
  const std::string graph =
      "system: flow\ntypes: {Mood: {enum: [calm]}}\nvariables: {@hp: 1, mp: 2}\n"
      "nodes: {go: {type: OnStart, Output: [let n = 1, log: \"{hp + n} {time} {calm}\"]}}";
  EXPECT_EQ(renamed_in(graph, "mp"), "'mp' is already a name there.");
  EXPECT_THAT(renamed_in(graph, "go"), HasSubstr("already the name of a variable"));
  for (const char* hiding : {"n", "time", "calm"}) {
    EXPECT_THAT(renamed_in(graph, hiding), HasSubstr("would change what some other text means"));
  }
  for (const char* misspelt : {"", "1st", "a: b", "not", "a\n", "`a`", " a"}) {
    EXPECT_THAT(renamed_in(graph, misspelt), HasSubstr("can't be a name"));
  }
  EXPECT_THAT(renamed_in("system: state_machine\nevents: {@hit.hard: {}, hit.soft: {}}\n"
                         "states: {A: {transitions: [{event: hit, to: A}]}}",
                         "smash"),
              HasSubstr("would change what some other text means"));
}

TEST(Rename, RefusesWhatItCouldNotDoRightly) {
  EXPECT_THAT(renamed_in("system: flow\ntypes: {Mood: {enum: [@calm]}}", "still"),
              HasSubstr("'was' can't follow"));
  EXPECT_THAT(
      renamed_in("system: flow\nevents: {hit: {@n: int}}\nnodes:\n  hit: {type: OnEvent, Output: "
                 "{type: Spawn, Retrigger: parallel, Body: [wait: 1, log: \"{hit.n}\"]}}",
                 "m"),
      HasSubstr("'was' can't follow"));
  EXPECT_THAT(renamed_in("system: dialogue\nnodes: {a: {type: @Text, Text: Hi}}", "Line"),
              HasSubstr("belongs to a built-in system"));
  EXPECT_THAT(renamed_in("system: flow\nvariables: {@hp: 1}\n"
                         "nodes: {go: {type: OnStart, Output: {type: Wiat, Duration: hp + }}}",
                         "health"),
              HasSubstr("There may be a use of 'hp' on line 3"));
  EXPECT_EQ(renamed({{"s.yaml", "extends: flow\nvariables: {@hp: 1}"},
                     {"a.yaml", "system: s.yaml\nnodes: {go: {type: OnStart, Output: [hp = 2}}"}},
                    "health")["refused"],
            "Correct the mistake on line 2 of a.yaml first.");
}

}  // namespace
}  // namespace gsg::testing
