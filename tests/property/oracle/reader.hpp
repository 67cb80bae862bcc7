#pragma once

#include <map>
#include <optional>
#include <vector>

#include "tests/property/oracle/world.hpp"

namespace gsg::property::oracle {

/// One flow node's, step's or guard's view of the expressions, each of which it computes once.
class Reader {
 public:
  explicit Reader(World& world, CopyId copy = 0) : world_(world), copy_(copy) {}
  virtual ~Reader() = default;

  MaybeValue read(ExpressionId id);
  /// A condition that was left out holds.
  bool holds(ExpressionId id) { return id == none || read(id)->number != 0; }
  Value value(const Node& node, const char* input) { return *read(find_input(node.inputs, input)); }
  double number(const Node& node, const char* input) { return value(node, input).number; }
  std::vector<MaybeValue> inputs(const Node& node);
  /// Makes a call that has effects. What is read afterwards sees them.
  void make_call(ExpressionId call);

 protected:
  /// HostCall, which stands for the node's only output here, Previous and Drawn.
  virtual MaybeValue read_node(const Expression& expression);

  World& world_;

 private:
  MaybeValue compute(const Expression& expression);
  Value node_output(const Expression& expression) const;
  MaybeValue choose(const Expression& expression);
  Value call_function(const Expression& expression, const std::vector<Value>& values);
  /// Nothing if any of them is empty.
  std::optional<std::vector<Value>> read_operands(const Expression& expression);
  MaybeValue compute_from_operands(const Expression& expression);
  MaybeValue go_through_list(const Expression& loop);

  CopyId copy_;
  std::map<ExpressionId, MaybeValue> known_;
};

}  // namespace gsg::property::oracle
