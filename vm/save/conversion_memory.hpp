#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>

#include "vm/save/workspace.hpp"

namespace gsg::vm::save {

/// Up to this many names are searched one by one, which needs no memory.
inline constexpr std::size_t most_names_to_search = 16;

/// What the conversions of one load or check have found out about enums and keys, so that many
/// values of one type don't each search all of its names. It is only a cache: if it can't have
/// memory, its answers are the same and take longer.
class ConversionMemory {
 public:
  explicit ConversionMemory(const gsg_allocator& allocator) : workspace_(allocator) {}

  /// The index of a type's value or row, or none.
  std::uint32_t find_name(const gsg_type& type, const char* name);
  /// Whether `to` has every name that `from` has.
  bool has_all_names(const gsg_type& from, const gsg_type& to);

 private:
  /// None if nothing is known under that key.
  std::uint32_t recall(std::uint64_t key) const;
  /// A table that is too full gives way to a larger one, which starts empty.
  bool make_room(std::size_t count);

  Workspace workspace_;
  std::optional<Tally> known_;
  std::size_t capacity_ = 0;
  std::size_t count_ = 0;
};

}  // namespace gsg::vm::save
