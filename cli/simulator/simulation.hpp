#pragma once

#include <any>
#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "cli/simulator/census.hpp"
#include "cli/simulator/host.hpp"
#include "cli/simulator/program_set.hpp"
#include "cli/simulator/record.hpp"
#include "cli/simulator/stubs.hpp"

namespace gsg::cli {

struct Save {
  std::vector<std::uint8_t> bytes;
  /// Kept apart from the bytes, since the VM has no clock for a graph that never uses time.
  double time = 0;
  /// What each Host of each instance saved.
  std::map<gsg_id, std::vector<std::any>> hosts;
  Census census;
  bool is_storming = false;
};

/// All of a simulation at one moment. Unlike a save, it keeps a fault and the stubs.
struct ExactState {
  /// Its bytes are the VM's snapshot.
  Save save;
  ProgramSet programs;
  Stubs::State stubs;
  std::uint64_t ticks = 0;
  bool fault_published = false;
};

/// How a waiting host node goes on.
struct Resumption {
  /// One of the call's options, or null for the node's own triggers.
  const Option* option = nullptr;
  std::uint32_t trigger = GSG_NONE;
  /// These replace the outputs that the node's stub gives.
  std::vector<PortValue> outputs;
};

/// Plays the game's part, for one instance or for a world of them, and turns all that happens into
/// records. A host node is answered by its stub if it has one, or else by the first Host that will,
/// or else with defaults. A fault, a misfit or a storm is reported as a record, so the call that
/// met it still gives GSG_OK.
///
/// It begins with one new instance of the first program. A function that takes an id needs one of
/// an instance that there has been, and gives GSG_ERROR_GONE if a world has removed that since.
class Simulation {
 public:
  /// It makes a world if there are settings for one. Mistakes in stubs go to `diagnostics`.
  Simulation(ProgramSet programs, std::optional<WorldSettings> world, std::uint64_t seed,
             HostFactory make_hosts, compiler::Diagnostics& diagnostics);
  /// It can't be copied or moved, since each instance's `user` points to it.
  Simulation(const Simulation&) = delete;
  Simulation& operator=(const Simulation&) = delete;

  /// The VM's callbacks for `load_program` and `load_unrecorded`. They find the simulation through
  /// the instance's `user`.
  static gsg_host recording_callbacks();
  static gsg_answer answer_unrecorded(gsg_call* call, void* /*user*/);

  void observe(Observer observer);
  Stubs& stubs() { return stubs_; }
  const Stubs& stubs() const { return stubs_; }

  /// The variable's index is among those of `ProgramSet::settable`.
  gsg_status set(const PortValue& variable, gsg_id id = first_instance);
  /// A graph that is tested as a node can start again while its instance runs.
  gsg_status start(std::uint32_t graph, gsg_id id = first_instance);
  /// These two do nothing to an instance that has finished, even if it was removed.
  gsg_status stop(gsg_id id = first_instance);
  gsg_status send(const SentEvent& sent, gsg_id id = first_instance);
  gsg_status tick(double seconds);
  /// Adds ticks that ran outside this simulation, such as in a batch, to the count in its records.
  void count_ticks(std::uint64_t count) { ticks_ += count; }
  gsg_status evaluate(gsg_id id = first_instance);
  gsg_status mark_dirty(std::uint32_t markable, gsg_id id = first_instance);
  gsg_status resume(const CallRecord& wait, const Resumption& resumption);
  gsg_status recover(gsg_id id = first_instance);

  /// These two are only for a world. The instance is new, and `name` may be empty.
  gsg_status create(std::uint32_t program, const std::string& name, gsg_id& id);
  gsg_status broadcast(std::uint32_t program, const SentEvent& sent);

  Save save() const;
  /// Goes on from the save. A failure changes nothing.
  gsg_status load(const Save& save, Notes& notes);
  /// Goes on in other programs, which must have the indices of those that they replace. Likewise.
  gsg_status reload(const ProgramSet& programs, Notes& notes);

  ExactState exact_state() const;
  /// Goes back to a state of its own, even one from before a reload. Nothing runs.
  void restore(const ExactState& state);

  /// Tells the observers the state. Of the inner variables it only has those that are asked for, so
  /// that a graph and its bytecode print the same.
  void show(const std::vector<std::string>& inner_variables = {}, gsg_id id = first_instance);

  /// Null unless it is a world.
  gsg_world* world() const { return world_.get(); }
  const ProgramSet& programs() const { return programs_; }
  const SharedProgram& program(gsg_id id = first_instance) const;
  /// The same, but one that was removed before a reload is still of the program that it had then.
  const Program& program_that_ran(gsg_id id) const;
  const Census& census() const { return census_; }
  /// What records call the instance; empty unless it is in a world.
  std::string label(gsg_id id) const;
  /// For reading. One that was removed is as it was then, which needs `keeps_removed`.
  gsg_instance instance(gsg_id id = first_instance) const;
  gsg_instance_status status(gsg_id id = first_instance) const;
  /// These two give the oldest first, and leave out those that were removed.
  std::vector<gsg_id> instance_ids() const;
  std::vector<gsg_id> instances_that_are(gsg_instance_status wanted) const;
  bool is_any_running() const;
  /// Whether the last call ran out of its budget of messages.
  bool is_storming() const { return is_storming_; }
  std::uint64_t ticks() const { return ticks_; }
  double time() const { return time_; }
  /// The time before which a tick would do nothing to any graph.
  double next_deadline() const;
  /// Whether a tick would change anything, now or later.
  bool has_work() const;
  std::uint64_t hash() const;
  StateRecord state(gsg_id id = first_instance) const;
  FaultRecord fault(gsg_id id = first_instance) const;
  /// The host nodes that wait to be resumed. Asking counts as a call of the instance, so what a
  /// load or a storm has left to do is done first.
  std::vector<CallRecord> waits(gsg_id id = first_instance);
  std::vector<CallRecord> all_waits();

 private:
  using Visitor = std::function<gsg_status(const gsg_instance* instance)>;

  static Simulation& of(const gsg_instance* instance);
  gsg_id id_of(const gsg_instance* instance) const;
  gsg_instance new_instance(const Program& program, std::vector<std::uint64_t>& memory);
  void add_hosts(gsg_id id);
  gsg_status run(gsg_id id, Visitor visit);
  gsg_status note_errors(gsg_status status);
  gsg_status load_alone(const Save& save, const ProgramSet& programs, Notes& notes);
  Save save_own_part() const;
  void restore_own_part(const Save& save);

  void publish(gsg_id id, decltype(Record::what) what);
  static void publish_event(const gsg_instance* instance, std::uint32_t event);
  static void publish_trace(const gsg_instance* instance, const gsg_trace& trace);
  static void publish_transition(const gsg_instance* instance, std::uint32_t state, bool entered);

  // These are in simulation_world.cpp.
  void make_world();
  void note_creation(gsg_id id, std::uint32_t program, const std::string& name, gsg_id maker);
  void note_removal(const gsg_member& member);
  void note_message(const gsg_message& message);
  void note_storm(gsg_status status);
  void add_world_state(StateRecord& state) const;

  ProgramSet programs_;
  WorldSettings settings_;
  std::uint64_t seed_;
  Stubs stubs_;
  HostFactory make_hosts_;
  /// Only of the instances that have any.
  std::map<gsg_id, HostList> hosts_;
  Census census_;
  OwnedWorld world_{nullptr, gsg_world_free};
  /// These two hold the one instance if there is no world.
  std::vector<std::uint64_t> memory_;
  gsg_instance alone_{};
  std::vector<Observer> observers_;
  std::uint64_t ticks_ = 0;
  double time_ = 0;
  bool fault_published_ = false;
  bool is_storming_ = false;
};

}  // namespace gsg::cli
