#pragma once

// Where YAML reads something other than what its author meant, this says what and why.

#include <cstddef>
#include <optional>
#include <string_view>

#include "compiler/syntax/input.hpp"
#include "gsg/tree.hpp"

namespace gsg::compiler::read {

Problem needs_quotes(std::size_t start, std::size_t end, std::string_view reason);
Problem tag_at(std::string_view text, std::size_t offset);

/// A quote that is never closed, or that is closed in the middle of the value.
std::optional<Problem> check_quoted(std::string_view text, std::size_t quote);

/// A `#` that was meant as text, after the unquoted value that ends at `end`.
std::optional<Problem> check_comment_after(std::string_view text, std::size_t end);

/// A call whose arguments were split into the items of a `[...]` or `{...}`.
std::optional<Problem> check_split_call(std::string_view text, const Tree& plain);

/// The last key of a `{...}`, which has no `:` after it.
std::optional<Problem> check_lone_key(const Tree& mapping);

/// What yaml-cpp threw.
struct ParseFailure {
  std::string_view reason;
  std::size_t offset = 0;
  /// The end of the last value that it gave. It scans ahead, so the cause is anywhere after this.
  std::size_t read_up_to = 0;
  /// The outermost `[` or `{` that it has opened and not closed.
  std::optional<std::size_t> open_bracket;
};

Problem explain_failure(std::string_view text, const ParseFailure& failure);

}  // namespace gsg::compiler::read
