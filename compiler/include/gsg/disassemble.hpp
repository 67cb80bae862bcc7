#pragma once

#include <cstdint>
#include <span>
#include <string>

namespace gsg::compiler {

/// Lists a program's instructions, with the names of its variables and entries, and with node ids
/// and source lines unless it was stripped. Nothing is checked here: `bytecode` is 8-byte aligned
/// and comes straight from the compiler, or the VM has loaded it.
std::string disassemble(std::span<const std::uint8_t> bytecode);

}  // namespace gsg::compiler
