#pragma once

// Deriving a host node's ports from the parameters and result of a C++ function.

#include <array>
#include <cstdint>
#include <functional>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

#include "gsg/cpp/direct.hpp"
#include "gsg/cpp/instance_view.hpp"

namespace gsg::detail {

struct Binding {
  std::string name;
  std::function<gsg_answer(Call&)> function;
  std::vector<Shape> inputs;
  std::vector<Shape> outputs;
  DirectForm direct;

  bool fits(const gsg_node_info& node) const {
    bool fits = inputs.size() <= node.own.inputs.count && outputs.size() == node.own.outputs.count;
    // A latent node may gain optional inputs at its end, which an older function doesn't take.
    for (std::size_t i = inputs.size(); fits && i < node.own.inputs.count; ++i) {
      fits = node.kind == GSG_NODE_LATENT && node.own.inputs.at[i].optional;
    }
    for (std::size_t i = 0; fits && i < inputs.size(); ++i) {
      const gsg_port& port = node.own.inputs.at[i];
      fits = inputs[i].fits(*port.type) && (inputs[i].is_optional || !port.optional);
    }
    for (std::size_t i = 0; fits && i < outputs.size(); ++i) {
      fits = outputs[i].fits(*node.own.outputs.at[i].type);
    }
    return fits;
  }
};

/// `declare` adds a parameter's port and gives its index, and `fetch` makes its argument.
template <typename T>
struct Parameter {
  static std::size_t declare(Binding& binding) {
    binding.inputs.push_back(Traits<T>::shape);
    return binding.inputs.size() - 1;
  }
  static T fetch(Call& call, std::uint32_t index) {
    gsg_value view{};
    gsg_input(call.raw(), index, &view);
    return read_fitting<T>(view, [&] { return Port::at(call.type().own.inputs, index); });
  }
};

template <typename T>
struct Parameter<Out<T>> {
  static std::size_t declare(Binding& binding) {
    binding.outputs.push_back(Traits<T>::shape);
    return binding.outputs.size() - 1;
  }
  static Out<T> fetch(Call& call, std::uint32_t index) { return {call.raw(), index}; }
};

template <>
struct Parameter<Call> {
  static std::size_t declare(Binding& /*binding*/) { return 0; }
  static Call& fetch(Call& call, std::uint32_t /*index*/) { return call; }
};

template <>
struct Parameter<InstanceView> {
  static std::size_t declare(Binding& /*binding*/) { return 0; }
  static InstanceView fetch(Call& call, std::uint32_t /*index*/) { return call.instance(); }
};

template <typename Returned, typename... Parameters, typename Function, std::size_t... I>
Binding make_binding(Function function, std::index_sequence<I...> /*places*/) {
  constexpr bool answers = std::is_convertible_v<Returned, Answer>;
  Binding binding;
  binding.direct = Direct<Function, Returned, Parameters...>::form_of(function);
  if constexpr (!answers && !std::is_void_v<Returned>) {
    Parameter<Out<Returned>>::declare(binding);
  }
  const std::array<std::uint32_t, sizeof...(I)> ports{
      static_cast<std::uint32_t>(Parameter<Parameters>::declare(binding))...};
  binding.function = [function = std::move(function), ports](Call& call) mutable -> gsg_answer {
    static_cast<void>(call);
    static_cast<void>(ports);
    if constexpr (std::is_void_v<Returned>) {
      function(Parameter<Parameters>::fetch(call, ports[I])...);
      return GSG_DONE;
    } else if constexpr (answers) {
      return Answer(function(Parameter<Parameters>::fetch(call, ports[I])...)).code;
    } else {
      Out<Returned>(call.raw(), 0).set(function(Parameter<Parameters>::fetch(call, ports[I])...));
      return GSG_DONE;
    }
  };
  return binding;
}

/// `signature` is there only for its type.
template <typename Function, typename Returned, typename... Parameters>
Binding make_binding(Function function, std::function<Returned(Parameters...)>* /*signature*/) {
  return make_binding<std::decay_t<Returned>, std::decay_t<Parameters>...>(
      std::move(function), std::index_sequence_for<Parameters...>());
}

/// Hears one event.
struct Listener {
  Event<> event;
  std::vector<Shape> fields;
  std::function<void(InstanceView, std::uint32_t event)> function;
};

inline bool fit_first(const std::vector<Shape>& shapes, gsg_ports ports) {
  bool fits = shapes.size() <= ports.count;
  for (std::size_t i = 0; fits && i < shapes.size(); ++i) {
    fits = shapes[i].fits(*ports.at[i].type);
  }
  return fits;
}

template <typename T>
T read_field(const InstanceView& instance, std::uint32_t event, std::uint32_t field) {
  gsg_value view{};
  gsg_get_event_field(instance.raw(), event, field, &view);
  return read_fitting<T>(view, [&] {
    return Port::at(gsg_program_describe(instance.raw()->program)->events[event].fields, field);
  });
}

template <typename... Fields, typename Function, std::size_t... I>
Listener make_listener(Event<Fields...> id, Function function, std::index_sequence<I...> /*all*/) {
  Listener listener{{}, {Traits<Fields>::shape...}, {}};
  listener.event.hash = id.hash;
  for (std::size_t i = 0; i < id.orders.size(); ++i) {
    listener.fields[i].order = id.orders[i].is_known() ? id.orders[i] : listener.fields[i].order;
  }
  listener.function = [function = std::move(function)](
                          InstanceView instance, [[maybe_unused]] std::uint32_t event) mutable {
    function(instance, read_field<Fields>(instance, event, I)...);
  };
  return listener;
}

}  // namespace gsg::detail
