#include "cli/simulator/scene/motion.hpp"

#include <cmath>
#include <cstddef>
#include <numeric>

namespace gsg::cli::scene {

Numbers compose_matrix(const Numbers& translation, const Numbers& rotation, const Numbers& scale) {
  const Numbers& q = rotation;
  Numbers matrix(16);
  for (std::size_t i = 0; i < 3; ++i) {
    const std::size_t j = (i + 1) % 3;
    const std::size_t k = (i + 2) % 3;
    matrix[i * 4 + i] = scale[i] * (1 - 2 * (q[j] * q[j] + q[k] * q[k]));
    matrix[i * 4 + j] = scale[i] * 2 * (q[i] * q[j] + q[k] * q[3]);
    matrix[i * 4 + k] = scale[i] * 2 * (q[i] * q[k] - q[j] * q[3]);
    matrix[12 + i] = translation[i];
  }
  matrix[15] = 1;
  return matrix;
}

Numbers multiply_matrices(const Numbers& left, const Numbers& right) {
  Numbers product(16);
  for (std::size_t at = 0; at < 16; ++at) {
    for (std::size_t i = 0; i < 4; ++i) {
      product[at] += left[i * 4 + at % 4] * right[at / 4 * 4 + i];
    }
  }
  return product;
}

double eased(const Numbers& first, const Numbers& second, double progress) {
  const auto coordinate = [&](std::size_t axis, double along) {
    return along * (3 * (1 - along) * std::lerp(first[axis], second[axis], along) + along * along);
  };
  double low = 0;
  double high = 1;
  for (int halvings = 0; halvings < 52; ++halvings) {
    const double middle = (low + high) / 2;
    (coordinate(0, middle) <= progress ? low : high) = middle;
  }
  return coordinate(1, low);
}

Numbers blend(const Numbers& from, const Numbers& to, double progress, bool is_quaternion) {
  double from_weight = 1 - progress;
  double to_weight = progress;
  if (is_quaternion) {
    const double alignment = std::inner_product(from.begin(), from.end(), to.begin(), 0.0);
    if (std::abs(alignment) < 1) {
      const double angle = std::acos(std::abs(alignment));
      from_weight = std::sin(from_weight * angle) / std::sin(angle);
      to_weight = std::sin(to_weight * angle) / std::sin(angle);
    }
    to_weight = alignment < 0 ? -to_weight : to_weight;
  }
  Numbers result(from.size());
  for (std::size_t i = 0; i < result.size(); ++i) {
    result[i] = from[i] * from_weight + to[i] * to_weight;
  }
  return result;
}

double wrap_playhead(double time, double length) {
  if (length == 0) {
    return 0;
  }
  const double repeats = time > 0 ? std::ceil((time - length) / length) : std::floor(time / length);
  return time - repeats * length;
}

}  // namespace gsg::cli::scene
