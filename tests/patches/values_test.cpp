// Structs, maps, constants and `let`s, loaded into an edited graph.

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <gmock/gmock.h>

#include "tests/vm/edit.hpp"

namespace gsg::patches {
namespace {

using ::testing::Contains;
using ::testing::HasSubstr;
using vm_tests::Edit;
using vm_tests::Texts;

/// Has one variable, `v`, which it logs after a wait. Only the older graph needs to give it a
/// value.
std::string with_struct(const std::string& fields, const std::string& variable = "type: S",
                        const std::string& more = "") {
  return fmt::format(
      "system: flow\ntypes: {{S: {{struct: {{{}}}}}, T: {{struct: {{a: int}}}},\n"
      "  Outer: {{struct: {{s: S}}}}}}\nvariables: {{v: {{{}}}}}\n{}\n"
      "nodes: {{begin: {{type: OnStart, Output: [{{type: Wait, Duration: 2}},"
      " {{type: Log, Message: '{{v}}'}}]}}}}",
      fields, variable, more);
}

std::string shipped_struct(const std::string& fields = "a: int, b: int") {
  return with_struct(fields, "type: S, default: {a: 1, b: 2}");
}

/// What the edited graph logs, once both the load and the check have taken the edit.
std::string carried(const std::string& before, const std::string& after) {
  Edit edit(before, after);
  EXPECT_EQ(edit.loaded, GSG_OK) << edit.notes.details.front();
  EXPECT_EQ(edit.compatible, GSG_OK) << after;
  const Texts heard = edit.after_ticking(9);
  return heard.empty() ? "nothing" : heard.back();
}

/// What the load says, once both it and the check have refused the edit.
std::string refusal(const std::string& before, const std::string& after) {
  const Edit edit(before, after);
  EXPECT_EQ(edit.loaded, GSG_ERROR_INCOMPATIBLE) << after;
  EXPECT_EQ(edit.compatible, GSG_ERROR_INCOMPATIBLE) << after;
  return fmt::to_string(fmt::join(edit.notes.details, "\n"));
}

/// Follows the advice of each refusal to give something up.
std::string with_removals(const std::string& before, const std::string& after) {
  std::string removed;
  for (int round = 0; round < 4; ++round) {
    const Edit edit(before, fmt::format("removed: [{}]\n{}", removed, after));
    removed += edit.loaded == GSG_OK ? "" : edit.advised_removal() + ", ";
  }
  return fmt::format("removed: [{}]\n{}", removed, after);
}

TEST(StructFields, MayBeAddedAndReordered) {
  EXPECT_EQ(carried(shipped_struct(), with_struct("b: int, a: int")), "{b: 2, a: 1}");
  EXPECT_EQ(carried(shipped_struct(), with_struct("c: {type: int, default: 7}, a: int, b: int")),
            "{c: 7, a: 1, b: 2}");
}

/// So many that they are looked up in an index. In `pattern`, {0} is each one's number, from 1 to
/// 40, or in reverse.
std::string many(const std::string& pattern, bool is_reversed = false) {
  Texts parts;
  for (int i = 1; i <= 40; ++i) {
    parts.push_back(fmt::format(fmt::runtime(pattern), is_reversed ? 41 - i : i));
  }
  return fmt::to_string(fmt::join(parts, ", "));
}

TEST(StructFields, FollowTheSameRulesInALargeStruct) {
  const std::string shipped = with_struct(many("f{0}: {{type: int, default: {0}}}"));
  EXPECT_EQ(carried(shipped, with_struct(many("f{0}: int", true))),
            "{" + many("f{0}: {0}", true) + "}");
  // A `was` beats a new field that has the old name.
  EXPECT_EQ(carried(shipped, with_struct("f1: int, " + many("g{0}: {{type: int, was: f{0}}}"))),
            "{f1: 0, " + many("g{0}: {0}") + "}");
  EXPECT_THAT(refusal(shipped, with_struct(many("g{0}: int"))), HasSubstr("write `was: f1`"));
}

TEST(EnumValues, AreFoundByNameInALargeEnum) {
  const auto with_values = [](const std::string& values, const std::string& initial) {
    return fmt::format(
        "system: flow\ntypes: {{E: {{enum: [{}]}}}}\n"
        "variables: {{u: {{type: E}}, v: {{type: list<E>, default: [{}]}}}}\n"
        "nodes: {{begin: {{type: OnStart, Output: [{{type: Wait, Duration: 2}},"
        " {{type: Log, Message: '{{u}} {{v}}'}}]}}}}",
        values, initial);
  };
  const std::string shipped = with_values(many("e{0}") + ", last", "e7, last");
  EXPECT_EQ(carried(shipped, with_values("last, added, " + many("e{0}", true), "")),
            "e1 [e7, last]");
  EXPECT_THAT(refusal(shipped, with_values(many("e{0}"), "")), HasSubstr("no longer has"));
}

TEST(StructFields, ThatAreRemovedAreEachReportedOnce) {
  const std::string list = "type: list<S>, default: [{k: 1}, {k: 2}]";
  Edit edit(with_struct("a: int, b: int, k: int", list), with_struct("k: int", "type: list<S>"));
  EXPECT_EQ(edit.compatible, GSG_OK);
  EXPECT_THAT(edit.notes.texts, Contains("dropped v").Times(2));
  EXPECT_THAT(edit.notes.details, Contains("is kept without the field a, which S no longer has"));
  EXPECT_THAT(edit.notes.details, Contains("is kept without the field b, which S no longer has"));
  EXPECT_EQ(edit.after_ticking(9), Texts{"[{k: 1}, {k: 2}]"});
}

TEST(StructFields, ThatLookRenamedNeedWasOrRemoved) {
  EXPECT_EQ(refusal(shipped_struct(), with_struct("c: int, b: int")),
            "holds the field S.a, which is gone; if it is now c, write `was: a` on that; otherwise "
            "write `removed: [S.a]`");
  EXPECT_EQ(carried(shipped_struct(), with_struct("c: {type: int, was: a}, b: int")),
            "{c: 1, b: 2}");
  EXPECT_EQ(carried(shipped_struct(), with_struct("c: int, b: int", "type: S", "removed: [S.a]")),
            "{c: 0, b: 2}");
  EXPECT_EQ(carried(shipped_struct(), with_struct("c: vec2, b: int")), "{c: [0, 0], b: 2}");
  EXPECT_THAT(refusal(shipped_struct(), with_struct("t: T, b: int")),
              HasSubstr("if it is now in t, keep it too"));
}

TEST(StructFields, MaySwapShiftAndReuseNames) {
  const std::string swapped = "a: {type: int, was: b}, b: {type: int, was: a}";
  const std::string shifted = "b: {type: int, was: a}, c: {type: int, was: b}";
  const std::string reused = "a: int, b: {type: int, was: a}";
  EXPECT_EQ(carried(shipped_struct(), with_struct(swapped)), "{a: 2, b: 1}");
  EXPECT_EQ(carried(shipped_struct(), with_struct(shifted)), "{b: 1, c: 2}");
  EXPECT_THAT(refusal(shipped_struct(), with_struct(reused)), HasSubstr("S.b, which is gone"));

  // The `was` stays in the graph, and must not move the saves that are made from now on.
  EXPECT_EQ(carried(shipped_struct(swapped), with_struct(swapped + ", z: bool")),
            "{a: 1, b: 2, z: false}");
  EXPECT_EQ(carried(shipped_struct(reused), with_struct(reused + ", z: bool")),
            "{a: 1, b: 2, z: false}");
  EXPECT_EQ(carried(shipped_struct(reused), with_struct("a: int, c: {type: int, was: [a, b]}")),
            "{a: 1, c: 2}");
}

TEST(StructFields, AreConvertedOnlyIfNothingIsLost) {
  EXPECT_EQ(carried(shipped_struct(), with_struct("a: double, b: int")), "{a: 1, b: 2}");
  const Edit narrowed(shipped_struct(), with_struct("a: float, b: int"));
  EXPECT_EQ(narrowed.loaded, GSG_OK);
  EXPECT_EQ(narrowed.compatible, GSG_ERROR_INCOMPATIBLE);

  const std::string retyped = with_struct("a: string, b: int");
  EXPECT_THAT(refusal(shipped_struct(), retyped), HasSubstr("field S.a, whose value may not fit"));
  EXPECT_EQ(carried(shipped_struct(), with_removals(shipped_struct(), retyped)), "{a: , b: 0}");
}

TEST(StructFields, AreFollowedWithinListsMapsAndStructs) {
  struct Nesting {
    const char* type;
    const char* value;
    const char* after;
  };
  for (const Nesting& nesting : {
           Nesting{"Outer", "{s: {a: 1}}", "{s: {n: 0, c: 1}}"},
           Nesting{"list<list<S>>", "[[], [{a: 1}]]", "[[], [{n: 0, c: 1}]]"},
           Nesting{"map<int, list<Outer>>", "{4: [{s: {a: 1}}]}", "{4: [{s: {n: 0, c: 1}}]}"},
       }) {
    const std::string type = fmt::format("type: '{}'", nesting.type);
    const std::string shipped = with_struct("a: int", type + ", default: " + nesting.value);
    EXPECT_THAT(refusal(shipped, with_struct("c: int", type)), HasSubstr("write `was: a`"));
    EXPECT_THAT(refusal(shipped, with_struct("a: vec2", type)), HasSubstr("field S.a, whose"));
    EXPECT_EQ(carried(shipped, with_struct("n: double, c: {type: int, was: a}", type)),
              nesting.after);
  }
}

TEST(StructFields, OfAnEventOnItsWayAndOfAWaitingLoopAreFollowed) {
  const auto graph = [](const std::string& field, const std::string& steps) {
    return fmt::format(
        "system: flow\ntypes: {{S: {{struct: {{{}}}}}}}\nevents: {{pay: {{s: S}}}}\nnodes:\n"
        "  begin: {{type: OnStart, Output: {}}}\n"
        "  hear: {{type: OnEvent, Event: pay, Output: {{type: Log, Message: '{{hear.s}}'}}}}",
        field, steps);
  };
  for (const char* steps : {
           "{type: SendEvent, Event: pay, Delay: 2, s: S(5)}",
           "[let s = S(5), {type: Wait, Duration: 2}, {type: SendEvent, Event: pay, s: s}]",
           "{type: ForEach, id: each, List: 'list(S(4), S(5))', Body: [{type: Wait, Duration: 2},"
           " {type: SendEvent, Event: pay, s: each.Item}]}",
       }) {
    const std::string shipped = graph("a: int", steps);
    EXPECT_THAT(refusal(shipped, graph("c: int", steps)), HasSubstr("write `was: a`"));
    EXPECT_EQ(carried(shipped, graph("c: {type: int, was: a}", steps)), "{c: 5}");
  }
}

TEST(Capacities, WithinAValueMayGrowButNotLoseAnything) {
  const auto named = [](int capacity, const std::string& value = "") {
    return with_struct(fmt::format("a: {{type: string, capacity: {}}}", capacity),
                       "type: S" + value);
  };
  const std::string shipped = named(8, ", default: {a: Mara}");
  EXPECT_EQ(carried(shipped, named(20)), "{a: Mara}");
  EXPECT_EQ(Edit(shipped, named(4)).loaded, GSG_OK);
  EXPECT_EQ(Edit(shipped, named(4)).compatible, GSG_ERROR_INCOMPATIBLE);
  EXPECT_THAT(refusal(shipped, named(3)), HasSubstr("field S.a, whose value may not fit"));
}

TEST(Maps, KeepTheirOrderAndRefuseToLoseAnEntry) {
  const auto map = [](const std::string& parts, const std::string& more) {
    return with_struct("a: int", fmt::format("type: 'map<{}>', {}", parts, more));
  };
  const std::string shipped = map("int, int", "capacity: 2, default: {9: 1, 3: 2}");
  EXPECT_EQ(carried(shipped, map("int, double", "capacity: 3")), "{9: 1, 3: 2}");
  for (const std::string& edited :
       {map("int, int", "capacity: 1"), map("string, int", "capacity: 2"),
        map("int, S", "capacity: 2")}) {
    EXPECT_THAT(refusal(shipped, edited), HasSubstr("a type or a capacity within it has changed"));
    EXPECT_EQ(carried(shipped, with_removals(shipped, edited)), "{}");
  }
}

TEST(Maps, KnowTheirEnumKeysByName) {
  const auto graph = [](const std::string& values, const std::string& initial) {
    std::string text = with_struct("a: int", "type: 'map<E, E>', default: " + initial);
    return text.insert(text.find("S:"), "E: {enum: [" + values + "]}, ");
  };
  const std::string shipped = graph("sun, rain", "{rain: sun}");
  EXPECT_EQ(carried(shipped, graph("fog, rain, sun", "{}")), "{rain: sun}");
  EXPECT_THAT(refusal(shipped, graph("sun, fog", "{}")), HasSubstr("write `removed: "));
}

std::string with_declarations(const std::string& declarations, const std::string& logged = "hp") {
  return fmt::format(
      "system: flow\ntypes: {{Stats: {{struct: {{hp: int}}}}}}\n{}\nnodes: {{begin: {{type: "
      "OnStart,"
      " Output: [{{type: Wait, Duration: 2}}, {{type: Log, Message: '{{{}}}'}}]}}}}",
      declarations, logged);
}

TEST(Variables, KeepTheirValuesWhenMadePrivateOrPublic) {
  EXPECT_EQ(carried(with_declarations("variables: {hp: 3, mp: 4}"),
                    with_declarations("variables: {hp: {type: int, private: true}, mp: 0}")),
            "3");
  EXPECT_EQ(carried(with_declarations("variables: {hp: {default: 3, private: true}, mp: 4}"),
                    with_declarations("variables: {hp: 0, mp: 0}")),
            "3");
}

TEST(Constants, ReachEverySave) {
  const std::string constant = with_declarations("constants: {hp: 9}");
  const std::string variable = with_declarations("variables: {hp: 3}");
  EXPECT_EQ(carried(with_declarations("constants: {hp: 3}"), constant), "9");
  EXPECT_EQ(carried(variable, constant), "9");
  EXPECT_THAT(Edit(variable, constant).notes.texts, Contains("dropped hp"));
  EXPECT_EQ(carried(constant, variable), "3");
}

TEST(Variables, ThatMayHaveMovedIntoANewStructAreRefused) {
  const std::string shipped = with_declarations("variables: {hp: 3}");
  const std::string gathered = with_declarations("variables: {stats: {type: Stats}}", "stats.hp");
  EXPECT_THAT(refusal(shipped, gathered), HasSubstr("the new variable stats may be meant"));
  EXPECT_EQ(carried(shipped, "removed: [hp]\n" + gathered), "0");
  EXPECT_EQ(carried(with_declarations("variables: {hp: 3, stats: {type: Stats}}"), gathered), "0");
}

std::string with_lets(const std::string& steps, const std::string& logged = "{a} {b}",
                      const std::string& variables = "") {
  return fmt::format(
      "system: flow\nvariables: {{x: 5{}}}\nnodes: {{begin: {{type: OnStart, Output: [{}, "
      "{{type: Log, Message: '{}'}}]}}}}",
      variables, steps, logged);
}

const std::string nap = "{type: Wait, id: nap, Duration: 2}";
const std::string two_lets = with_lets("let a = x + 1, let b = x + 2, " + nap);

TEST(Lets, KeepTheirValuesWhenChangedReorderedOrWidened) {
  EXPECT_EQ(carried(two_lets, with_lets("let a = x * 10, let b = x * 20, " + nap)), "6 7");
  EXPECT_EQ(carried(two_lets, with_lets("let b = x + 2, x = 0, let a = x + 1, " + nap)), "6 7");
  EXPECT_EQ(carried(two_lets, with_lets("let a = double(x), let b = x + 2, " + nap)), "6 7");
  EXPECT_EQ(carried(two_lets, with_lets("let b = x + 2, " + nap, "{b}")), "7");
  EXPECT_EQ(carried(two_lets, with_lets("let b = x + 2, " + nap + ", let a = x + 4")), "9 7");
}

TEST(Lets, ThatTheSaveHasNoValueForAreRefusedUntilTheyMayBeZero) {
  struct Change {
    std::string edited;
    const char* named;
    const char* after;
  };
  for (const Change& change : {
           Change{with_lets("let a = x + 1, let b = x + 2, let c = x, " + nap, "{a} {b} {c}"),
                  "`let c`", "6 7 0"},
           Change{with_lets("let c = x + 1, let b = x + 2, " + nap, "{c} {b}"), "`let c`", "0 7"},
           Change{with_lets("let a = x > 1, let b = x + 2, " + nap), "`let a`", "false 7"},
           Change{with_lets("let b = x + 1, let a = x + 2, " + nap), "`let a`", "0 7"},
           Change{with_lets("a = x + 1, let b = x + 2, " + nap, "{a} {b}", ", a: 0"),
                  "the new variable a", "0 7"},
       }) {
    const std::string said = refusal(two_lets, change.edited);
    EXPECT_THAT(said, HasSubstr(change.named));
    EXPECT_THAT(said, ::testing::Not(HasSubstr("`was")));
    EXPECT_EQ(carried(two_lets, with_removals(two_lets, change.edited)), change.after);
  }
}

TEST(Lets, ThatMoveBeforeTheWaitHaveNotRun) {
  const std::string rest = "{type: Wait, id: rest, Duration: 1}";
  const std::string shipped = with_lets(nap + ", let a = x + 1, " + rest, "{a}");
  const std::string edited = with_lets("let a = x + 1, " + nap + ", " + rest, "{a}");
  EXPECT_THAT(refusal(shipped, edited), HasSubstr("`let a`, which waiting steps read"));

  Edit later(shipped, edited);
  later.older.tick(1.5);
  ASSERT_EQ(later.newer.load(later.older.save()), GSG_OK);
  EXPECT_EQ(later.after_ticking(1), Texts{"6"});
}

TEST(Lets, OfEachParallelCopyAreKept) {
  const auto graph = [](const std::string& steps) {
    return fmt::format(
        "system: flow\nevents: {{go: {{n: int}}}}\nnodes:\n"
        "  begin: {{type: OnStart, Output: [{{type: SendEvent, Event: go, n: 1}},"
        " {{type: SendEvent, Event: go, n: 2}}]}}\n"
        "  go: {{type: OnEvent, Event: go, Retrigger: parallel,"
        " Output: [{}, {{type: Log, Message: '{{a}}'}}]}}",
        steps);
  };
  const std::string shipped = graph("let a = go.n * 10, " + nap);
  Edit edit(shipped, graph("let b = 1, let a = go.n * b, " + nap));
  EXPECT_EQ(edit.compatible, GSG_OK);
  EXPECT_EQ(edit.after_ticking(1), (Texts{"10", "20"}));

  const std::string rest = "{type: Wait, id: rest, Duration: 1}";
  EXPECT_THAT(
      refusal(graph(nap + ", let a = go.n, " + rest), graph("let a = go.n, " + nap + ", " + rest)),
      HasSubstr("write `removed: "));
}

TEST(Lets, OfOneNameInTwoListsAreKeptApart) {
  const auto graph = [](const std::string& first) {
    return with_lets(
        fmt::format("let a = 1, {}{{type: For, To: 1, Body: [let a = 2, {}, x = a]}}", first, nap),
        "{a} {x}");
  };
  EXPECT_EQ(carried(graph(""), graph("{type: Once, Output: [let a = 3, x = a]}, ")), "1 2");
}

}  // namespace
}  // namespace gsg::patches
