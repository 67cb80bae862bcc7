#pragma once

// All that the player can see, copied out of the world.

#include <optional>
#include <string>
#include <vector>

#include "names.hpp"
#include "vec.hpp"

namespace arena {

/// These are the instance's variables of the same names.
struct Sprite {
  gsg_id id = 0;
  Look look = Look::nothing;
  Side side = Side::nobody;
  gsg::Color tint{};
  Vec at{};
  Vec velocity{};
  Vec facing{1, 0};
  float radius = 0;
  int hp = 0;
  int max_hp = 0;
  bool flashing = false;
  bool burning = false;
  bool chilled = false;
  bool poisoned = false;
  float age = 0;
  std::string label{};
};

struct Item {
  std::string title;
  Look look;
  gsg::Color tint;
  int slot;
  int count;
};

struct JournalEntry {
  std::string title;
  std::string task;
  Stage stage;
};

/// A line, or a choice, that waits for the player.
struct Dialogue {
  struct Option {
    std::uint32_t item;
    std::string text;
  };

  gsg_id instance = 0;
  gsg::Ticket ticket = 0;
  std::string speaker;
  std::string text;
  std::vector<Option> options;
};

struct Scene {
  double time = 0;
  Phase phase = Phase::resting;
  int foes = 0;
  float shake = 0;
  Vec steering{};
  std::optional<Vec> pointer;
  std::string headline;
  std::string hint;
  /// Oldest first.
  std::vector<Sprite> sprites;
  /// Every row of the table, even if the bag has none.
  std::vector<Item> items;
  std::vector<JournalEntry> journal;
  std::optional<Dialogue> dialogue;

  /// The oldest that has this look, or null.
  const Sprite* find(Look look) const;
};

/// The header doesn't check tables, so this says whether they have the columns that a scene reads.
gsg::Status check_tables(const gsg::Program& game);
Scene read_scene(const gsg::World& world);

/// Implements `Text` and `Selection`, which only wait for `read_dialogue` to find them.
void bind_dialogue(gsg::Host& host);
std::optional<Dialogue> read_dialogue(const gsg::World& world);

}  // namespace arena
