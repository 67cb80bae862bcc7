#pragma once

#include <algorithm>
#include <string>
#include <utility>
#include <vector>

#include "gsg/diagnostics.hpp"

namespace gsg::cli {

using DiagnosticList = std::vector<compiler::Diagnostic>;

/// A diagnostic about a whole file, which has no line.
inline compiler::Diagnostic file_error(compiler::Code code, std::string path, std::string message) {
  return {.code = code, .file = std::move(path), .message = std::move(message)};
}

inline bool has_errors(const DiagnosticList& diagnostics) {
  return std::ranges::any_of(diagnostics, [](const compiler::Diagnostic& diagnostic) {
    return diagnostic.code.severity == compiler::Severity::Error;
  });
}

inline void append(DiagnosticList& diagnostics, const DiagnosticList& more) {
  diagnostics.insert(diagnostics.end(), more.begin(), more.end());
}

}  // namespace gsg::cli
