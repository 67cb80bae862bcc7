#pragma once

// The C++ type of each of a graph's types.
//
//   bool, int, float, double   bool, std::int32_t, float, double
//   string, text               std::string_view, or std::string for a copy
//   vec2 ... mat4              Vec2 ... Mat4; DoubleVec2 ... under `precision: double`
//   an enum                    any C++ enum of 4 bytes, with its values in the same order
//   a handle, a key, list<T>   Handle, Key, List<T>
//   map<K, V>                  Map<K, V>; one of its entries is a std::pair<K, V>
//   a struct                   a C++ struct; see structs.hpp
//   what may be empty          std::optional<T>
//
// A view that the VM gives is good until the instance next changes or the callback returns.

#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <iterator>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>

#include "gsg/cpp/enums.hpp"
#include "gsg/gsg.h"

namespace gsg {

// clang-format off
template <typename Real> struct BasicVec2 { Real x, y; };
template <typename Real> struct BasicVec3 { Real x, y, z; };
template <typename Real> struct BasicVec4 { Real x, y, z, w; };
template <typename Real> struct BasicQuat { Real x, y, z, w; };
template <typename Real> struct BasicColor { Real r, g, b, a; };
template <typename Real, std::size_t N>
struct BasicMat { std::array<std::array<Real, N>, N> columns; };
// clang-format on

using Vec2 = BasicVec2<float>;
using Vec3 = BasicVec3<float>;
using Vec4 = BasicVec4<float>;
using Quat = BasicQuat<float>;
using Color = BasicColor<float>;
using Mat2 = BasicMat<float, 2>;
using Mat3 = BasicMat<float, 3>;
using Mat4 = BasicMat<float, 4>;
using DoubleVec2 = BasicVec2<double>;
using DoubleVec3 = BasicVec3<double>;
using DoubleVec4 = BasicVec4<double>;
using DoubleQuat = BasicQuat<double>;
using DoubleColor = BasicColor<double>;
using DoubleMat2 = BasicMat<double, 2>;
using DoubleMat3 = BasicMat<double, 3>;
using DoubleMat4 = BasicMat<double, 4>;

/// The game's own 64 bits. Zero is `none`.
struct Handle {
  std::uint64_t bits;
};

/// What a C++ type needs of a port.
struct Shape {
  gsg_kind kind;
  std::size_t size;  ///< Of the value, or of each item; 0 for a string.
  bool is_list = false;
  bool is_optional = false;
  EnumOrder order{};
  /// For a struct, a map or a nested list, the test that stands in for all of the above.
  bool (*fits_nested)(const gsg_type& type) = nullptr;

  bool fits(const gsg_type& type) const {
    if (fits_nested != nullptr) {
      return fits_nested(type);
    }
    const gsg_type& element = type.kind == GSG_LIST ? *type.item : type;
    const bool is_text = element.kind == GSG_STRING || element.kind == GSG_TEXT;
    return is_list == (type.kind == GSG_LIST) &&
           (is_text ? kind == GSG_STRING : kind == element.kind && size == element.size) &&
           order.fits(type);
  }
};

/// Gives a type's `shape`, a `view` of a value, and a value that is `read` from a view. To use the
/// engine's own type wherever one of the above is taken, specialise it:
///
///   template <> struct gsg::Traits<glm::vec3> : gsg::Packed<glm::vec3, GSG_VEC3> {};
template <typename T, typename = void>
struct Traits;

/// The traits of a type that is laid out as gsg_kind says.
template <typename T, gsg_kind Kind>
struct Packed {
  static_assert(std::is_trivially_copyable_v<T>);
  static constexpr Shape shape{Kind, sizeof(T)};
  static gsg_value view(const T& value) { return {Kind, Kind, &value, sizeof(T)}; }
  static T read(const gsg_value& view) {
    T value{};
    if (view.size == sizeof(T)) {
      std::memcpy(static_cast<void*>(&value), view.data, sizeof(T));
    }
    return value;
  }
};

// clang-format off
template <> struct Traits<std::int32_t> : Packed<std::int32_t, GSG_INT> {};
template <> struct Traits<float> : Packed<float, GSG_FLOAT> {};
template <> struct Traits<double> : Packed<double, GSG_DOUBLE> {};
template <> struct Traits<Handle> : Packed<Handle, GSG_HANDLE> {};
template <typename R> struct Traits<BasicVec2<R>> : Packed<BasicVec2<R>, GSG_VEC2> {};
template <typename R> struct Traits<BasicVec3<R>> : Packed<BasicVec3<R>, GSG_VEC3> {};
template <typename R> struct Traits<BasicVec4<R>> : Packed<BasicVec4<R>, GSG_VEC4> {};
template <typename R> struct Traits<BasicQuat<R>> : Packed<BasicQuat<R>, GSG_QUAT> {};
template <typename R> struct Traits<BasicColor<R>> : Packed<BasicColor<R>, GSG_COLOR> {};
template <typename R> struct Traits<BasicMat<R, 2>> : Packed<BasicMat<R, 2>, GSG_MAT2> {};
template <typename R> struct Traits<BasicMat<R, 3>> : Packed<BasicMat<R, 3>, GSG_MAT3> {};
template <typename R> struct Traits<BasicMat<R, 4>> : Packed<BasicMat<R, 4>, GSG_MAT4> {};
// clang-format on

template <typename T>
struct Traits<T, std::enable_if_t<std::is_enum_v<T>>> : Packed<T, GSG_ENUM> {
  static constexpr Shape shape{GSG_ENUM, sizeof(T), false, false, detail::declared_order<T>};
};

template <>
struct Traits<bool> {
  static constexpr Shape shape{GSG_BOOL, sizeof(std::int32_t)};
  static gsg_value view(bool value) {
    static constexpr std::array<std::int32_t, 2> words{0, 1};
    return {GSG_BOOL, GSG_BOOL, &words[value ? 1 : 0], sizeof(std::int32_t)};
  }
  static bool read(const gsg_value& view) { return Traits<std::int32_t>::read(view) != 0; }
};

template <typename T>
struct Traits<T, std::enable_if_t<std::is_convertible_v<const T&, std::string_view>>> {
  static constexpr Shape shape{GSG_STRING, 0};
  static gsg_value view(std::string_view text) {
    return {GSG_STRING, GSG_STRING, text.empty() ? "" : text.data(), text.size()};
  }
  static auto read(const gsg_value& view) {
    return view.data == nullptr ? T("") : T(static_cast<const char*>(view.data), view.size);
  }
};

template <typename T>
struct Traits<std::optional<T>> {
  static constexpr Shape shape{Traits<T>::shape.kind,    Traits<T>::shape.size,
                               Traits<T>::shape.is_list, true,
                               Traits<T>::shape.order,   Traits<T>::shape.fits_nested};
  static gsg_value view(const std::optional<T>& value) {
    return value ? Traits<T>::view(*value) : gsg_value{};
  }
  static std::optional<T> read(const gsg_value& view) {
    return view.data == nullptr ? std::nullopt : std::optional<T>(Traits<T>::read(view));
  }
};

/// A view of a list's items. Lists of keys are in keys.hpp, and those of structs, lists and maps in
/// nested.hpp.
template <typename T, typename = void>
class List {
  static constexpr Shape item = Traits<T>::shape;

 public:
  /// Bools are given as ints, and strings as characters with a zero after each string.
  using Stored = std::conditional_t<item.kind == GSG_BOOL, std::int32_t,
                                    std::conditional_t<item.kind == GSG_STRING, char, T>>;

  struct Iterator {
    using iterator_category = std::input_iterator_tag;
    using value_type = T;
    using difference_type = std::ptrdiff_t;
    using pointer = void;
    using reference = T;

    const char* at;

    T operator*() const {
      return Traits<T>::read({item.kind, item.kind, at, is_text ? std::strlen(at) : item.size});
    }
    Iterator& operator++() {
      at += is_text ? std::strlen(at) + 1 : item.size;
      return *this;
    }
    bool operator==(Iterator other) const { return at == other.at; }
    bool operator!=(Iterator other) const { return at != other.at; }
  };

  List() = default;
  explicit List(const gsg_value& view) : bytes_(static_cast<const char*>(view.data), view.size) {}
  List(const Stored* items, std::size_t count)
      : bytes_(reinterpret_cast<const char*>(items), count * sizeof(Stored)) {}
  /// From an array, a vector or the like.
  template <typename Items, typename = decltype(std::data(std::declval<const Items&>()))>
  List(const Items& items) : List(std::data(items), std::size(items)) {}

  Iterator begin() const { return {bytes_.data()}; }
  Iterator end() const { return {bytes_.data() + bytes_.size()}; }
  bool empty() const { return bytes_.empty(); }
  std::size_t size() const {
    if constexpr (is_text) {
      return static_cast<std::size_t>(std::distance(begin(), end()));
    } else {
      return bytes_.size() / item.size;
    }
  }
  gsg_value view() const {
    return {GSG_LIST, item.kind, empty() ? "" : bytes_.data(), bytes_.size()};
  }

 private:
  static constexpr bool is_text = item.kind == GSG_STRING;
  std::string_view bytes_;
};

/// Only a list whose items are stored as they are.
template <typename T>
struct Traits<List<T>, std::void_t<typename List<T>::Stored>> {
  static constexpr Shape shape{Traits<T>::shape.kind, Traits<T>::shape.size, true, false,
                               Traits<T>::shape.order};
  static gsg_value view(const List<T>& list) { return list.view(); }
  static List<T> read(const gsg_value& view) { return List<T>(view); }
};

namespace detail {

/// Keeps a parameter out of deduction, so that its id alone decides its type.
template <typename T>
using Exactly = std::enable_if_t<true, T>;

/// Whether it is an enum, perhaps within a List or a std::optional.
template <typename T>
inline constexpr bool holds_enum = std::is_enum_v<T>;
template <typename T>
inline constexpr bool holds_enum<List<T>> = holds_enum<T>;
template <typename T>
inline constexpr bool holds_enum<std::optional<T>> = holds_enum<T>;

}  // namespace detail
}  // namespace gsg
