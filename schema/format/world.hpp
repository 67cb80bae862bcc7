#pragma once

#include <cstdint>
#include <string_view>

namespace gsg::schema {

/// The name of the handle type that refers to an instance.
inline constexpr std::string_view instance_type_name = "instance";

/// What an instance knows of its mirrors of shared variables.
enum class MirrorState : std::int32_t {
  /// They are as a new instance has them, so the world must fill them all in.
  Unfilled,
  Filled,
  /// The bytecode sets this before it assigns one.
  Written,
};

}  // namespace gsg::schema
