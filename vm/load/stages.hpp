#pragma once

// The stages of loading a program, in order. Each relies on those before it.

#include <cstddef>
#include <cstdint>

#include "vm/program.hpp"

namespace gsg::vm {

/// Checks the identifier, checksum, flatbuffer and version, and finds the tables.
gsg_status read_file(const std::uint8_t* bytes, std::size_t size, File& file);

/// Returns the name of the first table that is wrong, or null.
const char* verify_tables(const File& file);
bool verify_code(const File& file);

/// The bytes that `build_program` needs, and the program made at their start.
std::uint64_t program_bytes(const File& file);
gsg_program* build_program(const File& file, void* memory);

/// The value of `layout_hash`, for a program that is otherwise built.
std::uint64_t hash_layout(const gsg_program& program);

/// Gives each host call its function, and reports every node type that has none that fits.
gsg_status bind_host_nodes(gsg_program& program, const gsg_host& host, const gsg_report* report);

/// Whether a binding's signature is the node's. If not, `report` hears what that is.
bool check_signature(const char* signature, const gsg_node_info& node, const gsg_report* report);

}  // namespace gsg::vm
