#include "vm/run/lists.hpp"

#include <algorithm>

#include "schema/opcodes/short_text.hpp"
#include "vm/run/shortfall.hpp"
#include "vm/value/search.hpp"
#include "vm/value/string_list.hpp"

namespace gsg::vm {
namespace {

std::uint32_t length_of(const Located& list) {
  return std::min(load<std::uint32_t>(list.address), list.type.capacity);
}

bool has_index(const Located& list, std::int32_t index) {
  return static_cast<std::uint32_t>(index) < length_of(list);
}

std::uint8_t* item_address(const Located& list, std::size_t index) {
  return list.writable() + schema::items_start + index * list.type.item->size;
}

GSG_RARE Fault note_long_item(const gsg_instance& instance, const Located& list,
                              const ValueView& item) {
  return note_shortfall(instance,
                        {.excess = shortfall_of(*list.type.item, item).excess, .is_of_item = true});
}

/// Replaces `removed` strings, none or one, with `added` if that is not null.
Fault splice_strings(const gsg_instance& instance, const Located& list, std::uint32_t index,
                     std::uint32_t removed, const ValueView* added) {
  const Bytes packed = list.bytes();
  const std::uint32_t count = length_of(list);
  const Bytes text = added != nullptr ? added->bytes : Bytes();
  const std::size_t start = offset_of_string(packed, count, index);
  const std::size_t end = removed == 0 ? start : end_of_string(packed, start);
  const std::size_t new_end = start + (added != nullptr ? text.size() + 1 : 0);
  const std::size_t size = new_end + packed.size() - end;
  if (string_at(text, 0).size() != text.size() || size > packed_room(list.type) ||
      text.size() > list.type.item->capacity) {
    return note_long_item(instance, list, {list.type.item, text});
  }
  std::uint8_t* first = item_address(list, 0);
  std::memmove(first + new_end, first + end, packed.size() - end);
  if (added != nullptr) {
    std::memmove(first + start, text.data(), text.size());
    first[new_end - 1] = 0;
  }
  store(list.writable(), count - removed + (added != nullptr ? 1 : 0));
  store(list.writable() + schema::packed_size_start, static_cast<std::uint32_t>(size));
  return Fault::None;
}

bool can_hold(const Located& list, const ValueView& item) {
  return item.type == list.type.item || write_value(*list.type.item, nullptr, item);
}

void write_item(const Located& list, std::size_t index, const ValueView& item) {
  if (item.type == list.type.item) {
    set_contents(*item.type, item_address(list, index), item.bytes.data(), item.bytes.size());
  } else {
    write_value(*list.type.item, item_address(list, index), item);
  }
}

/// Copies a list's bytes as they are, if they are sure to suit the other list.
bool copy_items(const Located& to, const Located& from, Bytes bytes) {
  const gsg_type& item = *to.type.item;
  const bool are_strings = is_text(item.kind);
  const std::uint32_t count = length_of(from);
  if (count > to.type.capacity || bytes.size() > packed_room(to.type) ||
      !(&item == from.type.item || (are_strings && item.capacity >= from.type.item->capacity))) {
    return false;
  }
  std::memmove(item_address(to, 0), bytes.data(), bytes.size());
  store(to.writable(), count);
  if (are_strings) {
    store(to.writable() + schema::packed_size_start, static_cast<std::uint32_t>(bytes.size()));
  }
  return true;
}

/// `replace_value`, for a string that was found in a list.
GSG_INLINE Fault replace_with_item(const gsg_instance& instance, const Located& to,
                                   const gsg_type& item, Bytes text) {
  if (text.size() > to.type.capacity) [[unlikely]] {
    return replace_value(instance, to, {&item, text});
  }
  store(to.writable(), static_cast<std::uint32_t>(text.size()));
  std::memmove(to.writable() + schema::text_start, text.data(), text.size());
  return Fault::None;
}

Fault insert_at(const gsg_instance& instance, const Located& list, std::uint32_t index,
                const ValueView& item) {
  const std::uint32_t count = length_of(list);
  if (index > count) {
    return Fault::Index;
  }
  if (count == list.type.capacity) {
    return note_shortfall(instance, {.excess = 1});
  }
  if (is_string_list(list.type)) {
    return splice_strings(instance, list, index, 0, &item);
  }
  if (!can_hold(list, item)) {
    return note_long_item(instance, list, item);
  }
  if (index != count) {
    std::memmove(item_address(list, index + 1), item_address(list, index),
                 std::size_t{count - index} * list.type.item->size);
  }
  write_item(list, index, item);
  store(list.writable(), count + 1);
  return Fault::None;
}

}  // namespace

GSG_NOINLINE Fault replace_value(const gsg_instance& instance, const Located& to,
                                 const ValueView& value) {
  if (is_text(to.type.kind) ? value.bytes.size() <= to.type.capacity
                            : &to.type == value.type && !has_items(to.type.kind)) {
    set_contents(to.type, to.writable(), value.bytes.data(), value.bytes.size());
    return Fault::None;
  }
  // Only a nested value can turn out too long after a part of it has been written.
  const bool fits = !is_nested(to.type) || write_value(to.type, nullptr, value);
  if (!fits || !write_value(to.type, to.writable(), value)) {
    return note_shortfall(instance, shortfall_of(to.type, value));
  }
  return Fault::None;
}

Fault append_item(const gsg_instance& instance, const Located& list, const ValueView& item) {
  return insert_at(instance, list, length_of(list), item);
}

Fault copy_value(const gsg_instance& instance, std::uint32_t to, std::uint32_t from) {
  const Located target(instance, to);
  const Located source(instance, from);
  if (is_text(target.type.kind) && schema::put_text(target.writable(), target.type.capacity, 0,
                                                    source.address, source.type.capacity)) {
    return Fault::None;
  }
  const ValueView value = source.view();
  if (has_items(target.type.kind) && copy_items(target, source, value.bytes)) {
    return Fault::None;
  }
  return replace_value(instance, target, value);
}

bool compare_values(const gsg_instance& instance, std::uint32_t a, std::uint32_t b, Match match) {
  return values_match(Located(instance, a).view(), Located(instance, b).view(), match);
}

Fault read_part(const gsg_instance& instance, std::uint32_t to, std::uint32_t whole,
                std::int32_t offset, std::int32_t more) {
  const Located target(instance, to);
  const std::uint8_t* part = Located(instance, whole).part(offset, more, target.type.size);
  return part == nullptr ? Fault::Index
                         : replace_value(instance, target, view_at(target.type, part));
}

Fault write_part(const gsg_instance& instance, std::uint32_t whole, std::uint32_t from,
                 std::int32_t offset, std::int32_t more) {
  const Located source(instance, from);
  std::uint8_t* part = Located(instance, whole).part(offset, more, source.type.size);
  return part != nullptr && write_value(source.type, part, source.view()) ? Fault::None
                                                                          : Fault::Index;
}

std::int32_t find_in(const gsg_instance& instance, std::uint32_t whole, std::uint32_t part) {
  const Located searched(instance, whole);
  const Located wanted(instance, part);
  if (has_items(searched.type.kind)) {
    return find_item(searched.view(), wanted.view());
  }
  const Bytes text = searched.text();
  const std::size_t at = find_bytes(text, wanted.text());
  return at > text.size() ? -1 : count_code_points(text.first(at));
}

Fault get_item(const gsg_instance& instance, std::uint32_t to, std::uint32_t list,
               std::int32_t index) {
  const Located items(instance, list);
  const Located target(instance, to);
  if (!has_index(items, index)) {
    return Fault::Index;
  }
  const gsg_type& item = *items.type.item;
  if (is_text(item.kind)) {
    const Bytes packed = items.bytes();
    const Bytes text = string_at(packed, offset_of_string(packed, length_of(items), index));
    return replace_with_item(instance, target, item, text);
  }
  return replace_value(instance, target, view_at(item, item_address(items, index)));
}

Fault next_string(const gsg_instance& instance, std::uint32_t to, std::uint32_t list,
                  std::uint32_t position, std::uint8_t* next_position) {
  const ValueView items = Located(instance, list).view();
  if (position >= items.bytes.size()) {
    return Fault::Index;
  }
  const Bytes text = string_at(items.bytes, position);
  store(next_position, static_cast<std::uint32_t>(position + text.size() + 1));
  return replace_with_item(instance, {instance, to}, *items.type->item, text);
}

Fault set_item(const gsg_instance& instance, std::uint32_t list, std::uint32_t from,
               std::int32_t index) {
  const Located items(instance, list);
  if (!has_index(items, index)) {
    return Fault::Index;
  }
  const ValueView item = Located(instance, from).view();
  if (is_string_list(items.type)) {
    return splice_strings(instance, items, index, 1, &item);
  }
  if (!can_hold(items, item)) {
    return note_long_item(instance, items, item);
  }
  write_item(items, index, item);
  return Fault::None;
}

Fault insert_item(const gsg_instance& instance, std::uint32_t list, std::uint32_t from,
                  std::int32_t index) {
  return insert_at(instance, {instance, list}, index, Located(instance, from).view());
}

Fault remove_item(const gsg_instance& instance, std::uint32_t list, std::int32_t index) {
  const Located items(instance, list);
  if (!has_index(items, index)) {
    return Fault::Index;
  }
  if (is_string_list(items.type)) {
    return splice_strings(instance, items, index, 1, nullptr);
  }
  const std::uint32_t count = length_of(items) - 1;
  std::memmove(item_address(items, index), item_address(items, index + 1),
               std::size_t{count - index} * items.type.item->size);
  store(items.writable(), count);
  return Fault::None;
}

Fault slice_list(const gsg_instance& instance, std::uint32_t to, std::uint32_t list,
                 std::int32_t start, std::int32_t count) {
  const Located items(instance, list);
  const Bytes bytes = items.bytes();
  const std::uint32_t length = length_of(items);
  const auto first = std::min<std::uint32_t>(std::max(start, 0), length);
  const auto taken = std::min<std::uint32_t>(std::max(count, 0), length - first);
  const auto offset_of = [&](std::uint32_t index) {
    return is_string_list(items.type) ? offset_of_string(bytes, length, index)
                                      : std::size_t{index} * items.type.item->size;
  };
  const Bytes head = bytes.first(offset_of(first + taken));
  return replace_value(instance, {instance, to},
                       {&items.type, head.subspan(std::min(offset_of(first), head.size()))});
}

}  // namespace gsg::vm
