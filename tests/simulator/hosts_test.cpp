// Using the simulator as a library, with a host of one's own.

#include <gtest/gtest.h>

#include "cli/simulator/scenario/player.hpp"

namespace gsg::cli {
namespace {

constexpr const char* kitchen_graph = R"(
system:
  extends: flow
  nodes:
    StartTimer: {kind: action}
    Rings: {kind: query, outputs: {Result: int}}
    Other: {kind: query, outputs: {Result: int}}
variables: {rings: -1, other: -1}
events: {ring: {}}
nodes:
  begin: {type: OnStart, Output: {type: StartTimer}}
  hear: {type: OnEvent, Event: ring, Output: [rings = Rings(), other = Other()]}
)";

/// Once it is started, it rings on every tick, and counts its rings.
class KitchenTimer : public Host {
 public:
  std::optional<gsg_answer> answer(gsg_call* call) override {
    const std::string_view type = gsg_call_type(call)->own.name;
    if (type == "StartTimer") {
      rings_ = 0;
    } else if (type == "Rings") {
      gsg_output(call, 0, encode_scalar(GSG_INT, rings_).view());
    } else {
      return std::nullopt;
    }
    return GSG_DONE;
  }

  std::vector<SentEvent> advance(double /*seconds*/) override {
    ++rings_;
    return {SentEvent{}};
  }

  bool has_work() const override { return rings_ >= 0; }
  std::any save() const override { return rings_; }
  void restore(const std::any& saved) override { rings_ = std::any_cast<std::int32_t>(saved); }

 private:
  std::int32_t rings_ = -1;
};

void expect_to_pass_with_timer(const std::string& steps) {
  LoadOptions options;
  options.compile.reader = [&](const std::string& path) {
    return path == "kitchen.yaml" ? kitchen_graph : "steps: [" + steps + "]";
  };
  ScenarioReader reader(options);
  if (const std::optional<Scenario> scenario = reader.read("kitchen.test.yaml", "kitchen.yaml")) {
    Player player(*scenario, reader.diagnostics(),
                  [](const Program&) { return HostList{std::make_shared<KitchenTimer>()}; });
    player.play_all();
    EXPECT_TRUE(player.simulation().has_work());
  }
  for (const compiler::Diagnostic& diagnostic : reader.reports()) {
    ADD_FAILURE() << compiler::render(diagnostic, false);
  }
}

TEST(Hosts, AnswerTheirOwnNodesAndSendEvents) {
  expect_to_pass_with_timer("tick: 3, expect: {variables: {rings: 3, other: 0}}");
}

TEST(Hosts, GiveWayToAStub) {
  expect_to_pass_with_timer(
      "tick, stubs: {Rings: {Result: 9}, Other: {Result: 7}},"
      "tick, expect: {variables: {rings: 9, other: 7}}");
}

TEST(Hosts, GoBackWithASave) {
  expect_to_pass_with_timer(
      "tick: 2, save: early, tick: 5, load: early, tick, expect: {variables: {rings: 3}}");
}

}  // namespace
}  // namespace gsg::cli
