#pragma once

// Passing a C++ value to or from a port of a program. Most types only need their Traits. Keys and
// enums are numbers whose meaning depends on the program, and so do the offsets in a nested value,
// so those need the port's type too.
//
// Everything here finds that type by calling `port()`, which it only does for those.

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <type_traits>
#include <utility>
#include <vector>

#include "gsg/cpp/conversion.hpp"
#include "gsg/cpp/keys.hpp"
#include "gsg/cpp/scratch.hpp"
#include "gsg/cpp/status.hpp"

namespace gsg::detail {

struct Port {
  /// Null if there is no such port, which is left for the VM to report.
  const gsg_type* type = nullptr;
  /// That of the port for which the game looked up its id, perhaps in another program.
  EnumOrder expected{};

  static Port at(gsg_ports ports, std::size_t index, EnumOrder expected = {}) {
    return {index < ports.count ? ports.at[index].type : nullptr, expected};
  }
};

template <typename T, typename FindPort>
bool has_other_order([[maybe_unused]] FindPort port) {
  if constexpr (Traits<T>::shape.kind == GSG_ENUM) {
    const Port found = port();
    return found.type != nullptr &&
           !(Traits<T>::shape.order.fits(*found.type) && found.expected.fits(*found.type));
  } else {
    return false;
  }
}

/// The view of a value to give to a port, good for as long as this and the value last. One that
/// would mean something else there becomes a view that the VM refuses.
template <typename T, typename = void>
class Given {
 public:
  template <typename FindPort>
  Given(const T& value, FindPort port) : view_(Traits<T>::view(value)) {
    if (has_other_order<T>(port)) {
      view_.kind = GSG_BYTES;
    }
  }
  gsg_value view() const { return view_; }

 private:
  gsg_value view_;
};

template <>
class Given<Key> {
 public:
  template <typename FindPort>
  Given(Key key, FindPort port) {
    if (const gsg_type* type = port().type) {
      row_ = Rows::of(*type).find(key);
    }
  }
  gsg_value view() const { return {GSG_KEY, GSG_KEY, &row_, sizeof row_}; }

 private:
  std::uint32_t row_ = GSG_NONE;
};

template <>
class Given<List<Key>> {
 public:
  template <typename FindPort>
  Given(const List<Key>& keys, FindPort port)
      : many_(keys.size() > most_in_place ? keys.size() : 0), size_(keys.size()) {
    const gsg_type* type = port().type;
    std::uint32_t* row = many_.empty() ? few_.data() : many_.data();
    for (const Key key : keys) {
      *row++ = type == nullptr ? GSG_NONE : Rows::of(*type).find(key);
    }
  }
  gsg_value view() const {
    return {GSG_LIST, GSG_KEY, many_.empty() ? few_.data() : many_.data(),
            size_ * sizeof(std::uint32_t)};
  }

 private:
  static constexpr std::size_t most_in_place = 64;

  std::array<std::uint32_t, most_in_place> few_{};
  std::vector<std::uint32_t> many_;
  std::size_t size_;
};

template <typename T>
class Given<T, std::enable_if_t<is_nested<T>>> {
 public:
  template <typename FindPort>
  Given(const T& value, FindPort port) : Given(fitting(port().type), value) {}
  gsg_value view() const { return view_; }

 private:
  Given(const gsg_type* type, const T& value)
      : view_{GSG_BYTES, GSG_BYTES, "", type == nullptr ? 0 : size_of(*type, value)},
        scratch_(view_.size) {
    if (type == nullptr) {
      return;
    }
    if constexpr (is_container<T>) {
      write_items(*type, scratch_.data(), value);
    } else {
      write_part(*type, scratch_.data(), value);
    }
    view_ = {type->kind, is_container<T> ? type->item->kind : GSG_STRUCT, scratch_.data(),
             view_.size};
  }

  static const gsg_type* fitting(const gsg_type* type) {
    return type != nullptr && fits_part<T>(*type) ? type : nullptr;
  }

  static std::size_t size_of(const gsg_type& type, [[maybe_unused]] const T& value) {
    if constexpr (is_container<T>) {
      return value.size() * type.item->size;
    } else {
      return type.size;
    }
  }

  gsg_value view_;
  Scratch scratch_;
};

template <typename T>
class Given<std::optional<T>> {
 public:
  template <typename FindPort>
  Given(const std::optional<T>& value, FindPort port) {
    if (value) {
      given_.emplace(*value, port);
    }
  }
  gsg_value view() const { return given_ ? given_->view() : gsg_value{}; }

 private:
  std::optional<Given<T>> given_;
};

template <typename Use, typename PortAt, std::size_t... I, typename... Values>
auto give_each(Use use, [[maybe_unused]] PortAt port_at, std::index_sequence<I...> /*all*/,
               const Values&... values) {
  // The views point into temporaries, which last until the end of this statement.
  return use(
      std::array<gsg_value, sizeof...(I)>{
          Given<Values>(values, [&] { return port_at(I); }).view()...}
          .data(),
      sizeof...(I));
}

/// Returns `use(views, count)`, where the value at each index goes to `port_at(index)`.
template <typename Use, typename PortAt, typename... Values>
auto give_all(Use use, PortAt port_at, const Values&... values) {
  return give_each(use, port_at, std::index_sequence_for<Values...>(), values...);
}

template <typename T>
inline constexpr bool is_optional = false;
template <typename T>
inline constexpr bool is_optional<std::optional<T>> = true;

/// The value in a view that is known to fit `T`.
template <typename T, typename FindPort>
T read_fitting(const gsg_value& view, [[maybe_unused]] FindPort port) {
  if constexpr (is_optional<T>) {
    return view.data == nullptr ? T() : T(read_fitting<typename T::value_type>(view, port));
  } else if constexpr (is_nested<T> || Traits<T>::shape.kind == GSG_KEY) {
    return read_part<T>(*port().type, view);
  } else {
    return Traits<T>::read(view);
  }
}

/// Whether the view is of the kind that `T` takes. Its size is tested apart, since it may be empty.
template <typename T, typename FindPort>
bool has_kind_of([[maybe_unused]] const gsg_value& view, FindPort port) {
  constexpr Shape shape = Traits<T>::shape;
  if constexpr (shape.kind == GSG_STRUCT || shape.kind == GSG_LIST || shape.kind == GSG_MAP) {
    return shape.fits(*port().type);
  } else {
    const gsg_kind kind = shape.is_list ? view.item_kind : view.kind;
    return shape.is_list == (view.kind == GSG_LIST) &&
           shape.kind == (kind == GSG_TEXT ? GSG_STRING : kind) && !has_other_order<T>(port);
  }
}

/// The outcome of one of the functions that give a gsg_value.
template <typename T, typename FindPort>
Result<T> read_as(gsg_status status, const gsg_value& view, FindPort port) {
  if (status != GSG_OK) {
    return Status(status);
  }
  if (!has_kind_of<T>(view, port)) {
    return Status(GSG_ERROR_TYPE);
  }
  constexpr Shape shape = Traits<T>::shape;
  if (view.data == nullptr && !shape.is_optional) {
    return Status(GSG_ERROR_EMPTY);
  }
  if constexpr (shape.size != 0) {
    if (shape.is_list ? view.size % shape.size != 0 : view.size != 0 && view.size != shape.size) {
      return Status(GSG_ERROR_TYPE);
    }
  }
  return read_fitting<T>(view, port);
}

}  // namespace gsg::detail
