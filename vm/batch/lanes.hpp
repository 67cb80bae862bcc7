#pragma once

// A lane is an instance's position in its block. These are the two ways to hold a set of them.

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>

#include "gsg/batch.h"
#include "vm/instance.hpp"

namespace gsg::vm::batch {

inline constexpr std::uint32_t block_lanes = GSG_BATCH_BLOCK;

/// One bit for each lane.
/// It is aligned no more than the stack is, since g++ for 32-bit ARM misplaces a result that is.
struct alignas(std::max_align_t) Mask {
  static constexpr std::uint32_t word_count = block_lanes / 64;

  std::array<std::uint64_t, word_count> words;

  /// The lanes from `first` to before `end`.
  static Mask between(std::uint32_t first, std::uint32_t end) { return below(end) - below(first); }

  static Mask below(std::uint32_t end) {
    Mask mask{};
    for (std::uint32_t i = 0; i < word_count && i * 64 < end; ++i) {
      mask.words[i] = end >= i * 64 + 64 ? ~std::uint64_t{0} : bit(end) - 1;
    }
    return mask;
  }

  static constexpr std::uint64_t bit(std::uint32_t lane) { return std::uint64_t{1} << lane % 64; }

  GSG_INLINE bool has(std::uint32_t lane) const { return (words[lane / 64] & bit(lane)) != 0; }
  GSG_INLINE void add(std::uint32_t lane) { words[lane / 64] |= bit(lane); }
  GSG_INLINE void remove(std::uint32_t lane) { words[lane / 64] &= ~bit(lane); }
  GSG_INLINE void set(std::uint32_t lane, bool is_in) {
    words[lane / 64] = (words[lane / 64] & ~bit(lane)) | (is_in ? bit(lane) : 0);
  }
  GSG_INLINE bool any() const { return (words[0] | words[1] | words[2] | words[3]) != 0; }

  GSG_INLINE Mask operator&(const Mask& other) const {
    return {{words[0] & other.words[0], words[1] & other.words[1], words[2] & other.words[2],
             words[3] & other.words[3]}};
  }

  GSG_INLINE Mask operator|(const Mask& other) const {
    return {{words[0] | other.words[0], words[1] | other.words[1], words[2] | other.words[2],
             words[3] | other.words[3]}};
  }

  GSG_INLINE Mask operator-(const Mask& other) const {
    return *this & Mask{{~other.words[0], ~other.words[1], ~other.words[2], ~other.words[3]}};
  }

  /// Not std::popcount, which is a library call for each word on processors without the
  /// instruction.
  GSG_INLINE std::uint32_t count() const {
    std::uint64_t byte_sums = 0;
    for (std::uint64_t word : words) {
      word -= word >> 1 & 0x5555555555555555;
      word = (word & 0x3333333333333333) + (word >> 2 & 0x3333333333333333);
      byte_sums += (word + (word >> 4)) & 0x0F0F0F0F0F0F0F0F;
    }
    const std::uint64_t pair_sums = (byte_sums + (byte_sums >> 8)) & 0x00FF00FF00FF00FF;
    return static_cast<std::uint32_t>(pair_sums * 0x0001000100010001 >> 48);
  }

  template <typename Visit>
  GSG_INLINE void for_each(Visit visit) const {
    for (std::uint32_t i = 0; i < word_count; ++i) {
      for (std::uint64_t word = words[i]; word != 0; word &= word - 1) {
        visit(i * 64 + static_cast<std::uint32_t>(std::countr_zero(word)));
      }
    }
  }
};

static_assert(Mask::word_count == 4);

/// The lanes' numbers, in order.
struct LaneList {
  /// Filling it writes this many entries at a time, used or not.
  static constexpr std::uint32_t stride = 4;

  std::uint32_t count;
  std::array<std::uint8_t, block_lanes + stride> lanes;
};

}  // namespace gsg::vm::batch
