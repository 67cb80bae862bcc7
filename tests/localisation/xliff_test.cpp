// The hand-off: a project goes out as XLIFF, comes back from a translator's tool, and is rewritten.

#include <array>
#include <filesystem>

#include "tests/localisation/story.hpp"

namespace gsg::testing {
namespace {

class Xliff : public Story {
 protected:
  Xliff() {
    write_text(
        "story/inn.yaml",
        dialogue("data: {performers: {ann: {name: Ann}, bo: {name: Bo}}}\n"
                 "variables: {coins: 5}",
                 {"{type: Text, id: hi, Speaker: ann, Text: Hello, doc: Warm., Tags: [loud]}",
                  "{type: Text, Speaker: bo, Text: The bridge is down tonight.}",
                  R"({type: Text, id: purse, Text: "{coins} <coins>"})"}));
  }

  static std::string update(const std::string& path = "story") {
    const Outcome outcome = gsgc({"strings", path, "-o", "fr.xlf", "--language", "fr"});
    EXPECT_EQ(outcome.err, "");
    return outcome.out;
  }

  static void hand_off() {
    update();
    translate("fr.xlf", "Ann", "Anne");
    translate("fr.xlf", "Bo", "Bo");
    translate("fr.xlf", "Hello", "Salut");
    translate("fr.xlf", "The bridge is down tonight.", "Le pont est coupé.");
    translate("fr.xlf", "{coins} &lt;coins&gt;", "{coins} pièces");
  }

  static Outcome build(std::vector<std::string> options = {}) {
    options.insert(options.begin(), {"compile", "story", "--strings", "fr.xlf", "-o", "out"});
    return gsgc(options);
  }

  static std::string play_inn() { return play({"story/inn.yaml", "--strings", "fr.xlf"}); }

  static constexpr const char* in_french = "Anne: Salut\nBo: Le pont est coupé.\n5 pièces\n";
};

TEST_F(Xliff, HasEachLineWithItsContext) {
  EXPECT_EQ(update(), "fr.xlf: 0 translated, 0 stale, 5 missing\n");
  EXPECT_THAT(read_text("fr.xlf"), HasSubstr(R"(
      <trans-unit id="hi.Text" resname="hi.Text" xml:space="preserve">
        <source>Hello</source>
        <target></target>
        <note from="gsgc">Speaker: Ann (ann)</note>
        <note from="gsgc">Warm.</note>
        <note from="gsgc">Tags: loud</note>
        <context-group purpose="location">
          <context context-type="sourcefile">story/inn.yaml</context>
          <context context-type="linenumber">8</context>
)"));
  EXPECT_THAT(build().err, HasSubstr("inn.yaml:8:50: error G070"));
  EXPECT_FALSE(std::filesystem::exists("out"));
  hand_off();
  EXPECT_EQ(play_inn(), in_french);
  const std::string before = read_text("fr.xlf");
  EXPECT_EQ(update(), "fr.xlf: 5 translated, 0 stale, 0 missing\n");
  EXPECT_EQ(read_text("fr.xlf"), before);
}

TEST_F(Xliff, ARewordedLineIsStaleUntilItIsReviewed) {
  hand_off();
  edit("story/inn.yaml", "Hello", "Go away");
  EXPECT_THAT(build().err, AllOf(HasSubstr("error G074"), HasSubstr("it is of \"Hello\"")));
  EXPECT_EQ(update(), "fr.xlf: 4 translated, 1 stale, 0 missing\n");
  EXPECT_THAT(read_text("fr.xlf"), HasSubstr("  <source>Hello</source>\n          <target>Salut"));
  EXPECT_THAT(build().err, HasSubstr("marked for review"));
  const Outcome partial = build({"--partial", "--werror"});
  EXPECT_EQ(partial.status, 0);
  EXPECT_EQ(partial.err, "fr.xlf: 4 translated, 1 stale, 0 missing\n");
  EXPECT_THAT(play({"out/inn.gsgb"}), HasSubstr("Anne: Go away\nBo: Le pont"));
  edit("fr.xlf", R"("needs-review-translation">Salut)", R"("final">Ouste)");
  EXPECT_THAT(play_inn(), HasSubstr("Anne: Ouste"));
}

TEST_F(Xliff, GoingBackToTheTranslatedWordsNeedsNoReview) {
  hand_off();
  for (const auto& [old, fresh] : {std::pair("Hello", "Hullo"), {"Hullo", "Hi"}, {"Hi", "Hello"}}) {
    edit("story/inn.yaml", old, fresh);
    update();
  }
  EXPECT_EQ(play_inn(), in_french);
}

TEST_F(Xliff, ALineWithoutAnIdKeepsItsTranslationForReviewIfItChangesALittle) {
  hand_off();
  edit("story/inn.yaml", "bridge is down", "old bridge is down");
  EXPECT_EQ(update(), "fr.xlf: 4 translated, 1 stale, 0 missing\n");
  edit("story/inn.yaml", "The old bridge is down tonight.", "Buy my eels!");
  EXPECT_EQ(update(), "fr.xlf: 4 translated, 0 stale, 1 missing; 1 obsolete\n");
  edit("story/inn.yaml", "Buy my eels!", "The bridge is down tonight.");
  EXPECT_EQ(update(), "fr.xlf: 5 translated, 0 stale, 0 missing\n");
  EXPECT_EQ(play_inn(), in_french);
}

TEST_F(Xliff, AnotherSpeakerMeansAReview) {
  hand_off();
  edit("story/inn.yaml", "Speaker: bo", "Speaker: ann");
  edit("story/inn.yaml", "Speaker: ann", "Speaker: bo");
  EXPECT_EQ(update(), "fr.xlf: 3 translated, 2 stale, 0 missing\n");
}

TEST_F(Xliff, FollowsLinesThatAreRenamedOrMovedAndFilesThatAre) {
  hand_off();
  edit("story/inn.yaml", "id: hi", "id: greeting");
  edit("story/inn.yaml", "id: purse", "id: hi");
  write_text("story/act2/inn.yaml", read_text("story/inn.yaml"));
  std::filesystem::remove("story/inn.yaml");
  EXPECT_EQ(update(), "fr.xlf: 5 translated, 0 stale, 0 missing\n");
  EXPECT_THAT(read_text("fr.xlf"), Not(HasSubstr("story/inn.yaml")));
  write_text("from/the/agency/fr.xlf", read_text("fr.xlf"));
  EXPECT_EQ(play({"story/act2/inn.yaml", "--strings", "from/the/agency/fr.xlf"}), in_french);
}

TEST_F(Xliff, FollowsATagIntoAnotherNodeWhateverItsWords) {
  write_text("a.yarn",
             "title: A\n---\nRight. #line:agree\nRight! #line:turn\nBye. #line:bye\n===\n");
  update("a.yarn");
  translate("fr.xlf", "Right.", "Oui.");
  translate("fr.xlf", "Right!", "A droite.");
  translate("fr.xlf", "Bye.", "Salut.");
  edit("fr.xlf", "Right!", "Right.");
  write_text("a.yarn",
             "title: B\n---\nRight. #line:turn\nRight. #line:agree\nFarewell. #line:bye\n===\n");
  EXPECT_EQ(update("a.yarn"), "fr.xlf: 2 translated, 1 stale, 0 missing\n");
  EXPECT_THAT(play({"a.yarn", "--strings", "fr.xlf", "--partial"}),
              HasSubstr("A droite.\nOui.\nFarewell."));
}

TEST_F(Xliff, RefusesYarnsMarkerForAPlural) {
  write_text("a.yarn", "title: A\n---\n<<declare $n = 2>>\n[b]Buy[/b] it.\n===\n");
  update("a.yarn");
  translate("fr.xlf", "[b]Buy[/b] it.", R"([plural value={n} one="a" other="b"/])");
  EXPECT_THAT(gsgc({"check", "a.yarn", "--strings", "fr.xlf"}).err,
              HasSubstr("a marker can't choose a wording"));
}

TEST_F(Xliff, KeepsFilesApartAndHasAUsedFileOnce) {
  hand_off();
  write_text("story/shop.yaml",
             dialogue("", {"{type: Text, id: hi, Text: Buy}", "{type: Return}"}));
  for (const std::string name : {"East", "West"}) {
    write_text("story/" + name + "/inn.yaml",
               dialogue("uses: {" + name + ": ../shop.yaml}",
                        {"{type: Text, id: hi, Text: Hello}", "{type: " + name + "}"}));
  }
  EXPECT_EQ(update(), "fr.xlf: 5 translated, 0 stale, 3 missing\n");
  translate("fr.xlf", "Hello", "Est");
  translate("fr.xlf", "Hello", "Ouest");
  translate("fr.xlf", "Buy", "Achetez");
  EXPECT_EQ(update("story/East"), "fr.xlf: 2 translated, 0 stale, 0 missing\n");
  EXPECT_EQ(build({"--partial"}).err, "fr.xlf: 8 translated, 0 stale, 0 missing\n");
  EXPECT_EQ(play({"out/West/inn.gsgb"}), "Ouest\nAchetez\n");
  EXPECT_EQ(play_inn(), in_french);
}

TEST_F(Xliff, AStandInHasThePluralsOfItsOwnLanguage) {
  edit("story/inn.yaml", "{coins} <coins>", "{coins - 5, plural, one {# coin} other {# coins}}");
  update();
  EXPECT_THAT(play({"story/inn.yaml", "--strings", "fr.xlf", "--partial"}), HasSubstr("0 coins"));
}

/// As a tool might write the inn back.
constexpr const char* reworked = R"(<?xml version="1.0" encoding="UTF-8"?>
<!-- exported -->
<x:xliff xmlns:x="urn:oasis:names:tc:xliff:document:1.2" version="1.2">
<x:file original="story\inn.yaml" source-language="en" target-language="fr-FR" xmlns:t="urn:tool">
<x:header><x:tool tool-id="t" tool-name="T"/></x:header><x:body><x:group id="g" xmlns:u="urn:u">
<x:trans-unit id="7" resname="purse.Text" u:score="90">
  <x:alt-trans><x:target>wrong</x:target></x:alt-trans><t:target>wrong</t:target>
  <x:target state="signed-off"><x:mrk mtype="seg" mid="1"><x:x id="1"/></x:mrk> <x:g id="2">pi&#232;</x:g><x:g id="3"><![CDATA[ces]]></x:g></x:target>
  <x:source><x:ph id="1">{coins}</x:ph> &lt;coins></x:source>
  <x:note from="Léa">Au pluriel ?</x:note>
</x:trans-unit></x:group>
<x:trans-unit id="performers.bo.name" translate="no"><x:source>Bo</x:source></x:trans-unit>
<x:trans-unit id="BRIDGE"><x:source>The bridge
    is down tonight.</x:source><x:target>
    Le pont <x:mrk mtype="x-sdl-deleted">a</x:mrk>est
    coupé.
  </x:target></x:trans-unit>
<x:trans-unit id="hi.Text" approved="yes"><x:source>Hello</x:source>
  <x:target state="needs-review-translation">Sa<x:x id="1" equiv-text="l"/>ut</x:target></x:trans-unit>
<x:trans-unit id="performers.ann.name"><x:source>Ann</x:source>
  <x:target state="new">Anne</x:target></x:trans-unit>
</x:body></x:file></x:xliff>)";

TEST_F(Xliff, ReadsAndUpdatesWhatAToolWritesBack) {
  write_text("fr.xlf", reworked);
  edit("fr.xlf", "BRIDGE", key_of("story/inn.yaml", "The bridge is down tonight."));
  EXPECT_EQ(play_inn(), in_french);
  EXPECT_EQ(gsgc({"strings", "story", "-o", "fr.xlf"}).out,
            "fr.xlf: 5 translated, 0 stale, 0 missing\n");
  EXPECT_EQ(play_inn(), in_french);
  EXPECT_THAT(read_text("fr.xlf"),
              AllOf(HasSubstr("Au pluriel ?"), HasSubstr("xmlns:u="), HasSubstr("<x:tool "),
                    HasSubstr("<x:note from=\"gsgc\"")));
  edit("story/inn.yaml", "<coins>", "coins");
  gsgc({"strings", "story", "-o", "fr.xlf"});
  edit("fr.xlf", "needs-review-translation\">{coins}", "translated\">{coins}");
  EXPECT_EQ(play_inn(), in_french);
}

TEST_F(Xliff, ReadsOtherEncodings) {
  hand_off();
  edit("fr.xlf", "é", "\xE9");
  edit("fr.xlf", "è", "\xE8");
  const std::string latin = read_text("fr.xlf");
  EXPECT_THAT(build().err, HasSubstr("save the file as UTF-8"));
  edit("fr.xlf", "UTF-8", "windows-1252");
  EXPECT_EQ(play_inn(), in_french);
  for (const bool is_big_endian : {false, true}) {
    std::string wide = is_big_endian ? "\xFE\xFF" : "\xFF\xFE";
    for (const char letter : latin) {
      wide += is_big_endian ? std::string{'\0', letter} : std::string{letter, '\0'};
    }
    write_text("fr.xlf", wide);
    EXPECT_EQ(play_inn(), in_french);
  }
  EXPECT_EQ(update(), "fr.xlf: 5 translated, 0 stale, 0 missing\n");
  EXPECT_THAT(read_text("fr.xlf"), HasSubstr("coupé"));
}

TEST_F(Xliff, RefusesWhatItWouldMisread) {
  hand_off();
  const std::string right = read_text("fr.xlf");
  const std::vector<std::array<std::string, 3>> mistakes{
      {"Salut", "Salut&nbsp;!", "XML has no '&nbsp;'"},
      {"Salut", "<x id='1'/>", "nothing says what this <x> stands for"},
      {"Salut", "{nom}", "fr.xlf:25:18: error G202"},
      {"<target>Salut", "<target state='new'>Hello", "error G070"},
      {"Salut", "  ", "error G070"},
      {"version=\"1.2\"", "version=\"2.0\"", "not XLIFF 1.2"},
      {" target-language=\"fr\"", "", "'target-language'"},
      {"</xliff>", "", "not well-formed"}};
  for (const auto& [old, fresh, message] : mistakes) {
    write_text("fr.xlf", right);
    edit("fr.xlf", old, fresh);
    EXPECT_THAT(build().err, HasSubstr(message));
  }
}

TEST_F(Xliff, IsLeftAloneByAnUpdateThatFails) {
  EXPECT_THAT(gsgc({"strings", "story", "-o", "fr.xlf"}).err, HasSubstr("--language fr"));
  hand_off();
  const std::string before = read_text("fr.xlf");
  EXPECT_THAT(gsgc({"strings", "story", "-o", "fr.xlf", "--language", "de"}).err,
              HasSubstr("this is in 'fr'"));
  EXPECT_EQ(gsgc({"strings", "story", "-o", "story/inn.yaml", "--language", "fr"}).status, 2);
  write_text("cut.xlf", before.substr(0, 400));
  EXPECT_EQ(gsgc({"strings", "story", "-o", "cut.xlf"}).status, 1);
  EXPECT_EQ(read_text("cut.xlf"), before.substr(0, 400));
  edit("story/inn.yaml", "Speaker: bo", "Speaker: nobody");
  EXPECT_EQ(gsgc({"strings", "story", "-o", "fr.xlf"}).status, 1);
  EXPECT_EQ(read_text("fr.xlf"), before);
}

TEST_F(Xliff, TakesOverAJsonTranslation) {
  write_text("fr.json", R"({"hi.Text": "Salut", "gone.Text": "Parti"})");
  EXPECT_EQ(
      gsgc({"strings", "story/inn.yaml", "-o", "fr.xlf", "--language", "fr", "--from", "fr.json"})
          .out,
      "fr.xlf: 1 translated, 0 stale, 4 missing\n");
  EXPECT_THAT(play({"story/inn.yaml", "--strings", "fr.xlf", "--partial"}), HasSubstr(": Salut"));
}

TEST_F(Xliff, AndJsonTranslateEveryGraphOfAWorld) {
  const std::string system =
      "system: {extends: flow, nodes: {Say: {kind: action, inputs: {Text: text}}}}\n";
  write_text("town/inn.yaml", system +
                                  "creates: {Guest: guest.yaml}\nnodes: {begin: {type: OnStart,"
                                  " Output: [{type: Say, id: hi, Text: Hello}, {type: Guest}]}}");
  write_text("town/guest.yaml",
             system + "nodes: {begin: {type: OnStart, Output: {type: Say, id: hi, Text: Ale}}}");
  update("town/inn.yaml");
  translate("fr.xlf", "Hello", "Salut");
  translate("fr.xlf", "Ale", "Bière");
  write_text("fr.json", gsgc({"strings", "town"}).out);
  edit("fr.json", "Hello", "Salut");
  edit("fr.json", "Ale", "Bière");
  for (const std::string file : {"fr.xlf", "fr.json"}) {
    const Outcome run = gsgc({"run", "town/inn.yaml", "--strings", file});
    EXPECT_EQ(run.err, "");
    EXPECT_THAT(run.out, AllOf(HasSubstr("Salut"), HasSubstr("Bière")));
    write_text("guest.test.yaml", R"(graph: town/inn.yaml
steps:
  - {at: guest, expect: {calls: [{inputs: {Text: Bière}}]}}
  - reload: town/guest.yaml
  - create: {graph: town/guest.yaml, as: late}
  - {at: late, expect: {calls: [{inputs: {Text: Bière}}]}}
)");
    EXPECT_EQ(gsgc({"test", "guest.test.yaml", "--strings", file}).err, "");
  }
}

}  // namespace
}  // namespace gsg::testing
