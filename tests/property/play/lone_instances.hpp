#pragma once

#include <cstdint>
#include <map>
#include <vector>

#include "tests/property/play/world_player.hpp"

namespace gsg::property {

/// What a game would write if it had no world: some instances, each ticked in its turn.
class LoneInstances {
 public:
  explicit LoneInstances(std::uint64_t seed) : hosts_(seed, records_) {}

  /// Adds a copy of a world's new instance, which so has the same seed and clock.
  void adopt(const gsg_member& member);
  /// Any step but Add. Those that finish are removed.
  void play(const HostStep& step);

  const Records& records() const { return records_; }
  std::vector<gsg_id> ids() const;
  const gsg_instance* at(gsg_id id) const { return &instances_.at(id).view; }

 private:
  struct Lone {
    std::vector<std::uint64_t> memory;
    gsg_instance view{};
  };

  void perform(gsg_id id, const HostStep& step);

  Records records_;
  HostsById hosts_;
  std::map<gsg_id, Lone> instances_;
};

}  // namespace gsg::property
