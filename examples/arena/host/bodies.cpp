#include "bodies.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <map>

namespace arena {
namespace {

/// Bodies that were just pushed apart still count as touching.
constexpr float touching_gap = 2;

Vec inside_walls(Vec at, float radius) {
  const Vec limit{std::max(half_arena.x - radius, 0.0F), std::max(half_arena.y - radius, 0.0F)};
  return {std::clamp(at.x, -limit.x, limit.x), std::clamp(at.y, -limit.y, limit.y)};
}

}  // namespace

void Bodies::bind_to(gsg::Host& host) const {
  host.bind("Nearest", [this](gsg::Call& call, Side side) {
    const Vec from = *call.instance().get(variables::at);
    gsg::Handle nearest{};
    float least = std::numeric_limits<float>::infinity();
    for (const Body& body : bodies_) {
      if (body.side == side && length_squared(body.at - from) < least) {
        least = length_squared(body.at - from);
        nearest = {body.id};
      }
    }
    return nearest;
  });
  host.bind("Within",
            [this](gsg::Call& call, Side side, float range, gsg::Out<gsg::List<gsg::Handle>> out) {
              const Vec from = *call.instance().get(variables::at);
              std::vector<gsg::Handle> found;
              for (const Body& body : bodies_) {
                if (body.side == side && length(body.at - from) <= range + body.radius) {
                  found.push_back({body.id});
                }
              }
              out.set(found);
            });
}

void Bodies::move(gsg::World& world, float seconds) {
  bodies_.clear();
  world.for_each([&](const gsg::Member& member) {
    const gsg::InstanceView& instance = member.instance;
    const Vec velocity = *instance.get(variables::velocity);
    const Body body{member.id,
                    *instance.get(variables::at) + velocity * seconds,
                    *instance.get(variables::radius),
                    *instance.get(variables::side),
                    *instance.get(variables::seeks),
                    *instance.get(variables::ghost)};
    const bool matters =
        velocity != Vec{} || body.side != Side::nobody || body.seeks != Side::nobody;
    // A graph that has divided by zero would leave its body without a place in the order.
    if (matters && std::isfinite(body.at.x + body.at.y + body.radius) && instance.is_running()) {
      bodies_.push_back(body);
    }
  });
  push_apart();
  for (Body& body : bodies_) {
    if (body.side != Side::nobody) {
      body.at = inside_walls(body.at, body.radius);
    }
    world.set(body.id, variables::at, body.at).check();
  }
}

// Sorted by their left edges, a body can only overlap the few that follow it.
void Bodies::push_apart() {
  std::vector<std::pair<float, Body*>> solid;
  for (Body& body : bodies_) {
    if (body.is_solid()) {
      solid.emplace_back(body.at.x - body.radius, &body);
    }
  }
  std::ranges::sort(solid);
  for (std::size_t i = 0; i < solid.size(); ++i) {
    Body& a = *solid[i].second;
    for (std::size_t j = i + 1; j < solid.size() && solid[j].first < a.at.x + a.radius; ++j) {
      Body& b = *solid[j].second;
      const Vec between = b.at - a.at;
      const float reach = a.radius + b.radius;
      if (length_squared(between) < reach * reach) {
        const Vec away = between == Vec{} ? Vec{1, 0} : normalize(between);
        const Vec push = away * (reach - length(between));
        // The smaller one gives way more.
        const float share = a.radius * a.radius / (a.radius * a.radius + b.radius * b.radius);
        a.at = a.at - push * (1 - share);
        b.at = b.at + push * share;
      }
    }
  }
}

std::vector<Bodies::Touch> Bodies::touches() const {
  std::map<Side, std::vector<const Body*>> sides;
  for (const Body& body : bodies_) {
    if (body.is_solid()) {
      sides[body.side].push_back(&body);
    }
  }
  std::vector<Touch> found;
  for (const Body& seeker : bodies_) {
    for (const Body* other : sides[seeker.seeks]) {
      const float reach = seeker.radius + other->radius + touching_gap;
      if (other != &seeker && length_squared(other->at - seeker.at) < reach * reach) {
        found.push_back({seeker.id, other->id});
      }
    }
  }
  return found;
}

}  // namespace arena
