#pragma once

// The two ints that bytecode and the VM exchange around a host call.

#include <cstdint>

namespace gsg::schema {

enum class Phase : std::uint8_t {
  Call,
  Start,
  Update,
  Cancel,
  Enter,
  Tick,
  Exit,
  /// Shows a waiting node to a host that asked what waits; the bound function is not called.
  Describe,
};

inline constexpr std::uint32_t request_pin_shift = 8;

/// What the bytecode asks of the host: the phase, and the pin that fired.
constexpr std::int32_t request(Phase phase, std::uint32_t pin = 0) {
  return static_cast<std::int32_t>(static_cast<std::uint32_t>(phase) | pin << request_pin_shift);
}

/// An answer of zero or more is the number of the trigger to fire, which ends the node. The VM
/// has already turned "the default trigger" into its number, and refused an item not on offer.
enum Answer : std::int32_t {
  /// The node has ended and has no trigger to fire.
  answer_ended = -1,
  answer_running = -2,
  /// Still running, and fires `Output`.
  answer_running_output = -3,
  answer_waiting = -4,
  answer_stop = -5,
};

}  // namespace gsg::schema
