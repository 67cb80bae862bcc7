#pragma once

// What a load, a reload and a check of two versions share.

#include "vm/save/byte_writer.hpp"
#include "vm/world/world.hpp"

namespace gsg::vm::world {

/// Adds the shared variables as a save holds them, which is as the fields of a struct.
void add_shared(save::ByteWriter& out, const World& world);

/// Gives the shared variables such saved values, by the rules for a struct's fields. With a null
/// `address` it only says whether they fit, and reports what is dropped and refused.
gsg_status convert_shared(const World& world, Bytes saved, std::uint8_t* address,
                          const gsg_report* report);

/// Whether every value that the older world's can have fits the newer's.
bool shared_always_convert(const World& older, const World& newer, const gsg_report* report);

void report_missing_program(const gsg_report* report, const char* name);
void report_too_many(const gsg_report* report, const Pool& pool);

}  // namespace gsg::vm::world
