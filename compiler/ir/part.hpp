#pragma once

#include <cstdint>

#include "compiler/ir/builder.hpp"

namespace gsg::compiler::ir {

/// Leads into a nested value, field by field and item by item, so that only the part at the end is
/// read or written. Each step emits what finds its offset, and faults if an index is out of range.
class Part {
 public:
  Part(Builder& builder, const Value& whole)
      : builder_(&builder), whole_(whole), type_(whole.type) {}

  const Type& type() const { return type_; }
  /// Whether its address is known at compile time, which is so until an item is entered.
  bool is_static() const { return !offset_.exists(); }

  void enter_field(std::uint32_t field);
  /// Of a map, or of a list that is not of strings.
  void enter_item(Operand index);
  /// Of a map that is static. It adds the key, with the default value, if the map lacks it.
  void enter_value(const Value& key);

  /// The number of items in a list or map.
  Operand count() const;
  Value read() const;
  void write(const Value& value) const;
  /// The memory of a part that is static, as something to write to.
  Value target() const;

 private:
  /// The value where it lies, if it is static.
  Value in_place() const;

  Builder* builder_;
  Value whole_;
  Type type_;
  /// The part is `offset_ + displacement_` bytes into the whole.
  Operand offset_;
  std::uint64_t displacement_ = 0;
  /// The struct and field that it is, for a capacity fault to name.
  Type holder_;
  std::uint32_t field_ = none;
};

/// Falls into `pass`, the block that begins each pass of a loop over a list of strings, and emits
/// what copies the next of them to `item`. The loop must not wait, and the list must not change.
void begin_pass_over_strings(Builder& builder, BlockId pass, const Value& list, const Value& item);

/// The value in memory of the very capacities of `type`, which faults if it doesn't fit. If it is
/// meant for a field, the fault names that.
Value fitted(Builder& builder, const Value& value, const Type& type, const Type& holder = {},
             std::uint32_t field = none);

}  // namespace gsg::compiler::ir
