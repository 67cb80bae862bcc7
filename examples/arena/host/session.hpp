#pragma once

#include <optional>
#include <utility>

#include "autoplay.hpp"
#include "game.hpp"
#include "recording.hpp"

namespace arena {

/// A game, with where its commands come from and where they are written down.
struct Session {
  Game game;
  std::optional<Recording> replay = {};
  std::optional<Autoplay> autoplay = {};
  Recording record = {};
  /// After a load or an edit, the commands alone no longer lead to this game.
  bool is_recording = true;

  /// Plays one tick. `by_hand` counts unless there is a replay or autoplay.
  gsg::Status step(Commands by_hand = {}) {
    Commands commands = std::move(by_hand);
    if (replay) {
      commands = replay->at(game.tick());
    } else if (autoplay) {
      const bool is_due = game.tick() % Autoplay::ticks_per_action == 0;
      commands = is_due ? autoplay->act(read_scene(game.world())) : Commands{};
    }
    if (is_recording) {
      record.write(game.tick(), commands);
    }
    return game.step(commands);
  }

  void rewind() {
    if (game.rewind() && is_recording) {
      record.write(game.tick(), {});
    }
  }
};

}  // namespace arena
