#include "clips.hpp"

#include <cmath>
#include <numbers>

namespace audio {
namespace {

double sine(double cycles) {
  return std::sin(2 * std::numbers::pi * cycles);
}

/// A sawtooth with a strong fundamental, one cycle for each firing of a cylinder.
double exhaust(double firings) {
  return 0.15 * sine(firings) + 0.25 * (0.5 - (firings - std::floor(firings)));
}

template <typename Wave>
Samples record(double seconds, Wave wave) {
  Samples clip(static_cast<std::size_t>(seconds * sample_rate));
  for (std::size_t index = 0; index < clip.size(); ++index) {
    clip[index] = static_cast<float>(wave(static_cast<double>(index) / sample_rate));
  }
  return clip;
}

Samples bang(double hertz) {
  std::minstd_rand random;
  return record(0.25, [&](double time) {
    const double noise = static_cast<double>(random()) / std::minstd_rand::max() - 0.5;
    return (0.6 * sine(hertz * time) + 0.8 * noise) * std::exp(-24 * time);
  });
}

}  // namespace

Clips synthesise_clips() {
  const auto start = [](double time) {
    return time * exhaust(30 * time * time) + 0.08 * sine(starter_hertz * time) * (1 - time);
  };
  const auto stop = [](double time) {
    return (1 - time) * (exhaust(60 * time - 30 * time * time) + 0.05 * sine(belt_hertz * time));
  };
  return {{"engine_start", record(1, start)},
          {"engine_loop", record(1, [](double time) { return exhaust(100 * time); })},
          {"engine_stop", record(1, stop)},
          {"bang_1", bang(70)},
          {"bang_2", bang(90)},
          {"bang_3", bang(120)}};
}

}  // namespace audio
