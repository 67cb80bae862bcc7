#pragma once

// Showing a canvas, in a window or as an image. Both throw a message if SDL fails.

#include <SDL.h>

#include <memory>
#include <string>

#include "canvas.hpp"

namespace arena {

template <typename T>
using Owned = std::unique_ptr<T, void (*)(T*)>;

class Window {
 public:
  Window();

  void show(const Canvas& canvas);
  /// Where a point of the window is on the canvas.
  Vec on_canvas(int x, int y) const;

 private:
  Owned<SDL_Window> window_;
  Owned<SDL_Renderer> renderer_;
  int scale_;
  Owned<SDL_Texture> picture_;
};

/// Writes a BMP file, and needs no display.
void write_image(const Canvas& canvas, const std::string& path);

}  // namespace arena
