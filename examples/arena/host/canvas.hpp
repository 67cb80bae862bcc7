#pragma once

// Shapes and text, as coloured triangles. Any SDL renderer can then draw them in one call.

#include <SDL.h>

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "vec.hpp"

namespace arena {

using Colour = gsg::Color;

constexpr Colour rgb(std::uint32_t hex, float alpha = 1) {
  const auto part = [&](int shift) { return static_cast<float>((hex >> shift) & 0xff) / 255; };
  return {part(16), part(8), part(0), alpha};
}
Colour faded(Colour colour, float alpha);
Colour mixed(Colour from, Colour to, float share);
Vec heading(float angle);

inline constexpr float tau = 6.2831853F;
/// The origin is in the middle of the screen.
inline constexpr Vec half_screen{640, 360};

enum class Align : std::uint8_t { Left, Centre, Right };

class Canvas {
 public:
  /// Is added to all that is drawn from now on.
  Vec offset{};

  void box(Vec from, Vec to, Colour colour) { gradient(from, to, colour, colour); }
  void gradient(Vec from, Vec to, Colour top, Colour bottom);
  void line(Vec from, Vec to, float width, Colour colour);
  /// Every corner must be in sight of `middle`.
  void fill(Vec middle, const std::vector<Vec>& corners, Colour inner, Colour outer);
  void outline(const std::vector<Vec>& corners, float width, Colour colour);
  void disc(Vec middle, float radius, Colour colour);
  void glow(Vec middle, float radius, Colour colour);
  /// A ring, whose colour runs from its inner edge to its outer one.
  void band(Vec middle, float inner, float outer, Colour inside, Colour outside);
  /// `at` is level with the middle of a capital, and `size` is a capital's height.
  void text(Vec at, float size, Colour colour, std::string_view words, Align align = Align::Left);

  /// Draws it all, at `scale` pixels to a unit.
  bool render(SDL_Renderer* renderer, float scale) const;

 private:
  void add(Vec at, Colour colour);
  void quad(Vec a, Vec b, Colour first, Vec c, Vec d, Colour second);

  std::vector<SDL_Vertex> vertices_;
};

float text_width(std::string_view words, float size);
/// Breaks at line ends, and at spaces to keep within so many columns.
std::vector<std::string> wrapped(std::string_view words, std::size_t columns);

}  // namespace arena
