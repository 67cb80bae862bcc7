#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <cmath>
#include <locale>
#include <string>
#include <utility>
#include <vector>

#include "compiler/base/limits.hpp"
#include "tests/read/memory_files.hpp"

namespace gsg::compiler {
namespace {

using testing::HasSubstr;
using testing::StartsWith;

std::string outline(const Tree& tree) {
  std::string inside;
  for (const Tree& item : tree.items) {
    inside += (inside.empty() ? "" : " ") + outline(item);
  }
  for (const Entry& entry : tree.entries) {
    inside += (inside.empty() ? "" : " ") + entry.key + "=" + outline(entry.value);
  }
  if (tree.is_list() || tree.is_mapping()) {
    return tree.is_list() ? "[" + inside + "]" : "{" + inside + "}";
  }
  if (tree.is_null()) {
    return "~";
  }
  return tree.quoted ? "'" + tree.text + "'" : tree.text;
}

/// The tree's outline, or else the reports.
std::string reading_of(const std::string& text, const std::string& path = "test.yaml") {
  MemoryFiles files;
  const std::optional<Tree> tree = files.read(text, path);
  return (tree ? outline(*tree) : "") + files.reports();
}

using Examples = std::vector<std::pair<std::string, std::string>>;

void expect_one_error_each(const Examples& examples, const std::string& path = "test.yaml") {
  for (const auto& [text, report] : examples) {
    const std::string reading = reading_of(text, path);
    EXPECT_THAT(reading, StartsWith(report)) << text;
    EXPECT_EQ(reading.find('\n'), reading.size() - 1) << text << reading;
  }
}

TEST(Yaml, ReadsWhatIsWritten) {
  const Examples examples{
      {"", "~"},
      {"# only a comment\n", "~"},
      {"---\nb: 1\na: [x, 'y', {c: }]\n...\n---\n", "{b=1 a=[x 'y' {c=~}]}"},
      {"a:\nnull: ~\nb: 'null'\n", "{a=~ null=~ b='null'}"},
      {"- \n-\n- a\n", "[~ ~ a]"},
      {"a: no\nb: \"no\"\nc: 010\nd: 1.500\n", "{a=no b='no' c=010 d=1.500}"},
      {"a: it's # fine\nb: 3 #seconds\nc: x#y\nd: x ## note\n", "{a=it's b=3 c=x#y d=x}"},
      {"a: max(1, 2) > route[i] != b\n", "{a=max(1, 2) > route[i] != b}"},
      {"events: {a, b}\n", "{events={a=~ b=~}}"},
      {"{Text: oh :(, Output: x}", "{Text=oh :( Output=x}"},
      {"[a: 1, b]", "[{a=1} b]"},
      {"a: \"Oui\\_! \\xe9\"", "{a='Oui\u00A0! é'}"},
      {"a: one\n  two\nb: \"x\n  y\"\n", "{a=one two b='x y'}"},
      {"a: 'Keep out\n\n\n  '\nb: '\n\n  '\nc: 'x\n  '\n", "{a='Keep out\n\n' b='\n' c='x '}"},
      {"a: \"x\\n\r\n\r\n\r\n  \"\r\n", "{a='x\n\n\n'}"},
      {"a: >+\n  x\n\nb: >2+\n  y\nc: |+\n  z\n\n", "{a='x\n\n' b='y\n' c='z\n\n'}"},
      {"a: |\nb: >-\n", "{a='' b=''}"},
      {"a: &x [1]\nb: *x\nc: &y text\nd: *y\ne: &z\nf: *z", "{a=[1] b=[1] c=text d=text e=~ f=~}"},
      {"- &a {x: 1, y: 2}\n- &b {y: 3, z: 4}\n- {w: 0, <<: [*a, *b], x: 5, '<': 6}",
       "[{x=1 y=2} {y=3 z=4} {w=0 y=2 z=4 x=5 <=6}]"},
      {"{'<<': 1}", "{<<=1}"},
  };
  for (const auto& [text, expected] : examples) {
    EXPECT_EQ(reading_of(text), expected) << text;
  }
}

TEST(Yaml, ByteOrderMarkAndCrlfChangeNothing) {
  const std::string text =
      "a: |\n  one\n\n   two\nb: >\n  three\n  four\n\nc: \"x\\\n  y\n\n  z\" # note\n"
      "d: [1,\n  2]\ne: plain\n  more\nf: |+\n  kept\n\ng:\n";
  std::string saved_on_windows = "\xEF\xBB\xBF";
  for (const char c : text) {
    saved_on_windows += c == '\n' ? "\r\n" : std::string(1, c);
  }
  EXPECT_EQ(reading_of(text),
            "{a='one\n\n two\n' b='three four\n' c='xy\nz' d=[1 2] e=plain more f='kept\n\n' g=~}");
  EXPECT_EQ(reading_of(saved_on_windows), reading_of(text));
  EXPECT_THAT(reading_of("\xEF\xBB\xBFé: !x y\r\n"), StartsWith("1:4 G108"));
}

TEST(Yaml, NamesWhatIsNeverClosed) {
  expect_one_error_each({
      {"a: \"open\nb: 1\n", "1:4 G106"},
      {"a: 'open\nb: 1", "1:4 G106"},
      {"a: \"open\nb: \"shut\"\n", "1:4 G106"},
      {"a: {b: \"open}\nc: {d: \"shut\"}\n", "1:8 G106"},
      {"a: {b: 1\nc: {d: 2}\n", "1:4 G106"},
      {"a: {b: [1, 2}\n", "1:8 G106"},
      {"a: [1, 2\n", "1:4 G106"},
  });
}

TEST(Yaml, RefusesWhatFollowsTheDocument) {
  expect_one_error_each({
      {"{\"a\":1},", "1:8 G112"},
      {",", "1:1 G112"},
      {"a: 1\n---\nb: 2\n", "3:1 G112"},
      {"a: 1\n---\n---\nb: 2\n", "4:1 G112"},
      {"  a: 1\nb: 2\n", "2:1 G112"},
  });
}

TEST(Yaml, ReportsBothLinesOfARepeatedKey) {
  expect_one_error_each({{"a: 1\nb: 2\n'a': 3\n", "3:1 G111 the key 'a' is already on line 1"}});
}

TEST(Yaml, RefusesTags) {
  expect_one_error_each({
      {"when: !grounded && alive\n", "1:7 G108 YAML reads a leading '!' as a tag; write 'not'"},
      {"when: !grounded\nb: 1\n", "1:7 G108"},
      {"when: ! grounded\n", "1:7 G108"},
      {"when: !a || b\n", "1:7 G108"},
      {"{when: !a, to: b}\n", "1:8 G108"},
      {"when: !(a and b)\n", "1:7 G108"},
      {"a: !!str 1\n", "1:4 G108"},
  });
}

TEST(Yaml, AdvisesQuotes) {
  expect_one_error_each({
      {"{when: max(a, b) > 1}", "1:8 G107 quote this value"},
      {"[hp = clamp(hp, 0, 9)]", "1:2 G107 quote this value"},
      {"{when: f(a, g(b, c), d), to: x}", "1:8 G107 quote this value"},
      {"{Text: Hello, world}", "1:8 G107 quote this value"},
      {"{Text: One, two, three, Output: x}", "1:8 G107 quote this value"},
      {"{Text: You again?}", "1:8 G107 quote this value"},
      {"a: {Target: route[i]}", "1:13 G107 quote this value"},
      {"a: {Message: Hp {hp}}", "1:14 G107 quote this value"},
      {"a: [x = route[i], y]", "1:5 G107 quote this value"},
      {"Text: Bob: hi\n", "1:7 G107 quote this value"},
      {"Text: {name} waves\n", "1:7 G107 quote this value"},
      {"Text: [laughs] hello\n", "1:7 G107 quote this value"},
      {"Text: \"Hi\" she said\n", "1:7 G107 quote this value"},
      {"Text: {{a}}\n", "1:7 G107 quote this value"},
      {"Value: `top speed` * 2\n", "1:8 G107 quote this value"},
      {"when: > 3\n", "1:7 G107 quote this value"},
      {"Text: - hello\n", "1:7 G107 quote this value"},
      {"Text: *sighs* hello\n", "1:7 G113"},
  });
}

TEST(Yaml, RefusesTextThatACommentCuts) {
  expect_one_error_each({
      {"Text: We are #1\n", "1:14 G109"},
      {"Tint: #ff0000\nb: 1\n", "1:7 G109"},
      {"- #ff0000\n- b\n", "1:3 G109"},
  });
}

TEST(Yaml, RefusesTextThatAnAnchorCuts) {
  expect_one_error_each({{"Text: &co and sons\n", "1:7 G107 quote this value"}});
}

TEST(Yaml, NamesNoBreakSpaces) {
  expect_one_error_each({
      {"a:\u00A0b\nc: 1\n", "1:3 G104 this is a no-break space"},
      {"a: 1\nb:\u00A02\nc: 3\n", "2:3 G104 this is a no-break space"},
      {"a: \u00A01\n", "1:4 G104 this is a no-break space"},
      {"a:\n\u00A0\u00A0b: 1\n", "2:1 G104 this is a no-break space"},
      {"a:\n  -\u00A0b\n", "2:4 G104 this is a no-break space"},
  });
}

TEST(Yaml, NamesTabs) {
  expect_one_error_each({
      {"a:\n\tb: 1\n", "2:1 G110"},
      {"a:\n\t- b\n", "2:1 G110"},
      {"a:\n  b: 1\n\tc: 2\n", "3:1 G110"},
      {"a:\n  b:\n  \tc: 2\n", "3:3 G110"},
  });
}

TEST(Yaml, ExplainsOtherSyntax) {
  expect_one_error_each({
      {"a: 1\n  b: 2\n", "2:4 G104"},
      {"a:\n    b: 1\n  c: 2\n", "3:3 G104"},
      {"{a: 0, b:1}", "1:9 G104 put a space"},
      {"a: \"C:\\work\"", "1:7 G104 YAML has no such escape"},
      {"a: \"\\ud83d\\ude00\"", "1:5 G104 YAML has no such escape"},
      {"a: &a [*a]", "1:8 G113"},
      {"<<: 1", "1:1 G113"},
  });
}

TEST(Yaml, LimitsAliasExpansion) {
  const std::string list = "a: &a [" + repeated("1,", 999) + "]\n";
  EXPECT_TRUE(MemoryFiles().read(list + "b: [" + repeated("*a,", 100) + "]"));

  std::string bomb = "a0: &a0 [x, x]\n";
  for (int level = 1; level < 12; ++level) {
    const std::string name = "a" + std::to_string(level);
    bomb.append(name).append(": &").append(name);
    bomb += " [" + repeated("*a" + std::to_string(level - 1) + ",", 9) + "]\n";
  }
  EXPECT_THAT(reading_of(bomb), HasSubstr("G103"));
  EXPECT_THAT(
      reading_of("a: &a " + repeated("x", 1 << 16) + "\nb: [" + repeated("*a,", 1024) + "]"),
      HasSubstr("G103"));
}

TEST(Reading, LimitsNesting) {
  const auto nested = [](std::size_t depth) { return repeated("[", depth) + repeated("]", depth); };
  for (const std::string path : {"test.yaml", "test.json"}) {
    EXPECT_EQ(reading_of(nested(limits::nesting), path), nested(limits::nesting));
    EXPECT_THAT(reading_of(nested(limits::nesting + 1), path), StartsWith("1:201 G102"));
    EXPECT_THAT(reading_of(repeated("[", 100'000), path), HasSubstr("G102"));
  }
  EXPECT_THAT(reading_of(repeated("- ", 1000)), StartsWith("1:401 G102"));
  EXPECT_THAT(reading_of("- &a " + nested(limits::nesting - 1) + "\n- [*a]"),
              StartsWith("2:4 G102"));
  EXPECT_TRUE(MemoryFiles().read("a: '" + repeated("[", 5000) + "'\n"));
}

TEST(Reading, LimitsFileSize) {
  Sources sources([](const std::string&) { return std::string(limits::file_bytes + 1, ' '); });
  Diagnostics diagnostics(sources);
  EXPECT_FALSE(read_tree(sources, *sources.open("huge.yaml"), diagnostics));
  EXPECT_THAT(diagnostics.sorted().at(0).message, HasSubstr("larger than 128 MiB"));
}

TEST(Reading, TakesOnlyUtf8) {
  using std::string_literals::operator""s;
  expect_one_error_each({
      {"a: caf\xE9\nb: \xE9\n", "1:7 G100"},
      {"\xFF\xFE"
       "a\0:\0"s,
       "1:1 G100"},
      {"a\0:\0"s, "1:2 G100"},
      {"a: 1\rb: 2\r", "1:5 G100"},
      {"a: \xED\xA0\x80", "1:4 G100"},
      {"a: \xC0\x80", "1:4 G100"},
  });
}

TEST(Reading, FailsAgainOnTheSameFile) {
  MemoryFiles files;
  EXPECT_FALSE(files.read("a: 1\na: 2\n"));
  EXPECT_FALSE(files.read("a: 1\na: 2\n"));
  EXPECT_EQ(files.diagnostics.error_count(), 1U);
}

TEST(Reading, EveryTruncationIsReadOrReported) {
  const std::string yaml =
      "a: &x {b: [1, 'i''t', \"\\u00e9\"], ? c : ~}\nd:\n  - |\n    é\n  - <<: *x # e\n  - !t &y "
      "z\n";
  const std::string json = R"({"a": [1.5e3, true, null, "\ud83d\ude00é"], "b": {}})";
  for (const auto& [text, path] : Examples{{yaml, "test.yaml"}, {json, "test.json"}}) {
    for (std::size_t size = 0; size <= text.size(); ++size) {
      MemoryFiles files;
      const bool was_read = files.read(text.substr(0, size), path).has_value();
      EXPECT_NE(was_read, files.diagnostics.has_errors()) << size;
    }
  }
}

TEST(Json, GivesTheSameTreeAsYaml) {
  const std::string text = R"({"b": [1.0, -2, 1E3, true, null, "1"], "a": {}})";
  EXPECT_EQ(reading_of(text, "test.json"), "{b=[1.0 -2 1E3 true ~ '1'] a={}}");
  EXPECT_EQ(reading_of(text, "test.yaml"), reading_of(text, "test.json"));
  EXPECT_EQ(reading_of("\xEF\xBB\xBF[\r\n\t\"\\ud83d\\ude00\"]", "TEST.JSON"), "['😀']");
}

TEST(Json, ExplainsSyntax) {
  expect_one_error_each(
      {
          {"", "1:1 G105"},
          {"{\"a\": 1,\n}", "1:8 G105 JSON allows no comma"},
          {"{\"a\": 1 // note\n}", "1:9 G105 JSON has no comments"},
          {"{a: 1}", "1:2 G105 JSON needs double quotes"},
          {"{\"a\": 1\n \"b\": 2}", "2:2 G105"},
          {"{\"a\": 1},", "1:9 G105"},
          {"{\"a\": [1, 2", "1:7 G106"},
          {"{\"a\": \"open\n}", "1:7 G106"},
          {"[1e999]", "1:2 G105"},
          {"{\"a\": 1,\n\"a\": 2}", "2:1 G111"},
      },
      "test.json");
}

TEST(Spans, CoverEachValueExactly) {
  MemoryFiles files;
  const Tree tree = *files.read(
      "plain: é one\n  two  # note\n'quoted key': &a 'it''s'\nempty:\nflow: [a, {b: c}, ] # ]\n"
      "block:\n  - x\n  - null\ntext: |\n  line\n\nlast: *a\n");
  EXPECT_EQ(files.text_at(tree.find("plain")->span), "é one\n  two");
  EXPECT_EQ(files.text_at(tree.entries[1].key_span), "'quoted key'");
  EXPECT_EQ(files.text_at(tree.entries[1].value.span), "'it''s'");
  EXPECT_EQ(files.text_at(tree.find("empty")->span), "empty");
  EXPECT_EQ(files.text_at(tree.find("flow")->span), "[a, {b: c}, ]");
  EXPECT_EQ(files.text_at(tree.find("block")->span), "- x\n  - null");
  EXPECT_EQ(files.text_at(tree.find("text")->span), "|\n  line");
  EXPECT_EQ(files.text_at(tree.find("last")->span), "'it''s'");

  const Tree json = *files.read(R"( { "a\"" : [ -1.5 , {} ] } )", "test.json");
  EXPECT_EQ(files.text_at(json.entries[0].key_span), R"("a\"")");
  EXPECT_EQ(files.text_at(json.entries[0].value.span), "[ -1.5 , {} ]");
  EXPECT_EQ(files.text_at(json.entries[0].value.items[0].span), "-1.5");
}

TEST(Spans, FindAWordWithinAnyScalar) {
  const Examples examples{
      {"a: x + word + y", "test.yaml"},
      {"a: 'x word'", "test.yaml"},
      {"a: 'it''s  word y'", "test.yaml"},
      {"a: \"\\t\\x41\\u00e9\\\"\\\n   \\ word\"", "test.yaml"},
      {"a: x  \r\n   word\r\n   y", "test.yaml"},
      {"a: >- # word\n  x\n\n    y\n  word\n", "test.yaml"},
      {R"({"a": "\ud83d\ude00\nword."})", "test.json"},
  };
  for (const auto& [text, path] : examples) {
    MemoryFiles files;
    const Tree scalar = *files.read(text, path)->find("a");
    const Span span = span_within(files.sources, scalar, scalar.text.find("word"), 4);
    EXPECT_EQ(span.offset, text.rfind("word")) << text;
    EXPECT_EQ(span.length, 4U) << text;
  }
}

Tree scalar_of(const char* text) {
  return {.kind = Tree::Kind::Scalar, .text = text};
}

TEST(Scalars, AreTypedFromTheirText) {
  EXPECT_EQ(to_bool(scalar_of("oFF")), false);
  EXPECT_EQ(to_bool(scalar_of("Yes")), true);
  EXPECT_EQ(to_bool(scalar_of("y")), std::nullopt);
  EXPECT_EQ(to_integer(scalar_of("010")), 10);
  EXPECT_EQ(to_integer(scalar_of("-0x1F")), -31);
  EXPECT_EQ(to_integer(scalar_of("1.0")), std::nullopt);
  EXPECT_EQ(to_number(scalar_of("+.5e1")), 5.0);
  EXPECT_EQ(to_number(scalar_of("-.inf")), -INFINITY);
  EXPECT_TRUE(std::isnan(*to_number(scalar_of("NaN"))));
  for (const char* text : {"", "-", "--1", "+-1", "0x-1", "1,5", "1e", "Nan", "infinity", "1 "}) {
    EXPECT_EQ(to_number(scalar_of(text)), std::nullopt) << text;
  }
}

TEST(Scalars, IgnoreTheLocale) {
  struct GermanNumbers : std::numpunct<char> {
    char do_decimal_point() const override { return ','; }
    char do_thousands_sep() const override { return '.'; }
    std::string do_grouping() const override { return "\3"; }
  };
  const std::locale before = std::locale::global({std::locale::classic(), new GermanNumbers});
  EXPECT_EQ(to_number(*MemoryFiles().read("1.500")), 1.5);
  std::locale::global(before);
}

TEST(Shapes, SayWhatToWrite) {
  MemoryFiles files;
  const Tree tree = *files.read("Mesage: {hp}\ndoc: x\nb: {Text: Well, I said: no}\nc:\n");
  EXPECT_FALSE(expect_keys(tree, {"Message", "b", "c"}, "Log", files.diagnostics));
  EXPECT_FALSE(expect_scalar(*tree.find("Mesage"), "Message", files.diagnostics));
  EXPECT_FALSE(expect_keys(*tree.find("b"), {"Text"}, "b", files.diagnostics));
  EXPECT_FALSE(expect_list(*tree.find("doc"), "doc", files.diagnostics));
  EXPECT_TRUE(expect_mapping(*tree.find("c"), "c", files.diagnostics));
  EXPECT_THAT(files.reports(), testing::MatchesRegex("1:1 G115 .*did you mean 'Message'.*"
                                                     "1:9 G107 .*quote this value.*"
                                                     "2:6 G114 .*"
                                                     "3:11 G107 .*quote this value\n"));
}

}  // namespace
}  // namespace gsg::compiler
