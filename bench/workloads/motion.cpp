// Crowds that only move: one steers after a target with vectors and trigonometry, and one plays
// waits and tweens in a loop.

#include <algorithm>
#include <cmath>
#include <numeric>
#include <span>

#include "bench/batch_trial.hpp"
#include "bench/lua_peers.hpp"

namespace gsg::bench {
namespace motion {
namespace {

constexpr float tick_length = 1.0F / 64;

/// Each agent is given its index as `id`, started, and ticked.
struct Crowd {
  const char* graph = nullptr;
  int agents = 0;
  int ticks = 0;
  /// The checksum is `weight` times the sum of all the numbers in these variables, rounded.
  std::vector<std::string> summed;
  double weight = 1;
};

double sum_of(const gsg_instance* instance, const std::vector<std::string>& variables) {
  double sum = 0;
  for (const std::string& name : variables) {
    gsg_value value{};
    require(gsg_get(instance, gsg_find_variable(instance->program, name.c_str()), &value));
    if (value.kind == GSG_INT) {
      sum += *static_cast<const std::int32_t*>(value.data);
    } else {
      const std::span parts(static_cast<const float*>(value.data), value.size / sizeof(float));
      sum = std::accumulate(parts.begin(), parts.end(), sum);
    }
  }
  return sum;
}

class InVm : public GraphTrial {
 public:
  explicit InVm(const Crowd& crowd) : GraphTrial(crowd.graph, crowd.agents), crowd_(crowd) {}

  void prepare() override {
    reset_all();
    const std::uint32_t id = graph().variable("id");
    for (int i = 0; i < crowd_.agents; ++i) {
      require(gsg_set_int(instance(i), id, i));
    }
    start_all();
  }

  void run() override {
    for (int tick = 0; tick < crowd_.ticks; ++tick) {
      tick_all(tick_length);
    }
  }

  double checksum() override {
    double sum = 0;
    for (int i = 0; i < crowd_.agents; ++i) {
      sum += sum_of(instance(i), crowd_.summed);
    }
    return std::round(crowd_.weight * sum);
  }

 private:
  Crowd crowd_;
};

class InBatch : public BatchTrial {
 public:
  InBatch(gsg_simd simd, const Crowd& crowd)
      : BatchTrial(crowd.graph, crowd.agents, simd), crowd_(crowd) {}

  void prepare() override {
    reset_all();
    std::vector<std::int32_t> ids(crowd_.agents);
    std::iota(ids.begin(), ids.end(), 0);
    require(
        gsg_batch_set(batch(), graph().variable("id"), 0, crowd_.agents, GSG_INT, ids.data(), 0));
    require(gsg_batch_start_all(batch(), 0));
  }

  void run() override {
    for (int tick = 0; tick < crowd_.ticks; ++tick) {
      gsg_batch_tick(batch(), tick_length);
    }
  }

  double checksum() override {
    sum_ = 0;
    for (int i = 0; i < crowd_.agents; ++i) {
      require(gsg_batch_visit(batch(), i, add_to_sum, this));
    }
    return std::round(crowd_.weight * sum_);
  }

 private:
  static gsg_status add_to_sum(const gsg_instance* instance, void* user) {
    auto& self = *static_cast<InBatch*>(user);
    self.sum_ += sum_of(instance, self.crowd_.summed);
    return GSG_OK;
  }

  Crowd crowd_;
  double sum_ = 0;
};

template <typename Agent>
class InCpp : public Trial {
 public:
  explicit InCpp(const Crowd& crowd) : crowd_(crowd) {}

  void prepare() override {
    agents_.clear();
    for (int id = 0; id < crowd_.agents; ++id) {
      agents_.emplace_back(id);
    }
  }

  void run() override {
    for (int tick = 0; tick < crowd_.ticks; ++tick) {
      for (Agent& agent : agents_) {
        agent.update(tick_length);
      }
    }
  }

  double checksum() override {
    double sum = 0;
    for (const Agent& agent : agents_) {
      sum += agent.sum();
    }
    return std::round(crowd_.weight * sum);
  }

 private:
  Crowd crowd_;
  std::vector<Agent> agents_;
};

struct Vector {
  float x = 0;
  float y = 0;
  float z = 0;

  Vector operator+(Vector other) const { return {x + other.x, y + other.y, z + other.z}; }
  Vector operator-(Vector other) const { return {x - other.x, y - other.y, z - other.z}; }
  Vector operator*(float factor) const { return {x * factor, y * factor, z * factor}; }
  float length() const { return std::sqrt(x * x + y * y + z * z); }
};

constexpr const char* steer_graph = R"-(
system: flow
variables:
  id: 0
  t: 0.0
  pos: [0, 0, 0]
  vel: [0, 0, 0]
  target: [0, 0, 0]
  to: [0, 0, 0]
  heading: 0.0
  score: 0.0
nodes:
  start: {type: OnStart, Output: ["pos = vec3(id % 64, id % 5, id // 64)"]}
  update:
    type: OnUpdate
    Output:
      - t += dt
      - target = vec3(100 + 8 * cos(t + id * 0.125), 2, 100 + 8 * sin(t + id * 0.125))
      - to = target - pos
      - vel += clamp_length(normalize(to) * min(6, length(to) * 0.5) - vel, 4) * dt
      - pos += vel * dt
      - heading = atan2(vel.z, vel.x)
      - score = pos.x + pos.y + pos.z + 10 * heading
)-";

constexpr const char* steer_script = R"(
local sin, cos, sqrt, min, floor = math.sin, math.cos, math.sqrt, math.min, math.floor
local atan2 = math.atan2 or math.atan
local N, TICKS = 4096, 64
local agents
function prepare()
  agents = {}
  for id = 0, N - 1 do
    agents[id + 1] = {id = id, t = 0.0, px = id % 64 + 0.0,
      py = id % 5 + 0.0, pz = floor(id / 64) + 0.0,
      vx = 0.0, vy = 0.0, vz = 0.0, heading = 0.0, score = 0.0}
  end
end
local function update(a, dt)
  local t = a.t + dt
  a.t = t
  local phase = t + a.id * 0.125
  local px, py, pz, vx, vy, vz = a.px, a.py, a.pz, a.vx, a.vy, a.vz
  local x, y, z = 100 + 8 * cos(phase) - px, 2 - py, 100 + 8 * sin(phase) - pz
  local len = sqrt(x * x + y * y + z * z)
  local k = len > 0 and min(6, len * 0.5) / len or 0
  x, y, z = x * k - vx, y * k - vy, z * k - vz
  len = sqrt(x * x + y * y + z * z)
  k = len > 4 and 4 / len * dt or dt
  vx, vy, vz = vx + x * k, vy + y * k, vz + z * k
  px, py, pz = px + vx * dt, py + vy * dt, pz + vz * dt
  local heading = atan2(vz, vx)
  a.px, a.py, a.pz, a.vx, a.vy, a.vz, a.heading = px, py, pz, vx, vy, vz, heading
  a.score = px + py + pz + 10 * heading
end
function run()
  local agents = agents
  for _ = 1, TICKS do for i = 1, N do update(agents[i], 1 / 64) end end
end
function checksum()
  local sum = 0
  for i = 1, N do sum = sum + agents[i].score end
  return floor(sum + 0.5)
end
)";

class Steerer {
 public:
  explicit Steerer(int id) : offset_(static_cast<float>(id) / 8) {
    const int row = id / 64;
    position_ = {static_cast<float>(id % 64), static_cast<float>(id % 5), static_cast<float>(row)};
  }

  void update(float dt) {
    time_ += dt;
    const float phase = time_ + offset_;
    const Vector to = Vector{100 + 8 * std::cos(phase), 2, 100 + 8 * std::sin(phase)} - position_;
    const float distance = to.length();
    const Vector force =
        to * (distance > 0 ? std::min(6.0F, distance / 2) / distance : 0) - velocity_;
    const float strength = force.length();
    velocity_ = velocity_ + force * (strength > 4 ? 4 / strength * dt : dt);
    position_ = position_ + velocity_ * dt;
    heading_ = std::atan2(velocity_.z, velocity_.x);
    score_ = position_.x + position_.y + position_.z + 10 * heading_;
  }

  double sum() const { return score_; }

 private:
  float offset_;
  float time_ = 0;
  Vector position_;
  Vector velocity_;
  float heading_ = 0;
  float score_ = 0;
};

constexpr const char* tweens_graph = R"(
system: flow
variables: {id: 0, pos: [0, 0, 0], alpha: 0.0, laps: 0}
nodes:
  start: {type: OnStart, Output: forever}
  forever:
    type: While
    Condition: true
    Body:
      - {type: Wait, Duration: (1 + id % 16) / 16}
      - type: Tween
        id: move
        From: [0, 0, 0]
        To: [8, 4, 2]
        Duration: 0.5
        Ease: quad_out
        Output: pos = move.Result
      - {type: Wait, Duration: 0.25}
      - {type: Tween, id: fade, From: 1.0, To: 0.0, Duration: 0.25, Output: alpha = fade.Result}
      - laps += 1
)";

constexpr const char* tweens_script = R"(
-- A table for each agent and a phase number, which is quicker than a coroutine each.
local N, TICKS = 10000, 128
local agents
function prepare()
  agents = {}
  for id = 0, N - 1 do
    local delay = (1 + id % 16) / 16
    agents[id + 1] = {phase = 0, left = delay, delay = delay,
      x = 0.0, y = 0.0, z = 0.0, alpha = 0.0, laps = 0}
  end
end
local function update(a, dt)
  local left, phase = a.left - dt, a.phase
  if phase == 1 then
    local u = left / 0.5
    local e = 1 - u * u
    a.x, a.y, a.z = 8 * e, 4 * e, 2 * e
  elseif phase == 3 then
    a.alpha = left / 0.25
  end
  if left <= 0 then
    if phase == 0 then left = 0.5
    elseif phase == 3 then left = a.delay; a.laps = a.laps + 1
    else left = 0.25 end
    a.phase = (phase + 1) % 4
  end
  a.left = left
end
function run()
  local agents = agents
  for _ = 1, TICKS do for i = 1, N do update(agents[i], 1 / 64) end end
end
function checksum()
  local sum = 0
  for i = 1, N do
    local a = agents[i]
    sum = sum + 1024 * (a.x + a.y + a.z + a.alpha + a.laps)
  end
  return sum
end
)";

class Tweener {
 public:
  explicit Tweener(int id) : delay_(static_cast<float>(1 + id % 16) / 16) {}

  void update(float dt) {
    left_ -= dt;
    if (phase_ == Move) {
      const float rest = left_ / 0.5F;
      position_ = Vector{8, 4, 2} * (1 - rest * rest);
    } else if (phase_ == Fade) {
      alpha_ = left_ / 0.25F;
    }
    if (left_ <= 0) {
      laps_ += phase_ == Fade ? 1 : 0;
      phase_ = static_cast<Phase>((phase_ + 1) % 4);
      left_ = phase_ == Delay ? delay_ : phase_ == Move ? 0.5F : 0.25F;
    }
  }

  double sum() const { return double{position_.x} + position_.y + position_.z + alpha_ + laps_; }

 private:
  enum Phase : int { Delay, Move, Pause, Fade };

  float delay_;
  float left_ = delay_;
  Phase phase_ = Delay;
  Vector position_;
  float alpha_ = 0;
  int laps_ = 0;
};

template <typename Agent>
Workload workload(const std::string& name, const Crowd& crowd, const char* script,
                  double checksum) {
  return {name, "agent tick", static_cast<double>(crowd.agents * crowd.ticks), checksum,
          with_lua_peers(with_batches<InBatch>({contender<InVm>(vm_name, crowd),
                                                contender<InCpp<Agent>>(cpp_name, crowd)},
                                               crowd),
                         script)};
}

}  // namespace
}  // namespace motion

std::vector<Workload> motion_workloads() {
  using namespace motion;
  return {workload<Steerer>("steer", {steer_graph, 4096, 64, {"score"}}, steer_script, 309530),
          workload<Tweener>("tweens", {tweens_graph, 10'000, 128, {"pos", "alpha", "laps"}, 1024},
                            tweens_script, 146080000)};
}

}  // namespace gsg::bench
