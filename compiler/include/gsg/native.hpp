#pragma once

// Turns bytecode into C++ that does the same. Nothing is checked here: bytecode is 8-byte aligned
// and comes straight from the compiler, or the VM has loaded it.

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

namespace gsg::compiler {

/// A source file that defines `const gsg_native symbol`, with the code of one or more programs.
/// The symbol must be a C identifier.
std::string native_source(std::string_view symbol,
                          std::span<const std::span<const std::uint8_t>> programs);

/// The first members of a gsg_native.
struct NativePlugin {
  std::uint32_t version;
  std::uint32_t size;
  std::uint64_t checksum;
  void (*code)();
};

inline constexpr const char* native_plugin_symbol = "gsg_native_plugin";

/// The source of a shared library that exports a NativePlugin by that name. It needs only the
/// standard library, so a tool can build and open it wherever there is a C++ compiler.
std::string native_plugin_source(std::span<const std::uint8_t> bytecode);

}  // namespace gsg::compiler
