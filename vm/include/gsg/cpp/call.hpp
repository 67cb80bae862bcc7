#pragma once

// What a host node's function is given, and what it answers.

#include <cstdint>
#include <cstring>
#include <string_view>
#include <type_traits>

#include "gsg/cpp/ids.hpp"
#include "gsg/cpp/ports.hpp"
#include "gsg/cpp/status.hpp"

namespace gsg {

class InstanceView;

/// Names one wait of a latent node. It lasts through saves and hot reloads.
using Ticket = gsg_ticket;

/// One of a node's triggers, by its place in the system's list.
struct Trigger {
  std::uint32_t index = GSG_NONE;  ///< GSG_NONE is the default one.
};

/// One of the constants below, a Trigger to end with, or the result of Call::choose.
struct Answer {
  gsg_answer code;

  constexpr explicit Answer(gsg_answer answer) : code(answer) {}
  constexpr Answer(Trigger trigger)
      : code(trigger.index == GSG_NONE ? gsg_answer{GSG_DONE} : GSG_TRIGGER(trigger.index)) {}
};

inline constexpr Answer done{GSG_DONE};
inline constexpr Answer running{GSG_RUNNING};
inline constexpr Answer running_output{GSG_RUNNING_OUTPUT};
inline constexpr Answer waiting{GSG_WAITING};
inline constexpr Answer stop{GSG_STOP};

/// One call of a host node. It is good until the function that was given it returns.
class Call {
 public:
  Call(gsg_call* call, const detail::IdTables& ids) : call_(call), ids_(&ids) {}

  /// It can be read, and sent events.
  InstanceView instance() const;
  const gsg_node_info& type() const { return *gsg_call_type(call_); }
  /// The node's id in the graph.
  std::string_view node() const { return gsg_call_node(call_); }
  gsg_phase phase() const { return gsg_call_phase(call_); }
  std::uint32_t pin() const { return gsg_call_pin(call_); }
  double dt() const { return gsg_call_dt(call_); }
  Ticket ticket() const { return gsg_call_ticket(call_); }
  gsg_call* raw() const { return call_; }

  /// Faults the instance when the function returns.
  void fail() { gsg_call_fail(call_); }

  /// A copy of the node's `state_bytes`. A type that is larger than those faults the instance.
  template <typename T>
  T state() {
    T value{};
    if (has_room_for<T>()) {
      std::memcpy(static_cast<void*>(&value), gsg_call_state(call_), sizeof(T));
    }
    return value;
  }
  /// The bytes are saved and hashed, so `T` should have no pointers and no padding.
  template <typename T>
  void set_state(const T& value) {
    if (has_room_for<T>()) {
      std::memcpy(gsg_call_state(call_), &value, sizeof(T));
    }
  }

  template <typename T>
  Result<T> input(std::uint32_t index) const {
    gsg_value view{};
    const gsg_status status = gsg_input(call_, index, &view);
    return detail::read_as<T>(status, view,
                              [&] { return detail::Port::at(type().own.inputs, index); });
  }

  /// The same by the input's name. An optional one that is empty gives GSG_ERROR_EMPTY.
  template <typename T>
  Result<T> named_input(const char* name) const {
    return input<T>(gsg_find_port(type().own.inputs, name));
  }

  /// Items are the entries of the node's multiports, such as the options of a dialogue.
  std::uint32_t item_count() const { return gsg_item_count(call_); }
  /// False too if there is no such item.
  bool is_offered(std::uint32_t item) const {
    gsg_item found{};
    return gsg_get_item(call_, item, &found) == GSG_OK && found.offered;
  }
  template <typename T>
  Result<T> item_input(std::uint32_t item, std::uint32_t index) const {
    gsg_value view{};
    const gsg_status status = gsg_item_input(call_, item, index, &view);
    return detail::read_as<T>(status, view,
                              [&] { return detail::Port::at(ports_of(item).inputs, index); });
  }
  template <typename T>
  Status item_output(std::uint32_t item, std::uint32_t index, const T& value) {
    const detail::Given<T> given(value,
                                 [&] { return detail::Port::at(ports_of(item).outputs, index); });
    return gsg_item_output(call_, item, index, given.view());
  }
  Answer choose(std::uint32_t item, Trigger trigger = {0}) const {
    return Answer(gsg_call_choose(call_, item, trigger.index));
  }

 private:
  /// Empty if there is no such item.
  gsg_port_set ports_of(std::uint32_t item) const {
    gsg_item found{};
    return gsg_get_item(call_, item, &found) == GSG_OK ? *found.ports : gsg_port_set{};
  }

  template <typename T>
  bool has_room_for() {
    static_assert(std::is_trivially_copyable_v<T>);
    const bool fits = sizeof(T) <= type().state_bytes;
    if (!fits) {
      fail();
    }
    return fits;
  }

  gsg_call* call_;
  const detail::IdTables* ids_;
};

/// A parameter of a host node's function that stands for one of the node's outputs.
template <typename T>
class Out {
 public:
  Out(gsg_call* call, std::uint32_t index) : call_(call), index_(index) {}

  /// A value that the output can't hold, such as a string past its capacity, faults the instance.
  void set(const T& value) const {
    const auto port = [&] { return detail::Port::at(gsg_call_type(call_)->own.outputs, index_); };
    write(detail::Given<T>(value, port).view());
  }
  /// Leaves it empty, which only a dataflow graph allows.
  void clear() const { write({}); }

 private:
  void write(gsg_value view) const {
    if (gsg_output(call_, index_, view) != GSG_OK) {
      gsg_call_fail(call_);
    }
  }

  gsg_call* call_;
  std::uint32_t index_;
};

}  // namespace gsg
