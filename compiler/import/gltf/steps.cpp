#include "compiler/import/gltf/steps.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <iterator>

#include "compiler/import/trees.hpp"

namespace gsg::compiler::import::gltf {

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

void add_trigger(Tree& node, std::string trigger, Steps steps) {
  if (!steps.empty()) {
    add(node, std::move(trigger),
        steps.size() == 1 ? std::move(steps[0]) : list(node.span, std::move(steps)));
  }
}

Tree make_node(std::string type, const Ports& ports, std::string trigger, Steps steps, Span span) {
  Tree node = make_node(std::move(type), ports, span);
  add_trigger(node, std::move(trigger), std::move(steps));
  return node;
}

Tree if_node(std::string condition, Steps if_true, Steps if_false, Span span) {
  Tree node =
      make_node("If", {{"Condition", std::move(condition)}}, "IfTrue", std::move(if_true), span);
  add_trigger(node, "IfFalse", std::move(if_false));
  return node;
}

Tree switch_node(std::string value, std::vector<std::pair<std::int32_t, Steps>> cases,
                 Steps otherwise, Span span) {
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

void append(Steps& steps, Steps more) {
  std::ranges::move(more, std::back_inserter(steps));
}

Steps sealed(Steps steps) {
  const auto is_host_node = [](const Tree& step) {
    return step.find("Pointer") != nullptr || step.find("Animation") != nullptr;
  };
  if (std::ranges::none_of(steps, is_host_node)) {
    return steps;
  }
  const Span span = steps.front().span;
  return {make_node("Do", {}, "Output", std::move(steps), span)};
}

Tree as_named_node(Steps steps, std::string_view id, Span span) {
  // The name now belongs to what is written here, so an inline node gives it up.
  for (Tree& step : steps) {
    std::erase_if(step.entries,
                  [&](const Entry& entry) { return entry.key == "id" && entry.value.text == id; });
  }
  const bool is_one_node =
      steps.size() == 1 && steps[0].is_mapping() && steps[0].find("id") == nullptr;
  return is_one_node ? std::move(steps[0]) : make_node("Do", {}, "Output", std::move(steps), span);
}

}  // namespace gsg::compiler::import::gltf
