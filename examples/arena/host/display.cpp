#include "display.hpp"

#include <cstdlib>
#include <stdexcept>
#include <string_view>

namespace arena {
namespace {

constexpr int width = 2 * static_cast<int>(half_screen.x);
constexpr int height = 2 * static_cast<int>(half_screen.y);
/// Drawing at twice the size and scaling that down smooths the edges.
constexpr int smooth_scale = 2;

void require_sdl(bool succeeded) {
  if (!succeeded) {
    throw std::runtime_error(SDL_GetError());
  }
}

template <typename T>
Owned<T> own(T* made, void (*destroy)(T*)) {
  require_sdl(made != nullptr);
  return {made, destroy};
}

Owned<SDL_Window> open_window() {
  require_sdl(SDL_Init(SDL_INIT_VIDEO) == 0);
  std::atexit(SDL_Quit);
  // With no display, SDL falls back on a window that nobody can see or close.
  if (std::string_view(SDL_GetCurrentVideoDriver()) == "offscreen") {
    throw std::runtime_error("there is no display; --until runs the game without one");
  }
  SDL_SetHint(SDL_HINT_RENDER_SCALE_QUALITY, "linear");
  return own(SDL_CreateWindow("Arena", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, width,
                              height, SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI),
             SDL_DestroyWindow);
}

int affordable_scale(SDL_Renderer* renderer) {
  SDL_RendererInfo info{};
  require_sdl(SDL_GetRendererInfo(renderer, &info) == 0);
  return (info.flags & SDL_RENDERER_ACCELERATED) != 0 ? smooth_scale : 1;
}

Owned<SDL_Surface> make_surface(int scale) {
  return own(
      SDL_CreateRGBSurfaceWithFormat(0, width * scale, height * scale, 32, SDL_PIXELFORMAT_RGB888),
      SDL_FreeSurface);
}

}  // namespace

Window::Window()
    : window_(open_window()),
      renderer_(own(SDL_CreateRenderer(window_.get(), -1, SDL_RENDERER_PRESENTVSYNC),
                    SDL_DestroyRenderer)),
      scale_(affordable_scale(renderer_.get())),
      picture_(own(SDL_CreateTexture(renderer_.get(), SDL_PIXELFORMAT_RGB888,
                                     SDL_TEXTUREACCESS_TARGET, width * scale_, height * scale_),
                   SDL_DestroyTexture)) {
  SDL_RenderSetLogicalSize(renderer_.get(), width, height);
}

void Window::show(const Canvas& canvas) {
  SDL_Renderer* renderer = renderer_.get();
  SDL_SetRenderTarget(renderer, picture_.get());
  require_sdl(canvas.render(renderer, static_cast<float>(scale_)));
  SDL_SetRenderTarget(renderer, nullptr);
  SDL_RenderClear(renderer);
  SDL_RenderCopy(renderer, picture_.get(), nullptr, nullptr);
  SDL_RenderPresent(renderer);
}

Vec Window::on_canvas(int x, int y) const {
  Vec place{};
  SDL_RenderWindowToLogical(renderer_.get(), x, y, &place.x, &place.y);
  return place - half_screen;
}

void write_image(const Canvas& canvas, const std::string& path) {
  // The software renderer rounds each corner to a pixel, so it needs twice as many again.
  const Owned<SDL_Surface> large = make_surface(2 * smooth_scale);
  const Owned<SDL_Surface> halved = make_surface(smooth_scale);
  const Owned<SDL_Surface> image = make_surface(1);
  const auto renderer = own(SDL_CreateSoftwareRenderer(large.get()), SDL_DestroyRenderer);
  require_sdl(canvas.render(renderer.get(), 2 * smooth_scale));
  SDL_RenderPresent(renderer.get());
  require_sdl(SDL_SoftStretchLinear(large.get(), nullptr, halved.get(), nullptr) == 0);
  require_sdl(SDL_SoftStretchLinear(halved.get(), nullptr, image.get(), nullptr) == 0);
  require_sdl(SDL_SaveBMP(image.get(), path.c_str()) == 0);
}

}  // namespace arena
