#pragma once

// Checking, reading and writing a value part by part, at the offsets that the program's own type
// gives. gsg_field in gsg.h describes the layout.

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <string_view>
#include <type_traits>
#include <utility>

#include "gsg/cpp/fixed.hpp"
#include "gsg/cpp/nested.hpp"

namespace gsg {
namespace detail {

/// Says what a C++ list or map holds. Any other type has a `kind` of GSG_BYTES.
template <typename ItemType, gsg_kind Kind, std::size_t Capacity = SIZE_MAX>
struct ContainerOf {
  using Item = ItemType;
  static constexpr gsg_kind kind = Kind;
  static constexpr std::size_t capacity = Capacity;
  static constexpr bool is_view = Capacity == SIZE_MAX;
};

// clang-format off
template <typename T> struct Container : ContainerOf<void, GSG_BYTES> {};
template <typename T> struct Container<List<T>> : ContainerOf<T, GSG_LIST> {};
template <typename T, std::size_t N>
struct Container<FixedList<T, N>> : ContainerOf<T, GSG_LIST, N> {};
template <typename K, typename V>
struct Container<Map<K, V>> : ContainerOf<std::pair<K, V>, GSG_MAP> {};
template <typename K, typename V, std::size_t N>
struct Container<FixedMap<K, V, N>> : ContainerOf<std::pair<K, V>, GSG_MAP, N> {};

template <typename T> inline constexpr bool is_container = Container<T>::kind != GSG_BYTES;

template <typename T> inline constexpr bool is_entry = false;
template <typename K, typename V> inline constexpr bool is_entry<std::pair<K, V>> = true;

template <typename T> inline constexpr std::size_t text_capacity = SIZE_MAX;
template <std::size_t N> inline constexpr std::size_t text_capacity<FixedString<N>> = N;
// clang-format on

template <typename T>
inline constexpr bool is_text = std::is_convertible_v<const T&, std::string_view>;

inline constexpr std::size_t length_bytes = sizeof(std::uint32_t);
inline constexpr std::size_t list_header_bytes = 2 * length_bytes;

/// Whether `T` can hold every value of the type, and means the same by it.
template <typename T>
bool fits_part(const gsg_type& type) {
  if constexpr (is_struct<T>) {
    const gsg_field* next = type.fields;
    return type.field_count == std::tuple_size_v<decltype(fields_of<T>)> &&
           all_fields<T>([&](auto field) {
             const gsg_field& actual = *next++;
             return std::strcmp(actual.name, field.name) == 0 &&
                    fits_part<typename decltype(field)::Type>(*actual.type);
           });
  } else if constexpr (is_entry<T>) {
    return is_map_entry(type) && fits_part<typename T::first_type>(*type.fields[0].type) &&
           fits_part<typename T::second_type>(*type.fields[1].type);
  } else if constexpr (is_container<T>) {
    return type.kind == Container<T>::kind && type.capacity <= Container<T>::capacity &&
           fits_part<typename Container<T>::Item>(*type.item);
  } else {
    static_assert(!std::is_enum_v<T> || Traits<T>::shape.order.is_known(),
                  "an enum within a struct, map or nested list needs a gsg_enum_order");
    return Traits<T>::shape.fits(type) && type.capacity <= text_capacity<T>;
  }
}

template <typename T>
T read_part_at(const gsg_type& type, const gsg_value& whole, std::uint32_t index) {
  gsg_value part{};
  gsg_get_part(&type, whole, index, &part);
  return read_part<T>(type.kind == GSG_STRUCT ? *type.fields[index].type : *type.item, part);
}

/// A FixedList or FixedMap, which `fits_part` has shown to have room.
template <typename T>
T read_items(const gsg_type& type, const gsg_value& view) {
  T items;
  const std::uint32_t count = gsg_part_count(&type, view);
  for (std::uint32_t index = 0; index < count; ++index) {
    const auto item = read_part_at<typename T::value_type>(type, view, index);
    if constexpr (Container<T>::kind == GSG_MAP) {
      static_cast<void>(items.set(item.first, item.second));
    } else {
      static_cast<void>(items.push_back(item));
    }
  }
  return items;
}

/// The type must fit `T`.
template <typename T>
T read_part([[maybe_unused]] const gsg_type& type, const gsg_value& view) {
  if constexpr (is_struct<T>) {
    T value{};
    std::uint32_t index = 0;
    all_fields<T>([&](auto field) {
      value.*field.member = read_part_at<typename decltype(field)::Type>(type, view, index++);
      return true;
    });
    return value;
  } else if constexpr (is_entry<T>) {
    return {read_part_at<typename T::first_type>(type, view, 0),
            read_part_at<typename T::second_type>(type, view, 1)};
  } else if constexpr (is_nested<T>) {
    return T(view, type);
  } else if constexpr (!Container<T>::is_view) {
    return read_items<T>(type, view);
  } else if constexpr (text_capacity<T> != SIZE_MAX) {
    T text;
    static_cast<void>(text.assign(Traits<std::string_view>::read(view)));
    return text;
  } else if constexpr (std::is_same_v<T, Key>) {
    return Rows::of(type).key_at(Traits<Key>::read(view).row);
  } else if constexpr (std::is_same_v<T, List<Key>>) {
    return List<Key>(view, &type);
  } else {
    return Traits<T>::read(view);
  }
}

/// Writes a row's number or a length. A length that is too large stays so.
inline void write_word(char* address, std::size_t number) {
  const auto word = static_cast<std::uint32_t>(number < UINT32_MAX ? number : UINT32_MAX);
  std::memcpy(address, &word, sizeof word);
}

template <typename T>
void write_part(const gsg_type& type, char* address, const T& value);

template <typename T>
void write_items(const gsg_type& type, char* address, const T& items) {
  for (const auto& item : items) {
    write_part(*type.item, address, item);
    address += type.item->size;
  }
}

template <typename T>
void write_strings(const gsg_type& type, char* address, const T& strings) {
  std::size_t size = 0;
  for (const std::string_view text : strings) {
    if (list_header_bytes + size + text.size() >= type.size) {
      write_word(address, UINT32_MAX);
      return;
    }
    size += text.copy(address + list_header_bytes + size, text.size()) + 1;
  }
  write_word(address + length_bytes, size);
}

/// Writes to zeroed memory of the type's size, and the type must fit `T`. A string, list or map
/// that is too long gets its length but not its contents, so that the VM refuses the whole value.
template <typename T>
void write_part([[maybe_unused]] const gsg_type& type, char* address, const T& value) {
  if constexpr (is_struct<T>) {
    const gsg_field* next = type.fields;
    all_fields<T>([&](auto field) {
      write_part(*next->type, address + next->offset, value.*field.member);
      ++next;
      return true;
    });
  } else if constexpr (is_entry<T>) {
    write_part(*type.fields[0].type, address + type.fields[0].offset, value.first);
    write_part(*type.fields[1].type, address + type.fields[1].offset, value.second);
  } else if constexpr (is_container<T>) {
    write_word(address, value.size());
    if constexpr (is_text<typename Container<T>::Item>) {
      write_strings(type, address, value);
    } else if (value.size() <= type.capacity) {
      write_items(type, address + list_header_bytes, value);
    }
  } else if constexpr (is_text<T>) {
    const std::string_view text = value;
    write_word(address, text.size());
    text.copy(address + length_bytes, type.capacity);
  } else if constexpr (std::is_same_v<T, Key>) {
    write_word(address, Rows::of(type).find(value));
  } else {
    std::memcpy(address, Traits<T>::view(value).data, Traits<T>::shape.size);
  }
}

}  // namespace detail

/// A nested value has no `view` or `read`, since those would need the program's type.
template <typename T>
struct Traits<T, std::enable_if_t<detail::is_nested<T>>> {
  static constexpr Shape shape{detail::is_container<T> ? detail::Container<T>::kind : GSG_STRUCT,
                               0,
                               false,
                               false,
                               {},
                               &detail::fits_part<T>};
};

}  // namespace gsg
