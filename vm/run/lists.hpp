#pragma once

// The opcodes on whole values, their parts, and lists. Their unsigned parameters are indices into
// the program's places. A map is a list of entries, so they work on maps too.

#include <cstdint>

#include "vm/run/located.hpp"

namespace gsg::vm {

/// Replaces a place's value, or leaves it as it is and notes by how much the new one is too long.
Fault replace_value(const gsg_instance& instance, const Located& to, const ValueView& value);
/// Adds an item at the end of a list.
Fault append_item(const gsg_instance& instance, const Located& list, const ValueView& item);

Fault copy_value(const gsg_instance& instance, std::uint32_t to, std::uint32_t from);
bool compare_values(const gsg_instance& instance, std::uint32_t a, std::uint32_t b, Match match);
Fault read_part(const gsg_instance& instance, std::uint32_t to, std::uint32_t whole,
                std::int32_t offset, std::int32_t more);
Fault write_part(const gsg_instance& instance, std::uint32_t whole, std::uint32_t from,
                 std::int32_t offset, std::int32_t more);

/// Searches a string, a list or a map's keys.
std::int32_t find_in(const gsg_instance& instance, std::uint32_t whole, std::uint32_t part);
Fault get_item(const gsg_instance& instance, std::uint32_t to, std::uint32_t list,
               std::int32_t index);
Fault next_string(const gsg_instance& instance, std::uint32_t to, std::uint32_t list,
                  std::uint32_t position, std::uint8_t* next_position);
Fault set_item(const gsg_instance& instance, std::uint32_t list, std::uint32_t from,
               std::int32_t index);
Fault insert_item(const gsg_instance& instance, std::uint32_t list, std::uint32_t from,
                  std::int32_t index);
Fault remove_item(const gsg_instance& instance, std::uint32_t list, std::int32_t index);
Fault slice_list(const gsg_instance& instance, std::uint32_t to, std::uint32_t list,
                 std::int32_t start, std::int32_t count);

enum class Order : std::uint8_t { ByKeys, Reversed, Shuffled };

/// Copies a list's items to `to` in another order. `keys` has a key for each item, and `room` is a
/// list of doubles in which to work out the order.
Fault rearrange(const gsg_instance& instance, std::uint32_t to, std::uint32_t list,
                std::uint32_t room, Order order, std::uint32_t keys);

}  // namespace gsg::vm
