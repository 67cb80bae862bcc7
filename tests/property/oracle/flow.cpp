#include "tests/property/oracle/flow.hpp"

#include <algorithm>

namespace gsg::property::oracle {

Flow::Flow(World& world) : world_(world) {
  world.flow = this;
  add_copy({});
}

NodeCopy Flow::use_around(NodeCopy node) const {
  return world_.locate(world_.program.graphs[node_of(node).graph].use, node.copy);
}

bool Flow::is_live(const Visit* visit) const {
  return std::ranges::count(live_visits_, visit) != 0;
}

bool Flow::is_live(const Run* run) const {
  return std::ranges::count(live_runs_, run) != 0;
}

Visit* Flow::visit_of(NodeCopy node) const {
  const auto found = std::ranges::find(live_visits_, node, &Visit::node);
  return found == live_visits_.end() ? nullptr : *found;
}

bool Flow::is_unfinished(ListCopy list) const {
  return std::ranges::count(live_runs_, list, &Run::list) != 0;
}

bool Flow::is_listening(NodeCopy node) const {
  const NodeCopy use = use_around(node);
  return use.id == none ? node_of(node).graph == world_.graph : memory_of(use).flag;
}

void Flow::fire_all(NodeKind kind) {
  for (const NodeCopy id : nodes()) {
    if (node_of(id).kind == kind && node_of(id).graph == world_.graph) {
      start(id, nullptr);
    }
  }
}

void Flow::run_steps(StepListId list) {
  if (list != none) {
    begin_run(ListCopy{list}, nullptr);
  }
}

// ---- Running ----

Visit* Flow::begin_visit(NodeCopy node, Run* caller) {
  return live_visits_.emplace_back(&visits_.emplace_back(Visit{node, caller}));
}

void Flow::begin_run(ListCopy list, Visit* owner) {
  world_.spend_pass();
  Run* run = live_runs_.emplace_back(&runs_.emplace_back(Run{list, 0, owner}));
  list_of(list).fails ? fail(run) : proceed(run);
}

void Flow::fire(Visit* visit, const char* trigger) {
  begin_run(find_trigger(node_of(visit->node), trigger), visit);
}

void Flow::proceed(Run* run) {
  if (is_live(run) && run->is_starting_node) {
    run->goes_on = true;
    return;
  }
  while (is_live(run)) {
    const std::vector<Step>& steps = list_of(run->list).steps;
    if (run->next == steps.size()) {
      finish(run);
      return;
    }
    const Step& step = steps[run->next++];
    if (step.kind == StepKind::Inline) {
      run->is_starting_node = !is_last(run->list, run->next - 1);
      start(world_.locate(step.node, run->list.copy), run);
      run->is_starting_node = false;
      if (!std::exchange(run->goes_on, false)) {
        return;
      }
    } else if (step.kind == StepKind::Assign) {
      assign(step, run->list.copy);
    } else {
      trigger(run, step);
    }
  }
}

void Flow::assign(const Step& step, CopyId copy) {
  Reader reader(world_, copy);
  if (step.call != none) {
    reader.make_call(step.call);
  }
  if (step.variable != none) {
    world_.assign(step.variable, copy, *reader.read(step.value));
  }
}

void Flow::trigger(Run* run, const Step& step) {
  const NodeCopy target = world_.locate(step.node, run->list.copy);
  if (step.kind == StepKind::Bare && !world_.program.system.features.fan_out) {
    if (passes_gate(target)) {
      leave(run);
      enter(target, nullptr);
    }
  } else if (is_last(run->list, run->next - 1)) {
    leave(run);
    press(target, step.pin);
  } else {
    call(run, nullptr, [&] { press(target, step.pin); });
  }
}

void Flow::call(Run* run, Visit* visit, const std::function<void()>& chain) {
  callers_.emplace_back(run, visit);
  chain();
  callers_.pop_back();
}

/// Whether nothing is written to run after the step.
bool Flow::is_last(ListCopy id, std::size_t index) const {
  const StepList& list = list_of(id);
  if (index + 1 != list.steps.size() || list.role == ListRole::Body ||
      list.role == ListRole::Case || is_queue(id)) {
    return false;
  }
  if (list.role != ListRole::Final) {
    return true;
  }
  const ListCopy parent{node_of(owner_of(id)).parent, id.copy};
  if (parent.id == none) {
    return true;
  }
  const std::vector<Step>& steps = list_of(parent).steps;
  return steps.back().kind == StepKind::Inline && steps.back().node == list.owner &&
         is_last(parent, steps.size() - 1);
}

/// Ends the run and those that wait for it, firing nothing.
void Flow::leave(Run* run) {
  while (is_live(run)) {
    end_run(run);
    const ListRole role = list_of(run->list).role;
    if (!is_live(run->owner) || role == ListRole::Spawned || role == ListRole::Update ||
        memory_of(run->owner->node).waiting) {
      return;
    }
    if (role == ListRole::Case) {
      cancel_cases(run->owner->node);
    }
    std::erase(live_visits_, run->owner);
    run = run->owner->caller;
  }
}

void Flow::finish(Run* run) {
  end_run(run);
  if (!is_live(run->owner)) {
    return;
  }
  const ListRole role = list_of(run->list).role;
  if (role == ListRole::Body) {
    next_pass(run->owner);
  } else if (role == ListRole::Case) {
    case_finished(run->owner);
  } else if (role == ListRole::Final && !memory_of(run->owner->node).waiting) {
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
  if (!memory_of(run->owner->node).waiting && std::erase(live_visits_, run->owner) != 0) {
    abandon(run->owner->caller);
  }
}

/// Failure only passes to a node that is waiting for the run.
void Flow::fail(Run* run) {
  if (!is_live(run)) {
    return;
  }
  end_run(run);
  if (!is_live(run->owner)) {
    return;
  }
  const ListRole role = list_of(run->list).role;
  if (role == ListRole::Spawned || role == ListRole::Update ||
      memory_of(run->owner->node).waiting) {
    return;
  }
  if (role == ListRole::Case && node_of(run->owner->node).kind == NodeKind::Selector) {
    run->owner->choice.has_failed = true;
    end_case(run->owner);
    return;
  }
  if (role == ListRole::Case) {
    cancel_cases(run->owner->node);
  }
  fail(run->owner);
}

void Flow::fail(Visit* visit) {
  std::erase(live_visits_, visit);
  const Node& node = node_of(visit->node);
  if (node.function != none ||
      (node.kind == NodeKind::OnStart && use_around(visit->node).id != none)) {
    end_steps(visit->node, "Failed");
  } else {
    fail(visit->caller);
  }
}

// ---- Starting a node ----

void Flow::start(NodeCopy id, Run* caller) {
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
  visit->done = true;
  if (list_of({rest}).role == ListRole::Final) {
    begin_run(rest, visit);
    return;
  }
  call(nullptr, visit, [&] { begin_run(rest, visit); });
  finish(visit);
}

bool Flow::passes_gate(NodeCopy id) {
  return reader_of(id).holds(node_of(id).when) && !used_nodes_.contains(id.id);
}

void Flow::enter(NodeCopy id, Run* caller) {
  Memory& memory = memory_of(id);
  if (memory.waiting && memory.waiting->paused) {
    unpause(id);
    if (caller != nullptr) {
      memory.waiting->visit->caller = caller;
    }
  } else if (!is_busy(id)) {
    if (node_of(id).once && node_of(id).kind != NodeKind::All) {
      used_nodes_.insert(id.id);
    }
    perform(begin_visit(id, caller));
  } else if (is_live(caller)) {
    finish(caller);
  }
}

bool Flow::is_busy(NodeCopy id) const {
  if (visit_of(id) != nullptr && !may_reenter(id)) {
    return true;
  }
  const std::set<const void*> running = running_now();
  return std::ranges::any_of(live_runs_, [&](const Run* run) {
    return list_of(run->list).role == ListRole::Spawned && owner_of(run->list) == id &&
           node_of(id).activations.empty() && running.contains(run);
  });
}

bool Flow::is_read(NodeCopy id) const {
  return std::ranges::any_of(world_.program.expressions, [&](const Expression& expression) {
    return expression.kind == ExpressionKind::NodeOutput && expression.index == id.id;
  });
}

bool Flow::may_reenter(NodeCopy id) const {
  using enum NodeKind;
  const Node& node = node_of(id);
  const auto stateless = {Do,  If,        Branch,     Switch,      RandomBranch, SetVariable,
                          Log, SendEvent, RaiseEvent, CancelEvent, Host,         Spawn};
  const auto triggers_it = [&](const StepList& list) {
    return std::ranges::any_of(list.steps, [&](const Step& step) {
      return step.node == id.id && step.kind != StepKind::Inline;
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
  std::vector<std::pair<Run*, Visit*>> callers = callers_;
  for (Run* run : live_runs_) {
    if (run->goes_on) {
      callers.emplace_back(run, nullptr);
    }
  }
  for (auto [run, visit] : callers) {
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
      visit = is_awaited && !memory_of(run->owner->node).waiting ? run->owner : nullptr;
      run = nullptr;
    }
  }
  return running;
}

/// Whether the list, or one that it is written in, passes the test.
bool Flow::is_inside(ListCopy list, const ListTest& test) const {
  return test(list) || (list_of(list).owner != none && is_inside(owner_of(list), test, {}));
}

/// The nodes of a used graph count as written where their Use node is, and are inside `use`.
bool Flow::is_inside(NodeCopy id, const ListTest& test, NodeCopy use) const {
  const NodeCopy own_use = use_around(id);
  if (own_use.id != none && (own_use == use || is_inside(own_use, test, use))) {
    return true;
  }
  return node_of(id).parent != none && is_inside({node_of(id).parent, id.copy}, test);
}

void Flow::cancel_inside(const ListTest& test, Running running, NodeCopy use) {
  const std::set<const void*> spared =
      running == Running::GoOn ? running_now() : std::set<const void*>{};
  for (const NodeCopy id : nodes()) {
    if (is_inside(id, test, use)) {
      cancel_wait(id);
    }
  }
  std::erase_if(live_visits_, [&](const Visit* visit) {
    return !spared.contains(visit) && is_inside(visit->node, test, use);
  });
  std::erase_if(live_runs_, [&](const Run* run) {
    const NodeCopy owner = owner_of(run->list);
    return !spared.contains(run) &&
           (test(run->list) || (owner.id != none && is_inside(owner, test, use)));
  });
}

void Flow::cancel_inside(NodeCopy id, Running running) {
  cancel_inside([&](ListCopy list) { return owner_of(list) == id; }, running, id);
}

void Flow::cancel_list(ListCopy id) {
  cancel_inside([&](ListCopy list) { return list == id; }, Running::End);
}

void Flow::stop_node(NodeCopy id) {
  Visit* visit = visit_of(id);
  const bool is_trying_a_case = visit != nullptr && node_of(id).kind == NodeKind::Selector &&
                                visit->starting_cases && has_unfinished_case(id);
  const bool goes_on = running_now().contains(visit) && !is_trying_a_case;
  cancel_inside(id, Running::GoOn);
  cancel_wait(id);
  if (visit != nullptr && !goes_on) {
    std::erase(live_visits_, visit);
    abandon(visit->caller);
  }
}

void Flow::cancel_everything() {
  for (const NodeCopy id : nodes()) {
    cancel_wait(id);
  }
  live_runs_.clear();
  live_visits_.clear();
  callers_.clear();
}

}  // namespace gsg::property::oracle
