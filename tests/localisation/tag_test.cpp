#include <filesystem>

#include "tests/localisation/story.hpp"

namespace gsg::testing {
namespace {

class Tag : public Story {
 protected:
  /// The text with a `?` for each id that `gsgc tag` could have made.
  static std::string without_tags(std::string text) {
    for (const std::string start : {"id: t", "\"id\": \"t"}) {
      for (auto at = text.find(start); at != std::string::npos; at = text.find(start, at + 1)) {
        const std::size_t digits = at + start.size();
        if (text.find_first_not_of("0123456789abcdef", digits) == digits + 6) {
          text.replace(digits - 1, 7, "?");
        }
      }
    }
    return text;
  }

  static void remove_all(std::string& text, const std::string& part) {
    for (auto at = text.find(part); at != std::string::npos; at = text.find(part, at)) {
      text.erase(at, part.size());
    }
  }
};

/// Each `?` is an id that the author left out.
constexpr const char* tagged_inn =
    "\xEF\xBB\xBF# The inn.\r\n"
    "system: dialogue\r\n"
    "nodes:\r\n"
    "  begin:\r\n"
    "    type: OnStart\r\n"
    "    Output:\r\n"
    "    - {type: Text, id: ?, Text: 'Hello'}   # Twice.\r\n"
    "    - {type: Text, id: ?, Text: 'Hello'}\r\n"
    "    - {wait: 0}\r\n"
    "    - {log: first, id: ?, once: true}\r\n"
    "    - type: Selection\r\n"
    "      id: ?\r\n"
    "      Options:\r\n"
    "      - {id: back, Text: Stay, once: true, Output: bye}\r\n"
    "      - Text: Go  # A way out.\r\n"
    "        id: ?\r\n"
    "        Output: {type: Once, id: ?, Output: bye}\r\n"
    "  bye: {type: Text, Text: Bye, Done: {type: Selection, id: ?, Options: [{id: back, Text: "
    "No}]}}";

TEST_F(Tag, AddsIdsAndNothingElseAndEarlierFilesStillWork) {
  std::string untagged = tagged_inn;
  for (const std::string id : {" id: ?,", "        id: ?\r\n", "      id: ?\r\n"}) {
    remove_all(untagged, id);
  }
  write_text("story/inn.yaml", untagged);
  gsgc({"compile", "story/inn.yaml", "-o", "shipped.gsgb"});
  write_text("fr.json", gsgc({"strings", "story/inn.yaml"}).out);
  gsgc({"strings", "story", "-o", "fr.xlf", "--language", "fr"});
  for (const std::string word : {"Hello", "Stay", "Go", "Bye", "No"}) {
    edit("fr.json", ": \"" + word, ": \"fr " + word);
    translate("fr.xlf", word, "fr " + word);
  }
  const auto in_french = [](const std::string& file) {
    const Outcome outcome = gsgc({"run", "story/inn.yaml", "--strings", file}, "\n\n1\n\n1\n");
    EXPECT_THAT(outcome.out, AllOf(HasSubstr("1) fr Stay"), HasSubstr("1) fr No"))) << outcome.err;
    return outcome.out;
  };
  const std::string before = in_french("fr.json");

  EXPECT_EQ(gsgc({"tag", "story"}).out, "story/inn.yaml: 7 tagged\n");
  EXPECT_EQ(without_tags(read_text("story/inn.yaml")), tagged_inn);
  EXPECT_EQ(gsgc({"tag", "story"}).out, "");
  EXPECT_EQ(gsgc({"compat", "shipped.gsgb", "story/inn.yaml"}).status, 0);
  EXPECT_EQ(in_french("fr.json"), before);
  EXPECT_EQ(in_french("fr.xlf"), before);
  EXPECT_EQ(gsgc({"strings", "story", "-o", "fr.xlf"}).out,
            "fr.xlf: 6 translated, 0 stale, 0 missing\n");
  EXPECT_EQ(in_french("fr.xlf"), before);
}

TEST_F(Tag, KeepsTheTavernsSavesAndTranslations) {
  const std::string tavern = in_repository("examples/tavern/").string();
  write_text("tavern.yaml", read_text(tavern + "tavern.yaml"));
  EXPECT_THAT(gsgc({"tag", "tavern.yaml"}).out, HasSubstr("tagged"));
  EXPECT_EQ(gsgc({"compat", tavern + "tavern.yaml", "tavern.yaml"}).status, 0);
  EXPECT_EQ(gsgc({"check", "tavern.yaml", "--strings", tavern + "fr.json"}).err, "");
}

TEST_F(Tag, WritesJsonAndKeepsAFilesPermissions) {
  namespace fs = std::filesystem;
  const std::string start =
      R"({"system": "dialogue", "nodes": {"a": {"type": "OnStart", "Output": )";
  write_text("a.json", start + R"({"type": "Text", "Text": "Hi"}}}})");
  fs::permissions("a.json", fs::perms::owner_read | fs::perms::owner_write);
  gsgc({"tag", "a.json"});
  EXPECT_EQ(without_tags(read_text("a.json")),
            start + R"({"type": "Text", "id": "?", "Text": "Hi"}}}})");
  EXPECT_EQ(fs::status("a.json").permissions(), fs::perms::owner_read | fs::perms::owner_write);
}

TEST_F(Tag, LeavesWhatAnAliasRepeats) {
  write_text("a.yaml",
             dialogue("", {"&hi {type: Text, Text: Hi}", "*hi", "{type: Text, Text: Ho}"}));
  const Outcome outcome = gsgc({"tag", "a.yaml"});
  EXPECT_EQ(outcome.out, "a.yaml: 1 tagged\n");
  EXPECT_THAT(outcome.err, HasSubstr("warning G077"));
  EXPECT_EQ(play({"a.yaml"}), "Hi\nHi\nHo\n");
}

TEST_F(Tag, ReachesAUsedFileAndChangesNothingIfAGraphHasAnError) {
  const std::string shop =
      dialogue("", {"{type: Text, Speaker: ann, Text: Buy}", "{type: Return}"});
  write_text("story/shop.yaml", shop);
  write_text("story/inn.yaml", dialogue("uses: {Shop: shop.yaml}\n"
                                        "data: {performers: {ann: {name: Ann}}}",
                                        {"{type: Shop}"}));
  write_text("story/broken.yaml", dialogue("", {"{type: Txt}"}));
  EXPECT_EQ(gsgc({"tag", "story"}).status, 1);
  EXPECT_EQ(read_text("story/shop.yaml"), shop);
  std::filesystem::remove("story/broken.yaml");
  EXPECT_EQ(gsgc({"tag", "story"}).out, "story/inn.yaml: 1 tagged\nstory/shop.yaml: 1 tagged\n");
}

}  // namespace
}  // namespace gsg::testing
