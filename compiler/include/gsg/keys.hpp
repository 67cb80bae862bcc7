#pragma once

// The keys of graphs, systems and scenarios. The checker, the JSON Schemas and the reference page
// all read this one table. A node's ports are not here, since its type defines them.

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

namespace gsg::compiler {

/// A kind of mapping whose keys the language fixes.
enum class Mapping : std::uint8_t {
  GraphFile,
  MachineFile,
  ContainerFile,
  VariantFile,
  ContainedGraph,
  ContainedMachine,
  Limits,
  DataNode,
  FlowNode,
  InlineNode,
  IfStep,
  ForStep,
  WhileStep,
  WaitStep,
  LogStep,
  DataItem,
  FlowItem,
  State,
  Layer,
  PseudoState,
  Initial,
  Transition,
  AnyTransition,
  Deferral,
  System,
  Features,
  EnumType,
  StructType,
  Variable,
  Constant,
  Function,
  FunctionInput,
  Capacity,
  Event,
  EventField,
  NodeType,
  Multiport,
  InputPort,
  OutputPort,
  FormulaOutput,
  Column,
  Scenario,
  ScenarioStep,
  Send,
  Call,
  Resume,
  Choose,
  Reload,
  Create,
  Expect,
};

struct MappingDefinition {
  Mapping mapping;
  /// What json_schema/values.yaml calls it.
  std::string_view name;
  /// Its heading in the reference.
  std::string_view title;
};

struct KeyDefinition {
  std::string_view name;
  /// A bit for each Mapping that may have it.
  std::uint64_t mappings = 0;
  /// What it takes, as the name of a definition in json_schema/values.yaml.
  std::string_view value;
  std::string_view doc;
};

/// In the order of Mapping.
std::span<const MappingDefinition> mapping_definitions();

/// Besides these, any mapping may have `doc` and `editor`.
std::vector<KeyDefinition> keys_of(Mapping mapping);
/// The names of those keys, for `expect_keys`.
const std::vector<std::string_view>& key_names(Mapping mapping);

}  // namespace gsg::compiler
