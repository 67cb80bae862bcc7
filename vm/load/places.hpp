#pragma once

// What the verifiers of tables and of code both ask about memory, types and places. Each function
// expects the tables that it follows an index into to be verified already.

#include <cstdint>

#include "schema/format/layout.hpp"
#include "vm/program.hpp"
#include "vm/value/value.hpp"

namespace gsg::vm {

inline gsg_kind kind_of(const fb::Type& type) {
  return static_cast<gsg_kind>(type.kind());
}

/// Whether `size` bytes at `offset` are past the header, aligned, and end by `limit`.
inline bool fits(std::uint32_t offset, std::uint64_t size, std::uint32_t limit) {
  return offset >= schema::header_bytes && offset % 4 == 0 && offset + size <= limit;
}

inline bool is_within(const fb::Range& range, std::size_t size) {
  return std::uint64_t{range.first()} + range.count() <= size;
}

inline bool is_readable_place(const File& file, std::uint32_t place) {
  return place < file.places.size();
}

inline bool is_writable_place(const File& file, std::uint32_t place) {
  return is_readable_place(file, place) &&
         (file.places[place].offset() & schema::constant_place) == 0;
}

inline const fb::Type& type_of_place(const File& file, std::uint32_t place) {
  return file.types[file.places[place].type()];
}

inline const fb::Type& type_of_member(const File& file, const fb::Type& type, std::size_t index) {
  return file.types[file.members[file.structs[type.item()].members().first() + index].type()];
}

/// Verifies a type, given that those before it are verified.
bool is_valid_type(const File& file, const fb::Type& type);
std::uint32_t alignment_of(const File& file, const fb::Type& type);
/// Whether the two differ at most in their capacities.
bool have_same_shape(const File& file, const fb::Type& a, const fb::Type& b);
/// Whether a game can read and write a value by the type that it is told, which needs the items of
/// a list or map to be as far apart too.
bool fits_port(const File& file, const fb::Type& port, const fb::Type& value);

}  // namespace gsg::vm
