#pragma once

// The signal processing. Each `set` keeps what is ringing in the unit, so it can be called at any
// time.

#include <array>
#include <cstddef>

#include "mixer.hpp"

namespace audio {

enum class FilterShape { LowPass, HighPass, BandPass, Notch, Peak, LowShelf, HighShelf };

/// A second-order state-variable filter, which stays stable while its cutoff moves.
class Filter : public Unit {
 public:
  void set(FilterShape shape, float cutoff, float q, float gain_decibels);
  void process(Samples& block) override;

 private:
  /// Every shape is a weighted sum of the input, its band and its lows.
  struct Weights {
    double input = 1;
    double band = 0;
    double low = 0;
  };

  double step_ = 0;
  double damping_ = 0;
  Weights weights_;
  double band_memory_ = 0;
  double low_memory_ = 0;
};

/// Gives back each sample some time later, and feeds a part of it in again.
class DelayLoop {
 public:
  void set(double seconds, float feedback, float damping);
  float pass(float sample);

 private:
  Samples line_{0};
  std::size_t position_ = 0;
  float feedback_ = 0;
  float damping_ = 0;
  float smoothed_ = 0;
};

class Echo : public Unit {
 public:
  void set(float delay, float feedback, float mix);
  void process(Samples& block) override;
  double tail_seconds() const override { return tail_seconds_; }

 private:
  DelayLoop loop_;
  float mix_ = 0;
  double tail_seconds_ = 0;
};

/// Short delay loops side by side, whose lengths share no factor.
class Reverb : public Unit {
 public:
  void set(float decay, float damping, float mix);
  void process(Samples& block) override;
  double tail_seconds() const override { return tail_seconds_; }

 private:
  std::array<DelayLoop, 6> loops_;
  float mix_ = 0;
  double tail_seconds_ = 0;
};

}  // namespace audio
