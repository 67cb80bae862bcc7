#pragma once

// A record that has no target may have been renamed. That is only suspected if the program also has
// something new that could take its place; otherwise it was deleted, and is dropped.

#include "vm/save/migration.hpp"

namespace gsg::vm::save {

class Newcomers {
 public:
  Newcomers(Migration& migration, std::size_t most_holdings);

  /// Forgets those added so far. At most that many are to come.
  void clear(std::size_t most_holdings) { by_likeness_.clear(most_holdings); }
  /// Adds a holding that has no record, and could not have had one in the graph that was saved.
  void add(std::uint32_t holding);

  /// Refuses a record without a target if it looks renamed, and otherwise drops it.
  void settle(Saved& record) const;

 private:
  std::uint64_t likeness(const Identity& identity, const Outline& outline, Table table,
                         std::uint64_t values) const;

  Migration& migration_;
  Tally by_likeness_;
};

}  // namespace gsg::vm::save
