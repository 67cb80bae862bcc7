#include <gtest/gtest.h>

#include <string>

#include "tests/read/memory_files.hpp"

namespace gsg::compiler {
namespace {

/// Renders an error at the word "here".
std::string rendered(const std::string& text, const std::string& message = "wrong") {
  MemoryFiles files;
  const Span span{files.add("a.yaml", text), static_cast<std::uint32_t>(text.find("here")), 4};
  files.diagnostics.report(Code{12}, span, message);
  return render(files.diagnostics.sorted().at(0), false);
}

TEST(Render, ShowsThePlace) {
  EXPECT_EQ(rendered("one\r\nb: here now\r\n"),
            "a.yaml:2:4: error G012: wrong\n"
            "    2 | b: here now\n"
            "      |    ^~~~\n");
}

TEST(Render, LinesTheCaretUpInAnyScript) {
  EXPECT_EQ(rendered("\t日本e\u0301😀here"),
            "a.yaml:1:7: error G012: wrong\n"
            "    1 |     日本e\u0301😀here\n"
            "      |            ^~~~\n");
}

TEST(Render, KeepsControlCharactersFromTheTerminal) {
  EXPECT_EQ(rendered("\x1b\xFFhere", "a\n\x1b[2J"),
            "a.yaml:1:3: error G012: a\\n\\u001B[2J\n"
            "    1 | \\u001B\uFFFDhere\n"
            "      |        ^~~~\n");
}

TEST(Render, CutsALongLine) {
  EXPECT_EQ(rendered(repeated("é", 5000) + "here" + repeated("y", 5000)),
            "a.yaml:1:5001: error G012: wrong\n    1 | ..." + repeated("é", 80) + "here" +
                repeated("y", 156) + "...\n      | " + repeated(" ", 83) + "^~~~\n");
}

TEST(Diagnostics, AreSortedWithoutRepeats) {
  MemoryFiles files;
  const std::uint32_t file = files.add("a.yaml", "one\ntwo\n");
  files.diagnostics.report(Code{1}, {file, 4, 1}, "late");
  files.diagnostics.report(Code{2, Severity::Warning}, {file, 1, 1}, "early");
  files.diagnostics.report(Code{1}, {file, 4, 1}, "late");
  EXPECT_EQ(files.reports(), "1:2 G2 early\n2:1 G1 late\n");
  EXPECT_EQ(files.diagnostics.error_count(), 1U);
}

TEST(Suggest, OffersOnlyWhatIsNear) {
  EXPECT_EQ(suggest("Reslt", {"Output", "Result"}), "; did you mean 'Result'?");
  EXPECT_EQ(suggest("Reuslt", {"Reset", "Result"}), "; did you mean 'Result'?");
  EXPECT_EQ(suggest("if", {"it", "If"}), "; did you mean 'If'?");
  EXPECT_EQ(suggest("then", {"when", "IfTrue"}), "; did you mean 'IfTrue'?");
  EXPECT_EQ(suggest("then", {"when"}), "; did you mean 'when'?");
  EXPECT_EQ(suggest("len", {"length"}), "; did you mean 'length'?");
  EXPECT_EQ(suggest("x", {"y"}), "");
  EXPECT_EQ(suggest("Volume", {"Pitch", "Volume"}), "");
}

TEST(Sources, OpenEachFileOnce) {
  MemoryFiles files;
  const std::uint32_t file = files.add("game/graphs/a.yaml", "");
  EXPECT_EQ(files.sources.open("game/./graphs/../graphs/a.yaml"), file);
  EXPECT_EQ(files.sources.resolve({file}, "..\\quest.yaml"), "game/quest.yaml");
  EXPECT_EQ(read_from_disk(GSG_SOURCE_DIR), std::nullopt);
}

}  // namespace
}  // namespace gsg::compiler
