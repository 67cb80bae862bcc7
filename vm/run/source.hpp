#pragma once

// Telling the host where in the graph an instruction came from.

#include <cstdint>

#include "vm/instance.hpp"

namespace gsg::vm {

/// The texts are "" and the line is 0 in a stripped program.
struct Origin {
  const char* node = "";
  const char* file = "";
  std::uint32_t line = 0;
};

Origin origin_of(const gsg_program& program, std::uint32_t instruction);

/// The opcode Trace.
void trace(const gsg_instance& instance, std::uint32_t place, std::uint32_t tag, std::uint32_t site,
           FloatMode game_mode);

}  // namespace gsg::vm
