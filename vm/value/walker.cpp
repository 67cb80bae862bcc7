#include "vm/value/walker.hpp"

#include <algorithm>

#include "schema/opcodes/arithmetic.hpp"
#include "vm/value/search.hpp"
#include "vm/value/string_list.hpp"

namespace gsg::vm {
namespace {

constexpr gsg_type float_component{.kind = GSG_FLOAT, .size = sizeof(float)};
constexpr gsg_type double_component{.kind = GSG_DOUBLE, .size = sizeof(double)};

GSG_INLINE double real_at(const std::uint8_t* address, std::uint32_t size) {
  return size == sizeof(float) ? load<float>(address) : load<double>(address);
}

bool flat_values_match(const gsg_type& type, const std::uint8_t* left, const std::uint8_t* right,
                       std::size_t size, Match match) {
  const std::uint32_t step = real_bytes(type);
  if (step == 0) {
    return std::memcmp(left, right, size) == 0;
  }
  for (std::size_t at = 0; at < size; at += step) {
    const double x = real_at(left + at, step);
    const double y = real_at(right + at, step);
    if (!(match == Match::Equal ? x == y : schema::same(x, y))) {
      return false;
    }
  }
  return true;
}

ValueView item_at(const ValueView& items, std::size_t index) {
  return view_at(*items.type->item, &items.bytes[index * items.type->item->size]);
}

/// Keys are distinct, so it is enough that each entry of one map is in the other.
bool maps_match(const ValueView& left, const ValueView& right) {
  const std::uint32_t count = count_parts(left);
  if (count != count_parts(right)) {
    return false;
  }
  for (std::uint32_t index = 0; index < count; ++index) {
    const ValueView entry = item_at(left, index);
    if (values_match(entry, item_at(right, index), Match::Equal)) {
      continue;
    }
    const std::int32_t found = find_item(right, key_of(entry));
    if (found < 0 || !values_match(entry, item_at(right, found), Match::Equal)) {
      return false;
    }
  }
  return true;
}

template <typename T>
int order_of_numbers(T left, T right) {
  return (right < left ? 1 : 0) - (left < right ? 1 : 0);
}

/// Whether copying the bytes gives a value of the other type, as long as they fit.
bool have_same_layout(const gsg_type& to, const gsg_type& from) {
  return !is_nested(to) || &to == &from || (has_items(to.kind) && to.item == from.item);
}

/// Whether the length that a string or list has in memory is the one that `contents` believes.
bool has_true_length(const gsg_type& type, const std::uint8_t* address) {
  const auto length = load<std::uint32_t>(address);
  if (!is_string_list(type)) {
    return length <= type.capacity;
  }
  const Bytes packed = contents(type, address);
  return strings_fit(type, packed) && count_parts({&type, packed}) == length;
}

bool is_valid(const ValueView& value) {
  const gsg_type& type = *value.type;
  if (type.kind == GSG_BOOL || has_names(type.kind)) {
    return load<std::uint32_t>(value.bytes.data()) <
           (type.kind == GSG_BOOL ? 2 : type.values.count);
  }
  const gsg_kind element = element_of(type).kind;
  if (!is_nested(type) && element != GSG_BOOL && !has_names(element)) {
    return true;
  }
  Parts parts(value);
  std::int32_t index = 0;
  for (ValueView part; parts.next(part); ++index) {
    const std::size_t header = is_text(part.type->kind) ? schema::text_start : schema::items_start;
    if ((is_sequence(part.type->kind) &&
         !has_true_length(*part.type, part.bytes.data() - header)) ||
        !is_valid(part) || (type.kind == GSG_MAP && find_item(value, key_of(part)) != index)) {
      return false;
    }
  }
  return true;
}

}  // namespace

bool Parts::next(ValueView& part) {
  const gsg_type& type = *whole_.type;
  if (type.kind == GSG_STRUCT) {
    if (position_ >= type.field_count) {
      return false;
    }
    const gsg_field& field = type.fields[position_++];
    part = view_at(*field.type, whole_.bytes.data() + field.offset);
    return true;
  }
  if (position_ >= whole_.bytes.size()) {
    return false;
  }
  if (is_string_list(type)) {
    part = {type.item, string_at(whole_.bytes, position_)};
    position_ += static_cast<std::uint32_t>(part.bytes.size()) + 1;
    return true;
  }
  const gsg_type& component = type.wide ? double_component : float_component;
  const gsg_type& item = has_items(type.kind) ? *type.item : component;
  if (item.size > whole_.bytes.size() - position_) {
    return false;
  }
  part = view_at(item, whole_.bytes.data() + position_);
  position_ += item.size;
  return true;
}

std::uint32_t count_parts(const ValueView& whole) {
  if (is_string_list(*whole.type)) {
    return count_strings(whole.bytes);
  }
  if (has_items(whole.type->kind)) {
    return static_cast<std::uint32_t>(whole.bytes.size() / whole.type->item->size);
  }
  Parts parts(whole);
  std::uint32_t count = 0;
  for (ValueView part; parts.next(part);) {
    ++count;
  }
  return count;
}

ValueView key_of(const ValueView& entry) {
  const gsg_field& key = entry.type->fields[0];
  return view_at(*key.type, entry.bytes.data() + key.offset);
}

ValueView value_of(const ValueView& entry) {
  const gsg_field& value = entry.type->fields[1];
  return view_at(*value.type, entry.bytes.data() + value.offset);
}

bool values_match(const ValueView& left, const ValueView& right, Match match) {
  if (!is_nested(*left.type)) {
    return left.bytes.size() == right.bytes.size() &&
           flat_values_match(*left.type, left.bytes.data(), right.bytes.data(), left.bytes.size(),
                             match);
  }
  // `Same` asks whether anything could tell the two apart, which the order of a map can.
  if (left.type->kind == GSG_MAP && match == Match::Equal) {
    return maps_match(left, right);
  }
  Parts left_parts(left);
  Parts right_parts(right);
  ValueView y;
  for (ValueView x; left_parts.next(x);) {
    if (!right_parts.next(y) || !values_match(x, y, match)) {
      return false;
    }
  }
  return !right_parts.next(y);
}

int order_of(const ValueView& left, const ValueView& right) {
  const gsg_kind kind = left.type->kind;
  const std::uint8_t* x = left.bytes.data();
  const std::uint8_t* y = right.bytes.data();
  if (kind <= GSG_INT || has_names(kind)) {
    return order_of_numbers(load<std::int32_t>(x), load<std::int32_t>(y));
  }
  if (kind == GSG_FLOAT || kind == GSG_DOUBLE) {
    const double a = real_at(x, left.type->size);
    const double b = real_at(y, left.type->size);
    return a == a && b == b ? order_of_numbers(a, b) : order_of_numbers(a != a, b != b);
  }
  if (kind == GSG_HANDLE) {
    return order_of_numbers(load<std::uint64_t>(x), load<std::uint64_t>(y));
  }
  int order = 0;
  if (is_text(kind)) {
    order = std::memcmp(x, y, std::min(left.bytes.size(), right.bytes.size()));
  } else {
    Parts left_parts(left);
    Parts right_parts(right);
    for (ValueView a, b; order == 0 && left_parts.next(a) && right_parts.next(b);) {
      order = order_of(a, b);
    }
  }
  return order != 0 ? order : order_of_numbers(left.bytes.size(), right.bytes.size());
}

bool write_value(const gsg_type& type, std::uint8_t* address, const ValueView& value) {
  if (have_same_layout(type, *value.type)) {
    const bool fits = contents_fit(type, value.bytes);
    if (fits && address != nullptr) {
      set_contents(type, address, value.bytes.data(), value.bytes.size());
    }
    return fits;
  }
  const bool is_struct = type.kind == GSG_STRUCT;
  Parts parts(value);
  std::uint32_t count = 0;
  for (ValueView part; parts.next(part); ++count) {
    if (count == (is_struct ? type.field_count : type.capacity)) {
      return false;
    }
    const gsg_type& held = is_struct ? *type.fields[count].type : *type.item;
    const std::size_t offset = is_struct ? type.fields[count].offset
                                         : schema::items_start + std::size_t{count} * held.size;
    if (!write_value(held, address != nullptr ? address + offset : nullptr, part)) {
      return false;
    }
  }
  if (!is_struct && address != nullptr) {
    store(address, count);
  }
  return true;
}

void add_canonical_bytes(const ValueView& value, ByteSink sink) {
  if (is_nested(*value.type)) {
    Parts parts(value);
    for (ValueView part; parts.next(part);) {
      const auto size = static_cast<std::uint32_t>(part.bytes.size());
      sink.add(sink.user, &size, is_sequence(part.type->kind) ? sizeof size : 0);
      add_canonical_bytes(part, sink);
    }
    return;
  }
  const std::uint32_t step = real_bytes(*value.type);
  const std::uint64_t quiet_nan = step == sizeof(float) ? 0x7FC00000 : 0x7FF8000000000000;
  Bytes rest = value.bytes;
  for (std::size_t at = 0; step != 0 && at < rest.size();) {
    if (const double number = real_at(&rest[at], step); number == number) {
      at += step;
      continue;
    }
    sink.add(sink.user, rest.data(), at);
    sink.add(sink.user, &quiet_nan, step);
    rest = rest.subspan(at + step);
    at = 0;
  }
  sink.add(sink.user, rest.data(), rest.size());
}

gsg_status check_any_value(const gsg_type& type, const gsg_value& value) {
  if (!kinds_match(type.kind, value.kind)) {
    return GSG_ERROR_TYPE;
  }
  if (is_text(type.kind)) {
    return value.size <= type.capacity ? GSG_OK : GSG_ERROR_CAPACITY;
  }
  const Bytes bytes(static_cast<const std::uint8_t*>(value.data), value.size);
  bool has_right_shape = value.size == type.size;
  if (is_string_list(type)) {
    has_right_shape = is_text(value.item_kind) && (bytes.empty() || bytes.back() == 0);
  } else if (has_items(type.kind)) {
    has_right_shape = value.item_kind == type.item->kind && value.size % type.item->size == 0;
  }
  if (!has_right_shape) {
    return GSG_ERROR_TYPE;
  }
  if (has_items(type.kind) && !contents_fit(type, bytes)) {
    return GSG_ERROR_CAPACITY;
  }
  return is_valid({&type, bytes}) ? GSG_OK : GSG_ERROR_RANGE;
}

}  // namespace gsg::vm
