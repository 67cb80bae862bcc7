#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>

#include "gsg/diagnostics.hpp"
#include "gsg/sources.hpp"
#include "gsg/tree.hpp"

namespace gsg::compiler {

/// Sources that a test writes, and what was reported about them.
struct MemoryFiles {
  std::map<std::string, std::string> files;
  Sources sources{[this](const std::string& path) -> std::optional<std::string> {
    const auto found = files.find(path);
    return found == files.end() ? std::nullopt : std::optional(found->second);
  }};
  Diagnostics diagnostics{sources};

  std::uint32_t add(const std::string& path, const std::string& text) {
    files[path] = text;
    return *sources.open(path);
  }

  std::optional<Tree> read(const std::string& text, const std::string& path = "test.yaml") {
    return read_tree(sources, add(path, text), diagnostics);
  }

  std::string_view text_at(Span span) const {
    return std::string_view(sources.files()[span.file].text).substr(span.offset, span.length);
  }

  /// A line such as "2:5 G107 quote this value" for each.
  std::string reports() const {
    std::string lines;
    for (const Diagnostic& report : diagnostics.sorted()) {
      lines += std::to_string(report.position.line) + ":" + std::to_string(report.position.column) +
               " G" + std::to_string(report.code.number) + " " + report.message + "\n";
    }
    return lines;
  }
};

inline std::string repeated(std::string_view text, std::size_t times) {
  std::string result;
  for (std::size_t i = 0; i < times; ++i) {
    result += text;
  }
  return result;
}

}  // namespace gsg::compiler
