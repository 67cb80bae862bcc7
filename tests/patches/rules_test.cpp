// One test for each rule of loading into an edited graph that the folders don't show.

#include <gmock/gmock.h>

#include "tests/vm/edit.hpp"

namespace gsg::patches {
namespace {

using ::testing::Contains;
using ::testing::HasSubstr;
using vm_tests::Edit;
using vm_tests::Game;
using vm_tests::Texts;

std::string with_steps(const std::string& steps, const std::string& more = "") {
  return "system: dialogue\nvariables: {x: 0}\nevents: {ring: {n: int}}\n" + more +
         "\nnodes: {begin: {type: OnStart, Output: [" + steps + "]}}";
}

std::string log(const std::string& message) {
  return "{type: Log, Message: '" + message + "'}";
}

TEST(Twins, AreRefusedUntilTheGraphSaysWhichIsWhich) {
  const std::string wait = "{type: Wait, Duration: 2}, ";
  const std::string shipped = with_steps(wait + log("done"));
  const Edit doubled(shipped, with_steps(wait + wait + log("done")));
  ASSERT_EQ(doubled.loaded, GSG_ERROR_INCOMPATIBLE);
  const std::string name = doubled.advised_name();
  EXPECT_THAT(name, HasSubstr("begin.Output[0]@"));

  const std::string named = "{type: Wait, Duration: 2, was: " + name + "}, ";
  const std::string mended = with_steps(wait + named + log("done"));
  Edit second(shipped, mended);
  EXPECT_EQ(second.compatible, GSG_OK);
  EXPECT_EQ(second.after_ticking(1), Texts{"done"});
  EXPECT_EQ(Edit(shipped, with_steps(named + wait + log("done"))).after_ticking(1), Texts{});

  // The `was` stays in the graph, and must not move the saves that are made from now on.
  Edit later(mended, with_steps(wait + named + log("all done")));
  EXPECT_EQ(later.after_ticking(1), Texts{});
  EXPECT_EQ(later.after_ticking(2), Texts{"all done"});
}

TEST(Twins, ALetIsRefusedWithTheNameOfTheNodeAroundIt) {
  const auto block = [](const std::string& of_block = "", const std::string& of_wait = "") {
    return "{type: Do, " + of_block + "Output: [let kept = x + 7, {type: Wait, " + of_wait +
           "Duration: 2}, " + log("{kept}") + "]}";
  };
  const auto doubled = [&](const std::string& second) {
    return Edit(with_steps(block()), with_steps(block() + ", " + second));
  };
  const std::string of_wait = "was: " + doubled(block()).advised_name() + ", ";
  const Edit half_mended = doubled(block("", of_wait));
  ASSERT_EQ(half_mended.loaded, GSG_ERROR_INCOMPATIBLE);
  EXPECT_THAT(half_mended.notes.details.front(), HasSubstr("is `let kept`"));
  const std::string of_block = "was: " + half_mended.advised_name() + ", ";
  EXPECT_EQ(doubled(block(of_block, of_wait)).after_ticking(1), Texts{"7"});
}

TEST(Swapped, NodesThatEachLostAStepAreNotTakenForEachOther) {
  const auto once = [](const std::string& steps) {
    return "{type: Once, Output: [" + steps + "]}";
  };
  const auto on_ring = [](const std::string& steps) {
    return "system: dialogue\nevents: {ring: {}}\nnodes: {begin: {type: OnStart, Output: "
           "{type: SendEvent, Event: ring}}, ring: {type: OnEvent, Retrigger: ignore, Output: [" +
           steps + "]}}";
  };
  const std::string wait = "{type: Wait, Duration: 2}";
  Edit swapped(on_ring(once(wait + ", " + log("a")) + ", " + once(log("b") + ", " + log("c"))),
               on_ring(once(log("b")) + ", " + once(wait)));
  if (swapped.loaded == GSG_OK) {
    swapped.after_ticking(2);
    swapped.newer.send("ring");
    EXPECT_THAT(swapped.after_ticking(0), Contains("b"));
  } else {
    EXPECT_THAT(swapped.advised_name(), HasSubstr("ring.Output[0]"));
  }
}

TEST(Removed, GivesUpAWaitAndAVariableThatLooksRenamed) {
  const std::string shipped = with_steps("{type: Wait, id: nap, Duration: 2}");
  EXPECT_EQ(Edit(shipped, with_steps("x = 1")).loaded, GSG_ERROR_INCOMPATIBLE);
  const Edit given_up(shipped, with_steps("x = 1", "removed: [nap]"));
  EXPECT_EQ(given_up.compatible, GSG_OK);
  EXPECT_THAT(given_up.notes.texts, Contains("dropped nap"));
  EXPECT_EQ(given_up.newer.running(), Texts{});

  const std::string nodes = "\nsystem: flow\nnodes: {begin: {type: OnStart}}";
  const Edit unsaid("variables: {gold: 5}" + nodes, "variables: {fame: 0}" + nodes);
  EXPECT_EQ(unsaid.advised_name(), "gold");
  EXPECT_EQ(unsaid.compatible, GSG_ERROR_INCOMPATIBLE);
  const Edit said("variables: {gold: 5}" + nodes, "variables: {fame: 0}\nremoved: [gold]" + nodes);
  EXPECT_EQ(said.loaded, GSG_OK);
  EXPECT_EQ(said.newer.get_int("fame"), 0);
  EXPECT_EQ(Edit("variables: {gold: 5}" + nodes, "variables: {name: Wren}" + nodes).loaded, GSG_OK);
}

TEST(Was, TakesEveryEarlierNameAndUsesEachRecordOnce) {
  const auto graph = [](const std::string& variables) {
    return "system: flow\nnodes: {begin: {type: OnStart}}\nvariables: {" + variables + "}";
  };
  const std::string third = graph("purse: {type: int, was: [coins, gold]}");
  EXPECT_EQ(Edit(graph("gold: 5"), third).newer.get_int("purse"), 5);
  EXPECT_EQ(Edit(graph("coins: 6"), third).newer.get_int("purse"), 6);

  const Edit reused(graph("gold: 5"), graph("gold: 0, coins: {type: int, was: gold}"));
  EXPECT_EQ(reused.newer.get_int("coins"), 5);
  EXPECT_EQ(reused.newer.get_int("gold"), 0);
  const Edit swapped(graph("a: 1, b: 2"), graph("a: {type: int, was: b}, b: {type: int, was: a}"));
  EXPECT_EQ(swapped.newer.get_int("a"), 2);
  EXPECT_EQ(swapped.newer.get_int("b"), 1);
  EXPECT_THROW(Game(graph("a: {type: int, was: c}, b: {type: int, was: c}")), std::runtime_error);
}

TEST(Was, RenamesTheFieldOfAnEventThatIsOnItsWay) {
  const auto graph = [](const std::string& field, const std::string& declaration) {
    return "system: flow\nevents: {pay: {" + field + ": " + declaration + "}}\nnodes:\n" +
           "  begin: {type: OnStart, Output: {type: SendEvent, Event: pay, Delay: 2, " + field +
           ": 50}}\n  hear: {type: OnEvent, Event: pay, Output: " + log("{hear." + field + "}") +
           "}";
  };
  EXPECT_EQ(Edit(graph("n", "int"), graph("sum", "int")).advised_name(), "pay.n");
  for (const std::string earlier : {"n", "pay.n"}) {
    Edit edit(graph("n", "int"), graph("sum", "{type: int, was: " + earlier + "}"));
    EXPECT_EQ(edit.after_ticking(1), (Texts{"event pay", "50"}));
  }
}

TEST(NewStates, AreEnteredAtTheNextCallAndCountFromThen) {
  const std::string machine = "system: state_machine\nlayers:\n  Main: {states: {";
  Edit edit(machine + "Idle: {enter: " + log("idle") + "}}}",
            machine + "Idle: {enter: " + log("idle") + ", states: {Sit: {enter: " + log("sit") +
                ", transitions: [{to: Nod, after: 1}]}, Nod: {enter: " + log("nod") + "}}}}}\n" +
                "  Extra: {enter: " + log("extra") + ", states: {On: {enter: " + log("on") + "}}}");
  EXPECT_EQ(edit.newer.heard(), Texts{});
  ASSERT_EQ(edit.newer.load(edit.newer.save()), GSG_OK);
  EXPECT_EQ(edit.after_ticking(0.5), (Texts{"sit", "extra", "on"}));
  EXPECT_EQ(edit.after_ticking(0.5), Texts{"nod"});
}

TEST(NewParent, OfTheActiveStateIsEnteredWithoutLeavingThatState) {
  const std::string machine = "system: state_machine\nstates: {";
  Edit edit(machine + "Run: {}}",
            machine + "Move: {enter: " + log("move") +
                ", states: {Walk: {}, Run: {was: Main/Run, enter: " + log("run") + "}}}}");
  ASSERT_EQ(edit.loaded, GSG_OK) << edit.notes.details.front();
  EXPECT_EQ(edit.after_ticking(1), Texts{"move"});
  EXPECT_TRUE(
      gsg_in_state(edit.newer.instance(), gsg_find_state(edit.newer.program(), "Main/Move/Run")));
}

TEST(OnLoad, FiresOnceBeforeTheNextCallAfterEveryLoad) {
  const std::string shipped = "system: flow\nvariables: {version: 1, hp: 5}\nnodes:\n";
  Edit edit(shipped + "  tick: {type: OnUpdate, Output: " + log("{hp}") + "}",
            shipped + "  tick: {type: OnUpdate, Output: " + log("{hp}") + "}\n" +
                "  migrate: {type: OnLoad, when: version < 2, Output: [hp *= 10, version = 2]}\n" +
                "  greet: {type: OnLoad, Output: " + log("back") + "}");
  EXPECT_EQ(edit.newer.get_int("hp"), 5);
  EXPECT_EQ(edit.after_ticking(1), (Texts{"back", "50"}));
  EXPECT_EQ(edit.after_ticking(1), Texts{"50"});
  ASSERT_EQ(edit.newer.load(edit.newer.save()), GSG_OK);
  EXPECT_EQ(edit.after_ticking(1), (Texts{"back", "50"}));
}

TEST(OnLoad, FiresBeforeTheStartOfAnInstanceThatHadFinished) {
  const std::string shipped =
      "system: flow\nvariables: {x: 1}\nnodes:\n"
      "  begin: {type: OnStart, Output: [" +
      log("{x}") + ", {type: Stop}]}\n";
  Edit edit(shipped, shipped + "  migrate: {type: OnLoad, Output: x = 2}");
  EXPECT_EQ(edit.newer.start(), GSG_OK);
  EXPECT_EQ(edit.newer.heard(), Texts{"2"});
}

TEST(NewTimeout, CountsFromTheLoad) {
  Edit edit(
      with_steps("{type: WaitEvent, Event: ring}"),
      with_steps("{type: WaitEvent, Event: ring, Timeout: 2, TimedOut: " + log("late") + "}"));
  EXPECT_EQ(edit.compatible, GSG_OK);
  EXPECT_EQ(edit.after_ticking(1.5), Texts{});
  EXPECT_EQ(edit.after_ticking(0.5), Texts{"late"});
}

TEST(RemovedCase, DoesNotLeaveItsTogetherWaiting) {
  const std::string quick = "{type: Together, Cases: [{Output: [{type: Wait, Duration: 0.5}]}";
  Edit edit(with_steps(quick + ", {Output: [{type: Wait, id: nap, Duration: 9}]}]}, " + log("on")),
            with_steps(quick + "]}, " + log("on"), "removed: [nap]"));
  EXPECT_EQ(edit.after_ticking(0), Texts{"on"});
}

TEST(Lookalikes, AreNotTakenForAMoveThatIsNoLikelierThanOtherEdits) {
  const auto menu = [](const std::string& first, const std::string& second) {
    return with_steps("{type: Race, Cases: [" + first + ", " + second + "]}");
  };
  const auto option = [](const std::string& id, const std::string& wait, const std::string& step) {
    return "{id: " + id + ", Output: [{type: Wait, Duration: " + wait + "}, " + step + "]}";
  };
  const std::string bye = option("bye", "9", "x = 1");
  const std::string one = "{type: Wait, Duration: 2}, ";
  const std::string two = "{type: Wait, Duration: 3}, ";
  for (const auto& [before, after] : std::vector<std::pair<std::string, std::string>>{
           {menu(option("bribe", "5", "x -= 10"), bye), menu(bye, option("rob", "5", "x += 500"))},
           {menu(option("bribe", "5", "x -= 10"), bye),
            menu(option("bribe", "9", "x -= 10"), option("bye", "5", "x = 1"))},
           {with_steps(one + "x += 1, " + two + "x += 10"),
            with_steps(two + "x += 1, " + one + "x += 10")}}) {
    const Edit edit(before, after);
    EXPECT_EQ(edit.loaded, GSG_ERROR_INCOMPATIBLE) << after;
    EXPECT_EQ(edit.compatible, GSG_ERROR_INCOMPATIBLE);
  }
}

TEST(Lookalikes, AreFollowedWhenTwoOptionsChangePlaces) {
  const auto menu = [](const std::string& first, const std::string& last) {
    const auto option = [](const std::string& name) {
      return "{Text: " + name + ", once: true, Output: " + log(name) + "}";
    };
    return with_steps("{type: Selection, Options: [" + option(first) + ", " + option("Rest") +
                      ", " + option(last) + "]}");
  };
  EXPECT_EQ(Edit(menu("Ale", "Wine"), menu("Wine", "Ale")).compatible, GSG_OK);
}

TEST(Was, PrefersTheLatestOfSeveralNamesThatTheSaveHas) {
  const std::string rest = "}\nsystem: flow\nnodes: {begin: {type: OnStart}}";
  const Edit edit("variables: {coins: {default: 5, was: gold}, gold: 1" + rest,
                  "variables: {cash: {type: int, was: [gold, coins]}, gold: 0" + rest);
  EXPECT_EQ(edit.newer.get_int("cash"), 5);
  EXPECT_EQ(edit.newer.get_int("gold"), 1);
}

TEST(Removed, OfSomethingThatIsStillThereOnlyCoversOneRelease) {
  const auto graph = [](const std::string& value, const std::string& removed) {
    return "system: flow\nnodes: {begin: {type: OnStart}}\nvariables: {x: " + value +
           "}\nremoved: [" + removed + "]";
  };
  const Edit unsaid(graph("Wren", ""), graph("2.5", "x"));
  ASSERT_EQ(unsaid.loaded, GSG_ERROR_INCOMPATIBLE);
  const std::string stamped = unsaid.advised_removal();
  EXPECT_EQ(Edit(graph("Wren", ""), graph("2.5", stamped)).loaded, GSG_OK);
  EXPECT_EQ(Edit(graph("2.5", stamped), graph("0", stamped)).loaded, GSG_ERROR_INCOMPATIBLE);
}

TEST(Removed, GivesUpAWaitThatHasMovedIntoACase) {
  const std::string wait = "{type: Wait, Duration: 2}";
  const std::string racing = "{type: Race, Cases: [{Output: [" + wait + "]}]}";
  const Edit unsaid(with_steps(wait), with_steps(racing));
  ASSERT_EQ(unsaid.loaded, GSG_ERROR_INCOMPATIBLE);
  const Edit said(with_steps(wait),
                  with_steps(racing, "removed: [" + unsaid.advised_removal() + "]"));
  EXPECT_EQ(said.loaded, GSG_OK);
  EXPECT_EQ(said.newer.running(), Texts{});
}

TEST(RenamedPart, OfAnAllOrAHistoryKeepsWhatItRemembered) {
  const auto all = [](const std::string& pin) {
    return with_steps("{type: Spawn, Body: both." + pin + "}, {type: Wait, Duration: 2}, both.q, " +
                      "{type: Wait, Duration: 9}, {type: All, id: both, Pins: [" + pin +
                      ", q], Output: " + log("both") + "}");
  };
  EXPECT_EQ(Edit(all("p"), all("k")).after_ticking(1), Texts{"both"});

  const auto machine = [](const std::string& name) {
    return "system: state_machine\nstates:\n  Out: {transitions: [{to: In/" + name +
           ", after: 0.5}]}\n  In: {transitions: [{to: Out, after: 0.5}], states: {A: {}, B: "
           "{enter: " +
           log("b") + "}, " + name + ": {history: deep, to: A}}}\ninitial: In/B";
  };
  EXPECT_EQ(Edit(machine("Last"), machine("Back")).after_ticking(0.1), Texts{"b"});
}

TEST(OpenMenu, ReadsAConditionThatHasChanged) {
  const auto menu = [](const std::string& price) {
    return with_steps("x = 5, {type: Selection, Options: [{Text: Ale, when: x >= " + price +
                      "}, {Text: Bye}]}");
  };
  const Edit edit(menu("2"), menu("9"));
  EXPECT_EQ(edit.newer.resume(edit.older.ticket, 0), GSG_ERROR_NOT_OFFERED);
}

TEST(UsedGraph, ThatIsWaitingGetsANewInputAndKeepsItsPlaceWhenRenamed) {
  const auto graphs = [](const std::string& use, const std::string& head, const std::string& said) {
    return "system: flow\ngraphs:\n  main: {nodes: {begin: {type: OnStart, Output: " + use +
           "}}}\n  " + head +
           "nodes: {begin: {type: OnStart, Output: [{type: Wait, Duration: 2}, " + log(said) +
           "]}}}";
  };
  Edit edit(graphs("{type: job}", "job: {", "done"),
            graphs("{type: task, N: 7}", "task: {was: job, inputs: {N: 0}, ", "{N}"));
  ASSERT_EQ(edit.loaded, GSG_OK) << edit.notes.details.front();
  ASSERT_EQ(edit.newer.load(edit.newer.save()), GSG_OK);
  EXPECT_EQ(edit.after_ticking(1), Texts{"7"});
}

TEST(Snapshot, IsRefusedByAProgramWhoseEnumsOrRowsDiffer) {
  const auto graph = [](const std::string& moods, const std::string& rows) {
    return "system: {extends: dialogue, types: {Mood: {enum: [" + moods + "]}}}\n" +
           "data: {performers: {" + rows + "}}\n" +
           "variables: {mood: {type: Mood}, who: {type: key<performers>, default: ann}}\n" +
           "nodes: {begin: {type: OnStart}}";
  };
  const std::string rows = "ann: {name: Ann}, bo: {name: Bo}";
  const vm_tests::Bytes snapshot = Game(graph("calm, cross", rows)).snapshot();
  const auto restore = [&](const std::string& text) {
    return gsg_restore(Game(text).instance(), snapshot.data(), snapshot.size());
  };
  EXPECT_EQ(restore(graph("calm, cross", "ann: {name: Anne}, bo: {name: Beau}")), GSG_OK);
  EXPECT_EQ(restore(graph("cross, calm", rows)), GSG_ERROR_INCOMPATIBLE);
  EXPECT_EQ(restore(graph("calm, cross", "ann: {name: Ann}, cy: {name: Bo}")),
            GSG_ERROR_INCOMPATIBLE);
}

}  // namespace
}  // namespace gsg::patches
