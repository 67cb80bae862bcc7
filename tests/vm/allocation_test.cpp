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
  Bytes buffer(4096);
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
        gsg_check_compatible(program, program, nullptr),
        gsg_resume(&instance, 1, 1, GSG_NONE, nullptr, 0), gsg_stop(&instance)}) {
    EXPECT_EQ(status, GSG_OK);
  }
  EXPECT_EQ(malloc_calls, 1);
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
