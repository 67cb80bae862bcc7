#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "tests/property/oracle/world.hpp"
#include "tests/property/play/player.hpp"

namespace gsg::property::oracle {

/// Computes everything afresh in each evaluation, and remembers only what the language says to.
class Dataflow {
 public:
  explicit Dataflow(World& world) : world_(world) {}

  void evaluate();
  void mark_dirty(const std::string& name) { marked_.insert(name); }
  void stop();
  const NamedValues& outputs() const { return outputs_; }

 private:
  class Evaluation;

  struct LastCall {
    std::vector<MaybeValue> inputs;
    MaybeValue result;
  };

  bool is_downstream_of_mark(ExpressionId id) const;

  World& world_;
  /// Only for host and Random nodes that have all their required inputs.
  std::map<NodeId, LastCall> last_calls_;
  std::map<NodeId, Value> previous_;
  std::set<std::string> marked_;
  NamedValues outputs_;
};

}  // namespace gsg::property::oracle
