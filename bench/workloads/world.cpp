// What a world itself costs. Each workload here is judged against another, and has no peer.

#include <algorithm>

#include "bench/world_trial.hpp"

namespace gsg::bench {
namespace world {
namespace {

constexpr int awake_count = 1000;
constexpr int tick_count = 400;
constexpr double tick_seconds = 1.0 / 64;

constexpr const char* sleeper_text = R"(
system: flow
variables: {first: 0.0, period: 0.0, n: 0, acc: 0, x: 0.0}
nodes:
  start:
    type: OnStart
    Output:
      - wait: first
      - while: true
        do:
          - n += 1
          - x += 0.25
          - acc = n * 3 - acc
          - {if: x >= 4, then: [x -= 4, acc += 1]}
          - wait: period
)";

/// One in each hundred wakes on each tick. They are the same ones each time, or they take turns.
enum class Waking : std::uint8_t { AllAlone, TheSame, InTurn };

class Sleepers : public WorldTrial {
 public:
  explicit Sleepers(Waking waking) : WorldTrial(sleeper_text, count_for(waking)), waking_(waking) {}

  void prepare() override {
    start_afresh();
    for (int index = 0; index < count_for(waking_); ++index) {
      const int turn = waking_ == Waking::AllAlone ? 0 : index % 100;
      const bool takes_turns = waking_ == Waking::InTurn;
      const int first_tick = takes_turns || turn == 0 ? turn + 1 : 100 * tick_count;
      const gsg_id id = add();
      set(id, "first", GSG_FLOAT, static_cast<float>(first_tick * tick_seconds));
      set(id, "period", GSG_FLOAT, static_cast<float>((takes_turns ? 100 : 1) * tick_seconds));
      require(gsg_world_start(world(), id, 0));
    }
  }

  void run() override {
    for (int tick = 0; tick < tick_count; ++tick) {
      gsg_world_tick(world(), tick_seconds);
    }
  }

  double checksum() override { return sum("n"); }

 private:
  static int count_for(Waking waking) {
    return waking == Waking::AllAlone ? awake_count : 100 * awake_count;
  }

  Waking waking_;
};

constexpr int receiver_count = 100;
constexpr int round_count = 4000;

const std::string receiver_text = R"(
system: flow
variables: {hp: 0, hits: 0}
events: {hit: {amount: int}, go: {}}
nodes:
  hit: {type: OnEvent, Output: [hp += amount, hits += 1]}
)";

class Sends : public GraphTrial {
 public:
  Sends() : GraphTrial(receiver_text, receiver_count) {}

  void prepare() override {
    reset_all();
    start_all();
  }

  void run() override {
    const std::uint32_t hit = gsg_find_event(graph().program(), "hit");
    for (int round = 0; round < round_count; ++round) {
      for (std::int32_t index = 0; index < receiver_count; ++index) {
        const gsg_value amount{.kind = GSG_INT, .data = &index, .size = sizeof index};
        gsg_send(instance(index), hit, &amount, 1);
      }
    }
  }

  double checksum() override {
    double total = 0;
    for (int index = 0; index < receiver_count; ++index) {
      total += number(index, "hp") + number(index, "hits");
    }
    return total;
  }
};

/// The sender's own loop is in the time too.
class Tells : public WorldTrial {
 public:
  Tells() : WorldTrial(teller_text(), receiver_count + 1) {}

  void prepare() override {
    start_afresh();
    std::vector<gsg_id> others(receiver_count);
    for (gsg_id& id : others) {
      require(gsg_world_start(world(), id = add(), 0));
    }
    require(gsg_world_start(world(), teller_ = add(), 0));
    require(gsg_world_set(world(), teller_, graph().variable("others"),
                          {GSG_LIST, GSG_HANDLE, others.data(), others.size() * sizeof(gsg_id)}));
  }

  void run() override {
    const std::uint32_t go = gsg_find_event(graph().program(), "go");
    for (int round = 0; round < round_count; ++round) {
      gsg_world_send(world(), teller_, go, nullptr, 0);
    }
  }

  double checksum() override { return sum("hp") + sum("hits"); }

 private:
  static std::string teller_text() {
    std::string text = receiver_text + R"(
  go:
    type: OnEvent
    Output: {type: ForEach, id: each, List: others,
             Body: {type: Tell, To: each.Item, Event: hit, amount: each.Index}}
)";
    const std::string variables = "variables: {";
    return text.insert(text.find(variables) + variables.size(),
                       "others: {type: list<instance>, capacity: 100}, ");
  }

  gsg_id teller_ = 0;
};

enum class Direction : std::uint8_t { Save, Load };

class Saves : public WorldTrial {
 public:
  Saves(int count, Direction direction) : WorldTrial(sleeper_text, count), direction_(direction) {
    start_afresh();
    for (int index = 0; index < count; ++index) {
      require(gsg_world_start(world(), add(), 0));
    }
    require(gsg_world_tick(world(), tick_seconds));
    std::size_t size = 0;
    gsg_world_save(world(), nullptr, 0, &size);
    bytes_.resize(size);
    save();
  }

  void prepare() override {
    if (direction_ == Direction::Save) {
      std::ranges::fill(bytes_, 0);
    } else {
      require(gsg_world_tick(world(), tick_seconds));
    }
  }

  void run() override { direction_ == Direction::Save ? save() : load(); }

  double checksum() override {
    if (direction_ == Direction::Save) {
      load();
    }
    return sum("n");
  }

  std::uint64_t count_instructions() override { return 0; }

 private:
  void save() {
    std::size_t size = 0;
    require(gsg_world_save(world(), bytes_.data(), bytes_.size(), &size));
  }

  void load() { require(gsg_world_load(world(), bytes_.data(), bytes_.size(), nullptr)); }

  Direction direction_;
  std::vector<std::uint8_t> bytes_;
};

Workload sleepers(const std::string& name, Waking waking) {
  constexpr double wakes = double{awake_count} * tick_count;
  return {name, "wake", wakes, wakes, {contender<Sleepers>(vm_name, waking)}};
}

Workload saves(const std::string& name, int count, Direction direction) {
  const double instances = count;
  return {name, "instance", instances, instances, {contender<Saves>(vm_name, count, direction)}};
}

}  // namespace
}  // namespace world

std::vector<Workload> world_workloads() {
  using namespace world;
  constexpr double messages = double{receiver_count} * round_count;
  constexpr double amounts_and_hits = messages * (receiver_count + 1) / 2;
  return {sleepers("world_awake", Waking::AllAlone),
          sleepers("world_sparse", Waking::TheSame),
          sleepers("world_turns", Waking::InTurn),
          {"world_send", "event", messages, amounts_and_hits, {contender<Sends>(vm_name)}},
          {"world_tell", "message", messages, amounts_and_hits, {contender<Tells>(vm_name)}},
          saves("world_save", 5'000, Direction::Save),
          saves("world_save_big", 50'000, Direction::Save),
          saves("world_load", 5'000, Direction::Load),
          saves("world_load_big", 50'000, Direction::Load)};
}

}  // namespace gsg::bench
