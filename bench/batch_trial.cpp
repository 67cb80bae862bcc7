#include "bench/batch_trial.hpp"

namespace gsg::bench {

BatchTrial::BatchTrial(const std::string& yaml, std::uint32_t count, gsg_simd simd,
                       const Host& game)
    : graph_(yaml, game), count_(count) {
  const gsg_batch_options options{.capacity = count, .simd = simd, .user_stride = 1};
  gsg_batch* made = nullptr;
  require(gsg_batch_create(graph_.program(), &options, &made));
  batch_.reset(made);
}

void BatchTrial::prepare() {
  reset_all();
  require(gsg_batch_start_all(batch(), 0));
}

void BatchTrial::reset_all() {
  for (std::uint32_t i = 0; i < count_; ++i) {
    if (gsg_batch_contains(batch(), i)) {
      require(gsg_batch_remove(batch(), i));
    }
    require(gsg_batch_add(batch(), 0, nullptr));
  }
}

bool BatchTrial::in_state(std::uint32_t index, std::uint32_t state) const {
  bool is_active = false;
  require(gsg_batch_in_state(batch(), index, state, &is_active));
  return is_active;
}

}  // namespace gsg::bench
