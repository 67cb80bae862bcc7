#pragma once

#include <bit>
#include <cstdint>
#include <cstdlib>
#include <random>

namespace gsg::schema::math {

/// How many random arguments each test tries. GSG_MATH_SAMPLES asks for a longer run.
inline long sample_count() {
  const char* asked = std::getenv("GSG_MATH_SAMPLES");
  return asked != nullptr ? std::strtol(asked, nullptr, 10) : 10000;
}

/// Random numbers that are the same on every run.
class Samples {
 public:
  /// Any bit pattern, so that every exponent is as likely as any other.
  double any_double() { return std::bit_cast<double>(engine_()); }
  float any_float() { return std::bit_cast<float>(static_cast<std::uint32_t>(engine_())); }

  double between(double low, double high) {
    return low + (high - low) * static_cast<double>(engine_()) * 0x1p-64;
  }

 private:
  std::mt19937_64 engine_{1};
};

}  // namespace gsg::schema::math
