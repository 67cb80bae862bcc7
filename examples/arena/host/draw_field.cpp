// The floor, the walls, and the order in which all on them is drawn.

#include <algorithm>
#include <cmath>
#include <vector>

#include "draw.hpp"

namespace arena {
namespace {

void draw_floor(Canvas& canvas, Colour mood) {
  constexpr int columns = 20;
  constexpr int rows = 10;
  const Vec tile{half_arena.x * 2 / columns, half_arena.y * 2 / rows};
  canvas.box(half_screen * -1.1F, half_screen * 1.1F, rgb(0x0b0d17));
  for (int row = 0; row < rows; ++row) {
    for (int column = 0; column < columns; ++column) {
      const Vec corner =
          Vec{tile.x * static_cast<float>(column), tile.y * static_cast<float>(row)} - half_arena;
      const float wear = static_cast<float>((column * column * 7 + row * 13 + column * row) % 5);
      const float light = 1 - length(corner + tile * 0.5F) / 720;
      canvas.box(corner + Vec{1, 1}, corner + tile - Vec{1, 1},
                 mixed(rgb(0x0f1220), rgb(0x1f2540), light * 0.8F + wear * 0.05F));
    }
  }
  const Colour inlay = faded(mood, 0.13F);
  for (const float radius : {70.0F, 150.0F, 162.0F}) {
    canvas.band({}, radius, radius + 2, inlay, inlay);
  }
  for (int point = 0; point < 8; ++point) {
    const float angle = tau * static_cast<float>(point) / 8;
    canvas.line(heading(angle) * 150, heading(angle + tau * 3 / 8) * 150, 1.5F, inlay);
  }
}

void draw_torches(Canvas& canvas, float time) {
  for (const float x : {-465.0F, -155.0F, 155.0F, 465.0F}) {
    for (const float y : {8 - half_arena.y, half_arena.y - 8}) {
      const float flicker = std::sin(time * 11 + x) * std::sin(time * 7 + y);
      canvas.glow({x, y}, 120 + flicker * 8, rgb(0xff9a4d, 0.16F));
      canvas.box({x - 9, y - 8}, {x + 9, y + 8}, rgb(0x343a58));
      canvas.glow({x, y}, 16 + flicker * 3, rgb(0xffb35c));
    }
  }
}

/// They also hide the shots that have left the arena.
void draw_walls(Canvas& canvas, Colour mood) {
  const Vec in = half_arena;
  const Vec out = half_screen * 1.1F;
  const Colour stone = rgb(0x080a12);
  canvas.gradient(in * -1, {in.x, 26 - in.y}, faded(mood, 0.16F), faded(mood, 0));
  canvas.gradient({-in.x, in.y - 26}, in, faded(mood, 0), faded(mood, 0.16F));
  canvas.box(out * -1, {out.x, -in.y}, stone);
  canvas.box({-out.x, in.y}, out, stone);
  canvas.box(out * -1, {-in.x, out.y}, stone);
  canvas.box({in.x, -out.y}, out, stone);
  canvas.outline({in * -1, {in.x, -in.y}, in, {-in.x, in.y}}, 2, faded(mood, 0.75F));
}

/// Higher layers are drawn later.
int layer_of(const Sprite* sprite) {
  switch (sprite->look) {
    case Look::words:
      return 5;
    case Look::hero:
      return 4;
    case Look::bolt:
    case Look::orb:
    case Look::sparks:
    case Look::ring:
    case Look::gem:
      return 3;
    case Look::boss:
      return 2;
    default:
      return sprite->side == Side::nobody ? 0 : 1;
  }
}

}  // namespace

void draw_field(Canvas& canvas, const Scene& scene) {
  const auto time = static_cast<float>(scene.time);
  const Colour mood = scene.phase == Phase::fighting ? rgb(0xd9558a) : rgb(0x5f8fe8);
  canvas.offset = Vec{std::sin(time * 91), std::cos(time * 77)} * (scene.shake * 0.6F);
  draw_floor(canvas, mood);
  draw_torches(canvas, time);

  std::vector<const Sprite*> sprites;
  sprites.reserve(scene.sprites.size());
  for (const Sprite& sprite : scene.sprites) {
    sprites.push_back(&sprite);
  }
  std::ranges::stable_sort(sprites, {}, layer_of);
  for (const Sprite* sprite : sprites) {
    draw_sprite(canvas, *sprite, time);
  }
  if (scene.pointer) {
    canvas.band(*scene.pointer, 9, 11, rgb(0xffffff, 0.7F), rgb(0xffffff, 0.7F));
  }
  draw_walls(canvas, mood);
  canvas.offset = {};
}

}  // namespace arena
