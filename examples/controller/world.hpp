#pragma once

// What stands in for a game's physics: flat ground with a pit across it, a hero and an enemy.
// Right is x, up is y and forward is z.

#include <string>
#include <vector>

#include "gsg/gsg.hpp"

namespace arena {

struct World {
  gsg::Vec3 position{};
  gsg::Vec3 velocity{};
  /// Degrees to the right of forward.
  float heading = 0;
  bool grounded = true;
  /// Every clip that has been started, in order.
  std::vector<std::string> clips;

  gsg::Vec2 enemy{11, 1};
  int enemy_health = 100;

  float enemy_distance() const;
  /// One metre long, or zero.
  gsg::Vec2 enemy_direction() const;

  void steer(gsg::Vec2 wanted_velocity, float most_change);
  void turn(gsg::Vec2 direction, float most_degrees);
  void step(float seconds);
};

}  // namespace arena
