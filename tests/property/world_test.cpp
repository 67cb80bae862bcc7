// Random worlds. Each property plays a trial twice, and compares all that a game can see.

#include <fmt/format.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <functional>
#include <string>
#include <vector>

#include "tests/property/for_all.hpp"
#include "tests/property/generate/world.hpp"
#include "tests/property/play/lone_instances.hpp"
#include "tests/property/play/world_player.hpp"

namespace gsg::property {
namespace {

/// Each has two or three programs to compile.
constexpr int world_trials = 30;

void for_all_worlds(Family family,
                    const std::function<Verdict(const Trial&, const WorldPrograms&)>& property) {
  const auto if_compiled = [&](const Trial& trial) -> Verdict {
    const WorldPrograms programs(trial, true);
    if (!programs.compiled()) {
      return {.exercised = false};
    }
    if (!programs.errors().empty()) {
      return {"The bytecode does not load: " + programs.errors()};
    }
    return property(trial, programs);
  };
  for_all_trials(family, if_compiled, world_trials);
}

Verdict verdict_on(const char* name, const WorldPlayer& player, const char* other_name,
                   const WorldPlayer& other) {
  return {first_difference(name, player.records(), other_name, other.records()),
          player.host_records().size() > 10};
}

/// Plays a trial in two worlds, one of which `move` interrupts after about a third of the steps.
/// It spares the other steps, so that its instances have time to fall asleep again.
Verdict play_with_moves(const Trial& trial, const WorldPrograms& programs,
                        const std::function<void(WorldPlayer&)>& move) {
  WorldPlayer steady(programs, trial.seed);
  WorldPlayer moved(programs, trial.seed);
  Dice dice(trial.seed);
  for (const HostStep& step : trial.steps) {
    steady.play(step);
    moved.play(step);
    if (dice.percent(35)) {
      move(moved);
    }
  }
  return verdict_on("steady", steady, "moved", moved);
}

TEST(RandomWorlds, AreTheSameIfNothingSleeps) {
  std::size_t ticks_with_sleep = 0;
  std::size_t ticks_without = 0;
  for_all_worlds(Family::World, [&](const Trial& trial, const WorldPrograms& programs) -> Verdict {
    WorldPlayer sleepy(programs, trial.seed);
    WorldPlayer sleepless(programs, trial.seed, true);
    for (const HostStep& step : trial.steps) {
      sleepy.play(step);
      sleepless.play(step);
      if (step.kind == HostStep::Kind::Tick) {
        ticks_with_sleep += gsg_world_describe(sleepy.world()).ticked;
        ticks_without += gsg_world_describe(sleepless.world()).ticked;
      }
      // Asking changes who watches what, so it is not done after every step.
      if (step.kind == HostStep::Kind::Resume &&
          gsg_world_next_deadline(sleepy.world()) != gsg_world_next_deadline(sleepless.world())) {
        return {"The next deadlines differ after " + to_text(step)};
      }
    }
    return verdict_on("sleepy", sleepy, "sleepless", sleepless);
  });
  RecordProperty("ticks_with_sleep", std::to_string(ticks_with_sleep));
  RecordProperty("ticks_without", std::to_string(ticks_without));
  EXPECT_LT(ticks_with_sleep, ticks_without * 3 / 4) << "Too few ticks were slept through.";
}

/// Empty if the two have the same instances, each with the same hash.
std::string instance_difference(const WorldPlayer& player, const LoneInstances& alone) {
  if (player.ids() != alone.ids()) {
    return "They have different instances.";
  }
  for (gsg_member member{}; gsg_world_next(player.world(), member.id, &member);) {
    if (gsg_hash(&member.instance) != gsg_hash(alone.at(member.id))) {
      return fmt::format("The hashes of {} differ.\nin a world: {}\nalone: {}", member.id,
                         to_text(observe_instance(&member.instance)),
                         to_text(observe_instance(alone.at(member.id))));
    }
  }
  return "";
}

void play_in_both(const HostStep& step, WorldPlayer& player, LoneInstances& alone) {
  const gsg_id youngest = target_among(player.ids(), {.target = -1});
  player.play(step);
  if (step.kind != HostStep::Kind::Add) {
    alone.play(step);
  } else if (gsg_member added{}; gsg_world_next(player.world(), youngest, &added)) {
    alone.adopt(added);
  }
}

/// A world's clock goes on for an instance that is new or has faulted, and a lone one's does not.
/// So before a tick, each is recovered or else removed.
void leave_only_the_running(WorldPlayer& player, LoneInstances& alone) {
  if (player.has_faulted_instance()) {
    play_in_both({HostStep::Kind::Recover}, player, alone);
  }
  const std::vector<gsg_id> ids = alone.ids();
  for (int index = static_cast<int>(ids.size()) - 1; index >= 0; --index) {
    if (gsg_get_status(alone.at(ids[index])) != GSG_INSTANCE_RUNNING) {
      play_in_both({.kind = HostStep::Kind::Stop, .target = index}, player, alone);
    }
  }
}

TEST(RandomWorlds, ThatAreSilentDoWhatLoneInstancesDo) {
  const auto agree = [](const Trial& trial, const WorldPrograms& programs) -> Verdict {
    WorldPlayer player(programs, trial.seed);
    LoneInstances alone(trial.seed);
    for (const HostStep& step : trial.steps) {
      if (step.kind == HostStep::Kind::Tick) {
        leave_only_the_running(player, alone);
      }
      if (step.kind != HostStep::Kind::Broadcast) {
        play_in_both(step, player, alone);
      }
      const std::string failure =
          first_difference("in a world", player.host_records(), "alone", alone.records()) +
          instance_difference(player, alone);
      if (!failure.empty()) {
        return {failure};
      }
    }
    return {.exercised = alone.records().size() > 10};
  };
  for_all_worlds(Family::SilentWorld, agree);
}

/// Plays the steps on one instance that has its own variables, and on one that shares them all.
Verdict compare_with_shared(const Trial& trial, WorldPlayer& owning, WorldPlayer& sharing) {
  const HostStep recover{HostStep::Kind::Recover};
  for (const HostStep& step : trial.steps) {
    const bool is_about_a_variable = step.kind == HostStep::Kind::MarkDirty && step.name[0] != 'n';
    if ((step.kind == HostStep::Kind::Add && !owning.ids().empty()) || is_about_a_variable) {
      continue;
    }
    owning.play(step);
    sharing.play(step);
    gsg_member owner{};
    gsg_member sharer{};
    // The compiler gives a graph's own strings and lists more room, where it sees that they need
    // it.
    if (gsg_world_next(sharing.world(), 0, &sharer) &&
        gsg_get_fault(&sharer.instance).reason == GSG_FAULT_CAPACITY) {
      break;
    }
    owning.play(recover);
    sharing.play(recover);
    if (const std::string failure =
            first_difference("own", owning.host_records(), "shared", sharing.host_records());
        !failure.empty()) {
      return {failure};
    }
    if (!gsg_world_next(owning.world(), 0, &owner) ||
        !gsg_world_next(sharing.world(), 0, &sharer)) {
      break;
    }
    Observation own = observe_instance(&owner.instance);
    std::ranges::sort(own.variables, {}, &NamedValues::value_type::first);
    Observation shared = observe_instance(&sharer.instance);
    shared.variables = sharing.shared_values();
    if (to_text(own) != to_text(shared)) {
      return {fmt::format("After {}\nown: {}\nshared: {}", to_text(step), to_text(own),
                          to_text(shared))};
    }
  }
  return {.exercised = owning.host_records().size() > 2};
}

TEST(RandomWorlds, OfOneInstanceTreatSharedVariablesAsItsOwn) {
  const auto agree = [](Trial trial) -> Verdict {
    trial.used_files = Yaml::mapping();
    const WorldPrograms own(trial, true);
    const WorldPrograms shared(with_all_shared(trial), true);
    if (!own.compiled() || !shared.compiled()) {
      return {.exercised = false};
    }
    WorldPlayer owning(own, trial.seed);
    WorldPlayer sharing(shared, trial.seed);
    return compare_with_shared(trial, owning, sharing);
  };
  for_all_trials(Family::SilentWorld, agree, world_trials);
}

TEST(RandomWorlds, AreUnchangedBySnapshots) {
  for_all_worlds(Family::World, [](const Trial& trial, const WorldPrograms& programs) {
    return play_with_moves(trial, programs, &WorldPlayer::move_by_snapshot);
  });
}

// An instance that has faulted comes back from a save or reload as a running one, so these two wait
// until there is none.

TEST(RandomWorlds, AreUnchangedBySaves) {
  for_all_worlds(Family::World, [](const Trial& trial, const WorldPrograms& programs) {
    return play_with_moves(trial, programs, [](WorldPlayer& player) {
      if (!player.has_faulted_instance()) {
        player.move_by_save();
      }
    });
  });
}

TEST(RandomWorlds, AreUnchangedByReloadingWithAndWithoutOptimising) {
  for_all_worlds(Family::World, [](const Trial& trial, const WorldPrograms& programs) {
    const WorldPrograms plain_programs(trial, false);
    bool is_plain = false;
    return play_with_moves(trial, programs, [&](WorldPlayer& player) {
      if (!player.has_faulted_instance()) {
        is_plain = !is_plain;
        player.reload(is_plain ? plain_programs : programs);
      }
    });
  });
}

}  // namespace
}  // namespace gsg::property
