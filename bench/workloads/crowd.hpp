#pragma once

// Ten thousand agents, each a state machine of three layers. The big crowd has several copies of
// each layer's states, and every transition goes on to the next copy.

#include <cstddef>
#include <string>
#include <vector>

#include "bench/inputs.hpp"
#include "bench/workload.hpp"

namespace gsg::bench::crowd {

inline constexpr int agent_count = 10'000;
inline constexpr int tick_count = 96;
inline constexpr float tick_seconds = 0.0625F;
inline constexpr int big_copies = 4;

// What the host writes before a tick, for agents 0 onward.

inline const float* speeds_at(int tick) {
  return &inputs.samples[tick / 8 * std::size_t{97}];
}

inline const float* threats_at(int tick) {
  return &inputs.samples[15'000 + tick / 12 * std::size_t{193}];
}

/// An agent's share of the checksum. `layers` is the sum of (l + 1) * (state + time in it).
inline double weigh(int agent, double pos, double stamina, double heat, double aim, double layers) {
  return 64 * (agent % 7 + 1) * (pos + 3 * stamina + 5 * heat + 7 * aim + layers);
}

/// The paths of the graph's states, by layer and then by number.
std::vector<std::vector<std::string>> state_paths(int copies);

/// The graph's `report` event adds each layer's weighted time in its state to `pos`.
std::string graph_text(int copies);
std::string script_text(int copies);

Contender cpp_contender(int copies);

}  // namespace gsg::bench::crowd
