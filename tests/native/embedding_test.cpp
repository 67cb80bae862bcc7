// Native code as a game links it, through the C API and through the C++ wrapper.

#include <gtest/gtest.h>

#include <string>
#include <vector>

#include "forge.gsg.hpp"
#include "tests/harness/workspace.hpp"

namespace gsg::testing {
namespace {

const std::string forge_path = GSG_BYTECODE_DIR "/forge.gsgb";

/// The forge, with the calls of `Scale` counted by the way that they came.
class Forge {
 public:
  gsg_status load(const gsg_native* native, const char* signature = "(float, int) -> (float)") {
    const std::vector<gsg_direct_binding> directs = {
        {"Scale", reinterpret_cast<void (*)()>(scale_directly), this, signature},
        {"Ring", reinterpret_cast<void (*)()>(ring_directly), this, "(bool)"}};
    const gsg_host host{.fallback = answer,
                        .user = this,
                        .budget = 1000,
                        .native = native,
                        .direct_bindings = directs.data(),
                        .direct_binding_count = directs.size()};
    const gsg_status status =
        gsg_program_load(bytecode_.data(), bytecode_.size(), &host, nullptr, &program_);
    if (status == GSG_OK) {
      memory_.resize(gsg_program_describe(program_)->instance_bytes);
      gsg_init(&instance, program_, memory_.data(), memory_.size(), 0);
      gsg_start(&instance, 0);
    }
    return status;
  }
  ~Forge() { gsg_program_free(program_); }

  gsg_status strike(const char* variable, int value) {
    gsg_set_int(&instance, gsg_find_variable(program_, variable), value);
    return gsg_send(&instance, gsg_find_event(program_, "strike"), nullptr, 0);
  }

  gsg_instance instance{};
  int direct_calls = 0;
  int general_calls = 0;

 private:
  static float scale_directly(const gsg_instance* /*instance*/, void* user, float value,
                              std::int32_t times) {
    ++static_cast<Forge*>(user)->direct_calls;
    return value * static_cast<float>(times);
  }

  static void ring_directly(const gsg_instance* rung, void* /*user*/, bool loud) {
    if (loud) {
      gsg_send(rung, gsg_find_event(rung->program, "echo"), nullptr, 0);
    }
  }

  static gsg_answer answer(gsg_call* call, void* user) {
    const std::string node = gsg_call_type(call)->own.name;
    if (node == "Scale") {
      ++static_cast<Forge*>(user)->general_calls;
      float value = 0;
      gsg_input_float(call, 0, &value);
      gsg_output_float(call, 0, value * 2);
    } else if (node == "Ring") {
      bool loud = false;
      gsg_input_bool(call, 0, &loud);
      ring_directly(gsg_call_instance(call), user, loud);
    }
    return GSG_DONE;
  }

  std::string bytecode_ = read_text(forge_path);
  gsg_program* program_ = nullptr;
  std::vector<std::uint8_t> memory_;
};

TEST(NativeCode, CallsDirectBindingsWhereTheInterpreterCallsTheOthers) {
  Forge native;
  Forge interpreted;
  ASSERT_EQ(native.load(&forge_native), GSG_OK);
  ASSERT_EQ(interpreted.load(nullptr), GSG_OK);
  EXPECT_EQ(native.strike("passes", 3), GSG_OK);
  EXPECT_EQ(interpreted.strike("passes", 3), GSG_OK);
  EXPECT_EQ(std::pair(native.direct_calls, native.general_calls), std::pair(3, 0));
  EXPECT_EQ(std::pair(interpreted.direct_calls, interpreted.general_calls), std::pair(0, 3));
  EXPECT_EQ(gsg_hash(&native.instance), gsg_hash(&interpreted.instance));
}

TEST(NativeCode, RefusesADirectBindingOfOtherTypes) {
  EXPECT_EQ(Forge().load(&forge_native, "(double, int) -> (float)"), GSG_ERROR_SIGNATURE);
}

void expect_same_fault(const char* variable, int value, gsg_fault_reason reason) {
  Forge native;
  Forge interpreted;
  native.load(&forge_native);
  interpreted.load(nullptr);
  EXPECT_EQ(native.strike(variable, value), GSG_ERROR_FAULT);
  interpreted.strike(variable, value);
  EXPECT_EQ(gsg_get_fault(&native.instance).reason, reason);
  EXPECT_EQ(gsg_get_fault(&native.instance).line, gsg_get_fault(&interpreted.instance).line);
  EXPECT_EQ(native.direct_calls, interpreted.general_calls);
  EXPECT_EQ(gsg_hash(&native.instance), gsg_hash(&interpreted.instance));
}

TEST(NativeCode, FaultsWhereTheInterpreterDoes) {
  expect_same_fault("slot", 3, GSG_FAULT_INDEX);
  expect_same_fault("slot", -1, GSG_FAULT_INDEX);
  // Each pass sends an event from inside the direct call.
  expect_same_fault("passes", 900, GSG_FAULT_QUEUE_FULL);
}

Host forge_host() {
  Host host;
  host.bind("Scale", [](float value, int times) { return value * static_cast<float>(times); });
  host.bind("Worth", [](forge_graph::enums::Metal metal) { return 10 * static_cast<int>(metal); });
  host.bind("Ring", [](InstanceView forge, bool loud) {
    if (loud) {
      EXPECT_TRUE(forge.send(forge_graph::events::echo));
    }
  });
  return host;
}

void expect_strikes(const Program& program, int worth) {
  Instance forge(program);
  ASSERT_TRUE(forge.start());
  ASSERT_TRUE(forge.send(forge_graph::events::strike));
  EXPECT_EQ(*forge.get(forge_graph::variables::heat), 8);
  EXPECT_EQ(*forge.get(forge_graph::variables::rung), 2);
  EXPECT_EQ(*forge.get(forge_graph::variables::worth), worth);
}

TEST(NativeCode, ComesWithTheHeaderAndGivesWayToEditedBytecode) {
  const Result<Program> program =
      Program::load_file(forge_path, forge_host(), forge_graph::contract);
  ASSERT_TRUE(program) << program.message();
  EXPECT_TRUE(gsg_program_describe(program->raw())->is_native);
  expect_strikes(*program, 11);

  const Workspace workspace;
  std::string edited = read_text(in_repository("tests/native/forge.yaml"));
  write_text("forge.yaml", edited.replace(edited.find("+ bars"), 1, "-"));
  ASSERT_EQ(gsgc({"compile", "forge.yaml"}).err, "");
  const Result<Program> patched = program->reload_file("forge.gsgb");
  ASSERT_TRUE(patched) << patched.message();
  EXPECT_FALSE(gsg_program_describe(patched->raw())->is_native);
  expect_strikes(*patched, 9);
}

}  // namespace
}  // namespace gsg::testing
