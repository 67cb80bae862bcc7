#pragma once

// A graph's struct is an ordinary C++ struct, which owns all that is in it. The wrapper copies it
// field by field, so the two need not be laid out alike, and a Key in it keeps its row's name.
//
// A generated header defines one for each of its structs. For one of the game's own, list the
// fields in the graph's order beside it, in the same namespace:
//
//   constexpr auto gsg_fields(const Stack*) {
//     return std::tuple{gsg::Field{"item", &Stack::item}, gsg::Field{"count", &Stack::count}};
//   }

#include <array>
#include <cstddef>
#include <cstring>
#include <tuple>
#include <type_traits>
#include <utility>

#include "gsg/cpp/keys.hpp"

namespace gsg {

template <typename Struct, typename T>
struct Field {
  using Type = T;

  const char* name;
  T Struct::* member;
};

template <typename Struct, typename T>
Field(const char*, T Struct::*) -> Field<Struct, T>;

namespace detail {

template <typename T, typename = void>
inline constexpr bool is_struct = false;
template <typename T>
inline constexpr bool is_struct<T, std::void_t<decltype(gsg_fields(std::declval<const T*>()))>> =
    true;

template <typename Struct>
inline constexpr auto fields_of = gsg_fields(static_cast<const Struct*>(nullptr));

/// Whether `test(field)` holds for each Field, in order.
template <typename Struct, typename Test>
bool all_fields(Test test) {
  return std::apply([&](auto... field) { return (test(field) && ...); }, fields_of<Struct>);
}

/// A vector, quaternion, colour or matrix of that many numbers.
template <std::size_t Count, typename T>
bool have_equal_components(const T& left, const T& right) {
  using Real = std::conditional_t<sizeof(T) == Count * sizeof(double), double, float>;
  std::array<std::array<Real, Count>, 2> components{};
  std::memcpy(components[0].data(), &left, sizeof left);
  std::memcpy(components[1].data(), &right, sizeof right);
  return components[0] == components[1];
}

template <typename T, typename = void>
inline constexpr std::size_t component_count = 0;
template <typename T>
inline constexpr std::size_t component_count<
    T, std::enable_if_t<Traits<T>::shape.kind >= GSG_VEC2 && Traits<T>::shape.kind <= GSG_MAT4>> =
    std::array<std::size_t, 8>{2, 3, 4, 4, 4, 4, 9, 16}[Traits<T>::shape.kind - GSG_VEC2];

/// Compares as a graph's `==` does. Handles, vectors and matrices have no operator of their own,
/// since a game may already have given them one.
template <typename T>
bool are_equal(const T& left, const T& right) {
  if constexpr (std::is_same_v<T, Handle>) {
    return left.bits == right.bits;
  } else if constexpr (std::is_same_v<T, Key>) {
    // A field's default may be a key without a name, which must equal the row that it stands for.
    return left.has_name() && right.has_name() ? left == right : left.row == right.row;
  } else if constexpr (component_count<T> != 0) {
    return have_equal_components<component_count<T>>(left, right);
  } else {
    return left == right;
  }
}

}  // namespace detail

/// To compare a struct of your own, bring these into its namespace with using-declarations.
namespace struct_operators {

template <typename Struct, typename = std::enable_if_t<detail::is_struct<Struct>>>
bool operator==(const Struct& left, const Struct& right) {
  return detail::all_fields<Struct>(
      [&](auto field) { return detail::are_equal(left.*field.member, right.*field.member); });
}

template <typename Struct, typename = std::enable_if_t<detail::is_struct<Struct>>>
bool operator!=(const Struct& left, const Struct& right) {
  return !(left == right);
}

}  // namespace struct_operators
}  // namespace gsg
