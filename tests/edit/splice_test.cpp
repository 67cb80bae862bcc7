#include "compiler/ide/edit/splice/splice.hpp"

#include <gtest/gtest.h>

#include <string>
#include <utility>

namespace gsg::compiler::ide::edit {
namespace {

using Change = std::function<void(Piece&)>;

std::string after_splice(std::string_view text, const Change& change,
                         const std::string& file = "a.yaml") {
  const Spliced result = splice(file, text, change);
  return result.refusal.empty() ? result.text : "refused: " + result.refusal;
}

Change setting(const Path& mapping, const std::string& key, const Piece& value) {
  return [=](Piece& root) { set_entry(*find_piece(root, mapping), key, value); };
}

Change taking(const Path& holder, std::size_t index) {
  return [=](Piece& root) { take(*find_piece(root, holder), index); };
}

Change moving(const Path& from, std::size_t index, const Path& to, std::size_t new_index) {
  return [=](Piece& root) {
    Piece member = take(*find_piece(root, from), index);
    put(*find_piece(root, to), std::move(member), new_index);
  };
}

TEST(Splice, KeepsTheByteOrderMarkLineEndingsAndALastLineWithoutOne) {
  EXPECT_EQ(after_splice("\xEF\xBB\xBF# Top\r\na: 1", setting({}, "b", plain("2.0"))),
            "\xEF\xBB\xBF# Top\r\na: 1\r\nb: 2.0");
}

TEST(Splice, QuotesOnlyWhereTheSyntaxOrTheAuthorAsksForIt) {
  const Piece call = plain("max(a, b)");
  EXPECT_EQ(after_splice("a: 1\n", setting({}, "a", call)), "a: max(a, b)\n");
  EXPECT_EQ(after_splice("m: {a: 1}\n", setting({"m"}, "a", call)), "m: {a: \"max(a, b)\"}\n");
  EXPECT_EQ(after_splice("a: 'x'\n", setting({}, "a", plain("it's"))), "a: 'it''s'\n");
  EXPECT_EQ(after_splice("a: \"x\"\n", setting({}, "a", plain("y"))), "a: \"y\"\n");
  EXPECT_EQ(after_splice("a: \"x\"\n", setting({}, "a", plain("3"))), "a: 3\n");
  EXPECT_EQ(after_splice("a: \"x: y\"\n", setting({}, "a", plain("y"))), "a: y\n");
  EXPECT_EQ(after_splice("a: 1\n", setting({}, "a", in_quotes("1"))), "a: \"1\"\n");
}

TEST(Splice, FillsAnEmptyValue) {
  EXPECT_EQ(after_splice("a:  # Later\nb: 1\n", setting({}, "a", plain("x"))),
            "a: x  # Later\nb: 1\n");
  EXPECT_EQ(after_splice("m: {a: , b: 1}\n", setting({"m"}, "a", plain("x"))), "m: {a: x, b: 1}\n");
  EXPECT_EQ(after_splice("# Nothing yet\n", setting({}, "a", plain("x"))), "# Nothing yet\na: x\n");
}

TEST(Splice, CommentsGoWithTheirStepAndAHeadingStays) {
  const std::string text =
      "a:\n  - one\n\n  # Heading\n\n  # Of two\n  - two  # Beside\n  - three\n"
      "b:\n    c:\n        - x\n";
  EXPECT_EQ(after_splice(text, taking({"a"}, 1)),
            "a:\n  - one\n\n  # Heading\n\n  - three\nb:\n    c:\n        - x\n");
  EXPECT_EQ(after_splice(text, moving({"a"}, 1, {"b", "c"}, 0)),
            "a:\n  - one\n\n  # Heading\n\n  - three\n"
            "b:\n    c:\n        # Of two\n        - two  # Beside\n        - x\n");
}

TEST(Splice, OpensBracketsThatGetACommentOrOutgrowTheLine) {
  EXPECT_EQ(after_splice("a:\n  - x  # Why\n  - y\nb: [z]\n", moving({"a"}, 0, {"b"}, 1)),
            "a:\n  - y\nb:\n  - z\n  - x  # Why\n");
  const std::string words(90, 'w');
  EXPECT_EQ(after_splice("m: {a: [1, 2]}\n", setting({"m"}, "b", plain(words))),
            "m:\n  a: [1, 2]\n  b: " + words + "\n");
}

TEST(Splice, TakesTheFirstKeyAfterADash) {
  EXPECT_EQ(after_splice("- a: 1\n  # Of b\n  b: 2\n", taking({0U}, 0)), "# Of b\n- b: 2\n");
}

TEST(Splice, BlockTextKeepsItsBlankLinesAndItsStyle) {
  EXPECT_EQ(after_splice("a: |+\n  x\n\n", setting({}, "b", plain("1"))), "a: |+\n  x\n\nb: 1\n");
  EXPECT_EQ(after_splice("a: |  # Why\n  x\nb: 1\n", setting({}, "a", plain("y\nz\n"))),
            "a: |  # Why\n  y\n  z\nb: 1\n");
  EXPECT_EQ(after_splice("a: >-\n  x\n  y\n", setting({}, "a", plain("y z"))), "a: >-\n  y z\n");
  // A comment that is indented as far as the text would become a part of it.
  EXPECT_EQ(after_splice("a: x\n    # Why\n", setting({}, "a", plain("y\nz"))),
            "a: \"y\\nz\"\n    # Why\n");
}

TEST(Splice, AnEditThroughAnAliasLeavesTheOriginalAlone) {
  const std::string text = "a: &base {x: 1, y: 2}\nb: *base\nc: {<<: *base, z: 3}\n";
  EXPECT_EQ(after_splice(text, setting({"b"}, "x", plain("5"))),
            "a: &base {x: 1, y: 2}\nb: {<<: *base, x: 5}\nc: {<<: *base, z: 3}\n");
  EXPECT_EQ(after_splice(text, setting({"c"}, "x", plain("5"))),
            "a: &base {x: 1, y: 2}\nb: *base\nc: {<<: *base, x: 5, z: 3}\n");
  EXPECT_EQ(after_splice(text, [](Piece& root) { remove_entry(*root.find("c"), "x"); }),
            "a: &base {x: 1, y: 2}\nb: *base\nc: {y: 2, z: 3}\n");
}

TEST(Splice, AliasesFollowTheirAnchorAndOutliveIt) {
  const std::string text = "a: &base {x: 1}\nb: *base\nc: {<<: *base, z: 3}\n";
  EXPECT_EQ(after_splice(text, setting({"a"}, "x", plain("5"))),
            "a: &base {x: 5}\nb: *base\nc: {<<: *base, z: 3}\n");
  EXPECT_EQ(after_splice(text, taking({}, 0)), "b: {x: 1}\nc: {x: 1, z: 3}\n");
  EXPECT_EQ(after_splice("a: &name word\nb: *name\n", taking({}, 1)), "a: word\n");
}

TEST(Splice, JsonKeepsItsIndentationAndGetsOnlyWhatJsonHas) {
  const std::string text = "{\n\t\"a\": {\"x\": 1.0},\n\t\"b\": 2\n}\n";
  EXPECT_EQ(after_splice(text, setting({}, "c", plain(".5")), "a.json"),
            "{\n\t\"a\": {\"x\": 1.0},\n\t\"b\": 2,\n\t\"c\": 0.5\n}\n");
  EXPECT_EQ(after_splice(text, setting({"a"}, "y", plain("hp")), "a.json"),
            "{\n\t\"a\": {\"x\": 1.0, \"y\": \"hp\"},\n\t\"b\": 2\n}\n");
  EXPECT_EQ(after_splice(text, taking({}, 1), "a.json"), "{\n\t\"a\": {\"x\": 1.0}\n}\n");
  EXPECT_EQ(after_splice(R"({"a":[1,2]})", setting({}, "b", plain("True")), "a.json"),
            R"({"a":[1,2],"b":true})");
}

TEST(Splice, RefusesAFileThatCannotBeReadAndAResultThatWouldNotBe) {
  EXPECT_EQ(after_splice("a: 1\nb: [\n", taking({}, 0)).substr(0, 29),
            "refused: Line 2 can't be read");
  const Spliced twice =
      splice("a.yaml", "a: 1\nb: 2\n", [](Piece& root) { set_key(*root.find("b"), "a"); });
  EXPECT_EQ(twice.text, "a: 1\nb: 2\n");
  EXPECT_NE(twice.refusal.find("the key 'a' is already on line 1"), std::string::npos);
}

TEST(Splice, FindsThePathAtAnOffset) {
  const Document document = read_document("a.yaml", "a:\n  - {b: word}\n");
  EXPECT_EQ(path_at_offset(document.root, 12), (Path{"a", 0U, "b"}));
  EXPECT_EQ(path_at_offset(document.root, 0), (Path{"a"}));
}

}  // namespace
}  // namespace gsg::compiler::ide::edit
