#pragma once

#include <string>
#include <vector>

#include "compiler/lower/lowering.hpp"

namespace gsg::compiler::machine {

/// Emits the keeping of the events that states `defer`, and the offering of them again.
///
/// Each such event has a store: a list of the numbers that its arrivals were given, and a list for
/// each of its fields. The numbers give the order across stores. Since no list mixes two events or
/// two fields, a load follows renames by the rules that it has for anything else.
class Deferrals {
 public:
  /// Must come before any transition is lowered, since it asks them to set `Lowering::has_moved`.
  explicit Deferrals(Lowering& lowering);

  bool are_any() const { return !stores_.empty(); }
  bool includes(EventId event) const;

  /// Follows an offer of the event in the inbox. If nothing took it and an active state defers it,
  /// this keeps it and sets `taken`.
  void keep_unless_taken(EventId event, ir::Operand taken);
  /// Takes the routine that does both, and gives the one that does so for a new arrival.
  ir::BlockId write_arrival(EventId event, ir::BlockId offer_or_keep);

  /// If a transition has fired, offers the kept events until they lead to no more transitions. It
  /// must follow the `write_arrival` of every deferred event.
  void offer_again();
  /// Makes the next `offer_again` act as if a transition had fired.
  void request_offers();
  void clear();

 private:
  struct Store {
    const DeferredEvent* deferred = nullptr;
    ir::Value arrivals;
    std::vector<ir::Value> fields;
    /// A cursor, which is 1 while the store has anything in it.
    ir::Operand is_used;
    /// The index of the event that is being offered, or is next to be.
    ir::Operand position;
    /// Routines. The first is explained at `write_mending`, and the second offers the event in the
    /// inbox and, if it is to be kept, inserts it at `position`.
    ir::BlockId mend = none;
    ir::BlockId offer_or_keep = none;
  };

  void add_store(const DeferredEvent& deferred);
  ir::Value add_list(const std::string& key, ir::Owner owner, const Type& item,
                     std::uint32_t capacity);
  ir::Operand add_mark(const DeferredEvent& deferred);
  void write_mending(const Store& store);
  Store& store_of(EventId event);
  ir::Operand inbox_item(const Store& store, std::uint32_t field);
  void insert(const Store& store);
  void take_out(const Store& store);
  void find_oldest(ir::Operand oldest);

  Lowering* lowering_;
  ir::Builder* builder_;
  /// In the order of their events.
  std::vector<Store> stores_;
  /// Doubles, so that they never wrap: the number of the latest arrival, and that of the event that
  /// is being offered.
  ir::Operand last_arrival_;
  ir::Operand arrival_;
};

}  // namespace gsg::compiler::machine
