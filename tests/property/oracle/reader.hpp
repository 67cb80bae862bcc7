#pragma once

#include <map>
#include <string>
#include <vector>

#include "tests/property/oracle/world.hpp"

namespace gsg::property::oracle {

/// The nearest value of a bool, int, float or double type.
double converted(double number, const Type& type);

/// One flow node's, step's or guard's view of the expressions, each of which it computes once.
class Reader {
 public:
  explicit Reader(World& world) : world_(world) {}
  virtual ~Reader() = default;

  Number read(ExpressionId id);
  /// A condition that was left out holds.
  bool holds(ExpressionId id) { return id == none || read(id) != 0; }
  double input(const Node& node, const char* name) { return *read(find_input(node.inputs, name)); }
  std::vector<Number> inputs(const Node& node);
  std::string text(ExpressionId id);
  std::vector<double> list(ExpressionId id);

 protected:
  /// HostCall, which stands for the node's only output here, Previous and Drawn.
  virtual Number read_node(const Expression& expression);

  World& world_;

 private:
  Number compute(const Expression& expression);
  Number choose(const Expression& expression);
  Number call_function(const Expression& expression);

  std::map<ExpressionId, Number> known_;
};

}  // namespace gsg::property::oracle
