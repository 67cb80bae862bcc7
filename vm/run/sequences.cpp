#include "vm/run/sequences.hpp"

#include <algorithm>
#include <array>

#include "schema/opcodes/arithmetic.hpp"
#include "vm/run/shortfall.hpp"
#include "vm/value/string_list.hpp"

namespace gsg::vm {
namespace {

using Bytes = std::span<const std::uint8_t>;

bool starts_code_point(std::uint8_t byte) {
  return (byte & 0xC0) != 0x80;
}

std::int32_t count_code_points(Bytes text) {
  std::int32_t count = 0;
  for (const std::uint8_t byte : text) {
    count += starts_code_point(byte) ? 1 : 0;
  }
  return count;
}

/// The bytes that the first `count` code points take.
std::size_t prefix_size(Bytes text, std::int32_t count) {
  std::size_t size = 0;
  for (; count > 0 && size < text.size(); --count) {
    do {
      ++size;
    } while (size < text.size() && !starts_code_point(text[size]));
  }
  return size;
}

bool bytes_match(const gsg_type& type, const std::uint8_t* a, const std::uint8_t* b,
                 std::size_t size, Match match) {
  const std::uint32_t step = real_bytes(type);
  if (step == 0) {
    return std::memcmp(a, b, size) == 0;
  }
  for (std::size_t at = 0; at < size; at += step) {
    const double x = step == 4 ? load<float>(a + at) : load<double>(a + at);
    const double y = step == 4 ? load<float>(b + at) : load<double>(b + at);
    if (!(match == Match::Equal ? x == y : schema::same(x, y))) {
      return false;
    }
  }
  return true;
}

Fault replace_contents(const gsg_instance& instance, std::uint32_t place, Bytes bytes) {
  const Located to(instance, place);
  const std::size_t unit = to.type.kind == GSG_LIST ? to.type.item->size : 1;
  if (is_string_list(to.type)
          ? !strings_fit(to.type, bytes)
          : is_sequence(to.type.kind) && bytes.size() > unit * to.type.capacity) {
    return note_shortfall(instance, shortfall_of(to.type, bytes));
  }
  set_contents(to.type, to.writable(), bytes.data(), bytes.size());
  return Fault::None;
}

struct LocatedList {
  Located place;
  std::size_t item_size;
  std::uint32_t count;

  LocatedList(const gsg_instance& instance, std::uint32_t list)
      : place(instance, list),
        item_size(place.type.item->size),
        count(std::min(load<std::uint32_t>(place.address), place.type.capacity)) {}

  bool has(std::int32_t index) const { return static_cast<std::uint32_t>(index) < count; }
  std::uint8_t* item(std::size_t index) const {
    return place.writable() + schema::items_start + index * item_size;
  }
};

/// Where a string of a list starts; the end of the list if there are too few.
std::size_t offset_of_string(Bytes packed, std::int32_t index) {
  std::size_t offset = 0;
  for (; index > 0 && offset < packed.size(); --index) {
    offset += string_at(packed, offset).size() + 1;
  }
  return std::min(offset, packed.size());
}

std::int32_t find_string(Bytes packed, Bytes wanted) {
  std::int32_t index = 0;
  for (std::size_t at = 0; at < packed.size(); at += string_at(packed, at).size() + 1, ++index) {
    const auto item = string_at(packed, at);
    if (std::equal(item.begin(), item.end(), wanted.begin(), wanted.end())) {
      return index;
    }
  }
  return -1;
}

/// Replaces `removed` strings, none or one, with `added` if that is not null.
Fault splice_strings(const gsg_instance& instance, const LocatedList& items, std::int32_t index,
                     std::int32_t removed, const Located* added) {
  const Bytes packed = items.place.bytes();
  const Bytes text = added != nullptr ? added->bytes() : Bytes();
  const std::size_t start = offset_of_string(packed, index);
  const std::size_t end = offset_of_string(packed, index + removed);
  const std::size_t new_end = start + (added != nullptr ? text.size() + 1 : 0);
  const std::size_t size = new_end + packed.size() - end;
  const std::size_t item_capacity = items.place.type.item->capacity;
  if (string_at(text, 0).size() != text.size() ||
      size > items.item_size * items.place.type.capacity || text.size() > item_capacity) {
    const std::size_t excess = text.size() - std::min(text.size(), item_capacity);
    return note_shortfall(instance, {.excess = excess, .is_of_item = true});
  }
  std::uint8_t* first = items.item(0);
  std::memmove(first + new_end, first + end, packed.size() - end);
  if (added != nullptr) {
    std::memmove(first + start, text.data(), text.size());
    first[new_end - 1] = 0;
  }
  set_contents(items.place.type, items.place.writable(), first, size);
  return Fault::None;
}

}  // namespace

Fault copy_value(const gsg_instance& instance, std::uint32_t to, std::uint32_t from) {
  return replace_contents(instance, to, Located(instance, from).bytes());
}

bool compare_values(const gsg_instance& instance, std::uint32_t a, std::uint32_t b, Match match) {
  const Located first(instance, a);
  const Bytes x = first.bytes();
  const Bytes y = Located(instance, b).bytes();
  return x.size() == y.size() && bytes_match(first.type, x.data(), y.data(), x.size(), match);
}

std::int32_t find_in(const gsg_instance& instance, std::uint32_t whole, std::uint32_t part) {
  const Located searched(instance, whole);
  const Bytes haystack = searched.bytes();
  const Bytes needle = Located(instance, part).bytes();
  if (is_string_list(searched.type)) {
    return find_string(haystack, needle);
  }
  const bool is_list = searched.type.kind == GSG_LIST;
  const std::size_t step = is_list ? needle.size() : 1;
  for (std::size_t at = 0; at + needle.size() <= haystack.size(); at += step) {
    if (bytes_match(searched.type, haystack.data() + at, needle.data(), needle.size(),
                    Match::Equal)) {
      return is_list ? static_cast<std::int32_t>(at / step) : count_code_points(haystack.first(at));
    }
  }
  return -1;
}

Fault get_item(const gsg_instance& instance, std::uint32_t to, std::uint32_t list,
               std::int32_t index) {
  const LocatedList items(instance, list);
  if (!items.has(index)) {
    return Fault::Index;
  }
  if (is_string_list(items.place.type)) {
    const Bytes packed = items.place.bytes();
    return replace_contents(instance, to, string_at(packed, offset_of_string(packed, index)));
  }
  std::memmove(Located(instance, to).writable(), items.item(index), items.item_size);
  return Fault::None;
}

Fault set_item(const gsg_instance& instance, std::uint32_t list, std::uint32_t from,
               std::int32_t index) {
  const LocatedList items(instance, list);
  if (!items.has(index)) {
    return Fault::Index;
  }
  if (is_string_list(items.place.type)) {
    const Located text(instance, from);
    return splice_strings(instance, items, index, 1, &text);
  }
  std::memmove(items.item(index), Located(instance, from).address, items.item_size);
  return Fault::None;
}

Fault insert_item(const gsg_instance& instance, std::uint32_t list, std::uint32_t from,
                  std::int32_t index) {
  const LocatedList items(instance, list);
  const auto at = static_cast<std::uint32_t>(index);
  if (at > items.count) {
    return Fault::Index;
  }
  if (items.count == items.place.type.capacity) {
    return note_shortfall(instance, {.excess = 1});
  }
  if (is_string_list(items.place.type)) {
    const Located text(instance, from);
    return splice_strings(instance, items, index, 0, &text);
  }
  // The new item may be one of those that are about to move.
  std::array<std::uint8_t, max_element_bytes> item;
  std::memcpy(item.data(), Located(instance, from).address, items.item_size);
  std::memmove(items.item(at + 1), items.item(at), (items.count - at) * items.item_size);
  std::memcpy(items.item(at), item.data(), items.item_size);
  store(items.place.writable(), items.count + 1);
  return Fault::None;
}

Fault remove_item(const gsg_instance& instance, std::uint32_t list, std::int32_t index) {
  const LocatedList items(instance, list);
  if (!items.has(index)) {
    return Fault::Index;
  }
  if (is_string_list(items.place.type)) {
    return splice_strings(instance, items, index, 1, nullptr);
  }
  const auto at = static_cast<std::uint32_t>(index);
  std::memmove(items.item(at), items.item(at + 1), (items.count - at - 1) * items.item_size);
  store(items.place.writable(), items.count - 1);
  return Fault::None;
}

std::int32_t text_length(const gsg_instance& instance, std::uint32_t text) {
  return count_code_points(Located(instance, text).bytes());
}

Fault substring(const gsg_instance& instance, std::uint32_t to, std::uint32_t from,
                std::int32_t start, std::int32_t count) {
  const Bytes whole = Located(instance, from).bytes();
  const Bytes rest = whole.subspan(prefix_size(whole, start));
  return replace_contents(instance, to, rest.first(prefix_size(rest, count)));
}

}  // namespace gsg::vm
