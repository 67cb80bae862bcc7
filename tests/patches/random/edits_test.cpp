// Saves of graphs without ids are loaded into edited graphs. The oracle is the same pair of graphs
// with every id written, so that nothing in it has to be recognised.

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <cstdlib>
#include <memory>
#include <regex>
#include <sstream>

#include "tests/patches/random/author.hpp"
#include "tests/vm/game.hpp"

namespace gsg::patches {
namespace {

using property::Dice;
using vm_tests::Bytes;
using vm_tests::Game;
using vm_tests::Notes;
using vm_tests::Texts;

constexpr int edits_of_a_graph = 20;
constexpr int saves_of_a_graph = 3;

Bytes compile_written(const Written& written) {
  return written.variant.empty()
             ? vm_tests::compile(written.yaml)
             : vm_tests::compile(written.variant, true, {{extended_file, written.yaml}});
}

std::string whole_text(const Written& written) {
  return written.yaml + written.variant;
}

/// A draft as its author wrote it or as the oracle knows it, compiled, with one instance.
class Release {
 public:
  Release(const Draft& draft, Knowledge knowledge)
      : written(write(draft, knowledge)), game(compile_written(written)), names_(draft.names) {}

  /// Plays random moves, and gives all that a player would see of them.
  Texts play(std::uint64_t seed, int moves) {
    Dice dice(seed);
    Texts seen;
    for (int move = 0; move < moves; ++move) {
      make_move(dice, seen);
      for (const std::string& heard : game.heard()) {
        // The names of host nodes are left out, since ids change them.
        seen.push_back(heard.ends_with('.') ? heard : heard.substr(0, heard.find(' ')));
      }
      seen.push_back(fmt::format("{} {}, {} waiting", game.get_int(name('A')),
                                 game.get_int(name('B')), game.running().size()));
    }
    return seen;
  }

  Written written;
  Game game;

 private:
  struct Wait {
    gsg_ticket ticket = 0;
    std::string text;
    std::vector<std::uint32_t> offered;
  };

  const char* name(char letter) const { return names_.at(letter).now.c_str(); }

  static void add_wait(const gsg_call* call, void* waits) {
    Wait wait{gsg_call_ticket(call), "menu", {}};
    gsg_value text{};
    if (gsg_item_count(call) == 0 && gsg_input(call, 1, &text) == GSG_OK) {
      wait.text = vm_tests::text_of(text);
    }
    for (std::uint32_t index = 0; index < gsg_item_count(call); ++index) {
      gsg_item item{};
      gsg_get_item(call, index, &item);
      if (item.offered && gsg_item_input(call, index, 0, &text) == GSG_OK) {
        wait.offered.push_back(index);
        wait.text += " " + vm_tests::text_of(text);
      }
    }
    static_cast<std::vector<Wait>*>(waits)->push_back(wait);
  }

  void make_move(Dice& dice, Texts& seen) {
    std::vector<Wait> waits;
    gsg_list_waits(game.instance(), add_wait, &waits);
    std::ranges::stable_sort(waits, {}, &Wait::ticket);
    for (const Wait& wait : waits) {
      seen.push_back(wait.text);
    }
    const int move = dice.below(8);
    const std::uint64_t choice = dice.roll();
    if (move == 0) {
      const std::int32_t amount = 7;
      const gsg_value field = vm_tests::value_of(GSG_INT, amount);
      gsg_send(game.instance(), game.event(name('E')), &field, 1);
    } else if (move == 1) {
      game.send(name('F'));
    } else if (move < 5 && !waits.empty()) {
      const Wait& wait = waits[choice % waits.size()];
      game.resume(wait.ticket,
                  wait.offered.empty() ? GSG_NONE : wait.offered[choice / 8 % wait.offered.size()]);
    } else {
      game.tick(0.6);
    }
  }

  std::map<char, Name> names_;
};

/// Null if the edit has made a mistake, such as a wait where none may be.
std::unique_ptr<Release> try_release(const Draft& draft, Knowledge knowledge) {
  try {
    return std::make_unique<Release>(draft, knowledge);
  } catch (const std::runtime_error&) {
    return nullptr;
  }
}

struct SavePair {
  Bytes authors;
  Bytes oracles;
};

struct Shipped {
  Draft draft;
  bool has_twins = false;
  std::unique_ptr<Release> release;
  std::vector<SavePair> saves;
};

struct Patch {
  Draft draft;
  std::vector<EditKind> edits;
  std::unique_ptr<Release> authors;
  std::unique_ptr<Release> oracles;
};

struct Count {
  int patches = 0;
  /// The saves that the oracle loads and loses no step of, and how many of those load without ids.
  int loadable = 0;
  int loaded = 0;
};

bool is_in_place(EditKind kind) {
  return kind == EditKind::Change || kind == EditKind::AddId || kind == EditKind::AddCondition ||
         kind == EditKind::Respell || kind == EditKind::Vary;
}

std::string lines_of(const Texts& texts) {
  return fmt::to_string(fmt::join(texts, "\n"));
}

bool has_note(const Notes& notes, std::string_view kind) {
  return std::ranges::any_of(notes.texts, [&](auto& text) { return text.starts_with(kind); });
}

/// The lines of one graph that the other doesn't have.
std::string changed_lines(const Written& graph, const Written& other) {
  std::istringstream lines(whole_text(graph));
  std::string changed;
  for (std::string line; std::getline(lines, line);) {
    changed += whole_text(other).find(line) == std::string::npos ? line + "\n" : "";
  }
  return changed;
}

/// Does as a refusal says: writes the `was` on what the thing has become, or else the `removed`.
void obey(const std::string& refusal, const Shipped& shipped, Draft& draft) {
  static const std::regex advice(R"re(`(was: |removed: \[)("?([^`@"]+?)(@....)?"?)\]?`)re");
  std::smatch found;
  if (!std::regex_search(refusal, found, advice)) {
    return;
  }
  const std::string name = found[3];
  const auto& identities = shipped.release->written.identities;
  for (Part* part : parts_within(draft.top)) {
    if (found[1] == "was: " && identities.contains(name) && part->identity == identities.at(name)) {
      part->was = found[2];
      return;
    }
  }
  for (auto& [letter, declared] : draft.names) {
    if (found[1] == "was: " && !declared.earlier.empty() && name.ends_with(declared.earlier)) {
      declared.says_so = true;
      return;
    }
  }
  draft.removed.push_back(found[2]);
}

class RandomEdits : public ::testing::Test {
 protected:
  void try_graph(std::uint64_t seed) {
    Dice dice(seed);
    Author author(dice.roll());
    Shipped shipped{.has_twins = dice.percent(50)};
    shipped.draft = author.draft(dice.percent(30), shipped.has_twins);
    shipped.release = std::make_unique<Release>(shipped.draft, Knowledge::Authors);
    Release oracles(shipped.draft, Knowledge::Oracles);
    shipped.release->game.start();
    oracles.game.start();
    for (int save = 0; save < saves_of_a_graph; ++save) {
      const std::uint64_t moves = dice.roll();
      ASSERT_EQ(shipped.release->play(moves, 2 + 3 * save), oracles.play(moves, 2 + 3 * save));
      shipped.saves.push_back({shipped.release->game.save(), oracles.game.save()});
    }
    for (int edit = 0; edit < edits_of_a_graph; ++edit) {
      const Patch patch = make_patch(author, dice, shipped);
      if (patch.authors && patch.oracles) {
        try_patch(shipped, patch, dice.roll());
        ASSERT_FALSE(HasFailure())
            << "GSG_SEED=" << seed << ", " << label_of(patch) << ":\n"
            << changed_lines(shipped.release->written, patch.authors->written) << "became\n"
            << changed_lines(patch.authors->written, shipped.release->written);
      }
    }
  }

  int patch_count() const {
    int total = 0;
    for (const auto& [label, count] : counts) {
      total += count.patches;
    }
    return total;
  }

  std::map<std::string_view, Count> counts;

 private:
  static std::string_view label_of(const Patch& patch) {
    return patch.edits.size() > 1 ? "several" : edit_names.at(static_cast<int>(patch.edits[0]));
  }

  /// Some runs of edits give the very text that fewer edits would give with other identities, and
  /// nothing could tell which happened. Deleting a wait and inserting another in its place is
  /// retuning it, for one. So a patch that has several edits either adds steps to lists or deletes
  /// them, and only moves steps that have no twins.
  static Patch make_patch(Author& author, Dice& dice, const Shipped& shipped) {
    Patch patch{.draft = shipped.draft};
    const int count = dice.percent(30) ? dice.between(2, 4) : 1;
    const bool adds = dice.percent(50);
    std::vector<EditKind> kinds{EditKind::Change, EditKind::AddId,   EditKind::AddCondition,
                                EditKind::Rename, EditKind::Respell, EditKind::Vary};
    kinds.insert(kinds.end(), 2, adds ? EditKind::Insert : EditKind::Delete);
    if (count == 1 || !shipped.has_twins) {
      kinds.push_back(EditKind::Reorder);
    }
    if (count == 1 || (!shipped.has_twins && adds)) {
      kinds.push_back(EditKind::Move);
    }
    if (count == 1) {
      kinds.insert(kinds.end(), {EditKind::Copy, EditKind::Wrap});
    }
    for (int edit = 0; edit < count; ++edit) {
      patch.edits.push_back(dice.pick(kinds));
      author.edit(patch.draft, patch.edits.back());
    }
    // Swapping twins changes no text.
    if (whole_text(write(patch.draft, Knowledge::Authors)) !=
        whole_text(shipped.release->written)) {
      patch.authors = try_release(patch.draft, Knowledge::Authors);
      patch.oracles = try_release(patch.draft, Knowledge::Oracles);
    }
    return patch;
  }

  void try_patch(const Shipped& shipped, const Patch& patch, std::uint64_t moves) {
    ++counts[label_of(patch)].patches;
    Notes checked;
    const gsg_report report = checked.report();
    const bool is_compatible =
        gsg_check_compatible(shipped.release->game.program(), patch.authors->game.program(),
                             &report) == GSG_OK;
    const bool is_one_in_place = patch.edits.size() == 1 && is_in_place(patch.edits.front());
    EXPECT_TRUE(is_compatible || !is_one_in_place) << lines_of(checked.texts);
    for (const SavePair& save : shipped.saves) {
      const bool has_loaded = try_save(shipped, patch, save, moves);
      EXPECT_TRUE(has_loaded || !is_compatible) << "The check passed a save that is refused.";
    }
  }

  bool try_save(const Shipped& shipped, const Patch& patch, const SavePair& save,
                std::uint64_t moves) {
    Notes notes;
    Notes oracles_notes;
    // A save of a graph that drew nothing leaves the instance's generator as it finds it.
    gsg_reset(patch.authors->game.instance(), 0);
    gsg_reset(patch.oracles->game.instance(), 0);
    const bool has_loaded = patch.authors->game.load(save.authors, &notes) == GSG_OK;
    if (patch.oracles->game.load(save.oracles, &oracles_notes) != GSG_OK) {
      EXPECT_FALSE(has_loaded) << "The oracle says " << oracles_notes.texts.front() << " "
                               << oracles_notes.details.front();
      return has_loaded;
    }
    const Texts right = patch.oracles->play(moves, 24);
    if (has_loaded) {
      EXPECT_EQ(lines_of(patch.authors->play(moves, 24)), lines_of(right))
          << lines_of(notes.texts) << "\nThe oracle:\n"
          << lines_of(oracles_notes.texts);
    } else {
      EXPECT_EQ(play_when_mended(shipped, patch.draft, save.authors, notes, moves), right)
          << notes.texts.front() << " " << notes.details.front();
    }
    if (!has_note(oracles_notes, "dropped")) {
      ++counts[label_of(patch)].loadable;
      counts[label_of(patch)].loaded += has_loaded ? 1 : 0;
      const EditKind kind = patch.edits.front();
      const bool can_be_told_apart =
          kind == EditKind::Insert ||
          (!shipped.has_twins && (kind == EditKind::Delete || kind == EditKind::Reorder));
      EXPECT_TRUE(has_loaded || patch.edits.size() > 1 || !can_be_told_apart)
          << notes.texts.front() << " " << notes.details.front();
    }
    return has_loaded;
  }

  /// Obeys the refusals until the save loads.
  static Texts play_when_mended(const Shipped& shipped, Draft draft, const Bytes& save, Notes notes,
                                std::uint64_t moves) {
    Texts story;
    for (int round = 0; round < 6; ++round) {
      for (std::size_t note = 0; note < notes.texts.size(); ++note) {
        story.push_back(notes.texts[note] + " " + notes.details[note]);
        obey(notes.details[note], shipped, draft);
      }
      Release mended(draft, Knowledge::Authors);
      gsg_reset(mended.game.instance(), 0);
      notes = {};
      if (mended.game.load(save, &notes) == GSG_OK) {
        return mended.play(moves, 24);
      }
    }
    return story;
  }
};

int setting(const char* name, int usual) {
  const char* asked = std::getenv(name);
  return asked != nullptr ? std::stoi(asked) : usual;
}

TEST_F(RandomEdits, EachLoadEqualsTheOracleOrIsRefusedWithWhatToWrite) {
  const int wanted = setting("GSG_EDITS", 500);
  const int first_seed = setting("GSG_SEED", 0);
  for (int graph = 0; patch_count() < wanted && !HasFailure(); ++graph) {
    ASSERT_LT(graph, wanted) << "Too few patches compile.";
    try_graph(first_seed + graph);
  }
  for (const auto& [label, count] : counts) {
    fmt::print("{:>10}: {} patches; {} of {} saves load\n", label, count.patches, count.loaded,
               count.loadable);
  }
}

}  // namespace
}  // namespace gsg::patches
