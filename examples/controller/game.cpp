#include "game.hpp"

#include <istream>
#include <sstream>
#include <string>

namespace arena {
namespace {

constexpr float frame_seconds = 1.0F / 60;
constexpr float sword_reach = 2.5F;

World& world_of(const gsg::Call& call) {
  return *call.instance().user<World>();
}

void animate(gsg::Call& call, const std::string& clip, float /*speed*/, float /*blend*/,
             bool /*loop*/) {
  if (call.phase() == GSG_PHASE_ENTER || call.phase() == GSG_PHASE_CALL) {
    world_of(call).clips.push_back(clip);
  }
}

void move(gsg::Call& call, gsg::Vec2 direction, float speed, float acceleration) {
  world_of(call).steer({direction.x * speed, direction.y * speed}, acceleration * frame_seconds);
}

void turn(gsg::Call& call, gsg::Vec2 direction, float speed) {
  world_of(call).turn(direction, speed * frame_seconds);
}

void apply_impulse(gsg::Call& call, gsg::Vec3 impulse) {
  gsg::Vec3& velocity = world_of(call).velocity;
  velocity = {velocity.x + impulse.x, velocity.y + impulse.y, velocity.z + impulse.z};
}

void strike(gsg::InstanceView hero, int damage) {
  World& world = *hero.user<World>();
  world.enemy_health -= world.enemy_distance() <= sword_reach ? damage : 0;
}

/// The graph steers, the world moves, and the graph is told where that left the hero.
gsg::Status play_frame(gsg::Instance& hero, World& world) {
  constexpr gsg::Variable<bool> grounded("grounded");
  constexpr gsg::Variable<gsg::Vec3> velocity("velocity");
  if (gsg::Status ticked = hero.tick(frame_seconds); !ticked) {
    return ticked;
  }
  world.step(frame_seconds);
  hero.set(grounded, world.grounded).check();
  return hero.set(velocity, world.velocity);
}

gsg::Status apply_input(gsg::Instance& hero, std::istream& words) {
  std::string action;
  words >> action;
  if (gsg::Vec2 stick{}; action == "stick" && words >> stick.x >> stick.y) {
    return hero.set(gsg::Variable<gsg::Vec2>("move_input"), stick);
  }
  if (int damage = 0; action == "hurt" && words >> damage) {
    return hero.send(gsg::Event<int>("hurt"), damage);
  }
  if (action == "jump" || action == "attack") {
    return hero.send(gsg::Event<>(action));
  }
  if (action == "end") {
    return {};
  }
  return {GSG_ERROR_RANGE, "write a frame, then stick X Y, jump, attack, hurt DAMAGE or end"};
}

}  // namespace

gsg::Host make_host() {
  gsg::Host host;
  host.bind("Animate", animate).bind("PlayAnimation", animate);
  host.bind("Move", move).bind("Turn", turn).bind("ApplyImpulse", apply_impulse);
  host.bind("EnemyWithin", [](gsg::Call& call, float metres) {
    return world_of(call).enemy_distance() <= metres;
  });
  host.bind("ToEnemy", [](gsg::Call& call) { return world_of(call).enemy_direction(); });
  host.on(gsg::Event<int>("strike"), strike);
  return host;
}

gsg::Result<World> replay(const gsg::Program& controller, std::istream& recording) {
  World world;
  gsg::Instance hero(controller);
  hero.set_user(&world);
  hero.start().check();
  int frame = 0;
  std::string line;
  for (int number = 1; std::getline(recording, line); ++number) {
    std::istringstream words(line);
    if ((words >> std::ws).eof() || words.peek() == '#') {
      continue;
    }
    int due = 0;
    words >> due;
    gsg::Status status;
    for (; status && frame < due; ++frame) {
      status = play_frame(hero, world);
    }
    if (status) {
      status = apply_input(hero, words);
    }
    if (!status) {
      return gsg::Status(status.code(), "line " + std::to_string(number) + ": " + status.message());
    }
  }
  return world;
}

}  // namespace arena
