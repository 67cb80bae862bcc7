#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "bench/graph_trial.hpp"
#include "gsg/batch.h"

namespace gsg::bench {

/// With the best instruction set that the processor has, and with SSE2 or NEON.
inline const std::string batch_name = "batch";
inline const std::string baseline_batch_name = "batch, baseline";

/// A trial that runs its instances as a batch.
class BatchTrial : public Trial {
 public:
  BatchTrial(const std::string& yaml, std::uint32_t count, gsg_simd simd, const Host& game = {});

  /// Makes every instance new, and starts it.
  void prepare() override;
  std::size_t instance_bytes() const override { return gsg_batch_describe(batch()).instance_bytes; }

 protected:
  const LoadedGraph& graph() const { return graph_; }
  gsg_batch* batch() const { return batch_.get(); }
  void reset_all();
  std::vector<float> floats(const std::string& variable) const {
    return column<float>(variable, GSG_FLOAT);
  }
  std::vector<std::int32_t> ints(const std::string& variable) const {
    return column<std::int32_t>(variable, GSG_INT);
  }
  bool in_state(std::uint32_t index, std::uint32_t state) const;

 private:
  template <typename T>
  std::vector<T> column(const std::string& variable, gsg_kind kind) const {
    std::vector<T> values(count_);
    require(gsg_batch_get(batch(), graph_.variable(variable), 0, count_, kind, values.data(), 0));
    return values;
  }

  LoadedGraph graph_;
  std::uint32_t count_;
  std::unique_ptr<gsg_batch, decltype(&gsg_batch_free)> batch_{nullptr, gsg_batch_free};
};

/// Adds the trial `T(simd, arguments...)` for each instruction set, after the first contender.
template <typename T, typename... Arguments>
std::vector<Contender> with_batches(std::vector<Contender> contenders,
                                    const Arguments&... arguments) {
  contenders.insert(contenders.begin() + 1,
                    {contender<T>(batch_name, GSG_SIMD_BEST, arguments...),
                     contender<T>(baseline_batch_name, GSG_SIMD_BASELINE, arguments...)});
  return contenders;
}

}  // namespace gsg::bench
