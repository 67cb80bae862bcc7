#pragma once

// Memory from the program's allocator, since the VM has neither `new` nor exceptions.

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <new>
#include <span>
#include <type_traits>

#include "schema/format/layout.hpp"
#include "vm/instance.hpp"

namespace gsg::vm::batch {

inline constexpr std::size_t cache_line_bytes = 64;

/// Hands out arrays, and releases them all together.
class Arena {
 public:
  explicit Arena(const gsg_allocator& allocator) : allocator_(allocator) {}

  /// Zeros that start on a cache line. Once one array can't be had, all that follow are empty too,
  /// so it is enough to ask `has_failed` after the last.
  template <typename T>
  std::span<T> take(std::uint64_t count) {
    static_assert(std::is_trivially_copyable_v<T>);
    void* memory = allocate(count * sizeof(T));
    return {static_cast<T*>(memory), memory == nullptr ? 0 : static_cast<std::size_t>(count)};
  }

  bool has_failed() const { return has_failed_; }
  std::size_t bytes() const { return bytes_; }

  void release() {
    while (latest_ != nullptr) {
      Link* earlier = latest_->earlier;
      allocator_.release(allocator_.user, latest_);
      latest_ = earlier;
    }
  }

 private:
  /// Each allocation begins with one.
  struct Link {
    Link* earlier;
  };

  void* allocate(std::uint64_t size) {
    const std::uint64_t needed = size + sizeof(Link) + cache_line_bytes;
    const auto asked = static_cast<std::size_t>(needed);
    void* memory =
        has_failed_ || asked != needed ? nullptr : allocator_.allocate(allocator_.user, asked);
    if (memory == nullptr) {
      has_failed_ = true;
      return nullptr;
    }
    std::memset(memory, 0, asked);
    latest_ = new (memory) Link{latest_};
    bytes_ += asked;
    const auto address = reinterpret_cast<std::uintptr_t>(memory);
    return static_cast<std::uint8_t*>(memory) +
           (schema::round_up(address + sizeof(Link), cache_line_bytes) - address);
  }

  gsg_allocator allocator_;
  Link* latest_ = nullptr;
  std::size_t bytes_ = 0;
  bool has_failed_ = false;
};

/// Numbers distinct values from 0, in the order in which they are first seen.
template <typename T>
class Numbering {
 public:
  Numbering(Arena& arena, std::uint64_t capacity)
      : values_(arena.take<T>(capacity)),
        slots_(arena.take<std::uint32_t>(std::bit_ceil(capacity + capacity / 2 + 1))) {}

  /// When it is full, a new value gets 0 and `has_overflowed` tells.
  std::uint32_t number(const T& value) {
    static_assert(std::has_unique_object_representations_v<T>);
    std::size_t at = static_cast<std::size_t>(schema::checksum(
        reinterpret_cast<const std::uint8_t*>(&value), sizeof value, schema::checksum_start));
    for (; slot(at) != 0; ++at) {
      if (std::memcmp(&values_[slot(at) - 1], &value, sizeof value) == 0) {
        return slot(at) - 1;
      }
    }
    if (size_ == values_.size()) {
      has_overflowed_ = true;
      return 0;
    }
    values_[size_] = value;
    slot(at) = ++size_;
    return size_ - 1;
  }

  const T& operator[](std::uint32_t number) const { return values_[number]; }
  std::span<const T> values() const { return values_.first(size_); }
  std::uint32_t size() const { return size_; }
  bool has_overflowed() const { return has_overflowed_; }

 private:
  std::uint32_t& slot(std::size_t at) { return slots_[at & (slots_.size() - 1)]; }

  std::span<T> values_;
  /// A hash table of numbers plus 1.
  std::span<std::uint32_t> slots_;
  std::uint32_t size_ = 0;
  bool has_overflowed_ = false;
};

}  // namespace gsg::vm::batch
