#pragma once

// A C++ enum is passed as a number, which only means the same to a program whose enum has the same
// values in the same order. An EnumOrder is how the wrapper checks that.

#include <cstdint>
#include <initializer_list>
#include <string_view>

#include "gsg/gsg.h"

namespace gsg {

constexpr std::uint64_t hash_name(std::string_view name) {
  std::uint64_t hash = 0xcbf29ce484222325;
  for (const char letter : name) {
    hash = (hash ^ static_cast<unsigned char>(letter)) * 0x100000001b3;
  }
  return hash;
}

/// A hash of the names of an enum's values. The default one knows of none, and fits any enum.
///
/// A generated header declares one for each of its enums. For one of the game's own, write this
/// beside it, in the same namespace:
///
///   constexpr gsg::EnumOrder gsg_enum_order(Mood) { return {"calm", "angry"}; }
class EnumOrder {
 public:
  constexpr EnumOrder() = default;
  constexpr EnumOrder(std::initializer_list<std::string_view> names) {
    for (const std::string_view name : names) {
      add(name);
    }
  }

  /// That of an enum or a list of enums, and otherwise the default.
  static EnumOrder of(const gsg_type& type) { return of_first(type, UINT32_MAX); }

  constexpr bool is_known() const { return count_ != 0; }

  /// An enum may have grown at its end, since that renumbers nothing.
  bool fits(const gsg_type& type) const { return of_first(type, count_).hash_ == hash_; }

 private:
  static EnumOrder of_first(const gsg_type& type, std::uint32_t count) {
    const gsg_type& element = type.kind == GSG_LIST ? *type.item : type;
    const std::uint32_t end = element.kind == GSG_ENUM ? element.values.count : 0;
    EnumOrder order;
    for (std::uint32_t i = 0; i < count && i < end; ++i) {
      order.add(element.values.at[i]);
    }
    return order;
  }

  constexpr void add(std::string_view name) {
    hash_ = (hash_ ^ (hash_ >> 29) ^ hash_name(name)) * 0x9e3779b97f4a7c15;
    ++count_;
  }

  std::uint64_t hash_ = 0;
  std::uint32_t count_ = 0;
};

namespace detail {

/// For an enum that declares no order.
template <typename Enum>
constexpr EnumOrder gsg_enum_order(Enum /*value*/) {
  return {};
}

template <typename Enum>
inline constexpr EnumOrder declared_order = gsg_enum_order(Enum{});

}  // namespace detail
}  // namespace gsg
