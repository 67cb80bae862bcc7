#pragma once

// The opcodes on whole values. Their unsigned parameters are indices into the program's places.

#include <cstdint>

#include "vm/value/value.hpp"

namespace gsg::vm {

/// How floats are compared: by `==`, or by schema::same.
enum class Match : std::uint8_t { Equal, Same };

/// A place of one instance.
struct Located {
  const gsg_type& type;
  const std::uint8_t* address;

  Located(const gsg_instance& instance, std::uint32_t place)
      : type(instance.program->types[instance.program->file.places[place].type()]),
        address(locate(instance, instance.program->file.places[place].offset())) {}

  std::span<const std::uint8_t> bytes() const { return contents(type, address); }
  /// Only for a place that the verifier has found not to be a constant.
  std::uint8_t* writable() const { return const_cast<std::uint8_t*>(address); }
};

Fault copy_value(const gsg_instance& instance, std::uint32_t to, std::uint32_t from);
bool compare_values(const gsg_instance& instance, std::uint32_t a, std::uint32_t b, Match match);
std::int32_t find_in(const gsg_instance& instance, std::uint32_t whole, std::uint32_t part);

Fault get_item(const gsg_instance& instance, std::uint32_t to, std::uint32_t list,
               std::int32_t index);
Fault set_item(const gsg_instance& instance, std::uint32_t list, std::uint32_t from,
               std::int32_t index);
Fault insert_item(const gsg_instance& instance, std::uint32_t list, std::uint32_t from,
                  std::int32_t index);
Fault remove_item(const gsg_instance& instance, std::uint32_t list, std::int32_t index);

std::int32_t text_length(const gsg_instance& instance, std::uint32_t text);
Fault substring(const gsg_instance& instance, std::uint32_t to, std::uint32_t from,
                std::int32_t start, std::int32_t count);
Fault append_text(const gsg_instance& instance, std::uint32_t text, std::uint32_t value);

}  // namespace gsg::vm
