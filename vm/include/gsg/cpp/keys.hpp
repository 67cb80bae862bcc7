#pragma once

// Inside a program, a key is the number of a row, and each program numbers its own rows. So a Key
// also holds its row's name, by which it is found again in another program or after a hot reload.

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <iterator>
#include <string_view>

#include "gsg/cpp/values.hpp"

namespace gsg {

/// A row of a `data:` table. A program whose table lacks that row refuses it with GSG_ERROR_RANGE.
/// `Key{2}` has no name, and is the third row of whichever table it is given to.
struct Key {
  std::uint32_t row;  ///< In the program that the key came from.
  std::uint32_t table_hash = 0;
  std::uint64_t name_hash = 0;

  static constexpr Key named(std::string_view table, std::string_view name,
                             std::uint32_t likely_row = 0) {
    return {likely_row, static_cast<std::uint32_t>(hash_name(table)) | 1, hash_name(name)};
  }

  constexpr bool has_name() const { return table_hash != 0; }

  constexpr bool operator==(Key other) const {
    return table_hash == other.table_hash && name_hash == other.name_hash &&
           (has_name() || row == other.row);
  }
  constexpr bool operator!=(Key other) const { return !(*this == other); }
};

namespace detail {

/// A table's name and those of its rows.
struct Rows {
  const char* table;
  gsg_names names;

  /// `type` is a key or a list of keys.
  static Rows of(const gsg_type& type) {
    const gsg_type& key = type.kind == GSG_LIST ? *type.item : type;
    return {key.name, key.values};
  }

  Key key_at(std::uint32_t row) const {
    return Key::named(table, row < names.count ? names.at[row] : "", row);
  }

  /// GSG_NONE if there is no such row, which the VM refuses.
  std::uint32_t find(Key key) const {
    if (!key.has_name() || (key.row < names.count && key_at(key.row) == key)) {
      return key.row;
    }
    if (key.table_hash == Key::named(table, "").table_hash) {
      for (std::uint32_t row = 0; row < names.count; ++row) {
        if (hash_name(names.at[row]) == key.name_hash) {
          return row;
        }
      }
    }
    return GSG_NONE;
  }
};

}  // namespace detail

/// A view of the game's keys, or of a program's row numbers.
template <>
class List<Key> {
 public:
  using Stored = Key;

  struct Iterator {
    using iterator_category = std::input_iterator_tag;
    using value_type = Key;
    using difference_type = std::ptrdiff_t;
    using pointer = void;
    using reference = Key;

    const char* at;
    std::size_t stride;
    /// What names the row numbers, or null.
    const gsg_type* type;

    Key operator*() const {
      Key key{};
      std::memcpy(static_cast<void*>(&key), at, stride);
      return type == nullptr ? key : detail::Rows::of(*type).key_at(key.row);
    }
    Iterator& operator++() {
      at += stride;
      return *this;
    }
    bool operator==(const Iterator& other) const { return at == other.at; }
    bool operator!=(const Iterator& other) const { return at != other.at; }
  };

  List() = default;
  /// The keys have no names without the list's `type`.
  explicit List(const gsg_value& view, const gsg_type* type = nullptr)
      : first_{static_cast<const char*>(view.data), sizeof(std::uint32_t), type},
        size_(view.size / sizeof(std::uint32_t)) {}
  List(const Key* items, std::size_t count)
      : first_{reinterpret_cast<const char*>(items), sizeof(Key), nullptr}, size_(count) {}
  /// From an array, a vector or the like.
  template <typename Items, typename = decltype(std::data(std::declval<const Items&>()))>
  List(const Items& items) : List(std::data(items), std::size(items)) {}

  Iterator begin() const { return first_; }
  Iterator end() const { return {first_.at + size_ * first_.stride, first_.stride, first_.type}; }
  bool empty() const { return size_ == 0; }
  std::size_t size() const { return size_; }

 private:
  Iterator first_{};
  std::size_t size_ = 0;
};

/// These know no table, so they deal in bare row numbers. The wrapper itself goes through
/// ports.hpp.
template <>
struct Traits<Key> {
  static constexpr Shape shape{GSG_KEY, sizeof(std::uint32_t)};
  static gsg_value view(const Key& key) { return {GSG_KEY, GSG_KEY, &key.row, shape.size}; }
  static Key read(const gsg_value& view) { return {Packed<std::uint32_t, GSG_KEY>::read(view)}; }
};

}  // namespace gsg
