// Instances that create, tell, read, halt and wait for one another.

#include <gmock/gmock.h>

#include "gsg/batch.h"
#include "tests/world/camp.hpp"

namespace gsg::world_tests {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

TEST(World, CreatesTellsAndWaits) {
  Stage stage(camp());
  const gsg_id level = stage.start("level");
  EXPECT_THAT(stage.heard(), ElementsAre("2 wakes with 5", "3 wakes with 10"));
  EXPECT_THAT(stage.notices(), ElementsAre("1 creates 2", "1 creates 3"));

  EXPECT_EQ(stage.send(level, "attack"), GSG_OK);
  EXPECT_THAT(stage.notices(), ElementsAre("hit 1>2 heard", "removed 2", "hit 1>3 heard"));
  EXPECT_EQ(stage.get_int(3, "hp"), 5);
  EXPECT_THAT(stage.heard(), IsEmpty());

  EXPECT_EQ(stage.send(level, "attack"), GSG_OK);
  EXPECT_THAT(stage.notices(), ElementsAre("hit 1>2 gone", "hit 1>3 heard", "removed 3"));
  EXPECT_THAT(stage.heard(), ElementsAre("1 2 down"));
  EXPECT_EQ(stage.count("wolf"), 0);
}

TEST(World, IsTheOnlyPlaceForAProgramThatNeedsOne) {
  Stage stage(camp());
  const gsg_program* wolf =
      stage.info().programs[gsg_world_find_program(stage.world, "wolf")].program;
  std::vector<std::uint64_t> memory(1000);
  gsg_instance alone{};
  EXPECT_EQ(gsg_init(&alone, wolf, memory.data(), 8000, 0), GSG_ERROR_NEEDS_WORLD);
  gsg_batch* batch = nullptr;
  const gsg_batch_options options{.capacity = 1};
  EXPECT_EQ(gsg_batch_create(wolf, &options, &batch), GSG_ERROR_NEEDS_WORLD);
  EXPECT_EQ(gsg_program_describe(stage.info().programs[0].program)->node_count, 0);
}

TEST(World, IsNotNeededForASharedVariableThatIsNeverUsed) {
  const vm_tests::Game game("system: {extends: flow, shared: {kills: 0}}\nnodes: {}");
  EXPECT_EQ(game.start(), GSG_OK);
}

TEST(World, LeavesOlderMeaningsOfItsWordsAlone) {
  vm_tests::Game game(R"(
system:
  extends: flow
  types: {instance: {enum: [self, none]}}
  nodes: {Tell: {kind: action}}
variables: {mood: {type: instance}}
nodes:
  begin: {type: OnStart, Output: [mood = none, {type: Tell}, {log: self}, {log: "{mood}"}]}
)");
  EXPECT_EQ(game.start(), GSG_OK);
  EXPECT_THAT(game.heard(), ElementsAre("call begin.Output[1]", "self", "none"));
}

TEST(World, StartsANewInstanceAfterItsMakersCallAndTicksItNextTime) {
  Stage stage(Files{{"maker.yaml", R"(
system: flow
creates: {Child: kids/child.yaml}
nodes:
  each:
    type: OnUpdate
    Output:
      - {type: Child, id: made, once: true}
      - log: "running {is_running(made)}"
)"},
                    {"kids/child.yaml", R"(
system: state_machine
states: {only: {enter: {log: "enters at {time}"}, tick: {log: ticks}}}
)"}});
  stage.start("maker");
  stage.start("kids/child");
  stage.heard();
  EXPECT_EQ(stage.tick(1), GSG_OK);
  EXPECT_THAT(stage.heard(), ElementsAre("1 running true", "3 enters at 1", "2 ticks"));
  EXPECT_EQ(stage.tick(1), GSG_OK);
  EXPECT_THAT(stage.heard(), ElementsAre("1 running true", "2 ticks", "3 ticks"));
}

TEST(World, BroadcastsToAllOthersOldestFirst) {
  Files files = edited(camp(), "wolf.yaml",
                       "nodes:", "nodes:\n  howl: {type: OnEvent, Output: {log: hears}}");
  files["crier.yaml"] = R"(
system: camp.system.yaml
creates: {Wolf: wolf.yaml}
nodes:
  attack: {type: OnEvent, Output: [{type: Broadcast, Event: howl}, {type: Wolf}]}
  howl: {type: OnEvent, Output: {log: echo}}
)";
  Stage stage(files);
  stage.start("wolf");
  const gsg_id crier = stage.start("crier");
  stage.start("wolf");
  stage.heard();
  EXPECT_EQ(stage.send(crier, "attack"), GSG_OK);
  EXPECT_THAT(stage.heard(), ElementsAre("1 hears", "3 hears", "4 wakes with 10"));

  const gsg_member from = stage.member(crier);
  const std::uint32_t howl = gsg_find_event(from.instance.program, "howl");
  EXPECT_EQ(gsg_world_broadcast(stage.world, from.program, howl, nullptr, 0), GSG_OK);
  EXPECT_THAT(stage.heard(), ElementsAre("1 hears", "2 echo", "3 hears", "4 hears"));
}

Files strangers() {
  return {{"sender.yaml", R"(
system: flow
types:
  Element: {enum: [fire, ice, acid]}
  Blow: {struct: {power: int, kind: Element}}
creates: {Other: other.yaml}
events:
  strike: {kind: Element, amount: int, blow: Blow, tags: list<string>, extra: int}
  plain: {amount: int}
  whisper: {}
  go: {kind: Element}
nodes:
  begin: {type: OnStart, Output: {type: Other, id: other, mood: angry, weak: ice}}
  go:
    type: OnEvent
    Output:
      - {type: Tell, To: other, Event: strike, kind: kind, amount: 2, blow: {power: 7, kind: ice},
         tags: [a, b], extra: 1}
      - {type: Tell, To: other, Event: plain, amount: 3}
      - {type: Tell, To: other, Event: whisper}
)"},
          {"other.yaml", R"(
system: flow
types:
  Mood: {enum: [calm, angry]}
  Element: {enum: [ice, fire]}
  Blow: {struct: {kind: Element, power: float}}
variables: {mood: {type: Mood}, weak: {type: Element, default: fire}}
events:
  strike: {tags: list<string>, bonus: 4, blow: Blow, amount: float, kind: Element}
  plain: {bonus: 9, amount: double}
nodes:
  begin: {type: OnStart, Output: {log: "{mood} {weak}"}}
  strike:
    type: OnEvent
    Output: {log: "{kind} {amount} {bonus} {blow.kind} {blow.power} {tags[1]}"}
  plain: {type: OnEvent, Output: {log: "{amount} {bonus}"}}
)"}};
}

TEST(World, MatchesEventsFieldsAndValuesByName) {
  Stage stage(strangers());
  const gsg_id sender = stage.start("sender");
  const std::int32_t fire = 0;
  EXPECT_EQ(stage.send(sender, "go", {vm_tests::value_of(GSG_ENUM, fire)}), GSG_OK);
  EXPECT_THAT(stage.heard(), ElementsAre("2 angry ice", "2 fire 2 4 ice 7 b", "2 3 9"));
  EXPECT_THAT(stage.notices(), testing::Contains("whisper 1>2 unknown"));
}

TEST(World, NamesAFieldThatDoesNotFitAndDeliversTheRest) {
  Stage stage(strangers());
  const gsg_id sender = stage.start("sender");
  stage.heard();
  const std::int32_t acid = 2;
  EXPECT_EQ(stage.send(sender, "go", {vm_tests::value_of(GSG_ENUM, acid)}), GSG_ERROR_MISFIT);
  EXPECT_THAT(
      stage.problem(),
      HasSubstr("instance 2 of 'other' could not hear 'strike', since the value of 'kind'"));
  EXPECT_THAT(stage.heard(), ElementsAre("2 3 9"));
}

TEST(World, ReadsAnothersVariableOrElseTheSystemsDefault) {
  Files files = camp();
  files["rock.yaml"] = "system: flow\nnodes: {}";
  files["scout.yaml"] = R"(
system: camp.system.yaml
creates: {Wolf: wolf.yaml, Rock: rock.yaml}
variables: {hp: 77, nobody: {type: instance}}
nodes:
  begin:
    type: OnStart
    Output:
      - {type: Wolf, id: wolf, hp: 3}
      - {type: Rock, id: rock}
      - log: "{wolf.hp} {rock.hp} {nobody.hp} {self.hp} {nobody == none}"
      - {type: Halt, Instance: wolf}
      - {type: WaitFinished, Instances: wolf}
      - log: "{wolf.hp} {is_running(wolf)} {sum(each in [self, rock.Instance], each.hp)}"
)";
  Stage stage(files);
  stage.start("scout");
  EXPECT_THAT(stage.heard(), ElementsAre("1 3 10 10 77 true", "2 wakes with 3", "1 10 false 87"));
}

TEST(World, HaltsAfterWhatWasSentBeforeAndCancelsHostNodes) {
  Stage stage(Files{{"self.yaml", R"(
system: {extends: flow, nodes: {Walk: {kind: latent}}}
events: {quit: {}, last: {}}
nodes:
  begin: {type: OnStart, Output: {type: Walk}}
  quit: {type: OnEvent, Output: [{type: Tell, To: self, Event: last}, {type: Halt, Instance: self}, {log: asked}]}
  last: {type: OnEvent, Output: {log: last}}
  end: {type: OnStop, Output: {log: stopped}}
)"}});
  EXPECT_EQ(stage.send(stage.start("self"), "quit"), GSG_OK);
  EXPECT_THAT(stage.heard(), testing::UnorderedElementsAre("1 Walk", "1 asked", "1 last",
                                                           "1 cancel Walk", "1 stopped"));
  EXPECT_EQ(stage.info().count, 0);
}

TEST(World, StopsAWaitFinishedThroughItsPin) {
  Files files =
      edited(camp(), "level.yaml", "{type: WaitFinished,", "{type: WaitFinished, id: watch,");
  files.at("level.yaml") += "  howl: {type: OnEvent, Output: watch.Stop}\n";
  Stage stage(files);
  const gsg_id level = stage.start("level");
  stage.heard();
  EXPECT_EQ(stage.send(level, "howl"), GSG_OK);
  EXPECT_EQ(gsg_world_stop(stage.world, 2), GSG_OK);
  EXPECT_EQ(gsg_world_stop(stage.world, 3), GSG_OK);
  EXPECT_THAT(stage.heard(), IsEmpty());
}

TEST(World, ShowsTheGameNoneOfItsOwnWaits) {
  Stage stage(camp());
  const gsg_instance level = stage.member(stage.start("level")).instance;
  int waits = 0;
  const auto count = [](const gsg_call*, void* user) { ++*static_cast<int*>(user); };
  EXPECT_EQ(gsg_list_waits(&level, count, &waits), GSG_OK);
  EXPECT_EQ(waits, 0);
  EXPECT_EQ(gsg_list_running(&level, nullptr, 0), 1);
}

TEST(World, QueuesWhatACallbackAsksFor) {
  Files files = camp();
  files["trap.yaml"] = R"(
system: {extends: camp.system.yaml, nodes: {Spring: {kind: action}}}
nodes: {begin: {type: OnStart, Output: [kills = 4, {type: Spring}, {log: sprung}]}}
)";
  Stage stage(files);
  stage.on_call = [&](gsg_call*) {
    EXPECT_EQ(stage.shared_int("kills"), 4);
    EXPECT_EQ(stage.tick(1), GSG_ERROR_BUSY);
    const gsg_id wolf = stage.start("wolf");
    const std::int32_t amount = 10;
    EXPECT_EQ(stage.send(wolf, "hit", {vm_tests::value_of(GSG_INT, amount)}), GSG_OK);
    return GSG_DONE;
  };
  stage.start("trap");
  EXPECT_THAT(stage.heard(), ElementsAre("1 Spring", "1 sprung", "2 wakes with 10"));
  EXPECT_EQ(stage.shared_int("kills"), 5);
}

TEST(World, GivesEachInstanceItsTagAndTheGamesEntity) {
  std::array<int, 4> entities{};
  Stage stage(camp(), {.users = entities.data(), .user_stride = sizeof(int)});
  stage.start("level");
  EXPECT_EQ(gsg_world_set_tag(stage.world, 3, 2), GSG_OK);
  Stage later(camp(), {.users = entities.data(), .user_stride = sizeof(int)});
  EXPECT_EQ(later.load(stage.save()), GSG_OK);
  EXPECT_EQ(later.member(3).instance.user, &entities[2]);
  std::vector<std::uint64_t> tags;
  for (gsg_member member{}; gsg_world_next(later.world, member.id, &member);) {
    tags.push_back(member.tag);
  }
  EXPECT_THAT(tags, ElementsAre(0, 0, 2));
}

TEST(World, FindsWhatIsCreatedByItsPathAndElseByItsLastPart) {
  const auto says = [](const std::string& word) {
    return "system: flow\nnodes: {begin: {type: OnStart, Output: {log: " + word + "}}}";
  };
  Stage stage(Files{{"cave/wolf.yaml", says("cave")},
                    {"forest/wolf.yaml", says("forest")},
                    {"forest/level.yaml", R"(
system: flow
creates: {Near: ./wolf.yaml, Far: ../cave/wolf.yaml}
nodes: {begin: {type: OnStart, Output: [{type: Near}, {type: Far}]}}
)"}});
  stage.start("forest/level");
  EXPECT_THAT(stage.heard(), ElementsAre("2 forest", "3 cave"));

  const gsg_world_program* known = stage.info().programs;
  const std::array flat{gsg_world_program{"level", known[1].program},
                        gsg_world_program{"wolf", known[0].program}};
  gsg_world_options options{.programs = flat.data(), .program_count = 1};
  gsg_world* world = nullptr;
  Notes notes;
  const gsg_report report = notes.report();
  EXPECT_EQ(gsg_world_create(&options, &report, &world), GSG_ERROR_UNBOUND);
  EXPECT_THAT(notes.texts, ElementsAre("unbound level: wolf", "unbound level: ../cave/wolf"));
}

}  // namespace
}  // namespace gsg::world_tests
