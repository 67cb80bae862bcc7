#pragma once

// The strings, lists and maps that are fields of a struct. Each has its room inside itself, as it
// does in an instance, so a struct can be copied and kept without allocating.

#include <array>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <string_view>
#include <type_traits>
#include <utility>

#include "gsg/cpp/status.hpp"
#include "gsg/cpp/structs.hpp"

namespace gsg {

/// Up to `Capacity` bytes of UTF-8. It converts to a std::string_view.
template <std::size_t Capacity>
class FixedString {
  struct Text {
    template <typename T,
              typename = std::enable_if_t<std::is_convertible_v<const T&, std::string_view>>>
    constexpr Text(const T& text) : view(text) {}

    std::string_view view;
  };

 public:
  constexpr FixedString() = default;
  /// From a literal, which fails to compile if it is too long.
  template <std::size_t Size>
  constexpr FixedString(const char (&text)[Size]) {
    static_assert(Size - 1 <= Capacity, "the text is longer than the field's capacity");
    while (size_ + 1 < Size && text[size_] != '\0') {
      bytes_[size_] = text[size_];
      ++size_;
    }
  }

  /// False, with nothing changed, if the text is too long.
  [[nodiscard]] bool assign(std::string_view text) {
    if (text.size() > Capacity) {
      return false;
    }
    std::string_view::traits_type::move(bytes_.data(), text.data(), text.size());
    size_ = static_cast<std::uint32_t>(text.size());
    bytes_[size_] = '\0';
    return true;
  }

  constexpr operator std::string_view() const { return {bytes_.data(), size_}; }
  constexpr const char* c_str() const { return bytes_.data(); }
  constexpr std::size_t size() const { return size_; }
  constexpr bool empty() const { return size_ == 0; }

  // These take views, so that either side may be any kind of string.
  friend constexpr bool operator==(Text left, Text right) { return left.view == right.view; }
  friend constexpr bool operator!=(Text left, Text right) { return left.view != right.view; }

 private:
  std::uint32_t size_ = 0;
  std::array<char, Capacity + 1> bytes_{};
};

/// Up to `Capacity` items. It converts to a List.
template <typename T, std::size_t Capacity>
class FixedList {
 public:
  using value_type = T;

  constexpr FixedList() = default;
  /// Writing too many items is a bug, and aborts.
  FixedList(std::initializer_list<T> items) {
    for (const T& item : items) {
      Status(push_back(item) ? GSG_OK : GSG_ERROR_CAPACITY).or_abort();
    }
  }

  /// False, with nothing changed, if it is full.
  [[nodiscard]] bool push_back(const T& item) {
    if (size_ == Capacity) {
      return false;
    }
    items_[size_++] = item;
    return true;
  }
  /// Keeps the order of the others. The index must be less than the size.
  void erase(std::size_t index) {
    for (--size_; index < size_; ++index) {
      items_[index] = items_[index + 1];
    }
  }
  void clear() { size_ = 0; }

  T& operator[](std::size_t index) { return items_[index]; }
  const T& operator[](std::size_t index) const { return items_[index]; }
  const T* data() const { return items_.data(); }
  T* begin() { return items_.data(); }
  T* end() { return items_.data() + size_; }
  const T* begin() const { return items_.data(); }
  const T* end() const { return items_.data() + size_; }
  std::size_t size() const { return size_; }
  bool empty() const { return size_ == 0; }

  friend bool operator==(const FixedList& left, const FixedList& right) {
    bool is_equal = left.size_ == right.size_;
    for (std::size_t i = 0; is_equal && i < left.size_; ++i) {
      is_equal = detail::are_equal(left[i], right[i]);
    }
    return is_equal;
  }
  friend bool operator!=(const FixedList& left, const FixedList& right) { return !(left == right); }

 private:
  std::uint32_t size_ = 0;
  std::array<T, Capacity> items_{};
};

/// Up to `Capacity` entries, oldest first. It converts to a Map.
template <typename K, typename V, std::size_t Capacity>
class FixedMap {
 public:
  using value_type = std::pair<K, V>;
  /// What a key is looked up by, so that a string need not be copied.
  using Lookup =
      std::conditional_t<std::is_convertible_v<K, std::string_view>, std::string_view, K>;

  constexpr FixedMap() = default;
  /// Writing too many entries is a bug, and aborts.
  FixedMap(std::initializer_list<value_type> entries) {
    for (const value_type& entry : entries) {
      Status(set(entry.first, entry.second) ? GSG_OK : GSG_ERROR_CAPACITY).or_abort();
    }
  }

  /// Null if the key is absent.
  const V* find(const Lookup& key) const {
    const std::size_t index = index_of(key);
    return index < size() ? &entries_[index].second : nullptr;
  }
  V* find(const Lookup& key) { return const_cast<V*>(std::as_const(*this).find(key)); }

  /// Replaces or adds. False, with nothing changed, if there is no room.
  [[nodiscard]] bool set(const K& key, const V& value) {
    V* held = find(key);
    if (held == nullptr) {
      return entries_.push_back({key, value});
    }
    *held = value;
    return true;
  }
  void erase(const Lookup& key) {
    if (const std::size_t index = index_of(key); index < size()) {
      entries_.erase(index);
    }
  }
  void clear() { entries_.clear(); }

  const value_type* data() const { return entries_.data(); }
  const value_type* begin() const { return entries_.begin(); }
  const value_type* end() const { return entries_.end(); }
  std::size_t size() const { return entries_.size(); }
  bool empty() const { return entries_.empty(); }

  /// As in a graph, the order of the entries doesn't matter.
  friend bool operator==(const FixedMap& left, const FixedMap& right) {
    bool is_equal = left.size() == right.size();
    for (const value_type& entry : left) {
      const V* other = right.find(entry.first);
      is_equal = is_equal && other != nullptr && detail::are_equal(entry.second, *other);
    }
    return is_equal;
  }
  friend bool operator!=(const FixedMap& left, const FixedMap& right) { return !(left == right); }

 private:
  std::size_t index_of(const Lookup& key) const {
    std::size_t index = 0;
    while (index < size() && !detail::are_equal<Lookup>(entries_[index].first, key)) {
      ++index;
    }
    return index;
  }

  FixedList<value_type, Capacity> entries_;
};

}  // namespace gsg
