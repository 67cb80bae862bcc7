// Short steps in the commands. What they do is tested in tests/language/flow.

#include <gmock/gmock.h>

#include "tests/harness/workspace.hpp"

namespace gsg::testing {
namespace {

using ::testing::HasSubstr;

class ShortSteps : public ::testing::Test {
 protected:
  /// The steps are on line 6, from column 13.
  static void write_graph(const std::string& steps, const std::string& system = "flow") {
    write_text("g.yaml", "system: " + system +
                             "\nvariables: {n: 0, xs: {type: list<int>, default: [1, 2]}}\n"
                             "nodes:\n  begin:\n    type: OnStart\n    Output: " +
                             steps + "\n");
  }

  static std::string only_error_in(const std::string& steps, const std::string& system = "flow") {
    write_graph(steps, system);
    const std::string errors = gsgc({"check", "g.yaml"}).err;
    EXPECT_EQ(errors.find(": error "), errors.rfind(": error ")) << errors;
    return errors;
  }

 private:
  Workspace workspace_;
};

TEST_F(ShortSteps, CompileToTheSameFileAsTheirLongForms) {
  const auto bytecode_of = [](const std::string& steps) {
    write_graph(steps);
    EXPECT_EQ(gsgc({"compile", "g.yaml"}).status, 0) << steps;
    return read_text("g.gsgb");
  };
  EXPECT_EQ(bytecode_of("{if: n > 0, then: {while: n < 5, do: [{wait: 1}, n += 1]},"
                        " else: {for: i in 0..2, id: a, do: {for: x in xs, id: b,"
                        " do: {log: Hi, when: b.Item > a, once: true}}}}"),
            bytecode_of("{type: If, Condition: n > 0, IfTrue: {type: While, Condition: n < 5,"
                        " Body: [{type: Wait, Duration: 1}, n += 1]}, IfFalse: {type: For, id: a,"
                        " To: 2, Body: {type: ForEach, id: b, List: xs, Body: {type: Log,"
                        " Message: Hi, when: b.Item > a, once: true}}}}"));
}

TEST_F(ShortSteps, SayWhatIsWrongWithTheirKeys) {
  EXPECT_THAT(only_error_in("{if: n > 0}"),
              HasSubstr("6:14: error G029: 'if' needs its steps under 'then'"));
  EXPECT_THAT(only_error_in("{if: n > 0, than: n = 1}"), HasSubstr("did you mean 'then'?"));
  EXPECT_THAT(only_error_in("{while: n > 0, then: n = 1}"), HasSubstr("its steps go under 'do'"));
  EXPECT_THAT(only_error_in("{log: Hi, if: n > 0}"), HasSubstr("write 'when' in place of 'if'"));
  EXPECT_THAT(only_error_in("{if: n > 0, log: Hi}"), HasSubstr("its steps go under 'then'"));
  EXPECT_THAT(only_error_in("{wait: 1, log: Hi}"), HasSubstr("as the next step of the list"));
  EXPECT_THAT(only_error_in("[{if: n > 0, then: []}, {else: n = 1}]"),
              HasSubstr("'else' goes beside its 'if'"));
  EXPECT_THAT(only_error_in("{Wait: 1}"), HasSubstr("did you mean 'wait'?"));
}

TEST_F(ShortSteps, SayWhatIsWrongWithALoop) {
  for (const std::string head : {"x of xs", "x in", "x in ..3", "x in 1..", "x"}) {
    EXPECT_THAT(only_error_in("{for: " + head + ", do: {log: '{x}'}}"),
                HasSubstr("6:19: error G029: 'for' takes a name"));
  }
  EXPECT_THAT(only_error_in("{for: [x], do: []}"), HasSubstr("'for' takes a name"));
  EXPECT_THAT(only_error_in("{for: x in xz, do: n += x}"), HasSubstr("6:24: error"));
  EXPECT_THAT(only_error_in("{for: \"i in 0..1 + m\", do: []}"), HasSubstr("6:32: error"));
  EXPECT_THAT(only_error_in(R"yaml({for: "x in split(\"a\", m)", do: []})yaml"),
              HasSubstr("6:38: error"));
  EXPECT_THAT(only_error_in("{for: 'x in split(''a'', m)', do: []}"), HasSubstr("6:38: error"));
  EXPECT_THAT(only_error_in("{for: i in n, do: []}"), HasSubstr("to count, write 'i in 0..n'"));
  EXPECT_THAT(only_error_in("{for: x in xs, do: x = 1}"), HasSubstr("'x' is set by its loop"));
  EXPECT_THAT(only_error_in("{for: x in xs, do: x.Break}"), HasSubstr("give it 'id: each'"));
  EXPECT_THAT(only_error_in("[{for: x in xs, do: []}, n = x]"), HasSubstr("'x' is not a variable"));
}

TEST_F(ShortSteps, NeverStandForANodeTypeOfTheAuthors) {
  write_text("nap.yaml", "system: flow\n");
  EXPECT_THAT(only_error_in("{wait: 1}", "flow\nuses: {Wait: nap.yaml}"),
              HasSubstr("which your own Wait hides"));
}

TEST_F(ShortSteps, AreTracedCountedAndDrawnAsTheirNodes) {
  write_graph("{for: x in xs, do: {if: x > 5, then: {log: Big}}}");
  EXPECT_THAT(gsgc({"run", "g.yaml", "--trace"}).out,
              HasSubstr("g.yaml:6: begin.Output[0].Body[0]: Condition is false"));
  write_text("g.test.yaml", "graph: g.yaml");
  EXPECT_THAT(gsgc({"test", ".", "--coverage"}).out,
              HasSubstr("never reached: node begin.Output[0].Body[0].IfTrue[0]"));
  ASSERT_EQ(gsgc({"view", "g.yaml", "-o", "g.dot"}).status, 0);
  for (const char* shown : {"ForEach", "<b>x</b>", "Item", "Condition", "IfTrue", "Big"}) {
    EXPECT_THAT(read_text("g.dot"), HasSubstr(shown));
  }
}

}  // namespace
}  // namespace gsg::testing
