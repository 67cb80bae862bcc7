#pragma once

// The opcodes on strings. Their unsigned parameters are indices into the program's places.

#include <cstdint>

#include "vm/run/located.hpp"

namespace gsg::vm {

std::int32_t text_length(const gsg_instance& instance, std::uint32_t text);
Fault substring(const gsg_instance& instance, std::uint32_t to, std::uint32_t from,
                std::int32_t start, std::int32_t count);
Fault split_text(const gsg_instance& instance, std::uint32_t to, std::uint32_t text,
                 std::uint32_t separator);
Fault trim_text(const gsg_instance& instance, std::uint32_t to, std::uint32_t text);

// These write values as text, and are in show.cpp.

Fault append_text(const gsg_instance& instance, std::uint32_t text, std::uint32_t value);
Fault append_fixed(const gsg_instance& instance, std::uint32_t text, std::uint32_t number,
                   std::int32_t decimals, std::int32_t digits);
Fault join_items(const gsg_instance& instance, std::uint32_t to, std::uint32_t list,
                 std::uint32_t separator);
Fault replace_text(const gsg_instance& instance, std::uint32_t to, std::uint32_t text,
                   std::uint32_t old_part, std::uint32_t new_part);

}  // namespace gsg::vm
