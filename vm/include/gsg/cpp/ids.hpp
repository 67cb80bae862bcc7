#pragma once

// Typed ids. Get them from a Program, which checks them, or from a header that gsgc generates.
//
// An id is a hash of a name, and the index at which that name was last seen. So it is as quick as
// an index, and still right after a hot reload, or in another program that has that name.

#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>
#include <vector>

#include "gsg/cpp/ports.hpp"

namespace gsg {

template <typename Tag, typename... Types>
struct Id {
  std::uint64_t hash = 0;
  std::uint32_t likely_index = 0;
  /// For each of `Types`, if any is an enum, its order in the program that the id came from.
  std::array<EnumOrder, (detail::holds_enum<Types> || ...) ? sizeof...(Types) : 0> orders{};

  constexpr Id() = default;
  constexpr explicit Id(std::string_view name, std::uint32_t index = 0)
      : hash(hash_name(name)), likely_index(index) {}

  constexpr bool operator==(Id other) const { return hash == other.hash; }
  constexpr bool operator!=(Id other) const { return hash != other.hash; }

  EnumOrder order(std::size_t i) const { return i < orders.size() ? orders[i] : EnumOrder(); }
};

template <typename T>
using Variable = Id<struct VariableTag, T>;
/// A shared variable, which is set and read through a World.
template <typename T>
using Shared = Id<struct SharedTag, T>;
template <typename T>
using Output = Id<struct OutputTag, T>;
/// The types are those of the event's fields, or of its first few.
template <typename... Fields>
using Event = Id<struct EventTag, Fields...>;
using State = Id<struct StateTag>;
using Graph = Id<struct GraphTag>;
/// A variable or node that `mark_dirty` takes.
using Markable = Id<struct MarkableTag>;

namespace detail {

/// Finds the index in one program of each id of one sort.
class IdTable {
 public:
  void add(const char* name) { hashes_.push_back(hash_name(name)); }

  /// GSG_NONE if the program has no such name.
  template <typename AnyId>
  std::uint32_t operator[](AnyId id) const {
    if (id.likely_index < hashes_.size() && hashes_[id.likely_index] == id.hash) {
      return id.likely_index;
    }
    for (std::uint32_t index = 0; index < hashes_.size(); ++index) {
      if (hashes_[index] == id.hash) {
        return index;
      }
    }
    return GSG_NONE;
  }

 private:
  std::vector<std::uint64_t> hashes_;
};

struct IdTables {
  IdTable variables, outputs, events, states, graphs, markables;
  const gsg_program_info* described = nullptr;

  IdTables() = default;
  explicit IdTables(const gsg_program_info& info) : described(&info) {
    for (std::uint32_t i = 0; i < info.variables.count; ++i) {
      variables.add(info.variables.at[i].name);
    }
    for (std::uint32_t i = 0; i < info.outputs.count; ++i) {
      outputs.add(info.outputs.at[i].name);
    }
    for (std::uint32_t i = 0; i < info.event_count; ++i) {
      events.add(info.events[i].name);
    }
    for (std::uint32_t i = 0; i < info.state_count; ++i) {
      states.add(info.states[i].path);
    }
    for (std::uint32_t i = 0; i < info.graphs.count; ++i) {
      graphs.add(info.graphs.at[i]);
    }
    for (std::uint32_t i = 0; i < info.markables.count; ++i) {
      markables.add(info.markables.at[i]);
    }
  }

  template <typename T>
  Port port(Variable<T> id) const {
    return Port::at(described->variables, variables[id], id.order(0));
  }
  template <typename T>
  Port port(Output<T> id) const {
    return Port::at(described->outputs, outputs[id], id.order(0));
  }
  template <typename... Fields>
  Port port(Event<Fields...> id, std::size_t field) const {
    const std::uint32_t event = events[id];
    return event == GSG_NONE ? Port()
                             : Port::at(described->events[event].fields, field, id.order(field));
  }
};

}  // namespace detail
}  // namespace gsg
