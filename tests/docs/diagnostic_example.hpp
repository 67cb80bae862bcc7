#pragma once

#include <ostream>
#include <string>
#include <vector>

namespace gsg::testing {

/// A file of tests/diagnostics, such as G012-unknown-output.yaml.
struct DiagnosticExample {
  std::string file_name;
  /// "G012".
  std::string code;
  /// "Unknown output".
  std::string title;
  std::string explanation;
  /// Each is "LINE:COLUMN part of the message".
  std::vector<std::string> expectations;
  /// "Suite.TestName", where no small file can show the mistake.
  std::string tested_by;
  std::string text;
  /// The text after the comments at the top.
  std::string body;

  /// How a failed test names it.
  friend std::ostream& operator<<(std::ostream& out, const DiagnosticExample& example) {
    return out << example.file_name;
  }
};

/// In order of their codes.
std::vector<DiagnosticExample> diagnostic_examples();

/// What gsgc reports when the example's file holds `text`, beside a copy of support/.
std::string report_for(const DiagnosticExample& example, const std::string& text);

}  // namespace gsg::testing
