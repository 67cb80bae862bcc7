#pragma once

#include <array>
#include <cstdint>

namespace gsg::bench {

/// The Lehmer generator that defines the workloads.
class Generator {
 public:
  constexpr explicit Generator(std::uint64_t seed) : state_(seed) {}

  constexpr int below(int limit) {
    state_ = state_ * 48271 % 2147483647;
    return static_cast<int>(state_ / 256) % limit;
  }

 private:
  std::uint64_t state_;
};

/// The next number of a generator that is small enough to write in a graph. It starts from 1.
constexpr int next_random(int previous) {
  return (previous * 75 + 74) % 65537;
}

/// All values are quarters, so floats and doubles give the same checksums.
struct Inputs {
  /// From 0 to 3.75.
  std::array<float, 32768> samples{};
  /// From 0 to 49.
  std::array<int, 4096> picks{};
  /// What `next_random` gives, in order.
  std::array<int, 16384> script{};
};

inline const Inputs inputs = [] {
  Generator generator(1);
  Inputs made;
  for (float& sample : made.samples) {
    sample = static_cast<float>(generator.below(16)) * 0.25F;
  }
  for (int& pick : made.picks) {
    pick = generator.below(50);
  }
  int random = 1;
  for (int& each : made.script) {
    random = next_random(random);
    each = random;
  }
  return made;
}();

}  // namespace gsg::bench
