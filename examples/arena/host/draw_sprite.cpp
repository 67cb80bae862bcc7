// A picture for each `look`.

#include <algorithm>
#include <cmath>
#include <vector>

#include "draw.hpp"

namespace arena {
namespace {

constexpr Colour white = rgb(0xffffff);
constexpr Colour night = rgb(0x0b0d17);

/// Draws in a sprite's own space, where its radius is 1 and it faces along x.
struct Pen {
  Canvas& canvas;
  const Sprite& sprite;
  Colour tint;
  /// The time, but different for each sprite, so that a crowd is not in step.
  float beat;

  Vec place(Vec at) const { return sprite.at + turned(at, sprite.facing) * sprite.radius; }
  void line(Vec from, Vec to, float width, Colour colour) const {
    canvas.line(place(from), place(to), width * sprite.radius, colour);
  }
  void disc(Vec at, float radius, Colour colour) const {
    canvas.disc(place(at), radius * sprite.radius, colour);
  }
  void glow(float radius, float strength) const {
    canvas.glow(sprite.at, radius * sprite.radius, faded(tint, strength));
  }
  /// A shaded body with a bright rim.
  void hull(std::vector<Vec> corners) const {
    for (Vec& corner : corners) {
      corner = place(corner);
    }
    canvas.fill(sprite.at, corners, mixed(tint, night, 0.15F), mixed(tint, night, 0.62F));
    canvas.outline(corners, std::clamp(sprite.radius / 8, 1.3F, 3.0F), tint);
  }
  void legs(int pairs, float reach, float width) const {
    for (int pair = 0; pair < pairs; ++pair) {
      for (const float side : {-1.0F, 1.0F}) {
        const float along = static_cast<float>(pair) / static_cast<float>(pairs - 1) - 0.5F;
        const float stride = std::sin(beat * 14 + static_cast<float>(pair) * 2.1F + side) * 0.22F;
        const Vec knee{along * 1.3F + stride, side * reach * 0.72F};
        line({along * 0.6F, 0}, knee, width, mixed(tint, night, 0.35F));
        line(knee, {along * 2.2F + stride, side * reach}, width, mixed(tint, night, 0.35F));
      }
    }
  }
  void eyes(Vec at, float radius) const {
    disc(at, radius, white);
    disc({at.x, -at.y}, radius, white);
  }
};

std::vector<Vec> star(int points, float inner, float outer, float turn = 0) {
  std::vector<Vec> corners;
  for (int corner = 0; corner < points * 2; ++corner) {
    const float angle = turn + tau * static_cast<float>(corner) / static_cast<float>(points * 2);
    corners.push_back(heading(angle) * (corner % 2 == 0 ? outer : inner));
  }
  return corners;
}

/// A number from 0 to 1 that looks random, and is the same in every frame.
float scatter(gsg_id id, int index) {
  const auto mixed_up =
      static_cast<std::uint32_t>(id * 7919 + static_cast<gsg_id>(index)) * 2654435761U;
  return static_cast<float>((mixed_up ^ (mixed_up >> 15)) * 2246822519U >> 22) / 1024;
}

void draw_hero(const Pen& pen) {
  const Sprite& hero = pen.sprite;
  pen.glow(6, 0.3F);
  for (int echo = 1; echo <= 4; ++echo) {
    const float back = static_cast<float>(echo) / 4;
    pen.canvas.disc(hero.at - hero.velocity * (0.1F * back), hero.radius * (1 - back * 0.6F),
                    faded(pen.tint, 0.2F));
  }
  pen.canvas.band(hero.at, hero.radius * 1.7F, hero.radius * 1.85F, faded(pen.tint, 0.6F),
                  faded(pen.tint, 0.6F));
  pen.hull({{1.5F, 0}, {-0.3F, 0.75F}, {-1, 1.1F}, {-0.55F, 0}, {-1, -1.1F}, {-0.3F, -0.75F}});
  pen.disc({0.1F, 0}, 0.33F, white);
}

void draw_boss(const Pen& pen) {
  pen.glow(3.4F, 0.4F);
  pen.legs(4, 1.75F, 0.1F);
  pen.hull(star(9, 0.85F, 1.15F + std::sin(pen.beat * 5) * 0.05F, tau / 18));
  for (const float side : {-1.0F, 1.0F}) {
    pen.line({0.8F, 0.35F * side}, {1.35F, 0.42F * side}, 0.12F, white);
    pen.line({1.35F, 0.42F * side}, {1.6F, 0.14F * side}, 0.08F, white);
  }
  pen.disc({-0.1F, 0}, 0.5F, night);
  pen.disc({-0.04F, 0}, 0.38F, mixed(pen.tint, white, 0.7F));
  pen.line({0.05F, -0.22F}, {0.05F, 0.22F}, 0.14F, night);
  pen.eyes({0.62F, 0.22F}, 0.08F);
}

void draw_keeper(const Pen& pen) {
  pen.glow(8, 0.28F + std::sin(pen.beat * 7) * 0.02F);
  const auto box = [&](Vec from, Vec to, Colour colour) {
    pen.canvas.box(pen.place(from), pen.place(to), colour);
  };
  box({-2.9F, -2.2F}, {-2.65F, 1}, rgb(0x6b4a2f));
  box({2.65F, -2.2F}, {2.9F, 1}, rgb(0x6b4a2f));
  pen.hull({{0, -1.3F}, {0.7F, -0.6F}, {1.1F, 1}, {-1.1F, 1}, {-0.7F, -0.6F}});
  pen.disc({0, -0.4F}, 0.48F, night);
  pen.disc({-0.2F, -0.4F}, 0.1F, white);
  pen.disc({0.2F, -0.4F}, 0.1F, white);
  box({-3.1F, 0.8F}, {3.1F, 1.9F}, rgb(0x553923));
  box({-3.2F, 0.7F}, {3.2F, 1}, rgb(0x8a6340));
  for (int stripe = 0; stripe < 8; ++stripe) {
    const float left = static_cast<float>(stripe) * 0.8F - 3.2F;
    const Colour cloth = stripe % 2 == 0 ? rgb(0xc9485f) : rgb(0xf2e3c6);
    box({left, -2.9F}, {left + 0.8F, -2}, cloth);
    pen.disc({left + 0.4F, -2}, 0.4F, cloth);
  }
}

void draw_sparks(const Pen& pen) {
  const Sprite& burst = pen.sprite;
  const float left = 1 - burst.age;
  pen.glow(0.9F, left * left * 0.6F);
  const int count = static_cast<int>(std::clamp(burst.radius / 3, 8.0F, 70.0F));
  for (int spark = 0; spark < count; ++spark) {
    const Vec way =
        heading(scatter(burst.id, spark) * tau) * (0.4F + scatter(burst.id, spark + 99) * 0.7F);
    const Vec head = pen.place(way * (1 - left * left));
    pen.canvas.line(head - way * (12 * left), head, 2.2F,
                    faded(mixed(pen.tint, white, left * 0.6F), std::min(left * 2, 1.0F)));
  }
}

void draw_ring(const Pen& pen) {
  const float left = 1 - pen.sprite.age;
  const float radius = pen.sprite.radius * (1 - left * left * left);
  const Colour edge = faded(mixed(pen.tint, white, 0.4F), left);
  pen.canvas.band(pen.sprite.at, radius * 0.7F, radius, faded(pen.tint, 0),
                  faded(pen.tint, left * 0.45F));
  pen.canvas.band(pen.sprite.at, radius, radius + 2.5F, edge, edge);
}

void draw_words(const Pen& pen) {
  const Sprite& words = pen.sprite;
  const float size = words.radius * std::min({words.age * 14, (1 - words.age) * 8, 1.0F});
  pen.canvas.text(words.at + Vec{2, 2}, size, night, words.label, Align::Centre);
  pen.canvas.text(words.at, size, pen.tint, words.label, Align::Centre);
}

/// These are shown both on the floor and in the bag.
void draw_item(const Pen& pen) {
  switch (pen.sprite.look) {
    case Look::disc:
      pen.disc({}, 0.62F, mixed(pen.tint, night, 0.35F));
      pen.disc({-0.05F, -0.05F}, 0.45F,
               mixed(pen.tint, white, std::sin(pen.beat * 5) * 0.25F + 0.25F));
      return;
    case Look::flask:
      pen.hull({{-0.3F, -1},
                {0.3F, -1},
                {0.3F, -0.3F},
                {0.9F, 0.6F},
                {0.6F, 1},
                {-0.6F, 1},
                {-0.9F, 0.6F},
                {-0.3F, -0.3F}});
      break;
    case Look::bomb:
      pen.hull(star(6, 0.85F, 0.85F));
      pen.line({0.5F, -0.6F}, {0.95F, -1.15F}, 0.2F, white);
      break;
    case Look::flake:
      for (const Vec tip : star(3, 1, 1, tau / 4)) {
        pen.line({}, tip, 0.2F, pen.tint);
        pen.disc(tip * 0.65F, 0.22F, white);
      }
      break;
    case Look::gem:
      pen.glow(4.5F + std::sin(pen.beat * 4), 0.4F);
      pen.hull({{0, -1.1F}, {0.8F, -0.2F}, {0, 1.1F}, {-0.8F, -0.2F}});
      pen.line({-0.7F, -0.2F}, {0.7F, -0.2F}, 0.1F, white);
      break;
    case Look::arrows:
      for (const float lean : {-0.8F, 0.0F, 0.8F}) {
        pen.line({0, 1}, {lean, -0.7F}, 0.18F, pen.tint);
        pen.disc({lean, -0.75F}, 0.24F, white);
      }
      break;
    case Look::chevrons:
      for (const float x : {-0.8F, 0.1F}) {
        pen.line({x, -0.8F}, {x + 0.7F, 0}, 0.25F, pen.tint);
        pen.line({x, 0.8F}, {x + 0.7F, 0}, 0.25F, pen.tint);
      }
      break;
    default:
      pen.hull({{0.1F, -1.2F},
                {0.8F, 0.3F},
                {0.4F, 1},
                {-0.4F, 1},
                {-0.8F, 0.3F},
                {-0.5F, -0.5F},
                {-0.2F, -0.3F}});
  }
  pen.glow(2.4F, 0.2F);
}

void draw_look(const Pen& pen) {
  const Sprite& sprite = pen.sprite;
  switch (sprite.look) {
    case Look::nothing:
      return;
    case Look::hero:
      return draw_hero(pen);
    case Look::crawler:
      pen.legs(3, 1.35F, 0.15F);
      pen.hull(
          {{1.2F, 0}, {0.3F, 0.75F}, {-0.7F, 0.6F}, {-1.1F, 0}, {-0.7F, -0.6F}, {0.3F, -0.75F}});
      return pen.eyes({0.5F, 0.28F}, 0.17F);
    case Look::spitter:
      pen.line({}, {1.45F, 0}, 0.5F, pen.tint);
      pen.hull(star(7, 0.85F, 1.05F + std::sin(pen.beat * 6) * 0.1F, pen.beat));
      pen.disc({0.1F, 0}, 0.45F, white);
      return pen.disc({0.25F, 0}, 0.24F, night);
    case Look::brute:
      pen.legs(2, 1.2F, 0.28F);
      pen.hull({{0.9F, 0.4F},
                {1.5F, 0.75F},
                {0.4F, 1},
                {-0.6F, 0.9F},
                {-1, 0.4F},
                {-1, -0.4F},
                {-0.6F, -0.9F},
                {0.4F, -1},
                {1.5F, -0.75F},
                {0.9F, -0.4F}});
      pen.line({-0.3F, -0.6F}, {-0.3F, 0.6F}, 0.1F, pen.tint);
      return pen.eyes({0.5F, 0.3F}, 0.13F);
    case Look::boss:
      return draw_boss(pen);
    case Look::keeper:
      return draw_keeper(pen);
    case Look::bolt:
      pen.glow(3, 0.4F);
      pen.canvas.line(sprite.at - sprite.velocity * 0.035F, sprite.at, 4, faded(pen.tint, 0.6F));
      return pen.canvas.line(sprite.at - sprite.velocity * 0.015F, sprite.at, 2.5F, white);
    case Look::orb:
      pen.glow(3, 0.55F);
      pen.disc({}, 1.1F, mixed(pen.tint, white, 0.35F));
      return pen.disc({}, 0.6F, night);
    case Look::sparks:
      return draw_sparks(pen);
    case Look::ring:
      return draw_ring(pen);
    case Look::words:
      return draw_words(pen);
    default:
      return draw_item(pen);
  }
}

/// Specks that rise from a body, for flames and for poison.
void draw_fumes(const Pen& pen, Colour young, Colour old) {
  const Sprite& sprite = pen.sprite;
  pen.canvas.glow(sprite.at, sprite.radius * 2.2F, faded(old, 0.3F));
  for (int speck = 0; speck < 4; ++speck) {
    const float age = std::fmod(pen.beat * 2 + static_cast<float>(speck) / 4, 1.0F);
    const Vec rise{scatter(sprite.id, speck) * 1.4F - 0.7F, -age * 1.9F};
    pen.canvas.disc(sprite.at + rise * sprite.radius, 4.5F * (1 - age), mixed(young, old, age));
  }
}

}  // namespace

void draw_sprite(Canvas& canvas, const Sprite& sprite, float time) {
  Colour tint = sprite.chilled ? mixed(sprite.tint, rgb(0x8fe3ff), 0.8F) : sprite.tint;
  // The boss is hit all the time, and would never be seen in her own colour.
  const float flash = sprite.look == Look::boss ? 0.2F : 0.75F;
  tint = sprite.flashing ? mixed(tint, white, flash) : tint;
  const Pen pen{canvas, sprite, tint,
                time * (sprite.chilled ? 0.25F : 1) + scatter(sprite.id, 0) * 9};
  if (sprite.side != Side::nobody) {
    canvas.disc(sprite.at + Vec{2, 4}, sprite.radius * 1.15F, rgb(0x000000, 0.3F));
  }
  draw_look(pen);
  if (sprite.burning) {
    draw_fumes(pen, rgb(0xffe98a), rgb(0xff6a1f));
  }
  if (sprite.poisoned) {
    draw_fumes(pen, rgb(0xd9ff9c), rgb(0x58c425));
  }
  const bool has_bar = sprite.look == Look::brute || sprite.look == Look::hero;
  if (has_bar && sprite.hp > 0 && sprite.hp < sprite.max_hp) {
    const Vec from = sprite.at + Vec{-15, -sprite.radius - 17};
    const float share = static_cast<float>(sprite.hp) / static_cast<float>(sprite.max_hp);
    canvas.box(from, from + Vec{30, 3}, rgb(0x000000, 0.7F));
    canvas.box(from, from + Vec{30 * share, 3}, sprite.tint);
  }
}

}  // namespace arena
