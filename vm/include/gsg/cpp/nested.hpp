#pragma once

// Views of maps, and of lists whose items have parts of their own. A view shows either a value that
// the VM gave or one of the game's own containers, and makes each item when it is asked for.

#include <cstddef>
#include <cstdint>
#include <iterator>
#include <optional>
#include <type_traits>
#include <utility>

#include "gsg/cpp/structs.hpp"

namespace gsg {

template <typename K, typename V>
class Map;

namespace detail {

/// A struct of a key and a value, which has no name. A graph can make a list of these from a map.
inline bool is_map_entry(const gsg_type& type) {
  return type.field_count == 2 && *type.name == '\0';
}

/// Whether the C++ value is laid out unlike the program's, and so is converted part by part.
template <typename T>
inline constexpr bool is_nested = is_struct<T>;
template <typename K, typename V>
inline constexpr bool is_nested<Map<K, V>> = true;
template <typename K, typename V>
inline constexpr bool is_nested<std::pair<K, V>> = true;
template <typename T>
inline constexpr bool is_nested<List<T>> = is_nested<T>;
template <typename T>
inline constexpr bool is_nested<List<List<T>>> = true;

/// See conversion.hpp.
template <typename T>
T read_part(const gsg_type& type, const gsg_value& view);

template <typename T>
class Items {
 public:
  using value_type = T;

  struct Iterator;

  Items() = default;
  /// A view of a value from the VM. Its type must fit, and the program must outlive the view.
  Items(const gsg_value& view, const gsg_type& type)
      : source_{view, &type, &from_program}, size_(gsg_part_count(&type, view)) {}
  template <typename Item>
  Items(const Item* items, std::size_t count)
      : source_{{GSG_LIST, GSG_LIST, items, 0}, nullptr, &from_game<Item>}, size_(count) {}
  /// From an array, a vector or the like, whose items convert to `T`.
  template <typename Container,
            typename Item = decltype(*std::data(std::declval<const Container&>())),
            typename = std::enable_if_t<std::is_convertible_v<Item, T>>>
  Items(const Container& items) : Items(std::data(items), std::size(items)) {}

  /// The index must be less than the size.
  T operator[](std::size_t index) const { return source_.item_at(source_, index); }
  Iterator begin() const { return {source_, 0}; }
  Iterator end() const { return {source_, size_}; }
  std::size_t size() const { return size_; }
  bool empty() const { return size_ == 0; }

 private:
  struct Source {
    gsg_value view;
    /// Null if the items are the game's.
    const gsg_type* type;
    T (*item_at)(const Source& source, std::size_t index);
  };

  static T from_program(const Source& source, std::size_t index) {
    gsg_value item{};
    gsg_get_part(source.type, source.view, static_cast<std::uint32_t>(index), &item);
    return read_part<T>(*source.type->item, item);
  }

  template <typename Item>
  static T from_game(const Source& source, std::size_t index) {
    return static_cast<const Item*>(source.view.data)[index];
  }

  Source source_{};
  std::size_t size_ = 0;
};

template <typename T>
struct Items<T>::Iterator {
  using iterator_category = std::input_iterator_tag;
  using value_type = T;
  using difference_type = std::ptrdiff_t;
  using pointer = void;
  using reference = T;

  Source source;
  std::size_t index;

  T operator*() const { return source.item_at(source, index); }
  Iterator& operator++() {
    ++index;
    return *this;
  }
  bool operator==(const Iterator& other) const { return index == other.index; }
  bool operator!=(const Iterator& other) const { return index != other.index; }
};

}  // namespace detail

/// A list of structs, lists or maps.
template <typename T>
class List<T, std::enable_if_t<detail::is_nested<List<T>>>> : public detail::Items<T> {
 public:
  using detail::Items<T>::Items;
};

/// A map's entries as pairs, oldest first. Make one from an array or vector of pairs.
template <typename K, typename V>
class Map : public detail::Items<std::pair<K, V>> {
 public:
  using detail::Items<std::pair<K, V>>::Items;

  /// Goes through the entries, as a graph does.
  std::optional<V> find(const K& key) const {
    for (const std::pair<K, V>& entry : *this) {
      if (detail::are_equal(entry.first, key)) {
        return entry.second;
      }
    }
    return std::nullopt;
  }
};

}  // namespace gsg
