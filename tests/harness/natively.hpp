#pragma once

// With GSG_TEST_NATIVE set, tests run their graphs as native code. See `./dev native`.

#include <cstdint>
#include <cstdlib>
#include <span>
#include <stdexcept>

#include "cli/simulator/native_build.hpp"

namespace gsg::natively {

inline bool is_asked_for() {
  return std::getenv("GSG_TEST_NATIVE") != nullptr;
}

inline const gsg_native* code_of(std::span<const std::uint8_t> bytecode) {
  const cli::NativeBuild build = cli::build_native(bytecode);
  if (build.code == nullptr) {
    throw std::runtime_error(build.problem);
  }
  return build.code;
}

/// For gsg_host::native.
inline const gsg_native* code_if_asked(std::span<const std::uint8_t> bytecode) {
  return is_asked_for() ? code_of(bytecode) : nullptr;
}

}  // namespace gsg::natively
