#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "gsg/cpp/binding.hpp"

namespace gsg {

/// What the game gives its programs. A load copies it, so one can serve them all; what its
/// functions refer to must outlive those programs. The functions run on whichever thread runs an
/// instance, and must not throw.
class Host {
 public:
  /// Implements a host node type, replacing any earlier binding. A load checks the function against
  /// the node, if the program uses it.
  ///
  /// The parameters are a `Call&` or an InstanceView if it wants one, each input in order, and an
  /// `Out<T>` for each output. It returns nothing, an Answer, or the first output's value in place
  /// of that `Out`.
  template <typename Function>
  Host& bind(std::string_view name, Function function) {
    using Signature = decltype(std::function{function});
    detail::Binding binding =
        detail::make_binding(std::move(function), static_cast<Signature*>(nullptr));
    binding.name = name;
    // The VM takes the first binding of a name.
    bindings_.insert(bindings_.begin(), std::move(binding));
    return *this;
  }

  /// Calls `function(InstanceView, fields...)` whenever a graph sends that event.
  template <typename... Fields, typename Function>
  Host& on(Event<Fields...> event, Function function) {
    listeners_.push_back(
        detail::make_listener(event, std::move(function), std::index_sequence_for<Fields...>()));
    return *this;
  }

  std::function<void(InstanceView, std::string_view message)> on_log;
  /// Hears every event that a graph sends.
  std::function<void(InstanceView, const gsg_event_info& event)> on_event;
  /// `State(path)` can be compared with an id.
  std::function<void(InstanceView, std::string_view path)> on_enter;
  std::function<void(InstanceView, std::string_view path)> on_exit;
  /// Hears bytecode from `gsgc compile --trace`.
  std::function<void(InstanceView, const gsg_trace& trace)> on_trace;
  /// Called for every host node without a binding. Without it, such a node fails the load.
  std::function<Answer(Call&)> fallback;
  /// The passes that one call may spend.
  std::uint32_t budget = GSG_DEFAULT_BUDGET;
  /// Native code, as in gsg_host. A header that was written with its own needs none here.
  const gsg_native* native = nullptr;

  const std::vector<detail::Binding>& bindings() const { return bindings_; }
  const std::vector<detail::Listener>& listeners() const { return listeners_; }

 private:
  std::vector<detail::Binding> bindings_;
  std::vector<detail::Listener> listeners_;
};

}  // namespace gsg
