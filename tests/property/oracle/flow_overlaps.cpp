// Steps whose Retrigger is `parallel` or `queue`. Each start in parallel makes a new copy, which is
// never used again.

#include <algorithm>

#include "tests/property/oracle/flow.hpp"

namespace gsg::property::oracle {

CopyId Flow::add_copy(Copy copy) {
  const auto added = static_cast<CopyId>(world_.copies.size());
  world_.copies.push_back(copy);
  memories_.emplace_back(world_.program.nodes.size());
  std::vector<NodeCopy> within;
  add_nodes(added, within);
  for (const NodeCopy id : within) {
    if (node_of(id).kind == NodeKind::Valve) {
      set_valve(id, reader_of(id).number(node_of(id), "StartOpen") != 0);
    }
  }
  return added;
}

/// The node's copies in which something runs or waits, oldest first.
std::vector<CopyId> Flow::copies_under_way(NodeCopy id) const {
  std::set<CopyId> found;
  const auto add = [&](CopyId copy) {
    for (; copy != 0; copy = world_.copies[copy].outer) {
      if (world_.copies[copy].activation == node_of(id).activations.front() &&
          world_.copies[copy].outer == id.copy) {
        found.insert(copy);
      }
    }
  };
  std::ranges::for_each(live_runs_, [&](const Run* run) { add(run->list.copy); });
  std::ranges::for_each(live_visits_, [&](const Visit* visit) { add(visit->node.copy); });
  return {found.begin(), found.end()};
}

void Flow::add_nodes(CopyId copy, std::vector<NodeCopy>& found) const {
  for (NodeId id = 0; id < world_.program.nodes.size(); ++id) {
    const Node& node = world_.program.nodes[id];
    if (world_.parallel_around(node.activation) != world_.copies[copy].activation) {
      continue;
    }
    found.push_back({id, copy});
    if (!node.activations.empty()) {
      for (const CopyId inner : copies_under_way({id, copy})) {
        add_nodes(inner, found);
      }
    }
  }
}

std::vector<NodeCopy> Flow::nodes() const {
  std::vector<NodeCopy> found;
  add_nodes(0, found);
  return found;
}

const Activation& Flow::activation_of(NodeCopy id) const {
  return world_.program.activations[node_of(id).activations.front()];
}

bool Flow::is_queue(ListCopy list) const {
  return list_of(list).role == ListRole::Spawned && node_of(owner_of(list)).mode == "queue";
}

void Flow::start_activation(Visit* visit) {
  const NodeCopy id = visit->node;
  const Activation& activation = activation_of(id);
  call(nullptr, visit, [&] {
    if (node_of(id).mode == "parallel") {
      const std::vector<CopyId> copies = copies_under_way(id);
      if (copies.size() < activation.most || make_room(id, {activation.steps, copies.front()})) {
        const std::vector<Value> captured = read_captures(id);
        run_activation(id, add_copy({node_of(id).activations.front(), id.copy}), captured);
      }
      return;
    }
    const ListCopy steps{activation.steps, id.copy};
    const std::size_t under_way = memory_of(id).queued.size() + (is_unfinished(steps) ? 1 : 0);
    if (under_way < activation.most || make_room(id, steps)) {
      memory_of(id).queued.push_back(read_captures(id));
      run_next_in_queue(id);
    }
  });
  finish(visit);
}

/// Says whether the new start may go ahead.
bool Flow::make_room(NodeCopy id, ListCopy oldest) {
  if (activation_of(id).when_full == WhenFull::Fault) {
    throw Faulted{};
  }
  const std::set<const void*> running = running_now();
  const auto runs_within = [&](const Run* run) {
    return running.contains(run) &&
           is_inside(run->list, [&](ListCopy list) { return list == oldest; });
  };
  if (activation_of(id).when_full == WhenFull::Ignore ||
      std::ranges::any_of(live_runs_, runs_within)) {
    return false;
  }
  cancel_list(oldest);
  return true;
}

std::vector<Value> Flow::read_captures(NodeCopy id) const {
  Reader reader = reader_of(id);
  std::vector<Value> captured;
  for (const Capture& capture : activation_of(id).captures) {
    captured.push_back(*reader.read(capture.value));
  }
  return captured;
}

void Flow::run_activation(NodeCopy id, CopyId copy, const std::vector<Value>& captured) {
  const Activation& activation = activation_of(id);
  for (std::size_t i = 0; i < captured.size(); ++i) {
    world_.assign(activation.captures[i].variable, copy, captured[i]);
  }
  begin_run({activation.steps, copy}, nullptr);
}

void Flow::run_next_in_queue(NodeCopy id) {
  std::deque<std::vector<Value>>& queued = memory_of(id).queued;
  if (!queued.empty() && !is_unfinished({activation_of(id).steps, id.copy})) {
    const std::vector<Value> captured = queued.front();
    queued.pop_front();
    run_activation(id, id.copy, captured);
  }
}

/// However one start in a queue ends, the next one runs.
void Flow::end_run(Run* run) {
  std::erase(live_runs_, run);
  if (is_queue(run->list)) {
    run_next_in_queue(owner_of(run->list));
  }
}

}  // namespace gsg::property::oracle
