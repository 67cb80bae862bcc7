#include "cli/junit.hpp"

#include <fmt/format.h>

#include <pugixml.hpp>
#include <sstream>

namespace gsg::cli {

std::string to_junit(const std::vector<TestResult>& results) {
  pugi::xml_document document;
  pugi::xml_node suite = document.append_child("testsuites").append_child("testsuite");
  std::size_t failures = 0;
  for (const TestResult& result : results) {
    pugi::xml_node test = suite.append_child("testcase");
    test.append_attribute("classname") = "gsgc";
    // XML can't hold control characters even as references, and `printable` spells them out.
    test.append_attribute("name") = compiler::printable(result.path).c_str();
    test.append_attribute("time") = fmt::format("{:.3f}", result.seconds).c_str();
    std::string details;
    pugi::xml_node failure;
    for (const compiler::Diagnostic& diagnostic : result.diagnostics) {
      details += compiler::render(diagnostic, false);
      if (!failure && diagnostic.code.severity == compiler::Severity::Error) {
        failure = test.append_child("failure");
        failure.append_attribute("message") = compiler::printable(diagnostic.message).c_str();
        ++failures;
      }
    }
    failure.text() = details.c_str();
  }
  suite.append_attribute("name") = "gsgc";
  suite.append_attribute("tests") = results.size();
  suite.append_attribute("failures") = failures;
  std::ostringstream xml;
  document.save(xml, "  ");
  return xml.str();
}

}  // namespace gsg::cli
