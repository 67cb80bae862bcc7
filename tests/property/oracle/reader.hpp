#pragma once

#include <map>
#include <vector>

#include "tests/property/oracle/world.hpp"

namespace gsg::property::oracle {

/// One flow node's, step's or guard's view of the expressions, each of which it computes once.
class Reader {
 public:
  explicit Reader(World& world) : world_(world) {}
  virtual ~Reader() = default;

  MaybeValue read(ExpressionId id);
  /// A condition that was left out holds.
  bool holds(ExpressionId id) { return id == none || read(id)->number != 0; }
  Value value(const Node& node, const char* input) { return *read(find_input(node.inputs, input)); }
  double number(const Node& node, const char* input) { return value(node, input).number; }
  std::vector<MaybeValue> inputs(const Node& node);

 protected:
  /// HostCall, which stands for the node's only output here, Previous and Drawn.
  virtual MaybeValue read_node(const Expression& expression);

  World& world_;

 private:
  MaybeValue compute(const Expression& expression);
  Value node_output(const Expression& expression) const;
  MaybeValue choose(const Expression& expression);
  MaybeValue call_function(const Expression& expression);

  std::map<ExpressionId, MaybeValue> known_;
};

}  // namespace gsg::property::oracle
