// Many scripts that each do a little and then wait. The graphs are in a world or a batch, which is
// just ticked, and the peers schedule with a timing wheel.

#include <array>
#include <numeric>

#include "bench/batch_trial.hpp"
#include "bench/inputs.hpp"
#include "bench/lua_peers.hpp"
#include "bench/world_trial.hpp"

namespace gsg::bench {
namespace waits {
namespace {

constexpr int script_count = 10'000;
constexpr int last_tick = 255;
constexpr int ticks_per_second = 64;

constexpr const char* graph_text = R"(
system: flow
variables: {id: 0, period: 0.0, n: 0, acc: 0, x: 0.0}
nodes:
  start: {type: OnStart, Output: forever}
  forever:
    type: While
    Condition: true
    Body:
      - n += 1
      - x += 0.25
      - acc = n * 3 + id - acc
      - {type: If, Condition: x >= 4, IfTrue: [x -= 4, acc += 1]}
      - {type: Wait, Duration: period}
)";

constexpr const char* script_text = R"(
local resume, yield = coroutine.resume, coroutine.yield
local wheel, readers

local function behaviour(id, period)
  local n, acc, x = 0, 0, 0.0
  readers[id + 1] = function() return n + acc end
  yield()
  while true do
    n = n + 1
    x = x + 0.25
    acc = n * 3 + id - acc
    if x >= 4 then x = x - 4; acc = acc + 1 end
    yield(period)
  end
end

function prepare()
  wheel, readers = {}, {}
  for slot = 1, 32 do wheel[slot] = {count = 0} end
  for id = 0, 9999 do
    local script = coroutine.create(behaviour)
    resume(script, id, 1 + math.floor(4 * samples[id + 1]))
    wheel[1][id + 1] = script
  end
  wheel[1].count = 10000
end

function run()
  local wheel = wheel
  for tick = 0, 255 do
    local due = wheel[tick % 32 + 1]
    for i = 1, due.count do
      local script = due[i]
      local _, ticks = resume(script)
      local later = wheel[(tick + ticks) % 32 + 1]
      local count = later.count + 1
      later[count] = script
      later.count = count
    end
    due.count = 0
  end
end

function checksum()
  local sum = 0
  for _, read in ipairs(readers) do sum = sum + read() end
  return sum
end
)";

int period_of(int id) {
  return 1 + static_cast<int>(4 * inputs.samples[id]);
}

int resume_count() {
  int count = 0;
  for (int id = 0; id < script_count; ++id) {
    count += 1 + last_tick / period_of(id);
  }
  return count;
}

/// Runs every script at tick 0, and then at the tick that `resume(id, tick)` gives.
class TimingWheel {
 public:
  template <typename Resume>
  void run(const Resume& resume) {
    for (std::vector<int>& slot : slots_) {
      slot.clear();
    }
    for (int id = 0; id < script_count; ++id) {
      slot_of(resume(id, 0)).push_back(id);
    }
    for (int tick = 1; tick <= last_tick; ++tick) {
      for (const int id : slot_of(tick)) {
        slot_of(resume(id, tick)).push_back(id);
      }
      slot_of(tick).clear();
    }
  }

 private:
  std::vector<int>& slot_of(int tick) { return slots_[tick % slots_.size()]; }

  std::array<std::vector<int>, 32> slots_;
};

class InVm : public WorldTrial {
 public:
  InVm() : WorldTrial(graph_text, script_count) {}

  void prepare() override {
    start_afresh();
    for (int id = 0; id < script_count; ++id) {
      const gsg_id script = add();
      set(script, "id", GSG_INT, id);
      set(script, "period", GSG_FLOAT, static_cast<float>(period_of(id)) / ticks_per_second);
    }
  }

  void run() override {
    for (gsg_id script = 1; script <= script_count; ++script) {
      gsg_world_start(world(), script, 0);
    }
    for (int tick = 1; tick <= last_tick; ++tick) {
      gsg_world_tick(world(), 1.0 / ticks_per_second);
    }
  }

  double checksum() override { return sum("n") + sum("acc"); }
};

class InBatch : public BatchTrial {
 public:
  explicit InBatch(gsg_simd simd) : BatchTrial(graph_text, script_count, simd) {}

  void prepare() override {
    reset_all();
    for (int id = 0; id < script_count; ++id) {
      const float seconds = static_cast<float>(period_of(id)) / ticks_per_second;
      require(gsg_batch_set(batch(), graph().variable("id"), id, 1, GSG_INT, &id, 0));
      require(gsg_batch_set(batch(), graph().variable("period"), id, 1, GSG_FLOAT, &seconds, 0));
    }
  }

  void run() override {
    gsg_batch_start_all(batch(), 0);
    for (int tick = 1; tick <= last_tick; ++tick) {
      gsg_batch_tick(batch(), 1.0 / ticks_per_second);
    }
  }

  double checksum() override {
    const std::vector<std::int32_t> n = ints("n");
    const std::vector<std::int32_t> acc = ints("acc");
    return std::accumulate(n.begin(), n.end(), 0.0) + std::accumulate(acc.begin(), acc.end(), 0.0);
  }
};

class InCpp : public Trial {
 public:
  void prepare() override {
    for (int id = 0; id < script_count; ++id) {
      scripts_[id] = {.period = period_of(id)};
    }
  }

  void run() override {
    wheel_.run([&](int id, int tick) {
      Script& script = scripts_[id];
      script.n += 1;
      script.x += 0.25F;
      script.acc = script.n * 3 + id - script.acc;
      if (script.x >= 4) {
        script.x -= 4;
        script.acc += 1;
      }
      return tick + script.period;
    });
  }

  double checksum() override {
    double sum = 0;
    for (const Script& script : scripts_) {
      sum += script.n + script.acc;
    }
    return sum;
  }

 private:
  struct Script {
    int period = 0;
    int n = 0;
    int acc = 0;
    float x = 0;
  };

  TimingWheel wheel_;
  std::vector<Script> scripts_ = std::vector<Script>(script_count);
};

}  // namespace
}  // namespace waits

std::vector<Workload> waits_workloads() {
  using namespace waits;
  return {
      {"waits", "resume", static_cast<double>(resume_count()), 13614930,
       with_lua_peers(with_batches<InBatch>({contender<InVm>(vm_name), contender<InCpp>(cpp_name)}),
                      script_text)}};
}

}  // namespace gsg::bench
