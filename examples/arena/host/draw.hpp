#pragma once

#include <string>

#include "canvas.hpp"
#include "scene.hpp"

namespace arena {

/// What the host has to say, as opposed to the game.
struct Overlay {
  std::string notice;
  std::string problem;
  bool is_rewinding = false;
  bool is_paused = false;
};

Canvas draw(const Scene& scene, const Overlay& overlay);

// The parts of `draw`.

void draw_field(Canvas& canvas, const Scene& scene);
void draw_sprite(Canvas& canvas, const Sprite& sprite, float time);

}  // namespace arena
