#include "compiler/analysis/check/world_types.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <iterator>
#include <utility>

#include "compiler/analysis/check/codes.hpp"

namespace gsg::compiler::checking {

std::uint32_t add_world_type(Checker& checker, NodeType type) {
  std::deque<NodeType>& types = checker.program.system.node_types;
  const auto [known, is_new] =
      checker.world_node_types.try_emplace(type.own.name, static_cast<std::uint32_t>(types.size()));
  if (is_new) {
    types.push_back(std::move(type));
  }
  return known->second;
}

std::uint32_t world_type_of(Checker& checker, const BuiltInNode& node, EventId event) {
  const WorldRole role = node.traits.world_role;
  NodeType type{.own = {.triggers = {std::string(node.triggers.front().name)}},
                .kind = node.traits.waits ? NodeTypeKind::Latent : NodeTypeKind::Action,
                .pins = {node.pins.begin(), node.pins.end()},
                .world_role = role};
  if (role != WorldRole::Broadcast) {
    type.own.inputs.push_back(
        {.name = std::string(node.inputs.front().name),
         .type = role == WorldRole::WaitFinished ? list_of(instance_type, 1) : instance_type});
  }
  if (event != none) {
    const Event& sent = checker.program.events[event];
    type.subject = sent.name;
    std::ranges::copy(sent.fields, std::back_inserter(type.own.inputs));
  }
  type.own.name = fmt::format("{}({})", node.name, type.subject);
  return add_world_type(checker, std::move(type));
}

std::uint32_t is_running_type(Checker& checker) {
  return add_world_type(checker, {.own = {.name = "is_running()",
                                          .inputs = {{.name = "Instance", .type = instance_type}},
                                          .outputs = {{.name = "Result", .type = bool_type}}},
                                  .kind = NodeTypeKind::Query,
                                  .world_role = WorldRole::IsRunning});
}

std::uint32_t reading_type(Checker& checker, const Variable& variable) {
  return add_world_type(checker, {.own = {.name = fmt::format("instance.{}", variable.name),
                                          .inputs = {{.name = "Instance", .type = instance_type},
                                                     {.name = "Default", .type = variable.type}},
                                          .outputs = {{.name = "Value", .type = variable.type}}},
                                  .kind = NodeTypeKind::Query,
                                  .world_role = WorldRole::Read,
                                  .subject = variable.name});
}

void report_unreadable_variable(Checker& checker, std::string_view name, Span span) {
  const System& system = checker.program.system;
  std::vector<std::string_view> names;
  std::ranges::transform(system.variables, std::back_inserter(names), &Variable::name);
  std::string advice = suggest(name, names);
  if (std::ranges::count(system.shared, name, &Variable::name) > 0) {
    advice = fmt::format("; '{}' is shared, so write its name alone", name);
  } else if (advice.empty()) {
    advice = "; declare it under the system's 'variables'";
  }
  checker.report(codes::unknown_variable, span,
                 fmt::format("only a variable of the system '{}' can be read from another "
                             "instance, and it has no '{}'{}",
                             system.id, name, advice));
}

}  // namespace gsg::compiler::checking
