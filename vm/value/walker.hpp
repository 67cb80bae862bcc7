#pragma once

// The one way to go through a value that holds others. Comparing, copying, checking, hashing, text
// and saves are each a short recursion over `Parts`. The verifier limits how deep types nest.

#include <cstddef>
#include <cstdint>
#include <span>

#include "vm/value/value.hpp"

namespace gsg::vm {

/// A value's type and its live bytes, as `contents` gives them.
struct ValueView {
  const gsg_type* type = nullptr;
  Bytes bytes;
};

GSG_INLINE ValueView view_at(const gsg_type& type, const std::uint8_t* address) {
  return {&type, contents(type, address)};
}

/// Gives, in order, the fields of a struct, the items of a list, the entries of a map or the
/// numbers of a vector or matrix.
class Parts {
 public:
  explicit Parts(const ValueView& whole) : whole_(whole) {}

  /// False once there are no more.
  bool next(ValueView& part);

  /// Says which part comes next, in a form that `seek` takes. Any number is safe to seek.
  std::uint32_t position() const { return position_; }
  void seek(std::uint32_t position) { position_ = position; }

 private:
  ValueView whole_;
  /// A field's index, or an offset into the bytes.
  std::uint32_t position_ = 0;
};

std::uint32_t count_parts(const ValueView& whole);
/// A map's entry is a struct of two fields.
ValueView key_of(const ValueView& entry);
ValueView value_of(const ValueView& entry);

/// How floats are compared: by `==`, or by schema::same.
enum class Match : std::uint8_t { Equal, Same };

/// The types may differ in their capacities. Maps match whatever the order of their entries.
bool values_match(const ValueView& left, const ValueView& right, Match match);
/// Negative, zero or positive. Strings go by their bytes, NaN comes last, and anything with parts
/// goes by the first that differs.
int order_of(const ValueView& left, const ValueView& right);

/// Whether the value fits a type that differs from its own at most in capacities. Unless `address`
/// is null it is written there, which may stop half way if it doesn't fit.
bool write_value(const gsg_type& type, std::uint8_t* address, const ValueView& value);

struct ByteSink {
  void (*add)(void* user, const void* bytes, std::size_t size);
  void* user;
};

/// Gives the sink bytes that are equal exactly when the values are the same: with one kind of NaN,
/// and without padding or unused room. Only a string or list within the value gives its length.
void add_canonical_bytes(const ValueView& value, ByteSink sink);

/// What `check_value` does for all but the simplest values.
gsg_status check_any_value(const gsg_type& type, const gsg_value& value);

/// Whether a value from the host, which is not empty, may be given to `set_contents`.
GSG_INLINE gsg_status check_value(const gsg_type& type, const gsg_value& value) {
  if (is_just_bits(type, value)) [[likely]] {
    return GSG_OK;
  }
  return check_any_value(type, value);
}

}  // namespace gsg::vm
