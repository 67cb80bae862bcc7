#pragma once

// A saved value is converted to a field's new type only if nothing is lost.

#include "vm/save/format.hpp"

namespace gsg::vm::save {

/// Whether the body of a value's record fits the type. Unless `address` is null the value is
/// written there, which may stop half way if it does not fit.
bool convert_value(ByteReader value, const gsg_type& type, std::uint8_t* address);

/// Whether every value of one type fits the other.
bool always_converts(const gsg_type& from, const gsg_type& to);

}  // namespace gsg::vm::save
