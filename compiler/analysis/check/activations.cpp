#include "compiler/analysis/check/activations.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <utility>

#include "compiler/analysis/check/codes.hpp"
#include "compiler/analysis/check/settings.hpp"
#include "compiler/base/limits.hpp"

namespace gsg::compiler::checking {
namespace {

VariableId add_capture(Checker& checker, ActivationId activation, const Captured& captured,
                       ExpressionId value) {
  CheckedProgram& program = checker.program;
  const auto id = static_cast<VariableId>(program.variables.size());
  const NodeId owner = program.activations[activation].node;
  const Type type = checker.resolver.type_of(value);
  program.variables.push_back({.name = captured.name,
                               .span = program.nodes[owner].span,
                               .type = type,
                               .initial = default_value(type),
                               .hidden = true,
                               .keeping = Keeping::Held,
                               .node = owner,
                               .activation = activation});
  program.activations[activation].captures.push_back({id, value});
  if (const ElementId element = program.nodes[owner].element; element != none) {
    program.outline.elements[element].is_always_saved = true;
  }
  return checker.captures[{activation, captured.node, captured.port}] = id;
}

/// All of them are kept, since a patch may begin to read one while the steps wait.
void capture_event_fields(Checker& checker, ActivationId activation, NodeId id) {
  const Node& node = checker.program.nodes[id];
  for (std::uint32_t port = 0; port < node.outputs.size(); ++port) {
    const ExpressionId field = checker.resolver.add({.kind = ExpressionKind::EventField,
                                                     .type = node.outputs[port].type,
                                                     .index = node.event,
                                                     .port = port,
                                                     .node = id,
                                                     .span = node.span});
    const VariableId kept =
        add_capture(checker, activation, {id, port, node.outputs[port].name}, field);
    checker.program.variables[kept].element = node.element + 1 + port;
  }
}

void refuse_settings_of_copies(Checker& checker, NodeId id) {
  const Tree& node = *checker.drafts[id].tree;
  for (const std::string_view key : {"Max", "WhenFull"}) {
    if (const Entry* entry = find_entry(node, key)) {
      checker.drafts[id].has_unknown_keys = true;
      checker.report(codes::bad_max, entry->key_span,
                     fmt::format("'{}' is for steps that can be under way several times; add "
                                 "'Retrigger: parallel' or 'Retrigger: queue'",
                                 key));
    }
  }
}

/// Whether its author has asked for several starts at once, and so may give a `Max`.
bool has_several_starts(const Node& node) {
  return node.mode == "parallel" || node.mode == "queue";
}

void read_max(Checker& checker, Activation& activation) {
  const Node& node = checker.program.nodes[activation.node];
  const ExpressionId written = find_input(node.inputs, "Max");
  if (written == none || !has_several_starts(node)) {
    return;
  }
  const std::uint32_t highest = node.mode == "queue" ? limits::queued_events : limits::copies;
  const std::optional<double> most = checker.resolver.fold(written);
  if (most && *most >= 1 && *most <= highest) {
    activation.most = static_cast<std::uint32_t>(*most);
    return;
  }
  checker.report(codes::bad_max, checker.drafts[activation.node].tree->find("Max")->span,
                 fmt::format("an instance has room for every start, so 'Max' is a number or a "
                             "constant, from 1 to {}",
                             highest));
}

/// For each activation, roughly how much is copied with it, leaving out those within it.
std::vector<std::size_t> measure_activations(const CheckedProgram& program) {
  std::vector<std::size_t> sizes(program.activations.size());
  const auto count = [&](NodeId id) {
    if (id == none) {
      return;
    }
    const Node& node = program.nodes[id];
    const ActivationId activation =
        node.activations.empty() ? node.activation : node.activations.front();
    if (activation != none) {
      ++sizes[activation];
    }
  };
  for (NodeId id = 0; id < program.nodes.size(); ++id) {
    count(id);
  }
  for (const Expression& expression : program.expressions) {
    count(expression.node);
  }
  return sizes;
}

}  // namespace

ActivationId declare_activation(Checker& checker, NodeId id) {
  CheckedProgram& program = checker.program;
  Node& node = program.nodes[id];
  if (node.kind != NodeKind::Spawn && node.kind != NodeKind::OnEvent) {
    return none;
  }
  const Tree& written = *checker.drafts[id].tree;
  Activation added{.node = id, .steps = node.triggers.front().steps, .outer = node.activation};
  if (has_several_starts(node)) {
    constexpr std::array<std::string_view, 3> choices{"fault", "ignore", "oldest"};
    added.when_full = static_cast<WhenFull>(
        word_setting(written, "WhenFull", choices, checker.diagnostics).value_or(0));
  } else {
    if (!node.mode.empty() || written.find("Retrigger") == nullptr) {
      refuse_settings_of_copies(checker, id);
    }
    // The list may set a `let` again while the body waits, so the body needs its own.
    if (!checker.spawns_that_use_lets.contains(id)) {
      return none;
    }
    added.most = 1;
    added.when_full = node.mode == "ignore" ? WhenFull::Ignore : WhenFull::Oldest;
  }
  const auto activation = static_cast<ActivationId>(program.activations.size());
  program.activations.push_back(added);
  program.step_lists[node.triggers.front().steps].role = ListRole::Spawned;
  node.activations = {activation};
  capture_event_fields(checker, activation, id);
  return activation;
}

void check_activations(Checker& checker) {
  CheckedProgram& program = checker.program;
  if (program.activations.empty()) {
    return;
  }
  const std::vector<std::size_t> sizes = measure_activations(program);
  std::vector<std::size_t> copies;
  std::size_t copied = 0;
  for (Activation& activation : program.activations) {
    read_max(checker, activation);
    const Node& node = program.nodes[activation.node];
    const std::size_t around = activation.outer == none ? 1 : copies[activation.outer];
    copies.push_back(around * (node.mode == "parallel" ? activation.most : 1));
    copied += (copies.back() - 1) * sizes[copies.size() - 1];
    if (copies.back() > limits::copies || copied > limits::copied_values) {
      checker.report(codes::bad_max, node.span,
                     fmt::format("each start in parallel has a copy of the steps, and {} copies of "
                                 "these are too many; lower 'Max' here or further out",
                                 copies.back()));
      return;
    }
  }
}

void note_use_of_let(Checker& checker, NodeId let, const Place& place) {
  // Nodes are numbered as they are written, so the Spawns that are outside the `let` come before
  // it.
  for (NodeId spawn = place.spawn; spawn != none && spawn > let;
       spawn = checker.drafts[spawn].place.spawn) {
    if (checker.program.nodes[spawn].activations.empty()) {
      checker.spawns_that_use_lets.insert(spawn);
    }
  }
}

void queue_spawns_that_keep_lets(CheckedProgram& program) {
  for (const Activation& activation : program.activations) {
    if (std::string& mode = program.nodes[activation.node].mode; mode != "parallel") {
      mode = "queue";
    }
  }
}

bool is_in_reach(Checker& checker, NodeId node, const Place& place, Span span) {
  const CheckedProgram& program = checker.program;
  ActivationId inner = program.nodes[node].activation;
  while (inner != none && program.nodes[program.activations[inner].node].mode != "parallel") {
    inner = program.activations[inner].outer;
  }
  ActivationId around = place.activation();
  while (around != none && around != inner) {
    around = program.activations[around].outer;
  }
  if (around != inner) {
    checker.report(
        codes::inside_copies, span,
        fmt::format("each start of '{}' has its own '{}', so only those steps can use it; "
                    "share a variable or send an event",
                    program.nodes[program.activations[inner].node].name, program.nodes[node].name));
  }
  return around == inner;
}

bool captures_outputs_of(const CheckedProgram& program, ActivationId activation, NodeId node) {
  if (activation == none || program.nodes[node].activation == activation) {
    return false;
  }
  NodeId around = program.activations[activation].node;
  while (around != node && program.nodes[around].parent != none) {
    around = program.step_lists[program.nodes[around].parent].owner;
    if (around == none) {
      return false;
    }
  }
  // Steps that are written apart from an OnEvent are still started by one.
  return around == node ||
         (program.nodes[node].kind == NodeKind::OnEvent && !program.nodes[around].pins.empty());
}

VariableId capture(Checker& checker, ActivationId activation, const Captured& captured,
                   const std::function<ExpressionId(const Place&)>& read) {
  const auto known = checker.captures.find({activation, captured.node, captured.port});
  if (known != checker.captures.end()) {
    return known->second;
  }
  // It may first be named in the body of an Each, and is read outside of that.
  const std::uint32_t frame = checker.resolver.return_to_frame(0);
  const ExpressionId value =
      read(checker.drafts[checker.program.activations[activation].node].place);
  checker.resolver.return_to_frame(frame);
  return value == none ? none : add_capture(checker, activation, captured, value);
}

}  // namespace gsg::compiler::checking
