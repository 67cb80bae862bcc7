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
  ListCopy list;
  std::size_t next = 0;
  /// Null for a state's or a transition's steps.
  Visit* owner = nullptr;
  /// The call that starts its inline node has not returned. If a pin ends that node meanwhile, the
  /// steps that triggered the pin come first, and then the run goes on.
  bool is_starting_node = false;
  bool goes_on = false;
};

/// How far a Selector has come with one choice.
struct Choice {
  /// What was last seen of a case.
  enum class Standing { HeldBack, Offered, Tried };

  std::vector<Standing> standings;
  /// The case that was tried last, with the score for which it was chosen.
  std::optional<std::size_t> current;
  double score = 0;
  bool has_failed = false;
  /// The first tick on which it looks at its cases again.
  std::uint64_t first_tick = 0;
  /// It repeats, and this choice has ended.
  bool is_over = false;
};

/// One start of a node, which lasts until its inline steps have finished.
struct Visit {
  NodeCopy node;
  /// Null unless it was started as an inline step.
  Run* caller = nullptr;
  /// Together, Race and Selector are still starting a case.
  bool starting_cases = false;
  /// A loop, Together, Race or used graph has got as far as Done.
  bool done = false;
  Choice choice;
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
  /// Once has fired; a Valve is open; a used graph is between Start and Return.
  bool flag = false;
  /// A loop's passes, a Stepper's turns, or a used graph's starts.
  int count = 0;
  std::uint64_t started_tick = 0;
  /// A loop's items, a Tween's ends, or what OnChange saw.
  std::vector<Value> values;
  std::set<std::uint32_t> fired_pins;
  std::optional<Deadline> ready_at;
  /// The cases that a Stepper which shuffles has taken in this round, and the last that it took.
  std::set<std::size_t> dealt;
  std::optional<std::size_t> last_dealt;
  /// What each start that waits its turn has captured.
  std::deque<std::vector<Value>> queued;
};

class Flow {
 public:
  explicit Flow(World& world);

  // In flow.cpp: lists of steps, and how they begin, finish and are cancelled.

  /// As written, with the copies of parallel steps that are under way, oldest first.
  std::vector<NodeCopy> nodes() const;
  /// Fires every node of the kind in the running graph.
  void fire_all(NodeKind kind);
  /// For a state's or a transition's steps, which may be `none`.
  void run_steps(StepListId list);
  bool is_unfinished(ListCopy list) const;
  void cancel_list(ListCopy id);
  void cancel_everything();

  // In flow_nodes.cpp.

  /// Returns from each used graph in which nothing runs, waits or listens, innermost first.
  void return_from_idle_graphs();
  /// Any arguments beyond its inputs are ignored. One without a result gives zero.
  Value call_function(FunctionId id, const std::vector<Value>& arguments, CopyId from);

  // In flow_waits.cpp: what wakes a node.

  /// The node whose deadline is the earliest of those that are due.
  std::optional<NodeCopy> next_due() const;
  const Deadline& deadline_of(NodeCopy node) const { return *memory_of(node).waiting->deadline; }
  void serve(NodeCopy node);
  bool is_counting(NodeCopy timer) const;
  /// Each says whether it ended any wait, and does nothing to most nodes.
  bool update(NodeCopy node);
  bool fire_on_update(NodeCopy node);
  /// Says whether a wait took the event.
  bool deliver(const SentEvent& sent);
  void resume(const std::string& node, const HostReply& reply);

 private:
  using ListTest = std::function<bool(ListCopy)>;
  enum class Running { GoOn, End };

  const Node& node_of(NodeCopy node) const { return world_.program.nodes[node.id]; }
  const StepList& list_of(ListCopy list) const { return world_.program.step_lists[list.id]; }
  Memory& memory_of(NodeCopy node) { return memories_[node.copy][node.id]; }
  const Memory& memory_of(NodeCopy node) const { return memories_[node.copy][node.id]; }
  Reader reader_of(InCopy place) const { return Reader(world_, place.copy); }
  /// These two give an id of `none` if there is no such node.
  NodeCopy owner_of(ListCopy list) const { return world_.locate(list_of(list).owner, list.copy); }
  NodeCopy use_around(NodeCopy node) const;
  bool is_live(const Visit* visit) const;
  bool is_live(const Run* run) const;
  Visit* visit_of(NodeCopy node) const;
  bool is_listening(NodeCopy node) const;

  // flow.cpp
  Visit* begin_visit(NodeCopy node, Run* caller);
  void begin_run(StepListId list, Visit* owner) { begin_run({list, owner->node.copy}, owner); }
  void begin_run(ListCopy list, Visit* owner);
  void assign(const Step& step, CopyId copy);
  void fire(Visit* visit, const char* trigger);
  void proceed(Run* run);
  void trigger(Run* run, const Step& step);
  void call(Run* run, Visit* visit, const std::function<void()>& chain);
  bool is_last(ListCopy list, std::size_t index) const;
  void leave(Run* run);
  void finish(Run* run);
  void finish(Visit* visit);
  void abandon(Run* run);
  void fail(Run* run);
  void fail(Visit* visit);
  void start(NodeCopy id, Run* caller);
  void run_rest(Visit* visit);
  bool passes_gate(NodeCopy id);
  void enter(NodeCopy id, Run* caller);
  bool is_busy(NodeCopy id) const;
  bool is_read(NodeCopy id) const;
  bool may_reenter(NodeCopy id) const;
  std::set<const void*> running_now() const;
  bool is_inside(ListCopy list, const ListTest& test) const;
  bool is_inside(NodeCopy id, const ListTest& test, NodeCopy use) const;
  void cancel_inside(const ListTest& test, Running running, NodeCopy use = {});
  void cancel_inside(NodeCopy id, Running running);
  void stop_node(NodeCopy id);

  // flow_nodes.cpp
  void perform(Visit* visit);
  void act(NodeCopy id);
  void press(NodeCopy id, std::uint32_t pin);
  bool offers(NodeCopy id, std::size_t item, Reader& reader);
  void take_item(Visit* visit, std::size_t item);
  void branch(Visit* visit);
  void branch_at_random(Visit* visit);
  void step_on(Visit* visit);
  void deal(Visit* visit);
  void begin_loop(Visit* visit);
  void next_pass(Visit* visit);
  void break_loop(NodeCopy id);
  void begin_cases(Visit* visit);
  bool has_unfinished_case(NodeCopy id) const;
  void cancel_cases(NodeCopy id);
  void case_finished(Visit* visit);
  void fire_done(Visit* visit);
  void cool_down(Visit* visit);
  void arrive(Visit* visit, std::uint32_t pin);
  void set_valve(NodeCopy id, bool open);
  void send_event(NodeCopy id);
  SentEvent read_event(NodeCopy id, const std::vector<MaybeValue>& fields) const;
  void spawn(Visit* visit);
  void begin_use(Visit* visit);
  void end_steps(NodeCopy id, const std::string& trigger);
  void return_from(NodeCopy use, const std::string& trigger);
  bool is_idle(NodeCopy use) const;

  // flow_selectors.cpp
  void choose(Visit* visit);
  void try_cases(Visit* visit);
  bool is_scored(const Visit* visit) const;
  bool look_at_case(Visit* visit, std::size_t index);
  double score_of(const Visit* visit, std::size_t index) const;
  bool pick_next_case(Visit* visit);
  void end_case(Visit* visit);
  void end_choice(Visit* visit, const char* trigger);
  bool is_interrupted(Visit* visit);
  void update_selector(Visit* visit);

  // flow_overlaps.cpp
  CopyId add_copy(Copy copy);
  std::vector<CopyId> copies_under_way(NodeCopy id) const;
  void add_nodes(CopyId copy, std::vector<NodeCopy>& found) const;
  const Activation& activation_of(NodeCopy id) const;
  bool is_queue(ListCopy list) const;
  void start_activation(Visit* visit);
  bool make_room(NodeCopy id, ListCopy oldest);
  std::vector<Value> read_captures(NodeCopy id) const;
  void run_activation(NodeCopy id, CopyId copy, const std::vector<Value>& captured);
  void run_next_in_queue(NodeCopy id);
  void end_run(Run* run);

  // flow_waits.cpp
  void begin_wait(Visit* visit);
  void press_latent(NodeCopy id, std::uint32_t pin);
  void read_request(NodeCopy id);
  void end_wait(NodeCopy id, const char* trigger);
  Visit* wake(NodeCopy id);
  void cancel_wait(NodeCopy id);
  void pause(NodeCopy id);
  void unpause(NodeCopy id);
  void restart(NodeCopy id);
  void show_start(NodeCopy id);
  void show_progress(NodeCopy id, double elapsed, double progress);
  void update_timer(NodeCopy id);
  void show_fields(NodeCopy id, const SentEvent& sent);
  bool lets_through(NodeCopy id, ExpressionId filter, const SentEvent& sent);
  void fire_on_event(NodeCopy id, const SentEvent& sent);
  void call_latent(NodeCopy id, gsg_phase phase, std::uint32_t pin);
  void obey(Visit* visit, const HostReply& reply);

  World& world_;
  /// By copy and node.
  std::deque<std::vector<Memory>> memories_;
  /// The `once` marks, which all copies share.
  std::set<NodeId> used_nodes_;
  std::set<std::pair<NodeId, std::size_t>> used_items_;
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
