// A crowd of state machines that are never ticked. Each round, the host sends each one an event.

#include <algorithm>
#include <array>

#include "bench/batch_trial.hpp"
#include "bench/inputs.hpp"
#include "bench/lua_peers.hpp"

namespace gsg::bench {
namespace events {
namespace {

constexpr int agent_count = 10'000;
constexpr int round_count = 48;

enum Event : int { See, Lose, Hit, Heal };

constexpr const char* graph_text = R"-(
system: state_machine
variables: {hp: 100, score: 0, alarm: 0}
events: {see: {distance: int}, lose: {}, hit: {damage: int}, heal: {amount: int}}
states:
  Alive:
    transitions:
      - {event: heal, do: "hp = min(hp + event.amount, 100)"}
      - {event: hit, do: hp -= event.damage}
      - {to: Dead, event: hit, when: hp <= 0, priority: 1}
    states:
      Idle:
        enter: alarm = 0
        transitions:
          - {to: Fight, event: see, when: event.distance < 10}
          - {to: Alert, event: see}
          - {to: Alert, event: hit}
      Alert:
        enter: alarm += 1
        transitions:
          - {to: Fight, event: see, when: event.distance < 20}
          - {to: Fight, event: hit}
          - {to: Idle, event: lose}
      Fight:
        enter: score += 3
        exit: score += alarm
        transitions:
          - {to: Flee, event: hit, when: hp < 30}
          - {to: Alert, event: lose}
      Flee:
        enter: score += 7
        transitions:
          - {to: Idle, event: lose}
          - {to: Fight, event: heal, when: hp >= 50}
  Dead:
    enter: score += 100
    transitions: [{to: Alive, event: heal, do: hp = 100}]
)-";

constexpr const char* script_text = R"(
local N, ROUNDS = 10000, 48
local IDLE, ALERT, FIGHT, FLEE, DEAD = 0, 1, 2, 3, 4
local agents
function prepare()
  agents = {}
  for i = 1, N do agents[i] = {state = IDLE, hp = 100, score = 0, alarm = 0} end
end
local function go(a, to)
  if a.state == FIGHT then a.score = a.score + a.alarm end
  a.state = to
  if to == IDLE then a.alarm = 0 elseif to == ALERT then a.alarm = a.alarm + 1
  elseif to == FIGHT then a.score = a.score + 3 elseif to == FLEE then a.score = a.score + 7
  else a.score = a.score + 100 end
end
local on = {
  function(a, distance)
    local s = a.state
    if s == IDLE then go(a, distance < 10 and FIGHT or ALERT)
    elseif s == ALERT and distance < 20 then go(a, FIGHT) end
  end,
  function(a)
    local s = a.state
    if s == ALERT or s == FLEE then go(a, IDLE) elseif s == FIGHT then go(a, ALERT) end
  end,
  function(a, damage)
    local s = a.state
    if s == DEAD then return end
    local hp = a.hp - damage
    a.hp = hp
    if hp <= 0 then go(a, DEAD) elseif s == IDLE then go(a, ALERT) elseif s == ALERT then go(a, FIGHT)
    elseif s == FIGHT and hp < 30 then go(a, FLEE) end
  end,
  function(a, amount)
    local s = a.state
    if s == DEAD then a.hp = 100; go(a, IDLE); return end
    local hp = a.hp + amount
    if hp > 100 then hp = 100 end
    a.hp = hp
    if s == FLEE and hp >= 50 then go(a, FIGHT) end
  end}
function run()
  local agents, script, on = agents, script, on
  for round = 0, ROUNDS - 1 do
    local base = round * 131 % 6384
    for i = 1, N do
      local r = script[base + i]
      on[r % 4 + 1](agents[i], r % 41)
    end
  end
end
function checksum()
  local sum = 0
  for i = 1, N do local a = agents[i]; sum = sum + a.hp + 3 * a.score + 5 * a.alarm end
  return sum
end
)";

template <typename Send>
void drive(const Send& send) {
  for (int round = 0; round < round_count; ++round) {
    const int* script = &inputs.script[round * 131 % 6384];
    for (int i = 0; i < agent_count; ++i) {
      send(i, static_cast<Event>(script[i] % 4), script[i] % 41);
    }
  }
}

std::array<std::uint32_t, 4> event_indices(const gsg_program* program) {
  return {gsg_find_event(program, "see"), gsg_find_event(program, "lose"),
          gsg_find_event(program, "hit"), gsg_find_event(program, "heal")};
}

double weigh(double hp, double score, double alarm) {
  return hp + 3 * score + 5 * alarm;
}

class InVm : public GraphTrial {
 public:
  InVm() : GraphTrial(graph_text, agent_count) {}

  void prepare() override {
    reset_all();
    start_all();
  }

  void run() override {
    const std::array indices = event_indices(graph().program());
    drive([&](int i, Event event, std::int32_t amount) {
      const gsg_value field{.kind = GSG_INT, .data = &amount, .size = sizeof amount};
      gsg_send(instance(i), indices[event], &field, event == Lose ? 0 : 1);
    });
  }

  double checksum() override {
    double sum = 0;
    for (int i = 0; i < agent_count; ++i) {
      sum += weigh(number(i, "hp"), number(i, "score"), number(i, "alarm"));
    }
    return sum;
  }
};

class InBatch : public BatchTrial {
 public:
  explicit InBatch(gsg_simd simd) : BatchTrial(graph_text, agent_count, simd) {
    for (int i = 0; i < messages_at_once; ++i) {
      fields_[i] = {.kind = GSG_INT, .data = &amounts_[i], .size = sizeof amounts_[i]};
    }
  }

  void run() override {
    const std::array indices = event_indices(graph().program());
    drive([&](int i, Event event, std::int32_t amount) {
      const int place = i % messages_at_once;
      amounts_[place] = amount;
      messages_[place] = {static_cast<std::uint32_t>(i), indices[event], &fields_[place],
                          event == Lose ? 0U : 1U};
      if (place + 1 == messages_at_once) {
        gsg_batch_send_each(batch(), messages_.data(), messages_.size());
      }
    });
  }

  double checksum() override {
    const std::vector<std::int32_t> hp = ints("hp");
    const std::vector<std::int32_t> score = ints("score");
    const std::vector<std::int32_t> alarm = ints("alarm");
    double sum = 0;
    for (int i = 0; i < agent_count; ++i) {
      sum += weigh(hp[i], score[i], alarm[i]);
    }
    return sum;
  }

 private:
  static constexpr int messages_at_once = 100;
  static_assert(agent_count % messages_at_once == 0);

  std::array<std::int32_t, messages_at_once> amounts_{};
  std::array<gsg_value, messages_at_once> fields_{};
  std::array<gsg_batch_message, messages_at_once> messages_{};
};

struct Agent {
  enum State : int { Idle, Alert, Fight, Flee, Dead };

  State state = Idle;
  int hp = 100;
  int score = 0;
  int alarm = 0;

  void go(State next) {
    constexpr std::array rewards{0, 0, 3, 7, 100};
    score += rewards[next] + (state == Fight ? alarm : 0);
    state = next;
    if (next == Idle) {
      alarm = 0;
    } else if (next == Alert) {
      ++alarm;
    }
  }

  void see(int distance) {
    if (state == Idle) {
      go(distance < 10 ? Fight : Alert);
    } else if (state == Alert && distance < 20) {
      go(Fight);
    }
  }

  void lose() {
    if (state == Alert || state == Flee) {
      go(Idle);
    } else if (state == Fight) {
      go(Alert);
    }
  }

  void hit(int damage) {
    if (state == Dead) {
      return;
    }
    hp -= damage;
    if (hp <= 0) {
      go(Dead);
    } else if (state == Idle) {
      go(Alert);
    } else if (state == Alert) {
      go(Fight);
    } else if (state == Fight && hp < 30) {
      go(Flee);
    }
  }

  void heal(int amount) {
    hp = state == Dead ? 100 : std::min(hp + amount, 100);
    if (state == Dead) {
      go(Idle);
    } else if (state == Flee && hp >= 50) {
      go(Fight);
    }
  }

  void hear(Event event, int amount) {
    switch (event) {
      case See:
        return see(amount);
      case Lose:
        return lose();
      case Hit:
        return hit(amount);
      case Heal:
        return heal(amount);
    }
  }
};

class InCpp : public Trial {
 public:
  void prepare() override { agents_.assign(agent_count, {}); }

  void run() override {
    drive([&](int i, Event event, int amount) { agents_[i].hear(event, amount); });
  }

  double checksum() override {
    double sum = 0;
    for (const Agent& each : agents_) {
      sum += weigh(each.hp, each.score, each.alarm);
    }
    return sum;
  }

 private:
  std::vector<Agent> agents_;
};

}  // namespace
}  // namespace events

std::vector<Workload> events_workloads() {
  using namespace events;
  return {
      {"events", "event", agent_count * round_count, 3827527,
       with_lua_peers(with_batches<InBatch>({contender<InVm>(vm_name), contender<InCpp>(cpp_name)}),
                      script_text)}};
}

}  // namespace gsg::bench
