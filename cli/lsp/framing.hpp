#pragma once

// Each message of the protocol is some header lines, a blank line, and a body of the length that
// the header Content-Length gives.

#include <iosfwd>
#include <optional>
#include <string>
#include <string_view>

namespace gsg::cli::lsp {

struct Frame {
  std::string body;
  /// What is wrong with the headers; empty if nothing is.
  std::string mistake;
};

/// Nothing at the end of the input. After a mistake, the next call finds the next Content-Length.
std::optional<Frame> read_frame(std::istream& in);
void write_frame(std::ostream& out, std::string_view body);

}  // namespace gsg::cli::lsp
