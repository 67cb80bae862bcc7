#include "effects.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace audio {
namespace {

/// 60 decibels down.
constexpr double inaudible = 0.001;
constexpr double longest_seconds = 10;

/// A graph can compute any value, so each setting is brought into range. NaN gives `low`.
double within(double value, double low, double high) {
  return value > low ? std::min(value, high) : low;
}

}  // namespace

void Filter::set(FilterShape shape, float cutoff, float q, float gain_decibels) {
  step_ = std::tan(std::numbers::pi * within(cutoff, 1, 0.49 * sample_rate) / sample_rate);
  damping_ = 1 / within(q, 0.01, 100);
  const double gain = std::pow(10, within(gain_decibels, -60, 60) / 20);
  const double root = std::sqrt(gain);
  switch (shape) {
    case FilterShape::LowPass:
      weights_ = {0, 0, 1};
      break;
    case FilterShape::HighPass:
      weights_ = {1, -damping_, -1};
      break;
    case FilterShape::BandPass:
      weights_ = {0, damping_, 0};
      break;
    case FilterShape::Notch:
      weights_ = {1, -damping_, 0};
      break;
    case FilterShape::Peak:
      damping_ /= root;
      weights_ = {1, damping_ * (gain - 1), 0};
      break;
    case FilterShape::LowShelf:
      step_ /= std::sqrt(root);
      weights_ = {1, damping_ * (root - 1), gain - 1};
      break;
    case FilterShape::HighShelf:
      step_ *= std::sqrt(root);
      weights_ = {gain, damping_ * (root - gain), 1 - gain};
      break;
  }
}

void Filter::process(Samples& block) {
  const double scale = 1 / (1 + step_ * (step_ + damping_));
  for (float& sample : block) {
    const double band = scale * (band_memory_ + step_ * (sample - low_memory_));
    const double low = low_memory_ + step_ * band;
    band_memory_ = 2 * band - band_memory_;
    low_memory_ = 2 * low - low_memory_;
    sample =
        static_cast<float>(weights_.input * sample + weights_.band * band + weights_.low * low);
  }
}

void DelayLoop::set(double seconds, float feedback, float damping) {
  const double length = within(seconds * sample_rate, 1, longest_seconds * sample_rate);
  line_.resize(std::lround(length));
  position_ %= line_.size();
  feedback_ = static_cast<float>(within(feedback, 0, 1));
  damping_ = static_cast<float>(within(damping, 0, 0.95));
}

float DelayLoop::pass(float sample) {
  const float delayed = line_[position_];
  smoothed_ = delayed + damping_ * (smoothed_ - delayed);
  line_[position_] = sample + feedback_ * smoothed_;
  position_ = (position_ + 1) % line_.size();
  return delayed;
}

void Echo::set(float delay, float feedback, float mix) {
  loop_.set(delay, feedback, 0);
  mix_ = static_cast<float>(within(mix, 0, 1));
  const double repeats = std::log(inaudible) / std::log(within(feedback, inaudible, 0.999));
  tail_seconds_ = within(delay * repeats, 0, longest_seconds);
}

void Echo::process(Samples& block) {
  for (float& sample : block) {
    sample += mix_ * (loop_.pass(sample) - sample);
  }
}

void Reverb::set(float decay, float damping, float mix) {
  constexpr std::array milliseconds{23, 29, 31, 37, 41, 47};
  tail_seconds_ = within(decay, 0.01, longest_seconds);
  for (std::size_t index = 0; index < loops_.size(); ++index) {
    const double seconds = milliseconds.at(index) / 1000.0;
    const auto feedback = static_cast<float>(std::pow(inaudible, seconds / tail_seconds_));
    loops_[index].set(seconds, feedback, damping);
  }
  mix_ = static_cast<float>(within(mix, 0, 1));
}

void Reverb::process(Samples& block) {
  for (float& sample : block) {
    float room = 0;
    for (DelayLoop& loop : loops_) {
      room += loop.pass(sample);
    }
    sample += mix_ * (room / static_cast<float>(loops_.size()) - sample);
  }
}

}  // namespace audio
