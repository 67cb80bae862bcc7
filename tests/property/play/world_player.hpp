#pragma once

#include <cstdint>
#include <deque>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "gsg/world.h"
#include "tests/property/play/records.hpp"
#include "tests/property/play/vm_player.hpp"

namespace gsg::property {

/// All of a random world's files, compiled and loaded.
class WorldPrograms {
 public:
  WorldPrograms(const Trial& trial, bool optimise);

  bool compiled() const;
  /// Empty if all have compiled and loaded.
  std::string errors() const;
  /// Their capacities are small, and follow from the trial's seed.
  const std::vector<gsg_world_program>& list() const { return list_; }

 private:
  std::deque<std::string> names_;
  std::deque<TrialProgram> programs_;
  std::vector<gsg_world_program> list_;
};

/// A ScriptedHost for each instance, with all of their records in one list.
class HostsById {
 public:
  HostsById(std::uint64_t seed, Records& records) : seed_(seed), records_(&records) {}

  ScriptedHost& add(gsg_id id, const gsg_program* program);
  ScriptedHost& at(gsg_id id) { return hosts_.at(id); }

 private:
  std::uint64_t seed_;
  Records* records_;
  std::map<gsg_id, ScriptedHost> hosts_;
};

/// Performs a Resume, Evaluate, MarkDirty or Recover, for which a world lends out its instance.
gsg_status perform_on_lent(const gsg_instance* instance, const HostStep& step);

/// The instance that a step is for, among some in order of age; 0 if there are none.
gsg_id target_among(const std::vector<gsg_id>& ids, const HostStep& step);

/// Plays a trial's steps on a world, and records all that a game can see.
class WorldPlayer {
 public:
  /// The room for messages and their budget follow from the seed, and are often small.
  WorldPlayer(const WorldPrograms& programs, std::uint64_t seed, bool never_sleeps = false);
  WorldPlayer(const WorldPlayer&) = delete;
  WorldPlayer& operator=(const WorldPlayer&) = delete;

  void play(const HostStep& step);

  NamedValues shared_values() const;
  const gsg_world* world() const { return world_.get(); }
  std::vector<gsg_id> ids() const;
  bool has_faulted_instance() const;
  /// What the instances did, and what could be seen after each step.
  const Records& records() const { return records_; }
  /// Only what their hosts heard.
  const Records& host_records() const { return host_records_; }

  // The first two carry the game on in another world. That is new the first time, and after that
  // it is the one that was left the time before, with all that it held then.

  void move_by_snapshot();
  /// The other world has the programs in reverse order.
  void move_by_save();
  void reload(const WorldPrograms& programs);

 private:
  using OwnedWorld = std::unique_ptr<gsg_world, decltype(&gsg_world_free)>;

  OwnedWorld make_world(std::vector<gsg_world_program> programs, std::uint64_t seed);
  void listen(gsg_world_options& options);
  void give_host(gsg_id id);
  gsg_status perform(const HostStep& step);
  gsg_status add(const HostStep& step);
  gsg_status set(const gsg_member& member, const HostStep& step);
  gsg_status send(const gsg_member& member, const HostStep& step);
  gsg_status lend(gsg_id id, HostStep step);
  void record(std::string line);
  void record_all_in_sight();
  void expect_ok(gsg_status status, const char* call);

  const WorldPrograms* programs_;
  gsg_world_options options_;
  Records records_;
  Records host_records_;
  /// How many of those are in `records_` too.
  std::size_t host_records_copied_ = 0;
  HostsById hosts_;
  OwnedWorld world_{nullptr, gsg_world_free};
  OwnedWorld left_{nullptr, gsg_world_free};
};

}  // namespace gsg::property
