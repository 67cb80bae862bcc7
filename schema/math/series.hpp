#pragma once

// Every approximation is a Taylor series, cut where its terms fall below the last bit. That takes
// a term or two more than a fitted polynomial, and leaves no coefficients to take on trust.

#include <array>
#include <cstddef>

namespace gsg::schema::math {

/// 1/first!, 1/(first + step)!, and so on. Factorials up to 22! are exact in a double.
template <std::size_t Count>
consteval std::array<double, Count> inverse_factorials(int first, int step) {
  std::array<double, Count> terms{};
  double factorial = 1;
  int reached = 1;
  for (double& term : terms) {
    while (reached < first) {
      factorial *= ++reached;
    }
    term = 1 / factorial;
    first += step;
  }
  return terms;
}

/// 1/first, 1/(first + 2), and so on.
template <std::size_t Count>
consteval std::array<double, Count> inverse_odd_numbers(int first) {
  std::array<double, Count> terms{};
  for (double& term : terms) {
    term = 1.0 / first;
    first += 2;
  }
  return terms;
}

/// terms[0] + terms[1] x + terms[2] x^2 and so on. The even and the odd terms are summed apart, so
/// that a processor can work on both at once.
template <std::size_t Count>
  requires(Count % 2 == 0)
constexpr double polynomial(const std::array<double, Count>& terms, double x) {
  const double square = x * x;
  double even = terms[Count - 2];
  double odd = terms[Count - 1];
  for (std::size_t i = Count - 2; i > 0; i -= 2) {
    even = even * square + terms[i - 2];
    odd = odd * square + terms[i - 1];
  }
  return even + odd * x;
}

/// Its sum with a number below 2^51 in size has no room for a fraction. So the addition rounds that
/// away, and leaves the whole number in the lowest bits.
inline constexpr double whole_number_shift = 0x1.8p52;

constexpr double nearest_whole(double x) {
  return (x + whole_number_shift) - whole_number_shift;
}

}  // namespace gsg::schema::math
