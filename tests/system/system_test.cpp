#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <string>
#include <utility>
#include <vector>

#include "compiler/base/limits.hpp"
#include "compiler/language/system/declarations.hpp"
#include "compiler/language/system/literals.hpp"
#include "compiler/language/system/load.hpp"
#include "compiler/language/system/settings.hpp"
#include "compiler/language/system/type_names.hpp"
#include "tests/read/memory_files.hpp"

namespace gsg::compiler {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

struct SystemFiles : MemoryFiles {
  std::optional<System> load(const std::string& text, const std::string& path = "graph.yaml") {
    return load_system(read(text, path).value(), sources, diagnostics);
  }
};

const NodeType& node_type(const System& system, std::string_view name) {
  const auto found = std::ranges::find(system.node_types, name,
                                       [](const NodeType& type) { return type.own.name; });
  return system.node_types.at(found - system.node_types.begin());
}

void expect_documented(const PortSet& ports) {
  for (const auto& list : {ports.inputs, ports.outputs}) {
    for (const Port& port : list) {
      EXPECT_NE(port.doc, "") << ports.name << "." << port.name;
    }
  }
}

TEST(BuiltInSystems, LoadWithoutWarningsAndAreDocumented) {
  EXPECT_THAT(built_in_system_names(),
              testing::IsSupersetOf({"audio", "dataflow", "dialogue", "flow", "gltf",
                                     "state_machine", "unit_action"}));
  for (const std::string_view name : built_in_system_names()) {
    MemoryFiles files;
    const auto system = load_built_in_system(name, files.sources, files.diagnostics);
    ASSERT_EQ(files.reports(), "") << name;
    EXPECT_EQ(system->id, name);
    for (const NodeType& type : system->node_types) {
      EXPECT_NE(type.doc, "") << type.own.name;
      // Its ports are the sockets of the glTF specification, which only the importer connects.
      if (name != "gltf") {
        expect_documented(type.own);
      }
      std::ranges::for_each(type.multiports, expect_documented);
    }
  }
}

TEST(Systems, FillInPinsAndTriggers) {
  const System system = SystemFiles()
                            .load(R"(
extends: dialogue
nodes:
  Glide: {kind: latent, triggers: [Output], pins: [Start, Stop], state_bytes: 8}
  Attack: {kind: action, triggers: [Hit, Miss]}
)")
                            .value();
  EXPECT_THAT(node_type(system, "Text").own.triggers, ElementsAre("Done"));
  EXPECT_THAT(node_type(system, "Text").pins, ElementsAre("Start"));
  EXPECT_THAT(node_type(system, "Effect").own.triggers, ElementsAre("Output"));
  EXPECT_THAT(node_type(system, "Effect").pins, ElementsAre("Input"));
  EXPECT_THAT(node_type(system, "Selection").own.triggers, ElementsAre("Empty"));
  EXPECT_THAT(node_type(system, "End").own.triggers, IsEmpty());
  EXPECT_TRUE(node_type(system, "End").stops);
  EXPECT_THAT(node_type(system, "Glide").own.triggers, ElementsAre("Output", "Done"));
  EXPECT_EQ(node_type(system, "Glide").state_bytes, 8U);
  EXPECT_THAT(node_type(system, "Attack").own.triggers, ElementsAre("Hit", "Miss"));
}

TEST(Systems, InheritFeatures) {
  EXPECT_FALSE(SystemFiles().load("topology: flow")->features.loops);
  EXPECT_TRUE(SystemFiles().load("flow")->features.loops);
  const auto system = SystemFiles().load("{extends: dialogue, features: {variables: off}}");
  EXPECT_TRUE(system->features.loops);
  EXPECT_FALSE(system->features.fan_out);
  EXPECT_FALSE(system->features.variables);
}

TEST(Systems, PrecisionReachesWhatIsInherited) {
  const System system = SystemFiles().load("{extends: unit_action, precision: double}").value();
  EXPECT_EQ(system.topology, Topology::StateMachine);
  EXPECT_TRUE(system.variables.at(0).type.wide);
  EXPECT_EQ(node_type(system, "Move").own.inputs.at(1).type, double_type);
}

TEST(Systems, ShareIncludedFilesOnce) {
  SystemFiles files;
  files.files = {
      {"game/quest.yaml", "{extends: base.json, include: [parts/world.yaml]}"},
      {"game/base.json", R"({"topology": "flow", "include": ["parts/types.yaml"]})"},
      {"game/parts/types.yaml", "types: {Entity: handle}"},
      {"game/parts/world.yaml", "{include: [types.yaml], events: {hit: {by: Entity, buffer: 2}}}"},
  };
  const auto system = files.load("../quest.yaml", "game/graphs/a.yaml");
  ASSERT_EQ(files.reports(), "");
  EXPECT_EQ(system->id, "quest");
  EXPECT_EQ(type_name(system->events.at(0).fields.at(0).type, *system), "Entity");
  EXPECT_EQ(system->events.at(0).buffer, 2);
}

TEST(Systems, RefuseCycles) {
  SystemFiles files;
  files.files = {{"a.yaml", "extends: b.yaml"}, {"b.yaml", "include: [./a.yaml]"}};
  EXPECT_FALSE(files.load("a.yaml"));
  EXPECT_THAT(files.reports(), HasSubstr("a.yaml -> b.yaml -> a.yaml"));
}

TEST(Systems, LimitTheirDepth) {
  for (const std::size_t depth : {limits::system_depth, limits::system_depth + 1}) {
    SystemFiles files;
    files.files["1.yaml"] = "topology: flow";
    for (std::size_t i = 2; i <= depth; ++i) {
      files.files[std::to_string(i) + ".yaml"] = "extends: " + std::to_string(i - 1) + ".yaml";
    }
    EXPECT_EQ(files.load(std::to_string(depth) + ".yaml").has_value(),
              depth == limits::system_depth);
  }
}

TEST(Systems, ReportEachMistakeOnce) {
  const std::vector<std::pair<std::string, std::string>> mistakes{
      {"topology: dataflow", "G146"},
      {"precision: half", "G143 there is no precision 'half'; choose from single, double"},
      {"features: {loop: true}", "did you mean 'loops'?"},
      {"features: {loops: maybe}", "G148"},
      {"include: [missing.yaml]", "G140 can't read 'missing.yaml'"},
      {"types: {int: handle}", "G145"},
      {"types: {A: int}", "G147"},
      {"types: {A: {enum: []}}", "G147"},
      {"types: {A: {enum: [a, a]}}", "G144"},
      {"variables: {a: }", "G151"},
      {"variables: {a: [1, 2, 3, 4, 5]}", "G151"},
      {"variables: {a: float}", "G153"},
      {"variables: {a: 2147483648}", "G149"},
      {"variables: {a: 30000000000000000001}", "G149"},
      {"variables: {a: {type: int, capacity: 3}}", "G146"},
      {"variables: {a: {type: string, capacity: {at_least: 0}}}", "G149"},
      {"variables: {a: {type: string, capacity: {atleast: 3}}}", "did you mean 'at_least'?"},
      {"variables: {a: {type: string, capacity: 1048577}}", "G149"},
      {"variables: {a: {type: \"map<float, int>\"}}", "a map's key"},
      {"variables: {a: {type: key<performer>}}", "did you mean 'performers'?"},
      {"events: {a: {buffer: int}}", "G145"},
      {"events: {a: {buffer: -1}}", "G149"},
      {"events: {a: [b]}", "G114"},
      {"nodes: {Text: {kind: action}}", "G144 node type 'Text' is already declared"},
      {"nodes: {A: {}}", "G142"},
      {"nodes: {A: {kind: query}}", "G142"},
      {"nodes: {A: {kind: formula, outputs: {Result: }}}", "G142"},
      {"nodes: {A: {kind: process, triggers: [Output]}}", "G146"},
      {"nodes: {A: {kind: action, stops: true, triggers: [Output]}}", "G146"},
      {"nodes: {A: {kind: latent, state_bytes: 65537}}", "G149"},
      {"nodes: {A: {kind: action, inputs: {when: bool}}}", "G145"},
      {"nodes: {A: {kind: state, inputs: {priority: int}}}", "G145"},
      {"nodes: {A: {kind: action, inputs: {Output: int}}}", "G144"},
      {"nodes: {A: {kind: action, inputs: {B: int}, triggers: [B, C]}}", "G144"},
      {"nodes: {A: {kind: action, inputs: {B: {default: 1}}}}", "G142"},
      {"nodes: {A: {kind: action, inputs: {B: {type: int, default: 2, max: 1}}}}", "at most 1"},
      {"nodes: {A: {kind: action, inputs: {B: {type: int, min: 2, max: 1}}}}", "G146"},
      {"nodes: {A: {kind: action, inputs: {B: {type: string, min: 2}}}}", "G146"},
      {"nodes: {A: {kind: action, triggers: [Next]}}", "is named 'Output'"},
      {"nodes: {A: {kind: action, multiports: {B: {triggers: [Next]}}}}", "is named 'Output'"},
      {"nodes: {A: {kind: pure, outputs: {Value: int}}}", "is named 'Result'"},
      {"nodes: {A: {kind: pure, outputs: {B: int, C: {type: float, min: 0, max: 1}}}}", "Progress"},
      {"nodes: {A: {kind: latent, triggers: [Finished]}}", "is named 'Done'"},
      {"nodes: {A: {kind: latent, pins: [Begin]}}", "is named 'Start'"},
  };
  for (const auto& [text, report] : mistakes) {
    SystemFiles files;
    const bool loaded = files.load("extends: dialogue\n" + text).has_value();
    EXPECT_NE(loaded, files.diagnostics.has_errors()) << text;
    EXPECT_THAT(files.reports(), HasSubstr(report)) << text;
    EXPECT_EQ(files.diagnostics.sorted().size(), 1U) << text << files.reports();
  }
}

std::vector<Variable> read_variables(const Tree& tree, const System& system,
                                     Diagnostics& diagnostics) {
  std::vector<Variable> variables;
  for (const Entry* entry : descriptor::declarations_in(&tree, "'variables'", diagnostics)) {
    variables.push_back(read_variable(*entry, Mapping::Variable, system, diagnostics).value());
  }
  return variables;
}

TEST(Variables, TakeTheTypeOfTheirLiteral) {
  MemoryFiles files;
  const Tree tree = *files.read(
      "{a: 0, b: 0.0, c: true, d: no, e: '1', f: [1, 2], g: 1e3, h: {default: 2, was: i}, doc: x}");
  const System system;
  const std::vector<Variable> variables = read_variables(tree, system, files.diagnostics);
  std::string types;
  for (const Variable& variable : variables) {
    types += type_name(variable.type, system) + " ";
  }
  EXPECT_EQ(types, "int float bool string string vec2 float int ");
  EXPECT_EQ(variables.back().was, "i");
  EXPECT_EQ(files.reports(), "");
}

TEST(Variables, HaveRoomForTheirDefault) {
  MemoryFiles files;
  const Tree tree = *files.read(
      "a: {type: list<string>, capacity: 1, item_capacity: 2, default: [abc, d]}\n"
      "b: {type: string, capacity: 1048576}\nc: " +
      repeated("é", 40));
  const std::vector<Variable> variables = read_variables(tree, System{}, files.diagnostics);
  EXPECT_EQ(variables.at(0).type.capacity, 2U);
  EXPECT_EQ(item_type(variables.at(0).type).capacity, 3U);
  EXPECT_EQ(variables.at(1).type.capacity, limits::capacity);
  EXPECT_EQ(variables.at(2).type.capacity, 80U);
}

class Literals : public testing::Test {
 protected:
  std::optional<Constant> read(const std::string& type, const std::string& text) {
    MemoryFiles files;
    auto value = read_literal(files.read(text).value(), find_type(type, system_).value(), system_,
                              files.diagnostics);
    reports_ = files.reports();
    return value;
  }

  std::vector<double> numbers(const std::string& type, const std::string& text) {
    return read(type, text).value_or(Constant{}).numbers;
  }

  std::string refusal(const std::string& type, const std::string& text) {
    return read(type, text) ? "" : reports_;
  }

 private:
  System system_{.types = {{.name = "Mood",
                            .type = {.kind = TypeKind::Enum, .definition = 0},
                            .values = {"calm", "angry"}},
                           {.name = "Entity", .type = {.kind = TypeKind::Handle, .definition = 1}}},
                 .tables = {{.name = "performers", .row_numbers = {{"mara", 3}}}}};
  std::string reports_;
};

TEST_F(Literals, AreRead) {
  EXPECT_THAT(numbers("bool", "On"), ElementsAre(1));
  EXPECT_THAT(numbers("int", "3.0"), ElementsAre(3));
  EXPECT_THAT(numbers("int", "-2147483648"), ElementsAre(-2147483648.0));
  EXPECT_THAT(numbers("int", "0xFFFFFFFF"), ElementsAre(-1));
  EXPECT_THAT(numbers("float", "3.4028235e38"), ElementsAre(3.4028235e38));
  EXPECT_THAT(numbers("vec3", "2"), ElementsAre(2, 2, 2));
  EXPECT_THAT(numbers("mat2", "[1, 2, 3, 4]"), ElementsAre(1, 2, 3, 4));
  EXPECT_THAT(numbers("color", "[1, 0.5, 0]"), ElementsAre(1, 0.5, 0, 1));
  EXPECT_THAT(numbers("color", "'#FF003300'"), ElementsAre(1, 0, 0.2, 0));
  EXPECT_THAT(numbers("Mood", "Mood.angry"), ElementsAre(1));
  EXPECT_THAT(numbers("Entity", "none"), ElementsAre(0));
  EXPECT_THAT(numbers("key<performers>", "mara"), ElementsAre(3));
  EXPECT_EQ(read("string", "010")->text, "010");
  EXPECT_THAT(read("list<vec2>", "[[1, 2], [3, 4]]")->items.at(1).numbers, ElementsAre(3, 4));
  EXPECT_TRUE(read("string", repeated("x", 64)));
  EXPECT_TRUE(read("list<int>", "[" + repeated("1,", 16) + "]"));
}

TEST_F(Literals, AreRefusedWithAdvice) {
  EXPECT_THAT(refusal("bool", "1"), HasSubstr("write true or false"));
  EXPECT_THAT(refusal("int", "0.5"), HasSubstr("to declare a float, write 0.0"));
  EXPECT_THAT(refusal("int", "nan"), HasSubstr("not a whole number"));
  EXPECT_THAT(refusal("int", "-2147483649"), HasSubstr("does not fit an int"));
  EXPECT_THAT(refusal("float", "3.5e38"), HasSubstr("does not fit a float"));
  EXPECT_THAT(refusal("vec3", "[1, 2]"), HasSubstr("a list of 3 numbers"));
  EXPECT_THAT(refusal("color", "'#ff00zz'"), HasSubstr("#rrggbb"));
  EXPECT_THAT(refusal("Mood", "clam"), HasSubstr("did you mean 'calm'?"));
  EXPECT_THAT(refusal("Entity", "7"), HasSubstr("'none'"));
  EXPECT_THAT(refusal("key<performers>", "bob"), HasSubstr("no row 'bob'"));
  EXPECT_THAT(refusal("string", repeated("x", 65)), HasSubstr("G150 this has 65 bytes"));
  EXPECT_THAT(refusal("list<int>", "[" + repeated("1,", 17) + "]"), HasSubstr("17 items"));
}

}  // namespace
}  // namespace gsg::compiler
