#include "bench/host_add.hpp"

namespace gsg::bench {

float host_add(float x, float y) {
  return x + y;
}

}  // namespace gsg::bench
