#pragma once

// Steps and flow nodes, for flow graphs and for the steps of states.
//
// Whatever finishes calls what follows it, so a function here returns when its whole chain has
// ended or begun to wait. A visit knows the run that waits for it, and a run the visit that it
// belongs to; those links are the continuation.

#include <cstddef>
#include <cstdint>
#include <deque>
#include <functional>
#include <optional>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "tests/property/oracle/reader.hpp"

namespace gsg::property::oracle {

struct Visit;

/// One pass through a list of steps.
struct Run {
  StepListId list = none;
  std::size_t next = 0;
  /// Null for a state's or a transition's steps.
  Visit* owner = nullptr;
};

/// One start of a node, which lasts until its inline steps have finished.
struct Visit {
  NodeId node = none;
  /// Null unless it was started as an inline step.
  Run* caller = nullptr;
  /// Together and Race are still starting their cases.
  bool starting_cases = false;
  /// A loop, Together, Race or used graph has got as far as Done.
  bool done = false;
};

/// What a node has while it waits for time, an event, a value or the host.
struct Waiting {
  Visit* visit = nullptr;
  std::uint64_t first_tick = 0;
  /// Unique, to tell this wait from a later one.
  std::uint64_t serial = 0;
  std::optional<Deadline> deadline;
  /// For a paused Wait, the time left; for other timers, the time counted.
  std::optional<double> paused;
  double began = 0;
  double duration = 0;
  /// A latent node's request, and whether it has asked for updates.
  HostRequest request;
  bool updates = true;
};

/// What a node keeps from one start to the next.
struct Memory {
  std::optional<Waiting> waiting;
  bool once_used = false;
  std::set<std::size_t> used_items;
  /// Once has fired; a Valve is open; a used graph is between Start and Return.
  bool flag = false;
  /// A loop's passes, a Stepper's turns, or a used graph's starts.
  int count = 0;
  std::uint64_t started_tick = 0;
  /// A loop's items, a Tween's ends, or what OnChange saw.
  std::vector<Value> values;
  std::set<std::uint32_t> fired_pins;
  std::optional<Deadline> ready_at;
};

class Flow {
 public:
  explicit Flow(World& world);

  // In flow.cpp: lists of steps, and how they begin, finish and are cancelled.

  /// Fires every node of the kind in the running graph.
  void fire_all(NodeKind kind);
  /// For a state's or a transition's steps, which may be `none`.
  void run_steps(StepListId list);
  bool is_unfinished(StepListId list) const;
  void cancel_list(StepListId id);
  void cancel_everything();

  // In flow_nodes.cpp.

  /// Returns from each used graph in which nothing runs, waits or listens, innermost first.
  void return_from_idle_graphs();

  // In flow_waits.cpp: what wakes a node.

  /// The node whose deadline is the earliest of those that are due, or `none`.
  NodeId next_due() const;
  const Deadline& deadline_of(NodeId node) const { return *memories_[node].waiting->deadline; }
  void serve(NodeId node);
  /// Says whether that ended any wait. Most nodes have no update.
  bool update(NodeId node);
  void fire_on_update(NodeId node);
  /// Says whether a wait took the event.
  bool deliver(const SentEvent& sent);
  void resume(const std::string& node, const HostReply& reply);

 private:
  using ListTest = std::function<bool(StepListId)>;
  enum class Running { GoOn, End };

  const Node& node_of(NodeId id) const { return world_.program.nodes[id]; }
  const StepList& list_of(StepListId id) const { return world_.program.step_lists[id]; }
  bool is_live(const Visit* visit) const;
  bool is_live(const Run* run) const;
  Visit* visit_of(NodeId node) const;
  bool is_listening(GraphId graph) const;

  // flow.cpp
  Visit* begin_visit(NodeId node, Run* caller);
  void begin_run(StepListId list, Visit* owner);
  void fire(Visit* visit, const char* trigger);
  void proceed(Run* run);
  void trigger(Run* run, const Step& step);
  void call(Run* run, Visit* visit, const std::function<void()>& chain);
  bool is_last(StepListId list, std::size_t index) const;
  void leave(Run* run);
  void finish(Run* run);
  void finish(Visit* visit);
  void abandon(Run* run);
  void fail(Run* run);
  void fail(Visit* visit);
  void start(NodeId id, Run* caller);
  void run_rest(Visit* visit);
  bool passes_gate(NodeId id);
  void enter(NodeId id, Run* caller);
  bool is_busy(NodeId id) const;
  bool is_read(NodeId id) const;
  bool may_reenter(NodeId id) const;
  std::set<const void*> running_now() const;
  bool is_inside(StepListId list, const ListTest& test) const;
  bool is_inside(const Node& node, const ListTest& test, NodeId use) const;
  void cancel_inside(const ListTest& test, Running running, NodeId use = none);
  void cancel_inside(NodeId id, Running running);
  void stop_node(NodeId id);

  // flow_nodes.cpp
  void perform(Visit* visit);
  void act(NodeId id);
  void press(NodeId id, std::uint32_t pin);
  bool offers(NodeId id, std::size_t item, Reader& reader);
  void take_item(Visit* visit, std::size_t item);
  void branch(Visit* visit);
  void branch_at_random(Visit* visit);
  void step_on(Visit* visit);
  void begin_loop(Visit* visit);
  void next_pass(Visit* visit);
  void break_loop(NodeId id);
  void begin_cases(Visit* visit);
  bool has_unfinished_case(const Node& node) const;
  void cancel_cases(const Node& node);
  void case_finished(Visit* visit);
  void fire_done(Visit* visit);
  void cool_down(Visit* visit);
  void arrive(Visit* visit, std::uint32_t pin);
  void set_valve(NodeId id, bool open);
  void send_event(NodeId id);
  SentEvent read_event(NodeId id, const std::vector<MaybeValue>& fields) const;
  void spawn(Visit* visit);
  void begin_use(Visit* visit);
  void return_from(GraphId graph, const std::string& trigger = "Done");
  bool is_idle(GraphId graph) const;

  // flow_waits.cpp
  void begin_wait(Visit* visit);
  void press_latent(NodeId id, std::uint32_t pin);
  void read_request(NodeId id);
  void end_wait(NodeId id, const char* trigger);
  Visit* wake(NodeId id);
  void cancel_wait(NodeId id);
  void pause(NodeId id);
  void unpause(NodeId id);
  void restart(NodeId id);
  void show_start(NodeId id);
  void show_progress(NodeId id, double elapsed, double progress);
  void update_timer(NodeId id);
  void show_fields(NodeId id, const SentEvent& sent);
  void fire_on_event(NodeId id, const SentEvent& sent);
  void call_latent(NodeId id, gsg_phase phase, std::uint32_t pin);
  void obey(Visit* visit, const HostReply& reply);

  World& world_;
  std::vector<Memory> memories_;
  /// All that there have ever been, so that a pointer to an ended one stays good.
  std::deque<Run> runs_;
  std::deque<Visit> visits_;
  std::vector<Run*> live_runs_;
  std::vector<Visit*> live_visits_;
  /// The runs and visits that are in the middle of a call, to which control will come back.
  std::vector<std::pair<Run*, Visit*>> callers_;
  std::uint64_t wait_count_ = 0;
  bool wait_has_ended_ = false;
};

}  // namespace gsg::property::oracle
