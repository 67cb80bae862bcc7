#include "schema/math/quick.hpp"

namespace gsg::schema::math {

float evaluate_float(MathFunction function, float x) {
  const auto slowly = [=] { return static_cast<float>(evaluate(function, x)); };
  return quick::with_unary(
      function, [=](auto unary) { return unary.covers(x) ? unary.of(x) : slowly(); }, slowly);
}

float pow_float(float x, float y) {
  return quick::Pow::covers(x, y) ? quick::Pow::of(x, y) : static_cast<float>(pow(x, y));
}

float atan2_float(float y, float x) {
  return quick::Atan2::covers(y, x) ? quick::Atan2::of(y, x) : static_cast<float>(atan2(y, x));
}

}  // namespace gsg::schema::math
