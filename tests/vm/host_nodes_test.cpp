#include <gtest/gtest.h>

#include <algorithm>
#include <array>

#include "tests/vm/busy_graph.hpp"
#include "tests/vm/game.hpp"

namespace gsg::vm_tests {
namespace {

constexpr const char* errand_graph = R"(
system:
  extends: flow
  types: {Entity: handle}
  nodes:
    Distance: {kind: query, inputs: {To: Entity}, outputs: {Result: float}}
    Shout: {kind: action, inputs: {Word: string}, triggers: [Ignored, Output]}
    Walk: {kind: latent, inputs: {Far: float}, outputs: {Steps: int}, triggers: [Blocked, Done]}
variables: {goal: {type: Entity}}
events: {go: {}, halt: {}, shout: {}, echo: {}}
limits: {events: 2}
nodes:
  on_go: {type: OnEvent, Event: go, Output: walk}
  on_halt: {type: OnEvent, Event: halt, Output: {type: Stop}}
  on_shout: {type: OnEvent, Event: shout, Output: hey}
  on_echo: {type: OnEvent, Event: echo, Output: {type: Log, Message: echoed}}
  hey: {type: Shout, Word: Hey, Output: {type: Log, Message: shouted}}
  walk:
    type: Walk
    Far: Distance(goal)
    Blocked: {type: Log, Message: blocked}
    Done: {type: Log, Message: "took {walk.Steps}"}
)";

gsg_status load_with(std::initializer_list<gsg_binding> bindings, Notes& notes) {
  static const Bytes bytecode = compile(errand_graph);
  const gsg_host host{.bindings = bindings.begin(), .binding_count = bindings.size()};
  const gsg_report report = notes.report();
  gsg_program* program = nullptr;
  const gsg_status status =
      gsg_program_load(bytecode.data(), bytecode.size(), &host, &report, &program);
  EXPECT_EQ(program != nullptr, status == GSG_OK);
  gsg_program_free(program);
  return status;
}

gsg_binding binding(const char* name, const char* signature = nullptr) {
  return {name, [](gsg_call*, void*) -> gsg_answer { return GSG_DONE; }, nullptr, signature};
}

TEST(Binding, ReportsEveryNodeThatIsMissingOrMismatched) {
  Notes notes;
  EXPECT_EQ(load_with({binding("Shout", "(int)"), binding("Unused")}, notes), GSG_ERROR_UNBOUND);
  std::ranges::sort(notes.texts);
  std::ranges::sort(notes.details);
  EXPECT_EQ(notes.texts, (Texts{"mismatched Shout", "unbound Distance", "unbound Walk"}));
  EXPECT_EQ(notes.details, (Texts{"action(Word: string) [Ignored, Output]",
                                  "latent(Far: float) -> (Steps: int) [Blocked, Done]",
                                  "query(To: Entity) -> (Result: float)"}));
}

TEST(Binding, ChecksAsMuchAsASignatureSays) {
  const auto load = [](const char* signature) {
    Notes notes;
    return load_with({binding("Shout"), binding("Walk"), binding("Distance", signature)}, notes);
  };
  for (const char* right : {"query(To: Entity) -> (Result: float) []", "(handle)->(float)"}) {
    EXPECT_EQ(load(right), GSG_OK) << right;
  }
  for (const char* wrong :
       {"", "pure(Entity) -> (float)", "(Entity)", "(From: Entity) -> (float)", "(Ent) -> (float)",
        "(Entity, int) -> (float)", "(Entity) -> (floats)", "(Entity) -> (float) [Done]"}) {
    EXPECT_EQ(load(wrong), GSG_ERROR_SIGNATURE) << wrong;
  }
}

TEST(HostCall, PassesTypedInputsAndOutputs) {
  Game game(errand_graph);
  float far = 0;
  game.on_call = [&](gsg_call* call) {
    if (gsg_call_type(call)->kind == GSG_NODE_LATENT) {
      gsg_input_float(call, 0, &far);
      gsg_output_int(call, 0, 12);
      return GSG_DONE;
    }
    std::uint64_t to = 0;
    EXPECT_EQ(gsg_input_float(call, 0, &far), GSG_ERROR_TYPE);
    EXPECT_EQ(gsg_input_handle(call, 1, &to), GSG_ERROR_INDEX);
    EXPECT_EQ(gsg_input_handle(call, 0, &to), GSG_OK);
    EXPECT_EQ(gsg_output_int(call, 0, 1), GSG_ERROR_TYPE);
    EXPECT_EQ(gsg_output(call, 0, {}), GSG_ERROR_EMPTY);
    EXPECT_EQ(gsg_output_float(call, 0, static_cast<float>(to)), GSG_OK);
    return GSG_DONE;
  };
  gsg_set_handle(game.instance(), game.variable("goal"), 9);
  game.start();
  game.send("go");
  EXPECT_EQ(far, 9);
  EXPECT_EQ(game.heard().back(), "took 12");
}

TEST(HostCall, MayOnlyReadAndSend) {
  Game game(errand_graph);
  game.on_call = [&](gsg_call*) {
    std::uint64_t goal = 0;
    std::size_t size = 0;
    const gsg_instance* self = game.instance();
    for (const gsg_status status :
         {game.tick(1), game.start(), game.resume(1), game.load({}), gsg_stop(self),
          gsg_evaluate(self), gsg_reset(self, 0), gsg_set_handle(self, 0, 1),
          gsg_set(self, 0, value_of(GSG_HANDLE, goal)), gsg_snapshot(self, nullptr, 0),
          gsg_restore(self, nullptr, 0), gsg_save(self, nullptr, 0, &size),
          gsg_list_waits(self, nullptr, nullptr)}) {
      EXPECT_EQ(status, GSG_ERROR_BUSY);
    }
    EXPECT_EQ(gsg_get_handle(self, 0, &goal), GSG_OK);
    EXPECT_EQ(game.send("echo"), GSG_OK);
    return GSG_DONE;
  };
  game.start();
  EXPECT_EQ(game.send("shout"), GSG_OK);
  EXPECT_EQ(game.heard(), (Texts{"call hey", "shouted", "echoed"}));
}

TEST(HostCall, FaultsIfItOverflowsTheQueue) {
  Game game(errand_graph);
  game.on_call = [&](gsg_call*) {
    EXPECT_EQ(game.send("echo"), GSG_OK);
    EXPECT_EQ(game.send("echo"), GSG_OK);
    EXPECT_EQ(game.send("echo"), GSG_ERROR_FAULT);
    return GSG_DONE;
  };
  game.start();
  const Bytes before = game.snapshot();
  EXPECT_EQ(game.send("shout"), GSG_ERROR_FAULT);
  EXPECT_EQ(gsg_get_fault(game.instance()).reason, GSG_FAULT_QUEUE_FULL);
  EXPECT_STREQ(gsg_get_fault(game.instance()).node, "hey");

  game.heard();
  gsg_restore(game.instance(), before.data(), before.size());
  game.send("echo");
  EXPECT_EQ(game.heard(), Texts{"echoed"});
}

TEST(HostCall, FaultsOnAnAnswerThatTheNodeCannotGive) {
  for (const gsg_answer answer : {GSG_TRIGGER(2), gsg_answer{GSG_WAITING}, -1}) {
    Game game(errand_graph);
    game.on_call = [&](gsg_call*) { return answer; };
    game.start();
    EXPECT_EQ(game.send("shout"), GSG_ERROR_FAULT);
    EXPECT_EQ(gsg_get_fault(game.instance()).reason, GSG_FAULT_HOST_ANSWER);
  }
}

TEST(HostCall, RunningNodesAreUpdatedWithDt) {
  Game game(errand_graph);
  double dt = -1;
  game.on_call = [&](gsg_call* call) {
    dt = gsg_call_dt(call);
    return gsg_call_phase(call) == GSG_PHASE_UPDATE ? GSG_TRIGGER(0) : GSG_RUNNING;
  };
  game.start();
  game.send("go");
  EXPECT_EQ(dt, 0);
  game.heard();
  game.tick(0.25);
  EXPECT_EQ(dt, 0.25);
  EXPECT_EQ(game.heard(), (Texts{"update walk", "blocked"}));
}

TEST(Ticket, WorksOnce) {
  Game game(errand_graph);
  game.start();
  game.send("go");
  const gsg_ticket ticket = game.ticket;
  const int steps = 4;
  const std::array outputs = {value_of(GSG_INT, steps), value_of(GSG_BOOL, steps)};
  const auto resume = [&](const gsg_value* values, std::size_t count) {
    return gsg_resume(game.instance(), ticket, GSG_NONE, GSG_NONE, values, count);
  };
  EXPECT_EQ(game.resume(0), GSG_ERROR_TICKET);
  EXPECT_EQ(game.resume(ticket, GSG_NONE, 2), GSG_ERROR_INDEX);
  EXPECT_EQ(game.resume(ticket, 0), GSG_ERROR_INDEX);
  EXPECT_EQ(resume(outputs.data(), 2), GSG_ERROR_INDEX);
  EXPECT_EQ(resume(&outputs[1], 1), GSG_ERROR_TYPE);
  EXPECT_EQ(resume(outputs.data(), 1), GSG_OK);
  EXPECT_EQ(game.heard().back(), "took 4");
  EXPECT_EQ(game.resume(ticket), GSG_ERROR_TICKET);
  game.send("go");
  EXPECT_EQ(game.resume(ticket), GSG_ERROR_TICKET);
}

TEST(Ticket, EndsWithACancelledWait) {
  Game game(errand_graph);
  game.start();
  game.send("go");
  const gsg_ticket ticket = game.ticket;
  game.heard();
  game.send("halt");
  EXPECT_EQ(game.heard(), Texts{"cancel walk"});
  EXPECT_EQ(game.ticket, ticket);
  EXPECT_EQ(game.resume(ticket), GSG_ERROR_TICKET);
}

TEST(Ticket, IsRefusedByAPooledInstance) {
  Game game(errand_graph);
  game.start();
  game.send("go");
  const gsg_ticket ticket = game.ticket;
  gsg_reset(game.instance(), 0);
  game.start();
  game.send("go");
  EXPECT_EQ(game.resume(ticket), GSG_ERROR_TICKET);
  EXPECT_EQ(game.resume(game.ticket), GSG_OK);
}

TEST(Ticket, RefusesAnItemThatIsNotOffered) {
  Game game(busy_graph);
  game.start();
  EXPECT_EQ(game.resume(game.ticket, 0), GSG_ERROR_NOT_OFFERED);
  const int result = 8;
  const gsg_value output = value_of(GSG_INT, result);
  EXPECT_EQ(gsg_resume(game.instance(), game.ticket, 1, GSG_NONE, &output, 1), GSG_OK);
  EXPECT_EQ(game.get_int("count"), 8);
}

TEST(Ticket, IsListedWithItsInputsAndStateAfterALoad) {
  Game before(busy_graph);
  before.on_call = [](gsg_call* call) {
    *static_cast<std::int32_t*>(gsg_call_state(call)) = 42;
    return GSG_WAITING;
  };
  before.start();
  Game after(busy_graph);
  ASSERT_EQ(after.load(before.save()), GSG_OK);
  const auto visit = [](const gsg_call* call, void* ticket) {
    gsg_value prompt;
    gsg_item first;
    ASSERT_EQ(gsg_input(call, 0, &prompt), GSG_OK);
    ASSERT_EQ(gsg_get_item(call, 0, &first), GSG_OK);
    EXPECT_EQ(text_of(prompt), "Mara is angry at [1, 2, 3]");
    EXPECT_FALSE(first.offered);
    EXPECT_EQ(*static_cast<std::int32_t*>(gsg_call_state(call)), 42);
    EXPECT_EQ(gsg_send(gsg_call_instance(call), 0, nullptr, 0), GSG_ERROR_BUSY);
    *static_cast<gsg_ticket*>(ticket) = gsg_call_ticket(call);
  };
  gsg_ticket ticket = 0;
  EXPECT_EQ(gsg_list_waits(after.instance(), visit, &ticket), GSG_OK);
  EXPECT_EQ(after.heard(), Texts{});
  EXPECT_EQ(after.hash(), before.hash());
  EXPECT_EQ(ticket, before.ticket);
  EXPECT_EQ(after.resume(ticket, 1), GSG_OK);
}

}  // namespace
}  // namespace gsg::vm_tests
