#pragma once

#include <string>
#include <vector>

#include "tests/property/generate/expressions.hpp"
#include "tests/property/generate/graphs.hpp"
#include "tests/property/generate/node_shapes.hpp"

namespace gsg::property {

/// What the place of a list of steps allows.
struct StepPlace {
  int depth = 2;
  bool may_wait = true;
  /// Nothing runs after the list.
  bool is_tail = true;
};

/// What the steps belong to.
enum class StepOwner { Graph, Function, PureFunction };

/// Writes the flow nodes of one graph. Steps refer to nodes that are written later, so triggers are
/// left as blanks until `connect` fills them in.
class StepWriter {
 public:
  StepWriter(Dice& dice, ExpressionWriter& expressions, const Outline& outline,
             StepOwner owner = StepOwner::Graph);

  /// Lets later steps use a node type that is not built in.
  void allow(const NodeShape& shape);

  Yaml steps(StepPlace place);
  /// Adds a Retrigger and the steps that it is for to an OnEvent or a Spawn.
  void add_retriggered_steps(Yaml& node, const std::string& trigger, StepPlace place);
  /// Adds a few data nodes to `nodes`, for later steps to read.
  void add_data_nodes(Yaml& nodes);
  /// Adds a node that only triggers can start to `nodes`, and gives its id.
  std::string add_named_node(Yaml& nodes);
  void connect(Yaml& yaml);

 private:
  struct Target {
    std::string id;
    const NodeShape* shape = nullptr;
    bool is_named = false;
  };

  Yaml step(StepPlace place);
  Yaml let();
  Yaml lasting_steps(StepPlace place);
  const NodeShape& choose_shape(StepPlace place);
  Yaml node(const NodeShape& shape, const std::string& id, StepPlace place);
  void add_inputs(const NodeShape& shape, Yaml& node);
  Yaml items(const NodeShape& shape, StepPlace place);
  void add_gate(Yaml& yaml, int chance);
  const char* harmless_step() const { return owner_ == StepOwner::Graph ? "k += 1" : "own += 1"; }
  std::string trigger_step(bool is_tail, const std::vector<const Target*>& around);
  void connect(Yaml& yaml, std::vector<const Target*> around);

  Dice* dice_;
  ExpressionWriter* expressions_;
  std::vector<NodeShape> shapes_;
  std::vector<Target> targets_;
  /// The ids of the nodes that are being written, outermost first.
  std::vector<std::string> open_ids_;
  /// The id of a timer that some step pauses, and none resumes yet.
  std::string paused_;
  const Outline* outline_;
  StepOwner owner_;
  bool fan_out_;
  bool has_formula_;
  int let_chance_;
  int overlap_chance_;
  int trigger_chance_;
  int world_chance_ = 0;
  int message_count_ = 0;
  int name_count_ = 0;
};

}  // namespace gsg::property
