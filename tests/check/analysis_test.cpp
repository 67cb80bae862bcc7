// What is still known of a graph that has mistakes.

#include <gmock/gmock.h>

#include <filesystem>
#include <map>

#include "gsg/diagram.hpp"
#include "gsg/symbols.hpp"

namespace gsg::compiler {
namespace {

FileReader reading(const std::string& text) {
  return [text](const std::string&) { return text; };
}

/// Each symbol as "name@line:column", and then where it is used.
std::map<std::string, std::string> symbols_of(const std::string& graph) {
  const auto place = [](const Location& at) {
    return std::to_string(at.position.line) + ":" + std::to_string(at.position.column);
  };
  std::map<std::string, std::string> described;
  for (const Symbol& symbol : index_file("graph.yaml", reading(graph)).symbols) {
    std::string& uses = described[symbol.name + "@" + place(symbol.declaration)];
    for (const Location& reference : symbol.references) {
      uses += (uses.empty() ? "" : " ") + place(reference);
    }
  }
  return described;
}

/// Each box that has errors, by its title or else its type.
std::map<std::string, std::size_t> marked_boxes(const std::string& graph) {
  std::map<std::string, std::size_t> marked;
  for (const Diagram& diagram : draw_file("graph.yaml", reading(graph)).diagrams) {
    for (const Diagram::Box& box : diagram.boxes) {
      if (!box.errors.empty()) {
        marked[box.title.empty() ? box.type : box.title] += box.errors.size();
      }
    }
  }
  return marked;
}

constexpr const char* flow_with_mistakes = R"(system: flow
variables: {gold: 0, luck: {type: intt}}
events: {pay: {n: int}}
nodes:
  hear: {type: OnEvent, Event: "pay", Output: [gold += hear.n, glod = 1, nap.Stop]}
  begin:
    type: OnStart
    Output:
      - {type: Wiat, Done: {type: Wait, id: nap, Duration: gold}}
      - {type: If, IfTrue: {type: Log, Message: "é {gold}"}, Condition: nothing}
)";

TEST(Symbols, AreFoundAroundMistakes) {
  const std::map<std::string, std::string> expected{{"gold@2:13", "5:48 9:60 10:53"},
                                                    {"luck@2:22", ""},
                                                    {"pay@3:10", "5:33"},
                                                    {"n@3:16", "5:61"},
                                                    {"hear@5:3", "5:56"},
                                                    {"begin@6:3", ""},
                                                    {"nap@9:45", "5:74"}};
  EXPECT_EQ(symbols_of(flow_with_mistakes), expected);
}

TEST(Symbols, IncludeEachStateOfAPathAndTheGraphsOfAContainer) {
  const std::map<std::string, std::string> states{
      {"Rest@3:3", "4:57"}, {"Run@4:3", "3:29"}, {"Fast@4:18", "3:33"}};
  EXPECT_EQ(symbols_of("system: state_machine\nstates:\n  Rest: {transitions: [{to: Run/Fast}]}\n"
                       "  Run: {states: {Fast: {}}, transitions: [{to: X}, {to: Rest}]}"),
            states);
  const std::map<std::string, std::string> graphs{
      {"inn@3:3", ""}, {"go@3:17", ""}, {"job@4:3", "3:53 3:79"}};
  EXPECT_EQ(
      symbols_of(
          "system: flow\ngraphs:\n"
          "  inn: {nodes: {go: {type: OnStart, Output: [{type: job}, {type: Jump, Graph: job}]}}}\n"
          "  job: {}"),
      graphs);
}

TEST(Symbols, IncludeFunctionsWithTheirNamedInputsLetsConstantsAndDeferredEvents) {
  const std::map<std::string, std::string> expected{{"job@2:10", "7:13"}, {"rate@3:13", "4:47"},
                                                    {"pay@4:13", "8:23"}, {"n@4:28", "4:45 8:27"},
                                                    {"Busy@6:3", ""},     {"due@8:17", ""}};
  EXPECT_EQ(symbols_of(R"(system: state_machine
events: {job: {}}
constants: {rate: 2}
functions: {pay: {inputs: {n: int}, result: n*rate}}
states:
  Busy:
    defer: [job]
    enter: [let due = pay(n = 1)]
)"),
            expected);
}

TEST(Picture, MarksEachErrorOnTheInnermostBoxAroundIt) {
  const std::map<std::string, std::size_t> flow{
      {"Other errors", 1}, {"", 1}, {"Wiat", 1}, {"If", 1}};
  EXPECT_EQ(marked_boxes(flow_with_mistakes), flow);
  const std::map<std::string, std::size_t> machine{{"Run", 1}, {"Fast", 2}};
  EXPECT_EQ(marked_boxes("system: state_machine\nstates:\n  Run:\n    states:\n"
                         "      Fast: {tick: speed = 1, type: Sprint}\n    transitions: [{to: X}]"),
            machine);
}

/// Every reference must be the very text of its name, or a rename would damage the file.
void expect_understood(const std::string& path, const std::string& text) {
  const FileReader reader = [&](const std::string& asked) {
    return asked == path ? text : read_from_disk(asked);
  };
  for (const Symbol& symbol : index_file(path, reader).symbols) {
    for (const Location& use : symbol.references) {
      ASSERT_TRUE(use.file != path || text.substr(use.offset, symbol.name.size()) == symbol.name);
    }
  }
  const Drawing drawing = draw_file(path, reader);
  bool is_marked = false;
  for (const Diagram& diagram : drawing.diagrams) {
    is_marked |= std::ranges::any_of(diagram.boxes, [](auto& box) { return !box.errors.empty(); });
  }
  const bool has_error = std::ranges::any_of(drawing.diagnostics, [](const Diagnostic& each) {
    return each.code.severity == Severity::Error;
  });
  ASSERT_EQ(is_marked, has_error && !drawing.diagrams.empty()) << text;
}

TEST(Analysis, SurvivesEveryKindOfMistakeAndATypoInAnyWord) {
  int typos = 0;
  for (const char* folder : {GSG_SOURCE_DIR "/tests/diagnostics", GSG_SOURCE_DIR "/tests/cases",
                             GSG_SOURCE_DIR "/tests/language"}) {
    for (const auto& file : std::filesystem::recursive_directory_iterator(folder)) {
      const std::string path = file.path().string();
      if (!path.ends_with(".yaml") || path.ends_with("scenario.yaml") ||
          path.ends_with(".test.yaml") || path.find("/language/functions/") != std::string::npos) {
        continue;
      }
      const std::string text = read_from_disk(path).value();
      SCOPED_TRACE(path);
      expect_understood(path, text);
      const bool gets_typos = path.ends_with("graph.yaml") ||
                              path.find("/language/trees/") != std::string::npos ||
                              path.find("/language/calls/") != std::string::npos ||
                              path.find("/language/data/") != std::string::npos;
      // A prime stride reaches keys, types and names alike.
      for (std::size_t at = 0; gets_typos && at < text.size(); at += 53) {
        if (text[at] >= 'a' && text[at] <= 'y') {
          expect_understood(path, std::string(text).replace(at, 1, "z"));
          ++typos;
        }
      }
    }
  }
  EXPECT_GT(typos, 200);
}

}  // namespace
}  // namespace gsg::compiler
