#pragma once

#include <deque>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

#include "bodies.hpp"
#include "graphs.hpp"
#include "recording.hpp"

namespace arena {

inline constexpr int ticks_per_second = 60;

/// The world, and going back and forth in it. What fails leaves the game as it was.
class Game {
 public:
  /// Throws a message if the graphs in that folder don't compile.
  explicit Game(const std::filesystem::path& folder);
  Game(const Game&) = delete;
  Game& operator=(const Game&) = delete;

  const gsg::World& world() const { return *world_; }
  /// How many ticks have been played.
  int tick() const;

  gsg::Status restart();
  /// Plays one tick. It gives the first fault, which stops only the instance that it was in.
  gsg::Status step(const Commands& commands);

  /// Keeps this moment for `rewind`, and forgets those that are over 20 seconds old.
  void remember();
  /// Goes back to the last moment that was kept. False if there is none.
  bool rewind();

  gsg::Status save(const std::string& path) const;
  gsg::Status load(const std::string& path);

  bool is_edited() const { return graphs_.have_changed(); }
  /// Compiles the graphs again, and carries the game over into them.
  gsg::Status reload();

 private:
  gsg::Status begin(const gsg::WorldPrograms& programs);
  gsg::Status obey(const Command& command);
  gsg::Status press(const Command& command);

  Graphs graphs_;
  Bodies bodies_;
  gsg::Host host_;
  std::optional<gsg::World> world_;
  std::deque<gsg::Bytes> history_;
};

/// Replaces the file all at once, so that a failure leaves the old one whole.
gsg::Status write_file(const std::string& path, std::string_view contents);

}  // namespace arena
