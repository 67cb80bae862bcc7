#pragma once

#include <any>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <vector>

#include "cli/simulator/encoding.hpp"
#include "cli/simulator/program.hpp"

namespace gsg::cli {

/// An event for the graph. Fields that are left out have their defaults.
struct SentEvent {
  std::uint32_t event = 0;
  std::vector<PortValue> fields;
};

/// Stands in for a part of the game that fixed answers can't, such as a scene that moves. A
/// Simulation asks its hosts in turn about each host node for which the scenario has no stub.
class Host {
 public:
  virtual ~Host() = default;

  /// Sets the call's outputs and answers it, or gives nothing to leave it to the next host. The
  /// calls that only announce an exit or a cancellation come here too, and their answer is ignored.
  /// It is called from inside the VM, so it must not throw.
  virtual std::optional<gsg_answer> answer(gsg_call* call) = 0;
  /// Lets time pass, just before a running graph ticks. The events are sent after that tick.
  virtual std::vector<SentEvent> advance(double /*seconds*/) { return {}; }
  /// Whether passing time would change anything, even if the graph itself is idle.
  virtual bool has_work() const { return false; }
  /// Gives the state to keep beside a save of the instance.
  virtual std::any save() const { return {}; }
  /// Takes up what the host at the same place in the list saved, perhaps for another program.
  virtual void restore(const std::any& /*saved*/) {}
};

using HostList = std::vector<std::shared_ptr<Host>>;
/// Gives the hosts for a program. A Simulation calls it again whenever it loads a save.
using HostFactory = std::function<HostList(const Program& program)>;

}  // namespace gsg::cli
