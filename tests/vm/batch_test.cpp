// The batch's API. That its instances run as they would alone is tested in tests/property.

#include "gsg/batch.h"

#include <gtest/gtest.h>

#include <array>
#include <cmath>
#include <cstdlib>
#include <memory>
#include <set>

#include "tests/vm/game.hpp"

namespace gsg::vm_tests {
namespace {

using BatchPointer = std::unique_ptr<gsg_batch, void (*)(gsg_batch*)>;

/// A batch that is full of started instances, each of whose `user` is its index.
BatchPointer full_batch(const Game& game, std::uint32_t capacity, gsg_simd simd = GSG_SIMD_BEST) {
  const gsg_batch_options options{.capacity = capacity, .simd = simd, .user_stride = 1};
  gsg_batch* batch = nullptr;
  EXPECT_EQ(gsg_batch_create(game.program(), &options, &batch), GSG_OK);
  while (gsg_batch_add(batch, 0, nullptr) == GSG_OK) {
  }
  EXPECT_EQ(gsg_batch_start_all(batch, 0), GSG_OK);
  return {batch, gsg_batch_free};
}

std::vector<std::int32_t> int_column(const BatchPointer& batch, std::uint32_t variable) {
  std::vector<std::int32_t> values(gsg_batch_describe(batch.get()).capacity);
  const auto count = static_cast<std::uint32_t>(values.size());
  EXPECT_EQ(gsg_batch_get(batch.get(), variable, 0, count, GSG_INT, values.data(), 0), GSG_OK);
  return values;
}

const char* const counting_graph = R"(
system: flow
variables: {ticks: 0, alive: true, at: {type: vec3}, name: {type: string, capacity: 8}}
events: {hit: {damage: int}}
nodes:
  tick:
    type: OnUpdate
    Output:
      - ticks += 1
      - at += vec3(1, 2, 3)
)";

const char* const asking_graph = R"(
system:
  id: asks
  extends: flow
  nodes:
    Ask: {kind: latent}
variables: {answers: 0, divisor: 1}
nodes:
  tick: {type: OnUpdate, Output: answers += 0 % divisor}
  start: {type: OnStart, Output: [{type: Ask}, answers += 1]}
)";

TEST(Batch, RefusesOptionsOutOfRange) {
  const Game game(counting_graph);
  for (const gsg_batch_options& options : {gsg_batch_options{},
                                           {.capacity = (1U << 30) + 1},
                                           {.capacity = 1, .workers = 1025},
                                           {.capacity = 1, .simd = static_cast<gsg_simd>(3)}}) {
    gsg_batch* batch = nullptr;
    EXPECT_EQ(gsg_batch_create(game.program(), &options, &batch), GSG_ERROR_RANGE);
    EXPECT_EQ(batch, nullptr);
  }
}

TEST(Batch, AllocatesOnlyWhenCreatedAndSurvivesAnyAllocationFailing) {
  struct Heap {
    int allowed = 1;
    std::set<void*> held;
  } heap;
  gsg_host host{};
  host.allocator = {[](void* user, std::size_t size) -> void* {
                      Heap& own = *static_cast<Heap*>(user);
                      return own.allowed-- > 0 ? *own.held.insert(std::malloc(size)).first
                                               : nullptr;
                    },
                    [](void* user, void* memory) {
                      static_cast<Heap*>(user)->held.erase(memory);
                      std::free(memory);
                    },
                    &heap};
  const Bytes bytecode = compile(counting_graph);
  gsg_program* program = nullptr;
  ASSERT_EQ(gsg_program_load(bytecode.data(), bytecode.size(), &host, nullptr, &program), GSG_OK);
  const gsg_batch_options options{.capacity = 20};
  gsg_batch* batch = nullptr;
  for (int allowed = 0; batch == nullptr; ++allowed) {
    ASSERT_EQ(heap.held.size(), 1);
    heap.allowed = allowed;
    const gsg_status status = gsg_batch_create(program, &options, &batch);
    ASSERT_EQ(status, batch == nullptr ? GSG_ERROR_MEMORY : GSG_OK);
  }
  while (gsg_batch_add(batch, 0, nullptr) == GSG_OK) {
  }
  EXPECT_EQ(gsg_batch_start_all(batch, 0), GSG_OK);
  EXPECT_EQ(gsg_batch_tick(batch, 1), GSG_OK);
  EXPECT_EQ(heap.allowed, 0);
  gsg_batch_free(batch);
  gsg_program_free(program);
  EXPECT_TRUE(heap.held.empty());
}

TEST(Batch, ReusesTheLowestIndexForANewInstance) {
  const Game game(counting_graph);
  const BatchPointer batch = full_batch(game, 300);
  std::uint32_t index = 0;
  EXPECT_EQ(gsg_batch_add(batch.get(), 0, &index), GSG_ERROR_CAPACITY);
  for (const std::uint32_t removed : {299, 270, 3}) {
    EXPECT_EQ(gsg_batch_remove(batch.get(), removed), GSG_OK);
    EXPECT_EQ(gsg_batch_remove(batch.get(), removed), GSG_ERROR_INDEX);
  }
  EXPECT_EQ(gsg_batch_describe(batch.get()).count, 297);
  EXPECT_EQ(gsg_batch_describe(batch.get()).end, 299);
  gsg_batch_tick(batch.get(), 1);
  for (const std::uint32_t expected : {3, 270}) {
    EXPECT_EQ(gsg_batch_add(batch.get(), 0, &index), GSG_OK);
    EXPECT_EQ(index, expected);
  }
  gsg_batch_start(batch.get(), 3, 0);
  gsg_batch_tick(batch.get(), 1);
  const std::vector<std::int32_t> ticks = int_column(batch, game.variable("ticks"));
  EXPECT_EQ((std::array{ticks[2], ticks[3], ticks[270]}), (std::array{2, 1, 0}));
}

TEST(Batch, TicksOnlyItsRange) {
  const Game game(counting_graph);
  for (const gsg_simd simd : {GSG_SIMD_BEST, GSG_SIMD_NONE}) {
    const BatchPointer batch = full_batch(game, 400, simd);
    EXPECT_EQ(gsg_batch_tick_range(batch.get(), 0, 100, 200, 1), GSG_OK);
    std::vector<std::int32_t> expected(400);
    std::fill_n(expected.begin() + 100, 200, 1);
    EXPECT_EQ(int_column(batch, game.variable("ticks")), expected);
  }
}

TEST(Batch, ReadsAndWritesAMemberOfAnArrayOfStructs) {
  struct Entity {
    char tag = 'x';
    std::array<float, 3> at{};
  };
  const Game game(counting_graph);
  for (const gsg_simd simd : {GSG_SIMD_BEST, GSG_SIMD_NONE}) {
    const BatchPointer batch = full_batch(game, 300, simd);
    std::vector<Entity> entities(100, {.at = {10, 20, 30}});
    const std::uint32_t at = game.variable("at");
    EXPECT_EQ(gsg_batch_set(batch.get(), at, 200, 100, GSG_VEC3, &entities[0].at, sizeof(Entity)),
              GSG_OK);
    gsg_batch_tick(batch.get(), 1);
    EXPECT_EQ(gsg_batch_get(batch.get(), at, 199, 100, GSG_VEC3, &entities[0].at, sizeof(Entity)),
              GSG_OK);
    EXPECT_EQ(entities[0].at, (std::array<float, 3>{1, 2, 3}));
    EXPECT_EQ(entities[99].at, (std::array<float, 3>{11, 22, 33}));
    EXPECT_EQ(entities[1].tag, 'x');
  }
}

TEST(Batch, RefusesBadArgumentsAndChangesNothing) {
  const Game game(counting_graph);
  const BatchPointer owner = full_batch(game, 8);
  gsg_batch* batch = owner.get();
  std::uint64_t before = 0;
  gsg_batch_hash(batch, 0, &before);
  std::array<std::int32_t, 2> values = {0, 2};
  const gsg_value wrong = value_of(GSG_FLOAT, values[0]);
  bool flag = false;
  const std::uint32_t ticks = game.variable("ticks");
  const std::vector<std::pair<gsg_status, gsg_status>> results = {
      {gsg_batch_set(batch, GSG_NONE, 0, 2, GSG_INT, values.data(), 0), GSG_ERROR_INDEX},
      {gsg_batch_set(batch, ticks, 7, 2, GSG_INT, values.data(), 0), GSG_ERROR_INDEX},
      {gsg_batch_get(batch, ticks, GSG_NONE, 2, GSG_INT, values.data(), 0), GSG_ERROR_INDEX},
      {gsg_batch_set(batch, ticks, 0, 2, GSG_FLOAT, values.data(), 0), GSG_ERROR_TYPE},
      {gsg_batch_get(batch, game.variable("name"), 0, 1, GSG_STRING, values.data(), 0),
       GSG_ERROR_TYPE},
      {gsg_batch_set(batch, game.variable("alive"), 0, 2, GSG_BOOL, values.data(), 0),
       GSG_ERROR_RANGE},
      {gsg_batch_get_output(batch, 0, 0, 2, GSG_INT, values.data(), 0, nullptr), GSG_ERROR_INDEX},
      {gsg_batch_tick(batch, -1), GSG_ERROR_RANGE},
      {gsg_batch_tick(batch, NAN), GSG_ERROR_RANGE},
      {gsg_batch_tick_range(batch, 1, 0, 8, 1), GSG_ERROR_INDEX},
      {gsg_batch_evaluate_range(batch, 0, 0, 9), GSG_ERROR_INDEX},
      {gsg_batch_start_all(batch, 1), GSG_ERROR_INDEX},
      {gsg_batch_start(batch, 0, 0), GSG_ERROR_STARTED},
      {gsg_batch_stop(batch, 8), GSG_ERROR_INDEX},
      {gsg_batch_send_all(batch, GSG_NONE, nullptr, 0), GSG_ERROR_INDEX},
      {gsg_batch_send_all(batch, game.event("hit"), &wrong, 1), GSG_ERROR_TYPE},
      {gsg_batch_in_state(batch, 0, 0, &flag), GSG_ERROR_INDEX},
      {gsg_batch_snapshot(batch, 0, values.data(), sizeof values), GSG_ERROR_CAPACITY},
      {gsg_batch_restore(batch, 0, values.data(), sizeof values), GSG_ERROR_INCOMPATIBLE}};
  for (std::size_t i = 0; i < results.size(); ++i) {
    EXPECT_EQ(results[i].first, results[i].second) << "call " << i;
  }
  std::uint64_t after = 0;
  gsg_batch_hash(batch, 0, &after);
  EXPECT_EQ(after, before);
}

TEST(Batch, ShowsHostNodesTheIndexAndRefusesTheirCalls) {
  Game game(asking_graph);
  const BatchPointer batch = full_batch(game, 3);
  std::vector<std::uintptr_t> users;
  game.on_call = [&](gsg_call* call) -> gsg_answer {
    users.push_back(reinterpret_cast<std::uintptr_t>(gsg_call_instance(call)->user));
    std::int32_t value = 0;
    EXPECT_EQ(gsg_batch_tick(batch.get(), 1), GSG_ERROR_BUSY);
    EXPECT_EQ(gsg_batch_tick_range(batch.get(), 0, 0, 1, 1), GSG_ERROR_BUSY);
    EXPECT_EQ(gsg_batch_remove(batch.get(), 0), GSG_ERROR_BUSY);
    EXPECT_EQ(gsg_batch_get(batch.get(), 0, 0, 1, GSG_INT, &value, 0), GSG_ERROR_BUSY);
    return GSG_DONE;
  };
  gsg_batch_stop(batch.get(), 2);
  gsg_batch_stop(batch.get(), 1);
  EXPECT_EQ(users, (std::vector<std::uintptr_t>{2, 1}));
}

TEST(Batch, RefusesTheTicketsOfARemovedInstance) {
  Game game(asking_graph);
  const BatchPointer batch = full_batch(game, 1);
  const gsg_ticket old_ticket = game.ticket;
  gsg_batch_remove(batch.get(), 0);
  gsg_batch_add(batch.get(), 0, nullptr);
  gsg_batch_start(batch.get(), 0, 0);
  EXPECT_EQ(gsg_batch_resume(batch.get(), 0, old_ticket, GSG_NONE, GSG_NONE, nullptr, 0),
            GSG_ERROR_TICKET);
  EXPECT_EQ(gsg_batch_resume(batch.get(), 0, game.ticket, GSG_NONE, GSG_NONE, nullptr, 0), GSG_OK);
  EXPECT_EQ(int_column(batch, game.variable("answers")), std::vector{1});
}

TEST(Batch, ReportsAFaultOnceAndTakesASnapshotOfALoneInstance) {
  const Game game(asking_graph);
  const BatchPointer batch = full_batch(game, 20);
  const std::int32_t zero = 0;
  gsg_batch_set(batch.get(), game.variable("divisor"), 5, 1, GSG_INT, &zero, 0);
  EXPECT_EQ(gsg_batch_tick(batch.get(), 1), GSG_ERROR_FAULT);
  EXPECT_EQ(gsg_batch_tick(batch.get(), 1), GSG_OK);
  gsg_fault fault{};
  gsg_batch_get_fault(batch.get(), 5, &fault);
  EXPECT_EQ(fault.reason, GSG_FAULT_DIVISION_BY_ZERO);

  game.start();
  const Bytes snapshot = game.snapshot();
  EXPECT_EQ(gsg_batch_restore(batch.get(), 5, snapshot.data(), snapshot.size()), GSG_OK);
  game.tick(1);
  gsg_batch_tick(batch.get(), 1);
  std::uint64_t hash = 0;
  gsg_batch_hash(batch.get(), 5, &hash);
  EXPECT_EQ(hash, game.hash());
}

TEST(Batch, KeepsRowsForAProgramThatCallsTheHostOnEveryTick) {
  const Game game(R"(
system: {id: acts, extends: flow, nodes: {Act: {kind: action}}}
nodes:
  tick: {type: OnUpdate, Output: {type: Act}}
)");
  EXPECT_STREQ(gsg_batch_describe(full_batch(game, 10).get()).simd, "none");
  const Game counting(counting_graph);
  EXPECT_STRNE(gsg_batch_describe(full_batch(counting, 10).get()).simd, "none");
}

TEST(Batch, SendsEachMessageInOrderAndGoesOnPastErrors) {
  const Game game(R"(
system: flow
variables: {hp: 0}
events: {hit: {damage: {type: int, default: 100}}, heal: {fully: bool}}
nodes:
  hit: {type: OnEvent, Output: hp -= damage}
  heal: {type: OnEvent, Output: {if: fully, then: hp = 50}}
)");
  const BatchPointer batch = full_batch(game, 3);
  const std::int32_t seven = 7;
  const std::int32_t yes = 1;
  const gsg_value damage = value_of(GSG_INT, seven);
  const gsg_value fully = value_of(GSG_BOOL, yes);
  const std::uint32_t hit = game.event("hit");
  const std::array<gsg_batch_message, 6> messages{{{0, game.event("heal"), &fully, 1},
                                                   {0, hit, &damage, 1},
                                                   {1, hit, &fully, 1},
                                                   {3, hit, &damage, 1},
                                                   {1, 99, nullptr, 0},
                                                   {2, hit, nullptr, 0}}};
  EXPECT_EQ(gsg_batch_send_each(batch.get(), messages.data(), messages.size()), GSG_ERROR_TYPE);
  std::array<std::int32_t, 3> hp{};
  gsg_batch_get(batch.get(), game.variable("hp"), 0, 3, GSG_INT, hp.data(), 0);
  EXPECT_EQ(hp, (std::array{43, 0, -100}));
}

constexpr const char* faulting_graph = R"(
system: flow
variables: {heard: 0, zero: 0}
events: {go: {}, note: {amount: int}}
nodes:
  go:
    type: OnEvent
    Output: [{type: SendEvent, Event: note, amount: 5}, heard += 1 // zero]
  note: {type: OnEvent, Output: heard += amount}
)";

std::int32_t heard_after_recovering(const Bytes& snapshot) {
  const Game game(faulting_graph);
  EXPECT_EQ(gsg_restore(game.instance(), snapshot.data(), snapshot.size()), GSG_OK);
  EXPECT_EQ(gsg_recover(game.instance()), GSG_OK);
  game.tick(0);
  return game.get_int("heard");
}

TEST(Snapshot, KeepsTheEventsThatAFaultLeftQueuedOrSaysThatItCannot) {
  const Game game(faulting_graph);
  game.start();
  ASSERT_EQ(game.send("go"), GSG_ERROR_FAULT);
  Bytes whole(game.info().most_snapshot_bytes);
  ASSERT_EQ(gsg_snapshot(game.instance(), whole.data(), whole.size()), GSG_OK);
  EXPECT_EQ(heard_after_recovering(whole), 5);
  EXPECT_EQ(gsg_restore(game.instance(), whole.data(), whole.size() - 1), GSG_ERROR_DAMAGED);

  Bytes usual(game.info().snapshot_bytes);
  EXPECT_EQ(gsg_snapshot(game.instance(), usual.data(), usual.size()), GSG_ERROR_CAPACITY);
  EXPECT_EQ(heard_after_recovering(usual), 0);
}

TEST(Snapshot, OfABatchKeepsThoseEventsWhileOthersRun) {
  const Game game(faulting_graph);
  const BatchPointer batch = full_batch(game, 20);
  ASSERT_EQ(gsg_batch_send(batch.get(), 3, game.event("go"), nullptr, 0), GSG_ERROR_FAULT);
  ASSERT_EQ(gsg_batch_send(batch.get(), 4, game.event("note"), nullptr, 0), GSG_OK);
  gsg_batch_tick(batch.get(), 1);
  Bytes snapshot(game.info().most_snapshot_bytes);
  ASSERT_EQ(gsg_batch_snapshot(batch.get(), 3, snapshot.data(), snapshot.size()), GSG_OK);
  EXPECT_EQ(heard_after_recovering(snapshot), 5);
}

}  // namespace
}  // namespace gsg::vm_tests
