#pragma once

// A font of straight strokes, for printable ASCII.

#include <vector>

#include "vec.hpp"

namespace arena {

/// A capital reaches from 0 down to this.
inline constexpr float glyph_height = 6;
inline constexpr float glyph_advance = 4.9F;

struct Stroke {
  Vec from;
  Vec to;
};

/// Any other byte looks like a question mark.
std::vector<Stroke> strokes_of(char letter);

}  // namespace arena
