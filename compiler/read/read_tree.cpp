#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <utility>

#include "compiler/limits.hpp"
#include "compiler/read/codes.hpp"
#include "compiler/read/input.hpp"
#include "compiler/read/json.hpp"
#include "compiler/read/scalars.hpp"
#include "compiler/read/scanning.hpp"
#include "compiler/read/yaml.hpp"
#include "compiler/report/utf8.hpp"
#include "gsg/tree.hpp"

namespace gsg::compiler {
namespace read {
namespace {

void require_plain_text(const Input& input) {
  if (input.sources.files()[input.file].too_large) {
    throw Problem{codes::file_too_large, 0, 0,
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
      throw Problem{codes::not_utf8, at, 1,
                    fmt::format("byte 0x{:02X} does not belong in a text file; save the file as "
                                "UTF-8, with LF or CRLF line endings",
                                byte)};
    }
    at += code_point->bytes;
  }
}

bool names_json(const std::string& path) {
  const std::string extension = std::filesystem::path(path).extension().string();
  return is_word(extension, ".json") || is_word(extension, ".gltf");
}

}  // namespace
}  // namespace read

std::optional<Tree> read_tree(const Sources& sources, std::uint32_t file,
                              Diagnostics& diagnostics) {
  // Reports are gathered apart: repeats are dropped, so on a second reading of the same file the
  // caller's count of errors would not show them.
  Diagnostics found(sources);
  const SourceFile& source = sources.files()[file];
  const read::Input input{sources, file, source.text, found};
  Tree tree;
  try {
    read::require_plain_text(input);
    tree = read::names_json(source.path) ? read::parse_json(input) : read::parse_yaml(input);
  } catch (read::Problem& problem) {
    input.report(std::move(problem));
  }
  if (found.has_errors()) {
    diagnostics.absorb(found);
    return std::nullopt;
  }
  tree.span.file = file;
  return tree;
}

Span span_within(const Sources& sources, const Tree& scalar, std::size_t offset,
                 std::size_t length) {
  const Span whole = scalar.span;
  const std::string_view source =
      std::string_view(sources.files()[whole.file].text).substr(0, read::end_of(whole));
  if (whole.offset >= source.size()) {
    return whole;
  }
  offset = std::min(offset, scalar.text.size());
  length = std::min(length, scalar.text.size() - offset);

  const std::size_t quote = scalar.quoted && read::is_one_of(source[whole.offset], "\"'") ? 1 : 0;
  // Nearly every scalar is written as it reads, and then the answer takes no walk.
  const bool is_verbatim =
      whole.length == scalar.text.size() + 2 * quote && (quote == 1 || !scalar.quoted);
  const auto locate = [&](std::size_t at) {
    return is_verbatim ? whole.offset + quote + at
                       : read::locate_in_scalar(source, whole.offset, scalar.text, at);
  };
  const std::size_t start = locate(offset);
  std::size_t end = locate(offset + length);
  // The walk goes on over folded whitespace, up to the next byte of the value.
  while (!is_verbatim && end > start + length &&
         read::is_one_of(source[end - 1], read::whitespace)) {
    --end;
  }
  return {whole.file, static_cast<std::uint32_t>(start), static_cast<std::uint32_t>(end - start)};
}

}  // namespace gsg::compiler
