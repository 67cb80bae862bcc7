#include "compiler/language/node.hpp"

namespace gsg::compiler {

bool waits_itself(const Node& node) {
  return node.traits.waits || (node.traits.runs_others && node.can_wait);
}

ExpressionId find_deadline(const Node& node) {
  const char* input = node.traits.deadline_input;
  return input == nullptr ? none : find_input(node.inputs, input);
}

ExpressionId find_input(const std::vector<Input>& inputs, std::string_view name) {
  for (const Input& input : inputs) {
    if (input.name == name) {
      return input.value;
    }
  }
  return none;
}

StepListId find_trigger(const Node& node, std::string_view name) {
  for (const Trigger& trigger : node.triggers) {
    if (trigger.name == name) {
      return trigger.steps;
    }
  }
  return none;
}

StepListId main_trigger(const Node& node) {
  const StepListId done = find_trigger(node, "Done");
  return done != none ? done : find_trigger(node, "Output");
}

std::vector<StepListId> all_triggers(const Node& node) {
  std::vector<StepListId> lists;
  lists.reserve(node.triggers.size() + node.items.size());
  for (const Trigger& trigger : node.triggers) {
    lists.push_back(trigger.steps);
  }
  for (const Item& item : node.items) {
    for (const Trigger& trigger : item.triggers) {
      lists.push_back(trigger.steps);
    }
  }
  return lists;
}

}  // namespace gsg::compiler
