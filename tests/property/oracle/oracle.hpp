#pragma once

#include <functional>
#include <map>
#include <string>
#include <vector>

#include "tests/property/oracle/dataflow.hpp"
#include "tests/property/oracle/flow.hpp"
#include "tests/property/oracle/machine.hpp"
#include "tests/property/play/player.hpp"

namespace gsg::property::oracle {

/// The trial's graph must have no errors. The result has the same capacities as `compiled`.
CheckedProgram checked_program_of(const Trial& trial, const gsg_program* compiled);

/// The life of an instance, the order of a tick, and the event queue.
class Oracle : public Player {
 public:
  /// Borrows the program.
  Oracle(const CheckedProgram& program, std::uint64_t seed);

  Observation observe() const override;
  /// It could not finish the last step, and all but its last record stand.
  bool has_given_up() const { return has_given_up_; }

 private:
  struct BufferedEvent {
    SentEvent sent;
    double since = 0;
  };

  void perform(const HostStep& step) override;
  void resume(const std::string& node, const HostReply& reply) override;
  void run_to_completion(const std::function<void()>& call);
  /// Runs `call`, and then starts the graph that it jumps to, if it does.
  void follow_jumps(const std::function<void()>& call);
  void set(const std::string& name, const Value& value);
  GraphId find_graph(const std::string& name) const;
  void start(GraphId graph);
  void stop();
  void tick(double dt);
  bool serve_deadline();
  void offer(const SentEvent& sent, double since);
  bool offer_or_defer(const SentEvent& sent, std::size_t place);
  void offer_deferred();
  void offer_buffered();
  void settle_and_drain();
  void drain();
  void announce(const SentEvent& sent);

  World world_;
  Flow flow_;
  Machine machine_;
  Dataflow dataflow_;
  std::map<EventId, BufferedEvent> buffered_;
  /// Oldest first.
  std::vector<SentEvent> deferred_;
  gsg_instance_status status_ = GSG_INSTANCE_NEW;
  bool has_given_up_ = false;
};

}  // namespace gsg::property::oracle
