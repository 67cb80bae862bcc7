#pragma once

// Native code for a program that is about to run, built by the C++ compiler of this machine.

#include <cstdint>
#include <span>
#include <string>

#include "gsg/gsg.h"

namespace gsg::cli {

struct NativeBuild {
  /// For a gsg_host, and good until the process ends. Null if there is a problem.
  const gsg_native* code = nullptr;
  std::string problem;
  /// The size of the shared library.
  std::uintmax_t bytes = 0;
};

/// The compiler is the one that CXX names, or else `c++`. The bytecode must be one that the VM
/// loads. It is built only once, however often and on whichever thread it is asked for.
NativeBuild build_native(std::span<const std::uint8_t> bytecode);

}  // namespace gsg::cli
