#include "vm/run/lists.hpp"

#include <algorithm>

#include "vm/run/shortfall.hpp"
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

Fault note_long_item(const gsg_instance& instance, const Located& list, ValueView item) {
  return note_shortfall(instance,
                        {.excess = shortfall_of(*list.type.item, item).excess, .is_of_item = true});
}

/// Replaces `removed` strings, none or one, with `added` if that is not null.
Fault splice_strings(const gsg_instance& instance, const Located& list, std::uint32_t index,
                     std::uint32_t removed, const ValueView* added) {
  const Bytes packed = list.bytes();
  const std::uint32_t count = length_of(list);
  const Bytes text = added != nullptr ? added->bytes : Bytes();
  const std::size_t start = index == count ? packed.size() : offset_of_string(packed, index);
  const std::size_t end = start + offset_of_string(packed.subspan(start), removed);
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

bool can_hold(const Located& list, ValueView item) {
  return item.type == list.type.item || write_value(*list.type.item, nullptr, item);
}

Fault insert_at(const gsg_instance& instance, const Located& list, std::uint32_t index,
                ValueView item) {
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
  std::memmove(item_address(list, index + 1), item_address(list, index),
               std::size_t{count - index} * list.type.item->size);
  write_value(*list.type.item, item_address(list, index), item);
  store(list.writable(), count + 1);
  return Fault::None;
}

}  // namespace

Fault replace_value(const gsg_instance& instance, const Located& to, ValueView value) {
  // Only a nested value can turn out too long after a part of it has been written.
  const bool fits = !is_nested(to.type) || write_value(to.type, nullptr, value);
  if (!fits || !write_value(to.type, to.writable(), value)) {
    return note_shortfall(instance, shortfall_of(to.type, value));
  }
  return Fault::None;
}

Fault append_item(const gsg_instance& instance, const Located& list, ValueView item) {
  return insert_at(instance, list, length_of(list), item);
}

Fault copy_value(const gsg_instance& instance, std::uint32_t to, std::uint32_t from) {
  return replace_value(instance, {instance, to}, Located(instance, from).view());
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
    return replace_value(instance, target,
                         {&item, string_at(packed, offset_of_string(packed, index))});
  }
  if (&item != &target.type || has_items(item.kind)) {
    return replace_value(instance, target, view_at(item, item_address(items, index)));
  }
  std::memmove(target.writable(), item_address(items, index), item.size);
  return Fault::None;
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
  write_value(*items.type.item, item_address(items, index), item);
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
  const auto size_of_first = [&](Bytes bytes, std::int32_t wanted) {
    const auto taken = std::min<std::uint32_t>(std::max(wanted, 0), items.type.capacity);
    return is_string_list(items.type)
               ? offset_of_string(bytes, taken)
               : std::min(std::size_t{taken} * items.type.item->size, bytes.size());
  };
  const Bytes rest = items.bytes().subspan(size_of_first(items.bytes(), start));
  return replace_value(instance, {instance, to},
                       {&items.type, rest.first(size_of_first(rest, count))});
}

}  // namespace gsg::vm
