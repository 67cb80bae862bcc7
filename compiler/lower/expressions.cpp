#include "compiler/lower/expressions.hpp"

#include <vector>

#include "compiler/lower/data/evaluator.hpp"
#include "compiler/lower/data/sharing.hpp"

namespace gsg::compiler {
namespace {

/// A data node's inputs are only read through its outputs' expressions.
bool reads_its_inputs(const CheckedProgram& checked, const Node& node) {
  if (node.kind != NodeKind::Host) {
    return node.kind != NodeKind::Data;
  }
  const NodeTypeKind kind = checked.system.node_types[node.node_type].kind;
  return kind != NodeTypeKind::Pure && kind != NodeTypeKind::Query;
}

void add_node_roots(const Node& node, std::vector<ExpressionId>& roots) {
  const auto add_inputs = [&](const std::vector<Input>& inputs) {
    for (const Input& input : inputs) {
      roots.push_back(input.value);
    }
  };
  roots.push_back(node.when);
  add_inputs(node.inputs);
  for (const Item& item : node.items) {
    roots.push_back(item.when);
    add_inputs(item.inputs);
  }
  if (node.kind == NodeKind::Use) {
    for (const Output& output : node.outputs) {
      roots.push_back(output.value);
    }
  }
}

/// One entry for each place where a flow node, step or guard reads an expression.
std::vector<ExpressionId> roots_of_readers(const CheckedProgram& checked) {
  std::vector<ExpressionId> roots;
  for (const Node& node : checked.nodes) {
    if (reads_its_inputs(checked, node)) {
      add_node_roots(node, roots);
    }
  }
  for (const StepList& list : checked.step_lists) {
    for (const Step& step : list.steps) {
      roots.push_back(step.value);
    }
  }
  for (const State& state : checked.states) {
    for (const auto* transitions : {&state.transitions, &state.any}) {
      for (const Transition& transition : *transitions) {
        roots.push_back(transition.when);
        roots.push_back(transition.after);
      }
    }
  }
  for (const Activation& activation : checked.activations) {
    for (const Capture& capture : activation.captures) {
      roots.push_back(capture.value);
    }
  }
  for (const Function& function : checked.functions) {
    roots.push_back(function.result);
  }
  std::erase(roots, none);
  return roots;
}

}  // namespace

class Expressions::Implementation {
 public:
  Implementation(const CheckedProgram& checked, ir::Builder& builder, Storage& storage,
                 Tracer& trace)
      : evaluator(checked, builder, storage, trace,
                  data::analyse_sharing(checked, roots_of_readers(checked),
                                        std::vector<bool>(checked.expressions.size()))),
        checked_(&checked),
        was_read_(checked.expressions.size()) {}

  void begin_reader() {
    evaluator.forget_values();
    has_epoch_ = false;
  }

  void make_call(ExpressionId call) {
    prepare_to_read(call);
    evaluator.value(call);
    evaluator.forget_values_but(call);
    has_epoch_ = false;
  }

  void prepare_to_read(ExpressionId root) {
    // What is written once may be emitted many times, as a guard is for each state that it leaves.
    if (was_read_[root] && evaluator.facts(root).cost > data::max_copied_cost) {
      evaluator.make_routine(root);
    }
    was_read_[root] = true;
    if (evaluator.facts(root).needs_epoch && !has_epoch_) {
      evaluator.begin_epoch(checked_->expressions[root].frame);
      has_epoch_ = true;
    }
  }

  data::Evaluator evaluator;

 private:
  const CheckedProgram* checked_;
  std::vector<bool> was_read_;
  bool has_epoch_ = false;
};

Expressions::Expressions(const CheckedProgram& checked, ir::Builder& builder, Storage& storage,
                         Tracer& trace)
    : implementation_(std::make_unique<Implementation>(checked, builder, storage, trace)) {}

Expressions::~Expressions() = default;

void Expressions::begin_reader() {
  implementation_->begin_reader();
}

ir::Value Expressions::value(ExpressionId expression) {
  implementation_->prepare_to_read(expression);
  return implementation_->evaluator.value(expression);
}

void Expressions::assign(ExpressionId expression, const data::Destination& to) {
  implementation_->prepare_to_read(expression);
  implementation_->evaluator.assign(expression, to);
}

void Expressions::make_call(ExpressionId call) {
  implementation_->make_call(call);
}

// A test only keeps the values that it computes on every path, so either side can go on.
void Expressions::branch(ExpressionId condition, ir::BlockId if_true, ir::BlockId if_false) {
  implementation_->prepare_to_read(condition);
  implementation_->evaluator.branch(condition, if_true, if_false);
}

bool Expressions::is_harmless(ExpressionId expression) const {
  return implementation_->evaluator.facts(expression).is_harmless;
}

void Expressions::finish() {
  implementation_->evaluator.finish();
}

}  // namespace gsg::compiler
