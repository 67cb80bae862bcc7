// What a picture shows of each part of the language.

#include <gmock/gmock.h>

#include <map>
#include <string>

#include "gsg/diagram.hpp"
#include "gsg/symbols.hpp"

namespace gsg::compiler {
namespace {

using ::testing::Contains;
using ::testing::ElementsAre;
using ::testing::IsEmpty;
using ::testing::IsSupersetOf;
using ::testing::UnorderedElementsAre;

using TextsByPath = std::map<std::string, std::string>;

FileReader reader_of(const TextsByPath& files) {
  return [files](const std::string& path) -> std::optional<std::string> {
    const auto found = files.find(path);
    return found != files.end() ? std::optional(found->second) : std::nullopt;
  };
}

/// The picture of `graph.yaml`, in words.
struct PictureInWords {
  /// Each as "diagram/frame/box | row | row", with a "!" after it for each error.
  std::vector<std::string> boxes;
  /// Each as "box.row > box", or with "~" for data. A box with no name is known by its first row.
  std::vector<std::string> arrows;

  explicit PictureInWords(const std::string& graph, TextsByPath files = {}) {
    files["graph.yaml"] = graph;
    for (const Diagram& diagram : draw_file("graph.yaml", reader_of(files)).diagrams) {
      for (const Diagram::Box& box : diagram.boxes) {
        boxes.push_back(describe(diagram, box));
      }
      for (const Diagram::Arrow& arrow : diagram.arrows) {
        const char* sign = arrow.kind == Diagram::Arrow::Kind::Data ? " ~ " : " > ";
        sign = arrow.kind == Diagram::Arrow::Kind::Failure ? " fails to " : sign;
        arrows.push_back(describe(diagram, arrow.from) + sign + describe(diagram, arrow.to));
      }
    }
  }

  static std::string name_of(const Diagram::Box& box) {
    return box.title.empty() ? box.type : box.title;
  }

  static std::string describe(const Diagram& diagram, const Diagram::Box& box) {
    std::string text = diagram.name + "/";
    text += box.parent ? name_of(diagram.boxes[*box.parent]) + "/" : "";
    text += name_of(box);
    for (const Diagram::Row& row : box.rows) {
      text += " | " + row.name + (row.name.empty() || row.value.empty() ? "" : ": ") + row.value;
    }
    return text + std::string(box.errors.size(), '!');
  }

  static std::string describe(const Diagram& diagram, const Diagram::End& end) {
    const Diagram::Box& box = diagram.boxes[end.box];
    if (name_of(box).empty()) {
      return box.rows[end.row.value_or(0)].value;
    }
    const std::string row = end.row ? box.rows[*end.row].name : "";
    return name_of(box) + (row.empty() ? "" : "." + row);
  }
};

TEST(Picture, ShowsLetsAndCallsAmongAssignmentsAndFunctionsAsBoxes) {
  const PictureInWords picture(R"(
system: flow
variables: {hp: 0}
events: {hit: {n: int}}
functions:
  heal: {inputs: {by: {type: int, default: 1}}, steps: [let more = by * 2, hp += more]}
  total:
    locals: {sum: 0}
    steps: {type: For, id: pass, To: 3, Body: sum += pass.Index}
    result: sum
nodes:
  hear: {type: OnEvent, Event: hit, Output: [heal(hear.n), let hear = 2, hp = hear]}
)");
  EXPECT_THAT(picture.boxes,
              UnorderedElementsAre("graph/hear | Event: hit | Output | n",
                                   "graph/ | heal(hear.n) | let hear = 2 | hp = hear",
                                   "graph/heal | by: int = 1 | let more = by * 2 | hp += more",
                                   "graph/total | local sum: 0 | steps | result: sum",
                                   "graph/total/pass | To: 3 | Body | Index",
                                   "graph/total/ | sum += pass.Index"));
  EXPECT_THAT(picture.arrows,
              UnorderedElementsAre("hear.Output > heal(hear.n)", "hear.n ~ heal(hear.n)",
                                   "total.steps > pass", "pass.Body > sum += pass.Index",
                                   "pass.Index ~ sum += pass.Index"));
}

TEST(Picture, LeadsDataFromConstantsAndThroughFunctionsButNotFromHiddenNames) {
  const PictureInWords picture(R"(
system: {extends: dataflow, constants: {tax: 2}}
constants: {rate: 3}
variables: {x: 1, xs: {type: list<int>}}
functions: {taxed: {inputs: {x: int}, result: x + tax}}
outputs:
  cost: sum(x in xs, taxed(x) * rate)
)");
  EXPECT_THAT(picture.arrows, UnorderedElementsAre("xs ~ cost", "taxed ~ cost",
                                                   "constants.rate ~ cost", "tax ~ taxed.result"));
}

TEST(Picture, ShowsStructsAndMapsAsTheyAreWritten) {
  const PictureInWords picture(R"(
system: flow
types: {Stack: {struct: {count: int}}}
constants: {prices: {type: "map<string, int>", default: {rope: 3}}}
events: {give: {stack: Stack}, ask: {n: int}}
nodes:
  hear: {type: OnEvent, Event: ask, Output: {type: SendEvent, Event: give, stack: {count: hear.n}}}
)");
  EXPECT_THAT(picture.boxes,
              IsSupersetOf({"graph/constants | prices: {rope: 3}",
                            "graph/SendEvent | Event: give | stack: {count: hear.n}"}));
  EXPECT_THAT(picture.arrows, Contains("hear.n ~ SendEvent.stack"));
}

const TextsByPath wolf_file{
    {"wolf.yaml", "system: flow\nconstants: {bite: 3, reach: 2}\nvariables: {hp: 10}"}};

TEST(Picture, ShowsWhatAVariantChangesAndItsMistakes) {
  EXPECT_THAT(
      PictureInWords("extends: wolf.yaml\nconstants: {bite: 9}\nvariables: {hq: 40}", wolf_file)
          .boxes,
      ElementsAre("graph/constants | bite: 3 (replaced) | reach: 2",
                  "graph/graph | bite: 9 | hq: 40!"));
}

TEST(Symbols, IncludeTheValuesThatAVariantGives) {
  TextsByPath files = wolf_file;
  files["graph.yaml"] = "extends: wolf.yaml\nconstants: {bite: 9}";
  std::map<std::string, std::vector<std::string>> uses;
  for (const Symbol& symbol : index_file("graph.yaml", reader_of(files)).symbols) {
    for (const Location& use : symbol.references) {
      uses[symbol.name].push_back(use.file);
    }
  }
  EXPECT_THAT(uses["bite"], ElementsAre("graph.yaml"));
  EXPECT_THAT(uses["reach"], IsEmpty());
}

TEST(Picture, GivesSharedFunctionsPicturesOfTheirOwnAndMarksTheirErrors) {
  const TextsByPath system{
      {"shop.yaml", "extends: flow\nfunctions:\n  cost: {result: nope}\n  spare: {result: 1}"}};
  const PictureInWords picture(R"(
system: shop.yaml
functions: {odd: {inputs: {n: whole}, result: n}}
graphs:
  inn: {nodes: {begin: {type: OnStart, Output: let paid = cost()}}}
)",
                               system);
  EXPECT_THAT(picture.boxes, ElementsAre("inn/begin | Output", "inn/ | let paid = cost()",
                                         "Shared by all graphs/odd | n: whole | result: n!",
                                         "The system's functions/cost | result: nope!"));
}

TEST(Picture, LeadsEachFailureToTheSelectorThatCatchesIt) {
  const PictureInWords picture(R"(
system: {extends: flow, nodes: {Move: {kind: latent, triggers: [Done, Failed]}}}
nodes:
  begin: {type: OnStart, Output: outer}
  outer:
    type: Selector
    Cases:
      - Output: {type: Selector, id: inner, Cases: [{Output: [let n = 1, {type: Move, id: walk}]}]}
      - Output: [{type: Move, id: stroll, Failed: []}, {type: Fail}]
      - Output: {type: Spawn, Retrigger: parallel, Body: {type: Move, id: aside}}
)");
  EXPECT_THAT(picture.arrows, IsSupersetOf({"walk.Failed fails to inner",
                                            "inner.Failed fails to outer", "Fail fails to outer"}));
  EXPECT_THAT(picture.arrows, Contains(::testing::HasSubstr("fails")).Times(3));
  EXPECT_THAT(picture.boxes, IsSupersetOf({"graph/stroll | Done | Failed: ignored",
                                           "graph/aside | Failed: passed on"}));
}

TEST(Picture, DrawsADataflowGraphThatAStateMachineUsesAsDataflow) {
  const PictureInWords picture(
      "system: state_machine\nuses: {Area: area.yaml}\nnodes: {floor: {type: Area, Side: 2}}\n"
      "states: {Small: {transitions: [{to: Small, when: floor > 3}]}}",
      {{"area.yaml", "system: dataflow\ninputs: {Side: 1}\noutputs: {Result: Side * Side}"}});
  EXPECT_THAT(picture.arrows, UnorderedElementsAre("Main > Small", "Small > Small",
                                                   "floor.Result ~ Small", "Side ~ Result"));
}

TEST(Picture, ShowsWhatAStateDefers) {
  const PictureInWords picture(R"(
system: state_machine
events: {job: {}, key.a: {}}
states:
  Busy: {defer: [key, {event: job, capacity: 4}], enter: [let n = 1]}
  Odd: {defer: [jbo, {capacity: 2}, {event: job, capacity: 0}]}
)");
  EXPECT_THAT(picture.boxes,
              IsSupersetOf({"graph/Main/Busy | defer: key, job (up to 4) | enter: let n = 1",
                            "graph/Main/Odd | defer: job!!!"}));
}

}  // namespace
}  // namespace gsg::compiler
