#include "play.hpp"

#include <SDL.h>

#include <algorithm>
#include <chrono>
#include <iostream>
#include <utility>

#include "display.hpp"
#include "draw.hpp"

namespace arena {
namespace {

using Clock = std::chrono::steady_clock;
using namespace std::chrono_literals;

bool is_held(SDL_Scancode key) {
  return SDL_GetKeyboardState(nullptr)[key] != 0;
}

int axis(SDL_Scancode less, SDL_Scancode also_less, SDL_Scancode more, SDL_Scancode also_more) {
  return (is_held(more) || is_held(also_more) ? 1 : 0) -
         (is_held(less) || is_held(also_less) ? 1 : 0);
}

class Player {
 public:
  Player(Session& session, std::string save_path)
      : session_(session), game_(session.game), save_path_(std::move(save_path)) {}

  void run() {
    constexpr auto tick_length = Clock::duration(1s) / ticks_per_second;
    Clock::time_point next_tick = Clock::now();
    while (take_events()) {
      take_edits();
      // After a stall the game goes on from where it was, and doesn't race to catch up.
      next_tick = std::max(next_tick, Clock::now() - 6 * tick_length);
      for (const Clock::time_point now = Clock::now(); next_tick <= now; next_tick += tick_length) {
        advance();
      }
      if (Clock::now() > message_ends_ && !overlay_.is_paused) {
        overlay_.notice.clear();
        overlay_.problem = edit_problem_;
      }
      window_.show(draw(read_scene(game_.world()), overlay_));
      SDL_Delay(1);
    }
  }

 private:
  /// False when it is time to quit.
  bool take_events() {
    for (SDL_Event event; SDL_PollEvent(&event) != 0;) {
      const bool is_press = event.type == SDL_KEYDOWN && event.key.repeat == 0;
      if (event.type == SDL_QUIT) {
        return false;
      }
      if (is_press) {
        take_key(event.key.keysym.scancode);
      }
    }
    return true;
  }

  void take_key(SDL_Scancode key) {
    if (key >= SDL_SCANCODE_1 && key <= SDL_SCANCODE_9) {
      pressed_.push_back({Action::Number, key - SDL_SCANCODE_1 + 1});
    } else if (key == SDL_SCANCODE_SPACE) {
      pressed_.push_back({Action::Dash});
    } else if (key == SDL_SCANCODE_E) {
      pressed_.push_back({Action::Talk});
    } else if (key == SDL_SCANCODE_RETURN || key == SDL_SCANCODE_KP_ENTER) {
      pressed_.push_back({Action::Ready});
    } else if (key == SDL_SCANCODE_ESCAPE) {
      overlay_.is_paused = !overlay_.is_paused;
    } else if (key == SDL_SCANCODE_F2) {
      report(game_.restart(), "New game");
    } else if (key == SDL_SCANCODE_F5) {
      report(game_.save(save_path_), "Saved");
    } else if (key == SDL_SCANCODE_F9 && report(game_.load(save_path_), "Loaded")) {
      end_recording();
    }
  }

  void take_edits() {
    if (Clock::now() < next_look_) {
      return;
    }
    next_look_ = Clock::now() + 250ms;
    if (!game_.is_edited()) {
      return;
    }
    const gsg::Status reloaded = game_.reload();
    edit_problem_ = reloaded ? "" : reloaded.message();
    if (report(reloaded, "Graphs reloaded")) {
      end_recording();
    }
  }

  /// Adds a command for each held control that differs from what the world has. The world's may be
  /// from another time, after a load or a rewind.
  void take_held_controls(Commands& commands) const {
    const auto differs = [&](gsg::Shared<Vec> variable, int x, int y) {
      return *game_.world().get(variable) != Vec{static_cast<float>(x), static_cast<float>(y)};
    };
    const int across = axis(SDL_SCANCODE_A, SDL_SCANCODE_LEFT, SDL_SCANCODE_D, SDL_SCANCODE_RIGHT);
    const int down = axis(SDL_SCANCODE_W, SDL_SCANCODE_UP, SDL_SCANCODE_S, SDL_SCANCODE_DOWN);
    if (differs(shared::steering, across, down)) {
      commands.insert(commands.begin(), {Action::Move, across, down});
    }
    SDL_Point mouse{};
    const bool aims = (SDL_GetMouseState(&mouse.x, &mouse.y) & SDL_BUTTON_LMASK) != 0;
    const bool aimed = *game_.world().get(shared::aiming);
    const Vec place = window_.on_canvas(mouse.x, mouse.y);
    const Command aim{Action::Aim, static_cast<int>(place.x), static_cast<int>(place.y)};
    if (aims && (!aimed || differs(shared::pointer, aim.x, aim.y))) {
      commands.push_back(aim);
    } else if (!aims && aimed) {
      commands.push_back({Action::Release});
    }
  }

  void advance() {
    Commands commands = std::exchange(pressed_, {});
    overlay_.is_rewinding = is_held(SDL_SCANCODE_R);
    if (overlay_.is_rewinding) {
      session_.rewind();
    } else if (!overlay_.is_paused) {
      // However long the player looks at a defeat, the moments before it stay in reach.
      if (*game_.world().get(shared::phase) != Phase::lost) {
        game_.remember();
      }
      take_held_controls(commands);
      if (const gsg::Status stepped = session_.step(commands); !stepped) {
        // A graph that has faulted counts as finished, which for the hero's would be a defeat. So
        // the game waits, just before the fault, for that graph to be mended.
        report(stepped, "");
        session_.rewind();
        overlay_.is_paused = true;
      }
    }
  }

  bool report(const gsg::Status& status, const char* success) {
    message_ends_ = Clock::now() + (status ? 2s : 8s);
    overlay_.notice = status ? success : "";
    if (status) {
      overlay_.problem = edit_problem_;
    } else if (overlay_.problem != status.message()) {
      overlay_.problem = status.message();
      std::cerr << overlay_.problem << '\n';
    }
    return status.ok();
  }

  void end_recording() {
    if (std::exchange(session_.is_recording, false)) {
      overlay_.notice += ", so the recording ends here";
    }
  }

  Session& session_;
  Game& game_;
  std::string save_path_;
  Window window_;
  Overlay overlay_;
  Commands pressed_;
  /// Why the files differ from the running game. It is shown until they are mended.
  std::string edit_problem_;
  Clock::time_point message_ends_;
  Clock::time_point next_look_;
};

}  // namespace

void play_in_window(Session& session, const std::string& save_path) {
  Player(session, save_path).run();
}

}  // namespace arena
