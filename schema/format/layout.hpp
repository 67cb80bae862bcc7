#pragma once

// How much room the compiler leaves in an instance for the parts that the VM manages. What is
// inside them is the VM's business, except that all zeros is their valid, empty state.

#include <cstdint>

namespace gsg::schema {

inline constexpr std::uint32_t header_bytes = 8;
inline constexpr std::uint32_t random_bytes = 8;
inline constexpr std::uint32_t tickets_bytes = 4;

/// Operand d has 24 bits and must reach every slot.
inline constexpr std::uint32_t max_instance_bytes = 1U << 24;

/// The most lists, maps and structs that may be inside one another. A map's entry is a struct.
inline constexpr std::uint32_t max_type_depth = 32;

/// Where a string's bytes and a list's items begin, after the length.
inline constexpr std::uint32_t text_start = 4;
inline constexpr std::uint32_t items_start = 8;
/// Where a list of strings keeps the number of bytes that its items take.
inline constexpr std::uint32_t packed_size_start = 4;

constexpr std::uint64_t round_up(std::uint64_t size, std::uint64_t alignment) {
  return (size + alignment - 1) / alignment * alignment;
}

constexpr std::uint64_t text_bytes(std::uint64_t capacity) {
  return round_up(text_start + capacity + 1, 4);
}

inline constexpr std::uint32_t schedule_header_bytes = 16;
inline constexpr std::uint32_t timer_bytes = 16;
inline constexpr std::uint32_t event_header_bytes = 8;
inline constexpr std::uint32_t queue_header_bytes = 8;

/// `payload_bytes` is always a multiple of 8.
constexpr std::uint64_t schedule_bytes(std::uint64_t timer_count, std::uint64_t delayed_capacity,
                                       std::uint64_t payload_bytes) {
  return schedule_header_bytes + (timer_count + delayed_capacity) * timer_bytes +
         delayed_capacity * (event_header_bytes + payload_bytes);
}

constexpr std::uint64_t queue_bytes(std::uint64_t capacity, std::uint64_t payload_bytes) {
  return queue_header_bytes + capacity * (event_header_bytes + payload_bytes);
}

/// A deadline is due within `tolerance_floor + duration * tolerance_ratio` seconds, so that the
/// rounding of a float `dt` never costs a tick.
inline constexpr double tolerance_floor = 1e-6;
inline constexpr double tolerance_ratio = 0x1p-22;

}  // namespace gsg::schema
