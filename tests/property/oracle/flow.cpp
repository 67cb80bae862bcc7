#include "tests/property/oracle/flow.hpp"

#include <algorithm>

namespace gsg::property::oracle {

Flow::Flow(World& world) : world_(world), memories_(world.program.nodes.size()) {
  for (NodeId id = 0; id < memories_.size(); ++id) {
    if (node_of(id).kind == NodeKind::Valve) {
      set_valve(id, Reader(world_).number(node_of(id), "StartOpen") != 0);
    }
  }
}

bool Flow::is_live(const Visit* visit) const {
  return std::ranges::count(live_visits_, visit) != 0;
}

bool Flow::is_live(const Run* run) const {
  return std::ranges::count(live_runs_, run) != 0;
}

Visit* Flow::visit_of(NodeId node) const {
  const auto found = std::ranges::find(live_visits_, node, &Visit::node);
  return found == live_visits_.end() ? nullptr : *found;
}

bool Flow::is_unfinished(StepListId list) const {
  return std::ranges::count(live_runs_, list, &Run::list) != 0;
}

bool Flow::is_listening(GraphId graph) const {
  const NodeId use = world_.program.graphs[graph].use;
  return use == none ? graph == world_.graph : memories_[use].flag;
}

void Flow::fire_all(NodeKind kind) {
  for (NodeId id = 0; id < memories_.size(); ++id) {
    if (node_of(id).kind == kind && node_of(id).graph == world_.graph) {
      start(id, nullptr);
    }
  }
}

void Flow::run_steps(StepListId list) {
  if (list != none) {
    begin_run(list, nullptr);
  }
}

// ---- Running ----

Visit* Flow::begin_visit(NodeId node, Run* caller) {
  return live_visits_.emplace_back(&visits_.emplace_back(Visit{node, caller}));
}

void Flow::begin_run(StepListId list, Visit* owner) {
  world_.spend_pass();
  Run* run = live_runs_.emplace_back(&runs_.emplace_back(Run{list, 0, owner}));
  list_of(list).fails ? fail(run) : proceed(run);
}

void Flow::fire(Visit* visit, const char* trigger) {
  begin_run(find_trigger(node_of(visit->node), trigger), visit);
}

void Flow::proceed(Run* run) {
  while (is_live(run)) {
    const std::vector<Step>& steps = list_of(run->list).steps;
    if (run->next == steps.size()) {
      finish(run);
      return;
    }
    const Step& step = steps[run->next++];
    if (step.kind == StepKind::Inline) {
      start(step.node, run);
      return;
    }
    if (step.kind == StepKind::Assign) {
      world_.assign(step.variable, *Reader(world_).read(step.value));
    } else {
      trigger(run, step);
    }
  }
}

void Flow::trigger(Run* run, const Step& step) {
  if (step.kind == StepKind::Bare && !world_.program.system.features.fan_out) {
    if (passes_gate(step.node)) {
      leave(run);
      enter(step.node, nullptr);
    }
  } else if (is_last(run->list, run->next - 1)) {
    leave(run);
    press(step.node, step.pin);
  } else {
    call(run, nullptr, [&] { press(step.node, step.pin); });
  }
}

void Flow::call(Run* run, Visit* visit, const std::function<void()>& chain) {
  callers_.emplace_back(run, visit);
  chain();
  callers_.pop_back();
}

/// Whether nothing is written to run after the step.
bool Flow::is_last(StepListId id, std::size_t index) const {
  const StepList& list = list_of(id);
  if (index + 1 != list.steps.size() || list.role == ListRole::Body ||
      list.role == ListRole::Case) {
    return false;
  }
  if (list.role != ListRole::Final) {
    return true;
  }
  const StepListId parent = node_of(list.owner).parent;
  if (parent == none) {
    return true;
  }
  const std::vector<Step>& steps = list_of(parent).steps;
  return steps.back().kind == StepKind::Inline && steps.back().node == list.owner &&
         is_last(parent, steps.size() - 1);
}

/// Ends the run and those that wait for it, firing nothing.
void Flow::leave(Run* run) {
  while (is_live(run)) {
    std::erase(live_runs_, run);
    const ListRole role = list_of(run->list).role;
    if (!is_live(run->owner) || role == ListRole::Spawned || role == ListRole::Update ||
        memories_[run->owner->node].waiting) {
      return;
    }
    if (role == ListRole::Case) {
      cancel_cases(node_of(run->owner->node));
    }
    std::erase(live_visits_, run->owner);
    run = run->owner->caller;
  }
}

void Flow::finish(Run* run) {
  std::erase(live_runs_, run);
  if (!is_live(run->owner)) {
    return;
  }
  const ListRole role = list_of(run->list).role;
  if (role == ListRole::Body) {
    next_pass(run->owner);
  } else if (role == ListRole::Case) {
    case_finished(run->owner);
  } else if (role == ListRole::Final && !memories_[run->owner->node].waiting) {
    finish(run->owner);
  }
}

void Flow::finish(Visit* visit) {
  if (std::erase(live_visits_, visit) != 0) {
    proceed(visit->caller);
  }
}

/// The run's inline step was stopped. A case counts as finished, and other lists end their node.
void Flow::abandon(Run* run) {
  if (!is_live(run)) {
    return;
  }
  wait_has_ended_ = true;
  const ListRole role = list_of(run->list).role;
  if (role != ListRole::Final && role != ListRole::Body) {
    finish(run);
    return;
  }
  std::erase(live_runs_, run);
  if (!memories_[run->owner->node].waiting && std::erase(live_visits_, run->owner) != 0) {
    abandon(run->owner->caller);
  }
}

/// Failure only passes to a node that is waiting for the run.
void Flow::fail(Run* run) {
  if (std::erase(live_runs_, run) == 0 || !is_live(run->owner)) {
    return;
  }
  const ListRole role = list_of(run->list).role;
  if (role == ListRole::Spawned || role == ListRole::Update ||
      memories_[run->owner->node].waiting) {
    return;
  }
  if (role == ListRole::Case) {
    cancel_cases(node_of(run->owner->node));
  }
  fail(run->owner);
}

void Flow::fail(Visit* visit) {
  std::erase(live_visits_, visit);
  const Node& node = node_of(visit->node);
  if (node.kind == NodeKind::OnStart && world_.program.graphs[node.graph].use != none) {
    return_from(node.graph, "Failed");
  } else {
    fail(visit->caller);
  }
}

// ---- Starting a node ----

void Flow::start(NodeId id, Run* caller) {
  if (passes_gate(id)) {
    enter(id, caller);
  } else if (caller != nullptr && node_of(id).took_rest && !is_busy(id)) {
    run_rest(begin_visit(id, caller));
  } else {
    proceed(caller);
  }
}

/// A skipped node still runs the steps that it took from its list.
void Flow::run_rest(Visit* visit) {
  const StepListId rest = main_trigger(node_of(visit->node));
  if (list_of(rest).role == ListRole::Final) {
    begin_run(rest, visit);
    return;
  }
  call(nullptr, visit, [&] { begin_run(rest, visit); });
  finish(visit);
}

bool Flow::passes_gate(NodeId id) {
  return Reader(world_).holds(node_of(id).when) && !memories_[id].once_used;
}

void Flow::enter(NodeId id, Run* caller) {
  Memory& memory = memories_[id];
  if (memory.waiting && memory.waiting->paused) {
    unpause(id);
    if (caller != nullptr) {
      memory.waiting->visit->caller = caller;
    }
  } else if (!is_busy(id)) {
    memory.once_used = node_of(id).once && node_of(id).kind != NodeKind::All;
    perform(begin_visit(id, caller));
  } else if (is_live(caller)) {
    finish(caller);
  }
}

bool Flow::is_busy(NodeId id) const {
  if (visit_of(id) != nullptr && !may_reenter(id)) {
    return true;
  }
  const std::set<const void*> running = running_now();
  return std::ranges::any_of(live_runs_, [&](const Run* run) {
    const StepList& list = list_of(run->list);
    return list.role == ListRole::Spawned && list.owner == id && running.contains(run);
  });
}

bool Flow::is_read(NodeId id) const {
  return std::ranges::any_of(world_.program.expressions, [&](const Expression& expression) {
    return expression.kind == ExpressionKind::NodeOutput && expression.index == id;
  });
}

bool Flow::may_reenter(NodeId id) const {
  using enum NodeKind;
  const Node& node = node_of(id);
  const auto stateless = {Do,  If,        Branch,     Switch,      RandomBranch, SetVariable,
                          Log, SendEvent, RaiseEvent, CancelEvent, Host,         Spawn};
  const auto triggers_it = [&](const StepList& list) {
    return std::ranges::any_of(list.steps, [&](const Step& step) {
      return step.node == id && step.kind != StepKind::Inline;
    });
  };
  // An inline node is only re-entered along with the named node around it.
  if (node.parent != none && std::ranges::any_of(world_.program.step_lists, triggers_it)) {
    return false;
  }
  return !node.can_wait && !node.once && std::ranges::none_of(node.items, &Item::once) &&
         std::ranges::count(stateless, node.kind) != 0 && !is_read(id);
}

// ---- Cancelling ----

/// The runs and visits that control will come back to without any wait ending. Once they have
/// started their cases, Together and Race count as waiting, even for a case that is running.
std::set<const void*> Flow::running_now() const {
  std::set<const void*> running;
  for (auto [run, visit] : callers_) {
    while (is_live(run) || is_live(visit)) {
      if (is_live(visit)) {
        running.insert(visit);
        run = visit->caller;
        visit = nullptr;
        continue;
      }
      running.insert(run);
      const ListRole role = list_of(run->list).role;
      const bool is_awaited = role == ListRole::Final || role == ListRole::Body;
      visit = is_awaited && !memories_[run->owner->node].waiting ? run->owner : nullptr;
      run = nullptr;
    }
  }
  return running;
}

/// Whether the list, or one that it is written in, passes the test.
bool Flow::is_inside(StepListId list, const ListTest& test) const {
  const NodeId owner = list_of(list).owner;
  return test(list) || (owner != none && is_inside(node_of(owner), test, none));
}

/// The nodes of a used graph count as written where their Use node is, and are inside `use`.
bool Flow::is_inside(const Node& node, const ListTest& test, NodeId use) const {
  const NodeId own_use = world_.program.graphs[node.graph].use;
  if (own_use != none && (own_use == use || is_inside(node_of(own_use), test, use))) {
    return true;
  }
  return node.parent != none && is_inside(node.parent, test);
}

void Flow::cancel_inside(const ListTest& test, Running running, NodeId use) {
  const std::set<const void*> spared =
      running == Running::GoOn ? running_now() : std::set<const void*>{};
  for (NodeId id = 0; id < memories_.size(); ++id) {
    if (is_inside(node_of(id), test, use)) {
      cancel_wait(id);
    }
  }
  std::erase_if(live_visits_, [&](const Visit* visit) {
    return !spared.contains(visit) && is_inside(node_of(visit->node), test, use);
  });
  std::erase_if(live_runs_, [&](const Run* run) {
    const NodeId owner = list_of(run->list).owner;
    return !spared.contains(run) &&
           (test(run->list) || (owner != none && is_inside(node_of(owner), test, use)));
  });
}

void Flow::cancel_inside(NodeId id, Running running) {
  cancel_inside([&](StepListId list) { return list_of(list).owner == id; }, running, id);
}

void Flow::cancel_list(StepListId id) {
  cancel_inside([&](StepListId list) { return list == id; }, Running::End);
}

void Flow::stop_node(NodeId id) {
  Visit* visit = visit_of(id);
  const bool goes_on = running_now().contains(visit);
  cancel_inside(id, Running::GoOn);
  cancel_wait(id);
  if (visit != nullptr && !goes_on) {
    std::erase(live_visits_, visit);
    abandon(visit->caller);
  }
}

void Flow::cancel_everything() {
  for (NodeId id = 0; id < memories_.size(); ++id) {
    cancel_wait(id);
  }
  live_runs_.clear();
  live_visits_.clear();
  callers_.clear();
}

}  // namespace gsg::property::oracle
