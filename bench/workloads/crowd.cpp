#include "bench/workloads/crowd.hpp"

#include "bench/batch_trial.hpp"
#include "bench/lua_peers.hpp"

namespace gsg::bench {
namespace crowd {
namespace {

class StateNumbers {
 public:
  StateNumbers(const LoadedGraph& graph, int copies) {
    for (const std::vector<std::string>& paths : state_paths(copies)) {
      states_.emplace_back();
      for (const std::string& path : paths) {
        states_.back().push_back(gsg_find_state(graph.program(), path.c_str()));
      }
    }
  }

  double weighted_sum(const std::function<bool(std::uint32_t)>& is_active) const {
    std::size_t sum = 0;
    for (std::size_t layer = 0; layer < states_.size(); ++layer) {
      for (std::size_t state = 0; state < states_[layer].size(); ++state) {
        sum += is_active(states_[layer][state]) ? (layer + 1) * state : 0;
      }
    }
    return static_cast<double>(sum);
  }

 private:
  /// By layer, then by number.
  std::vector<std::vector<std::uint32_t>> states_;
};

class InVm : public GraphTrial {
 public:
  explicit InVm(int copies)
      : GraphTrial(graph_text(copies), agent_count), states_(graph(), copies) {}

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
      }
      tick_all(tick_seconds);
    }
  }

  double checksum() override {
    double sum = 0;
    for (int i = 0; i < agent_count; ++i) {
      require(gsg_send(instance(i), gsg_find_event(graph().program(), "report"), nullptr, 0));
      const double layers = states_.weighted_sum(
          [&](std::uint32_t state) { return gsg_in_state(instance(i), state); });
      sum += weigh(i, number(i, "pos"), number(i, "stamina"), number(i, "heat"), number(i, "aim"),
                   layers);
    }
    return sum;
  }

 private:
  StateNumbers states_;
};

class InBatch : public BatchTrial {
 public:
  InBatch(gsg_simd simd, int copies)
      : BatchTrial(graph_text(copies), agent_count, simd), states_(graph(), copies) {}

  void run() override {
    const std::uint32_t speed = graph().variable("speed");
    const std::uint32_t threat = graph().variable("threat");
    for (int tick = 0; tick < tick_count; ++tick) {
      gsg_batch_set(batch(), speed, 0, agent_count, GSG_FLOAT, speeds_at(tick), 0);
      gsg_batch_set(batch(), threat, 0, agent_count, GSG_FLOAT, threats_at(tick), 0);
      gsg_batch_tick(batch(), tick_seconds);
    }
  }

  double checksum() override {
    require(gsg_batch_send_all(batch(), gsg_find_event(graph().program(), "report"), nullptr, 0));
    const std::vector<float> pos = floats("pos");
    const std::vector<float> stamina = floats("stamina");
    const std::vector<float> heat = floats("heat");
    const std::vector<float> aim = floats("aim");
    double sum = 0;
    for (int i = 0; i < agent_count; ++i) {
      const double layers =
          states_.weighted_sum([&](std::uint32_t state) { return in_state(i, state); });
      sum += weigh(i, pos[i], stamina[i], heat[i], aim[i], layers);
    }
    return sum;
  }

 private:
  StateNumbers states_;
};

Workload workload(const std::string& name, int copies, double checksum) {
  return {name, "agent tick", agent_count * tick_count, checksum,
          with_lua_peers(with_batches<InBatch>(
                             {contender<InVm>(vm_name, copies), cpp_contender(copies)}, copies),
                         script_text(copies))};
}

}  // namespace
}  // namespace crowd

std::vector<Workload> crowd_workloads() {
  return {crowd::workload("crowd", 1, 241889892),
          crowd::workload("crowd_big", crowd::big_copies, 344519396)};
}

}  // namespace gsg::bench
