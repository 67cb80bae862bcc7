#pragma once

// What a simulation remembers of the instances that it has had, so that people can name them.

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "cli/simulator/program_set.hpp"

namespace gsg::cli {

/// An instance as a scenario names it. By default it is the first instance.
struct InstanceName {
  std::uint32_t program = 0;
  /// Among all that there have been of that program, from 1.
  std::uint64_t ordinal = 1;
  /// The name that a `create` step gave it, if it goes by that and not by its ordinal.
  std::string given;
};

/// An instance as it was when the world removed it.
struct Remains {
  SharedProgram program;
  std::vector<std::uint64_t> memory;
};

class Census {
 public:
  void add(gsg_id id, std::uint32_t program, const std::string& given_name);
  void keep_remains(gsg_id id, const SharedProgram& program, const gsg_instance& instance);

  /// Nothing if there has been no such instance yet.
  std::optional<gsg_id> find(const InstanceName& name) const;
  bool has(gsg_id id) const { return names_.contains(id); }
  /// How many there have been.
  std::size_t size() const { return names_.size(); }
  std::uint32_t program_of(gsg_id id) const { return names_.at(id).program; }
  /// Its given name, or one such as "wolf#2". An id that was never an instance's is just a number.
  std::string label(gsg_id id, const ProgramSet& programs) const;
  /// Null unless they were kept.
  Remains* remains_of(gsg_id id) const;

 private:
  std::map<gsg_id, InstanceName> names_;
  std::map<std::uint32_t, std::vector<gsg_id>> by_program_;
  std::map<std::string, gsg_id> by_given_name_;
  /// They never change, so a save's copy of the census shares them.
  std::map<gsg_id, std::shared_ptr<Remains>> remains_;
};

}  // namespace gsg::cli
