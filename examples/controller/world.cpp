#include "world.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace arena {
namespace {

constexpr float gravity = 18;
constexpr float pit_left = 4;
constexpr float pit_right = 7;
constexpr float pit_floor = -3;

}  // namespace

float World::enemy_distance() const {
  return std::hypot(enemy.x - position.x, enemy.y - position.z);
}

gsg::Vec2 World::enemy_direction() const {
  const float distance = std::max(enemy_distance(), 0.001F);
  return {(enemy.x - position.x) / distance, (enemy.y - position.z) / distance};
}

void World::steer(gsg::Vec2 wanted_velocity, float most_change) {
  const gsg::Vec2 change{wanted_velocity.x - velocity.x, wanted_velocity.y - velocity.z};
  const float size = std::hypot(change.x, change.y);
  const float share = size > most_change ? most_change / size : 1;
  velocity.x += share * change.x;
  velocity.z += share * change.y;
}

void World::turn(gsg::Vec2 direction, float most_degrees) {
  if (direction.x == 0 && direction.y == 0) {
    return;
  }
  const float wanted = std::atan2(direction.x, direction.y) * 180 / std::numbers::pi_v<float>;
  heading += std::clamp(std::remainder(wanted - heading, 360.0F), -most_degrees, most_degrees);
}

void World::step(float seconds) {
  const bool in_pit = position.y < 0;
  velocity.y -= gravity * seconds;
  position.x += velocity.x * seconds;
  position.y += velocity.y * seconds;
  position.z += velocity.z * seconds;
  if (in_pit) {
    position.x = std::clamp(position.x, pit_left, pit_right);
  }
  const float floor = position.x >= pit_left && position.x <= pit_right ? pit_floor : 0;
  grounded = position.y <= floor;
  if (grounded) {
    position.y = floor;
    velocity.y = 0;
  }
}

}  // namespace arena
