#pragma once

// The form in which native code calls a bound function, if it takes and gives only plain numbers.

#include <cstdint>
#include <memory>
#include <string>
#include <type_traits>

#include "gsg/cpp/instance_view.hpp"

namespace gsg::detail {

/// The `user` of a direct binding.
struct DirectTarget {
  const void* function;
  const IdTables* ids;
};

struct DirectForm {
  /// For gsg_direct_binding. Null if the function has no such form.
  void (*thunk)() = nullptr;
  std::string signature;
  std::shared_ptr<const void> function;
};

/// What a signature calls a type. Empty if it can't be passed directly.
template <typename T>
constexpr const char* direct_name() {
  if constexpr (std::is_same_v<T, bool>) {
    return "bool";
  } else if constexpr (std::is_same_v<T, std::int32_t>) {
    return "int";
  } else if constexpr (std::is_same_v<T, float>) {
    return "float";
  } else {
    return std::is_same_v<T, double> ? "double" : "";
  }
}

template <bool TakesInstance, typename Function, typename Returned, typename... Inputs>
struct DirectCall {
  static Returned thunk([[maybe_unused]] const gsg_instance* instance, void* user,
                        Inputs... inputs) {
    const DirectTarget& target = *static_cast<const DirectTarget*>(user);
    const Function& function = *static_cast<const Function*>(target.function);
    if constexpr (TakesInstance) {
      return function(InstanceView(*instance, *target.ids), Inputs(inputs)...);
    } else {
      return function(Inputs(inputs)...);
    }
  }

  static DirectForm form_of([[maybe_unused]] const Function& function) {
    // The direct form has its own copy, so it is only for a function that doesn't change itself.
    constexpr bool is_constant = TakesInstance
                                     ? std::is_invocable_v<const Function&, InstanceView, Inputs...>
                                     : std::is_invocable_v<const Function&, Inputs...>;
    if constexpr (is_constant && ((*direct_name<Inputs>() != 0) && ...) &&
                  (std::is_void_v<Returned> || *direct_name<Returned>() != 0)) {
      std::string inputs;
      (inputs.append(inputs.empty() ? "" : ", ").append(direct_name<Inputs>()), ...);
      const std::string output = direct_name<Returned>();
      return {reinterpret_cast<void (*)()>(thunk),
              '(' + inputs + ')' + (output.empty() ? "" : " -> (" + output + ')'),
              std::make_shared<const Function>(function)};
    } else {
      return {};
    }
  }
};

template <typename Function, typename Returned, typename... Parameters>
struct Direct : DirectCall<false, Function, Returned, Parameters...> {};

template <typename Function, typename Returned, typename... Inputs>
struct Direct<Function, Returned, InstanceView, Inputs...>
    : DirectCall<true, Function, Returned, Inputs...> {};

}  // namespace gsg::detail
