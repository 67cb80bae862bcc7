#pragma once

#include <utility>
#include <vector>

#include "names.hpp"
#include "vec.hpp"

namespace arena {

/// Moves the bodies, and answers the graphs' questions about them. A body lives in its instance's
/// variables and is read afresh for each tick, so nothing here needs saving or rewinding.
class Bodies {
 public:
  struct Touch {
    gsg_id seeker;
    gsg_id other;
  };

  /// Implements `Nearest` and `Within`.
  void bind_to(gsg::Host& host) const;
  void move(gsg::World& world, float seconds);
  /// As of the last move.
  std::vector<Touch> touches() const;

 private:
  struct Body {
    gsg_id id;
    Vec at;
    float radius;
    Side side;
    Side seeks;
    bool is_ghost;

    bool is_solid() const { return side != Side::nobody && !is_ghost && radius > 0; }
  };

  void push_apart();

  /// Those that move, have a side or seek one, oldest first.
  std::vector<Body> bodies_;
};

}  // namespace arena
