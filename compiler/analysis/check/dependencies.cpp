#include "compiler/analysis/check/dependencies.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "compiler/analysis/check/codes.hpp"
#include "compiler/analysis/check/inputs.hpp"
#include "compiler/analysis/check/settings.hpp"
#include "compiler/base/digraph.hpp"

namespace gsg::compiler::checking {
namespace {

/// The nodes that something reads, and where it names them.
struct Reads {
  std::vector<NodeId> nodes;
  std::vector<Span> spans;
};

/// An input that may read its own node, which can do without it to know its type.
struct LooseInput {
  NodeId node = none;
  std::uint32_t input = 0;
  Reads reads;
};

class ReadCollector {
 public:
  ReadCollector(Checker& checker, const Place& place, Reads& reads)
      : checker_(&checker), place_(place), reads_(&reads) {}

  void add(const expression::Parsed& parsed) {
    for (const expression::Mention& mention : expression::mentions(parsed)) {
      add_name(mention.name, mention.span);
    }
  }

  void add_name(std::string_view text, Span span) {
    const Name* name = checker_->find_name(place_, text);
    if (name != nullptr &&
        (name->meaning == Meaning::Node || name->meaning == Meaning::ConnectedInput ||
         name->meaning == Meaning::Let || name->meaning == Meaning::LoopItem)) {
      reads_->nodes.push_back(name->index);
      reads_->spans.push_back(span);
    }
  }

  void add_port(const Tree& mapping, const InputPort& port) {
    if (const Tree* value = mapping.find(port.name)) {
      for (const Tree* alternative : alternatives(*value, port)) {
        add(checker_->parser.input(*alternative, port.type));
      }
    }
  }

  void add_item(const Tree& item, const PortGroup& ports) {
    for (const InputPort& port : ports.inputs) {
      add_port(item, port);
    }
    const Tree* when = item.find("when");
    if (when == nullptr || !when->is_list()) {
      add_port(item, {.name = "when", .type = bool_type});
      return;
    }
    for (const Tree& condition : when->items) {
      add(checker_->parser.input(condition, bool_type));
    }
  }

 private:
  Checker* checker_;
  Place place_;
  Reads* reads_;
};

void collect_input_reads(Checker& checker, NodeId id, Reads& reads,
                         std::vector<LooseInput>& loose) {
  const Draft& draft = checker.drafts[id];
  const NodeForm& form = *draft.form;
  ReadCollector collector(checker, draft.place, reads);
  for (std::uint32_t input = 0; input < form.own.inputs.size(); ++input) {
    const InputPort& port = form.own.inputs[input];
    if ((form.typing == Typing::Blended && !port.type) ||
        (form.typing == Typing::Remembered && port.name == "Value")) {
      loose.push_back({id, input});
      ReadCollector(checker, draft.place, loose.back().reads).add_port(*draft.tree, port);
    } else if (form.is_data() || form.typing == Typing::ItemOfList) {
      collector.add_port(*draft.tree, port);
    }
  }
  if (!form.is_data()) {
    return;
  }
  for (std::size_t item = 0; item < draft.items.size(); ++item) {
    const std::uint32_t multiport = checker.program.nodes[id].items[item].multiport;
    collector.add_item(*draft.items[item], form.multiports[multiport]);
  }
  const Tree* variable =
      form.family == Family::BuiltInData ? draft.tree->find("Variable") : nullptr;
  if (variable != nullptr) {
    collector.add_name(variable->text, variable->span);
  }
}

Reads collect_reads(Checker& checker, NodeId id, std::vector<LooseInput>& loose) {
  const Draft& draft = checker.drafts[id];
  Reads reads;
  if (draft.form == nullptr) {
    return reads;
  }
  ReadCollector collector(checker, draft.copy != nullptr ? Place{draft.copy} : draft.place, reads);
  if (draft.connected_input != none) {
    collector.add_port(*draft.tree, draft.form->own.inputs[draft.connected_input]);
  } else if (draft.copy != nullptr) {
    for (const Entry* output : declarations_in(draft.copy->blueprint->body->find("outputs"),
                                               "'outputs'", checker.diagnostics)) {
      collector.add(checker.parser.input(output->value, std::nullopt));
    }
  } else if (draft.form->kind == NodeKind::Let) {
    collector.add(checker.parser.let(*draft.tree));
  } else if (draft.form->family == Family::Function) {
    collector.add(parse_function_node(checker, draft));
  } else {
    collect_input_reads(checker, id, reads, loose);
  }
  return reads;
}

void report_data_cycle(Checker& checker, const std::vector<NodeId>& cycle, const Reads& first) {
  std::vector<std::string_view> names;
  names.reserve(cycle.size());
  for (const NodeId id : cycle) {
    names.push_back(checker.program.nodes[id].name);
  }
  const auto edge = std::ranges::find(first.nodes, cycle[1 % cycle.size()]) - first.nodes.begin();
  const bool is_dataflow = checker.program.system.topology == Topology::Dataflow;
  checker.report(codes::data_cycle, first.spans[edge],
                 fmt::format("these nodes read one another in a cycle: {} -> {}; break it with {}",
                             fmt::join(names, " -> "), names.front(),
                             is_dataflow ? "a Previous node" : "a variable"));
}

void break_data_cycles(Checker& checker, Digraph& graph, const std::vector<Reads>& reads) {
  const std::vector<std::uint32_t> components = strong_components(graph);
  for (const std::vector<NodeId>& cycle : find_cycles(graph, components)) {
    report_data_cycle(checker, cycle, reads[cycle.front()]);
  }
  for (NodeId id = 0; id < graph.size(); ++id) {
    const auto is_in_cycle = [&](NodeId read) { return components[read] == components[id]; };
    if (std::erase_if(graph[id], is_in_cycle) > 0) {
      checker.drafts[id].is_broken = true;
    }
  }
}

/// Adds the reads of the loose inputs that close no cycle, and gives the others.
std::set<std::pair<NodeId, std::uint32_t>> add_loose_reads(Digraph& graph,
                                                           const std::vector<LooseInput>& loose) {
  Digraph whole = graph;
  for (const LooseInput& input : loose) {
    std::ranges::copy(input.reads.nodes, std::back_inserter(whole[input.node]));
  }
  const std::vector<std::uint32_t> components = strong_components(whole);
  std::set<std::pair<NodeId, std::uint32_t>> feedback;
  for (const LooseInput& input : loose) {
    const auto feeds_back = [&](NodeId read) { return components[read] == components[input.node]; };
    if (std::ranges::any_of(input.reads.nodes, feeds_back)) {
      feedback.emplace(input.node, input.input);
    } else {
      std::ranges::copy(input.reads.nodes, std::back_inserter(graph[input.node]));
    }
  }
  return feedback;
}

}  // namespace

expression::Parsed parse_function_node(const Checker& checker, const Draft& draft) {
  return checker.parser.function_node(draft.form->index, *draft.tree, draft.form->own.keys);
}

DefinitionOrder order_definitions(Checker& checker) {
  std::vector<Reads> reads;
  std::vector<LooseInput> loose;
  Digraph graph;
  for (NodeId id = 0; id < checker.drafts.size(); ++id) {
    reads.push_back(collect_reads(checker, id, loose));
    graph.push_back(reads.back().nodes);
  }
  break_data_cycles(checker, graph, reads);
  DefinitionOrder order{.nodes = dependencies_first(graph)};
  order.ranks.resize(graph.size());
  for (std::uint32_t rank = 0; rank < order.nodes.size(); ++rank) {
    order.ranks[order.nodes[rank]] = rank;
  }
  if (!loose.empty()) {
    order.feedback = add_loose_reads(graph, loose);
    order.nodes = dependencies_first(graph);
  }
  return order;
}

}  // namespace gsg::compiler::checking
