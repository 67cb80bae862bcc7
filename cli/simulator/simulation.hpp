#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "cli/program.hpp"
#include "cli/simulator/record.hpp"
#include "cli/simulator/scene/scene.hpp"
#include "cli/simulator/stubs.hpp"

namespace gsg::cli {

struct Save {
  std::vector<std::uint8_t> bytes;
  /// A graph that never uses time has no clock to save.
  double time = 0;
  std::optional<scene::Scene> scene;
};

/// How a waiting host node goes on.
struct Resumption {
  /// One of the call's options, or null for the node's own triggers.
  const Option* option = nullptr;
  std::uint32_t trigger = GSG_NONE;
  /// These replace the stub's.
  std::vector<Assignment> outputs;
};

/// Plays the game's part for one instance: it stubs the host nodes, and turns all that happens
/// into records. The calls that give a status give GSG_OK for a fault, which is a record.
class Simulation {
 public:
  /// Mistakes in stubs go to `diagnostics`.
  Simulation(SharedProgram program, std::uint64_t seed, compiler::Diagnostics& diagnostics);
  /// The VM holds this object's address.
  Simulation(const Simulation&) = delete;
  Simulation& operator=(const Simulation&) = delete;

  /// The callbacks with which a program must be loaded.
  static gsg_host host();

  void observe(Observer observer);
  Stubs& stubs() { return stubs_; }

  gsg_status set(const Assignment& variable);
  gsg_status start(std::uint32_t graph);
  gsg_status stop();
  gsg_status send(std::uint32_t event, const std::vector<Assignment>& fields);
  gsg_status tick(double seconds);
  /// Counts ticks that the instance was given elsewhere.
  void count_ticks(std::uint64_t count) { ticks_ += count; }
  gsg_status evaluate();
  gsg_status mark_dirty(std::uint32_t markable);
  gsg_status resume(const CallRecord& wait, const Resumption& resumption);

  gsg_status recover();
  Save save() const;
  /// Goes on in a fresh instance of `program` that has loaded the save. A failure changes nothing.
  gsg_status load(const Save& save, SharedProgram program, Notes& notes);

  /// Tells the observers the state.
  void show();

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
  gsg_answer answer(gsg_call* call);
  void publish_event(std::uint32_t event);
  void publish_transition(std::uint32_t state, bool entered);

  SharedProgram program_;
  std::uint64_t seed_;
  Stubs stubs_;
  std::optional<scene::Scene> scene_;
  std::vector<std::uint64_t> memory_;
  gsg_instance instance_;
  std::vector<Observer> observers_;
  std::uint64_t ticks_ = 0;
  double time_ = 0;
  bool fault_published_ = false;
};

}  // namespace gsg::cli
