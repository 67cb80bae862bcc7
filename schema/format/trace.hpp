#pragma once

// The constant of the Trace opcode: what kind of thing happened, and at which trace point.

#include <cstdint>

namespace gsg::schema {

/// In the order of gsg_trace_kind.
enum class TraceKind : std::uint8_t { Trigger, Transition, Write, Guard, Ignored, Unheard };

inline constexpr std::uint32_t trace_kind_bits = 3;

/// Points are stored from 1, so that `none` becomes 0.
constexpr std::uint32_t trace_tag(TraceKind kind, std::uint32_t point) {
  return (point + 1) << trace_kind_bits | static_cast<std::uint32_t>(kind);
}

constexpr std::uint32_t point_of_tag(std::uint32_t tag) {
  return (tag >> trace_kind_bits) - 1;
}

constexpr std::uint32_t kind_of_tag(std::uint32_t tag) {
  return tag & ((1U << trace_kind_bits) - 1);
}

}  // namespace gsg::schema
