// Agents with a reactive behaviour tree of 20 nodes and cases. The peers have no tree, only the
// tests that it comes down to.

#include <array>
#include <vector>

#include "bench/graph_trial.hpp"
#include "bench/lua_peers.hpp"

namespace gsg::bench {
namespace tree {
namespace {

constexpr int agent_count = 2'000;
constexpr int tick_count = 200;

constexpr const char* graph_text = R"(
system: flow
variables: {speed: 1, distance: 0, hp: 60, ammo: 2, potions: 0, score: 0}
nodes:
  start: {type: OnStart, Output: think}
  move: {type: OnUpdate, Output: distance = (distance + speed) % 64}
  think:
    type: Selector
    Repeat: true
    Cases:
      - when: hp < 20
        Output:
          type: Selector
          Cases:
            - {when: potions > 0, Output: [{type: Wait, Duration: 2}, potions -= 1, hp += 50]}
            - Output: [{type: Wait, Duration: 3}, hp += 5]
      - when: distance < 24
        Output:
          type: Selector
          Cases:
            - Output:
                - {type: Fail, when: ammo == 0}
                - {type: Wait, Duration: 1}
                - ammo -= 1
                - score += 3
                - hp -= 7
            - {when: distance < 8, Output: [{type: Wait, Duration: 2}, score += 5, hp -= 11]}
            - Output: [{type: Wait, Duration: 4}, ammo = 5]
      - Output:
          - {type: For, To: 3, Body: [{type: Wait, Duration: 2}, score += 1]}
          - potions += 1
)";

constexpr const char* script_text = R"(
local REST, DRINK, BANDAGE, SHOOT, STRIKE, RELOAD, PATROL = 0, 1, 2, 3, 4, 5, 6
local durations, agents = {2, 3, 1, 2, 4, 2}, nil

local function branch_of(a) return a.hp < 20 and 1 or a.distance < 24 and 2 or 3 end

local function choose(a, branch)
  local act = PATROL
  if branch == 1 then
    act = a.potions > 0 and DRINK or BANDAGE
  elseif branch == 2 then
    act = a.ammo > 0 and SHOOT or a.distance < 8 and STRIKE or RELOAD
  end
  a.branch, a.act, a.left, a.legs = branch, act, durations[act], 3
end

local function finish(a)
  local act = a.act
  if act == PATROL then
    a.score, a.legs = a.score + 1, a.legs - 1
    if a.legs > 0 then a.left = 2; return false end
    a.potions = a.potions + 1
  elseif act == DRINK then a.potions, a.hp = a.potions - 1, a.hp + 50
  elseif act == BANDAGE then a.hp = a.hp + 5
  elseif act == SHOOT then a.ammo, a.score, a.hp = a.ammo - 1, a.score + 3, a.hp - 7
  elseif act == STRIKE then a.score, a.hp = a.score + 5, a.hp - 11
  else a.ammo = 5 end
  a.act = REST
  return true
end

local function step(a)
  a.left = a.left - 1
  if not (a.left == 0 and finish(a)) then
    local branch, act, near = branch_of(a), a.act, a.distance < 8
    if act == REST or branch ~= a.branch or (act == STRIKE and not near) or (act == RELOAD and near) then
      choose(a, branch)
    end
  end
  a.distance = (a.distance + a.speed) % 64
end

function prepare()
  agents = {}
  for i = 0, 1999 do
    local a = {speed = 1 + i % 7, distance = i % 64, hp = 60, ammo = 2, potions = 0, score = 0}
    choose(a, branch_of(a))
    agents[i + 1] = a
  end
end

function run()
  local agents = agents
  for _ = 1, 200 do
    for i = 1, 2000 do step(agents[i]) end
  end
end

function checksum()
  local sum = 0
  for _, a in ipairs(agents) do sum = sum + a.score + 3 * a.hp + 5 * a.ammo end
  return sum
end
)";

int speed_of(int agent) {
  return 1 + agent % 7;
}

int first_distance_of(int agent) {
  return agent % 64;
}

class InVm : public GraphTrial {
 public:
  InVm() : GraphTrial(graph_text, agent_count) {}

  void prepare() override {
    reset_all();
    for (int i = 0; i < agent_count; ++i) {
      set(i, "speed", speed_of(i));
      set(i, "distance", first_distance_of(i));
    }
    start_all();
  }

  void run() override {
    for (int tick = 0; tick < tick_count; ++tick) {
      tick_all(1);
    }
  }

  double checksum() override {
    double sum = 0;
    for (int i = 0; i < agent_count; ++i) {
      sum += number(i, "score") + 3 * number(i, "hp") + 5 * number(i, "ammo");
    }
    return sum;
  }

 private:
  void set(int agent, const std::string& name, std::int32_t value) {
    require(gsg_set(instance(agent), graph().variable(name),
                    {.kind = GSG_INT, .data = &value, .size = sizeof value}));
  }
};

struct Agent {
  enum Act : int { Rest, Drink, Bandage, Shoot, Strike, Reload, Patrol };
  enum Branch : int { Heal, Fight, Roam };

  int speed = 1;
  int distance = 0;
  int hp = 60;
  int ammo = 2;
  int potions = 0;
  int score = 0;
  Branch branch = Roam;
  Act act = Rest;
  int ticks_left = 0;
  int legs = 0;

  Branch wanted_branch() const {
    if (hp < 20) {
      return Heal;
    }
    return distance < 24 ? Fight : Roam;
  }

  void choose() {
    constexpr std::array durations{0, 2, 3, 1, 2, 4, 2};
    branch = wanted_branch();
    if (branch == Heal) {
      act = potions > 0 ? Drink : Bandage;
    } else if (branch == Roam) {
      act = Patrol;
    } else if (ammo > 0) {
      act = Shoot;
    } else {
      act = distance < 8 ? Strike : Reload;
    }
    ticks_left = durations[act];
    legs = 3;
  }

  /// False if the act goes on.
  bool finish() {
    constexpr std::array gains{0, 0, 0, 3, 5, 0, 1};
    constexpr std::array healing{0, 50, 5, -7, -11, 0, 0};
    score += gains[act];
    hp += healing[act];
    if (act == Patrol && --legs > 0) {
      ticks_left = 2;
      return false;
    }
    potions += (act == Patrol ? 1 : 0) - (act == Drink ? 1 : 0);
    ammo = act == Reload ? 5 : ammo - (act == Shoot ? 1 : 0);
    act = Rest;
    return true;
  }

  void step() {
    const bool has_finished = --ticks_left == 0 && finish();
    const bool is_outdated =
        act == Rest || branch != wanted_branch() || act == (distance < 8 ? Reload : Strike);
    if (!has_finished && is_outdated) {
      choose();
    }
    distance = (distance + speed) % 64;
  }
};

class InCpp : public Trial {
 public:
  void prepare() override {
    agents_.clear();
    for (int i = 0; i < agent_count; ++i) {
      agents_.push_back({speed_of(i), first_distance_of(i)});
      agents_.back().choose();
    }
  }

  void run() override {
    for (int tick = 0; tick < tick_count; ++tick) {
      for (Agent& agent : agents_) {
        agent.step();
      }
    }
  }

  double checksum() override {
    double sum = 0;
    for (const Agent& agent : agents_) {
      sum += agent.score + 3 * agent.hp + 5 * agent.ammo;
    }
    return sum;
  }

 private:
  std::vector<Agent> agents_;
};

}  // namespace
}  // namespace tree

std::vector<Workload> tree_workloads() {
  using namespace tree;
  return {{"tree", "agent tick", agent_count * tick_count, 522722,
           with_lua_peers({contender<InVm>(vm_name), contender<InCpp>(cpp_name)}, script_text)}};
}

}  // namespace gsg::bench
