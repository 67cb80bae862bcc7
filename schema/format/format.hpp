#pragma once

#include <cstddef>
#include <cstdint>

namespace gsg::schema {

/// Of bytecode. Adding tables or opcodes doesn't change it.
inline constexpr std::uint32_t format_version = 1;
inline constexpr std::uint32_t save_version = 2;

/// An index that refers to nothing.
inline constexpr std::uint32_t none = 0xFFFFFFFF;

/// Set in a place's offset when the value is among the program's constants.
inline constexpr std::uint32_t constant_place = 0x80000000;
/// Set in the `node` of a mark or a call that lines share.
inline constexpr std::uint32_t shared_by_lines = 0x80000000;

/// A file ends with the checksum of all that comes before, in little-endian order.
inline constexpr std::size_t checksum_bytes = 8;

inline constexpr std::uint64_t checksum_start = 0xCBF29CE484222325;

/// 64-bit FNV-1a. Each step is a bijection, so changing any one byte changes the result.
inline std::uint64_t checksum(const std::uint8_t* bytes, std::size_t size,
                              std::uint64_t sum = checksum_start) {
  for (std::size_t i = 0; i < size; ++i) {
    sum = (sum ^ bytes[i]) * 0x100000001B3;
  }
  return sum;
}

/// Why an instance faulted.
enum class Fault : std::uint8_t {
  None,
  Budget,
  Depth,
  QueueFull,
  DelayedFull,
  Capacity,
  Index,
  DivisionByZero,
  /// Only the VM gives this reason. No instruction asks for it.
  HostAnswer,
  CopiesFull,
  // Only a world gives these.
  WorldFull,
  MessagesFull,
  Misfit,
};

}  // namespace gsg::schema
