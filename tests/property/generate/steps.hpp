#pragma once

#include <string>
#include <utility>
#include <vector>

#include "tests/property/generate/expressions.hpp"
#include "tests/property/generate/graphs.hpp"

namespace gsg::property {

/// A flow node type, as the generator needs to know it.
struct NodeShape {
  std::string type;
  /// How often it is chosen.
  int weight = 1;
  bool waits = false;
  /// The starting pin comes first.
  std::vector<std::string> pins;
  /// Key, then a pattern, or `$d` for a duration, or choices of those between bars. A key that
  /// ends in `?` may be left out.
  std::vector<std::pair<std::string, std::string>> inputs;
  std::vector<std::string> triggers;
  /// Each after a letter for its sort.
  std::vector<std::string> outputs;
};

/// What the place of a list of steps allows.
struct StepPlace {
  int depth = 2;
  bool may_wait = true;
  /// Nothing runs after the list.
  bool is_tail = true;
  /// In a loop's body, with no wait between.
  bool in_loop = false;
};

/// Writes the flow nodes of one graph. Steps refer to nodes that are written later, so triggers are
/// left as blanks until `connect` fills them in.
class StepWriter {
 public:
  StepWriter(Dice& dice, ExpressionWriter& expressions, const Outline& outline);

  /// Lets later steps use a node type that is not built in.
  void allow(const NodeShape& shape);

  Yaml steps(StepPlace place);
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
  const NodeShape& choose_shape(StepPlace place);
  Yaml node(const NodeShape& shape, const std::string& id, StepPlace place);
  void add_inputs(const NodeShape& shape, Yaml& node);
  Yaml items(const NodeShape& shape, StepPlace place);
  void add_gate(Yaml& yaml, int chance);
  std::string trigger_step(bool is_tail, const std::vector<const Target*>& around);
  void connect(Yaml& yaml, std::vector<const Target*> around);

  Dice* dice_;
  ExpressionWriter* expressions_;
  std::vector<NodeShape> shapes_;
  std::vector<Target> targets_;
  bool fan_out_;
  int trigger_chance_;
  int message_count_ = 0;
};

}  // namespace gsg::property
