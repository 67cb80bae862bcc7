#pragma once

#include <any>
#include <cstdint>
#include <vector>

#include "cli/simulator/host.hpp"
#include "cli/simulator/record.hpp"
#include "cli/simulator/stubs.hpp"

namespace gsg::cli {

struct Save {
  std::vector<std::uint8_t> bytes;
  /// Kept apart from the bytes, since the VM has no clock for a graph that never uses time.
  double time = 0;
  /// What each Host saved.
  std::vector<std::any> hosts;
};

/// How a waiting host node goes on.
struct Resumption {
  /// One of the call's options, or null for the node's own triggers.
  const Option* option = nullptr;
  std::uint32_t trigger = GSG_NONE;
  /// These replace the outputs that the node's stub gives.
  std::vector<PortValue> outputs;
};

/// Plays the game's part for one instance, and turns all that happens into records. A host node is
/// answered by its stub if it has one, or else by the first Host that will, or else with defaults.
/// A fault is reported as a record, so the call that met it still gives GSG_OK.
class Simulation {
 public:
  /// Mistakes in stubs go to `diagnostics`.
  Simulation(SharedProgram program, std::uint64_t seed, HostFactory make_hosts,
             compiler::Diagnostics& diagnostics);
  /// It can't be copied or moved, since the instance's `user` points to it.
  Simulation(const Simulation&) = delete;
  Simulation& operator=(const Simulation&) = delete;

  /// The VM's callbacks for `load_program` and `load_unrecorded`. They find the simulation through
  /// the instance's `user`.
  static gsg_host recording_callbacks();
  static gsg_answer answer_unrecorded(gsg_call* call, void* /*user*/);

  void observe(Observer observer);
  Stubs& stubs() { return stubs_; }

  gsg_status set(const PortValue& variable);
  /// A graph that is tested as a node can start again while its instance runs.
  gsg_status start(std::uint32_t graph);
  gsg_status stop();
  gsg_status send(const SentEvent& sent);
  gsg_status tick(double seconds);
  /// Adds ticks that ran outside this simulation, such as in a batch, to the count in its records.
  void count_ticks(std::uint64_t count) { ticks_ += count; }
  gsg_status evaluate();
  gsg_status mark_dirty(std::uint32_t markable);
  gsg_status resume(const CallRecord& wait, const Resumption& resumption);

  gsg_status recover();
  Save save() const;
  /// Goes on in a fresh instance of `program` that has loaded the save. A failure changes nothing.
  gsg_status load(const Save& save, SharedProgram program, Notes& notes);

  /// Tells the observers the state. Of the inner variables it only has those that are asked for, so
  /// that a graph and its bytecode print the same.
  void show(const std::vector<std::string>& inner_variables = {});

  const SharedProgram& program() const { return program_; }
  const gsg_instance& instance() const { return instance_; }
  gsg_instance_status status() const { return gsg_get_status(&instance_); }
  std::uint64_t ticks() const { return ticks_; }
  double time() const { return time_; }
  /// Whether a tick would change anything, now or later.
  bool has_work() const;
  StateRecord state() const;
  FaultRecord fault() const;
  /// The host nodes that wait to be resumed.
  std::vector<CallRecord> waits() const;

 private:
  static Simulation& of(const gsg_instance* instance);
  gsg_instance new_instance(const Program& program, std::vector<std::uint64_t>& memory);
  void publish(decltype(Record::what) what);
  gsg_status note_fault(gsg_status status);
  void publish_event(std::uint32_t event);
  void publish_trace(const gsg_trace& trace);
  void publish_transition(std::uint32_t state, bool entered);

  SharedProgram program_;
  std::uint64_t seed_;
  Stubs stubs_;
  HostFactory make_hosts_;
  HostList hosts_;
  std::vector<std::uint64_t> memory_;
  gsg_instance instance_;
  std::vector<Observer> observers_;
  std::uint64_t ticks_ = 0;
  double time_ = 0;
  bool fault_published_ = false;
};

}  // namespace gsg::cli
