#pragma once

// The one random generator: SplitMix64, whose state starts as the seed. Each draw takes one step.

#include <cstdint>

#include "schema/opcodes/scalars.hpp"

namespace gsg::schema {

constexpr std::uint64_t next_random(std::uint64_t& state) {
  state += 0x9E3779B97F4A7C15;
  std::uint64_t bits = state;
  bits = (bits ^ (bits >> 30)) * 0xBF58476D1CE4E5B9;
  bits = (bits ^ (bits >> 27)) * 0x94D049BB133111EB;
  return bits ^ (bits >> 31);
}

/// Takes one step of the generator at that address.
GSG_INLINE std::uint64_t draw_from(std::uint8_t* generator) {
  auto state = load<std::uint64_t>(generator);
  const std::uint64_t bits = next_random(state);
  store(generator, state);
  return bits;
}

/// From 0 to under 1. Only as many bits are used as the type holds, so nothing rounds up to 1.
constexpr F32 random_f32(std::uint64_t bits) {
  return static_cast<F32>(static_cast<I32>(bits >> 40)) * 0x1p-24F;
}

constexpr F64 random_f64(std::uint64_t bits) {
  return static_cast<F64>(static_cast<I64>(bits >> 11)) * 0x1p-53;
}

/// From `low` to under `high`; `low` if that range is empty.
constexpr I32 random_i32(std::uint64_t bits, I32 low, I32 high) {
  const auto range = static_cast<std::uint64_t>(high > low ? I64{high} - low : 0);
  return static_cast<I32>(low + static_cast<I64>((bits >> 32) * range >> 32));
}

}  // namespace gsg::schema
