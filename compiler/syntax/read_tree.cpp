#include <algorithm>
#include <filesystem>
#include <utility>

#include "compiler/syntax/input.hpp"
#include "compiler/syntax/json.hpp"
#include "compiler/syntax/plain_text.hpp"
#include "compiler/syntax/scalars.hpp"
#include "compiler/syntax/scanning.hpp"
#include "compiler/syntax/yaml.hpp"
#include "gsg/tree.hpp"

namespace gsg::compiler {

bool read::names_json(const std::string& path) {
  const std::string extension = std::filesystem::path(path).extension().string();
  return is_word(extension, ".json") || is_word(extension, ".gltf");
}

std::optional<Tree> read_tree(const Sources& sources, std::uint32_t file,
                              Diagnostics& diagnostics) {
  if (!read::expect_plain_text(sources, file, diagnostics)) {
    return std::nullopt;
  }
  // Reports are gathered apart: repeats are dropped, so on a second reading of the same file the
  // caller's count of errors would not show them.
  Diagnostics found(sources);
  const SourceFile& source = sources.files()[file];
  const read::Input input{sources, file, source.text, found};
  Tree tree;
  try {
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
