#include "compiler/import/gltf/translation.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "compiler/import/gltf/codes.hpp"
#include "compiler/import/gltf/document.hpp"

namespace gsg::compiler::import::gltf {
namespace {

/// A node is written inline only up to this depth, where each level of nesting costs more than a
/// step in a list. That keeps a named node to about a screen of YAML, and bounds the recursion.
constexpr std::size_t deepest_inline = 24;
constexpr std::size_t nesting_cost = 6;

Mistake no_such_output(const SourceNode& producer, const Operands& outputs,
                       const InputSocket& socket) {
  std::vector<std::string_view> names;
  for (const auto& [name, term] : outputs) {
    names.push_back(name);
  }
  return {codes::bad_socket, socket.span,
          fmt::format("{} has no output value socket '{}'{}", describe(producer), socket.output,
                      suggest(socket.output, names))};
}

/// Whether this is a float constant that an int holds exactly.
bool is_whole_float(const InputSocket& socket) {
  if (socket.node || socket.constant.type != SocketType::Float) {
    return false;
  }
  const double value = socket.constant.components[0];
  return value == std::trunc(value) && value >= -0x1p31 && value < 0x1p31;
}

/// Makes a node to put under `nodes` that runs the steps.
Tree as_named_node(StepList steps, std::string_view id, Span span) {
  // The result is about to be declared under `id`, so a step that has the same id must lose it.
  for (Tree& step : steps) {
    std::erase_if(step.entries,
                  [&](const Entry& entry) { return entry.key == "id" && entry.value.text == id; });
  }
  const bool is_one_node =
      steps.size() == 1 && steps[0].is_mapping() && steps[0].find("id") == nullptr;
  return is_one_node ? std::move(steps[0]) : make_node("Do", {}, "Output", std::move(steps), span);
}

}  // namespace

StepList sealed(StepList steps) {
  const auto is_host_node = [](const Tree& step) {
    return step.find("Pointer") != nullptr || step.find("Animation") != nullptr;
  };
  if (std::ranges::none_of(steps, is_host_node)) {
    return steps;
  }
  const Span span = steps.front().span;
  return {make_node("Do", {}, "Output", std::move(steps), span)};
}

Translation::Translation(const Behaviour& behaviour, Diagnostics& reports)
    : source(behaviour),
      diagnostics(reports),
      declared(behaviour.json->span),
      scene(*behaviour.asset),
      nodes(behaviour.nodes.size()),
      event_declarations(mapping(behaviour.json->span)),
      flow_nodes(mapping(behaviour.json->span)) {}

SocketTerm Translation::input(const SourceNode& node, std::string_view socket) {
  const auto found = node.inputs.find(socket);
  if (found == node.inputs.end()) {
    throw Mistake{codes::bad_socket, node.span,
                  fmt::format("{} needs the input value socket '{}'", describe(node), socket)};
  }
  const InputSocket& written = found->second;
  if (!written.node) {
    return constant_term(written.constant, written.span);
  }
  const NodeTranslation& producer = nodes[*written.node];
  if (producer.failed) {
    throw Mistake{};
  }
  const auto output = producer.outputs.find(written.output);
  if (output == producer.outputs.end()) {
    throw no_such_output(source.nodes[*written.node], producer.outputs, written);
  }
  return output->second;
}

SocketTerm Translation::input(const SourceNode& node, std::string_view socket, SocketType type) {
  SocketTerm term = input(node, socket);
  if (term.type == type) {
    return term;
  }
  const InputSocket& written = node.inputs.find(socket)->second;
  const Span span = written.span;
  const std::string mismatch =
      fmt::format("the socket '{}' of {} takes the type {}, not {}", socket, describe(node),
                  facts_of(type).signature, facts_of(term.type).signature);
  const bool widens = term.type == SocketType::Int && type == SocketType::Float;
  if (!widens && !(type == SocketType::Int && is_whole_float(written))) {
    throw Mistake{codes::bad_socket, span, mismatch};
  }
  diagnostics.report(codes::tolerated, span, mismatch + "; it is converted");
  return widens ? fill(type, "float($a)", {{"a", term}})
                : constant_term(filled(type, written.constant.components[0]), span);
}

StepList Translation::hold(std::vector<SocketTerm>& terms, Span span) {
  if (std::ranges::count(terms, true, &SocketTerm::is_random) > 1) {
    return hold_together(terms, span);
  }
  StepList steps;
  std::map<std::string_view, std::size_t> used;
  for (SocketTerm& term : terms) {
    if (!term.is_constant) {
      const std::string_view type = facts_of(term.type).name;
      const SocketTerm held = declared.state("held", fmt::format("{}_{}", type, ++used[type]),
                                             filled(term.type, 0), span);
      steps.push_back(assignment(held.text, term.text, span));
      term = held;
    }
  }
  return steps;
}

/// A random node keeps its value only within one step. Where several terms read one, a single step
/// must therefore store them all, so it puts their components in a list.
StepList Translation::hold_together(std::vector<SocketTerm>& terms, Span span) {
  std::size_t count = 0;
  for (const SocketTerm& term : terms) {
    count += facts_of(term.type).components;
  }
  const std::string held = declared.list_state("held", fmt::format("{}_numbers", count),
                                               list_declaration("float", count, list(span)));
  std::vector<std::string> numbers;
  for (SocketTerm& term : terms) {
    const SocketTerm whole = declared.named(term);
    std::vector<std::string> places;
    for (std::size_t i = 0; i < facts_of(term.type).components; ++i) {
      places.push_back(fmt::format("{}[{}]", held, numbers.size()));
      numbers.push_back(fmt::format("float({})", component_of(whole, i).text));
    }
    term = {call_of(facts_of(term.type).name, places), term.type};
  }
  return {assignment(held, call_of("list", numbers).text, span)};
}

bool Translation::is_read(const SourceNode& node, std::string_view socket) const {
  return nodes[node.index].uses.contains(socket);
}

void Translation::give(const SourceNode& node, const std::string& socket, SocketTerm term) {
  NodeTranslation& translated = nodes[node.index];
  term.label = socket == "value" ? translated.id : translated.id + '_' + socket;
  term.span = node.span;
  const auto uses = translated.uses.find(socket);
  const bool is_shared = uses != translated.uses.end() && uses->second > 1;
  translated.outputs[socket] = is_shared ? declared.named(std::move(term)) : std::move(term);
}

SocketTerm Translation::state(const SourceNode& node, const std::string& role,
                              const Literal& initial) {
  return declared.state(id(node), role, initial, node.span);
}

StepList Translation::then(const SourceNode& node, std::string_view socket) {
  return follow(node, socket, 1);
}

StepList Translation::under(const SourceNode& node, std::string_view socket) {
  return follow(node, socket, nesting_cost);
}

StepList Translation::follow(const SourceNode& node, std::string_view socket, std::size_t cost) {
  const auto link = node.flows.find(socket);
  std::optional<PinEffect> effect =
      link != node.flows.end() ? effect_of(link->second) : std::nullopt;
  if (!effect) {
    return {};
  }
  if (effect->runs) {
    depth_ += cost;
    append(effect->steps, run(source.nodes[link->second.node]));
    depth_ -= cost;
  }
  return std::move(effect->steps);
}

StepList Translation::run(const SourceNode& node) {
  NodeTranslation& translated = nodes[node.index];
  const bool was_placed = std::exchange(translated.is_placed, true);
  if (!was_placed && translated.entries <= 1 && depth_ <= deepest_inline) {
    StepList steps;
    attempt(diagnostics, [&] { steps = translated.flow->run(*this, node); });
    return steps;
  }
  if (!was_placed) {
    unwritten_.push_back(&node);
  }
  return {plain(translated.id, node.span)};
}

std::optional<PinEffect> Translation::effect_of(const FlowLink& link) {
  const FlowOperation* operation = nodes[link.node].flow;
  if (operation != nullptr && operation->pin != nullptr) {
    return operation->pin(*this, source.nodes[link.node], link.pin);
  }
  if (operation == nullptr || link.pin != "in") {
    return std::nullopt;
  }
  return PinEffect{.runs = true};
}

std::string Translation::add_node(const std::string& wanted, Tree node) {
  std::string name = declared.claim(identifier_from(wanted));
  add(flow_nodes, name, std::move(node));
  return name;
}

void Translation::write_named(const SourceNode& node) {
  StepList steps;
  attempt(diagnostics, [&] { steps = nodes[node.index].flow->run(*this, node); });
  add(flow_nodes, id(node), as_named_node(std::move(steps), id(node), node.span));
}

void Translation::write_remaining_nodes() {
  std::size_t written = 0;
  const auto write_jumped_to = [&] {
    while (written < unwritten_.size()) {
      write_named(*unwritten_[written++]);
    }
  };
  write_jumped_to();
  // Nodes that no flow leads to go first, so that those they lead to can be written inline in them.
  for (const bool heads_only : {true, false}) {
    for (const SourceNode& node : source.nodes) {
      NodeTranslation& translated = nodes[node.index];
      if (translated.flow != nullptr && !translated.is_placed &&
          (translated.entries == 0 || !heads_only)) {
        translated.is_placed = true;
        unwritten_.push_back(&node);
        write_jumped_to();
      }
    }
  }
}

}  // namespace gsg::compiler::import::gltf
