#include <gmock/gmock.h>

#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "gsg/compiler.hpp"

namespace gsg::compiler {
namespace {

std::string messages_about_default(const std::string& value) {
  const auto reader = [&](const std::string& /*path*/) {
    return std::optional("system: flow\nvariables:\n  gold: " + value +
                         "\nnodes: {a: {type: OnStart, Output: {type: Log, Message: '{gold}'}}}\n");
  };
  std::string messages;
  for (const Diagnostic& diagnostic : check_file("test.yaml", {.reader = reader}).diagnostics) {
    messages += diagnostic.message;
  }
  return messages;
}

TEST(LookAlikes, AreNamedWhereTheyWouldDeclareAString) {
  const std::vector<std::pair<std::string, std::string>> examples{
      {"\u22121250", "minus sign '\u2212' (U+2212); type '-'"},
      {"\u20130.5", "U+2013"},
      {"\u22122s", "U+2212"},
      {"\uFF11\uFF12", "(U+FF11); type '1'"},
      {"\u0663", "(U+0663); type '3'"},
      {"\u200B7", "U+200B"},
      {"\u30007", "U+3000"},
      {"\u221E", "type 'inf'"},
      {"true\u00A0", "U+00A0"},
      {"[1, \u22122]", "U+2212"},
      {"{default: \u22121}", "U+2212"},
      {"{type: float, default: 1\uFF0E5}", "(U+FF0E); type '.'"}};
  for (const auto& [value, message] : examples) {
    EXPECT_THAT(messages_about_default(value), testing::HasSubstr(message)) << value;
  }
}

TEST(LookAlikes, AreLeftAloneInText) {
  for (const std::string value :
       {"'\u22125'", "{type: string, default: \u22125}", "\u2014", "\uFF13\u4EBA", "A\u20135"}) {
    EXPECT_EQ(messages_about_default(value), "") << value;
  }
}

}  // namespace
}  // namespace gsg::compiler
