#pragma once

#include <cstddef>
#include <functional>
#include <map>
#include <span>
#include <string>
#include <unordered_map>
#include <vector>

#include "compiler/ir/builder.hpp"
#include "compiler/lower/data/parts.hpp"
#include "compiler/lower/data/sharing.hpp"
#include "compiler/lower/storage.hpp"
#include "compiler/lower/tracer.hpp"

namespace gsg::compiler::data {

/// Emits the code of expressions, for graphs of every topology. Chains have any length, so it works
/// through a stack of tasks where a recursive walk would be natural.
class Evaluator {
 public:
  Evaluator(const CheckedProgram& checked, ir::Builder& builder, Storage& storage, Tracer& trace,
            std::vector<ExpressionFacts> facts);

  const ExpressionFacts& facts(ExpressionId id) const { return facts_[id]; }
  bool needs_epochs() const;

  /// Emits what makes the routines of that frame compute their values afresh when next called.
  void begin_epoch(std::uint32_t frame);
  /// Forgets the values that have been computed, as the code that follows can't see them.
  void forget_values() { forget_since(0); }
  void forget_values_but(ExpressionId kept);
  /// Says where an expression is from now on, so that nothing computes it.
  void bind(ExpressionId id, ir::Value value);
  /// Says where a Previous expression's memory is; it is empty until something is remembered.
  void bind_memory(ExpressionId id, ir::Value memory);
  /// Has later readers call a routine for it.
  void make_routine(ExpressionId id);

  ir::Value value(ExpressionId id);
  /// Stores a value that can't be empty. It is the last thing that its reader may do.
  void assign(ExpressionId id, const Destination& to);
  /// Ends the current block by testing a bool that can't be empty.
  void branch(ExpressionId condition, ir::BlockId if_true, ir::BlockId if_false);
  /// Emits the routines that have been called since it last did.
  void finish();

 private:
  using Task = std::function<void()>;

  /// One side of a choice: an operand, or else a value that is at hand.
  struct Arm {
    ExpressionId operand = none;
    ir::Value value;
    ir::BlockId block = none;
  };

  /// A routine computes its result if its stamp is not the current epoch.
  struct Routine {
    ir::BlockId entry = none;
    ir::Value result;
  };

  void run(Task task);
  /// Has these tasks done next, in order, each with all that it schedules itself.
  void schedule(std::vector<Task> tasks);
  void schedule_after(std::span<const ExpressionId> operands, Task task);
  Task reading(ExpressionId id);

  const Expression& expression(ExpressionId id) const { return checked_->expressions[id]; }
  bool is_known(ExpressionId id) const { return values_.contains(id) || bound_.contains(id); }
  const ir::Value& known(ExpressionId id) const;
  std::vector<ir::Value> known_values(std::span<const ExpressionId> ids) const;
  std::vector<ir::Value> known_operands(ExpressionId id) const {
    return known_values(expression(id).operands);
  }
  void remember(ExpressionId id, ir::Value value);
  void forget_since(std::size_t count);
  void blame(ExpressionId id);

  void read(ExpressionId id);
  void compute(ExpressionId id);
  ir::Value combine(ExpressionId id);
  ir::Value constant(const Expression& own);
  ir::Value apply(ExpressionId id, const std::vector<ir::Value>& operands);
  ir::Value apply_if_present(ExpressionId id);
  void call_host(ExpressionId id);
  const std::vector<ir::Value>& host_outputs(ExpressionId call);

  ir::Operand epoch(std::uint32_t frame);
  void call_routine(ExpressionId id);
  void emit_routine(ExpressionId id);

  // In choices.cpp: the expressions that read an operand only if they need it.
  bool is_cheap(ExpressionId id) const;
  std::vector<Arm> arms_of(ExpressionId id);
  const ir::Value& known(const Arm& arm) const;
  void choose(ExpressionId id);
  ir::Value choose_without_branching(ExpressionId id, const std::vector<Arm>& arms);
  void choose_by_branching(ExpressionId id, std::vector<Arm> arms);
  void take_first(ExpressionId id, const ir::Value& head, std::span<const ExpressionId> rest);
  void take_first_by_branching(ExpressionId id, const ir::Value& head,
                               std::span<const ExpressionId> rest);
  void test(ExpressionId id, ir::BlockId if_true, ir::BlockId if_false);

  // In parts.cpp.
  /// False, having done nothing, unless the expression is several steps into a value.
  bool read_along_path(ExpressionId id);
  ir::Value combine_fields(ExpressionId id, const std::vector<ir::Value>& operands);

  // In assignment.cpp.
  /// Whether code may be emitted for its operands and not for itself, since nothing needs its
  /// value.
  bool can_look_into(ExpressionId id) const;
  bool joins_text(ExpressionId id) const;
  std::vector<ExpressionId> pieces_of_text(ExpressionId id) const;
  ir::Value join_text(ExpressionId id, std::span<const ExpressionId> pieces);
  void write(ExpressionId id, const Destination& to);
  void write_by_kind(ExpressionId id, const Destination& to);
  void write_value(const ir::Value& value, const Destination& to);
  void write_choice(ExpressionId id, const Destination& to);
  void write_text(ExpressionId id, const Destination& to);
  std::vector<ExpressionId> chain_of_updates(ExpressionId id) const;
  void write_updates(const std::vector<ExpressionId>& chain, const Destination& to);
  void update_copies(const std::vector<ExpressionId>& chain, const Destination& to);
  void update_in_place(const std::vector<ExpressionId>& chain, const Destination& to);

  // In loops.cpp.
  struct Loop;
  void begin_loop(ExpressionId id);
  void take_item(const Loop& loop, const ir::Value& body);
  void end_loop(ExpressionId id, const Loop& loop);
  /// Has a task done in which the inputs of the function stand for the arguments.
  void within_call(ExpressionId id, Task task);
  void inline_call(ExpressionId id);

  const CheckedProgram* checked_;
  ir::Builder* builder_;
  Storage* storage_;
  Tracer* trace_;
  std::vector<ExpressionFacts> facts_;
  std::vector<Task> tasks_;
  /// What faults name for an expression that is written in no node.
  std::string reader_;

  /// The values that every path to the current block has computed, and their order.
  std::unordered_map<ExpressionId, ir::Value> values_;
  std::vector<ExpressionId> computed_;
  std::unordered_map<ExpressionId, ir::Value> bound_;
  std::unordered_map<ExpressionId, ir::Value> memories_;
  std::unordered_map<ExpressionId, std::vector<ir::Value>> host_outputs_;
  /// The present item of each loop over a list of strings, by the expression of its index.
  std::unordered_map<ExpressionId, ir::Value> loop_strings_;
  /// What the inputs of the functions that are being inlined stand for.
  std::unordered_map<VariableId, ir::Value> arguments_;
  /// A large constant may be read in many places, and is only laid out for the first.
  std::map<std::pair<const Constant*, Type>, ir::Value> large_constants_;

  /// By frame.
  std::unordered_map<std::uint32_t, ir::Operand> epochs_;
  std::unordered_map<ExpressionId, Routine> routines_;
  std::vector<ExpressionId> routines_to_emit_;
};

}  // namespace gsg::compiler::data
