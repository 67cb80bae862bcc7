#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "bench/graph_trial.hpp"
#include "gsg/world.h"

namespace gsg::bench {

/// A trial that runs a world of one program.
class WorldTrial : public Trial {
 public:
  WorldTrial(const std::string& yaml, std::uint32_t capacity);

  std::size_t instance_bytes() const override { return graph_.instance_bytes(); }
  std::uint64_t count_instructions() override;

 protected:
  gsg_world* world() const { return world_.get(); }
  const LoadedGraph& graph() const { return graph_; }
  /// Replaces the world with an empty one.
  void start_afresh();
  gsg_id add();

  template <typename T>
  void set(gsg_id id, const std::string& variable, gsg_kind kind, const T& value) {
    require(
        gsg_world_set(world(), id, graph_.variable(variable), {kind, kind, &value, sizeof value}));
  }

  /// Of an int variable, over all the instances.
  double sum(const std::string& variable) const;

 private:
  LoadedGraph graph_;
  std::uint32_t capacity_;
  /// The graph's program, except while instructions are counted.
  const gsg_program* running_ = graph_.program();
  gsg_profile profile_{};
  OwnedProgram counting_{nullptr, gsg_program_free};
  std::unique_ptr<gsg_world, decltype(&gsg_world_free)> world_{nullptr, gsg_world_free};
};

}  // namespace gsg::bench
