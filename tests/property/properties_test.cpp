#include <fmt/format.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <functional>
#include <string>
#include <vector>

#include "tests/property/for_all.hpp"
#include "tests/property/oracle/oracle.hpp"
#include "tests/property/play/records.hpp"
#include "tests/property/play/vm_player.hpp"

namespace gsg::property {
namespace {

std::string difference(const char* name, Player& player, const char* other_name, Player& other) {
  return first_difference(name, player.host().records(), other_name, other.host().records());
}

/// The oracle may give up on a step that the VM finishes, as when it counts more passes.
bool agree_until_cut_short(oracle::Oracle& oracle, Player& vm) {
  const Records& records = oracle.host().records();
  const Records& vm_records = vm.host().records();
  return oracle.has_given_up() && records.size() <= vm_records.size() &&
         std::equal(records.begin(), records.end() - 1, vm_records.begin());
}

/// Empty unless the host saw something that should never happen.
std::string complaint(Player& player) {
  const Records& records = player.host().records();
  const auto found = std::ranges::find_if(
      records, [](const std::string& record) { return record.starts_with("BROKEN"); });
  return found == records.end() ? "" : excerpt(records, found - records.begin() + 1);
}

std::string hash_difference(const VmPlayer& one, const VmPlayer& other, const HostStep& step) {
  const bool same = gsg_hash(one.instance()) == gsg_hash(other.instance());
  return same ? "" : "The hashes differ after " + to_text(step);
}

/// Plays the steps until one fails or `player` faults. `check` plays the step with anyone else.
Verdict play_trial(const Trial& trial, VmPlayer& player,
                   const std::function<std::string(const HostStep&)>& check) {
  std::size_t played = 0;
  for (const HostStep& step : trial.steps) {
    player.play(step);
    if (player.observe().ran_away) {
      break;
    }
    if (const std::string failure = check(step); !failure.empty()) {
      return {failure};
    }
    ++played;
    if (player.observe().status == GSG_INSTANCE_FAULTED) {
      break;
    }
  }
  // Each step records itself and the variables; anything more is the graph's doing.
  const bool has_outputs = !player.observe().outputs.empty();
  return {.exercised =
              played > 4 && (has_outputs || player.host().records().size() > 2 * played + 2)};
}

/// Runs a property on the trials that compile.
void for_all_programs(Family family,
                      const std::function<Verdict(const Trial&, const TrialProgram&)>& property,
                      int trials = usual_trials) {
  for_all_trials(
      family,
      [&](const Trial& trial) -> Verdict {
        const TrialProgram program(trial, true);
        if (!program.compiled()) {
          return {.exercised = false};
        }
        if (program.get() == nullptr) {
          return {"The bytecode does not load: " + program.errors()};
        }
        return property(trial, program);
      },
      trials);
}

class RandomGraphs : public testing::TestWithParam<Family> {};

TEST_P(RandomGraphs, DoWhatTheOracleDoes) {
  const auto agrees = [](const Trial& trial, const TrialProgram& program) {
    const compiler::CheckedProgram checked = oracle::checked_program_of(trial, program.get());
    VmPlayer vm(program, trial.seed);
    oracle::Oracle oracle(checked, trial.seed);
    return play_trial(trial, vm, [&](const HostStep& step) {
      if (oracle.has_given_up()) {
        return std::string();
      }
      oracle.play(step);
      return agree_until_cut_short(oracle, vm) ? "" : difference("VM", vm, "oracle", oracle);
    });
  };
  for_all_programs(GetParam(), agrees, 3 * usual_trials);
}

TEST_P(RandomGraphs, AreUnchangedByOptimising) {
  for_all_programs(GetParam(), [](const Trial& trial, const TrialProgram& program) -> Verdict {
    const TrialProgram plain_program(trial, false);
    if (plain_program.get() == nullptr) {
      return {"The -O0 bytecode does not load: " + plain_program.errors()};
    }
    VmPlayer optimised(program, trial.seed);
    VmPlayer plain(plain_program, trial.seed);
    return play_trial(trial, optimised, [&](const HostStep& step) {
      plain.play(step);
      return difference("optimised", optimised, "-O0", plain) +
             hash_difference(optimised, plain, step);
    });
  });
}

// Each trial takes a run of the C++ compiler, so there are few. `./dev native` has more.
TEST_P(RandomGraphs, AreUnchangedAsNativeCode) {
  const auto agrees = [](const Trial& trial, const TrialProgram& /*program*/) {
    const TrialProgram bytecode(trial, true, trial_file, false);
    const TrialProgram native_code(trial, true, trial_file, true);
    EXPECT_TRUE(gsg_program_describe(native_code.get())->is_native);
    VmPlayer interpreted(bytecode, trial.seed);
    VmPlayer native(native_code, trial.seed);
    return play_trial(trial, interpreted, [&](const HostStep& step) {
      native.play(step);
      return difference("interpreted", interpreted, "native", native) +
             hash_difference(interpreted, native, step);
    });
  };
  for_all_programs(GetParam(), agrees, 10);
}

// The other properties pass over what doesn't compile, and would not miss a variant that is
// refused.
TEST_P(RandomGraphs, CompileAsVariantsIfTheyDoWithTheValuesWrittenIn) {
  const auto compiles_alike = [](const Trial& trial) -> Verdict {
    if (trial.variants.empty()) {
      return {.exercised = false};
    }
    const TrialProgram variant(trial, true);
    const TrialProgram written_in(without_variants(trial), true);
    if (variant.compiled() != written_in.compiled()) {
      return {"Only one of them compiles: " + variant.errors() + written_in.errors()};
    }
    return {.exercised = variant.compiled()};
  };
  for_all_trials(GetParam(), compiles_alike, usual_trials, 25);
}

// The host complains of an exit without an enter, an enter without an exit, and a host node that
// does not end or get cancelled exactly once.
TEST_P(RandomGraphs, EndAllThatTheyBeginExactlyOnce) {
  for_all_programs(GetParam(), [](const Trial& trial, const TrialProgram& program) {
    VmPlayer player(program, trial.seed);
    return play_trial(trial, player, [&](const HostStep&) { return complaint(player); });
  });
}

TEST_P(RandomGraphs, AreUnchangedByASnapshotAfterEveryStep) {
  for_all_programs(GetParam(), [](const Trial& trial, const TrialProgram& program) {
    VmPlayer kept(program, trial.seed);
    VmPlayer moved(program, trial.seed);
    return play_trial(trial, kept, [&](const HostStep& step) {
      moved.play(step);
      moved.move_by_snapshot();
      return difference("kept", kept, "restored", moved) + hash_difference(kept, moved, step);
    });
  });
}

// The saves go to and fro between the two builds, as they would when a game is patched.
TEST_P(RandomGraphs, AreUnchangedByASaveAfterEveryStep) {
  for_all_programs(GetParam(), [](const Trial& trial, const TrialProgram& program) {
    const TrialProgram plain_program(trial, false);
    VmPlayer kept(program, trial.seed);
    VmPlayer moved(program, trial.seed);
    return play_trial(trial, kept, [&](const HostStep& step) {
      moved.play(step);
      moved.move_by_save(moved.instance()->program == program.get() ? plain_program : program);
      return difference("kept", kept, "loaded", moved) + hash_difference(kept, moved, step);
    });
  });
}

TEST_P(RandomGraphs, DoNothingBeforeTheirNextDeadline) {
  for_all_programs(GetParam(), [](const Trial& trial, const TrialProgram& program) {
    VmPlayer player(program, trial.seed);
    double deadline = 0;
    Records before;
    return play_trial(trial, player, [&](const HostStep& step) {
      const Records& records = player.host().records();
      const bool is_early = step.kind == HostStep::Kind::Tick && !before.empty() &&
                            gsg_get_time(player.instance()) < deadline;
      const bool acted =
          is_early && (records.size() != before.size() + 2 || records.back() != before.back());
      deadline = gsg_next_deadline(player.instance());
      before = records;
      return acted ? "This tick came before the deadline:\n" + excerpt(records, records.size())
                   : "";
    });
  });
}

INSTANTIATE_TEST_SUITE_P(, RandomGraphs,
                         testing::Values(Family::Flow, Family::Dataflow, Family::StateMachine),
                         family_name);

/// The outputs of a new instance whose game has set and marked the same things before starting it.
NamedValues fresh_outputs(const Trial& trial, const TrialProgram& program, const HostStep& last) {
  VmPlayer fresh(program, trial.seed);
  for (const HostStep* step = trial.steps.data(); step != &last; ++step) {
    if (step->kind == HostStep::Kind::Set || step->kind == HostStep::Kind::MarkDirty) {
      fresh.play(*step);
    }
  }
  fresh.play({HostStep::Kind::Start});
  return fresh.observe().outputs;
}

TEST(RandomDataflowGraphs, EvaluateIncrementallyAsTheyWouldAfresh) {
  for_all_programs(Family::MemorylessDataflow, [](const Trial& trial, const TrialProgram& program) {
    VmPlayer player(program, trial.seed);
    return play_trial(trial, player, [&](const HostStep& step) -> std::string {
      const Observation seen = player.observe();
      const bool evaluated =
          step.kind == HostStep::Kind::Evaluate || step.kind == HostStep::Kind::Tick;
      if (!evaluated || seen.status != GSG_INSTANCE_RUNNING) {
        return "";
      }
      const std::string incremental = to_text(seen.outputs);
      const std::string fresh = to_text(fresh_outputs(trial, program, step));
      return incremental == fresh ? ""
                                  : fmt::format("incremental:{}\nfresh:{}", incremental, fresh);
    });
  });
}

}  // namespace
}  // namespace gsg::property
