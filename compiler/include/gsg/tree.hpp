#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "gsg/diagnostics.hpp"
#include "gsg/sources.hpp"

namespace gsg::compiler {

struct Entry;

/// A YAML or JSON document, with aliases expanded and merge keys merged.
struct Tree {
  enum class Kind : std::uint8_t { Null, Scalar, List, Mapping };

  Kind kind = Kind::Null;
  /// The scalar was in quotes or a block, so it is text even if it looks like a number.
  bool quoted = false;
  Span span;
  std::string text;
  std::vector<Tree> items;
  /// As written, with no key repeated.
  std::vector<Entry> entries;

  bool is_null() const { return kind == Kind::Null; }
  bool is_scalar() const { return kind == Kind::Scalar; }
  bool is_list() const { return kind == Kind::List; }
  bool is_mapping() const { return kind == Kind::Mapping; }
  /// Searches linearly; null if there is no such key or this is no mapping.
  const Tree* find(std::string_view key) const;
};

struct Entry {
  std::string key;
  Span key_span;
  Tree value;
};

/// Reads one of the sources: as JSON if its name ends in ".json" or ".gltf", and otherwise as YAML.
/// Gives nothing if it reported an error. An empty value has the span of its key.
std::optional<Tree> read_tree(const Sources& sources, std::uint32_t file, Diagnostics& diagnostics);

/// Where the bytes of `scalar.text` from `offset` are in the file, allowing for quotes, escapes and
/// folded lines.
Span span_within(const Sources& sources, const Tree& scalar, std::size_t offset,
                 std::size_t length);

// These type a scalar from its text alone, whatever the locale, and whether or not it is quoted.

/// `true` and `false`, and also `yes`, `no`, `on` and `off`, in any case.
std::optional<bool> to_bool(const Tree& scalar);
/// Decimal, where leading zeros change nothing, or hexadecimal after `0x`.
std::optional<std::int64_t> to_integer(const Tree& scalar);
/// Also takes `inf`, `nan`, `.inf`, `.nan`, `Infinity` and `NaN`.
std::optional<double> to_number(const Tree& scalar);

// These report a tree of the wrong shape, with `what` as the thing that it was meant to be, and
// say whether it is right. An empty value counts as an empty mapping or list.

bool expect_mapping(const Tree& tree, std::string_view what, Diagnostics& diagnostics);
bool expect_list(const Tree& tree, std::string_view what, Diagnostics& diagnostics);
/// Advises quotes where the author wrote text that YAML took for a mapping or list.
bool expect_scalar(const Tree& tree, std::string_view what, Diagnostics& diagnostics);

/// Reports each key that is not `known`, `doc` or `editor`. It suggests a near key, or quotes if
/// the key is the tail of a value that YAML split at a comma.
bool expect_keys(const Tree& mapping, const std::vector<std::string_view>& known,
                 std::string_view what, Diagnostics& diagnostics);

/// Whether this is `doc` or `editor`, which any mapping may carry.
bool is_annotation(const Entry& entry);

}  // namespace gsg::compiler
