// The crowd as a programmer would write it by hand: a switch for each layer, over an array.

#include <utility>

#include "bench/workloads/crowd.hpp"

namespace gsg::bench::crowd {
namespace {

struct ActiveState {
  int number = 0;
  float time = 0;
};

struct Agent {
  float speed = 0;
  float threat = 0;
  float pos = 0;
  float stamina = 0;
  float heat = 0;
  float aim = 0;
  ActiveState move;
  ActiveState act;
  ActiveState look;
};

constexpr int stay = -1;

struct Move {
  enum : int { Idle, Walk, Run, Crouch, Tired, Count };

  static int pick(const Agent& a, int state, float t) {
    const bool can_run = a.speed >= 2.5F && a.stamina >= 2;
    switch (state) {
      case Idle:
        return can_run ? Run : a.speed >= 1 ? Walk : a.threat >= 3.5F ? Crouch : stay;
      case Walk:
        return a.speed < 1 ? Idle : can_run ? Run : a.threat >= 3.5F ? Crouch : stay;
      case Run:
        return a.stamina < 0.5F ? Tired : a.speed < 2.5F ? Walk : stay;
      case Crouch:
        return a.threat < 2 && t >= 0.25F ? Idle : t >= 1 ? Walk : stay;
      default:
        return t >= 0.75F ? Idle : a.stamina >= 3 && a.heat < 2 ? Walk : stay;
    }
  }

  static void tick(Agent& a, int state) {
    switch (state) {
      case Walk:
        a.pos += a.speed * 0.0625F;
        break;
      case Run:
        a.pos += a.speed * 0.125F;
        a.stamina -= 0.25F;
        break;
      case Crouch:
        a.stamina += 0.125F;
        break;
      default:
        a.stamina += 0.25F;
    }
  }
};

struct Act {
  enum : int { Ready, Aim, Attack, Reload, Dodge, Count };

  static int pick(const Agent& a, int state, float t) {
    switch (state) {
      case Ready:
        return a.threat >= 3 ? Attack : a.threat >= 1.5F ? Aim : stay;
      case Aim:
        if (a.threat < 1.5F) {
          return Ready;
        }
        return t >= 0.5F && a.aim >= 0 ? Attack : a.speed >= 3.5F ? Dodge : stay;
      case Attack:
        return a.heat >= 3 ? Reload : a.threat < 1 ? Ready : t >= 0.75F ? Aim : stay;
      case Reload:
        return a.heat < 0.5F ? Ready : t >= 1 ? Aim : stay;
      default:
        return t >= 0.375F ? Ready : a.heat >= 2 ? Reload : stay;
    }
  }

  static void tick(Agent& a, int state) {
    switch (state) {
      case Ready:
        a.heat -= 0.0625F;
        break;
      case Aim:
        a.aim += a.threat * 0.125F;
        break;
      case Attack:
        a.heat += 0.375F;
        break;
      case Reload:
        a.heat -= 0.25F;
        break;
      default:
        a.pos -= a.speed * 0.0625F;
    }
  }
};

struct Look {
  enum : int { Free, Scan, Track, Forward, Count };

  static int pick(const Agent& a, int state, float t) {
    switch (state) {
      case Free:
        return a.threat >= 2 ? Track : t >= 1 ? Scan : stay;
      case Scan:
        return a.threat >= 2 ? Track : t >= 0.5F ? Free : a.speed >= 3.5F ? Forward : stay;
      case Track:
        return a.threat < 2 && t >= 0.25F ? Scan : a.speed >= 3.5F && t >= 0.5F ? Forward : stay;
      default:
        return a.speed < 2 ? Free : t >= 0.75F ? Scan : stay;
    }
  }

  static void tick(Agent& a, int state) {
    switch (state) {
      case Free:
        a.aim -= 0.125F;
        break;
      case Scan:
        a.aim += 0.0625F;
        break;
      case Track:
        a.aim += a.threat * 0.0625F;
        break;
      default:
        a.aim -= a.speed * 0.0625F;
    }
  }
};

template <typename Rules, int Copies>
void step_from(Agent& agent, ActiveState& active, int copy, int state) {
  active.time += tick_seconds;
  const int next = Rules::pick(agent, state, active.time);
  if (next == stay) {
    Rules::tick(agent, state);
  } else {
    active = {(copy + 1) % Copies * Rules::Count + next, 0};
    Rules::tick(agent, next);
  }
}

/// Expands to a case for each state of each copy, as if they had all been written out.
template <typename Rules, int Copies, int... Numbers>
void step_copies(Agent& agent, ActiveState& active, std::integer_sequence<int, Numbers...>) {
  const int number = active.number;
  static_cast<void>(
      ((number == Numbers &&
        (step_from<Rules, Copies>(agent, active, Numbers / Rules::Count, Numbers % Rules::Count),
         true)) ||
       ...));
}

template <typename Rules, int Copies>
void step(Agent& agent, ActiveState& active) {
  if constexpr (Copies == 1) {
    step_from<Rules, 1>(agent, active, 0, active.number);
  } else {
    step_copies<Rules, Copies>(agent, active,
                               std::make_integer_sequence<int, Copies * Rules::Count>());
  }
}

template <int Copies>
class InCpp : public Trial {
 public:
  void prepare() override { agents_.assign(agent_count, {}); }

  [[gnu::flatten]] void run() override {
    for (int tick = 0; tick < tick_count; ++tick) {
      const float* speeds = speeds_at(tick);
      const float* threats = threats_at(tick);
      for (Agent& agent : agents_) {
        agent.speed = *speeds++;
        agent.threat = *threats++;
        step<Move, Copies>(agent, agent.move);
        step<Act, Copies>(agent, agent.act);
        step<Look, Copies>(agent, agent.look);
      }
    }
  }

  double checksum() override {
    const auto worth = [](ActiveState active) { return active.number + double{active.time}; };
    double sum = 0;
    for (int i = 0; i < agent_count; ++i) {
      const Agent& a = agents_[i];
      sum += weigh(i, a.pos, a.stamina, a.heat, a.aim,
                   worth(a.move) + 2 * worth(a.act) + 3 * worth(a.look));
    }
    return sum;
  }

 private:
  std::vector<Agent> agents_;
};

}  // namespace

Contender cpp_contender(int copies) {
  return copies == 1 ? contender<InCpp<1>>(cpp_name) : contender<InCpp<big_copies>>(cpp_name);
}

}  // namespace gsg::bench::crowd
