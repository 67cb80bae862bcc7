#pragma once

// Typed values as program.fbs lays them out, and the views of them that the host gives and gets.

#include <cstdint>

#include "vm/instance.hpp"

namespace gsg::vm {

using Bytes = std::span<const std::uint8_t>;

GSG_INLINE constexpr bool is_text(gsg_kind kind) {
  return kind == GSG_STRING || kind == GSG_TEXT;
}

GSG_INLINE constexpr bool has_items(gsg_kind kind) {
  return kind == GSG_LIST || kind == GSG_MAP;
}

/// A string, list or map, which begins with its length.
GSG_INLINE constexpr bool is_sequence(gsg_kind kind) {
  return is_text(kind) || has_items(kind);
}

constexpr bool has_components(gsg_kind kind) {
  return kind >= GSG_VEC2 && kind <= GSG_MAT4;
}

constexpr bool has_names(gsg_kind kind) {
  return kind == GSG_ENUM || kind == GSG_KEY;
}

/// Whether any bytes of the right size are a value of that kind.
GSG_INLINE constexpr bool takes_any_bits(gsg_kind kind) {
  return (kind >= GSG_INT && kind <= GSG_DOUBLE) || has_components(kind) || kind == GSG_HANDLE;
}

constexpr bool kinds_match(gsg_kind a, gsg_kind b) {
  return a == b || (is_text(a) && is_text(b));
}

/// The item type of a list or map; any other type itself.
inline const gsg_type& element_of(const gsg_type& type) {
  return has_items(type.kind) ? *type.item : type;
}

/// Whether a value's contents have padding or unused room in them, so that it must be walked. Any
/// other value is flat: its contents are all that there is to it.
inline bool is_nested(const gsg_type& type) {
  const gsg_kind element = element_of(type).kind;
  return element == GSG_STRUCT || has_items(element);
}

/// The bytes of each floating-point number in a flat value; 0 if it holds none.
std::uint32_t real_bytes(const gsg_type& type);

/// The live bytes of the value at `address`: a string's or list's contents, within its capacity.
std::span<const std::uint8_t> contents(const gsg_type& type, const std::uint8_t* address);

/// Whether there is room for such contents. Those of a list must be items of its very item type.
bool contents_fit(const gsg_type& type, Bytes bytes);

/// Replaces the contents. They must fit, and those of a string or list may overlap the old ones.
void set_contents(const gsg_type& type, std::uint8_t* address, const void* bytes, std::size_t size);

/// Makes the value zero, or of no length.
void clear_value(const gsg_type& type, std::uint8_t* address);

gsg_value view_constant(const gsg_type& type, const std::uint8_t* address);
/// The same for memory that can be written, in which a string gets its terminator.
gsg_value view_stored(const gsg_type& type, std::uint8_t* address);
gsg_value view_any_value(const gsg_instance& instance, const gsg_type& type, std::uint32_t offset);

/// The host's view of the value at a place's offset.
GSG_INLINE gsg_value view_value(const gsg_instance& instance, const gsg_type& type,
                                std::uint32_t offset) {
  if (is_sequence(type.kind) || (offset & schema::constant_place) != 0) {
    return view_any_value(instance, type, offset);
  }
  return {type.kind, type.kind, memory_of(instance) + offset, type.size};
}

/// Whether the host's value needs no checking and no converting, as most don't.
GSG_INLINE bool is_just_bits(const gsg_type& type, const gsg_value& value) {
  return value.kind == type.kind && value.size == type.size && takes_any_bits(type.kind);
}

/// Copies a value that has a fixed size. It has usually just been written a word at a time, and a
/// wider read would stall.
GSG_INLINE void copy_words(std::uint8_t* to, const void* from, std::size_t size) {
  std::size_t at = 0;
  do {
    store(to + at, load<std::uint32_t>(static_cast<const std::uint8_t*>(from) + at));
    at += sizeof(std::uint32_t);
  } while (at < size);
}

/// What the scalar fast paths share: `Stored` is how memory holds a value of kind `kind`.
template <typename T>
struct Scalar;

template <>
struct Scalar<bool> {
  using Stored = std::int32_t;
  static constexpr gsg_kind kind = GSG_BOOL;
};

template <>
struct Scalar<std::int32_t> {
  using Stored = std::int32_t;
  static constexpr gsg_kind kind = GSG_INT;
};

template <>
struct Scalar<float> {
  using Stored = float;
  static constexpr gsg_kind kind = GSG_FLOAT;
};

template <>
struct Scalar<double> {
  using Stored = double;
  static constexpr gsg_kind kind = GSG_DOUBLE;
};

template <>
struct Scalar<std::uint64_t> {
  using Stored = std::uint64_t;
  static constexpr gsg_kind kind = GSG_HANDLE;
};

/// The int functions also take enums and keys.
constexpr bool can_read_as(gsg_kind held, gsg_kind asked) {
  return held == asked || (asked == GSG_INT && has_names(held));
}

/// A scalar as the fast paths pass it to the general ones.
template <typename T>
GSG_INLINE std::uint64_t bits_of(T stored) {
  std::uint64_t bits = 0;
  store(&bits, stored);
  return bits;
}

/// A view of those bits, which `check_value` refuses unless the type takes a scalar of that kind.
inline gsg_value view_scalar(const gsg_type& type, gsg_kind kind, const std::uint64_t& bits) {
  return {
      .kind = can_read_as(type.kind, kind) ? type.kind : kind, .data = &bits, .size = type.size};
}

template <typename T>
GSG_INLINE T load_scalar(const std::uint8_t* address) {
  return static_cast<T>(load<typename Scalar<T>::Stored>(address));
}

}  // namespace gsg::vm
