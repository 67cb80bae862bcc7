#pragma once

#include <vector>

#include "compiler/lower/flow/steps.hpp"

namespace gsg::compiler::flow {

/// The inputs and outputs of a flow or state node that the host implements.
class HostArguments {
 public:
  /// A latent node passes its frame, which keeps the inputs for its later calls. Constants and
  /// translated texts are not kept but made again for each call, so that a reload changes them.
  HostArguments(Steps& steps, NodeId node, Frame* frame);

  /// Whether the frame of a latent node would keep any of its own inputs.
  static bool keeps_inputs(const Lowering& lowering, const Node& node);

  /// Passes this value for one of the node's own inputs that is not kept.
  void replace(std::size_t input, const ir::Value& value);
  /// Emits what reads the inputs, and which items are on offer.
  void read();
  /// A bool that says, after `read`, whether any item with a trigger is on offer.
  ir::Operand offers_anything() const;
  /// Whether a patch can leave the frame without a value that it needs.
  bool has_chores() const { return chore_count_ > 0; }
  /// Emits what reads those of the kept inputs and conditions that a save had no record of.
  void do_chores();
  /// Emits the call, and gives its index in `ir::Program::host_calls`. Without a frame, it must
  /// directly follow `read`. The three operands are ints; `answer` and `ticket` need not exist.
  std::uint32_t call(ir::Operand request, ir::Operand answer, ir::Operand ticket);

 private:
  struct Argument {
    ExpressionId expression = none;
    Type type;
    bool is_kept = false;
    bool is_remade = false;
    ir::Value value;
    /// Of one that is kept.
    std::uint32_t chore = none;
  };

  struct ItemArguments {
    ir::Operand offered;
    std::uint32_t chore = none;
    std::vector<Argument> inputs;
  };

  const Node& node() const { return steps_->lowering.checked.nodes[node_]; }
  const NodeType& type() const;
  std::vector<Argument> describe(const std::vector<Input>& inputs, const PortSet& ports,
                                 const Item* item);
  ir::Value keep(const Item* item, const std::string& name, const Type& type, std::uint32_t& chore);
  bool needs_offer(const ItemArguments& item, const Argument& argument) const;
  void read_argument(Argument& argument);
  void read_if_offered(const ItemArguments& item, Argument& argument);
  std::vector<ir::Argument> pass_inputs(const std::vector<Argument>& arguments);
  std::vector<ir::Argument> pass_outputs(std::uint32_t& port, std::size_t count);
  ir::Operand int_place(ir::Operand value, const Type& kind);

  Steps* steps_;
  NodeId node_;
  Frame* frame_;
  std::size_t chore_count_ = 0;
  std::vector<Argument> inputs_;
  std::vector<ItemArguments> items_;
  std::vector<ir::Value> outputs_;
};

}  // namespace gsg::compiler::flow
