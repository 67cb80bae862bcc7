// A game's own copies of the standard library's inline functions, compiled at -O0 with -ffast-math.
// They come first on the linker's command line, so it would give them to the VM too.

#include <algorithm>
#include <cmath>
#include <limits>

namespace gsg::platforms {

template <typename T>
T use_inline_functions(T x, T y) {
  const bool is_special = std::isnan(x) || std::isinf(x) || !std::isfinite(x) || std::signbit(x);
  return is_special ? std::numeric_limits<T>::max()
                    : std::floor(x) + std::ceil(x) + std::round(x) + std::trunc(x) + std::fabs(x) +
                          std::sqrt(x) + std::fmod(x, y) + std::min(x, y) + std::max(x, y);
}

template float use_inline_functions(float x, float y);
template double use_inline_functions(double x, double y);

}  // namespace gsg::platforms
