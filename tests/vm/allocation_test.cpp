#include <gtest/gtest.h>

#include <cstdlib>

#include "tests/vm/busy_graph.hpp"
#include "tests/vm/game.hpp"

namespace {
std::size_t malloc_calls = 0;
}  // namespace

// NOLINTBEGIN(bugprone-reserved-identifier, readability-identifier-naming): the linker's names.
extern "C" void* __real_malloc(std::size_t size);

extern "C" void* __wrap_malloc(std::size_t size) {
  ++malloc_calls;
  return __real_malloc(size);
}
// NOLINTEND(bugprone-reserved-identifier, readability-identifier-naming)

namespace gsg::vm_tests {
namespace {

gsg_answer always_wait(gsg_call* /*call*/, void* /*user*/) {
  return GSG_WAITING;
}

TEST(Allocation, HappensOnceAtLoadAndNeverAfter) {
  const Bytes bytecode = compile(busy_graph);
  Bytes memory(4096);
  Bytes buffer(8192);
  const gsg_host host{.fallback = always_wait};
  gsg_program* program = nullptr;
  malloc_calls = 0;
  ASSERT_EQ(gsg_program_load(bytecode.data(), bytecode.size(), &host, nullptr, &program), GSG_OK);
  EXPECT_EQ(malloc_calls, 1);

  gsg_instance instance;
  std::size_t size = 0;
  for (const gsg_status status :
       {gsg_init(&instance, program, memory.data(), memory.size(), 0), gsg_start(&instance, 0),
        gsg_tick(&instance, 1), gsg_send(&instance, 0, nullptr, 0),
        gsg_snapshot(&instance, buffer.data(), buffer.size()),
        gsg_restore(&instance, buffer.data(), buffer.size()),
        gsg_save(&instance, buffer.data(), buffer.size(), &size),
        gsg_load_save(&instance, buffer.data(), size, nullptr),
        gsg_resume(&instance, 1, 1, GSG_NONE, nullptr, 0), gsg_stop(&instance)}) {
    EXPECT_EQ(status, GSG_OK);
  }
  EXPECT_EQ(malloc_calls, 1);
  gsg_program_free(program);
}

/// An allocator that fails after a given number of calls.
struct Rations {
  int left = 1;
  int held = 0;

  static void* allocate(void* user, std::size_t size) {
    auto& rations = *static_cast<Rations*>(user);
    if (rations.left-- <= 0) {
      return nullptr;
    }
    ++rations.held;
    return std::malloc(size);
  }

  static void release(void* user, void* memory) {
    --static_cast<Rations*>(user)->held;
    std::free(memory);
  }
};

TEST(Allocation, OfAMigrationIsGivenBackAndMayFailAnywhere) {
  const Game older(busy_graph);
  older.start();
  const Bytes save = older.save();
  const Bytes bytecode = compile(std::string(busy_graph) + "\n  extra: {type: OnStop}");
  Rations rations;
  const gsg_host host{.fallback = always_wait,
                      .allocator = {Rations::allocate, Rations::release, &rations}};
  gsg_program* program = nullptr;
  ASSERT_EQ(gsg_program_load(bytecode.data(), bytecode.size(), &host, nullptr, &program), GSG_OK);
  Bytes memory(4096);
  gsg_instance instance;
  ASSERT_EQ(gsg_init(&instance, program, memory.data(), memory.size(), 0), GSG_OK);

  int allowed = 0;
  for (gsg_status checked = GSG_ERROR_MEMORY; checked != GSG_OK; ++allowed) {
    gsg_reset(&instance, 0);
    const Bytes before(memory.begin(), memory.end());
    rations.left = allowed;
    const gsg_status loaded = gsg_load_save(&instance, save.data(), save.size(), nullptr);
    ASSERT_TRUE(loaded == GSG_OK || (loaded == GSG_ERROR_MEMORY && memory == before)) << allowed;
    rations.left = allowed;
    checked = gsg_check_compatible(older.program(), program, nullptr);
    ASSERT_TRUE(checked == GSG_OK || checked == GSG_ERROR_MEMORY) << allowed;
    ASSERT_EQ(rations.held, 1);
  }
  EXPECT_GT(allowed, 10);
  gsg_program_free(program);
}

TEST(Allocation, GoesThroughTheHostsAllocator) {
  struct Pool {
    Bytes memory;
    void* released = nullptr;
  } pool;
  gsg_host host{.fallback = always_wait};
  host.allocator = {[](void* user, std::size_t size) -> void* {
                      Bytes& memory = static_cast<Pool*>(user)->memory;
                      return size <= memory.size() ? memory.data() : nullptr;
                    },
                    [](void* user, void* memory) { static_cast<Pool*>(user)->released = memory; },
                    &pool};
  const Bytes bytecode = compile(busy_graph);
  gsg_program* program = nullptr;
  const auto load = [&] {
    return gsg_program_load(bytecode.data(), bytecode.size(), &host, nullptr, &program);
  };
  EXPECT_EQ(load(), GSG_ERROR_MEMORY);
  pool.memory.resize(8192);
  ASSERT_EQ(load(), GSG_OK);
  gsg_program_free(program);
  EXPECT_EQ(pool.released, pool.memory.data());
}

}  // namespace
}  // namespace gsg::vm_tests
