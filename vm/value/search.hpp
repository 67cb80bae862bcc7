#pragma once

// Searching and counting in strings and lists, many bytes at a time.

#include <cstddef>
#include <cstdint>

#include "vm/value/walker.hpp"

namespace gsg::vm {

std::int32_t count_code_points(Bytes text);

/// Where `part` first occurs in `text`, in bytes; the size of `text` plus 1 if it doesn't.
std::size_t find_bytes(Bytes text, Bytes part);

/// The index of the first item that equals `wanted`, or of a map's entry with that key; or -1.
std::int32_t find_item(const ValueView& items, const ValueView& wanted);

}  // namespace gsg::vm
