#pragma once

// Lays out a literal as the VM takes a value of a type, however deep that nests.

#include <optional>
#include <span>
#include <string>

#include "gsg/gsg.h"
#include "gsg/tree.hpp"

namespace gsg::cli {

inline bool is_string_kind(gsg_kind kind) {
  return kind == GSG_STRING || kind == GSG_TEXT;
}

inline std::span<const gsg_field> fields_of(const gsg_type& type) {
  return {type.fields, type.field_count};
}

/// An entry's key as a literal.
compiler::Tree key_of(const compiler::Entry& entry);

/// Gives nothing if the literal is no value of the type. With `any_size`, a string, list or map
/// that is not within another value may be longer than the type has room for.
std::optional<std::string> pack(const compiler::Tree& written, const gsg_type& type,
                                bool any_size = false);

}  // namespace gsg::cli
