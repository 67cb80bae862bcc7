#include <algorithm>
#include <cmath>

#include "bench/host_add.hpp"
#include "bench/workloads/controller.hpp"

namespace gsg::bench::controller {
namespace {

class Fighter {
 public:
  explicit Fighter(double& total) : total_(&total) { move_to(Idle); }

  int health() const { return health_; }

  void play(int tick, const Controls& controls) {
    controls_ = controls;
    now_ = tick;
    if (controls.button == Controls::Jump) {
      jump_until_ = jump() ? -1 : tick + 6;
    } else if (controls.button == Controls::Attack) {
      attack_until_ = attack() ? -1 : tick + 12;
    } else if (controls.button == Controls::Hurt) {
      hurt(controls.damage);
    }
    now_ = tick + 1;
    step();
  }

 private:
  enum Movement : int { Idle, Run, Coyote, Jump, Fall };
  enum Action : int { Ready, Slash, Backhand, Smash, Stunned, Dead };

  void call_host(float x, float y = 0) const { *total_ += host_add(x, y); }
  bool is_attacking() const { return action_ >= Slash && action_ <= Smash; }

  void move_to(Movement next) {
    constexpr std::array<float, 5> clip_lengths{4, 3, 0, 4, 4};
    movement_ = next;
    moved_at_ = now_;
    if (next != Coyote) {
      call_host(clip_lengths[next]);
    }
    if (next == Jump) {
      call_host(0, 6 - controls_.velocity[1]);
      controls_.velocity[1] = 6;
    }
  }

  void act(Action next) {
    constexpr std::array<float, 6> clip_lengths{0, 5, 8, 5, 7, 3};
    action_ = next;
    acted_at_ = now_;
    if (next != Ready) {
      call_host(clip_lengths[next]);
    }
    if (next == Stunned) {
      call_host(-4 * host_add(1, 0));
    }
  }

  bool jump() {
    const bool can = action_ == Ready && movement_ <= Coyote;
    if (can) {
      move_to(Jump);
    }
    return can;
  }

  bool attack() {
    const bool can =
        action_ == Ready ? movement_ <= Run : action_ <= Backhand && now_ - acted_at_ >= 16;
    if (can) {
      act(static_cast<Action>(action_ + 1));
    }
    return can;
  }

  void hurt(int damage) {
    if (action_ == Dead) {
      return;
    }
    health_ = std::max(health_ - damage, 0);
    if (health_ == 0) {
      act(Dead);
    } else if (damage >= 10) {
      act(Stunned);
    }
  }

  void step_movement(bool is_tilted) {
    const bool is_falling = controls_.velocity[1] <= 0;
    if (movement_ <= Run) {
      const Movement wanted = !controls_.grounded             ? Coyote
                              : action_ == Ready && is_tilted ? Run
                                                              : Idle;
      if (wanted != movement_) {
        move_to(wanted);
      }
    } else if (controls_.grounded && is_falling) {
      move_to(Idle);
    } else if ((movement_ == Coyote && now_ - moved_at_ >= 8) ||
               (movement_ == Jump && is_falling)) {
      move_to(Fall);
    }
    if (movement_ == Idle) {
      call_host(0);
    } else if (movement_ == Run || action_ == Ready) {
      call_host(controls_.stick[0], 5);
    }
  }

  void step() {
    constexpr std::array strike_times{0, 7, 7, 20};
    constexpr std::array<float, 4> strikes{0, 10, 15, 30};
    constexpr std::array durations{0, 32, 32, 52, 39};
    if (is_attacking() && now_ - acted_at_ == strike_times[action_]) {
      call_host(strikes[action_]);
    }
    const auto [x, y] = controls_.stick;
    const bool is_tilted = std::sqrt(x * x + y * y) > 0.2F;
    step_movement(is_tilted);
    if (action_ >= Slash && action_ <= Stunned && now_ - acted_at_ >= durations[action_]) {
      act(Ready);
    }
    if (is_attacking() && host_add(controls_.is_near_enemy ? 1 : 0, 0) > 0) {
      call_host(host_add(0.5F, 0));
    } else if (action_ == Ready && is_tilted) {
      call_host(y);
    }
    if (now_ <= jump_until_ && jump()) {
      jump_until_ = -1;
    }
    if (now_ <= attack_until_ && attack()) {
      attack_until_ = -1;
    }
  }

  double* total_;
  Controls controls_;
  Movement movement_ = Idle;
  Action action_ = Ready;
  int health_ = 100;
  int now_ = 0;
  int moved_at_ = 0;
  int acted_at_ = 0;
  int jump_until_ = -1;
  int attack_until_ = -1;
};

class Fighters : public Trial {
 public:
  void prepare() override {
    total_ = 0;
    fighters_.clear();
    for (int i = 0; i < fighter_count; ++i) {
      fighters_.emplace_back(total_);
    }
  }

  void run() override {
    for (int tick = 0; tick < tick_count; ++tick) {
      for (int i = 0; i < fighter_count; ++i) {
        fighters_[i].play(tick, controls_at(tick, i));
      }
    }
  }

  double checksum() override {
    double sum = 4 * total_;
    for (const Fighter& each : fighters_) {
      sum += each.health();
    }
    return sum;
  }

 private:
  double total_ = 0;
  std::vector<Fighter> fighters_;
};

}  // namespace

Contender cpp_contender() {
  return contender<Fighters>(cpp_name);
}

const char* const script_text = R"(
local host = host_add
local N, TICKS = 1000, 256
local floor, sqrt = math.floor, math.sqrt
local IDLE, RUN, COYOTE, JUMP, FALL = 0, 1, 2, 3, 4
local READY, SLASH, BACKHAND, SMASH, STUNNED, DEAD = 0, 1, 2, 3, 4, 5
local script, agents, sum, now = script
local MOVE_CLIP, ACT_CLIP = {[0] = 4, 3, 0, 4, 4}, {[0] = 0, 5, 8, 5, 7, 3}
local STRIKE_AT, STRIKE, LASTS = {7, 7, 20}, {10, 15, 30}, {32, 32, 52, 39}
function prepare()
  agents, sum = {}, 4 * N
  for i = 1, N do
    agents[i] = {move = IDLE, move_at = 0, act = READY, act_at = 0, locked = false, health = 100,
      jump_until = -1, attack_until = -1, x = 0.0, y = 0.0, grounded = true, vy = 0.0, near = false}
  end
end
local function move_to(a, s)
  a.move, a.move_at = s, now
  if s ~= COYOTE then sum = sum + host(MOVE_CLIP[s], 0) end
  if s == JUMP then sum = sum + host(0, 6 - a.vy); a.vy = 6.0 end
end
local function act_to(a, s)
  a.act, a.act_at = s, now
  if s ~= READY then sum = sum + host(ACT_CLIP[s], 0) end
  if s == STUNNED then sum = sum + host(-4 * host(1, 0), 0) end
end
local function jump(a)
  if a.act == READY and a.move <= COYOTE then move_to(a, JUMP); return true end
end
local function attack(a)
  local s = a.act
  if s == READY and a.move <= RUN or (s == SLASH or s == BACKHAND) and now - a.act_at >= 16 then
    act_to(a, s + 1)
    return true
  end
end
local function hurt(a, damage)
  if a.act == DEAD then return end
  a.health = a.health > damage and a.health - damage or 0
  if a.health == 0 then act_to(a, DEAD) elseif damage >= 10 then act_to(a, STUNNED) end
end
local function tick(a)
  local act, move, x, y = a.act, a.move, a.x, a.y
  if act >= SLASH and act <= SMASH and now - a.act_at == STRIKE_AT[act] then
    sum = sum + host(STRIKE[act], 0)
  end
  local tilted = sqrt(x * x + y * y) > 0.2
  if move <= RUN then
    local steering = act == READY and tilted
    if not a.grounded then move_to(a, COYOTE)
    elseif move == IDLE and steering then move_to(a, RUN)
    elseif move == RUN and not steering then move_to(a, IDLE) end
  elseif a.grounded and a.vy <= 0 then move_to(a, IDLE)
  elseif move == COYOTE and now - a.move_at >= 8 or move == JUMP and a.vy <= 0 then
    move_to(a, FALL)
  end
  move = a.move
  if move == IDLE then sum = sum + host(0, 0)
  elseif move == RUN or act == READY then sum = sum + host(x, 5) end
  if act >= SLASH and act <= STUNNED and now - a.act_at >= LASTS[act] then
    act_to(a, READY)
    act = READY
  end
  a.locked = act >= SLASH and act <= SMASH and host(a.near and 1 or 0, 0) > 0
  if a.locked then sum = sum + host(host(0.5, 0), 0)
  elseif act == READY and tilted then sum = sum + host(y, 0) end
  if now <= a.jump_until and jump(a) then a.jump_until = -1 end
  if now <= a.attack_until and attack(a) then a.attack_until = -1 end
end
function run()
  for t = 0, TICKS - 1 do
    local slow, fast = floor(t / 16) * 131, t * 53
    for i = 1, N do
      local a, s, f = agents[i], script[slow + i], script[fast + i] % 256
      now = t
      a.x, a.y = (s % 5 - 2) * 0.25, (s % 3 - 1) * 0.5
      a.grounded, a.vy, a.near = s % 7 ~= 0, s % 4 - 2.0, s % 2 == 0
      if f < 4 then a.jump_until = jump(a) and -1 or t + 6
      elseif f < 10 then a.attack_until = attack(a) and -1 or t + 12
      elseif f == 10 then hurt(a, 5 + s % 2 * 7) end
      now = t + 1
      tick(a)
    end
  end
end
function checksum()
  local total = 4 * sum
  for i = 1, N do total = total + agents[i].health end
  return total
end
)";

}  // namespace gsg::bench::controller
