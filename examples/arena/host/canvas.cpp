#include "canvas.hpp"

#include <algorithm>
#include <cmath>

#include "font.hpp"

namespace arena {
namespace {

/// The directions of the corners of a polygon that passes for a circle. The first comes again last.
std::vector<Vec> circle(float radius) {
  const int sides = std::clamp(static_cast<int>(radius), 10, 64);
  std::vector<Vec> directions;
  for (int side = 0; side <= sides; ++side) {
    directions.push_back(heading(tau * static_cast<float>(side) / static_cast<float>(sides)));
  }
  return directions;
}

Uint8 to_byte(float share) {
  return static_cast<Uint8>(std::clamp(share, 0.0F, 1.0F) * 255);
}

}  // namespace

Colour faded(Colour colour, float alpha) {
  colour.a *= alpha;
  return colour;
}

Colour mixed(Colour from, Colour to, float share) {
  return {std::lerp(from.r, to.r, share), std::lerp(from.g, to.g, share),
          std::lerp(from.b, to.b, share), std::lerp(from.a, to.a, share)};
}

Vec heading(float angle) {
  return {std::cos(angle), std::sin(angle)};
}

void Canvas::add(Vec at, Colour colour) {
  const Vec place = at + offset + half_screen;
  const SDL_Color bytes{to_byte(colour.r), to_byte(colour.g), to_byte(colour.b), to_byte(colour.a)};
  vertices_.push_back({{place.x, place.y}, bytes, {}});
}

void Canvas::quad(Vec a, Vec b, Colour first, Vec c, Vec d, Colour second) {
  add(a, first);
  add(b, first);
  add(c, second);
  add(a, first);
  add(c, second);
  add(d, second);
}

void Canvas::gradient(Vec from, Vec to, Colour top, Colour bottom) {
  quad(from, {to.x, from.y}, top, to, {from.x, to.y}, bottom);
}

void Canvas::line(Vec from, Vec to, float width, Colour colour) {
  const Vec direction = from == to ? Vec{1, 0} : normalize(to - from);
  const Vec across = Vec{-direction.y, direction.x} * (width / 2);
  // Each end sticks out a little, which closes the corner where two lines meet.
  const Vec start = from - direction * (width * 0.4F);
  const Vec end = to + direction * (width * 0.4F);
  quad(start - across, start + across, colour, end + across, end - across, colour);
}

void Canvas::fill(Vec middle, const std::vector<Vec>& corners, Colour inner, Colour outer) {
  for (std::size_t i = 0; i < corners.size(); ++i) {
    add(middle, inner);
    add(corners[i], outer);
    add(corners[(i + 1) % corners.size()], outer);
  }
}

void Canvas::outline(const std::vector<Vec>& corners, float width, Colour colour) {
  for (std::size_t i = 0; i < corners.size(); ++i) {
    line(corners[i], corners[(i + 1) % corners.size()], width, colour);
  }
}

void Canvas::disc(Vec middle, float radius, Colour colour) {
  band(middle, 0, radius, colour, colour);
}

void Canvas::glow(Vec middle, float radius, Colour colour) {
  band(middle, 0, radius / 2, colour, faded(colour, 0.35F));
  band(middle, radius / 2, radius, faded(colour, 0.35F), faded(colour, 0));
}

void Canvas::band(Vec middle, float inner, float outer, Colour inside, Colour outside) {
  const std::vector<Vec> directions = circle(inner > 0 ? inner : outer);
  for (std::size_t i = 1; i < directions.size(); ++i) {
    const Vec a = directions[i - 1];
    const Vec b = directions[i];
    quad(middle + a * inner, middle + b * inner, inside, middle + b * outer, middle + a * outer,
         outside);
  }
}

void Canvas::text(Vec at, float size, Colour colour, std::string_view words, Align align) {
  const float unit = size / glyph_height;
  const float shift = align == Align::Left ? 0 : align == Align::Centre ? 0.5F : 1;
  Vec corner = at - Vec{text_width(words, size) * shift, size / 2};
  const float width = std::max(1.6F, size / 7.5F);
  for (const char letter : words) {
    for (const Stroke& stroke : strokes_of(letter)) {
      const bool is_dot = stroke.from == stroke.to;
      line(corner + stroke.from * unit, corner + stroke.to * unit, width * (is_dot ? 1.5F : 1),
           colour);
    }
    corner.x += glyph_advance * unit;
  }
}

bool Canvas::render(SDL_Renderer* renderer, float scale) const {
  SDL_SetRenderDrawColor(renderer, 0, 0, 0, 255);
  SDL_RenderClear(renderer);
  SDL_RenderSetScale(renderer, scale, scale);
  SDL_SetRenderDrawBlendMode(renderer, SDL_BLENDMODE_BLEND);
  const int count = static_cast<int>(vertices_.size());
  return SDL_RenderGeometry(renderer, nullptr, vertices_.data(), count, nullptr, 0) == 0;
}

float text_width(std::string_view words, float size) {
  return static_cast<float>(words.size()) * glyph_advance * size / glyph_height;
}

std::vector<std::string> wrapped(std::string_view words, std::size_t columns) {
  std::vector<std::string> lines;
  while (!words.empty()) {
    std::size_t end = std::min(words.find('\n'), words.size());
    if (end > columns) {
      end = std::min(words.rfind(' ', columns), columns);
    }
    lines.emplace_back(words.substr(0, end));
    const bool has_separator = end < words.size() && (words[end] == ' ' || words[end] == '\n');
    words.remove_prefix(end + (has_separator ? 1 : 0));
  }
  return lines;
}

}  // namespace arena
