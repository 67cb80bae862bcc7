#pragma once

// What the player does, and its form as text: a line for each command, such as "120 move -1 0".

#include <cstdint>
#include <string>
#include <vector>

namespace arena {

enum class Action : std::uint8_t { Move, Aim, Release, Dash, Talk, Ready, Number };

/// Move and Aim take both numbers, and last until the next Move or Release. Number takes `x`.
struct Command {
  Action action;
  int x = 0;
  int y = 0;
};

using Commands = std::vector<Command>;

class Recording {
 public:
  /// Throws a message with the line of any mistake.
  static Recording read(const std::string& path);
  std::string text() const;

  Commands at(int tick) const;
  /// Forgets all from that tick on first, as is needed after a rewind.
  void write(int tick, const Commands& commands);

 private:
  struct Entry {
    int tick;
    Command command;
  };

  std::vector<Entry> entries_;
};

}  // namespace arena
