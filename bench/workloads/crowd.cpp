#include "bench/workloads/crowd.hpp"

#include "bench/graph_trial.hpp"
#include "bench/lua_peers.hpp"

namespace gsg::bench {
namespace crowd {
namespace {

class InVm : public GraphTrial {
 public:
  explicit InVm(int copies) : GraphTrial(graph_text(copies), agent_count) {
    for (const std::vector<std::string>& paths : state_paths(copies)) {
      states_.emplace_back();
      for (const std::string& path : paths) {
        states_.back().push_back(gsg_find_state(graph().program(), path.c_str()));
      }
    }
  }

  void prepare() override {
    reset_all();
    start_all();
  }

  void run() override {
    const std::uint32_t speed = graph().variable("speed");
    const std::uint32_t threat = graph().variable("threat");
    for (int tick = 0; tick < tick_count; ++tick) {
      const float* speeds = speeds_at(tick);
      const float* threats = threats_at(tick);
      for (int i = 0; i < agent_count; ++i) {
        const gsg_instance* agent = instance(i);
        gsg_set_float(agent, speed, speeds[i]);
        gsg_set_float(agent, threat, threats[i]);
        gsg_tick(agent, tick_seconds);
      }
    }
  }

  double checksum() override {
    double sum = 0;
    for (int i = 0; i < agent_count; ++i) {
      require(gsg_send(instance(i), gsg_find_event(graph().program(), "report"), nullptr, 0));
      sum += weigh(i, number(i, "pos"), number(i, "stamina"), number(i, "heat"), number(i, "aim"),
                   weighted_states(i));
    }
    return sum;
  }

 private:
  double weighted_states(int agent) const {
    std::size_t sum = 0;
    for (std::size_t layer = 0; layer < states_.size(); ++layer) {
      for (std::size_t state = 0; state < states_[layer].size(); ++state) {
        sum += gsg_in_state(instance(agent), states_[layer][state]) ? (layer + 1) * state : 0;
      }
    }
    return static_cast<double>(sum);
  }

  /// By layer, then by number.
  std::vector<std::vector<std::uint32_t>> states_;
};

Workload workload(const std::string& name, int copies, double checksum) {
  return {name, "agent tick", agent_count * tick_count, checksum,
          with_lua_peers({contender<InVm>(vm_name, copies), cpp_contender(copies)},
                         script_text(copies))};
}

}  // namespace
}  // namespace crowd

std::vector<Workload> crowd_workloads() {
  return {crowd::workload("crowd", 1, 241889892),
          crowd::workload("crowd_big", crowd::big_copies, 344519396)};
}

}  // namespace gsg::bench
