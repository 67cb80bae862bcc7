#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <utility>

#include "gsg/diagnostics.hpp"
#include "gsg/sources.hpp"

namespace gsg::compiler::read {

/// A mistake, and the bytes of the file that it is about.
struct Problem {
  Code code;
  std::size_t offset = 0;
  std::size_t length = 0;
  std::string message;
};

/// The file being read. Readers throw a Problem after which they can't go on, and report the rest.
struct Input {
  const Sources& sources;
  std::uint32_t file;
  std::string_view text;
  Diagnostics& diagnostics;
  /// A repeated key is a mistake in our own files. glTF allows one, and takes its last value.
  bool last_key_wins = false;
  /// For an editor: an alias is read as a scalar such as `*base`, and `<<` as an ordinary key.
  bool keeps_aliases = false;

  /// A zero past the end.
  char at(std::size_t offset) const { return offset < text.size() ? text[offset] : '\0'; }

  Span span(std::size_t start, std::size_t end) const {
    return {file, static_cast<std::uint32_t>(start), static_cast<std::uint32_t>(end - start)};
  }

  void report(Problem problem) const {
    diagnostics.report(problem.code, span(problem.offset, problem.offset + problem.length),
                       std::move(problem.message));
  }
};

constexpr std::size_t end_of(Span span) {
  return std::size_t{span.offset} + span.length;
}

}  // namespace gsg::compiler::read
