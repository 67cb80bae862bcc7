#include "compiler/syntax/plain_text.hpp"

#include <fmt/format.h>

#include <optional>

#include "compiler/base/limits.hpp"
#include "compiler/base/utf8.hpp"
#include "compiler/syntax/codes.hpp"
#include "compiler/syntax/input.hpp"

namespace gsg::compiler::read {
namespace {

std::optional<Problem> find_text_problem(const Input& input) {
  if (input.sources.files()[input.file].too_large) {
    return Problem{codes::file_too_large, 0, 0,
                   fmt::format("the file is larger than {} MiB; split it into graphs that use one "
                               "another",
                               limits::file_bytes >> 20)};
  }
  for (std::size_t at = 0; at < input.text.size();) {
    const auto byte = static_cast<unsigned char>(input.text[at]);
    if ((byte >= ' ' && byte < 0x80) || byte == '\n' || byte == '\t' ||
        (byte == '\r' && input.at(at + 1) == '\n')) {
      ++at;
      continue;
    }
    const auto code_point = byte < ' ' ? std::nullopt : utf8::decode(input.text.substr(at));
    if (!code_point) {
      return Problem{codes::not_utf8, at, 1,
                     fmt::format("byte 0x{:02X} does not belong in a text file; save the file as "
                                 "UTF-8, with LF or CRLF line endings",
                                 byte)};
    }
    at += code_point->bytes;
  }
  return std::nullopt;
}

}  // namespace

bool expect_plain_text(const Sources& sources, std::uint32_t file, Diagnostics& diagnostics) {
  const Input input{sources, file, sources.files()[file].text, diagnostics};
  const std::optional<Problem> problem = find_text_problem(input);
  if (problem) {
    input.report(*problem);
  }
  return !problem;
}

}  // namespace gsg::compiler::read
