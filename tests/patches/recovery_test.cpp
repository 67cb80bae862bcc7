// What an instance keeps when it goes on after a fault.

#include <gmock/gmock.h>

#include "tests/patches/random/author.hpp"
#include "tests/vm/game.hpp"

namespace gsg::patches {
namespace {

using vm_tests::Game;
using vm_tests::Texts;

/// In these graphs `BAD` is a step that faults, and `<text>` is a step that logs that text.
std::string expand(std::string graph, std::string_view bad = "n = 1 // zero") {
  for (std::size_t at = 0; (at = graph.find("BAD", at)) != std::string::npos;) {
    graph.replace(at, 3, bad);
  }
  for (std::size_t at = 0; (at = graph.find('<', at)) != std::string::npos;) {
    graph.replace(graph.find('>', at), 1, "}").replace(at, 1, "{type: Log, Message: ");
  }
  return "variables: {n: 0, zero: 0}\nevents: {go: {}, ring: {}}\n" + graph;
}

std::string flow(const std::string& steps, const std::string& more = "") {
  return "system: flow\nnodes:\n  begin: {type: OnStart, Output: [" + steps + "]}\n" + more;
}

std::string machine(const std::string& states) {
  return "system: state_machine\nstates: {" + states + "}";
}

struct Story {
  std::string graph;
  /// All that is logged by the start, the event `go` and four seconds, with "!" for the fault.
  Texts log;
};

enum class Way : std::uint8_t { InPlace, SavedAndLoaded, SavedTwice, Mended };

/// Plays a story, and goes on after its one fault in the given way.
Texts play(const std::string& graph, Way way) {
  Game first(expand(graph));
  Game second(way == Way::Mended ? expand(graph, "n = 1") : expand(graph));
  Game* game = &first;
  Texts log;
  const auto note = [&](gsg_status status) {
    std::ranges::copy(game->heard(), std::back_inserter(log));
    if (status != GSG_ERROR_FAULT) {
      return;
    }
    log.emplace_back("!");
    if (way == Way::InPlace) {
      EXPECT_EQ(gsg_recover(game->instance()), GSG_OK);
      return;
    }
    game = &second;
    EXPECT_EQ(second.load(first.save()), GSG_OK);
    if (way == Way::SavedTwice) {
      EXPECT_EQ(second.load(second.save()), GSG_OK);
    }
  };
  note(game->start());
  note(game->send("go"));
  for (int tick = 0; tick < 4; ++tick) {
    note(game->tick(1));
  }
  return log;
}

void expect_stories(const std::vector<Story>& stories) {
  for (const Story& story : stories) {
    for (const Way way : {Way::InPlace, Way::SavedAndLoaded, Way::SavedTwice, Way::Mended}) {
      EXPECT_EQ(play(story.graph, way), story.log)
          << story.graph << "\nway " << static_cast<int>(way);
    }
  }
}

TEST(Recovery, AbandonsTheStepsThatFaultedAndKeepsTheOthers) {
  const std::string one = "{type: Wait, Duration: 1}, ";
  const std::string two = "{type: Wait, Duration: 2}, ";
  expect_stories({
      {flow("{type: Spawn, Body: [" + two + "<kept>]}, BAD, <lost>"), {"!", "kept"}},
      {flow("{type: SendEvent, Event: ring}, {type: SendEvent, Event: ring, Delay: 2}, BAD",
            "  hear: {type: OnEvent, Event: ring, Output: <rang>}"),
       {"!", "event ring", "rang", "event ring", "rang"}},
      {flow("{type: Together, Cases: [{Output: [" + one + "BAD, <lost>]}, {Output: [" + two +
            "<kept>]}]}, <done>"),
       {"!", "kept", "done"}},
      {flow("{type: Together, Cases: [{Output: [" + one + "<kept>]}, {Output: [" + two +
            "BAD]}]}, <done>"),
       {"kept", "!", "done"}},
      {flow("{type: Race, Cases: [{Output: [" + two + "<kept>]}, {Output: [BAD]}]}, <done>"),
       {"!", "kept", "done"}},
      {flow("{type: Spawn, Body: [" + two + "work.Input]}, work.Input",
            "  work: {type: Do, Output: [<begun>, {type: Wait, id: nap, Duration: 1}, n += 1, "
            "{type: If, Condition: n == 1, IfTrue: [BAD]}, <ended>]}\n"
            "  halt: {type: OnEvent, Event: ring, Output: nap.Stop}"),
       {"begun", "!", "begun", "ended"}},
  });
}

TEST(Recovery, KeepsTheCasesThatANodeInAQueueHadStarted) {
  const auto queued = [](const std::string& type) {
    return flow("turns.Input",
                "  turns: {type: Spawn, Retrigger: queue, Body: [{type: " + type +
                    ", Cases: [{Output: [{wait: 1}, <kept>]}, {Output: [BAD]}]}, <done>]}");
  };
  const std::string inner = "{type: Race, Cases: [{Output: [{wait: 1}, <kept>]}, {Output: [BAD]}]}";
  expect_stories(
      {{queued("Together"), {"!", "kept", "done"}},
       {queued("Race"), {"!", "kept", "done"}},
       {flow("{type: Spawn, Retrigger: queue, Body: [{type: Together, Cases: [{Output: [" + inner +
             "]}]}, <done>]}"),
        {"!", "kept", "done"}}});
}

TEST(Recovery, ReturnsFromAUsedGraphThatHasNothingLeft) {
  expect_stories(
      {{"system: flow\ngraphs:\n"
        "  main: {nodes: {begin: {type: OnStart, Output: [{type: job}, <back>]}}}\n"
        "  job: {nodes: {begin: {type: OnStart, Output: [{type: Wait, Duration: 1}, "
        "BAD, <lost>]}}}",
        {"!", "back"}}});
}

TEST(Recovery, FinishesATransitionThatHasLeftItsState) {
  const std::string deep = "states: {X: {enter: <x>}, Y: {enter: <y>}}";
  expect_stories({
      {machine("A: {enter: <a>, exit: <left>, transitions: [{to: B, event: go, do: [BAD]}]}, "
               "B: {enter: <b>}"),
       {"a", "left", "!", "b"}},
      {machine("A: {transitions: [{to: B/Y, event: go, do: [BAD]}]}, B: {enter: <b>, " + deep +
               "}"),
       {"!", "b", "y"}},
      {machine("A: {transitions: [{to: B/Y, event: go}]}, B: {enter: [<b>, BAD], " + deep + "}"),
       {"b", "!", "y"}},
      {machine("A: {enter: [<a>, BAD], " + deep + "}"), {"a", "!", "x"}},
      {machine("A: {layers: {L: {enter: [<l>, BAD], states: {P: {enter: <p>}}}, "
               "R: {enter: <r>, states: {Q: {enter: <q>}}}}}"),
       {"l", "!", "p", "r", "q"}},
      {"system: state_machine\nlayers:\n"
       "  L: {states: {A: {transitions: [{to: B, event: go, do: [BAD]}]}, B: {enter: <b>}}}\n"
       "  R: {states: {C: {transitions: [{to: D, event: go}]}, D: {enter: <d>}}}",
       {"!", "b", "d"}},
  });
}

TEST(Recovery, StaysInAStateWhoseExitFaulted) {
  expect_stories({{machine("A: {exit: [BAD], transitions: [{to: B, event: go}, "
                           "{after: 3.5, do: <still>}]}, B: {enter: <b>}"),
                   {"!", "still"}}});
}

TEST(Recovery, KeepsVariablesAndTicketsAndFiresNoOnLoad) {
  Game game(
      expand("system: dialogue\nnodes:\n"
             "  begin: {type: OnStart, Output: [n = 5, {type: Text, Text: Hi}, <bye>]}\n"
             "  hear: {type: OnEvent, Event: go, Output: [BAD]}\n"
             "  loaded: {type: OnLoad, Output: <loaded>}"));
  game.start();
  game.heard();
  ASSERT_EQ(game.send("go"), GSG_ERROR_FAULT);
  ASSERT_EQ(gsg_recover(game.instance()), GSG_OK);
  EXPECT_EQ(gsg_get_fault(game.instance()).reason, GSG_FAULT_NONE);
  EXPECT_EQ(game.get_int("n"), 5);
  EXPECT_EQ(game.resume(game.ticket), GSG_OK);
  EXPECT_EQ(game.heard(), Texts{"bye"});
}

/// Ticks, and answers all that waits for the host.
gsg_status move_on(Game& game) {
  std::vector<gsg_ticket> tickets;
  const auto collect = [](const gsg_call* call, void* user) {
    static_cast<std::vector<gsg_ticket>*>(user)->push_back(gsg_call_ticket(call));
  };
  gsg_list_waits(game.instance(), collect, &tickets);
  for (const gsg_ticket ticket : tickets) {
    for (std::uint32_t item : {0U, 1U, 2U, GSG_NONE}) {
      game.resume(ticket, item);
    }
  }
  return game.tick(3);
}

int active_leaves(const Game& game) {
  int count = 0;
  for (std::uint32_t state = 0; state < game.info().state_count; ++state) {
    count += game.info().states[state].is_leaf && gsg_in_state(game.instance(), state) ? 1 : 0;
  }
  return count;
}

/// A small budget runs out at any call in the bytecode, including those between an author's steps.
TEST(Recovery, LeavesNothingStuckWhereverTheBudgetRunsOut) {
  int faults = 0;
  for (std::uint64_t seed = 0; seed < 60; ++seed) {
    const bool is_state_machine = seed % 3 == 0;
    const std::string graph =
        write(Author(seed).draft(is_state_machine, false), Knowledge::Authors).yaml;
    const vm_tests::Bytes bytecode = vm_tests::compile(graph, seed % 2 == 0);
    for (std::uint32_t budget = 1; budget < 20; ++budget) {
      Game starved(bytecode, budget);
      starved.start();
      starved.send("knock");
      for (int move = 0; move < 6; ++move) {
        move_on(starved);
      }
      if (gsg_get_status(starved.instance()) != GSG_INSTANCE_FAULTED) {
        break;
      }
      ++faults;
      SCOPED_TRACE(graph + "budget " + std::to_string(budget));
      Game game(bytecode);
      vm_tests::Notes notes;
      ASSERT_EQ(game.load(starved.save(), &notes), GSG_OK)
          << notes.texts.back() << " " << notes.details.back();
      for (int move = 0; move < 200; ++move) {
        ASSERT_EQ(move_on(game), GSG_OK);
      }
      if (is_state_machine) {
        EXPECT_EQ(active_leaves(game), 1);
      } else {
        // A menu whose options are all used up is the only thing that can wait for ever.
        EXPECT_TRUE(game.running().empty() || graph.find("Selection") != std::string::npos);
      }
    }
  }
  EXPECT_GT(faults, 100);
}

}  // namespace
}  // namespace gsg::patches
