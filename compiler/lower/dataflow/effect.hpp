#pragma once

#include <functional>
#include <string>
#include <vector>

#include "compiler/ir/builder.hpp"
#include "compiler/lower/data/evaluator.hpp"
#include "compiler/lower/storage.hpp"
#include "compiler/lower/tracer.hpp"

namespace gsg::compiler::dataflow {

/// A host node or Random node. Whether it runs is decided from fields alone, by comparing its
/// inputs with those of its last run. Dirty bits only say when to compare, so losing them to a save
/// and load never adds or drops a call or a draw.
class Effect {
 public:
  /// Gives the node its fields.
  Effect(const CheckedProgram& checked, ExpressionId expression, const data::Evaluator& evaluator,
         ir::Builder& builder, Storage& storage);

  /// What its outputs hold, from one run to the next.
  const ir::Value& result(std::uint32_t port) const { return results_[port]; }

  /// Each of these emits code. `force` makes the next update run it, whatever its inputs are.
  void force() const;
  /// Runs it if it is due, or ends it if a required input is empty. `changed` emits what follows
  /// either.
  void update(data::Evaluator& evaluator, Tracer& trace,
              const std::function<void()>& changed) const;
  void stop() const;

 private:
  bool is_process() const;
  ir::Operand add_active_flag() const;
  ir::Value add_field(const std::string& name, const Type& type, bool may_be_empty) const;
  void add_host_fields();
  void skip_unless_due(const std::vector<ir::Value>& inputs, ir::BlockId skip) const;
  void run(const std::vector<ir::Value>& inputs) const;
  void end() const;
  void blame() const;

  const CheckedProgram* checked_;
  const Expression* expression_;
  ir::Builder* builder_;
  Storage* storage_;
  /// It has run, and has not ended since.
  ir::Operand active_;
  ir::Operand forced_;
  /// The inputs of its last run; a Random node only keeps its Key. Only an optional one has a
  /// `present`.
  std::vector<ir::Value> last_inputs_;
  std::vector<ir::Value> results_;
};

}  // namespace gsg::compiler::dataflow
