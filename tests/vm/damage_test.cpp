#include <gtest/gtest.h>

#include <cstring>

#include "gsg/batch.h"
#include "tests/vm/busy_graph.hpp"
#include "tests/vm/game.hpp"
#include "tests/vm/nested_graph.hpp"

namespace gsg::vm_tests {
namespace {

/// Uses most of the API. Under the sanitizers, this shows that nothing strays outside its memory.
void exercise(const gsg_instance* instance) {
  gsg_start(instance, 0);
  gsg_tick(instance, 2);
  gsg_send(instance, 0, nullptr, 0);
  const auto read_first_input = [](const gsg_call* call, void*) {
    gsg_value value;
    gsg_input(call, 0, &value);
  };
  gsg_list_waits(instance, read_first_input, nullptr);
  gsg_next_deadline(instance);
  gsg_hash(instance);
  Bytes save(8192);
  std::size_t size = 0;
  if (gsg_save(instance, save.data(), save.size(), &size) == GSG_OK) {
    gsg_load_save(instance, save.data(), size, nullptr);
  }
  gsg_resume(instance, 1, 1, GSG_NONE, nullptr, 0);
  gsg_recover(instance);
  gsg_stop(instance);
  EXPECT_NE(gsg_get_fault(instance).message, nullptr);
}

gsg_status load_and_exercise(const Bytes& bytecode) {
  const gsg_host host{.fallback = [](gsg_call*, void*) -> gsg_answer { return GSG_WAITING; },
                      .budget = 100};
  gsg_program* program = nullptr;
  const gsg_status status =
      gsg_program_load(bytecode.data(), bytecode.size(), &host, nullptr, &program);
  if (status == GSG_OK) {
    Bytes memory(gsg_program_describe(program)->instance_bytes);
    gsg_instance instance;
    gsg_init(&instance, program, memory.data(), memory.size(), 0);
    exercise(&instance);
    gsg_program_free(program);
  }
  return status;
}

Bytes with_flip(Bytes bytes, std::size_t at, std::uint8_t bits) {
  bytes[at] ^= bits;
  return bytes;
}

Bytes cut_to(const Bytes& bytes, std::size_t size) {
  return {bytes.data(), bytes.data() + size};
}

/// Changing the identifier makes it another kind of file.
gsg_status damage_at(std::size_t at, std::size_t identifier) {
  return at >= identifier && at < identifier + 4 ? GSG_ERROR_FORMAT : GSG_ERROR_DAMAGED;
}

TEST(Damage, EveryChangedOrCutByteOfAProgramIsRefused) {
  const Bytes bytecode = compile(busy_graph);
  ASSERT_EQ(load_and_exercise(bytecode), GSG_OK);
  for (std::size_t at = 0; at < bytecode.size(); ++at) {
    ASSERT_EQ(load_and_exercise(with_flip(bytecode, at, 1)), damage_at(at, 4)) << at;
    ASSERT_EQ(load_and_exercise(cut_to(bytecode, at)),
              at < 8 ? GSG_ERROR_FORMAT : GSG_ERROR_DAMAGED);
  }
}

TEST(Damage, EveryChangedOrCutByteOfASaveIsRefused) {
  const Game game(busy_graph);
  game.start();
  const Bytes save = game.save();
  game.tick(1);
  const Bytes untouched = game.snapshot();
  for (std::size_t at = 0; at < save.size(); ++at) {
    ASSERT_EQ(game.load(with_flip(save, at, 1)), damage_at(at, 0)) << at;
    ASSERT_EQ(game.load(cut_to(save, at)), damage_at(at, 0)) << at;
  }
  EXPECT_EQ(game.snapshot(), untouched);
}

TEST(Damage, AProgramWithARepairedChecksumIsRefusedOrRunsSafely) {
  for (const char* graph : {busy_graph, nested_graph}) {
    const Bytes bytecode = compile(graph);
    std::size_t other_versions = 0;
    for (std::size_t at = 0; at < bytecode.size(); ++at) {
      Bytes changed = with_flip(bytecode, at, static_cast<std::uint8_t>(1 << at % 7));
      repair_checksum(changed);
      other_versions += load_and_exercise(changed) == GSG_ERROR_VERSION ? 1 : 0;
    }
    EXPECT_GE(other_versions, 4);
  }
}

/// Returns whether the program loaded and had a plan.
bool load_and_run_as_batch(const Bytes& bytecode) {
  const gsg_host host{.budget = 100};
  gsg_program* program = nullptr;
  if (gsg_program_load(bytecode.data(), bytecode.size(), &host, nullptr, &program) != GSG_OK) {
    return false;
  }
  const gsg_batch_options options{.capacity = 12};
  gsg_batch* batch = nullptr;
  EXPECT_EQ(gsg_batch_create(program, &options, &batch), GSG_OK);
  for (std::int32_t i = 0; gsg_batch_add(batch, i, nullptr) == GSG_OK; ++i) {
    gsg_batch_set(batch, 0, i, 1, GSG_INT, &i, 0);
  }
  gsg_batch_start_all(batch, 0);
  gsg_batch_tick(batch, 2);
  const bool has_plan = std::strcmp(gsg_batch_describe(batch).simd, "none") != 0;
  gsg_batch_free(batch);
  gsg_program_free(program);
  return has_plan;
}

TEST(Damage, AProgramWithARepairedChecksumRunsSafelyInABatch) {
  const Bytes bytecode = compile(R"(
system: state_machine
variables: {n: 0, x: 0.0}
states:
  A: {tick: x += random() * dt, transitions: [{to: B, when: n > 3 and __stateTime > 1}]}
  B: {tick: n = 7 % (n - 5)}
)");
  std::size_t planned = 0;
  for (std::size_t at = 0; at < bytecode.size(); ++at) {
    Bytes changed = with_flip(bytecode, at, static_cast<std::uint8_t>(1 << at % 7));
    repair_checksum(changed);
    planned += load_and_run_as_batch(changed) ? 1 : 0;
  }
  EXPECT_GT(planned, 100);
}

void expect_whole_loads_or_none(const Game& game, const Bytes& save) {
  for (std::size_t at = 0; at < save.size(); ++at) {
    for (const std::uint8_t bits : Bytes{0x01, 0x80}) {
      Bytes changed = with_flip(save, at, bits);
      repair_checksum(changed);
      const Bytes before = game.snapshot();
      const gsg_status status = game.load(changed);
      ASSERT_EQ(status == GSG_ERROR_VERSION, at / 4 == 1) << at;
      if (status == GSG_OK) {
        exercise(game.instance());
      } else {
        ASSERT_EQ(game.snapshot(), before) << at;
      }
    }
  }
}

TEST(Damage, ASaveWithARepairedChecksumLoadsWhollyOrNotAtAll) {
  for (const std::string graph : {busy_graph, nested_graph}) {
    const Game game(graph);
    game.start();
    const Bytes save = game.save();
    expect_whole_loads_or_none(game, save);
    expect_whole_loads_or_none(Game(graph + "\n  extra: {type: OnStop}"), save);
  }
}

void expect_safe_snapshots(const Game& game) {
  const Bytes snapshot = game.snapshot();
  const auto restore = [&](const Bytes& bytes) {
    return gsg_restore(game.instance(), bytes.data(), bytes.size());
  };
  for (std::size_t at = 0; at < snapshot.size(); ++at) {
    ASSERT_EQ(restore(cut_to(snapshot, at)), GSG_ERROR_DAMAGED);
    for (const std::uint8_t bits : Bytes{0x01, 0x03, 0xFF}) {
      const gsg_status status = restore(with_flip(snapshot, at, bits));
      ASSERT_EQ(status == GSG_ERROR_INCOMPATIBLE, at < 8) << at;
      exercise(game.instance());
    }
  }
}

TEST(Damage, AChangedSnapshotIsRefusedOrRunsSafely) {
  const Game busy(busy_graph);
  busy.start();
  expect_safe_snapshots(busy);
  const Game nested(nested_graph);
  nested.start();
  nested.tick(1);
  expect_safe_snapshots(nested);
}

TEST(Damage, AProgramMustBeAligned) {
  const Bytes bytecode = compile(busy_graph);
  Bytes shifted(bytecode.size() + 4);
  std::memcpy(&shifted[4], bytecode.data(), bytecode.size());
  gsg_program* program = nullptr;
  EXPECT_EQ(gsg_program_load(&shifted[4], bytecode.size(), nullptr, nullptr, &program),
            GSG_ERROR_ALIGNMENT);
}

}  // namespace
}  // namespace gsg::vm_tests
