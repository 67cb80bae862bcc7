#pragma once

// A saved value is converted to a field's new type only if nothing is lost.

#include <array>

#include "vm/save/conversion_memory.hpp"
#include "vm/save/format.hpp"

namespace gsg::vm::save {

/// A world converts its shared variables as the fields of a struct that has this very name, and
/// `removed` lists them without it.
inline constexpr std::array shared_struct_name = std::to_array("shared");

/// A field that a struct had when it was saved, and whose value can't be kept.
struct LostField {
  /// The struct as it is now; null if no field is lost.
  const gsg_type* type = nullptr;
  const char* name = nullptr;
  /// A new field that it could have become, which stops the conversion; or null.
  const char* newcomer = nullptr;
  /// The newcomer is a struct that has a field of the lost one's name.
  bool may_have_moved = false;
  /// It is still there, but its value doesn't fit, which stops the conversion too.
  bool does_not_fit = false;
};

/// Hears of each field that is dropped, once for each struct that had it.
struct DropListener {
  void (*hear)(void* user, const LostField& field) = nullptr;
  void* user = nullptr;
};

/// A struct's fields are matched by `was`, or else by name. A new one takes its default.
class Conversion {
 public:
  /// It allocates nothing, and searches for names one by one.
  explicit Conversion(const gsg_program& program) : program_(program) {}
  /// It may borrow from the program's allocator, to look names up. What any of `others` has under
  /// `removed` counts as if `program` had it.
  Conversion(const gsg_program& program, ConversionMemory& memory, DropListener listener,
             std::span<const gsg_program* const> others = {})
      : program_(program), memory_(&memory), others_(others), listener_(listener) {}

  /// Whether the body of a value's record fits the type. Unless `address` is null the value is
  /// written there, which may stop half way if it does not fit.
  bool convert(ByteReader value, const gsg_type& type, std::uint8_t* address);

  /// Whether every value of another program's type fits one of this program's. It needs a memory.
  bool always_converts(const gsg_type& from, const gsg_type& to);

  const LostField& lost_field() const { return lost_; }

 private:
  bool convert_items(ByteReader value, const gsg_type& type, std::uint8_t* address);
  bool convert_struct(ByteReader value, const gsg_type& type, std::uint8_t* address);
  bool struct_always_converts(const gsg_type& from, const gsg_type& to);
  template <typename Pairs>
  bool can_lose(const char* name, const ValueHeader& saved, const gsg_type& type,
                const Pairs& pairs);
  bool note_misfit(const gsg_type& type, const gsg_field& field);
  bool is_listed_as_removed(const gsg_type& type, const char* name) const;

  const gsg_program& program_;
  ConversionMemory* memory_ = nullptr;
  std::span<const gsg_program* const> others_;
  DropListener listener_;
  LostField lost_;
};

/// Whether it is a struct that has a field of that name, perhaps within another struct.
bool has_field_within(const gsg_type& type, const char* name);

ValueHeader header_of(const gsg_type& type);

/// Whether values of one kind could be meant for the other, so that one looks renamed to the other.
bool could_become(const ValueHeader& saved, const gsg_type& type);
/// The same for all the types whose values can convert to each other, except that a bool also
/// converts to a number.
std::uint64_t family_of(const ValueHeader& header);

}  // namespace gsg::vm::save
