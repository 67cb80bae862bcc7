#include "vm/save/conversion.hpp"

#include <algorithm>
#include <array>

#include "schema/opcodes/arithmetic.hpp"
#include "vm/value/string_list.hpp"
#include "vm/value/value.hpp"

namespace gsg::vm::save {
namespace {

bool is_number(gsg_kind kind) {
  return kind <= GSG_DOUBLE;
}

bool are_related(gsg_kind from, gsg_kind to) {
  return from == to || (has_names(from) && has_names(to)) ||
         (is_number(from) && is_number(to) && to != GSG_BOOL);
}

/// The kind of each number in a scalar, vector or matrix.
gsg_kind number_kind(gsg_kind kind, bool wide) {
  if (!has_components(kind)) {
    return kind;
  }
  return wide ? GSG_DOUBLE : GSG_FLOAT;
}

double read_number(ByteReader& value, gsg_kind kind) {
  if (kind == GSG_DOUBLE) {
    return value.read<double>();
  }
  return kind == GSG_FLOAT ? double{value.read<float>()} : value.read<std::int32_t>();
}

bool write_exactly(double number, gsg_kind kind, std::uint8_t* address) {
  if (kind == GSG_DOUBLE) {
    store(address, number);
    return true;
  }
  if (kind == GSG_FLOAT) {
    store(address, static_cast<float>(number));
    return schema::same<double>(load<float>(address), number);
  }
  const std::int32_t whole = schema::saturate(number);
  store(address, whole);
  return whole == number && (kind != GSG_BOOL || whole == 0 || whole == 1);
}

bool convert_element(ByteReader& value, const ValueHeader& saved, const gsg_type& type,
                     std::uint8_t* address) {
  if (has_names(type.kind)) {
    // The key of a table with no rows has no name.
    const char* name = value.text();
    const std::uint32_t index = *name == 0 ? 0 : gsg_find_name(type.values, name);
    store(address, index);
    return index != none;
  }
  if (type.kind == GSG_HANDLE) {
    store(address, value.read<std::uint64_t>());
    return true;
  }
  const gsg_kind from = number_kind(static_cast<gsg_kind>(saved.element_kind), saved.wide != 0);
  const gsg_kind to = number_kind(type.kind, type.wide);
  bool exact = true;
  for (std::size_t at = 0; at < type.size; at += to == GSG_DOUBLE ? 8 : 4) {
    exact &= write_exactly(read_number(value, from), to, address + at);
  }
  return exact;
}

bool convert_bytes(std::span<const std::uint8_t> bytes, const gsg_type& type,
                   std::uint8_t* address) {
  bool fits = is_text(type.kind) ? bytes.size() <= type.capacity : bytes.size() == type.size;
  if (is_string_list(type)) {
    fits = strings_fit(type, bytes);
  }
  if (fits && address != nullptr) {
    set_contents(type, address, bytes.data(), bytes.size());
  }
  return fits;
}

}  // namespace

bool convert_value(ByteReader value, const gsg_type& type, std::uint8_t* address) {
  const auto saved = value.read<ValueHeader>();
  if (saved.kind > GSG_BYTES || saved.element_kind > GSG_BYTES) {
    return false;
  }
  if (is_string_list(type)) {
    return saved.kind == GSG_LIST && is_text(static_cast<gsg_kind>(saved.element_kind)) &&
           convert_bytes(value.rest(), type, address);
  }
  if (is_text(type.kind) || type.kind == GSG_BYTES) {
    return kinds_match(static_cast<gsg_kind>(saved.kind), type.kind) &&
           convert_bytes(value.rest(), type, address);
  }
  const bool is_list = type.kind == GSG_LIST;
  const gsg_type& element = element_of(type);
  if (is_list != (saved.kind == GSG_LIST) ||
      !are_related(static_cast<gsg_kind>(saved.element_kind), element.kind)) {
    return false;
  }
  std::uint32_t count = 0;
  for (; !value.at_end(); ++count) {
    std::array<std::uint8_t, max_element_bytes> converted;
    if (count == (is_list ? type.capacity : 1) ||
        !convert_element(value, saved, element, converted.data())) {
      return false;
    }
    if (address != nullptr) {
      const std::size_t offset = is_list ? schema::items_start + count * element.size : 0;
      std::memcpy(address + offset, converted.data(), element.size);
    }
  }
  if (is_list && address != nullptr) {
    store(address, count);
  }
  return is_list || count == 1;
}

bool always_converts(const gsg_type& from, const gsg_type& to) {
  if (is_sequence(from.kind) || is_sequence(to.kind)) {
    return kinds_match(from.kind, to.kind) && from.capacity <= to.capacity &&
           (from.kind != GSG_LIST || always_converts(*from.item, *to.item));
  }
  if (!are_related(from.kind, to.kind)) {
    return false;
  }
  if (has_names(from.kind)) {
    return std::all_of(from.values.at, from.values.at + from.values.count,
                       [&](const char* name) { return gsg_find_name(to.values, name) != none; });
  }
  if (from.kind == GSG_BYTES) {
    return from.size == to.size;
  }
  const gsg_kind old_number = number_kind(from.kind, from.wide);
  const gsg_kind new_number = number_kind(to.kind, to.wide);
  return old_number == new_number || old_number == GSG_BOOL || new_number == GSG_DOUBLE;
}

}  // namespace gsg::vm::save
