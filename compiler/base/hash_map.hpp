#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

namespace gsg::compiler {

/// A map for the tables that have an entry for each node or state. Those outgrow the cache, where
/// each pointer that `std::unordered_map` follows is a wait for memory. Entries are never erased,
/// and lie side by side in the order of their adding, so adding one may move the others.
template <typename Key, typename Value>
class HashMap {
 public:
  using Entry = std::pair<Key, Value>;
  /// A string is looked up without making one.
  using Wanted = std::conditional_t<std::is_same_v<Key, std::string>, std::string_view, Key>;

  std::size_t size() const { return entries_.size(); }
  bool empty() const { return entries_.empty(); }
  auto begin() const { return entries_.begin(); }
  auto end() const { return entries_.end(); }

  /// Null if there is none.
  const Value* find(Wanted key) const {
    const std::uint32_t number = empty() ? 0 : slots_[place_of(key, hash_of(key))].number;
    return number == 0 ? nullptr : &entries_[number - 1].second;
  }

  /// Gives the key's value, and whether it has only now been added.
  std::pair<Value&, bool> emplace(Wanted key, Value value) {
    reserve(size() + 1);
    const std::uint32_t hash = hash_of(key);
    Slot& slot = slots_[place_of(key, hash)];
    const bool is_new = slot.number == 0;
    if (is_new) {
      entries_.emplace_back(Key(key), std::move(value));
      slot = {hash, static_cast<std::uint32_t>(size())};
    }
    return {entries_[slot.number - 1].second, is_new};
  }

  Value& operator[](Wanted key) { return emplace(key, {}).first; }

  /// The slots are kept at most half full, so that searches are short and always end.
  void reserve(std::size_t count) {
    if (2 * count > slots_.size()) {
      grow(count);
    }
  }

  /// Takes a time that follows the number of entries, however large the map has once been.
  void clear() {
    entries_.clear();
    slots_.clear();
  }

 private:
  struct Slot {
    std::uint32_t hash = 0;
    /// An entry's index plus 1, or 0 in a free slot.
    std::uint32_t number = 0;
  };

  static constexpr std::size_t fewest_slots = 16;

  /// The standard hash of a number is the number, whose bits need mixing.
  static std::uint32_t hash_of(Wanted key) {
    const std::uint64_t hash = std::hash<Wanted>()(key);
    return static_cast<std::uint32_t>((hash ^ hash >> 32) * 0x9E3779B97F4A7C15 >> 32);
  }

  std::size_t wrap(std::size_t place) const { return place & (slots_.size() - 1); }

  /// The key's slot, or the free one in which it belongs.
  std::size_t place_of(Wanted key, std::uint32_t hash) const {
    std::size_t place = wrap(hash);
    while (slots_[place].number != 0 &&
           (slots_[place].hash != hash || entries_[slots_[place].number - 1].first != key)) {
      place = wrap(place + 1);
    }
    return place;
  }

  void grow(std::size_t count) {
    std::size_t slot_count = fewest_slots;
    while (slot_count < 2 * count) {
      slot_count *= 2;
    }
    entries_.reserve(slot_count / 2);
    if (empty()) {
      slots_.assign(slot_count, {});
      return;
    }
    for (const Slot& slot : std::exchange(slots_, std::vector<Slot>(slot_count))) {
      if (slot.number != 0) {
        std::size_t place = wrap(slot.hash);
        while (slots_[place].number != 0) {
          place = wrap(place + 1);
        }
        slots_[place] = slot;
      }
    }
  }

  std::vector<Entry> entries_;
  /// Their number is a power of two.
  std::vector<Slot> slots_;
};

}  // namespace gsg::compiler
