#pragma once

// What a simulation remembers of the instances that it has had, so that people can name them.

#include <cstddef>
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

/// A copy takes the same time however many instances there have been, since copies share one list
/// for as long as they agree. So they must all be used on one thread.
class Census {
 public:
  void add(gsg_id id, std::uint32_t program, const std::string& given_name);
  void keep_remains(gsg_id id, const SharedProgram& program, const gsg_instance& instance);

  /// Nothing if there has been no such instance yet.
  std::optional<gsg_id> find(const InstanceName& name) const;
  bool has(gsg_id id) const;
  std::uint32_t program_of(gsg_id id) const;
  /// Its given name, or one such as "wolf#2". An id that was never an instance's is just a number.
  std::string label(gsg_id id, const ProgramSet& programs) const;
  /// Null unless they were kept.
  Remains* remains_of(gsg_id id) const;

 private:
  struct Entry {
    gsg_id id = 0;
    InstanceName name;
  };

  /// It only grows. The maps hold indices of its entries.
  struct List {
    void add(gsg_id id, std::uint32_t program, const std::string& given_name);

    std::vector<Entry> entries;
    std::map<gsg_id, std::size_t> by_id;
    std::map<std::uint32_t, std::vector<std::size_t>> by_program;
    std::map<std::string, std::size_t> by_given_name;
  };

  std::optional<gsg_id> id_at(std::size_t index) const;

  std::shared_ptr<List> list_ = std::make_shared<List>();
  /// How many of its entries are this copy's. Any after those were added to another.
  std::size_t count_ = 0;
  /// They never change, so a save's copy of the census shares them.
  std::map<gsg_id, std::shared_ptr<Remains>> remains_;
};

}  // namespace gsg::cli
