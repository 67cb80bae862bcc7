#include <gmock/gmock.h>

#include <array>
#include <string>
#include <vector>

#include "gsg/batch.hpp"
#include "gsg/gsg.hpp"
#include "tests/embed/graph_text.hpp"

namespace gsg::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

constexpr const char* courier = R"(
system:
  id: couriers
  extends: flow
  nodes:
    Name: {kind: query, inputs: {Loud: bool}, outputs: {Result: string}}
    Walk:
      kind: latent
      inputs: {To: vec3, Note: {type: string, optional: true}}
      outputs: {Steps: int}
      triggers: [Done, Blocked]
      state_bytes: 4
variables: {steps: 0, loud: true, tags: {type: list<string>}, route: {type: list<vec2>}}
events: {go: {to: vec3}, arrived: {steps: int, by: string}}
nodes:
  begin:
    type: OnEvent
    Event: go
    Retrigger: ignore
    Output:
      - {type: Walk, id: walk, To: begin.to, Blocked: {type: Log, Message: Blocked}}
      - steps += walk.Steps
      - {type: SendEvent, Event: arrived, steps: steps, by: "{Name(loud)}"}
)";

class Wrapper : public ::testing::Test {
 protected:
  Wrapper() {
    host.bind("Name", [this](bool loud) { return loud ? name + '!' : name; });
    host.bind("Walk", [this](Call& call, Vec3 to, std::optional<std::string_view> note, Out<int>) {
      heard.push_back("walk " + std::to_string(static_cast<int>(to.z)) + (note ? " noted" : ""));
      call.set_state(7);
      ticket = call.ticket();
      return waiting;
    });
    host.on(Event<int, std::string>("arrived"), [this](InstanceView, int steps, std::string by) {
      heard.push_back(by.append(std::to_string(steps)));
    });
    host.on_log = [this](InstanceView, std::string_view text) { heard.emplace_back(text); };
  }

  Result<Program> load() const { return Program::load(compile_text(courier), host); }

  Instance walking() const {
    const Program program = *load();
    Instance instance(program);
    instance.start().check();
    instance.send(*program.event<Vec3>("go"), {1, 2, 3}).check();
    return instance;
  }

  Host host;
  std::string name = "Ada";
  Ticket ticket = 0;
  std::vector<std::string> heard;
};

TEST_F(Wrapper, PassesTypedValuesBothWays) {
  Instance instance = walking();
  EXPECT_TRUE(instance.resume(ticket, {}, 12));
  EXPECT_EQ(instance.resume(ticket).code(), GSG_ERROR_TICKET);
  EXPECT_TRUE(instance.send(Event<>("go")));
  EXPECT_TRUE(instance.resume(ticket, Trigger{1}));
  EXPECT_THAT(heard, ElementsAre("walk 3", "Ada!12", "walk 0", "Blocked"));
}

TEST_F(Wrapper, HearsATracedProgram) {
  host.on_trace = [this](InstanceView, const gsg_trace& trace) {
    if (trace.kind == GSG_TRACE_IGNORED) {
      heard.emplace_back(trace.node);
    }
  };
  Instance instance(*Program::load(compile_text(courier, {.trace = true}), host));
  EXPECT_TRUE(instance.start() && instance.send(Event<>("go")) && instance.send(Event<>("go")));
  EXPECT_THAT(heard, ElementsAre("walk 0", "begin"));
}

TEST_F(Wrapper, SetsAndGetsLists) {
  Instance instance = walking();
  const auto tags = *instance.program().variable<List<std::string_view>>("tags");
  EXPECT_TRUE(instance.set(tags, std::array{'a', '\0', '\0', 'b', 'c', '\0'}));
  const List<std::string_view> got = *instance.get(tags);
  EXPECT_THAT(std::vector(got.begin(), got.end()), ElementsAre("a", "", "bc"));
  EXPECT_TRUE(instance.set(tags, {}));
  EXPECT_TRUE(instance.get(tags)->empty());

  const auto route = *instance.program().variable<List<Vec2>>("route");
  EXPECT_TRUE(instance.set(route, std::vector<Vec2>{{1, 2}, {3, 4}}));
  EXPECT_EQ((*++instance.get(route)->begin()).y, 4);
  EXPECT_EQ(instance.set(route, std::vector<Vec2>(17)).code(), GSG_ERROR_CAPACITY);
}

TEST_F(Wrapper, NamesAWrongNameOrType) {
  const Program program = *load();
  EXPECT_STREQ(program.variable<int>("step").message(), "the program has no variable 'step'");
  EXPECT_THAT(program.variable<float>("steps").message(), HasSubstr("'steps' is int"));
  EXPECT_THAT(program.event<DoubleVec3>("go").message(), HasSubstr("(to: vec3)"));
  EXPECT_EQ(Instance(program).get(Variable<float>("steps")).code(), GSG_ERROR_TYPE);
  EXPECT_EQ(Instance(program).set(Variable<int>("step"), 1).code(), GSG_ERROR_INDEX);
  EXPECT_DEATH(static_cast<void>(*program.state("Idle")), "no state 'Idle'");
}

TEST_F(Wrapper, NamesEveryFunctionThatDoesNotFit) {
  host.bind("Name", [](int) { return "Ada"; });
  host.bind("Walk", [](Vec3, std::string_view /*may be empty*/, Out<int>) {});
  host.on(Event<float>("arrived"), [](InstanceView, float) {});
  const Result<Program> program = load();
  EXPECT_EQ(program.code(), GSG_ERROR_SIGNATURE);
  EXPECT_THAT(program.message(), HasSubstr("Name: it is query(Loud: bool) -> (Result: string)"));
  EXPECT_THAT(program.message(), HasSubstr("Note: optional string"));
  EXPECT_THAT(program.message(), HasSubstr("arrived: it has (steps: int, by: string)"));
  EXPECT_THAT(Program::load(compile_text(courier)).message(), HasSubstr("Walk: latent"));
  EXPECT_EQ(Program::load({}).code(), GSG_ERROR_FORMAT);
  EXPECT_THAT(Program::load_file("absent.gsgb").message(), HasSubstr("absent.gsgb: No such file"));
}

TEST_F(Wrapper, AResultThatDoesNotFitIsAFault) {
  name.assign(64, 'a');
  Instance instance = walking();
  const Status resumed = instance.resume(ticket);
  EXPECT_THAT(resumed.message(), HasSubstr("graph.yaml:23: fault in"));
  EXPECT_THAT(resumed.message(),
              HasSubstr("output 'Result' of 'Name' has a capacity of 64 bytes, and needs 65"));
  EXPECT_EQ(instance.fault().reason, GSG_FAULT_CAPACITY);
}

TEST_F(Wrapper, AValueThatIsTooLongIsRefusedWithBothSizes) {
  const std::string graph =
      replaced(courier, "outputs: {Steps: int}", "outputs: {Steps: int, Seen: string}");
  host.bind("Walk",
            [this](Call& call, Vec3, std::optional<std::string_view>, Out<int>, Out<std::string>) {
              ticket = call.ticket();
              return waiting;
            });
  const Program program = *Program::load(compile_text(graph), host);
  Instance instance(program);
  instance.start().check();
  instance.send(*program.event<Vec3>("go"), {1, 2, 3}).check();
  const std::string wordy(300, 'a');
  const auto tags = *program.variable<List<std::string_view>>("tags");
  EXPECT_STREQ(
      instance.set(*program.variable<List<Vec2>>("route"), std::vector<Vec2>(17)).message(),
      "variable 'route' has a capacity of 16 items, and needs 17");
  EXPECT_STREQ(instance.set(tags, std::vector<char>(18, '\0')).message(),
               "variable 'tags' has a capacity of 16 items, and needs 18");
  EXPECT_STREQ(
      instance.set(tags, std::vector(wordy.c_str(), wordy.c_str() + wordy.size() + 1)).message(),
      "a string in variable 'tags' has a capacity of 64 bytes, and needs 300");
  EXPECT_STREQ(instance.send(*program.event<int, std::string>("arrived"), 1, wordy).message(),
               "field 'by' of event 'arrived' has a capacity of 64 bytes, and needs 300");
  EXPECT_STREQ(instance.resume(ticket, {}, 1, wordy).message(),
               "the output at index 1 has a capacity of 64 bytes, and needs 300");
}

TEST_F(Wrapper, TicksAVectorAndSaysWhyOneFaulted) {
  const Program program = *Program::load(compile_text(R"(
system: flow
variables: {n: 0, by: 1}
nodes: {count: {type: OnUpdate, Output: n += 1 // by}}
)"),
                                         host);
  std::vector<Instance> all;
  EXPECT_TRUE(tick_all(all, 1));
  for (int i = 0; i < 3; ++i) {
    all.emplace_back(program).start().check();
  }
  EXPECT_TRUE(tick_all(all, 1));
  all[1].set(*program.variable<int>("by"), 0).check();
  EXPECT_THAT(tick_all(all, 1).message(), HasSubstr("zero"));
  EXPECT_EQ(*all[2].get(*program.variable<int>("n")), 2);
}

TEST_F(Wrapper, ABatchSaysWhyAnInstanceFaulted) {
  const Program program = *load();
  gsg_batch_options options{};
  options.capacity = 2;
  Batch crowd = *Batch::create(program, options);
  crowd.add().check();
  crowd.add().check();
  crowd.start_all().check();
  crowd.send_all(*program.event<Vec3>("go"), {1, 2, 3}).check();
  name.assign(69, 'a');
  EXPECT_FALSE(crowd.visit(1, [&](InstanceView last) { return last.resume(ticket); }));
  EXPECT_EQ(crowd.fault(0)->reason, GSG_FAULT_NONE);
  EXPECT_EQ(crowd.fault(1)->wanted, 70U);
  EXPECT_EQ(crowd.fault(2).code(), GSG_ERROR_INDEX);
}

TEST_F(Wrapper, SnapshotsAndSavesKeepAWait) {
  Instance instance = walking();
  Bytes snapshot;
  ASSERT_TRUE(instance.snapshot(snapshot));
  Instance loaded(instance.program());
  ASSERT_TRUE(loaded.load(*instance.save()));
  ASSERT_TRUE(instance.resume(ticket, {}, 1));
  EXPECT_NE(instance.hash(), loaded.hash());
  ASSERT_TRUE(instance.restore(snapshot));
  EXPECT_EQ(instance.hash(), loaded.hash());

  std::vector<std::pair<Ticket, float>> waits;
  EXPECT_TRUE(loaded.for_each_wait(
      [&](const Call& wait) { waits.emplace_back(wait.ticket(), wait.input<Vec3>(0)->y); }));
  EXPECT_THAT(waits, ElementsAre(std::pair(ticket, 2.0F)));
}

TEST_F(Wrapper, IdsAndTicketsLastThroughAHotReload) {
  Instance instance = walking();
  const auto steps = *instance.program().variable<int>("steps");
  instance.set_user(&name);
  const auto edit = [&](const std::string& from, const std::string& to) {
    return *instance.program().reload(compile_text(replaced(courier, from, to)));
  };
  EXPECT_THAT(instance.move_to(edit("walk", "stroll")).message(), HasSubstr("walk"));
  ASSERT_TRUE(instance.move_to(edit("{steps: 0,", "{first: 9, steps: 0,")));
  EXPECT_TRUE(instance.resume(ticket, {}, 5));
  EXPECT_EQ(*instance.get(steps), 5);
  EXPECT_EQ(instance.user<std::string>(), &name);
}

TEST(WrapperOfDataflow, AnEmptyOutputIsNotZero) {
  const Program program = *Program::load(compile_text(R"(
system: dataflow
variables: {open: false}
nodes: {gate: {type: Gate, Open: open, Value: 2.5}}
outputs: {level: gate})"));
  std::array<std::uint64_t, 32> memory{};
  InstanceView instance = *program.init(memory.data(), sizeof(memory));
  ASSERT_TRUE(instance.start());
  EXPECT_EQ(instance.get(*program.output<float>("level")).code(), GSG_ERROR_EMPTY);
  const auto level = *program.output<std::optional<float>>("level");
  EXPECT_EQ(*instance.get(level), std::nullopt);
  ASSERT_TRUE(instance.set(*program.variable<bool>("open"), true) && instance.evaluate());
  EXPECT_EQ(*program.view(memory.data()).get(level), 2.5F);
}

}  // namespace
}  // namespace gsg::testing
