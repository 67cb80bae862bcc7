// A batch gives what its instances would alone, with structs, maps, functions and `let`.

#include <gtest/gtest.h>

#include <memory>

#include "gsg/batch.h"
#include "tests/vm/game.hpp"

namespace gsg::vm_tests {
namespace {

struct Crowd {
  const char* name;
  /// What follows the declarations that all of them share.
  const char* graph;
};

constexpr const char* crowd_declarations = R"yaml(
types:
  Body: {struct: {at: vec2, mass: double, hits: int, name: {type: string, capacity: 6}}}
variables:
  n: 0
  total: 0
  body: {type: Body}
  spare: {type: Body, default: {hits: 2}}
  bodies: {type: list<Body>, capacity: 3, default: [{hits: 1}, {hits: 2}, {hits: 3}]}
  seen: {type: "map<int, int>", capacity: 4}
  xs: {type: list<int>, default: [3, 1, 4, 1, 5]}
functions:
  twice: {inputs: {x: int}, result: x * 2}
  gcd:
    inputs: {a: int, b: int}
    steps: [{type: While, Condition: b != 0, Body: [let rest = a % b, a = b, b = rest]}]
    result: a
  struck:
    inputs: {who: Body, by: int}
    locals: {before: 0}
    steps:
      - before = who.hits
      - {type: If, Condition: by % 3 == 0, IfTrue: {type: Return}}
      - who.hits = before + by
      - who.at += vec2(1, by)
      - who.mass += 0.5
    result: who
)yaml";

const std::vector<Crowd> crowds = {
    {"Fields", R"yaml(
system: flow
nodes:
  tick: {type: OnUpdate, Output: [body.hits += n, "body.at += vec2(n, dt)", body.mass += random()]}
)yaml"},
    {"WholeStructsAfterFields", R"yaml(
system: flow
nodes:
  tick:
    type: OnUpdate
    Output:
      - body.hits += n
      - body.mass += 1
      - {type: If, Condition: body.hits % 5 == 0, IfTrue: [spare = body, body = Body(), spare.name = 'x']}
      - {type: If, Condition: body.hits % 7 == 1 and body != spare, IfTrue: total += spare.hits}
)yaml"},
    {"ItemsAndMaps", R"yaml(
system: flow
nodes:
  tick:
    type: OnUpdate
    Output:
      - bodies[0].hits += 1
      - {type: If, Condition: (n + total) % 9 == 0, IfTrue: "bodies[n % 3].hits += bodies[0].hits"}
      - {type: If, Condition: n % 11 == 0, IfTrue: "seen[total % 6] += 1"}
      - total += length(seen) + 1
)yaml"},
    {"Calls", R"yaml(
system: flow
nodes:
  tick:
    type: OnUpdate
    Output:
      - body = struck(body, n + total)
      - spare = struck(spare, twice(n))
      - total += gcd(n, 12) + gcd(total, 8)
)yaml"},
    {"Loops", R"yaml(
system: flow
nodes:
  tick:
    type: OnUpdate
    Output:
      - total += sum(x in xs, x * n) + count(b in bodies, b.hits > n % 4)
      - {type: If, Condition: total % 7 == 0, IfTrue: "xs = filter(x in xs, x != n % 6)"}
      - {type: If, Condition: total % 9 == 0, IfTrue: "bodies = sort(b in bodies, -b.hits * n)"}
)yaml"},
    {"LetsAcrossWaits", R"yaml(
system: flow
nodes:
  begin:
    type: OnStart
    Output:
      type: While
      Condition: true
      Body: [let kept = body, {type: Wait, Duration: 0.3 + n % 4}, total += kept.hits]
  tick: {type: OnUpdate, Output: [let step = twice(n), body.hits += step]}
)yaml"},
    {"Guards", R"yaml(
system: state_machine
states:
  Calm: {tick: body.hits += 1, transitions: [{to: Hurt, when: "twice(body.hits) > n % 13"}]}
  Hurt:
    enter: seen[n % 2] += 1
    tick: total += 1
    transitions: [{to: Calm, when: "gcd(total, 6) > 2", do: body = spare}]
)yaml"},
    {"Dataflow", R"yaml(
system: dataflow
outputs:
  out: struck(body, n).hits + sum(x in xs, x * twice(n))
  whole: struck(spare, n)
)yaml"},
};

void expect_same_as_alone(const Game& game, gsg_simd simd) {
  constexpr std::uint32_t count = 300;
  const gsg_batch_options options{.capacity = count, .simd = simd};
  gsg_batch* batch = nullptr;
  ASSERT_EQ(gsg_batch_create(game.program(), &options, &batch), GSG_OK);
  const std::unique_ptr<gsg_batch, void (*)(gsg_batch*)> owned(batch, gsg_batch_free);
  std::vector<Bytes> memories(count, Bytes(game.info().instance_bytes));
  std::vector<gsg_instance> alone(count);
  for (std::uint32_t i = 0; i < count; ++i) {
    gsg_batch_add(batch, i, nullptr);
    gsg_init(&alone[i], game.program(), memories[i].data(), memories[i].size(), i);
    gsg_start(&alone[i], 0);
  }
  gsg_batch_start_all(batch, 0);
  for (std::uint32_t tick = 0; tick < 24; ++tick) {
    for (std::uint32_t i = 0; i < count; ++i) {
      const auto n = static_cast<std::int32_t>(i + tick / 8);
      gsg_batch_set(batch, game.variable("n"), i, 1, GSG_INT, &n, 0);
      gsg_set_int(&alone[i], game.variable("n"), n);
      gsg_tick(&alone[i], 0.25);
    }
    gsg_batch_tick(batch, 0.25);
    // Looking at an instance moves it out of the columns, so most ticks pass without a look.
    for (std::uint32_t i = 0; tick % 6 == 5 && i < count; ++i) {
      std::uint64_t hash = 0;
      gsg_batch_hash(batch, i, &hash);
      ASSERT_EQ(hash, gsg_hash(&alone[i])) << "instance " << i << ", tick " << tick;
    }
  }
  EXPECT_EQ(gsg_get_status(&alone[1]), GSG_INSTANCE_RUNNING);
  EXPECT_NE(gsg_hash(&alone[1]), gsg_hash(&alone[2]));
}

class NestedCrowd : public ::testing::TestWithParam<Crowd> {};

TEST_P(NestedCrowd, EndsAsItsInstancesWouldAlone) {
  for (const bool optimise : {true, false}) {
    const Game game(std::string(crowd_declarations) + GetParam().graph, optimise);
    for (const gsg_simd simd : {GSG_SIMD_BEST, GSG_SIMD_BASELINE, GSG_SIMD_NONE}) {
      expect_same_as_alone(game, simd);
    }
  }
}

INSTANTIATE_TEST_SUITE_P(Batch, NestedCrowd, ::testing::ValuesIn(crowds),
                         [](const auto& test) { return test.param.name; });

TEST(Batch, RunsAStructsFieldsTogetherButHasNoColumnOfStructs) {
  const Game game(std::string(crowd_declarations) + crowds[0].graph);
  const gsg_batch_options options{.capacity = 1};
  gsg_batch* batch = nullptr;
  ASSERT_EQ(gsg_batch_create(game.program(), &options, &batch), GSG_OK);
  EXPECT_STRNE(gsg_batch_describe(batch).simd, "none");
  Bytes column(1000);
  EXPECT_EQ(gsg_batch_get(batch, game.variable("body"), 0, 1, GSG_STRUCT, column.data(), 0),
            GSG_ERROR_TYPE);
  EXPECT_EQ(gsg_batch_set(batch, game.variable("seen"), 0, 1, GSG_MAP, column.data(), 0),
            GSG_ERROR_TYPE);
  gsg_batch_free(batch);
}

}  // namespace
}  // namespace gsg::vm_tests
