// Deferred events in the C API, and the edits whose saves can't load as they are.

#include <gmock/gmock.h>

#include <memory>
#include <regex>

#include "gsg/batch.h"
#include "tests/vm/game.hpp"

namespace gsg::patches {
namespace {

using ::testing::HasSubstr;

/// A machine that keeps jobs for a second, and then adds each one's field to `sum`.
std::string worker(const std::string& defer, const std::string& event = "job",
                   const std::string& declaration = "n: {type: int, default: 5}",
                   const std::string& field = "n") {
  return "system: state_machine\nvariables: {sum: 0}\nevents: {" + event + ": {" + declaration +
         "}}\nstates:\n  Busy: {defer: " + defer + ", transitions: [{to: Idle, after: 1}]}\n" +
         "  Idle: {transitions: [{event: " + event + ", do: sum += event." + field + "}]}\n";
}

/// Saves two deferred jobs, and loads them into an edited graph.
struct KeptJobs {
  vm_tests::Game older{worker("job")};
  vm_tests::Game newer;
  vm_tests::Notes notes;
  gsg_status loaded;
  gsg_status compatible;

  explicit KeptJobs(const std::string& edited) : newer(edited) {
    older.start();
    older.send("job");
    older.send("job");
    loaded = newer.load(older.save(), &notes);
    compatible = gsg_check_compatible(older.program(), newer.program(), nullptr);
  }

  std::int32_t sum_after_a_second() const {
    EXPECT_EQ(loaded, GSG_OK);
    EXPECT_EQ(compatible, GSG_OK);
    EXPECT_EQ(newer.tick(1), GSG_OK);
    return newer.get_int("sum");
  }

  /// Every name that the refusals give for `key`, as a list.
  std::string advice(const std::string& key) const {
    EXPECT_EQ(loaded, GSG_ERROR_INCOMPATIBLE);
    EXPECT_EQ(compatible, GSG_ERROR_INCOMPATIBLE);
    std::string names;
    for (const std::string& detail : notes.details) {
      std::smatch found;
      if (std::regex_search(detail, found, std::regex("`" + key + R"(: \[?([^`\]]+))"))) {
        names += (names.empty() ? "" : ", ") + found.str(1);
      }
    }
    return key + ": [" + names + "]";
  }
};

TEST(DeferredEvents, AreOnlyLostWithTheirDeferIfTheGraphSaysSo) {
  const std::string edited = worker("[]");
  const std::string advice = KeptJobs(edited).advice("removed");
  EXPECT_EQ(advice, "removed: [defer.job]");
  EXPECT_EQ(KeptJobs(edited + advice).sum_after_a_second(), 0);
}

TEST(DeferredEvents, DoNotStopASaveThatHasNoneFromLoading) {
  const vm_tests::Game older(worker("job"));
  older.start();
  older.send("job");
  older.tick(1);
  EXPECT_EQ(vm_tests::Game(worker("[]")).load(older.save()), GSG_OK);
}

TEST(DeferredEvents, FollowARenameOnceItsAdviceIsTaken) {
  const std::string of_event = KeptJobs(worker("task", "task")).advice("was");
  EXPECT_EQ(KeptJobs(worker("task", "task", "n: int, " + of_event)).sum_after_a_second(), 10);
  const std::string of_field = KeptJobs(worker("job", "job", "m: int", "m")).advice("was");
  EXPECT_EQ(
      KeptJobs(worker("job", "job", "m: {type: int, " + of_field + "}", "m")).sum_after_a_second(),
      10);
}

TEST(DeferredEvents, NeedRoomInTheNewGraph) {
  const std::string edited = worker("{event: job, capacity: 1}");
  const std::string advice = KeptJobs(edited).advice("removed");
  EXPECT_EQ(KeptJobs(edited + advice).sum_after_a_second(), 0);
}

TEST(DeferredEvents, LeaveAnInstanceAsleepAndItsHashAsItWasSaved) {
  const KeptJobs jobs(worker("job"));
  EXPECT_EQ(jobs.newer.hash(), jobs.older.hash());
  const vm_tests::Game game(R"(
system: state_machine
events: {job: {}, free: {}}
states:
  Busy: {defer: job, transitions: [{to: Idle, event: free}]}
  Idle: {transitions: [{event: job, do: {type: SendEvent, Event: free, Delay: 2}}]}
)");
  game.start();
  game.send("job");
  ASSERT_EQ(game.load(game.save()), GSG_OK);
  EXPECT_GT(gsg_next_deadline(game.instance()), 1e300);
  game.send("free");
  EXPECT_NEAR(gsg_next_deadline(game.instance()), 2, 1e-4);
}

TEST(DeferredEvents, FaultAtTheirDeferWhenThereIsNoMoreRoom) {
  const vm_tests::Game game(worker("job"));
  game.start();
  for (int kept = 0; kept < 16; ++kept) {
    ASSERT_EQ(game.send("job"), GSG_OK);
  }
  EXPECT_NE(game.send("job"), GSG_OK);
  const gsg_fault fault = gsg_get_fault(game.instance());
  EXPECT_STREQ(fault.description,
               "'defer.job' has a capacity of 16 items, and needs 17; raise its `capacity`");
  EXPECT_THAT(fault.node, HasSubstr("Busy"));
  EXPECT_EQ(fault.line, 5U);
}

TEST(DeferredEvents, AreKeptByEachInstanceOfABatch) {
  const vm_tests::Game game(worker("job"));
  constexpr std::uint32_t count = 40;
  const gsg_batch_options options{.capacity = count};
  gsg_batch* made = nullptr;
  ASSERT_EQ(gsg_batch_create(game.program(), &options, &made), GSG_OK);
  const std::unique_ptr<gsg_batch, void (*)(gsg_batch*)> batch(made, gsg_batch_free);
  while (gsg_batch_add(made, 0, nullptr) == GSG_OK) {
  }
  ASSERT_EQ(gsg_batch_start_all(made, 0), GSG_OK);
  ASSERT_EQ(gsg_batch_send_all(made, game.event("job"), nullptr, 0), GSG_OK);
  ASSERT_EQ(gsg_batch_send(made, 7, game.event("job"), nullptr, 0), GSG_OK);
  ASSERT_EQ(gsg_batch_tick(made, 1), GSG_OK);
  std::vector<std::int32_t> sums(count);
  ASSERT_EQ(gsg_batch_get(made, game.variable("sum"), 0, count, GSG_INT, sums.data(), 0), GSG_OK);
  std::vector<std::int32_t> expected(count, 5);
  expected[7] = 10;
  EXPECT_EQ(sums, expected);
}

}  // namespace
}  // namespace gsg::patches
