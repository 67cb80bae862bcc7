// A crowd that is closer to a game's: nested states, events from the host, and a call to the host
// on about one tick in twenty.

#include <fmt/format.h>

#include <array>

#include "bench/batch_trial.hpp"
#include "bench/host_add.hpp"
#include "bench/inputs.hpp"
#include "bench/lua_peers.hpp"

namespace gsg::bench {
namespace sentry {
namespace {

constexpr int sentry_count = 10'000;
constexpr int tick_count = 96;
constexpr int ticks_between_noises = 16;

constexpr const char* graph_text = R"(
system:
  id: sentry
  extends: state_machine
  nodes:
    {}
variables: {{pos: 0.0, energy: 0.0, damage: 0.0}}
events:
  noise: {{loudness: float}}
states:
  Calm:
    tick: energy += 0.125
    transitions: [{{to: Combat, event: noise, when: event.loudness >= 1.75}}]
    states:
      Idle: {{transitions: [{{to: Patrol, after: 0.5}}]}}
      Patrol: {{tick: pos += 0.0625, transitions: [{{to: Idle, after: 1}}]}}
  Combat:
    tick: energy -= 0.125
    transitions: [{{to: Calm, when: energy <= 0}}]
    states:
      Chase: {{tick: pos += 0.25, transitions: [{{to: Strike, after: 0.25}}]}}
      Strike:
        enter: damage = HostAdd(damage, energy)
        transitions: [{{to: Chase, after: 0.25}}]
)";

constexpr const char* script_text = R"(
local IDLE, PATROL, CHASE, STRIKE = 0, 1, 2, 3
local host_add, sentries = host_add, nil

function prepare()
  sentries = {}
  for i = 1, 10000 do sentries[i] = {state = IDLE, ticks = 0, pos = 0.0, energy = 0.0, damage = 0.0} end
end

local function hear(s, loudness)
  if s.state < CHASE and loudness >= 1.75 then s.state, s.ticks = CHASE, 0 end
end

local function step(s)
  local state, ticks = s.state, s.ticks + 1
  if state == IDLE then
    if ticks >= 8 then state, ticks = PATROL, 0 end
  elseif state == PATROL then
    if ticks >= 16 then state, ticks = IDLE, 0 end
  elseif ticks >= 4 then
    if state == CHASE then
      state, ticks = STRIKE, 0
      s.damage = host_add(s.damage, s.energy)
    else
      state, ticks = CHASE, 0
    end
  elseif s.energy <= 0 then
    state, ticks = IDLE, 0
  end
  s.state, s.ticks = state, ticks
  if state < CHASE then
    s.energy = s.energy + 0.125
    if state == PATROL then s.pos = s.pos + 0.0625 end
  else
    s.energy = s.energy - 0.125
    if state == CHASE then s.pos = s.pos + 0.25 end
  end
end

function run()
  local sentries, samples = sentries, samples
  for tick = 0, 95 do
    for i = 1 + tick % 16, 10000, 16 do hear(sentries[i], samples[i + 131 * tick]) end
    for i = 1, 10000 do step(sentries[i]) end
  end
end

function checksum()
  local sum = 0
  for i, s in ipairs(sentries) do
    sum = sum + 16 * ((i - 1) % 7 + 1) * (s.pos + 3 * s.energy + 5 * s.damage + s.state)
  end
  return sum
end
)";

template <typename Hear, typename Step>
void drive(const Hear& hear, const Step& step_all) {
  for (int tick = 0; tick < tick_count; ++tick) {
    for (int i = tick % ticks_between_noises; i < sentry_count; i += ticks_between_noises) {
      hear(i, inputs.samples[i + 131 * tick]);
    }
    step_all();
  }
}

double weigh(int index, double pos, double energy, double damage, int state) {
  return 16 * (index % 7 + 1) * (pos + 3 * energy + 5 * damage + state);
}

int state_number(const std::function<bool(const char*)>& is_in) {
  return is_in("Main/Calm/Patrol") + 2 * is_in("Main/Combat/Chase") +
         3 * is_in("Main/Combat/Strike");
}

class InVm : public GraphTrial {
 public:
  InVm() : GraphTrial(fmt::format(graph_text, host_add_node), sentry_count) {}

  void prepare() override {
    reset_all();
    start_all();
  }

  void run() override {
    const std::uint32_t noise = gsg_find_event(graph().program(), "noise");
    drive(
        [&](int i, float loudness) {
          const gsg_value field{.kind = GSG_FLOAT, .data = &loudness, .size = sizeof loudness};
          gsg_send(instance(i), noise, &field, 1);
        },
        [&] { tick_all(0.0625); });
  }

  double checksum() override {
    double sum = 0;
    for (int i = 0; i < sentry_count; ++i) {
      const int state = state_number([&](const char* path) { return in_state(i, path); });
      sum += weigh(i, number(i, "pos"), number(i, "energy"), number(i, "damage"), state);
    }
    return sum;
  }
};

class InBatch : public BatchTrial {
 public:
  explicit InBatch(gsg_simd simd)
      : BatchTrial(fmt::format(graph_text, host_add_node), sentry_count, simd) {}

  void run() override {
    const std::uint32_t noise = gsg_find_event(graph().program(), "noise");
    drive(
        [&](int i, float loudness) {
          const gsg_value field{.kind = GSG_FLOAT, .data = &loudness, .size = sizeof loudness};
          gsg_batch_send(batch(), i, noise, &field, 1);
        },
        [&] { gsg_batch_tick(batch(), 0.0625); });
  }

  double checksum() override {
    const std::vector<float> pos = floats("pos");
    const std::vector<float> energy = floats("energy");
    const std::vector<float> damage = floats("damage");
    double sum = 0;
    for (int i = 0; i < sentry_count; ++i) {
      const int state = state_number(
          [&](const char* path) { return in_state(i, gsg_find_state(graph().program(), path)); });
      sum += weigh(i, pos[i], energy[i], damage[i], state);
    }
    return sum;
  }
};

struct Sentry {
  enum State : int { Idle, Patrol, Chase, Strike };

  State state = Idle;
  int ticks = 0;
  float pos = 0;
  float energy = 0;
  float damage = 0;

  void enter(State next) {
    state = next;
    ticks = 0;
    if (next == Strike) {
      damage = host_add(damage, energy);
    }
  }

  void hear(float loudness) {
    if (state < Chase && loudness >= 1.75F) {
      enter(Chase);
    }
  }

  /// The innermost state's transition wins.
  void step() {
    constexpr std::array durations{8, 16, 4, 4};
    constexpr std::array siblings{Patrol, Idle, Strike, Chase};
    constexpr std::array paces{0.0F, 0.0625F, 0.25F, 0.0F};
    if (++ticks >= durations[state]) {
      enter(siblings[state]);
    } else if (state >= Chase && energy <= 0) {
      enter(Idle);
    }
    energy += state < Chase ? 0.125F : -0.125F;
    pos += paces[state];
  }
};

class InCpp : public Trial {
 public:
  void prepare() override { sentries_.assign(sentry_count, {}); }

  void run() override {
    drive([&](int i, float loudness) { sentries_[i].hear(loudness); },
          [&] {
            for (Sentry& each : sentries_) {
              each.step();
            }
          });
  }

  double checksum() override {
    double sum = 0;
    for (int i = 0; i < sentry_count; ++i) {
      const Sentry& each = sentries_[i];
      sum += weigh(i, each.pos, each.energy, each.damage, each.state);
    }
    return sum;
  }

 private:
  std::vector<Sentry> sentries_;
};

}  // namespace
}  // namespace sentry

std::vector<Workload> sentry_workloads() {
  using namespace sentry;
  return {
      {"sentry", "agent tick", sentry_count * tick_count, 39028618,
       with_lua_peers(with_batches<InBatch>({contender<InVm>(vm_name), contender<InCpp>(cpp_name)}),
                      script_text)}};
}

}  // namespace gsg::bench
