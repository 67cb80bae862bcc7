#include <gmock/gmock.h>

#include <string>
#include <utility>
#include <vector>

#include "tests/harness/workspace.hpp"

namespace gsg::testing {
namespace {

using ::testing::HasSubstr;

/// What gsgc reports of a chart whose second line is `body`.
std::string chart_report(const std::string& body) {
  const Workspace workspace;
  write_text("chart.scxml",
             "<scxml xmlns='http://www.w3.org/2005/07/scxml'>\n" + body + "\n</scxml>");
  return gsgc({"check", "chart.scxml"}).err;
}

std::string action_report(const std::string& action) {
  return chart_report("<datamodel><data id='n' expr='1'/></datamodel><state id='a'><onentry>\n" +
                      action + "</onentry></state>");
}

std::string nested_states(int depth) {
  std::string states;
  for (int level = 0; level < depth; ++level) {
    states.insert(0, "<state>") += "</state>";
  }
  return states;
}

// The scenarios themselves run with all the others, in behaviour_tests.
TEST(Scxml, ImportedYamlRunsAsTheChartDoes) {
  const Workspace workspace;
  const std::vector<std::string> charts = repository_files("tests/import/scxml", ".scxml");
  ASSERT_FALSE(charts.empty());
  for (const std::string& name : charts) {
    const std::string chart = in_repository(name).string();
    const std::string scenario = in_repository(name).replace_extension(".test.yaml").string();
    ASSERT_EQ(gsgc({"import", chart, "-o", "imported.yaml"}).err, "");
    const Outcome direct = gsgc({"run", chart, "--scenario", scenario});
    EXPECT_EQ(direct.status, 0) << direct.err;
    EXPECT_EQ(gsgc({"run", "imported.yaml", "--scenario", scenario}).out, direct.out);
  }
}

TEST(Scxml, RefusesEveryCutOfAFile) {
  const Workspace workspace;
  const std::string whole = read_text(in_repository("tests/import/scxml/qt_creator.scxml"));
  for (std::size_t size = 0; size <= whole.rfind('>'); size += 7) {
    write_text("cut.scxml", whole.substr(0, size));
    EXPECT_THAT(gsgc({"check", "cut.scxml"}).err, HasSubstr("error G33")) << size;
  }
}

TEST(Scxml, ReportsMalformedXml) {
  EXPECT_THAT(chart_report("<state id='a' id='b'/>"),
              HasSubstr(":2:15: error G330: 'id' is given"));
  EXPECT_THAT(chart_report("<state id='a'></final>"), HasSubstr(":2:17: error G330"));
  EXPECT_THAT(chart_report("<state/></scxml><scxml>"), HasSubstr("G330: nothing may follow"));
  EXPECT_THAT(chart_report("<state id='\xFF'/>"), HasSubstr("UTF-8"));
}

TEST(Scxml, TakesAByteOrderMarkCrlfAndPrefixes) {
  const Workspace workspace;
  write_text("chart.SCXML",
             "\xEF\xBB\xBF<s:scxml xmlns:s='http://www.w3.org/2005/07/scxml'>\r\n"
             "<s:state id='d\xC3\xB6r'/>\r\n</s:scxml>\r\n");
  EXPECT_THAT(gsgc({"run", "chart.SCXML"}).out, HasSubstr("in Main/d\xC3\xB6r"));
}

TEST(Scxml, ReportsAnInvalidChart) {
  const std::vector<std::pair<std::string, std::string>> mistakes{
      {"", "at least one state"},
      {"<state id='a'/><state id='a'/>", "another state has the id 'a'"},
      {"<state><transition con='false'/></state>", "<transition> has no attribute 'con'"},
      {"<parallel><final/></parallel>", "<final> can't be inside <parallel>"},
      {"<state initial='b'><state/></state><state id='b'/>", "'b' is not inside"},
      {"<state><initial/><state/></state>", "<initial> needs one <transition>"},
      {"<state><onexit><raise/></onexit></state>", "<raise> needs the attribute 'event'"},
      {"<state><onexit><send event='e' delay='2'/></onexit></state>", "'2' is no delay"},
  };
  for (const auto& [body, message] : mistakes) {
    EXPECT_THAT(chart_report(body), HasSubstr("error G331: ")) << body;
    EXPECT_THAT(chart_report(body), HasSubstr(message));
  }
}

TEST(Scxml, NamesWhatItCannotTranslate) {
  EXPECT_THAT(chart_report("<script/><state><invoke/></state>"),
              ::testing::AllOf(HasSubstr(":2:2: error G332: <script>"),
                               HasSubstr(":2:18: error G332: <invoke>")));
  for (const char* action :
       {"<foreach/>", "<send event='e'><param/></send>", "<send event='e' namelist='n'/>",
        "<send event='e' target='#_parent'/>", "<send event='e' type='http'/>",
        "<x:beep xmlns:x='urn:x'/>"}) {
    EXPECT_THAT(action_report(action), HasSubstr("error G332")) << action;
  }
  EXPECT_EQ(chart_report(nested_states(90)), "");
  EXPECT_THAT(chart_report(nested_states(10'000)), HasSubstr("G332: this is nested too deeply"));
}

TEST(Scxml, RefusesXmlThatItWouldMisread) {
  EXPECT_THAT(action_report("<log expr=\"'Hi &who;'\"/>"),
              HasSubstr(":3:16: error G332: the entity '&who;'"));
  EXPECT_THAT(action_report("<assign location='n'>&count;</assign>"), HasSubstr("'&count;'"));
  EXPECT_THAT(action_report("<log label='a&#0;b'/>"), HasSubstr("G330: '&#0;' is no character"));
  EXPECT_EQ(action_report("<log label='&amp;who; &#233;' expr='n && n ? 1 : 2'/>"), "");
  EXPECT_THAT(chart_report("<state><i:include xmlns:i='http://www.w3.org/2001/XInclude'/></state>"),
              HasSubstr(":2:9: error G332: another file can't be included"));
  for (const char* hidden : {"<x:group xmlns:x='urn:x'><state/></x:group>", "<state xmlns=''/>"}) {
    EXPECT_THAT(chart_report(std::string("<state/>") + hidden), HasSubstr("drop a part"));
  }
}

TEST(Scxml, NamesExpressionsThatItCannotTranslate) {
  for (const std::string expression :
       {"[1]", "n.x", "++n", "n--1", "n = 2", "n | 1", "f(n)", "_event.name", "null", "n +", "010",
        "'1' == n", "n || 2", "n ? 1 : 'a'", "'open", "In('b')", "Math.random()"}) {
    EXPECT_THAT(action_report("<log expr=\"" + expression + "\"/>"), HasSubstr(":3:12: error G333"))
        << expression;
  }
  EXPECT_THAT(action_report("<assign location='n' expr='true'/>"), HasSubstr("holds a number"));
  EXPECT_THAT(action_report("<log expr='" + std::string(10'000, '(') + "'/>"), HasSubstr("nested"));
}

TEST(Scxml, ReportsAnUnknownId) {
  EXPECT_THAT(chart_report("<state id='idle'><transition target='idel'/></state>"),
              HasSubstr(":2:38: error G334: no state has the id 'idel'; did you mean 'idle'?"));
  EXPECT_THAT(action_report("<assign location='m' expr='1'/>"), HasSubstr(":3:19: error G334"));
}

TEST(Scxml, WarnsOfWhatItIgnores) {
  EXPECT_THAT(
      chart_report("<state xmlns:x='urn:x' x:colour='red'><x:note/></state>"),
      ::testing::AllOf(HasSubstr("warning G335: 'x:colour'"), HasSubstr("warning G335: <x:note>")));
  EXPECT_THAT(action_report("<cancel sendid='gone'/>"), HasSubstr("warning G335"));
}

}  // namespace
}  // namespace gsg::testing
