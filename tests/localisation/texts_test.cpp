// What a translation may say, and which texts it reaches.

#include "gsg/compiler.hpp"
#include "gsg/gsg.hpp"
#include "tests/localisation/story.hpp"

namespace gsg::testing {
namespace {

class Texts : public Story {
 protected:
  /// Writes ru.json from pairs of an original and its translation.
  static void translate_all(const std::vector<std::pair<std::string, std::string>>& pairs) {
    std::string json = R"({"@language": "ru")";
    for (const auto& [original, translation] : pairs) {
      json += ",\n\"" + key_of("a.yaml", original) + "\": \"" + translation + '"';
    }
    write_text("ru.json", json + "}");
  }

  static std::string play_translated() { return play({"a.yaml", "--strings", "ru.json"}); }

  static std::string report_on(const std::string& text, const std::string& head = "") {
    write_text("a.yaml", dialogue("variables: {n: 1}\n" + head,
                                  {"{type: Text, Text: \"" + text + "\"}", "n += 1"}));
    return gsgc({"check", "a.yaml"}).err;
  }
};

TEST_F(Texts, MayUseDropAndRepeatHolesAndReadOtherVariables) {
  write_text("a.yaml", dialogue("variables: {coins: 22, name: Sam, is_woman: true}",
                                {R"({type: Text, Text: "{name} has {coins} coins"})",
                                 R"({type: Text, Text: "Ready, {name}?"})", "is_woman = false"}));
  translate_all(
      {{"{name} has {coins} coins",
        "{coins}! {coins, plural, one {# монета} few {# монеты} many {# монет} other {}}"},
       {"Ready, {name}?", "{is_woman, select, true {Готова} other {Готов}}?"}});
  EXPECT_EQ(play_translated(), "22! 22 монеты\nГотова?\n");
  edit("ru.json", "is_woman", "is_wman");
  EXPECT_THAT(gsgc({"check", "a.yaml", "--strings", "ru.json"}).err,
              AllOf(HasSubstr("ru.json:3:19: error G202"), HasSubstr("'is_woman'")));
}

TEST_F(Texts, WorkOutTheNumberOfAPluralOnce) {
  write_text("a.yaml", dialogue("", {R"({for: i in 0..40, do: {type: Text, Text:
          "{random_int(1, 3), plural, one {one #} other {other #}}"}})"}));
  EXPECT_THAT(play({"a.yaml"}), AllOf(HasSubstr("one 1"), HasSubstr("other 2"),
                                      Not(HasSubstr("one 2")), Not(HasSubstr("other 1"))));
}

TEST_F(Texts, WarnOfTheCategoriesThatANumberCanLack) {
  EXPECT_THAT(report_on("{n, plural, one {a} other {b}}", "language: ru"),
              HasSubstr("G223: the language 'ru' also needs the case 'few', as for 2, and 'many'"));
  EXPECT_EQ(report_on("{n, plural, =1 {a} other {b}}"), "");
  EXPECT_THAT(report_on("{n, plural, =1 {a} few {} many {} other {}}", "language: ru"),
              HasSubstr("'one', as for 21"));
  // In Czech, only a fraction is `many`.
  EXPECT_EQ(report_on("{n, plural, one {} few {} other {}}", "language: cs"), "");
  EXPECT_THAT(report_on("{n / 2, plural, one {} few {} other {}}", "language: cs"),
              HasSubstr("'many', as for fractions"));
}

TEST_F(Texts, RefuseABrokenChoiceAtItsPlace) {
  const std::vector<std::pair<std::string, std::string>> mistakes{
      {"{n, plurl, other {}}", ":33: error G200: after a hole's value"},
      {"{n, plural other {}}", "expected a comma"},
      {"{n, plural, one {a}, other {b}}", ":48: error G200: each case is a name"},
      {"{n, plural, other {a}", "this plural is never closed"},
      {"{n, plural, one {a} other {b", "this '{' is never closed"},
      {"{n, plural, один {a} other {b}}", "'один' is no case of a plural"},
      {"{n, plural, one {a} one {b} other {}}", "already a case 'one'"},
      {"{n, plural, one {a}\xC2\xA0other {b}}", "a no-break or wide space"},
      {"{n, select, other {}}", "a select takes an enum"},
      {"{n > 1, plural, other {}}", "a plural takes a number"},
      {"{n > 1, select, maybe {} other {}}", "'maybe' is not a bool"}};
  for (const auto& [text, message] : mistakes) {
    EXPECT_THAT(report_on(text), HasSubstr(message)) << text;
  }
  std::string deep;
  for (int depth = 0; depth < 5000; ++depth) {
    deep += "{n, plural, other {";
  }
  EXPECT_THAT(report_on(deep + "}"), HasSubstr("G201"));
}

TEST_F(Texts, IncludeDefaultsLiteralsAndCells) {
  write_text("a.yaml",
             dialogue(R"(types: {Job: {struct: {title: {type: text, default: idler}}}}
tables: {items: {names: list<text>, kind: {type: text, default: junk}}}
data: {items: {nail: {names: [spike]}}}
constants: {CRY: {type: text, default: Ho}}
variables: {gift: {type: text, default: a rope}, job: {type: Job}, rich: true, id: rope}
functions: {rank: {type: text, result: knight}})",
                      {R"({type: Text, Text: "{CRY} {gift} {job.title} {items.nail.names[0]}"})",
                       R"({if: "'a rope' == gift and id == 'rope'", then: gift = 'a hat' + '!'})",
                       R"({type: Text, Text: "{gift} {select(rich, 'gold', 'tin')} {rank()}"})",
                       R"({type: Text, Text: "{items.nail.kind} {replace(gift, 'пп', 'п')}"})"}));
  const std::vector<std::string> wrappers{"{CRY} {gift} {job.title} {items.nail.names[0]}",
                                          "{gift} {select(rich, 'gold', 'tin')} {rank()}",
                                          "{items.nail.kind} {replace(gift, 'пп', 'п')}"};
  translate_all({{"idler", "лентяй"},
                 {"junk", "хлам"},
                 {"spike", "шип"},
                 {"Ho", "Эй"},
                 {"a rope", "верёвка"},
                 {"a hat", "шляппа"},
                 {"gold", "золото"},
                 {"tin", "олово"},
                 {"knight", "рыцарь"},
                 {wrappers[0], wrappers[0]},
                 {wrappers[1], wrappers[1]},
                 {wrappers[2], wrappers[2]}});
  EXPECT_EQ(play_translated(), "Эй верёвка лентяй шип\nшляппа! золото рыцарь\nхлам шляпа!\n");
  edit("ru.json", "'gold'", "'злато'");
  EXPECT_THAT(play_translated(), HasSubstr("шляппа! злато"));
}

TEST_F(Texts, IncludeThoseInAnInputThatIsAListOrAStruct) {
  write_text("a.yaml", R"(system: dialogue
types: {Sign: {struct: {words: text, font: string}}}
variables: {n: 2}
graphs:
  main:
    nodes:
      more: {type: Add, A: n, B: 1}
      begin:
        type: OnStart
        Output: {type: show, Lines: [Yes, "{n} times"], Sign: {words: Inn, font: bold}}
  show:
    inputs: {Lines: {type: list<text>}, Sign: {type: Sign}}
    nodes: {begin: {type: OnStart, Output: {type: Text, Text: "{Lines} {Sign}"}}}
)");
  const std::string long_yes = "Да, да, и ещё тысячу раз да, о да, конечно же да";
  translate_all({{"Yes", long_yes},
                 {"{n} times", "{more} раза"},
                 {"Inn", "Трактир"},
                 {"{Lines} {Sign}", "{Lines[0]}; {Lines[1]}; {Sign.words} {Sign.font}"}});
  EXPECT_EQ(gsgc({"run", "--play", "a.yaml", "--graph", "main", "--strings", "ru.json"}).out,
            long_yes + "; 3 раза; Трактир bold\n");
}

TEST_F(Texts, OfTwoSpeakersAreTwoThoughAReleasedTranslationHasOne) {
  write_text("a.yaml", dialogue(R"(data: {performers: {anna: {name: Anna}, boris: {name: Boris}}}
variables: {gift: {type: text, default: a rope}})",
                                {"{type: Text, Speaker: anna, Text: I am ready.}",
                                 "{type: Text, Speaker: boris, Text: I am ready.}", "gift = ''"}));
  const std::string names = R"("performers.anna.name": "А", "performers.boris.name": "Б")";
  write_text("ru.json", "{" + names + R"(, "a55f176dceaa": "Готово."})");
  const Outcome released = gsgc({"run", "--play", "a.yaml", "--strings", "ru.json"});
  EXPECT_EQ(released.out, "А: Готово.\nБ: Готово.\n");
  EXPECT_THAT(released.err, HasSubstr("warning G075"));

  write_text("ru.json", "{" + names + R"(, "a55f176dceaa.anna": "Я готова.",
      "a55f176dceaa.boris": "Я готов.", "text.ffff8495d1dd": "верёвка"})");
  EXPECT_EQ(play_translated(), "А: Я готова.\nБ: Я готов.\n");
}

TEST_F(Texts, OfAPerformersNameMayHaveHoles) {
  write_text(
      "a.yaml",
      dialogue(R"(data: {performers: {cat: {name: Cat}, me: {name: "Sir {player}"}}}
variables: {player: Sam, who: {type: key<performers>}})",
               {"{type: Text, Speaker: me, Text: Hi}", "{type: Text, Speaker: who, Text: Mew}",
                "who = me", R"({type: Text, Speaker: who, Text: "{who.name}"})"}));
  EXPECT_EQ(play({"a.yaml"}), "Sir Sam: Hi\nCat: Mew\nSir Sam: Sir Sam\n");
  translate_all({{"Cat", "Кот"},
                 {"Sir {player}", "{player}-сэр"},
                 {"Hi", "Эй"},
                 {"Mew", "Мяу"},
                 {"{who.name}", "{who.name}"}});
  EXPECT_EQ(play_translated(), "Sam-сэр: Эй\nКот: Мяу\nSam-сэр: Sam-сэр\n");
  edit("a.yaml", "Sir {player}", "{who.name}");
  EXPECT_THAT(gsgc({"check", "a.yaml"}).err, HasSubstr("leads back to the text"));
}

TEST_F(Texts, ThatAreKeptGetRoomForTheirTranslationsInEveryLanguage) {
  write_text("a.yaml", R"(system: dialogue
variables: {goal: {type: text}, motto: {type: text, default: Never leave the path in the woods.}}
graphs:
  main:
    nodes:
      begin:
        type: OnStart
        Output:
          - {type: set_goal, Line: Find the miller's daughter in the old forest.}
          - {type: Text, Text: "{goal} {motto}"}
  set_goal:
    inputs: {Line: {type: text}}
    nodes: {begin: {type: OnStart, Output: [goal = Line, {type: Return}]}}
)");
  const std::string goal = "Найдите дочь мельника в старом лесу за рекой.";
  const std::string motto = "Никогда не сходите с тропинки в тёмном лесу.";
  translate_all({{"Find the miller's daughter in the old forest.", goal},
                 {"Never leave the path in the woods.", motto},
                 {"{goal} {motto}", "{goal} {motto}"}});
  write_text("a.test.yaml",
             "graph: a.yaml\nstrings: ru.json\nsteps:\n  - start: main\n"
             "  - reload: a.yaml\n  - expect: {variables: {goal: " +
                 goal + "}}\n");
  EXPECT_EQ(gsgc({"test", "a.test.yaml"}).err, "");
  edit("ru.json", goal, goal + std::string(500, '!'));
  EXPECT_EQ(play({"a.yaml", "--graph", "main", "--strings", "ru.json"}),
            goal + std::string(500, '!') + ' ' + motto + '\n');
}

TEST_F(Texts, OutgrowEvenACapacityThatIsWritten) {
  write_text("a.yaml", dialogue("variables:\n  gift: {type: text, default: a rope}\n"
                                "  first: {type: text, capacity: 8}\n"
                                "  second: {type: text, capacity: 8}",
                                {"first = gift", "second = select(gift != '', 'a hat', 'tin')",
                                 R"({type: Text, Text: "{first}/{second}"})"}));
  translate_all({{"a rope", "верёвка"},
                 {"a hat", "шляпа"},
                 {"tin", "олово"},
                 {"{first}/{second}", "{first}/{second}"}});
  EXPECT_EQ(play_translated(), "верёвка/шляпа\n");
}

TEST_F(Texts, ThatCannotFitAStructsFieldAreRefused) {
  write_text("a.yaml", dialogue("types: {Job: {struct: {title: {type: text, capacity: 8}}}}\n"
                                "variables: {job: {type: Job, default: {title: cook}}}",
                                {"job.title = ''"}));
  translate_all({{"cook", "повариха"}});
  EXPECT_THAT(gsgc({"check", "a.yaml", "--strings", "ru.json"}).err, HasSubstr("error G073"));
}

TEST_F(Texts, ThatDropAHoleLeaveSnapshotsAsTheyWere) {
  write_text("a.yaml", dialogue("variables: {coins: 3}",
                                {"let price = coins * 2", "{type: Text, Text: Wait}",
                                 R"({type: Text, Text: "{price} or {random_int(1, 7)}"})"}));
  translate_all({{"Wait", "Стой"}, {"{price} or {random_int(1, 7)}", "Дорого"}});
  Host host;
  host.fallback = [](Call& /*call*/) { return waiting; };
  Instance russian(
      *Program::load(compiler::compile_file("a.yaml", {.translation = "ru.json"}).bytecode, host));
  Instance english(*Program::load(compiler::compile_file("a.yaml").bytecode, host));
  russian.start().check();
  Bytes snapshot;
  russian.snapshot(snapshot).check();
  english.restore(snapshot).check();
  Ticket ticket = 0;
  english.for_each_wait([&](const Call& wait) { ticket = wait.ticket(); }).check();
  english.resume(ticket).check();
  std::string line;
  english.for_each_wait([&](const Call& wait) { line = *wait.input<std::string>(1); }).check();
  EXPECT_THAT(line, ::testing::StartsWith("6 or "));
}

}  // namespace
}  // namespace gsg::testing
