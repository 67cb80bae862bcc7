// The character controller of examples/controller, as it is: three layers, buffered events, and
// host nodes on every tick. Each host node adds something of its inputs to one total.

#include "bench/workloads/controller.hpp"

#include <fstream>
#include <iterator>

#include "bench/batch_trial.hpp"
#include "bench/host_add.hpp"
#include "bench/lua_peers.hpp"

namespace gsg::bench {
namespace controller {
namespace {

std::string graph_text() {
  std::ifstream file(GSG_SOURCE_DIR "/examples/controller/controller.yaml");
  return {std::istreambuf_iterator<char>(file), {}};
}

struct Game {
  double total = 0;
  std::array<Controls, fighter_count> controls;
};

gsg_answer add_to_total(void* user, float x, float y = 0) {
  static_cast<Game*>(user)->total += host_add(x, y);
  return GSG_DONE;
}

const float* vector_input(const gsg_call* call) {
  gsg_value value{};
  gsg_input(call, 0, &value);
  return static_cast<const float*>(value.data);
}

gsg_answer play_animation(gsg_call* call, void* user) {
  gsg_value clip{};
  gsg_input(call, 0, &clip);
  return add_to_total(user, static_cast<float>(clip.size));
}

gsg_answer animate(gsg_call* call, void* user) {
  return gsg_call_phase(call) == GSG_PHASE_ENTER ? play_animation(call, user) : GSG_DONE;
}

void move_directly(const gsg_instance* /*fighter*/, void* user, const float* way, float speed,
                   float /*acceleration*/) {
  add_to_total(user, way[0], speed);
}

gsg_answer move(gsg_call* call, void* user) {
  float speed = 0;
  gsg_input_float(call, 1, &speed);
  move_directly(nullptr, user, vector_input(call), speed, 0);
  return GSG_DONE;
}

void turn_directly(const gsg_instance* /*fighter*/, void* user, const float* way, float /*speed*/) {
  add_to_total(user, way[1]);
}

gsg_answer turn(gsg_call* call, void* user) {
  turn_directly(nullptr, user, vector_input(call), 0);
  return GSG_DONE;
}

gsg_answer apply_impulse(gsg_call* call, void* user) {
  const float* impulse = vector_input(call);
  return add_to_total(user, impulse[0], impulse[1]);
}

bool is_enemy_within(const gsg_instance* fighter, void* user, float /*metres*/) {
  const auto index = reinterpret_cast<std::uintptr_t>(fighter->user);
  const bool is_near = static_cast<Game*>(user)->controls[index].is_near_enemy;
  return host_add(is_near ? 1 : 0, 0) > 0;
}

gsg_answer enemy_within(gsg_call* call, void* user) {
  gsg_output_bool(call, 0, is_enemy_within(gsg_call_instance(call), user, 0));
  return GSG_DONE;
}

gsg_answer to_enemy(gsg_call* call, void* /*user*/) {
  const std::array direction{1.0F, host_add(0.5F, 0)};
  gsg_output(call, 0, {.kind = GSG_VEC2, .data = direction.data(), .size = sizeof direction});
  return GSG_DONE;
}

void hear_strike(const gsg_instance* instance, std::uint32_t event, void* user) {
  gsg_value damage{};
  gsg_get_event_field(instance, event, 0, &damage);
  add_to_total(user, static_cast<float>(*static_cast<const std::int32_t*>(damage.data)));
}

Host host_of(Game& game) {
  return {.bindings = {{"Animate", animate, &game},
                       {"PlayAnimation", play_animation, &game},
                       {"Move", move, &game},
                       {"Turn", turn, &game},
                       {"ApplyImpulse", apply_impulse, &game},
                       {"EnemyWithin", enemy_within, &game},
                       {"ToEnemy", to_enemy, &game}},
          .on_event = hear_strike,
          .user = &game,
          .direct_bindings = {
              direct_binding("Move", move_directly, "(vec2, float, float)", &game),
              direct_binding("Turn", turn_directly, "(vec2, float)", &game),
              direct_binding("EnemyWithin", is_enemy_within, "(float) -> (bool)", &game)}};
}

struct Indices {
  const gsg_program* program;
  std::uint32_t stick = gsg_find_variable(program, "move_input");
  std::uint32_t grounded = gsg_find_variable(program, "grounded");
  std::uint32_t velocity = gsg_find_variable(program, "velocity");
  /// For each button.
  std::array<std::uint32_t, 4> events{GSG_NONE, gsg_find_event(program, "jump"),
                                      gsg_find_event(program, "attack"),
                                      gsg_find_event(program, "hurt")};

  /// `send` takes the arguments of gsg_send that follow the instance.
  template <typename Send>
  void press(const Controls& controls, const Send& send) const {
    if (controls.button != Controls::None) {
      const gsg_value damage{.kind = GSG_INT, .data = &controls.damage, .size = sizeof(int)};
      send(events[controls.button], &damage, controls.button == Controls::Hurt ? 1 : 0);
    }
  }
};

class InVm : private Game, public GraphTrial {
 public:
  InVm() : GraphTrial(graph_text(), fighter_count, host_of(*this)) {}

  void prepare() override {
    total = 0;
    reset_all();
    start_all();
  }

  void run() override {
    const Indices at{graph().program()};
    for (int tick = 0; tick < tick_count; ++tick) {
      for (int i = 0; i < fighter_count; ++i) {
        const gsg_instance* fighter = instance(i);
        const Controls& now = controls[i] = controls_at(tick, i);
        gsg_set(fighter, at.stick,
                {.kind = GSG_VEC2, .data = &now.stick, .size = sizeof now.stick});
        gsg_set_bool(fighter, at.grounded, now.grounded);
        gsg_set(fighter, at.velocity,
                {.kind = GSG_VEC3, .data = &now.velocity, .size = sizeof now.velocity});
        at.press(now, [&](auto... event) { gsg_send(fighter, event...); });
      }
      tick_all(1.0 / 64);
    }
  }

  double checksum() override {
    double sum = 4 * total;
    for (int i = 0; i < fighter_count; ++i) {
      sum += number(i, "health");
    }
    return sum;
  }
};

class InBatch : private Game, public BatchTrial {
 public:
  explicit InBatch(gsg_simd simd) : BatchTrial(graph_text(), fighter_count, simd, host_of(*this)) {}

  void prepare() override {
    total = 0;
    BatchTrial::prepare();
  }

  void run() override {
    const Indices at{graph().program()};
    std::array<std::int32_t, fighter_count> grounded{};
    for (int tick = 0; tick < tick_count; ++tick) {
      for (int i = 0; i < fighter_count; ++i) {
        controls[i] = controls_at(tick, i);
        grounded[i] = controls[i].grounded ? 1 : 0;
      }
      gsg_batch_set(batch(), at.stick, 0, fighter_count, GSG_VEC2, &controls[0].stick,
                    sizeof(Controls));
      gsg_batch_set(batch(), at.grounded, 0, fighter_count, GSG_BOOL, grounded.data(), 0);
      gsg_batch_set(batch(), at.velocity, 0, fighter_count, GSG_VEC3, &controls[0].velocity,
                    sizeof(Controls));
      for (int i = 0; i < fighter_count; ++i) {
        at.press(controls[i], [&](auto... event) { gsg_batch_send(batch(), i, event...); });
      }
      gsg_batch_tick(batch(), 1.0 / 64);
    }
  }

  double checksum() override {
    double sum = 4 * total;
    for (const std::int32_t health : ints("health")) {
      sum += health;
    }
    return sum;
  }
};

}  // namespace
}  // namespace controller

std::vector<Workload> controller_workloads() {
  using namespace controller;
  return {{"controller", "agent tick", fighter_count * tick_count, 2982527,
           with_lua_peers(with_batches<InBatch>({contender<InVm>(vm_name), cpp_contender()}),
                          script_text)}};
}

}  // namespace gsg::bench
