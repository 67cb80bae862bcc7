#include "compiler/lower/flow/departures.hpp"

#include <algorithm>
#include <set>
#include <string>
#include <utility>

#include "compiler/lower/flow/nodes.hpp"

namespace gsg::compiler::flow {

Departures::Departures(Lowering& lowering, Cursors& cursors)
    : stop(lowering.builder.new_block()),
      jump(lowering.builder.new_block()),
      detour(lowering.builder.new_block()),
      back(stop),
      lowering_(&lowering),
      cursors_(&cursors) {
  const CheckedProgram& checked = lowering.checked;
  if (checked.is_container) {
    next_graph = lowering.new_scratch_int();
  }
  if (std::ranges::count(checked.nodes, NodeKind::Detour, &Node::kind) > 0) {
    back = lowering.builder.new_block();
    idle_test_ = lowering.builder.new_block();
  }
  for (GraphId graph = 0; graph < checked.graphs.size(); ++graph) {
    if (checked.graphs[graph].visits != none) {
      counted_graphs_.push_back(graph);
    }
  }
  if (counts_visits()) {
    count_running_ = lowering.builder.new_block();
    count_waiting_ = lowering.builder.new_block();
  }
}

ir::Operand Departures::running_graph() const {
  return lowering_->storage.cursor(lowering_->storage.graph_cursor());
}

/// A list with each graph's name at its id. One that the node can't start has a byte that is not
/// UTF-8 in its place.
ir::Operand Departures::names_of_destinations(NodeKind kind) {
  ir::Operand& place = destination_names_[kind];
  if (place.exists()) {
    return place;
  }
  Constant names;
  std::size_t longest = 1;
  std::size_t bytes = 0;
  for (const Graph& graph : lowering_->checked.graphs) {
    if (graph.use == none) {
      const bool can_start = kind == NodeKind::Jump || !graph.leads_to_computed_detour;
      names.items.push_back({.text = can_start ? graph.name : "\xff"});
      longest = std::max(longest, graph.name.size());
      bytes += names.items.back().text.size() + 1;
    }
  }
  const Type type = list_of(string_type(static_cast<std::uint32_t>(longest)), names.items.size(),
                            static_cast<std::uint32_t>(bytes));
  return place = lowering_->builder.place(lowering_->builder.constant(type, names));
}

/// A fault can't say more than its reason, so the log gets the name.
void Departures::fault_for_name(const Node& node, const ir::Value& name) {
  ir::Builder& builder = lowering_->builder;
  const std::string words =
      node.kind == NodeKind::Jump ? "can't jump to the name: " : "can't detour to the name: ";
  const auto length = static_cast<std::uint32_t>(words.size());
  const ir::Value message = builder.temporary(string_type(length + name.type.capacity));
  builder.store(message, builder.constant(string_type(length), {.text = words}));
  builder.emit(ir::Op::Append, builder.place(message), builder.place(name));
  builder.emit(ir::Op::Log, builder.place(message));
  builder.exit(ir::ExitKind::Fault, ir::raw(static_cast<std::uint64_t>(schema::Fault::Index)));
}

void Departures::set_destination(const Node& node) {
  if (node.target != none) {
    lowering_->set(next_graph, static_cast<std::int32_t>(node.target));
    return;
  }
  ir::Builder& builder = lowering_->builder;
  const ir::Value name = lowering_->expressions.value(find_input(node.inputs, "Name"));
  lowering_->trace.blame(node);
  builder.emit(ir::Op::Find, next_graph, names_of_destinations(node.kind), builder.place(name));
  builder.jump_if(lowering_->equals(next_graph, -1),
                  lowering_->block([&] { fault_for_name(node, name); }));
}

void Departures::begin_detour(NodeId node, ir::BlockId done) {
  const Node& written = lowering_->checked.nodes[node];
  DetourCursor& cursor = detour_cursors_[lowering_->checked.graphs[written.graph].detour_depth];
  std::vector<ir::Cursor>& listed = lowering_->builder.program().cursors;
  if (cursor.index == none) {
    cursor.slot = lowering_->new_flag();
    cursor.index = static_cast<std::uint32_t>(listed.size());
    listed.push_back({.address = cursor.slot.address()});
  }
  listed[cursor.index].marks.push_back(cursors_->describe_mark(node, "", {.node = written.name}));
  cursor.detours.push_back({written.graph, done});
  lowering_->set(cursor.slot, static_cast<std::int32_t>(cursor.detours.size()));
}

ir::Operand Departures::is_on_detour() {
  ir::Operand any = ir::i32(0);
  for (const auto& [depth, cursor] : detour_cursors_) {
    any = lowering_->builder.compute(ir::Op::OrI32, any, cursor.slot);
  }
  return any;
}

void Departures::end_last_detour() {
  ir::Builder& builder = lowering_->builder;
  builder.call(lowering_->block([&] {
    for (const auto& entry : detour_cursors_) {
      const DetourCursor& cursor = entry.second;
      std::vector<Choice> choices;
      for (const Detour& under_way : cursor.detours) {
        const ir::BlockId ends = lowering_->block([&] {
          lowering_->set(cursor.slot, idle);
          lowering_->set(running_graph(), static_cast<std::int32_t>(under_way.graph + 1));
          builder.jump(under_way.done);
        });
        choices.push_back({static_cast<std::int32_t>(choices.size() + 1), ends});
      }
      const ir::BlockId next = builder.new_block();
      dispatch(builder, cursor.slot, std::move(choices), next);
      builder.continue_in(next);
    }
  }));
}

void Departures::forget_detours() {
  for (const auto& [depth, cursor] : detour_cursors_) {
    lowering_->set(cursor.slot, idle);
  }
}

void Departures::count_visit_of_running_graph() {
  if (counts_visits()) {
    lowering_->builder.call(count_running_);
  }
}

void Departures::count_visits() {
  count_visit_of_running_graph();
  if (counts_visits() && has_detours()) {
    lowering_->builder.call(count_waiting_);
  }
}

void Departures::return_if_idle() {
  if (has_detours()) {
    lowering_->builder.call(idle_test_);
  }
}

ir::BlockId Departures::counting_routine(GraphId graph) {
  const VariableId visits = lowering_->checked.graphs[graph].visits;
  const auto [routine, is_new] = counting_routines_.try_emplace(graph, lowering_->returns);
  if (is_new && visits != none) {
    routine->second = lowering_->block([&] {
      const ir::Value counter = lowering_->storage.variable(visits);
      lowering_->storage.announce_write(visits);
      lowering_->builder.emit(ir::Op::AddI32, counter.scalar(), counter.scalar(), ir::i32(1));
      lowering_->trace.write(lowering_->checked.variables[visits].name, counter);
    });
  }
  return routine->second;
}

void Departures::finish() {
  ir::Builder& builder = lowering_->builder;
  const auto choose = [&](ir::Operand value, std::vector<Choice> choices) {
    builder.call(lowering_->block(
        [&] { dispatch(builder, value, std::move(choices), lowering_->returns); }));
  };
  if (counts_visits()) {
    lowering_->fill(count_running_, [&] {
      std::vector<Choice> choices;
      choices.reserve(counted_graphs_.size());
      for (const GraphId graph : counted_graphs_) {
        choices.push_back({static_cast<std::int32_t>(graph + 1), counting_routine(graph)});
      }
      choose(running_graph(), std::move(choices));
    });
    lowering_->fill(count_waiting_, [&] {
      for (const auto& [depth, cursor] : detour_cursors_) {
        std::vector<Choice> choices;
        choices.reserve(cursor.detours.size());
        for (const Detour& under_way : cursor.detours) {
          choices.push_back(
              {static_cast<std::int32_t>(choices.size() + 1), counting_routine(under_way.graph)});
        }
        choose(cursor.slot, std::move(choices));
      }
    });
  }
  if (has_detours()) {
    lowering_->fill(idle_test_, [&] { write_idle_test(); });
  }
}

/// Only the running graph has any strands under way. One that listens for events or ticks always
/// has something left to do.
void Departures::write_idle_test() {
  ir::Builder& builder = lowering_->builder;
  builder.jump_if(cursors_->is_any_under_way(), lowering_->returns);
  builder.jump_unless(is_on_detour(), lowering_->returns);
  std::set<GraphId> listening;
  for (const Node& node : lowering_->checked.nodes) {
    if (node.traits.listens) {
      listening.insert(node.graph);
    }
  }
  std::vector<Choice> choices;
  choices.reserve(listening.size());
  for (const GraphId graph : listening) {
    choices.push_back({static_cast<std::int32_t>(graph + 1), lowering_->returns});
  }
  dispatch(builder, running_graph(), std::move(choices),
           lowering_->block([&] { builder.exit(ir::ExitKind::Abandon, {}, {back}); }));
}

template <>
void lower_node<NodeKind::Jump>(Steps& steps, const FlowNode& self) {
  steps.departures.set_destination(self.node);
  steps.builder.exit(ir::ExitKind::Abandon, {}, {steps.departures.jump});
}

template <>
void lower_node<NodeKind::Detour>(Steps& steps, const FlowNode& self) {
  const ir::BlockId done = steps.lowering.block([&] {
    steps.wake(self);
    steps.fire(self, "Done");
  });
  steps.departures.set_destination(self.node);
  steps.departures.begin_detour(self.id, done);
  steps.builder.exit(ir::ExitKind::Abandon, {}, {steps.departures.detour});
}

}  // namespace gsg::compiler::flow
