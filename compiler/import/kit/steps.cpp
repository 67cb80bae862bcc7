#include "compiler/import/kit/steps.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <iterator>

namespace gsg::compiler::import {

Tree assignment(std::string_view variable, std::string_view value, Span span) {
  return plain(fmt::format("{} = {}", variable, value), span);
}

Tree make_node(std::string type, const Ports& ports, Span span) {
  Tree node = node_of_type(std::move(type), span);
  for (const auto& [key, value] : ports) {
    add(node, key, plain(value, span));
  }
  return node;
}

void add_trigger(Tree& node, std::string trigger, StepList steps) {
  if (!steps.empty()) {
    add(node, std::move(trigger), one_or_list(node.span, std::move(steps)));
  }
}

Tree make_node(std::string type, const Ports& ports, std::string trigger, StepList steps,
               Span span) {
  Tree node = make_node(std::move(type), ports, span);
  add_trigger(node, std::move(trigger), std::move(steps));
  return node;
}

Tree log_node(std::string message, Span span) {
  Tree node = node_of_type("Log", span);
  add(node, "Message", quoted(std::move(message), span));
  return node;
}

Tree if_node(std::string condition, StepList if_true, StepList if_false, Span span) {
  Tree node =
      make_node("If", {{"Condition", std::move(condition)}}, "IfTrue", std::move(if_true), span);
  add_trigger(node, "IfFalse", std::move(if_false));
  return node;
}

Tree switch_node(std::string value, std::vector<std::pair<std::int32_t, StepList>> cases,
                 StepList otherwise, Span span) {
  Tree items = list(span);
  for (auto& [number, steps] : cases) {
    if (!steps.empty() || !otherwise.empty()) {
      Tree& item = items.items.emplace_back(mapping(span));
      add(item, "Value", plain(std::to_string(number), span));
      add_trigger(item, "Output", std::move(steps));
    }
  }
  if (items.items.empty()) {
    return make_node("Do", {}, "Output", std::move(otherwise), span);
  }
  Tree node = make_node("Switch", {{"Value", std::move(value)}}, span);
  add(node, "Cases", std::move(items));
  add_trigger(node, "Default", std::move(otherwise));
  return node;
}

void append(StepList& steps, StepList more) {
  std::ranges::move(more, std::back_inserter(steps));
}

}  // namespace gsg::compiler::import
