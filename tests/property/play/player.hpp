#pragma once

#include <string>
#include <utility>
#include <vector>

#include "tests/property/generate/trial.hpp"
#include "tests/property/play/scripted_host.hpp"

namespace gsg::property {

using NamedValues = std::vector<std::pair<std::string, MaybeValue>>;

/// What a game can see of an instance between calls.
struct Observation {
  gsg_instance_status status = GSG_INSTANCE_NEW;
  NamedValues variables;
  NamedValues outputs;
  std::vector<std::string> active_leaves;
  /// It went round without end. Where that is cut short is not specified.
  bool ran_away = false;
};

/// Runs one instance of a graph: the VM does, and so does the oracle.
class Player {
 public:
  explicit Player(ScriptedHost host) : host_(std::move(host)) {}
  Player(const Player&) = delete;
  Player& operator=(const Player&) = delete;
  virtual ~Player() = default;

  /// Performs the step, and records it and what can be seen afterwards with the host.
  void play(const HostStep& step);
  virtual Observation observe() const = 0;

  ScriptedHost& host() { return host_; }

 private:
  /// Any step but Resume.
  virtual void perform(const HostStep& step) = 0;
  virtual void resume(const std::string& node, const HostReply& reply) = 0;

  ScriptedHost host_;
};

std::string to_text(const NamedValues& values);
std::string to_text(const Observation& seen);

}  // namespace gsg::property
