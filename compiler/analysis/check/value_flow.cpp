#include "compiler/analysis/check/value_flow.hpp"

#include <map>
#include <utility>

namespace gsg::compiler::checking {
namespace {

class ValueTracer {
 public:
  explicit ValueTracer(CheckedProgram& program) : program_(&program) {
    flow_.first_holder = static_cast<std::uint32_t>(program.expressions.size());
    for (Variable& variable : program.variables) {
      flow_.holders.push_back(
          {&variable.type, variable.written, capacities_of(variable.type, variable.initial)});
    }
    for (Event& event : program.events) {
      first_fields_.push_back(static_cast<std::uint32_t>(flow_.holders.size()));
      for (std::size_t i = 0; i < event.fields.size(); ++i) {
        Port& field = event.fields[i];
        flow_.holders.push_back(
            {&field.type, field.written, capacities_of(field.type, event.defaults[i]), true});
      }
    }
  }

  ValueFlow run() {
    for (StepListId list = 0; list < program_->step_lists.size(); ++list) {
      for (const Step& step : program_->step_lists[list].steps) {
        if (step.variable != none) {
          add_store(step.variable, {.value = step.value, .list = list});
        }
      }
    }
    for (NodeId node = 0; node < program_->nodes.size(); ++node) {
      add_stores_of(node);
    }
    for (const Activation& activation : program_->activations) {
      for (const Capture& capture : activation.captures) {
        add_store(capture.variable, {.value = capture.value, .node = activation.node});
      }
    }
    for (const Expression& expression : program_->expressions) {
      if (expression.kind == ExpressionKind::Call) {
        add_arguments_of(expression);
      }
      if (is_sequence(expression.type)) {
        add_sources_of(expression);
      }
      flow_.sources.end_vertex();
    }
    for (const Holder& holder : flow_.holders) {
      for (const Store& store : holder.stores) {
        flow_.sources.targets.push_back(store.value);
      }
      flow_.sources.end_vertex();
    }
    return std::move(flow_);
  }

 private:
  /// A holder whose capacities are all the author's doesn't depend on what is stored in it.
  void add_store(std::uint32_t index, const Store& store) {
    Holder& holder = flow_.holders[index];
    const bool can_rise = (has_items(*holder.type) && !holder.written.list) ||
                          (is_text(item_type(*holder.type)) && !holder.written.text);
    if (can_rise && store.value != none) {
      holder.stores.push_back(store);
    }
  }

  void add_stores_of(NodeId id) {
    Node& node = program_->nodes[id];
    if (node.kind == NodeKind::Previous) {
      remembered_[id] = static_cast<std::uint32_t>(flow_.holders.size());
      flow_.holders.push_back({&node.outputs.front().type});
    }
    for (std::uint32_t input = 0; input < node.inputs.size(); ++input) {
      const Store store{.value = node.inputs[input].value, .node = id};
      if (node.variable != none) {
        add_store(node.variable, store);
      } else if (node.kind == NodeKind::Previous) {
        add_store(remembered_[id], store);
      } else if (node.kind == NodeKind::Use) {
        add_store(program_->graphs[node.target].inputs[input], store);
      } else if (const std::uint32_t field = sent_field(*program_, node, input); field != none) {
        add_store(first_fields_[node.event] + field, store);
      }
    }
  }

  void add_arguments_of(const Expression& call) {
    const Function& function = program_->functions[call.index];
    for (std::size_t input = 0; input < function.inputs.size(); ++input) {
      add_store(function.inputs[input], {.value = call.operands[input], .node = function.body});
    }
  }

  std::uint32_t field_vertex(EventId event, std::uint32_t field) const {
    return flow_.first_holder + first_fields_[event] + field;
  }

  void add_sources_of(const Expression& expression) {
    std::vector<std::uint32_t>& sources = flow_.sources.targets;
    if (expression.kind == ExpressionKind::Variable) {
      sources.push_back(flow_.first_holder + expression.index);
    } else if (expression.kind == ExpressionKind::Previous) {
      sources.push_back(flow_.first_holder + remembered_.at(expression.index));
    } else if (expression.kind == ExpressionKind::EventField) {
      sources.push_back(field_vertex(expression.index, expression.port));
    } else if (expression.kind == ExpressionKind::NodeOutput) {
      const Node& node = program_->nodes[expression.index];
      if (node.traits.event_fields == EventFields::Outputs) {
        sources.push_back(field_vertex(node.event, expression.port));
      } else if (node.kind == NodeKind::ForEach && is_text(expression.type)) {
        sources.push_back(node.inputs.front().value);
      } else if (node.kind == NodeKind::Use) {
        sources.push_back(node.outputs[expression.port].value);
      }
    } else if (expression.kind == ExpressionKind::Call) {
      sources.push_back(program_->functions[expression.index].result);
    } else if (expression.kind == ExpressionKind::LoopList) {
      sources.push_back(expression.index);
    } else if (expression.kind != ExpressionKind::HostOutput &&
               expression.kind != ExpressionKind::Field) {
      sources.insert(sources.end(), expression.operands.begin(), expression.operands.end());
    }
  }

  CheckedProgram* program_;
  ValueFlow flow_;
  /// For each event, the holder of its first field.
  std::vector<std::uint32_t> first_fields_;
  /// The holder of each Previous node.
  std::map<NodeId, std::uint32_t> remembered_;
};

}  // namespace

ValueFlow trace_value_flow(CheckedProgram& program) {
  return ValueTracer(program).run();
}

}  // namespace gsg::compiler::checking
