#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <unordered_set>
#include <vector>

#include "gsg/sources.hpp"

namespace gsg::compiler {

enum class Severity : std::uint8_t { Error, Warning };

/// A diagnostic's stable number, shown as G012. Each stage lists its own in its `codes.hpp`.
struct Code {
  std::uint16_t number = 0;
  Severity severity = Severity::Error;
};

/// Complete in itself, so that it outlives the sources.
struct Diagnostic {
  Code code;
  std::string file;
  Position position;
  /// In code points, within the line.
  std::uint32_t length = 0;
  std::string message;
  /// Valid UTF-8. Of a long line, only the part around the place, with "..." where it is cut.
  std::string source_line;
  /// How many columns further left the place is in `source_line` than in the file.
  std::uint32_t columns_cut = 0;
};

class Diagnostics {
 public:
  explicit Diagnostics(const Sources& sources) : sources_(&sources) {}

  /// A repeat of an earlier report is dropped, since a graph is checked once for each use of it.
  void report(Code code, Span span, std::string message);
  /// Adds all the reports of another, so that a stage can tell its own errors from earlier ones.
  void absorb(const Diagnostics& other);

  bool has_errors() const { return error_count_ > 0; }
  std::size_t error_count() const { return error_count_; }
  /// False once there are more errors than anyone reads. Ask before gathering candidates for
  /// `suggest` from a list that grows with the graph, or many errors take quadratic time.
  bool wants_suggestions() const { return error_count_ < 100; }
  /// By file, then by position.
  std::vector<Diagnostic> sorted() const;

 private:
  void add(Diagnostic diagnostic);

  const Sources* sources_;
  std::vector<Diagnostic> reports_;
  std::unordered_set<std::string> reported_;
  std::size_t error_count_ = 0;
};

/// Gives "; did you mean 'Result'?" for the candidate nearest to `written`, or "" if none is near.
std::string suggest(std::string_view written, const std::vector<std::string_view>& candidates);

/// Valid UTF-8 on one line, with whatever would command a terminal spelled out.
std::string printable(std::string_view text);

/// The message, the source line and a caret under the place, ending in a newline.
std::string render(const Diagnostic& diagnostic, bool colour);

}  // namespace gsg::compiler
