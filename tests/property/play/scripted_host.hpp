#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "gsg/gsg.h"
#include "tests/property/generate/dice.hpp"
#include "tests/property/generate/value.hpp"

namespace gsg::property {

struct HostRequest {
  std::string type;
  std::string node;
  gsg_phase phase = GSG_PHASE_CALL;
  std::uint32_t pin = 0;
  std::vector<MaybeValue> inputs;
  /// One for each item.
  std::vector<bool> offered;
};

struct HostReply {
  /// GSG_DONE fires `trigger`, of `item` if there is one.
  gsg_answer answer = GSG_DONE;
  std::uint32_t trigger = 0;
  std::uint32_t item = GSG_NONE;
  bool has_output = true;
  MaybeValue result;
  /// The host sends the event `ping` during the call.
  bool pings = false;
};

/// What the host calls one copy of a latent node.
std::string stamped_name(const std::string& node, std::uint32_t stamp);

/// The game around one instance, whether the VM or the oracle runs it. It answers host nodes at
/// random but repeatably, writes down all that it hears, and notices calls that don't pair up.
class ScriptedHost {
 public:
  ScriptedHost(std::uint64_t seed, bool dataflow) : seed_(seed), dice_(seed), dataflow_(dataflow) {}

  HostReply call(const HostRequest& request);
  /// All copies of a latent node have one name, so the host numbers each in its state, which is
  /// zero in a new one.
  void stamp(const std::string& node, std::uint32_t& state);
  /// Picks a latent node that has not ended, if there is one, and ends it.
  std::optional<std::pair<std::string, HostReply>> resume(int choice);
  /// Makes a query node answer differently from now on.
  void change_world(const std::string& node) { ++world_[node]; }

  void enter(const std::string& state);
  void exit(const std::string& state);
  void record(std::string line);
  /// Notes that something happened which never should.
  void complain(const std::string& problem) { record("BROKEN: " + problem); }
  /// Complains of each state and host node that has begun and not ended.
  void expect_all_ended();

  std::vector<std::string> latent_nodes() const;
  const std::vector<std::string>& records() const { return records_; }

  /// Hears each record as it is made, so that those of several hosts can be put in order.
  std::function<void(const std::string&)> on_record;

 private:
  void sort_cancels();
  HostReply compute(const HostRequest& request);
  HostReply ending(const HostRequest& request);
  HostReply answer_latent(const HostRequest& request);
  void begin(const std::string& what);
  void end(const std::string& what);

  std::uint64_t seed_;
  Dice dice_;
  bool dataflow_;
  std::map<std::string, int> world_;
  std::map<std::string, std::uint32_t> last_stamps_;
  /// The start of each latent node that has not ended.
  std::map<std::string, HostRequest> latent_;
  /// States, and state and process nodes.
  std::set<std::string> begun_;
  std::vector<std::string> records_;
};

}  // namespace gsg::property
