#pragma once

#include "mixer.hpp"

namespace audio {

/// The clips that the graphs name, each at most a second long. `engine_loop` fires 100 times a
/// second. `engine_start` and `engine_stop` have a starter's whine and a belt's squeal over that.
Clips synthesise_clips();

inline constexpr double starter_hertz = 1130;
inline constexpr double belt_hertz = 1730;

}  // namespace audio
